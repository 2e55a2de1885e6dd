//! A scene at a time is the same to the bit, however that time was reached.

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use glam::{DAffine3, DVec3, UVec2};
use meniscus_frame::noise::random;
use meniscus_graph::{Executor, Graph, Ticket};
use meniscus_pack::clock::{Key, Pace, Simulation, State, Step, World, decode, encode};
use meniscus_pack::{Color, Content, Grip, Interface, Loader, Pack, Press, Result, settings};
use meniscus_player::{Library, Scene, Sequence, Shot};
use meniscus_tests::Studio;

/// Every kind of state: colliding and steered bodies, a mask that moves, orbs that are born, merge and follow a rope,
/// and two wakes.
const BUSY: &str = "render = { shadow_size = 0, msaa = false, reflections = false }
    camera = { position = [0, 5, 5], target = [0, 0, 0] }
    floating = { wake_cells = 64, wake_width = 8 }
    water = [{ size = [9, 9], waves.amplitude = 0.15, tessellation = false }]
    mesh = [{ name = 'crate', position = [0, 0.8, 0], size = [0.7, 0.7, 0.7], scatter = { count = 6, extent = [2, 1, 2] } },
        { name = 'boat', position = [-2, 0.1, 0], size = [1.5, 0.5, 0.8] }, { position = [1.5, 0, 0], size = [0.3, 2, 4] }]
    body = [{ mesh = 'crate', velocity = [1, 0, 0] }, { mesh = 'boat', open = true, helm.script = [[0, 0, 0.2]] }]
    [[orbs]]
    scatter = { count = 40, extent = [1, 1, 1] }
    position = [0, 1, 1]
    radius = 0.12
    style = 'stylized'
    [orbs.motion]
    gravity = [0, -3, 0]
    emitter = [{ position = [0, 1.5, 0], rate = 9, radius = 0.1, lifetime = 1 }]
    attractor = [{ mouse = true, path = [{ position = [0, 0.5, 1] }, { time = 2, position = [-1, 0, 1] }] }]";
const SIZE: UVec2 = UVec2::splat(32);

/// The light of each pixel, and where each body is.
type Bits = (Vec<u8>, Vec<DAffine3>);

fn declare(scene: &mut Scene, executor: &mut Executor, time: f64) -> (Graph, Ticket, Vec<DAffine3>) {
    let (mut graph, picture) = scene.declare(executor, &Shot::new(SIZE, time)).unwrap();
    let ticket = graph.download(picture.radiance);
    (graph, ticket, ["crate", "boat"].iter().flat_map(|name| scene.draws_named(name)).map(|it| it.transform).collect())
}

fn run(executor: &mut Executor, (graph, ticket, places): (Graph, Ticket, Vec<DAffine3>)) -> Bits {
    (executor.run(graph).unwrap().take(ticket).bytes, places)
}

fn bits(scene: &mut Scene, executor: &mut Executor, time: f64) -> Bits {
    let frame = declare(scene, executor, time);
    run(executor, frame)
}

fn in_one_leap(studio: &mut Studio, time: f64) -> Bits {
    let mut scene = studio.load(BUSY, &["render.checkpoints=0", "render.reuse_commands=false"]);
    bits(&mut scene, &mut studio.executor, time)
}

#[test]
fn playing_scrubbing_dropped_graphs_and_failures_all_lead_to_the_same_bits() {
    let mut studio = Studio::default();
    let times = [0.0, 0.304, 1.0, 1.71, 2.5];
    let truths = times.map(|time| in_one_leap(&mut studio, time));
    assert!(truths.windows(2).all(|pair| pair[0].0 != pair[1].0 && pair[0].1 != pair[1].1));

    // One mebibyte holds one checkpoint.
    for (seed, budget) in [(1, 256), (2, 1)] {
        let mut scene = studio.load(BUSY, &[&format!("render.checkpoints={budget}")]);
        let executor = &mut studio.executor;
        for turn in 0..15 {
            let [which, way, stray] = [0, 1, 2].map(|part| f64::from(random(seed, 3 * turn + part)));
            let (which, stray) = ((5.0 * which) as usize, 2.7 * stray);
            match (4.0 * way) as u32 {
                0 => drop(declare(&mut scene, executor, stray)),
                1 => {
                    let (mut failing, ..) = declare(&mut scene, executor, stray);
                    failing.compute("bad", &meniscus_gpu::Shader::new("nonesuch.comp"), &[], SIZE);
                    assert!(executor.run(failing).is_err());
                }
                2 => (1..6)
                    .rev()
                    .for_each(|ago| drop(bits(&mut scene, executor, (times[which] - f64::from(ago) / 144.0).max(0.0)))),
                _ => drop(bits(&mut scene, executor, stray)),
            }
            assert!(bits(&mut scene, executor, times[which]) == truths[which], "seed {seed}, turn {turn}");
        }
    }
}

