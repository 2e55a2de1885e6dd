//! Each mistake is reported with its pass and its resource.

use glam::{UVec2, UVec3};
use meniscus_gpu::{Format, ImageDesc, Load, Part, Shader};
use meniscus_graph::{Bindings, Graph, Image, Persistent, PlanOptions, Targets};

use crate::execution::executor;
use crate::random::{compute, draw, empty_graph, pixel};

const STORE: &str = "imageStore(image_out, ivec2(0), vec4(1))";

/// `mistake` gets a written image named `a` and an unwritten one named `b`.
#[track_caller]
fn assert_reported(expected: &str, mistake: impl FnOnce(&mut Graph, Image, Image)) {
    let mut graph = empty_graph();
    let (mut a, b) = (graph.image("a", pixel()), graph.image("b", pixel()));
    graph.zero("prepare", &mut [&mut a]);
    mistake(&mut graph, a, b);
    let message = graph.compile(PlanOptions::default()).unwrap_err().to_string();
    assert!(message.starts_with(&format!("the pass `bad` {expected}")), "{message}");
}

#[test]
fn handles_must_be_written_current_and_of_this_graph() {
    assert_reported("reads `b` before", |graph, mut a, b| graph.copy("bad", b, &mut a));
    assert_reported("uses a handle to `a` from before `again`", |graph, a, mut b| {
        graph.zero("again", &mut [&mut { a }]);
        graph.copy("bad", a, &mut b);
    });
    assert_reported("uses a handle to `a` whose write", |graph, mut a, mut b| {
        Bindings::new().write("image_out", &mut a);
        graph.copy("bad", a, &mut b);
    });
    assert_reported("binds `source` to a resource of another graph", |graph, _, mut b| {
        graph.copy("bad", empty_graph().image("elsewhere", pixel()), &mut b);
    });
}

#[test]
fn bindings_must_match_the_shader() {
    assert_reported("binds nothing to `image_out`", |graph, _, _| {
        graph.compute("bad", &compute(STORE), &[], UVec3::ONE)
    });
    assert_reported("binds `a` to `image_out`, which takes a handle bound with `write`", |graph, a, _| {
        graph.compute("bad", &compute(STORE), &[&Bindings::new().read("image_out", a)], UVec3::ONE);
    });
    assert_reported("binds `a` to `sum`, which takes a buffer", |graph, mut a, _| {
        graph.compute("bad", &compute("sum[0] = 1"), &[&Bindings::new().write("sum", &mut a)], UVec3::ONE);
    });
}

#[test]
fn targets_and_copies_must_fit() {
    assert_reported("uses `a` in two ways", |graph, mut a, _| {
        let mut numbers = graph.buffer("numbers", 16);
        graph.zero("fill", &mut [&mut numbers]);
        let feedback = Bindings::new().read("sampled", a).read("numbers", numbers);
        draw(graph, "bad", Targets::new().color(&mut a, Load::Keep), &feedback);
    });
    assert_reported("needs `a` and `large` to have the same size", |graph, a, _| {
        let mut large = graph.image("large", ImageDesc::new(UVec2::splat(2), Format::R32Float));
        graph.copy("bad", a, &mut large);
    });
    assert_reported("goes past the end of `small`", |graph, _, _| {
        let mut small = graph.buffer("small", 4);
        graph.upload("bad", &mut small, &[1_u32, 2]);
    });
}

#[test]
fn a_buffer_must_hold_what_its_shader_is_said_to_reach() {
    assert_reported("goes past the end of `small`", |graph, _, _| {
        let mut small = graph.buffer("small", 4);
        graph.zero("fill", &mut [&mut small]);
        let bindings = Bindings::new().write("sum", &mut small).needing("sum", 8);
        graph.compute("bad", &compute("sum[1] = 1"), &[&bindings], UVec3::ONE);
    });
}

#[test]
fn images_and_their_parts_must_exist() {
    let store = |desc: ImageDesc, part: Option<Part>| {
        move |graph: &mut Graph, _, _| {
            let (set, mut image) = (Bindings::new(), graph.image("it", desc));
            let set = match part {
                Some(part) => set.write_part("image_out", &mut image, part),
                None => set.write("image_out", &mut image),
            };
            graph.compute("bad", &compute(STORE), &[&set], UVec3::ONE);
        }
    };
    let takes = |what: &str| format!("binds `it` to `image_out`, which takes {what}");
    assert_reported(
        "uses the image `it`, which cannot be made",
        store(ImageDesc::new(UVec2::ZERO, Format::R32Float), None),
    );
    assert_reported(&takes("an image of the format"), store(ImageDesc::new(UVec2::ONE, Format::Rgba8), None));
    assert_reported(&takes("one layer"), store(pixel().with_layers(2), None));
    assert_reported(&takes("a level or layer that it has"), store(pixel(), Some(Part::level(1))));
    assert_reported(&takes("a level or layer that it has"), store(pixel().with_layers(2), Some(Part::layer(2, 0))));
    assert_reported("uses `a` in two ways", |graph, mut a, _| {
        let same =
            Bindings::new().read_part("loaded", a, Part::level(0)).write_part("image_out", &mut a, Part::level(0));
        graph.compute(
            "bad",
            &compute("imageStore(image_out, ivec2(0), imageLoad(loaded, ivec2(0)))"),
            &[&same],
            UVec3::ONE,
        );
    });
}

#[test]
fn a_format_that_the_device_cannot_store_to_is_blamed_on_the_pass_that_tries() {
    let (mut executor, desc) = (executor(), ImageDesc::new(UVec2::ONE, Format::Depth32Float));
    for is_lasting in [false, true] {
        let mut graph = empty_graph();
        let mut image =
            if is_lasting { graph.persistent(&Persistent::new("it", desc)) } else { graph.image("it", desc) };
        graph.zero("harmless", &mut [&mut image]);
        graph.compute(
            "bad",
            &Shader::new("any_format.comp"),
            &[&Bindings::new().write("image", &mut image)],
            UVec3::ONE,
        );
        graph.keep(image);
        let message = executor.run(graph).unwrap_err().to_string();
        assert!(message.starts_with("the pass `bad`"), "{message}");
    }
    executor.device().validation().check().unwrap();
}

#[test]
fn a_ticket_serves_only_its_own_graph() {
    let [(graph, own), (_, other)] = [(); 2].map(|()| {
        let mut graph = empty_graph();
        let ticket = graph.download(&meniscus_graph::Asset::buffer("seven", &[7_u32]));
        (graph, ticket)
    });
    let mut outcome = executor().run(graph).unwrap();
    assert!(outcome.try_take(other).unwrap_err().to_string().starts_with("the pass `download` has no download"));
    assert_eq!(outcome.take(own).to_vec::<u32>(), [7]);
}

#[test]
fn names_stay_text_in_dot() {
    let mut graph = empty_graph();
    let mut image = graph.image("x\"]; evil [label=\"\\N", pixel());
    graph.zero("line\nbreak", &mut [&mut image]);
    let dot = graph.compile(PlanOptions::default()).unwrap().to_dot();
    assert!(dot.contains(r#"label="x\"]; evil [label=\"\\N\n1x1x1"#) && dot.contains("line break"), "{dot}");
}
