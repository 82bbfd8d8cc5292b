//! The variables that a call names by their class and location.

use catalog::codes;
use ir::{GlobalId, Value};
use source::TokenRange;
use spirv::StorageClass;

use crate::lowerer::Lowerer;

impl Lowerer<'_> {
    /// Lets the calls that take a location in `class` find a variable.
    pub fn add_payload(&mut self, class: catalog::spv::StorageClass, location: Option<u32>, variable: GlobalId) {
        self.payloads.push((class, location, variable));
    }

    pub(crate) fn task_payload(&self) -> Option<Value> {
        let found = self.payloads.iter().find(|payload| payload.0 == StorageClass::TaskPayloadWorkgroupEXT);
        found.map(|payload| Value::Global(payload.2))
    }

    pub(crate) fn located_variable(
        &self,
        class: catalog::spv::StorageClass,
        location: u32,
        at: TokenRange,
    ) -> Option<Value> {
        let found = self.payloads.iter().find(|payload| (payload.0, payload.1) == (class, Some(location)));
        if found.is_none() {
            let message = format!("no payload, callable data or attribute of the needed kind has location {location}");
            self.report.error(codes::ARGUMENT, at, message);
        }
        found.map(|payload| Value::Global(payload.2))
    }
}
