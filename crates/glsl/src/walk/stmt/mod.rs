//! Statements.

mod attributes;
mod switch;

use catalog::{Instruction, Keyword, Meaning, Word, codes, limit};
use grammar::ast::{Attribute, Decl, ExprId, Stmt, StmtId, StmtKind};
use lower::{Jump, Operand, VariableId};
use source::{List, Position};

use crate::walk::Walk;

/// Where in a function the walk is.
#[derive(Default)]
pub(super) struct BodyState {
    pub control_depth: u32,
    pub loop_depth: u32,
    pub breakable_depth: u32,
    /// Whether the innermost block is the body of a `switch`, whose later arms can skip a declaration.
    pub is_in_switch_body: bool,
    pub has_returned: bool,
    /// Whether the current expression is one that has to be constant.
    pub wants_constant: bool,
    /// Whether control can reach the current statement.
    pub is_reachable: bool,
    has_break: bool,
    pub called_once: Vec<Instruction>,
    /// Those of the enclosing loops that count. Only ES 100 keeps track of them.
    pub loop_indices: Vec<VariableId>,
}

/// What stands before the body of a `for` or `while` loop.
#[derive(Clone, Copy)]
pub(super) struct Header {
    pub at: Position,
    pub init: Option<StmtId>,
    pub condition: Option<StmtId>,
    pub step: Option<ExprId>,
}

