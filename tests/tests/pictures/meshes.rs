//! Meshes of skins and orbs, against their true shapes and against the picture.

use std::collections::HashMap;
use std::f64::consts::PI;

use glam::{DVec3, Vec3};
use meniscus_pack::surface::{Request, Surface};
use meniscus_player::Meshing;
use meniscus_tests::Studio;
use meniscus_tests::particles::{ball, chance, csv, lattice};

fn mesh(studio: &mut Studio, scene: &str, overrides: &[&str], attributes: &[&str]) -> Surface {
    let (mut scene, mut request) = (studio.load(scene, overrides), Request::default());
    (request.time, request.attributes) = (scene.still(), attributes.iter().map(|name| name.to_string()).collect());
    let surface = scene.mesh(&mut studio.executor, &request).unwrap();
    assert_is_closed_manifold(&surface);
    surface
}

/// The triangles round each vertex must make one ring, all turning the same way.
fn assert_is_closed_manifold(surface: &Surface) {
    let mut rings = vec![HashMap::new(); surface.vertices.len()];
    for &[a, b, c] in &surface.triangles {
        for (vertex, from, to) in [(a, b, c), (b, c, a), (c, a, b)] {
            assert!(rings[vertex as usize].insert(from, to).is_none());
        }
    }
    for ring in rings {
        let start = *ring.keys().next().unwrap();
        let round = std::iter::successors(Some(ring[&start]), |at| Some(ring[at])).position(|at| at == start);
        assert!(ring.len() > 2 && round == Some(ring.len() - 1));
    }
}

fn volume(surface: &Surface) -> f64 {
    let corners = |triangle: &[u32; 3]| triangle.map(|index| surface.vertices[index as usize][0].as_dvec3());
    surface.triangles.iter().map(corners).map(|[a, b, c]| a.dot(b.cross(c)) / 6.0).sum()
}

fn vectors<'a>(surface: &'a Surface, name: &str) -> impl Iterator<Item = (Vec3, Vec3)> + 'a {
    let values = &surface.attributes.iter().find(|attribute| attribute.name == name).unwrap().values;
    surface.vertices.iter().zip(values.chunks(3)).map(|([position, _], value)| (*position, Vec3::from_slice(value)))
}

#[test]
fn a_splash_keeps_its_volume_and_its_mesh_is_the_surface_in_the_picture() {
    let mut studio = Studio::default();
    let count = ["orbs.0.workload.count=60000"];
    let surface = mesh(&mut studio, "splash", &count, &[]);
    // Counted from the shape that the particles fill, with a finer lattice.
    let fine = mesh(&mut studio, "splash", &["orbs.0.workload.count=200000", "orbs.0.skin.detail=0.5"], &[]);
    assert!((volume(&surface) / volume(&fine) - 1.0).abs() < 0.03, "{} and {}", volume(&surface), volume(&fine));

    let photo = studio.photo("splash", &[count[0], "floor=false", "render.shadow_size=0"], [24, 16]);
    let seen: Vec<_> = photo.points().flatten().map(|point| point.as_vec3()).collect();
    let is_on_mesh = |point: &Vec3| surface.vertices.iter().any(|[vertex, _]| vertex.distance(*point) < 0.009);
    assert!(seen.len() > 100 && seen.iter().all(is_on_mesh));
    assert!(surface == mesh(&mut studio, "splash", &count, &[]), "a second run gives the same mesh");
}

#[test]
fn bulk_sheets_and_drops_each_keep_their_particles_volume() {
    let mut studio = Studio::default();
    let slanted = |size| lattice(size).iter().map(|point| point.rotate_z(0.5).rotate_x(0.3)).collect();
    let drops = (0..40).map(|index| DVec3::X * 9.0 * index as f64 + chance(1, index)).collect();
    // A drop is only two or three cells wide, so its facets cut off a quarter of it.
    let cases: [(Vec<_>, _); 4] =
        [(slanted([44, 20, 44]), 0.03), (slanted([60, 3, 60]), 0.06), (slanted([60, 1, 60]), 0.12), (drops, 0.3)];
    for (points, room) in cases {
        let scene = studio.skin(&points);
        let share = volume(&mesh(&mut studio, &scene, &["orbs.0.skin.spacing=1"], &[])) / points.len() as f64;
        assert!((share - 1.0).abs() < room, "{share} of {} particles", points.len());
    }
}

