//! The grammar's actions.

use preprocess::{Kind, Unit};
use source::{List, Position, TokenRange};

use super::ast::*;

pub struct Builder<'u> {
    unit: &'u Unit,
    pub ast: Ast,
}

impl<'u> Builder<'u> {
    pub fn new(unit: &'u Unit) -> Self {
        Self { unit, ast: Ast { exprs: source::Arena::with_capacity(unit.tokens.len() / 2), ..Ast::default() } }
    }

    pub fn expr(&mut self, kind: ExprKind, first: Position, last: Position) -> ExprId {
        self.ast.exprs.add(Expr { kind, range: TokenRange { first, last } })
    }

    pub fn leaf(&mut self, kind: ExprKind, at: Position) -> ExprId {
        self.expr(kind, at, at)
    }

    pub fn ending_with(&mut self, kind: ExprKind, first: Position, last: ExprId) -> ExprId {
        self.expr(kind, first, self.ast.exprs[last].range.last)
    }

    pub fn with_list(
        &mut self,
        kind: fn(ExprId, List<ExprId>) -> ExprKind,
        base: ExprId,
        all: &[ExprId],
        first: Position,
        last: Position,
    ) -> ExprId {
        let list = self.ast.lists.add(all);
        self.expr(kind(base, list), first, last)
    }

    pub fn list(&mut self, all: &[ExprId], first: Position, last: Position) -> ExprId {
        let list = self.ast.lists.add(all);
        self.expr(ExprKind::List(list), first, last)
    }

    pub fn sequence(&mut self, first: ExprId, mut rest: Vec<ExprId>) -> ExprId {
        rest.insert(0, first);
        let list = self.ast.lists.add(&rest);
        self.ending_with(ExprKind::Sequence(list), self.ast.exprs[first].range.first, rest[rest.len() - 1])
    }

    pub fn modifier(&self, at: Position) -> Modifiers {
        Modifiers::named(self.unit.spelling(at)).unwrap_or_default()
    }

    pub fn modified(&mut self, ty: ExprId, modifier: Position, first: Position) -> ExprId {
        self.ending_with(ExprKind::Modified(ty, modifier), first, ty)
    }

    /// `is` and `as` bind like `<`.
    fn precedence(&self, operator: Position) -> Option<u8> {
        self.unit.kind(operator).precedence().or(Kind::Less.precedence())
    }

    /// Adds an operand at the right end of an expression, below the operators that bind less tightly.
    pub fn binary(&mut self, whole: ExprId, at: Position, right: ExprId) -> ExprId {
        let (mut left, last) = (whole, self.ast.exprs[right].range.last);
        while let ExprKind::Binary(_, outer, inner) = self.ast.exprs[left].kind
            && self.precedence(outer) < self.precedence(at)
        {
            self.ast.exprs[left].range.last = last;
            left = inner;
        }
        let operand = self.ast.exprs[left];
        let kind = ExprKind::Binary(self.ast.exprs.add(operand), at, right);
        self.ast.exprs[left] = Expr { kind, range: TokenRange { last, ..operand.range } };
        whole
    }

    pub fn item(&mut self, bare: Bare) -> ItemId {
        self.prefixed(Prefixes::default(), bare)
    }

    pub fn prefixed(&mut self, mut prefixes: Prefixes, Bare { at, kind }: Bare) -> ItemId {
        if matches!(kind, ItemKind::Variables(..)) && self.unit.spelling(at) == b"let" {
            prefixes.modifiers |= Modifiers::CONST;
        }
        self.ast.items.add(Item { at, prefixes, kind })
    }

    /// `f(void)` has no parameters.
    pub fn without_void(&self, mut params: Vec<Param>) -> Vec<Param> {
        let is_void = |ty: TokenRange| ty.first == ty.last && self.unit.spelling(ty.first) == b"void";
        if matches!(&params[..], [only] if !only.declarator.has_name() && is_void(self.ast.exprs[only.ty].range)) {
            params.clear();
        }
        params
    }

    /// An aggregate with nothing but its keyword.
    pub fn aggregate(&self, keyword: Position) -> Aggregate {
        let kind = match self.unit.spelling(keyword) {
            b"interface" => AggregateKind::Interface,
            b"extension" | b"__extension" => AggregateKind::Extension,
            b"enum" => AggregateKind::Enum,
            b"namespace" => AggregateKind::Namespace,
            b"cbuffer" => AggregateKind::ConstantBuffer,
            b"tbuffer" => AggregateKind::TextureBuffer,
            b"associatedtype" => AggregateKind::AssociatedType,
            _ => AggregateKind::Struct,
        };
        let (path, attributes, generics, target, bases, constraints, members, declarators) = Default::default();
        Aggregate { kind, path, attributes, generics, target, bases, constraints, members, declarators }
    }

    /// `struct Name : Bases = target;`
    pub fn alias_of(&self, head: Aggregate, target: ExprId) -> ItemKind {
        let name = head.path.map_or(self.ast.exprs[target].range.first, |path| path.name);
        ItemKind::Alias(Box::new(Alias { name, generics: head.generics, target }))
    }
}
