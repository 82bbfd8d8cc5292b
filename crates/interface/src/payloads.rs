//! What the stages of a pipeline hand to each other outside inputs and outputs: rays' payloads, and their kin.

use catalog::spv::StorageClass;
use catalog::{Feature, Gates, Slot, codes};
use ir::{Annotation, GlobalId, Module, Value};
use source::Reporter;
use spirv::{Decoration, StorageClass as Class};

use crate::declared::Declared;

#[derive(Clone, Copy)]
struct Payload {
    class: StorageClass,
    location: Option<u32>,
    variable: GlobalId,
}

/// The class whose locations a class shares: an incoming payload can be passed on.
pub(crate) fn location_group(class: StorageClass) -> StorageClass {
    match Class::from_u32(class.0) {
        Some(Class::IncomingRayPayloadKHR) => Class::RayPayloadKHR.into(),
        Some(Class::IncomingCallableDataKHR) => Class::CallableDataKHR.into(),
        _ => class,
    }
}

#[derive(Default)]
pub(crate) struct Payloads(Vec<Payload>);

impl Payloads {
    pub(crate) fn add(
        &mut self,
        module: &mut Module,
        gates: &Gates,
        declared: Declared,
        class: StorageClass,
    ) -> GlobalId {
        let report = gates.report();
        let (id, at, location) =
            (declared.add_global(module, class), declared.at, declared.qualifiers.layout.get(Slot::Location));
        let is_single = class == Class::HitAttributeKHR || class == Class::TaskPayloadWorkgroupEXT;
        let clashes = |other: &&Payload| {
            is_single && other.class == class
                || location.is_some()
                    && other.location == location
                    && location_group(other.class) == location_group(class)
        };
        if let Some(&other) = self.0.iter().find(clashes) {
            let message = match location.filter(|_| other.location == location) {
                Some(location) => format!("location {location} is already used"),
                None => "a shader can have only one variable with this storage".to_owned(),
            };
            report.conflict(codes::OVERLAP, at, message, module.globals[other.variable].at, "the other one");
        }

        declared.check_whole_bytes(&module.types, report);
        let is_attachment = module.types.image_in(declared.ty).is_some_and(|image| image.dim == catalog::Dim::Tile);
        let fits = class != Class::TileImageEXT || is_attachment || declared.ty.is_error();
        report.ensure(fits, codes::BAD_TYPE, at, "only an attachment can be `tileImageEXT`");
        // Only the NV instructions name a payload by its location.
        let keeps_location = declared.qualifiers.spelled.is_some()
            || class == Class::TileImageEXT
            || class != Class::TaskPayloadWorkgroupEXT && gates.has(Feature::PayloadLocations);
        module.globals[id]
            .annotations
            .extend(location.filter(|_| keeps_location).map(|l| Annotation::word(Decoration::Location, l)));
        self.0.push(Payload { class, location, variable: id });
        id
    }

    /// An entry point has at most one incoming payload. A shared header may declare several, so only the one that
    /// the code uses stays.
    pub(crate) fn finish(&self, module: &mut Module, report: Reporter) {
        for class in [Class::IncomingRayPayloadKHR, Class::IncomingCallableDataKHR] {
            let of_class = self.0.iter().filter(|payload| payload.class == class);
            let mut variables: Vec<GlobalId> = of_class.map(|payload| payload.variable).collect();
            if variables.len() < 2 || report.has_errors() {
                continue;
            }

            variables.iter().for_each(|&id| module.globals[id].is_kept = false);
            variables
                .retain(|&id| module.find_reachable(|_, operands| operands.contains(&Value::Global(id))).is_some());
            if let [first, second, ..] = variables[..] {
                let [first, second] = [first, second].map(|id| module.globals[id].at);
                let message = "a shader can use only one variable with this storage".to_owned();
                report.conflict(codes::OVERLAP, second, message, first, "the other one");
            }
        }
    }
}
