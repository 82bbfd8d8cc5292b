//! The operations that mix components: geometry, linear algebra, packing and bitcasts.

use catalog::{Numeric, Scalar};
use spirv::{GlslStd450Op as Std, Op as Spv};

use super::Known;
use super::scalar::mask;
use crate::Op;
use crate::constants::extend;
use crate::float::{self, Rounding};

pub fn fold(op: Op, shape: Numeric, inputs: &[Known], result: &mut [u64]) -> Option<()> {
    let first = inputs[0];
    let components = match op {
        Op::Core(Spv::Any) => vec![first.components.contains(&1).into()],
        Op::Core(Spv::All) => vec![(!first.components.contains(&0)).into()],
        Op::Core(Spv::Bitcast) | Op::Math(Std::PackDouble2x32 | Std::UnpackDouble2x32) => bitcast(first, shape)?,
        Op::Math(op) if !shape.scalar.is_float() => vec![pack(op, &floats(first))?],
        Op::Math(op) if !first.shape.scalar.is_float() => unpack(op, first.components[0])?,
        Op::Core(op) => algebra(op, shape, inputs)?.into_iter().map(f64::to_bits).collect(),
        Op::Math(op) => geometry(op, inputs)?.into_iter().map(f64::to_bits).collect(),
        _ => return None,
    };
    (components.len() == result.len()).then(|| result.copy_from_slice(&components))
}

fn floats(input: Known) -> Vec<f64> {
    input.components.iter().map(|&bits| f64::from_bits(bits)).collect()
}

fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(x, y)| x * y).sum()
}

/// `a * x + b * y`, for each component.
fn blend(a: f64, x: &[f64], b: f64, y: &[f64]) -> Vec<f64> {
    x.iter().zip(y).map(|(x, y)| a * x + b * y).collect()
}

fn algebra(op: Spv, shape: Numeric, inputs: &[Known]) -> Option<Vec<f64>> {
    let (a, b) = (floats(inputs[0]), floats(*inputs.last()?));
    let rows = usize::from(shape.rows);
    let product = |rows: usize| {
        let inner = a.len() / rows;
        let element = |at: usize| (0..inner).map(|k| a[k * rows + at % rows] * b[at / rows * inner + k]).sum();
        (0..rows * b.len() / inner).map(element).collect()
    };
    Some(match op {
        Spv::Dot | Spv::VectorTimesMatrix => product(1),
        Spv::MatrixTimesVector | Spv::MatrixTimesMatrix | Spv::OuterProduct => product(rows),
        Spv::Transpose => (0..a.len()).map(|at| a[at % rows * usize::from(shape.columns) + at / rows]).collect(),
        _ => return None,
    })
}

fn geometry(op: Std, inputs: &[Known]) -> Option<Vec<f64>> {
    let operands: Vec<Vec<f64>> = inputs.iter().map(|&input| floats(input)).collect();
    let size = usize::from(inputs[0].shape.rows);
    Some(match (op, &operands[..]) {
        (Std::Length, [a]) => vec![dot(a, a).sqrt()],
        (Std::Distance, [a, b]) => {
            let difference = blend(1.0, a, -1.0, b);
            vec![dot(&difference, &difference).sqrt()]
        }
        (Std::Normalize, [a]) => a.iter().map(|x| x / dot(a, a).sqrt()).collect(),
        (Std::Cross, [a, b]) => {
            (0..3).map(|i| a[(i + 1) % 3] * b[(i + 2) % 3] - a[(i + 2) % 3] * b[(i + 1) % 3]).collect()
        }
        (Std::FaceForward, [n, i, reference]) => {
            n.iter().map(|&x| if dot(reference, i) < 0.0 { x } else { -x }).collect()
        }
        (Std::Reflect, [i, n]) => blend(1.0, i, -2.0 * dot(n, i), n),
        (Std::Refract, [i, n, eta]) => {
            let (eta, cosine) = (eta[0], dot(n, i));
            let k = 1.0 - eta * eta * (1.0 - cosine * cosine);
            if k < 0.0 { vec![0.0; size] } else { blend(eta, i, -(eta * cosine + k.sqrt()), n) }
        }
        (Std::Determinant, [m]) => vec![determinant(m, size)],
        (Std::MatrixInverse, [m]) => {
            (0..m.len()).map(|at| cofactor(m, size, at % size, at / size) / determinant(m, size)).collect()
        }
        _ => return None,
    })
}

