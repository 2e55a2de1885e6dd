//! A frame's resources and passes, as they are declared.

use std::collections::HashMap;
use std::sync::Arc;

use meniscus_gpu::{self as gpu, Capabilities, ImageDesc, Shaders, Shape};

use crate::error::{Error, Result};
use crate::handle::{Buffer, Desc, Handle, Image, Version};
use crate::pass::Pass;
use crate::plan::{Plan, PlanOptions};
use crate::stored::{Persistent, Stored, unique_id};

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
    capabilities: Capabilities,
    stored: HashMap<u64, usize>,
}

pub(crate) struct Resource {
    pub name: Arc<str>,
    pub shape: Shape,
    pub origin: Origin,
    /// The passes that have written it so far.
    pub writers: Vec<usize>,
    /// Whether its last contents count as a result of the graph.
    pub kept: bool,
}

pub(crate) enum Origin {
    Transient,
    Stored(Arc<Stored>),
    /// A stored resource before its first contents.
    Unfilled(Arc<Stored>),
    /// A target that belongs to the caller, such as a swapchain image.
    External(Arc<gpu::Image>),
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
            capabilities,
            stored: HashMap::new(),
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

    /// A render target from outside. Its contents are discarded, and it is left ready for more drawing.
    pub fn external(&mut self, name: &str, image: &Arc<gpu::Image>) -> Image {
        self.add(name.into(), image.desc(), Origin::External(image.clone()))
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
            Shape::Image(desc) if desc.depth.is_none() && !resource.writers.is_empty() => {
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
