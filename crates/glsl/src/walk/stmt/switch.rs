//! `switch`.

use catalog::{Feature, codes};
use grammar::ast::{Attribute, Decl, ExprId, Stmt, StmtId, StmtKind};
use lower::Switch;
use source::List;

use crate::walk::Walk;

impl Walk<'_> {
    pub fn switch(&mut self, selector: ExprId, body: StmtId, attributes: List<Attribute>) {
        let (control, selector) = (self.selection_control(attributes), self.rvalue(selector));
        let StmtKind::Block(statements) = self.ast.stmts[body].kind else { return };
        let (mut switch, was_reachable) = (self.lower.begin_switch(selector, control), self.body.is_reachable);
        let has_break = self.breakable(|this| this.scoped(|this| this.switch_body(statements, &mut switch)));
        self.body.is_reachable |= was_reachable && (has_break || !switch.has_default());
        self.lower.end_switch(switch);
    }

    fn switch_body(&mut self, statements: List<StmtId>, switch: &mut Switch) {
        let (was_reachable, mut last_label, mut is_reported) = (self.body.is_reachable, None, false);
        self.body.is_in_switch_body = true;
        for &statement in &self.ast[statements] {
            let Stmt { at, kind } = self.ast.stmts[statement];
            let StmtKind::Case(value) = kind else {
                let start = self.lower.mark();
                self.statement(statement);
                // A declaration without code may come first.
                let has_code = self.lower.has_code_since(start);
                let is_inert = matches!(kind, StmtKind::Empty | StmtKind::Decl(_)) && !has_code;
                is_reported |= matches!(kind, StmtKind::Decl(id) if matches!(self.ast.decls[id], Decl::Skipped(_)));
                let rule = "a `switch` must begin with `case` or `default`";
                is_reported |=
                    !self.report.ensure(switch.has_arms() || is_inert || is_reported, codes::CONTROL_FLOW, at, rule);
                last_label = None;
                continue;
            };
            self.keyword(at);
            if last_label.replace(at).is_none() {
                self.lower.begin_arm(switch);
            }
            self.body.is_reachable = was_reachable;
            match value.map(|value| self.known_integer(value, "a `case` label")) {
                Some(None) => {}
                value => self.lower.add_label(switch, value.flatten(), at),
            }
        }

        match last_label {
            Some(at) if self.gates.has(Feature::EmptyLastLabel) => {
                _ = self.report.warn(codes::CONTROL_FLOW, at, "the last label has no statement")
            }
            Some(at) => {
                _ = self
                    .report
                    .pedantic(codes::CONTROL_FLOW, at, "the last label needs a statement")
                    .help("add `break;`")
            }
            None => {}
        }
    }
}
