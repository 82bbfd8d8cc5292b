//! Types and formats, as data.

use spirv::ImageFormat;

records! {
    /// A type without its array dimensions.
    #[derive(Copy, Eq)]
    pub enum Type {
        /// One number, or a `bool`.
        Scalar(ScalarType),
        /// A vector, with its length.
        Vector(ScalarType, u32),
        /// A matrix.
        Matrix(MatrixType),
        /// A struct or a block, whose layout is given beside the type.
        Struct,
        /// A 64-bit address, with the index of its block in [`Reflection::references`](super::Reflection::references).
        Reference(usize),
        /// An image, a texel buffer or an input attachment, with a sampler or without.
        Image(ImageType),
        /// A sampler.
        Sampler,
        /// A sampler that is declared for comparing depths.
        ComparisonSampler,
        /// Something else. A later release may give it a kind of its own.
        Other,
    }

    /// The type of a number.
    #[derive(Copy, Eq, Hash)]
    pub struct ScalarType {
        /// How its bits are read.
        pub kind: ScalarKind,
        /// Its width. A `bool` in memory has 32 bits.
        pub bits: u32,
    }

    /// How the bits of a number are read.
    #[derive(Copy, Eq, Hash)]
    pub enum ScalarKind {
        /// False if they are zero.
        Bool,
        /// As a signed integer.
        Int,
        /// As an unsigned integer.
        Uint,
        /// As a binary float of IEEE 754.
        Float,
        /// As another kind of float, such as `bfloat16_t`.
        OtherFloat,
    }

    /// The shape of a matrix in the module. There, a row of HLSL or Slang is a column.
    #[derive(Copy, Eq)]
    pub struct MatrixType {
        /// The type of a component.
        pub scalar: ScalarType,
        /// How many vectors it has.
        pub columns: u32,
        /// How long each is.
        pub rows: u32,
    }

    /// What an image view must be like.
    #[derive(Copy, Eq)]
    pub struct ImageType {
        /// Its shape.
        pub dimension: ImageDimension,
        /// What the shader gets for a channel.
        pub sampled: ScalarType,
        /// Whether it has layers.
        pub is_arrayed: bool,
        /// Whether it has several samples for a texel.
        pub is_multisampled: bool,
        /// Whether it is declared for comparing depths.
        pub is_depth: bool,
        /// The format that a storage image declares.
        pub format: Option<Format>,
    }

    /// The shape of an image.
    #[derive(Copy, Eq, Hash)]
    pub enum ImageDimension {
        /// A row.
        D1,
        /// A picture. Also an attachment, and OpenGL's rectangle.
        D2,
        /// A volume.
        D3,
        /// Six faces.
        Cube,
        /// A texel buffer.
        Buffer,
    }

    /// The format of a texel or of a vertex attribute.
    #[derive(Copy, Eq, Hash)]
    pub struct Format {
        /// From 1 to 4.
        pub channels: u32,
        /// The width of the first channel. It is 10 or 11 in the formats that are packed into 32 bits.
        pub bits: u32,
        /// How a channel is read.
        pub encoding: Encoding,
        /// The number of the `VkFormat`.
        pub vulkan: i32,
    }

    /// How a channel of a [`Format`] is read.
    #[derive(Copy, Eq, Hash)]
    pub enum Encoding {
        /// As a fraction from 0 to 1.
        Unorm,
        /// As a fraction from -1 to 1.
        Snorm,
        /// As an unsigned integer.
        Uint,
        /// As a signed integer.
        Sint,
        /// As a float.
        Float,
    }
}

impl ScalarType {
    pub(super) fn of(scalar: catalog::Scalar) -> Self {
        use catalog::Scalar::{F16, F32, F64};
        let kind = match scalar.kind() {
            catalog::ScalarKind::Bool => ScalarKind::Bool,
            catalog::ScalarKind::Int => ScalarKind::Int,
            catalog::ScalarKind::Uint => ScalarKind::Uint,
            catalog::ScalarKind::Float if matches!(scalar, F16 | F32 | F64) => ScalarKind::Float,
            catalog::ScalarKind::Float => ScalarKind::OtherFloat,
        };
        Self { kind, bits: scalar.bits() }
    }
}

