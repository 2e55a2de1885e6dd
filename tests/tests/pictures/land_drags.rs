//! The hasty loads in the middle of a drag, and the one after it.

use glam::{DVec2, Vec3Swizzles};
use meniscus_player::{Library, Scene, Source};
use meniscus_tests::Studio;

use crate::land::{waves, write_map};

const LAND: &str = "land = [{ name = 'land', file = 'map.png', size = [80, 60], height = 10, triangles = 50000 }]";

/// A land, and a river that bends at `z`.
fn source(studio: &Studio, z: f64, more: &str) -> Source {
    let river = format!("river = [{{ plan = [[-30, -20], [-20, {z}], [-10, -20]], waves.amplitude = 0 }}]");
    let mut source = Source::from_text(format!("{LAND}\n{river}\n{more}"));
    source.folder = studio.folder().into();
    source
}

fn studio() -> Studio {
    let studio = Studio::default();
    write_map(&studio, [161, 121], [80.0, 60.0], waves);
    studio
}

#[test]
fn the_load_after_a_drag_is_the_land_that_a_fresh_one_gives() {
    let (studio, mut library) = (studio(), Library::default());
    let source = |z| source(&studio, z, "");
    let before = library.load(source(-22.0)).unwrap();
    [-20.0, -17.0].into_iter().for_each(|z| drop(library.load_at_pace(source(z), true).unwrap()));
    let (after, fresh) = (library.load(source(-17.0)).unwrap(), Library::default().load(source(-17.0)).unwrap());
    assert!(after.triangles_named("land").eq(fresh.triangles_named("land")));
    assert!(!after.triangles_named("land").eq(before.triangles_named("land")));
}

#[test]
fn a_drag_of_something_else_leaves_the_land_as_it_was() {
    let (studio, mut library) = (studio(), Library::default());
    let source = |x| source(&studio, -20.0, &format!("mesh = [{{ position = [{x}, 20, 0] }}]"));
    let before = library.load(source(0)).unwrap();
    for x in [1, 2] {
        assert!(
            library.load_at_pace(source(x), true).unwrap().triangles_named("land").eq(before.triangles_named("land"))
        );
    }
}

#[test]
fn at_each_step_rays_meet_the_land_and_the_river_where_they_now_are_and_afterwards_give_a_fresh_scenes_picture() {
    const VIEW: &str = "camera = { position = [-20, 90, -15], target = [-20, 0, -15], ortho_height = 28 }
        render = { quality = 'traced', samples = 1 }";
    let (mut studio, mut earlier, mut photos) = (studio(), None::<Scene>, Vec::new());
    for (z, is_hasty) in [(-24.0, false), (-19.0, true), (-12.0, true), (-12.0, false)] {
        let mut scene = studio.library.load_at_pace(source(&studio, z, VIEW), is_hasty).unwrap();
        earlier.iter_mut().for_each(|earlier| scene.succeed(earlier));
        let photo = studio.shoot(&mut scene, [40, 40], 0.0);
        for point in photo.points().map(Option::unwrap) {
            let level = scene.surface(point.xz(), 0.0).map(|it| it.height);
            let is_on = |height: Option<f64>| height.is_some_and(|it| (it - point.y).abs() < 0.03);
            assert!(is_on(scene.ground(point.xz(), 0.0)) || is_on(level), "{point} with the bend at {z}");
        }
        assert!(scene.depth(DVec2::new(-20.0, z), 0.0) > Some(0.1));
        photos.push(photo);
        earlier = Some(scene);
    }
    let mut fresh = Library::default().load(source(&studio, -12.0, VIEW)).unwrap();
    assert!(studio.shoot(&mut fresh, [40, 40], 0.0).changed(&photos[3]).is_empty());
    assert!(photos[1].changed(&photos[2]).len() > 100);
}

#[test]
fn simulations_go_on_through_an_edit_of_the_light_and_after_others_catch_up_unless_in_a_drag_or_past_the_end() {
    const BALL: &str = "duration = 2\nmesh = [{ name = 'ball', position = [20, 99, 0] }]\nbody = [{ mesh = 'ball' }]
        render = { msaa = false, shadow_size = 0, bloom = 0, occlusion = 0 }";
    let mut studio = studio();
    let mut earlier = studio.library.load(source(&studio, -20.0, BALL)).unwrap();
    let edits = [
        (-19.0, 1, true, 1.0, 0.0),
        (-19.0, 1, false, 1.0, 1.0),
        (-19.0, 2, true, 1.5, 1.5),
        (-19.0, 2, false, 2.5, 2.5),
        (-18.0, 2, false, 2.5, 0.0),
        (-18.0, 3, false, 0.5, 0.5),
    ];
    for (z, sun, is_hasty, time, falling) in edits {
        let source = source(&studio, z, &format!("{BALL}\nsun.strength = {sun}"));
        let mut scene = studio.library.load_at_pace(source, is_hasty).unwrap();
        scene.succeed(&mut earlier);
        studio.shoot(&mut scene, [4, 4], time);
        let fall = 99.0 - scene.draws_named("ball")[0].transform.translation.y;
        assert!(((fall / 4.905).abs().sqrt() - falling).abs() < 0.06, "{fall} m at {time}");
        earlier = scene;
    }
}
