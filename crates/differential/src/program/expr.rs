//! Typed expressions.

use catalog::{Numeric, Scalar};

use super::{Records, Type};

#[derive(Clone)]
pub struct Expr {
    pub ty: Type,
    pub form: Form,
    pub operands: Vec<Expr>,
    /// Not just any value of the type will do here, or this one will not do elsewhere: it is written to, or is
    /// part of what keeps an index, a divisor or a float in range.
    pub is_pinned: bool,
}

#[derive(Clone, PartialEq, Eq)]
pub enum Form {
    /// A literal or a name.
    Atom(String),
    Prefix(&'static str),
    Postfix(&'static str),
    Infix(&'static str),
    Conditional,
    Call(String),
    Constructor,
    /// An initializer in braces.
    List,
    /// A member, a swizzle or `length()`.
    Field(String),
    Index,
}

impl Expr {
    pub fn new(ty: &Type, form: Form, operands: impl Into<Vec<Self>>) -> Self {
        Self { ty: ty.clone(), form, operands: operands.into(), is_pinned: false }
    }

    pub fn atom(ty: &Type, text: impl Into<String>) -> Self {
        Self::new(ty, Form::Atom(text.into()), [])
    }

    pub fn call(ty: &Type, function: &str, arguments: impl Into<Vec<Self>>) -> Self {
        Self::new(ty, Form::Call(function.to_owned()), arguments)
    }

    pub fn infix(ty: &Type, left: Self, operator: &'static str, right: Self) -> Self {
        Self::new(ty, Form::Infix(operator), [left, right])
    }

    pub fn converted(self, ty: &Type) -> Self {
        Self::new(ty, Form::Constructor, [self])
    }

    pub fn pinned(self) -> Self {
        Self { is_pinned: true, ..self }
    }

    /// `self OPERATOR number`, as a guard that must stay as it is.
    pub fn guarded(self, operator: &'static str, number: i64) -> Self {
        let ty = self.ty.clone();
        let scalar = ty.numeric().expect("only numbers are guarded").scalar;
        Self::infix(&ty, self, operator, Self::number(scalar, number).pinned()).pinned()
    }

    /// The number wraps to the width of an integer type.
    pub fn number(scalar: Scalar, number: i64) -> Self {
        let unused_bits = 64 - scalar.bits();
        let signed = number << unused_bits >> unused_bits;
        let unsigned = number.cast_unsigned() << unused_bits >> unused_bits;
        let name = scalar.names().0;
        let text = match scalar {
            Scalar::Bool => (number & 1 == 1).to_string(),
            Scalar::I32 => signed.to_string(),
            Scalar::U32 => format!("{unsigned}u"),
            Scalar::I64 => format!("{signed}l"),
            Scalar::U64 => format!("{unsigned}ul"),
            Scalar::F32 => format!("{number}.0"),
            Scalar::F64 => format!("{number}.0lf"),
            Scalar::F16 => format!("{name}({number}.0)"),
            Scalar::I8 | Scalar::I16 => format!("{name}({signed})"),
            _ => format!("{name}({unsigned}u)"),
        };
        Self::atom(&Type::scalar(scalar), text)
    }

    /// A value that depends on nothing that changes, with each scalar or vector from `numeric`.
    pub fn literal(ty: &Type, records: &Records, numeric: &mut impl FnMut(Numeric) -> Self) -> Self {
        let parts: Vec<&Type> = match ty {
            Type::Numeric(ty) => return numeric(*ty),
            Type::Reference(id) => return Self::atom(ty, records[*id].address_name()),
            Type::Array(element, length) => vec![element; length.known().into()],
            Type::Struct(id) | Type::Block(id) => records[*id].members.iter().map(|member| &member.ty).collect(),
            Type::Void => return Self::number(Scalar::I32, 0),
        };
        let parts: Vec<Self> = parts.into_iter().map(|part| Self::literal(part, records, numeric)).collect();
        Self::new(ty, Form::Constructor, parts)
    }

    /// A scalar, a vector of equal components or a diagonal matrix.
    pub fn splat(ty: Numeric, number: i64) -> Self {
        let scalar = Self::number(ty.scalar, number);
        if ty.is_scalar() { scalar } else { scalar.converted(&Type::Numeric(ty)) }
    }
}
