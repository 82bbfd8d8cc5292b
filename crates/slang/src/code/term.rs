//! What an expression yields.

use std::rc::Rc;

use catalog::Memory;
use ir::Value;
use lower::{Operand, Space};
use source::TokenRange;

use super::{Scatter, Step};
use crate::types::{InstanceId, Ty};

#[derive(Clone, Debug)]
pub struct Term {
    pub ty: Ty,
    pub form: Form,
    pub range: TokenRange,
    /// Whether it is made of numbers without a suffix, which take the type of what is beside them.
    pub is_literal: bool,
    /// The generic's parameter that its type is written as.
    pub parameter: Option<(crate::declarations::DeclId, u16)>,
}

#[derive(Clone, Debug)]
pub enum Form {
    Value(Value),
    Place(Operand),
    /// Part of a global that is or holds resources.
    Bound(Rc<Bound>),
    /// A list in braces, or a value whose parts are in different places.
    Parts(Rc<[Term]>),
    /// An array whose elements' parts are in different arrays.
    Scattered(Rc<Scatter>),
    /// A word, the lowest bit of a field in it, and the field's width.
    Bits(Rc<Term>, u32, u32),
    Deferred(Rc<Deferred>),
}

#[derive(Clone, Copy, Debug)]
pub struct Bound {
    /// The handle of the first resource.
    pub first: Value,
    pub index: Value,
    /// Where all that is no resource lies.
    pub data: Option<Operand>,
}

/// A part of a property or a subscript, for which it is not yet known whether it is read or written.
#[derive(Clone, Debug)]
pub struct Deferred {
    pub accessor: Accessor,
    /// Each with the type that it leads to.
    pub steps: Vec<(Step, Ty)>,
}

#[derive(Clone, Debug)]
pub struct Accessor {
    pub property: InstanceId,
    pub receiver: Option<Term>,
    pub arguments: Vec<Term>,
}

impl Term {
    pub fn new(ty: Ty, form: Form, range: TokenRange) -> Self {
        Self { ty, form, range, is_literal: false, parameter: None }
    }

    pub fn value(ty: Ty, value: Value, range: TokenRange) -> Self {
        Self::new(ty, Form::Value(value), range)
    }

    /// A term that is nothing but its type.
    pub fn marker(ty: Ty, range: TokenRange) -> Self {
        Self::value(ty, Value::Literal(0), range)
    }

    pub fn error(range: TokenRange) -> Self {
        Self::marker(Ty::Error, range)
    }

    pub fn of(ty: Ty, operand: Operand) -> Self {
        match operand.is_place() {
            _ if operand.is_error() => Self::error(operand.range),
            true => Self::new(ty, Form::Place(operand), operand.range),
            false => Self::value(ty, operand.value, operand.range),
        }
    }

    pub fn is_error(&self) -> bool {
        self.ty == Ty::Error
    }

    pub fn at(mut self, range: TokenRange) -> Self {
        if let Form::Place(place) = &mut self.form {
            place.range = range;
        }
        Self { range, ..self }
    }

    /// The term without the instruction that was set aside for reading it.
    pub fn unreserved(mut self) -> Self {
        if let Form::Place(place) = &mut self.form {
            place.slot = None;
        }
        self
    }

    /// The value of a term that has been read.
    pub fn get(&self) -> Value {
        if let Form::Value(value) = self.form { value } else { Value::Literal(0) }
    }

    pub fn place(&self) -> Option<Operand> {
        if let Form::Place(place) = self.form { Some(place) } else { None }
    }

    /// Whether it is the same in every function.
    pub fn is_constant(&self) -> bool {
        match &self.form {
            Form::Value(value) => value.as_const().is_some(),
            Form::Bound(bound) => bound.data.is_none() && bound.first.as_const().and(bound.index.as_const()).is_some(),
            _ => false,
        }
    }

    pub fn is_writable(&self) -> bool {
        match &self.form {
            Form::Place(place) => {
                !matches!(place.space, Space::Const | Space::Input | Space::Uniform)
                    && !place.memory.contains(Memory::READ_ONLY)
            }
            Form::Parts(parts) => self.ty != Ty::List && parts.iter().all(Self::is_writable),
            Form::Bits(word, ..) => word.is_writable(),
            Form::Scattered(_) | Form::Deferred(_) => true,
            Form::Value(_) | Form::Bound(_) => false,
        }
    }
}
