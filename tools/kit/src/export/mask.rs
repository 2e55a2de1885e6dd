//! Where a frame shows a liquid, for `compare --mask`.

use meniscus_graph::recording::Recording;
use meniscus_player::Result;

use super::folder::Folder;
use crate::pixels::{Pixels, write_png};

/// It is white where any pass after the opaque one has changed the depth. Returns its path, unless none writes depth.
pub fn write(recording: &Recording, folder: &Folder) -> Result<Option<String>> {
    let images = recording.passes.iter().flat_map(|pass| &pass.images);
    let mut depths = images.filter(|(index, _)| &*recording.resources[*index].name == "target.depth");
    let Some([opaque, last]) = depths.next().zip(depths.next_back()).map(<[_; 2]>::from) else { return Ok(None) };
    let [opaque, last] = [opaque, last].map(|(_, depth)| Pixels::downloaded(depth));
    let texel = |(before, after)| if before == after { [0; 3] } else { [255; 3] };
    let bytes = Vec::from_iter(std::iter::zip(&opaque.texels, &last.texels).flat_map(texel));
    folder.write_with("data/liquid-mask.png", |file| write_png(file, last.size, &bytes)).map(Some)
}