fn determinant(matrix: &[f64], size: usize) -> f64 {
    if size == 1 { matrix[0] } else { (0..size).map(|row| matrix[row] * cofactor(matrix, size, 0, row)).sum() }
}

fn cofactor(matrix: &[f64], size: usize, column: usize, row: usize) -> f64 {
    let kept = (0..matrix.len()).filter(|at| at / size != column && at % size != row);
    let minor = determinant(&kept.map(|at| matrix[at]).collect::<Vec<_>>(), size - 1);
    if (column + row).is_multiple_of(2) { minor } else { -minor }
}

/// The integer that each component is packed as.
fn packed_as(op: Std) -> Option<Scalar> {
    Some(match op {
        Std::PackSnorm4x8 | Std::UnpackSnorm4x8 => Scalar::I8,
        Std::PackUnorm4x8 | Std::UnpackUnorm4x8 => Scalar::U8,
        Std::PackSnorm2x16 | Std::UnpackSnorm2x16 => Scalar::I16,
        Std::PackUnorm2x16 | Std::UnpackUnorm2x16 => Scalar::U16,
        Std::PackHalf2x16 | Std::UnpackHalf2x16 => Scalar::F16,
        _ => return None,
    })
}

fn full_scale(scalar: Scalar) -> f64 {
    mask(scalar.bits() - u32::from(scalar.is_signed())) as f64
}

fn pack(op: Std, values: &[f64]) -> Option<u64> {
    let scalar = packed_as(op)?;
    let encode = |value: f64| match scalar {
        Scalar::F16 => float::encode((value as f32).into(), scalar, Rounding::NearestEven),
        _ => (value.clamp(-f64::from(scalar.is_signed()), 1.0) * full_scale(scalar)).round_ties_even() as i64 as u64,
    };
    Some(values.iter().rev().fold(0, |word, &value| word << scalar.bits() | encode(value) & mask(scalar.bits())))
}

fn unpack(op: Std, word: u64) -> Option<Vec<u64>> {
    let scalar = packed_as(op)?;
    let decode = |bits: u64| match scalar {
        Scalar::F16 => float::decode(bits, scalar),
        _ => (extend(bits, scalar) as f64 / full_scale(scalar)).max(-1.0),
    };
    let fields = (0..32).step_by(scalar.bits() as usize).map(|shift| word >> shift & mask(scalar.bits()));
    Some(fields.map(|bits| decode(bits).to_bits()).collect())
}

fn bitcast(input: Known, shape: Numeric) -> Option<Vec<u64>> {
    let (from, to) = (input.shape.scalar, shape.scalar);
    if !from.bits().is_multiple_of(8) || !to.bits().is_multiple_of(8) {
        return None;
    }
    let encode = |&bits: &u64| if from.is_float() { float::constant_bits(f64::from_bits(bits), from) } else { bits };
    let bytes = input
        .components
        .iter()
        .map(encode)
        .flat_map(|bits| bits.to_le_bytes().into_iter().take(from.bits() as usize / 8));
    let decode = |bytes: &[u8]| {
        let bits = bytes.iter().rev().fold(0, |bits, &byte| bits << 8 | u64::from(byte));
        if !to.is_float() {
            return Some(bits);
        }
        // A NaN's payload may not survive as a double, and the shader may depend on it.
        let value = float::decode(bits, to);
        (float::constant_bits(value, to) == bits).then_some(value.to_bits())
    };
    bytes.collect::<Vec<u8>>().chunks(to.bits() as usize / 8).map(decode).collect()
}
