//! Water is shaded from a described site, so a compute shader can give what the fragment stage does.

use glam::Vec3;
use meniscus_frame::{Effect, Phase, Stage};
use meniscus_graph::Graph;
use meniscus_pack::clock::World;
use meniscus_pack::{Content, Loader, Pack, Result, settings};
use meniscus_player::Library;
use meniscus_tests::Studio;

/// Finds the waves along each pixel's ray, from straight above.
const TRACED: &str = "
    Site site_at(vec2 pixel) {
        ViewRay ray = view_ray(pixel / view.size);
        Wave wave = wave_over(ray.origin.xz);
        mat2 stretch = mat2(wave.along_x.xz, wave.along_z.xz);
        mat2 footprint = inverse(stretch) * mat2(2.0 * view.right.xz / view.size.x, 2.0 * view.down.xz / view.size.y);
        vec3 position = vec3(ray.origin.x, waves.level + wave.offset.y, ray.origin.z);
        Course none = Course(vec4(0.0), vec4(0.0), vec4(0.0), 0.0);
        return Site(position, ray.origin.xz - wave.offset.xz, footprint, pixel, false, false, none);
    }
    layout(local_size_x = 8, local_size_y = 8) in;
    layout(set = 2, binding = 2, rgba16f) writeonly uniform image2D result;
    void main() {
        ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
        imageStore(result, pixel, vec4(shade_water(site_at(vec2(pixel) + 0.5)), 1.0));
    }";

settings! {
    struct Keys {
        /// The style to shade in compute, if any.
        in_compute: Option<String> = None;
    }
}

/// Takes the water off the stage, and puts a compute pass with its bindings in the place of the resolve.
struct InCompute(String);

impl Content for InCompute {
    fn show(&mut self, _: &World, _: &mut Graph, stage: &mut Stage) -> Result<()> {
        let water = stage.draws.pop_if(|draw| draw.material.phase == Phase::Refractive).unwrap();
        let shader =
            meniscus_gpu::Shader::new(format!("{}.comp", self.0)).define("WAKES", "0").flag("NO_DERIVATIVES", true);
        stage.medium = Some(Effect::new("water", shader, water.material.bindings.clone()));
        Ok(())
    }
}

#[test]
fn each_style_gives_the_same_picture_in_compute() {
    let load = |keys: Keys, _: &mut Loader| Ok(Vec::from_iter(keys.in_compute.map(|it| Box::new(InCompute(it)) as _)));
    let mut studio = Studio::default();
    studio.library = Library::default().with_pack(Pack::new(load));
    let scene = "camera = { position = [0, 9, 0], ortho_height = 3 }\nrender = { msaa = false, reflections = false }
        sun.elevation = 70\nwater = [{ size = [8, 8], rain = 1, waves = { amplitude = 0.2, wavelength = 3, steepness = 1 } }]";
    for style in ["pbr", "watercolor", "toon"] {
        studio
            .library
            .shaders
            .add_source(format!("{style}.comp"), format!("#include \"water/style_{style}.glsl\"\n{TRACED}"));
        let chosen = format!("water.0.style={style}");
        let [drawn, computed] = [&[&*chosen][..], &[&chosen, &format!("in_compute={style}")]]
            .map(|it| studio.photo(scene, it, [96, 96]).light);
        let mean_gap =
            |a: &[Vec3], b: &[Vec3]| a.iter().zip(b).map(|(a, b)| a.distance(*b)).sum::<f32>() / a.len() as f32;
        let (gap, to_neighbor) = (mean_gap(&drawn, &computed), mean_gap(&drawn, &drawn[1..]));
        assert!(gap < 0.25 * to_neighbor, "{style}: {gap}, where a shift by one pixel gives {to_neighbor}");
    }
}
