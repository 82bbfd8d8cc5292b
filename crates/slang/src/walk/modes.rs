//! The execution modes that an entry point's attributes give.

use catalog::{Scalar, Stage, codes};
use ir::{Arguments, Requirement, TypeId, Value, WorkgroupSize};
use lower::{Site, StageFacts};
use source::Position;
use spirv::{Capability, ExecutionMode as Mode};

use super::Walk;
use crate::code::Term;
use crate::declarations::DeclId;
use crate::shape::Shape;
use crate::types::Ty;

/// An attribute, its argument, the stages that it is for, and its mode.
#[rustfmt::skip]
const WORD_MODES: [(&str, &str, &[Stage], Mode); 13] = {
    use Stage::{Mesh, TessControl, TessEvaluation};
    [
        ("domain", "tri", &[TessControl, TessEvaluation], Mode::Triangles),
        ("domain", "triangle", &[TessControl, TessEvaluation], Mode::Triangles),
        ("domain", "quad", &[TessControl, TessEvaluation], Mode::Quads),
        ("domain", "isoline", &[TessControl, TessEvaluation], Mode::Isolines),
        ("partitioning", "integer", &[TessControl, TessEvaluation], Mode::SpacingEqual),
        ("partitioning", "fractional_even", &[TessControl, TessEvaluation], Mode::SpacingFractionalEven),
        ("partitioning", "fractional_odd", &[TessControl, TessEvaluation], Mode::SpacingFractionalOdd),
        ("outputtopology", "point", &[TessControl], Mode::PointMode),

        ("outputtopology", "triangle_cw", &[TessControl], Mode::VertexOrderCw),
        ("outputtopology", "triangle_ccw", &[TessControl], Mode::VertexOrderCcw),
        ("outputtopology", "point", &[Mesh], Mode::OutputPoints),
        ("outputtopology", "line", &[Mesh], Mode::OutputLinesEXT),
        ("outputtopology", "triangle", &[Mesh], Mode::OutputTrianglesEXT),
    ]
};

/// An attribute without arguments, its mode, and the capability and the extension that this needs.
type FlagMode = (&'static str, Mode, Option<Capability>, Option<&'static str>);

const RECONVERGENCE: FlagMode =
    ("maximallyreconverges", Mode::MaximallyReconvergesKHR, None, Some("KHR_maximal_reconvergence"));

#[rustfmt::skip]
const FRAGMENT_MODES: [FlagMode; 14] = {
    use {Capability::*, Mode::*};
    let (late, quads) = (Some("AMD_shader_early_and_late_fragment_tests"), Some("KHR_quad_control"));
    [
        ("earlydepthstencil", EarlyFragmentTests, None, None),
        ("post_depth_coverage", PostDepthCoverage, Some(SampleMaskPostDepthCoverage), Some("KHR_post_depth_coverage")),
        ("early_and_late_tests", EarlyAndLateFragmentTestsAMD, None, late),
        ("depth_unchanged", DepthUnchanged, None, None),
        ("stencil_ref_unchanged_front", StencilRefUnchangedFrontAMD, Some(StencilExportEXT), late),
        ("stencil_ref_greater_equal_front", StencilRefGreaterFrontAMD, Some(StencilExportEXT), late),
        ("stencil_ref_less_equal_front", StencilRefLessFrontAMD, Some(StencilExportEXT), late),
        ("stencil_ref_unchanged_back", StencilRefUnchangedBackAMD, Some(StencilExportEXT), late),
        ("stencil_ref_greater_equal_back", StencilRefGreaterBackAMD, Some(StencilExportEXT), late),
        ("stencil_ref_less_equal_back", StencilRefLessBackAMD, Some(StencilExportEXT), late),
        ("quadderivatives", QuadDerivativesKHR, Some(QuadControlKHR), quads),
        ("requirefullquads", RequireFullQuadsKHR, Some(QuadControlKHR), quads),
        ("waveopsincludehelperlanes", RequireFullQuadsKHR, Some(QuadControlKHR), quads),
        ("waveopsincludehelperlanes", RECONVERGENCE.1, None, RECONVERGENCE.3),
    ]
};

