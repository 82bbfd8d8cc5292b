//! The comparison must notice a wrong run-time operand, condition or count, and pass what means the same.

mod edit;

use edit::{differences, first};
use spirv::{GlslStd450Op, Op};

const ARITHMETIC: &str = "operands/arithmetic.comp";
const CONDITIONS: &str = "operands/conditions.comp";

fn after_swapping(name: &str, op: Op, a: usize, b: usize) -> Vec<String> {
    differences(name, |module| first(module, op, |_| true).operands.swap(a, b))
}

#[test]
fn a_reversed_subtraction_is_noticed() {
    let expected =
        ["- Store(Results.floats[0], FSub(Given.x, Given.y))", "+ Store(Results.floats[0], FSub(Given.y, Given.x))"];
    assert_eq!(after_swapping(ARITHMETIC, Op::FSub, 0, 1), expected);
}

#[test]
fn the_order_of_operands_counts_unless_they_commute() {
    for op in [Op::FDiv, Op::FMod, Op::ISub, Op::SDiv, Op::UMod, Op::ShiftLeftLogical, Op::ISubBorrow] {
        assert_ne!(after_swapping(ARITHMETIC, op, 0, 1), [""; 0], "{op:?}");
    }
    assert_ne!(after_swapping("operands/matrices.comp", Op::MatrixTimesMatrix, 0, 1), [""; 0]);
    for op in [Op::FAdd, Op::FMul] {
        assert_eq!(after_swapping(ARITHMETIC, op, 0, 1), [""; 0], "{op:?}");
    }
    assert_eq!(after_swapping(CONDITIONS, Op::LogicalAnd, 0, 1), [""; 0]);
}

#[test]
fn swapped_arguments_of_a_math_function_are_noticed() {
    let found = differences(ARITHMETIC, |module| {
        first(module, Op::ExtInst, |operands| operands[1] == GlslStd450Op::Atan2 as u32).operands.swap(2, 3);
    });
    assert_eq!(found[1], "+ Store(Results.floats[5], Atan2(Given.y, Given.x))");
}

#[test]
fn an_exchange_of_the_comparator_for_the_value_is_noticed() {
    let found = after_swapping(ARITHMETIC, Op::AtomicCompareExchange, 4, 5);
    assert_eq!(found[0], "- AtomicCompareExchange(Results.uints[0], 1, 0, 0, Given.v, Given.u)");
}

#[test]
fn a_wrong_swizzle_is_noticed() {
    let found = after_swapping(ARITHMETIC, Op::VectorShuffle, 2, 3);
    assert_eq!(found[0], "- Store(Results.vectors[6][0], Given.p[2])");
    assert_eq!(found[2], "+ Store(Results.vectors[6][0], Given.p[0])");
}

#[test]
fn swapped_arms_are_noticed() {
    let found = after_swapping(ARITHMETIC, Op::Select, 1, 2);
    assert_eq!(
        found[3],
        "+ Store(Results.vectors[3][0], Select(FOrdLessThan(Given.p[0], Given.q[0]), Given.p[0], Given.q[0]))"
    );
}

#[test]
fn swapped_branches_are_noticed() {
    let found = differences(CONDITIONS, |module| {
        module.instructions.iter_mut().rfind(|each| each.op() == Op::BranchConditional).unwrap().operands.swap(1, 2);
    });
    assert_eq!(found[0], "- Store(Results.chosen[2], Given.i) if FOrdLessThan(Given.x, Given.y)");
    assert_eq!(found[3], "+ Store(Results.chosen[2], Given.j) if FOrdLessThan(Given.x, Given.y)");
}

#[test]
fn a_wrong_step_of_a_loop_is_noticed() {
    let found = differences("control-flow/loops-and-switch.frag", |module| {
        first(module, Op::IAdd, |_| true).opcode = Op::ISub as u32;
    });
    assert_ne!(found, [""; 0]);
}

#[test]
fn the_loss_of_one_of_two_equal_atomics_is_noticed() {
    let found = differences("operands/side-effects.comp", |module| {
        first(module, Op::AtomicOr, |_| true).opcode = Op::Undef as u32;
    });
    assert_eq!(found, ["- AtomicOr(Results.count, 1, 0, Given.j)"]);
}
