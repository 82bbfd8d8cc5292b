//! Literal numbers, read for the type that they have.

use spirv::{FPEncoding, Op};

use super::newer;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LiteralType {
    Integer {
        bits: u32,
        is_signed: bool,
    },
    Float(FloatFormat),
    /// Eight bits of exponent, and no sign.
    PowerOfTwo,
    /// Eight signed bits, of which six follow the point.
    FixedPoint,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FloatFormat {
    exponent_bits: u32,
    fraction_bits: u32,
    /// How many of the largest patterns are an infinity or a NaN.
    specials: u64,
}

const fn ieee(exponent_bits: u32, fraction_bits: u32) -> FloatFormat {
    FloatFormat { exponent_bits, fraction_bits, specials: 1 << fraction_bits }
}

const SINGLE: FloatFormat = ieee(8, 23);
const DOUBLE: FloatFormat = ieee(11, 52);

impl LiteralType {
    pub const WORD: Self = Self::Integer { bits: 32, is_signed: false };
    pub const FLOAT: Self = Self::Float(SINGLE);

    /// `operands` start with the result.
    pub fn declared_by(op: Op, operands: &[u32]) -> Option<Self> {
        Some(match (op, operands) {
            (Op::TypeInt, &[_, bits @ 1..=64, signed]) => Self::Integer { bits, is_signed: signed != 0 },
            (Op::TypeFloat, [_, 16]) => Self::Float(ieee(5, 10)),
            (Op::TypeFloat, [_, 32]) => Self::Float(SINGLE),
            (Op::TypeFloat, [_, 64]) => Self::Float(DOUBLE),
            (Op::TypeFloat, &[_, _, encoding]) => Self::encoded(encoding)?,
            _ => return None,
        })
    }

    fn encoded(encoding: u32) -> Option<Self> {
        Some(Self::Float(match (FPEncoding::from_u32(encoding), encoding) {
            (Some(FPEncoding::BFloat16KHR), _) => ieee(8, 7),
            (Some(FPEncoding::Float8E5M2EXT), _) => ieee(5, 2),
            (Some(FPEncoding::Float8E4M3EXT), _) => FloatFormat { specials: 1, ..ieee(4, 3) },
            (_, newer::FLOAT6_E2M3) => FloatFormat { specials: 0, ..ieee(2, 3) },
            (_, newer::FLOAT6_E3M2) => FloatFormat { specials: 0, ..ieee(3, 2) },
            (_, newer::FLOAT4_E2M1) => FloatFormat { specials: 0, ..ieee(2, 1) },
            (_, newer::FLOAT8_UNSIGNED_E8M0) => return Some(Self::PowerOfTwo),
            (_, newer::MX_INT8) => return Some(Self::FixedPoint),
            _ => return None,
        }))
    }

    /// The type of a number where no grammar says.
    pub fn guess(text: &str) -> Self {
        let is_integer = integer(text).is_some();
        if is_integer { Self::Integer { bits: 32, is_signed: text.starts_with('-') } } else { Self::FLOAT }
    }

    pub fn is_wide(self) -> bool {
        matches!(self, Self::Integer { bits: 33.., .. } | Self::Float(DOUBLE))
    }

    /// The bits, with a signed integer's sign extended. None if the text is no number of this type.
    pub fn parse(self, text: &str) -> Option<u64> {
        match self {
            Self::Integer { bits, is_signed } => fit(integer(text)?, bits, is_signed),
            Self::Float(format) => format.parse(text),
            Self::PowerOfTwo => {
                let bits = DOUBLE.parse(text).filter(|bits| bits.trailing_zeros() >= 52)?;
                (bits >> 52).checked_sub(1023 - 127).filter(|&exponent| exponent <= 0xFF)
            }
            Self::FixedPoint => {
                let scaled = f64::from_bits(DOUBLE.parse(text)?) * 64.0;
                (f64::from(scaled as i8) == scaled).then_some(scaled as i8 as u8 as u64)
            }
        }
    }
}

impl std::fmt::Display for LiteralType {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match *self {
            Self::Integer { bits, is_signed: true } => write!(f, "a signed integer of {bits} bits"),
            Self::Integer { bits, .. } => write!(f, "an unsigned integer of {bits} bits"),
            Self::Float(format) => write!(f, "a float of {} bits", 1 + format.exponent_bits + format.fraction_bits),
            Self::PowerOfTwo => f.write_str("a power of two that eight bits hold"),
            Self::FixedPoint => f.write_str("a multiple of 1/64 that eight bits hold"),
        }
    }
}

struct Integer {
    value: i128,
    is_hexadecimal: bool,
}

fn split_sign(text: &str) -> (bool, &str) {
    (text.starts_with('-'), text.strip_prefix(['-', '+']).unwrap_or(text))
}

fn hexadecimal_digits(text: &str) -> Option<&str> {
    text.strip_prefix("0x").or_else(|| text.strip_prefix("0X"))
}

