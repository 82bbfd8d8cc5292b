//! Loads and stores: their memory operands, and the conversion between layouts.

use catalog::{Construct, Memory, Numeric, Scalar};
use ir::{Contents, Inst, Type, TypeId, Value};
use spirv::{MemoryAccess, Op as Spv, StorageClass as Class};

use super::Body;
use super::place::Place;
use crate::Problem;
use crate::declare::Layout;

/// Without `OpCopyLogical`, a copy between layouts takes instructions for each part.
const MOST_PARTS_COPIED: usize = 1 << 18;

/// A mask and up to two operands.
type AccessOperands = ([u32; 3], usize);

impl Body<'_, '_> {
    #[inline]
    pub(super) fn load(&mut self, inst: &Inst, from: Value) -> u32 {
        if matches!(from, Value::Local(_)) && inst.memory.is_empty() {
            let (pointer, ty) = (self.value(from), self.declared.ty(inst.ty));
            return self.compute(Spv::Load, ty, &[pointer]);
        }
        let (mut place, pointer) = (self.place(from), self.pointer(from));
        if inst.flags.contains(ir::InstFlags::SWIZZLED) && place.address_bits != 0 {
            place.address_bits |= self.declared.module.types.contents(place.ty).largest_scalar();
        }
        self.declared.requirements.note(Construct::Read(place.class));
        let (access, length) = self.access_operands(&place, inst.memory, Value::ReadAccess);
        let (ty, id) = (self.declared.physical(place.ty, place.layout), self.declared.new_id());
        self.require_for_copy(place.ty);
        self.code.add_with_tail(Spv::Load, &[ty, id, pointer], &access[..length]);
        self.relayout(id, place.ty, place.layout, None)
    }

    pub(super) fn store(&mut self, inst: &Inst, to: Value, value: Value) -> u32 {
        let (place, value) = (self.place(to), self.value(value));
        let (value, pointer) = (self.relayout(value, place.ty, None, place.layout), self.pointer(to));
        let (access, length) = self.access_operands(&place, inst.memory, Value::WriteAccess);
        self.require_for_copy(place.ty);
        self.code.add_with_tail(Spv::Store, &[pointer, value], &access[..length]);
        0
    }

    /// The capabilities for storing 8- and 16-bit types do not cover whole structs and arrays of them.
    #[inline]
    fn require_for_copy(&mut self, ty: TypeId) {
        if ty.numeric().is_none() {
            self.declared.requirements.arithmetic(self.declared.module.types.contents(ty));
        }
    }

    pub(super) fn intrinsic_access(&mut self, inst: &Inst, direction: Value, words: &mut Vec<u32>) {
        let in_memory = |operand: &&Value| self.function.is_place(**operand) && is_shared(&self.place(**operand));
        let place = self.operands_of(inst).iter().find(in_memory).map(|&pointer| {
            // An element's offset does not count: the cooperative types make the shader keep it aligned.
            let block = self.place(self.function.root(pointer));
            Place { address_bits: block.address_bits.min(16), ..self.place(pointer) }
        });
        let (access, length) = place.map_or(([0; 3], 1), |place| self.access_operands(&place, inst.memory, direction));
        words.extend_from_slice(&access[..length.max(1)]);
    }

    #[inline]
    fn access_operands(&mut self, place: &Place, memory: Memory, direction: Value) -> AccessOperands {
        if memory.is_empty() && place.address_bits == 0 {
            return ([0; 3], 0);
        }
        let (mut mask, mut words, mut length) = (MemoryAccess::NONE, [0; 3], 1);
        if place.address_bits != 0 {
            mask |= MemoryAccess::ALIGNED;
            (words[1], length) = (self.alignment(place), 2);
        }
        let is_handle = place.class == Class::UniformConstant;
        if self.declared.module.uses_memory_model() && !is_handle {
            mask.set(MemoryAccess::VOLATILE, memory.contains(Memory::VOLATILE));
            let scope = ir::coherence_scope(memory).filter(|_| is_shared(place));
            let is_non_private = scope.is_some() || is_shared(place) && memory.contains(Memory::NON_PRIVATE);
            mask.set(MemoryAccess::NON_PRIVATE_POINTER, is_non_private);
            if let Some(scope) = scope {
                let is_read = direction == Value::ReadAccess;
                mask |= if is_read { MemoryAccess::MAKE_POINTER_VISIBLE } else { MemoryAccess::MAKE_POINTER_AVAILABLE };
                (words[length], length) = (self.access_scope(scope), length + 1);
            }
        }
        mask.set(MemoryAccess::NONTEMPORAL, memory.contains(Memory::NON_TEMPORAL) && !is_handle);
        words[0] = mask.bits();
        (words, if mask.is_empty() { 0 } else { length })
    }

