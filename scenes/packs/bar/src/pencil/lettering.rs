//! Capital letters in white pencil, for labels and scores.

use glam::{DVec2, Vec2, Vec4};
use meniscus_graph::Asset;
use meniscus_pack::{Problem, Result};

use super::{Sheet, premultiplied, rounded};

const MAX_LETTERS: usize = 40;
/// In steps of the glyphs' grid.
const CAPITAL_HEIGHT: f32 = 6.0;
const GAP: f32 = 1.7;
const MARGIN: f32 = 3.0;
const SLANT: f32 = 0.14;
/// Pixels in a step.
const STEP: f32 = 10.0;

/// Each stroke is a run of points, as one digit across and one up. After `~` it is a curve. `.` stands for -2.
#[rustfmt::skip]
const GLYPHS: [(char, &str); 46] = [
    ('A', "002640 1232"), ('B', "0006 ~06363303 ~03434000"), ('C', "~453606003041"), ('D', "0006 ~06464000"),
    ('E', "36060030 0323"), ('F', "360600 0323"), ('G', "~453606004043 4323"), ('H', "0006 4046 0343"),
    ('I', "0006"), ('J', "~36300001"), ('K', "0006 4602 1340"), ('L', "060030"), ('M', "0006225650"),
    ('N', "00064046"), ('O', "~26060020 ~26464020"), ('P', "0006 ~06464202"), ('Q', "~26060020 ~26464020 2240"),
    ('R', "0006 ~06464303 1340"), ('S', "~4536060442401001"), ('T', "0646 2620"), ('U', "~0600204046"),
    ('V', "062046"), ('W', "0610345066"), ('X', "0046 0640"), ('Y', "062346 2320"), ('Z', "06460040"),
    ('0', "~26060020 ~26464020"), ('1', "042620"), ('2', "~0516464300 0040"), ('3', "~0516464313 ~1343401001"),
    ('4', "30360242"), ('5', "461604 ~0444401001"), ('6', "~36060020 ~2040441402"), ('7', "064610"),
    ('8', "~260604424020 ~264644020020"), ('9', "~10404626 ~2606023244"), ('.', "0001"), (',', "110."),
    (':', "0102 0405"), ('!', "0602 0001"), ('?', "~051646442322 2021"), ('\'', "0604"), ('+', "0343 2125"),
    ('-', "0333"), ('%', "0046 0506 4041"), ('/', "0036"),
];

fn glyph(letter: char) -> Option<&'static str> {
    GLYPHS.iter().find(|(known, _)| *known == letter.to_ascii_uppercase()).map(|(_, strokes)| *strokes)
}

pub fn check(text: &str) -> Result<()> {
    match text.chars().find(|&letter| letter != ' ' && glyph(letter).is_none()) {
        Some(letter) => Err(Problem::new(format!("{letter:?} cannot be lettered. Use A to Z, digits and .,:!?'+-%/"))),
        None if text.len() > MAX_LETTERS => {
            Err(Problem::new(format!("this is over {MAX_LETTERS} letters. Shorten it")))
        }
        None => Ok(()),
    }
}

/// A line of text, which is lettered again only when it changes.
#[derive(Default)]
pub struct Sign(Option<(String, Asset, DVec2)>);

impl Sign {
    /// The texture of `text`, and half its size in heights of a capital.
    pub fn showing(&mut self, text: &str) -> Option<(&Asset, DVec2)> {
        if self.0.as_ref().is_none_or(|(shown, ..)| shown != text) {
            self.0 = (!text.is_empty()).then(|| letter(text)).map(|(texture, size)| (text.into(), texture, size));
        }
        self.0.as_ref().map(|(_, texture, half_size)| (texture, *half_size))
    }
}

fn letter(text: &str) -> (Asset, DVec2) {
    let (mut paths, mut left) = (Vec::new(), MARGIN);
    for letter in text.chars() {
        let mut width = if letter == ' ' { GAP } else { 0.0 };
        for stroke in glyph(letter).unwrap_or_default().split_whitespace() {
            let digits = stroke.trim_start_matches('~').as_bytes().as_chunks().0;
            let points =
                digits.iter().map(|pair: &[u8; 2]| Vec2::from(pair.map(|digit| f32::from(digit) - f32::from(b'0'))));
            width = points.clone().map(|point| point.x).fold(width, f32::max);
            let place = |at: Vec2| STEP * Vec2::new(left + at.x + SLANT * at.y, MARGIN + CAPITAL_HEIGHT - at.y);
            let path: Vec<_> = points.map(place).collect();
            paths.push(if stroke.starts_with('~') { rounded(&path) } else { path });
        }
        left += width + GAP;
    }
    let size = Vec2::new(left + MARGIN - GAP / 2.0, CAPITAL_HEIGHT + 2.0 * MARGIN);
    let mut sheet = Sheet::new((STEP * size).as_uvec2());
    paths.iter().for_each(|path| sheet.stroke(path, Vec4::ONE, 0.85 * STEP));
    (premultiplied("bar.sign", &sheet.image()), (size / CAPITAL_HEIGHT / 2.0).as_dvec2())
}
