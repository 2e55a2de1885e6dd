//! A reference and a port's image, ready to be compared.

use meniscus_pack::Problem;
use meniscus_player::Result;

use super::Files;
use crate::look::Look;
use crate::pixels::Pixels;

/// Two images of one size, as numbers and as pictures.
pub struct Pair {
    pub reference: Pixels,
    pub port: Pixels,
    pub look: Look,
    pub shown_reference: Vec<[u8; 3]>,
    pub shown_port: Vec<[u8; 3]>,
    /// Whether each pixel counts.
    pub kept: Vec<bool>,
}

impl Pair {
    /// A mask applies only to images of its own size.
    pub(super) fn open(files: &Files, mask: Option<&Pixels>) -> Result<Self> {
        let (reference, port) = (Pixels::open(&files.reference)?, Pixels::open(&files.port)?);
        if reference.size != port.size {
            let [found, wanted] = [port.size, reference.size].map(|size| format!("{}x{}", size.x, size.y));
            let problem =
                format!("this is {found}, and {} is {wanted}. Render both at one size", files.reference.display());
            return Err(Problem::in_file(&files.port, problem).into());
        }
        let floats = if reference.is_float { &reference } else { &port };
        let look = files.look.filter(|_| reference.is_float).unwrap_or_else(|| Look::of(floats));
        let kept = match mask.filter(|mask| mask.size == reference.size) {
            Some(mask) => mask.texels.iter().map(|texel| texel.truncate().max_element() * texel.w >= 0.5).collect(),
            None => vec![true; reference.texels.len()],
        };
        let (shown_reference, shown_port) = (look.show(&reference, floats), look.show(&port, floats));
        Ok(Self { reference, port, look, shown_reference, shown_port, kept })
    }
}