#[test]
fn any_jumble_of_particles_gives_a_closed_manifold() {
    let mut studio = Studio::default();
    for (seed, side) in [(1, 3.8), (2, 8.8), (3, 14.0), (4, 22.0), (5, 38.0)] {
        let scene = studio.skin(&Vec::from_iter((0..500).map(|index| side * chance(seed, index))));
        assert!(volume(&mesh(&mut studio, &scene, &["orbs.0.skin.spacing=1"], &[])) > 50.0);
        assert!(
            volume(&mesh(&mut studio, &scene, &["orbs.0.kernel=hybrid", "orbs.0.radius=0.6", "orbs.0.scale=1"], &[]))
                > 50.0
        );
    }
}

#[test]
fn orbs_give_their_spheres_in_the_world_with_true_normals_and_their_own_colours() {
    let scene = "orbs = [{ spheres = [[0, 0, 0, 1], [5, 0, 0, 0.5]], position = [10, 20, 30], colors = [[1, 0, 0], [0, 0, 1]] },
        { spheres = [[0, 0, 0, 2]], kernel = 'trace' }]";
    let surface = mesh(&mut Studio::default(), scene, &[], &[]);
    let spheres = [
        (Vec3::new(10.0, 20.0, 30.0), 1.0, Vec3::X),
        (Vec3::new(15.0, 20.0, 30.0), 0.5, Vec3::Z),
        (Vec3::ZERO, 2.0, Vec3::ONE),
    ];
    for ((position, color), [_, normal]) in vectors(&surface, "color").zip(&surface.vertices) {
        let (center, radius, own) = *spheres.iter().find(|it| it.0.distance(position) < 2.1).unwrap();
        assert!((position - center).abs_diff_eq(radius * *normal, 2e-3) && color.abs_diff_eq(own, 1e-5));
    }
    assert!((volume(&surface) / (4.0 / 3.0 * PI * 9.125) - 1.0).abs() < 0.01);
}

#[test]
fn velocities_and_attributes_reach_the_vertices_in_the_worlds_axes() {
    let mut studio = Studio::default();
    let spin = |point: DVec3| DVec3::Z.cross(point);
    studio.write(
        "spin.csv",
        csv(&ball(10.0, 1), ",vx,vy,vz,heat", |point| [&spin(point).to_array()[..], &[point.z]].concat()),
    );
    let scene = "[[orbs]]\nfile = 'spin.csv'\nkernel = 'skin'\nup = 'z'\nscale = 0.1";
    let surface = mesh(&mut studio, scene, &[], &["heat"]);
    assert!(
        vectors(&surface, "velocity").all(|(position, velocity)| velocity.distance(Vec3::Y.cross(position)) < 0.12)
    );
    let heats = &surface.attributes[1].values;
    assert!(surface.vertices.iter().zip(heats).all(|([position, _], heat)| (10.0 * position.y - heat).abs() < 1.2));

    let falling = "still = 0.5\n[[orbs]]\nspheres = [[0, 0, 0, 1]]\nmotion = { gravity = [0, -2, 0], drag = 0 }";
    let surface = mesh(&mut studio, falling, &[], &[]);
    let is_falling = |(at, velocity): (Vec3, Vec3)| {
        velocity.abs_diff_eq(-Vec3::Y, 0.01) && (at.distance(-0.25 * Vec3::Y) - 1.0).abs() < 0.02
    };
    assert!(vectors(&surface, "velocity").all(is_falling));
}

