//! A scene's own GLSL, with its parameters and textures by name.

use std::collections::BTreeMap;

use meniscus_gpu::shader::{Member, Slot, SlotKind};
use meniscus_gpu::{Shader, Value};
use meniscus_graph::Bindings;

use crate::{At, Problem, Result, suggestion};
use crate::{Loader, Parameter, Texels};

/// The descriptor set that belongs to a material or an effect.
const OWN_SET: usize = 1;

crate::settings! {
    /// A fragment shader, and the contents of its set 1.
    pub struct CustomShader {
        /// A GLSL file.
        shader: String = String::new();
        /// A value for each member of its uniform blocks.
        params: BTreeMap<String, Parameter> = BTreeMap::new();
        /// An image file for each of its textures. Those whose names end in `_data` are not sRGB colour.
        textures: BTreeMap<String, String> = BTreeMap::new();
    }
}

impl CustomShader {
    /// Compiles it after the vertex shader `vertex`, and checks that the scene fills exactly what it declares.
    pub fn load(&self, vertex: &'static str, loader: &mut Loader) -> Result<(Shader, Bindings)> {
        let shader = Shader::new(vertex).then(self.source(loader).at("shader")?);
        let program = loader.shaders.program(&shader).map_err(Problem::new).at("shader")?;
        let slots = program.sets().get(OWN_SET).map_or(&[][..], |slots| slots);
        let bindings = self.parameters(slots).at("params")?.and(&self.textures(slots, loader).at("textures")?);
        Ok((shader, bindings))
    }

    fn source(&self, loader: &mut Loader) -> Result<String> {
        let path = loader.path(&self.shader);
        match crate::files::metadata(&path) {
            Ok(_) => Ok(std::path::absolute(&path).map_err(Problem::new)?.display().to_string()),
            Err(_) if loader.shaders.has_source(&self.shader) => Ok(self.shader.clone()),
            Err(_) if self.shader.is_empty() => Err(Problem::new("`shader` is missing. Name a GLSL file")),
            Err(problem) => Err(problem),
        }
    }

    fn parameters(&self, slots: &[Slot]) -> Result<Bindings> {
        let blocks =
            slots.iter().filter_map(|slot| if let SlotKind::Uniforms(it) = &slot.kind { Some(it) } else { None });
        let members: Vec<&Member> = blocks.flat_map(|block| &block.members).collect();
        match_names("parameter", &self.params, &members.iter().map(|member| &*member.name).collect::<Vec<_>>())?;
        members.iter().try_fold(Bindings::new(), |bindings, member| {
            let value = Value::from(&self.params[&member.name]);
            member.check(&value).map_err(Problem::new).at(&member.name)?;
            Ok(bindings.value(member.name.clone(), value))
        })
    }

    fn textures(&self, slots: &[Slot], loader: &mut Loader) -> Result<Bindings> {
        let textures = slots.iter().filter(|slot| matches!(slot.kind, SlotKind::Texture { .. }));
        match_names("texture", &self.textures, &textures.map(|slot| &*slot.name).collect::<Vec<_>>())?;
        self.textures.iter().try_fold(Bindings::new(), |bindings, (name, file)| {
            let texels = if name.ends_with("_data") { Texels::Data } else { Texels::Color };
            Ok(bindings.read(name.clone(), &loader.texture(file, texels).at(name)?))
        })
    }
}

fn match_names<T>(noun: &str, given: &BTreeMap<String, T>, used: &[&str]) -> Result<()> {
    if let Some(name) = given.keys().find(|name| !used.contains(&name.as_str())) {
        let nearest = suggestion(name, used.iter().copied());
        return Err(Problem::new(format!("the shader uses no {noun} `{name}` in set 1. {nearest}")).at(name));
    }
    match used.iter().find(|name| !given.contains_key(**name)) {
        Some(name) => Err(Problem::new(format!("the shader's {noun} `{name}` has no value. Give it one"))),
        None => Ok(()),
    }
}
