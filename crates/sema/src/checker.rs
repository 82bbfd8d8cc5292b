//! The state of the walk. Each part has a type of its own; this ties them together and reports errors.

use catalog::{Keyword, SpirvVersion, Stage, codes};
use grammar::ast::{Ast, ExprId};
use ir::{Builder, Module, ModuleFeatures, Text, TypeId, Types};
use preprocess::{Position, Pragmas, TokenRange, Unit, limits};
use smallvec::SmallVec;
use source::{Code, Diagnostic, Diagnostics, Severity, Span};

use crate::Options;
use crate::expr::Operand;
use crate::finish::precise::PreciseRoots;
use crate::functions::Functions;
use crate::gates::Gates;
use crate::interface::Interface;
use crate::precision::DefaultPrecisions;
use crate::scopes::Scopes;
use crate::stmt::BodyState;

pub(crate) struct Checker<'a> {
    pub unit: &'a mut Unit,
    pub ast: &'a Ast,
    pub options: &'a Options,
    /// Outside functions, this builds the one that initializes global variables.
    pub ir: Builder,
    pub gates: Gates,
    pub scopes: Scopes,
    pub functions: Functions,
    pub precisions: DefaultPrecisions,
    pub precise: PreciseRoots,
    pub interface: Interface,
    pub body: BodyState,
    pub buffers: Buffers,
    diagnostics: &'a mut Diagnostics,
    depth: usize,
    is_too_deep: bool,
}

/// What spares the walk from allocating, or computing, the same thing again.
#[derive(Default)]
pub(crate) struct Buffers {
    /// The operators of a chain that are still to be applied, with their right operands.
    pub chain: SmallVec<[(Position, ExprId); 16]>,
    pub operand_stack: Vec<ir::Value>,
    /// By symbol, the value of each number that has been read.
    pub literals: Vec<Option<(ir::ConstId, TypeId)>>,
    spare_lists: SmallVec<[Vec<Operand>; 4]>,
}

impl<'a> Checker<'a> {
    pub fn new(unit: &'a mut Unit, ast: &'a Ast, options: &'a Options, diagnostics: &'a mut Diagnostics) -> Self {
        Self {
            ir: Builder::new(new_module(unit)),
            gates: Gates::new(unit),
            scopes: Scopes::new(unit.vocabulary.names.count()),
            functions: Functions::default(),
            precisions: DefaultPrecisions::new(&unit.dialect),
            precise: PreciseRoots::default(),
            interface: Interface::default(),
            body: BodyState::default(),
            unit,
            ast,
            options,
            diagnostics,
            depth: 0,
            is_too_deep: false,
            buffers: Buffers::default(),
        }
    }

    pub fn run(mut self) -> Module {
        self.ir.module.features.set(ModuleFeatures::HLSL_OFFSETS, self.options.hlsl_offsets);
        self.choose_execution_model();
        for &item in &self.ast.items {
            if !self.should_stop() {
                self.declaration(item);
            }
        }
        if !self.ast.is_incomplete && !self.should_stop() {
            self.finish_functions();
            self.finish_interface();
        }
        if !self.has_errors() {
            self.precise.propagate(&mut self.ir.module);
            if self.functions.needs_specialization {
                crate::finish::specialize::specialize(&mut self.ir.module);
            }
            crate::finish::depth::mark_depth_textures(&mut self.ir.module, &self.interface.combined_textures);
            crate::finish::memory_model::settle(&mut self.ir.module);
            self.check_wide_interpolations();
            self.adjust_module();
        }
        self.ir.module
    }

    pub fn has_errors(&self) -> bool {
        self.diagnostics.error_count() > 0
    }

    pub fn error_count(&self) -> usize {
        self.diagnostics.error_count()
    }

    pub fn should_stop(&self) -> bool {
        self.diagnostics.is_full() || self.is_too_deep
    }

    pub fn report(&mut self, severity: Severity, code: Code, at: TokenRange, message: String) -> &mut Diagnostic {
        self.diagnostics.add(self.unit.diagnostic(severity, code, at, message))
    }

    #[cold]
    #[inline(never)]
    pub fn error(&mut self, code: Code, at: impl Into<TokenRange>, message: impl Into<String>) -> &mut Diagnostic {
        self.report(Severity::Error, code, at.into(), message.into())
    }

    /// An error that also points to an earlier place.
    #[cold]
    #[inline(never)]
    pub fn conflict(&mut self, code: Code, at: impl Into<TokenRange>, message: String, earlier: Position, label: &str) {
        let span = self.span(earlier);
        self.error(code, at, message).label(span, label);
    }

    /// Reports an error unless `holds`, and returns `holds`.
    #[inline]
    pub fn ensure(&mut self, holds: bool, code: Code, at: impl Into<TokenRange>, message: &str) -> bool {
        if !holds {
            self.error(code, at, message);
        }
        holds
    }

