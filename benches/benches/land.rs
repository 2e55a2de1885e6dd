//! Times a land as its user meets it: opening a 4096x4096 height map, and dragging a river's points over it.
//!
//! `cargo bench --bench land -- [MAP.png]`. Without a map it generates one.

use std::path::Path;
use std::time::Instant;

use glam::{DVec2, IVec2, UVec2};
use meniscus_frame::Transport;
use meniscus_frame::noise::fbm;
use meniscus_gpu::{Device, DeviceOptions};
use meniscus_graph::Executor;
use meniscus_player::{Library, Override, Shot, Source};
use meniscus_props::{Heights, Landform, landform};

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

const SIDE: u32 = 4096;
const PICTURE: UVec2 = UVec2::new(1920, 1080);
const DRAGS: usize = 11;
/// Two kilometres of river on four of land.
const SCENE: &str = "render.quality = 'traced'
camera = { position = [900, 700, 2200], target = [0, 0, 300] }
[[land]]\nsize = [4095, 4095]\nheight = 500\nposition = [0, -125, 0]
[[water]]\nendless = true\nwaves = { kind = 'spectrum', height = 1.0 }
[[river]]\nwidth = 12\nplan = [[-100, -150], [0, 100], [-120, 350], [50, 600], [220, 800], [100, 1050], [150, 1600]]";

/// As in the command.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> Result<()> {
    let folder = tempfile::tempdir()?;
    let map = match std::env::args().skip(1).find(|argument| !argument.starts_with('-')) {
        Some(map) => map.into(),
        None => generate(&folder.path().join("map.png"))?,
    };
    let mut executor = Executor::new(Device::open(&DeviceOptions::default())?)?;
    println!(
        "{}, {} cores; milliseconds to load, in all until the frame is done, and of those the GPU's",
        executor.device().adapter().name,
        std::thread::available_parallelism()?
    );
    let mut mapped = Source::from_text(SCENE);
    mapped.edit(Override::new(&path("land.0.file"), &map.to_string_lossy().into()))?;
    let estuary = Source::find(Path::new("estuary"), &Library::default())?;
    for (name, source) in [("map", mapped), ("estuary", estuary)] {
        time(name, source, &mut executor)?;
    }
    Ok(())
}

fn path(key: &str) -> Vec<String> {
    key.split('.').map(String::from).collect()
}

/// An island, with roughness down to the pixel.
fn generate(file: &Path) -> Result<std::path::PathBuf> {
    let island = landform(Landform::Island, 3);
    let heights = Heights::from_fn(IVec2::splat(SIDE as i32), |point| {
        let share = point.as_dvec2() / f64::from(SIDE - 1);
        0.25 + 0.74 * island.between(share * (island.size - 1).as_dvec2()) + 0.004 * fbm(share.as_vec2(), 128, 5, 1)
    });
    let levels = heights.values.iter().map(|height| (65_535.0 * height) as u16).collect();
    image::ImageBuffer::<image::Luma<u16>, Vec<u16>>::from_raw(SIDE, SIDE, levels)
        .ok_or("too few pixels")?
        .save(file)?;
    Ok(file.into())
}

fn time(name: &str, mut source: Source, executor: &mut Executor) -> Result<()> {
    let mut library = Library::default();
    let mut show = |library: &mut Library, source: &Source, is_dragged| -> Result<[f64; 3]> {
        let (start, mut shot) = (Instant::now(), Shot::new(PICTURE, 0.0));
        let mut scene = library.load_at_pace(source.clone(), is_dragged)?;
        let loaded = start.elapsed();
        // As in the viewer.
        (shot.live, shot.transport) = (true, Some(Transport::Captured).filter(|_| is_dragged));
        let (mut graph, picture) = scene.declare(executor, &shot)?;
        graph.keep(picture.display);
        let on_gpu = executor.run(graph)?.frame_ms().unwrap_or_default();
        Ok([1e3 * loaded.as_secs_f64(), 1e3 * start.elapsed().as_secs_f64(), on_gpu])
    };
    // The first runs compile the shaders.
    show(&mut library, &source, false)?;
    show(&mut library, &source, true)?;
    let shaders = library.shaders.clone();
    library = Library::default();
    library.shaders = shaders;
    println!("{name}: opening {:.0?}", show(&mut library, &source, false)?);

    let plan: Vec<DVec2> = serde_json::from_value(source.value()?["river"][0]["plan"].take())?;
    for point in [0, plan.len() / 2, plan.len() - 2] {
        let mut times = Vec::new();
        for step in 1..=DRAGS {
            let place = plan[point] + 0.004 * step as f64 * (plan[point + 1] - plan[point]).perp();
            source.edit(Override::new(&path(&format!("river.0.plan.{point}")), &serde_json::json!(place)))?;
            times.push(show(&mut library, &source, true)?);
        }
        let medians = [0, 1, 2].map(|part| {
            times.sort_by(|a, b| a[part].total_cmp(&b[part]));
            times[DRAGS / 2][part]
        });
        println!("  dragging point {point}: medians {medians:.1?}");
    }
    println!("  letting go {:.0?}", show(&mut library, &source, false)?);
    Ok(())
}
