//! Members of uniform blocks, buffers and textures, by their names in GLSL.

use std::sync::Arc;

use meniscus_numbers::{Numbers, Uniforms};

use super::library::Block;

#[derive(Clone)]
pub enum Bound {
    Buffer(wgpu::Buffer),
    Texture(wgpu::Texture),
    View(wgpu::TextureView),
}

/// Of two with one name, the later counts. Clones share their contents.
#[derive(Clone, Default)]
pub struct Set {
    uniforms: Vec<Arc<Uniforms>>,
    bound: Vec<(&'static str, Bound)>,
}

impl Set {
    pub fn new() -> Self {
        Self::default()
    }

    pub fn values(mut self, uniforms: Uniforms) -> Self {
        self.uniforms.push(Arc::new(uniforms));
        self
    }

    pub fn value(self, name: &'static str, value: impl Numbers) -> Self {
        self.values(Uniforms::new().value(name, value))
    }

    pub fn buffer(self, name: &'static str, buffer: &wgpu::Buffer) -> Self {
        self.bind(name, Bound::Buffer(buffer.clone()))
    }

    pub fn texture(self, name: &'static str, texture: &wgpu::Texture) -> Self {
        self.bind(name, Bound::Texture(texture.clone()))
    }

    pub fn view(self, name: &'static str, view: &wgpu::TextureView) -> Self {
        self.bind(name, Bound::View(view.clone()))
    }

    pub fn and(mut self, other: &Self) -> Self {
        self.uniforms.extend_from_slice(&other.uniforms);
        self.bound.extend_from_slice(&other.bound);
        self
    }

    pub fn has(&self, name: &str) -> bool {
        self.bound(name).is_some()
    }

    pub(super) fn bound(&self, name: &str) -> Option<&Bound> {
        self.bound.iter().rfind(|(known, _)| *known == name).map(|(_, bound)| bound)
    }

    /// Members that it has no value for stay zero.
    pub(super) fn pack(&self, block: &Block) -> Vec<u8> {
        let mut bytes = vec![0; block.bytes];
        for (name, scalar, offset, components, stride) in &block.members {
            let mut all = self.uniforms.iter().flat_map(|uniforms| &uniforms.0);
            for (index, &number) in all.rfind(|(known, _)| known == name).into_iter().flat_map(|it| &it.1).enumerate() {
                let word = if scalar == "float" { (number as f32).to_bits() } else { number as i64 as u32 };
                bytes[offset + stride * (index / components) + 4 * (index % components)..][..4]
                    .copy_from_slice(&word.to_le_bytes());
            }
        }
        bytes
    }

    fn bind(mut self, name: &'static str, bound: Bound) -> Self {
        self.bound.push((name, bound));
        self
    }
}
