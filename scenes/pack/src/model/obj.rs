//! Wavefront OBJ.

use std::cell::RefCell;
use std::path::Path;

use glam::{Vec2, Vec3};
use meniscus_frame::MeshData;
use meniscus_frame::color::to_linear;

use super::mtl::{self, Material};
use super::{MAX_FILE_SIZE, Model, Part};
use crate::files;
use crate::{Problem, Result};

pub(super) fn read(path: &Path) -> Result<Model> {
    let text = files::read_legible(path, MAX_FILE_SIZE)?;
    let (mut files, mut materials) = (Vec::new(), Vec::new());
    for name in text.lines().filter_map(|line| line.trim_start().strip_prefix("mtllib ")) {
        materials.extend(mtl::read(&path.with_file_name("").join(name.trim().replace('\\', "/")), &mut files)?);
    }
    // tobj only has to know the materials' names, and is given them all for the first library.
    let names = RefCell::new(String::from_iter(materials.iter().map(|it| format!("newmtl {}\n", it.name))));
    let (objects, _) = tobj::load_obj_buf(&mut text.as_bytes(), &tobj::GPU_LOAD_OPTIONS, |_| {
        tobj::load_mtl_buf(&mut names.take().as_bytes())
    })
    .map_err(|error| Problem::new(format!("{error}. Export it again")))?;

    let part = |object: tobj::Model| {
        let triples = |numbers: &[f32]| numbers.as_chunks().0.iter().copied().map(Vec3::from).collect::<Vec<_>>();
        let mesh = object.mesh;
        let material = mesh.material_id.and_then(|id| materials.get(id).cloned());
        let (is_colored, material) =
            (material.is_some() || !mesh.vertex_color.is_empty(), material.unwrap_or_else(Material::grey));
        let mut data = MeshData::new(triples(&mesh.positions), mesh.indices.as_chunks().0.to_vec());
        data.normals = triples(&mesh.normals);
        let uvs = mesh.texcoords.as_chunks().0.iter().map(|&uv| Vec2::from(uv) * material.scale + material.offset);
        data.uvs = uvs.map(|uv| Vec2::new(uv.x, 1.0 - uv.y)).collect();
        data.colors = triples(&mesh.vertex_color).into_iter().map(|color| to_linear(color).extend(1.0)).collect();
        Ok(Part { names: vec![object.name.clone()], is_colored, ..Part::checked(&object.name, data, material.lit)? })
    };
    let parts =
        objects.into_iter().filter(|object| !object.mesh.indices.is_empty()).map(part).collect::<Result<_>>()?;
    Ok(Model { parts, files, ..Model::default() })
}
