//! Statements.

use catalog::Scalar;

use super::footprint::Root;
use super::{Builder, Depth, Kind, Mode};
use crate::program::{Declaration, Expr, Loop, LoopKind, Statement, Type};

/// A word in a buffer that is a hash of values met on the way, so that it shows which code ran.
pub const TRACE: &str = "trace";

const DEPTH: Depth = 3;
const MOST_NESTING: u8 = 2;

/// What encloses a statement.
#[derive(Clone, Copy)]
pub struct Context<'a> {
    result: &'a Type,
    nesting: u8,
    can_break: bool,
    can_continue: bool,
}

impl<'a> Context<'a> {
    pub fn function(result: &'a Type) -> Self {
        Self { result, nesting: 0, can_break: false, can_continue: false }
    }
}

impl Builder {
    pub(super) fn statements(&mut self, count: u8, context: Context) -> Vec<Statement> {
        (0..count).map(|_| self.statement(context)).collect()
    }

    fn statement(&mut self, context: Context) -> Statement {
        match self.random.u8(..if context.nesting < MOST_NESTING { 20 } else { 15 }) {
            0..4 if context.nesting == 0 => self.local(),
            0 => self.local(),
            1..6 => self.trace(),
            6 | 7 if !self.features.stored.is_empty() => {
                let store = self.whole(|this| this.narrowing_store(DEPTH - 1));
                store.map_or_else(|| self.trace(), Statement::Evaluate)
            }
            6..15 => Statement::Evaluate(self.whole(|this| this.effect(DEPTH))),
            15..17 => self.branch(context),
            17..19 => self.repetition(context),
            _ => self.switch(context),
        }
    }

    /// A nested list of statements, which may end in a jump.
    fn body(&mut self, context: Context) -> Vec<Statement> {
        self.scoped(|this| {
            let count = this.random.u8(1..=2);
            let mut body = this.statements(count, Context { nesting: context.nesting + 1, ..context });
            body.extend(this.jump(context));
            body
        })
    }

    fn jump(&mut self, context: Context) -> Option<Statement> {
        match self.random.u8(..12) {
            0 | 1 if context.can_break => Some(Statement::Break),
            2 | 3 if context.can_continue => Some(Statement::Continue),
            4 => Some(Statement::Return(self.returned(context.result))),
            _ => None,
        }
    }

    pub(super) fn returned(&mut self, ty: &Type) -> Option<Expr> {
        (*ty != Type::Void).then(|| self.whole(|this| this.convertible(ty, 2)))
    }

    fn local(&mut self) -> Statement {
        let (qualifiers, kind, mode) = match self.random.u8(..12) {
            0 => ("const", Kind::Constant, Mode::Constant),
            1 => ("const", Kind::ReadOnly, Mode::Runtime),
            2 if self.features.nonuniform => ("nonuniformEXT", Kind::Private, Mode::Runtime),
            _ => ("", Kind::Private, Mode::Runtime),
        };
        let ty = self.in_mode(mode, Self::familiar_type);
        let value = self.whole(|this| this.in_mode(mode, |this| this.initializer(&ty, DEPTH - 1)));
        let name = self.name("v");
        // A reference cannot be `const`.
        let qualifiers = if kind == Kind::ReadOnly && self.records.holds_reference(&ty) { "" } else { qualifiers };
        self.declare(&name, &ty, kind);
        Statement::Declare(Declaration { qualifiers: qualifiers.to_owned(), ty, name, value })
    }

    fn trace(&mut self) -> Statement {
        let root = Root::Variable(TRACE.to_owned());
        self.function_footprint.written.insert(root.clone());
        self.footprint.read.insert(root);
        let ty = Type::scalar(self.scalar(|_| true));
        let value = self.whole(|this| this.value(&ty, DEPTH));
        let is_float = ty.numeric().is_some_and(|numeric| numeric.scalar.is_float());
        let word = if is_float { value.converted(&Type::INT) } else { value }.converted(&Type::UINT);
        let trace = Expr::atom(&Type::UINT, TRACE).pinned();
        let hash = Expr::infix(&Type::UINT, trace.clone().guarded("*", 31), "+", word);
        Statement::Evaluate(Expr::infix(&Type::UINT, trace, "=", hash))
    }

    fn branch(&mut self, context: Context) -> Statement {
        let condition = self.whole(|this| this.condition(DEPTH - 1));
        let then = self.body(context);
        Statement::If(condition, then, if self.random.bool() { self.body(context) } else { Vec::new() })
    }

    fn repetition(&mut self, context: Context) -> Statement {
        let limit = match self.random.bool() {
            true => Expr::number(Scalar::U32, 2).pinned(),
            false => self.whole(|this| this.value(&Type::UINT, 1)).guarded("&", 3),
        };
        self.scoped(|this| {
            let counter = this.name("i");
            this.declare(&counter, &Type::UINT, Kind::ReadOnly);
            let kind = match this.random.u8(..3) {
                0 => LoopKind::For(this.whole(|this| this.effect(1))),
                1 => LoopKind::While,
                _ => LoopKind::DoWhile,
            };
            let body = this.body(Context { can_break: true, can_continue: true, ..context });
            Statement::Loop(Loop { kind, counter, limit, body })
        })
    }

    fn switch(&mut self, context: Context) -> Statement {
        let selector = self.whole(|this| this.value(&Type::INT, DEPTH - 1)).guarded("&", 3);
        let mut labels = [Some(0), Some(1), Some(2), None];
        self.random.shuffle(&mut labels);
        let count = self.random.usize(1..=3);
        let case = |&label| {
            let mut body = self.body(Context { can_break: true, nesting: MOST_NESTING - 1, ..context });
            body.extend(self.random.bool().then_some(Statement::Break));
            (label, body)
        };
        Statement::Switch(selector, labels[..count].iter().map(case).collect())
    }
}
