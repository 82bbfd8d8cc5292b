//! The parts of values and places, and the reading and writing of each form of term.

use std::num::NonZeroU8;
use std::rc::Rc;

use catalog::{Scalar, codes};
use ir::{Length, Value};
use lower::{Operand, Operator};
use source::TokenRange;
use spirv::Op as Spv;

use super::{Bound, Code, Form, Term};
use crate::shape::{Dims, Shape};
use crate::types::Ty;

#[derive(Clone, Copy, Debug)]
pub enum Step {
    Field(u32),
    /// An element, a row or a component. The index is an integer, and in range if it is known.
    Element(Value),
    /// This many of the components, counted row by row.
    Components([u8; 4], u8),
}

impl Code<'_> {
    /// A value or a place. Any other form is read.
    pub fn operand(&mut self, term: &Term) -> Operand {
        term.place().unwrap_or_else(|| {
            let term = self.read(term);
            if term.is_error() {
                Operand::error(term.range)
            } else {
                Operand::value(term.get(), self.lower.type_of(term.get()), term.range)
            }
        })
    }

    /// `ty` is the type of the part.
    pub fn step(&mut self, base: &Term, step: Step, ty: Ty, range: TokenRange) -> Term {
        match (&base.form, step) {
            _ if base.is_error() || ty == Ty::Error => Term::error(range),
            // It is to be read as of an earlier point, which only the whole can be.
            (Form::Place(Operand { slot: Some(_), .. }), _) => {
                let whole = self.read(base);
                self.step(&whole, step, ty, range)
            }
            (Form::Deferred(deferred), _) => {
                let mut deferred = (**deferred).clone();
                deferred.steps.push((step, ty));
                Term::new(ty, Form::Deferred(Rc::new(deferred)), range)
            }
            (Form::Scattered(scatter), Step::Element(index)) => self.gather(scatter, Some(index), range),
            (Form::Parts(parts), Step::Field(index)) => {
                parts.get(index as usize).map_or(Term::error(range), |part| part.clone().at(range))
            }
            (Form::Parts(parts), Step::Element(index)) if self.known_value(index).is_some() => parts
                .get(self.known_value(index).unwrap_or(0) as usize)
                .map_or(Term::error(range), |part| part.clone().at(range)),
            (_, Step::Field(index)) => self.field(base, index, range),
            (_, Step::Element(index)) => self.element(base, index, ty, range),
            (_, Step::Components(picks, count)) => self.pick_components(base, &picks[..count.into()], ty, range),
        }
    }

    /// One of a term's `part_types`.
    pub fn part(&mut self, base: &Term, index: usize, ty: Ty) -> Term {
        let is_record = matches!(base.ty, Ty::Nominal(_) | Ty::Tuple(_));
        let step = if is_record { Step::Field(index as u32) } else { Step::Element(self.uint(index as u32)) };
        self.step(base, step, ty, base.range)
    }

    fn field(&mut self, base: &Term, index: u32, range: TokenRange) -> Term {
        let Some(field) = self.types.record(base.ty).map(|record| record.fields[index as usize]) else {
            return Term::error(range);
        };
        if self.is_transparent(base.ty) {
            return Term::of(field.ty, self.operand(base)).at(range);
        }
        let Some(member) = field.position.member else { return self.temporary(field.ty, range) };
        let whole = match &base.form {
            Form::Bound(bound) => {
                let data =
                    bound.data.zip(field.position.stored).map(|(data, member)| self.lower.member(data, member, range));
                let first = self.offset(bound.first, field.position.slot);
                self.bound(field.ty, Bound { first, data, ..**bound }, range)
            }
            _ => {
                let base = self.operand(base);
                Term::of(field.ty, self.lower.member(base, member, range))
            }
        };
        match field.width {
            Some(width) if !whole.is_error() => {
                Term::new(field.ty, Form::Bits(Rc::new(whole), field.position.bit, width), range)
            }
            _ => whole,
        }
    }

    fn element(&mut self, base: &Term, index: Value, ty: Ty, range: TokenRange) -> Term {
        let index = Operand::value(index, self.lower.type_of(index), range);
        match (base.ty, &base.form) {
            (Ty::Numeric(shape), _) if matches!(shape.dims, Dims::Vector(1) | Dims::Matrix(1, _)) => {
                Term { ty, ..base.clone().at(range) }
            }
            (Ty::Array(_, length), form)
                if matches!(form, Form::Bound(_)) || length == Length::Runtime && self.types.slots(ty) > 0 =>
            {
                let bound = self.handle(base);
                let data = bound.data.map(|data| self.lower.element(data, index, range));
                let own = self.lower.convert_value(index.value, Scalar::U32);
                let index = match length {
                    Length::Fixed(count) if self.known_value(bound.index) != Some(0) => {
                        let count = self.uint(count);
                        let start = self.lower.pure(Spv::IMul, ir::TypeId::UINT, &[bound.index, count]);
                        self.lower.pure(Spv::IAdd, ir::TypeId::UINT, &[start, own])
                    }
                    _ => own,
                };
                self.bound(ty, Bound { index, data, ..bound }, range)
            }
            _ => {
                let base = self.operand(base);
                Term::of(ty, self.lower.element(base, index, range))
            }
        }
    }

    fn pick_components(&mut self, base: &Term, picks: &[u8], ty: Ty, range: TokenRange) -> Term {
        let Some(shape) = base.ty.shape() else { return Term::error(range) };
        let columns = shape.dims.grid().map(|grid| grid.1);
        if columns.is_none() && !matches!(base.form, Form::Parts(_)) {
            let components = std::array::from_fn(|index| picks.get(index).copied().unwrap_or(0));
            let swizzle =
                lower::Swizzle { components, count: NonZeroU8::new(picks.len() as u8).unwrap_or(NonZeroU8::MIN) };
            let whole = self.operand(base);
            return Term { is_literal: base.is_literal, ..Term::of(ty, self.lower.swizzle(whole, swizzle, range)) };
        }
        let cell = |&pick: &u8| {
            let row = columns.map(|columns| {
                self.part(base, (pick / columns).into(), Ty::Numeric(Shape::vector(shape.scalar, columns)))
            });
            self.part(row.as_ref().unwrap_or(base), (pick % columns.unwrap_or(4)).into(), Ty::scalar(shape.scalar))
                .at(range)
        };
        let cells: Rc<[Term]> = picks.iter().map(cell).collect();
        if cells.len() == 1 { cells[0].clone() } else { Term::new(ty, Form::Parts(cells), range) }
    }

    /// The term as a value. A list stays as it is.
    #[inline]
    pub fn read(&mut self, term: &Term) -> Term {
        match term.form {
            Form::Value(_) => term.clone(),
            Form::Place(place) => Term::of(term.ty, self.lower.read(place)),
            _ => self.read_by_parts(term),
        }
    }

    fn read_by_parts(&mut self, term: &Term) -> Term {
        let value = match (&term.form, self.part_types(term.ty)) {
            _ if term.ty == Ty::List => return term.clone(),
            (Form::Bits(word, bit, width), _) => {
                let (word, scalar) = (self.read(word).get(), self.ir(term.ty).as_scalar().unwrap_or(Scalar::U32));
                self.extract_bits(word, scalar, *bit, *width)
            }
            (Form::Bound(bound), _) if self.ir(term.ty) == super::HANDLE => {
                self.lower.compose(super::HANDLE, &[bound.first, bound.index])
            }
            (_, Some(types)) => {
                let mut values = Vec::with_capacity(types.len());
                for (index, ty) in types.into_iter().enumerate() {
                    let part = self.part(term, index, ty);
                    let part = self.cast(&part, ty);
                    if part.is_error() {
                        return part;
                    }
                    values.push(part.get());
                }
                self.assemble(term.ty, &values)
            }
            _ => {
                return self.fail(
                    codes::NOT_READABLE,
                    term.range,
                    format!("a `{}` can only be read part by part", self.name(term.ty)),
                );
            }
        };
        Term::value(term.ty, value, term.range)
    }

    /// `value` has been read, and has the target's type.
    pub fn write(&mut self, target: &Term, value: &Term) {
        match (&target.form, self.part_types(target.ty).filter(|_| target.place().is_none() && target.is_writable())) {
            _ if target.is_error() || value.is_error() => {}
            (Form::Place(place), _) if place.memory.contains(catalog::Memory::READ_ONLY) => {
                let error = self.report.error(
                    codes::NOT_WRITABLE,
                    target.range,
                    "this cannot be written: its buffer is read-only",
                );
                error.help("the name of a buffer that can be written starts with `RW`");
            }
            (Form::Place(place), _) if self.lower.check_writable(place) => self.lower.write(place, value.get()),
            (Form::Place(_), _) => {}
            (Form::Bits(word, bit, width), _) => {
                let old = self.read(word);
                let new = self.insert_bits(old.get(), value.get(), *bit, *width);
                self.write(word, &Term::value(word.ty, new, value.range));
            }
            (_, Some(types)) => {
                for (index, ty) in types.into_iter().enumerate() {
                    let (place, part) = (self.part(target, index, ty), self.part(value, index, ty));
                    let part = self.cast(&part, place.ty);
                    self.write(&place, &part);
                }
            }
            (Form::Bound(_), _) => {
                _ = self.fail(codes::NOT_WRITABLE, target.range, "this cannot be written: it is a uniform")
            }
            _ => {
                _ = self.fail(
                    codes::NOT_WRITABLE,
                    target.range,
                    "this cannot be written: it is a constant, a result, or a property without `set`",
                )
            }
        }
    }

    pub fn temporary(&mut self, ty: Ty, range: TokenRange) -> Term {
        let held = self.ir(ty);
        Term::of(ty, self.lower.temporary(held, range))
    }

    /// A variable of its own that starts with the term's value.
    pub fn copy(&mut self, term: &Term) -> Term {
        let (value, copy) = (self.read(term), self.temporary(term.ty, term.range));
        self.write(&copy, &value);
        copy
    }

    fn with_number(&mut self, operator: Operator, value: Value, number: i64) -> Value {
        let scalar = self.lower.type_of(value).as_scalar().unwrap_or(Scalar::U32);
        let number = self.integer(scalar, number, TokenRange::default()).get();
        self.lower.on_components(operator, value, number).unwrap_or(value)
    }

    pub(super) fn offset(&mut self, value: Value, by: u32) -> Value {
        if by == 0 { value } else { self.with_number(Operator::Add, value, by.into()) }
    }

    pub(super) fn extract_bits(&mut self, word: Value, to: Scalar, bit: u32, width: u32) -> Value {
        let bits = self.lower.type_of(word).as_scalar().map_or(32, Scalar::bits);
        let top = self.with_number(Operator::ShiftLeft, word, (bits - bit - width.max(1)).into());
        let top = self.lower.convert_value(top, Scalar::integer(bits, to.is_signed()));
        let field = self.with_number(Operator::ShiftRight, top, (bits - width.max(1)).into());
        self.lower.convert_value(field, to)
    }

    pub(super) fn insert_bits(&mut self, word: Value, field: Value, bit: u32, width: u32) -> Value {
        let scalar = self.lower.type_of(word).as_scalar().unwrap_or(Scalar::U32);
        let mask = (u64::MAX.checked_shr(64 - width).unwrap_or(0) << bit) as i64;
        let field = self.lower.convert_value(field, scalar);
        let field = self.with_number(Operator::ShiftLeft, field, bit.into());
        let (kept, field) =
            (self.with_number(Operator::BitAnd, word, !mask), self.with_number(Operator::BitAnd, field, mask));
        self.lower.on_components(Operator::BitOr, kept, field).unwrap_or(word)
    }

    /// What a pointer points to.
    pub fn dereference(&mut self, pointer: &Term, range: TokenRange) -> Term {
        let Ty::Pointer(target) = pointer.ty else { return Term::error(range) };
        let (target, pointer) = (self.types.first(target), self.operand(pointer));
        if target == Ty::Void {
            return self.fail(codes::BAD_TYPE, range, "a `void*` points to nothing that can be read or written");
        }
        let block = self.pointee(target);
        self.finish_pointees();
        let whole = self.lower.dereference(pointer, block);
        Term::of(target, if self.open_struct(target).is_some() { whole } else { self.lower.member(whole, 0, range) })
    }

    pub fn address_of(&mut self, term: &Term, range: TokenRange) -> Term {
        let place = term.place().filter(|place| place.swizzle.is_none());
        let Some(address) = place.and_then(|place| self.lower.address_of_place(place.value)) else {
            return self.unsupported(range, "addresses of what is not behind a pointer");
        };
        let ty = self.types.pointer(term.ty);
        self.cast(&Term::value(Ty::scalar(Scalar::U64), address, range), ty)
    }
}
