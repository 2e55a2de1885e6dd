//! Times a land as its user meets it: opening a 4096x4096 height map, and dragging a river's points over it.
//!
//! `cargo bench --bench land -- [MAP.png]`. Without a map it generates one.

use std::path::Path;
use std::time::Instant;

use glam::{DVec2, IVec2, UVec2};
use meniscus_frame::noise::fbm;
use meniscus_gpu::{Device, DeviceOptions};
use meniscus_graph::Executor;
use meniscus_player::{Library, Override, Scene, Shot, Source};
use meniscus_props::{Heights, Landform, landform};

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

const SIDE: u32 = 4096;
const PICTURE: UVec2 = UVec2::new(1920, 1080);
/// The viewer's clock has usually run for a while.
const TIME: f64 = 10.0;
const DRAGS: usize = 21;
/// A step of a drag, over the distance to the next point.
const STRIDE: f64 = 0.004;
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
        "{}, {} cores; milliseconds until the scene has loaded, its frame is declared and that is done; and the GPU's",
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

/// What the viewer does for each edit, with no window.
struct Viewer<'a> {
    library: Library,
    source: Source,
    scene: Option<Scene>,
    executor: &'a mut Executor,
}

impl Viewer<'_> {
    /// A `change` is a step of a drag.
    fn show(&mut self, change: Option<Override>, time: f64) -> Result<[f64; 4]> {
        let (start, is_dragged, mut shot) = (Instant::now(), change.is_some(), Shot::new(PICTURE, time));
        let so_far = || 1e3 * start.elapsed().as_secs_f64();
        if let Some(change) = change {
            let before = self.source.clone();
            self.source.edit(change)?;
            self.library.consequences(&before, &self.source);
        }
        let mut scene = self.library.load_at_pace(self.source.clone(), is_dragged)?;
        self.scene.iter_mut().for_each(|earlier| scene.succeed(earlier));
        let loaded = so_far();
        shot.live = true;
        let (mut graph, picture) = scene.declare(self.executor, &shot)?;
        graph.keep(picture.display);
        let declared = so_far();
        let on_gpu = self.executor.run(graph)?.frame_ms().unwrap_or_default();
        self.scene = Some(scene);
        Ok([loaded, declared, so_far(), on_gpu])
    }
}

fn time(name: &str, source: Source, executor: &mut Executor) -> Result<()> {
    let plan: Vec<DVec2> = serde_json::from_value(source.value()?["river"][0]["plan"].take())?;
    let drag = |point: usize, step: usize| {
        let place = plan[point] + STRIDE * step as f64 * (plan[point + 1] - plan[point]).perp();
        Some(Override::new(&path(&format!("river.0.plan.{point}")), &serde_json::json!(place)))
    };
    // The first runs compile the shaders.
    let mut viewer = Viewer { library: Library::default(), source: source.clone(), scene: None, executor };
    viewer.show(None, 0.0)?;
    viewer.show(drag(0, 1), TIME)?;
    let mut library = Library::default();
    library.shaders = viewer.library.shaders.clone();
    viewer = Viewer { library, source, scene: None, ..viewer };
    println!("{name}: opening {:.0?}", viewer.show(None, 0.0)?);

    let mut all = Vec::new();
    for point in 0..plan.len() - 1 {
        let times = (1..=DRAGS).map(|step| viewer.show(drag(point, step), TIME)).collect::<Result<Vec<_>>>()?;
        let [median, slowest] = [0.5, 1.0].map(|share| quantiles(&times, share));
        println!("  dragging point {point}: medians {median:.1?}, slowest {:.1}", slowest[2]);
        println!("    letting go {:.0?}", viewer.show(None, TIME)?);
        all.extend(times);
    }
    println!("  all steps: medians {:.1?}, 95th percentiles {:.1?}", quantiles(&all, 0.5), quantiles(&all, 0.95));
    Ok(())
}

fn quantiles(times: &[[f64; 4]], share: f64) -> [f64; 4] {
    std::array::from_fn(|part| {
        let mut column = Vec::from_iter(times.iter().map(|row| row[part]));
        column.sort_by(f64::total_cmp);
        column[(share * (column.len() - 1) as f64).round() as usize]
    })
}
