//! The syntax tree of HLSL and Slang. A name, a literal or an operator is the position of its token.

use source::{Arena, Id, List, Pool, Position, TokenRange};

pub use super::modifiers::Modifiers;

pub type ExprId = Id<Expr>;
pub type ItemId = Id<Item>;

#[derive(Debug, Default)]
pub struct Ast {
    pub exprs: Arena<Expr>,
    pub lists: Pool<ExprId>,
    pub items: Arena<Item>,
    /// The shader, then each imported file, and last the library.
    pub parts: Vec<Part>,
}

#[derive(Debug)]
pub struct Part {
    pub start: Position,
    pub items: Vec<ItemId>,
}

/// A value or a type.
#[derive(Clone, Copy, Debug)]
pub struct Expr {
    pub kind: ExprKind,
    pub range: TokenRange,
}

#[derive(Clone, Copy, Debug)]
pub enum ExprKind {
    Name,
    /// A number, or one or more strings.
    Literal,
    /// The type that a declaration leaves out.
    Inferred,
    /// `::name`
    Global,
    /// `.`, `::` or `->`. The name is the last token.
    Member(ExprId),
    Group(ExprId),
    Call(ExprId, List<ExprId>),
    Index(ExprId, List<ExprId>),
    Generic(ExprId, List<ExprId>),
    Pointer(ExprId),
    /// A type, with the modifier at this token.
    Modified(ExprId, Position),
    Prefix(ExprId),
    Postfix(ExprId),
    Cast(ExprId, ExprId),
    Binary(ExprId, Position, ExprId),
    Assign(ExprId, Position, ExprId),
    Conditional(ExprId, ExprId, ExprId),
    /// Separated by commas.
    Sequence(List<ExprId>),
    /// In braces.
    List(List<ExprId>),
}

/// A declaration or a statement.
#[derive(Debug)]
pub struct Item {
    /// The first token after the prefixes.
    pub at: Position,
    pub prefixes: Prefixes,
    pub kind: ItemKind,
}

/// An item without its prefixes.
pub struct Bare {
    pub at: Position,
    pub kind: ItemKind,
}

#[derive(Debug, Default)]
pub struct Prefixes {
    pub modifiers: Modifiers,
    /// With the entries of `layout(...)`.
    pub attributes: Vec<Attribute>,
    /// `template<...>` or `__generic<...>`
    pub template: Option<Vec<GenericParam>>,
}

impl Prefixes {
    pub(super) fn join(mut self, other: Self) -> Self {
        self.attributes.extend(other.attributes);
        Self { modifiers: self.modifiers | other.modifiers, template: other.template.or(self.template), ..self }
    }
}

#[derive(Clone, Debug)]
pub struct Attribute {
    /// Without its namespace.
    pub name: Position,
    pub arguments: Vec<ExprId>,
}

#[derive(Debug)]
pub enum ItemKind {
    Variables(ExprId, Vec<Declarator>),
    Function(Box<Function>),
    Property(Box<Property>),
    Aggregate(Box<Aggregate>),
    Enumerator(Option<ExprId>),
    Alias(Box<Alias>),
    Using(ExprId),
    Empty,
    Expr(ExprId),
    /// With the closing brace.
    Block(Vec<ItemId>, Position),
    If(Condition, ItemId, Option<ItemId>),
    Loop(LoopHead, ItemId),
    Do(ItemId, ExprId),
    /// Without a selector, this is `__target_switch`.
    Switch(Option<ExprId>, Vec<ItemId>),
    Case(Option<ExprId>),
    /// `break`, `continue` or `discard`, with a label.
    Jump(Option<Position>),
    Return(Option<ExprId>),
    Labelled(ItemId),
    Defer(ItemId),
}

#[derive(Clone, Copy, Debug)]
pub struct Condition {
    /// The name in `if (let name = value)`.
    pub binding: Option<Position>,
    pub value: ExprId,
}

#[derive(Clone, Copy, Debug)]
pub struct LoopHead {
    pub start: Option<ItemId>,
    pub condition: Option<ExprId>,
    pub step: Option<ExprId>,
}

/// A declared name, with the identifiers from `first` on that qualify it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Path {
    pub first: Position,
    pub name: Position,
}

#[derive(Debug)]
pub struct Declarator {
    pub path: Path,
    pub sizes: Vec<Option<ExprId>>,
    /// Whatever follows a colon: semantics, `register(...)`, `packoffset(...)`, or the width of a bit field.
    pub semantics: Vec<ExprId>,
    pub value: Option<ExprId>,
}

impl Declarator {
    pub(super) fn named(name: Position) -> Self {
        Self { path: Path { first: name, name }, sizes: Vec::new(), semantics: Vec::new(), value: None }
    }

    /// For a parameter that is only a type, which starts at this token.
    pub(super) fn unnamed(at: Position) -> Self {
        Self { path: Path { first: at + 1, name: at }, ..Self::named(at) }
    }

    pub fn has_name(&self) -> bool {
        self.path.first <= self.path.name
    }
}

#[derive(Debug)]
pub struct Param {
    pub prefixes: Prefixes,
    pub ty: ExprId,
    pub declarator: Declarator,
}

#[derive(Clone, Copy, Debug)]
pub struct GenericParam {
    /// The name of a type parameter, the type of a value parameter, or a pattern in a template's specialization.
    pub head: ExprId,
    /// The name of a value parameter.
    pub value: Option<Position>,
    pub bound: Option<ExprId>,
    pub default: Option<ExprId>,
}

/// `where subject : bound`, or `where subject == bound`.
#[derive(Clone, Copy, Debug)]
pub struct Constraint {
    pub subject: ExprId,
    pub bound: ExprId,
    pub is_equality: bool,
}

/// Also an initializer, an accessor or an operator, whose name is the token `operator`.
#[derive(Debug, Default)]
pub struct Function {
    pub path: Path,
    pub generics: Vec<GenericParam>,
    pub params: Vec<Param>,
    pub result: Option<ExprId>,
    pub semantics: Vec<ExprId>,
    pub constraints: Vec<Constraint>,
    pub body: Option<ItemId>,
}

/// Also a subscript.
#[derive(Debug)]
pub struct Property {
    pub name: Position,
    pub generics: Vec<GenericParam>,
    pub params: Vec<Param>,
    pub ty: ExprId,
    pub constraints: Vec<Constraint>,
    pub accessors: Vec<ItemId>,
}

impl Property {
    pub(super) fn plain(name: Position, ty: ExprId, accessors: Vec<ItemId>) -> ItemKind {
        let (generics, params, constraints) = Default::default();
        ItemKind::Property(Box::new(Self { name, generics, params, ty, constraints, accessors }))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AggregateKind {
    Struct,
    Interface,
    Extension,
    Enum,
    Namespace,
    ConstantBuffer,
    TextureBuffer,
    AssociatedType,
}

/// Whatever has members in braces, or bases.
#[derive(Debug)]
pub struct Aggregate {
    pub kind: AggregateKind,
    pub path: Option<Path>,
    pub attributes: Vec<Attribute>,
    pub generics: Vec<GenericParam>,
    /// The type that is extended.
    pub target: Option<ExprId>,
    /// For a buffer, its register.
    pub bases: Vec<ExprId>,
    pub constraints: Vec<Constraint>,
    /// None where it is only declared.
    pub members: Option<Vec<ItemId>>,
    pub declarators: Vec<Declarator>,
}

#[derive(Debug)]
pub struct Alias {
    pub name: Position,
    pub generics: Vec<GenericParam>,
    pub target: ExprId,
}
