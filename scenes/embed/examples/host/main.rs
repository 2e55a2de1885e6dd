//! A renderer in plain ash that has Meniscus draw water, and its own particles, inside its frame.
//!
//!     cargo run --release --example host -- host.png
//!
//! It runs with validation on, and fails if the layer has anything to say.

#![allow(unsafe_code)]

mod pipelines;
mod renderer;
mod vulkan;

use meniscus_embed::glam::UVec2;
use meniscus_embed::{Depth, Library, Source};

use crate::renderer::Renderer;

const SIZE: UVec2 = UVec2::new(960, 540);
const FRAMES: u32 = 4;
/// The sun and the sky say what the host's own shader has, for the liquids to glint in and mirror.
const SCENE: &str = "
sun = { elevation = 44.0, azimuth = 105.0 }
sky = { clouds = 0.0, visibility = 400.0 }
water = [{ endless = true, waves.amplitude = 0.05, ripples.strength = 0.06, foam.distance = 0.1 }]
";

fn main() -> vulkan::Result<()> {
    let path = std::env::args().nth(1).unwrap_or("host.png".into());
    let mut scene = Library::default().load(Source::from_text(SCENE))?;
    let mut renderer = Renderer::new(SIZE, Depth::Standard { far: 500.0 })?;
    for frame in 0..FRAMES {
        renderer.draw(Some(&mut scene), f64::from(frame) / 60.0, |_| ())?;
    }
    let picture = renderer.finish()?;
    for pass in &picture.passes {
        println!("{:24} {:8.3} ms", pass.name, pass.span.map_or(0.0, |span| span.duration_ms));
    }
    image::save_buffer(&path, picture.color.as_flattened(), SIZE.x, SIZE.y, image::ColorType::Rgba8)?;
    println!("Saved {path}");
    Ok(())
}
