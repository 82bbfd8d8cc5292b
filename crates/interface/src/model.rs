//! The stage's execution model.

use catalog::{Gates, codes};
use ir::Module;
use source::Position;

pub fn choose_execution_model(gates: &Gates, module: &mut Module) {
    let mut models = gates.stage().models();
    let Some(model) = models.clone().find(|model| model.gate.is_open(gates.shader())).or(models.next()) else {
        return;
    };
    check_stage_is_available(gates, 0);
    let open = gates.stage().models().filter(|model| model.gate.is_open(gates.shader()));
    let is_single = gates.stage().traces_rays() || open.count() < 2;
    gates.report().ensure(
        is_single,
        codes::INTERFACE,
        0,
        "the shader enables the mesh shader extensions of both EXT and NV",
    );
    module.entry.model = model.model;
    module.need(model.needs, Some(0));
}

pub(crate) fn check_stage_is_available(gates: &Gates, at: Position) {
    let models = gates.stage().models();
    if !models.clone().any(|model| model.gate.is_open(gates.shader())) {
        gates.refuse(&models.map(|model| model.gate).collect::<Vec<_>>(), at.into(), &gates.stage().with_article());
    }
}
