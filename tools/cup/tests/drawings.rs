//! Drawings whose cavities are known from geometry.

use glam::Vec2;
use image::{ImageEncoder, Rgba, RgbaImage, imageops};
use meniscus_cup::{Cup, Options};
use meniscus_frame::noise::random;

const SIZE: [u32; 2] = [300, 320];
const RIM: f32 = 60.0;
const FLOOR: f32 = 260.0;
const AXIS: f32 = 130.0;

/// Of a tapered beaker.
fn half_width(y: f32) -> f32 {
    80.0 - 0.1 * (y - RIM)
}

/// The distance to the line of its walls and floor, and of its handle. It has no line across the top.
fn to_line(at: Vec2) -> f32 {
    let beyond = (at.x - AXIS).abs() - half_width(at.y);
    let wall = Vec2::new(beyond, at.y - at.y.clamp(RIM, FLOOR)).length();
    let floor = Vec2::new(beyond.max(0.0), at.y - FLOOR).length();
    let handle = if beyond > 0.0 { (at.distance(Vec2::new(205.0, 160.0)) - 48.0).abs() } else { f32::MAX };
    wall.min(floor).min(handle)
}

fn drawn(pixel: impl Fn(Vec2) -> [u8; 4]) -> RgbaImage {
    RgbaImage::from_fn(SIZE[0], SIZE[1], |x, y| Rgba(pixel(Vec2::new(x as f32, y as f32) + 0.5)))
}

fn green_key() -> RgbaImage {
    drawn(|at| match to_line(at) {
        ..2.0 => [40, 60, 45, 255],
        _ if (RIM..FLOOR).contains(&at.y) && (at.x - AXIS).abs() < half_width(at.y) => [20, 220, 30, 255],
        _ => [0; 4],
    })
}

/// On paper that is lit from one corner, with gaps in the line.
fn sketch(seed: u32) -> RgbaImage {
    let gaps = [0, 1, 2].map(|index| RIM + 30.0 + 150.0 * random(seed, index));
    drawn(|at| {
        let is_line = to_line(at) < 1.6 && gaps.iter().all(|gap| (at.y - gap).abs() > 2.0);
        let light =
            1.0 - 0.45 * random(seed, 3) * at.length() / 440.0 - 0.04 * random(seed, (at.x + 999.0 * at.y) as u32);
        let [red, green, blue] = [248.0, 243.0, 230.0].map(|it| (it * light * if is_line { 0.3 } else { 1.0 }) as u8);
        [red, green, blue, 255]
    })
}

fn assert_is_the_beaker(cup: &Cup, tolerance: f32) {
    let rows = cup.sprite.height() as f32;
    assert!((rows - (FLOOR - RIM)).abs() < 12.0, "the trim leaves {rows} rows");
    assert!(cup.sprite.width() > 195, "the handle is lost");
    for [y, left, right] in cup.file.profile.iter().map(|row| row.map(|it| it as f32)) {
        if (20.0..rows - 20.0).contains(&y) {
            assert!(((right - left) / 2.0 - half_width(y + RIM) + 2.0).abs() < tolerance, "{y}: {left} to {right}");
        }
    }
    let mask_reach = cup.mask.enumerate_pixels().filter(|(.., it)| it[0] > 0).map(|(x, ..)| x).max();
    assert!(mask_reach.is_some_and(|reach| reach < 165), "the handle's hole is in the mask");
}

#[test]
fn green_art_gives_an_eroded_mask_and_a_sprite_with_no_green() {
    let cup = Cup::find(&green_key(), &Options::default()).unwrap();
    assert_is_the_beaker(&cup, 1.5);
    let (row, width) = (100, cup.sprite.width());
    let masked: Vec<_> = (0..width).filter(|&x| cup.mask[(x, row)][0] > 0).collect();
    let clear_beside = |x: u32| (1..9).take_while(|step| cup.sprite[(x - step, row)][3] == 0).count();
    assert!(clear_beside(masked[0]) == 3 && masked.iter().all(|&x| cup.sprite[(x, row)][3] == 0));
    let [red, green, blue, alpha] = cup.sprite[(masked[0] - 4, row)].0;
    assert!(alpha == 255 && green == red.max(blue), "the spill beside the cavity is capped");
    assert_eq!(cup.files().unwrap(), Cup::find(&green_key(), &Options::default()).unwrap().files().unwrap());
}

#[test]
fn a_sketch_with_gaps_an_open_top_and_uneven_light_gives_the_same_cavity() {
    for seed in 0..6 {
        let cup = Cup::find(&sketch(seed), &Options::default()).unwrap();
        assert_is_the_beaker(&cup, 3.0);
        assert!(cup.sprite[(cup.sprite.width() - 1, 0)][3] < 16, "paper is left");
    }
}

#[test]
fn a_photo_saved_on_its_side_is_turned_by_its_exif() {
    // A little-endian TIFF header and one entry: orientation 6, which is a quarter turn clockwise.
    let exif = [b"II*\0\x08\0\0\0\x01\0".as_slice(), b"\x12\x01\x03\0\x01\0\0\0\x06\0\0\0\0\0\0\0"].concat();
    let file = tempfile::NamedTempFile::new().unwrap();
    let mut encoder = image::codecs::jpeg::JpegEncoder::new_with_quality(file.as_file(), 85);
    encoder.set_exif_metadata(exif).unwrap();
    encoder.encode_image(&imageops::rotate270(&sketch(1))).unwrap();
    assert_is_the_beaker(&Cup::open(file.path(), &Options::default()).unwrap(), 3.0);
}

