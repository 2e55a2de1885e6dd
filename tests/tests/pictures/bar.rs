//! Drinks in a glass.

use glam::{DVec2, DVec3, Vec3};
use meniscus_tests::{Photo, Studio};

const SIZE: [u32; 2] = [120, 160];
const VIEW_HEIGHT: f64 = 0.24;
const PIXEL: f64 = VIEW_HEIGHT / SIZE[1] as f64;
const CUPS: [&str; 3] = ["tumbler", "stemmed", "stein"];

/// One glass, with these keys.
fn bar(glass: &str) -> String {
    format!(
        "camera = {{ position = [0, 0.09, 1], target = [0, 0.09, 0], ortho_height = {VIEW_HEIGHT} }}
        render = {{ msaa = false, shadow_size = 0, bloom = 0 }}
        bar.drinks.paint = {{ color = '#00ff00', opacity = 1 }}
        bar.glass = [{{ {glass} }}]"
    )
}

fn shoot(studio: &mut Studio, glass: &str, overrides: &[&str], time: f64) -> Photo {
    let mut scene = studio.load(&bar(glass), overrides);
    studio.shoot(&mut scene, SIZE, time)
}

/// Where on the cards a pixel lies.
fn place(photo: &Photo, index: usize) -> DVec3 {
    photo.rays().nth(index).expect("a pixel of the picture").0
}

fn middle(photo: &Photo, pixels: &[usize]) -> DVec3 {
    pixels.iter().map(|&index| place(photo, index)).sum::<DVec3>() / pixels.len() as f64
}

#[test]
fn the_drawn_level_is_the_judged_level_and_the_line_in_every_cup_with_and_without_ice() {
    let mut studio = Studio::default();
    for (cup, ice) in CUPS.into_iter().flat_map(|cup| [(cup, 0), (cup, 2)]) {
        let glass = format!("cup = '{cup}', ice = {ice}, line = 0.6, fill = [{{ pour = 'paint' }}]");
        let judged = studio.load(&bar(&glass), &[]).surface(DVec2::ZERO, 0.0).unwrap().height;
        let body = shoot(&mut studio, &glass, &["bar.glass.0.up_to=surface", "bar.without=['surface']"], 0.0);
        let is_drink = |step: &u32| {
            body.color_at([0.0, PIXEL * (f64::from(*step) + 0.5), 0.0]).dot([-1.0, 1.0, -1.0].into()) > 0.3
        };
        let drawn = PIXEL * f64::from((0..130).rfind(is_drink).unwrap() + 1);
        assert!((drawn - judged).abs() <= PIXEL, "{cup} with {ice} cubes: {drawn} and {judged}");

        // The line's arrows are its leftmost and rightmost pixels.
        let lined = shoot(&mut studio, &glass, &[], 0.0);
        let mut line = lined.changed(&shoot(&mut studio, &glass, &["bar.without=['line']"], 0.0));
        line.sort_by_key(|index| index % SIZE[0] as usize);
        let leftmost = place(&lined, line[0]).x;
        line.retain(|&index| place(&lined, index).x < leftmost + 0.004);
        assert!((middle(&lined, &line).y - judged).abs() <= PIXEL, "{cup} with {ice} cubes");
    }
}

#[test]
fn the_light_changes_only_a_band_along_the_wall_and_moves_one_arc() {
    let mut studio = Studio::default();
    let glass = "fill = [{ pour = 'whisky', to = 0.8 }]";
    let unlit = shoot(&mut studio, glass, &["bar.without=['light']"], 0.0);
    let cavity = shoot(&mut studio, "fill = [{ pour = 'paint', to = 1.0 }], up_to = 'surface'", &[], 0.0);
    let is_drink = |step: &u32| cavity.color_at([PIXEL * f64::from(*step), 0.045, 0.0]).y > 0.9;
    let radius = PIXEL * f64::from((0..55).take_while(is_drink).count() as u32);
    let arcs = ["[-1, -0.2]", "[-1, 0.3]", "[1, 0.05]"].map(|lamp| {
        let lit = shoot(&mut studio, glass, &[&format!("bar.light.position={lamp}")], 0.0);
        let arc = lit.changed(&unlit);
        let center = middle(&lit, &arc);
        let is_on_one_wall =
            |&index: &usize| (0.6..1.05).contains(&(place(&lit, index).x * center.x.signum() / radius));
        assert!(arc.len() > 10 && arc.iter().all(is_on_one_wall), "{lamp}");
        center
    });
    assert!(arcs[0].x < 0.0 && arcs[2].x > 0.0 && arcs[1].y > arcs[0].y + 0.01);
}

