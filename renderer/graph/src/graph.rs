//! A frame's resources and passes, as they are declared.

use std::any::Any;
use std::sync::Arc;

use foldhash::HashMap;
use meniscus_gpu::{self as gpu, Capabilities, ImageDesc, Part, Shaders, Shape};

use crate::declare::Workload;
use crate::error::{Error, Result};
use crate::handle::{Buffer, Desc, Handle, Image, Version};
use crate::ledger::{Claim, Ledger};
use crate::pass::Pass;
use crate::plan::{Plan, PlanOptions};
use crate::resource::{Origin, Resource};
use crate::stored::{History, Persistent, Stored, unique_id};

/// The passes of one frame. They run in the order of declaration.
///
/// Declaring never fails, so that a frame reads as a list of calls. The first mistake is kept, and
/// [`Graph::compile`] reports it.
pub struct Graph {
    pub(crate) id: u64,
    pub(crate) shaders: Arc<Shaders>,
    pub(crate) resources: Vec<Resource>,
    pub(crate) passes: Vec<Pass>,
    pub(crate) mistake: Option<Error>,
    pub(crate) claims: Vec<Claim>,
    /// The resources of each history: before, and now.
    pub(crate) histories: Vec<[usize; 2]>,
    /// The passes that may be run in parts, by their number.
    pub(crate) workloads: Vec<(usize, Workload)>,
    /// The passes before which a submission may end, and the operations since the last such.
    pub(crate) pauses: Vec<(usize, f64)>,
    capabilities: Capabilities,
    stored: HashMap<u64, usize>,
}

impl Graph {
    /// An empty graph for a device with these capabilities.
    pub fn new(shaders: &Arc<Shaders>, capabilities: Capabilities) -> Self {
        Self {
            id: unique_id(),
            shaders: shaders.clone(),
            resources: Vec::new(),
            passes: Vec::new(),
            mistake: None,
            claims: Vec::new(),
            histories: Vec::new(),
            workloads: Vec::new(),
            pauses: Vec::new(),
            capabilities,
            stored: HashMap::default(),
        }
    }

    /// What the device can do.
    pub fn capabilities(&self) -> Capabilities {
        self.capabilities
    }

    /// An image that lasts for this frame. It may share memory with others.
    pub fn image(&mut self, name: &str, desc: ImageDesc) -> Image {
        self.add(name.into(), desc, Origin::Transient)
    }

    /// A buffer that lasts for this frame. It may share memory with others.
    pub fn buffer(&mut self, name: &str, bytes: u64) -> Buffer {
        self.add(name.into(), bytes, Origin::Transient)
    }

    /// This frame's handle to a persistent resource. Passes that write it are never culled.
    pub fn persistent<D: Desc>(&mut self, persistent: &Persistent<D>) -> Handle<D> {
        let resource = self.stored(&persistent.stored);
        self.latest(resource, persistent.desc)
    }

    /// What the last submitted graph that wrote a history left in it, and the image for this graph to write.
    pub fn history(&mut self, history: &History) -> (Image, Image) {
        let (before, now) = (self.persistent(&history.before), self.persistent(&history.now));
        let pair = [before, now].map(|image| image.version.resource);
        if !self.histories.contains(&pair) {
            self.histories.push(pair);
        }
        (before, now)
    }

    /// Gives a ledger a value, from the moment that this graph is submitted.
    pub fn commit<T: Any + Send + Sync>(&mut self, ledger: &Ledger<T>, value: T) {
        self.claims.push(ledger.committing(value));
    }

    /// Makes it an error to submit this graph unless the ledger still has the very `value` that the executor gave.
    pub fn rely_on<T: Any + Send + Sync>(&mut self, ledger: &Ledger<T>, value: Arc<T>) {
        self.claims.push(ledger.relying_on(value));
    }

    /// A render target from outside. Its contents are discarded, and it is left ready for more drawing.
    pub fn external(&mut self, name: &str, image: &Arc<gpu::Image>) -> Image {
        self.add(name.into(), image.desc(), Origin::External(image.clone()))
    }

