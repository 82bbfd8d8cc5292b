//! The types that need no declaration, packed into fixed numbers. Shared with the build script.

use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Scalar {
    Bool,
    I8,
    U8,
    I16,
    U16,
    I32,
    U32,
    I64,
    U64,
    F16,
    F32,
    F64,
    BFloat16,
    E5M2,
    E4M3,
    E2M1,
    E3M2,
    E2M3,
    Ue8M0,
    MxInt8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ScalarKind {
    Bool,
    Int,
    Uint,
    Float,
}

impl Scalar {
    /// Each scalar with its width in bits.
    pub const ALL: [(Scalar, u8); 20] = {
        use Scalar::*;
        #[rustfmt::skip]
        let all = [
            (Bool, 32), (I8, 8), (U8, 8), (I16, 16), (U16, 16), (I32, 32), (U32, 32), (I64, 64), (U64, 64),
            (F16, 16), (F32, 32), (F64, 64), (BFloat16, 16), (E5M2, 8), (E4M3, 8), (E2M1, 4), (E3M2, 6),
            (E2M3, 6), (Ue8M0, 8), (MxInt8, 8),
        ];
        all
    };

    /// The scalar's name, and the prefix of its vectors and matrices.
    pub fn names(self) -> (&'static str, &'static str) {
        match self {
            Self::Bool => ("bool", "b"),
            Self::I8 => ("int8_t", "i8"),
            Self::U8 => ("uint8_t", "u8"),
            Self::I16 => ("int16_t", "i16"),
            Self::U16 => ("uint16_t", "u16"),
            Self::I32 => ("int", "i"),
            Self::U32 => ("uint", "u"),
            Self::I64 => ("int64_t", "i64"),
            Self::U64 => ("uint64_t", "u64"),
            Self::F16 => ("float16_t", "f16"),
            Self::F32 => ("float", ""),
            Self::F64 => ("double", "d"),
            Self::BFloat16 => ("bfloat16_t", "bf16"),
            Self::E5M2 => ("floate5m2_t", "fe5m2"),
            Self::E4M3 => ("floate4m3_t", "fe4m3"),
            Self::E2M1 => ("floate2m1_t", "fe2m1"),
            Self::E3M2 => ("floate3m2_t", "fe3m2"),
            Self::E2M3 => ("floate2m3_t", "fe2m3"),
            Self::Ue8M0 => ("floatue8m0_t", "fue8m0"),
            Self::MxInt8 => ("floatmxint8_t", "fmxint8"),
        }
    }

    pub const fn bits(self) -> u32 {
        Self::ALL[self as usize].1 as u32
    }

    pub const fn kind(self) -> ScalarKind {
        match self {
            Self::Bool => ScalarKind::Bool,
            Self::I8 | Self::I16 | Self::I32 | Self::I64 => ScalarKind::Int,
            Self::U8 | Self::U16 | Self::U32 | Self::U64 => ScalarKind::Uint,
            _ => ScalarKind::Float,
        }
    }

    pub const fn is_float(self) -> bool {
        matches!(self.kind(), ScalarKind::Float)
    }

    pub const fn is_integer(self) -> bool {
        matches!(self.kind(), ScalarKind::Int | ScalarKind::Uint)
    }

    pub const fn is_signed(self) -> bool {
        matches!(self.kind(), ScalarKind::Int)
    }

    /// Whether this is one of the floats that can be stored and converted, but have no operators.
    pub const fn is_encoded(self) -> bool {
        self as u8 >= Self::BFloat16 as u8
    }

    /// The 32-bit type in which a narrower one is computed with where it can only be stored.
    pub const fn widened(self) -> Self {
        match self.kind() {
            _ if self.bits() >= 32 => self,
            ScalarKind::Float => Self::F32,
            _ => Self::integer(32, self.is_signed()),
        }
    }

    pub const fn integer(bits: u32, signed: bool) -> Self {
        let width = (bits / 8).trailing_zeros() as usize;
        Self::ALL[1 + 2 * width + !signed as usize].0
    }
}

/// A scalar (one row and column), a vector (one column) or a matrix.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Numeric {
    pub scalar: Scalar,
    pub columns: u8,
    pub rows: u8,
}

impl Numeric {
    pub const fn vector(scalar: Scalar, rows: u8) -> Self {
        Self { scalar, columns: 1, rows }
    }

    pub const fn is_scalar(self) -> bool {
        self.rows == 1
    }

    pub const fn is_vector(self) -> bool {
        self.columns == 1 && self.rows > 1
    }

    pub const fn is_matrix(self) -> bool {
        self.columns > 1
    }

    pub const fn components(self) -> u32 {
        self.columns as u32 * self.rows as u32
    }

