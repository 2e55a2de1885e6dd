//! Model files.

mod gltf;
mod gltf_check;
mod gltf_maps;
mod mtl;
mod obj;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use glam::{DAffine3, DVec3, Vec3};
use meniscus_frame::{Bounds, Camera, Lamp, Lit, Mesh, MeshData};

use crate::loader::Loader;
use crate::{Problem, Result};

/// The largest model file, in mebibytes.
const MAX_FILE_SIZE: u64 = 1024;

#[derive(Default)]
pub(crate) struct Model {
    pub parts: Vec<Part>,
    pub camera: Option<Camera>,
    /// Towards the sun.
    pub sun: Option<DVec3>,
    pub lamps: Vec<Lamp>,
    /// The other files that it names, and their stamps when it was read.
    files: Vec<PathBuf>,
    stamps: String,
}

#[derive(Clone)]
pub(crate) struct Part {
    pub names: Vec<String>,
    pub properties: serde_json::Value,
    pub transform: DAffine3,
    pub data: Arc<MeshData>,
    pub mesh: Mesh,
    pub lit: Lit,
    /// Whether it has a material or colours of its own.
    pub is_colored: bool,
}

impl Part {
    pub fn new(data: Arc<MeshData>, mesh: Mesh, lit: Lit) -> Self {
        Self {
            names: Vec::new(),
            properties: serde_json::Value::Null,
            transform: DAffine3::IDENTITY,
            data,
            mesh,
            lit,
            is_colored: false,
        }
    }

    /// A part from a file, whose numbers cannot be trusted.
    fn checked(name: &str, data: MeshData, lit: Lit) -> Result<Self> {
        if !data.positions.iter().all(|position| position.is_finite()) {
            return Err(Problem::new(format!("`{name}` has a vertex that is not a finite number. Export it again")));
        }
        if data.triangles.as_flattened().iter().any(|&vertex| vertex as usize >= data.positions.len()) {
            return Err(Problem::new(format!(
                "`{name}` has a face with a vertex that does not exist. Export it again"
            )));
        }
        // Both formats mean flat shading when they give no normals.
        let data = if data.normals.is_empty() { data.faceted() } else { data };
        let mesh = Mesh::new(name, &data);
        Ok(Self::new(Arc::new(data), mesh, lit))
    }
}

impl Model {
    pub fn of(part: Part) -> Self {
        Self { parts: vec![part], ..Self::default() }
    }

    /// It is read again only if it or a file that it names has changed.
    pub fn load(written: &str, loader: &mut Loader) -> Result<Arc<Self>> {
        let model = loader.read(written, (), Self::read)?;
        loader.note_files(&model.files);
        let stamps = stamps(&model.files);
        if stamps == model.stamps { Ok(model) } else { loader.read(written, stamps, Self::read) }
    }

    fn read(path: &Path) -> Result<Self> {
        let model = match crate::files::extension(path).as_str() {
            _ if crate::files::metadata(path)?.len() > MAX_FILE_SIZE << 20 => {
                Err(Problem::new(format!("this is over the limit of {MAX_FILE_SIZE} MiB. Decimate or split it")))
            }
            "gltf" | "glb" => gltf::read(path),
            "obj" => obj::read(path),
            _ => Err(Problem::new("this is not a kind of model that Meniscus reads. Export it as glTF, GLB or OBJ")),
        };
        match model {
            Ok(model) if model.parts.is_empty() => Err(Problem::in_file(path, "it has no triangles. Export a mesh")),
            Ok(model) => Ok(Self { stamps: stamps(&model.files), ..model }),
            Err(problem) => Err(Problem::in_file(path, problem)),
        }
    }

    pub fn bounds(&self) -> Option<Bounds> {
        self.parts.iter().map(|part| part.mesh.bounds.transformed(part.transform)).reduce(Bounds::union)
    }

    /// Its lamps, once it is placed.
    pub fn lamps_in(&self, placement: DAffine3) -> impl Iterator<Item = Lamp> {
        let turned = move |aim: Vec3| placement.transform_vector3(aim.as_dvec3()).normalize_or(DVec3::NEG_Y).as_vec3();
        self.lamps.iter().copied().map(move |mut lamp| {
            lamp.position = placement.transform_point3(lamp.position);
            lamp.beam = lamp.beam.map(|(aim, angles)| (turned(aim), angles));
            lamp
        })
    }

    /// Its camera, once the model is placed.
    pub fn camera_in(&self, placement: DAffine3) -> Option<Camera> {
        let mut camera = self.camera?;
        camera.position = placement.transform_point3(camera.position);
        camera.rotation = placement.to_scale_rotation_translation().1 * camera.rotation;
        let subject = placement.transform_point3(self.bounds()?.center());
        camera.focus = camera.position.distance(subject).max(camera.near);
        camera.rotation.is_finite().then_some(camera)
    }
}

/// Per metre, of glass that gives white light a colour over a thickness.
pub(crate) fn absorption(color: Vec3, thickness: f32) -> Vec3 {
    color.map(|channel| -channel.clamp(1e-4, 1.0).ln() / thickness.max(1e-9))
}

fn stamps(files: &[PathBuf]) -> String {
    format!(
        "{:?}",
        Vec::from_iter(files.iter().map(|file| file.metadata().ok().map(|it| (it.len(), it.modified().ok()))))
    )
}
