//! The options of a compilation, and the ways to start one.

use std::fmt;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::input::Input;
use crate::pipeline::Session;
use crate::{
    Checked, Error, FileIncluder, GlslVersion, Include, IncludeRequest, Includer, Language, Limit, Module,
    Preprocessed, ResourceKind, SpirvVersion, Stage, Target, Warnings,
};

/// A set of options, with which any number of shaders can be compiled, from any number of threads.
///
/// The defaults are glslc's: Vulkan 1.0, and the stage that the shader's `#pragma shader_stage` or
/// else its name's extension gives.
///
/// A compiler and its clones keep the tokens of the files that they read again and again, in 64 MiB at most. So make the
/// variants of a shader from one compiler. Each file is still read every time, and a change takes effect at once.
#[derive(Clone, Debug)]
#[must_use]
pub struct Compiler {
    pub(crate) stage: Option<Stage>,
    pub(crate) default_stage: Option<Stage>,
    pub(crate) target: Target,
    pub(crate) spirv_version: Option<SpirvVersion>,
    pub(crate) macros: Vec<(String, Option<String>)>,
    pub(crate) glsl_version: Option<GlslVersion>,
    pub(crate) default_glsl_version: Option<GlslVersion>,
    pub(crate) is_relaxed: bool,
    #[cfg(feature = "link")]
    pub(crate) link: interface::link::Options,
    pub(crate) preamble: String,
    pub(crate) include_needs_extension: bool,
    pub(crate) entry_point: Option<String>,
    pub(crate) language: Option<Language>,
    #[cfg(feature = "slang")]
    pub(crate) slang: slang::Options,
    pub(crate) reflect: bool,
    files: FileIncluder,
    pub(crate) tokens: preprocess::TokenCache,
    includer: Option<(SharedIncluder, Role)>,
    pub(crate) file_macro_as_name: bool,
    pub(crate) check: glsl::Options,
    pub(crate) backend: crate::backend::Backend,
    pub(crate) warnings: Warnings,
    /// The last choice for a lint counts.
    pub(crate) lints: Vec<(crate::Lint, bool)>,
    pub(crate) warnings_as_errors: bool,
    pub(crate) relaxes_errors: bool,
    pub(crate) max_errors: usize,
}

/// How a user's includer stands to the file system.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Role {
    Alone,
    First,
}

#[derive(Clone)]
struct SharedIncluder(Arc<dyn Includer>);

impl fmt::Debug for SharedIncluder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("dyn Includer")
    }
}

impl Default for Compiler {
    fn default() -> Self {
        Self::new()
    }
}

impl Compiler {
    /// The default options. There is nothing to initialize.
    pub fn new() -> Self {
        Self {
            stage: None,
            default_stage: None,
            target: Target::default(),
            spirv_version: None,
            macros: Vec::new(),
            glsl_version: None,
            default_glsl_version: None,
            is_relaxed: false,
            #[cfg(feature = "link")]
            link: Default::default(),
            preamble: String::new(),
            include_needs_extension: false,
            entry_point: None,
            language: None,
            #[cfg(feature = "slang")]
            slang: slang::Options::default(),
            reflect: false,
            files: FileIncluder::new(),
            tokens: Default::default(),
            includer: None,
            file_macro_as_name: false,
            check: glsl::Options::default(),
            backend: Default::default(),
            warnings: Warnings::default(),
            lints: Vec::new(),
            warnings_as_errors: false,
            relaxes_errors: false,
            max_errors: 100,
        }
    }

    /// Compiles for `stage`, whatever the shader's name and `#pragma shader_stage` say.
    pub fn stage(mut self, stage: Stage) -> Self {
        self.stage = Some(stage);
        self
    }

    /// Compiles for `stage`, whatever the shader's name, unless it has a `#pragma shader_stage`.
    pub fn default_stage(mut self, stage: Stage) -> Self {
        self.default_stage = Some(stage);
        self
    }

    /// Compiles for `target`, and by default for the newest SPIR-V that it must support.
    pub fn target(mut self, target: Target) -> Self {
        self.target = target;
        self
    }

    /// Writes this version of SPIR-V in place of the target's.
    pub fn spirv_version(mut self, version: SpirvVersion) -> Self {
        self.spirv_version = Some(version);
        self
    }

    /// Compiles as this version of GLSL, with a warning if the shader's `#version` says another.
    pub fn glsl_version(mut self, version: GlslVersion) -> Self {
        self.glsl_version = Some(version);
        self
    }

    /// Takes a shader without `#version` for this version. By default that is ES 100 for [`Target::OpenGlSource`] and
    /// under the relaxed rules, and otherwise an error.
    pub fn default_glsl_version(mut self, version: GlslVersion) -> Self {
        self.default_glsl_version = Some(version);
        self
    }

