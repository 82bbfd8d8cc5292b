//! What a shader shows to its pipeline: its inputs, outputs and resources, and its stage's settings.

mod builtins;
mod feedback;
mod heap;
mod locations;
mod resources;
mod stage;
mod varyings;

use std::mem::Discriminant;

use catalog::spv::StorageClass;
use catalog::{Feature, Memory, Slot, Storage, codes};
use ir::{Annotation, Contents, GlobalId, StructId, Value};
use preprocess::{Position, TokenRange};
use rustc_hash::FxHashMap;
use source::Symbol;
use spirv::{Decoration, StorageClass as Class};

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
    locations: locations::Locations,
    resources: resources::Resources,
    feedback: feedback::Feedback,
    /// The resource heap and the sampler heap, once they are used.
    heaps: [Option<GlobalId>; 2],
    /// Payloads and their kin, with their locations.
    pipeline: Vec<(StorageClass, Option<u32>, GlobalId)>,
    shared_blocks: Vec<GlobalId>,
    first_shared_variable: Option<Position>,
}

/// The class whose locations a class shares: an incoming payload can be passed on.
fn location_group(class: StorageClass) -> StorageClass {
    match Class::from_u32(class.0) {
        Some(Class::IncomingRayPayloadKHR) => Class::RayPayloadKHR.into(),
        Some(Class::IncomingCallableDataKHR) => Class::CallableDataKHR.into(),
        _ => class,
    }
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

    pub fn pipeline_variable(&mut self, declared: Declared, class: StorageClass) -> Variable {
        let (id, at, location) =
            (self.new_global(declared, class), declared.at, declared.qualifiers.layout.get(Slot::Location));
        let is_single = [
            Class::IncomingRayPayloadKHR,
            Class::IncomingCallableDataKHR,
            Class::HitAttributeKHR,
            Class::TaskPayloadWorkgroupEXT,
        ];
        let is_single = is_single.iter().any(|single| class == *single);
        let clashes = |other: &&(StorageClass, Option<u32>, GlobalId)| {
            is_single && other.0 == class
                || location.is_some() && other.1 == location && location_group(other.0) == location_group(class)
        };
        if let Some(&(_, other_location, other)) = self.interface.pipeline.iter().find(clashes) {
            let message = match location.filter(|_| other_location == location) {
                Some(location) => format!("location {location} is already used"),
                None => "a shader can have only one variable with this storage".to_owned(),
            };
            self.conflict(codes::OVERLAP, at, message, self.ir.module.globals[other].at, "the other one");
        }
        if let Some(location) = location.filter(|_| class == Class::TileImageEXT) {
            self.locate_tile_image(declared, location);
        }
        self.check_whole_bytes(declared);
        // Only the NV instructions name a payload by its location.
        let keeps_location = declared.qualifiers.spirv.is_some()
            || class == Class::TileImageEXT
            || Feature::PayloadLocations.gate().is_open(&self.unit.dialect);
        self.ir.module.globals[id]
            .annotations
            .extend(location.filter(|_| keeps_location).map(|l| Annotation::word(Decoration::Location, l)));
        self.interface.pipeline.push((class, location, id));
        self.new_variable(declared, Value::Global(id), Space::Pipeline(class))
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

    pub fn task_payload(&self) -> Option<Value> {
        self.interface
            .pipeline
            .iter()
            .find(|variable| variable.0 == Class::TaskPayloadWorkgroupEXT)
            .map(|found| Value::Global(found.2))
    }

    pub fn located_variable(&mut self, class: StorageClass, location: u32, at: TokenRange) -> Option<Value> {
        let found =
            self.interface.pipeline.iter().find(|other| location_group(other.0) == class && other.1 == Some(location));
        let found = found.map(|found| Value::Global(found.2));
        if found.is_none() {
            self.error(
                codes::ARGUMENT,
                at,
                format!("no payload, callable data or attribute of the needed kind has location {location}"),
            );
        }
        found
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
        self.finish_locations();
        self.finish_resources();
        self.finish_feedback();
        self.finish_shared_blocks();
        for (id, at) in std::mem::take(&mut self.interface.references) {
            if self.types().struct_type(id).is_error() {
                self.error(codes::BAD_TYPE, at, format!("the buffer reference `{}` is never defined", self.text(at)));
            }
        }
        if self.options.lints {
            self.lint_unused_variables();
        }
    }

    /// Shared blocks all lie over the same memory.
    fn finish_shared_blocks(&mut self) {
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
