//! What a shader shows to its pipeline: its inputs, outputs and resources, and its stage's settings.

mod builtins;
mod feedback;
mod heap;
mod images;
mod locations;
mod modes;
mod payloads;
mod redeclare;
mod resources;
mod shared;
mod stage;
mod varyings;

use std::mem::Discriminant;

use catalog::{Storage, codes};
use ir::{Contents, GlobalId, StructId, Value};
use preprocess::Position;
use rustc_hash::FxHashMap;
use source::Symbol;

pub(crate) use self::heap::Heap;
use crate::checker::Checker;
use crate::decl::Declared;
use crate::expr::Operand;
use crate::scopes::{Space, Variable};

#[derive(Default)]
pub(crate) struct Interface {
    pub stage: stage::StageSettings,
    pub defaults: stage::Defaults,
    pub builtins: builtins::Builtins,
    pub constant_ids: FxHashMap<u32, Position>,
    pub block_names: FxHashMap<(Symbol, Discriminant<Storage>), Position>,
    /// The buffer references that were used before their definition, with where each is declared.
    references: Vec<(StructId, Position)>,
    /// The texture of each constructor such as `sampler2D(t, s)`, with the kind of its sampler.
    pub combined_textures: Vec<(GlobalId, catalog::OpaqueKind)>,
    locations: locations::Locations,
    resources: resources::Resources,
    feedback: feedback::Feedback,
    /// The resource heap and the sampler heap, once they are used.
    heaps: [Option<GlobalId>; 2],
    payloads: Vec<payloads::Payload>,
    shared_blocks: Vec<GlobalId>,
    first_shared_variable: Option<Position>,
}

impl Checker<'_> {
    /// A global variable with a storage qualifier.
    pub fn interface_variable(
        &mut self,
        declared: Declared,
        storage: Storage,
        initializer: Option<Operand>,
    ) -> Variable {
        let takes_initializer =
            storage == Storage::Shared || storage == Storage::Uniform && !self.is_es() && !self.is_vulkan();
        if let Some(value) = initializer.filter(|_| !takes_initializer) {
            self.error(codes::INITIALIZER, value.range, "a variable with this storage cannot have an initializer");
        }
        match storage {
            Storage::In | Storage::Out => self.varying(declared, &[]),
            Storage::Shared => self.shared_variable(declared, initializer),
            Storage::Pipeline(class) => self.pipeline_variable(declared, class),
            Storage::Uniform => self.uniform_variable(declared, initializer),
            _ => {
                self.error(codes::INTERFACE, declared.at, "a variable with this storage must be in a block");
                self.new_variable(Declared { ty: ir::TypeId::ERROR, ..declared }, Value::Literal(0), Space::Buffer)
            }
        }
    }

    fn check_whole_bytes(&mut self, declared: Declared) {
        let has_parts = self.types().contents(declared.ty).contains(Contents::SUB_BYTE);
        self.ensure(
            !has_parts,
            codes::BAD_TYPE,
            declared.at,
            "a type of less than a byte can only be in a private variable",
        );
    }

    pub fn note_reference(&mut self, ty: ir::TypeId, declared_at: Position) {
        if let ir::Type::Reference(id) = self.types().get(ty)
            && self.types().structs[id].block.is_none()
            && self.interface.references.last() != Some(&(id, declared_at))
        {
            self.interface.references.push((id, declared_at));
        }
    }

    pub fn finish_interface(&mut self) {
        self.finish_stage();
        self.finish_feedback();
        self.finish_locations();
        self.finish_resources();
        self.finish_shared_blocks();
        self.finish_incoming_payloads();
        for (id, at) in std::mem::take(&mut self.interface.references) {
            if self.types().struct_type(id).is_error() {
                self.define_empty_block(at, id);
            }
        }
        if self.options.lints {
            self.lint_unused_variables();
        }
    }
}
