//! Floating bodies against Archimedes, and what they do to the picture.

use glam::{DAffine3, DVec2, DVec3, UVec2, Vec3, Vec3Swizzles};
use meniscus_player::{Scene, Shot};
use meniscus_tests::{Studio, is_red};

const POND: &str = "floating.wakes = false
    camera = { position = [0, 20, 0.001], target = [0, 0, 0], ortho_height = 10 }
    [[water]]
    endless = true
    waves.amplitude = 0
    [[body]]
    mesh = 'it'
    [[mesh]]
    name = 'it'
    size = [2, 1, 2]";
const BOARD: &str = "floating.wakes = false
    wind.direction = 90
    mesh = [{ name = 'board', shape = 'sphere', size = [2.5, 0.13, 0.62] }]
    water = [{ endless = true, waves = { amplitude = 1.25, wavelength = 15, steepness = 0.8 } }]
    body = [{ mesh = 'board', mass = 45, drag = 0.15, velocity = [4, 0, 0], helm = {} }]";
const SWELL: &str = "water.0.waves={ amplitude = 0.35, wavelength = 8 }";

/// The transform of the mesh `name` at a time.
pub fn placement(studio: &mut Studio, scene: &mut Scene, name: &str, time: f64) -> DAffine3 {
    let (graph, _) = scene.declare(&mut studio.executor, &Shot::new(UVec2::ONE, time)).unwrap();
    studio.executor.submit(graph).unwrap();
    scene.draws_named(name)[0].transform
}

fn settled(studio: &mut Studio, overrides: &[&str]) -> DAffine3 {
    let mut scene = studio.load(POND, overrides);
    placement(studio, &mut scene, "it", 40.0)
}

#[test]
fn a_box_settles_at_the_draught_of_archimedes_and_a_dense_one_sinks_to_the_bed() {
    let mut studio = Studio::default();
    for density in [250.0, 500.0, 900.0] {
        let draught = 0.5 - settled(&mut studio, &[&format!("body.0.density={density}")]).translation.y;
        assert!((draught / (density / 1000.0) - 1.0).abs() < 0.002, "{density}: {draught}");
    }
    let bed = "mesh.1={ position = [0, -4.5, 0], size = [20, 1, 20] }";
    assert!((settled(&mut studio, &["body.0.density=1100", bed]).translation.y + 3.5).abs() < 0.01);
}

#[test]
fn a_ball_of_half_the_density_floats_at_its_equator_and_a_feather_light_sheet_is_stable() {
    let mut studio = Studio::default();
    let ball = settled(&mut studio, &["mesh.0.shape=sphere", "mesh.0.size=[1, 1, 1]"]).translation;
    assert!(ball.y.abs() < 0.01, "{ball}");
    let sheet = settled(&mut studio, &["mesh.0.size=[1, 0.02, 1]", "body.0.density=20", "mesh.0.rotation=[5, 0, 0]"]);
    assert!((sheet.translation.y - 0.0096).abs() < 0.001, "{}", sheet.translation.y);
}

#[test]
fn a_tilted_raft_rights_itself() {
    let raft = settled(&mut Studio::default(), &["mesh.0.size=[3, 0.3, 2]", "mesh.0.rotation=[50, 20, 15]"]);
    assert!(raft.y_axis.normalize().y > 0.9999);
}

#[test]
fn bodies_collide_and_do_not_pass_through_each_other() {
    let mut studio = Studio::default();
    let other = ["mesh.1={ name = 'other', position = [2.5, 0, 0], size = [2, 1, 2] }", "body.1.mesh=other"];
    let mut scene = studio.load(POND, &[other[0], other[1], "body.0.velocity=[3, 0, 0]"]);
    let [striker, struck] = ["it", "other"].map(|name| placement(&mut studio, &mut scene, name, 3.0).translation.x);
    assert!(struck > 3.0 && struck - striker > 1.95);
}

#[test]
fn a_path_is_the_same_at_30_and_144_frames_a_second_and_after_a_rewind() {
    let mut studio = Studio::default();
    let mut scene = studio.load(POND, &[SWELL, "mesh.0.rotation=[20, 0, 10]"]);
    let [slow, fast] = [30, 144].map(|rate| {
        let frames =
            (0..=2 * rate).map(|frame| placement(&mut studio, &mut scene, "it", f64::from(frame) / f64::from(rate)));
        frames.step_by(rate as usize / 6).collect::<Vec<_>>()
    });
    assert!(slow == fast && slow[12].translation.length() > 0.05);
}

#[test]
fn a_marker_follows_an_s_bend_to_its_end() {
    let source = "floating.wakes = false
        [[river]]
        points = [[0, 0, 0], [5, 0, 0], [8, 0, 3], [5, 0, 6], [2, 0, 9], [5, 0, 12], [12, 0, 12]]
        speed = 1.5
        banks.enabled = false
        [[mesh]]
        name = 'marker'
        position = [0.5, 0, 0]
        size = [0.2, 0.1, 0.2]
        [[body]]
        mesh = 'marker'";
    let mut studio = Studio::default();
    let mut scene = studio.load(source, &[]);
    let mut path = (0..120).map(|step| placement(&mut studio, &mut scene, "marker", f64::from(step) / 4.0).translation);
    let last = path.find(|place| place.y < -0.2 || place.x > 11.0).unwrap();
    assert!(last.x > 11.0 && (last.z - 12.0).abs() < 1.0, "{last}");
}

