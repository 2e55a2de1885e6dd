//! Random graphs whose results the CPU can predict. Every resource holds one number, and passes add them up.

use std::sync::{Arc, LazyLock};

use glam::{UVec2, UVec3};
use meniscus_gpu::{Blend, Capabilities, Cull, DepthTest, Format, ImageDesc, Load, Raster, Shader, Shaders};
use meniscus_graph::{Bindings, Buffer, Geometry, Graph, Image, Persistent, Targets, Ticket};
use proptest::prelude::*;

const COMPUTE: &str = "
    layout(binding = 0) uniform texture2D sampled;
    layout(binding = 1, r32f) readonly uniform image2D loaded;
    layout(binding = 2) readonly buffer Input { float numbers[]; };
    layout(binding = 3, r32f) writeonly uniform image2D image_out;
    layout(binding = 4) buffer Sum { float sum[]; };
    layout(binding = 5) uniform sampler linear_clamp;
    void main() { BODY; }";
const DRAW: &str = "
    layout(binding = 0) uniform texture2D sampled;
    layout(binding = 1) readonly buffer Input { float numbers[]; };
    layout(binding = 2) uniform sampler linear_clamp;
    layout(location = 0) out vec4 color;
    void main() { color = vec4(texelFetch(sampler2D(sampled, linear_clamp), ivec2(0), 0).r + numbers[0] + 1.0); }";
const ANY_FORMAT: &str =
    "layout(binding = 0) writeonly uniform image2D image; void main() { imageStore(image, ivec2(0), vec4(1)); }";

pub static SHADERS: LazyLock<Arc<Shaders>> = LazyLock::new(|| {
    Arc::new(
        Shaders::default()
            .with_source("step.comp", COMPUTE)
            .with_source("step.frag", DRAW)
            .with_source("any_format.comp", ANY_FORMAT),
    )
});

/// Of each kind. Number 0 is persistent.
pub const RESOURCES: usize = 5;

pub fn empty_graph() -> Graph {
    Graph::new(&SHADERS, Capabilities::DESKTOP)
}

pub fn compute(body: &'static str) -> Shader {
    Shader::new("step.comp").define("BODY", body)
}

pub fn pixel() -> ImageDesc {
    ImageDesc::new(UVec2::ONE, Format::R32Float)
}

pub fn draw(graph: &mut Graph, name: &str, targets: Targets, bindings: &Bindings) {
    let shader = Shader::new("frame/fullscreen.vert").then("step.frag");
    let raster = Raster::new(Blend::Replace, Cull::None, DepthTest::Off);
    graph.render(name, targets, bindings).draw(&shader, raster, &[], &Geometry::new(3));
}

/// A kind of pass, and three resource numbers for it to use.
pub type Step = (u8, [usize; 3]);

pub fn steps() -> impl Strategy<Value = Vec<Step>> {
    prop::collection::vec((0..12_u8, prop::array::uniform3(0..RESOURCES)), 0..48)
}

/// The persistent resources, and what they should hold.
pub struct World {
    image: (Persistent<ImageDesc>, f32),
    buffer: (Persistent<u64>, f32),
}

impl World {
    pub fn new() -> Self {
        Self { image: (Persistent::new("image 0", pixel()), 0.0), buffer: (Persistent::new("buffer 0", 16), 0.0) }
    }

    /// Declares the steps that are legal. Returns each download with the number that it should bring.
    pub fn declare(&mut self, graph: &mut Graph, steps: &[Step]) -> Vec<(Ticket, f32)> {
        let mut images: Vec<(Image, _)> = vec![(graph.persistent(&self.image.0), Some(self.image.1))];
        let mut buffers: Vec<(Buffer, _)> = vec![(graph.persistent(&self.buffer.0), Some(self.buffer.1))];
        for number in 1..RESOURCES {
            images.push((graph.image(&format!("image {number}"), pixel()), None));
            buffers.push((graph.buffer(&format!("buffer {number}"), 16 * number as u64), None));
        }

        let mut downloads = Vec::new();
        for (number, &(kind, [a, b, c])) in steps.iter().enumerate() {
            let (name, fresh) = (&format!("step {number}"), number as f32);
            let ((image, in_image), (buffer, in_buffer)) = (images[b], buffers[c]);
            let inputs = Bindings::new().read("sampled", image).read("loaded", image).read("numbers", buffer);
            match (kind, in_image, in_buffer, buffers[a].1) {
                (0, ..) => {
                    graph.zero(name, &mut [&mut images[a].0]);
                    images[a].1 = Some(0.0);
                }
                (1, ..) => {
                    graph.upload(name, &mut buffers[a].0, &[fresh]);
                    buffers[a].1 = Some(fresh);
                }
                (2, Some(_), ..) if a != b => {
                    graph.copy(name, image, &mut images[a].0);
                    images[a].1 = in_image;
                }
                (3 | 4, Some(x), Some(y), _) if a != b => {
                    draw(graph, name, Targets::new().color(&mut images[a].0, Load::Clear([0.0; 4])), &inputs);
                    images[a].1 = Some(x + y + 1.0);
                }
                (5 | 6, Some(x), Some(y), _) if a != b => {
                    let body = "imageStore(image_out, ivec2(0), texelFetch(sampler2D(sampled, linear_clamp), ivec2(0), 0) + numbers[0])";
                    graph.compute(name, &compute(body), &[&inputs.write("image_out", &mut images[a].0)], UVec3::ONE);
                    images[a].1 = Some(x + y);
                }
                (7 | 8, Some(x), _, Some(sum)) => {
                    let shader = compute("sum[0] += imageLoad(loaded, ivec2(0)).r");
                    graph.compute(name, &shader, &[&inputs.write("sum", &mut buffers[a].0)], UVec3::ONE);
                    buffers[a].1 = Some(sum + x);
                }
                (9, Some(x), ..) => downloads.push((graph.download(image), x)),
                (10, _, Some(y), _) => downloads.push((graph.download(buffer), y)),
                (11, ..) => {
                    graph.zero(name, &mut [&mut buffers[a].0]);
                    buffers[a].1 = Some(0.0);
                }
                _ => {}
            }
        }
        (self.image.1, self.buffer.1) = (images[0].1.unwrap(), buffers[0].1.unwrap());
        downloads
    }
}

pub fn config(cases: u32) -> ProptestConfig {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(1);
    ProptestConfig { cases, rng_seed, failure_persistence: None, ..ProptestConfig::default() }
}
