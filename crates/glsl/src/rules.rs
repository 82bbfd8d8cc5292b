//! GLSL's operators and implicit conversions, as `lower` takes them.

use catalog::{Numeric, Scalar};
use lower::{Operator, Rules, Unary};
use preprocess::Kind;
use spirv::Op as Spv;

pub(crate) const RULES: Rules = Rules {
    converts: widens,
    signed_remainder: Spv::SMod,
    // The sign of a remainder is undefined, and glslang folds it as C does.
    constant_remainder: Spv::SRem,
    float_remainder: None,
    multiplies_linearly: true,
    advice,
};

fn advice(operator: Operator, left: Numeric) -> Option<&'static str> {
    match operator {
        Operator::Remainder if left.scalar.is_float() => Some("use `mod` for floats"),
        Operator::Less | Operator::Greater | Operator::LessEqual | Operator::GreaterEqual if left.is_vector() => {
            Some("compare vectors with `lessThan`, `greaterThan` and their kin")
        }
        _ => None,
    }
}

/// Whether the language has the conversion at all, given every extension.
fn widens(from: Scalar, to: Scalar) -> bool {
    match (from.is_integer(), to.is_integer()) {
        _ if from == Scalar::Bool || to == Scalar::Bool || to.is_encoded() => false,
        _ if matches!(from, Scalar::Ue8M0 | Scalar::MxInt8) => false,
        (true, true) => to.bits() > from.bits() || to.bits() == from.bits() && from.is_signed(),
        (true, false) => to.bits() >= from.bits(),
        (false, true) => false,
        (false, false) => to.bits() > from.bits(),
    }
}

/// The operator that a token applies, by itself or as part of an assignment.
#[inline]
pub(crate) fn operator(token: Kind) -> Option<Operator> {
    Some(match token {
        Kind::Plus | Kind::PlusAssign | Kind::Increment => Operator::Add,
        Kind::Minus | Kind::MinusAssign | Kind::Decrement => Operator::Subtract,
        Kind::Star | Kind::StarAssign => Operator::Multiply,
        Kind::Slash | Kind::SlashAssign => Operator::Divide,
        Kind::Percent | Kind::PercentAssign => Operator::Remainder,
        Kind::ShiftLeft | Kind::ShiftLeftAssign => Operator::ShiftLeft,
        Kind::ShiftRight | Kind::ShiftRightAssign => Operator::ShiftRight,
        Kind::Ampersand | Kind::AmpersandAssign => Operator::BitAnd,
        Kind::Caret | Kind::CaretAssign => Operator::BitXor,
        Kind::Bar | Kind::BarAssign => Operator::BitOr,
        Kind::Less => Operator::Less,
        Kind::Greater => Operator::Greater,
        Kind::LessEqual => Operator::LessEqual,
        Kind::GreaterEqual => Operator::GreaterEqual,
        Kind::Equal => Operator::Equal,
        Kind::NotEqual => Operator::NotEqual,
        Kind::Xor => Operator::LogicalXor,
        _ => return None,
    })
}

pub(crate) fn unary(token: Kind) -> Option<Unary> {
    Some(match token {
        Kind::Plus => Unary::Plus,
        Kind::Minus => Unary::Minus,
        Kind::Bang => Unary::Not,
        Kind::Tilde => Unary::Complement,
        _ => return None,
    })
}