#[test]
fn an_open_boat_floats_by_its_hull_and_stays_dry_as_it_rocks_even_to_a_camera_in_it() {
    let mut studio = Studio::default();
    let boat = [
        "mesh.0={ name = 'it', shape = 'boat', size = [4, 1, 1.8], color = '#ff0000', unlit = true }",
        "body.0.density=1400",
    ];
    assert!(settled(&mut studio, &boat).translation.y < -5.0, "the shell alone sinks");

    let vessel =
        [boat[0], boat[1], SWELL, "body.0.mass=1600", "body.0.open=true", "body.0.moored=true", "body.0.ballast=0.5"];
    let mut scene = studio.load(POND, &vessel);
    for time in [5.0, 6.0, 7.0] {
        let (photo, placed) = (studio.shoot(&mut scene, [100, 100], time), scene.draws_named("it")[0].transform);
        let floor = [-0.18, 0.1].map(|x| placed.transform_point3(DVec3::new(x, -0.33, 0.0)));
        assert!(floor.iter().all(|point| is_red(photo.color_at(point.to_array()))));

        let eye = floor[1] + 0.06 * DVec3::Y;
        assert!(eye.y < scene.surface(eye.xz(), time).unwrap().height, "{eye} is over the waterline");
        let camera =
            format!("camera={{ position = {:?}, target = {:?}, near = 0.005 }}", eye.to_array(), floor[0].to_array());
        let mut aboard = studio.load(POND, &[&vessel[..], &[&camera]].concat());
        assert!(studio.shoot(&mut aboard, [16, 16], time).colors[128..].iter().all(|color| color.y + color.z < 0.02));
    }
}

#[test]
fn a_falling_body_and_a_falling_orb_leave_a_ring_that_spreads_and_changes_no_depth() {
    let mut studio = Studio::default();
    let pond = POND.replace("floating.wakes = false", "render.bloom = 0");
    let orb = "orbs.0={ spheres = [[0, 0.5, 0, 0.25]], motion.gravity = [0, -9.81, 0] }";
    let body = ["mesh.0.size=[0.5, 0.5, 0.5]", "mesh.0.position=[0, 0.6, 0]", "body.0.density=3000"];
    for (dropped, switch) in
        [(&body[..], "floating.wakes=false"), (&["body=[]", "mesh=[]", orb], "orbs.0.motion.ripples=false")]
    {
        let radii = [1.0, 2.2].map(|time| {
            let [stirred, still] = [&[][..], &[switch]].map(|more| {
                let mut scene = studio.load(&pond, &[dropped, &["water.0.ripples.strength=0"], more].concat());
                let mut shot = Shot::new(UVec2::splat(200), time);
                shot.inspect = Some("normals".into());
                studio.take(&mut scene, shot)
            });
            assert_eq!(stirred.depths, still.depths);
            // The front is where the tilt, which fades as the ring grows, last passes a third of its greatest.
            let tilts = Vec::from_iter(stirred.colors.iter().zip(&still.colors).map(|(a, b)| a.distance(*b)));
            let least = tilts.iter().fold(0.0_f32, |most, tilt| most.max(*tilt)) / 3.0;
            let ring = still.points().zip(&tilts).filter(|(_, tilt)| **tilt > least);
            ring.map(|(point, _)| point.unwrap().xz().length()).fold(0.0, f64::max)
        });
        let speed = (radii[1] - radii[0]) / 1.2;
        assert!((speed / 0.8 - 1.0).abs() < 0.08, "{switch}: {radii:?}");
    }
}

#[test]
fn a_board_is_carried_by_a_swell_and_turns_as_it_is_steered() {
    let mut studio = Studio::default();
    let mut travel = |overrides: &[&str]| {
        let mut scene = studio.load(BOARD, overrides);
        placement(&mut studio, &mut scene, "board", 14.0).translation.xz()
    };
    let [riding, flat] = [&["water.0.waves.count=1"][..], &["water.0.waves.amplitude=0"]]
        .map(|it| travel(&[it, &["body.0.helm.script=[]"]].concat()));
    let wave_travel = 14.0 * (9.81 * 15.0 / std::f64::consts::TAU).sqrt();
    assert!((riding.x - wave_travel).abs() < 7.5 && flat.x < 0.7 * wave_travel, "{riding} against {flat}");
    let to_the_left = travel(&["water.0.waves.amplitude=0", "body.0.helm.script=[[0, 1, 1], [1.3, 0, 1]]"]);
    assert!(to_the_left.normalize().dot(DVec2::NEG_Y) > 0.9, "{to_the_left}");
}

#[test]
fn the_overlay_marks_the_surface_in_red_and_its_normal_in_blue() {
    let camera = "camera={ position = [6, 3, 8], target = [1, 0, 1], fov = 12 }";
    let photo = Studio::default().photo(POND, &["floating.overlay=true", camera], [120, 120]);
    assert!(is_red(photo.color_at([1.0, 0.0, 1.0])) && photo.color_at([1.0, 0.3, 1.0]).abs_diff_eq(Vec3::Z, 0.05));
}
