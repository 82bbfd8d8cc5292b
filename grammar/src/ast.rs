//! The syntax tree, in arenas. A node refers to its names, operators and literals by their position.

use smallvec::SmallVec;
use source::{Arena, Id, List, Pool, Position, TokenRange};

pub type ExprId = Id<Expr>;
pub type StmtId = Id<Stmt>;
pub type DeclId = Id<Decl>;

#[derive(Debug, Default)]
pub struct Ast {
    /// The declarations at file scope.
    pub items: Vec<DeclId>,
    /// Whether syntax errors hid the end of the file.
    pub is_incomplete: bool,
    pub exprs: Arena<Expr>,
    pub stmts: Arena<Stmt>,
    pub decls: Arena<Decl>,
    pub signatures: Arena<Signature>,
    pub(crate) lists: Lists,
}

/// A value or a type; which of them depends on what its names stand for.
#[derive(Clone, Copy, Debug)]
pub struct Expr {
    pub range: TokenRange,
    pub kind: ExprKind,
}

/// Where a variant names no position, its token is the first or last of the expression.
#[derive(Clone, Copy, Debug)]
pub enum ExprKind {
    Name,
    Literal,
    Parenthesized(ExprId),
    Prefix(ExprId),
    Postfix(ExprId),
    /// The comma is one of these operators.
    Binary {
        left: ExprId,
        operator: Position,
        right: ExprId,
    },
    Assign {
        target: ExprId,
        operator: Position,
        value: ExprId,
    },
    Conditional {
        condition: ExprId,
        yes: ExprId,
        no: ExprId,
    },
    /// An element, or an array type.
    Index {
        base: ExprId,
        index: Option<ExprId>,
    },
    Field(ExprId),
    Method {
        base: ExprId,
        name: Position,
        arguments: List<ExprId>,
    },
    /// A call, a constructor or a cast.
    Call {
        callee: ExprId,
        arguments: List<ExprId>,
    },
    NonUniform(ExprId),
    /// `{a, b}` in an initializer, or `[a, b]` in a SPIR-V qualifier.
    List(List<ExprId>),
    Type,
    Generic(List<ExprId>),
    SpirvType(List<Argument>),
    /// A block without a name, as a member of a heap.
    Block(List<Variables>),
    Struct {
        name: Option<Position>,
        members: List<Variables>,
    },
}

#[derive(Clone, Copy, Debug)]
pub struct Stmt {
    pub at: Position,
    pub kind: StmtKind,
}

#[derive(Clone, Copy, Debug)]
pub enum StmtKind {
    Empty,
    Expr(ExprId),
    Decl(DeclId),
    Block(List<StmtId>),
    Attributed(List<Attribute>, StmtId),
    If {
        condition: ExprId,
        then: StmtId,
        otherwise: Option<StmtId>,
    },
    /// Also `while`. The condition is an expression, or the declaration of one variable.
    For {
        init: Option<StmtId>,
        condition: Option<StmtId>,
        step: Option<ExprId>,
        body: StmtId,
    },
    DoWhile {
        body: StmtId,
        condition: ExprId,
    },
    Switch {
        selector: ExprId,
        body: StmtId,
    },
    /// Without a value, `default`.
    Case(Option<ExprId>),
    Break,
    Continue,
    Return(Option<ExprId>),
    /// `discard` and its kin.
    Jump,
}

#[derive(Clone, Copy, Debug)]
pub enum Decl {
    /// Without declarators this declares a type, or adds qualifiers to the variable that `ty` names.
    Variables(Variables),
    /// `invariant a, b;`, where `ty` is the first name.
    Requalify(Variables),
    /// `layout(...) in;`
    Defaults(List<Qualifier>),
    Block(Block),
    Precision {
        qualifier: Position,
        ty: ExprId,
    },
    Function(Header, Option<Body>),
    /// Tokens with a syntax error, which has been reported.
    Skipped(TokenRange),
}

#[derive(Clone, Copy, Debug)]
pub struct Variables {
    pub qualifiers: List<Qualifier>,
    pub ty: ExprId,
    pub declarators: List<Declarator>,
}

#[derive(Clone, Copy, Debug)]
pub struct Declarator {
    pub name: Position,
    pub sizes: List<Size>,
    pub initializer: Option<ExprId>,
}

#[derive(Clone, Copy, Debug)]
pub struct Size {
    pub at: Position,
    pub length: Option<ExprId>,
}

#[derive(Clone, Copy, Debug)]
pub struct Block {
    pub qualifiers: List<Qualifier>,
    pub name: Position,
    pub members: List<Variables>,
    pub instance: Option<Declarator>,
}

#[derive(Clone, Copy, Debug)]
pub struct Signature {
    pub attributes: List<Attribute>,
    pub qualifiers: List<Qualifier>,
    pub result: ExprId,
    pub name: Position,
    pub parameters: List<Parameter>,
    pub is_variadic: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct Body {
    pub block: StmtId,
    /// How long it is, from which the size of its code can be guessed.
    pub tokens: u32,
}

pub type Header = Id<Signature>;

#[derive(Clone, Copy, Debug)]
pub struct Parameter {
    pub qualifiers: List<Qualifier>,
    pub ty: ExprId,
    pub declarator: Option<Declarator>,
}

/// A keyword, with the arguments that `layout` and the SPIR-V qualifiers take.
#[derive(Clone, Copy, Debug)]
pub struct Qualifier {
    pub at: Position,
    pub arguments: List<Argument>,
}

/// `name`, `value` or `name = value`.
#[derive(Clone, Copy, Debug)]
pub struct Argument {
    pub name: Option<Position>,
    pub value: Option<ExprId>,
}

#[derive(Clone, Copy, Debug)]
pub struct Attribute {
    pub name: Position,
    pub arguments: List<ExprId>,
}

/// The complete lists of one kind of node, and the stack on which unfinished ones grow.
#[derive(Debug)]
pub struct Shelf<T> {
    pub(crate) pool: Pool<T>,
    pub(crate) stack: SmallVec<[T; 8]>,
}

impl<T> Default for Shelf<T> {
    fn default() -> Self {
        Self { pool: Pool::default(), stack: SmallVec::new() }
    }
}

/// A node that comes in lists.
pub trait Listed: Copy {
    fn shelf(lists: &Lists) -> &Shelf<Self>;
    fn shelf_mut(lists: &mut Lists) -> &mut Shelf<Self>;
}

macro_rules! lists {
    ($($field:ident: $node:ty),*) => {
        #[derive(Debug, Default)]
        pub struct Lists { $($field: Shelf<$node>),* }

        $(impl Listed for $node {
            fn shelf(lists: &Lists) -> &Shelf<Self> { &lists.$field }
            fn shelf_mut(lists: &mut Lists) -> &mut Shelf<Self> { &mut lists.$field }
        })*
    };
}

lists!(exprs: ExprId, stmts: StmtId, members: Variables, declarators: Declarator, sizes: Size,
       parameters: Parameter, qualifiers: Qualifier, arguments: Argument, attributes: Attribute);

impl<T: Listed> std::ops::Index<List<T>> for Ast {
    type Output = [T];

    fn index(&self, list: List<T>) -> &[T] {
        &T::shelf(&self.lists).pool[list]
    }
}

const _: () = assert!(size_of::<Expr>() <= 28 && size_of::<Stmt>() <= 24);
