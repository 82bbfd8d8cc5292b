//! Literal numbers, written so that they are read back bit for bit.

use spirv::Op;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum NumberType {
    Integer {
        bits: u32,
        is_signed: bool,
    },
    Float {
        bits: u32,
    },
    /// A float in one of the encodings that are not IEEE's.
    Encoded,
}

impl NumberType {
    pub const FLOAT: Self = Self::Float { bits: 32 };

    pub fn declared_by(op: Op, operands: &[u32]) -> Option<Self> {
        match (op, operands) {
            (Op::TypeInt, &[_, bits @ 1..=64, signed]) => Some(Self::Integer { bits, is_signed: signed != 0 }),
            (Op::TypeFloat, &[_, bits @ (16 | 32 | 64)]) => Some(Self::Float { bits }),
            (Op::TypeFloat, _) => Some(Self::Encoded),
            _ => None,
        }
    }

    pub fn is_wide(self) -> bool {
        matches!(self, Self::Integer { bits: 33.., .. } | Self::Float { bits: 64 })
    }

    pub fn name(self) -> String {
        match self {
            Self::Integer { bits, is_signed } => {
                let name = [(8, "char"), (16, "short"), (64, "long")].into_iter().find(|row| row.0 == bits);
                format!("{}{}", if is_signed { "" } else { "u" }, name.map_or("int", |row| row.1))
            }
            Self::Float { bits: 16 } => "half".to_owned(),
            Self::Float { bits: 32 } => "float".to_owned(),
            Self::Float { .. } => "double".to_owned(),
            Self::Encoded => "encoded".to_owned(),
        }
    }

    pub fn text(self, value: u64) -> String {
        let (single, double) = (f32::from_bits(value as u32), f64::from_bits(value));
        match self {
            Self::Integer { bits, is_signed: true } => ((value << (64 - bits)) as i64 >> (64 - bits)).to_string(),
            Self::Integer { .. } => value.to_string(),
            Self::Float { bits: 16 } => hexadecimal(value, 5, 10),
            Self::Float { bits: 32 } if single.is_normal() || single == 0.0 => decimal(single),
            Self::Float { bits: 32 } => hexadecimal(value, 8, 23),
            Self::Float { .. } if double.is_normal() || double == 0.0 => decimal(double),
            Self::Float { .. } => hexadecimal(value, 11, 52),
            Self::Encoded => format!("!{value:#x}"),
        }
    }
}

fn decimal(value: impl std::fmt::Debug) -> String {
    format!("{value:?}").trim_end_matches(".0").to_owned()
}

/// C's `%a`. To the assembler, an exponent past the largest is an infinity or a NaN.
fn hexadecimal(value: u64, exponent_bits: u32, fraction_bits: u32) -> String {
    let sign = if value >> (exponent_bits + fraction_bits) & 1 == 1 { "-" } else { "" };
    let mask = (1 << fraction_bits) - 1;
    let (mut exponent, mut fraction) = ((value >> fraction_bits & ((1 << exponent_bits) - 1)) as i32, value & mask);
    if exponent == 0 {
        let Some(top) = fraction.checked_ilog2() else { return format!("{sign}0x0p+0") };
        let shift = fraction_bits - top;
        (exponent, fraction) = (1 - shift as i32, fraction << shift & mask);
    }
    let digits = format!(".{:016x}", fraction << (64 - fraction_bits));
    let digits = digits.trim_end_matches('0').trim_end_matches('.');
    format!("{sign}0x1{digits}p{:+}", exponent - ((1 << (exponent_bits - 1)) - 1))
}

#[cfg(test)]
mod tests {
    use super::NumberType::Float;

    #[test]
    fn floats_without_a_safe_decimal_form_are_hexadecimal() {
        assert_eq!(Float { bits: 32 }.text(100.0_f32.to_bits().into()), "100");
        assert_eq!(Float { bits: 32 }.text(0xFF80_0000), "-0x1p+128");
        assert_eq!(Float { bits: 32 }.text(0x7FC0_0000), "0x1.8p+128");
        assert_eq!(Float { bits: 32 }.text(3), "0x1.8p-148");
        assert_eq!(Float { bits: 16 }.text(0x3E00), "0x1.8p+0");
        assert_eq!(Float { bits: 64 }.text(1), "0x1p-1074");
    }
}
