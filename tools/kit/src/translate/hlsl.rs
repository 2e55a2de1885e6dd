//! HLSL that stands alone. naga writes for wgpu's own runtime, which keeps samplers in heaps.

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
    Ok(group_count.into_iter().chain(text.lines().filter_map(mended)).map(|line| line + "\n").collect())
}

fn mended(line: &str) -> Option<String> {
    let is_heap = line.contains("SamplerHeap[") || line.contains("SamplerIndexArray");
    if is_heap {
        return plain_sampler(line);
    }
    // HLSL has no such input, and naga would read the workgroup's id in its place.
    if line.contains(GROUP_COUNT_INPUT) {
        let others = [format!(", {GROUP_COUNT_INPUT}"), format!("{GROUP_COUNT_INPUT}, "), GROUP_COUNT_INPUT.into()];
        return others.iter().find(|it| line.contains(*it)).map(|input| line.replace(input, ""));
    }
    // The initialiser calls a function that is defined only later. Every member is written before it is read.
    match line.split_once(" = ").filter(|_| line.starts_with("static gl_PerVertex ")) {
        Some((declaration, _)) => Some(format!("{declaration} = (gl_PerVertex)0;")),
        None => Some(line.into()),
    }
}

/// Gives `static const SamplerState name = heap[nagaGroup0SamplerIndexArray[2]];` a register of its own.
fn plain_sampler(line: &str) -> Option<String> {
    let (declaration, lookup) = line.strip_prefix("static const ")?.split_once(" = ")?;
    let (set, binding) = lookup.split_once("nagaGroup")?.1.split_once("SamplerIndexArray[")?;
    Some(format!("{declaration} : register(s{}, space{set});", binding.trim_end_matches([']', ';'])))
}
