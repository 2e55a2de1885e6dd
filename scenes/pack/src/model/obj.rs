//! Wavefront OBJ.

use std::io::BufReader;
use std::path::Path;

use glam::{Vec2, Vec3};
use meniscus_frame::color::to_linear;
use meniscus_frame::{Alpha, Lit, MeshData};

use super::{Model, Part};
use crate::problem::{Problem, Result};
use crate::{Texels, files, images};

pub(super) fn read(path: &Path) -> Result<Model> {
    let beside = |name: &Path| path.with_file_name("").join(name);
    let mut text = BufReader::new(files::open_text(path)?);
    let (objects, materials) =
        tobj::load_obj_buf(&mut text, &tobj::GPU_LOAD_OPTIONS, |name| tobj::load_mtl(beside(name)))
            .map_err(|error| Problem::new(format!("{error}. Export it again")))?;
    // OBJ files often travel without their MTL, and are then plain grey.
    let materials = materials.unwrap_or_default();
    let materials = materials.iter().map(|material| lit(material, beside)).collect::<Result<Vec<_>>>()?;

    let part = |object: tobj::Model| {
        let triples = |numbers: &[f32]| numbers.as_chunks().0.iter().copied().map(Vec3::from).collect::<Vec<_>>();
        let mesh = object.mesh;
        let mut data = MeshData::new(triples(&mesh.positions), mesh.indices.as_chunks().0.to_vec());
        data.normals = triples(&mesh.normals);
        data.uvs = mesh.texcoords.as_chunks().0.iter().map(|&[u, v]| Vec2::new(u, 1.0 - v)).collect();
        data.colors = triples(&mesh.vertex_color).into_iter().map(|color| to_linear(color).extend(1.0)).collect();
        let lit = mesh.material_id.and_then(|id| materials.get(id).cloned()).unwrap_or_else(grey);
        Ok(Part { names: vec![object.name.clone()], ..Part::checked(&object.name, data, lit)? })
    };
    let parts =
        objects.into_iter().filter(|object| !object.mesh.indices.is_empty()).map(part).collect::<Result<_>>()?;
    Ok(Model { parts, ..Model::default() })
}

fn grey() -> Lit {
    let mut lit = Lit::default();
    lit.color = Vec3::splat(0.6).extend(1.0);
    lit.two_sided = true;
    lit
}

fn lit(material: &tobj::Material, beside: impl Fn(&Path) -> std::path::PathBuf) -> Result<Lit> {
    let mut lit = grey();
    let opacity = material.dissolve.unwrap_or(1.0);
    lit.color = material.diffuse.map_or(Vec3::ONE, Vec3::from).extend(opacity);
    lit.alpha = if opacity < 1.0 { Alpha::Blended } else { Alpha::Opaque };
    if let Some(name) = &material.diffuse_texture {
        let path = beside(Path::new(&name.replace('\\', "/")));
        let image = images::decode(BufReader::new(files::open(&path)?)).map_err(|it| Problem::in_file(&path, it))?;
        lit.color_map = Some(images::to_texture(name, &image, Texels::Color));
    }
    Ok(lit)
}
