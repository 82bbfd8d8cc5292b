//! Refuses the interpolation of `double`.

use catalog::codes;
use ir::{Inst, Module, Op};
use source::Reporter;

use crate::state::Pending;

impl Pending {
    /// SPIR-V has no instruction for these, which only matters if one can run.
    pub(super) fn check_wide_interpolations(&self, module: &Module, report: Reporter) {
        if self.wide_interpolations.is_empty() {
            return;
        }
        let is_wide = |inst: &Inst| matches!(inst.op, Op::Intrinsic(_)) && self.wide_interpolations.contains(&inst.at);
        if let Some(&Inst { at, .. }) = module.find_reachable(|inst, _| is_wide(inst)) {
            let message = format!("SPIR-V has no `{}` for `double`", report.text(at));
            report.error(codes::NEEDS_TARGET, at, message).help("use `float`");
        }
    }
}
