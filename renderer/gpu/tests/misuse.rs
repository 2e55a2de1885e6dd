//! What safe code can get wrong with raw commands is an error that names the pass, and never reaches the driver.

#![allow(clippy::unwrap_used)]

use std::sync::Arc;

use glam::{UVec2, UVec3};
use meniscus_gpu::*;

const DRAW: &str = "layout(location = 0) in vec3 position; void main() { gl_Position = vec4(position, 1.0); }";
const DISPATCH: &str = "layout(local_size_x = 1) in;
    layout(binding = 0) uniform Given { uint given; };
    layout(binding = 1) buffer Kept { uint kept; };
    void main() { kept = given; }";

struct Bench {
    device: Arc<Device>,
    frames: Frames<()>,
    things: Things,
}

struct Things {
    draw: Arc<Pipeline>,
    dispatch: Arc<Pipeline>,
    depth: Arc<Image>,
    /// Room for three vertices.
    buffer: Arc<Buffer>,
}

fn create(device: &Arc<Device>, shape: Shape, usage: Access) -> Result<Resource> {
    Ok(Resource::create_aliased(device, &[ResourceDesc { name: "it".into(), shape, usage }])?.remove(0))
}

impl Bench {
    fn new() -> Self {
        let device = Device::open(&DeviceOptions::validated()).unwrap();
        let shaders = Shaders::default().with_source("draw.vert", DRAW).with_source("dispatch.comp", DISPATCH);
        let [draw, dispatch] = ["draw.vert", "dispatch.comp"].map(|name| shaders.program(&Shader::new(name)).unwrap());
        let desc = ImageDesc::new(UVec2::ONE, Format::Depth32Float);
        let depth = create(&device, Shape::Image(desc), Access::DEPTH_TARGET).unwrap();
        let buffer = create(&device, Shape::Buffer(36), Access::VERTEX_INPUT).unwrap();
        let (Resource::Image(depth), Resource::Buffer(buffer)) = (depth, buffer) else { unreachable!() };
        let raster = Raster::new(Blend::Replace, Cull::None, DepthTest::Write);
        let draw = Pipeline::graphics(&device, &draw, raster, TargetFormats::of(None, Some(desc))).unwrap();
        let things = Things { draw, dispatch: Pipeline::compute(&device, &dispatch).unwrap(), depth, buffer };
        Self { frames: Frames::new(&device).unwrap(), device, things }
    }

    fn submit(&mut self, record: impl FnOnce(&mut Commands, &Things) -> Result<()>) -> Result<()> {
        self.frames.submit(|commands| {
            commands.begin_span("mine")?;
            let (from, to) = (Layout::Undefined, Layout::DepthTarget);
            let ready = Transition { before: Access::ANYTHING, after: Access::DEPTH_TARGET, from, to };
            commands.barriers([(&Resource::Image(self.things.depth.clone()), ready)]);
            record(commands, &self.things)?;
            commands.end_span()
        })?;
        self.frames.wait_oldest().map(drop)
    }

    #[track_caller]
    fn refuses(&mut self, words: &str, record: impl FnOnce(&mut Commands, &Things) -> Result<()>) {
        let message = self.submit(record).unwrap_err().to_string();
        assert!(message.starts_with("the pass `mine`") && message.contains(words), "{message}");
        self.device.validation().check().unwrap();
    }
}

/// A sound draw of `count` vertices, but for the step that is left out.
fn draw_without(step: &str, count: u32, commands: &mut Commands, things: &Things) -> Result<()> {
    let mut unless = |name: &str, command: &dyn Fn(&mut Commands)| (name != step).then(|| command(commands));
    unless("begin", &|it| it.begin_rendering(None, Some((&things.depth, Load::Clear([0.0; 4])))));
    unless("pipeline", &|it| it.bind_pipeline(&things.draw));
    unless("vertices", &|it| it.bind_vertices(0, &things.buffer));
    unless("draw", &|it| it.draw(&things.draw, None, count));
    unless("end", &|it| it.end_rendering());
    Ok(())
}

fn dispatch_with(staged: Staged, commands: &mut Commands, things: &Things) -> Result<()> {
    commands.bind_pipeline(&things.dispatch);
    let kept = Resource::Buffer(things.buffer.clone());
    commands.bind_set(&things.dispatch, 0, &[(0, Descriptor::Uniforms(staged)), (1, Descriptor::Storage(&kept))])?;
    commands.dispatch(UVec3::ONE);
    Ok(())
}

#[test]
fn a_draw_needs_rendering_its_pipeline_and_enough_vertices() {
    let mut bench = Bench::new();
    for (step, count, words) in [
        ("begin", 3, "outside rendering"),
        ("pipeline", 3, "without its pipeline"),
        ("vertices", 3, "more vertices than are bound"),
        ("", 6, "more vertices than are bound"),
        ("end", 3, "while rendering"),
    ] {
        bench.refuses(words, |commands, things| draw_without(step, count, commands, things));
    }
    bench.submit(|commands, things| draw_without("", 3, commands, things)).unwrap();
    bench.device.validation().check().unwrap();
}

#[test]
fn staged_bytes_serve_only_their_own_submission_and_a_dispatch_needs_its_sets() {
    let (mut bench, mut earlier) = (Bench::new(), None);
    bench
        .submit(|commands, things| dispatch_with(*earlier.insert(commands.stage(&[0; 16])?), commands, things))
        .unwrap();
    bench
        .refuses("staged for another submission", |commands, things| dispatch_with(earlier.unwrap(), commands, things));
    bench.refuses("with 2 bytes", |commands, things| dispatch_with(commands.stage(&[0; 2])?, commands, things));
    bench.refuses("leaves set 0 unfilled", |commands, things| {
        commands.bind_pipeline(&things.dispatch);
        commands.dispatch(UVec3::ONE);
        Ok(())
    });
    bench.refuses("not made for", |commands, things| commands.download(&Resource::Image(things.depth.clone())));
}

#[test]
fn an_impossible_image_is_refused_by_name() {
    let device = Device::open(&DeviceOptions::validated()).unwrap();
    let plain = ImageDesc::new(UVec2::splat(4), Format::Rgba8);
    for (desc, usage) in [
        (ImageDesc::new(UVec2::new(4, 0), Format::Rgba8), Access::DRAW_SAMPLED),
        (plain.with_samples(3), Access::COLOR_TARGET),
        (plain.with_samples(4).with_mips(), Access::COLOR_TARGET),
        (plain.with_layers(u32::MAX), Access::DRAW_SAMPLED),
        (plain, Access::DEPTH_TARGET),
        (plain, Access::empty()),
    ] {
        let refusal = create(&device, Shape::Image(desc), usage).err().unwrap().to_string();
        assert!(refusal.starts_with("the image `it` cannot be made"), "{desc:?}: {refusal}");
    }
    device.validation().check().unwrap();
}
