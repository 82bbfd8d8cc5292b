//! Declarations.

mod block;
mod constant;
mod defaults;
mod function;
mod initializer;
mod reference;
mod requalify;
mod storage;
mod variable;

use catalog::{Feature, Storage, codes};
use grammar::ast::{Decl, DeclId, ExprId, ExprKind};
use ir::{ConstId, StructId};
use lower::{Space, Traits, Variable, VariableId};
use preprocess::Kind;
use rustc_hash::FxHashMap;
use source::{Position, Symbol, TokenRange};

use crate::scopes::Binding;
use crate::walk::Walk;

use std::mem::Discriminant;

/// What earlier global declarations mean for later ones.
#[derive(Default)]
pub(super) struct Globals {
    defaults: defaults::Defaults,
    constant_ids: FxHashMap<u32, Position>,
    block_names: FxHashMap<(Symbol, Discriminant<Storage>), Position>,
    /// The buffer references that were used before their definition, with where each is declared.
    references: Vec<(StructId, Position)>,
    /// The value of the one builtin constant that a shader can set.
    pub builtin_setting: Option<ConstId>,
}

impl Walk<'_> {
    pub fn declaration(&mut self, id: DeclId) {
        match self.ast.decls[id] {
            Decl::Variables(variables) if variables.declarators.is_empty() && self.names_a_value(variables.ty) => {
                self.requalify(variables)
            }
            Decl::Variables(variables) => self.variables(variables),
            Decl::Requalify(variables) => self.requalify(variables),
            Decl::Defaults(qualifiers) => self.defaults(qualifiers),
            Decl::Block(block) => self.block(block),
            Decl::Precision { qualifier, ty } => self.precision_statement(qualifier, ty),
            Decl::Function(header, body) => self.function(&self.ast.signatures[header], body),
            Decl::Skipped(range) => self.poison(range),
        }
    }

    fn names_a_value(&self, expr: ExprId) -> bool {
        matches!(self.ast.exprs[expr].kind, ExprKind::Name) && !self.is_type(expr)
    }

    /// Whatever a statement with a syntax error may have declared must not be reported as missing.
    fn poison(&mut self, range: TokenRange) {
        self.functions.may_lack_some |= self.scopes.is_global();
        self.body.has_returned = true;
        for at in range.first..=range.last {
            let is_name = self.unit.kind(at) == Kind::Identifier && self.unit.word(at).is_none();
            if is_name && self.scopes.lookup(self.unit.symbol(at)).is_none() {
                self.scopes.declare(self.unit.symbol(at), Binding::Poisoned, at);
            }
        }
    }

    /// Adds a name to the innermost scope, unless it is reserved or taken.
    pub fn declare_name(&mut self, at: Position, binding: Binding) {
        self.check_reserved(at);
        let symbol = self.unit.symbol(at);
        match self.scopes.lookup_here(symbol).filter(|earlier| !matches!(earlier.binding, Binding::Poisoned)) {
            Some(earlier) => {
                let message = format!("`{}` is already declared in this scope", self.report.text(at));
                self.report.conflict(codes::REDECLARED, at, message, earlier.at, "first declared here");
            }
            None => self.scopes.declare(symbol, binding, at),
        }
    }

    #[inline]
    pub fn check_reserved(&mut self, at: Position) {
        if self.unit.spelling(at).starts_with(b"gl_") && !self.gates.allows(Feature::ReservedMacroNames, at) {
            let gates: Vec<_> =
                self.unit.word(at).map_or(&[][..], |word| word.constants()).iter().map(|row| row.gate).collect();
            if !self.gates.explain(&gates, at).extensions.is_empty() {
                self.gates.refuse(&gates, at.into(), &format!("`{}`", self.report.text(at)));
                return;
            }
            self.report.error(
                codes::RESERVED,
                at,
                format!("`{}` is reserved: it starts with `gl_`", self.report.text(at)),
            );
        }
    }

    pub fn declare_variable(&mut self, variable: Variable) -> VariableId {
        let id = self.lower.add_variable(variable);
        self.declare_name(variable.at, Binding::Variable(id));
        id
    }

    /// Spares included files, whose contents are there for several shaders.
    #[inline]
    pub fn lint_unused_variables(&mut self) {
        if !self.options.lints {
            return;
        }
        let is_unused = |variable: &Variable| {
            let is_own = matches!(variable.space, Space::Local | Space::Global | Space::Const | Space::Shared);
            is_own && !variable.is_used && !variable.traits.contains(Traits::PARAMETER) && !variable.ty.is_error()
        };
        let variables = self
            .scopes
            .innermost()
            .iter()
            .filter_map(|entry| if let Binding::Variable(id) = entry.binding { Some(id) } else { None });
        let unused: Vec<VariableId> = variables.filter(|&id| is_unused(self.lower.variable(id))).collect();
        for id in unused {
            self.lower.variable_mut(id).is_used = true;
            let at = self.lower.variable(id).at;
            if self.unit.is_in_main_file(at) {
                self.report.lint(codes::UNUSED, at, format!("`{}` is never used", self.report.text(at)));
            }
        }
    }
}
