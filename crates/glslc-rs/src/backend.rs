//! From checked IR to words: the options for optimization and debug information, and what they do.

use catalog::Language;
use preprocess::Unit;

use crate::Compiler;

/// What the optimizer aims for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Optimization {
    /// `-O0`: the optimizer does not run.
    #[default]
    None,
    /// `-O`
    Speed,
    /// `-Os`: only what shrinks the module is done.
    Size,
}

/// What a module tells a debugger.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum DebugInfo {
    /// `-g0`: not even names.
    None,
    /// Names, unless the module is GLSL's and is optimized.
    #[default]
    Standard,
    /// `-g`: names, the source text, and the file and line of each instruction.
    Lines,
    /// `-gV`: names, and `NonSemantic.Shader.DebugInfo.100` with functions, scopes, types, variables, lines
    /// and columns.
    NonSemantic,
    /// `-gVS`: that, and the source text.
    NonSemanticWithSource,
    /// Names, also in an optimized module.
    Names,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Backend {
    optimization: Optimization,
    debug_info: DebugInfo,
    preserve_bindings: bool,
    preserve_inputs: bool,
    keeps_uncalled: bool,
    pub verifies: bool,
    max_id_bound: Option<u32>,
}

/// The bound on ids that every implementation supports.
const UNIVERSAL_ID_BOUND: u32 = 4_194_303;

impl Compiler {
    /// Runs the optimizer, which also drops the resources that the shader does not use.
    pub fn optimization(mut self, optimization: Optimization) -> Self {
        self.backend.optimization = optimization;
        self
    }

    /// Keeps unused resources in an optimized module, and in any module of HLSL or Slang.
    pub fn preserve_bindings(mut self, preserve: bool) -> Self {
        self.backend.preserve_bindings = preserve;
        #[cfg(feature = "slang")]
        {
            self.slang.keeps_bindings = preserve;
        }
        self
    }

    /// Keeps the unused inputs that have a location in an optimized module. Outputs always stay.
    pub fn preserve_inputs(mut self, preserve: bool) -> Self {
        self.backend.preserve_inputs = preserve;
        self
    }

    /// Keeps GLSL's functions that nothing calls, unless the module is optimized.
    pub fn keep_uncalled(mut self, keep: bool) -> Self {
        self.backend.keeps_uncalled = keep;
        self
    }

    /// Runs the compiler's verifier on the code, before and after the optimizer. What it finds is a fault of the compiler.
    pub fn verify(mut self, enable: bool) -> Self {
        self.backend.verifies = enable;
        self
    }

    /// Refuses a module whose ids do not stay below `bound`. The default is 4,194,303, which all drivers take.
    pub fn max_id_bound(mut self, bound: u32) -> Self {
        self.backend.max_id_bound = Some(bound);
        self
    }

    /// Adds or strips debug information. Every kind can be combined with optimization.
    pub fn debug_info(mut self, debug_info: DebugInfo) -> Self {
        self.backend.debug_info = debug_info;
        self.check.record_scopes = matches!(debug_info, DebugInfo::NonSemantic | DebugInfo::NonSemanticWithSource);
        self
    }
}

impl Backend {
    pub fn optimize(self, module: &mut ir::Module) {
        if self.optimization != Optimization::None {
            let goal = if self.optimization == Optimization::Size { opt::Goal::Size } else { opt::Goal::Speed };
            let kept = opt::Kept { bindings: self.preserve_bindings, inputs: self.preserve_inputs };
            opt::optimize(module, opt::Options { goal, kept });
        }
    }

    pub fn emit(
        self,
        module: &ir::Module,
        unit: &Unit,
        name: &str,
        entry_name: &str,
    ) -> Result<(Vec<u32>, emit::Uses), emit::Error> {
        let (keep_names, level) = match self.debug_info {
            DebugInfo::None => (false, None),
            DebugInfo::Standard => (self.optimization == Optimization::None || unit.language != Language::Glsl, None),
            DebugInfo::Names => (true, None),
            DebugInfo::Lines => (true, Some(emit::DebugLevel::Lines)),
            DebugInfo::NonSemantic => (true, Some(emit::DebugLevel::NonSemantic { embeds_source: false })),
            DebugInfo::NonSemanticWithSource => (true, Some(emit::DebugLevel::NonSemantic { embeds_source: true })),
        };
        let offset_of = |token: u32| unit.span(token.into()).start;
        let main = unit.files.all().iter().rfind(|file| file.included_at.is_none() && *file.name == *name);
        let debug = level.zip(main).map(|(level, main)| emit::DebugOptions {
            level,
            files: &unit.files,
            main,
            offset_of: &offset_of,
        });
        let version = unit.dialect.version;
        let language = match unit.language {
            Language::Glsl if version.is_es() => (spirv::SourceLanguage::ESSL, version.number.into()),
            Language::Glsl => (spirv::SourceLanguage::GLSL, version.number.into()),
            Language::Hlsl => (spirv::SourceLanguage::HLSL, 600),
            Language::Slang => (spirv::SourceLanguage::Slang, 1),
        };
        let max_id_bound = self.max_id_bound.unwrap_or(UNIVERSAL_ID_BOUND);
        let keeps_uncalled =
            self.keeps_uncalled && self.optimization == Optimization::None && unit.language == Language::Glsl;
        let is_compact = self.optimization != Optimization::None && debug.is_none();
        let options =
            emit::Options { keeps_uncalled, is_compact, max_id_bound, entry_name, keep_names, language, debug };
        emit::emit(module, &unit.vocabulary.names, options)
    }
}
