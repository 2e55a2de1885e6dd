//! Spray, foam and bubbles: where they are born, and how they look.

use glam::{DVec3, UVec3};
use meniscus_tests::liquid::Cloud;
use meniscus_tests::{Photo, Studio, particles};

const QUALITIES: [&str; 2] = ["render.quality=captured", "render.quality=traced"];
const SPACING: f64 = 0.05;
const NIGHT: &str =
    "sky = { color = [0, 0, 0], visibility = 1e9 }\nrender = { samples = 1, bloom = 0, msaa = false }\n";

fn block(counts: [u32; 3], middle: [f64; 3]) -> Vec<DVec3> {
    particles::moved(&Vec::from_iter(particles::lattice(counts).iter().map(|point| SPACING * *point)), middle)
}

fn brightness(photo: &Photo) -> f32 {
    photo.mean_light().element_sum()
}

#[test]
fn whitewater_is_born_where_a_jet_plunges_and_rises_and_fades() {
    let scene = "[[liquid]]\nspacing = 0.025\nwhitewater.lifetime = 0.6\ntank = { position = [0, 0.5, 0], size = [0.5, 1, 0.3] }
        fill = [{ position = [0, 0.15, 0], size = [1, 0.3, 1] }]
        emitter = [{ position = [0, 0.7, 0], radius = 0.05, flow = 20, start = 0.3, stop = 0.55 }]";
    let mut studio = Studio::default();
    let mut scene = studio.load(scene, &[]);
    let [calm, plunging, later, last] =
        [18, 38, 85, 200].map(|frame| Cloud(scene.whitewater(&mut studio.executor, frame).unwrap()));
    let sunk = |cloud: &Cloud| cloud.mean(|place, _| f32::from(u8::from(place.y < 0.25)));
    assert!(
        calm.0.is_empty() && plunging.0.len() > 50 && last.0.len() < plunging.0.len() / 10,
        "{} then {}",
        plunging.0.len(),
        last.0.len()
    );
    assert!(plunging.mean(|place, _| place.x.abs()) < 0.1 && sunk(&plunging) > 0.2);
    assert!(later.within(|place| place.y < 0.25).mean(|_, velocity| velocity.y) > 0.1);
}

#[test]
fn a_file_of_foam_whitens_the_skin_where_it_lies_in_each_quality_and_casts_a_shadow() {
    let mut studio = Studio::default();
    let lattice = |size: UVec3, corner: DVec3| {
        let places = (0..size.element_product())
            .map(move |it| UVec3::new(it % size.x, it / size.x % size.y, it / size.x / size.y));
        Vec::from_iter(places.map(|place| corner + 0.05 * (place.as_dvec3() + 0.5)))
    };
    let skin = studio.skin(&lattice(UVec3::new(40, 10, 20), DVec3::new(-1.0, 0.5, -0.5)));
    studio.write(
        "foam.csv",
        particles::csv(&lattice(UVec3::new(16, 2, 20), DVec3::new(-1.0, 0.93, -0.5)), "", |_| Vec::new()),
    );
    let scene = format!(
        "camera = {{ position = [0, 4, 4], target = [0, 0.5, 0], fov = 25 }}\nsun.elevation = 89\nrender = {{ samples = 2, bloom = 0 }}
        mesh = [{{ shape = 'plane', size = [20, 1, 20], color = '#404040' }}]\n{skin}"
    );
    for quality in ["captured", "traced"].map(|name| format!("render.quality={name}")) {
        let [clear, foamy] = ["still=0", "orbs.0.foam={ file = 'foam.csv', amount = 4 }"]
            .map(|foam| studio.photo(&scene, &[&quality, foam], [64, 48]));
        let gain = |point| foamy.light_at(point).element_sum() / clear.light_at(point).element_sum();
        assert!(gain([-0.6, 1.0, 0.0]) > 5.0 && (gain([0.6, 1.0, 0.0]) - 1.0).abs() < 0.1, "{quality}");
        assert!(foamy.color_at([-0.6, 1.0, 0.0]).min_element() > 0.7 && gain([-0.6, 0.0, 0.2]) < 0.8, "{quality}");
    }
}

#[test]
fn liquid_that_falls_into_a_lake_throws_up_spray() {
    let scene = "water = [{ size = [4, 4], waves.amplitude = 0 }]\n[[liquid]]\nspacing = 0.04\nwhitewater.amount = 5
        fill = [{ position = [0, 0.3, 0], size = [0.96, 0.04, 0.96], velocity = [0, -5, 0] }]";
    let mut studio = Studio::default();
    let mut scene = studio.load(scene, &[]);
    let spray = Cloud(scene.whitewater(&mut studio.executor, 8).unwrap());
    assert!(studio.cloud(&mut scene, 8).0.is_empty() && spray.0.len() > 100);
    assert!(spray.mean(|place, _| place.y) > 0.03 && spray.mean(|_, velocity| velocity.y) > 0.0);
}

