//! The tree of a generated compute shader.
//!
//! A tree stays free of undefined behaviour when a statement is removed, and when an [`Expr`] that is not pinned
//! gives way to a literal, or to an unpinned descendant of its type. The shrinker relies on that.

mod expr;
mod print;
mod types;

pub use self::expr::{Expr, Form};
pub use self::types::{Length, Member, Record, RecordId, Records, Type};
use crate::shader::{Shader, Target};

#[derive(Clone)]
pub struct Program {
    pub target: Target,
    pub records: Records,
    pub items: Vec<Item>,
    pub main: Vec<Statement>,
    /// The ids of the constants that the pipeline sets, with their bits.
    pub specialization: Vec<(u32, u32)>,
}

impl Program {
    pub fn shader(&self) -> Shader {
        Shader { stage: catalog::Stage::Compute, target: self.target, text: self.to_string() }
    }
}

#[derive(Clone)]
pub enum Item {
    Directive(String),
    Struct(RecordId),
    Block {
        qualifiers: String,
        record: RecordId,
        instance: String,
    },
    Global(Declaration),
    /// A variable that can have no initializer. `main` starts by storing the value in it or, if a specialization
    /// constant sizes it, in each element.
    Uninitialized(Declaration),
    Function(Function),
}

#[derive(Clone)]
pub struct Declaration {
    pub qualifiers: String,
    pub ty: Type,
    pub name: String,
    pub value: Expr,
}

#[derive(Clone)]
pub struct Function {
    pub name: String,
    pub parameters: Vec<Parameter>,
    pub body: Vec<Statement>,
    pub result_type: Type,
    /// What is returned after the body.
    pub result: Option<Expr>,
}

#[derive(Clone)]
pub struct Parameter {
    pub passing: Passing,
    pub ty: Type,
    pub name: String,
    /// What an `out` parameter is given before the body.
    pub first_value: Option<Expr>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Passing {
    In,
    ConstIn,
    Out,
    InOut,
}

#[derive(Clone)]
pub enum Statement {
    Declare(Declaration),
    Evaluate(Expr),
    If(Expr, Vec<Statement>, Vec<Statement>),
    Loop(Loop),
    /// A case without a number is the default.
    Switch(Expr, Vec<(Option<u8>, Vec<Statement>)>),
    Break,
    Continue,
    Return(Option<Expr>),
}

/// Runs while a counter, which nothing else writes, is below a small limit.
#[derive(Clone)]
pub struct Loop {
    pub kind: LoopKind,
    pub counter: String,
    pub limit: Expr,
    pub body: Vec<Statement>,
}

#[derive(Clone)]
pub enum LoopKind {
    /// With what it evaluates beside the increment.
    For(Expr),
    While,
    DoWhile,
}