impl Walk<'_> {
    pub(super) fn add_mode(&mut self, mode: impl Into<catalog::spv::ExecutionMode>, arguments: Arguments) {
        let (modes, mode) = (&mut self.code.lower.module_mut().entry.modes, mode.into());
        if modes.iter().all(|known| known.0 != mode) {
            modes.push((mode, arguments));
        }
    }

    pub(super) fn has_mode(&self, mode: Mode) -> bool {
        self.code.lower.module().entry.modes.iter().any(|known| known.0 == mode)
    }

    /// Returns the number of a hull shader's control points.
    pub(super) fn declare_modes(&mut self, entry: DeclId) -> Option<u32> {
        let (stage, at, decls) = (self.stage(), self.decls[entry].at, self.decls);
        for name in ["domain", "partitioning", "outputtopology"] {
            self.declare_word_mode(entry, name);
        }
        let applies = |row: &&FlagMode| decls.attribute(entry, row.0).is_some();
        let of_fragments = FRAGMENT_MODES.iter().filter(|_| stage == Stage::Fragment);
        for &(_, mode, capability, extension) in of_fragments.chain([&RECONVERGENCE]).filter(applies) {
            self.add_mode(mode, Arguments::None);
            let extension = extension.map(|name| Requirement::Extension(format!("SPV_{name}")));
            for need in capability.map(Requirement::from).into_iter().chain(extension) {
                self.code.lower.module_mut().require(need, Some(at));
            }
        }
        self.declare_requirements(entry);
        match stage {
            Stage::Fragment => self.add_mode(Mode::OriginUpperLeft, Arguments::None),
            Stage::TessControl => return self.declare_count(entry, "outputcontrolpoints").or(Some(1)),
            Stage::TessEvaluation if !self.code.is_hlsl() && decls.attribute(entry, "partitioning").is_none() => {
                self.add_mode(Mode::SpacingEqual, Arguments::None)
            }
            Stage::Geometry => {
                let count = self.number_of(entry, "instance", 0).unwrap_or(1);
                self.add_mode(Mode::Invocations, Arguments::Word(count.max(1)));
                self.declare_count(entry, "maxvertexcount");
            }
            _ if stage.has_workgroups() => self.declare_workgroup(entry),
            _ => {}
        }
        None
    }

    fn declare_word_mode(&mut self, entry: DeclId, name: &str) {
        let (stage, word) = (self.stage(), self.decls.attribute_word(entry, name));
        let rows = WORD_MODES.iter().filter(|row| row.0 == name && row.2.contains(&stage));
        let is_needed = stage == Stage::Mesh || stage == Stage::TessEvaluation && name == "domain";
        match rows.clone().find(|row| word.is_some_and(|word| word.eq_ignore_ascii_case(row.1))) {
            Some(row) => self.add_mode(row.3, Arguments::None),
            // The domain says that a patch becomes lines.
            None if stage == Stage::TessControl && word == Some("line") => {}
            None if rows.clone().count() > 0 && (word.is_some() || is_needed) => {
                let words = rows.map(|row| format!("`\"{}\"`", row.1)).collect::<Vec<_>>().join(", ");
                self.report.error(
                    codes::ATTRIBUTE,
                    self.decls[entry].at,
                    format!("this needs `[{name}(...)]` with one of {words}"),
                );
            }
            None => {}
        }
    }

    fn declare_count(&mut self, entry: DeclId, name: &str) -> Option<u32> {
        let count = self.number_of(entry, name, 0).filter(|count| (1..=1024).contains(count));
        let message = format!("this needs `[{name}(N)]`, with N from 1 to 1024");
        self.report.ensure(count.is_some(), codes::ATTRIBUTE, self.decls[entry].at, &message);
        count.inspect(|&count| self.add_mode(Mode::OutputVertices, Arguments::Word(count)))
    }

    fn declare_workgroup(&mut self, entry: DeclId) {
        let written = self.decls.attribute(entry, "numthreads").map(|attribute| &attribute.arguments);
        let message = "this needs `[numthreads(X, Y, Z)]`";
        self.report.ensure(
            written.map_or(!self.code.is_hlsl(), |sizes| sizes.len() <= 3),
            codes::ATTRIBUTE,
            self.decls[entry].at,
            message,
        );
        let one = self.code.lower.module_mut().constants.uint(1);
        let sizes = [0, 1, 2]
            .map(|axis| {
                let size = written.and_then(|sizes| self.constant(*sizes.get(axis)?))?;
                let id = self.convert(&size, Ty::UINT).get().as_const()?;
                let is_sound = self
                    .code
                    .lower
                    .module()
                    .constants
                    .default_integer(id)
                    .is_none_or(|size| (1..1 << 31).contains(&size));
                self.report
                    .ensure(is_sound, codes::ATTRIBUTE, size.range, "a workgroup's size must be at least 1")
                    .then_some(id)
            })
            .map(|size| size.unwrap_or(one));
        let vector = self.code.lower.compose(TypeId::vector(Scalar::U32, 3), &sizes.map(Value::Const)).as_const();
        self.code.lower.module_mut().entry.workgroup_size = vector.map(|vector| WorkgroupSize { sizes, vector });
        for (name, mode) in [
            ("derivativegroupquad", Mode::DerivativeGroupQuadsKHR),
            ("derivativegrouplinear", Mode::DerivativeGroupLinearKHR),
        ] {
            self.decls.attribute(entry, name).inspect(|attribute| self.group_for_derivatives(mode, attribute.name));
        }
    }

    pub(super) fn workgroup_size(&mut self, site: Site) -> Term {
        match self.code.lower.module().entry.workgroup_size {
            Some(size) => Term::value(Ty::Numeric(Shape::vector(Scalar::U32, 3)), size.vector.into(), site.range),
            None => self.code.fail(codes::WRONG_STAGE, site.name, "only a stage with workgroups has their size"),
        }
    }

    /// Outside fragments, derivatives need the workgroup to be made of rows or squares of four.
    pub(super) fn need_derivatives(&mut self, site: Site) {
        let module = self.code.lower.module();
        let sizes = module
            .entry
            .workgroup_size
            .map(|size| size.sizes.map(|id| module.constants.default_integer(id).unwrap_or(1)));
        match sizes {
            _ if self.has_mode(Mode::DerivativeGroupQuadsKHR) || self.has_mode(Mode::DerivativeGroupLinearKHR) => {}
            Some([x, y, _]) if x % 2 == 0 && y % 2 == 0 => {
                self.group_for_derivatives(Mode::DerivativeGroupQuadsKHR, site.name)
            }
            Some([x, 1, 1]) if x % 4 == 0 => self.group_for_derivatives(Mode::DerivativeGroupLinearKHR, site.name),
            _ if self.stage() == Stage::Fragment => {}
            _ => {
                let message = format!("`{}` needs derivatives, and this stage has none", self.report.text(site.name));
                let help =
                    "only fragments have them, and workgroups that are one row of 4N, or of even width and height";
                self.report.error(codes::WRONG_STAGE, site.name, message).help(help);
            }
        }
    }

    fn group_for_derivatives(&mut self, mode: Mode, at: Position) {
        let is_linear = mode == Mode::DerivativeGroupLinearKHR;
        let capability = if is_linear {
            Capability::ComputeDerivativeGroupLinearKHR
        } else {
            Capability::ComputeDerivativeGroupQuadsKHR
        };
        self.add_mode(mode, Arguments::None);
        self.code.lower.module_mut().require(Requirement::ListedCapability(capability.into()), Some(at));
        self.code
            .lower
            .module_mut()
            .require(Requirement::Extension("SPV_KHR_compute_shader_derivatives".to_owned()), Some(at));
        self.code.lower.set_stage_facts(StageFacts { has_derivative_groups: true, tests_early: false });
    }
}
