//! What can only be done once all the code is there.

mod depth;
mod flatten;
mod interpolation;
mod memory_model;
mod nan;
mod precise;
mod samplers;
pub(crate) mod specialize;

use catalog::Feature;
use ir::Module;
use source::Reporter;

use crate::lowerer::Lowerer;
use crate::state::Pending;

impl Pending {
    /// The module must have no errors.
    fn settle(self, module: &mut Module, report: Reporter, options: crate::Options) {
        self.precise.propagate(module, options.precise_crosses_calls);
        if options.is_all_precise {
            precise::flag_all_floats(module);
        }
        if self.needs_specialization {
            specialize::specialize(module);
        }
        depth::mark_depth_textures(module, &self.combined_textures);
        memory_model::settle(module);
        self.check_wide_interpolations(module, report);
    }
}

impl Lowerer<'_> {
    /// The module, which is complete unless an error has been reported.
    pub fn finish(mut self) -> Module {
        if self.report.has_errors() {
            return self.ir.module;
        }
        self.pending.settle(&mut self.ir.module, self.report, self.options);
        if self.gates.has(Feature::DescriptorSets) {
            flatten::flatten(&mut self.ir, self.report);
        }
        if self.options.nan_clamp {
            nan::prefer_numbers(&mut self.ir.module);
        }
        if self.options.combine_samplers {
            samplers::remove_sampler_reads(&mut self.ir.module, self.report);
        }
        self.ir.module
    }
}
