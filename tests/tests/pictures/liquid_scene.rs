//! What a `[[liquid]]` table's keys do.

use std::f64::consts::PI;

use glam::{DVec3, Vec3, Vec3Swizzles};
use meniscus_pack::surface::Request;
use meniscus_player::{Shot, Simulating};
use meniscus_tests::liquid::Cloud;
use meniscus_tests::{Studio, is_red};

use crate::clock::Hands;

/// Every kind of state: births, drains, a body, a mesh with keys, an attractor, viscosity and tension.
const BUSY: &str = "render.shadow_size = 0\nbody = [{ mesh = 'crate' }]
    mesh = [{ name = 'crate', position = [0.1, 0.2, 0], size = [0.1, 0.1, 0.1] },
        { size = [0.02, 0.3, 0.1], keys = [{ position = [-0.15, 0, 0] }, { time = 1, position = [0, 0, 0] }] }]
    [[liquid]]\nspacing = 0.02\nviscosity = 3\nsurface_tension = 1\nsubsteps = 2
    tank = { position = [0, 0.3, 0], size = [0.4, 0.6, 0.2] }\nfill = [{ position = [0, 0.06, 0], size = [1, 0.12, 1] }]
    emitter = [{ position = [-0.1, 0.4, 0], radius = 0.03, flow = 3 }]\ndrain = [{ position = [0.2, 0, 0], size = [0.1, 0.06, 0.1] }]
    attractor = [{ path = [{ position = [0, 0.2, 0], reach = 0.08 }] }]";

#[test]
fn a_frame_is_the_same_to_the_bit_however_it_was_reached() {
    let mut studio = Studio::default();
    let truth = studio.clouds(BUSY, [40]).remove(0);
    let mut scene = studio.load(BUSY, &[]);
    for frame in [5, 1, 33] {
        studio.cloud(&mut scene, frame);
    }
    // One is declared and never submitted.
    let dropped = scene.declare(&mut studio.executor, &Shot::new([8, 8].into(), 0.6)).unwrap();
    assert!(studio.cloud(&mut scene, 44) != truth && studio.cloud(&mut scene, 40) == truth);
    drop(dropped);
}

/// A buffer starts with other contents if it shares its memory.
#[test]
fn no_pass_reads_what_none_has_written() {
    // The idle emitter puts the grid's origin just beside the fill, so coarse cells have sides with no brick beyond.
    let in_the_open = "mesh = [{ shape = 'plane', size = [9, 1, 9] }]\n[[liquid]]\nspacing = 0.03
        fill = [{ position = [0.28, 0.3, 0], size = [0.44, 0.4, 0.4], velocity = [0, -2, 0] }]
        emitter = [{ position = [-0.45, 0.3, 0], flow = 0 }]";
    for scene in [BUSY, in_the_open] {
        let [shared, own] = [true, false].map(|alias| {
            let mut studio = Studio::default();
            studio.executor.options.alias = alias;
            let mut scene = studio.load(scene, &["liquid.0.whitewater.amount=100"]);
            (studio.cloud(&mut scene, 14), scene.whitewater(&mut studio.executor, 14).unwrap())
        });
        assert!(shared == own && own.0.0.len() > 1000 && !own.1.is_empty());
    }
}

#[test]
fn a_run_that_is_resumed_writes_the_same_files_and_they_read_back_as_the_same_liquid() {
    let mut studio = Studio::default();
    let folder = studio.folder().to_owned();
    for (name, last, resume) in [("whole_##.ply", 12, false), ("parts_##.ply", 6, false), ("parts_##.ply", 12, true)] {
        let mut simulating = Simulating::new((0..=last).collect(), folder.join(name));
        simulating.resume = resume;
        let mut scene = studio.load(BUSY, &[]);
        simulating.run(&mut scene, &mut studio.executor).unwrap();
    }
    let [whole, parts] = ["whole_12.ply", "parts_12.ply"].map(|name| std::fs::read(folder.join(name)).unwrap());
    assert!(whole == parts && whole.starts_with(b"ply\nformat binary_little_endian 1.0\nelement vertex "));

    let mut request = Request::default();
    request.time = 0.2;
    let [live, saved] = [BUSY, "[[orbs]]\nfile = 'whole_##.ply'\nkernel = 'skin'"].map(|scene| {
        let surface = studio.load(scene, &[]).mesh(&mut studio.executor, &request).unwrap();
        assert_eq!(surface.attributes[0].name, "velocity");
        let corners =
            surface.triangles.iter().map(|corners| corners.map(|vertex| surface.vertices[vertex as usize][0]));
        corners.map(|[a, b, c]| a.dot(b.cross(c)) / 6.0).sum::<f32>()
    });
    assert!(live > 0.007 && (saved / live - 1.0).abs() < 0.02, "{live} and {saved}");
}

