//! An environment map or a sky box as `sky_image`.

use bevy::prelude::*;
use bevy::render::render_asset::RenderAssets;
use bevy::render::texture::GpuImage;
use meniscus_numbers::Uniforms;
use wgpu::TextureViewDimension::D2;

use crate::gpu::{Passes, Set, Shape, level_of};

const SIDE: u32 = 1024;
/// The last is 8 texels wide, and holds the light on a matt surface.
const LEVELS: u32 = 8;

#[derive(Clone, Copy, PartialEq)]
pub struct Panorama {
    pub image: AssetId<Image>,
    pub intensity: f32,
    pub rotation: Quat,
}

struct Known {
    panorama: Panorama,
    source: wgpu::Texture,
    made: wgpu::Texture,
    is_used: bool,
}

#[derive(Default)]
pub struct Panoramas {
    known: Vec<Known>,
}

impl Panoramas {
    pub fn begin_frame(&mut self) {
        self.known.retain_mut(|known| std::mem::take(&mut known.is_used));
    }

    /// `None` until its image has loaded as a cube.
    pub fn get(
        &mut self,
        passes: &mut Passes,
        panorama: Panorama,
        images: &RenderAssets<GpuImage>,
    ) -> Option<wgpu::Texture> {
        let source: &wgpu::Texture =
            &images.get(panorama.image).filter(|it| it.texture.depth_or_array_layers() == 6)?.texture;
        if let Some(known) = self.known.iter_mut().find(|known| known.panorama == panorama && known.source == *source) {
            known.is_used = true;
            return Some(known.made.clone());
        }
        let shape = Shape { levels: LEVELS, ..Shape::color(glam::UVec2::splat(SIDE)) };
        let is_free = |texture: &wgpu::Texture| self.known.iter().all(|known| known.made != *texture);
        let made = (0..).map(|number| passes.gpu.store.texture(&format!("panorama {number}"), shape)).find(is_free)?;
        // Bevy's cubes are left-handed.
        let turning = Mat3::from_diagonal(Vec3::new(1.0, 1.0, -1.0)) * Mat3::from_quat(panorama.rotation.inverse());
        let uniforms = Uniforms::new().array("turning", turning.to_cols_array()).value("intensity", panorama.intensity);
        for level in 0..LEVELS {
            let own = Set::new().view("level", &level_of(&made, level, D2));
            let (flag, own) = match level.checked_sub(1) {
                None => ("CUBE", own.values(uniforms.clone()).texture("faces", source)),
                Some(finer) => (
                    if level + 1 < LEVELS { "SHRINK" } else { "AMBIENT" },
                    own.view("source", &level_of(&made, finer, D2)),
                ),
            };
            passes.compute("port/panorama.comp", &[flag], &own, glam::UVec2::splat(SIDE >> level));
        }
        self.known.push(Known { panorama, source: source.clone(), made: made.clone(), is_used: true });
        Some(made)
    }
}
