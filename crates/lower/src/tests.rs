use std::cell::RefCell;

use catalog::{Api, Dialect, Epoch, Gates, Limits, Precision, Profile, Scalar, SpirvVersion, Stage, Target, Version};
use ir::{Module, Op, TypeId, Value};
use source::{Diagnostics, Names, Reporter, TokenRange};
use spirv::Op as Spv;

use crate::{Logical, Lowerer, Operand, Operator, Options, Purpose, Rules, Space, Swizzle, Traits};

const AT: TokenRange = TokenRange { first: 0, last: 0 };
const STRICT: Rules = Rules {
    converts: |_, _| false,
    signed_remainder: Spv::SMod,
    constant_remainder: Spv::SMod,
    float_remainder: None,
    multiplies_linearly: true,
    advice: |_, _| None,
};

/// The operations that `build` leaves, less the loads, and the messages that it causes.
fn lowered(rules: Rules, build: impl FnOnce(&mut Lowerer)) -> (Vec<Op>, Vec<String>) {
    let (names, diagnostics, epochs) = (Names::default(), RefCell::new(Diagnostics::new(9)), [Epoch::default()]);
    let (report, target) =
        (Reporter::new(&names, &diagnostics), Target { api: Api::Vulkan, spirv: SpirvVersion::V1_4 });
    let version = Version { number: 460, profile: Profile::Core };
    let gates =
        Gates::new(Dialect { version, stage: Stage::Compute, target, extensions: Default::default() }, &epochs, report);
    let module = Module::new(target, spirv::ExecutionModel::GLCompute);
    let mut lower = Lowerer::new(module, &gates, Limits::new(&[], report), rules, Options::default());
    build(&mut lower);
    let messages =
        Vec::from_iter(diagnostics.replace(Diagnostics::new(0)).into_sorted().into_iter().map(|d| d.message));
    if messages.is_empty() {
        ir::verify_function(&lower.ir.module, &lower.ir.function).unwrap();
    }
    (
        lower.ir.function.body.iter().map(|inst| inst.op).filter(|op| !matches!(op, Op::Load | Op::Nop)).collect(),
        messages,
    )
}

fn place(lower: &mut Lowerer, ty: TypeId) -> Operand {
    let variable = lower.ir.temporary(ty, Precision::None);
    Operand { traits: Traits::PLACE, space: Space::Local, ..Operand::value(variable, ty, AT) }
}

fn unknown(lower: &mut Lowerer, ty: TypeId) -> Operand {
    let place = place(lower, ty);
    lower.read(place)
}

fn applied(rules: Rules, left: TypeId, operator: Operator, right: TypeId) -> (Vec<Op>, Vec<String>) {
    lowered(rules, |lower| {
        let (left, right) = (unknown(lower, left), unknown(lower, right));
        lower.binary(left, (operator, 0), right, AT);
    })
}

#[test]
fn the_rules_decide_which_conversions_are_implicit() {
    let sum = |rules| applied(rules, TypeId::INT, Operator::Add, TypeId::FLOAT);
    let to_float = Rules { converts: |_, to| to == Scalar::F32, ..STRICT };
    assert_eq!(sum(to_float).0, [Spv::ConvertSToF, Spv::FAdd].map(Op::Core));
    assert_eq!(sum(STRICT).1, ["`` cannot be applied to `int` and `float`"]);
}

#[test]
fn the_rules_decide_what_a_remainder_is() {
    let like_c = Rules { signed_remainder: Spv::SRem, float_remainder: Some(Spv::FRem), ..STRICT };
    let remainder = |rules, ty| applied(rules, ty, Operator::Remainder, ty).0;
    assert_eq!(remainder(STRICT, TypeId::INT), [Op::Core(Spv::SMod)]);
    assert_eq!(remainder(like_c, TypeId::INT), [Op::Core(Spv::SRem)]);
    assert_eq!(remainder(like_c, TypeId::FLOAT), [Op::Core(Spv::FRem)]);
    assert_eq!(remainder(STRICT, TypeId::FLOAT), []);
}

#[test]
fn the_rules_decide_how_matrices_multiply() {
    let matrix = TypeId::of(catalog::Numeric { scalar: Scalar::F32, columns: 2, rows: 2 });
    let product = |rules| applied(rules, matrix, Operator::Multiply, matrix).0;
    assert_eq!(product(STRICT), [Op::Core(Spv::MatrixTimesMatrix)]);
    let by_columns = product(Rules { multiplies_linearly: false, ..STRICT });
    assert_eq!(by_columns.iter().filter(|&&op| op == Op::Core(Spv::FMul)).count(), 2);
}

#[test]
fn a_mistake_is_reported_once() {
    let (_, messages) = lowered(STRICT, |lower| {
        let (flag, number) = (unknown(lower, TypeId::BOOL), unknown(lower, TypeId::INT));
        let wrong = lower.binary(flag, (Operator::Add, 0), number, AT);
        let sum = lower.binary(wrong, (Operator::Add, 0), number, AT);
        let target = place(lower, TypeId::FLOAT);
        assert!(lower.assign(target, (None, 0), sum, Purpose::Value, AT).is_error());
    });
    assert_eq!(messages.len(), 1);
}

#[test]
fn a_swizzled_store_touches_only_its_own_components() {
    let (code, _) = lowered(STRICT, |lower| {
        let whole = place(lower, TypeId::vector(Scalar::F32, 4));
        let target = lower.swizzle(whole, Swizzle { components: [3, 1, 0, 0], count: 2.try_into().unwrap() }, AT);
        let value = unknown(lower, target.ty);
        lower.assign(target, (None, 0), value, Purpose::Effect, AT);
        let accesses = lower.ir.function.insts().filter(|(_, inst)| inst.op == Op::Access);
        let indices = accesses.map(|(id, _)| lower.ir.known_integer(lower.ir.function.operands_of(id)[1]));
        assert_eq!(Vec::from_iter(indices), [Some(3), Some(1)]);
    });
    assert_eq!(code.iter().filter(|&&op| op == Op::Store).count(), 2);
}

#[test]
fn only_harmless_code_runs_unasked() {
    let guarded = |operator| {
        let (code, _) = lowered(STRICT, |lower| {
            let (guard, number) = (unknown(lower, TypeId::BOOL), unknown(lower, TypeId::INT));
            let begun = lower.begin_short_circuit(guard, Logical::And, 0);
            let result = lower.binary(number, (operator, 0), number, AT);
            let test = lower.binary(result, (Operator::Less, 0), number, AT);
            lower.end_short_circuit(begun, test, AT);
        });
        code.contains(&Op::If(0))
    };
    assert_eq!([Operator::Add, Operator::Divide].map(guarded), [false, true]);
}

#[test]
fn a_constant_choice_keeps_the_effects_of_its_arms() {
    let (code, _) = lowered(STRICT, |lower| {
        let (target, one) = (place(lower, TypeId::INT), Operand::value(lower.ir.int(1), TypeId::INT, AT));
        let yes = Value::Const(lower.ir.module.constants.small(Scalar::Bool, 1));
        let mut choice = lower.begin_choice(Operand::value(yes, TypeId::BOOL, AT), 0);
        let stored = lower.assign(target, (None, 0), one, Purpose::Value, AT);
        lower.divide_choice(&mut choice, stored);
        lower.end_choice(&choice, one, AT);
    });
    assert_eq!(code, [Op::If(0), Op::Store, Op::Else, Op::EndIf, Op::Phi]);
}
