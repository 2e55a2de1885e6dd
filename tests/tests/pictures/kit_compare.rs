//! Comparisons of images whose difference is known.

use std::fs;
use std::path::Path;

use image::{Rgb, RgbImage, imageops};
use meniscus_kit::{Comparer, Difference, Slip};
use meniscus_player::Shot;
use meniscus_tests::Studio;

const SCENE: &str = "camera = { position = [1, 1.5, 4], target = [0, 0.3, 0] }
    mesh = [
        { shape = 'plane', size = [9, 1, 9], color = '#c8a060' },
        { shape = 'sphere', position = [0.5, 0.5, 0], color = '#b03020' },
    ]";

fn compare(comparer: &Comparer, folder: &Path, reference: &RgbImage, port: &RgbImage) -> Difference {
    let paths = [(reference, "reference.png"), (port, "port.png")].map(|(image, name)| {
        image.save(folder.join(name)).expect("a writable folder");
        folder.join(name)
    });
    comparer.compare(&paths[0], &paths[1]).expect("a report").images.remove(0)
}

fn mapped(image: &RgbImage, change: impl Fn([f32; 3]) -> [f32; 3]) -> RgbImage {
    RgbImage::from_fn(image.width(), image.height(), |x, y| {
        Rgb(change(image[(x, y)].0.map(|byte| f32::from(byte) / 255.0)).map(|it| (255.0 * it).round() as u8))
    })
}

fn save_depth(path: &Path, depth: impl Fn(usize, usize) -> f32 + Sync) {
    use exr::prelude::{Image, SpecificChannels, WritableImage};
    let channel = SpecificChannels::build().with_channel("Z").with_pixel_fn(|at| (depth(at.x(), at.y()),));
    Image::from_channels((96, 54), channel).write().to_file(path).expect("a writable folder");
}

#[test]
fn each_usual_slip_is_named_and_no_other_difference_is() {
    let mut studio = Studio::default();
    let photo = studio.photo(SCENE, &["render.shadow_size=256"], [96, 54]);
    let byte = |x, y| Rgb(photo.colors[(96 * y + x) as usize].to_array().map(|it| (255.0 * it).round() as u8));
    let picture = RgbImage::from_fn(96, 54, byte);
    // A plain gamma stands for sRGB, as it does in many engines.
    let gamma = |power: f32| mapped(&picture, |color| color.map(|it| it.powf(power)));
    let swapped = |image: &RgbImage| mapped(image, |[r, g, b]| [b, g, r]);
    for (port, slips) in [
        (imageops::flip_vertical(&picture), &[Slip::UpsideDown][..]),
        (gamma(1.0 / 2.2), &[Slip::SrgbTwice]),
        (gamma(2.2), &[Slip::SrgbMissing]),
        (swapped(&picture), &[Slip::RedBlueSwapped]),
        (swapped(&imageops::flip_vertical(&gamma(2.2))), &[Slip::UpsideDown, Slip::SrgbMissing, Slip::RedBlueSwapped]),
        (imageops::flip_horizontal(&picture), &[]),
        (mapped(&picture, |[r, g, b]| [r, 0.7 * g, b]), &[]),
    ] {
        let difference = compare(&Comparer::default(), studio.folder(), &picture, &port);
        assert!(difference.diverges && difference.slips == slips, "{slips:?}: {difference:?}");
    }

    let (reference, port) = (studio.folder().join("reference.exr"), studio.folder().join("port.exr"));
    let device_depth = |x: usize, y: usize| 0.05 / photo.depths[96 * y + x];
    save_depth(&reference, device_depth);
    type Depths<'a> = &'a (dyn Fn(usize, usize) -> f32 + Sync);
    let ports: [(Depths, &[_]); 4] = [
        (&|x, y| 1.0 - device_depth(x, y), &[Slip::DepthReversed]),
        (&|x, y| device_depth(x, 53 - y), &[Slip::UpsideDown]),
        (&|x, y| 1.0 - device_depth(x, 53 - y), &[Slip::UpsideDown, Slip::DepthReversed]),
        (&|x, y| 1.05 * device_depth(x, y), &[]),
    ];
    for (depth, slips) in ports {
        save_depth(&port, depth);
        let report = Comparer::default().compare(&reference, &port).unwrap();
        assert!(!report.matches && report.images[0].slips == slips, "{slips:?}: {report}");
    }
}

#[test]
fn errors_are_measured_where_the_mask_is_white_and_drawn_where_they_are() {
    let folder = tempfile::tempdir().unwrap();
    let left_quarter =
        |inside, outside| RgbImage::from_fn(64, 16, |x, _| Rgb([if x < 16 { inside } else { outside }; 3]));
    let (reference, port) = (left_quarter(100, 100), left_quarter(151, 100));
    let mut comparer = Comparer::default();
    comparer.heat_map = Some(folder.path().join("heat.png"));
    let whole = compare(&comparer, folder.path(), &reference, &port);
    let found = [whole.mean_error, whole.rms_error, whole.max_error, whole.off];
    assert!(whole.diverges && std::iter::zip(found, [0.05, 0.1, 0.2, 0.25]).all(|(a, b)| (a - b).abs() < 1e-6));
    let heat = image::open(folder.path().join("heat.png")).unwrap().into_luma8();
    assert!(heat[(4, 8)][0] > 50 && heat[(60, 8)][0] < 5);

    left_quarter(0, 255).save(folder.path().join("mask.png")).unwrap();
    comparer.mask = Some(folder.path().join("mask.png"));
    let masked = compare(&comparer, folder.path(), &reference, &port);
    assert!(!masked.diverges && masked.flip == 0.0 && masked.max_error == 0.0);
}

#[test]
fn a_depth_that_is_not_a_number_diverges_and_infinity_is_the_sky() {
    let folder = tempfile::tempdir().unwrap();
    let (reference, port) = (folder.path().join("a.exr"), folder.path().join("b.exr"));
    save_depth(&reference, |x, _| if x < 48 { 1e30 } else { 2.0 });
    for (sky, matches) in [(f32::INFINITY, true), (f32::NAN, false)] {
        save_depth(&port, |x, _| if x < 48 { sky } else { 2.0 });
        assert_eq!(Comparer::default().compare(&reference, &port).unwrap().matches, matches);
    }
}

#[test]
fn a_port_may_leave_images_out_and_is_told_which_passes_went_unchecked() {
    let mut studio = Studio::default();
    let (kit, port) = (studio.folder().join("kit"), studio.folder().join("port"));
    let mut scene = studio.load(SCENE, &["render.shadow_size=256", "render.bloom=0"]);
    meniscus_kit::export(&mut scene, &mut studio.executor, &Shot::new([48, 27].into(), 0.0), &kit).unwrap();
    fs::create_dir(&port).unwrap();
    assert!(Comparer::default().compare(&kit, &port).unwrap_err().to_string().contains("04-tonemap-display.png"));

    for name in ["02-opaque-target.color.exr", "02-opaque-target.depth.png"] {
        fs::copy(kit.join("reference").join(name), port.join(name)).unwrap();
    }
    assert!(Comparer::default().compare(&kit, &port).unwrap().matches);
    let last = "04-tonemap-display.png";
    image::open(kit.join("reference").join(last)).unwrap().flipv().save(port.join(last)).unwrap();
    let report = Comparer::default().compare(&kit, &port).unwrap();
    assert!(report.first_divergence.as_deref() == Some("04-tonemap") && report.missing.len() == 2, "{report}");
    assert!(report.unchecked == ["03-resolve"] && report.to_string().contains("upside down"), "{report}");
}
