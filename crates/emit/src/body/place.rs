//! Places. A run of accesses becomes one `OpAccessChain` when its pointer is needed, and gathers the
//! layout, the alignment and non-uniformity on the way.

use catalog::spv::StorageClass;
use catalog::{Dim, Generic, ImageKind};
use ir::{Inst, InstFlags, Op, Type, TypeId, Value};
use smallvec::SmallVec;
use spirv::{Capability, Op as Spv, StorageClass as Class};

use super::Body;
use crate::declare::Layout;

#[derive(Clone, Copy)]
pub struct Place {
    pub class: StorageClass,
    pub ty: TypeId,
    pub layout: Layout,
    /// For memory behind a reference: all that has been added to the address, "or"ed together.
    pub address_bits: u32,
    pub is_non_uniform: bool,
    /// The id of the pointer, and the block in which it was computed.
    pub cached: Option<(u32, u32)>,
}

impl Body<'_, '_> {
    pub(super) fn place(&self, value: Value) -> Place {
        let class = match value {
            Value::Inst(id) => return self.places[self.results[id.index()] as usize],
            Value::Global(id) => self.declared.class(self.declared.module.globals[id].class),
            Value::Param(index) => self.function.params[index as usize].class.unwrap_or(Class::Function.into()),
            _ => Class::Function.into(),
        };
        Place { class, ty: self.type_of(value), layout: None, address_bits: 0, is_non_uniform: false, cached: None }
    }

    fn add_place(&mut self, place: Place) -> u32 {
        self.places.push(place);
        self.places.len() as u32 - 1
    }

    pub(super) fn deref(&mut self, inst: &Inst) -> u32 {
        if self.operands_of(inst).len() > 1 {
            let class = self.declared.buffer_class(inst.ty).unwrap_or(Class::UniformConstant).into();
            if inst.flags.contains(InstFlags::NON_UNIFORM) && class != Class::UniformConstant {
                self.require_descriptor_indexing(class, inst.ty, true);
            }
            let contents = self.declared.module.types.contents(inst.ty);
            self.declared.requirements.storage(class, class == Class::StorageBuffer, contents);
            return self.add_place(Place {
                class,
                ty: inst.ty,
                layout: None,
                address_bits: 0,
                is_non_uniform: false,
                cached: None,
            });
        }
        let block = self.declared.module.types.as_struct(inst.ty).and_then(|definition| definition.block);
        let (class, address_bits) = (Class::PhysicalStorageBuffer.into(), block.map_or(16, |block| block.alignment));
        let is_non_uniform = inst.flags.contains(InstFlags::NON_UNIFORM);
        self.add_place(Place { class, ty: inst.ty, layout: None, address_bits, is_non_uniform, cached: None })
    }

    pub(super) fn access(&mut self, inst: &Inst, base: Value, index: Value) -> u32 {
        let (module, outer) = (self.declared.module, self.place(base));
        let is_non_uniform = inst.flags.contains(InstFlags::NON_UNIFORM);
        let mut place =
            Place { ty: inst.ty, is_non_uniform: outer.is_non_uniform || is_non_uniform, cached: None, ..outer };
        let mut offset = 0;
        if let (Type::Struct(id), Value::Literal(index)) = (module.types.get(outer.ty), index) {
            let (index, rules) = (index as usize, self.declared.effective_layout(outer.ty, outer.layout));
            let member = &module.types.structs[id].members[index];
            self.declared.requirements.needs(member.needs);
            if let Some(builtin) = ir::Annotation::find(&member.annotations, spirv::Decoration::BuiltIn) {
                self.declared.requirements.note(catalog::Construct::BuiltIn(catalog::spv::BuiltIn(builtin)));
            }
            place.layout = rules.map(|rules| rules.for_member(module, id, index));
            if let Some(rules) = rules.filter(|_| outer.address_bits != 0) {
                offset = self.declared.layouts.of_struct(module, id, rules).offsets[index];
            }
        } else if let Some(rules) = outer.layout.filter(|_| outer.address_bits != 0) {
            offset = self.declared.layouts.extent(module, outer.ty, rules).stride;
            if rules.row_major && outer.ty.numeric().is_some() {
                offset = module.types.contents(outer.ty).largest_scalar().into();
            }
        } else if outer.layout.is_none() && (is_non_uniform || matches!(index, Value::Inst(_) | Value::Param(_))) {
            self.require_descriptor_indexing(outer.class, outer.ty, is_non_uniform);
        }
        place.address_bits |= offset as u32;
        self.add_place(place)
    }