impl Type {
    pub(super) fn numeric(shape: catalog::Numeric) -> Self {
        match (ScalarType::of(shape.scalar), shape.columns.into(), shape.rows.into()) {
            (scalar, 1, 1) => Self::Scalar(scalar),
            (scalar, 1, length) => Self::Vector(scalar, length),
            (scalar, columns, rows) => Self::Matrix(MatrixType { scalar, columns, rows }),
        }
    }

    pub(super) fn image(image: catalog::Image, format: ImageFormat) -> Self {
        let dimension = match image.dim {
            catalog::Dim::D1 => ImageDimension::D1,
            catalog::Dim::D3 => ImageDimension::D3,
            catalog::Dim::Cube => ImageDimension::Cube,
            catalog::Dim::Buffer => ImageDimension::Buffer,
            _ => ImageDimension::D2,
        };
        let catalog::Image { sampled, arrayed: is_arrayed, multisampled: is_multisampled, shadow: is_depth, .. } =
            image;
        let (sampled, format) = (ScalarType::of(sampled), Format::of_image(format));
        Self::Image(ImageType { dimension, sampled, is_arrayed, is_multisampled, is_depth, format })
    }

    /// The scalar, and how many of them a vector or a column has.
    pub(crate) fn column(self) -> Option<(ScalarType, u32)> {
        match self {
            Self::Scalar(scalar) => Some((scalar, 1)),
            Self::Vector(scalar, rows) | Self::Matrix(MatrixType { scalar, rows, .. }) => Some((scalar, rows)),
            _ => None,
        }
    }
}

impl Format {
    /// Vulkan numbers its formats by width, then by channels, and then by encoding.
    fn new(channels: u32, bits: u32, encoding: Encoding) -> Option<Self> {
        let (further, place) =
            (channels.checked_sub(1).filter(|&more| more < 4)? as i32, [0, 1, 4, 5, 6][encoding as usize]);
        let vulkan = match bits {
            8 => [9, 16, 23, 37][further as usize] + place,
            10 => 64 + place,
            11 => 122,
            16 => 70 + 7 * further + place,
            32 => 94 + 3 * further + place,
            64 => 106 + 3 * further + place,
            _ => return None,
        };
        Some(Self { channels, bits, encoding, vulkan })
    }

    pub(super) fn of_column(ty: Type) -> Option<Self> {
        let (scalar, channels) = ty.column()?;
        let encoding = match scalar.kind {
            ScalarKind::Int => Encoding::Sint,
            ScalarKind::Uint => Encoding::Uint,
            ScalarKind::Float => Encoding::Float,
            ScalarKind::Bool | ScalarKind::OtherFloat => return None,
        };
        Self::new(channels, scalar.bits, encoding)
    }

    fn of_image(format: ImageFormat) -> Option<Self> {
        use {Encoding::*, ImageFormat::*};
        #[rustfmt::skip]
        const FAMILIES: [([ImageFormat; 3], u32, Encoding); 17] = [
            ([R8, Rg8, Rgba8], 8, Unorm), ([R8Snorm, Rg8Snorm, Rgba8Snorm], 8, Snorm),
            ([R8ui, Rg8ui, Rgba8ui], 8, Uint), ([R8i, Rg8i, Rgba8i], 8, Sint),
            ([R16, Rg16, Rgba16], 16, Unorm), ([R16Snorm, Rg16Snorm, Rgba16Snorm], 16, Snorm),
            ([R16ui, Rg16ui, Rgba16ui], 16, Uint), ([R16i, Rg16i, Rgba16i], 16, Sint), ([R16f, Rg16f, Rgba16f], 16, Float),
            ([R32ui, Rg32ui, Rgba32ui], 32, Uint), ([R32i, Rg32i, Rgba32i], 32, Sint), ([R32f, Rg32f, Rgba32f], 32, Float),
            ([R64ui, Unknown, Unknown], 64, Uint), ([R64i, Unknown, Unknown], 64, Sint),
            ([Unknown, Unknown, Rgb10A2], 10, Unorm), ([Unknown, Unknown, Rgb10a2ui], 10, Uint),
            ([Unknown, Unknown, R11fG11fB10f], 11, Float),
        ];
        FAMILIES.iter().filter(|_| format != Unknown).find_map(|&(family, bits, encoding)| {
            let channels = [1, 2, if bits == 11 { 3 } else { 4 }][family.iter().position(|&own| own == format)?];
            Self::new(channels, bits, encoding)
        })
    }
}
