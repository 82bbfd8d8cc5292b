//! Descriptor heaps: arrays of descriptors that are not bound, and blocks that lay out a heap.
//!
//! Only the device knows how large a descriptor is, so offsets are arithmetic on specialization
//! constants. A path into a heap adds them up until it reaches one descriptor, or plain data.

use catalog::{Memory, OpaqueKind, Packing, Scalar, codes};
use ir::layout::{Layouts, Rules};
use ir::{Annotation, Contents, Global, Length, Member, ModuleFeatures, Op, Struct, Type, TypeId, Value};
use source::Symbol;
use spirv::{BuiltIn, Decoration, Op as Spv, StorageClass};

use crate::lowerer::Lowerer;
use crate::operand::{Heap, Operand, Space, Traits};

/// Two `uint`s.
#[derive(Clone, Copy)]
struct Extent {
    size: Value,
    alignment: Value,
}

impl Lowerer<'_> {
    /// The value of a variable in [`Heap::Array`].
    pub fn heap_stride(&mut self, element: TypeId, chosen: Option<u32>) -> Value {
        self.descriptor_extent(element, chosen).size
    }

    /// The value of a variable in [`Heap::Block`]. An offset that is computed must outlive the global initializer.
    pub fn heap_start(&mut self, offset: Value) -> Value {
        let Value::Inst(_) = offset else { return offset };
        let variable = Global::new(Symbol::EMPTY, TypeId::UINT, StorageClass::Private);
        let variable = Value::Global(self.ir.module.globals.add(variable));
        self.ir.store(variable, offset, Memory::empty());
        variable
    }

    pub fn is_descriptor(&self, ty: TypeId) -> bool {
        self.types().is_memory_block(ty) || self.types().contents(ty) == Contents::HANDLE
    }

    fn is_plain_data(&self, ty: TypeId) -> bool {
        !self.types().contents(ty).intersects(Contents::HANDLE | Contents::BLOCK)
    }

    fn descriptor_extent(&mut self, ty: TypeId, chosen: Option<u32>) -> Extent {
        let constants = &mut self.ir.module.constants;
        let alignment = constants.device_constant(Spv::ConstantSizeOfEXT, ty).into();
        Extent { size: chosen.map_or(alignment, |size| constants.uint(size).into()), alignment }
    }

    fn uint_op(&mut self, op: Spv, a: Value, b: Value) -> Value {
        self.ir.core(op, TypeId::UINT, &[a, b])
    }

    fn round_up(&mut self, offset: Value, alignment: Value) -> Value {
        if self.ir.known_integer(offset) == Some(0) {
            return offset;
        }
        let past = self.uint_op(Spv::UMod, offset, alignment);
        let gap = self.uint_op(Spv::ISub, alignment, past);
        let padding = self.uint_op(Spv::UMod, gap, alignment);
        self.uint_op(Spv::IAdd, offset, padding)
    }

    fn heap_extent(&mut self, ty: TypeId, descriptor_size: Option<u32>, row_major: bool) -> Extent {
        match self.types().get(ty) {
            _ if self.is_descriptor(ty) => self.descriptor_extent(ty, descriptor_size),
            Type::Array(element, length) if !self.is_plain_data(ty) => {
                let element = self.heap_extent(element, descriptor_size, row_major);
                let count = match length {
                    Length::Fixed(count) => self.ir.uint(count),
                    Length::Specialized(id) => id.into(),
                    Length::Runtime | Length::Open(_) => self.ir.uint(1),
                };
                Extent { size: self.uint_op(Spv::IMul, element.size, count), ..element }
            }
            Type::Struct(id) if !self.is_plain_data(ty) => {
                let Extent { size, alignment } = self.leading_members(id, usize::MAX).1;
                Extent { size: self.round_up(size, alignment), alignment }
            }
            _ => {
                let extent =
                    Layouts::default().extent(&self.ir.module, ty, Rules { packing: Packing::Scalar, row_major });
                Extent { size: self.ir.uint(extent.size as u32), alignment: self.ir.uint(extent.alignment as u32) }
            }
        }
    }

    /// The offset of the last of the first `count` members, and the extent of them all.
    fn leading_members(&mut self, id: ir::StructId, count: usize) -> (Value, Extent) {
        let (mut offset, mut all) = (self.ir.uint(0), Extent { size: self.ir.uint(0), alignment: self.ir.uint(1) });
        for index in 0..self.types().structs[id].members.len().min(count) {
            let Member { ty, descriptor_size, row_major, offset: explicit, .. } =
                self.types().structs[id].members[index];
            let extent = self.heap_extent(ty, descriptor_size, row_major);
            offset = match explicit {
                Some(explicit) => self.ir.uint(explicit),
                None => self.round_up(all.size, extent.alignment),
            };
            let is_larger = self.ir.core(Spv::UGreaterThan, TypeId::BOOL, &[extent.alignment, all.alignment]);
            all = Extent {
                size: self.uint_op(Spv::IAdd, offset, extent.size),
                alignment: self.ir.select(is_larger, extent.alignment, all.alignment),
            };
        }
        (offset, all)
    }

    /// `member` has the member's type and qualifiers, and still the value of its struct.
    pub(crate) fn heap_member(&mut self, member: Operand, id: ir::StructId, index: usize, heap: Heap) -> Operand {
        let Member { descriptor_size, row_major, .. } = self.types().structs[id].members[index];
        let holds_samplers = matches!(heap, Heap::Block { holds_samplers: true, .. });
        if self.types().leaves(self.types().struct_type(id)) > u32::MAX.into() {
            return self.fail(codes::LIMIT, member.range, "the heap is past the limit of 4 GiB".to_owned());
        }
        let offset = self.leading_members(id, index + 1).0;
        self.step_into_heap(member, offset, Heap::Block { holds_samplers, descriptor_size, row_major })
    }

    /// `element` has the element's type, and still the value of its array.
    pub(crate) fn heap_element(&mut self, element: Operand, index: Value, heap: Heap) -> Operand {
        let Heap::Block { descriptor_size, row_major, .. } = heap else {
            let is_sampler = matches!(self.types().get(element.ty), Type::Opaque(opaque) if opaque.row().kind != OpaqueKind::Descriptor);
            return self.heap_slot(element, is_sampler, [index, element.value]);
        };
        let (stride, index) =
            (self.heap_extent(element.ty, descriptor_size, row_major).size, self.ir.convert(index, Scalar::U32));
        let offset = self.uint_op(Spv::IMul, index, stride);
        self.step_into_heap(element, offset, heap)
    }

    fn step_into_heap(&mut self, part: Operand, offset: Value, heap: Heap) -> Operand {
        let start = match part.value {
            Value::Global(_) => Value::Inst(self.ir.load(part.value, TypeId::UINT, Default::default())),
            start => start,
        };
        let offset = self.uint_op(Spv::IAdd, start, offset);
        let Heap::Block { holds_samplers, row_major, .. } = heap else { return part };
        if self.is_descriptor(part.ty) {
            return self.heap_slot(part, holds_samplers, [offset, Value::Literal(1)]);
        }
        if !self.is_plain_data(part.ty) {
            return Operand { value: offset, space: Space::Heap(heap), ..part };
        }
        // Only a member of a block can have a layout.
        let block = ir::Block {
            packing: Some(Packing::Scalar),
            names_packing: true,
            is_storage: false,
            is_inline: true,
            alignment: 0,
        };
        let members = vec![Member { row_major, ..Member::new(Symbol::EMPTY, part.ty) }];
        let ty = self.types_mut().add_struct(Struct { block: Some(block), ..Struct::new(Symbol::EMPTY, members) });
        let wrapper = self.heap_slot(Operand { ty, ..part }, holds_samplers, [offset, Value::Literal(1)]);
        Operand { ty: part.ty, value: self.ir.access(wrapper.value, Value::Literal(0), part.ty), ..wrapper }
    }

    /// The global of the heap of samplers, or of that of all other descriptors.
    pub fn heap(&mut self, is_sampler: bool) -> ir::GlobalId {
        let (name, builtin) = if is_sampler {
            ("sampler_heap", BuiltIn::SamplerHeapEXT)
        } else {
            ("resource_heap", BuiltIn::ResourceHeapEXT)
        };
        let name = self.name(name);
        *self.helpers.heaps[usize::from(is_sampler)].get_or_insert_with(|| {
            let global = Global::new(name, TypeId::VOID, StorageClass::UniformConstant);
            self.ir.module.globals.add(Global {
                annotations: smallvec::smallvec![Annotation::word(Decoration::BuiltIn, builtin as u32)],
                is_kept: false,
                ..global
            })
        })
    }

    fn heap_slot(&mut self, part: Operand, is_sampler: bool, [index, stride]: [Value; 2]) -> Operand {
        let heap = self.heap(is_sampler);
        let is_storage = self.types().block(part.ty).is_some_and(|block| block.is_storage);
        if is_storage {
            self.ir.module.features |= ModuleFeatures::STORAGE_BUFFER_CLASS;
        }
        let slot = self.ir.push(Op::Deref, part.ty, &[Value::Global(heap), index, stride]);
        // A block's members carry its qualifiers, but an image has nothing else that could.
        if matches!(self.types().get(part.ty), Type::Image(..)) {
            self.ir.function[slot].memory = part.memory;
        }
        let value = Value::Inst(slot);
        if part.is_non_uniform() {
            self.mark_non_uniform(value);
        }
        Operand {
            value,
            space: if is_storage { Space::Buffer } else { Space::Uniform },
            traits: part.traits | Traits::PLACE,
            ..part
        }
    }
}
