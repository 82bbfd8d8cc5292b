//! Global variables, and the entry point's interface.

use catalog::spv::{BuiltIn, Need, StorageClass};
use catalog::{Construct, Memory, SpirvVersion};
use ir::{Annotation, Contents, Global, GlobalId, ModuleFeatures};
use spirv::{Capability, Decoration, Op, StorageClass as Class};

use super::Declarations;

const MOST_GLOBALS: usize = 65_535;

impl Declarations<'_> {
    #[inline]
    pub fn global(&mut self, id: GlobalId) -> u32 {
        if self.global_ids[id.index()] == 0 {
            self.global_ids[id.index()] = self.declare_global(&self.module.globals[id]);
            self.limit("global variables", id.index() + 1, MOST_GLOBALS);
        }
        self.global_ids[id.index()]
    }

    /// A variable as code names it.
    #[inline]
    pub fn used_global(&mut self, id: GlobalId) -> u32 {
        if !std::mem::replace(&mut self.used_globals[id.index()], true) {
            let global = &self.module.globals[id];
            self.requirements.needs(global.needs);
            self.requirements.note(Construct::Use(global.class));
            if let Some(builtin) = Annotation::find(&global.annotations, Decoration::BuiltIn) {
                self.requirements.note(Construct::BuiltIn(BuiltIn(builtin)));
            }
        }
        self.global(id)
    }

    pub fn declared_global(&self, id: GlobalId) -> Option<u32> {
        Some(self.global_ids[id.index()]).filter(|&id| id != 0)
    }

    /// The class that stands for `class` in this module.
    pub fn class(&self, class: StorageClass) -> StorageClass {
        let is_legacy =
            class == Class::StorageBuffer && !self.module.features.contains(ModuleFeatures::STORAGE_BUFFER_CLASS);
        if is_legacy { Class::Uniform.into() } else { class }
    }

    #[inline(never)]
    fn declare_global(&mut self, global: &Global) -> u32 {
        if global.ty == ir::TypeId::VOID {
            return self.declare_heap(global);
        }
        let class = self.class(global.class);
        let pointee = self.ty(global.ty);
        let (pointer, initializer) = (self.pointer(class, pointee), global.initializer.map(|id| self.constant(id)));
        let id = self.new_id();
        self.section.add_with_tail(Op::Variable, &[pointer, id, class.0], initializer.as_slice());
        if class == Class::Input || class == Class::Output || self.is_at_least(SpirvVersion::V1_4) {
            self.interface.push(id);
        }
        self.name(id, global.name);
        self.relax(id, global.precision);
        self.annotate(id, &global.annotations);
        if let Some(bank) = Annotation::find(&global.annotations, Decoration::BankNV) {
            self.decorate(pointee, Decoration::BankNV, &[bank]);
        }
        self.decorate_aliasing(id, global.ty, global.memory, true);
        if Annotation::find(&global.annotations, Decoration::BuiltIn).is_none() {
            self.decorate_memory(id, global.memory & self.decorated_qualifiers(class, global.ty));
        } else if global.memory.contains(Memory::VOLATILE) && !self.module.uses_memory_model() {
            self.decorate(id, Decoration::Volatile, &[]);
            if global.memory.contains(Memory::COHERENT) {
                self.decorate(id, Decoration::Coherent, &[]);
            }
        }
        self.require_for_global(global, class);
        id
    }

    /// The memory qualifiers that a variable of a class is decorated with. Those of a reference are about what is
    /// behind it.
    pub fn decorated_qualifiers(&self, class: StorageClass, ty: ir::TypeId) -> Memory {
        match Class::from_u32(class.0) {
            Some(Class::UniformConstant | Class::Uniform | Class::StorageBuffer | Class::TileAttachmentQCOM) => {
                Memory::all()
            }
            Some(Class::PushConstant) => Memory::RESTRICT,
            Some(Class::Function) if !self.module.types.contents(ty).contains(Contents::REFERENCE) => {
                Memory::ANY_COHERENT | Memory::VOLATILE
            }
            _ => Memory::empty(),
        }
    }

    fn require_for_global(&mut self, global: &Global, class: StorageClass) {
        // An output's execution modes wait until code names it.
        let is_due = |need: &&Need| class != Class::Output || !matches!(need, Need::Mode(_));
        global.needs.rows().iter().filter(is_due).for_each(|&need| self.requirements.need(need));
        if class == Class::StorageBuffer {
            self.requirements.extension("SPV_KHR_storage_buffer_storage_class", Some(SpirvVersion::V1_3));
        }
        let types = &self.module.types;
        let contents = types.contents(global.ty);
        self.requirements.storage(class, global.class == Class::StorageBuffer, contents);
        if class == Class::Workgroup && types.as_struct(types.innermost(global.ty)).is_some_and(|s| s.block.is_some()) {
            self.requirements.capability(Capability::WorkgroupMemoryExplicitLayoutKHR);
            if contents.contains(Contents::INT8) {
                self.requirements.capability(Capability::WorkgroupMemoryExplicitLayout8BitAccessKHR);
            }
            if contents.intersects(Contents::INT16 | Contents::FLOAT16) {
                self.requirements.capability(Capability::WorkgroupMemoryExplicitLayout16BitAccessKHR);
            }
        }
    }
}
