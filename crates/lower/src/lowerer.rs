//! The state of a module while its code is built.

use catalog::{Gates, Limits, Scalar, SpirvVersion};
use ir::{Builder, Contents, GlobalId, InstFlags, Module, Op, TypeId, Types, Value};
use rustc_hash::FxHashMap;
use source::{Arena, Position, Reporter, Symbol, TokenRange};

use crate::finish::Pending;
use crate::function::{Body, Signature};
use crate::operand::{Operand, Traits, Variable, VariableId};
use crate::rules::Rules;

/// The options that change the code for a given shader.
#[derive(Clone, Copy, Debug, Default)]
pub struct Options {
    /// Makes each texture a combined sampler, and drops the samplers.
    pub combine_samplers: bool,
    pub invert_y: bool,
    pub nan_clamp: bool,
    /// Whether the precisions in the catalog's rows take effect.
    pub has_precision: bool,
}

/// What the shader says of its stage, wherever it does.
#[derive(Clone, Copy, Debug, Default)]
pub struct StageFacts {
    pub has_derivative_groups: bool,
    pub tests_early: bool,
}

pub struct Lowerer<'a> {
    /// The module so far, to which a front end adds its types, globals and control flow itself. Outside functions,
    /// this builds the one that initializes global variables.
    pub ir: Builder,
    pub(crate) report: Reporter<'a>,
    pub(crate) gates: &'a Gates<'a>,
    pub(crate) limits: Limits<'a>,
    pub(crate) rules: Rules,
    pub(crate) options: Options,
    pub(crate) stage: StageFacts,
    pub(crate) variables: Arena<Variable>,
    /// In step with the module's functions.
    pub(crate) signatures: Vec<Signature>,
    pub(crate) body: Body,
    pub(crate) helpers: Helpers,
    pub(crate) pending: Pending,
    /// The variables that calls can name by a class and a location.
    pub(crate) payloads: Vec<(catalog::spv::StorageClass, Option<u32>, GlobalId)>,
    /// Spares each builtin call an allocation.
    pub(crate) operand_stack: Vec<Value>,
}

/// The types and variables that lowering makes up, each once.
#[derive(Default)]
pub(crate) struct Helpers {
    /// For each block that has been read as a whole, the struct that holds its members.
    pub block_values: FxHashMap<TypeId, TypeId>,
    pub pair_types: Vec<([TypeId; 2], TypeId)>,
    pub footprint_types: Vec<([TypeId; 2], TypeId)>,
    /// The resource heap and the sampler heap, once they are used.
    pub heaps: [Option<GlobalId>; 2],
}

impl<'a> Lowerer<'a> {
    pub fn new(module: Module, gates: &'a Gates<'a>, limits: Limits<'a>, rules: Rules, options: Options) -> Self {
        Self {
            ir: Builder::new(module),
            report: gates.report(),
            gates,
            limits,
            rules,
            options,
            stage: StageFacts::default(),
            variables: Arena::with_capacity(gates.report().tokens().names().count() / 2),
            signatures: Vec::new(),
            body: Body::default(),
            helpers: Helpers::default(),
            pending: Pending::default(),
            payloads: Vec::new(),
            operand_stack: Vec::new(),
        }
    }

    pub fn report(&self) -> Reporter<'a> {
        self.report
    }

    pub fn gates(&self) -> &'a Gates<'a> {
        self.gates
    }

    pub fn limits(&self) -> Limits<'a> {
        self.limits
    }

    #[inline]
    pub fn types(&self) -> &Types {
        &self.ir.module.types
    }

    #[inline]
    pub fn types_mut(&mut self) -> &mut Types {
        &mut self.ir.module.types
    }

    pub(crate) fn targets(&self, version: SpirvVersion) -> bool {
        self.ir.module.target.spirv >= version
    }

    pub(crate) fn name(&self, text: &'static str) -> Symbol {
        self.report.tokens().names().constant(text)
    }

    pub fn set_stage_facts(&mut self, facts: StageFacts) {
        self.stage = facts;
    }

    /// Lets the calls that take a location in `class` find a variable.
    pub fn add_payload(&mut self, class: catalog::spv::StorageClass, location: Option<u32>, variable: GlobalId) {
        self.payloads.push((class, location, variable));
    }

    #[inline]
    pub fn add_variable(&mut self, variable: Variable) -> VariableId {
        self.variables.add(variable)
    }

    #[inline]
    pub fn variable(&self, id: VariableId) -> &Variable {
        &self.variables[id]
    }

    pub fn variable_mut(&mut self, id: VariableId) -> &mut Variable {
        &mut self.variables[id]
    }

    pub fn variables(&self) -> &[Variable] {
        self.variables.values()
    }

    /// A variable as it is named at a token, which counts as a use of it.
    #[inline(always)]
    pub fn variable_operand(&mut self, id: VariableId, at: Position) -> Operand {
        let variable = &mut self.variables[id];
        variable.is_used = true;
        let (ty, traits) =
            (self.ir.module.types.settled(variable.ty), variable.traits - Traits::BUILTIN - Traits::PARAMETER);
        let (precision, memory, space) = (variable.precision, variable.memory, variable.space);
        Operand {
            traits,
            precision,
            memory,
            space,
            variable: Some(id),
            ..Operand::value(variable.value, ty, at.into())
        }
    }

    #[cold]
    #[inline(never)]
    pub fn type_name(&self, ty: TypeId) -> String {
        ir::Text { module: &self.ir.module, names: self.report.tokens().names() }.ty(ty)
    }

    pub fn argument_types(&self, arguments: &[Operand]) -> String {
        let mut names: Vec<String> = arguments.iter().take(16).map(|argument| self.type_name(argument.ty)).collect();
        names.extend((arguments.len() > names.len()).then(|| "...".to_owned()));
        names.join(", ")
    }

    /// Names an operand for a message.
    pub fn describe(&self, operand: &Operand) -> String {
        let is_named = operand.variable.is_some() && self.report.tokens().is_identifier(operand.range.first);
        if is_named { format!("`{}`", self.report.text(operand.range.first)) } else { "this value".to_owned() }
    }

    pub(crate) fn mark_non_uniform(&mut self, value: Value) {
        if let Value::Inst(id) = value {
            self.ir.function[id].flags |= InstFlags::NON_UNIFORM;
        }
    }

    /// Drops code that was checked but will not run.
    pub fn discard_from(&mut self, start: ir::InstId) {
        self.ir.function.body[start.index()..].iter_mut().for_each(|inst| inst.op = Op::Nop);
    }

    #[cold]
    pub fn fail(&mut self, code: source::Code, at: impl Into<TokenRange> + Copy, message: String) -> Operand {
        self.report.error(code, at, message);
        Operand::error(at.into())
    }

    /// Refuses an `action` on 8- or 16-bit values where they can only be stored.
    #[inline]
    pub fn require_arithmetic(&self, contents: Contents, at: TokenRange, action: &str) -> bool {
        !contents.intersects(Contents::NARROW) || self.require_narrow_arithmetic(contents, at, action)
    }

    #[inline(never)]
    fn require_narrow_arithmetic(&self, contents: Contents, at: TokenRange, action: &str) -> bool {
        let passes =
            |scalar| !contents.contains(Contents::of(scalar)) || self.gates.require_arithmetic(scalar, at, action);
        contents.contains(Contents::COOPERATIVE) || [Scalar::F16, Scalar::I16, Scalar::I8].into_iter().all(passes)
    }
}
