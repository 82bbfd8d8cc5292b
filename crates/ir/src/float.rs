//! The encodings of floats.

use catalog::Scalar;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Rounding {
    NearestEven,
    TowardZero,
}

/// What the largest exponent is used for.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Top {
    InfinityAndNan,
    /// Numbers, but for one NaN with all bits set.
    OneNan,
    Numbers,
}

struct Format {
    exponent: u32,
    mantissa: u32,
    top: Top,
}

impl Format {
    fn of(scalar: Scalar) -> Self {
        let (exponent, mantissa, top) = match scalar {
            Scalar::BFloat16 => (8, 7, Top::InfinityAndNan),
            Scalar::E5M2 => (5, 2, Top::InfinityAndNan),
            Scalar::E4M3 => (4, 3, Top::OneNan),
            Scalar::E2M1 => (2, 1, Top::Numbers),
            Scalar::E3M2 => (3, 2, Top::Numbers),
            Scalar::E2M3 => (2, 3, Top::Numbers),
            _ => (5, 10, Top::InfinityAndNan),
        };
        Self { exponent, mantissa, top }
    }

    /// The exponent of the smallest normal number.
    fn least_exponent(&self) -> i32 {
        2 - (1 << (self.exponent - 1))
    }

    fn all_ones(&self) -> u64 {
        (1 << (self.exponent + self.mantissa)) - 1
    }

    fn largest_finite(&self) -> u64 {
        match self.top {
            Top::InfinityAndNan => self.all_ones() - (1 << self.mantissa),
            Top::OneNan => self.all_ones() - 1,
            Top::Numbers => self.all_ones(),
        }
    }
}

fn exponent_of(value: f64) -> i32 {
    (value.to_bits() >> 52 & 0x7FF) as i32 - 1023
}

/// The bits of `value` in a float type. `float` itself always rounds to nearest.
pub fn encode(value: f64, scalar: Scalar, rounding: Rounding) -> u64 {
    let round = |value: f64| if rounding == Rounding::TowardZero { value.trunc() } else { value.round_ties_even() };
    match scalar {
        Scalar::F64 => return value.to_bits(),
        Scalar::F32 => return (value as f32).to_bits().into(),
        Scalar::Ue8M0 if value.is_nan() => return 0xFF,
        Scalar::Ue8M0 => return (exponent_of(value) + 127).clamp(0, 254) as u64,
        Scalar::MxInt8 => return (round(value * 64.0).clamp(-127.0, 127.0) as i8 as u8).into(),
        _ => {}
    }
    let format = Format::of(scalar);
    let sign = u64::from(value.is_sign_negative()) << (format.exponent + format.mantissa);
    let beyond = (format.largest_finite() + 1).min(format.all_ones());
    if !value.is_finite() {
        return sign | if value.is_nan() { beyond | 1 << (format.mantissa - 1) } else { beyond };
    }
    let exponent = exponent_of(value).max(format.least_exponent());
    let steps = round(value.abs() * 2_f64.powi(format.mantissa as i32 - exponent)) as u64;
    let magnitude = (((exponent - format.least_exponent()) as u64) << format.mantissa) + steps;
    sign | if magnitude > format.largest_finite() { beyond } else { magnitude }
}

pub fn decode(bits: u64, scalar: Scalar) -> f64 {
    match scalar {
        Scalar::F64 => return f64::from_bits(bits),
        Scalar::F32 => return f32::from_bits(bits as u32).into(),
        Scalar::Ue8M0 => return if bits == 0xFF { f64::NAN } else { 2_f64.powi(bits as i32 - 127) },
        Scalar::MxInt8 => return f64::from(bits as i8) / 64.0,
        _ => {}
    }
    let format = Format::of(scalar);
    let magnitude = bits & format.all_ones();
    let (biased, fraction) = (magnitude >> format.mantissa, magnitude & ((1 << format.mantissa) - 1));
    let value = if magnitude <= format.largest_finite() {
        let steps = fraction + (u64::from(biased > 0) << format.mantissa);
        steps as f64 * 2_f64.powi(biased.max(1) as i32 - 1 + format.least_exponent() - format.mantissa as i32)
    } else if fraction == 0 {
        f64::INFINITY
    } else {
        f64::NAN
    };
    if bits > format.all_ones() { -value } else { value }
}

/// The bits that a constant is emitted with. As in glslang, narrow types go through `float` and are
/// then cut off, so that switching compilers changes no number.
pub fn constant_bits(value: f64, scalar: Scalar) -> u64 {
    let value = if scalar == Scalar::F64 { value } else { (value as f32).into() };
    encode(value, scalar, Rounding::TowardZero)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_encoding_survives_a_round_trip() {
        for (scalar, width) in Scalar::ALL.into_iter().filter(|(scalar, width)| scalar.is_float() && *width <= 16) {
            for bits in (0..1_u64 << width).filter(|&bits| scalar != Scalar::MxInt8 || bits != 0x80) {
                let value = decode(bits, scalar);
                assert!(value.is_nan() || encode(value, scalar, Rounding::NearestEven) == bits, "{scalar:?} {bits:#x}");
            }
        }
    }

    #[test]
    fn halves_have_their_known_bits() {
        assert_eq!(decode(0x3C00, Scalar::F16), 1.0);
        assert_eq!(decode(0x7E, Scalar::E4M3), 448.0);
        assert_eq!(encode(0.3, Scalar::F16, Rounding::NearestEven), 0x34CD);
        assert_eq!(constant_bits(0.3, Scalar::F16), 0x34CC);
        assert_eq!(encode(-1e9, Scalar::F16, Rounding::NearestEven), 0xFC00);
    }
}