    fn require_descriptor_indexing(&mut self, class: StorageClass, array: TypeId, is_non_uniform: bool) {
        use Capability::*;
        let types = &self.declared.module.types;
        let (dynamic, non_uniform) = match types.get(types.innermost(array)) {
            Type::Image(image, _) => match (image.dim, image.kind) {
                (Dim::Subpass, _) => {
                    (Some(InputAttachmentArrayDynamicIndexing), InputAttachmentArrayNonUniformIndexing)
                }
                (Dim::Buffer, ImageKind::Storage) => {
                    (Some(StorageTexelBufferArrayDynamicIndexing), StorageTexelBufferArrayNonUniformIndexing)
                }
                (Dim::Buffer, _) => {
                    (Some(UniformTexelBufferArrayDynamicIndexing), UniformTexelBufferArrayNonUniformIndexing)
                }
                (_, ImageKind::Storage) => (None, StorageImageArrayNonUniformIndexing),
                _ => (None, SampledImageArrayNonUniformIndexing),
            },
            Type::Generic(id) if types.generics[id].kind == Generic::Tensor => {
                (Some(StorageTensorArrayDynamicIndexingARM), StorageTensorArrayNonUniformIndexingARM)
            }
            Type::Struct(id) if class == Class::Uniform || class == Class::StorageBuffer => {
                match types.structs[id].block {
                    Some(block) if block.is_storage => (None, StorageBufferArrayNonUniformIndexing),
                    _ => (None, UniformBufferArrayNonUniformIndexing),
                }
            }
            _ => return,
        };
        if let Some(capability) = if is_non_uniform { Some(non_uniform) } else { dynamic } {
            self.declared.requirements.capability(capability);
        }
    }

    #[inline]
    pub(super) fn pointer(&mut self, value: Value) -> u32 {
        let Value::Inst(id) = value else { return self.value(value) };
        let index = self.results[id.index()] as usize;
        match self.places[index].cached {
            Some((pointer, block)) if block == self.flow.block() => pointer,
            _ => {
                let pointer = self.chain(value, self.places[index]);
                self.places[index].cached = Some((pointer, self.flow.block()));
                pointer
            }
        }
    }

    fn chain(&mut self, mut value: Value, place: Place) -> u32 {
        let mut words = SmallVec::<[u32; 8]>::new();
        while let Value::Inst(id) = value
            && self.function.is_place(value)
        {
            let operands = self.operands_of(&self.function[id]);
            match (self.function[id].op, operands.last()) {
                (Op::Access, Some(&Value::Literal(index))) => words.push(self.declared.int(index)),
                (Op::Access, Some(&index)) => words.push(self.value(index)),
                _ if operands.len() > 1 => break,
                _ => {}
            }
            value = operands[0];
        }
        let slot = value.as_inst().filter(|_| self.function.is_place(value)).map(|id| &self.function[id]);
        let mut pointer = match slot {
            Some(slot) => self.heap_pointer(slot),
            None => self.value(value),
        };
        if !words.is_empty() {
            words.push(pointer);
            let (op, ty) = match slot.filter(|_| place.class == Class::UniformConstant) {
                Some(slot) => {
                    words.push(self.declared.ty(slot.ty));
                    (Spv::UntypedAccessChainKHR, self.declared.untyped_pointer(Class::UniformConstant))
                }
                None => {
                    let pointee = self.declared.physical(place.ty, place.layout);
                    (Spv::AccessChain, self.declared.pointer(place.class, pointee))
                }
            };
            words.reverse();
            pointer = self.compute(op, ty, &words);
            if place.is_non_uniform {
                self.mark_non_uniform(pointer);
            }
        }
        pointer
    }

    /// The pointer to a slot of a heap or, for a block's descriptor, to the block.
    fn heap_pointer(&mut self, slot: &Inst) -> u32 {
        let &[heap, index, stride] = self.operands_of(slot) else { return 0 };
        let array = self.declared.heap_array(slot.ty, stride);
        let (heap, index) = (self.value(heap), self.value(index));
        let operands = match self.declared.qualified_heap(array, slot.memory) {
            Some(block) => vec![block, heap, self.declared.int(0), index],
            None => vec![array, heap, index],
        };
        let untyped = self.declared.untyped_pointer(Class::UniformConstant);
        let pointer = self.compute(Spv::UntypedAccessChainKHR, untyped, &operands);
        let Some(class) = self.declared.buffer_class(slot.ty) else { return pointer };
        let block = self.declared.ty(slot.ty);
        let ty = self.declared.pointer(class.into(), block);
        self.compute(Spv::BufferPointerEXT, ty, &[pointer])
    }

    /// The array is always the last member of a block.
    pub(super) fn array_length(&mut self, inst: &Inst, array: Value) -> u32 {
        let Value::Inst(id) = array else { return 0 };
        let &[block, Value::Literal(member)] = self.operands_of(&self.function[id]) else { return 0 };
        let (block, ty) = (self.pointer(block), self.declared.ty(inst.ty));
        self.compute(Spv::ArrayLength, ty, &[block, member])
    }
}
