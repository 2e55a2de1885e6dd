//! A cup: one that ships, or a folder that `meniscus cup` wrote.

mod file;
mod profile;
mod textures;

use std::io::{BufReader, Cursor};
use std::path::Path;
use std::sync::Arc;

use glam::{DVec2, UVec2};
use image::RgbaImage;
use meniscus_graph::Bindings;
use meniscus_pack::{Loader, Problem, Result, decode_image, files};

pub use self::file::CupFile;
pub use self::profile::{ML_PER_CUBIC_METRE, Profile, height_where};

/// The largest `cup.toml`, in mebibytes.
const MAX_FILE_SIZE: u64 = 1;

#[derive(Clone, Copy)]
pub struct Shipped {
    pub name: &'static str,
    images: [&'static [u8]; 2],
    text: &'static str,
}

macro_rules! shipped {
    ($($name:literal),+) => {[$(Shipped {
        name: $name,
        images: [
            include_bytes!(concat!("../../cups/", $name, "/sprite.png")),
            include_bytes!(concat!("../../cups/", $name, "/mask.png")),
        ],
        text: include_str!(concat!("../../cups/", $name, "/cup.toml")),
    }),+]};
}

pub const SHIPPED: [Shipped; 3] = shipped!("tumbler", "stemmed", "stein");

/// Its places are in metres from its foot: the bottom of the sprite, below the middle of the cavity.
#[derive(Debug)]
pub struct Cup {
    pub name: String,
    pub profile: Profile,
    /// The sprite's least and greatest corners.
    pub corners: [DVec2; 2],
    /// Its share of `bar/glass.glsl`.
    pub bindings: Bindings,
}

impl Cup {
    pub fn load(name: &str, loader: &mut Loader) -> Result<Arc<Self>> {
        if let Some(shipped) = SHIPPED.iter().find(|cup| cup.name.eq_ignore_ascii_case(name)) {
            return loader.cached(shipped.name, || {
                let [sprite, mask] = shipped.images.map(|bytes| decode_image(Cursor::new(bytes)));
                Self::new(shipped.name, &sprite?, &mask?, &CupFile::parse(shipped.text)?)
            });
        }
        let folder = name.strip_suffix("cup.toml").unwrap_or(name);
        let [sprite, mask, text] =
            CupFile::NAMES.map(|file| loader.path(&Path::new(folder).join(file).to_string_lossy()));
        if !text.is_file() {
            return Err(Problem::new(format!(
                "`{name}` is not tumbler, stemmed or stein, and there is no {}. `meniscus cup IMAGE -o DIR` makes a cup",
                text.display()
            )));
        }
        let stamps = [&sprite, &mask, &text].map(|path| (path, path.metadata().and_then(|it| it.modified()).ok()));
        loader.cached(stamps, || {
            let image =
                |path| decode_image(BufReader::new(files::open(path)?)).map_err(|it| Problem::in_file(path, it));
            let in_text = |problem| Problem::in_file(&text, problem);
            let file = CupFile::parse(&files::read_text(&text, MAX_FILE_SIZE)?).map_err(in_text)?;
            Self::new(name, &image(&sprite)?, &image(&mask)?, &file).map_err(in_text)
        })
    }

    fn new(name: &str, sprite: &RgbaImage, mask: &RgbaImage, file: &CupFile) -> Result<Self> {
        let size = UVec2::from(sprite.dimensions()).as_dvec2();
        let is_inside = |&[y, left, right]: &[f64; 3]| (0.0..=size.y).contains(&y) && 0.0 <= left && right <= size.x;
        if size.max_element() > CupFile::MAX_SIDE.into() {
            let limit = CupFile::MAX_SIDE;
            return Err(Problem::new(format!("its sprite is over {limit} pixels a side. Run `meniscus cup` again")));
        }
        if sprite.dimensions() != mask.dimensions() || !file.profile.iter().all(is_inside) {
            return Err(Problem::new("its sprite, mask and profile do not line up. Run `meniscus cup` again"));
        }

        let pixel = file.height / size.y;
        let [_, left, right] = file.profile[file.profile.len() / 2];
        let foot = DVec2::new(left.midpoint(right), size.y);
        let profile = file.in_metres(foot);
        let corners = [DVec2::new(-foot.x, 0.0), DVec2::new(size.x - foot.x, size.y)].map(|corner| corner * pixel);
        Ok(Self { name: name.into(), bindings: textures::bindings(sprite, mask, &profile, corners), profile, corners })
    }
}
