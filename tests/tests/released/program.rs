//! A program that uses the released API, above all the parts that have since been renamed or replaced.

use std::sync::Arc;

use glam::{DAffine3, DVec2, DVec3, UVec2, UVec3, Vec4};
use meniscus_compute::ripples::{Ripples, Stirrers};
use meniscus_frame::{Camera, Lens, Lit, Mesh, Stage, boats, shapes};
use meniscus_gpu::{Device, DeviceOptions, Shader, Shaders, shader};
use meniscus_graph::{Asset, Bindings, Executor, Graph, Source};
use meniscus_pack::{Cache, Content, Loader, MeshSettings, Motion, Pack, Result, Solid, Wake, settings};
use meniscus_player::{Library, Scene, Shot};
use serde::Deserialize;
use serde_json::json;

fn executor() -> Executor {
    Executor::new(Device::open(&DeviceOptions::validated()).unwrap()).unwrap()
}

fn light(scene: &mut Scene, executor: &mut Executor, time: f64) -> Vec<Vec4> {
    let mut shot = Shot::new(UVec2::splat(32), time);
    shot.radiance = true;
    scene.render(executor, &shot).unwrap().radiance.unwrap().texels()
}

#[test]
fn a_graph_and_a_stage_of_ones_own() {
    let double = "layout(local_size_x = 1) in;
        layout(binding = 0) readonly buffer A { uint given; };
        layout(binding = 1) writeonly buffer B { uint doubled; };
        void main() { doubled = 2u * given; }";
    let (mut executor, shaders) = (executor(), Arc::new(Shaders::default().with_source("double.comp", double)));
    let program = shaders.program(&Shader::new("double.comp")).unwrap();
    assert!(matches!(program.modules()[0].stage, shader::Stage::Compute));
    assert!(meniscus_shaders::source("water/pbr.frag").is_some());

    let mut graph = Graph::new(&shaders, executor.capabilities());
    let (given, mut doubled) = (Source::from(&Asset::buffer("given", &[21_u32])), graph.buffer("doubled", 4));
    let bindings = Bindings::new().read("given", given).write("doubled", &mut doubled);
    graph.compute("double", &Shader::new("double.comp"), &[&bindings], UVec3::ONE);

    let mut stage =
        Stage::new(Camera::looking_at(DVec3::Y * 3.0, DVec3::ZERO, Lens::Orthographic(1.0)), UVec2::new(5, 1), 0.0);
    let props = [shapes::rock(1), shapes::terrain(1), shapes::island(1), boats::rowing(), boats::paper()];
    let mut lit = Lit::default();
    lit.two_sided = true;
    for (prop, x) in props.iter().zip(-2..) {
        let place = DAffine3::from_translation(DVec3::X * f64::from(x));
        stage.draws.push(meniscus_frame::Draw::new(Mesh::new("prop", prop), Arc::new(lit.material()), place));
    }
    stage.wants_depth = true;
    let depth = stage.render(&mut graph).depth.unwrap();
    let tickets = [graph.download(doubled), graph.download(depth)];
    let mut outcome = executor.run(graph).unwrap();
    let [doubled, depths] = tickets.map(|ticket| outcome.take(ticket));
    assert_eq!(doubled.to_vec::<u32>(), [42]);
    assert!(depths.to_vec::<f32>().iter().all(|depth| (2.5..=3.5).contains(depth)));
}

#[test]
fn a_material_with_the_released_glsl_names() {
    let folder = tempfile::tempdir().unwrap();
    let glsl = "#include \"frame/material.glsl\"
        vec4 shade(Surface s) {
            Solid solid = Solid(vec3(1.0), s.normal, 0.5, 0.0, 0.25);
            float seen = texelFetch(veil_map, ivec2(0), 0).a + light.veil_projection[3].w;
            vec3 n = s.normal;
            return vec4(solid.openness, highlight(n, n, n, 1.0), sun_through_veils(vec3(9.0)).g + 0.0 * seen, 1.0);
        }";
    std::fs::write(folder.path().join("old.frag"), glsl).unwrap();
    let text = "camera.position = [0, 0, 1]\nmesh = [{ material.shader = 'old.frag' }]\norbs = [{ spheres = [[0, 0, -3, 0.1]] }]";
    let mut source = meniscus_player::Source::from_text(text);
    source.folder = folder.path().into();
    let (mut scene, mut executor) = (Library::default().load(source).unwrap(), executor());
    assert_eq!(light(&mut scene, &mut executor, 0.0)[0].truncate(), [0.25, 0.25, 1.0].into());

    let mut shot = Shot::new(UVec2::ONE, 0.0);
    shot.inspect = Some("veil_map".into());
    assert_eq!(scene.render(&mut executor, &shot).unwrap().display.size(), UVec2::splat(384));
}

settings! {
    struct Keys {
        /// Whether it makes ripples.
        stirs: bool = false;
    }
}

/// Holds a mesh over a floating body, and stirs the water.
struct Tow {
    body: Solid,
    towed: Vec<Motion>,
    wake: Option<Wake>,
    steps: u32,
}

