//! The names of buffer references, which can be used before their block is defined.

use catalog::{Packing, codes};
use ir::{ModuleFeatures, Struct, StructId, Type};
use source::Position;

use crate::scopes::Binding;
use crate::walk::Walk;

pub(super) const DEFAULT_REFERENCE_ALIGNMENT: u32 = 16;

impl Walk<'_> {
    /// The reference type of this name, which is declared now if it has not been.
    pub fn reference_type(&mut self, name: Position) -> StructId {
        let symbol = self.unit.symbol(name);
        if let Some(Binding::Type(ty)) = self.scopes.binding_here(symbol)
            && let Type::Reference(id) = self.lower.types().get(ty)
            && (self.lower.types().structs[id].block.is_none() || self.is_from_earlier_part(id))
        {
            self.record(|to| self.record_name(to, name));
            return id;
        }
        let id = self.linkage.as_ref().and_then(|linkage| linkage.references.get(&symbol).copied());
        let id = id.unwrap_or_else(|| self.new_reference(name));
        if let Some(linkage) = &mut self.linkage {
            linkage.references.insert(symbol, id);
        }
        let ty = self.lower.types_mut().intern(Type::Reference(id));
        self.declare_name(name, Binding::Type(ty));
        id
    }

    pub fn new_reference(&mut self, name: Position) -> StructId {
        self.lower.module_mut().features |= ModuleFeatures::STORAGE_BUFFER_CLASS;
        self.lower.module_mut().require(spirv::Capability::PhysicalStorageBufferAddresses, Some(name));
        let declared = Struct::new(self.unit.symbol(name), Vec::new());
        self.lower.types_mut().structs.add(declared)
    }

    pub fn note_reference(&mut self, ty: ir::TypeId, declared_at: Position) {
        if let ir::Type::Reference(id) = self.lower.types().get(ty)
            && self.lower.types().structs[id].block.is_none()
            && self.globals.references.last() != Some(&(id, declared_at))
        {
            self.globals.references.push((id, declared_at));
        }
    }

    pub fn define_missing_references(&mut self) {
        for (id, at) in std::mem::take(&mut self.globals.references) {
            if self.lower.types().struct_type(id).is_error() {
                self.define_empty_block(at, id);
            }
        }
    }

    /// A stage may hold a reference to a block that only another stage defines. It then points to nothing.
    fn define_empty_block(&mut self, name: Position, declared: StructId) {
        let (packing, alignment) = (Some(Packing::Std430), DEFAULT_REFERENCE_ALIGNMENT);
        let block = ir::Block { packing, names_packing: false, is_storage: true, is_inline: false, alignment };
        self.report.lint(
            codes::NONSTANDARD,
            name,
            format!("the buffer reference `{}` is never defined", self.report.text(name)),
        );
        self.define_block(name, block, &[], Some(declared));
    }
}
