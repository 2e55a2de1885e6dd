use proptest::prelude::*;

use super::*;

fn river(points: &[[f64; 3]], width: f64) -> RiverSettings {
    RiverSettings { points: points.to_vec(), width, ..RiverSettings::default() }
}

fn ribbon(river: &RiverSettings) -> (Course, Ribbon) {
    let course = Course::new(river).unwrap();
    let ribbon = Ribbon::new(&course, None);
    (course, ribbon)
}

/// How many triangles lie over a point, well within their edges.
fn layers_over(ribbon: &Ribbon, ground: DVec2) -> usize {
    let holds = |triangle: &&[u32; 3]| {
        let [a, b, c] = ribbon.corners(**triangle).map(|corner| corner.position.xz());
        [(a, b), (b, c), (c, a)].iter().all(|(p, q)| (q - p).normalize().perp_dot(ground - p) < -0.01)
    };
    ribbon.triangles.iter().filter(holds).count()
}

fn assert_sound(ribbon: &Ribbon) {
    for vertex in &ribbon.vertices {
        assert!((vertex.position + vertex.flow + vertex.along + vertex.across).is_finite() && vertex.rest.is_finite());
    }
    for &triangle in &ribbon.triangles {
        let corners = ribbon.corners(triangle);
        let [a, b, c] = corners.map(|corner| corner.position);
        assert!((b - a).cross(c - a).dot(corners.iter().map(|corner| corner.up()).sum()) > -1e-9, "flipped at {a}");
    }
}

#[test]
fn stations_on_a_quarter_circle_are_evenly_spaced_and_face_its_centre() {
    let handle = 10.0 * 4.0 / 3.0 * (std::f64::consts::PI / 8.0).tan();
    let mut arc = river(&[[10.0, 0.0, 0.0], [0.0, 0.0, 10.0]], 2.0);
    arc.handles = vec![[0.0, 0.0, handle], [-handle, 0.0, 0.0]];
    let (course, _) = ribbon(&arc);
    let even = 5.0 * std::f64::consts::PI / (course.stations.len() - 1) as f64;
    for pair in course.stations.windows(2) {
        assert!((pair[0].center.distance(pair[1].center) / even - 1.0).abs() < 0.002);
        assert!(pair[1].side.dot(-pair[1].center / 10.0) > 0.999);
    }
}

#[test]
fn a_hairpin_is_covered_once_and_has_no_hole() {
    let (course, ribbon) =
        ribbon(&river(&[[-6.0, 0.0, 0.0], [0.0, 0.0, 0.0], [0.3, 0.0, 0.3], [0.0, 0.0, 0.6], [-6.0, 0.0, 0.6]], 3.0));
    assert_sound(&ribbon);
    let points = (0..80 * 50).map(|it| DVec2::new(f64::from(it % 80) - 55.3, f64::from(it / 80) - 21.7) / 10.0);
    let wet: Vec<_> = points.filter(|at| course.stations.iter().any(|it| it.center.xz().distance(*at) < 1.3)).collect();
    assert!(wet.iter().all(|&at| layers_over(&ribbon, at) <= 1));
    assert!(wet.iter().filter(|&&at| ribbon.over(at).is_none()).count() < wet.len() / 100);
}

#[test]
fn a_repeated_point_changes_nothing_and_one_point_is_refused() {
    let (a, b, c) = ([0.0, 0.0, 0.0], [4.0, 0.0, 2.0], [8.0, 0.0, 0.0]);
    let positions = |points: &[_]| Vec::from_iter(ribbon(&river(points, 2.0)).1.vertices.iter().map(|it| it.position));
    assert_eq!(positions(&[a, a, b, b, c]), positions(&[a, b, c]));
    for points in [&[][..], &[a], &[a, a]] {
        assert!(Course::new(&river(points, 2.0)).unwrap_err().message.contains("two or more distinct points"));
    }
}

#[test]
fn a_vertical_drop_keeps_its_width_and_its_frame() {
    let (course, ribbon) = ribbon(&river(&[[-4.0, 3.0, 0.0], [0.0, 3.0, 0.0], [0.0, 0.0, 0.0], [4.0, 0.0, 0.0]], 2.0));
    assert_sound(&ribbon);
    assert!(course.stations.iter().all(|station| station.side.abs_diff_eq(DVec3::Z, 1e-9)));
    let corners = ribbon.triangles.iter().map(|&it| ribbon.corners(it).map(|corner| corner.position));
    assert!((corners.map(|[a, b, c]| (b - a).cross(c - a).length() / 2.0).sum::<f64>() - 22.0).abs() < 1e-6);
}

#[test]
fn the_same_water_passes_a_narrow_place_and_a_slope_speeds_it_up() {
    let mut narrowing = river(&[[0.0, 0.0, 0.0], [10.0, 0.0, 0.0], [20.0, 0.0, 0.0]], 2.0);
    narrowing.widths = vec![4.0, 1.0, 4.0];
    let speed = |river: &RiverSettings, x| ribbon(river).1.over(DVec2::new(x, 0.0)).unwrap().flow.length();
    assert!((speed(&narrowing, 10.0) / speed(&narrowing, 0.05) - 4.0).abs() < 0.05);
    let slope = |fall: f64| river(&[[0.0, fall, 0.0], [20.0, 0.0, 0.0]], 2.0);
    assert!((speed(&slope(0.0), 10.0) - 1.0).abs() < 1e-6 && speed(&slope(4.0), 10.0) > 1.5);
}

#[test]
fn in_the_wind_it_flows_one_way_round_every_bend() {
    let ribbon = Ribbon::new(&Course::new(&RiverSettings::default()).unwrap(), Some(DVec2::Y));
    assert!(ribbon.vertices.iter().all(|vertex| vertex.flow.abs_diff_eq(DVec3::Z, 1e-9)));
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 48, rng_seed: proptest::test_runner::RngSeed::Fixed(6), ..Default::default() })]

    /// Whole coordinates in a small box make repeats, reversals and sheer drops common.
    #[test]
    fn any_points_give_a_sound_ribbon(points in prop::collection::vec([-2..3, -1..2, -2..3], 2..7), width in 0.5..6.0) {
        let points: Vec<_> = points.into_iter().map(|point| point.map(f64::from)).collect();
        prop_assume!(points.windows(2).any(|pair| pair[0] != pair[1]));
        assert_sound(&ribbon(&river(&points, width)).1);
    }
}