    /// Reads shaders as `language`. By default, names that end in `.hlsl` or `.slang` say so, and the rest are GLSL.
    pub fn language(mut self, language: Language) -> Self {
        self.language = Some(language);
        self
    }

    /// Gives the module's entry point this name. GLSL still calls it `main`. In HLSL and Slang it is the function of
    /// this name, unless another is chosen.
    pub fn entry_point(mut self, name: impl Into<String>) -> Self {
        self.entry_point = Some(name.into());
        self
    }

    /// Adds lines that are read as if they stood after the shader's `#version`.
    pub fn preamble(mut self, text: &str) -> Self {
        self.preamble.extend([text, "\n"]);
        self
    }

    /// Defines a macro, in place of any earlier one of that name. `name` may have parameters: `ADD(a,b)`.
    pub fn define(mut self, name: impl Into<String>, value: impl Into<String>) -> Self {
        let name = name.into();
        self.macros.retain(|(earlier, _)| *earlier != name);
        self.macros.push((name, Some(value.into())));
        self
    }

    /// Removes a macro that [`define`](Self::define) gave.
    pub fn undefine(mut self, name: impl Into<String>) -> Self {
        self.macros.push((name.into(), None));
        self
    }

    /// Adds a folder in which included files are looked for, after the folders added earlier.
    /// They are searched after an [`overlay_includer`](Self::overlay_includer), and never with an
    /// [`includer`](Self::includer).
    pub fn include_dir(mut self, dir: impl Into<PathBuf>) -> Self {
        self.files = self.files.dir(dir);
        self
    }

    /// Takes included files from `includer` alone, in place of the file system and its include folders.
    pub fn includer(mut self, includer: impl Includer + 'static) -> Self {
        self.includer = Some((SharedIncluder(Arc::new(includer)), Role::Alone));
        self
    }

    /// Asks `includer` first, and the file system and its include folders for what that reports as
    /// [`NotFound`](io::ErrorKind::NotFound). This replaces an earlier includer of either kind.
    pub fn overlay_includer(mut self, includer: impl Includer + 'static) -> Self {
        self.includer = Some((SharedIncluder(Arc::new(includer)), Role::First));
        self
    }

    /// In preprocessed text, makes `__FILE__` the file's name in quotes, as `glslc -E` does. GLSL has no use for
    /// such a string, so the text may then no longer compile. By default it is a number, as in a compilation.
    pub fn file_macro_as_name(mut self, enable: bool) -> Self {
        self.file_macro_as_name = enable;
        self
    }

    /// Refuses `#include` unless the shader enables `GL_GOOGLE_include_directive`, as glslang does.
    pub fn include_needs_extension(mut self, enable: bool) -> Self {
        self.include_needs_extension = enable;
        self
    }

    /// Gives a binding to each resource that has none.
    pub fn auto_bind_uniforms(mut self, enable: bool) -> Self {
        self.check.interface.auto_bind = enable;
        self
    }

    /// Gives a location to each input and output that has none.
    pub fn auto_map_locations(mut self, enable: bool) -> Self {
        self.check.interface.auto_locate = enable;
        self
    }

    /// Adds `base` to the bindings of one kind of resource, the automatic ones too. With a `stage`, this
    /// applies only to shaders of that stage.
    pub fn binding_base(mut self, stage: Option<Stage>, kind: ResourceKind, base: u32) -> Self {
        #[cfg(feature = "slang")]
        {
            self = self.shift_for(stage, kind, base);
        }
        let (stage, kind) = (stage.map(Stage::to_catalog), kind.to_interface());
        self.check.interface.binding_bases.push(glsl::BindingBase { stage, kind, base });
        self
    }

    /// Puts the resources that name no set or space in this one. With a `stage`, this applies only to shaders of that
    /// stage.
    pub fn default_set(mut self, stage: Option<Stage>, set: u32) -> Self {
        self.check.interface.default_sets.push((stage.map(Stage::to_catalog), set));
        self
    }

    /// Starts the automatic locations of OpenGL's uniforms at `location`.
    pub fn uniform_location_base(mut self, location: u32) -> Self {
        self.check.interface.first_uniform_location = location;
        self
    }

    /// Makes each texture a combined image sampler, and drops the separate samplers.
    pub fn auto_combine_samplers(mut self, enable: bool) -> Self {
        self.check.interface.combine_samplers = enable;
        self
    }

    /// Lays out the blocks that name no packing as HLSL does, which packs vectors more tightly.
    pub fn hlsl_offsets(mut self, enable: bool) -> Self {
        self.check.hlsl_offsets = enable;
        self
    }

    /// Negates y wherever a statement assigns the whole of `gl_Position` with `=`.
    pub fn invert_y(mut self, enable: bool) -> Self {
        self.check.invert_y = enable;
        self
    }

