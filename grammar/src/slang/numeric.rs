//! The names of scalars, vectors and matrices, such as `uint`, `half3` and `int16_t4x4`.

use catalog::Scalar;

/// How a scalar's name gives its width.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Width {
    Exact,
    /// In HLSL it has 32 bits, unless 16-bit types are enabled.
    AtLeast,
}

#[rustfmt::skip]
const SCALARS: [(&str, Scalar, Width); 28] = {
    use {Scalar::*, Width::*};
    [
        ("float16_t", F16, Exact), ("float32_t", F32, Exact), ("float64_t", F64, Exact), ("float", F32, Exact),
        ("int8_t", I8, Exact), ("int16_t", I16, Exact), ("int32_t", I32, Exact), ("int64_t", I64, Exact),
        ("intptr_t", I64, Exact), ("int", I32, Exact),
        ("uint8_t4_packed", U32, Exact), ("uint8_t", U8, Exact), ("uint16_t", U16, Exact), ("uint32_t", U32, Exact),
        ("uint64_t", U64, Exact), ("uintptr_t", U64, Exact), ("uint", U32, Exact), ("int8_t4_packed", U32, Exact),
        ("bool", Bool, Exact), ("double", F64, Exact), ("dword", U32, Exact), ("size_t", U64, Exact),
        ("half", F16, AtLeast), ("min16float", F16, AtLeast), ("min10float", F16, AtLeast),
        ("min16int", I16, AtLeast), ("min12int", I16, AtLeast), ("min16uint", U16, AtLeast),
    ]
};

/// Each scalar, and the vectors and matrices of those in everyday use.
pub fn common_names() -> impl Iterator<Item = String> {
    let sizes =
        (2..=4).flat_map(|rows| (2..=4).map(move |columns| format!("{rows}x{columns}")).chain([rows.to_string()]));
    let shaped =
        sizes.flat_map(|size| ["float", "half", "double", "int", "uint", "bool"].map(|name| format!("{name}{size}")));
    SCALARS.iter().map(|row| row.0.to_owned()).chain(shaped)
}

/// The scalar, and the sizes after its name: none, a length, or rows and columns.
pub fn numeric_name(name: &[u8]) -> Option<(Scalar, Width, [Option<u8>; 2])> {
    SCALARS.iter().filter(|row| name.first() == row.0.as_bytes().first()).find_map(|&(start, scalar, width)| {
        let sizes = match *name.strip_prefix(start.as_bytes())? {
            [] => [None, None],
            [length @ b'1'..=b'4'] => [Some(length - b'0'), None],
            [rows @ b'1'..=b'4', b'x', columns @ b'1'..=b'4'] => [Some(rows - b'0'), Some(columns - b'0')],
            _ => return None,
        };
        Some((scalar, width, sizes))
    })
}