    #[cold]
    #[inline(never)]
    pub fn warn(&mut self, code: Code, at: impl Into<TokenRange>, message: impl Into<String>) -> &mut Diagnostic {
        self.report(Severity::Warning, code, at.into(), message.into())
    }

    #[cold]
    #[inline(never)]
    pub fn lint(&mut self, code: Code, at: impl Into<TokenRange>, message: impl Into<String>) -> &mut Diagnostic {
        self.report(Severity::Lint, code, at.into(), message.into())
    }

    /// Runs `inner` one level deeper, unless that is past the limit.
    #[inline]
    pub fn nested<T>(&mut self, at: Position, inner: impl FnOnce(&mut Self) -> T) -> Option<T> {
        // The statement and the expression at the bottom are no nesting of the shader's.
        if self.depth >= limits::NESTING + 4 || self.is_too_deep {
            self.refuse_depth(at);
            return None;
        }
        self.depth += 1;
        let result = inner(self);
        self.depth -= 1;
        Some(result)
    }

    #[cold]
    pub fn refuse_depth(&mut self, at: Position) {
        if !std::mem::replace(&mut self.is_too_deep, true) {
            self.error(codes::LIMIT, at, format!("this is nested deeper than the limit of {}", limits::NESTING));
        }
    }

    #[cold]
    #[inline(never)]
    pub fn span(&self, at: impl Into<TokenRange>) -> Span {
        self.unit.span(at.into())
    }

    pub fn range(&self, expr: ExprId) -> TokenRange {
        self.ast.exprs[expr].range
    }

    /// The position of the end of the input, for what the whole shader lacks.
    pub fn end(&self) -> Position {
        self.unit.tokens.len() as Position - 1
    }

    #[cold]
    #[inline(never)]
    pub fn text(&self, at: Position) -> String {
        self.unit.text(at).into_owned()
    }

    #[inline]
    pub fn spelling(&self, at: Position) -> &[u8] {
        self.unit.vocabulary.names.bytes(self.unit.symbol(at))
    }

    #[cold]
    #[inline(never)]
    pub fn type_name(&self, ty: TypeId) -> String {
        Text { module: &self.ir.module, names: &self.unit.vocabulary.names }.ty(ty)
    }

    pub fn types(&self) -> &Types {
        &self.ir.module.types
    }

    pub fn types_mut(&mut self) -> &mut Types {
        &mut self.ir.module.types
    }

    pub fn stage(&self) -> Stage {
        self.unit.dialect.stage
    }

    pub fn is_es(&self) -> bool {
        self.unit.dialect.version.is_es()
    }

    pub fn is_vulkan(&self) -> bool {
        self.unit.dialect.target.api == catalog::Api::Vulkan
    }

    pub fn targets(&self, version: SpirvVersion) -> bool {
        self.unit.dialect.target.spirv >= version
    }

    /// The meaning of a token that the parser took for a keyword. Reports it if it is not available.
    pub fn keyword(&mut self, at: Position) -> Option<&'static Keyword> {
        let rows = self.unit.word(at)?.keywords();
        let keyword = self.available(rows, |row| row.gate, at)?;
        self.ir.module.need(keyword.needs, Some(at));
        Some(keyword)
    }

    pub fn take_list(&mut self) -> Vec<Operand> {
        self.buffers.spare_lists.pop().unwrap_or_default()
    }

    pub fn return_list(&mut self, mut list: Vec<Operand>) {
        list.clear();
        self.buffers.spare_lists.push(list);
    }
}

fn new_module(unit: &Unit) -> Module {
    let mut module = Module::new(unit.dialect.target, spirv::ExecutionModel::Vertex);
    // Real shaders have about this many tokens for each constant, and for each struct or array.
    let [constants, types] = [16, 32].map(|tokens| (unit.tokens.len() / tokens).clamp(14, 4096));
    module.constants.reserve(constants);
    module.types.reserve(types);
    let has_class = unit.dialect.target.spirv >= SpirvVersion::V1_3 || unit.pragmas.contains(Pragmas::STORAGE_BUFFER);
    module.features.set(ModuleFeatures::STORAGE_BUFFER_CLASS, has_class);
    if unit.pragmas.contains(Pragmas::VULKAN_MEMORY_MODEL) {
        module.use_memory_model(None);
    }
    module.features.set(ModuleFeatures::REPLICATED_COMPOSITES, unit.pragmas.contains(Pragmas::REPLICATED_COMPOSITES));
    if unit.pragmas.contains(Pragmas::VARIABLE_POINTERS) {
        module.require(spirv::Capability::VariablePointers, None);
    }
    if unit.pragmas.contains(Pragmas::INDEXING_64) {
        module.require(spirv::Capability::Shader64BitIndexingEXT, None);
        module.entry.modes.push((spirv::ExecutionMode::Shader64BitIndexingEXT.into(), ir::Arguments::None));
    }
    for extension in unit.dialect.extensions.iter() {
        module.need(extension.needs(), None);
    }
    module
}