/// In C's three bases.
fn integer(text: &str) -> Option<Integer> {
    let (is_negative, text) = split_sign(text);
    let plain = (text, if text.starts_with('0') { 8 } else { 10 });
    let (digits, radix) = hexadecimal_digits(text).map_or(plain, |digits| (digits, 16));
    let size = i128::from(u64::from_str_radix(digits, radix).ok().filter(|_| !digits.starts_with('+'))?);
    Some(Integer { value: if is_negative { -size } else { size }, is_hexadecimal: radix == 16 })
}

/// Hexadecimal digits may spell the sign bit.
fn fit(Integer { value, is_hexadecimal }: Integer, bits: u32, is_signed: bool) -> Option<u64> {
    let least = if is_signed { -1 << (bits - 1) } else { 0 };
    let limit = 1 << if is_signed && !is_hexadecimal { bits - 1 } else { bits };
    let extended = if is_signed { value << (128 - bits) >> (128 - bits) } else { value };
    (least..limit).contains(&value).then_some(extended as u64)
}

/// `significand` times two to the power of `exponent`.
struct Binary {
    significand: u64,
    exponent: i64,
}

impl FloatFormat {
    fn parse(self, text: &str) -> Option<u64> {
        let (is_negative, text) = split_sign(text);
        let size = match hexadecimal_digits(text) {
            Some(digits) => self.encode(hexadecimal(digits)?)?,
            None => self.decimal(text)?,
        };
        Some(u64::from(is_negative) << (self.exponent_bits + self.fraction_bits) | size)
    }

    /// A narrow float is a 32-bit one, rounded toward zero. Only hexadecimal digits can spell what is not finite.
    fn decimal(self, text: &str) -> Option<u64> {
        text.starts_with(|first: char| first.is_ascii_digit() || first == '.').then_some(())?;
        let value: f64 = if self == DOUBLE { text.parse().ok()? } else { text.parse::<f32>().ok()?.into() };
        let (exponent, fraction) = (value.to_bits() >> 52, value.to_bits() & ((1 << 52) - 1));
        let significand = u64::from(exponent != 0) << 52 | fraction;
        let size = self.encode(Binary { significand, exponent: exponent.max(1) as i64 - 1075 })?;
        let first_special = (1 << (self.exponent_bits + self.fraction_bits)) - self.specials;
        (value.is_finite() && size < first_special).then_some(size)
    }

    /// Rounds toward zero. The exponent after the largest gives an infinity or a NaN.
    fn encode(self, Binary { significand, exponent }: Binary) -> Option<u64> {
        let Some(top) = significand.checked_ilog2() else { return Some(0) };
        let biased = exponent + i64::from(top) + (1 << (self.exponent_bits - 1)) - 1;
        let lost_to_underflow = (1 - biased).clamp(0, 64) as u32;
        let normalized = significand << (63 - top) >> (63 - self.fraction_bits);
        let with_leading_one = normalized.checked_shr(lost_to_underflow).unwrap_or(0);
        (biased < 1 << self.exponent_bits)
            .then(|| (((biased.max(1) - 1) as u64) << self.fraction_bits) + with_leading_one)
    }
}

/// C's `%a`, after `0x`.
fn hexadecimal(text: &str) -> Option<Binary> {
    let (digits, exponent) = text.split_once(['p', 'P'])?;
    let (whole, fraction) = digits.split_once('.').unwrap_or((digits, ""));
    let exponent = i64::from(exponent.parse::<i32>().ok()?) - 4 * fraction.len() as i64;
    let mut number = Binary { significand: 0, exponent };
    for digit in whole.chars().chain(fraction.chars()) {
        let digit = u64::from(digit.to_digit(16)?);
        match number.significand.checked_mul(16) {
            Some(shifted) => number.significand = shifted | digit,
            None => number.exponent += 4,
        }
    }
    (whole.len() + fraction.len() > 0).then_some(number)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn integers_must_fit_their_type() {
        let short = |text| LiteralType::Integer { bits: 16, is_signed: true }.parse(text).map(|bits| bits as i64);
        assert_eq!(["-32768", "0xFFFF", "010", "+7"].map(short), [-32768, -1, 8, 7].map(Some));
        assert_eq!(["32768", "-32769", "0x10000", "1.0", "09", "-+1", ""].map(short), [None; 7]);
        assert_eq!(["4294967295", "-1"].map(|text| LiteralType::WORD.parse(text)), [Some(0xFFFF_FFFF), None]);
    }

    #[test]
    fn floats_keep_every_bit() {
        let single = ["1.5", "-0", "-0x1p+128", "0x1.8p+128", "0x1.8p-148", "1e-45"].map(|text| SINGLE.parse(text));
        assert_eq!(single, [0x3FC0_0000, 0x8000_0000, 0xFF80_0000, 0x7FC0_0000, 3, 1].map(Some));
        assert_eq!(["0.1", "0x1p-1074"].map(|text| DOUBLE.parse(text)), [0.1_f64.to_bits(), 1].map(Some));
        assert_eq!(["65504", "0.3", "0x.8p-23"].map(|text| ieee(5, 10).parse(text)), [0x7BFF, 0x34CC, 1].map(Some));
        assert_eq!(["1e39", "inf", "nan", "0x1p+129", "0x1", "0xp1", "--1"].map(|text| SINGLE.parse(text)), [None; 7]);
        assert_eq!(ieee(5, 10).parse("65536"), None);
    }
}
