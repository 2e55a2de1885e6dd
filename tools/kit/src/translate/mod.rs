//! SPIR-V to WGSL, HLSL and MSL, through naga.

mod hlsl;
mod msl;
mod names;

use std::error::Error;

use meniscus_gpu::shader::{Module, Stage};
use naga::valid::{ModuleInfo, ValidationFlags, Validator};

use crate::manifest::Read;

type Result<T> = std::result::Result<T, String>;

/// One stage in each language, or the reason that it cannot be had.
///
/// A vertex stage negates y, since Vulkan alone has y pointing down in clip space.
#[derive(Debug)]
#[non_exhaustive]
pub struct Translation {
    /// WGSL that has been parsed and validated again.
    pub wgsl: Result<String>,
    /// HLSL for Shader Model 5.1. A set is a register space, and a binding a register.
    pub hlsl: Result<String>,
    /// Metal Shading Language 2.1.
    pub msl: Result<String>,
    /// The set and binding of each texture that is read through a sampler.
    sampled: Vec<((u32, u32), Read)>,
}

/// Translates a vertex, fragment or compute stage.
pub fn translate(module: &Module) -> Translation {
    // naga panics on a few constructs that GLSL allows, and a user's shader may have them.
    let translation = std::panic::catch_unwind(|| {
        let (parsed, info) = parse(module)?;
        let (wgsl, hlsl, msl) = (wgsl(&parsed, &info), hlsl::write(&parsed, &info), msl::write(&parsed, &info));
        Ok(Translation { wgsl, hlsl, msl, sampled: sampled(&parsed, &info) })
    });
    translation.unwrap_or_else(|_| Err("naga failed on it".to_owned())).unwrap_or_else(|reason| Translation {
        wgsl: Err(reason.clone()),
        hlsl: Err(reason.clone()),
        msl: Err(reason),
        sampled: Vec::new(),
    })
}

impl Translation {
    pub(crate) fn read_of(&self, set: usize, binding: u32) -> Read {
        self.sampled.iter().find(|(place, _)| *place == (set as u32, binding)).map_or(Read::Fetch, |(_, read)| *read)
    }
}

/// The name of a stage's function in the translations. Metal reserves `main`.
pub(crate) fn entry_point(stage: Stage) -> &'static str {
    match stage {
        Stage::Vertex => "vertex_main",
        Stage::Compute => "compute_main",
        _ => "fragment_main",
    }
}

fn parse(module: &Module) -> Result<(naga::Module, ModuleInfo)> {
    let options = naga::front::spv::Options::default();
    let mut parsed =
        naga::front::spv::parse_u8_slice(bytemuck::cast_slice(&module.spirv), &options).map_err(explain)?;
    validate(&parsed)?;
    naga::compact::compact(&mut parsed, naga::compact::KeepUnused::No);
    names::restore(&mut parsed, entry_point(module.stage));
    let info = validate(&parsed)?;
    Ok((parsed, info))
}

fn validate(module: &naga::Module) -> Result<ModuleInfo> {
    Validator::new(ValidationFlags::all(), Default::default()).validate(module).map_err(explain)
}

fn wgsl(module: &naga::Module, info: &ModuleInfo) -> Result<String> {
    let text = naga::back::wgsl::write_string(module, info, naga::back::wgsl::WriterFlags::empty()).map_err(explain)?;
    validate(&naga::front::wgsl::parse_str(&text).map_err(explain)?)?;
    Ok(text)
}

fn sampled(module: &naga::Module, info: &ModuleInfo) -> Vec<((u32, u32), Read)> {
    let textures = info.get_entry_point(0).sampling_set.iter().map(|pair| &module.global_variables[pair.image]);
    let read = |texture: &naga::GlobalVariable| match module.types[texture.ty].inner {
        naga::TypeInner::Image { class: naga::ImageClass::Depth { .. }, .. } => Read::Compare,
        _ => Read::Filter,
    };
    textures.filter_map(|texture| texture.binding.map(|at| ((at.group, at.binding), read(texture)))).collect()
}

/// An error with its causes.
fn explain(error: impl Error) -> String {
    let causes = std::iter::successors(Some(&error as &dyn Error), |error| (*error).source());
    Vec::from_iter(causes.map(ToString::to_string)).join(": ")
}