    /// A host's image, with its contents. It is in `layout` before the graph and after.
    #[doc(hidden)]
    pub fn lent_image(&mut self, name: &str, image: &Arc<gpu::Image>, layout: gpu::Layout) -> Image {
        self.add(name.into(), image.desc(), Origin::Lent(gpu::Resource::Image(image.clone()), layout))
    }

    /// A host's buffer, with its contents.
    #[doc(hidden)]
    pub fn lent_buffer(&mut self, name: &str, buffer: &Arc<gpu::Buffer>) -> Buffer {
        self.add(name.into(), buffer.bytes(), Origin::Lent(gpu::Resource::Buffer(buffer.clone()), gpu::Layout::General))
    }

    /// Makes a resource a result of the graph, so that the passes that lead to it run even if nothing reads it.
    pub fn keep<D>(&mut self, handle: Handle<D>) {
        if handle.version.graph == self.id {
            self.resources[handle.version.resource].kept = true;
        }
    }

    /// The name and latest version of each two-dimensional image that a pass has written so far.
    pub fn images(&self) -> impl Iterator<Item = (&str, Image)> {
        self.resources.iter().enumerate().filter_map(|(index, resource)| match resource.shape {
            Shape::Image(desc) if desc.is_picture() && !resource.writers.is_empty() => {
                Some((&*resource.name, self.latest(index, desc)))
            }
            _ => None,
        })
    }

    /// Plans the frame, or reports the first mistake in it.
    pub fn compile(mut self, options: PlanOptions) -> Result<Plan> {
        self.plan(options)
    }

    pub(crate) fn plan(&mut self, options: PlanOptions) -> Result<Plan> {
        self.mistake.take().map_or_else(|| Ok(Plan::new(&self.resources, &self.passes, options)), Err)
    }

    pub(crate) fn stored(&mut self, stored: &Arc<Stored>) -> usize {
        if let Some(&resource) = self.stored.get(&stored.id) {
            return resource;
        }
        self.stored.insert(stored.id, self.resources.len());
        self.push(stored.name.clone(), stored.shape, Origin::Stored(stored.clone()))
    }

    /// The view of a part of an image, if it has that part.
    pub(crate) fn part(&mut self, whole: usize, part: Part) -> Option<usize> {
        let is_it = |it: &Resource| matches!(it.origin, Origin::Part { whole: a, part: b } if (a, b) == (whole, part));
        self.resources.iter().position(is_it).or_else(|| {
            let Resource { name, shape: Shape::Image(desc), .. } = &self.resources[whole] else { return None };
            let layer = part.layer.map(|layer| format!(".layer{layer}")).unwrap_or_default();
            let name = format!("{name}{layer}.level{}", part.level);
            Some(self.push(name.into(), Shape::Image(desc.part(part)?), Origin::Part { whole, part }))
        })
    }

    pub(crate) fn push(&mut self, name: Arc<str>, shape: Shape, origin: Origin) -> usize {
        let kept = !matches!(origin, Origin::Transient);
        self.resources.push(Resource { name, shape, origin, writers: Vec::new(), kept });
        self.resources.len() - 1
    }

    pub(crate) fn add_pass(&mut self, pass: Pass) {
        for written in pass.uses.iter().filter(|used| used.access.writes()) {
            self.resources[written.resource].writers.push(self.passes.len());
        }
        self.passes.push(pass);
    }

    fn add<D: Desc>(&mut self, name: Arc<str>, desc: D, origin: Origin) -> Handle<D> {
        let resource = self.push(name, desc.shape(), origin);
        self.latest(resource, desc)
    }

    pub(crate) fn latest<D>(&self, resource: usize, desc: D) -> Handle<D> {
        let writes = self.resources[resource].writers.len() as u32;
        Handle { version: Version { graph: self.id, resource, writes }, desc }
    }
}
