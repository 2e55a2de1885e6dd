//! A surface as binary glTF, with a material of clear water.

use std::io::{self, Write};

use glam::Vec3;
use gltf::binary::{Glb, Header};
use serde_json::{Value, json};

use super::{Attribute, Surface};

const FLOAT: u32 = 5126;
const UNSIGNED_INT: u32 = 5125;
const VERTEX_DATA: u32 = 34_962;
const INDEX_DATA: u32 = 34_963;
/// The format counts its bytes in 32 bits. This leaves room for the JSON.
const MAX_BYTES: usize = u32::MAX as usize - (1 << 20);

pub fn write(surface: &Surface, file: &mut impl Write) -> io::Result<()> {
    let mut document = json!({
        "asset": { "version": "2.0", "generator": "Meniscus" },
        "scene": 0,
        "scenes": [{ "nodes": [0] }],
        "nodes": [{ "name": "liquid" }],
    });
    // glTF has no empty meshes.
    let data = (!surface.triangles.is_empty()).then(|| add_mesh(surface, &mut document));
    if data.as_ref().is_some_and(|data| data.len() > MAX_BYTES) {
        return Err(io::Error::other("a GLB file holds at most 4 GiB. Save it as PLY"));
    }
    let (header, json) = (Header { magic: *b"glTF", version: 2, length: 0 }, document.to_string().into_bytes());
    Glb { header, json: json.into(), bin: data.map(Into::into) }.to_writer(file).map_err(io::Error::other)
}

/// Returns the contents of the document's buffer.
fn add_mesh(surface: &Surface, document: &mut Value) -> Vec<u8> {
    let (mut data, mut views) = (Vec::new(), Vec::new());
    let mut view = |bytes: &[u8], target: u32| {
        views.push(json!({ "buffer": 0, "byteOffset": data.len(), "byteLength": bytes.len(), "target": target }));
        data.extend_from_slice(bytes);
        views.len() - 1
    };
    let floats = |view: usize, offset: usize, width: usize| {
        let (kind, count) = (["SCALAR", "VEC2", "VEC3", "VEC4"][width - 1], surface.vertices.len());
        json!({ "bufferView": view, "byteOffset": offset, "componentType": FLOAT, "type": kind, "count": count })
    };
    let vertices = view(bytemuck::cast_slice(&surface.vertices), VERTEX_DATA);
    let (indices, count) = (view(bytemuck::cast_slice(&surface.triangles), INDEX_DATA), 3 * surface.triangles.len());
    let mut accessors = vec![
        floats(vertices, 0, 3),
        floats(vertices, size_of::<Vec3>(), 3),
        json!({ "bufferView": indices, "componentType": UNSIGNED_INT, "type": "SCALAR", "count": count }),
    ];
    let positions = || surface.vertices.iter().map(|[position, _]| *position);
    accessors[0]["min"] = json!(positions().fold(Vec3::MAX, Vec3::min).to_array());
    accessors[0]["max"] = json!(positions().fold(Vec3::MIN, Vec3::max).to_array());

    let mut attributes = json!({ "POSITION": 0, "NORMAL": 1 });
    for attribute in &surface.attributes {
        let own_name = format!("_{}", attribute.plain_name().to_uppercase());
        let mut name = if attribute.is(Attribute::COLOR) { "COLOR_0".into() } else { own_name };
        while attributes.get(&name).is_some() {
            name.push('_');
        }
        attributes[name] = accessors.len().into();
        accessors.push(floats(view(bytemuck::cast_slice(&attribute.values), VERTEX_DATA), 0, attribute.width));
    }
    views[vertices]["byteStride"] = size_of::<[Vec3; 2]>().into();

    document["nodes"][0]["mesh"] = 0.into();
    let primitive = json!({ "attributes": attributes, "indices": 2, "material": 0 });
    document["meshes"] = json!([{ "name": "liquid", "primitives": [primitive] }]);
    document["materials"] = json!([{
        "name": "water",
        "pbrMetallicRoughness": { "metallicFactor": 0.0, "roughnessFactor": 0.0 },
        "extensions": { "KHR_materials_transmission": { "transmissionFactor": 1.0 }, "KHR_materials_ior": { "ior": 1.333 } },
    }]);
    document["extensionsUsed"] = json!(["KHR_materials_transmission", "KHR_materials_ior"]);
    document["accessors"] = accessors.into();
    document["bufferViews"] = views.into();
    document["buffers"] = json!([{ "byteLength": data.len() }]);
    data
}
