//! The values of number and string tokens.

use catalog::Scalar;

const FLOAT_SUFFIXES: [(&str, Scalar); 8] = [
    ("lf", Scalar::F64),
    ("hf", Scalar::F16),
    ("f", Scalar::F32),
    ("fe2m1", Scalar::E2M1),
    ("fe2m3", Scalar::E2M3),
    ("fe3m2", Scalar::E3M2),
    ("fue8m0", Scalar::Ue8M0),
    ("fmxint8", Scalar::MxInt8),
];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Literal {
    /// The bits, which fit the scalar's width.
    Integer(Scalar, u64),
    /// Always in double precision; rounding is left to whoever emits it.
    Float(Scalar, f64),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LiteralError {
    Malformed,
    OctalDigit,
    TooLarge(Scalar),
}

impl LiteralError {
    pub fn describe(self, text: &str) -> String {
        match self {
            Self::Malformed => format!("`{text}` is not a valid number"),
            Self::OctalDigit => format!("`{text}` starts with 0, so it is octal and cannot hold an 8 or a 9"),
            Self::TooLarge(scalar) => format!("`{text}` does not fit in {} bits", scalar.bits()),
        }
    }
}

impl Literal {
    pub fn integer(text: &[u8]) -> Result<Self, LiteralError> {
        let (radix, text) = match text {
            [b'0', b'x' | b'X', rest @ ..] => (16, rest),
            [b'0', ..] => (8, text),
            _ => (10, text),
        };
        let is_digit = |byte: &&u8| byte.is_ascii_digit() || radix == 16 && byte.is_ascii_hexdigit();
        let (digits, suffix) = text.split_at(text.iter().take_while(is_digit).count());
        let scalar = match suffix {
            _ if digits.is_empty() => return Err(LiteralError::Malformed),
            [] => Scalar::I32,
            [b'u' | b'U'] => Scalar::U32,
            [b'l' | b'L'] => Scalar::I64,
            [b'u' | b'U', b'l' | b'L'] => Scalar::U64,
            [b's' | b'S'] => Scalar::I16,
            [b'u' | b'U', b's' | b'S'] => Scalar::U16,
            _ => return Err(LiteralError::Malformed),
        };
        let (mut value, largest) = (0_u64, u64::MAX >> (64 - scalar.bits()));
        for &byte in digits {
            // The low bits of a letter count from 1 in either case.
            let digit = u64::from((byte & 15) + 9 * (byte >> 6));
            if digit >= radix {
                return Err(LiteralError::OctalDigit);
            }
            let next = value.checked_mul(radix).and_then(|value| value.checked_add(digit));
            value = next.filter(|&next| next <= largest).ok_or(LiteralError::TooLarge(scalar))?;
        }
        Ok(Self::Integer(scalar, value))
    }

    /// As in C, a number that does not fit its suffix's type has the next one that it does fit.
    pub fn hlsl_integer(text: &[u8]) -> Result<Self, LiteralError> {
        if let Some((code, _)) = character(text) {
            return Ok(Self::Integer(Scalar::I32, code.into()));
        }
        let text = str::from_utf8(text).ok().filter(|text| !text.contains("Ll") && !text.contains("lL"));
        let text = text.ok_or(LiteralError::Malformed)?.to_ascii_lowercase();
        // The least `int64_t` can only be written with a minus before this.
        if text == "9223372036854775808" {
            return Ok(Self::Integer(Scalar::I64, 1 << 63));
        }
        let number = text.trim_end_matches(['u', 'l', 'z']);
        let (is_unsigned, is_long) = match &text[number.len()..] {
            "" => (false, false),
            "u" => (true, false),
            "l" | "ll" | "z" => (false, true),
            "ul" | "lu" | "ull" | "llu" | "uz" | "zu" => (true, true),
            _ => return Err(LiteralError::Malformed),
        };
        let (radix, digits) = match number.as_bytes() {
            [b'0', b'x', ..] => (16, &number[2..]),
            [b'0', b'b', ..] => (2, &number[2..]),
            [b'0', ..] => (8, number),
            _ => (10, number),
        };
        let value = u64::from_str_radix(digits, radix).map_err(|error| match error.kind() {
            std::num::IntErrorKind::PosOverflow => LiteralError::TooLarge(Scalar::U64),
            _ if radix == 8 && digits.bytes().all(|byte| byte.is_ascii_digit()) => LiteralError::OctalDigit,
            _ => LiteralError::Malformed,
        })?;
        let fits = |scalar: &Scalar| {
            let has_sign = if scalar.is_signed() { !is_unsigned } else { is_unsigned || radix != 10 };
            has_sign
                && (!is_long || scalar.bits() == 64)
                && (value | 1).ilog2() + u32::from(scalar.is_signed()) < scalar.bits()
        };
        Ok(Self::Integer([Scalar::I32, Scalar::U32, Scalar::I64].into_iter().find(fits).unwrap_or(Scalar::U64), value))
    }

    pub fn hlsl_float(text: &[u8]) -> Result<Self, LiteralError> {
        let text = str::from_utf8(text).map_err(|_| LiteralError::Malformed)?.to_ascii_lowercase();
        let text = text.split_once("#inf").map_or(text.clone(), |(_, suffix)| format!("1e999{suffix}"));
        let digits = text.trim_end_matches(['f', 'h', 'l']);
        let scalar = match &text[digits.len()..] {
            "" | "f" => Scalar::F32,
            "h" | "hf" | "fh" => Scalar::F16,
            "l" | "lf" | "fl" => Scalar::F64,
            _ => return Err(LiteralError::Malformed),
        };
        // Rounding twice could give the other neighbour.
        let value = if text.ends_with('f') && scalar == Scalar::F32 {
            digits.parse::<f32>().map(f64::from)
        } else {
            digits.parse()
        };
        value.map(|value| Self::Float(scalar, value)).map_err(|_| LiteralError::Malformed)
    }

    pub fn float(text: &[u8]) -> Result<Self, LiteralError> {
        let has_suffix = |suffix: &str| {
            text.len() > suffix.len() && text[text.len() - suffix.len()..].eq_ignore_ascii_case(suffix.as_bytes())
        };
        let suffixed = text
            .iter()
            .any(|byte| byte.eq_ignore_ascii_case(&b'f'))
            .then(|| FLOAT_SUFFIXES.into_iter().find(|row| has_suffix(row.0)));
        let (suffix, scalar) = suffixed.flatten().unwrap_or(("", Scalar::F32));
        let digits = &text[..text.len() - suffix.len()];
        let value = str::from_utf8(digits).ok().and_then(|digits| digits.parse().ok());
        value.map(|value| Self::Float(scalar, value)).ok_or(LiteralError::Malformed)
    }
}

/// The code of the character in quotes that a text starts with, and the length of that.
pub(crate) fn character(text: &[u8]) -> Option<(u32, usize)> {
    const LONGEST: usize = 12;
    let rest = text.strip_prefix(b"'")?;
    let skipped = if rest.starts_with(b"\\") { 2 } else { 1 };
    let length = skipped + rest.iter().take(LONGEST).skip(skipped).position(|&byte| byte == b'\'')?;
    let inner = str::from_utf8(&rest[..length]).ok().filter(|inner| !inner.contains('\n'))?;
    let code = match (inner.strip_prefix("\\u").or(inner.strip_prefix("\\U")), inner.chars().count()) {
        (Some(digits), _) => u32::from_str_radix(digits, 16).ok()?,
        (None, 1) => inner.chars().next()?.into(),
        (None, _) => unescape(&text[..length + 2]).filter(|bytes| bytes.len() == 1)?[0].into(),
    };
    Some((code, length + 2))
}

/// The bytes that a string token stands for, unless it has a malformed escape.
pub fn unescape(token: &[u8]) -> Option<Vec<u8>> {
    let mut rest = token.get(1..token.len().saturating_sub(1)).unwrap_or_default();
    let mut bytes = Vec::with_capacity(rest.len());
    while !rest.is_empty() {
        let (byte, length) = match rest {
            [b'\\', b'x', digits @ ..] => Some(number(digits, 16, usize::MAX, 2)).filter(|found| found.1 > 2)?,
            [b'\\', b'0'..=b'7', ..] => number(&rest[1..], 8, 3, 1),
            [b'\\', letter, ..] => {
                let control = b"abtnvfr".iter().position(|known| known == letter);
                (control.map_or(*letter, |index| 7 + index as u8), 2)
            }
            _ => (rest[0], 1),
        };
        bytes.push(byte);
        rest = &rest[length..];
    }
    Some(bytes)
}

/// The value of an escape's digits, and the escape's length.
fn number(text: &[u8], radix: u32, most: usize, prefix: usize) -> (u8, usize) {
    let digits = text.iter().take(most).map_while(|&byte| char::from(byte).to_digit(radix));
    let (value, length) = digits.fold((0, prefix), |(value, length), digit| (value % 256 * radix + digit, length + 1));
    (value as u8, length)
}