#[test]
fn an_image_with_no_cup_says_what_was_looked_for() {
    let noise = drawn(|at| [(255.0 * random(1, (at.x + 999.0 * at.y) as u32)) as u8; 4]);
    for image in [drawn(|_| [255; 4]), drawn(|_| [0; 4]), RgbaImage::new(1, 1), noise] {
        let message = Cup::find(&image, &Options::default()).map(|cup| cup.file).unwrap_err().message;
        assert!(message.contains("green cavity") && message.contains("walls"));
    }
}

#[test]
fn the_shipped_cups_are_what_the_import_makes_of_their_drawings_and_a_stem_can_be_cropped() {
    let folder = |name| std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("../../scenes/packs/bar/cups").join(name);
    let mut options = Options::default();
    for name in ["tumbler", "stemmed", "stein"] {
        let cup = Cup::open(&folder(name).join("drawing.png"), &options).unwrap();
        assert!(cup.sprite == image::open(folder(name).join("sprite.png")).unwrap().into_rgba8(), "{name}");
        assert!(cup.mask == image::open(folder(name).join("mask.png")).unwrap().into_luma8(), "{name}");
    }
    options.crop_stem = true;
    let bowl = Cup::open(&folder("stemmed").join("drawing.png"), &options).unwrap();
    assert!(bowl.file.profile.last().unwrap()[0] > 0.88 * f64::from(bowl.sprite.height()));
}

/// A bowl of radius 80 about y = 90, on a stem `gap` wide that is drawn as two lines, and a foot.
fn goblet(gap: f32, is_bowl_closed: bool) -> RgbaImage {
    drawn(|at| {
        let at = at.with_x((at.x - 150.0).abs());
        let to_segment =
            |a: Vec2, b: Vec2| at.distance(a.lerp(b, ((at - a).dot(b - a) / a.distance_squared(b)).clamp(0.0, 1.0)));
        let corners = [[gap / 2.0, 169.0], [gap / 2.0, 270.0], [60.0, 295.0], [0.0, 295.0]].map(Vec2::from);
        let stem = corners.windows(2).map(|pair| to_segment(pair[0], pair[1])).fold(f32::MAX, f32::min);
        let bowl = match at.y {
            ..90.0 => to_segment(Vec2::new(80.0, 30.0), Vec2::new(80.0, 90.0)),
            _ if is_bowl_closed || at.x > gap / 2.0 => (at.distance(Vec2::new(0.0, 90.0)) - 80.0).abs(),
            _ => f32::MAX,
        };
        if stem.min(bowl) < 1.5 { [60, 55, 50, 255] } else { [245, 242, 232, 255] }
    })
}

#[test]
fn the_drink_stays_out_of_a_stem_that_is_drawn_as_two_lines_and_that_stem_can_be_cropped() {
    for (gap, is_bowl_closed) in [(8.0, false), (16.0, false), (30.0, false), (16.0, true)] {
        let (drawing, mut options) = (goblet(gap, is_bowl_closed), Options::default());
        let floor = Cup::find(&drawing, &options).unwrap().file.profile.last().unwrap()[0];
        assert!((floor - 140.0).abs() < 6.0, "a floor at {floor} with a gap of {gap}");
        options.crop_stem = true;
        assert!((134..150).contains(&Cup::find(&drawing, &options).unwrap().sprite.height()), "{gap}");
    }
}

#[test]
fn an_emblem_apart_from_the_outline_keeps_its_colour_and_has_drink_behind_it() {
    let (red, green, blue) = ([200, 30, 30, 255], [30, 170, 50, 255], [30, 60, 200, 255]);
    let on_paper = drawn(|at| if to_line(at) < 1.6 { [60, 55, 50, 255] } else { [250, 250, 250, 255] });
    for (plain, color, hole) in [
        (&on_paper, red, 0.0),
        (&on_paper, green, 0.0),
        (&on_paper, blue, 21.0),
        (&sketch(2), red, 0.0),
        (&green_key(), red, 0.0),
    ] {
        let is_emblem = |at: Vec2| (hole..25.0).contains(&at.distance(Vec2::new(AXIS, 160.0)));
        let drawing = drawn(|at| if is_emblem(at) { color } else { plain[(at.x as u32, at.y as u32)].0 });
        let cup = Cup::find(&drawing, &Options::default()).unwrap();
        assert_is_the_beaker(&cup, 3.0);
        let strongest = |pixel: &[u8; 4]| (0..3).max_by_key(|channel| pixel[*channel]);
        let painted = cup
            .sprite
            .enumerate_pixels()
            .filter(|(x, y, it)| it[3] > 200 && strongest(&it.0) == strongest(&color) && cup.mask[(*x, *y)][0] > 0);
        assert!(painted.count() as f32 > 0.7 * std::f32::consts::PI * (625.0 - hole * hole), "{color:?}");
    }
}
