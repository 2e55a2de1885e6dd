//! Graphs on a real device, with the validation layer as a second hazard checker.

use glam::UVec2;
use meniscus_gpu::{Device, DeviceOptions, Format, ImageDesc};
use meniscus_graph::{Asset, Executor, Graph, PlanOptions};
use proptest::prelude::*;
use proptest::test_runner::TestRunner;

use crate::random::{World, config, empty_graph, steps};

pub fn executor() -> Executor {
    Executor::new(Device::open(&DeviceOptions::validated()).unwrap()).unwrap()
}

#[test]
fn random_graphs_compute_what_the_cpu_does_with_or_without_optimisations() {
    let executor = std::cell::RefCell::new(executor());
    let run = |(steps, cull, alias): (Vec<_>, _, _)| {
        let (mut executor, mut world) = (executor.borrow_mut(), World::new());
        executor.options = PlanOptions::new(cull, alias);
        // The first frame is still in flight when the second starts from its persistent results.
        let (mut first, mut second) = (empty_graph(), empty_graph());
        let expected = [world.declare(&mut first, &steps), world.declare(&mut second, &steps)];
        executor.submit(first).unwrap();
        executor.submit(second).unwrap();
        for (mut outcome, expected) in std::iter::zip(executor.drain().unwrap(), expected) {
            for (ticket, number) in expected {
                prop_assert_eq!(outcome.take(ticket).to_vec::<f32>()[0], number);
            }
        }
        Ok(())
    };
    TestRunner::new(config(80)).run(&(steps(), any::<bool>(), any::<bool>()), run).unwrap();

    let log = executor.borrow().device().validation().clone();
    drop(executor);
    log.check().unwrap();
}

const MEBIBYTE: u64 = 1 << 20;

fn chain_of_mebibytes() -> Graph {
    let mut graph = empty_graph();
    let desc = ImageDesc::new(UVec2::splat(512), Format::R32Float);
    let mut image = graph.image("link", desc);
    graph.zero("first", &mut [&mut image]);
    for _ in 0..7 {
        let mut next = graph.image("link", desc);
        graph.copy("next", image, &mut next);
        image = next;
    }
    graph.keep(image);
    graph
}

#[test]
fn aliased_images_really_share_memory() {
    for (alias, mebibytes) in [(true, 2), (false, 8)] {
        let mut executor = executor();
        executor.options.alias = alias;
        executor.run(chain_of_mebibytes()).unwrap();
        assert_eq!(executor.device().memory_use().bytes / MEBIBYTE, mebibytes);
    }
}

#[test]
fn each_pass_gets_its_own_span_in_order() {
    let outcome = executor().run(chain_of_mebibytes()).unwrap();
    let spans: Vec<_> = outcome.passes.iter().map(|pass| pass.span.unwrap()).collect();
    assert_eq!(spans.len(), 8);
    assert!(spans.windows(2).all(|pair| pair[0].start_ms + pair[0].duration_ms <= pair[1].start_ms + 1e-9));
}

#[test]
fn an_asset_dropped_in_flight_arrives_and_is_then_freed() {
    let mut executor = executor();
    let mut graph = empty_graph();
    let ticket = graph.download(&Asset::buffer("sevens", &vec![7_u8; 8 * MEBIBYTE as usize]));
    assert!(executor.run(graph).unwrap().take(ticket).bytes.iter().all(|&byte| byte == 7));
    assert!(executor.device().memory_use().bytes > 8 * MEBIBYTE);

    for _ in 0..4 {
        executor.run(empty_graph()).unwrap();
    }
    assert!(executor.device().memory_use().bytes < MEBIBYTE);
}

#[test]
fn a_download_in_every_few_submissions_keeps_its_memory_until_they_stop() {
    let (mut executor, asset) = (executor(), Asset::buffer("sevens", &vec![7_u8; 8 * MEBIBYTE as usize]));
    let mut memory_after = |idle: u32| {
        let mut graph = empty_graph();
        let _ = graph.download(&asset);
        executor.run(graph).unwrap();
        (0..idle).for_each(|_| drop(executor.run(empty_graph()).unwrap()));
        executor.device().memory_use()
    };
    let made = [6; 12].map(|idle| memory_after(idle).allocations_made);
    assert_eq!(made[8], made[11]);
    assert!(memory_after(64).bytes < 9 * MEBIBYTE);
}
