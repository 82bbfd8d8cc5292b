//! The memory that a workgroup shares.

use catalog::codes;
use ir::{Annotation, Contents, GlobalId, Module};
use source::{Position, Reporter};
use spirv::{Decoration, StorageClass};

use crate::declared::Declared;

#[derive(Default)]
pub(crate) struct Shared {
    blocks: Vec<GlobalId>,
    first_variable: Option<Position>,
}

impl Shared {
    pub fn add(&mut self, module: &mut Module, report: Reporter, declared: Declared) -> GlobalId {
        let (id, types) = (declared.add_global(module, StorageClass::Workgroup), &module.types);
        if types.is_block(types.innermost(declared.ty)) {
            self.blocks.push(id);
        } else {
            declared.check_whole_bytes(types, report);
            self.first_variable.get_or_insert(declared.at);
        }
        let is_private = types.contents(declared.ty).intersects(Contents::COOPERATIVE | Contents::OBJECT);
        report.ensure(!is_private, codes::BAD_TYPE, declared.at, "this type cannot be `shared`");
        id
    }

    /// Shared blocks all lie over the same memory.
    pub(super) fn finish(&self, module: &mut Module, report: Reporter) {
        let blocks = &self.blocks;
        if let Some(at) = self.first_variable.filter(|_| !blocks.is_empty()) {
            report.error(
                codes::INTERFACE,
                at,
                "a shader with `shared` blocks cannot also have `shared` variables outside them",
            );
        }
        for &id in blocks.iter().filter(|_| blocks.len() > 1) {
            module.globals[id].annotations.push(Annotation::flag(Decoration::Aliased));
        }
    }
}
