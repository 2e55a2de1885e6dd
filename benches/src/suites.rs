//! The named sets of sweeps.

use glam::{DVec2, UVec2};
use meniscus_pack::suggestion;
use meniscus_player::{Error, Override, Result};

use crate::sweep::Sweep;
use crate::timing::{BUILD_AND_SURFACE, ORB_PASSES, SOLVER};

type Suite = fn(UVec2) -> Vec<Sweep>;

/// Each suite's name, whether `standard` includes it, and its sweeps.
const SUITES: [(&str, bool, Suite); 15] = [
    ("kernels", true, kernels),
    ("resolution", true, resolution),
    ("steps", true, steps),
    ("upload", true, upload),
    ("stand-in", true, stand_in),
    ("water", true, water),
    ("captures", true, captures),
    ("tessellation", true, tessellation),
    ("graph", true, graph),
    ("sea", false, sea),
    ("light", false, light),
    ("skin", false, skin),
    ("liquid", false, liquid),
    ("hybrid", false, hybrid),
    ("scenes", false, scenes),
];
/// About as high as `open_sea`'s spectrum.
const GERSTNER: &str = "water.0.waves={ count = 16, amplitude = 2.3, wavelength = 24, steepness = 1, spread = 55 }";
const WORKLOADS: [&str; 2] = ["cloud", "stream"];
const KERNELS: &str = "orbs.0.kernel=hybrid,trace,march";

/// The name of every suite.
pub fn names() -> impl Iterator<Item = &'static str> {
    ["standard"].into_iter().chain(SUITES.map(|(name, ..)| name))
}

/// The sweeps of a suite, for pictures of `size`.
pub fn find(name: &str, size: UVec2) -> Result<Vec<Sweep>> {
    let wanted = name.to_lowercase();
    let chosen =
        SUITES.iter().filter(|(name, is_standard, _)| *name == wanted || (*is_standard && wanted == "standard"));
    let sweeps: Vec<_> = chosen.flat_map(|(.., sweeps)| sweeps(size)).collect();
    let unknown = || Error::Input(format!("there is no suite `{name}`. {}", suggestion(name, names())));
    if sweeps.is_empty() { Err(unknown()) } else { Ok(sweeps) }
}

fn parsed<T: std::str::FromStr<Err = String>>(texts: &[&str]) -> Vec<T> {
    texts.iter().map(|text| text.parse().expect("the suites' keys are well formed")).collect()
}

fn sweep(name: &str, scene: &str, size: UVec2, axes: &[&str]) -> Sweep {
    Sweep { name: name.into(), axes: parsed(axes), ..Sweep::new(scene, size) }
}

/// The harness's own forecast guards these, in place of the scene's cautious refusal.
fn orbs(name: &str, workload: &str, size: UVec2, headline: &'static str, axes: &[&str]) -> Sweep {
    let fixed: Vec<Override> = parsed(&["orbs.0.allow_slow=true"]);
    Sweep { fixed, headline, ..sweep(&format!("{name} on {workload}"), workload, size, axes) }
}

