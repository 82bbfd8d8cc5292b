//! `switch`.

use catalog::{Feature, Scalar, codes};
use grammar::ast::{Attribute, Decl, ExprId, Stmt, StmtId, StmtKind};
use ir::{ConstId, Op, Value};
use rustc_hash::FxHashMap;
use source::{List, Position};

use crate::walk::Walk;

struct Labels {
    /// None if the selector has been reported.
    scalar: Option<Scalar>,
    /// The operands of the `Switch`.
    operands: Vec<Value>,
    /// Where each value, or the default, is labelled.
    seen: FxHashMap<Option<ConstId>, Position>,
    arms: u32,
}

impl Walk<'_> {
    pub fn switch(&mut self, selector: ExprId, body: StmtId, attributes: List<Attribute>) {
        let (control, selector) = (self.selection_control(attributes), self.rvalue(selector));
        let scalar = selector.ty.as_scalar().filter(|scalar| scalar.is_integer());
        if scalar.is_none() && !selector.is_error() {
            self.report.error(
                codes::TYPE_MISMATCH,
                selector.range,
                format!("a `switch` needs an integer, not `{}`", self.lower.type_name(selector.ty)),
            );
        }
        self.lower.require_arithmetic(self.lower.types().contents(selector.ty), selector.range, "a `switch` on");
        let StmtKind::Block(statements) = self.ast.stmts[body].kind else { return };
        let (marker, was_reachable) = (self.lower.ir.mark(Op::Switch(control), &[]), self.body.is_reachable);
        let operands = vec![selector.value, Value::Literal(Op::NO_ARM)];
        let mut labels = Labels { scalar, operands, seen: FxHashMap::default(), arms: 0 };
        let has_break = self.breakable(|this| this.scoped(|this| this.switch_body(statements, &mut labels)));
        self.lower.ir.function[marker].operands = self.lower.ir.function.operands.add(&labels.operands);
        self.lower.ir.mark(Op::EndSwitch, &[]);
        self.body.is_reachable |= was_reachable && (has_break || !labels.seen.contains_key(&None));
    }

    fn switch_body(&mut self, statements: List<StmtId>, labels: &mut Labels) {
        let (was_reachable, mut last_label, mut is_reported) = (self.body.is_reachable, None, false);
        self.body.is_in_switch_body = true;
        for &statement in &self.ast[statements] {
            let Stmt { at, kind } = self.ast.stmts[statement];
            let StmtKind::Case(value) = kind else {
                let start = self.lower.ir.next_id();
                self.statement(statement);
                // A declaration without code may come first.
                let has_code = !self.lower.ir.all_from(start, |_, _, inst| matches!(inst.op, Op::Nop | Op::Note(_)));
                let is_inert = matches!(kind, StmtKind::Empty | StmtKind::Decl(_)) && !has_code;
                is_reported |= matches!(kind, StmtKind::Decl(id) if matches!(self.ast.decls[id], Decl::Skipped(_)));
                let rule = "a `switch` must begin with `case` or `default`";
                is_reported |=
                    !self.report.ensure(labels.arms > 0 || is_inert || is_reported, codes::CONTROL_FLOW, at, rule);
                last_label = None;
                continue;
            };
            if last_label.replace(at).is_none() {
                self.lower.ir.mark(Op::Case, &[]);
                labels.arms += 1;
            }
            self.body.is_reachable = was_reachable;
            self.label(value, at, labels);
        }

        match last_label {
            Some(at) if self.gates.has(Feature::EmptyLastLabel) => {
                _ = self.report.warn(codes::CONTROL_FLOW, at, "the last label has no statement")
            }
            Some(at) => {
                _ = self.report.error(codes::CONTROL_FLOW, at, "the last label needs a statement").help("add `break;`")
            }
            None => {}
        }
    }

    fn label(&mut self, value: Option<ExprId>, at: Position, labels: &mut Labels) {
        let arm = Value::Literal(labels.arms - 1);
        let key = match value.map(|value| self.label_value(value, labels.scalar)) {
            Some(None) => return,
            key => key.flatten(),
        };
        match (labels.seen.insert(key, at), key) {
            (Some(earlier), _) => self.report.conflict(
                codes::CONTROL_FLOW,
                at,
                "this label is repeated".to_owned(),
                earlier,
                "first used here",
            ),
            (None, Some(constant)) => labels.operands.extend([constant.into(), arm]),
            (None, None) => labels.operands[1] = arm,
        }
    }

    fn label_value(&mut self, value: ExprId, selector: Option<Scalar>) -> Option<ConstId> {
        let number = self.known_integer(value, "a `case` label")?;
        let number = self.lower.ir.module.constants.scalar(Scalar::I64, number as u64);
        self.lower.ir.convert(number.into(), selector?).as_const()
    }
}
