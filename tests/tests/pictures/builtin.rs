//! The built-in scenes.

use std::collections::{HashMap, HashSet};

use meniscus_gpu::shader::{Module, Program, ShaderStage};
use meniscus_player::builtin;
use meniscus_tests::Studio;

const QUALITIES: [&str; 2] =
    ["render={ quality = 'captured', shadow_size = 256 }", "render={ quality = 'traced', samples = 1 }"];

/// Translates a stage as a kit does, which validates the WGSL, and may compile its HLSL again.
fn translate(program: &Program, module: &Module, compiles: bool) -> Result<(), Box<dyn std::error::Error>> {
    let (kind, entry_point) = match module.stage {
        ShaderStage::Vertex => (shaderc::ShaderKind::Vertex, "vertex_main"),
        ShaderStage::Fragment => (shaderc::ShaderKind::Fragment, "fragment_main"),
        _ => (shaderc::ShaderKind::Compute, "compute_main"),
    };
    let translation = meniscus_kit::translate(program, module);
    let (wgsl, hlsl, _) = (translation.wgsl?, translation.hlsl?, translation.msl?);
    if wgsl.lines().any(|line| line.starts_with("var<workgroup>") && line.contains("bool")) {
        return Err("wgpu garbles shared bools on NVIDIA's driver".into());
    }
    if !compiles {
        return Ok(());
    }
    let mut options = shaderc::CompileOptions::new()?;
    options.set_source_language(shaderc::SourceLanguage::HLSL);
    shaderc::Compiler::new()?.compile_into_spirv(&hlsl, kind, "HLSL", entry_point, Some(&options))?;
    Ok(())
}

#[test]
fn each_renders_a_varied_picture_with_no_validation_message() {
    let mut studio = Studio::default();
    for scene in builtin::all() {
        let mut loaded = studio.load(scene.name, &["render.shadow_size=256", "render.samples=1"]);
        assert!(loaded.warnings().is_empty(), "{:?}", loaded.warnings());
        let photo = studio.shoot(&mut loaded, [96, 54], 0.1);
        let colors: HashSet<_> = photo.colors.iter().map(|color| (*color * 16.0).as_uvec3()).collect();
        assert!(colors.len() > 10, "{} is nearly blank", scene.name);
    }
}

#[test]
fn every_stage_that_a_kit_can_hold_translates_and_its_hlsl_compiles() {
    let mut studio = Studio::default();
    let capabilities = meniscus_gpu::Capabilities::DESKTOP.portable();
    meniscus_player::catalogue::pipelines(&mut studio.library, capabilities).unwrap();
    studio.write("effect.glsl", "#include \"frame/effect.glsl\"\nvec4 effect(vec2 uv) { return captured_color(uv); }");
    let shot = meniscus_player::Shot::new([192, 108].into(), 0.1);
    studio.load("[[effect]]\nshader = 'effect.glsl'", &[]).plan(capabilities, &shot).unwrap();

    let (programs, mut seen, mut failures) = (studio.library.shaders.programs(), HashSet::new(), Vec::new());
    let mut variants = HashMap::new();
    for program in &programs {
        for module in program.modules().iter().filter(|module| seen.insert(&module.spirv)) {
            // That is slow, so of the variants of a source only the first and every eighth are compiled.
            let earlier = *variants.entry(&module.name).and_modify(|count| *count += 1).or_insert(0_u32);
            let failure = translate(program, module, earlier.is_multiple_of(8)).err();
            failures.extend(failure.map(|error| format!("{}: {:.400}", module.name, error.to_string())));
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));

    // No kit defers its water.
    studio.load("river_demo", &[]).plan(meniscus_gpu::Capabilities::DESKTOP, &shot).unwrap();
    let programs = studio.library.shaders.programs();
    let compiled: HashSet<_> =
        programs.iter().flat_map(|program| program.modules()).map(|module| &*module.name).collect();
    let is_stage = |name: &&str| [".vert", ".frag", ".comp"].iter().any(|extension| name.ends_with(extension));
    let missed: Vec<_> = meniscus_shaders::names().filter(is_stage).filter(|name| !compiled.contains(name)).collect();
    assert!(missed.is_empty(), "the catalogue lacks {missed:?}");
}

#[test]
fn culling_and_aliasing_change_no_pixel() {
    let mut studio = Studio::default();
    for quality in QUALITIES {
        let optimised = studio.photo("orb_pool", &[quality], [96, 54]);
        assert!(optimised.coverage() > 0.3);
        for switch in ["render.cull_passes=false", "render.alias_memory=false"] {
            assert_eq!(studio.photo("orb_pool", &[quality, switch], [96, 54]).colors, optimised.colors);
        }
    }
}

#[test]
fn steady_frames_allocate_no_gpu_memory() {
    let mut studio = Studio::default();
    let mut scene = studio.load("orb_pool", &["render.shadow_size=256", "render.samples=2"]);
    let mut allocations_after = |frames: std::ops::Range<u32>| {
        frames.for_each(|frame| drop(studio.shoot(&mut scene, [48, 27], f64::from(frame) / 60.0)));
        studio.executor.device().memory_use().allocations_made
    };
    assert_eq!(allocations_after(0..3), allocations_after(3..8));
}

#[test]
fn splitting_long_passes_into_many_submissions_changes_no_pixel() {
    let mut studio = Studio::default();
    let whole = studio.photo("orb_pool", &QUALITIES[..1], [96, 54]);
    studio.executor.longest_submission = Some(std::time::Duration::ZERO);
    let split = studio.photo("orb_pool", &QUALITIES[..1], [96, 54]);
    assert!(whole.coverage() > 0.3 && whole.colors == split.colors && whole.depths == split.depths);
}

#[test]
fn ending_a_submission_between_the_steps_of_liquids_and_orbs_changes_no_pixel() {
    let scene =
        "still = 0.1\ncamera.position = [0, 1, 3]\nrender = { quality = 'captured', msaa = false, shadow_size = 0 }
        liquid = [{ spacing = 0.05, tank = { size = [1, 1, 0.5] }, fill = [{ shape = 'box', size = [0.4, 0.4, 0.4] }] }]
        orbs = [{ spheres = [[1, 0, 0, 0.2], [1.3, 0.2, 0, 0.1]], style = 'stylized', motion.cohesion = 1 }]";
    let [whole, split] = [None, Some(std::time::Duration::ZERO)].map(|longest| {
        let mut studio = Studio::default();
        studio.executor.longest_submission = longest;
        studio.photo(scene, &[], [32, 18])
    });
    assert!(whole.points().flatten().count() > 10 && whole.colors == split.colors && whole.depths == split.depths);
}
