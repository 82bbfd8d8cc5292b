//! The declarations behind descriptor heaps, which have no type and are indexed as any array.

use catalog::Memory;
use ir::{Global, TypeId, Value};
use spirv::{Capability, Decoration, Op, StorageClass};

use super::Declarations;
use super::annotate::Target;

impl Declarations<'_> {
    pub fn untyped_pointer(&mut self, class: StorageClass) -> u32 {
        self.requirements.capability(Capability::UntypedPointersKHR);
        self.shared_type(Op::TypeUntypedPointerKHR, &[class as u32], 0)
    }

    pub(super) fn declare_heap(&mut self, heap: &Global) -> u32 {
        let (pointer, id) = (self.untyped_pointer(StorageClass::UniformConstant), self.new_id());
        self.section.add(Op::UntypedVariableKHR, &[pointer, id, StorageClass::UniformConstant as u32]);
        if self.is_at_least(catalog::SpirvVersion::V1_4) {
            self.interface.push(id);
        }
        self.name(id, heap.name);
        self.annotate(id, &heap.annotations);
        id
    }

    /// The class of the memory behind a block's descriptor.
    pub fn buffer_class(&self, ty: TypeId) -> Option<StorageClass> {
        let block = self.module.types.as_struct(ty)?.block.filter(|block| !block.is_inline)?;
        Some(if block.is_storage { StorageClass::StorageBuffer } else { StorageClass::Uniform })
    }

    /// What a heap holds for a resource of this type.
    pub fn descriptor(&mut self, ty: TypeId) -> u32 {
        match self.buffer_class(ty) {
            Some(class) => self.shared_type(Op::TypeBufferEXT, &[class as u32], 0),
            None => self.ty(ty),
        }
    }

    /// Only a member can say how the images of a heap are accessed, so `array` becomes the one member of a block.
    pub fn qualified_heap(&mut self, array: u32, memory: Memory) -> Option<u32> {
        if !memory.intersects(Memory::READ_ONLY | Memory::WRITE_ONLY | Memory::ANY_COHERENT | Memory::VOLATILE) {
            return None;
        }
        if let Some(known) = self.heap_blocks.iter().find(|known| known.0 == (array, memory)) {
            return Some(known.1);
        }
        let (offset, id) = (self.uint(0), self.new_id());
        self.section.add(Op::TypeStruct, &[id, array]);
        self.decorate(id, Decoration::Block, &[]);
        self.decorate_memory(Target::Member(id, 0), memory);
        self.annotations.add(Op::MemberDecorateIdEXT, &[id, 0, Decoration::OffsetIdEXT as u32, offset]);
        self.heap_blocks.push(((array, memory), id));
        Some(id)
    }

    /// The array as which a heap is indexed: of descriptors with a constant stride, or else of bytes.
    pub fn heap_array(&mut self, element: TypeId, stride: Value) -> u32 {
        let Value::Const(stride) = stride else {
            let byte = self.ty(TypeId::scalar(catalog::Scalar::U8));
            self.requirements.arithmetic(ir::Contents::INT8);
            return self.shared_type(Op::TypeRuntimeArray, &[byte], 1);
        };
        let key = (self.descriptor(element), self.constant(stride));
        if let Some(known) = self.heap_arrays.iter().find(|known| known.0 == key) {
            return known.1;
        }
        let id = self.new_id();
        self.section.add(Op::TypeRuntimeArray, &[id, key.0]);
        self.annotations.add(Op::DecorateId, &[id, Decoration::ArrayStrideIdEXT as u32, key.1]);
        self.heap_arrays.push((key, id));
        id
    }
}