    /// Makes `min`, `max` and `clamp` prefer an operand that is not NaN.
    pub fn nan_clamp(mut self, enable: bool) -> Self {
        self.check.nan_clamp = enable;
        self
    }

    /// Makes `discard` end the invocation in SPIR-V 1.6 too. By default it leaves a helper invocation there.
    pub fn discard_is_terminate(mut self, enable: bool) -> Self {
        self.check.discard_terminates = enable;
        self
    }

    /// Sets a resource limit.
    pub fn limit(mut self, limit: Limit, value: i32) -> Self {
        self.check.limits.push((limit.constant, limit.component, value));
        self
    }

    /// Describes the shader's interface in [`Module::reflection`].
    pub fn reflect(mut self, enable: bool) -> Self {
        self.reflect = enable;
        self
    }

    /// Chooses which warnings are reported.
    pub fn warnings(mut self, warnings: Warnings) -> Self {
        self.warnings = warnings;
        self.check.lints = self.has_lints();
        self
    }

    /// Makes each warning that is reported an error.
    pub fn warnings_as_errors(mut self, enable: bool) -> Self {
        self.warnings_as_errors = enable;
        self
    }

    /// Only warns of the mistakes in GLSL that leave its meaning clear, such as a missing `#extension` or a missing
    /// default precision. The module is that of the shader with those mended.
    pub fn relaxed_errors(mut self, enable: bool) -> Self {
        self.relaxes_errors = enable;
        self
    }

    /// Reports at most `count` errors, and as many warnings. The default is 100, and 0 lifts the limit.
    pub fn max_errors(mut self, count: usize) -> Self {
        self.max_errors = if count == 0 { usize::MAX } else { count };
        self
    }

    /// Compiles the shader in a file.
    pub fn compile_file(&self, path: impl AsRef<Path>) -> Result<Module, Error> {
        Session::new(&[&Input::read(self, path.as_ref())?]).compile()
    }

    /// Compiles a shader's text, which may be a string or bytes. Messages call it `name`, and
    /// `#include "..."` looks beside that.
    pub fn compile_str(&self, name: &str, text: impl AsRef<[u8]>) -> Result<Module, Error> {
        Session::new(&[&Input::given(self, name, text.as_ref())]).compile()
    }

    /// Only checks the shader in a file, by the rules of the target. In GLSL it may be one of several units of its stage,
    /// and so lack `main`. A [`Linker`](crate::Linker) checks whole programs.
    pub fn check_file(&self, path: impl AsRef<Path>) -> Result<Checked, Error> {
        Session::new(&[&Input::read(self, path.as_ref())?]).check()
    }

    /// The same for a shader's text.
    ///
    /// ```
    /// use glslc_rs::{Compiler, Target};
    ///
    /// let webgl = Compiler::new().target(Target::OpenGlSource);
    /// assert!(webgl.check_str("a.frag", "void main() { gl_FragColor = vec4(1.0); }").is_ok());
    /// assert!(webgl.check_str("a.frag", "void main() { gl_FragColor = vec4(1.0) * 2; }").is_err());
    /// ```
    pub fn check_str(&self, name: &str, text: impl AsRef<[u8]>) -> Result<Checked, Error> {
        Session::new(&[&Input::given(self, name, text.as_ref())]).check()
    }

    /// Only preprocesses the shader in a file. This needs no stage.
    pub fn preprocess_file(&self, path: impl AsRef<Path>) -> Result<Preprocessed, Error> {
        Session::new(&[&Input::read(self, path.as_ref())?]).expand()
    }

    /// Only preprocesses a shader's text. This needs no stage.
    pub fn preprocess_str(&self, name: &str, text: impl AsRef<[u8]>) -> Result<Preprocessed, Error> {
        Session::new(&[&Input::given(self, name, text.as_ref())]).expand()
    }

    pub(crate) fn catalog_target(&self) -> catalog::Target {
        self.target.to_catalog(self.spirv_version, self.is_relaxed)
    }

    pub(crate) fn include(&self, request: &IncludeRequest) -> io::Result<Include> {
        let Some((own, role)) = &self.includer else { return self.files.include(request) };
        match own.0.include(request) {
            Err(error) if error.kind() == io::ErrorKind::NotFound && *role == Role::First => {
                self.files.include(request)
            }
            result => result,
        }
    }

    /// The file system, unless the program has an includer of its own.
    pub(crate) fn only_files(&self) -> Option<&FileIncluder> {
        self.includer.is_none().then_some(&self.files)
    }

    /// Whether there are include folders that are never searched.
    pub(crate) fn ignores_include_dirs(&self) -> bool {
        matches!(self.includer, Some((_, Role::Alone))) && self.files.has_dirs()
    }
}
