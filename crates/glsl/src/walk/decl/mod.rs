//! Declarations.

mod block;
mod body;
mod builtin_constant;
mod constant;
mod defaults;
mod function;
mod initializer;
mod linked;
mod precision;
mod reference;
mod requalify;
mod storage;
mod subroutine;
mod variable;

use std::mem::Discriminant;

use catalog::Storage;
use grammar::ast::{Decl, DeclId, ExprId, ExprKind};
use ir::{ConstId, StructId};
use preprocess::Kind;
use rustc_hash::FxHashMap;
use source::{Position, Symbol, TokenRange};

use crate::scopes::Binding;
use crate::walk::Walk;

/// What earlier global declarations mean for later ones.
#[derive(Default)]
pub(super) struct Globals {
    defaults: defaults::Defaults,
    constant_ids: FxHashMap<u32, Position>,
    block_names: FxHashMap<(Symbol, Discriminant<Storage>), Position>,
    /// The buffer references that were used before their definition, with where each is declared.
    references: Vec<(StructId, Position)>,
    subroutines: Vec<subroutine::SubroutineType>,
    /// The value of the one builtin constant that a shader can set.
    pub builtin_setting: Option<ConstId>,
}

impl Globals {
    pub fn begin_part(&mut self) {
        self.defaults = defaults::Defaults::default();
        self.block_names.clear();
    }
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
        self.record(|to| self.record_skipped(to, range));
        self.functions.may_lack_some |= self.scopes.is_global();
        self.body.has_returned = true;
        for at in range.first..=range.last {
            let is_name = self.unit.kind(at) == Kind::Identifier && self.unit.word(at).is_none();
            if is_name && self.scopes.lookup(self.unit.symbol(at)).is_none() {
                self.scopes.declare(self.unit.symbol(at), Binding::Poisoned, at);
            }
        }
    }
}
