//! The state of a module while its code is built.

use catalog::{Gates, Limits, SpirvVersion};
use ir::{Builder, GlobalId, InstId, Module, Op, Types, Value};
use source::{Arena, Position, Reporter, Symbol};

use crate::operand::Variable;
use crate::rules::Rules;
use crate::state::{Body, Helpers, Options, Pending, Signature, StageFacts};

/// A point in the code of the current function.
#[derive(Clone, Copy)]
pub struct Mark(pub(crate) InstId);

pub struct Lowerer<'a> {
    /// Outside functions, this builds the one that initializes global variables.
    pub(crate) ir: Builder,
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

    #[inline]
    pub fn module(&self) -> &Module {
        &self.ir.module
    }

    /// For a front end's types, constants and interface. Code can only be added by the other methods.
    #[inline]
    pub fn module_mut(&mut self) -> &mut Module {
        &mut self.ir.module
    }

    /// Names the token that the next code comes from.
    #[inline]
    pub fn locate(&mut self, at: Position) {
        self.ir.at = at;
    }

    #[inline]
    pub fn mark(&self) -> Mark {
        Mark(self.ir.next_id())
    }

    pub fn has_code_since(&self, mark: Mark) -> bool {
        !self.ir.all_from(mark.0, |_, _, inst| matches!(inst.op, Op::Nop | Op::Note(_)))
    }

    /// Lets the code and the variables since `mark` come from another token, where they come from `hidden` or later.
    pub fn relocate_since(&mut self, mark: Mark, hidden: Position, at: Position) {
        let function = &mut self.ir.function;
        function.body[mark.0.index()..].iter_mut().filter(|inst| inst.at >= hidden).for_each(|inst| inst.at = at);
        for id in function.locals.ids().rev().take(function.body.len() - mark.0.index()) {
            let local = &mut function.locals[id];
            local.at = if local.at >= hidden { at } else { local.at };
        }
        self.ir.at = at;
    }

    /// Drops code that was checked but will not run.
    pub fn discard_from(&mut self, mark: Mark) {
        self.ir.function.body[mark.0.index()..].iter_mut().for_each(|inst| inst.op = Op::Nop);
    }
}
