//! The memory that a workgroup shares.

use crate::checker::Checker;
use crate::decl::Declared;
use crate::expr::Operand;
use crate::scopes::{Space, Variable};
use catalog::{Memory, codes};
use ir::{Annotation, Contents, Value};
use spirv::{Decoration, StorageClass as Class};

impl Checker<'_> {
    pub fn shared_variable(&mut self, declared: Declared, initializer: Option<Operand>) -> Variable {
        let id = self.new_global(declared, Class::Workgroup);
        let types = self.types();
        let (is_block, contents) = (
            types.as_struct(types.innermost(declared.ty)).is_some_and(|s| s.block.is_some()),
            types.contents(declared.ty),
        );
        if is_block {
            self.interface.shared_blocks.push(id);
        } else {
            self.check_private_type(declared.ty, declared.at);
            self.check_whole_bytes(declared);
            self.interface.first_shared_variable.get_or_insert(declared.at);
        }
        self.ensure(
            !contents.intersects(Contents::COOPERATIVE | Contents::OBJECT),
            codes::BAD_TYPE,
            declared.at,
            "this type cannot be `shared`",
        );
        if let Some(value) = initializer.filter(|value| !value.is_error()) {
            let is_null = self.unit.tokens[value.range.first as usize].kind == preprocess::Kind::LeftBrace
                && value.range.last == value.range.first + 1;
            self.ensure(
                is_null,
                codes::INITIALIZER,
                value.range,
                "a `shared` variable can only be initialized with `{}`",
            );
            self.ir.module.globals[id].initializer = Some(self.ir.module.constants.zeroed(declared.ty));
        }
        let variable = self.new_variable(declared, Value::Global(id), Space::Shared);
        let implied =
            if variable.memory.intersects(Memory::ANY_COHERENT) { Memory::empty() } else { Memory::WORKGROUP_COHERENT };
        Variable { memory: variable.memory | implied, ..variable }
    }

    /// Shared blocks all lie over the same memory.
    pub(super) fn finish_shared_blocks(&mut self) {
        let blocks = std::mem::take(&mut self.interface.shared_blocks);
        if let Some(at) = self.interface.first_shared_variable.filter(|_| !blocks.is_empty()) {
            self.error(
                codes::INTERFACE,
                at,
                "a shader with `shared` blocks cannot also have `shared` variables outside them",
            );
        }
        for &id in blocks.iter().filter(|_| blocks.len() > 1) {
            self.ir.module.globals[id].annotations.push(Annotation::flag(Decoration::Aliased));
        }
    }
}
