//! Each test builds a function that is sound, and then the same with one mistake.

use catalog::{Api, Scalar, SpirvVersion, Target};
use source::Symbol;
use spirv::{GlslStd450Op as Math, Op as Spv};

use super::verify_function;
use crate::{Builder, Function, Module, Op, TypeId, Value};

const TYPES: &str = "the operands' types do not fit";
const DOMINANCE: &str = "a value does not dominate its use";
const MISPLACED: &str = "a marker or jump is out of place";

/// The rule that a `void` function breaks, if any.
fn broken_rule(build: impl FnOnce(&mut Builder)) -> Option<String> {
    let target = Target { api: Api::Vulkan, spirv: SpirvVersion::V1_0 };
    let mut ir = Builder::new(Module::new(target, spirv::ExecutionModel::GLCompute));
    ir.function = Function::new(Symbol::EMPTY, TypeId::VOID);
    build(&mut ir);
    let fault = verify_function(&ir.module, &ir.function).err()?;
    fault.split(':').next().map(str::to_owned)
}

fn variable(ir: &mut Builder, ty: TypeId) -> Value {
    ir.temporary(ty, catalog::Precision::None)
}

/// A value that is not known.
fn unknown(ir: &mut Builder, ty: TypeId) -> Value {
    let place = variable(ir, ty);
    Value::Inst(ir.push(Op::Load, ty, &[place]))
}

fn operation(op: Op, result: TypeId, types: &[TypeId]) -> Option<String> {
    broken_rule(|ir| {
        let operands = Vec::from_iter(types.iter().map(|&ty| unknown(ir, ty)));
        ir.push(op, result, &operands);
    })
}

#[test]
fn operands_must_have_the_types_of_their_operation() {
    let [int, uint, bool] = [TypeId::INT, TypeId::UINT, TypeId::BOOL];
    let [float, double, long] = [Scalar::F32, Scalar::F64, Scalar::I64].map(|scalar| TypeId::vector(scalar, 1));
    let [vec2, vec3, bvec2] =
        [(Scalar::F32, 2), (Scalar::F32, 3), (Scalar::Bool, 2)].map(|(s, n)| TypeId::vector(s, n));
    let cases: [(Op, TypeId, &[TypeId], &[TypeId]); 15] = [
        (Op::Core(Spv::FAdd), float, &[float, float], &[float, int]),
        (Op::Core(Spv::FAdd), float, &[float, float], &[float]),
        (Op::Core(Spv::IAdd), int, &[int, uint], &[int, long]),
        (Op::Core(Spv::UDiv), uint, &[uint, uint], &[uint, int]),
        (Op::Core(Spv::FOrdLessThan), bool, &[float, float], &[vec2, vec2]),
        (Op::Core(Spv::Dot), float, &[vec3, vec3], &[vec3, vec2]),
        (Op::Core(Spv::VectorTimesScalar), vec2, &[vec2, float], &[float, vec2]),
        (Op::Core(Spv::FConvert), double, &[float], &[double]),
        (Op::Core(Spv::Bitcast), float, &[int], &[long]),
        (Op::Core(Spv::CompositeConstruct), vec3, &[vec2, float], &[vec2, vec2]),
        // One condition for a whole vector came with SPIR-V 1.4.
        (Op::Core(Spv::Select), vec2, &[bvec2, vec2, vec2], &[bool, vec2, vec2]),
        (Op::Math(Math::FindSMsb), int, &[int], &[long]),
        (Op::Math(Math::FMix), vec2, &[vec2, vec2, vec2], &[vec2, vec2, float]),
        (Op::Math(Math::PackHalf2x16), uint, &[vec2], &[vec3]),
        (Op::Return, TypeId::VOID, &[], &[int]),
    ];
    for (op, result, right, wrong) in cases {
        assert_eq!(operation(op, result, right), None, "{op:?}");
        assert_eq!(operation(op, result, wrong).as_deref(), Some(TYPES), "{op:?}");
    }
}

#[test]
fn an_operation_without_a_rule_is_refused() {
    let rule = operation(Op::Core(Spv::SatConvertSToU), TypeId::UINT, &[TypeId::INT]);
    assert_eq!(rule.as_deref(), Some("the operation has no rule"));
}