fn variants(name: &str, scene: &str, size: UVec2, variants: &[(&'static str, &[&str])]) -> Sweep {
    let variants = variants.iter().map(|(name, overrides)| (*name, parsed(overrides))).collect();
    Sweep { variants, ..sweep(name, scene, size, &[]) }
}

fn kernels(size: UVec2) -> Vec<Sweep> {
    let axes = ["orbs.0.workload.count=10,1000,10000,100000,1000000", KERNELS];
    WORKLOADS.map(|workload| orbs("kernels", workload, size, BUILD_AND_SURFACE, &axes)).into()
}

fn skin(size: UVec2) -> Vec<Sweep> {
    let of_a_million = |name, axis| {
        let mut sweep = orbs(name, "splash", size, ORB_PASSES, &[axis]);
        sweep.fixed.extend(parsed(&["orbs.0.workload.count=1000000"]));
        sweep
    };
    vec![
        orbs("skin", "splash", size, ORB_PASSES, &["orbs.0.workload.count=10000,100000,1000000,10000000"]),
        of_a_million("a stray", "orbs.0.workload.flaw=none,stray"),
        of_a_million("bounces", "orbs.0.bounces=0,1,3,8"),
    ]
}

/// The water of `dam_break` alone at three sizes, as it first breaks and once it has mixed. Then each scene whole.
fn liquid(size: UVec2) -> Vec<Sweep> {
    let counts = ["liquid.0.particles.gpu=100000,1000000,10000000"];
    let bare = [("a bare dam break", "still=0.8"), ("the same, mixed", "still=3")].map(|(name, moment)| Sweep {
        fixed: parsed(&["mesh=[]", "body=[]", moment]),
        ..sweep(name, "dam_break", size, &counts)
    });
    let scenes =
        ["dam_break", "waterbending", "pour", "honey"].map(|scene| variants("liquids", scene, size, &[(scene, &[])]));
    bare.into_iter().chain(scenes).map(|sweep| Sweep { headline: SOLVER, ..sweep }).collect()
}

/// One scene with each kind of waves, and then what a shore and spray add to theirs.
fn sea(size: UVec2) -> Vec<Sweep> {
    let kinds: [(_, &[_]); 5] = [
        ("4 Gerstner waves", &[GERSTNER, "water.0.waves.count=4"]),
        ("16 Gerstner waves", &[GERSTNER]),
        ("a spectrum at 256", &["water.0.waves.resolution=256"]),
        ("a spectrum at 512", &[]),
        ("a spectrum at 1024", &["water.0.waves.resolution=1024"]),
    ];
    let parts: [(_, &[_]); 3] = [
        ("everything", &[]),
        ("no spray", &["water.0.waves.spray=0"]),
        ("no spray or shore", &["water.0.waves.spray=0", "water.0.waves.shore=false"]),
    ];
    let mut sweeps = drawn(vec![variants("captured waves", "open_sea", size, &kinds)]);
    sweeps.push(variants("traced waves", "open_sea", size, &kinds));
    sweeps.extend(["beach", "surf"].map(|scene| variants(scene, scene, size, &parts)));
    sweeps.push(variants("storm", "storm", size, &parts[..2]));
    sweeps
}

fn light(size: UVec2) -> Vec<Sweep> {
    let scenes = ["lagoon", "orb_pool", "splash", "glass_of_water", "swimming_pool"];
    let axis = ["render.quality=captured,traced,reference"];
    let fixed = parsed(&["orbs.0.workload.count=1000000", &boulders()]);
    let crowded = Sweep { fixed, ..sweep("light on a splash among boulders", "splash", size, &axis) };
    scenes.map(|scene| sweep(&format!("light on {scene}"), scene, size, &axis)).into_iter().chain([crowded]).collect()
}

/// A million distinct triangles, on a spiral from within `splash`'s pool to the ground round it.
fn boulders() -> String {
    let boulder = |seed: u32| {
        let [x, z] = (DVec2::from_angle(2.4 * f64::from(seed)) * (0.6 + 0.045 * f64::from(seed))).to_array();
        let side = 0.34 - 0.1 * z;
        let place = format!("position = [{x:.2}, {:.2}, {z:.2}], size = {:.2?}", side / 2.0, [side; 3]);
        format!("{{ shape = 'boulder', seed = {seed}, {place}, finish = 'stone', finish_scale = 0.15 }}")
    };
    format!("mesh=[{}]", Vec::from_iter((1..=21).map(boulder)).join(", "))
}

/// These compare the techniques of `captured`, which a scene may not have by default.
fn drawn(mut sweeps: Vec<Sweep>) -> Vec<Sweep> {
    sweeps.iter_mut().for_each(|sweep| sweep.fixed.extend(parsed(&["render.quality=captured"])));
    sweeps
}

fn hybrid(size: UVec2) -> Vec<Sweep> {
    let counts = ["orbs.0.workload.count=10,1000,10000,100000,1000000,10000000"];
    let awkward = |workload| {
        let mut sweep =
            orbs("awkward orbs", workload, size, BUILD_AND_SURFACE, &["orbs.0.workload.flaw=none,stray,spread"]);
        sweep.fixed.extend(parsed(&["orbs.0.workload.count=1000000"]));
        sweep
    };
    [WORKLOADS.map(|workload| orbs("hybrid", workload, size, ORB_PASSES, &counts)), WORKLOADS.map(awkward)].concat()
}

fn resolution(size: UVec2) -> Vec<Sweep> {
    let mut sweep = orbs("resolution", "stream", size, BUILD_AND_SURFACE, &[KERNELS]);
    sweep.fixed.extend(parsed(&["orbs.0.workload.count=100"]));
    sweep.sizes = [size / 3, 2 * size / 3, size].map(|size| size.max(UVec2::ONE)).into();
    vec![sweep]
}

fn steps(size: UVec2) -> Vec<Sweep> {
    let mut sweep = orbs("march's step limit", "stream", size, BUILD_AND_SURFACE, &["orbs.0.steps=8,16,32,64,128"]);
    sweep.fixed.extend(parsed(&["orbs.0.workload.count=100", "orbs.0.kernel=march"]));
    vec![sweep]
}

fn upload(size: UVec2) -> Vec<Sweep> {
    let axes = ["orbs.0.workload.count=10000,100000,1000000", "orbs.0.workload.upload=false,true"];
    vec![orbs("upload", "stream", size, ORB_PASSES, &axes)]
}

fn stand_in(size: UVec2) -> Vec<Sweep> {
    let axes = ["orbs.0.workload.count=10,1000,10000", "orbs.0.kernel=hybrid,mesh"];
    vec![orbs("sphere meshes", "stream", size, "frame", &axes)]
}

fn water(size: UVec2) -> Vec<Sweep> {
    let features: [(_, &[_]); 10] = [
        ("everything", &[]),
        ("flat", &["water.0.waves.amplitude=0"]),
        ("with 16 waves", &["water.0.waves.count=16"]),
        ("no ripples", &["water.0.ripples.strength=0"]),
        ("no foam", &["water.0.foam.distance=0", "water.0.foam.crests=0"]),
        ("procedural foam", &["water.0.foam.noise=procedural"]),
        ("no caustics", &["water.0.caustics.strength=0"]),
        ("with rain", &["water.0.rain=1"]),
        ("no shadows", &["render.shadow_size=0"]),
        ("no MSAA", &["render.msaa=false"]),
    ];
    drawn(vec![
        sweep("water styles", "lagoon", size, &["water.0.style=pbr,toon,watercolor"]),
        variants("water features", "lagoon", size, &features),
        variants("under water", "underwater", size, &[("fog", &[]), ("no fog", &["water.0.underwater.enabled=false"])]),
    ])
}

fn captures(size: UVec2) -> Vec<Sweep> {
    let switches: [(_, &[_]); 4] = [
        ("all three", &[]),
        ("no depth", &["render.depth_capture=false"]),
        ("no colour", &["render.color_capture=false"]),
        ("no reflection", &["render.reflections=false"]),
    ];
    drawn(vec![variants("captures", "lagoon", size, &switches)])
}

fn tessellation(size: UVec2) -> Vec<Sweep> {
    let detail: [(_, &[_]); 4] = [
        ("edges of 4 pixels", &["water.0.edge_pixels=4"]),
        ("edges of 7 pixels", &[]),
        ("edges of 20 pixels", &["water.0.edge_pixels=20"]),
        ("subdivided mesh", &["water.0.tessellation=false"]),
    ];
    drawn(vec![Sweep { fixed: parsed(&[GERSTNER]), ..variants("tessellation", "open_sea", size, &detail) }])
}

fn graph(size: UVec2) -> Vec<Sweep> {
    drawn(vec![sweep("graph", "orb_pool", size, &["render.cull_passes=true,false", "render.alias_memory=true,false"])])
}

fn scenes(size: UVec2) -> Vec<Sweep> {
    meniscus_player::builtin::all().map(|scene| variants("scenes", scene.name, size, &[(scene.name, &[])])).collect()
}