    pub const fn with(self, scalar: Scalar) -> Self {
        Self { scalar, ..self }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ImageKind {
    /// `sampler2D`: a texture together with a sampler.
    Combined,
    Texture,
    /// `image2D`, and the attachments that are read without coordinates.
    Storage,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Dim {
    D1,
    D2,
    D3,
    Cube,
    Rect,
    Buffer,
    Subpass,
    Tile,
    External,
    Yuv,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Image {
    pub kind: ImageKind,
    pub dim: Dim,
    pub sampled: Scalar,
    pub arrayed: bool,
    pub multisampled: bool,
    pub shadow: bool,
}

impl Image {
    pub const KINDS: [ImageKind; 3] = [ImageKind::Combined, ImageKind::Texture, ImageKind::Storage];
    pub const SAMPLED: [Scalar; 6] = [Scalar::F32, Scalar::I32, Scalar::U32, Scalar::F16, Scalar::I64, Scalar::U64];
    pub const DIMS: [Dim; 10] = {
        use Dim::*;
        [D1, D2, D3, Cube, Rect, Buffer, Subpass, Tile, External, Yuv]
    };

    /// Components of a position or direction, without the layer.
    pub fn dimensions(self) -> u8 {
        match self.dim {
            Dim::D1 | Dim::Buffer => 1,
            Dim::D3 | Dim::Cube => 3,
            _ => 2,
        }
    }

    /// Components of a sampling coordinate, with the layer.
    pub fn coordinates(self) -> u8 {
        self.dimensions() + u8::from(self.arrayed)
    }

    pub fn is_attachment(self) -> bool {
        matches!(self.dim, Dim::Subpass | Dim::Tile)
    }
}

/// A handle that has no parameters, by its row in the tables.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Opaque(pub u8);

/// A [`BuiltinType`], unpacked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    Void,
    String,
    Numeric(Numeric),
    Image(Image),
    Opaque(Opaque),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct BuiltinType(pub u16);

impl BuiltinType {
    /// Numeric types come first, and are below this.
    pub const NUMERIC_END: u16 = Scalar::ALL.len() as u16 * 16;
    pub const VOID: Self = Self(Self::NUMERIC_END);
    pub const STRING: Self = Self(Self::NUMERIC_END + 1);
    const FIRST_OPAQUE: u16 = Self::NUMERIC_END + 2;
    const FIRST_IMAGE: u16 = 1 << 12;
    pub const END: u16 = 2 * Self::FIRST_IMAGE;

    pub const fn numeric(numeric: Numeric) -> Self {
        Self((numeric.scalar as u16) << 4 | (numeric.columns as u16 - 1) << 2 | (numeric.rows as u16 - 1))
    }

    pub const fn opaque(opaque: Opaque) -> Self {
        Self(Self::FIRST_OPAQUE + opaque.0 as u16)
    }

    pub fn image(image: Image) -> Self {
        let sampled = Image::SAMPLED.iter().position(|&scalar| scalar == image.sampled).unwrap_or(0) as u16;
        let flags = u16::from(image.arrayed) << 2 | u16::from(image.multisampled) << 1 | u16::from(image.shadow);
        Self(Self::FIRST_IMAGE | (image.kind as u16) << 10 | (image.dim as u16) << 6 | sampled << 3 | flags)
    }

    #[inline]
    pub const fn as_numeric(self) -> Option<Numeric> {
        if self.0 >= Self::NUMERIC_END {
            return None;
        }
        let scalar = Scalar::ALL[self.0 as usize >> 4].0;
        Some(Numeric { scalar, columns: (self.0 >> 2 & 3) as u8 + 1, rows: (self.0 & 3) as u8 + 1 })
    }

    #[inline(always)]
    pub fn shape(self) -> Shape {
        let bits = usize::from(self.0);
        match self.as_numeric() {
            Some(numeric) => Shape::Numeric(numeric),
            None if self == Self::VOID => Shape::Void,
            None if self == Self::STRING => Shape::String,
            None if self.0 < Self::FIRST_IMAGE => Shape::Opaque(Opaque((self.0 - Self::FIRST_OPAQUE) as u8)),
            None => Shape::Image(Image {
                kind: Image::KINDS[bits >> 10 & 3],
                dim: Image::DIMS[bits >> 6 & 15],
                sampled: Image::SAMPLED[bits >> 3 & 7],
                arrayed: bits & 4 != 0,
                multisampled: bits & 2 != 0,
                shadow: bits & 1 != 0,
            }),
        }
    }
}

impl fmt::Display for Numeric {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (name, prefix) = self.scalar.names();
        match (self.columns, self.rows) {
            (1, 1) => f.write_str(name),
            (1, rows) => write!(f, "{prefix}vec{rows}"),
            (columns, rows) if columns == rows => write!(f, "{prefix}mat{rows}"),
            (columns, rows) => write!(f, "{prefix}mat{columns}x{rows}"),
        }
    }
}

impl fmt::Display for Image {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let prefix = self.sampled.names().1;
        let kind = ["sampler", "texture", "image"][self.kind as usize];
        let flag = |set: bool, text: &'static str| if set { text } else { "" };
        let ms = flag(self.multisampled, "MS");
        let dim = match self.dim {
            Dim::Subpass => return write!(f, "{prefix}subpassInput{ms}"),
            Dim::Tile => return write!(f, "{prefix}attachmentEXT"),
            Dim::External => return f.write_str("samplerExternalOES"),
            Dim::Yuv => return f.write_str("__samplerExternal2DY2YEXT"),
            dim => ["1D", "2D", "3D", "Cube", "2DRect", "Buffer"][dim as usize],
        };
        write!(
            f,
            "{prefix}{kind}{dim}{ms}{}{}",
            flag(self.arrayed, "Array"),
            flag(self.shadow && self.kind == ImageKind::Combined, "Shadow")
        )
    }
}
