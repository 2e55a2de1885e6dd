//! Instancing and culling change the work, and not the picture.

use meniscus_graph::recording::Work;
use meniscus_player::Shot;
use meniscus_tests::Studio;

/// Damp, patterned copies about `x`, with their shadows and their mirror image.
fn field(x: f64) -> String {
    format!(
        "render.shadow_size = 512\ncamera = {{ position = [{}, 2, 3], target = [{x}, 0, 0] }}
        water = [{{ position = [{x}, 0, 0], waves.amplitude = 0, ripples.strength = 0 }}]
        [[mesh]]\nposition = [{x}, 0.2, 0]\nsize = [0.5, 0.9, 0.4]\nfinish = 'checker'\nwet_below = 0.3
        rotation = [20, 0, 0]\nscatter = {{ count = 1500, extent = [60, 0.6, 60] }}",
        x + 1.0
    )
}

#[test]
fn a_scatter_looks_as_its_plain_draws_do_even_ten_thousand_kilometres_out() {
    let mut studio = Studio::default();
    for (x, lens) in [(0.0, "camera.fov=70"), (9_999_000.3, "camera.roll=40"), (0.0, "camera.ortho_height=9")] {
        let [fast, plain] = [false, true].map(|portable| {
            studio.executor.portable = portable;
            studio.photo(&field(x), &[lens], [96, 64])
        });
        assert!(plain.points().flatten().filter(|point| point.y > 0.05).count() > 300);
        assert!(fast.changed(&plain).len() <= 3, "{} pixels at {x} m", fast.changed(&plain).len());
    }
}

#[test]
fn copies_share_a_few_draws_and_those_out_of_view_are_left_out() {
    let mut studio = Studio::default();
    let behind = "mesh.1={ shape = 'sphere', position = [2, 4, 9] }";
    let (mut graph, picture) =
        studio.load(&field(0.0), &[behind]).declare(&mut studio.executor, &Shot::new([8, 8].into(), 0.0)).unwrap();
    graph.keep(picture.display);
    let recording = studio.executor.record(graph).unwrap();
    let draws_of = |name: &str| match &recording.passes.iter().find(|pass| *pass.name == *name).unwrap().work {
        Work::Render { draws, .. } => draws.clone(),
        _ => Vec::new(),
    };
    let boxes = |name| draws_of(name).iter().filter(|it| it.count == 36).map(|it| it.instances.len()).sum::<usize>();
    assert!(draws_of("opaque").len() < 16 && (50..600).contains(&boxes("opaque")), "{} boxes", boxes("opaque"));
    assert!(boxes("shadow") > boxes("opaque"));
    let has_sphere = |name| draws_of(name).iter().any(|draw| draw.count > 36);
    assert!(has_sphere("shadow") && !has_sphere("opaque"));
}

#[test]
fn a_mesh_or_a_group_that_claims_more_than_its_buffers_hold_is_a_mistake_of_its_pass() {
    use glam::{DAffine3, DVec3, Vec3, Vec4};
    use meniscus_compute::orbs::{Group, Survey};
    use meniscus_frame::{Camera, Draw, Lens, Lit, Mesh, MeshData, Stage};
    use meniscus_graph::{Asset, Graph};

    let mut studio = Studio::default();
    let mut mistake = |add: &dyn Fn(&mut Graph, &mut Stage)| {
        let mut graph = Graph::new(&studio.library.shaders, studio.executor.capabilities());
        let mut stage =
            Stage::new(Camera::looking_at(DVec3::Z, DVec3::ZERO, Lens::Perspective(1.0)), [4, 4].into(), 0.0);
        add(&mut graph, &mut stage);
        stage.render(&mut graph);
        studio.executor.run(graph).unwrap_err().to_string()
    };
    let torn = Mesh::new("torn", &MeshData::new(vec![Vec3::ZERO, Vec3::X, Vec3::Y], vec![[0, 1, 3]]));
    let draw = Draw::new(torn, Lit::default().material().into(), DAffine3::IDENTITY);
    assert!(
        mistake(&|_, stage| stage.draws.push(draw.clone()))
            .starts_with("the pass `shadow` goes past the end of `torn.")
    );
    for count in [3, 100] {
        let group = Group::new(&Asset::buffer("two", &[Vec4::ONE; 2]), Survey::of(&vec![Vec4::ONE; count], 0.1));
        let message = mistake(&|graph, stage| stage.traced.push(Box::new(group.build(graph, 0.0))));
        assert!(message.starts_with("the pass `orbs.") && message.ends_with("past the end of `two`"), "{message}");
    }
}
