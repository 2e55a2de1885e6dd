//! A surface as Wavefront OBJ.

use std::io::{self, Write};

use glam::Vec3;
use meniscus_frame::color::to_srgb;

use super::{Attribute, Surface};

pub fn write(surface: &Surface, file: &mut impl Write) -> io::Result<()> {
    let colors = surface.attributes.iter().find(|attribute| attribute.is(Attribute::COLOR));
    writeln!(file, "o liquid")?;
    for (vertex, [Vec3 { x, y, z }, _]) in surface.vertices.iter().enumerate() {
        match colors.map(|colors| to_srgb(Vec3::from_slice(colors.at(vertex)))) {
            Some(color) => writeln!(file, "v {x} {y} {z} {:.3} {:.3} {:.3}", color.x, color.y, color.z)?,
            None => writeln!(file, "v {x} {y} {z}")?,
        }
    }
    for [_, Vec3 { x, y, z }] in &surface.vertices {
        writeln!(file, "vn {x:.4} {y:.4} {z:.4}")?;
    }
    writeln!(file, "s 1")?;
    let mut numbered = surface.triangles.iter().map(|triangle| triangle.map(|index| index + 1));
    numbered.try_for_each(|[a, b, c]| writeln!(file, "f {a}//{a} {b}//{b} {c}//{c}"))
}
