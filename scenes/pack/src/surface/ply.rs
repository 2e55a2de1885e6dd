//! A surface as binary PLY.

use std::io::{self, Write};

use glam::Vec3;
use meniscus_frame::color::to_srgb;

use super::{Attribute, Surface};

/// Rows are gathered in memory, and written this many at a time.
const BATCH: usize = 1 << 14;

pub fn write(surface: &Surface, file: &mut impl Write) -> io::Result<()> {
    file.write_all(header(surface).as_bytes())?;
    let mut bytes = Vec::new();
    for (batch, vertices) in surface.vertices.chunks(BATCH).enumerate() {
        bytes.clear();
        for (vertex, numbers) in (BATCH * batch..).zip(vertices) {
            bytes.extend_from_slice(bytemuck::bytes_of(numbers));
            for attribute in &surface.attributes {
                if attribute.is(Attribute::COLOR) {
                    let color = 255.0 * to_srgb(Vec3::from_slice(attribute.at(vertex)));
                    bytes.extend(color.to_array().map(|channel| channel.round() as u8));
                } else {
                    bytes.extend_from_slice(bytemuck::cast_slice(attribute.at(vertex)));
                }
            }
        }
        file.write_all(&bytes)?;
    }
    for triangles in surface.triangles.chunks(BATCH) {
        bytes.clear();
        for triangle in triangles {
            bytes.push(3);
            bytes.extend_from_slice(bytemuck::bytes_of(triangle));
        }
        file.write_all(&bytes)?;
    }
    Ok(())
}

fn header(surface: &Surface) -> String {
    let mut properties = Vec::from(["x", "y", "z", "nx", "ny", "nz"].map(|name| ("float", name.to_string())));
    for attribute in &surface.attributes {
        let (kind, names) = match attribute.width {
            _ if attribute.is(Attribute::COLOR) => ("uchar", ["red", "green", "blue"].map(String::from).into()),
            _ if attribute.is(Attribute::VELOCITY) => ("float", ["vx", "vy", "vz"].map(String::from).into()),
            1 => ("float", vec![attribute.plain_name()]),
            width => {
                ("float", "xyzw"[..width].chars().map(|part| format!("{}_{part}", attribute.plain_name())).collect())
            }
        };
        for mut name in names {
            while properties.iter().any(|(_, taken)| *taken == name) {
                name.push('_');
            }
            properties.push((kind, name));
        }
    }
    let order = if cfg!(target_endian = "little") { "little" } else { "big" };
    let properties: String = properties.iter().map(|(kind, name)| format!("property {kind} {name}\n")).collect();
    format!(
        "ply\nformat binary_{order}_endian 1.0\nelement vertex {}\n{properties}\
         element face {}\nproperty list uchar int vertex_indices\nend_header\n",
        surface.vertices.len(),
        surface.triangles.len()
    )
}
