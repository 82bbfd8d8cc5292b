//! Statements.

use catalog::{Scalar, Stage, codes};
use grammar::slang::ast::{Attribute, Condition, ExprId, Item, ItemId, ItemKind, LoopHead};
use lower::{Jump, Switch};
use source::{Position, Symbol};
use spirv::{LoopControl, SelectionControl};

use super::{Body, Walk};
use crate::code::Term;
use crate::types::Ty;

/// A loop or a `switch`.
pub struct Target {
    is_loop: bool,
    /// With the variable that says whether an inner `break` is for it.
    label: Option<(Symbol, Term)>,
    /// The variables of the outer targets that a `break` inside this one is for.
    escapes: Vec<Term>,
    /// How many `defer`s were in force at its start.
    deferred: usize,
}

/// A `defer`, with the number of local names that it sees.
pub type Deferral = (ItemId, usize);

impl Walk<'_> {
    pub(super) fn statement(&mut self, id: ItemId) {
        self.labelled(id, None);
    }

    fn labelled(&mut self, id: ItemId, label: Option<Position>) {
        let item = &self.ast.items[id];
        if !matches!(self.frame.body, Body::Inlined(Some(_))) {
            self.code.lower.locate(item.at);
            self.deeper(item.at, |walk| walk.by_kind(id, item, label));
        }
    }

    fn by_kind(&mut self, id: ItemId, item: &Item, label: Option<Position>) {
        let attributes = &item.prefixes.attributes;
        match item.kind {
            ItemKind::Expr(expr) => {
                // A getter runs even if its value is dropped.
                let term = self.term(expr);
                matches!(term.form, crate::code::Form::Deferred(_)).then(|| self.read(&term));
            }
            ItemKind::Block(ref items, _) => self.scoped(|walk| walk.block(items)),
            ItemKind::If(..) => self.if_statement(id),
            // Before HLSL 2021, the variable of a `for` outlives it.
            ItemKind::Loop(head, body) if self.options.is_before_2021 => {
                self.loop_statement(head, None, body, attributes, label)
            }
            ItemKind::Loop(head, body) => self.scoped(|walk| walk.loop_statement(head, None, body, attributes, label)),
            ItemKind::Do(body, condition) => {
                let head = LoopHead { start: None, condition: None, step: None };
                self.loop_statement(head, Some(condition), body, attributes, label);
            }
            ItemKind::Switch(Some(selector), ref items) => {
                self.scoped(|walk| walk.switch(selector, items, attributes, label))
            }
            ItemKind::Switch(None, ref items) => self.target_switch(items),
            ItemKind::Case(_) => {
                _ = self.code.fail(codes::CONTROL_FLOW, item.at, "a label must stand directly in a `switch`")
            }
            ItemKind::Jump(label) => self.jump(item.at, label),
            ItemKind::Return(value) => self.return_statement(value, item.at),
            ItemKind::Labelled(inner) => self.labelled(inner, Some(item.at)),
            ItemKind::Defer(inner) => self.frame.deferred.push((inner, self.locals.count())),
            _ => self.local_declaration(id),
        }
    }

    fn scoped(&mut self, inner: impl FnOnce(&mut Self)) {
        let (outer, start) = (self.locals.open(false), self.code.lower.mark());
        inner(self);
        if self.options.record_scopes && self.library_call.is_none() {
            self.code.lower.describe_scope(start, self.locals.in_block(), false);
        }
        self.locals.close(outer);
    }

    /// The statements of a scope that is open.
    pub(super) fn block(&mut self, items: &[ItemId]) {
        let outer = self.frame.deferred.len();
        items.iter().for_each(|&item| self.statement(item));
        self.run_deferred(outer);
        self.frame.deferred.truncate(outer);
    }

    /// A statement that may not run, or may run several times.
    fn branch(&mut self, id: ItemId) {
        let was_in_branch = std::mem::replace(&mut self.frame.is_in_branch, true);
        self.scoped(|walk| walk.block(&[id]));
        self.frame.is_in_branch = was_in_branch;
    }

    /// Each is walked again on each way out, and no jump can leave it.
    fn run_deferred(&mut self, from: usize) {
        for (item, names) in self.frame.deferred[from..].iter().rev().copied().collect::<Vec<_>>() {
            let outer = (std::mem::take(&mut self.frame.deferred), std::mem::take(&mut self.frame.targets));
            let (later, was_deferred) =
                (self.locals.hide_from(names), std::mem::replace(&mut self.frame.is_deferred, true));
            if self.spend_on_copy(self.ast.items[item].at) {
                self.branch(item);
            }
            self.locals.restore(later);
            ((self.frame.deferred, self.frame.targets), self.frame.is_deferred) = (outer, was_deferred);
        }
    }

    fn selection_control(&self, attributes: &[Attribute]) -> u32 {
        let hints = [("flatten", SelectionControl::FLATTEN), ("branch", SelectionControl::DONT_FLATTEN)];
        hints
            .iter()
            .find(|hint| self.decls.find_attribute(attributes, hint.0).is_some())
            .map_or(0, |hint| hint.1.bits())
    }

    /// A chain of `else if` is walked without recursion.
    fn if_statement(&mut self, id: ItemId) {
        let (mut next, mut open, was_in_branch) = (Some(id), 0, self.frame.is_in_branch);
        while let Some(Item { prefixes, kind: ItemKind::If(condition, yes, no), .. }) =
            next.map(|id| &self.ast.items[id])
        {
            let known = self.first_arm(*condition, *yes, &prefixes.attributes);
            next = no.filter(|_| known != Some(true));
            if known.is_none() {
                (open, self.frame.is_in_branch) = (open + 1, true);
                next.inspect(|_| self.code.lower.begin_else());
            }
        }
        next.inspect(|&last| self.scoped(|walk| walk.block(&[last])));
        (0..open).for_each(|_| self.code.lower.end_if());
        self.frame.is_in_branch = was_in_branch;
    }

    /// Leaves the `if` open, unless its condition decides what is walked. It then returns that.
    fn first_arm(&mut self, condition: Condition, yes: ItemId, attributes: &[Attribute]) -> Option<bool> {
        let value = self.value(condition.value);
        let test = self.truth(&value);
        let outer = self.locals.open(false);
        if let Some(at) = condition.binding {
            let inner = match self.optional_value(value.ty) {
                Some(ty) => self.code.part(&value, 0, ty),
                None if value.is_error() => value,
                None => self.code.fail(codes::TYPE_MISMATCH, value.range, "`if (let ...)` needs an `Optional`"),
            };
            self.declare_local(self.unit.symbol(at), at, inner);
        }
        let known = self.code.known(&test).filter(|_| self.skips_dead_branches()).map(|known| known != 0);
        match known {
            Some(true) => self.block(&[yes]),
            Some(false) => {}
            None => {
                let (operand, control) = (self.code.operand(&test), self.selection_control(attributes));
                self.code.lower.begin_if(operand, control, test.range.first);
                self.branch(yes);
            }
        }
        self.locals.close(outer);
        known
    }

    fn break_unless(&mut self, condition: Option<ExprId>) {
        if let Some(test) = condition.map(|condition| self.condition(condition)) {
            let operand = self.code.operand(&test);
            self.code.lower.break_unless(operand);
        }
    }

    /// `last` is the condition of a `do`.
    fn loop_statement(
        &mut self,
        head: LoopHead,
        last: Option<ExprId>,
        body: ItemId,
        attributes: &[Attribute],
        label: Option<Position>,
    ) {
        head.start.inspect(|&start| self.statement(start));
        let hints =
            [("unroll", LoopControl::UNROLL), ("forceunroll", LoopControl::UNROLL), ("loop", LoopControl::DONT_UNROLL)];
        let hint = hints.iter().find(|hint| self.decls.find_attribute(attributes, hint.0).is_some());
        self.begin_target(true, label);
        self.code.lower.begin_loop(hint.map(|hint| (hint.1.bits(), None)).into_iter());
        self.break_unless(head.condition);
        self.branch(body);
        self.code.lower.begin_step();
        head.step.map(|step| self.term(step));
        self.break_unless(last);
        self.code.lower.end_loop();
        self.end_target();
    }

    fn begin_target(&mut self, is_loop: bool, label: Option<Position>) {
        let label = label.map(|at| {
            let no = self.code.boolean(false, at.into());
            (self.unit.symbol(at), self.code.copy(&no))
        });
        self.frame.targets.push(Target { is_loop, label, escapes: Vec::new(), deferred: self.frame.deferred.len() });
    }

    fn end_target(&mut self) {
        for flag in self.frame.targets.pop().into_iter().flat_map(|target| target.escapes) {
            let test = self.read(&flag);
            let operand = self.code.operand(&test);
            self.code.lower.begin_if(operand, 0, flag.range.first);
            self.code.lower.jump(Jump::Break);
            self.code.lower.end_if();
        }
    }

    fn switch(&mut self, selector: ExprId, items: &[ItemId], attributes: &[Attribute], label: Option<Position>) {
        let selector = self.value(selector);
        let scalar =
            self.code.arithmetic_shape(selector.ty).filter(|shape| shape.dims.count() == 1 && !shape.scalar.is_float());
        let ty = scalar
            .map(|shape| Ty::scalar(if shape.scalar == Scalar::Bool { Scalar::I32 } else { shape.scalar.widened() }));
        let message = || format!("a `switch` needs an integer or an enum, not `{}`", self.code.name(selector.ty));
        let ty = ty.unwrap_or_else(|| {
            if selector.is_error() {
                Ty::Error
            } else {
                self.code.fail(codes::TYPE_MISMATCH, selector.range, message()).ty
            }
        });
        let (tag, control) = (self.cast(&selector, ty), self.selection_control(attributes));
        let is_label = |&item: &ItemId| matches!(self.ast.items[item].kind, ItemKind::Case(_));
        let (unreached, items) = items.split_at(items.iter().position(is_label).unwrap_or(items.len()));
        let arms: Vec<&[ItemId]> = items.chunk_by(|a, b| is_label(a) || !is_label(b)).collect();
        self.begin_target(false, label);
        let (start, was_in_branch) = (self.code.lower.mark(), std::mem::replace(&mut self.frame.is_in_branch, true));
        self.block(unreached);
        self.code.lower.discard_from(start);
        let operand = self.code.operand(&tag);
        let mut switch = self.code.lower.begin_switch(operand, control);
        arms.into_iter().for_each(|arm| self.arm(&mut switch, arm));
        self.code.lower.end_switch(switch);
        self.frame.is_in_branch = was_in_branch;
        self.end_target();
    }

    fn arm(&mut self, switch: &mut Switch, mut items: &[ItemId]) {
        self.code.lower.begin_arm(switch);
        while let Some(&Item { at, kind: ItemKind::Case(value), .. }) =
            items.first().map(|&first| &self.ast.items[first])
        {
            match value.map(|value| self.known_integer(value)) {
                Some(None) => {}
                value => self.code.lower.add_label(switch, value.flatten(), at),
            }
            items = &items[1..];
        }
        self.block(items);
    }

    /// Only the arm for SPIR-V is walked, or else the default.
    fn target_switch(&mut self, items: &[ItemId]) {
        let label = |id: ItemId| if let ItemKind::Case(value) = self.ast.items[id].kind { Some(value) } else { None };
        let is_own = |&id: &ItemId| {
            label(id).flatten().is_some_and(|name| self.unit.spelling(self.range(name).first) == b"spirv")
        };
        let start = items
            .iter()
            .position(is_own)
            .or(items.iter().position(|&id| label(id) == Some(None)))
            .unwrap_or(items.len());
        let goes_on = |&id: &ItemId| label(id).is_none() && self.unit.spelling(self.ast.items[id].at) != b"break";
        let arm: Vec<ItemId> =
            items[start..].iter().copied().skip_while(|&id| label(id).is_some()).take_while(goes_on).collect();
        self.scoped(|walk| walk.block(&arm));
    }

    fn jump(&mut self, at: Position, label: Option<Position>) {
        let (word, name) = (self.unit.spelling(at), label.map(|at| self.unit.symbol(at)));
        if word == b"discard" {
            return self.discard(at);
        }
        let fits = |target: &Target| match name {
            Some(_) => word == b"break" && target.label.as_ref().map(|label| label.0) == name,
            None => word == b"break" || target.is_loop,
        };
        let Some(index) = self.frame.targets.iter().rposition(fits) else {
            let place = if self.frame.is_deferred {
                "a loop of the `defer` that it is in"
            } else if name.is_some() {
                "a statement with that label"
            } else if word == b"break" {
                "a loop or a `switch`"
            } else {
                "a loop"
            };
            self.report.error(codes::CONTROL_FLOW, at, format!("`{}` must be inside {place}", self.report.text(at)));
            return;
        };
        self.run_deferred(self.frame.targets[index].deferred);
        if let Some((_, flag)) = self.frame.targets[index].label.clone().filter(|_| name.is_some()) {
            let yes = self.code.boolean(true, at.into());
            self.code.write(&flag, &yes);
            self.frame.targets[index + 1..].iter_mut().for_each(|inner| inner.escapes.push(flag.clone()));
        }
        self.code.lower.jump(if word == b"break" { Jump::Break } else { Jump::Continue });
    }

    fn discard(&mut self, at: Position) {
        let is_fragment = self.code.lower.gates().stage() == Stage::Fragment;
        self.report.ensure(is_fragment, codes::WRONG_STAGE, at, "only a fragment can be discarded");
        let demotion = catalog::Word::find(b"demote").and_then(|word| word.keywords().first()).map(|row| row.needs);
        self.frame.has_left = true;
        self.code.lower.jump(Jump::Discard { demotion });
    }

    pub(super) fn return_statement(&mut self, value: Option<ExprId>, at: Position) {
        let term = value.map(|value| self.term(value));
        self.frame.has_left = true;
        self.report.ensure(!self.frame.is_deferred, codes::CONTROL_FLOW, at, "no `return` can leave a `defer`");
        let result = match (&self.frame.body, term) {
            (Body::Inlined(_), _) if self.frame.is_in_branch => {
                self.code.unsupported(at, "`ref` accessors with several ways out")
            }
            (Body::Inlined(_), term) => {
                return self.frame.body = Body::Inlined(Some(term.unwrap_or(Term::marker(Ty::Void, at.into()))));
            }
            (&Body::Function { result, .. }, Some(term)) => self.convert(&term, result),
            (&Body::Function { result: ty @ (Ty::Void | Ty::Error), .. }, None) => Term::marker(ty, at.into()),
            (&Body::Function { result, .. }, None) => self.code.fail(
                codes::RETURN,
                at,
                format!("this function must return a value of type `{}`", self.code.name(result)),
            ),
            (_, term) => {
                let this = self.frame.this.clone().unwrap_or(Term::error(at.into()));
                self.convert(term.as_ref().unwrap_or(&this), this.ty)
            }
        };
        self.run_deferred(0);
        if !result.is_error() {
            let operand = (result.ty != Ty::Void).then(|| self.code.operand(&result));
            self.code.lower.return_value(operand, at);
        }
    }
}
