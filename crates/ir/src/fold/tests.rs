use catalog::{Api, Numeric, Scalar, SpirvVersion, Target};
use source::Symbol;
use spirv::{GlslStd450Op as Std, Op as Spv};

use crate::{Builder, Module, Op, TypeId, Value};

fn builder() -> Builder {
    Builder::new(Module::new(Target { api: Api::Vulkan, spirv: SpirvVersion::V1_0 }, spirv::ExecutionModel::GLCompute))
}

fn floats(builder: &mut Builder, columns: u8, values: &[f64]) -> Value {
    let shape = Numeric { scalar: Scalar::F32, columns, rows: values.len() as u8 / columns };
    builder.module.constants.numeric(TypeId::of(shape), &values.iter().map(|v| v.to_bits()).collect::<Vec<_>>()).into()
}

#[test]
fn random_integer_operations_agree_with_rust() {
    type Model = fn(i32, i32) -> i32;
    let models: [(Spv, Model); 7] = [
        (Spv::IAdd, i32::wrapping_add),
        (Spv::IMul, i32::wrapping_mul),
        (Spv::SDiv, i32::wrapping_div),
        (Spv::UDiv, |a, b| (a as u32 / b as u32) as i32),
        (Spv::SMod, |a, b| (i64::from(a) - i64::from(b) * (f64::from(a) / f64::from(b)).floor() as i64) as i32),
        (Spv::ShiftRightArithmetic, |a, b| a >> (b & 31)),
        (Spv::ShiftRightLogical, |a, b| (a as u32 >> (b & 31)) as i32),
    ];
    let (mut builder, mut state) = (builder(), 1_u32);
    let mut random = || {
        state = state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        state as i32 >> (state >> 8 & 31) | 1
    };
    for (op, model) in models.into_iter().cycle().take(3000) {
        let (a, b) = (random(), random());
        let operands = [builder.int(a), builder.int(b)];
        let result = builder.core(op, TypeId::INT, &operands);
        assert_eq!(builder.known_integer(result), Some(model(a, b).into()), "{op:?} {a} {b}");
    }
}

#[test]
fn a_new_nan_has_one_sign_on_every_host_until_it_is_negated() {
    let mut builder = builder();
    let [zero, infinity, minus_one] = [0.0, f64::INFINITY, -1.0].map(|value| floats(&mut builder, 1, &[value]));
    let made = [
        builder.core(Spv::FDiv, TypeId::FLOAT, &[zero, zero]),
        builder.core(Spv::FSub, TypeId::FLOAT, &[infinity, infinity]),
        builder.op(Op::Math(Std::Log), TypeId::FLOAT, &[minus_one]),
    ];
    let negated = builder.core(Spv::FNegate, TypeId::FLOAT, &made[..1]);
    let bits = |value: Value| builder.module.constants.components(value.as_const().unwrap()).unwrap()[0];
    let (positive, negative) = (0x7FF8 << 48, 0xFFF8 << 48);
    assert_eq!((made.map(bits), bits(negated)), ([positive, negative, positive], negative));
}

#[test]
fn conversions_extend_by_the_sign_of_their_source() {
    let mut builder = builder();
    let (minus_one, large) = (builder.int(-1), builder.uint(0xFFFF_FFFF));
    for (value, to, expected) in
        [(minus_one, Scalar::U64, -1), (large, Scalar::I64, 0xFFFF_FFFF), (large, Scalar::I8, -1)]
    {
        let converted = builder.convert(value, to);
        assert_eq!(builder.known_integer(converted), Some(expected));
    }
}

#[test]
fn matrices_are_multiplied_and_inverted_by_columns() {
    let mut builder = builder();
    let (matrix, vector) = (floats(&mut builder, 2, &[1.0, 2.0, 3.0, 4.0]), floats(&mut builder, 1, &[1.0, 10.0]));
    let (mat2, vec2) = (builder.type_of(matrix), builder.type_of(vector));
    assert_eq!(builder.core(Spv::MatrixTimesVector, vec2, &[matrix, vector]), floats(&mut builder, 1, &[31.0, 42.0]));
    assert_eq!(builder.core(Spv::VectorTimesMatrix, vec2, &[vector, matrix]), floats(&mut builder, 1, &[21.0, 43.0]));
    let inverse = builder.op(Op::Math(Std::MatrixInverse), mat2, &[matrix]);
    assert_eq!(inverse, floats(&mut builder, 2, &[-2.0, 1.0, 1.5, -0.5]));
}

#[test]
fn an_expression_over_a_specialization_constant_keeps_its_default() {
    let mut builder = builder();
    let default = builder.module.constants.int(6);
    let operands = [builder.module.constants.parameter(0, Symbol::EMPTY, default).into(), builder.int(7)];
    let product = builder.core(Spv::IMul, TypeId::INT, &operands);
    let constants = &builder.module.constants;
    assert_eq!(builder.known_integer(product), None);
    assert_eq!(constants.integer(constants.or_default(product.as_const().unwrap())), Some(42));
    assert!(matches!(builder.convert(product, Scalar::F32), Value::Inst(_)));
}