impl Walk<'_> {
    pub fn statements(&mut self, statements: List<StmtId>) {
        let mut was_reachable = self.body.is_reachable;
        for &statement in &self.ast[statements] {
            if was_reachable && !self.body.is_reachable && self.options.lints {
                self.lint_unreachable(statement);
            }
            was_reachable = self.body.is_reachable;
            self.statement(statement);
            if self.should_stop() {
                return;
            }
        }
    }

    fn lint_unreachable(&self, statement: StmtId) {
        let Stmt { at, kind } = self.ast.stmts[statement];
        if !matches!(kind, StmtKind::Empty | StmtKind::Break) {
            self.report.lint(codes::UNREACHABLE, at, "this statement can never run");
        }
    }

    pub fn statement(&mut self, statement: StmtId) {
        let Stmt { at, kind } = self.ast.stmts[statement];
        self.lower.locate(at);
        match kind {
            StmtKind::Empty => {}
            StmtKind::Expr(expr) => self.expression_statement(expr),
            StmtKind::Decl(declaration) => self.declaration(declaration),
            StmtKind::Block(list) => _ = self.nested(at, |this| this.scoped(|this| this.statements(list))),
            StmtKind::Attributed(attributes, inner) => self.control(inner, attributes),
            StmtKind::If { .. } | StmtKind::For { .. } | StmtKind::DoWhile { .. } | StmtKind::Switch { .. } => {
                self.control(statement, List::EMPTY);
            }
            StmtKind::Case(_) => {
                _ = self.report.error(codes::CONTROL_FLOW, at, "a label must be directly inside a `switch`")
            }
            StmtKind::Break => {
                self.report.ensure(
                    self.body.breakable_depth > 0,
                    codes::CONTROL_FLOW,
                    at,
                    "`break` must be inside a loop or a `switch`",
                );
                self.body.has_break = true;
                self.leave(Jump::Break);
            }
            StmtKind::Continue => {
                self.report.ensure(
                    self.body.loop_depth > 0,
                    codes::CONTROL_FLOW,
                    at,
                    "`continue` must be inside a loop",
                );
                self.leave(Jump::Continue);
            }
            StmtKind::Return(value) => self.return_statement(value, at),
            StmtKind::Jump => self.keyword_jump(at),
        }
    }

    fn control(&mut self, statement: StmtId, attributes: List<Attribute>) {
        let Stmt { at, kind } = self.ast.stmts[statement];
        self.body.control_depth += 1;
        self.nested(at, |this| match kind {
            StmtKind::For { init, condition, step, body } => {
                this.scoped(|this| this.for_loop(Header { at, init, condition, step }, body, attributes))
            }
            StmtKind::DoWhile { body, condition } => {
                this.check_optional_loop(limit::doWhileLoops, at);
                this.do_while(body, condition, attributes)
            }
            StmtKind::Switch { selector, body } => {
                this.keyword(at);
                this.switch(selector, body, attributes)
            }
            _ => this.if_chain(statement, attributes),
        });
        self.body.control_depth -= 1;
    }

    /// The body of a branch or loop, in the current scope. Its braces are no further nesting.
    fn arm(&mut self, statement: StmtId) {
        match self.ast.stmts[statement].kind {
            StmtKind::Block(list) => self.statements(list),
            _ => self.statement(statement),
        }
    }

    /// `else if` nests in the IR, but not in this walk.
    fn if_chain(&mut self, first: StmtId, mut attributes: List<Attribute>) {
        let (mut next, mut open) = (Some(first), 0);
        let (was_reachable, mut falls_out) = (self.body.is_reachable, false);
        while let Some(Stmt { at, kind: StmtKind::If { condition, then, otherwise } }) =
            next.map(|id| self.ast.stmts[id])
        {
            let (control, condition) =
                (self.selection_control(std::mem::take(&mut attributes)), self.expression(condition));
            let condition = self.condition(condition);
            self.lower.begin_if(condition, control, at);
            self.scoped(|this| this.arm(then));
            falls_out |= std::mem::replace(&mut self.body.is_reachable, was_reachable);
            (next, open) = (otherwise, open + 1);
            if otherwise.is_some() {
                self.lower.begin_else();
            }
        }
        if let Some(last) = next {
            self.scoped(|this| this.arm(last));
        }
        self.body.is_reachable |= falls_out;
        (0..open).for_each(|_| self.lower.end_if());
    }

    /// Runs `inner` where `break` is allowed, and returns whether it has one.
    pub fn breakable(&mut self, inner: impl FnOnce(&mut Self)) -> bool {
        let outer = std::mem::take(&mut self.body.has_break);
        self.body.breakable_depth += 1;
        inner(self);
        self.body.breakable_depth -= 1;
        std::mem::replace(&mut self.body.has_break, outer)
    }

    fn loop_body(&mut self, body: StmtId) -> bool {
        self.body.loop_depth += 1;
        let has_break = self.breakable(|this| this.arm(body));
        self.body.loop_depth -= 1;
        self.lower.begin_step();
        has_break
    }

    /// Leaves the loop unless `condition` holds, and returns whether that can happen.
    fn loop_test(&mut self, condition: Operand) -> bool {
        let condition = self.condition(condition);
        self.lower.break_unless(condition);
        self.lower.known_integer(&condition) != Some(1)
    }

    fn for_loop(&mut self, header: Header, body: StmtId, attributes: List<Attribute>) {
        let Header { init, condition, step, .. } = header;
        init.into_iter().for_each(|init| self.statement(init));
        let (hints, was_reachable) = (self.loop_hints(attributes), self.body.is_reachable);
        self.lower.begin_loop(hints);
        let can_end = condition.is_some_and(|condition| {
            let condition = self.loop_condition(condition);
            self.loop_test(condition)
        });
        // The body shares the loop's scope, but the step must not see the body's names.
        let outer = self.scopes.len();
        let first = self.lower.mark();
        let has_break = self.with_loop_index(header, |this| this.loop_body(body));
        self.record_scope((outer, first));
        self.lint_unused_variables();
        self.scopes.truncate(outer);
        step.into_iter().for_each(|step| self.expression_statement(step));
        self.lower.end_loop();
        self.body.is_reachable = was_reachable && (can_end || has_break);
    }

    fn loop_condition(&mut self, statement: StmtId) -> Operand {
        let Stmt { at, kind } = self.ast.stmts[statement];
        let StmtKind::Decl(declaration) = kind else {
            return if let StmtKind::Expr(expr) = kind { self.expression(expr) } else { Operand::error(at.into()) };
        };
        self.declaration(declaration);
        match self.ast.decls[declaration] {
            Decl::Variables(variables) => self.name(self.ast[variables.declarators][0].name),
            _ => Operand::error(at.into()),
        }
    }

    fn do_while(&mut self, body: StmtId, condition: ExprId, attributes: List<Attribute>) {
        let (hints, was_reachable) = (self.loop_hints(attributes), self.body.is_reachable);
        self.lower.begin_loop(hints);
        let has_break = self.scoped(|this| this.loop_body(body));
        let condition = self.expression(condition);
        let can_end = self.loop_test(condition);
        self.lower.end_loop();
        self.body.is_reachable = was_reachable && (can_end || has_break);
    }

    fn expression_statement(&mut self, expr: ExprId) {
        let operand = self.for_effect(expr);
        self.lower.drop_value(operand);
    }

    fn leave(&mut self, jump: Jump) {
        self.body.is_reachable &= self.lower.jump(jump);
    }

    fn return_statement(&mut self, value: Option<ExprId>, at: Position) {
        let value = value.map(|value| self.expression(value));
        self.lower.return_value(value, at);
        (self.body.has_returned, self.body.is_reachable) = (true, false);
    }

    /// `discard` and its kin.
    fn keyword_jump(&mut self, at: Position) {
        let rows = self.unit.word(at).map_or(&[][..], Word::keywords);
        let Some(&Keyword { meaning, needs, .. }) = self.gates.available(rows, |row| row.gate, at) else { return };
        match meaning {
            Meaning::Discard => {
                self.leave(Jump::Discard { demotion: (!self.options.discard_terminates).then_some(needs) })
            }
            Meaning::Jump(op) => self.leave(Jump::Instruction(op, needs)),
            _ => {}
        }
    }
}
