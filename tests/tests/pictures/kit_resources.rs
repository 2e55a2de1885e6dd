//! Layers, levels, volumes, histories, instances and indirect work, from a pack's own shaders to a kit's replay.

use glam::{UVec2, UVec3};
use meniscus_frame::{Effect, Stage};
use meniscus_gpu::{Blend, Cull, DepthTest, Format, ImageDesc, Load, Part, Raster, Shader};
use meniscus_graph::{Asset, Bindings, Geometry, Graph, History, Targets, Threads};
use meniscus_pack::clock::World;
use meniscus_pack::{Content, Loader, Pack, Result, settings};
use meniscus_player::{Library, Shot};
use meniscus_tests::{Studio, strict_comparer};

const SHADERS: &[(&str, &str)] = &[
    (
        "every/column.vert",
        "void main() {
            vec2 corner = vec2(gl_VertexIndex == 1, gl_VertexIndex == 2);
            gl_Position = vec4((float(gl_InstanceIndex) + corner.x) / 4.0 - 1.0, 40.0 * corner.y - 1.0, 0.0, 1.0);
        }",
    ),
    ("every/white.frag", "layout(location = 0) out vec4 color; void main() { color = vec4(1.0); }"),
    (
        "every/shrink.comp",
        "#include \"frame/view.glsl\"
        layout(local_size_x = 1) in;
        layout(set = 1, binding = 0) uniform texture2DArray larger;
        layout(set = 1, binding = 1, rgba16f) writeonly uniform image2D smaller;
        void main() {
            vec4 sum = vec4(0.0);
            for (int at = 0; at < 16; at++) sum += texelFetch(larger, ivec3(at & 7, 0, at >> 3), 0) / 16.0;
            imageStore(smaller, ivec2(gl_GlobalInvocationID.xy), sum);
        }",
    ),
    (
        "every/gather.comp",
        "#include \"frame/view.glsl\"
        layout(local_size_x = 1) in;
        layout(set = 1, binding = 0) uniform texture2DArray layers;
        layout(set = 1, binding = 1) uniform texture3D volume;
        layout(set = 1, binding = 2) uniform texture2D before;
        layout(set = 1, binding = 3, rgba16f) writeonly uniform image2D now;
        void main() {
            float share = texelFetch(layers, ivec3(3, 3, 1), 1).r, kept = texelFetch(volume, ivec3(1), 0).r;
            imageStore(now, ivec2(0), vec4(share, kept, texelFetch(before, ivec2(0), 0).b + 0.125, 0.0));
        }",
    ),
    (
        "every/show.frag",
        "#include \"frame/effect.glsl\"
        layout(set = 1, binding = 0) uniform texture2D now;
        vec4 effect(vec2 uv) { return texelFetch(now, ivec2(0), 0); }",
    ),
];

settings! {
    struct Keys {
        /// Unused.
        every: bool = true;
    }
}

struct Every(History);

impl Content for Every {
    fn show(&mut self, _: &World, graph: &mut Graph, stage: &mut Stage) -> Result<()> {
        let (none, words) = (Bindings::new(), |words: &[u32]| Asset::buffer("words", words));
        let mut layers =
            graph.image("layers", ImageDesc::new(UVec2::splat(8), Format::Rgba16Float).with_layers(2).with_mips());
        graph.zero("zero", &mut [&mut layers]);
        let shader = Shader::new("every/column.vert").then("every/white.frag");
        for (layer, columns) in
            [(0, Geometry::new(3).instances(5..7)), (1, Geometry::new(3).indirect(&words(&[3, 4, 0, 0])))]
        {
            let targets = Targets::new().color_part(&mut layers, Part::layer(layer, 0), Load::Keep);
            let raster = Raster::new(Blend::Replace, Cull::None, DepthTest::Off);
            graph.render("columns", targets, &none).draw(&shader, raster, &[], &columns);
        }
        let mut groups = graph.buffer("groups", 12);
        graph.upload("groups", &mut groups, &[4_u32, 4, 1]);
        let set = Bindings::new().read_part("larger", layers, Part::level(0));
        let set = set.write_part("smaller", &mut layers, Part::layer(1, 1));
        graph.compute("shrink", &Shader::new("every/shrink.comp"), &[&none, &set], Threads::Indirect(groups));
        let mut copy = graph.image("copy", layers.desc());
        graph.copy("copy", layers, &mut copy);

        let desc = ImageDesc::volume(UVec3::splat(2), Format::R32Float);
        let mut volume = graph.image("volume", desc);
        graph.copy("fill", &Asset::texture("ones", desc, &[1.0_f32; 8]), &mut volume);
        // Without a reader the ones would be culled, and zeroing would prove nothing.
        let _ = graph.download(volume);
        graph.zero("zero", &mut [&mut volume]);

        let (before, mut now) = graph.history(&self.0);
        let set =
            Bindings::new().read("layers", copy).read("volume", volume).read("before", before).write("now", &mut now);
        graph.compute("gather", &Shader::new("every/gather.comp"), &[&none, &set], UVec3::ONE);
        let shader = Shader::new("frame/fullscreen.vert").then("every/show.frag");
        stage.effects.push(Effect::new("show", shader, Bindings::new().read("now", now)));
        Ok(())
    }
}

#[test]
fn a_kit_carries_every_kind_of_resource_and_draw() {
    let history = |_: Keys, _: &mut Loader| {
        Ok(vec![
            Box::new(Every(History::new("now", ImageDesc::new(UVec2::ONE, Format::Rgba16Float)))) as Box<dyn Content>
        ])
    };
    let mut studio = Studio::default();
    studio.library = Library::default().with_pack(Pack::new(history).with_shaders(SHADERS));
    let mut scene = studio.load("render.bloom = 0", &[]);
    assert_eq!(studio.shoot(&mut scene, [4, 4], 0.0).light[0], [6.0 / 16.0, 0.0, 0.125].into());

    let [kit, port] = ["kit", "port"].map(|name| studio.folder().join(name));
    meniscus_kit::export(&mut scene, &mut studio.executor, &Shot::new([4, 4].into(), 0.0), &kit).unwrap();
    assert!(std::fs::read_to_string(kit.join("kit.json")).unwrap().contains("\"version\": 2"));
    meniscus_replay::replay(&kit, &port).unwrap();
    let report = strict_comparer().compare(&kit, &port).unwrap();
    assert!(report.matches && report.missing.is_empty(), "{report}");
    for name in ["layers.layer0.level0", "layers.layer1.level0", "layers.layer1.level1", "gather-now"] {
        assert!(report.images.iter().any(|it| it.image.contains(name) && it.max_error == 0.0), "{name}: {report}");
    }
}