#[test]
fn each_format_reads_back_as_the_same_mesh() {
    let mut studio = Studio::default();
    studio.write(
        "drop.csv",
        csv(&ball(3.0, 2), ",vx,vy,vz,x", |point| vec![1.0, 2.0, 3.0, point.x]).replacen(",x\n", ",a b\n", 1),
    );
    let text = "[[orbs]]\nfile = 'drop.csv'\nkernel = 'skin'\nposition = [1, 2, 3]";
    let surface = mesh(&mut studio, text, &[], &[]);
    let from_above = "camera = { position = [1, 20, 3.001], target = [1, 0, 3], ortho_height = 8 }\n";
    let drawn = studio.photo(&format!("{from_above}{text}"), &[], [24, 24]);
    for name in ["out.obj", "out.glb", "out.ply"] {
        let mut meshing = Meshing::new(Request::default(), studio.folder().join(name));
        meshing.request.attributes.extend((name != "out.obj").then(|| "a b".into()));
        meshing.run(&mut studio.load(text, &[]), &mut studio.executor).unwrap();
    }
    for name in ["out.obj", "out.glb"] {
        let read = studio.photo(&format!("{from_above}[[mesh]]\nfile = '{name}'"), &[], [24, 24]);
        let same = read.depths.iter().zip(&drawn.depths).filter(|(a, b)| (*a - *b).abs() < 0.1).count();
        assert!(same > 24 * 24 - 12 && read.points().flatten().count() > 150, "{name}: {same}");
    }

    let ply = std::fs::read(studio.folder().join("out.ply")).unwrap();
    let (vertices, triangles) = (surface.vertices.len(), surface.triangles.len());
    let (header, body) = ply.split_at(ply.len() - 40 * vertices - 13 * triangles);
    let names = ["x", "y", "z", "nx", "ny", "nz", "vx", "vy", "vz", "a_b"]
        .map(|name| format!("property float {name}\n"))
        .concat();
    let faces = format!("element face {triangles}\nproperty list uchar int vertex_indices\nend_header\n");
    assert_eq!(
        String::from_utf8_lossy(header),
        format!("ply\nformat binary_little_endian 1.0\nelement vertex {vertices}\n{names}{faces}")
    );
    let vector =
        |at: usize| Vec3::from([0, 4, 8].map(|part| f32::from_le_bytes(body[at + part..][..4].try_into().unwrap())));
    assert!((0..vertices).all(|at| vector(40 * at) == surface.vertices[at][0]
        && vector(40 * at + 24).abs_diff_eq([1.0, 2.0, 3.0].into(), 1e-4)));
    assert_eq!(body[40 * vertices..][..13], [&[3][..], &surface.triangles[0].map(u32::to_le_bytes).concat()].concat());
}

#[test]
fn a_sequence_is_meshed_frame_by_frame_and_never_over_its_own_files() {
    let mut studio = Studio::default();
    for (frame, points) in [Vec::new(), ball(3.0, 3), ball(5.0, 4)].iter().enumerate() {
        let rows: String = points.iter().map(|it| format!("{} {} {}\n", it.x, it.y, it.z)).collect();
        let properties = "property float x\nproperty float y\nproperty float z\nend_header";
        studio.write(
            &format!("in_{frame}.ply"),
            format!("ply\nformat ascii 1.0\nelement vertex {}\n{properties}\n{rows}", points.len()),
        );
    }
    let mut run = |scene: &str, name: &str, change: fn(&mut Meshing)| {
        let mut meshing = Meshing::new(Request::default(), studio.folder().join(name));
        meshing.frames = vec![0, 1, 2];
        change(&mut meshing);
        let done = meshing.run(&mut studio.load(scene, &[]), &mut studio.executor);
        done.map(|()| ["0", "1", "2"].map(|it| studio.folder().join(name.replace('#', it)).metadata().unwrap().len()))
    };
    let scene = "[[orbs]]\nfile = 'in_*.ply'\nkernel = 'skin'";
    for name in ["out/#.ply", "out/#.glb", "out/#.obj"] {
        let [empty, small, large] = run(scene, name, |_| ()).unwrap();
        assert!(empty < 400 && (2.0..4.0).contains(&(large as f64 / small as f64)), "{name}");
    }
    let refusals: [(_, _, fn(&mut Meshing), _); 8] = [
        (scene, "in_#.ply", |_| (), "the scene reads a file of this name"),
        (scene, "out/../in_mesh_#.ply", |_| (), "the scene reads a file of this name"),
        (scene, "one.ply", |_| (), "put ####"),
        (scene, "#.stl", |_| (), ".ply, .obj or .glb"),
        (scene, "#.ply", |it| it.request.cell = Some(1e-4), "larger `--cell`"),
        (scene, "#.ply", |it| it.request.attributes = vec!["heat".into()], "no attribute `heat`"),
        ("cloud", "#.ply", |it| it.request.attributes = vec!["heat".into()], "`heat`"),
        ("[[water]]", "#.ply", |_| (), "no liquid to mesh"),
    ];
    for (scene, name, change, cause) in refusals {
        let refusal = run(scene, name, change).unwrap_err();
        assert!(refusal.exit_code() == 2 && refusal.to_string().contains(cause), "{refusal}");
    }
}