#[test]
fn frames_declared_ahead_are_right_whether_or_not_those_before_are_submitted_and_on_any_executor() {
    let mut studio = Studio::default();
    let truths = [0.7, 0.75].map(|time| in_one_leap(&mut studio, time));
    let mut scene = studio.load(BUSY, &[]);
    let mut executors = [Executor::new(studio.executor.device().clone()).unwrap(), studio.executor];
    for submits_first in [true, false] {
        for executor in &mut executors {
            bits(&mut scene, executor, 0.65);
            let [first, second] = [0.7, 0.75].map(|time| declare(&mut scene, executor, time));
            assert!(!submits_first || run(executor, first) == truths[0]);
            assert!(run(executor, second) == truths[1]);
        }
    }
}

/// Holds some keys down, and points straight down at one spot.
pub struct Hands {
    pub keys: &'static [&'static str],
    pub from: DVec3,
    pub time: f64,
}

impl Hands {
    /// Holds the keys that steer, or none.
    pub fn steering(is_steering: bool) -> Self {
        Self { keys: if is_steering { &["B", "ArrowLeft"] } else { &[] }, from: DVec3::new(2.0, 5.0, 0.0), time: 0.0 }
    }
}

impl Interface for Hands {
    fn time(&self) -> f64 {
        self.time
    }
    fn is_held(&self, key: &str) -> bool {
        self.keys.contains(&key)
    }
    fn pointer_ray(&self) -> Option<(DVec3, DVec3)> {
        Some((self.from, DVec3::NEG_Y))
    }
    fn shows_gizmos(&self) -> bool {
        false
    }
    fn line(&mut self, _: DVec3, _: DVec3, _: Color) {}
    fn point(&mut self, _: DVec3, _: Color) {}
    fn handle(&mut self, _: &str, _: DVec3, _: Color) -> Grip {
        Grip::Idle
    }
    fn button(&mut self, _: &str, _: &str) -> Press {
        Press::Idle
    }
    fn hint(&mut self, _: &str) {}
    fn edit(&mut self, _: &str, _: serde_json::Value) {}
}

#[test]
fn what_the_user_steers_lasts_while_time_runs_on_and_is_gone_once_it_goes_back() {
    let mut studio = Studio::default();
    let truths = [1.5, 1.6].map(|time| in_one_leap(&mut studio, time));
    let (mut scene, executor) = (studio.load(BUSY, &[]), &mut studio.executor);
    for (time, is_steering) in [(1.6, false), (0.1, false), (0.4, true)] {
        scene.interact(&mut Hands::steering(is_steering));
        bits(&mut scene, executor, time);
    }
    scene.interact(&mut Hands::steering(false));
    let steered = bits(&mut scene, executor, 1.6);
    assert!(steered.0 != truths[1].0 && steered.1 != truths[1].1);
    assert!(bits(&mut scene, executor, 1.5) == truths[0]);
}

settings! {
    struct Keys {
        /// Unused.
        witness: bool = true;
    }
}

/// Counts all the steps that it is ever asked for, and notes in its state where the first body was at its last.
struct Witness(Arc<AtomicU32>, Option<Key<Seen>>);

#[derive(Clone)]
struct Seen(f64);

thread_local!(static STEPS: Arc<AtomicU32> = Arc::default());