#[test]
fn a_store_takes_a_place_and_a_value_of_its_type() {
    type Make = fn(&mut Builder, TypeId) -> Value;
    let store = |target: Make, source: Make, ty| {
        broken_rule(|ir| {
            let operands = [target(ir, TypeId::INT), source(ir, ty)];
            ir.mark(Op::Store, &operands);
        })
    };
    let confused = Some("a place and a value are confused");
    assert_eq!(store(variable, unknown, TypeId::INT), None);
    assert_eq!(store(variable, unknown, TypeId::UINT).as_deref(), Some(TYPES));
    assert_eq!(store(unknown, unknown, TypeId::INT).as_deref(), confused);
    assert_eq!(store(variable, variable, TypeId::INT).as_deref(), confused);
}

/// An `if` with an `else`, and what its surroundings can name.
struct Diamond {
    before: Value,
    inside: [Value; 2],
    edges: [Value; 2],
}

fn diamond(ir: &mut Builder) -> Diamond {
    let (condition, before) = (unknown(ir, TypeId::BOOL), unknown(ir, TypeId::INT));
    ir.mark(Op::If(0), &[condition]);
    let arms = [Op::Else, Op::EndIf].map(|end| (unknown(ir, TypeId::INT), Value::Inst(ir.mark(end, &[]))));
    Diamond { before, inside: arms.map(|arm| arm.0), edges: arms.map(|arm| arm.1) }
}

fn after_diamond(op: Op, operands: fn(Diamond) -> Vec<Value>) -> Option<String> {
    broken_rule(|ir| {
        let operands = operands(diamond(ir));
        ir.push(op, TypeId::INT, &operands);
    })
}

#[test]
fn a_value_from_an_arm_cannot_be_used_after_it() {
    let negate = Op::Core(Spv::SNegate);
    assert_eq!(after_diamond(negate, |d| vec![d.before]), None);
    assert_eq!(after_diamond(negate, |d| vec![d.inside[1]]).as_deref(), Some(DOMINANCE));
}

#[test]
fn a_phi_takes_from_each_edge_a_value_that_is_available_there() {
    assert_eq!(after_diamond(Op::Phi, |d| vec![d.edges[0], d.inside[0], d.edges[1], d.before]), None);
    let crossed = after_diamond(Op::Phi, |d| vec![d.edges[0], d.inside[1], d.edges[1], d.before]);
    assert_eq!(crossed.as_deref(), Some(DOMINANCE));
    let partial = after_diamond(Op::Phi, |d| vec![d.edges[0], d.inside[0]]);
    assert_eq!(partial.as_deref(), Some("a phi has the wrong edges"));
}

fn markers(ops: &[Op]) -> Option<String> {
    broken_rule(|ir| {
        let condition = [unknown(ir, TypeId::BOOL)];
        for &op in ops {
            ir.mark(op, if matches!(op, Op::If(_) | Op::BreakUnless) { &condition } else { &[] });
        }
    })
}

#[test]
fn markers_must_nest_and_jumps_need_a_target() {
    use Op::{Break, BreakUnless, Continue, Continuing, Else, EndIf, EndLoop};
    let (begin_if, begin_loop) = (Op::If(0), Op::Loop(None));
    assert_eq!(markers(&[begin_loop, BreakUnless, begin_if, Break, Else, Continue, EndIf, Continuing, EndLoop]), None);
    assert_eq!(markers(&[begin_if]).as_deref(), Some("a construct is never closed"));
    let misplaced: [&[Op]; 7] = [
        &[EndIf],
        &[begin_if, Else, Else, EndIf],
        &[begin_if, Break, EndIf],
        &[Continue],
        &[begin_loop, EndLoop],
        &[begin_loop, begin_if, Continuing, EndIf, EndLoop],
        &[begin_loop, begin_if, BreakUnless, EndIf, Continuing, EndLoop],
    ];
    for ops in misplaced {
        assert_eq!(markers(ops).as_deref(), Some(MISPLACED), "{ops:?}");
    }
}