#[test]
fn the_surface_never_drifts_sideways_as_the_scrolling_one_does() {
    let mut studio = Studio::default();
    let mut drift = |kind| {
        let glass = format!("fill = [{{ pour = 'paint' }}], up_to = 'surface', surface = '{kind}'");
        let mut scene = studio.load(&bar(&glass), &["bar.room.enabled=false", "sky.color='#000000'"]);
        let photos = [0.0, 0.3, 0.6, 0.9, 2.8].map(|time| studio.shoot(&mut scene, SIZE, time));
        assert!(photos[0].changed(&photos[3]).len() > 10, "the {kind} surface stands still");
        // What changes on the left must change alike on the right.
        let lopsidedness = |photo: &Photo| {
            let changes: Vec<Vec3> = std::iter::zip(&photo.colors, &photos[0].colors).map(|(a, b)| a - b).collect();
            let rows =
                changes.chunks(SIZE[0] as usize).flat_map(|row| row[40..60].iter().zip(row[60..80].iter().rev()));
            rows.map(|(left, right)| (left - right).abs().max_element()).fold(0.0, f32::max)
        };
        photos.iter().map(lopsidedness).fold(0.0, f32::max)
    };
    let [ellipse, scrolling] = ["ellipse", "scrolling"].map(&mut drift);
    assert!(ellipse < 0.05 && scrolling > 0.5, "{ellipse} and {scrolling}");
}

#[test]
fn each_ingredient_changes_pixels() {
    let mut studio = Studio::default();
    let glass = "ice = 2, garnish = 'lime', line = 0.5, fill = [{ pour = 'grenadine', to = 0.3 }, { pour = 'beer', to = 1.0 }], \
        script = [{ pour = 'beer', ml = 500 }]";
    let calm = "fill = [{ pour = 'whisky', to = 0.4 }], script = [{ pour = 'whisky', ml = 500 }]";
    let in_beer = "refraction light pencil shadow fizz foam ice layers mist bloom garnish line spill stream";
    for (glass, ingredients) in [(glass, in_beer), (calm, "surface ripples")] {
        let whole = shoot(&mut studio, glass, &[], 1.0);
        for ingredient in ingredients.split(' ') {
            let without = shoot(&mut studio, glass, &[&format!("bar.without=['{ingredient}']")], 1.0);
            assert!(whole.changed(&without).len() > 5, "{ingredient}");
        }
    }
}

#[test]
fn refraction_stays_inside_the_cavity_and_out_of_a_handle() {
    let mut studio = Studio::default();
    for cup in CUPS {
        let mut photo = |keys, overrides: &[_]| shoot(&mut studio, &format!("cup = '{cup}', {keys}"), overrides, 0.0);
        let plain = photo("up_to = 'surface'", &[]);
        let full = photo("up_to = 'surface', fill = [{ pour = 'paint', to = 1.0 }]", &[]);
        let xs = |photo: &Photo| photo.changed(&plain).iter().map(|&it| place(photo, it).x.abs()).fold(0.0, f64::max);
        let bent = xs(&photo("up_to = 'refraction'", &[]));
        assert!(bent > 0.5 * xs(&full) && bent <= xs(&full) + 2.0 * PIXEL, "{cup}");
    }
}

#[test]
fn bloom_never_tints_the_ice_and_ice_alone_shows_no_drink() {
    let mut studio = Studio::default();
    let glass = "ice = 1, fill = [{ pour = 'whisky', to = 0.6 }], without = ['mist']";
    let mut photo = |without| shoot(&mut studio, glass, &[&format!("bar.without=[{without}]")], 0.0);
    let (whole, no_bloom, no_ice) = (photo(""), photo("'bloom'"), photo("'ice'"));
    let center = middle(&whole, &whole.changed(&no_ice));
    for offset in [DVec3::ZERO, DVec3::X, DVec3::NEG_X, DVec3::Y, DVec3::NEG_Y] {
        let at = (center + 0.005 * offset).with_z(0.0).into();
        assert_eq!(whole.color_at(at), no_bloom.color_at(at));
    }
    let dry = shoot(&mut studio, "ice = 3", &["bar.without=['ice', 'mist']"], 0.0);
    assert!(dry.changed(&shoot(&mut studio, "ice = 0", &[], 0.0)).is_empty());
}

#[test]
fn the_drink_in_the_tipped_bottle_is_level_and_a_bar_with_no_camera_is_seen_from_the_front() {
    let mut studio = Studio::default();
    let mut scene = studio.load(
        &bar("script = [{ pour = 'paint' }]"),
        &["camera={ position = [0.08, 0.2, 1], target = [0.08, 0.2, 0], ortho_height = 0.2 }"],
    );
    let photo = studio.shoot(&mut scene, [160, 160], 1.5);
    let is_drink = |index: &usize| photo.colors[*index].dot([-1.0, 1.0, -1.0].into()) > 0.3;
    let top = |x: f64| {
        let column = photo.index_of([x, 0.2, 0.0]) % 160;
        place(&photo, (column..160 * 160).step_by(160).find(is_drink).expect("drink in the bottle")).y
    };
    let tops = [0.055, 0.065, 0.075].map(top);
    assert!(tops.iter().all(|top| (top - tops[0]).abs() < 0.002), "{tops:?}");

    let camera = studio.load("bar.glass = [{}]", &[]).camera([16, 9].into(), 0.0);
    assert!((camera.rotation * DVec3::Z).abs_diff_eq(DVec3::Z, 1e-9));
}