#[test]
fn fills_hold_their_shapes_volumes_less_what_is_already_there() {
    let mut studio = Studio::default();
    studio.write("wedge.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n");
    for (meshes, fills, volume) in [
        ("", "{ shape = 'sphere' }", PI / 6.0),
        ("", "{ shape = 'cone', rotation = [30, 0, 70] }", PI / 12.0),
        ("", "{ shape = 'cylinder', size = [1, 0.4, 1] }", 0.1 * PI),
        ("", "{ file = 'wedge.obj', rotation = [10, 20, 30] }", 1.0 / 6.0),
        ("", "{ size = [0.6, 0.6, 0.6] }, { position = [0.3, 0, 0], size = [0.6, 0.6, 0.6] }", 1.5 * 0.216),
        ("{ shape = 'sphere', size = [0.4, 0.4, 0.4] }", "{ size = [0.6, 0.6, 0.6] }", 0.216 - 0.064 * PI / 6.0),
        // A room is no obstacle.
        ("{ size = [3, 3, 3] }", "{ size = [0.6, 0.6, 0.6] }", 0.216),
    ] {
        let found = studio.clouds(&format!("mesh = [{meshes}]\n[[liquid]]\nspacing = 0.02\nfill = [{fills}]"), [0])[0]
            .volume(0.02);
        assert!((found / volume - 1.0).abs() < 0.015, "{fills}: {found} for {volume}");
    }
}

#[test]
fn an_emitter_gives_its_flow_and_takes_the_places_of_what_has_drained() {
    let mut studio = Studio::default();
    let scene = |rest: &str| {
        format!(
            "[[liquid]]\nspacing = 0.02\ngravity = [0, 0, 0]\n{rest}
            emitter = [{{ position = [0, 0, 0], direction = [3, 0, 0], radius = 0.06, flow = 20, start = 0.1, stop = 0.6 }}]"
        )
    };
    let clouds = studio.clouds(&scene(""), [6, 21, 42]);
    assert!(clouds[0].0.is_empty());
    for (cloud, litres) in [(&clouds[1], 5.0), (&clouds[2], 10.0)] {
        assert!((1000.0 * cloud.volume(0.02) - litres).abs() < 0.25, "{}", cloud.volume(0.02));
        assert!((cloud.mean(|_, velocity| velocity.x) * PI * 0.06 * 0.06 / 0.02 - 1.0).abs() < 0.02);
    }
    assert!((1000.0 * studio.clouds(&scene("capacity = 3"), [35])[0].volume(0.02) - 3.0).abs() < 0.01);
    let drained = studio.clouds(&scene("capacity = 3\ndrain = [{ position = [0.7, 0, 0] }]"), [35]).remove(0);
    assert!((drained.volume(0.02) / (PI * 0.06 * 0.06 * 0.2) - 1.0).abs() < 0.15, "the jet is whole");
}

#[test]
fn a_picture_shows_each_fills_colour_where_it_is_between_two_steps() {
    let scene = "camera = { position = [0, 0, 5], target = [0, 0, 0], ortho_height = 2 }\nrender.shadow_size = 0
        [[liquid]]\nspacing = 0.04\ngravity = [0, 0, 0]\ntint_depth = 0.2
        fill = [{ position = [-0.5, 0, 0], size = [0.4, 0.4, 0.4], color = '#ff2020', velocity = [0, 12, 0] },
            { position = [0.5, 0, 0], size = [0.4, 0.4, 0.4] }]";
    let mut studio = Studio::default();
    let mut scene = studio.load(scene, &[]);
    let photo = studio.shoot(&mut scene, [48, 48], 1.5 / 60.0);
    assert!(is_red(photo.color_at([-0.5, 0.3, 0.0])) && !is_red(photo.color_at([0.5, 0.0, 0.0])));
    let moving = Vec::from_iter(photo.points().flatten().filter(|point| point.x < 0.0));
    assert!((moving.iter().sum::<DVec3>().y / moving.len() as f64 - 0.3).abs() < 0.02);
}

