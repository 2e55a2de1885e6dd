//! glTF 2 and GLB.

use std::collections::{HashMap, HashSet};
use std::io::Cursor;
use std::path::{Path, PathBuf};

use glam::{Affine2, DAffine3, DMat4, DVec3, Mat4, Vec2, Vec3, Vec4};
use gltf::camera::Projection;
use gltf::khr_lights_punctual::Kind as LightKind;
use gltf::material::AlphaMode;
use gltf::mesh::Mode;
use gltf::{Gltf, Node, Primitive, buffer};
use meniscus_frame::{Alpha, Camera, Lamp, Lens, Lit, MeshData};
use meniscus_graph::Asset;
use percent_encoding::percent_decode_str;

use super::gltf_check::{check_primitive, parse, unusable};
use super::gltf_maps::Map;
use super::{Model, Part, absorption};
use crate::{Problem, Result};
use crate::{Texels, files, images};

/// Blender writes 683 lumens for a watt, and shows a white matt surface as its irradiance over pi.
const CANDELAS_PER_UNIT: f32 = 683.0 * std::f32::consts::PI;

pub(super) fn read(path: &Path) -> Result<Model> {
    let Gltf { document, mut blob } = parse(&std::fs::read(path).map_err(Problem::new)?)?;
    let mut reader = Reader { folder: path.with_file_name(""), ..Reader::default() };
    for buffer in document.buffers() {
        let data = match buffer.source() {
            buffer::Source::Uri(uri) => reader.fetch(uri)?,
            buffer::Source::Bin => blob.take().ok_or_else(|| unusable(gltf::Error::MissingBlob))?,
        };
        reader.buffers.push(buffer::Data(data));
    }

    let mut model = Model::default();
    let roots = document.default_scene().or_else(|| document.scenes().next()).into_iter().flat_map(|it| it.nodes());
    let mut waiting: Vec<_> = roots.map(|node| (node, DAffine3::IDENTITY, Vec::new())).collect();
    waiting.reverse();
    let mut seen = HashSet::new();
    while let Some((node, parent, mut names)) = waiting.pop() {
        if !seen.insert(node.index()) {
            return Err(Problem::new(format!("node {} has two parents or is its own. Export it again", node.index())));
        }
        let local: DMat4 = Mat4::from_cols_array_2d(&node.transform().matrix()).as_dmat4();
        let transform = parent * DAffine3::from_mat4(local);
        names.extend(node.name().map(String::from));
        reader.add_node(&mut model, &node, transform, &names)?;
        waiting.extend(node.children().map(|child| (child, transform, names.clone())));
    }
    Ok(Model { files: reader.files, ..model })
}

#[derive(Default)]
struct Reader {
    folder: PathBuf,
    files: Vec<PathBuf>,
    buffers: Vec<buffer::Data>,
    textures: HashMap<(usize, Texels), Asset>,
    /// By mesh and primitive, so that instances share their buffers.
    parts: HashMap<(usize, usize), Part>,
}

