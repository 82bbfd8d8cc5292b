//! The bodies of functions.

use catalog::{Feature, codes};
use grammar::ast;
use grammar::ast::StmtKind;
use interface::{Declared, Flags};
use ir::{FunctionId, TypeId};
use lower::Traits;
use source::Position;

use crate::walk::Walk;
use crate::walk::decl::function::WrittenParameter;
use crate::walk::decl::variable::plain;

impl Walk<'_> {
    pub(super) fn define_function(
        &mut self,
        id: FunctionId,
        at: Position,
        parameters: &[WrittenParameter],
        body: ast::Body,
        is_precise: bool,
    ) {
        if let Some(earlier) = self.functions[id].defined_at.replace(at) {
            self.report.conflict(
                codes::REDECLARED,
                at,
                format!("`{}` is already defined", self.report.text(at)),
                earlier,
                "first defined here",
            );
        }
        let StmtKind::Block(statements) = self.ast.stmts[body.block].kind else { return };
        let open = self.lower.begin_function(id, at, body.tokens as usize, is_precise);
        (self.body.has_returned, self.body.is_reachable) = (false, true);
        self.scoped(|this| {
            (0..).zip(parameters).for_each(|(index, parameter)| this.bind_parameter(index, parameter));
            if this.gates.allows(Feature::SeparateBodyScope, at) {
                this.scoped(|this| this.statements(statements));
            } else {
                this.statements(statements);
            }
        });
        self.check_returns(self.lower.module().functions[id].result, at);
        self.lower.end_function(open);
    }

    fn check_returns(&self, result: TypeId, at: Position) {
        if result == TypeId::VOID || result.is_error() || self.should_stop() {
            return;
        }
        if !self.body.has_returned {
            self.report.error(
                codes::RETURN,
                at,
                format!(
                    "`{}` must return a value of type `{}`, but has no `return`",
                    self.report.text(at),
                    self.lower.type_name(result)
                ),
            );
        } else if self.body.is_reachable && self.options.lints {
            self.report.lint(
                codes::MISSING_RETURN,
                at,
                format!("`{}` can reach its end without returning a value", self.report.text(at)),
            );
        }
    }

    fn bind_parameter(&mut self, index: u32, written: &WrittenParameter) {
        let (Some(at), parameter) = (written.name, written.parameter) else { return };
        let declared = Declared {
            name: self.unit.symbol(at),
            at,
            ty: written.ty,
            precision: parameter.precision,
            qualifiers: &written.qualifiers,
        };
        let (value, space) = self.lower.bind_parameter(index, parameter, plain(declared));
        if written.qualifiers.has(Flags::PRECISE) {
            self.lower.make_precise(value);
        }
        let mut variable = self.new_variable(declared, value, space);
        variable.traits |= Traits::PARAMETER;
        self.declare_variable(variable);
    }
}
