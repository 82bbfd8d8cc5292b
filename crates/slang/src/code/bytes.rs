//! Values as bytes: their sizes, their loads from and stores to raw buffers, and `bit_cast`. All of these use the
//! natural layout, in which each scalar is aligned to its own size.

use catalog::{Packing, Scalar, codes};
use ir::layout::{Layouts, Rules};
use ir::{Contents, TypeId, Value};
use lower::Operator;
use source::TokenRange;
use spirv::Op as Spv;

use super::{Code, Step, Term};
use crate::shape::{Dims, Shape};
use crate::types::Ty;

const NATURAL: Rules = Rules { packing: Packing::Scalar, row_major: false };

/// An unsigned integer of at most 32 bits, and its offset in bytes.
#[derive(Clone, Copy)]
struct Piece {
    offset: u32,
    scalar: Scalar,
}

fn unsigned(ty: TypeId) -> Scalar {
    Scalar::integer(ty.as_scalar().map_or(64, Scalar::bits), false)
}

impl Code<'_> {
    /// The size and the alignment.
    pub fn natural_extent(&mut self, ty: Ty) -> (u64, u64) {
        self.extent(ty, crate::types::Rules { packing: Packing::Scalar, is_row_major: self.settings.is_row_major })
    }

    pub fn extent(&mut self, ty: Ty, rules: crate::types::Rules) -> (u64, u64) {
        let (held, rules) = (self.ir(ty), Rules { packing: rules.packing, row_major: !rules.is_row_major });
        let extent = Layouts::default().extent(self.lower.module(), held, rules);
        (extent.size.min(u32::MAX.into()), extent.alignment)
    }

    /// Where the last scalar of a value ends.
    pub fn unpadded_size(&mut self, ty: Ty, packing: Packing) -> u64 {
        let (mut held, mut start) = (self.ir(ty), 0_u64);
        let (module, mut layouts, rules) =
            (self.lower.module(), Layouts::default(), Rules { packing, row_major: !self.settings.is_row_major });
        while let Some(last) =
            module.types.part_count(held).filter(|_| held.numeric().is_none()).and_then(|count| count.checked_sub(1))
        {
            start = start.saturating_add(match module.types.get(held) {
                ir::Type::Struct(id) => layouts.of_struct(module, id, rules).offsets[last as usize],
                _ => layouts.extent(module, held, rules).stride.saturating_mul(last.into()),
            });
            held = module.types.part(held, last);
        }
        start.saturating_add(layouts.extent(module, held, rules).size)
    }

    /// The IR's type of a value that is nothing but a bounded number of bytes.
    fn plain(&mut self, ty: Ty, at: TokenRange) -> Option<TypeId> {
        let held = self.ir(ty);
        let is_plain = self.leaf_count(ty).is_some()
            && self.types.slots(ty) == 0
            && !matches!(ty, Ty::Void | Ty::String | Ty::List | Ty::None | Ty::Null);
        let is_plain = is_plain && !self.lower.types().contents(held).intersects(Contents::OPAQUE | Contents::ERROR);
        if !is_plain && ty != Ty::Error {
            self.report.error(
                codes::BAD_TYPE,
                at,
                format!("`{}` is not plain data of a known, modest size", self.name(ty)),
            );
        }
        is_plain.then_some(held)
    }

    /// The offset of each part of a composite, with the order of the matrices in it.
    fn part_offsets(&mut self, ty: TypeId, is_row_major: bool) -> Vec<(u32, bool)> {
        let (module, mut layouts) = (self.lower.module(), Layouts::default());
        if let ir::Type::Struct(id) = module.types.get(ty) {
            let layout = layouts.of_struct(module, id, NATURAL);
            return layout
                .offsets
                .iter()
                .zip(&module.types.structs[id].members)
                .map(|(&at, member)| (at as u32, !member.row_major))
                .collect();
        }
        let stride = layouts.extent(module, ty, NATURAL).stride as u32;
        (0..module.types.part_count(ty).unwrap_or(0)).map(|index| (index * stride, is_row_major)).collect()
    }

    /// The type in which a column-major matrix is laid out like a row-major one.
    fn transposed(ty: TypeId, is_row_major: bool) -> Option<TypeId> {
        let own = ty.numeric().filter(|own| own.is_matrix() && !is_row_major)?;
        Some(TypeId::of(catalog::Numeric { rows: own.columns, columns: own.rows, ..own }))
    }

    fn join_pieces(
        &mut self,
        ty: TypeId,
        (offset, is_row_major): (u32, bool),
        source: &mut dyn FnMut(&mut Self, Piece) -> Value,
    ) -> Value {
        if let Some(swapped) = Self::transposed(ty, is_row_major) {
            let value = self.join_pieces(swapped, (offset, true), source);
            return self.lower.pure(Spv::Transpose, ty, &[value]);
        }
        if ty.as_scalar().is_none() && !self.lower.types().is_reference(ty) {
            let mut parts = Vec::new();
            for (index, (at, order)) in (0..).zip(self.part_offsets(ty, is_row_major)) {
                parts.push(self.join_pieces(self.lower.types().part(ty, index), (offset + at, order), source));
            }
            return self.lower.compose(ty, &parts);
        }
        let bits = match unsigned(ty) {
            Scalar::U64 => {
                let halves = self.join_pieces(TypeId::vector(Scalar::U32, 2), (offset, true), source);
                self.lower.pure(Spv::Bitcast, TypeId::scalar(Scalar::U64), &[halves])
            }
            scalar => source(self, Piece { offset, scalar }),
        };
        match ty.as_scalar() {
            Some(scalar) if scalar.is_float() => self.lower.pure(Spv::Bitcast, ty, &[bits]),
            Some(scalar) => self.lower.convert_value(bits, scalar),
            None => self.lower.pure(Spv::ConvertUToPtr, ty, &[bits]),
        }
    }

    fn split_into_pieces(
        &mut self,
        value: Value,
        (offset, is_row_major): (u32, bool),
        pieces: &mut Vec<(Piece, Value)>,
    ) {
        let ty = self.lower.type_of(value);
        if let Some(swapped) = Self::transposed(ty, is_row_major) {
            let value = self.lower.pure(Spv::Transpose, swapped, &[value]);
            return self.split_into_pieces(value, (offset, true), pieces);
        }
        let (scalar, held) = (unsigned(ty), TypeId::scalar(unsigned(ty)));
        let bits = match ty.as_scalar() {
            Some(own) if own.is_float() => self.lower.pure(Spv::Bitcast, held, &[value]),
            Some(_) => self.lower.convert_value(value, scalar),
            None if self.lower.types().is_reference(ty) => self.lower.pure(Spv::ConvertPtrToU, held, &[value]),
            None => {
                for (index, (at, order)) in (0..).zip(self.part_offsets(ty, is_row_major)) {
                    let part = self.lower.extract(value, index);
                    self.split_into_pieces(part, (offset + at, order), pieces);
                }
                return;
            }
        };
        if scalar != Scalar::U64 {
            return pieces.push((Piece { offset, scalar }, bits));
        }
        let halves = self.lower.pure(Spv::Bitcast, TypeId::vector(Scalar::U32, 2), &[bits]);
        self.split_into_pieces(halves, (offset, true), pieces);
    }

    /// The element of a raw buffer's view that has its first byte at `address`.
    pub fn raw_place(&mut self, buffer: &Term, address: Value, ty: Ty) -> Term {
        let shift = self.natural_extent(ty).0.max(1).ilog2();
        let shift = self.uint(shift);
        let index = self.lower.on_components(Operator::ShiftRight, address, shift).unwrap_or(address);
        let elements = self.elements(buffer, Some(ty));
        self.step(&elements, Step::Element(index), ty, buffer.range)
    }

    pub fn load_raw(&mut self, buffer: &Term, address: Value, ty: Ty, range: TokenRange) -> Term {
        let Some(held) = self.plain(ty, range) else { return Term::error(range) };
        let mut load = |this: &mut Self, Piece { offset, scalar }| {
            let address = this.offset(address, offset);
            let place = this.raw_place(buffer, address, Ty::scalar(scalar));
            this.read(&place).get()
        };
        Term::value(ty, self.join_pieces(held, (0, self.settings.is_row_major), &mut load), range)
    }

    /// `value` has been read.
    pub fn store_raw(&mut self, buffer: &Term, address: Value, value: &Term) {
        let mut pieces = Vec::new();
        if self.plain(value.ty, value.range).is_some() {
            self.split_into_pieces(value.get(), (0, self.settings.is_row_major), &mut pieces);
        }
        for (Piece { offset, scalar }, bits) in pieces {
            let address = self.offset(address, offset);
            let place = self.raw_place(buffer, address, Ty::scalar(scalar));
            self.write(&place, &Term::value(place.ty, bits, value.range));
        }
    }

    /// `value` has been read. Unless the sizes `must_agree`, bytes are dropped or zeros added.
    pub fn reinterpret(&mut self, value: &Term, to: Ty, must_agree: bool, range: TokenRange) -> Term {
        let Some((own, held)) = self.plain(value.ty, value.range).zip(self.plain(to, range)) else {
            return Term::error(range);
        };
        let [size, wanted] = [value.ty, to].map(|ty| self.natural_extent(ty));
        let is_padded_alike = size.0.next_multiple_of(size.1) == wanted.0.next_multiple_of(wanted.1);
        if must_agree && size.0 != wanted.0 && !is_padded_alike {
            let message =
                format!("`{}` has {} bytes, but `{}` has {}", self.name(value.ty), size.0, self.name(to), wanted.0);
            return self.fail(codes::TYPE_MISMATCH, range, message);
        }
        let is_direct = |ty: Ty| matches!(ty, Ty::Numeric(Shape { scalar, dims: Dims::Scalar | Dims::Vector(_) }) if scalar != Scalar::Bool);
        if own == held || size.0 == wanted.0 && is_direct(value.ty) && is_direct(to) {
            return Term::value(
                to,
                if own == held { value.get() } else { self.lower.pure(Spv::Bitcast, held, &[value.get()]) },
                range,
            );
        }
        let (mut pieces, mut words) = (Vec::new(), vec![None; size.0.max(wanted.0).div_ceil(4) as usize]);
        self.split_into_pieces(value.get(), (0, true), &mut pieces);
        let zero = self.uint(0);
        for (Piece { offset, scalar }, bits) in pieces {
            let word = &mut words[offset as usize / 4];
            *word = Some(if scalar == Scalar::U32 {
                bits
            } else {
                self.insert_bits(word.unwrap_or(zero), bits, offset % 4 * 8, scalar.bits())
            });
        }
        let mut take = |this: &mut Self, Piece { offset, scalar }| {
            let word = words[offset as usize / 4].unwrap_or(zero);
            if scalar == Scalar::U32 { word } else { this.extract_bits(word, scalar, offset % 4 * 8, scalar.bits()) }
        };
        Term::value(to, self.join_pieces(held, (0, true), &mut take), range)
    }
}