#[test]
fn an_attractor_lifts_liquid_gives_it_each_form_in_turn_and_lets_go() {
    let scene = "[[liquid]]\nspacing = 0.025\ntank = { position = [0, 1, 0], size = [2, 2, 2] }
        fill = [{ position = [0, 0.15, 0], size = [0.3, 0.3, 0.3] }]
        [[liquid.attractor]]\npath = [{ position = [0, 0.15, 0], reach = 0.5, churn = 0, grip = 10 },
            { time = 0.5, position = [0, 1, 0] }, { time = 0.9 }, { time = 1.3, form = 'ring', radius = 0.3 }, { time = 1.7 },
            { time = 2.1, model = { size = [0.15, 0.6, 0.3] } }, { time = 3 }, { time = 3.01, strength = 0 }]";
    let [orb, ring, model, fallen] = &Studio::default().clouds(scene, [54, 102, 180, 225])[..] else { unreachable!() };
    let share =
        |cloud: &Cloud, is_in: fn(Vec3) -> bool| cloud.mean(|place, _| f32::from(u8::from(is_in(place - Vec3::Y))));
    // Each is the form with all 27 litres, and a spacing more.
    assert!(share(orb, |place| place.length() < 0.186 + 0.025) > 0.98);
    assert!(share(ring, |place| (place.xz().length() - 0.3).hypot(place.y) < 0.068 + 0.025) > 0.95);
    assert!(share(model, |place| place.abs().cmplt(Vec3::new(0.075, 0.3, 0.15) + 0.025).all()) > 0.95);
    assert!(model.mean(|place, _| (place.y - 1.0).abs()) > 0.13 && fallen.level() < 0.1);
}

#[test]
fn the_pointer_leads_an_attractor_and_going_back_undoes_that() {
    let scene = "[[liquid]]\nspacing = 0.04\nfill = [{ position = [1.5, 0, 0], size = [0.3, 0.3, 0.3] }]
        attractor = [{ path = [{ position = [1.5, 0, 0], reach = 0.6 }] }]";
    let mut studio = Studio::default();
    let mut scene = studio.load(scene, &[]);
    scene.interact(&mut Hands::steering(true));
    let led = studio.cloud(&mut scene, 60).mean(|place, _| place.x);
    scene.interact(&mut Hands::steering(false));
    let left = studio.cloud(&mut scene, 50).mean(|place, _| place.x);
    assert!((led - 2.0).abs() < 0.1 && (left - 1.5).abs() < 0.05, "{led} and {left}");
}

#[test]
fn what_falls_into_a_lake_joins_it_and_leaves_rings_and_what_misses_falls_on() {
    let scene = "camera = { position = [0, 2, 2], target = [0, 0, 0] }\nrender = { shadow_size = 0, msaa = false }
        water = [{ size = [2, 2], waves.amplitude = 0, tessellation = false }]
        [[liquid]]\nspacing = 0.04\nshadow = false
        fill = [{ position = [0, 0.4, 0], size = [0.32, 0.32, 0.32] }, { position = [1.6, 0.4, 0], size = [0.16, 0.16, 0.16] }]";
    let mut studio = Studio::default();
    let [mut joined, mut apart] =
        [true, false].map(|joins| studio.load(scene, &[&format!("liquid.0.joins_water={joins}")]));
    let cloud = studio.cloud(&mut joined, 45);
    assert!(cloud.0.len() == 64 && cloud.places().all(|place| place.x > 1.0 && place.y < -1.0));
    let [ringed, calm] = [&mut joined, &mut apart].map(|scene| studio.shoot(scene, [64, 36], 0.75));
    let near = |pixel: &usize| ringed.points().nth(*pixel).flatten().is_some_and(|point| point.length() < 0.7);
    assert!(ringed.changed(&calm).into_iter().filter(near).count() > 30);
}

