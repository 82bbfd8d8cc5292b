//! Calls. Arguments are evaluated left to right, each once, before the overload is known.

mod atomic;
mod builtin;
mod cooperative;
mod overload;
mod semantics;
mod shapes;
mod special;
mod template;
mod texture;
mod user;

use catalog::{Word, codes};
use grammar::ast::{ExprId, ExprKind};
use ir::TypeId;
use preprocess::{Position, TokenRange};
use source::List;

use crate::checker::Checker;
use crate::expr::Operand;
use crate::scopes::Binding;

/// A call's name and extent.
#[derive(Clone, Copy)]
pub(crate) struct Site {
    pub name: Position,
    pub range: TokenRange,
}

impl Checker<'_> {
    pub fn call(&mut self, callee: ExprId, written: List<ExprId>, range: TokenRange) -> Operand {
        let mut arguments = self.take_list();
        let result = if self.is_type(callee) {
            let ty = self.resolve_type(callee);
            for &argument in &self.ast[written] {
                arguments.push(self.rvalue(argument));
            }
            if arguments.iter().any(Operand::is_error) {
                Operand::error(range)
            } else {
                self.construct(ty, &mut arguments, range)
            }
        } else {
            for &argument in &self.ast[written] {
                let mut argument = self.argument(argument);
                self.reserve_read(&mut argument);
                arguments.push(argument);
            }
            self.call_function(callee, &mut arguments, range)
        };
        self.return_list(arguments);
        result
    }

    /// An expression, or the name of a function for a builtin to call back.
    fn argument(&mut self, expr: ExprId) -> Operand {
        let range = self.range(expr);
        if matches!(self.ast.exprs[expr].kind, ExprKind::Name)
            && let Some(Binding::Functions(set)) =
                self.scopes.lookup(self.unit.symbol(range.first)).map(|entry| entry.binding)
        {
            return self
                .function_operand(set, range.first)
                .map_or(Operand::error(range), |f| Operand::value(f, TypeId::VOID, range));
        }
        self.expression(expr)
    }

    /// The value for an `in` parameter.
    fn read_argument(&mut self, argument: Operand) -> Operand {
        let argument = self.tolerating_write_only(argument);
        self.read(argument)
    }

    fn call_function(&mut self, callee: ExprId, arguments: &mut [Operand], range: TokenRange) -> Operand {
        let name = self.range(callee).first;
        if !matches!(self.ast.exprs[callee].kind, ExprKind::Name) {
            self.resolve_type(callee);
            return Operand::error(range);
        }
        let builtin = self.unit.word(name).map_or(&[][..], Word::overloads);
        let own = match self.scopes.lookup(self.unit.symbol(name)).map(|entry| (entry.binding, entry.at)) {
            Some((Binding::Functions(set), _)) => Some(set),
            Some((Binding::Poisoned, _)) => return Operand::error(range),
            Some((_, earlier)) => {
                self.conflict(
                    codes::WRONG_KIND,
                    name,
                    format!("`{}` is not a function", self.text(name)),
                    earlier,
                    "declared here",
                );
                return Operand::error(range);
            }
            None if builtin.is_empty() => {
                self.report_unknown_function(name);
                return Operand::error(range);
            }
            None => None,
        };
        if arguments.iter().any(Operand::is_error) {
            return Operand::error(range);
        }
        let site = Site { name, range };
        match self.resolve(own, builtin, arguments, site) {
            Some(overload::Callee::Own(id)) => self.call_own(id, arguments, site),
            Some(overload::Callee::Builtin(overload)) => self.call_builtin(overload, arguments, site),
            None => Operand::error(range),
        }
    }

    fn report_unknown_function(&mut self, name: Position) {
        if self
            .unit
            .word(name)
            .is_some_and(|word| word.keywords().iter().any(|row| row.meaning != catalog::Meaning::Reserved))
        {
            self.keyword(name);
        } else {
            self.report_undeclared(name, "function");
        }
    }

    pub fn argument_types(&self, arguments: &[Operand]) -> String {
        let mut names: Vec<String> = arguments.iter().take(16).map(|argument| self.type_name(argument.ty)).collect();
        names.extend((arguments.len() > names.len()).then(|| "...".to_owned()));
        names.join(", ")
    }
}
