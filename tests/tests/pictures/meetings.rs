//! Each kind of thing, against each way of being seen.

use glam::Vec3;
use meniscus_tests::{Photo, Studio, particles};

const SIZE: [u32; 2] = [64, 48];
const STILL_SEA: &str = "water = [{ endless = true, waves.amplitude = 0, ripples.strength = 0, foam.distance = 0, \
    caustics.strength = 0, underwater = { wobble = 0, vignette = 0, shafts = 0 } }]";
const FLOOR: &str = "[[mesh]]\nshape = 'plane'\nposition = [0, -4, 0]\nsize = [400, 1, 400]\ncolor = '#c0c0c0'";

/// A way of seeing what lies at `place`, which then shows at the point `shown`.
struct Way {
    name: &'static str,
    camera: [f64; 3],
    place: [f64; 3],
    shown: [f64; 3],
    /// Keys, and then tables.
    scene: [&'static str; 2],
}

const fn way(name: &'static str, [camera, place, shown]: [[f64; 3]; 3], scene: [&'static str; 2]) -> Way {
    Way { name, camera, place, shown, scene }
}

const WAYS: [Way; 7] = [
    way("through water", [[0.0, 4.0, 3.0], [0.0, -0.9, 0.0], [0.0, -0.9, 0.0]], [STILL_SEA, ""]),
    way("from below", [[0.0, -1.5, 1.0], [0.0, 2.0, 0.0], [0.0, 2.0, 0.0]], [STILL_SEA, ""]),
    way("from within", [[0.0, -2.0, 2.5], [0.0, -2.0, 0.0], [0.0, -2.0, 0.0]], [STILL_SEA, ""]),
    way("mirrored", [[0.0, 0.4, 8.0], [0.0, 1.0, 0.0], [0.0, -1.0, 0.0]], [STILL_SEA, ""]),
    way(
        "through a tank's side",
        [[0.0, -2.0, 5.0], [0.0, -2.0, 0.0], [0.0, -2.0, 0.0]],
        ["water = [{ size = [4, 2], waves.amplitude = 0 }]", ""],
    ),
    way("through an orb", [[0.0, 0.0, 5.0], [0.0; 3], [0.0; 3]], ["", "[[orbs]]\nspheres = [[0, 0, 1.5, 0.6]]"]),
    way("in haze", [[0.0, 0.0, 6.0], [0.0; 3], [0.0; 3]], ["sky.visibility = 12", ""]),
];

const KINDS: [&str; 6] = ["opaque", "translucent", "faint", "hybrid", "mesh", "skin"];

/// A red ball a metre across.
fn thing(studio: &Studio, kind: &str, place: [f64; 3]) -> String {
    let mesh =
        |opacity| format!("[[mesh]]\nshape = 'sphere'\nposition = {place:?}\ncolor = '#ff0000'\nopacity = {opacity}");
    let (red, [x, y, z]) = ("color = '#ff0000'\ntint_depth = 0.2", place);
    match kind {
        "opaque" => mesh(1.0),
        "translucent" => mesh(0.99),
        "faint" => mesh(0.4),
        "skin" => {
            let ball: Vec<_> = particles::ball(5.0, 1).iter().map(|point| 0.1 * *point).collect();
            format!("{}\n{red}", studio.skin(&particles::moved(&ball, place)))
        }
        kernel => format!("[[orbs]]\nspheres = [[{x}, {y}, {z}, 0.5]]\nkernel = '{kernel}'\n{red}"),
    }
}

fn look(studio: &mut Studio, way: &Way, thing: &str, overrides: &[&str]) -> Photo {
    let Way { camera, shown, scene: [keys, tables], .. } = way;
    let view =
        format!("camera = {{ position = {camera:?}, target = {shown:?} }}\nrender.shadow_size = 0\nsky.clouds = 0");
    studio.photo(&format!("{view}\n{keys}\n{thing}\n{FLOOR}\n{tables}"), overrides, SIZE)
}

/// How much redder than green a point of a picture is than it was.
fn reddening(photo: &Photo, empty: &Photo, point: [f64; 3]) -> f32 {
    (photo.color_at(point) - empty.color_at(point)).dot(Vec3::new(1.0, -1.0, 0.0))
}

