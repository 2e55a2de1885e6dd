//! SPIR-V to WGSL, HLSL and MSL, through naga.

mod comments;
mod hlsl;
mod msl;
mod names;
mod tidy;

use std::error::Error;

use meniscus_gpu::shader::{Module, Program, ShaderStage, SlotKind, StorageUse};
use naga::valid::{ModuleInfo, ValidationFlags, Validator};

pub(crate) use self::comments::Comments;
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

/// Translates a vertex, fragment or compute stage of `program`.
pub fn translate(program: &Program, module: &Module) -> Translation {
    translate_to(program, module, |parsed, info| [hlsl::write(parsed, info), msl::write(parsed, info)])
}

/// The same, with WGSL alone.
pub(crate) fn for_webgpu(program: &Program, module: &Module) -> Translation {
    translate_to(program, module, |_, _| [Ok(String::new()), Ok(String::new())])
}

fn translate_to(
    program: &Program,
    module: &Module,
    others: fn(&naga::Module, &ModuleInfo) -> [Result<String>; 2],
) -> Translation {
    // naga panics on a few constructs that GLSL allows, and a user's shader may have them.
    let translation = meniscus_pack::contain(|| {
        let (parsed, info) = parse(program, module)?;
        let wgsl = wgsl(&parsed, &info, &Comments::of(&module.sources));
        let [hlsl, msl] = others(&parsed, &info);
        Ok(Translation { wgsl, hlsl, msl, sampled: sampled(&parsed, &info) })
    });
    translation.unwrap_or_else(|| Err("naga failed on it".to_owned())).unwrap_or_else(|reason| Translation {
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
pub(crate) fn entry_point(stage: ShaderStage) -> &'static str {
    match stage {
        ShaderStage::Vertex => "vertex_main",
        ShaderStage::Compute => "compute_main",
        _ => "fragment_main",
    }
}

fn parse(program: &Program, module: &Module) -> Result<(naga::Module, ModuleInfo)> {
    let (options, spirv) = (naga::front::spv::Options::default(), with_exact_remainders(&module.spirv));
    let mut parsed = naga::front::spv::parse_u8_slice(bytemuck::cast_slice(&spirv), &options).map_err(explain)?;
    validate(&parsed)?;
    naga::compact::compact(&mut parsed, naga::compact::KeepUnused::No);
    names::restore(&mut parsed, entry_point(module.stage));
    restore_read_only(&mut parsed, program);
    let info = validate(&parsed)?;
    Ok((parsed, info))
}

/// naga works an `OpSMod` out in floats, and a GPU's 27 / 27 may be under 1. An `OpSRem` stays in integers, and is the
/// same wherever GLSL defines `%`.
fn with_exact_remainders(spirv: &[u32]) -> Vec<u32> {
    const HEADER_WORDS: usize = 5;
    // Each is an instruction's first word: its length, and then its opcode.
    const MODULO: u32 = 5 << 16 | 139;
    const REMAINDER: u32 = 5 << 16 | 138;
    let (mut words, mut next) = (spirv.to_vec(), HEADER_WORDS);
    while let Some(first) = words.get_mut(next) {
        next += (*first >> 16).max(1) as usize;
        if *first == MODULO {
            *first = REMAINDER;
        }
    }
    words
}

/// glslang puts `readonly` on a buffer's members, and naga looks for it on the variable.
fn restore_read_only(module: &mut naga::Module, program: &Program) {
    let kind = |at: naga::ResourceBinding| {
        let slots = program.sets().get(at.group as usize)?;
        slots.iter().find(|slot| slot.binding == at.binding).map(|slot| &slot.kind)
    };
    for (_, variable) in module.global_variables.iter_mut() {
        if variable.binding.and_then(kind) == Some(&SlotKind::StorageBuffer(StorageUse::ReadOnly)) {
            variable.space = naga::AddressSpace::Storage { access: naga::StorageAccess::LOAD };
        }
    }
}

fn validate(module: &naga::Module) -> Result<ModuleInfo> {
    Validator::new(ValidationFlags::all(), Default::default()).validate(module).map_err(explain)
}

fn wgsl(module: &naga::Module, info: &ModuleInfo, comments: &Comments) -> Result<String> {
    let code = naga::back::wgsl::write_string(module, info, naga::back::wgsl::WriterFlags::empty()).map_err(explain)?;
    let code = tidy::tidy(&code, comments).unwrap_or(code);
    // Browsers refuse a derivative after any branch that they cannot prove uniform. GLSL has no such rule.
    let is_fragment = module.entry_points.iter().any(|entry| entry.stage == naga::ShaderStage::Fragment);
    let text = if is_fragment { format!("diagnostic(off, derivative_uniformity);\n\n{code}") } else { code };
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
