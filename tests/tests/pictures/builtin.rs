//! The built-in scenes.

use std::collections::HashSet;

use meniscus_gpu::shader::Stage;
use meniscus_player::builtin;
use meniscus_tests::Studio;

/// Compiles GLSL as a port would, and checks the WGSL that naga makes of it.
fn translate(name: &str, glsl: &str, kind: shaderc::ShaderKind) -> Result<(), Box<dyn std::error::Error>> {
    let mut options = shaderc::CompileOptions::new()?;
    options.set_target_env(shaderc::TargetEnv::Vulkan, shaderc::EnvVersion::Vulkan1_1 as u32);
    options.set_forced_version_profile(450, shaderc::GlslProfile::None);
    let spirv = shaderc::Compiler::new()?.compile_into_spirv(glsl, kind, name, "main", Some(&options))?;
    let validate = |module: &naga::Module| {
        let mut validator = naga::valid::Validator::new(naga::valid::ValidationFlags::all(), Default::default());
        validator.validate(module).map_err(|error| format!("{error:?}"))
    };
    let module = naga::front::spv::parse_u8_slice(spirv.as_binary_u8(), &Default::default())?;
    let wgsl = naga::back::wgsl::write_string(&module, &validate(&module)?, naga::back::wgsl::WriterFlags::empty())?;
    validate(&naga::front::wgsl::parse_str(&wgsl).map_err(|error| error.emit_to_string(&wgsl))?)?;
    Ok(())
}

#[test]
fn each_renders_a_varied_picture_with_no_validation_message() {
    let mut studio = Studio::default();
    for scene in builtin::all() {
        let mut loaded = studio.load(scene.name, &["render.shadow_size=256"]);
        let photo = studio.shoot(&mut loaded, [96, 54], 0.1);
        let colors: HashSet<_> = photo.colors.iter().map(|color| (*color * 16.0).as_uvec3()).collect();
        assert!(colors.len() > 10, "{} is nearly blank", scene.name);
    }
}

#[test]
fn every_stage_but_tessellation_translates_to_valid_wgsl() {
    let mut studio = Studio::default();
    let variants: [(_, &[_]); 4] = [
        ("orb_pool", &["orbs.0.kernel=march", "orbs.0.style=stylized", "render.msaa=false"]),
        ("orb_pool", &["orbs.0.kernel=trace", "orbs.0.colors=['#ff0000']"]),
        ("underwater", &["water.0.tessellation=false", "water.0.foam.noise=procedural"]),
        ("[[effect]]\nshader = 'effect.glsl'", &[]),
    ];
    studio.write("effect.glsl", "#include \"frame/effect.glsl\"\nvec4 effect(vec2 uv) { return captured_color(uv); }");
    for (scene, overrides) in builtin::all().map(|scene| (scene.name, &[][..])).chain(variants) {
        let mut shot = meniscus_player::Shot::new([64, 36].into(), 0.1);
        shot.inspect = Some("depth".into());
        studio.load(scene, overrides).plan(meniscus_gpu::Capabilities::DESKTOP, &shot).unwrap();
    }

    let present =
        meniscus_gpu::Shader::new("frame/fullscreen.vert").then("post/present.frag").flag("SRGB_TARGET", true);
    studio.library.shaders.program(&present).unwrap();

    let composite = meniscus_gpu::Shader::new("frame/fullscreen.vert").then("frame/composite.frag");
    studio.library.shaders.program(&composite.flag("SAMPLE_SHADED", true)).unwrap();

    let (programs, mut seen, mut failures) = (studio.library.shaders.programs(), HashSet::new(), Vec::new());
    for module in programs.iter().flat_map(|program| program.modules()).filter(|module| seen.insert(&module.glsl)) {
        let kind = match module.stage {
            // A stage that feeds tessellation, and the composite that writes a mask, each have a plain variant.
            Stage::Vertex if !module.glsl.contains("gl_Position") => continue,
            Stage::Fragment if module.name == "frame/composite.frag" && module.glsl.contains("gl_SampleMask") => {
                continue;
            }
            Stage::Vertex => shaderc::ShaderKind::Vertex,
            Stage::Fragment => shaderc::ShaderKind::Fragment,
            Stage::Compute => shaderc::ShaderKind::Compute,
            _ => continue,
        };
        failures.extend(
            translate(&module.name, &module.glsl, kind)
                .err()
                .map(|error| format!("{}: {error:.400}", module.name, error = error.to_string())),
        );
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));

    let compiled: HashSet<_> =
        programs.iter().flat_map(|program| program.modules()).map(|module| &*module.name).collect();
    let missed: Vec<_> =
        meniscus_shaders::names().filter(|name| !name.ends_with(".glsl") && !compiled.contains(name)).collect();
    assert!(missed.is_empty(), "no scene above uses {missed:?}");
}

#[test]
fn culling_and_aliasing_change_no_pixel() {
    let mut studio = Studio::default();
    let optimised = studio.photo("orb_pool", &[], [96, 54]);
    for switch in ["render.cull_passes=false", "render.alias_memory=false"] {
        assert_eq!(studio.photo("orb_pool", &[switch], [96, 54]).colors, optimised.colors);
    }
}

#[test]
fn steady_frames_allocate_no_gpu_memory() {
    let mut studio = Studio::default();
    let mut scene = studio.load("orb_pool", &["render.shadow_size=256"]);
    let mut allocations_after = |frames: std::ops::Range<u32>| {
        frames.for_each(|frame| drop(studio.shoot(&mut scene, [48, 27], f64::from(frame) / 60.0)));
        studio.executor.device().memory_use().allocations_made
    };
    assert_eq!(allocations_after(0..3), allocations_after(3..8));
}

#[test]
fn a_measurement_names_the_orb_passes_in_order() {
    let mut studio = Studio::default();
    let spheres: Vec<_> = (0..40).map(|index| [f64::from(index), 0.0, 0.0, 0.6]).collect();
    let mut scene = studio.load(&format!("[[orbs]]\nspheres = {spheres:?}"), &[]);
    let shot = meniscus_player::Shot::new([32, 18].into(), 0.0);
    let measured = meniscus_bench::measure(&mut scene, &mut studio.executor, &shot, 3).unwrap();
    let place = |prefix| measured.passes.iter().position(|pass| pass.name.starts_with(prefix)).unwrap();
    assert!(place("orbs.build") < place("orbs.surface") && place("orbs.surface") < place("orbs.shade"));
    assert!(measured.frame_ms > 0.0 && measured.passes.iter().all(|pass| pass.median_ms >= 0.0));
}
