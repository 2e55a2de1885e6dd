//! `water/waves.glsl` against the CPU's waves.

use std::sync::Arc;

use glam::{DVec2, Vec2, Vec4};
use meniscus_frame::noise::random;
use meniscus_gpu::{Device, DeviceOptions, Shader, Shaders};
use meniscus_graph::{Asset, Bindings, Executor, Graph, Threads};
use meniscus_numbers::water::settings::WaveSettings;
use meniscus_numbers::water::waves::{Calm, Waves};

fn steep(count: u32, amplitude: f64, noise: f64) -> Waves {
    let mut settings = WaveSettings::default();
    (settings.count, settings.amplitude, settings.steepness, settings.noise) = (count, amplitude, 1.0, Some(noise));
    Waves::new(&settings, DVec2::new(0.6, 0.8))
}

#[test]
fn the_shader_and_the_cpu_agree_near_and_far_and_early_and_late() {
    let source = "#include \"water/waves.glsl\"
        layout(local_size_x = 64) in;
        layout(binding = 0) readonly buffer Points { vec2 points[]; };
        layout(binding = 1) writeonly buffer Results { vec4 results[]; };
        void main() {
            Wave wave = wave_over(points[gl_GlobalInvocationID.x]);
            results[gl_GlobalInvocationID.x] = vec4(normalize(wave_area(wave)), wave.offset.y);
        }";
    let shaders = Arc::new(Shaders::default().with_source("twin.comp", source));
    let mut executor = Executor::new(Device::open(&DeviceOptions::validated()).unwrap()).unwrap();
    let points: Vec<_> = (0..512).map(|index| 40.0 * Vec2::new(random(3, index), random(4, index)) - 20.0).collect();

    for (origin, time) in [(DVec2::ZERO, 0.0), (DVec2::new(1e5, -1e5), 7.0 * 86_400.0)] {
        let mut calmed = steep(3, 0.5, 0.0);
        calmed.calm(Calm { center: origin + 3.0, radius: 5.0 });
        for waves in [steep(3, 0.5, 0.0), steep(16, 0.8, 0.3), calmed] {
            let mut graph = Graph::new(&shaders, executor.capabilities());
            let mut results = graph.buffer("results", 16 * 512);
            let own = Bindings::new().read("points", &Asset::buffer("points", &points)).write("results", &mut results);
            graph.compute(
                "twin",
                &Shader::new("twin.comp"),
                &[&own, &Bindings::new().values(waves.uniforms(origin, 0.0, time))],
                Threads::Items(512),
            );
            let ticket = graph.download(results);
            for (point, found) in points.iter().zip(executor.run(graph).unwrap().take(ticket).to_vec::<Vec4>()) {
                let wave = waves.over(origin + point.as_dvec2(), time);
                assert!(found.as_dvec4().abs_diff_eq(wave.normal().extend(wave.offset.y), 1e-3), "{found} at {point}");
            }
        }
    }
}
