//! The generated textures of the water. Each is made once.

use std::sync::LazyLock;

use meniscus_frame::texture::generate;
use meniscus_graph::Asset;
use meniscus_numbers::water::patterns::{self, Pattern};

pub static FOAM: LazyLock<Asset> = LazyLock::new(|| texture("foam", patterns::foam()));
pub static DISTORTION: LazyLock<Asset> = LazyLock::new(|| texture("distortion", patterns::distortion()));
pub static LACE: LazyLock<Asset> = LazyLock::new(|| texture("lace", patterns::lace()));
pub static FROTH: LazyLock<Asset> = LazyLock::new(|| texture("froth", patterns::froth()));
pub static CAUSTICS: LazyLock<Asset> = LazyLock::new(|| texture("caustics", patterns::caustics()));

fn texture(name: &str, Pattern { size, texels }: Pattern) -> Asset {
    generate(name, size, |at| texels[(size.x * at.y + at.x) as usize])
}
