//! From the handle of a resource to its descriptor, and to what is in that.

use std::rc::Rc;

use catalog::{BuiltinType, Memory, Packing};
use ir::{GlobalId, Length, TypeId, Value};
use lower::{Operand, Operator};
use source::{Symbol, TokenRange};

use super::{Bound, Code, Form, Term, block};
use crate::types::{Container, Resource, Rules, Ty};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum BlockKey {
    Elements(Ty, Rules, Memory),
    Contents(Ty, Rules, bool),
    Counter,
}

/// A value whose parts are inputs or outputs of their own.
#[derive(Clone, Debug)]
pub enum Scatter {
    /// With the element of it that is meant, and an input to take away from it.
    Variable {
        place: Operand,
        ty: Ty,
        element: Option<u32>,
        base: Option<Operand>,
    },
    Parts(Ty, Vec<Scatter>),
    Transposed(Ty, Box<Scatter>),
}

impl Code<'_> {
    /// The term for a part of a global, which is a plain place unless there are resources in it.
    pub fn bound(&mut self, ty: Ty, bound: Bound, range: TokenRange) -> Term {
        match bound.data {
            Some(data) if self.types.slots(ty) == 0 && !self.lower.types().is_block(data.ty) => {
                Term::of(ty, data).at(range)
            }
            _ => Term::new(ty, Form::Bound(Rc::new(bound)), range),
        }
    }

    pub(super) fn handle(&mut self, term: &Term) -> Bound {
        if let Form::Bound(bound) = &term.form {
            return **bound;
        }
        let handle = self.read(term).get();
        Bound { first: self.lower.extract(handle, 0), index: self.lower.extract(handle, 1), data: None }
    }

    /// Reports the members whose offsets put them on top of others, in a struct and in all that it holds.
    fn check_overlaps(&self, block: TypeId, packing: Packing) {
        let (module, rules) = (self.lower.module(), ir::layout::Rules { packing, row_major: false });
        let (mut layouts, mut waiting, mut seen) =
            (ir::layout::Layouts::default(), vec![block], rustc_hash::FxHashSet::default());
        while let Some(ty) = waiting.pop() {
            let ir::Type::Struct(id) = module.types.get(module.types.innermost(ty)) else { continue };
            let members = &module.types.structs[id].members;
            waiting
                .extend(members.iter().map(|member| member.ty).filter(|&ty| ty.numeric().is_none() && seen.insert(ty)));
            if members.iter().all(|member| member.offset.is_none()) {
                continue;
            }
            let offsets = layouts.of_struct(module, id, rules);
            let range = |(index, member): (usize, &ir::Member)| {
                (offsets.offsets[index], layouts.member_extent(module, id, index, rules).size, member.at.unwrap_or(0))
            };
            let mut ranges: Vec<(u64, u64, source::Position)> = members.iter().enumerate().map(range).collect();
            ranges.sort_unstable_by_key(|range| (range.0, range.2));
            for pair in ranges.windows(2).filter(|pair| pair[1].0 < pair[0].0.saturating_add(pair[0].1)) {
                let (earlier, later) = (pair[0].2.min(pair[1].2), pair[0].2.max(pair[1].2));
                let message = format!(
                    "`{}` overlaps `{}` at offset {}",
                    self.report.text(later),
                    self.report.text(earlier),
                    pair[1].0
                );
                self.report.conflict(catalog::codes::OVERLAP, later, message, earlier, "the other member");
            }
        }
    }

    fn block_type(
        &mut self,
        key: BlockKey,
        name: Symbol,
        members: impl FnOnce(&mut Self) -> Vec<ir::Member>,
    ) -> TypeId {
        if let Some(&known) = self.blocks.get(&key) {
            return known;
        }
        let kind = match key {
            BlockKey::Elements(_, packing, _) => block(packing.packing, true),
            BlockKey::Contents(_, packing, is_storage) => block(packing.packing, is_storage),
            BlockKey::Counter => block(Packing::Std430, true),
        };
        let definition = ir::Struct { block: Some(kind), ..ir::Struct::new(name, members(self)) };
        let ty = self.lower.types_mut().add_struct(definition);
        self.check_overlaps(ty, kind.packing.unwrap_or(Packing::Scalar));
        self.blocks.insert(key, ty);
        ty
    }

    /// A block of any members. A storage buffer can only be read.
    pub fn new_block(
        &mut self,
        name: Symbol,
        mut members: Vec<ir::Member>,
        packing: Packing,
        is_storage: bool,
    ) -> TypeId {
        members.iter_mut().for_each(|member| member.memory.set(Memory::READ_ONLY, is_storage));
        let ty = self
            .lower
            .types_mut()
            .add_struct(ir::Struct { block: Some(block(packing, is_storage)), ..ir::Struct::new(name, members) });
        self.check_overlaps(ty, packing);
        ty
    }

    fn elements_type(&mut self, element: Ty, packing: Rules, is_writable: bool) -> TypeId {
        let (memory, name) = if is_writable { (Memory::empty(), "RWBuffer") } else { (Memory::READ_ONLY, "Buffer") };
        self.block_type(BlockKey::Elements(element, packing, memory), self.symbol(name), |this| {
            let element = this.ir(element);
            let array = this.lower.types_mut().array(element, Length::Runtime);
            vec![ir::Member { memory, ..this.member(this.symbol("data"), array, packing.is_row_major) }]
        })
    }

    pub fn counter_type(&mut self) -> TypeId {
        self.block_type(BlockKey::Counter, self.symbol("Counter"), |this| {
            vec![this.member(this.symbol("count"), TypeId::INT, false)]
        })
    }

    /// A struct gives the block its members, and anything else is its only member.
    pub fn contents_type(&mut self, contents: Ty, packing: Rules, is_storage: bool) -> Option<TypeId> {
        let stored = self.stored(contents)?;
        let definition = self.lower.types().as_struct(stored).cloned();
        let name = definition.as_ref().map_or(self.symbol("Constants"), |definition| definition.name);
        Some(self.block_type(BlockKey::Contents(contents, packing, is_storage), name, |this| {
            let only = || vec![this.member(this.symbol("value"), stored, packing.is_row_major)];
            let members = definition.map_or_else(only, |definition| definition.members);
            let memory = if is_storage { Memory::READ_ONLY } else { Memory::empty() };
            members.into_iter().map(|member| ir::Member { memory, ..member }).collect()
        }))
    }

    /// Without the format of an image. None for a buffer that has only resources in it.
    pub fn descriptor_type(&mut self, resource: Resource) -> Option<TypeId> {
        match resource {
            Resource::Image(image, _) => Some(TypeId::builtin(BuiltinType::image(image))),
            Resource::Opaque(ty) => Some(ty),
            Resource::Elements { element, is_writable, packing, .. } => {
                Some(self.elements_type(element, packing, is_writable))
            }
            Resource::Contents(contents, container, packing) => {
                self.contents_type(contents, packing, container == Container::Storage)
            }
        }
    }

    fn resolve(&mut self, Bound { first, index, .. }: Bound, ty: TypeId, range: TokenRange) -> Operand {
        let is_uniform = !self.settings.has_divergent_indices || index.as_const().is_some();
        let known = self
            .known_value(first)
            .filter(|&number| number > 0 && is_uniform)
            .map(|number| GlobalId::new(number as usize));
        self.needs_legalizing |= known.is_none();
        self.lower.descriptor(known, [first, index], ty, range)
    }

    /// The place of the descriptor of a resource.
    pub fn descriptor(&mut self, term: &Term) -> Operand {
        let Some(ty) = self.types.resource(term.ty).and_then(|resource| self.descriptor_type(resource)) else {
            return Operand::error(term.range);
        };
        let handle = self.handle(term);
        self.resolve(handle, ty, term.range)
    }

    /// What is in a constant buffer or a parameter block.
    pub fn contents(&mut self, term: &Term) -> Term {
        let Some(resource @ Resource::Contents(contents, ..)) = self.types.resource(term.ty) else {
            return term.clone();
        };
        let handle = self.handle(term);
        let block = match handle.data {
            Some(block) => Some(block),
            None => self.descriptor_type(resource).map(|ty| self.resolve(handle, ty, term.range)),
        };
        let first = self.offset(handle.first, 1);
        self.in_block(contents, Bound { first, data: block, ..handle }, term.range)
    }

    /// `bound` has the place of a block that `contents_type` has made.
    pub fn in_block(&mut self, contents: Ty, bound: Bound, range: TokenRange) -> Term {
        let is_struct = self.types.record(contents).is_some() && !self.is_transparent(contents);
        let data = bound.data.map(|block| if is_struct { block } else { self.lower.member(block, 0, range) });
        self.bound(contents, Bound { data, ..bound }, range)
    }

    /// The array in a buffer, or a `view` of its bytes as an array of another type.
    pub fn elements(&mut self, buffer: &Term, view: Option<Ty>) -> Term {
        let Some(Resource::Elements { element, is_writable, packing, .. }) = self.types.resource(buffer.ty) else {
            return Term::error(buffer.range);
        };
        let (element, handle) = (view.unwrap_or(element), self.handle(buffer));
        if self.types.slots(element) > 0 {
            return self.unsupported(buffer.range, "buffers whose elements hold resources");
        }
        let (ty, array) =
            (self.elements_type(element, packing, is_writable), self.types.array(element, Length::Runtime));
        let block = self.resolve(handle, ty, buffer.range);
        Term::of(array, self.lower.member(block, 0, buffer.range))
    }

    pub fn counter(&mut self, buffer: &Term) -> Term {
        let (handle, ty) = (self.handle(buffer), self.counter_type());
        let first = self.offset(handle.first, 1);
        let block = self.resolve(Bound { first, ..handle }, ty, buffer.range);
        Term::of(Ty::INT, self.lower.member(block, 0, buffer.range))
    }

    fn cells_of_transposed(&mut self, swapped: &Term, ty: Ty) -> Term {
        let parts = |this: &mut Self, whole: &Term| -> Vec<Term> {
            this.part_types(whole.ty)
                .into_iter()
                .flatten()
                .enumerate()
                .map(|(index, ty)| this.part(whole, index, ty))
                .collect()
        };
        let columns: Vec<Vec<Term>> = parts(self, swapped).iter().map(|column| parts(self, column)).collect();
        let row = |(index, ty): (usize, Ty)| {
            Term::new(
                ty,
                Form::Parts(columns.iter().filter_map(|column| column.get(index).cloned()).collect()),
                swapped.range,
            )
        };
        Term::new(
            ty,
            Form::Parts(self.part_types(ty).into_iter().flatten().enumerate().map(row).collect()),
            swapped.range,
        )
    }

    /// The places of a value's parts. Where those are arrays, there is an index into them.
    pub fn gather(&mut self, scatter: &Scatter, index: Option<Value>, range: TokenRange) -> Term {
        let (&place, &ty, element, base) = match scatter {
            Scatter::Variable { place, ty, element, base } => (place, ty, element, base),
            Scatter::Transposed(ty, inner) => {
                let swapped = self.gather(inner, index, range);
                return self.cells_of_transposed(&swapped, *ty);
            }
            Scatter::Parts(ty, parts) => {
                return Term::new(
                    *ty,
                    Form::Parts(parts.iter().map(|part| self.gather(part, index, range)).collect()),
                    range,
                );
            }
        };
        let indices = index.into_iter().chain(element.map(|element| self.uint(element)));
        let place = indices.fold(place, |whole, index| {
            self.lower.element(whole, Operand::value(index, self.lower.type_of(index), range), range)
        });
        let Some(base) = *base else { return Term::of(ty, place).at(range) };
        let [own, base] = [place, base].map(|input| self.lower.read(input).value);
        let base = self.lower.convert_value(base, place.ty.as_scalar().unwrap_or(catalog::Scalar::U32));
        Term::value(ty, self.lower.on_components(Operator::Subtract, own, base).unwrap_or(own), range)
    }
}
