//! Metal has no sets, so a stage's buffers, textures and samplers are each numbered from 0.

use naga::back::msl::{BindSamplerTarget, BindTarget, EntryPointResources, Options, PipelineOptions, write_string};
use naga::valid::ModuleInfo;
use naga::{AddressSpace, StorageAccess, TypeInner};

use super::{Result, explain};

pub fn write(module: &naga::Module, info: &ModuleInfo) -> Result<String> {
    let mut resources = EntryPointResources::default();
    let [mut buffers, mut textures, mut samplers] = [0..u8::MAX, 0..u8::MAX, 0..u8::MAX];
    for (_, variable) in module.global_variables.iter() {
        let Some(binding) = variable.binding else { continue };
        let mut target = BindTarget::default();
        match module.types[variable.ty].inner {
            TypeInner::Sampler { .. } => target.sampler = samplers.next().map(BindSamplerTarget::Resource),
            TypeInner::Image { .. } => target.texture = textures.next(),
            _ => target.buffer = buffers.next(),
        }
        target.mutable =
            matches!(variable.space, AddressSpace::Storage { access } if access.contains(StorageAccess::STORE));
        resources.resources.insert(binding, target);
    }
    resources.sizes_buffer = buffers.next();

    let options = Options {
        lang_version: (2, 1),
        per_entry_point_map: module.entry_points.iter().map(|entry| (entry.name.clone(), resources.clone())).collect(),
        fake_missing_bindings: false,
        zero_initialize_workgroup_memory: false,
        force_loop_bounding: false,
        ..Options::default()
    };
    let (text, written) = write_string(module, info, &options, &PipelineOptions::default()).map_err(explain)?;
    written.entry_point_names.into_iter().try_for_each(|name| name.map(drop)).map_err(explain)?;
    Ok(text)
}
