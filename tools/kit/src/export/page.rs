//! The page that walks through a frame. Ids and paths are safe as they are; all other text is escaped.

use meniscus_player::output::escape_html;
use serde_json::{Value, json};

use crate::manifest::{Binding, BindingKind, Call, Groups, Manifest, Pass, Reference, Resource, Shape, Vectors, Work};

pub const FILE: &str = "index.html";

pub fn html(kit: &Manifest) -> String {
    let Manifest { size: [width, height], time, version, .. } = kit;
    let (scene, device, style) = (escape_html(&kit.scene), escape_html(&kit.device), include_str!("page.css"));
    let result = kit.passes.iter().flat_map(|pass| &pass.images).last().map_or("", |image| &image.png);
    let contents = each(&kit.passes, |Pass { id, .. }| format!("<a href='#{id}'>{id}</a>"));
    let scene_file = &kit.scene_file;
    let mask = each(&kit.liquid_mask, |mask| {
        format!(" <a href='{mask}'>A mask</a> for <code>--mask</code> shows where the liquids are.")
    });
    let notes = each(&kit.notes, |note| format!("<li>{}</li>", escape_html(note)));
    let (passes, data) = (each(&kit.passes, |it| pass(kit, it)), data(kit));
    let vectors = each(&kit.vectors, |Vectors { file, source, summary, .. }| {
        format!(
            "<h3><a href='{file}'>{file}</a> <small>from <a href='{source}'>{source}</a></small></h3>{}",
            prose(summary)
        )
    });
    format!(
        "<!doctype html>
<html lang='en'>
<meta charset='utf-8'>
<meta name='viewport' content='width=device-width, initial-scale=1'>
<title>{scene}: a Meniscus port kit</title>
<style>{style}</style>
<nav><a href='#top'>The frame</a>{contents}<a href='#data'>Data</a><a href='#vectors'>Test vectors</a></nav>
<main>
<header id='top'>
<h1>{scene}</h1>
<p class='facts'>{width}x{height} at {time} s, drawn by {device}. Kit version {version}.</p>
<img src='{result}' alt='The finished frame'>
<p>These are the frame's passes in order, each with the images as it left them. <a href='kit.json'>kit.json</a> has
every draw and value. Save your port's images under the same names, and <code>meniscus compare KIT FOLDER</code> finds
the first pass that differs. <a href='{scene_file}'>The scene</a> has its camera, light and materials.{mask}</p>
<ul>{notes}</ul>
</header>
{passes}
<section id='data'><h2>The data that the frame starts from</h2>{data}</section>
<section id='vectors'><h2>Test vectors</h2>{vectors}</section>
</main>
</html>
"
    )
}

fn pass(kit: &Manifest, pass: &Pass) -> String {
    let (what, mut calls): (_, Vec<&Call>) = match &pass.work {
        Work::Render { draws, .. } => {
            let triangles = draws.iter().map(|draw| draw.count as usize / 3).sum();
            let what = format!("{}, {}", counted(draws.len(), "draw"), counted(triangles, "triangle"));
            (what, draws.iter().map(|draw| &draw.call).collect())
        }
        Work::Compute { call, groups: Groups::Direct([x, y, z]) } => (format!("{x}x{y}x{z} workgroups"), vec![call]),
        Work::Compute { call, groups: Groups::Indirect(buffer) } => (format!("workgroups from {buffer}"), vec![call]),
        Work::Copy { .. } => ("a copy".into(), Vec::new()),
        Work::Zero { .. } => ("a fill with zeros".into(), Vec::new()),
        Work::Upload { file, .. } => (format!("an upload of <a href='{file}'>{file}</a>"), Vec::new()),
    };
    let mut seen = std::collections::HashSet::new();
    calls.retain(|call| seen.insert(&call.pipeline));

    let last_stages = calls.iter().filter_map(|call| kit.pipelines[&call.pipeline].shaders.last());
    let mut summaries: Vec<_> = last_stages.map(|shader| &kit.shaders[shader].summary).collect();
    summaries.retain(|summary| seen.insert(summary));
    let writer = |resource: &&String| {
        let earlier = kit.passes.iter().take_while(|earlier| earlier.id != pass.id);
        let link = |writer: &Pass| format!("<a href='#{}'>{resource}</a>", writer.id);
        earlier.filter(|earlier| earlier.writes.contains(resource)).last().map(link)
    };
    let inputs: Vec<_> = pass.reads.iter().filter_map(|resource| writer(&resource)).collect();
    let inputs = if inputs.is_empty() { String::new() } else { format!("Reads {}. ", inputs.join(", ")) };
    format!(
        "<section id='{}'><h2>{} <small>{what}</small></h2>{}<p class='facts'>{inputs}Writes {}.</p>{}{}</section>",
        pass.id,
        escape_html(&pass.name),
        each(summaries, |summary| prose(summary)),
        pass.writes.join(", "),
        if pass.images.is_empty() {
            String::new()
        } else {
            format!("<div class='pictures'>{}</div>", each(&pass.images, picture))
        },
        each(calls, |call| pipeline(kit, call)),
    )
}

