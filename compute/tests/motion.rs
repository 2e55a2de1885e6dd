//! Orb motion against the laws that it must keep.

use std::sync::Arc;

use glam::{DVec3, Vec3, Vec4};
use meniscus_compute::orbs::motion::{Emission, Forces, STEP, Simulation, State};
use meniscus_compute::orbs::{Survey, detail};
use meniscus_frame::Bounds;
use meniscus_frame::noise::random;
use meniscus_gpu::{Device, DeviceOptions, Shaders};
use meniscus_graph::{Executor, Graph};

const BLEND: f32 = 0.1;

/// The spheres and states after some steps.
fn run(orbs: &[(Vec4, Vec3)], steps: u32, forces: impl Fn(u32) -> Forces) -> (Vec<Vec4>, Vec<State>) {
    let mut executor =
        Executor::new(Device::open(&DeviceOptions::validated()).expect("a device")).expect("an executor");
    let survey = Survey::expecting(orbs.len() as u32, BLEND, 0.1, Bounds { min: DVec3::NEG_ONE, max: DVec3::ONE }, 1);
    let orbs: Vec<_> =
        orbs.iter().map(|&(sphere, velocity)| (sphere, velocity, detail(Vec3::ONE, Vec3::ZERO))).collect();
    let (simulation, shaders) = (Simulation::new(&orbs, survey, 0.3), Arc::new(Shaders::default()));

    let mut graph = Graph::new(&shaders, executor.capabilities());
    simulation.reset(&mut graph);
    for step in 0..steps {
        simulation.step(&mut graph, &forces(step));
        if step % 20 == 19 {
            let full = std::mem::replace(&mut graph, Graph::new(&shaders, executor.capabilities()));
            executor.submit(full).expect("the steps run");
        }
    }
    let [spheres, states] =
        [simulation.spheres(&mut graph), simulation.states(&mut graph)].map(|it| graph.download(it));
    let mut outcome = executor.run(graph).expect("the steps run");
    (outcome.take(spheres).to_vec(), outcome.take(states).to_vec())
}

fn liquid(merging: f32) -> impl Fn(u32) -> Forces {
    let mut forces = Forces::default();
    (forces.cohesion, forces.viscosity, forces.merging) = (2.0, 5.0, merging);
    move |_| forces.clone()
}

fn at_rest(x: f32, radius: f32) -> (Vec4, Vec3) {
    (Vec4::new(x, 0.0, 0.0, radius), Vec3::ZERO)
}

fn swarm(count: u32) -> Vec<(Vec4, Vec3)> {
    let vector = |seed, orb| Vec3::from([0, 1, 2].map(|axis| random(seed, 3 * orb + axis) - 0.5));
    (0..count)
        .map(|orb| ((1.5 * vector(1, orb)).extend(0.02 + 0.2 * random(2, orb).powi(3)), 0.3 * vector(3, orb) + 0.1))
        .collect()
}

#[test]
fn volume_and_momentum_hold_over_ten_thousand_steps() {
    let orbs = swarm(60);
    let (_, states) = run(&orbs, 10_000, liquid(0.5));
    let before: Vec4 = orbs.iter().map(|(sphere, velocity)| sphere.w.powi(3) * velocity.extend(1.0)).sum();
    let after: Vec4 = states.iter().map(|state| state.volume * state.velocity.extend(1.0)).sum();
    assert!((after.w / before.w - 1.0).abs() < 1e-3, "{before} became {after}");
    assert!((after - before).truncate().length() < 1e-3 * before.truncate().length(), "{before} became {after}");
    assert!(states.iter().filter(|state| state.volume == 0.0).count() > 40, "most have merged");
}

#[test]
fn an_orb_midway_between_two_equals_stays_still() {
    for radius in [0.06, 0.1, 0.15] {
        let (spheres, _) = run(&[at_rest(-0.35, 0.1), at_rest(0.0, radius), at_rest(0.35, 0.1)], 600, liquid(1.0));
        assert!(spheres[1].truncate().length() < 1e-6 && spheres[2].x < 0.3, "{spheres:?}");
    }
}

#[test]
fn a_heavy_orb_moves_less_and_a_pair_comes_to_rest() {
    let (spheres, states) = run(&[at_rest(0.0, 0.2), at_rest(0.45, 0.1)], 1500, liquid(0.0));
    assert!((8.0 * spheres[0].x - (0.45 - spheres[1].x)).abs() < 1e-3, "the centre of mass stays");
    assert!((spheres[1].x - spheres[0].x - 0.62 * 0.3).abs() < 1e-3 && states[1].velocity.length() < 1e-3);
}

#[test]
fn the_larger_takes_the_volume_and_the_spent_orb_leaves_no_trace() {
    let (spheres, states) = run(&[at_rest(0.0, 0.1), at_rest(0.3, 0.15)], 900, liquid(2.0));
    assert_eq!(spheres[0].w, -BLEND);
    assert!(
        (spheres[1].w - (0.1_f32.powi(3) + 0.15_f32.powi(3)).cbrt()).abs() < 1e-4 && states[1].velocity.length() < 1e-3
    );
}

#[test]
fn a_run_repeats_to_the_last_bit() {
    let orbs = swarm(700);
    assert_eq!(run(&orbs, 40, liquid(2.0)).0, run(&orbs, 40, liquid(2.0)).0);
}

#[test]
fn an_orb_falls_by_gravity_up_to_the_speed_that_drag_allows_and_stops_on_the_ground() {
    let fall = |steps, drag, ground| {
        let mut forces = Forces::default();
        (forces.gravity, forces.drag, forces.ground) = (Vec3::NEG_Y * 10.0, drag, ground);
        let (spheres, states) = run(&[at_rest(0.0, 0.1)], steps, |_| forces.clone());
        (spheres[0].y, states[0].velocity.y)
    };
    assert!((fall(120, 0.0, None).0 + 5.0).abs() < 0.05 && (fall(600, 4.0, None).1 + 2.5).abs() < 1e-3);
    assert!((fall(240, 0.0, Some(-1.0)).0 + 0.94).abs() < 1e-4);
}

#[test]
fn an_emitter_uses_its_pool_again_once_orbs_have_dried_up() {
    let emit = |step: u32| {
        let (mut forces, mut emission) = (Forces::default(), Emission::default());
        (emission.pool, emission.births) = (0..30, step.div_ceil(12)..(step + 1).div_ceil(12));
        (emission.radius, emission.velocity, emission.lifetime) = (0.1, Vec3::X, 1.0);
        forces.emitters.push(emission);
        forces
    };
    let (spheres, states) = run(&[at_rest(0.0, -BLEND); 30], (8.0 / STEP) as u32, emit);
    // Ten are born each second, and each has its full volume for its first metre.
    let young = spheres.iter().zip(&states).filter(|(sphere, state)| sphere.x < 1.005 && state.volume > 0.0);
    assert_eq!(young.count(), 10);
    assert!(spheres.iter().all(|sphere| sphere.x < 2.2 || sphere.w == -BLEND));
}
