//! The parser's actions.

use catalog::{BuiltinType, Meaning};
use preprocess::Unit;
use smallvec::SmallVec;
use source::{Arena, List, Position, TokenRange};

use crate::ast::*;
use crate::terminal::Terminal;

/// Where an unfinished list starts on its stack.
#[derive(Clone, Copy)]
pub struct Mark(u32);

/// Where the operands of an unfinished chain of binary operators start on their stack.
#[derive(Clone, Copy)]
pub struct Chain(u32);

pub struct Builder<'u> {
    pub unit: &'u Unit,
    pub terminals: Vec<Terminal>,
    /// The terminals that recovery has added, in order, each with the token that it comes before.
    pub inserted: Vec<(Position, Terminal)>,
    /// The end of the last complete item, where parsing starts again after an error.
    pub parsed_until: Position,
    /// What each [`Terminal::Skipped`] stands for.
    pub skipped: Vec<TokenRange>,
    pub ast: Ast,
    /// Left operands with their operators, which bind ever more tightly.
    waiting: SmallVec<[(ExprId, Position); 8]>,
}

impl<'u> Builder<'u> {
    pub fn new(unit: &'u Unit, terminals: Vec<Terminal>, start: Position) -> Self {
        let tokens = terminals.len() - start as usize;
        let (exprs, stmts) = (Arena::with_capacity(tokens * 2 / 3), Arena::with_capacity(tokens / 8));
        let ast = Ast { exprs, stmts, decls: Arena::with_capacity(tokens / 12), ..Ast::default() };
        Self {
            unit,
            terminals,
            inserted: Vec::new(),
            parsed_until: start,
            skipped: Vec::new(),
            ast,
            waiting: SmallVec::new(),
        }
    }

    pub fn finish(self) -> Ast {
        self.ast
    }

    pub fn open<T: Listed>(&mut self, first: T) -> Mark {
        let mark = Mark(T::shelf(&self.ast.lists).stack.len() as u32);
        self.push(mark, first)
    }

    pub fn push<T: Listed>(&mut self, mark: Mark, item: T) -> Mark {
        T::shelf_mut(&mut self.ast.lists).stack.push(item);
        mark
    }

    pub fn close<T: Listed>(&mut self, mark: Mark) -> List<T> {
        let shelf = T::shelf_mut(&mut self.ast.lists);
        let list = shelf.pool.add(&shelf.stack[mark.0 as usize..]);
        shelf.stack.truncate(mark.0 as usize);
        list
    }

    pub fn expr(&mut self, start: Position, end: Position, kind: ExprKind) -> ExprId {
        self.ast.exprs.add(Expr { range: TokenRange { first: start, last: end - 1 }, kind })
    }

    pub fn leaf(&mut self, at: Position, kind: ExprKind) -> ExprId {
        self.expr(at, at + 1, kind)
    }

    /// An expression that starts where `base` does.
    pub fn suffix(&mut self, base: ExprId, end: Position, kind: ExprKind) -> ExprId {
        self.expr(self.ast.exprs[base].range.first, end, kind)
    }

    pub fn binary(&mut self, left: ExprId, operator: Position, right: ExprId) -> ExprId {
        self.suffix(left, self.ast.exprs[right].range.last + 1, ExprKind::Binary { left, operator, right })
    }

    pub fn start_chain(&mut self, operand: ExprId, operator: Position) -> Chain {
        self.waiting.push((operand, operator));
        Chain(self.waiting.len() as u32 - 1)
    }

    pub fn extend_chain(&mut self, chain: Chain, operand: ExprId, operator: Position) -> Chain {
        let operand = self.reduce_chain(chain, operand, self.precedence(operator));
        self.waiting.push((operand, operator));
        chain
    }

    pub fn finish_chain(&mut self, chain: Chain, last: ExprId) -> ExprId {
        self.reduce_chain(chain, last, None)
    }

    fn reduce_chain(&mut self, chain: Chain, mut right: ExprId, next: Option<u8>) -> ExprId {
        while let [.., (left, operator)] = self.waiting[chain.0 as usize..]
            && self.precedence(operator) >= next
        {
            self.waiting.pop();
            right = self.binary(left, operator, right);
        }
        right
    }

    fn precedence(&self, operator: Position) -> Option<u8> {
        self.unit.tokens[operator as usize].kind.precedence()
    }

    /// `f(void)` has no arguments. Any other type stays, for the checker to refuse.
    pub fn void_argument(&mut self, at: Position) -> List<ExprId> {
        let keywords = self.unit.word(at).map_or(&[][..], |word| word.keywords());
        if keywords.iter().any(|keyword| keyword.meaning == Meaning::Type(BuiltinType::VOID)) {
            return List::EMPTY;
        }
        let ty = self.leaf(at, ExprKind::Type);
        let mark = self.open(ty);
        self.close(mark)
    }

    pub fn stmt(&mut self, at: Position, kind: StmtKind) -> StmtId {
        self.ast.stmts.add(Stmt { at, kind })
    }

    pub fn attach(&mut self, attributes: List<Attribute>, statement: StmtId) -> StmtId {
        self.stmt(self.ast.stmts[statement].at, StmtKind::Attributed(attributes, statement))
    }

    pub fn declare(&mut self, declaration: Decl) -> DeclId {
        self.ast.decls.add(declaration)
    }

    pub fn variables(&mut self, qualifiers: List<Qualifier>, ty: ExprId, declarators: Option<Mark>) -> DeclId {
        let declarators = declarators.map_or(List::EMPTY, |mark| self.close(mark));
        self.declare(Decl::Variables(Variables { qualifiers, ty, declarators }))
    }

    pub fn requalify(&mut self, qualifiers: List<Qualifier>, first: ExprId, others: Mark) -> DeclId {
        let declarators = self.close(others);
        self.declare(Decl::Requalify(Variables { qualifiers, ty: first, declarators }))
    }

    pub fn skipped(&mut self, at: Position) -> DeclId {
        let range = self.skipped.iter().rfind(|range| range.first == at).copied().unwrap_or(at.into());
        self.declare(Decl::Skipped(range))
    }

    pub fn prototype(
        &mut self,
        qualifiers: List<Qualifier>,
        result: ExprId,
        name: Position,
        (parameters, is_variadic): (Option<Mark>, bool),
    ) -> Header {
        let parameters = parameters.map_or(List::EMPTY, |mark| self.close(mark));
        self.ast.signatures.add(Signature {
            attributes: List::EMPTY,
            qualifiers,
            result,
            name,
            parameters,
            is_variadic,
        })
    }

    pub fn header(
        &mut self,
        before: Option<List<Attribute>>,
        header: Header,
        after: Option<List<Attribute>>,
    ) -> Header {
        if before.is_none() && after.is_none() {
            return header;
        }
        let all = [&self.ast[before.unwrap_or_default()], &self.ast[after.unwrap_or_default()]].concat();
        self.ast.signatures[header].attributes = Attribute::shelf_mut(&mut self.ast.lists).pool.add(&all);
        header
    }

    pub fn definition(&mut self, header: Header, block: StmtId, end: Position) -> DeclId {
        self.declare(Decl::Function(header, Some(Body { block, tokens: end.saturating_sub(self.ast.stmts[block].at) })))
    }

    pub fn item(&mut self, declaration: Option<DeclId>, end: Position) {
        source::make_room(&mut self.ast.items, 1);
        self.ast.items.extend(declaration);
        self.parsed_until = end;
    }
}
