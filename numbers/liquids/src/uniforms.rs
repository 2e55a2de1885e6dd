//! The members of uniform blocks, by their names in GLSL.

use glam::{DMat4, DVec2, DVec3, DVec4, UVec2, UVec3, Vec3, Vec4};

/// Numbers for each member. Of two with one name, the later counts.
#[derive(Clone, Debug, Default)]
pub struct Uniforms(pub Vec<(&'static str, Vec<f64>)>);

/// A scalar, a vector, or a matrix by columns.
pub trait Numbers {
    fn numbers(self) -> impl Iterator<Item = f64>;
}

macro_rules! numbers {
    ($($($ty:ty),+ => $array:expr;)+) => {$($(
        impl Numbers for $ty {
            fn numbers(self) -> impl Iterator<Item = f64> {
                let array: fn($ty) -> _ = $array;
                array(self).into_iter().map(f64::from)
            }
        }
    )+)+};
}

numbers! {
    bool, u32, f32, f64 => |scalar| [scalar];
    Vec3, Vec4, DVec2, DVec3, DVec4, UVec2, UVec3 => |vector| vector.to_array();
    DMat4 => |matrix| matrix.to_cols_array();
}

impl Uniforms {
    pub fn new() -> Self {
        Self::default()
    }

    pub fn value(self, name: &'static str, value: impl Numbers) -> Self {
        self.array(name, [value])
    }

    pub fn array<T: Numbers>(mut self, name: &'static str, elements: impl IntoIterator<Item = T>) -> Self {
        self.0.push((name, elements.into_iter().flat_map(Numbers::numbers).collect()));
        self
    }

    pub fn and(mut self, other: Self) -> Self {
        self.0.extend(other.0);
        self
    }
}

impl IntoIterator for Uniforms {
    type Item = (&'static str, Vec<f64>);
    type IntoIter = std::vec::IntoIter<Self::Item>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.into_iter()
    }
}
