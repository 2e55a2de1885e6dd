//! What the gltf crate takes on trust: the lengths that a file claims, and the types of its accessors.

use gltf::accessor::{DataType, Dimensions};
use gltf::{Accessor, Gltf, Primitive, Semantic, buffer};

use super::gltf_maps::TRANSFORM_EXTENSION;
use crate::{Problem, Result};

/// The most vertices or indices of one primitive.
const MAX_ITEMS: usize = 50_000_000;
const GLB_HEADER: usize = 12;
const KNOWN_EXTENSIONS: [&str; 6] = [
    "KHR_lights_punctual",
    "KHR_materials_ior",
    "KHR_materials_transmission",
    "KHR_materials_unlit",
    "KHR_materials_volume",
    TRANSFORM_EXTENSION,
];
/// Words in the names of the extensions that shrink a file.
const COMPRESSIONS: [&str; 3] = ["compression", "quantization", "basisu"];

fn damaged(what: impl std::fmt::Display) -> Problem {
    Problem::new(format!("{what}. Export it again as glTF 2, with its other files beside it"))
}

pub(super) fn unusable(error: gltf::Error) -> Problem {
    damaged(error)
}

pub(super) fn parse(bytes: &[u8]) -> Result<Gltf> {
    let claimed =
        bytes.strip_prefix(b"glTF").and_then(|rest| rest.as_chunks().0.get(1)).map(|it| u32::from_le_bytes(*it));
    if let Some(claimed) = claimed.filter(|claimed| !(GLB_HEADER..=bytes.len()).contains(&(*claimed as usize))) {
        return Err(damaged(format_args!("its header claims {claimed} bytes, and it has {}", bytes.len())));
    }
    let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
    let Gltf { document, blob } = Gltf::from_slice_without_validation(bytes).map_err(unusable)?;
    let mut root = document.into_json();
    if let Some(name) =
        std::mem::take(&mut root.extensions_required).into_iter().find(|name| !KNOWN_EXTENSIONS.contains(&&**name))
    {
        let culprit =
            if COMPRESSIONS.iter().any(|word| name.contains(word)) { "compression" } else { "that extension" };
        return Err(Problem::new(format!("it requires {name:.80}, which is not read. Export it without {culprit}")));
    }
    // The crate's own validation follows these indices before it has checked them.
    let attributes = root.meshes.iter().flat_map(|mesh| &mesh.primitives).flat_map(|it| it.attributes.values());
    if let Some(index) = attributes.map(|accessor| accessor.value()).find(|index| *index >= root.accessors.len()) {
        return Err(damaged(format_args!("a mesh uses accessor {index}, which it lacks")));
    }
    let is_found =
        |it: &gltf::json::Image| if it.buffer_view.is_some() { it.mime_type.is_some() } else { it.uri.is_some() };
    if let Some(index) = root.images.iter().position(|image| !is_found(image)) {
        return Err(damaged(format_args!("image {index} has no source")));
    }
    Ok(Gltf { document: gltf::Document::from_json(root).map_err(unusable)?, blob })
}

/// Checks that each accessor that will be read has a type that the format allows, and lies within its buffer.
pub(super) fn check_primitive(primitive: &Primitive, buffers: &[buffer::Data]) -> Result<()> {
    use DataType::{F32, U8, U16, U32};
    use Dimensions::{Scalar, Vec2, Vec3, Vec4};
    let attributes = primitive.attributes().map(|(semantic, accessor)| (Some(semantic), accessor));
    for (semantic, accessor) in attributes.chain(primitive.indices().map(|indices| (None, indices))) {
        let (types, shapes): (&[_], &[_]) = match semantic {
            None => (&[U8, U16, U32], &[Scalar]),
            Some(Semantic::Positions | Semantic::Normals) => (&[F32], &[Vec3]),
            Some(Semantic::TexCoords(_)) => (&[U8, U16, F32], &[Vec2]),
            Some(Semantic::Colors(_)) => (&[U8, U16, F32], &[Vec3, Vec4]),
            Some(_) => continue,
        };
        let fault = match accessor.count() {
            _ if !types.contains(&accessor.data_type()) || !shapes.contains(&accessor.dimensions()) => {
                "has the wrong type"
            }
            count if count > MAX_ITEMS => &format!("is past the limit of {MAX_ITEMS} items"),
            _ if !is_held(&accessor, buffers) => "claims more than its buffer holds",
            _ => continue,
        };
        return Err(damaged(format_args!("accessor {} {fault}", accessor.index())));
    }
    Ok(())
}

fn is_held(accessor: &Accessor, buffers: &[buffer::Data]) -> bool {
    let fits = |view: buffer::View, offset: usize, count: usize, size: usize| {
        let stride = view.stride().unwrap_or(size);
        let needed = offset.saturating_add(stride.saturating_mul(count.saturating_sub(1))).saturating_add(size);
        let end = view.offset().saturating_add(view.length());
        count > 0 && stride >= size && needed <= view.length() && end <= buffers[view.buffer().index()].len()
    };
    let is_sparse_held = accessor.sparse().is_none_or(|sparse| {
        let (indices, values) = (sparse.indices(), sparse.values());
        fits(indices.view(), indices.offset(), sparse.count(), indices.index_type().size())
            && fits(values.view(), values.offset(), sparse.count(), accessor.size())
    });
    is_sparse_held
        && accessor.view().is_none_or(|view| fits(view, accessor.offset(), accessor.count(), accessor.size()))
}
