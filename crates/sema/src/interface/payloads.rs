//! What the stages of a pipeline hand to each other outside inputs and outputs: rays' payloads, and their kin.

use crate::checker::Checker;
use crate::decl::Declared;
use crate::scopes::{Space, Variable};
use catalog::spv::StorageClass;
use catalog::{Feature, Slot, codes};
use ir::{Annotation, GlobalId, Value};
use preprocess::TokenRange;
use spirv::{Decoration, StorageClass as Class};

#[derive(Clone, Copy)]
pub(super) struct Payload {
    class: StorageClass,
    location: Option<u32>,
    variable: GlobalId,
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
    pub fn pipeline_variable(&mut self, declared: Declared, class: StorageClass) -> Variable {
        let (id, at, location) =
            (self.new_global(declared, class), declared.at, declared.qualifiers.layout.get(Slot::Location));
        let is_single = class == Class::HitAttributeKHR || class == Class::TaskPayloadWorkgroupEXT;
        let clashes = |other: &&Payload| {
            is_single && other.class == class
                || location.is_some()
                    && other.location == location
                    && location_group(other.class) == location_group(class)
        };
        if let Some(&other) = self.interface.payloads.iter().find(clashes) {
            let message = match location.filter(|_| other.location == location) {
                Some(location) => format!("location {location} is already used"),
                None => "a shader can have only one variable with this storage".to_owned(),
            };
            self.conflict(codes::OVERLAP, at, message, self.ir.module.globals[other.variable].at, "the other one");
        }
        if let Some(location) = location.filter(|_| class == Class::TileImageEXT) {
            self.locate_tile_image(declared, location);
        }
        self.check_whole_bytes(declared);
        let is_attachment = self.image_in(declared.ty).is_some_and(|image| image.dim == catalog::Dim::Tile);
        let fits = class != Class::TileImageEXT || is_attachment || declared.ty.is_error();
        self.ensure(fits, codes::BAD_TYPE, at, "only an attachment can be `tileImageEXT`");
        // Only the NV instructions name a payload by its location.
        let keeps_location = declared.qualifiers.spirv.is_some()
            || class == Class::TileImageEXT
            || class != Class::TaskPayloadWorkgroupEXT && Feature::PayloadLocations.gate().is_open(&self.unit.dialect);
        self.ir.module.globals[id]
            .annotations
            .extend(location.filter(|_| keeps_location).map(|l| Annotation::word(Decoration::Location, l)));
        self.interface.payloads.push(Payload { class, location, variable: id });
        self.new_variable(declared, Value::Global(id), Space::Pipeline(class))
    }

    /// An entry point has at most one incoming payload. A shared header may declare several, so only the one that
    /// the code uses stays.
    pub(super) fn finish_incoming_payloads(&mut self) {
        for class in [Class::IncomingRayPayloadKHR, Class::IncomingCallableDataKHR] {
            let of_class = self.interface.payloads.iter().filter(|payload| payload.class == class);
            let mut variables: Vec<GlobalId> = of_class.map(|payload| payload.variable).collect();
            if variables.len() < 2 || self.has_errors() {
                continue;
            }
            let module = &mut self.ir.module;
            variables.iter().for_each(|&id| module.globals[id].is_kept = false);
            variables
                .retain(|&id| module.find_reachable(|_, operands| operands.contains(&Value::Global(id))).is_some());
            if let [first, second, ..] = variables[..] {
                let [first, second] = [first, second].map(|id| module.globals[id].at);
                let message = "a shader can use only one variable with this storage".to_owned();
                self.conflict(codes::OVERLAP, second, message, first, "the other one");
            }
        }
    }

    pub fn task_payload(&self) -> Option<Value> {
        self.interface
            .payloads
            .iter()
            .find(|variable| variable.class == Class::TaskPayloadWorkgroupEXT)
            .map(|found| Value::Global(found.variable))
    }

    pub fn located_variable(&mut self, class: StorageClass, location: u32, at: TokenRange) -> Option<Value> {
        let found = self
            .interface
            .payloads
            .iter()
            .find(|other| location_group(other.class) == class && other.location == Some(location));
        let found = found.map(|found| Value::Global(found.variable));
        if found.is_none() {
            self.error(
                codes::ARGUMENT,
                at,
                format!("no payload, callable data or attribute of the needed kind has location {location}"),
            );
        }
        found
    }
}