impl Reader {
    fn add_node(&mut self, model: &mut Model, node: &Node, transform: DAffine3, names: &[String]) -> Result<()> {
        if let Some(camera) = node.camera() {
            model.camera.get_or_insert_with(|| placed_camera(&camera, transform));
        }
        if let Some(light) = node.light() {
            let back = transform.transform_vector3(DVec3::Z);
            let color = Vec3::from(light.color()) * light.intensity() / CANDELAS_PER_UNIT;
            let mut lamp = Lamp::new(transform.translation, color.max(Vec3::ZERO));
            match light.kind() {
                LightKind::Directional => model.sun = model.sun.or(Some(back)),
                LightKind::Point => model.lamps.push(lamp),
                LightKind::Spot { inner_cone_angle, outer_cone_angle } => {
                    lamp.beam = Some((-back.as_vec3(), [inner_cone_angle, outer_cone_angle]));
                    model.lamps.push(lamp);
                }
            }
        }
        let Some(mesh) = node.mesh() else { return Ok(()) };
        // Blender keeps the properties of an object on its node, and those of its data on the mesh.
        let extras = node.extras().as_ref().or(mesh.extras().as_ref());
        let properties: serde_json::Value =
            extras.and_then(|raw| serde_json::from_str(raw.get()).ok()).unwrap_or_default();
        for primitive in mesh.primitives() {
            let key = (mesh.index(), primitive.index());
            if !self.parts.contains_key(&key) {
                check_primitive(&primitive, &self.buffers)?;
                let Some(data) = self.mesh_data(&primitive) else { continue };
                let (material, has_colors) = (primitive.material(), !data.colors.is_empty());
                let mut lit = self.lit(&material)?;
                lit.has_map_uvs = !data.map_uvs.is_empty();
                let part = Part::checked(mesh.name().unwrap_or("mesh"), data, lit)?;
                self.parts.insert(key, Part { is_colored: has_colors || material.index().is_some(), ..part });
            }
            let shared = self.parts[&key].clone();
            model.parts.push(Part { names: names.to_vec(), properties: properties.clone(), transform, ..shared });
        }
        Ok(())
    }

    /// `None` for points and lines.
    fn mesh_data(&self, primitive: &Primitive) -> Option<MeshData> {
        let reader = primitive.reader(|buffer| self.buffers.get(buffer.index()).map(|data| &data[..]));
        let positions: Vec<_> = reader.read_positions()?.map(Vec3::from).collect();
        let indices: Vec<u32> = match reader.read_indices() {
            Some(indices) => indices.into_u32().collect(),
            None => (0..positions.len() as u32).collect(),
        };
        let runs = indices.windows(3);
        let triangles: Vec<_> = match primitive.mode() {
            Mode::Triangles => indices.as_chunks().0.to_vec(),
            Mode::TriangleStrip => runs.enumerate().map(|(n, run)| [run[0], run[1 + n % 2], run[2 - n % 2]]).collect(),
            Mode::TriangleFan => runs.map(|run| [indices[0], run[1], run[2]]).collect(),
            _ => Vec::new(),
        };
        let mut data = MeshData::new(positions, triangles);
        data.normals.extend(reader.read_normals().into_iter().flatten().map(Vec3::from));
        let uvs = |(set, transform): (u32, Affine2)| {
            let given = reader.read_tex_coords(set).into_iter().flat_map(|uvs| uvs.into_f32().map(Vec2::from));
            let all = given.chain(std::iter::repeat(Vec2::ZERO)).take(data.positions.len());
            Vec::from_iter(all.map(|uv| transform.transform_point2(uv)))
        };
        let placements = Map::all_of(&primitive.material()).map(|map| map.map(|map| map.placement));
        let first = placements.iter().flatten().next().copied().unwrap_or((0, Affine2::IDENTITY));
        let [_, normal, roughness] = placements.map(|placement| placement.unwrap_or(first));
        if [normal, roughness] != [first; 2] {
            data.map_uvs = std::iter::zip(uvs(normal), uvs(roughness)).map(Vec4::from).collect();
        }
        data.uvs = uvs(first);
        data.colors.extend(reader.read_colors(0).into_iter().flat_map(|it| it.into_rgba_f32()).map(Vec4::from));
        (!data.triangles.is_empty()).then_some(data)
    }

