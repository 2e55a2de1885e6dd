//! What passes from one graph to the next does so on submission alone.

use glam::UVec3;
use meniscus_graph::{Bindings, Error, Executor, Graph, History, Ledger, Ticket};

use crate::execution::executor;
use crate::random::{compute, empty_graph, pixel};

/// Adds 1 to what the frame before left.
fn count_on(history: &History) -> (Graph, Ticket) {
    let mut graph = empty_graph();
    let (before, mut now) = graph.history(history);
    let set = Bindings::new().read("loaded", before).write("image_out", &mut now);
    graph.compute(
        "count",
        &compute("imageStore(image_out, ivec2(0), imageLoad(loaded, ivec2(0)) + 1.0)"),
        &[&set],
        UVec3::ONE,
    );
    let ticket = graph.download(now);
    (graph, ticket)
}

#[test]
fn a_history_holds_the_last_frame_that_was_submitted_and_wrote_it() {
    let (mut executor, history) = (executor(), History::new("count", pixel()));
    for expected in [1.0, 2.0, 3.0, 4.0] {
        let (graph, ticket) = count_on(&history);
        drop(count_on(&history));
        let mut only_asks = empty_graph();
        only_asks.history(&history);
        executor.submit(only_asks).unwrap();
        assert_eq!(executor.run(graph).unwrap().take(ticket).to_vec::<f32>(), [expected]);
    }
}

#[test]
fn a_ledger_changes_only_with_a_graph_that_is_submitted_and_only_on_its_executor() {
    let (mut other, mut executor, ledger) = (executor(), executor(), Ledger::new("the count"));
    let step = |executor: &Executor| {
        let (mut graph, count) = (empty_graph(), executor.committed(&ledger));
        graph.commit(&ledger, count.as_deref().unwrap_or(&0) + 1);
        count.into_iter().for_each(|count| graph.rely_on(&ledger, count));
        graph
    };
    executor.run(step(&executor)).unwrap();
    let [first, second, elsewhere, mut failing] = [(); 4].map(|()| step(&executor));
    failing.compute("unbound", &compute("sum[0] = 1"), &[], UVec3::ONE);
    assert!(executor.run(failing).is_err() && ledger.is_pending());
    assert_eq!(executor.committed(&ledger).as_deref(), Some(&1));

    executor.run(first).unwrap();
    assert!(matches!(executor.run(second), Err(Error::Outdated("the count"))));
    assert!(matches!(other.run(elsewhere), Err(Error::Outdated(_))));
    assert!(!ledger.is_pending() && other.committed(&ledger).is_none());
    assert_eq!(executor.committed(&ledger).as_deref(), Some(&2));
}

#[test]
fn graphs_submitted_aside_cost_no_other_its_outcome() {
    let (mut executor, history) = (executor(), History::new("count", pixel()));
    let (mut tickets, mut outcomes) = (Vec::new(), Vec::new());
    for asides in [0, 3, 1, 0] {
        (0..asides).for_each(|_| executor.submit_aside(count_on(&history).0).unwrap());
        let (graph, ticket) = count_on(&history);
        tickets.push(ticket);
        outcomes.extend(executor.submit(graph).unwrap());
    }
    outcomes.extend(executor.drain().unwrap());
    let counts =
        std::iter::zip(&mut outcomes, tickets).map(|(outcome, ticket)| outcome.take(ticket).to_vec::<f32>()[0]);
    assert_eq!(Vec::from_iter(counts), [1.0, 5.0, 7.0, 8.0]);
}
