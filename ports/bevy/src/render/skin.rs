//! The passes that build a skin's field.

use glam::UVec3;
use meniscus_numbers::orbs::skin::{Blur, FIRST_CLAIMS, Layout, NODES, TEXELS, TINT_TEXELS, bulk};
use meniscus_numbers::orbs::{Skin, Survey};

use crate::gpu::{Passes, Set, Shape, Threads};

/// At least `count` workgroups of `size` invocations.
fn workgroups(count: u32, size: u32) -> Threads<'static> {
    let rows = count.div_ceil(1 << 15);
    Threads::Grid(UVec3::new(size * count.div_ceil(rows), rows, 1))
}

/// Returns `group`, a set 1, with the built field in it.
pub fn build(passes: &mut Passes, name: &str, skin: &Skin, survey: &Survey, group: Set) -> Set {
    let Layout { bricks, slots, atlas_size, uniforms } = Layout::new(skin, survey);
    let (room, places, count) = (u64::from(bricks), u64::from(slots), survey.count);
    let mut kept = group
        .values(uniforms)
        .texture("atlas", &passes.gpu.store.texture(&format!("{name} atlas"), Shape::volume(atlas_size)));
    for (table, bytes) in [("keys", 4 * places), ("entries", 8 * NODES * places), ("summary", 48 + 32 * places)] {
        kept = kept.buffer(table, &passes.zeroed(&format!("{name} {table}"), bytes));
    }
    let masses = passes.zeroed("masses", 4 * NODES * room);
    let [fine, fullness, wide, field] =
        ["fine", "fullness", "wide", "field"].map(|it| passes.gpu.store.buffer(it, masses.size()));
    let set = kept.clone().buffer("bricks", &passes.zeroed("bricks", 16 + 16 * room)).values(bulk(skin, survey));
    let set = set.buffer("neighbors", &passes.gpu.store.buffer("neighbors", 4 * 27 * room)).buffer("masses", &masses);
    let set = set.buffer("fine", &fine).buffer("fullness", &fullness).buffer("wide", &wide).buffer("field", &field);

    for stride in [count.div_ceil(FIRST_CLAIMS), 1] {
        passes.compute(
            "skin/claim.comp",
            &[],
            &set.clone().value("stride", stride),
            Threads::Items(count.div_ceil(stride)),
        );
    }
    passes.compute("skin/link.comp", &[], &set, Threads::Items(27 * bricks));
    passes.compute("skin/splat.comp", &[], &set, Threads::Items(3 * count));
    for (blur, flag, sharp, blurred) in
        [(Blur::fine(), "FINE", &masses, &fine), (Blur::wide(skin), "", &fullness, &wide)]
    {
        let own = set.clone().values(blur.uniforms).buffer("sharp", sharp).buffer("blurred", blurred);
        passes.compute("skin/blur.comp", &[flag, &format!("RADIUS={}", blur.radius)], &own, workgroups(bricks, 128));
    }
    passes.compute("skin/fit.comp", &[], &set.clone().values(Blur::wide(skin).uniforms), workgroups(bricks, 256));
    passes.compute("skin/pack.comp", &[], &set, workgroups(bricks, 256));
    passes.compute("skin/summarise.comp", &[], &set, workgroups(slots, 64));
    if !set.has("details") {
        return kept;
    }
    let tints = passes.gpu.store.texture(&format!("{name} tints"), Shape::volume(atlas_size / TEXELS * TINT_TEXELS));
    let set = set.buffer("dyes", &passes.zeroed("dyes", 16 * 64 * room)).texture("tints", &tints);
    passes.compute("skin/dye.comp", &[], &set, Threads::Items(4 * count));
    passes.compute("skin/pack_tints.comp", &[], &set, workgroups(bricks, TINT_TEXELS.pow(3)));
    kept.texture("tints", &tints)
}
