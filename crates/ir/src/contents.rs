//! A summary of a type, with which rules about its parts need no walk through them.

use catalog::Scalar;

bitflags::bitflags! {
    /// What a type is or holds, at any depth, without following references.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Contents: u32 {
        const BOOL = 1;
        const INT8 = 1 << 1;
        const INT16 = 1 << 2;
        const INT32 = 1 << 3;
        const INT64 = 1 << 4;
        const FLOAT16 = 1 << 5;
        const FLOAT32 = 1 << 6;
        const FLOAT64 = 1 << 7;
        const BFLOAT16 = 1 << 8;
        const FLOAT8 = 1 << 9;
        const SUB_BYTE = 1 << 10;
        const MATRIX = 1 << 11;
        const ARRAY = 1 << 12;
        const STRUCT = 1 << 13;
        /// Samplers, images and other descriptors.
        const HANDLE = 1 << 14;
        /// Ray queries and their kin.
        const OBJECT = 1 << 15;
        const REFERENCE = 1 << 16;
        const UNSIZED = 1 << 17;
        const SPECIALIZED = 1 << 18;
        const COOPERATIVE = 1 << 19;
        const LONG_VECTOR = 1 << 20;
        const SPIRV = 1 << 21;
        const ERROR = 1 << 22;
        const ATOMIC_COUNTER = 1 << 23;
        const BLOCK = 1 << 24;
    }
}

impl Contents {
    pub const INTEGER: Self = Self::INT8.union(Self::INT16).union(Self::INT32).union(Self::INT64);
    /// What every device has.
    pub const ORDINARY: Self =
        Self::BOOL.union(Self::INT32).union(Self::FLOAT32).union(Self::MATRIX).union(Self::ARRAY).union(Self::STRUCT);
    pub const OPAQUE: Self = Self::HANDLE.union(Self::OBJECT);
    /// What only an instruction of its own can move, so that it cannot be a plain value.
    pub const IMMOVABLE: Self = Self::OPAQUE.union(Self::SPIRV);
    /// The types that can be stored where they cannot be computed with.
    pub const NARROW: Self = Self::INT8.union(Self::INT16).union(Self::FLOAT16);
    /// Everything that has a size in memory.
    pub const DATA: Self = Self::from_bits_retain(Self::MATRIX.bits() - 1).union(Self::REFERENCE);

    pub fn of(scalar: Scalar) -> Self {
        match scalar {
            Scalar::Bool => Self::BOOL,
            Scalar::I8 | Scalar::U8 => Self::INT8,
            Scalar::I16 | Scalar::U16 => Self::INT16,
            Scalar::I32 | Scalar::U32 => Self::INT32,
            Scalar::I64 | Scalar::U64 => Self::INT64,
            Scalar::F16 => Self::FLOAT16,
            Scalar::F32 => Self::FLOAT32,
            Scalar::F64 => Self::FLOAT64,
            Scalar::BFloat16 => Self::BFLOAT16,
            _ if scalar.bits() == 8 => Self::FLOAT8,
            _ => Self::SUB_BYTE,
        }
    }

    /// The size in bytes of the largest scalar.
    pub fn largest_scalar(self) -> u32 {
        let sizes = [
            (Self::INT64 | Self::FLOAT64 | Self::REFERENCE, 8),
            (Self::INT32 | Self::FLOAT32 | Self::BOOL, 4),
            (Self::INT16 | Self::FLOAT16 | Self::BFLOAT16, 2),
        ];
        sizes.iter().find(|row| self.intersects(row.0)).map_or(1, |row| row.1)
    }
}
