//! The harness, on pictures too small to say anything of speed.

use std::time::Duration;

use meniscus_bench::{Comparison, Harness, Results, Sweep, output, suites};
use meniscus_player::Shot;
use meniscus_tests::Studio;

fn measure(sweep: Sweep, tune: impl FnOnce(&mut Harness)) -> Results {
    let mut harness = Harness::new(Studio::default().executor.device().clone());
    harness.frames = Some(2);
    tune(&mut harness);
    harness.run(&[sweep], |_| Ok(())).unwrap()
}

fn sweep(size: [u32; 2], axes: &[&str]) -> Sweep {
    let mut sweep = Sweep::new("stream", size.into());
    sweep.fixed = ["orbs.0.workload.count=40", "render.shadow_size=0"].map(|it| it.parse().unwrap()).into();
    sweep.axes = axes.iter().map(|axis| axis.parse().unwrap()).collect();
    sweep
}

#[test]
fn a_measurement_names_the_orb_passes_in_order_and_counts_their_memory() {
    let results = measure(sweep([32, 18], &[]), |_| ());
    let cost = results.cases[0].cost.as_ref().unwrap();
    let place = |prefix| cost.passes.iter().position(|pass| pass.name.starts_with(prefix)).unwrap();
    assert!(place("orbs.build") < place("orbs.surface") && place("orbs.surface") < place("orbs.shade"));
    assert!(cost.find("orb passes").is_some() && cost.rejected_samples == 0);
    assert!((40 * 16..cost.memory.total).contains(&cost.memory.buffers));
}

#[test]
fn the_spans_of_dispatches_hold_their_work() {
    let mut studio = Studio::default();
    let mut scene = studio.load("stream", &["orbs.0.workload.count=2000"]);
    let (mut graph, picture) = scene.declare(&mut studio.executor, &Shot::new([128, 72].into(), 0.0)).unwrap();
    graph.keep(picture.display);
    studio.executor.isolate_passes = true;
    let outcome = studio.executor.run(graph).unwrap();
    let in_spans: f64 = outcome.passes.iter().map(|pass| pass.span.unwrap().duration_ms).sum();
    assert!(in_spans > 0.5 * outcome.frame_ms().unwrap());
}

#[test]
fn too_few_steps_show_as_error_and_as_rays_that_ran_out() {
    let results = measure(sweep([64, 36], &["orbs.0.kernel=march", "orbs.0.steps=3,128"]), |it| it.quality = true);
    let [few, many] = [0, 1].map(|index| results.cases[index].quality.clone().unwrap());
    assert!(few.flip.unwrap() > 1.2 * many.flip.unwrap(), "{:?} and {:?}", few.flip, many.flip);
    assert!(few.out_of_steps.unwrap() > 0.1 && many.out_of_steps.unwrap() < 0.005);
}

#[test]
fn a_case_past_the_watchdog_is_skipped_with_the_reason() {
    let results = measure(sweep([128, 72], &["orbs.0.workload.count=5,50"]), |it| it.watchdog = Duration::ZERO);
    let reasons: Vec<_> = results.cases.iter().map(|case| case.skipped.as_deref().unwrap()).collect();
    assert!(reasons.len() == 2 && reasons.iter().all(|reason| reason.contains("watchdog")), "{reasons:?}");
}

#[test]
fn saved_results_open_again_and_users_text_stays_text() {
    let mut sweep = sweep([16, 9], &["orbs.0.workload.count=5,9", "orbs.0.workload.upload=false,true"]);
    sweep.name = "=<script>../x".into();
    let (results, folder) = (measure(sweep, |_| ()), tempfile::tempdir().unwrap());
    output::save(folder.path(), &results).unwrap();
    let text = |name| std::fs::read_to_string(folder.path().join(name)).unwrap();
    assert!(text("report.html").contains("&lt;script&gt;") && !text("report.html").contains("<script"));
    assert!(text("report.html").contains("<svg") && text("results.csv").contains(",'=<script>"));
    assert!(text("trace.json").contains("\"orbs.upload\""));

    let again = Comparison::new(&results, &Results::read(folder.path()).unwrap(), 0.0).unwrap();
    assert!(again.shared == 4 && again.changes.is_empty());
    std::fs::write(folder.path().join("results.json"), "{ \"version\": 99 }").unwrap();
    assert!(Results::read(folder.path()).unwrap_err().to_string().contains("Upgrade"));
}

#[test]
fn every_suite_sets_only_keys_that_exist() {
    let library = meniscus_player::Library::default();
    for sweep in suites::names().flat_map(|name| suites::find(name, [16, 9].into()).unwrap()) {
        sweep.check(&library).unwrap_or_else(|error| panic!("{}: {error}", sweep.name));
    }
    assert!(suites::find("kernals", [16, 9].into()).unwrap_err().to_string().contains("`kernels`"));
}

#[test]
fn sphere_meshes_and_uploaded_orbs_lie_where_traced_ones_do() {
    let mut studio = Studio::default();
    let mut depths =
        |change| studio.photo("cloud", &["orbs.0.workload.count=12", "orbs.0.blend=0", change], [96, 54]).depths;
    let traced = depths("orbs.0.kernel=trace");
    assert_eq!(
        depths("orbs.0.workload.upload=true").iter().zip(&traced).filter(|(a, b)| (*a - *b).abs() > 1e-3).count(),
        0
    );
    let misses = depths("orbs.0.kernel=mesh").iter().zip(&traced).filter(|(a, b)| (*a - *b).abs() > 0.05).count();
    assert!(5 * misses < traced.iter().filter(|depth| **depth < 10.0).count(), "{misses}");
}
