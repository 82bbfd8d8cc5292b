//! Structs and tuples: which member of the IR's struct each field is, and their values as a whole.

use std::rc::Rc;

use catalog::Scalar;
use ir::{Contents, Length, TypeId, Value};
use source::{Position, Symbol, TokenRange};

use super::{Code, Term};
use crate::shape::Dims;
use crate::types::{Field, FieldPosition, Record, Repr, Ty};

/// The most parts that a value is taken apart into.
pub const MOST_PARTS: u32 = 1 << 16;

const MOST_PARTS_IN_ALL: usize = 1 << 21;

impl Code<'_> {
    pub fn define_record(&mut self, ty: Ty, name: Symbol, at: Option<Position>, mut fields: Vec<Field>) {
        let (mut members, mut stored, mut slots) = (Vec::<ir::Member>::new(), Vec::<ir::Member>::new(), 0_u32);
        // How many bits of the latest member are taken, if it holds bit fields.
        let mut taken = None;
        for field in &mut fields {
            let mut own = self.ir(field.ty);
            if self.types.is_empty(field.ty) {
                continue;
            }
            if let Some((width, scalar)) = field.width.zip(own.as_scalar()) {
                let earlier = members.last().and_then(|word| word.ty.as_scalar()).map_or(0, Scalar::bits);
                own = TypeId::scalar(Scalar::integer(scalar.bits().max(earlier), false));
                if let Some(bit) = taken.filter(|bit| width > 0 && bit + width <= scalar.bits().max(earlier)) {
                    let (member, word) = (members.len() - 1, stored.len() - 1);
                    (members[member].ty, stored[word].ty, taken) = (own, own, Some(bit + width));
                    field.position =
                        FieldPosition { member: Some(member as u32), stored: Some(word as u32), slot: slots, bit };
                    continue;
                }
                own = TypeId::scalar(Scalar::integer(scalar.bits(), false));
            }
            let data = if field.width.is_some() { Some(own) } else { self.stored(field.ty) };
            field.position = FieldPosition {
                member: Some(members.len() as u32),
                stored: data.map(|_| stored.len() as u32),
                slot: slots,
                bit: 0,
            };
            (taken, slots) = (field.width, slots.saturating_add(self.types.slots(field.ty)));
            members.push(self.field_member(field, own));
            stored.extend(data.map(|data| self.field_member(field, data)));
        }
        let is_empty = members.is_empty();
        members.extend(is_empty.then(|| ir::Member::new(Symbol::EMPTY, TypeId::UINT)));
        let mut add = |members| self.lower.types_mut().add_struct(ir::Struct { at, ..ir::Struct::new(name, members) });
        let ir = add(members);
        let stored = if slots == 0 { Some(ir) } else { (!stored.is_empty()).then(|| add(stored)) };
        self.types
            .define(ty, Repr::Struct(Rc::new(Record { fields, ir, stored, slots, is_empty, is_transparent: false })));
    }

    pub fn define_transparent(&mut self, ty: Ty, field: Field) {
        let ir = self.ir(field.ty);
        let record =
            Record { fields: vec![field], ir, stored: Some(ir), slots: 0, is_empty: false, is_transparent: true };
        self.types.define(ty, Repr::Struct(Rc::new(record)));
    }

    pub fn is_transparent(&self, ty: Ty) -> bool {
        self.types.record(ty).is_some_and(|record| record.is_transparent)
    }

    pub fn field_member(&self, field: &Field, ty: TypeId) -> ir::Member {
        let at = field.decl.map(|decl| self.declarations[decl].at);
        ir::Member {
            offset: field.offset,
            is_precise: field.modifiers.contains(grammar::slang::ast::Modifiers::PRECISE),
            at,
            ..self.member(field.name, ty, field.is_row_major)
        }
    }

    /// The items must be complete.
    pub fn define_tuple(&mut self, ty: Ty, items: &[Ty]) {
        let fields = items.iter().map(|&item| Field::new(Symbol::EMPTY, item, self.settings.is_row_major)).collect();
        self.define_record(ty, self.symbol("Tuple"), None, fields);
    }

    /// The types of what one step leads to: fields, elements, rows or components. None for what has no such parts.
    pub fn part_types(&self, ty: Ty) -> Option<Vec<Ty>> {
        let parts = self.count_out_parts(ty)?;
        let (before, now) =
            (self.parts_spent.get(), self.parts_spent.get() + if ty.shape().is_some() { 0 } else { parts.len() });
        self.parts_spent.set(now);
        // A few lines can declare a type with more parts than any memory holds.
        if before <= MOST_PARTS_IN_ALL && now > MOST_PARTS_IN_ALL {
            let message = format!("the shader's values have more parts than the limit of {MOST_PARTS_IN_ALL}");
            self.report.error(catalog::codes::LIMIT, self.lower.function().at, message);
        }
        Some(parts)
    }

    fn count_out_parts(&self, ty: Ty) -> Option<Vec<Ty>> {
        (self.parts_spent.get() <= MOST_PARTS_IN_ALL || ty.shape().is_some()).then_some(())?;
        let (part, count) = match ty {
            Ty::Numeric(shape) => match shape.dims {
                Dims::Scalar => return None,
                Dims::Vector(length) => (Ty::scalar(shape.scalar), length.into()),
                Dims::Matrix(rows, columns) => {
                    (Ty::Numeric(crate::shape::Shape { dims: Dims::Vector(columns), ..shape }), rows.into())
                }
            },
            Ty::Array(element, Length::Fixed(count @ ..=MOST_PARTS)) => (self.types.first(element), count),
            _ => return Some(self.types.record(ty)?.fields.iter().map(|field| field.ty).collect()),
        };
        Some(vec![part; count as usize])
    }

    /// A value from one for each of its `part_types`.
    pub fn assemble(&mut self, ty: Ty, parts: &[Value]) -> Value {
        let whole = self.ir(ty);
        match (ty, self.types.record(ty)) {
            (Ty::Numeric(_), _) if parts.len() == 1 => parts[0],
            (_, Some(record)) if record.is_transparent => parts[0],
            (_, Some(record)) if record.is_empty => self.lower.module_mut().constants.null(whole).into(),
            (_, Some(record))
                if record.fields.iter().any(|field| field.width.is_some() || field.position.member.is_none()) =>
            {
                let mut members: Vec<Value> = Vec::new();
                for (field, &part) in record.fields.iter().zip(parts) {
                    let FieldPosition { member: Some(member), bit, .. } = field.position else { continue };
                    let word = self.lower.types().part(whole, member);
                    members.resize(member as usize + 1, self.lower.module_mut().constants.null(word).into());
                    let slot = &mut members[member as usize];
                    *slot = field.width.map_or(part, |width| self.insert_bits(*slot, part, bit, width));
                }
                self.lower.compose(whole, &members)
            }
            _ => self.lower.compose(whole, parts),
        }
    }

    /// The size and the alignment that Slang's `sizeof` gives: a `bool` has one byte, and no padding ends a struct.
    pub fn slang_extent(&mut self, ty: Ty) -> (u64, u64) {
        let held = self.ir(ty);
        match ty {
            _ if self.types.is_empty(ty) => (0, 1),
            _ if !self.lower.types().contents(held).contains(Contents::BOOL) || self.leaf_count(ty).is_none() => {
                self.natural_extent(ty)
            }
            Ty::Numeric(shape) => (shape.dims.count().into(), 1),
            _ => self.part_types(ty).into_iter().flatten().fold((0, 1), |(end, most), part| {
                let (size, alignment) = self.slang_extent(part);
                (end.next_multiple_of(alignment) + size, most.max(alignment))
            }),
        }
    }

    pub fn zero(&mut self, ty: Ty, range: TokenRange) -> Term {
        let held = self.ir(ty);
        let value = match self.part_types(ty) {
            _ if held.is_error() => return Term::error(range),
            _ if ty == Ty::Void => return Term::marker(ty, range),
            // No constant is a pointer.
            _ if !self.lower.types().contents(held).contains(Contents::REFERENCE) => {
                self.lower.module_mut().constants.null(held).into()
            }
            Some(parts) => {
                let parts: Vec<Value> = parts.into_iter().map(|part| self.zero(part, range).get()).collect();
                self.assemble(ty, &parts)
            }
            None if matches!(ty, Ty::Pointer(_)) => {
                let address = self.integer(Scalar::U64, 0, range).get();
                self.lower.pure(spirv::Op::ConvertUToPtr, held, &[address])
            }
            None => return self.unsupported(range, "zeros for such an array of pointers"),
        };
        Term::value(ty, value, range)
    }
}
