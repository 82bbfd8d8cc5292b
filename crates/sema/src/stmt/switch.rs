//! `switch`.

use catalog::{Scalar, codes};
use grammar::ast::{Attribute, Decl, ExprId, Stmt, StmtId, StmtKind};
use ir::{ConstId, Op, Value};
use preprocess::Position;
use rustc_hash::FxHashMap;
use source::List;

use crate::checker::Checker;

struct Labels {
    /// None if the selector has been reported.
    scalar: Option<Scalar>,
    /// The operands of the `Switch`.
    operands: Vec<Value>,
    /// Where each value, or the default, is labelled.
    seen: FxHashMap<Option<ConstId>, Position>,
    arms: u32,
}

impl Checker<'_> {
    pub(super) fn switch(&mut self, selector: ExprId, body: StmtId, attributes: List<Attribute>) {
        let (control, selector) = (self.selection_control(attributes), self.rvalue(selector));
        let scalar = selector.ty.as_scalar().filter(|scalar| scalar.is_integer());
        if scalar.is_none() && !selector.is_error() {
            self.error(
                codes::TYPE_MISMATCH,
                selector.range,
                format!("a `switch` needs an integer, not `{}`", self.type_name(selector.ty)),
            );
        }
        self.require_arithmetic(self.types().contents(selector.ty), selector.range, "a `switch` on");
        let StmtKind::Block(statements) = self.ast.stmts[body].kind else { return };
        let (marker, was_reachable) = (self.ir.mark(Op::Switch(control), &[]), self.body.is_reachable);
        let operands = vec![selector.value, Value::Literal(Op::NO_ARM)];
        let mut labels = Labels { scalar, operands, seen: FxHashMap::default(), arms: 0 };
        let has_break = self.breakable(|this| this.scoped(|this| this.switch_body(statements, &mut labels)));
        self.ir.function[marker].operands = self.ir.function.operands.add(&labels.operands);
        self.ir.mark(Op::EndSwitch, &[]);
        self.body.is_reachable |= was_reachable && (has_break || !labels.seen.contains_key(&None));
    }

    fn switch_body(&mut self, statements: List<StmtId>, labels: &mut Labels) {
        let (was_reachable, mut last_label, mut is_reported) = (self.body.is_reachable, None, false);
        self.body.is_in_switch_body = true;
        for &statement in &self.ast[statements] {
            let Stmt { at, kind } = self.ast.stmts[statement];
            let StmtKind::Case(value) = kind else {
                let start = self.ir.next_id();
                self.statement(statement);
                // A declaration without code may come first.
                let has_code = !self.ir.all_from(start, |_, _, inst| matches!(inst.op, Op::Nop | Op::Note(_)));
                let is_inert = matches!(kind, StmtKind::Empty | StmtKind::Decl(_)) && !has_code;
                is_reported |= matches!(kind, StmtKind::Decl(id) if matches!(self.ast.decls[id], Decl::Skipped(_)));
                let rule = "a `switch` must begin with `case` or `default`";
                is_reported |= !self.ensure(labels.arms > 0 || is_inert || is_reported, codes::CONTROL_FLOW, at, rule);
                last_label = None;
                continue;
            };
            if last_label.replace(at).is_none() {
                self.ir.mark(Op::Case, &[]);
                labels.arms += 1;
            }
            self.body.is_reachable = was_reachable;
            self.label(value, at, labels);
        }
        // Only some versions of the specifications allow this.
        let version = self.unit.dialect.version.number;
        match last_label {
            Some(at) if matches!(version, 310 | 440 | 450) => {
                _ = self.warn(codes::CONTROL_FLOW, at, "the last label has no statement")
            }
            Some(at) => {
                _ = self.error(codes::CONTROL_FLOW, at, "the last label needs a statement").help("add `break;`")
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
            (Some(earlier), _) => {
                self.conflict(codes::CONTROL_FLOW, at, "this label is repeated".to_owned(), earlier, "first used here")
            }
            (None, Some(constant)) => labels.operands.extend([constant.into(), arm]),
            (None, None) => labels.operands[1] = arm,
        }
    }

    fn label_value(&mut self, value: ExprId, selector: Option<Scalar>) -> Option<ConstId> {
        let number = self.known_integer(value, "a `case` label")?;
        let number = self.ir.module.constants.scalar(Scalar::I64, number as u64);
        self.ir.convert(number.into(), selector?).as_const()
    }
}
