//! Calls. Arguments are evaluated left to right, each once, before the overload is known.

use catalog::{Effect, Feature, Lowering, LoweringFlags, Overload, Word, codes};
use grammar::ast::{ExprId, ExprKind};
use ir::{TypeId, Value};
use lower::{Operand, Site};
use source::{Id, List, Position, TokenRange};

use crate::functions::OverloadSet;
use crate::overload::{Callee, Resolver};
use crate::scopes::Binding;
use crate::walk::Walk;

impl Walk<'_> {
    pub fn call(&mut self, callee: ExprId, written: List<ExprId>, range: TokenRange) -> Operand {
        let mut arguments = self.take_list();
        let result = if self.is_type(callee) && !self.is_named_like_a_type(callee) {
            let ty = self.resolve_type(callee);
            for &argument in &self.ast[written] {
                arguments.push(self.rvalue(argument));
            }
            if arguments.iter().any(Operand::is_error) {
                Operand::error(range)
            } else {
                self.lower.construct(ty, &mut arguments, range)
            }
        } else {
            for &argument in &self.ast[written] {
                let mut argument = self.argument(argument);
                self.lower.reserve_read(&mut argument);
                arguments.push(argument);
            }
            if written.is_empty() {
                self.add_implicit_arguments(self.range(callee).first, &mut arguments);
            }
            self.call_function(callee, &mut arguments, range)
        };
        self.return_list(arguments);
        result
    }

    /// `texture2D` is a function in OpenGL, and in Vulkan a type that has no constructor.
    fn is_named_like_a_type(&self, callee: ExprId) -> bool {
        let at = self.range(callee).first;
        matches!(self.ast.exprs[callee].kind, ExprKind::Name)
            && self.scopes.lookup(self.unit.symbol(at)).is_none()
            && (self.unit.word(at).is_some_and(|word| !word.overloads().is_empty()) || self.callee_named(at).is_some())
    }

    /// What the shader has declared that a call of this name means, and where.
    #[inline]
    fn callee_named(&self, at: Position) -> Option<(Binding, Position)> {
        let symbol = self.unit.symbol(at);
        let found = self.scopes.lookup(symbol).map(|entry| (entry.binding, entry.at));
        if !self.gates.allows(Feature::SeparateFunctionNames, at) {
            return found;
        }
        let own = self.functions.find_set(symbol).map(|set| (Binding::Functions(set), at));
        own.or(found.filter(|_| self.unit.word(at).is_none_or(|word| word.overloads().is_empty())))
    }

    fn add_implicit_arguments(&mut self, at: Position, arguments: &mut Vec<Operand>) {
        let is_available = |word: &Word| word.overloads().iter().any(|row| self.gates.is_open(row.gate, at));
        let builtin = self.unit.word(at).filter(|_| self.callee_named(at).is_none());
        for word in builtin.filter(is_available).into_iter().flat_map(Word::implicit_arguments) {
            arguments.push(self.builtins().builtin_variable(word, at));
        }
    }

    /// An expression, or the name of a function for a builtin to call back.
    fn argument(&mut self, expr: ExprId) -> Operand {
        let range = self.range(expr);
        if matches!(self.ast.exprs[expr].kind, ExprKind::Name)
            && let Some(Binding::Functions(set)) = self.scopes.binding(self.unit.symbol(range.first))
        {
            self.record(|to| self.record_name(to, range.first));
            return self
                .function_operand(set, range.first)
                .map_or(Operand::error(range), |f| Operand::value(f, TypeId::VOID, range));
        }
        self.expression(expr)
    }

    fn call_function(&mut self, callee: ExprId, arguments: &mut [Operand], range: TokenRange) -> Operand {
        let name = self.range(callee).first;
        if let Some(subroutine) = self.subroutine_type_at(name) {
            return match self.select_subroutine(subroutine, callee) {
                Some(set) => self.call_overload(Some(set), &[], arguments, Site { name, range }),
                None => Operand::error(range),
            };
        }
        if !matches!(self.ast.exprs[callee].kind, ExprKind::Name) {
            self.resolve_type(callee);
            return Operand::error(range);
        }
        self.record(|to| self.record_name(to, name));
        let builtin = self.unit.word(name).map_or(&[][..], Word::overloads);
        let own = match self.callee_named(name) {
            Some((Binding::Functions(set), _)) => Some(set),
            Some((Binding::Poisoned, _)) => return Operand::error(range),
            Some((_, earlier)) => {
                self.report.conflict(
                    codes::WRONG_KIND,
                    name,
                    format!("`{}` is not a function", self.report.text(name)),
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
        self.call_overload(own, builtin, arguments, Site { name, range })
    }

    fn call_overload(
        &mut self,
        own: Option<Id<OverloadSet>>,
        builtin: &'static [Overload],
        arguments: &mut [Operand],
        site: Site,
    ) -> Operand {
        let Site { name, range } = site;
        if arguments.iter().any(Operand::is_error) {
            return Operand::error(range);
        }
        let callee = Resolver::new(self.unit, &mut self.lower, &self.functions).resolve(own, builtin, arguments, site);
        self.record(|to| callee.into_iter().for_each(|callee| self.record_callee(to, name, callee)));
        match callee {
            Some(Callee::Own(id)) => {
                if self.lower.signature(id).instruction.is_none() {
                    self.functions.note_call(self.lower.current_function(), id, name);
                }
                self.lower.call_own(id, arguments, site)
            }
            Some(Callee::Builtin(row)) => {
                self.check_placement(row.lowering(), site);
                self.body.is_reachable &= row.lowering().effect != Effect::Terminates;
                self.lower.call_builtin(row, arguments, site)
            }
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

    /// A function that is handed to a builtin, such as a decoder of tensor elements.
    fn function_operand(&mut self, set: Id<OverloadSet>, at: Position) -> Option<Value> {
        let &[id] = &self.functions.set(set).members[..] else {
            self.report.error(codes::AMBIGUOUS_CALL, at, "an overloaded function cannot be an argument");
            return None;
        };
        self.functions.note_call(self.lower.current_function(), id, at);
        Some(Value::Function(id))
    }

    fn check_placement(&mut self, lowering: &Lowering, site: Site) {
        if !lowering.flags.intersects(LoweringFlags::TOP_LEVEL | LoweringFlags::ONCE) {
            return;
        }
        let is_repeated = self.body.called_once.contains(&lowering.instruction);
        let problem = match () {
            _ if lowering.flags.contains(LoweringFlags::ONCE) && is_repeated => "can only be called once",
            _ if lowering.flags.contains(LoweringFlags::CLOSING) && self.body.called_once.is_empty() => {
                "must come after the call that begins its section"
            }
            _ if self.lower.current_function() != self.functions.main => "can only be called in `main` in this stage",
            _ if self.body.control_depth > 0 => "cannot be inside control flow in this stage",
            _ if self.body.has_returned => "cannot come after a `return` in this stage",
            _ => return self.body.called_once.push(lowering.instruction),
        };
        self.report.error(codes::CONTROL_FLOW, site.name, format!("`{}` {problem}", self.report.text(site.name)));
    }
}
