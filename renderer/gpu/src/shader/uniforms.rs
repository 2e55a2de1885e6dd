//! Uniform blocks, filled by name. No Rust struct mirrors a block, so none can drift from its shader.

use glam::{DMat4, DVec2, DVec3, DVec4, IVec3, Mat3, Mat4, UVec2, UVec3, Vec2, Vec3, Vec4};
use serde::Serialize;

/// Numbers for one member of a block: a scalar, a vector, a matrix by columns, or an array of those.
/// They are converted to the member's own type when the block is packed.
#[derive(Clone, Debug, PartialEq)]
pub struct Value(Vec<f64>);

macro_rules! value_from {
    ($($($ty:ty),+ => $numbers:expr;)+) => {$($(
        impl From<$ty> for Value {
            fn from(value: $ty) -> Self {
                let numbers: fn($ty) -> _ = $numbers;
                Self(numbers(value).into_iter().map(f64::from).collect())
            }
        }
    )+)+};
}

value_from! {
    bool, i32, u32, f32, f64 => |scalar| [scalar];
    Vec2, Vec3, Vec4, DVec2, DVec3, DVec4, UVec2, UVec3, IVec3 => |vector| vector.to_array();
    Mat3, Mat4, DMat4 => |matrix| matrix.to_cols_array();
}

impl<T: Into<Value>> FromIterator<T> for Value {
    fn from_iter<I: IntoIterator<Item = T>>(elements: I) -> Self {
        Self(elements.into_iter().flat_map(|element| element.into().0).collect())
    }
}

/// The type of a member's components. GLSL stores a `bool` as a `Uint`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[allow(missing_docs, reason = "these are GLSL's types")]
pub enum Scalar {
    Float,
    Int,
    Uint,
}

/// One member of a block.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Member {
    /// Its name in GLSL.
    pub name: String,
    /// Bytes from the start of the block.
    pub offset: u32,
    /// The type of its components.
    pub scalar: Scalar,
    /// Components in each vector.
    pub components: u32,
    /// How many vectors it has: the columns of a matrix times the length of an array.
    pub vectors: u32,
    /// Bytes from one vector to the next.
    pub stride: u32,
    /// Whether it is an array, which a shorter value fills from the front.
    pub is_array: bool,
}

impl Member {
    /// Says why `value` does not fit this member, if it does not.
    pub fn check(&self, value: &Value) -> Result<(), String> {
        let (given, room) = (value.0.len(), (self.components * self.vectors) as usize);
        let fits = given == room || (self.is_array && given < room && given.is_multiple_of(self.components as usize));
        let whole = |number: &f64| number.fract() == 0.0 && (self.scalar == Scalar::Int || *number >= 0.0);
        if !fits {
            Err(format!("`{}` takes {room} number{}, not {given}", self.name, if room == 1 { "" } else { "s" }))
        } else if self.scalar != Scalar::Float && !value.0.iter().all(whole) {
            Err(format!(
                "`{}` takes whole numbers{}",
                self.name,
                if self.scalar == Scalar::Uint { " from 0 up" } else { "" }
            ))
        } else {
            Ok(())
        }
    }

    /// The offset of the first byte after it.
    pub(crate) fn end(&self) -> u32 {
        self.offset + (self.vectors - 1) * self.stride + 4 * self.components
    }

    fn write(&self, value: &Value, block: &mut [u8]) {
        for (index, vector) in value.0.chunks(self.components as usize).enumerate() {
            let start = self.offset as usize + index * self.stride as usize;
            for (word, &number) in block[start..].chunks_exact_mut(4).zip(vector) {
                word.copy_from_slice(&match self.scalar {
                    Scalar::Float => (number as f32).to_ne_bytes(),
                    Scalar::Int => (number as i32).to_ne_bytes(),
                    Scalar::Uint => (number as u32).to_ne_bytes(),
                });
            }
        }
    }
}

/// The layout of a uniform block.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Block {
    /// Its type's name in GLSL.
    pub name: String,
    /// Its size.
    pub bytes: u32,
    /// Its members, in order.
    pub members: Vec<Member>,
}

impl Block {
    pub(super) fn new(name: &str, members: Vec<Member>) -> Self {
        Self {
            name: name.into(),
            bytes: members.iter().map(Member::end).max().unwrap_or(0).next_multiple_of(16),
            members,
        }
    }

    /// The block's bytes, with each member's value looked up by its name.
    pub fn pack<'a>(&self, value_of: impl Fn(&str) -> Option<&'a Value>) -> Result<Vec<u8>, String> {
        let mut bytes = vec![0; self.bytes as usize];
        for member in &self.members {
            let value = value_of(&member.name).ok_or_else(|| format!("`{}` has no value", member.name))?;
            member.check(value)?;
            member.write(value, &mut bytes);
        }
        Ok(bytes)
    }
}