fn picture(Reference { name, png, exr, .. }: &Reference) -> String {
    let exact = each(exr, |exr| format!("<a href='{exr}'>EXR</a>"));
    format!(
        "<figure><a href='{png}'><img src='{png}' alt='{name}' loading='lazy'></a><figcaption>{name} {exact}</figcaption></figure>"
    )
}

/// A pipeline, with the bindings of the first draw or dispatch that uses it in a pass.
fn pipeline(kit: &Manifest, call: &Call) -> String {
    let pipeline = &kit.pipelines[&call.pipeline];
    let shaders = each(&pipeline.shaders, |id| {
        let shader = &kit.shaders[id];
        let files = each(&shader.files, |(language, file)| format!("<a href='{file}'>{language}</a>"));
        row(&[id, &format!("<a href='{}'>source</a> {files}", shader.sources[0])])
    });
    let state =
        each(json!(pipeline.state).as_object().into_iter().flatten(), |(key, value)| row(&[key, &shown(value)]));
    let bindings = each(&pipeline.bindings, |Binding { set, binding, name, kind, .. }| {
        let id = call.bindings[name].as_str().unwrap_or_default();
        let contents = match kind {
            BindingKind::Uniforms => uniforms(kit, id),
            BindingKind::Sampler => shown(&kit.samplers[id]),
            _ => format!("{id}: {}", shape(&kit.resources[id])),
        };
        row(&[&format!("{set}, {binding}"), name, &contents])
    });
    let heads = "<tr><th>Set, binding<th>Name<th>Contents";
    format!(
        "<details><summary>{}</summary><table>{shaders}{state}</table><table>{heads}{bindings}</table></details>",
        call.pipeline
    )
}

fn uniforms(kit: &Manifest, id: &str) -> String {
    let block = &kit.uniforms[id];
    let members = each(&block.members, |it| {
        row(&[
            &it.member.offset.to_string(),
            &escape_html(&it.member.name),
            &shown(&it.value),
            &escape_html(it.note.as_deref().unwrap_or_default()),
        ])
    });
    let heads = "<tr><th>Offset<th>Member<th>Value<th>Note";
    format!("<details><summary>{id}: {} bytes</summary><table>{heads}{members}</table></details>", block.bytes)
}

fn data(kit: &Manifest) -> String {
    let textures = each(&kit.resources, |(id, resource)| {
        each(&resource.preview, |png| {
            format!("<figure><img src='{png}' alt='' loading='lazy'><figcaption>{id}</figcaption></figure>")
        })
    });
    let files = each(&kit.resources, |(_, resource)| {
        each(&resource.file, |file| row(&[&format!("<a href='{file}'>{file}</a>"), &shape(resource)]))
    });
    format!("<div class='pictures textures'>{textures}</div><table>{files}</table>")
}

fn shape(resource: &Resource) -> String {
    match &resource.shape {
        Shape::Buffer { bytes } => counted(*bytes as usize, "byte"),
        Shape::Part { of, part } => {
            format!(
                "level {} of {}{of}",
                part.level,
                part.layer.map(|it| format!("layer {it} of ")).unwrap_or_default()
            )
        }
        Shape::Image(image) => {
            let (samples, levels) =
                (counted(image.samples as usize, "sample"), counted(image.levels as usize, "level"));
            let depth = image.depth.or(image.layers).map(|depth| format!("x{depth}")).unwrap_or_default();
            format!("{}x{}{depth} {}, {samples}, {levels}", image.width, image.height, shown(&json!(image.format)))
        }
    }
}

fn each<T>(items: impl IntoIterator<Item = T>, html: impl FnMut(T) -> String) -> String {
    Vec::from_iter(items.into_iter().map(html).filter(|html| !html.is_empty())).join("\n")
}

fn row(cells: &[&String]) -> String {
    format!("<tr>{}", each(cells, |cell| format!("<td>{cell}")))
}

fn counted(count: usize, thing: &str) -> String {
    format!("{count} {thing}{}", if count == 1 { "" } else { "s" })
}

fn shown(value: &Value) -> String {
    escape_html(&value.to_string().replace('"', "").replace(',', ", ").replace(':', ": ").replace("null", "none"))
}

/// A comment as a paragraph, with what it has in backticks as code.
fn prose(comment: &str) -> String {
    let part =
        |(index, part)| if index % 2 == 1 { format!("<code>{}</code>", escape_html(part)) } else { escape_html(part) };
    format!("<p>{}</p>", String::from_iter(comment.split('`').enumerate().map(part)))
}
