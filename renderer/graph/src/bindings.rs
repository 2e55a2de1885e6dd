//! Values and resources for a descriptor set, by the names that the shader gives them.

use std::sync::OnceLock;

use meniscus_gpu::shader::Name;
use meniscus_gpu::{Part, Value};

use crate::handle::{Handle, Image, Version};
use crate::stored::{Asset, unique_id};

/// Something that a pass can read: a handle or an [`Asset`].
#[derive(Clone, Debug)]
pub struct Input(pub(crate) Bound);

#[derive(Clone, Debug)]
pub(crate) struct Bound {
    pub to: Referent,
    /// `None` for the whole resource.
    pub part: Option<Part>,
}

#[derive(Clone, Debug)]
pub(crate) enum Referent {
    Asset(Asset),
    Read(Version),
    /// Holds the version that the write replaces.
    Write(Version),
}

impl From<Referent> for Bound {
    fn from(to: Referent) -> Self {
        Self { to, part: None }
    }
}

impl Bound {
    pub fn writing<D>(handle: &mut Handle<D>, part: Option<Part>) -> Self {
        Self { to: Referent::Write(handle.advance()), part }
    }
}

impl<D> From<Handle<D>> for Input {
    fn from(handle: Handle<D>) -> Self {
        Self(Referent::Read(handle.version).into())
    }
}

impl From<&Asset> for Input {
    fn from(asset: &Asset) -> Self {
        Self(Referent::Asset(asset.clone()).into())
    }
}

/// The contents of one descriptor set. What a shader does not use is ignored, and does not keep a pass alive.
/// A later entry replaces an earlier one of the same name.
#[derive(Clone, Debug, Default)]
pub struct Bindings {
    values: Vec<(Name, Value)>,
    resources: Vec<(Name, Bound)>,
    least_bytes: Vec<(Name, u64)>,
    /// The same only for the same contents, so that a pass packs a material once.
    id: OnceLock<u64>,
}

impl Bindings {
    /// An empty set.
    pub fn new() -> Self {
        Self::default()
    }

    /// Gives a member of any uniform block in the set its value.
    pub fn value(self, name: impl Into<Name>, value: impl Into<Value>) -> Self {
        self.changed(|set| set.values.push((name.into(), value.into())))
    }

    /// Gives an array member its elements.
    pub fn array<T: Into<Value>>(self, name: impl Into<Name>, elements: impl IntoIterator<Item = T>) -> Self {
        self.value(name, elements.into_iter().collect::<Value>())
    }

    /// Sets many members, each to its numbers.
    #[doc(hidden)]
    pub fn values(self, members: impl IntoIterator<Item = (&'static str, Vec<f64>)>) -> Self {
        members.into_iter().fold(self, |bindings, (name, numbers)| bindings.array(name, numbers))
    }

    /// Binds a resource that the shader only reads.
    pub fn read(self, name: impl Into<Name>, input: impl Into<Input>) -> Self {
        self.bind(name.into(), input.into().0)
    }

    /// Binds a storage resource that the shader writes, and moves the handle on to the written version.
    pub fn write<D>(self, name: impl Into<Name>, handle: &mut Handle<D>) -> Self {
        self.bind(name.into(), Bound::writing(handle, None))
    }

    /// Like [`Self::read`], for one level or layer of an image.
    pub fn read_part(self, name: impl Into<Name>, image: impl Into<Input>, part: Part) -> Self {
        self.bind(name.into(), Bound { part: Some(part), ..image.into().0 })
    }

    /// Like [`Self::write`], for one level or layer. The same dispatch may read the image's other parts.
    pub fn write_part(self, name: impl Into<Name>, image: &mut Image, part: Part) -> Self {
        self.bind(name.into(), Bound::writing(image, Some(part)))
    }

    /// Says that the shader reaches this far into the buffer `name`, so that a shorter one is a mistake.
    pub fn needing(self, name: impl Into<Name>, bytes: u64) -> Self {
        self.changed(|set| set.least_bytes.push((name.into(), bytes)))
    }

    /// Adds every entry of `other`.
    pub fn and(self, other: &Self) -> Self {
        self.changed(|set| {
            set.values.extend_from_slice(&other.values);
            set.resources.extend_from_slice(&other.resources);
            set.least_bytes.extend_from_slice(&other.least_bytes);
        })
    }

    fn bind(self, name: Name, bound: Bound) -> Self {
        self.changed(|set| set.resources.push((name, bound)))
    }

    fn changed(mut self, change: impl FnOnce(&mut Self)) -> Self {
        change(&mut self);
        self.id.take();
        self
    }

    pub(crate) fn id(&self) -> u64 {
        *self.id.get_or_init(unique_id)
    }

    pub(crate) fn find_value(&self, name: &str) -> Option<&Value> {
        latest(&self.values, name)
    }

    pub(crate) fn find_resource(&self, name: &str) -> Option<&Bound> {
        latest(&self.resources, name)
    }

    pub(crate) fn least_bytes(&self, name: &str) -> u64 {
        latest(&self.least_bytes, name).copied().unwrap_or(0)
    }
}

fn latest<'a, T>(entries: &'a [(Name, T)], name: &str) -> Option<&'a T> {
    entries.iter().rfind(|(known, _)| known == name).map(|(_, entry)| entry)
}