impl State for Seen {
    fn save(&self) -> Option<Vec<u8>> {
        encode(&self.0)
    }

    fn restore(&mut self, saved: &[u8]) -> Option<()> {
        decode(saved).map(|seen| self.0 = seen)
    }
}

impl Content for Witness {
    fn join(&mut self, _: &mut Loader, world: &mut World) -> Result<Option<Box<dyn Simulation>>> {
        self.1 = Some(world.add(Seen(0.0)));
        Ok(Some(Box::new(Self(self.0.clone(), self.1))))
    }

    fn show(&mut self, world: &World, _: &mut Graph, stage: &mut meniscus_frame::Stage) -> Result<()> {
        // It looks at whole sixtieths, where the frame and the last step agree.
        assert!(stage.time == 0.0 || world.get(self.1.unwrap()).0 == world.placement(0).unwrap().translation.y);
        Ok(())
    }
}

impl Simulation for Witness {
    fn name(&self) -> &str {
        "witnesses"
    }

    fn pace(&self) -> Pace {
        Pace::new(2)
    }

    fn step(&self, step: Step) -> Result<()> {
        self.0.fetch_add(1, Relaxed);
        step.world.get_mut(self.1.unwrap()).0 = step.world.placement(0).unwrap().translation.y;
        Ok(())
    }
}

fn witnessed() -> Studio {
    let load = |_: Keys, _: &mut Loader| Ok(vec![Box::new(Witness(STEPS.with(Arc::clone), None)) as Box<dyn Content>]);
    let mut studio = Studio::default();
    studio.library = Library::default().with_pack(Pack::new(load));
    studio
}

fn steps_since_last_asked() -> u32 {
    STEPS.with(|steps| steps.swap(0, Relaxed))
}

#[test]
fn another_pack_sees_each_step_of_the_bodies_and_going_back_starts_from_a_checkpoint_within_the_budget() {
    let mut studio = witnessed();
    for (budget, steps_back) in [(0, 294..=294), (4, 0..=60)] {
        let mut scene = studio.load(BUSY, &[&format!("render.checkpoints={budget}"), "render.reuse_commands=false"]);
        let mut executor = Executor::new(studio.executor.device().clone()).unwrap();
        let mut memory_at = |time| {
            (0..6).for_each(|_| drop(bits(&mut scene, &mut executor, time)));
            (executor.device().memory_use().bytes, steps_since_last_asked())
        };
        let [(early, first), (late, then), (_, back)] = [0.25, 5.0, 4.9].map(&mut memory_at);
        assert!(first + then == 300 && steps_back.contains(&back), "{first}, {then} and {back} steps");
        assert!(late <= early + (budget << 20) + (1 << 19), "{early} bytes grew to {late}");
    }
}

#[test]
fn a_resumed_run_simulates_on_from_where_the_last_got_to_unless_the_scene_has_changed() {
    let mut studio = witnessed();
    let mut render = |folder: &str, frames: &[u32], change: &str| {
        let mut sequence = Sequence::new(Shot::new(SIZE, 0.0), studio.folder().join(folder).join("###.exr"));
        (sequence.frames, sequence.resume) = (frames.into(), true);
        let mut executor = Executor::new(studio.executor.device().clone()).unwrap();
        sequence.render(&mut studio.load(BUSY, &[change]), &mut executor).unwrap();
        let last = sequence.picture.with_file_name(format!("{}.exr", frames[frames.len() - 1]));
        (image_bits(&last), steps_since_last_asked())
    };
    let (whole, steps) = render("whole", &[100, 130], "still=0");
    assert_eq!([steps, render("parts", &[100], "still=0").1], [130, 100]);
    assert!(render("parts", &[100, 130], "still=0") == (whole, 30));
    assert_eq!(render("parts", &[100, 130, 131], "body.0.density=300").1, 131);
}

fn image_bits(path: &std::path::Path) -> Vec<u32> {
    let image = exr::prelude::read_first_flat_layer_from_file(path).unwrap();
    image.layer_data.channel_data.list.iter().flat_map(|it| it.sample_data.values_as_f32().map(f32::to_bits)).collect()
}
