//! How a material reads one of its maps.

/// What lies beyond a map's edge.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Wrap {
    /// The map again.
    #[default]
    Repeat,
    /// Its last texel.
    Clamp,
    /// Its mirror image.
    Mirror,
}

/// How a material reads one of its maps. By default it tiles and is smooth.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Sampling {
    /// Along u, and along v.
    pub wrap: [Wrap; 2],
    /// Whether magnified texels are sharp squares.
    pub nearest: bool,
}

impl Sampling {
    /// As `frame/sampling.glsl` takes it.
    pub(super) fn glsl(self) -> String {
        format!("ivec3({},{},{})", self.wrap[0] as u8, self.wrap[1] as u8, u8::from(self.nearest))
    }
}