    fn lit(&mut self, material: &gltf::Material) -> Result<Lit> {
        let pbr = material.pbr_metallic_roughness();
        let mut lit = Lit::default();
        // The format's default material is a bare metal, which would hide vertex colours and look like a fault.
        if material.index().is_some() {
            lit.metallic = pbr.metallic_factor();
            lit.roughness = pbr.roughness_factor();
        }
        lit.color = pbr.base_color_factor().into();
        if material.emissive_texture().is_none() {
            lit.emission = material.emissive_factor().into();
        }
        if let Some(transmission) = material.transmission() {
            let volume = material.volume().filter(|volume| volume.thickness_factor() > 0.0);
            lit.transmission = transmission.transmission_factor().clamp(0.0, 1.0);
            lit.is_thin = volume.is_none();
            lit.absorption =
                volume.map_or(Vec3::ZERO, |it| absorption(it.attenuation_color().into(), it.attenuation_distance()));
        }
        lit.ior = material.ior().map_or(lit.ior, |ior| ior.clamp(1.0, 4.0));
        lit.unlit = material.unlit();
        lit.two_sided = material.double_sided();
        lit.alpha = match material.alpha_mode() {
            AlphaMode::Opaque => Alpha::Opaque,
            AlphaMode::Mask => Alpha::Cutout(material.alpha_cutoff().unwrap_or(0.5)),
            AlphaMode::Blend => Alpha::Blended,
        };
        let maps = Map::all_of(material);
        lit.sampling = maps.each_ref().map(|map| map.as_ref().map(Map::sampling).unwrap_or_default());
        lit.normal_scale = material.normal_texture().map_or(1.0, |it| it.scale());
        let [color, normal, roughness] = maps.map(|map| map.map(|map| map.texture));
        lit.color_map = self.texture(color, Texels::Color)?;
        lit.normal_map = self.texture(normal, Texels::Data)?;
        lit.roughness_metallic_map = self.texture(roughness, Texels::Data)?;
        Ok(lit)
    }

    fn texture(&mut self, texture: Option<gltf::Texture>, texels: Texels) -> Result<Option<Asset>> {
        let Some(image) = texture.map(|texture| texture.source()) else { return Ok(None) };
        let key = (image.index(), texels);
        if !self.textures.contains_key(&key) {
            let name = image.name().map_or_else(|| format!("image {}", image.index()), String::from);
            let named = |problem| Problem::new(format!("{name}: {problem}"));
            let pixels = images::decode_as_stored(Cursor::new(self.bytes(&image).map_err(named)?)).map_err(named)?;
            self.textures.insert(key, images::to_texture(&name, &pixels, texels));
        }
        Ok(self.textures.get(&key).cloned())
    }

    fn fetch(&mut self, uri: &str) -> Result<Vec<u8>> {
        if uri.starts_with("data:") {
            return Ok(buffer::Data::from_source(buffer::Source::Uri(uri), None).map_err(unusable)?.0);
        }
        let name = files::legible(&Vec::from_iter(percent_decode_str(
            uri.strip_prefix("file://").or(uri.strip_prefix("file:")).unwrap_or(uri),
        )));
        let path = self.folder.join(name.replace('\\', "/"));
        self.files.push(path.clone());
        files::read_bytes(&path, super::MAX_FILE_SIZE)
    }

    fn bytes(&mut self, image: &gltf::Image) -> Result<Vec<u8>> {
        match image.source() {
            gltf::image::Source::Uri { uri, .. } => self.fetch(uri),
            gltf::image::Source::View { view, .. } => {
                let bytes =
                    self.buffers[view.buffer().index()].get(view.offset()..view.offset().saturating_add(view.length()));
                bytes
                    .map(<[u8]>::to_vec)
                    .ok_or_else(|| Problem::new("it lies past the end of the file. Export it again"))
            }
        }
    }
}

fn placed_camera(camera: &gltf::Camera, transform: DAffine3) -> Camera {
    let lens = match camera.projection() {
        Projection::Perspective(perspective) => Lens::Perspective(perspective.yfov().into()),
        Projection::Orthographic(orthographic) => Lens::Orthographic(2.0 * f64::from(orthographic.ymag())),
    };
    let mut placed = Camera::looking_at(transform.translation, DVec3::ZERO, lens);
    placed.rotation = transform.to_scale_rotation_translation().1;
    placed
}