#[test]
fn a_scenes_floor_holds_a_liquid_with_no_tank_and_its_thin_puddle_reads_back_whole() {
    let mut studio = Studio::default();
    let scene = "floor = true\n[[liquid]]\nspacing = 0.02\nfill = [{ position = [0, 0.4, 0], size = [0.2, 0.2, 0.2] }]";
    let (mut scene, file) = (studio.load(scene, &[]), studio.folder().join("puddle.ply"));
    let cloud = studio.cloud(&mut scene, 30);
    assert!(cloud.0.len() == 1000 && cloud.places().all(|place| (0.0..0.06).contains(&place.y)));

    Simulating::new(vec![30], file).run(&mut scene, &mut studio.executor).unwrap();
    let [stated, given] = ["still=0", "orbs.0.skin.spacing=0.02"].map(|spacing| {
        let mut scene = studio.load("orbs = [{ file = 'puddle.ply', kernel = 'skin' }]", &[spacing]);
        scene.mesh(&mut studio.executor, &Request::default()).unwrap().triangles.len() as f64
    });
    assert!((stated / given - 1.0).abs() < 0.01, "{stated} and {given}");
}

const POOL: &str = "[[liquid]]\nspacing = 0.02\ntank = { position = [0, 0.2, 0], size = [0.28, 0.4, 0.2] }
    fill = [{ position = [0, 0.1, 0], size = [1, 0.2, 1] }]";

#[test]
fn an_emitter_that_waits_stirs_nothing() {
    let scene =
        format!("{POOL}\ncapacity = 11.3\nemitter = [{{ position = [0, 0.05, 0], direction = [0, 1, 0], flow = 8 }}]");
    let cloud = Studio::default().clouds(&scene, [90]).remove(0);
    assert!(cloud.speed() < 0.05 && (cloud.level() / 0.2 - 1.0).abs() < 0.03, "{} at {}", cloud.level(), cloud.speed());
}

#[test]
fn a_flat_drain_in_the_floor_is_a_hole() {
    let scene = format!("{POOL}\ndrain = [{{ size = [0.08, 0, 0.08] }}]");
    let [first, later] = &Studio::default().clouds(&scene, [6, 24])[..] else { unreachable!() };
    let torricelli = 0.08 * 0.08 * (9.81 * (first.level() + later.level())).sqrt();
    let share = (first.volume(0.02) - later.volume(0.02)) / 0.3 / torricelli;
    assert!((0.5..1.6).contains(&share), "{share}");
}

#[test]
fn liquid_that_a_piston_has_crushed_regains_its_volume() {
    let keys = "{ time = 0 }, { time = 0.3, position = [0, 0.1, 0] }, { time = 0.5, position = [0, 0.5, 0] }";
    let scene = format!("mesh = [{{ position = [0, 0.3, 0], size = [1, 0.1, 1], keys = [{keys}] }}]\n{POOL}");
    let cloud = Studio::default().clouds(&scene, [130]).remove(0);
    assert!(cloud.0.len() == 1400 && (cloud.level() / 0.2 - 1.0).abs() < 0.05, "{}", cloud.level());
}

#[test]
fn no_particle_of_a_fill_starts_outside_its_shape() {
    let cloud = Studio::default().clouds("[[liquid]]\nspacing = 0.023\nfill = [{ shape = 'sphere' }]", [0]).remove(0);
    assert!(cloud.0.len() > 40_000 && cloud.places().all(|place| place.length() < 0.5));
}

#[test]
fn a_liquid_that_cannot_be_made_is_refused_with_its_key_and_a_remedy() {
    let mut studio = Studio::default();
    let mut refusal = |table: &str| {
        let scene = studio.try_load(&format!("[[liquid]]\n{table}"), &[]);
        let error = scene.and_then(|mut scene| scene.particles(&mut studio.executor, 1)).expect_err(table);
        assert_eq!(error.exit_code(), 2);
        error.to_string()
    };
    for (table, words) in [
        ("", "no liquid"),
        ("tank.size = [1, 0, 1]\nfill = [{}]", "holds nothing"),
        ("fill = [{ shape = 'plane' }]", "not closed"),
        ("spacing = 0.1\nfill = [{ size = [1, 0.01, 1] }]", "too thin"),
        ("tank = {}\nfill = [{ position = [5, 0, 0] }]", "outside the tank"),
        ("tank = {}\nemitter = [{ position = [5, 0, 0] }]", "outside the tank"),
        ("emitter = [{ direction = [0, 0, 0] }]", "points nowhere"),
        ("emitter = [{ radius = 0.0001 }]", "Lower `flow`"),
        ("fill = [{}]\nignore = ['cup']", "`cup`"),
        ("fill = [{}]\nattractor = [{ path = [{ form = 'model' }] }]", "no model"),
        ("spacing = 0.05\nfill = [{}, { position = [9000, 0, 0] }]", "can span"),
        (
            "spacing = 0.0001\nfill = [{}]",
            "1000000.0 million particles and the limit is 60 million. Set `spacing = 0.0026`",
        ),
    ] {
        assert!(refusal(table).contains(words), "{}", refusal(table));
    }

    let mut small = meniscus_gpu::Capabilities::DESKTOP;
    small.memory = 1 << 28;
    let mut plan = |spacing: &str| {
        let scene = studio.load(&format!("[[liquid]]\nspacing = {spacing}\nfill = [{{}}]"), &[]);
        scene.plan(small, &Shot::new([8, 8].into(), 0.0)).map(drop).map_err(|error| error.to_string())
    };
    let message = plan("0.005").unwrap_err();
    assert!(message.contains("8.0 million particles") && message.contains("GiB"), "{message}");
    plan(message.split("spacing = ").nth(1).unwrap().split('`').next().unwrap()).unwrap();
}

