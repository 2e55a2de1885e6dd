//! A hazard checker that shares no logic with the compiler: it tests every pair of uses of the same memory.

use meniscus_gpu::{Access, Layout, Transition};
use meniscus_graph::{Plan, PlanOptions};
use proptest::prelude::*;

use crate::random::{World, config, empty_graph, steps};

#[derive(Clone, Copy, Debug)]
enum Event {
    Use(Access),
    Barrier(Transition),
}

fn covers(scope: Access, access: Access) -> bool {
    scope.contains(Access::ANYTHING) || scope.contains(access)
}

/// The events of two frames in a row, each with its resource.
fn timeline(plan: &Plan) -> Vec<(usize, Event)> {
    let mut frame = Vec::new();
    for pass in plan.passes.iter().filter(|pass| !pass.culled) {
        frame.extend(pass.barriers.iter().map(|barrier| (barrier.resource, Event::Barrier(barrier.transition))));
        frame.extend(pass.uses.iter().map(|used| (used.resource, Event::Use(used.access))));
    }
    frame.extend(plan.final_barriers.iter().map(|barrier| (barrier.resource, Event::Barrier(barrier.transition))));
    frame.repeat(2)
}

fn check(plan: &Plan) -> Result<(), String> {
    let memory =
        |resource: usize| plan.allocations.iter().position(|it| it.resources.contains(&resource)).ok_or(resource);
    let events = timeline(plan);
    for resource in 0..plan.resources.len() {
        let shared: Vec<_> = events.iter().copied().filter(|&(other, _)| memory(other) == memory(resource)).collect();
        check_order(&shared)
            .and_then(|()| check_contents(plan, resource, &shared))
            .map_err(|fault| format!("{fault} in {shared:?}"))?;
    }
    Ok(())
}

/// Whatever changes the memory must be joined by a chain of barriers to every use before and after it.
fn check_order(events: &[(usize, Event)]) -> Result<(), String> {
    for (first, &(_, event)) in events.iter().enumerate() {
        let (mut reached, changes) = match event {
            Event::Use(access) => (Access::empty(), access.writes()),
            Event::Barrier(barrier) if barrier.from != barrier.to => (barrier.after, true),
            Event::Barrier(_) => continue,
        };
        for (second, &(_, later)) in events.iter().enumerate().skip(first + 1) {
            match later {
                Event::Barrier(barrier) => {
                    let waits_directly = matches!(event, Event::Use(access) if covers(barrier.before, access));
                    let chains = barrier.before.iter().any(|stage| covers(reached, stage))
                        || (barrier.before.contains(Access::ANYTHING) && !reached.is_empty());
                    if waits_directly || chains {
                        reached |= barrier.after;
                    } else if barrier.from != barrier.to {
                        return Err(format!("layout change {second} races with event {first}"));
                    }
                }
                Event::Use(access) if (changes || access.writes()) && !covers(reached, access) => {
                    return Err(format!("use {second} races with event {first}"));
                }
                Event::Use(_) => {}
            }
        }
    }
    Ok(())
}

/// Each use finds its own resource in the memory, in the right layout.
fn check_contents(plan: &Plan, resource: usize, events: &[(usize, Event)]) -> Result<(), String> {
    let planned = &plan.resources[resource];
    let (mut layout, mut intact) = if planned.transient { (Layout::Undefined, false) } else { (Layout::Sampled, true) };
    for (index, &(owner, event)) in events.iter().enumerate() {
        match event {
            _ if owner != resource => (layout, intact) = (Layout::Undefined, false),
            Event::Barrier(barrier) if barrier.from == Layout::Undefined => (layout, intact) = (barrier.to, false),
            Event::Barrier(barrier) if planned.shape.is_image() && barrier.from != layout => {
                return Err(format!("barrier {index} starts from the wrong layout"));
            }
            Event::Barrier(barrier) => layout = barrier.to,
            Event::Use(access) if planned.shape.is_image() && access.layout() != Some(layout) => {
                return Err(format!("use {index} finds the wrong layout"));
            }
            Event::Use(access) if access.writes() => intact = true,
            Event::Use(_) if !intact => return Err(format!("use {index} reads lost contents")),
            Event::Use(_) => {}
        }
    }
    Ok(())
}

fn plan_of(steps: &[crate::random::Step], options: PlanOptions) -> Plan {
    let mut graph = empty_graph();
    World::new().declare(&mut graph, steps);
    graph.compile(options).unwrap()
}

proptest! {
    #![proptest_config(config(400))]

    #[test]
    fn no_plan_has_a_hazard(steps in steps(), cull: bool, alias: bool) {
        prop_assert_eq!(check(&plan_of(&steps, PlanOptions::new(cull, alias))), Ok(()));
    }

    /// This shows both that the checker bites and that the compiler adds no barrier for nothing.
    #[test]
    fn every_barrier_between_two_passes_is_needed(steps in steps(), chosen: prop::sample::Index) {
        let mut plan = plan_of(&steps, PlanOptions::default());
        let places = plan.passes.iter().enumerate().flat_map(|(pass, it)| (0..it.barriers.len()).map(move |at| (pass, at)));
        let between = |&(pass, at): &(usize, usize)| !plan.passes[pass].barriers[at].transition.before.contains(Access::ANYTHING);
        let places: Vec<_> = places.filter(between).collect();
        prop_assume!(!places.is_empty());
        let &(pass, at) = chosen.get(&places);
        plan.passes[pass].barriers.remove(at);
        prop_assert!(check(&plan).is_err());
    }
}

#[test]
fn a_chain_needs_two_images_and_a_dead_end_is_culled() {
    let chain = [(0, [1, 0, 0]), (2, [2, 1, 0]), (2, [3, 2, 0]), (2, [4, 3, 0]), (2, [1, 2, 0]), (9, [0, 4, 0])];
    let plan = plan_of(&chain, PlanOptions::default());
    assert_eq!(
        plan.passes.iter().map(|pass| pass.culled).collect::<Vec<_>>(),
        [false, false, false, false, true, false]
    );
    assert_eq!((plan.transient_bytes(), plan.bytes_saved_by_aliasing()), (8, 8));

    let plain = plan_of(&chain, PlanOptions::new(false, false));
    assert!(plain.passes.iter().all(|pass| !pass.culled));
    assert_eq!((plain.transient_bytes(), plain.bytes_saved_by_aliasing()), (16, 0));
}
