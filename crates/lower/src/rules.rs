//! The operators, and what a language decides about them.

use catalog::{Numeric, Scalar, ScalarKind};
use ir::TypeId;
use spirv::Op as Spv;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unary {
    Plus,
    Minus,
    Not,
    Complement,
}

/// The binary operators that evaluate both operands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    BitAnd,
    BitOr,
    BitXor,
    ShiftLeft,
    ShiftRight,
    Less,
    Greater,
    LessEqual,
    GreaterEqual,
    Equal,
    NotEqual,
    LogicalXor,
}

impl Operator {
    /// `%`, and those that work on bits.
    pub fn is_for_integers(self) -> bool {
        matches!(self, Self::Remainder | Self::BitAnd | Self::BitOr | Self::BitXor | Self::ShiftLeft | Self::ShiftRight)
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Rules {
    /// Whether the first scalar converts to the second implicitly, given every extension.
    pub converts: fn(Scalar, Scalar) -> bool,
    /// The instruction for `%` on signed integers.
    pub signed_remainder: Spv,
    /// The same where both are constants.
    pub constant_remainder: Spv,
    /// The same on floats, if they have one.
    pub float_remainder: Option<Spv>,
    /// Whether `*` on matrices is the product of linear algebra, and not that of the components.
    pub multiplies_linearly: bool,
    /// What to write in place of an operator that does not take its left operand.
    pub advice: fn(Operator, Numeric) -> Option<&'static str>,
}

impl Rules {
    /// The opcode of a component-wise operator, if the operator takes this kind of scalar.
    pub(crate) fn opcode(&self, operator: Operator, kind: ScalarKind) -> Option<Spv> {
        use Spv::*;
        let [float, int, uint, boolean] = match operator {
            Operator::Add => [FAdd, IAdd, IAdd, Nop],
            Operator::Subtract => [FSub, ISub, ISub, Nop],
            Operator::Multiply => [FMul, IMul, IMul, Nop],
            Operator::Divide => [FDiv, SDiv, UDiv, Nop],
            Operator::Remainder => [self.float_remainder.unwrap_or(Nop), self.signed_remainder, UMod, Nop],
            Operator::BitAnd => [Nop, BitwiseAnd, BitwiseAnd, Nop],
            Operator::BitOr => [Nop, BitwiseOr, BitwiseOr, Nop],
            Operator::BitXor => [Nop, BitwiseXor, BitwiseXor, Nop],
            Operator::ShiftLeft => [Nop, ShiftLeftLogical, ShiftLeftLogical, Nop],
            Operator::ShiftRight => [Nop, ShiftRightArithmetic, ShiftRightLogical, Nop],
            Operator::Less => [FOrdLessThan, SLessThan, ULessThan, Nop],
            Operator::Greater => [FOrdGreaterThan, SGreaterThan, UGreaterThan, Nop],
            Operator::LessEqual => [FOrdLessThanEqual, SLessThanEqual, ULessThanEqual, Nop],
            Operator::GreaterEqual => [FOrdGreaterThanEqual, SGreaterThanEqual, UGreaterThanEqual, Nop],
            Operator::Equal => [FOrdEqual, IEqual, IEqual, LogicalEqual],
            Operator::NotEqual => [FUnordNotEqual, INotEqual, INotEqual, LogicalNotEqual],
            Operator::LogicalXor => [Nop, Nop, Nop, LogicalNotEqual],
        };
        let op = match kind {
            ScalarKind::Float => float,
            ScalarKind::Int => int,
            ScalarKind::Uint => uint,
            ScalarKind::Bool => boolean,
        };
        (op != Nop).then_some(op)
    }

    /// The common case, to which no further rule applies: arithmetic on two scalars or vectors of one 32-bit type.
    #[inline]
    pub(crate) fn plain_opcode(&self, operator: Operator, ty: TypeId) -> Option<Spv> {
        use Operator::*;
        let shape = ty.numeric().filter(|shape| !shape.is_matrix() && shape.scalar.bits() == 32)?;
        matches!(operator, Add | Subtract | Multiply | Divide | BitAnd | BitOr | BitXor)
            .then(|| self.opcode(operator, shape.scalar.kind()))?
    }
}
