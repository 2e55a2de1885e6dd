//! Values for a scene's own shaders, as scene files write them.

use meniscus_gpu::Value;
use serde::{Deserialize, Serialize};

use crate::Color;
use crate::schema::{Kind, Setting};

/// A value for a member of a uniform block.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
#[non_exhaustive]
pub enum Parameter {
    /// For a `bool`.
    Switch(bool),
    /// For a `float`, `int` or `uint`.
    Number(f64),
    /// For a vector, matrix or array, as written.
    Numbers(Vec<f64>),
    /// For a `vec3`, as linear light.
    Color(Color),
}

impl Setting for Parameter {
    fn kind() -> Kind {
        Kind::Parameter
    }
}

impl From<&Parameter> for Value {
    fn from(parameter: &Parameter) -> Self {
        match parameter {
            Parameter::Switch(on) => (*on).into(),
            Parameter::Number(number) => (*number).into(),
            Parameter::Numbers(numbers) => numbers.iter().copied().collect(),
            Parameter::Color(color) => color.linear().into(),
        }
    }
}
