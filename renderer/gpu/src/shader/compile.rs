//! Compiles programs with shaderc, and remembers them in memory and on disk.

use std::cell::RefCell;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use foldhash::HashMap;
use shaderc::{CompileOptions, Compiler, EnvVersion, GlslProfile, ResolvedInclude, ShaderKind, TargetEnv};

use super::program::{Module, Program};
use super::sources::Sources;
use super::{Shader, ShaderError, ShaderStage};
use crate::disk_cache::DiskCache;

const MAX_INCLUDE_DEPTH: usize = 32;
/// Part of each cache key: change it when the compile options change.
const OPTIONS_REVISION: u32 = 1;

/// A library of programs. It reads each source once; make a new library to see edits.
#[derive(Default)]
pub struct Shaders {
    sources: Sources,
    programs: Mutex<HashMap<Shader, Arc<Program>>>,
}

impl Shaders {
    /// Lays a folder over the embedded sources: a file in it replaces the source with the same relative name.
    /// Of several folders, the last lies on top.
    pub fn with_overlay(mut self, folder: PathBuf) -> Self {
        self.sources.overlays.push(folder);
        self
    }

    /// Adds a source under a logical name, as a crate does with the GLSL that it embeds.
    pub fn with_source(self, name: impl Into<String>, text: impl Into<String>) -> Self {
        self.add_source(name, text);
        self
    }

    /// Like [`Self::with_source`], for a library that is already shared. Programs compiled so far stay as they are.
    pub fn add_source(&self, name: impl Into<String>, text: impl Into<String>) {
        self.sources.add(name.into(), text.into());
    }

    /// Whether a source of this logical name is built in or has been added.
    pub fn has_source(&self, name: &str) -> bool {
        self.sources.embedded(name).is_some()
    }

    /// Whether an overlay or an added source gives this name other text than is built in.
    pub fn is_replaced(&self, name: &str) -> bool {
        self.sources.find(name, None).ok().map(|(_, text)| text).as_deref() != meniscus_shaders::source(name)
    }

    /// The compiled and reflected program.
    pub fn program(&self, shader: &Shader) -> Result<Arc<Program>, ShaderError> {
        let mut programs = self.programs.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(program) = programs.get(shader) {
            return Ok(program.clone());
        }
        let module = |source: &str| {
            let compiled = self.compile(source, shader).or_else(|message| {
                self.compile(source, &with_released_names(shader, &message).ok_or(&message)?).map_err(|_| message)
            });
            compiled.map_err(|message| ShaderError { source_name: source.into(), message })
        };
        let modules = shader.sources.iter().map(|source| module(source)).collect::<Result<_, _>>()?;
        let program = Arc::new(Program::link(modules)?);
        programs.insert(shader.clone(), program.clone());
        Ok(program)
    }

    /// Every program compiled so far.
    pub fn programs(&self) -> Vec<Arc<Program>> {
        self.programs.lock().unwrap_or_else(PoisonError::into_inner).values().cloned().collect()
    }

    /// The files on disk that compilation has asked for, whether or not it succeeded.
    pub fn files_read(&self) -> Vec<PathBuf> {
        self.sources.files_read()
    }

    fn compile(&self, source: &str, shader: &Shader) -> Result<Module, String> {
        static COMPILER: OnceLock<Result<Compiler, String>> = OnceLock::new();
        let compiler = COMPILER.get_or_init(|| Compiler::new().map_err(describe)).as_ref()?;
        let (name, text) = self.sources.find(source, None)?;
        let sources = RefCell::new(vec![(source.to_owned(), text.clone())]);
        let (stage, options) = (ShaderStage::of(source), self.options(shader, &name, &sources)?);

        let glsl = compiler.preprocess(&text, &quotable(&name), "main", Some(&options)).map_err(describe)?.as_text();
        let cache = DiskCache::open("spirv");
        let key = format!("{OPTIONS_REVISION} {stage:?} {:?}\n{glsl}", shaderc::get_spirv_version());
        let spirv = match cache.load(key.as_bytes()) {
            Some(bytes) => bytemuck::pod_collect_to_vec(&bytes),
            None => {
                let artifact = compiler
                    .compile_into_spirv(&text, kind(stage), &quotable(&name), "main", Some(&options))
                    .map_err(describe)?;
                cache.store(key.as_bytes(), artifact.as_binary_u8());
                artifact.as_binary().to_vec()
            }
        };
        Ok(Module { name, stage, sources: sources.take(), defines: shader.defines.clone(), glsl, spirv })
    }

    /// Vulkan 1.1 without optimisation: reflection needs the names, naga needs the version, and drivers optimise anyway.
    fn options<'a>(
        &'a self,
        shader: &Shader,
        root: &str,
        read: &'a RefCell<Vec<(String, String)>>,
    ) -> Result<CompileOptions<'a>, String> {
        let mut options = CompileOptions::new().map_err(describe)?;
        options.set_target_env(TargetEnv::Vulkan, EnvVersion::Vulkan1_1 as u32);
        options.set_forced_version_profile(450, GlslProfile::Core);
        for (name, value) in &shader.defines {
            options.add_macro_definition(name, Some(value));
        }
        // The compiler goes on after an error, which for a file that includes itself twice would never end.
        let has_failed = std::cell::Cell::new(false);
        let real_names = RefCell::new(HashMap::from_iter([(quotable(root), root.to_owned())]));
        options.set_include_callback(move |name, _, from, depth| {
            has_failed.set(has_failed.get() || depth > MAX_INCLUDE_DEPTH);
            if has_failed.get() {
                return Err(format!("includes nest deeper than {MAX_INCLUDE_DEPTH}. Give `{name}` an include guard"));
            }
            let (real_name, content) = self.sources.find(name, real_names.borrow().get(from).map(String::as_str))?;
            let resolved_name = quotable(&real_name);
            real_names.borrow_mut().insert(resolved_name.clone(), real_name);
            let included = (name.to_owned(), content.clone());
            if !read.borrow().contains(&included) {
                read.borrow_mut().push(included);
            }
            Ok(ResolvedInclude { resolved_name, content })
        });
        Ok(options)
    }
}

/// The compiler puts each file's name between quotes in a `#line`, and escapes nothing.
fn quotable(name: &str) -> String {
    name.replace(['"', '\n', '\r'], "'")
}

/// The shader with the released GLSL names as macros for today's, if its compiler's `message` misses one of them.
fn with_released_names(shader: &Shader, message: &str) -> Option<Shader> {
    let names = meniscus_shaders::RENAMED;
    let aliased = || names.iter().fold(shader.clone(), |shader, &(old, new)| shader.define(old, new));
    names.iter().any(|(old, _)| message.contains(&format!("'{old}'"))).then(aliased)
}

fn kind(stage: ShaderStage) -> ShaderKind {
    match stage {
        ShaderStage::Vertex => ShaderKind::Vertex,
        ShaderStage::TessControl => ShaderKind::TessControl,
        ShaderStage::TessEvaluation => ShaderKind::TessEvaluation,
        ShaderStage::Fragment => ShaderKind::Fragment,
        ShaderStage::Compute => ShaderKind::Compute,
    }
}

/// Later errors mostly follow from the first few.
fn describe(error: shaderc::Error) -> String {
    match error {
        shaderc::Error::CompilationError(_, log) => {
            log.lines().filter(|line| line.contains("error")).take(5).collect::<Vec<_>>().join("\n")
        }
        other => other.to_string(),
    }
}
