//! The terms for instructions that only compute. Each arm here makes two spellings of one thing equal.

use std::cmp::Ordering;

use spirv::Op;

use super::shape::each_scalar;
use super::term::{Head, Term};
use crate::module::{Module, is_among};

#[rustfmt::skip]
const COMMUTATIVE: [Op; 12] = [
    Op::IAdd, Op::IMul, Op::FAdd, Op::FMul, Op::BitwiseAnd, Op::BitwiseOr, Op::BitwiseXor, Op::IEqual, Op::INotEqual,
    Op::FOrdEqual, Op::FUnordNotEqual, Op::Dot,
];

/// Literal operands come as constants.
pub(super) fn compute(module: &Module, op: Op, ty: u32, operands: &[Term]) -> Term {
    const COMPONENT_WISE: [(Op, Op); 4] = [
        (Op::SNegate, Op::MatrixTimesScalar),
        (Op::IsNan, Op::FUnordGreaterThanEqual),
        (Op::ShiftRightLogical, Op::Not),
        (Op::BitReverse, Op::BitCount),
    ];
    match (op, operands) {
        (Op::Undef, _) => Term::undefined(),
        (Op::ConstantNull, _) => module.null(ty),
        (Op::CopyObject | Op::CopyLogical, [value]) => value.clone(),
        (Op::CompositeExtract | Op::VectorExtractDynamic, [whole, path @ ..]) => {
            path.iter().fold(whole.clone(), |whole, index| whole.part(index))
        }
        (Op::CompositeInsert, [value, whole, path @ ..]) => whole.with_part(path, value.clone()),
        (Op::VectorInsertDynamic, [whole, value, index]) => whole.with_part(std::slice::from_ref(index), value.clone()),
        (Op::VectorShuffle, [first, second, picks @ ..]) => {
            let both = Term::composite([first, second].into_iter().flat_map(components));
            Term::composite(picks.iter().map(|pick| both.part(pick)))
        }
        (Op::CompositeConstruct | Op::ConstantComposite | Op::SpecConstantComposite, _) => {
            construct(module, ty, operands)
        }
        (
            Op::CompositeConstructReplicateEXT
            | Op::ConstantCompositeReplicateEXT
            | Op::SpecConstantCompositeReplicateEXT,
            [part],
        ) => module.filled(ty, |_| part.clone()).unwrap_or_else(|| construct(module, ty, operands)),
        (Op::All, [vector]) => components(vector).iter().fold(Term::number(true), |all, next| all.and(next)),
        (Op::Any, [vector]) => components(vector).iter().fold(Term::number(false), |any, next| any.or(next)),
        (Op::Bitcast | Op::ConvertUToPtr | Op::ConvertPtrToU, [value]) => bitcast(module, ty, value),
        _ if is_among(op as u32, &[(Op::ConvertFToU, Op::QuantizeToF16)]) => {
            each_scalar(operands, &|scalars| Term::apply(format!("{op:?}{}", module.scalar_format(ty)), scalars.into()))
        }
        _ if is_among(op as u32, &COMPONENT_WISE) => each_scalar(operands, &|scalars| scalar(op, scalars)),
        _ => opaque(op, operands),
    }
}

fn components(value: &Term) -> Vec<Term> {
    value.parts().unwrap_or(std::slice::from_ref(value)).to_vec()
}

fn construct(module: &Module, ty: u32, operands: &[Term]) -> Term {
    if module.is_type(ty, Op::TypeVector) || module.is_type(ty, Op::TypeVectorIdEXT) {
        Term::composite(operands.iter().flat_map(components))
    } else if module.filled(ty, |_| Term::undefined()).is_some() {
        Term::composite(operands.iter().cloned())
    } else {
        Term::apply("Construct", operands.into())
    }
}

/// Terms have no types, so only a cast that regroups the bits shows.
fn bitcast(module: &Module, ty: u32, value: &Term) -> Term {
    let (from, count) = (components(value), components(&module.null(ty)).len());
    let pieces = |whole: &Term| {
        let all = Term::apply(format!("Unpack{}", count / from.len()), vec![whole.clone()]);
        (0..count / from.len()).map(move |index| all.part(&Term::number(index as u64)))
    };
    let parts: Vec<Term> = match count.cmp(&from.len()) {
        Ordering::Equal => return value.clone(),
        Ordering::Less => from.chunks(from.len() / count).map(|group| Term::apply("Pack", group.into())).collect(),
        Ordering::Greater => from.iter().flat_map(pieces).collect(),
    };
    if let [only] = &parts[..] { only.clone() } else { Term::composite(parts) }
}

fn scalar(op: Op, operands: &[Term]) -> Term {
    match (op, operands) {
        (Op::Select, [condition, yes, no]) => Term::choice(condition, yes, no),
        (Op::LogicalNot, [a]) => a.not(),
        (Op::LogicalAnd, [a, b]) => a.and(b),
        (Op::LogicalOr, [a, b]) => a.or(b),
        (Op::LogicalEqual, [a, b]) => Term::choice(a, b, &b.not()),
        (Op::LogicalNotEqual, [a, b]) => Term::choice(a, &b.not(), b),
        // glslang divides a matrix by a scalar in this way.
        (Op::MatrixTimesScalar, [value, factor]) if is_reciprocal(factor) => {
            opaque(Op::FDiv, &[value.clone(), factor.operands()[1].clone()])
        }
        (Op::VectorTimesScalar | Op::MatrixTimesScalar, _) => opaque(Op::FMul, operands),
        // A specialization constant changes its sign in this way.
        (Op::IAdd, [value, zero] | [zero, value]) if *zero.head() == Head::Constant(0) => value.clone(),
        (Op::IsNan | Op::IsInf, _) => opaque(op, operands).test(),
        _ if is_among(op as u32, &[(Op::IEqual, Op::FUnordGreaterThanEqual)]) => opaque(op, operands).test(),
        _ => opaque(op, operands),
    }
}

fn is_reciprocal(term: &Term) -> bool {
    const HALF_ONE: u64 = 0x3c00;
    let ones = [HALF_ONE, 1_f32.to_bits().into(), 1_f64.to_bits()].map(Term::number);
    matches!(term.operands(), [one, _] if ones.contains(one) && *term == opaque(Op::FDiv, term.operands()))
}

pub(super) fn opaque(op: Op, operands: &[Term]) -> Term {
    let mut operands = operands.to_vec();
    if COMMUTATIVE.contains(&op) {
        operands.sort_by_key(Term::digest);
    }
    Term::apply(format!("{op:?}"), operands)
}