#[test]
fn a_burst_opens_a_hollow_and_the_shell_keeps_its_volume() {
    let scene = "[[liquid]]\nspacing = 0.02\ngravity = [0, 0, 0]\nfill = [{ shape = 'sphere', size = [0.6, 0.6, 0.6] }]
        attractor = [{ path = [{ strength = -30, reach = 1, churn = 0, grip = 0 }] }]";
    let cloud = Studio::default().clouds(scene, [5]).remove(0);
    let mut cubes = Vec::from_iter(cloud.places().map(|place| f64::from(place.length()).powi(3)));
    cubes.sort_by(f64::total_cmp);
    let [inner, outer] = [1, 3].map(|quarter| cubes[quarter * cubes.len() / 4]);
    let stretch = 4.0 / 3.0 * PI * (outer - inner) / (0.5 * cloud.volume(0.02));
    assert!(inner > 3.0 * 0.3_f64.powi(3) / 4.0 && (stretch - 1.0).abs() < 0.15, "{inner} and {stretch}");
}

#[test]
fn spray_too_wide_for_the_skin_is_thinned_evenly_and_the_bulk_stays_whole() {
    let scene = "[[liquid]]\nspacing = 0.02\ngravity = [0, 0, 0]\nsurface_tension = 0\nwhitewater.amount = 0
        fill = [{ shape = 'sphere', size = [0.3, 0.3, 0.3] }, { position = [0, 20, 0], size = [0.2, 0.2, 0.2] }]
        attractor = [{ path = [{ strength = -80, reach = 0.5, churn = 0.2 }] }]";
    let (mut studio, mut request) = (Studio::default(), Request::default());
    (request.time, request.cell) = (0.5, Some(0.015));
    let mut scene = studio.load(scene, &[]);
    let vertices = Vec::from_iter(scene.mesh(&mut studio.executor, &request).unwrap().vertices.iter().map(|it| it[0]));
    let cloud = studio.cloud(&mut scene, 30);
    let shown =
        |part: &Cloud| part.mean(|place, _| f32::from(u8::from(vertices.iter().any(|it| it.distance(place) < 0.03))));
    let [left, right] = [-1.0, 1.0].map(|side| shown(&cloud.within(|place| place.y < 15.0 && side * place.x > 0.0)));
    assert!((0.2..0.9).contains(&left) && (left / right - 1.0).abs() < 0.3, "{left} and {right}");
    assert_eq!(
        shown(&cloud.within(|place| (place - 20.0 * Vec3::Y).abs().max_element() > 0.085 && place.y > 15.0)),
        1.0
    );
}

#[test]
fn the_pointer_stirs_the_liquid_under_it_at_its_own_speed() {
    let scene = "[[liquid]]\nspacing = 0.025\ntank = { position = [0, 0.2, 0], size = [1, 0.4, 0.6] }\nfill = [{ size = [1, 0.2, 1] }]";
    let mut studio = Studio::default();
    let mut scene = studio.load(scene, &[]);
    for frame in 1..=12 {
        let time = f64::from(frame) / 60.0;
        scene.interact(&mut Hands { keys: &["X"], from: DVec3::new(0.5 * time - 0.1, 2.0, 0.0), time });
        studio.cloud(&mut scene, frame);
    }
    let cloud = studio.cloud(&mut scene, 12);
    let under = cloud.within(|place| place.xz().length() < 0.04).mean(|_, velocity| velocity.x);
    assert!((0.35..0.55).contains(&under) && cloud.within(|place| place.x.abs() > 0.4).speed() < 0.1, "{under}");
}
