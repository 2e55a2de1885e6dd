//! A scene on the studio's thread, and what Python may ask of it. Arrays come back flat.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::atomic::{AtomicU64, Ordering};

use glam::{DVec2, UVec2};
use meniscus_graph::Executor;
use meniscus_pack::surface::Request;
use meniscus_pack::{NamedPoints, SurfacePoint};
use meniscus_player::{Error, Override, Result, Sequence, Shot, Source, output};
use numpy::{PyArray1, PyArrayMethods, PyReadonlyArray1};
use pyo3::prelude::*;

use crate::points::Particles;
use crate::studio::{Studio, call, post};
use crate::surface::Surface;

/// Frames that are not timed, while pipelines are built and memory is found.
const WARM_UP: u32 = 2;

static NEXT_ID: AtomicU64 = AtomicU64::new(0);

type Flat<'py, T> = Bound<'py, PyArray1<T>>;
/// The pixels, whether their alpha counts, the light and the depth.
type Picture<'py> = (Flat<'py, u8>, bool, Option<Flat<'py, f32>>, Option<Flat<'py, f32>>);

/// The size, and the time and the samples where they are not the scene's own.
#[derive(FromPyObject)]
struct Framing([u32; 2], Option<f64>, Option<u32>);

impl Framing {
    fn of(&self, scene: &meniscus_player::Scene) -> Shot {
        let mut shot = Shot::new(UVec2::from(self.0), self.1.unwrap_or(scene.still()));
        shot.samples = self.2;
        shot
    }
}

/// Keys by their dotted paths, as a JSON object, and particles by the names that those give them.
struct Changes(String, NamedPoints);

impl Changes {
    fn new(keys: String, particles: HashMap<String, PyRef<Particles>>) -> Self {
        Self(keys, particles.into_iter().map(|(name, it)| (name, it.0.clone())).collect())
    }

    /// A load that fails leaves the scene as it was.
    fn load(self, studio: &mut Studio, id: u64, mut source: Source) -> Result<()> {
        let keys: serde_json::Map<_, _> = serde_json::from_str(&self.0).map_err(|it| Error::Input(it.to_string()))?;
        for (key, value) in keys {
            source.set(Override::new(&Vec::from_iter(key.split('.').map(String::from)), &value));
        }
        source.points.extend(self.1);
        studio.scenes.insert(id, studio.library.load(source)?);
        Ok(())
    }
}

#[pyclass(frozen)]
pub struct Scene {
    id: u64,
}

#[pymethods]
impl Scene {
    /// Loads `text`, or else what `name` names.
    #[new]
    fn new(
        py: Python,
        name: PathBuf,
        text: Option<String>,
        keys: String,
        particles: HashMap<String, PyRef<Particles>>,
    ) -> PyResult<Self> {
        let scene = Self { id: NEXT_ID.fetch_add(1, Ordering::Relaxed) };
        let (id, changes) = (scene.id, Changes::new(keys, particles));
        call(py, move |studio| {
            let source =
                text.map_or_else(|| Source::find(&name, &studio.library), |text| Ok(Source::from_text(text)))?;
            changes.load(studio, id, source)
        })?;
        Ok(scene)
    }

    fn change(&self, py: Python, keys: String, particles: HashMap<String, PyRef<Particles>>) -> PyResult<()> {
        let (id, changes) = (self.id, Changes::new(keys, particles));
        call(py, move |studio| {
            let source = studio.scene(id).source().clone();
            changes.load(studio, id, source)
        })
    }

    fn replace(&self, py: Python, name: String, particles: &Particles) -> PyResult<bool> {
        let (id, points) = (self.id, particles.0.clone());
        call(py, move |studio| studio.scene(id).replace_points(&name, points))
    }

    /// Its keys as JSON, its TOML, its `still` and its `duration`.
    fn describe(&self, py: Python) -> PyResult<(String, String, f64, f64)> {
        let id = self.id;
        call(py, move |studio| {
            let scene = studio.scene(id);
            Ok((scene.value().to_string(), scene.source().edited_text()?, scene.still(), scene.duration()))
        })
    }

