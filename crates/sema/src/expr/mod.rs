//! Expressions. Checking one emits its instructions and gives an [`Operand`].

mod access;
mod assign;
mod branch;
mod construct;
mod convert;
mod name;
mod operand;
mod operators;
mod place;
mod reference;

use catalog::{Feature, Meaning, Scalar, Syntax, codes};
use grammar::ast::{ExprId, ExprKind};
use ir::{ConstId, Contents, Op, TypeId};
use preprocess::{Kind, Literal, Position, TokenRange};

use self::assign::Purpose;
pub(crate) use self::convert::Conversion;
pub(crate) use self::operand::{Operand, Traits};
use crate::checker::Checker;

impl Checker<'_> {
    /// The result may be a place, of which nothing has been read yet.
    #[inline(never)]
    pub fn expression(&mut self, expr: ExprId) -> Operand {
        let range = self.range(expr);
        match self.ast.exprs[expr].kind {
            ExprKind::Name => self.name(range.first),
            ExprKind::Literal => self.literal(range.first),
            _ => self.nested(range.first, |this| this.compound_expression(expr)).unwrap_or(Operand::error(range)),
        }
    }

    #[inline(never)]
    pub fn rvalue(&mut self, expr: ExprId) -> Operand {
        let operand = self.expression(expr);
        self.read(operand)
    }

    #[inline(never)]
    fn compound_expression(&mut self, expr: ExprId) -> Operand {
        let range = self.range(expr);
        match self.ast.exprs[expr].kind {
            ExprKind::Parenthesized(inner) => Operand { range, ..self.parenthesized(inner) },
            ExprKind::Prefix(operand) => self.prefix(operand, range),
            ExprKind::Postfix(operand) => self.step(operand, range.last, range),
            ExprKind::Binary { .. } => self.chain(expr),
            ExprKind::Assign { target, operator, value } => {
                let stored = self.assignment(target, operator, value, Purpose::Value);
                self.at_run_time(Operand { range, ..stored })
            }
            ExprKind::Conditional { .. } => self.conditional(expr),
            ExprKind::Index { base, index: Some(index) } => self.index(base, index, range),
            ExprKind::Field(base) => self.field(base, range),
            ExprKind::Method { base, name, arguments } => self.method(base, name, arguments, range),
            ExprKind::Call { callee, arguments } => self.call(callee, arguments, range),
            ExprKind::NonUniform(inner) => self.non_uniform(inner, range),
            ExprKind::Index { .. } => self.fail(codes::INDEX, range, "`[]` needs an index".to_owned()),
            ExprKind::List(_) => self.fail(codes::INITIALIZER, range, "a list can only be an initializer".to_owned()),
            _ => self.fail(codes::WRONG_KIND, range, "expected a value, found a type".to_owned()),
        }
    }

    /// An expression whose value is dropped.
    pub fn for_effect(&mut self, expr: ExprId) -> Operand {
        let ExprKind::Assign { target, operator, value } = self.ast.exprs[expr].kind else {
            return self.expression(expr);
        };
        let stored = self.nested(operator, |this| this.assignment(target, operator, value, Purpose::Effect));
        stored.unwrap_or(Operand::error(self.range(expr)))
    }

    /// What an assignment or a comma yields is no constant expression, and has only the precision of its type.
    fn at_run_time(&mut self, operand: Operand) -> Operand {
        if operand.value.as_const().is_none() || operand.ty == TypeId::STRING {
            return operand;
        }
        let copy = self.ir.push(Op::Core(spirv::Op::CopyObject), operand.ty, &[operand.value]);
        Operand { value: ir::Value::Inst(copy), ..operand }
    }

    /// Parentheses and the operator in them count as one level of nesting.
    fn parenthesized(&mut self, inner: ExprId) -> Operand {
        match self.ast.exprs[inner].kind {
            ExprKind::Name | ExprKind::Literal | ExprKind::Parenthesized(_) => self.expression(inner),
            _ => self.compound_expression(inner),
        }
    }

    #[cold]
    pub fn fail(&mut self, code: source::Code, at: impl Into<TokenRange> + Copy, message: String) -> Operand {
        self.error(code, at, message);
        Operand::error(at.into())
    }

    /// Binary operators lean to the left, and a long run of them must not recurse.
    #[inline(never)]
    fn chain(&mut self, expr: ExprId) -> Operand {
        let start = self.buffers.chain.len();
        let mut leftmost = expr;
        while let ExprKind::Binary { left, operator, right } = self.ast.exprs[leftmost].kind {
            self.buffers.chain.push((operator, right));
            leftmost = left;
        }
        let mut left = self.expression(leftmost);
        while self.buffers.chain.len() > start
            && let Some((operator, right)) = self.buffers.chain.pop()
        {
            let range = TokenRange { first: left.range.first, last: self.range(right).last };
            left = match self.unit.tokens[operator as usize].kind {
                Kind::Comma => Operand { range, ..self.after_comma(right) },
                Kind::And | Kind::Or => self.short_circuit(left, operator, right, range),
                kind => {
                    let (left, right) = (self.read(left), self.rvalue(right));
                    self.binary(left, (kind, operator), right, range)
                }
            };
        }
        left
    }

    /// A descriptor or a block cannot be a value, and stays a place.
    fn after_comma(&mut self, expr: ExprId) -> Operand {
        let operand = self.expression(expr);
        if operand.is_place() && self.types().contents(operand.ty).intersects(Contents::OPAQUE | Contents::BLOCK) {
            return operand;
        }
        let value = self.read(operand);
        self.at_run_time(Operand { space: crate::scopes::Space::Temporary, ..value })
    }

    fn literal(&mut self, at: Position) -> Operand {
        let symbol = self.unit.symbol(at).index();
        if let Some(&Some((id, ty))) = self.buffers.literals.get(symbol) {
            return Operand::value(id.into(), ty, at.into());
        }
        let operand = self.new_literal(at);
        // No gate stands before these types.
        if matches!(operand.ty, TypeId::INT | TypeId::UINT | TypeId::FLOAT) {
            self.buffers.literals.resize(self.unit.vocabulary.names.count(), None);
            self.buffers.literals[symbol] = operand.value.as_const().map(|id| (id, operand.ty));
        }
        operand
    }

    #[inline(never)]
    fn new_literal(&mut self, at: Position) -> Operand {
        let parsed = match self.unit.tokens[at as usize].kind {
            Kind::Integer => Literal::integer(self.spelling(at)),
            Kind::Float => Literal::float(self.spelling(at)),
            Kind::String => {
                self.require(Feature::StringLiterals, at);
                let Some(bytes) = preprocess::unescape(self.spelling(at)) else {
                    return self.fail(codes::BAD_TOKEN, at, "`\\x` needs hexadecimal digits after it".to_owned());
                };
                let id = self.ir.module.constants.string(&bytes);
                return Operand::value(id.into(), TypeId::STRING, at.into());
            }
            _ => {
                let is_true = self.keyword(at).is_some_and(|word| word.meaning == Meaning::Syntax(Syntax::True));
                Ok(Literal::Integer(Scalar::Bool, is_true.into()))
            }
        };
        let (scalar, bits) = match parsed {
            Ok(Literal::Integer(scalar, bits)) => (scalar, bits),
            Ok(Literal::Float(scalar, value)) => (scalar, value.to_bits()),
            Err(error) => return self.fail(codes::BAD_TOKEN, at, error.describe(&self.text(at))),
        };
        let feature = match scalar {
            Scalar::F64 => Some(Feature::DoubleLiterals),
            Scalar::F16 => Some(Feature::HalfLiterals),
            Scalar::I16 | Scalar::U16 => Some(Feature::Int16Literals),
            Scalar::I64 | Scalar::U64 => Some(Feature::Int64Literals),
            _ => None,
        };
        let is_refused = scalar.is_encoded()
            && !self.pass(scalar.arithmetic_gate(), at.into(), |this| format!("`{}`", this.text(at)));
        if is_refused || feature.is_some_and(|feature| !self.require(feature, at)) {
            return Operand::error(at.into());
        }
        Operand::value(self.ir.module.constants.scalar(scalar, bits).into(), TypeId::scalar(scalar), at.into())
    }

    #[inline(never)]
    fn non_uniform(&mut self, inner: ExprId, range: TokenRange) -> Operand {
        self.keyword(range.first);
        let operand = self.expression(inner);
        // A descriptor stays a place, so that its members and texels can still be reached.
        if operand.is_place() && operand.ty.numeric().is_none() && !self.is_reference(operand.ty) {
            self.mark_non_uniform(operand.value);
            return Operand { traits: operand.traits | Traits::NON_UNIFORM, range, ..operand };
        }
        let operand = self.read(operand);
        if operand.is_error() || operand.ty == TypeId::VOID {
            return operand;
        }
        let copy = ir::Value::Inst(self.ir.push(Op::Core(spirv::Op::CopyObject), operand.ty, &[operand.value]));
        self.mark_non_uniform(copy);
        Operand { value: copy, traits: operand.traits | Traits::NON_UNIFORM, range, ..operand }
    }

    /// A constant, which specialization may still change. `what` says what it is needed for.
    pub fn constant_expression(&mut self, expr: ExprId, what: &str) -> Option<Operand> {
        let (start, outer) = (self.ir.next_id(), std::mem::replace(&mut self.body.wants_constant, true));
        let operand = self.rvalue(expr);
        self.body.wants_constant = outer;
        if operand.value.as_const().is_some() && self.ir.all_from(start, ir::effects::is_removable) {
            self.discard_from(start);
            return Some(operand);
        }
        if !operand.is_error() {
            self.error(codes::NOT_CONSTANT, operand.range, format!("{what} must be a constant expression"));
        }
        None
    }

    pub fn integer_constant(&mut self, expr: ExprId, what: &str) -> Option<ConstId> {
        let operand = self.constant_expression(expr, what)?;
        if !operand.ty.as_scalar().is_some_and(Scalar::is_integer) {
            let message = format!("{what} must be an integer, not `{}`", self.type_name(operand.ty));
            self.error(codes::TYPE_MISMATCH, operand.range, message);
            return None;
        }
        operand.value.as_const()
    }

    pub fn known_integer(&mut self, expr: ExprId, what: &str) -> Option<i64> {
        let id = self.integer_constant(expr, what)?;
        let value = self.ir.module.constants.integer(id);
        if value.is_none() {
            self.error(codes::NOT_CONSTANT, self.range(expr), format!("{what} cannot be a specialization constant"));
        }
        value
    }

    /// Drops code that was checked but will not run.
    pub fn discard_from(&mut self, start: ir::InstId) {
        self.ir.function.body[start.index()..].iter_mut().for_each(|inst| inst.op = Op::Nop);
    }

    /// A scalar `bool`, for a branch.
    pub fn condition(&mut self, operand: Operand) -> Operand {
        let operand = self.tolerating_write_only(operand);
        let operand = self.read(operand);
        if operand.ty == TypeId::BOOL || operand.is_error() {
            return operand;
        }
        let message = format!("expected a `bool`, found `{}`", self.type_name(operand.ty));
        let error = self.error(codes::TYPE_MISMATCH, operand.range, message);
        match operand.ty.numeric() {
            Some(numeric) if numeric.scalar == Scalar::Bool => _ = error.help("reduce it with `any` or `all`"),
            Some(numeric) if numeric.is_scalar() => _ = error.help("compare it with zero"),
            _ => {}
        }
        Operand::error(operand.range)
    }
}