#[test]
fn every_kind_of_thing_shows_in_every_way_and_a_translucent_one_by_its_opacity() {
    let (mut studio, mut failures) = (Studio::default(), Vec::new());
    for way in &WAYS {
        let empty = look(&mut studio, way, "", &[]);
        let shown = KINDS.map(|kind| {
            let thing = thing(&studio, kind, way.place);
            reddening(&look(&mut studio, way, &thing, &[]), &empty, way.shown)
        });
        let [opaque, translucent, faint, ..] = shown;
        // The baseline of sphere meshes is drawn as a liquid's surface is, in the main view alone.
        let is_due = |kind: &str| kind != "mesh" || !["mirrored", "through an orb"].contains(&way.name);
        let is_right = std::iter::zip(KINDS, shown).all(|(kind, red)| red > 0.03 || !is_due(kind))
            && (translucent / opaque - 1.0).abs() < 0.1
            && faint < 0.8 * opaque;
        failures.extend((!is_right).then(|| format!("{}: {:.2?}", way.name, Vec::from_iter(KINDS.iter().zip(shown)))));
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
fn haze_hides_every_kind_of_thing_by_the_same_law() {
    let (mut studio, way) = (Studio::default(), &WAYS[6]);
    for kind in KINDS {
        let thing = thing(&studio, kind, way.place);
        // Nothing green comes from a red thing but the haze before it.
        let [near, far] = ["sky.visibility=5.5", "sky.visibility=1e5"].map(|visibility| {
            let photo = look(&mut studio, way, &thing, &["sky.color=[1, 1, 1]", "sun.strength=0", visibility]);
            photo.light[photo.index_of(way.shown)].y
        });
        let hidden = (near - far) / (1.0 - far);
        assert!(kind == "faint" || (hidden - (1.0 - (-1.0_f32).exp())).abs() < 0.05, "{kind}: {hidden}");
    }
}

#[test]
fn every_kind_of_thing_casts_a_shadow_and_a_solid_is_darker_in_one() {
    let mut studio = Studio::default();
    let way = way("in shadow", [[0.0, -1.0, 6.0], [0.0, -2.0, 0.0], [0.0, -4.0, 0.0]], ["sun.elevation = 90", ""]);
    let (shadows, roof) = (["render.shadow_size=512"], "[[mesh]]\nposition = [0, 1, 0]\nsize = [2, 0.1, 2]");
    let empty = look(&mut studio, &way, "", &shadows);
    for kind in KINDS.into_iter().filter(|kind| *kind != "mesh") {
        let thing = thing(&studio, kind, way.place);
        let [lit, shaded] =
            [thing.clone(), format!("{thing}\n{roof}")].map(|it| look(&mut studio, &way, &it, &shadows));
        assert!(lit.color_at(way.shown).y < empty.color_at(way.shown).y - 0.03, "{kind} casts no shadow");
        let top = [0.0, -1.7, 0.4];
        assert!(!KINDS[..3].contains(&kind) || shaded.color_at(top).x < lit.color_at(top).x - 0.03, "{kind} is lit");
    }
}

#[test]
fn a_shadow_is_as_dark_as_its_caster_is_opaque() {
    let mut studio = Studio::default();
    let way = way("from the side", [[0.0, -2.5, 4.0], [0.0; 3], [0.0, -4.0, 0.0]], ["sun.elevation = 90", ""]);
    for opacity in [0.25, 0.5, 0.9] {
        let roof = format!("[[mesh]]\nsize = [3, 0.1, 3]\nopacity = {opacity}");
        let [lit, shaded] =
            ["", &roof].map(|it| look(&mut studio, &way, it, &["render.shadow_size=512", "sky.color=[0, 0, 0]"]));
        let pixel = lit.index_of(way.shown);
        let shares = (pixel - 5..pixel + 5).map(|pixel| shaded.light[pixel].y / lit.light[pixel].y);
        let shares = Vec::from_iter(shares);
        assert!(shares.iter().all(|share| (share - (1.0 - opacity)).abs() < 0.08), "{opacity}: {shares:?}");
    }
}

#[test]
fn orbs_on_a_floor_are_not_lost_in_haze_for_being_in_millimetres() {
    let mut studio = Studio::default();
    let [small, large] = [1, 5000].map(|radius| {
        let orb = format!("spheres = [[0, 0, 0, {radius}]]\ncolor = '#ff0000'\nstyle = 'stylized'");
        studio.photo(&format!("floor = true\n[[orbs]]\n{orb}"), &[], SIZE).color_at([0.0; 3])
    });
    assert!(small.x > small.y + 0.4 && large.abs_diff_eq(small, 0.15), "{small} and {large}");
}
