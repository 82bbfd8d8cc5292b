//! Paths from a variable, a reference or a value to one of its parts.

use catalog::{Numeric, Scalar};

use super::footprint::Root;
use super::{Builder, Depth, Kind, Mode, Variable};
use crate::program::{Expr, Form, RecordId, Type};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Usage {
    Read,
    Write,
    /// Written, and named again later, so that its path must be constant.
    WriteTwice,
    Atomic,
}

/// What a path must lead to.
#[derive(Clone, Copy)]
pub struct Goal<'a> {
    pub usage: Usage,
    pub accepts: &'a dyn Fn(&Builder, &Type) -> bool,
}

pub struct Place {
    pub expr: Expr,
    /// It counts as read. Whoever writes the place adds that, once the value to write is built.
    pub root: Root,
}

#[derive(Clone)]
enum Start {
    Variable(Variable),
    Reference(RecordId),
}

#[derive(Clone)]
enum Step {
    Member(String),
    /// Into this many elements, columns or components.
    Element(u8),
    /// From a vector of this many components.
    Swizzle(u8),
}

impl Builder {
    pub(super) fn place(&mut self, goal: Goal, depth: Depth) -> Option<Place> {
        let starts = self.starts(goal, depth);
        let (start, ty, root) = match self.random.choice(starts)? {
            Start::Variable(Variable { name, ty, .. }) => {
                let root = Root::Variable(name.clone());
                self.footprint.read.insert(root.clone());
                (self.pinned_unless_read(Expr::atom(&ty, name), goal), ty, root)
            }
            Start::Reference(id) => {
                self.footprint.read.insert(Root::Referenced);
                (self.reference_to_follow(id, goal, depth), Type::Block(id), Root::Referenced)
            }
        };
        Some(Place { expr: self.descend(start, &ty, goal, depth), root })
    }

    fn reference_to_follow(&mut self, id: RecordId, goal: Goal, depth: Depth) -> Expr {
        let ty = Type::Reference(id);
        if goal.usage == Usage::WriteTwice { self.literal(&ty).pinned() } else { self.value(&ty, depth - 1) }
    }

    fn starts(&self, goal: Goal, depth: Depth) -> Vec<Start> {
        let is_free = |root: &Root| match goal.usage {
            Usage::Read => self.footprint.may_read(root),
            _ => self.footprint.may_write(root),
        };
        let variables = self.scope.variables.iter().filter(|variable| {
            self.permits(variable.kind, goal.usage)
                && self.reaches(&variable.ty, goal)
                && is_free(&Root::Variable(variable.name.clone()))
        });
        let may_follow = self.mode == Mode::Runtime && depth > 0 && is_free(&Root::Referenced);
        let references = self.scope.references.iter().filter(|&&id| may_follow && self.reaches(&Type::Block(id), goal));
        variables.cloned().map(Start::Variable).chain(references.copied().map(Start::Reference)).collect()
    }

    fn permits(&self, kind: Kind, usage: Usage) -> bool {
        match (usage, self.mode) {
            (Usage::Read, Mode::Constant) => kind == Kind::Constant,
            (Usage::Read, Mode::Specialized) => kind == Kind::Specialized,
            (Usage::Read, Mode::Runtime) => true,
            (Usage::Atomic, _) => matches!(kind, Kind::Shared | Kind::Buffer),
            _ => matches!(kind, Kind::Private | Kind::Shared | Kind::Buffer),
        }
    }

    pub(super) fn reaches(&self, ty: &Type, goal: Goal) -> bool {
        (goal.accepts)(self, ty) || self.steps(ty, goal.usage).iter().any(|(_, part)| self.reaches(part, goal))
    }

    /// The ways one level into a type, each with the type that it leads to.
    fn steps(&self, ty: &Type, usage: Usage) -> Vec<(Step, Type)> {
        match *ty {
            Type::Array(ref element, ref length) => vec![(Step::Element(length.known()), (**element).clone())],
            Type::Struct(id) | Type::Block(id) => {
                self.records[id].members.iter().map(|it| (Step::Member(it.name.clone()), it.ty.clone())).collect()
            }
            Type::Numeric(Numeric { scalar, columns: columns @ 2.., rows }) => {
                vec![(Step::Element(columns), Type::vector(scalar, rows))]
            }
            Type::Numeric(Numeric { scalar, rows: rows @ 2.., .. }) if usage != Usage::Atomic => {
                let swizzle = |size| (Step::Swizzle(rows), Type::vector(scalar, size));
                match self.is_only_stored(ty) {
                    true => vec![swizzle(1)],
                    false => (1..rows).map(swizzle).chain([(Step::Element(rows), Type::scalar(scalar))]).collect(),
                }
            }
            _ => Vec::new(),
        }
    }

    /// Walks from `expr`, whose parts are those of `ty`, to a part that the goal accepts. There must be one.
    pub(super) fn descend(&mut self, expr: Expr, ty: &Type, goal: Goal, depth: Depth) -> Expr {
        let mut steps = self.steps(ty, goal.usage);
        steps.retain(|(_, part)| self.reaches(part, goal));
        if (goal.accepts)(self, ty) && (steps.is_empty() || !self.one_in(3)) {
            return self.perhaps_permuted(expr, goal);
        }
        let (step, part) = self.pick(&steps);
        let expr = self.take_step(expr, step, &part, goal, depth);
        self.descend(expr, &part, goal, depth)
    }

    fn perhaps_permuted(&mut self, expr: Expr, goal: Goal) -> Expr {
        let ty = expr.ty.clone();
        match ty.numeric() {
            Some(vector) if vector.is_vector() && self.is_value(&ty) && self.one_in(5) => {
                self.take_step(expr, Step::Swizzle(vector.rows), &ty, goal, 0)
            }
            _ => expr,
        }
    }

    fn take_step(&mut self, whole: Expr, step: Step, part: &Type, goal: Goal, depth: Depth) -> Expr {
        let expr = match step {
            Step::Member(name) => Expr::new(part, Form::Field(name), [whole]),
            Step::Swizzle(rows) => {
                let mut letters = ['x', 'y', 'z', 'w'][..rows.into()].to_vec();
                self.random.shuffle(&mut letters);
                letters.truncate(self.records.components(part) as usize);
                Expr::new(part, Form::Field(String::from_iter(letters)), [whole])
            }
            Step::Element(count) => {
                let mut index = self.index(count, if goal.usage == Usage::WriteTwice { 0 } else { depth });
                if self.features.nonuniform && matches!(part, Type::Block(_)) {
                    index = Expr::call(&index.ty.clone(), "nonuniformEXT", [index]).pinned();
                }
                Expr::new(part, Form::Index, [whole, index])
            }
        };
        self.pinned_unless_read(expr, goal)
    }

    pub(super) fn index(&mut self, count: u8, depth: Depth) -> Expr {
        if depth == 0 || !self.one_in(3) {
            return Expr::number(Scalar::I32, self.random.i64(0..count.into())).pinned();
        }
        match count {
            2 | 4 if self.random.bool() => self.value(&Type::INT, depth - 1).guarded("&", i64::from(count) - 1),
            _ => self.value(&Type::UINT, depth - 1).guarded("%", count.into()),
        }
    }

    fn pinned_unless_read(&self, expr: Expr, goal: Goal) -> Expr {
        if goal.usage == Usage::Read && self.is_value(&expr.ty) { expr } else { expr.pinned() }
    }
}
