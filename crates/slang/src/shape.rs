//! Scalars, vectors and matrices, and the rules by which they convert and combine.

use std::fmt;

use catalog::{Numeric, Scalar};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Dims {
    Scalar,
    Vector(u8),
    /// Rows and columns.
    Matrix(u8, u8),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Shape {
    pub scalar: Scalar,
    pub dims: Dims,
}

/// How bad a conversion is. The overload with the least sum is chosen.
pub type Cost = u32;

impl Dims {
    pub fn count(self) -> u8 {
        match self {
            Self::Scalar => 1,
            Self::Vector(length) => length,
            Self::Matrix(rows, columns) => rows * columns,
        }
    }

    /// The rows and columns of a matrix that has several of both. Any other is held in a vector or a scalar.
    pub fn grid(self) -> Option<(u8, u8)> {
        if let Self::Matrix(rows @ 2.., columns @ 2..) = self { Some((rows, columns)) } else { None }
    }

    /// What the operands of an operator become. Only HLSL `truncates` the longer one.
    pub fn join(self, other: Self, truncates: bool) -> Option<Self> {
        match (self, other) {
            _ if self == other => Some(self),
            (Self::Scalar, _) => Some(other),
            (_, Self::Scalar) => Some(self),
            _ if self.count() == 1 => Some(other),
            _ if other.count() == 1 => Some(self),
            _ if !truncates => None,
            (Self::Matrix(a, b), Self::Matrix(c, d)) => Some(Self::Matrix(a.min(c), b.min(d))),
            _ if self.grid().or(other.grid()).is_none() => Some(Self::Vector(self.count().min(other.count()))),
            _ => (self.count() == other.count()).then_some(self),
        }
    }

    pub fn cost(self, to: Self, truncates: bool) -> Option<Cost> {
        const TRUNCATION: Cost = 4000;
        match (self, to) {
            _ if self == to => Some(0),
            _ if self.count() == 1 && to.count() == 1 => Some(1),
            (_, Self::Vector(_)) if self.count() == 1 => Some(if truncates { 1000 } else { 2 }),
            _ if self.count() == 1 => Some(if truncates { 1010 } else { 10 }),
            _ if !truncates => None,
            (Self::Matrix(a, b), Self::Matrix(c, d)) => (c <= a && d <= b).then_some(TRUNCATION),
            _ if self.count() == to.count() => Some(1020),
            _ if to.count() == 1 => Some(TRUNCATION + 10),
            _ => (self.grid().or(to.grid()).is_none() && to.count() < self.count()).then_some(TRUNCATION),
        }
    }
}

impl Shape {
    pub const fn scalar(scalar: Scalar) -> Self {
        Self { scalar, dims: Dims::Scalar }
    }

    /// A length of 1 gives a scalar.
    pub const fn vector(scalar: Scalar, length: u8) -> Self {
        Self { scalar, dims: if length == 1 { Dims::Scalar } else { Dims::Vector(length) } }
    }

    pub fn with(self, scalar: Scalar) -> Self {
        Self { scalar, ..self }
    }

    /// A row in the source is a column in SPIR-V.
    pub fn from_ir(Numeric { scalar, columns, rows }: Numeric) -> Self {
        if columns > 1 { Self { scalar, dims: Dims::Matrix(columns, rows) } } else { Self::vector(scalar, rows) }
    }
}

pub fn scalar_cost(from: Scalar, to: Scalar) -> Cost {
    let steps = to.bits().ilog2().abs_diff(from.bits().ilog2());
    match (from.is_float(), to.is_float()) {
        _ if from == to => 0,
        _ if to == Scalar::Bool => 950,
        _ if from == Scalar::Bool => {
            [120, 420][usize::from(to.is_float())]
                + scalar_cost(to.widened(), to).min(20)
                + u32::from(!to.is_signed())
                + steps
        }
        (true, true) if to.bits() > from.bits() => 150 + steps,
        (true, true) => 600 + steps,
        (false, true) => [500, 400, 410][to.bits().ilog2() as usize - 4],
        (true, false) => 900 + steps + u32::from(!to.is_signed()),
        _ if to.bits() < from.bits() => 700 + 2 * steps + u32::from(from.is_signed() != to.is_signed()),
        _ if from.is_signed() == to.is_signed() => 150 + steps,
        _ if from.is_signed() => 250 + steps,
        _ => {
            if steps > 0 {
                200 + steps
            } else {
                300
            }
        }
    }
}

/// A literal costs little as any type of its own kind.
pub fn literal_cost(from: Scalar, to: Scalar) -> Cost {
    let is_same_kind = from.is_float() == to.is_float() && from != Scalar::Bool && to != Scalar::Bool;
    if is_same_kind { scalar_cost(from, to).div_ceil(10) } else { scalar_cost(from, to) }
}

/// The type that two scalars are converted to.
pub fn common_scalar(a: Scalar, b: Scalar) -> Scalar {
    let rank = |scalar: Scalar| (scalar != Scalar::Bool, scalar.is_float(), scalar.bits(), !scalar.is_signed());
    if rank(a) >= rank(b) { a } else { b }
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if self.scalar == Scalar::F16 { "half" } else { self.scalar.names().0 })?;
        match self.dims {
            Dims::Scalar => Ok(()),
            Dims::Vector(length) => write!(f, "{length}"),
            Dims::Matrix(rows, columns) => write!(f, "{rows}x{columns}"),
        }
    }
}