#[test]
fn spray_hides_its_own_area_at_any_size_unless_a_mesh_hides_it_and_is_dark_in_shadow() {
    let mut studio = Studio::default();
    let (skin, specks) = (studio.skin(&block([3; 3], [0.0, 0.0, 9.0])), block([16, 16, 1], [0.0; 3]));
    studio.write("spray.csv", particles::csv(&specks, "", |_| Vec::new()));
    let scene = format!(
        "{NIGHT}camera = {{ position = [0, 0, 4], target = [0, 0, 0], ortho_height = 2 }}\nsun.elevation = 89
        {skin}\nfoam = {{ file = 'spray.csv', amount = 0.2 }}"
    );
    let board =
        |place, size| format!("mesh=[{{ position = {place}, size = {size}, color = '#000000', unlit = true }}]");
    for quality in QUALITIES {
        for side in [24, 96] {
            let against_white = studio.photo(&scene, &[quality, "sky.color=[1, 1, 1]", "sun.strength=0"], [side; 2]);
            // Spray sends back nine tenths of the light that it hides.
            let hidden = 10.0 * (1.0 - f64::from(against_white.mean_light().x));
            let area = 0.2 * 0.2 * SPACING * SPACING * specks.len() as f64 / 4.0;
            assert!((hidden / area - 1.0).abs() < 0.25, "{quality}: {hidden} for {area}");
        }
        let [open, half_hidden, shaded] =
            ["still=0".into(), board("[-1, 0, 1]", "[2, 2, 0.01]"), board("[0, 1.5, 0]", "[2, 0.01, 2]")]
                .map(|change| brightness(&studio.photo(&scene, &[quality, &change], [24; 2])));
        assert!((half_hidden / open - 0.5).abs() < 0.1 && shaded < 0.02 * open, "{open}, {half_hidden}, {shaded}");
    }
}

#[test]
fn deep_bubbles_show_where_snells_law_puts_them() {
    let mut studio = Studio::default();
    let skin = studio.skin(&block([40, 16, 8], [0.0, -0.4, 0.0]));
    studio.write("bubbles.csv", particles::csv(&block([3, 3, 8], [-0.5, -0.6, 0.0]), "", |_| Vec::new()));
    let scene = format!(
        "{NIGHT}camera = {{ position = [5, 5, 0], target = [0, 0, 0], ortho_height = 1 }}\nsun.elevation = 89
        {skin}\nfoam = {{ file = 'bubbles.csv', amount = 8 }}"
    );
    let bent = (0.5_f64.sqrt() / 1.333).asin().tan();
    for quality in QUALITIES {
        let photo = studio.photo(&scene, &[quality], [8, 48]);
        let lit = photo.points().zip(&photo.light).filter_map(|(point, light)| Some((point?.x, f64::from(light.y))));
        let (moment, sum) = lit.fold((0.0, 0.0), |(moment, sum), (x, light)| (moment + x * light, sum + light));
        assert!(sum > 5.0 && (moment / sum - (0.6 * bent - 0.5)).abs() < 0.06, "{quality}: {sum} at {}", moment / sum);
    }
}

/// A pool whose halves run along z at these speeds.
fn pool(left: f64, right: f64) -> String {
    let speed = |point: DVec3| vec![0.0, 0.0, if point.x < 0.0 { left } else { right }];
    particles::csv(&block([20, 6, 12], [0.0, -0.15, 0.0]), ",vx,vy,vz", speed)
}

fn seen_from_above(file: &str) -> String {
    format!(
        "{NIGHT}camera = {{ position = [0, 4, 0.01], target = [0, 0, 0], ortho_height = 1.2 }}\nsun.elevation = 50
        [[orbs]]\nfile = '{file}'\nkernel = 'skin'\nshadow = false\nfoam.lifetime = 0.1"
    )
}

#[test]
fn a_files_velocities_give_foam_where_liquid_runs_past_liquid_and_nowhere_else() {
    let mut studio = Studio::default();
    let mut photo = |text: String, births: u32| {
        let name = format!("pool_{}_{births}.csv", text.len());
        studio.write(&name, text);
        studio.photo(&seen_from_above(&name), &[&format!("orbs.0.foam.births={births}")], [32; 2])
    };
    let [clear, sliding, sheared] =
        [(-2.0, 0), (2.0, 3), (-2.0, 3)].map(|(left, births)| photo(pool(left, 2.0), births));
    assert!(sliding.changed(&clear).is_empty() && photo(pool(f64::NAN, 2.0), 1).changed(&clear).is_empty());
    let foamy = Vec::from_iter(sheared.changed(&clear).into_iter().filter_map(|pixel| sheared.points().nth(pixel)?));
    assert!(foamy.len() > 30 && foamy.iter().all(|point| point.x.abs() < 0.25), "{foamy:?}");
}

#[test]
fn the_foam_of_a_sequence_fades_and_is_the_same_however_a_frame_was_reached_and_needs_no_old_file() {
    let mut studio = Studio::default();
    for frame in 0..48 {
        studio.write(&format!("pool_{frame}.csv"), if frame <= 30 { pool(-2.0, 2.0) } else { pool(0.0, 0.0) });
    }
    let scene = seen_from_above("pool_*.csv");
    let (mut played, mut jumped) = (studio.load(&scene, &[]), studio.load(&scene, &[]));
    let shoot = |studio: &mut Studio, scene: &mut _, frame: u32| studio.shoot(scene, [32; 2], f64::from(frame) / 60.0);
    let [early, _, stirred, left, clear] = [10, 20, 30, 32, 44].map(|frame| shoot(&mut studio, &mut played, frame));
    let [stirred_foam, left_foam] = [&stirred, &left].map(|photo| brightness(photo) - brightness(&clear));
    assert!(left_foam > 0.1 * stirred_foam && left_foam < 0.9 * stirred_foam, "{stirred_foam} then {left_foam}");
    let never = &mut studio.load(&scene, &["orbs.0.foam.births=0"]);
    assert!(shoot(&mut studio, never, 44).changed(&clear).is_empty());

    assert!(shoot(&mut studio, &mut played, 10).light == early.light);
    studio.write("pool_13.csv", "broken");
    assert!(shoot(&mut studio, &mut jumped, 32).light == left.light);
    assert!(shoot(&mut studio, &mut jumped, 30).light == stirred.light);
    assert!(shoot(&mut studio, &mut jumped, 60_000).changed(&clear).is_empty());
}
