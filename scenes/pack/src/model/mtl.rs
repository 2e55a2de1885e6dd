//! The statements of an OBJ's material library that give a colour, an opacity or a texture.

use std::io::BufReader;
use std::path::{Path, PathBuf};

use glam::{Vec2, Vec3, Vec4};
use meniscus_frame::{Alpha, Lit, Wrap};

use crate::{Problem, Result};
use crate::{Texels, files, images};

/// In mebibytes.
const MAX_FILE_SIZE: u64 = 64;
/// The options of a map that take one word, and those that take up to three numbers.
const WORD_OPTIONS: [&str; 7] = ["-blendu", "-blendv", "-cc", "-clamp", "-colorspace", "-imfchan", "-type"];
const NUMBER_OPTIONS: [&str; 7] = ["-bm", "-boost", "-mm", "-o", "-s", "-t", "-texres"];

#[derive(Clone)]
pub struct Material {
    pub name: String,
    pub lit: Lit,
    /// What is done to the UVs, whose v runs up.
    pub scale: Vec2,
    pub offset: Vec2,
}

/// Adds the library and its textures to `files`.
pub fn read(path: &Path, files: &mut Vec<PathBuf>) -> Result<Vec<Material>> {
    files.push(path.into());
    if !path.exists() {
        // OBJ files often travel without it.
        tracing::warn!("{} is missing, so its materials are left out", path.display());
        return Ok(Vec::new());
    }
    let mut materials = Vec::<Material>::new();
    for (number, line) in (1..).zip(files::read_legible(path, MAX_FILE_SIZE)?.lines()) {
        let obeyed = match (first_word(line), materials.last_mut()) {
            (("newmtl", name), _) if !name.is_empty() => {
                let mut material = Material { name: name.into(), ..Material::grey() };
                material.lit.color = Vec4::ONE;
                materials.push(material);
                Ok(())
            }
            ((keyword, rest), Some(material)) if keyword.eq_ignore_ascii_case("map_Kd") => {
                material.map(rest, path, files)
            }
            ((keyword, rest), Some(material)) => material.paint(keyword, rest),
            _ => Ok(()),
        };
        obeyed.map_err(|problem| Problem::in_file(path, format!("line {number}: {problem}")))?;
    }
    Ok(materials)
}

fn first_word(text: &str) -> (&str, &str) {
    text.trim().split_once(char::is_whitespace).map_or((text.trim(), ""), |(word, rest)| (word, rest.trim_start()))
}

/// Takes up to three from the front.
fn numbers(text: &mut &str) -> Vec<f32> {
    let next = || {
        let (word, rest) = first_word(text);
        word.parse().ok().filter(|number: &f32| number.is_finite()).inspect(|_| *text = rest)
    };
    std::iter::from_fn(next).take(3).collect()
}

impl Material {
    pub fn grey() -> Self {
        let mut lit = Lit::default();
        (lit.color, lit.two_sided) = (Vec3::splat(0.6).extend(1.0), true);
        Self { name: String::new(), lit, scale: Vec2::ONE, offset: Vec2::ZERO }
    }

    fn paint(&mut self, keyword: &str, rest: &str) -> Result<()> {
        let color = &mut self.lit.color;
        match (keyword, &numbers(&mut rest.trim_start_matches("-halo"))[..]) {
            ("Kd", &[grey]) => *color = Vec3::splat(grey).extend(color.w),
            ("Kd", &[red, green, blue]) => *color = Vec4::new(red, green, blue, color.w),
            ("Kd", _) => return Err(Problem::new("`Kd` takes one number, or red, green and blue")),
            ("d", &[opacity, ..]) => color.w = opacity,
            ("d", _) => return Err(Problem::new("`d` takes a number from 0 to 1")),
            _ => {}
        }
        self.lit.alpha = if color.w < 1.0 { Alpha::Blended } else { Alpha::Opaque };
        Ok(())
    }

    /// `rest` has the options, and then a name that may hold spaces.
    fn map(&mut self, mut rest: &str, library: &Path, files: &mut Vec<PathBuf>) -> Result<()> {
        loop {
            let (option, mut after) = first_word(rest);
            if WORD_OPTIONS.contains(&option) {
                let word;
                (word, after) = first_word(after);
                if (option, word) == ("-clamp", "on") {
                    self.lit.sampling[0].wrap = [Wrap::Clamp; 2];
                }
            } else if NUMBER_OPTIONS.contains(&option) {
                let target = match option {
                    "-s" => &mut self.scale,
                    "-o" => &mut self.offset,
                    _ => &mut { Vec2::ZERO },
                };
                target.as_mut().iter_mut().zip(numbers(&mut after)).for_each(|(part, number)| *part = number);
            } else {
                break;
            }
            rest = after;
        }
        if rest.is_empty() {
            return Ok(());
        }
        let path = library.with_file_name("").join(rest.trim_matches('"').replace('\\', "/"));
        files.push(path.clone());
        let image =
            images::decode_as_stored(BufReader::new(files::open(&path)?)).map_err(|it| Problem::in_file(&path, it))?;
        self.lit.color_map = Some(images::to_texture(rest, &image, Texels::Color));
        Ok(())
    }
}