    fn render<'py>(&self, py: Python<'py>, framing: Framing, radiance: bool, depth: bool) -> PyResult<Picture<'py>> {
        let (pixels, has_alpha, radiance, depth) = self.on_device(py, move |scene, executor| {
            let mut shot = framing.of(scene);
            (shot.radiance, shot.depth) = (radiance, depth);
            let frame = scene.render(executor, &shot)?;
            let cutout = frame.matte.map(|matte| output::cutout(&frame.display, &matte));
            let radiance =
                frame.radiance.map(|light| Vec::from_iter(light.texels().iter().flat_map(|it| [it.x, it.y, it.z])));
            let has_alpha = cutout.is_some();
            Ok((cutout.unwrap_or(frame.display.bytes), has_alpha, radiance, frame.depth.as_ref().map(output::depths)))
        })?;
        let flat = |numbers| PyArray1::from_vec(py, numbers);
        Ok((PyArray1::from_vec(py, pixels), has_alpha, radiance.map(flat), depth.map(flat)))
    }

    fn save(&self, py: Python, path: PathBuf, framing: Framing, frames: Vec<u32>) -> PyResult<()> {
        self.on_device(py, move |scene, executor| {
            let mut sequence = Sequence::new(framing.of(scene), path);
            sequence.frames = frames;
            if framing.1.is_none() {
                sequence.fill_video(scene);
            }
            sequence.render(scene, executor)
        })
    }

    fn mesh(&self, py: Python, time: Option<f64>, cell: Option<f32>) -> PyResult<Surface> {
        self.on_device(py, move |scene, executor| {
            let mut request = Request::default();
            (request.time, request.cell) = (time.unwrap_or(scene.still()), cell);
            scene.mesh(executor, &request).map(Surface)
        })
    }

    /// A place and a velocity each.
    fn particles<'py>(&self, py: Python<'py>, frame: u32, whitewater: bool) -> PyResult<Flat<'py, f32>> {
        let particles = self.on_device(py, move |scene, executor| match whitewater {
            true => scene.whitewater(executor, frame),
            false => scene.particles(executor, frame),
        })?;
        Ok(PyArray1::from_vec(py, bytemuck::cast_vec(particles)))
    }

    /// The height, the normal and the flow over each x and z.
    fn probe<'py>(
        &self,
        py: Python<'py>,
        places: PyReadonlyArray1<f64>,
        time: Option<f64>,
    ) -> PyResult<Flat<'py, f64>> {
        let row =
            |SurfacePoint { height, normal, flow, .. }| [height, normal.x, normal.y, normal.z, flow.x, flow.y, flow.z];
        self.at_places(py, places, time, move |scene, at, time| scene.surface(at, time).map_or([f64::NAN; 7], row))
    }

    /// The ground's height and the water's depth at each place.
    fn sound<'py>(
        &self,
        py: Python<'py>,
        places: PyReadonlyArray1<f64>,
        time: Option<f64>,
    ) -> PyResult<Flat<'py, f64>> {
        self.at_places(py, places, time, |scene, at, time| {
            [scene.ground(at, time), scene.depth(at, time)].map(|it| it.unwrap_or(f64::NAN))
        })
    }

    /// For each of some frames, the name and the milliseconds of each pass.
    fn timings(&self, py: Python, framing: Framing, frames: u32) -> PyResult<Vec<Vec<(String, f64)>>> {
        self.on_device(py, move |scene, executor| {
            let shot = framing.of(scene);
            executor.isolate_passes = true;
            let times = (0..frames.saturating_add(WARM_UP)).map(|_| {
                let (mut graph, picture) = scene.declare(executor, &shot)?;
                graph.keep(picture.display);
                let passes = executor.run(graph)?.passes;
                Ok(passes.iter().filter_map(|pass| Some((pass.name.to_string(), pass.span?.duration_ms))).collect())
            });
            let times: Result<Vec<_>> = times.collect();
            executor.isolate_passes = false;
            Ok(times?.split_off(WARM_UP as usize))
        })
    }
}

impl Scene {
    fn at_places<'py, const N: usize>(
        &self,
        py: Python<'py>,
        places: PyReadonlyArray1<f64>,
        time: Option<f64>,
        row: impl Fn(&meniscus_player::Scene, DVec2, f64) -> [f64; N] + Send + 'static,
    ) -> PyResult<Flat<'py, f64>> {
        let (id, places) = (self.id, places.to_vec()?);
        let rows = call(py, move |studio| {
            let stop = studio.stop.clone();
            let scene = studio.scene(id);
            let time = time.unwrap_or(scene.still());
            scene.check_time(time)?;
            let wanted = places.as_chunks().0.iter().take_while(|_| !stop.load(Ordering::Relaxed));
            Ok(wanted.flat_map(|at| row(scene, DVec2::from(*at), time)).collect())
        })?;
        Ok(PyArray1::from_vec(py, rows))
    }

    fn on_device<T: Send + 'static>(
        &self,
        py: Python,
        work: impl FnOnce(&mut meniscus_player::Scene, &mut Executor) -> Result<T> + Send + 'static,
    ) -> PyResult<T> {
        let id = self.id;
        call(py, move |studio| studio.on_device(id, work))
    }
}

impl Drop for Scene {
    fn drop(&mut self) {
        let id = self.id;
        // A forked process has no studio to tell.
        let _ = post(move |studio| drop(studio.scenes.remove(&id)));
    }
}
