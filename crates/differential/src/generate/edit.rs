//! The ways to make a program smaller.
//!
//! One walk both counts and makes the edits: each place that could change takes the next number, and changes if
//! that number was chosen. An edit may leave a name undeclared, which the reference then refuses.

use crate::program::{Expr, Form, Function, Item, LoopKind, Program, RecordId, Records, Statement, Type};

/// Coarse edits come first, so that fine ones are not spent on code that can go altogether.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Pass {
    Statements,
    Items,
    Expressions,
    Members,
}

impl Pass {
    pub const ALL: [Self; 4] = [Self::Statements, Self::Items, Self::Expressions, Self::Members];

    pub fn count(self, program: &Program) -> usize {
        self.walk(program, &[]).1
    }

    pub fn apply(self, program: &Program, chosen: &[usize]) -> Program {
        self.walk(program, chosen).0
    }

    fn walk(self, original: &Program, chosen: &[usize]) -> (Program, usize) {
        let mut editor = Editor { pass: self, chosen, offered: 0, records: &original.records, dropped: Vec::new() };
        let mut program = original.clone();
        editor.program(&mut program);
        (program, editor.offered)
    }
}

struct Editor<'a> {
    pass: Pass,
    chosen: &'a [usize],
    offered: usize,
    /// As they were before the walk.
    records: &'a Records,
    /// Members that are gone, by their former position. Of one record, the later come first.
    dropped: Vec<(RecordId, usize)>,
}

impl Editor<'_> {
    /// Numbers an edit, if it belongs to this pass, and says whether to make it.
    fn offer(&mut self, pass: Pass) -> bool {
        self.offered += usize::from(pass == self.pass);
        pass == self.pass && self.chosen.contains(&(self.offered - 1))
    }

    /// Goes backwards, so that uses are removed before what they use.
    fn program(&mut self, program: &mut Program) {
        for item in &program.items {
            if let Item::Struct(record) | Item::Block { record, .. } = *item {
                self.members(record, &mut program.records);
            }
        }
        self.statements(&mut program.main);
        for index in (0..program.items.len()).rev() {
            self.item(&mut program.items[index]);
            if self.offer(Pass::Items) {
                program.items.remove(index);
            }
        }
        program.specialization.retain(|_| !self.offer(Pass::Items));
    }

    fn members(&mut self, id: RecordId, records: &mut Records) {
        let members = &mut records[id].members;
        for index in (0..members.len()).rev() {
            if self.offer(Pass::Members) {
                members[index].qualifiers.clear();
            }
            if self.offer(Pass::Members) && members.len() > 1 {
                members.remove(index);
                self.dropped.push((id, index));
            }
        }
    }

    fn item(&mut self, item: &mut Item) {
        match item {
            Item::Global(declaration) | Item::Uninitialized(declaration) => self.expr(&mut declaration.value),
            Item::Function(Function { parameters, body, result, .. }) => {
                self.statements(body);
                let first_values = parameters.iter_mut().filter_map(|parameter| parameter.first_value.as_mut());
                first_values.chain(result).for_each(|value| self.expr(value));
            }
            Item::Directive(_) | Item::Struct(_) | Item::Block { .. } => {}
        }
    }

    fn statements(&mut self, statements: &mut Vec<Statement>) {
        for index in (0..statements.len()).rev() {
            let is_removed = self.offer(Pass::Statements);
            let replacement = self.first_chosen(Pass::Statements, contents(&statements[index]));
            self.statement(&mut statements[index]);
            if is_removed || replacement.is_some() {
                statements.splice(index..=index, replacement.filter(|_| !is_removed).unwrap_or_default());
            }
        }
    }

    fn first_chosen<T>(&mut self, pass: Pass, alternatives: Vec<T>) -> Option<T> {
        // Each must take its number, also after one is chosen.
        let chosen: Vec<T> = alternatives.into_iter().filter(|_| self.offer(pass)).collect();
        chosen.into_iter().next()
    }

    fn statement(&mut self, statement: &mut Statement) {
        match statement {
            Statement::Declare(declaration) => self.expr(&mut declaration.value),
            Statement::Evaluate(expr) | Statement::Return(Some(expr)) => self.expr(expr),
            Statement::If(condition, then, otherwise) => {
                self.expr(condition);
                self.statements(then);
                self.statements(otherwise);
            }
            Statement::Loop(repeated) => {
                self.expr(&mut repeated.limit);
                if let LoopKind::For(step) = &mut repeated.kind {
                    self.expr(step);
                }
                self.statements(&mut repeated.body);
            }
            Statement::Switch(selector, cases) => {
                self.expr(selector);
                cases.iter_mut().for_each(|(_, body)| self.statements(body));
            }
            Statement::Break | Statement::Continue | Statement::Return(None) => {}
        }
    }

    fn expr(&mut self, expr: &mut Expr) {
        let is_open = self.pass == Pass::Expressions && !expr.is_pinned;
        let alternatives = if is_open { self.simpler(expr) } else { Vec::new() };
        let replacement = self.first_chosen(Pass::Expressions, alternatives);
        expr.operands.iter_mut().for_each(|operand| self.expr(operand));
        if let (Type::Struct(id), Form::Constructor | Form::List) = (&expr.ty, &expr.form) {
            for (_, index) in self.dropped.iter().filter(|(record, _)| record == id) {
                expr.operands.remove(*index);
            }
        }
        if let Some(replacement) = replacement {
            *expr = replacement;
        }
    }

    fn simpler(&self, expr: &Expr) -> Vec<Expr> {
        let literal = |number| Expr::literal(&expr.ty, self.records, &mut |numeric| Expr::splat(numeric, number));
        let mut simpler = vec![literal(1), literal(0)];
        simpler.extend(nearest(expr, &|part| part.ty == expr.ty).into_iter().cloned());
        simpler
    }
}

/// The outermost unpinned descendants that pass the test.
fn nearest<'a>(expr: &'a Expr, test: &impl Fn(&Expr) -> bool) -> Vec<&'a Expr> {
    let within = |part: &'a Expr| if !part.is_pinned && test(part) { vec![part] } else { nearest(part, test) };
    expr.operands.iter().flat_map(within).collect()
}

/// What could stand in the place of a statement: each body of it, and the operands of its expression.
fn contents(statement: &Statement) -> Vec<Vec<Statement>> {
    let (head, bodies) = match statement {
        Statement::Declare(declaration) => (&declaration.value, Vec::new()),
        Statement::Evaluate(expr) | Statement::Return(Some(expr)) => (expr, Vec::new()),
        Statement::If(condition, then, otherwise) => (condition, vec![then.clone(), otherwise.clone()]),
        Statement::Loop(repeated) => (&repeated.limit, vec![repeated.body.clone()]),
        Statement::Switch(selector, cases) => (selector, cases.iter().map(|(_, body)| body.clone()).collect()),
        Statement::Break | Statement::Continue | Statement::Return(None) => return Vec::new(),
    };
    let whole = (!head.is_pinned).then_some(head);
    let parts = whole.into_iter().chain(nearest(head, &|part| !part.operands.is_empty()));
    bodies.into_iter().chain(parts.map(|part| vec![Statement::Evaluate(part.clone())])).collect()
}