impl Content for Tow {
    fn catch_up(&mut self, graph: &mut Graph, time: f64) -> Result<bool> {
        let place = self.body.moved().transform.translation;
        self.towed.iter().for_each(|motion| motion.set(DAffine3::from_translation(place)));
        let is_there = f64::from(self.steps) >= 20.0 * time;
        if let Some(wake) = self.wake.as_ref().filter(|_| !is_there) {
            let (ball, state) =
                (Asset::buffer("ball", &[Vec4::W * 0.4]), Asset::buffer("state", &[Vec4::NEG_Y * 4.0; 2]));
            wake.ripples().step(graph, DVec2::ZERO, &Stirrers::new(&ball, &state, 1, DVec3::ZERO));
        }
        self.steps += u32::from(!is_there);
        Ok(is_there)
    }

    fn stage(&mut self, _: &mut Graph, stage: &mut Stage) -> Result<()> {
        assert_eq!(stage.draws.len(), 1 + 5 + 1 + 1, "the body, the flags, the bed and the water");
        Ok(())
    }
}

fn tow(keys: Keys, loader: &mut Loader) -> Result<Vec<Box<dyn Content>>> {
    let towed = loader.solids_named("flag")?;
    Ok(vec![Box::new(Tow {
        body: loader.solids_named("crate")?.remove(0),
        towed: towed.into_iter().take(1).map(|solid| solid.motion).collect(),
        wake: keys.stirs.then(|| loader.wakes.add(Ripples::new(6.0, 64))).flatten(),
        steps: 0,
    })])
}

#[test]
fn a_pack_that_catches_up_by_itself_and_shares_motions_and_wakes() {
    let text = "camera.position = [0, 3, 3]\nwater = [{ waves.amplitude = 0, ripples.strength = 0 }]
        mesh = [{ name = 'crate', position = [3, 0, 0] }, { name = 'flag', position = [0, 9, 0], scatter.count = 5 },
            { shape = 'plane', position = [0, -2, 0], size = [9, 1, 9], finish = 'checker' }]
        body = [{ mesh = 'crate', velocity = [1, 0, 0] }]\nfloating.wake_cells = 64";
    let (mut library, mut executor) = (Library::default().with_pack(Pack::new(tow)), executor());
    let [still, stirred] = [false, true].map(|stirs| {
        let mut scene = library.load(meniscus_player::Source::from_text(format!("stirs = {stirs}\n{text}"))).unwrap();
        let place = |scene: &Scene, name| scene.draws_named(name)[0].transform.translation;
        let placed = place(&scene, "flag");
        let light = light(&mut scene, &mut executor, 1.0);
        assert!(
            place(&scene, "crate").x > 3.2
                && (place(&scene, "flag") - placed).abs_diff_eq(place(&scene, "crate"), 1e-9)
        );
        light
    });
    assert!(still.iter().zip(&stirred).filter(|(a, b)| !a.abs_diff_eq(**b, 0.01)).count() > 20);
}

#[test]
fn a_player_of_ones_own_with_the_built_in_packs() {
    let scene = json!({
        "camera": { "position": [0.0, 3.0, 3.0], "target": [0.0, 0.0, 0.0] },
        "mesh": [{ "name": "crate", "position": [0.0, 0.8, 0.0] }],
        "water": [{}],
        "body": [{ "mesh": "crate", "open": true }],
        "floating": { "wake_cells": 64 },
        "orbs": [{ "spheres": [[1.0, 1.0, 0.0, 0.3]], "motion": { "gravity": [0.0, -2.0, 0.0] } }],
    });
    let (mut executor, mut library) = (executor(), Library::default());
    let mut source = meniscus_player::Source::from_text("");
    source.overrides =
        scene.as_object().unwrap().iter().map(|(key, it)| meniscus_player::Override::new(&[key.into()], it)).collect();
    let mut played = library.load(source).unwrap();

    let mut loader = Loader::new(".".as_ref(), library.shaders.clone(), Cache::default());
    MeshSettings::deserialize(&scene["mesh"][0]).unwrap().load(&mut loader).unwrap();
    let packs = [meniscus_water::pack(), meniscus_floating::pack(), meniscus_orbs::pack()];
    packs.iter().for_each(|pack| pack.mark(&scene, &mut loader).unwrap());
    let mut contents: Vec<_> = packs.iter().flat_map(|pack| pack.load(&scene, &mut loader).unwrap()).collect();
    for time in [1.2, 0.9] {
        let mut graph = Graph::new(&library.shaders, executor.capabilities());
        while contents.iter_mut().map(|it| it.catch_up(&mut graph, time).unwrap()).filter(|has| !has).count() > 0 {
            let next = Graph::new(&library.shaders, executor.capabilities());
            executor.submit(std::mem::replace(&mut graph, next)).unwrap();
        }
        let mut stage = Stage::new(played.camera(UVec2::splat(32), time), UVec2::splat(32), time);
        stage.draws.extend(loader.solids.iter().map(Solid::moved));
        contents.iter_mut().for_each(|content| content.stage(&mut graph, &mut stage).unwrap());
        stage.wants_depth = true;
        let depth = stage.render(&mut graph).depth.unwrap();
        let ticket = graph.download(depth);
        let own = executor.run(graph).unwrap().take(ticket);

        let mut shot = Shot::new(stage.size, time);
        shot.depth = true;
        assert!(played.render(&mut executor, &shot).unwrap().depth == Some(own), "at {time} s");
    }
}
