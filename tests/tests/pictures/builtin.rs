//! The built-in scenes.

use std::collections::HashSet;

use meniscus_gpu::shader::{Module, Program, ShaderStage};
use meniscus_player::builtin;
use meniscus_tests::Studio;

/// Translates a stage as a kit does, which validates the WGSL, and compiles its HLSL again.
fn translate(program: &Program, module: &Module) -> Result<(), Box<dyn std::error::Error>> {
    let (kind, entry_point) = match module.stage {
        ShaderStage::Vertex => (shaderc::ShaderKind::Vertex, "vertex_main"),
        ShaderStage::Fragment => (shaderc::ShaderKind::Fragment, "fragment_main"),
        _ => (shaderc::ShaderKind::Compute, "compute_main"),
    };
    let translation = meniscus_kit::translate(program, module);
    let (_, hlsl, _) = (translation.wgsl?, translation.hlsl?, translation.msl?);
    let mut options = shaderc::CompileOptions::new()?;
    options.set_source_language(shaderc::SourceLanguage::HLSL);
    shaderc::Compiler::new()?.compile_into_spirv(&hlsl, kind, "HLSL", entry_point, Some(&options))?;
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
fn every_stage_that_a_kit_can_hold_translates_and_its_hlsl_compiles() {
    let mut studio = Studio::default();
    let variants: [(_, &[_]); 7] = [
        ("splash", &["orbs.0.workload.count=1000", "orbs.0.colors=['#ff0000']"]),
        ("cloud", &["orbs.0.workload.count=600000", "orbs.0.colors=['#ff0000']"]),
        ("orb_pool", &["orbs.0.kernel=mesh"]),
        ("orb_pool", &["orbs.0.kernel=march", "orbs.0.style=stylized", "render.msaa=false"]),
        ("orb_pool", &["orbs.0.kernel=trace", "orbs.0.colors=['#ff0000']"]),
        ("underwater", &["water.0.tessellation=false", "water.0.foam.noise=procedural"]),
        ("[[effect]]\nshader = 'effect.glsl'", &[]),
    ];
    studio.write("effect.glsl", "#include \"frame/effect.glsl\"\nvec4 effect(vec2 uv) { return captured_color(uv); }");
    for (scene, overrides) in builtin::all().map(|scene| (scene.name, &[][..])).chain(variants) {
        let mut shot = meniscus_player::Shot::new([192, 108].into(), 0.1);
        shot.inspect = Some("depth".into());
        studio.load(scene, overrides).plan(meniscus_gpu::Capabilities::DESKTOP.portable(), &shot).unwrap();
    }

    let mut colored = studio.load("splash", &["orbs.0.workload.count=1000", "orbs.0.colors=['#ff0000']"]);
    colored.mesh(&mut studio.executor, &Default::default()).unwrap();

    let present =
        meniscus_gpu::Shader::new("frame/fullscreen.vert").then("post/present.frag").flag("SRGB_TARGET", true);
    studio.library.shaders.program(&present).unwrap();

    let flatten = meniscus_gpu::Shader::new("graph/flatten.comp").define("FORMAT", "r32f").flag("MSAA", true);
    studio.library.shaders.program(&flatten).unwrap();

    let (programs, mut seen, mut failures) = (studio.library.shaders.programs(), HashSet::new(), Vec::new());
    for program in &programs {
        for module in program.modules().iter().filter(|module| seen.insert(&module.spirv)) {
            let failure = translate(program, module).err();
            failures.extend(failure.map(|error| format!("{}: {:.400}", module.name, error.to_string())));
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));

    let compiled: HashSet<_> =
        programs.iter().flat_map(|program| program.modules()).map(|module| &*module.name).collect();
    let is_stage = |name: &&str| [".vert", ".frag", ".comp"].iter().any(|extension| name.ends_with(extension));
    let missed: Vec<_> = meniscus_shaders::names().filter(is_stage).filter(|name| !compiled.contains(name)).collect();
    assert!(missed.is_empty(), "no scene above uses {missed:?}");
}

#[test]
fn culling_and_aliasing_change_no_pixel() {
    let mut studio = Studio::default();
    let optimised = studio.photo("orb_pool", &[], [96, 54]);
    assert!(optimised.coverage() > 0.3);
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
