//! Values and resources for a descriptor set, by the names that the shader gives them.

use meniscus_gpu::Value;
use meniscus_gpu::shader::Name;

use crate::handle::{Handle, Version};
use crate::stored::Asset;

/// Something that a pass can read: a handle or an [`Asset`].
#[derive(Clone, Debug)]
pub struct Source(pub(crate) Bound);

#[derive(Clone, Debug)]
pub(crate) enum Bound {
    Asset(Asset),
    Read(Version),
    /// Holds the version that the write replaces.
    Write(Version),
}

impl<D> From<Handle<D>> for Source {
    fn from(handle: Handle<D>) -> Self {
        Self(Bound::Read(handle.version))
    }
}

impl From<&Asset> for Source {
    fn from(asset: &Asset) -> Self {
        Self(Bound::Asset(asset.clone()))
    }
}

/// The contents of one descriptor set. What a shader does not use is ignored, and does not keep a pass alive.
/// A later entry replaces an earlier one of the same name.
#[derive(Clone, Debug, Default)]
pub struct Bindings {
    values: Vec<(Name, Value)>,
    resources: Vec<(Name, Bound)>,
}

impl Bindings {
    /// An empty set.
    pub fn new() -> Self {
        Self::default()
    }

    /// Gives a member of any uniform block in the set its value.
    pub fn value(mut self, name: impl Into<Name>, value: impl Into<Value>) -> Self {
        self.values.push((name.into(), value.into()));
        self
    }

    /// Gives an array member its elements.
    pub fn array<T: Into<Value>>(self, name: impl Into<Name>, elements: impl IntoIterator<Item = T>) -> Self {
        self.value(name, elements.into_iter().collect::<Value>())
    }

    /// Binds a resource that the shader only reads.
    pub fn read(mut self, name: impl Into<Name>, source: impl Into<Source>) -> Self {
        self.resources.push((name.into(), source.into().0));
        self
    }

    /// Binds a storage resource that the shader writes, and moves the handle on to the written version.
    pub fn write<D>(mut self, name: impl Into<Name>, handle: &mut Handle<D>) -> Self {
        self.resources.push((name.into(), Bound::Write(handle.advance())));
        self
    }

    /// Adds every entry of `other`.
    pub fn and(mut self, other: &Self) -> Self {
        self.values.extend_from_slice(&other.values);
        self.resources.extend_from_slice(&other.resources);
        self
    }

    pub(crate) fn find_value(&self, name: &str) -> Option<&Value> {
        self.values.iter().rfind(|(known, _)| known == name).map(|(_, value)| value)
    }

    pub(crate) fn find_resource(&self, name: &str) -> Option<&Bound> {
        self.resources.iter().rfind(|(known, _)| known == name).map(|(_, bound)| bound)
    }
}