    /// Vulkan wants at least the size of the largest scalar. As in glslang, a reference is taken to have its own.
    fn alignment(&mut self, place: &Place) -> u32 {
        let (types, promised) = (&self.declared.module.types, 1 << place.address_bits.trailing_zeros());
        let contents = types.contents(place.ty);
        let needed = (contents - Contents::REFERENCE).largest_scalar();
        if needed > promised {
            self.declared.refuse(Problem::Misaligned { needed, promised });
        }
        let is_reference = matches!(types.get(place.ty), Type::Reference(_));
        contents.largest_scalar().max(if is_reference { 1 } else { promised })
    }

    /// Converts a value from the physical type of one layout to that of another. One of them is `None`.
    #[inline]
    fn relayout(&mut self, value: u32, ty: TypeId, from: Layout, to: Layout) -> u32 {
        match ty.numeric() {
            _ if from == to => value,
            Some(numeric) if numeric.scalar == Scalar::Bool => self.relayout_bool(value, numeric, to.is_some()),
            Some(_) => value,
            None => self.relayout_composite(value, ty, from, to),
        }
    }

    fn relayout_bool(&mut self, value: u32, shape: Numeric, is_stored: bool) -> u32 {
        let stored = shape.with(Scalar::U32);
        let mut filled = |number| self.declared.numeric_constant(stored, &[number; 4][..shape.rows.into()]);
        let zero = filled(0);
        if is_stored {
            let (one, ty) = (filled(1), self.declared.ty(TypeId::of(stored)));
            return self.compute(Spv::Select, ty, &[value, one, zero]);
        }
        let ty = self.declared.ty(TypeId::of(shape));
        self.compute(Spv::INotEqual, ty, &[value, zero])
    }

    fn relayout_composite(&mut self, value: u32, ty: TypeId, from: Layout, to: Layout) -> u32 {
        let module = self.declared.module;
        let target = self.declared.physical(ty, to);
        if self.declared.physical(ty, from) == target {
            return value;
        }
        if self.declared.can_copy_logically(ty) {
            return self.compute(Spv::CopyLogical, target, &[value]);
        }
        let count = module.types.part_count(ty).or_else(|| module.long_vector_length(ty));
        let parts = count.map_or(usize::MAX, |_| module.types.leaves(ty).try_into().unwrap_or(usize::MAX));
        self.declared.limit("parts in one copy between layouts", parts, MOST_PARTS_COPIED);
        let mut converted = Vec::new();
        for index in (0..count.unwrap_or(0)).take_while(|_| parts <= MOST_PARTS_COPIED) {
            let inside = |layout: Layout| match module.types.get(ty) {
                Type::Struct(id) => layout.map(|rules| rules.for_member(module, id, index as usize)),
                _ => layout,
            };
            let part = module.types.part(ty, index);
            let part_type = self.declared.physical(part, inside(from));
            let extracted = self.compute(Spv::CompositeExtract, part_type, &[value, index]);
            converted.push(self.relayout(extracted, part, inside(from), inside(to)));
        }
        self.declared.requirements.arithmetic(module.types.contents(ty));
        self.compute(Spv::CompositeConstruct, target, &converted)
    }
}

/// Whether other invocations can see the place, so that the memory model applies to it.
fn is_shared(place: &Place) -> bool {
    [Class::Uniform, Class::Workgroup, Class::StorageBuffer, Class::PhysicalStorageBuffer]
        .iter()
        .any(|class| place.class == *class)
}
