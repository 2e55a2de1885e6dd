//! Devices have only so much memory, and only so much patience.

use std::sync::Arc;
use std::time::Duration;

use glam::UVec2;
use meniscus_gpu::{Device, DeviceOptions, Format, ImageDesc, Shader, Shaders};
use meniscus_graph::{Bindings, Executor, Graph, Threads, Workload};

use crate::execution::executor;

const MEBIBYTE: u64 = 1 << 20;

/// Clears an image of `rows` KiB.
fn clearing(executor: &Executor, name: &str, rows: u32) -> Graph {
    let mut graph = Graph::new(&Arc::default(), executor.capabilities());
    let mut image = graph.image(name, ImageDesc::new(UVec2::new(256, rows), Format::R32Float));
    graph.zero("clear", &mut [&mut image]);
    graph.keep(image);
    graph
}

#[test]
fn a_picture_that_keeps_changing_size_holds_two_sets_of_targets_and_two_sizes_in_turn_allocate_nothing() {
    let mut executor = executor();
    let mut memory_after = |rows| {
        executor.run(clearing(&executor, "picture", rows)).unwrap();
        executor.device().memory_use()
    };
    let one = memory_after(4000).bytes;
    assert!((4001..4010).all(|rows| memory_after(rows).bytes < 2 * one + MEBIBYTE));
    let made = [100, 200, 100, 200, 100, 200, 100, 200].map(|rows| memory_after(rows).allocations_made);
    assert_eq!(made[3], made[7]);
}

#[test]
fn memory_kept_for_other_graphs_gives_way_and_what_cannot_fit_is_an_error() {
    let mut options = DeviceOptions::validated();
    options.memory_budget = Some(5 * MEBIBYTE);
    let mut executor = Executor::new(Device::open(&options).unwrap()).unwrap();
    let mut outcomes = Vec::new();
    for name in ["a", "b", "c", "a"] {
        outcomes.extend(executor.submit(clearing(&executor, name, 3072)).unwrap());
    }
    assert_eq!(outcomes.len() + executor.drain().unwrap().len(), 4);
    let refusal = executor.run(clearing(&executor, "huge", 8192)).unwrap_err().to_string();
    assert!(refusal.contains("no memory left for `huge`"), "{refusal}");
    executor.run(clearing(&executor, "a", 3072)).unwrap();
}

#[test]
fn a_dispatch_that_is_split_runs_each_invocation_once() {
    const COUNTING: &str = "layout(local_size_x = 4) in;
        layout(binding = 0) buffer Counts { uint counts[]; };
        void main() { counts[gl_GlobalInvocationID.y * 20u + gl_GlobalInvocationID.x] += 1u; }";
    let shaders = Arc::new(Shaders::default().with_source("count.comp", COUNTING));
    let mut executor = executor();
    for longest in [None, Some(Duration::ZERO), Some(Duration::from_millis(1))] {
        executor.longest_submission = longest;
        let mut graph = Graph::new(&shaders, executor.capabilities());
        let (mut counts, mut arguments) = (graph.buffer("counts", 4 * 140), graph.buffer("arguments", 12));
        graph.zero("clear", &mut [&mut counts]);
        graph.upload("arguments", &mut arguments, &[5_u32, 1, 1]);
        let mut workload = Workload::new(2e6);
        workload.most_groups = 5;
        for threads in [UVec2::new(20, 7).into(), Threads::Indirect(arguments)] {
            let bindings = Bindings::new().write("counts", &mut counts);
            graph.compute_in_parts("count", &Shader::new("count.comp"), &[&bindings], threads, workload);
            graph.may_pause(1e6);
        }
        let ticket = graph.download(counts);
        let mut outcome = executor.run(graph).unwrap();
        assert_eq!(outcome.take(ticket).to_vec::<u32>(), [&[2; 20][..], &[1; 120]].concat());
        assert!(outcome.passes.iter().all(|pass| pass.span.is_some()));
    }
}

#[test]
fn a_recording_splits_the_same_dispatches_among_the_passes_that_it_adds_and_leaves_out() {
    const FILLING: &str = "layout(local_size_x = 4) in;
        layout(binding = 0, r32f) writeonly uniform image2D ones;
        void main() { imageStore(ones, ivec2(gl_GlobalInvocationID.xy), vec4(1.0)); }";
    let (shaders, mut executor) = (Arc::new(Shaders::default().with_source("fill.comp", FILLING)), executor());
    executor.longest_submission = Some(Duration::ZERO);
    let (mut graph, size) = (Graph::new(&shaders, executor.capabilities()), UVec2::new(4, 3));
    for is_kept in [true, true, false, true] {
        let mut ones = graph.image("ones", ImageDesc::new(size, Format::R32Float));
        let bindings = Bindings::new().write("ones", &mut ones);
        graph.compute_in_parts("fill", &Shader::new("fill.comp"), &[&bindings], size, Workload::new(2e6));
        if is_kept {
            graph.keep(ones);
        }
    }
    let passes = executor.record(graph).unwrap().passes;
    assert_eq!(Vec::from_iter(passes.iter().map(|pass| pass.images[0].1.to_vec::<f32>())), [[1.0; 12]; 3]);
}
