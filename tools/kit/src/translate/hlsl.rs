//! HLSL that stands alone. naga writes for wgpu's own runtime and for Microsoft's compilers, so a few lines are mended.

use naga::back::hlsl::{Options, PipelineOptions, ShaderModel, Writer};
use naga::valid::ModuleInfo;

use super::{Result, explain};

const GROUP_COUNT_INPUT: &str = "uint3 gl_NumWorkGroups : SV_GroupID";
/// In the first space that no set can have.
const GROUP_COUNT_BUFFER: &str = "// Fill this with the dispatch's workgroup counts.
cbuffer dispatch_block : register(b0, space4) { uint3 gl_NumWorkGroups; }
";

pub fn write(module: &naga::Module, info: &ModuleInfo) -> Result<String> {
    let options = Options {
        shader_model: ShaderModel::V5_1,
        zero_initialize_workgroup_memory: false,
        restrict_indexing: false,
        force_loop_bounding: false,
        ..Options::default()
    };
    let mut text = String::new();
    Writer::new(&mut text, &options, &PipelineOptions::default()).write(module, info, None).map_err(explain)?;
    let group_count = text.contains(GROUP_COUNT_INPUT).then(|| GROUP_COUNT_BUFFER.to_owned());
    let lines = text.lines().filter(|line| !declares_heap(line)).map(mended);
    Ok(group_count.into_iter().chain(lines).map(|line| line + "\n").collect())
}

fn declares_heap(line: &str) -> bool {
    line.contains("register(") && (line.contains("SamplerHeap[") || line.contains("SamplerIndexArray"))
}

fn mended(line: &str) -> String {
    let mends =
        [plain_sampler, without_group_count, zeroed_position, plain_array, scalar_store, unsigned_load, unsigned_add];
    mends.iter().find_map(|mend| mend(line)).unwrap_or_else(|| line.into())
}

/// Gives `static const SamplerState name = heap[nagaGroup0SamplerIndexArray[2]];` a register of its own.
fn plain_sampler(line: &str) -> Option<String> {
    let (declaration, lookup) = line.strip_prefix("static const ")?.split_once(" = ")?;
    let (set, binding) = lookup.split_once("nagaGroup")?.1.split_once("SamplerIndexArray[")?;
    Some(format!("{declaration} : register(s{}, space{set});", binding.trim_end_matches([']', ';'])))
}

/// HLSL has no such input, and naga would read the workgroup's id in its place.
fn without_group_count(line: &str) -> Option<String> {
    let (before, after) = line.split_once(GROUP_COUNT_INPUT)?;
    Some(match before.strip_suffix(", ") {
        Some(before) => format!("{before}{after}"),
        None => format!("{before}{}", after.trim_start_matches(", ")),
    })
}

/// The initialiser calls a function that is defined only later. Every member is written before it is read.
fn zeroed_position(line: &str) -> Option<String> {
    let (name, _) = line.strip_prefix("static gl_PerVertex ")?.split_once(" = ")?;
    Some(format!("static gl_PerVertex {name} = (gl_PerVertex)0;"))
}

/// glslang cannot cast 0 to an array. The GLSL did not ask for zeros.
fn plain_array(line: &str) -> Option<String> {
    line.strip_suffix("])0;")?.split_once(" = (").map(|(declaration, _)| format!("{declaration};"))
}

/// An image of one channel takes no vector, and any other spreads a scalar by itself.
fn scalar_store(line: &str) -> Option<String> {
    line.strip_suffix(".xxxx;").filter(|store| store.contains("] = (")).map(|store| format!("{store};"))
}

/// naga loads an atomic by or-ing it with a signed 0, which glslang does not convert.
fn unsigned_load(line: &str) -> Option<String> {
    let is_unsigned = line.trim_start().starts_with("uint ") && line.contains("InterlockedOr(");
    line.rsplit_once(", 0, ").filter(|_| is_unsigned).map(|(call, result)| format!("{call}, 0u, {result}"))
}

/// A byte address buffer adds only unsigned numbers, whose sum has the same bits.
fn unsigned_add(line: &str) -> Option<String> {
    let (indent, statement) = line.split_once("int ").filter(|(indent, _)| indent.trim().is_empty())?;
    let (result, call) = statement.split_once("; ")?;
    let (buffer, arguments) = call.strip_suffix(&format!(", {result});"))?.split_once(".InterlockedAdd(")?;
    let is_balanced = |text: &str| text.matches('(').count() == text.matches(')').count();
    let (comma, _) = arguments.match_indices(", ").find(|(at, _)| is_balanced(&arguments[..*at]))?;
    let (address, value) = (&arguments[..comma], &arguments[comma + 2..]);
    let call = format!("{buffer}.InterlockedAdd({address}, asuint({value}), {result}_bits)");
    Some(format!("{indent}uint {result}_bits; {call}; int {result} = asint({result}_bits);"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_signed_add_keeps_its_address_and_value() {
        assert_eq!(
            mended("  int _e1; sums.InterlockedAdd(naga_mod(a, b)*4, max(c, d), _e1);"),
            "  uint _e1_bits; sums.InterlockedAdd(naga_mod(a, b)*4, asuint(max(c, d)), _e1_bits); int _e1 = asint(_e1_bits);"
        );
    }
}
