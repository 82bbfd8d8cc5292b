//! The execution modes that a shader's settings amount to, and the checks that need all of those.

use super::stage::{SIZE_IDS, SIZES};
use crate::checker::Checker;
use crate::qualifiers::LayoutEntry;
use catalog::spv::ExecutionMode;
use catalog::{Feature, Layout, ModeGroup, ModeSite, Scalar, Slot, Stage, codes};
use ir::{Arguments, Requirement};
use spirv::ExecutionMode as Mode;

fn asks_for_early_tests(requirement: &Requirement) -> bool {
    let early_tests = catalog::spv::Need::Mode(Mode::EarlyFragmentTests.into());
    matches!(requirement, Requirement::Catalog(needs) if needs.rows().contains(&early_tests))
}

impl Checker<'_> {
    pub(super) fn finish_stage(&mut self) {
        self.check_required_settings();
        // A shading rate for tiles takes the place of the workgroup's size.
        if self.stage().has_workgroups()
            && !self.interface.stage.entries.iter().any(|entry| matches!(entry.meaning, Layout::ModeValue(..)))
        {
            self.ir.module.entry.workgroup_size = self.workgroup_size();
            self.check_derivative_groups();
        }
        self.check_depth_settings();
        if let Some((_, vertices)) = self.interface.stage.primitive(ModeSite::Out) {
            self.check_vertex_indices(vertices);
        }
        let mut modes = self.implied_modes();
        modes.extend(self.default_interlock());
        modes.extend(self.micromap_mode());
        modes.extend(self.passthrough_modes());
        for entry in &self.interface.stage.entries {
            let mode = match entry.meaning {
                Layout::Primitive(_, mode, _) | Layout::Mode(_, _, mode) => (mode, Arguments::None),
                Layout::Value(Slot::Vertices | Slot::MaxVertices) => {
                    (Mode::OutputVertices.into(), Arguments::Word(entry.value))
                }
                Layout::Value(Slot::MaxPrimitives) => (Mode::OutputPrimitivesEXT.into(), Arguments::Word(entry.value)),
                Layout::Value(Slot::Invocations) => (Mode::Invocations.into(), Arguments::Word(entry.value)),
                Layout::ModeValue(_, mode, _) => (mode, self.mode_values(mode)),
                _ => continue,
            };
            if !modes.contains(&mode) {
                modes.push(mode);
            }
        }
        self.ir.module.entry.modes.extend(modes);
    }

    /// The operands of a mode that several qualifiers give, each of them 1 unless it is set.
    fn mode_values(&self, mode: ExecutionMode) -> Arguments {
        let index_in = |meaning| match meaning {
            Layout::ModeValue(_, own, index) if own == mode => Some(index),
            _ => None,
        };
        let last = catalog::Word::all().flat_map(|word| word.layouts()).filter_map(|row| index_in(row.meaning)).max();
        let value = |index| {
            self.interface
                .stage
                .entries
                .iter()
                .find(|entry| index_in(entry.meaning) == Some(index))
                .map_or(1, |entry| entry.value)
        };
        Arguments::Words((0..=last.unwrap_or(0)).map(value).collect())
    }

    fn implied_modes(&self) -> Vec<(ExecutionMode, Arguments)> {
        let settings = &self.interface.stage;
        let flips_origin = settings.mode(Mode::OriginUpperLeft).is_some();
        let modes = match self.stage() {
            Stage::Fragment if !flips_origin => {
                vec![if self.is_vulkan() { Mode::OriginUpperLeft } else { Mode::OriginLowerLeft }]
            }
            Stage::Geometry if settings.get(Slot::Invocations).is_none() => {
                return vec![(Mode::Invocations.into(), Arguments::Word(1))];
            }
            Stage::TessEvaluation => {
                let defaults = [(ModeGroup::Spacing, Mode::SpacingEqual), (ModeGroup::Winding, Mode::VertexOrderCcw)];
                defaults.into_iter().filter(|row| settings.group(row.0).is_none()).map(|row| row.1).collect()
            }
            _ => Vec::new(),
        };
        modes.into_iter().map(|mode| (mode.into(), Arguments::None)).collect()
    }

    /// The mode's operand is `gl_EnableOpacityMicromapEXT`, which the shader may have redeclared.
    fn micromap_mode(&mut self) -> Option<(ExecutionMode, Arguments)> {
        Feature::MicromapSetting.gate().is_open(&self.unit.dialect).then(|| {
            let value = self
                .interface
                .builtins
                .redeclared_constant
                .unwrap_or_else(|| self.ir.module.constants.small(Scalar::Bool, 0));
            (catalog::spv::ExecutionModeOpacityMicromapIdKHR, Arguments::Ids(vec![value.into()]))
        })
    }

    /// A passthrough geometry shader emits the primitive that it gets.
    fn passthrough_modes(&self) -> Vec<(ExecutionMode, Arguments)> {
        let settings = &self.interface.stage;
        let input = settings
            .primitive(ModeSite::In)
            .filter(|_| self.stage() == Stage::Geometry && settings.primitive(ModeSite::Out).is_none());
        let (mode, vertices) = match input {
            None => return Vec::new(),
            Some((_, 1)) => (Mode::OutputPoints, 1),
            Some((_, 2 | 4)) => (Mode::OutputLineStrip, 2),
            Some(_) => (Mode::OutputTriangleStrip, 3),
        };
        let count =
            settings.get(Slot::MaxVertices).is_none().then(|| (Mode::OutputVertices.into(), Arguments::Word(vertices)));
        std::iter::once((mode.into(), Arguments::None)).chain(count).collect()
    }

    /// A critical section without a layout covers a pixel, in order.
    fn default_interlock(&mut self) -> Option<(ExecutionMode, Arguments)> {
        let begin = catalog::Instruction::Core(spirv::Op::BeginInvocationInterlockEXT.into());
        let is_due =
            self.body.called_once.contains(&begin) && self.interface.stage.group(ModeGroup::Interlock).is_none();
        is_due.then(|| {
            self.ir.module.require(spirv::Capability::FragmentShaderPixelInterlockEXT, None);
            (Mode::PixelInterlockOrderedEXT.into(), Arguments::None)
        })
    }

    fn check_required_settings(&mut self) {
        let (settings, stage) = (&self.interface.stage, self.stage());
        let emits = stage == Stage::Mesh
            || stage == Stage::Geometry && !Feature::AutoSizedGeometryInputs.gate().is_open(&self.unit.dialect);
        let rules = [
            (stage == Stage::TessControl && settings.get(Slot::Vertices).is_none(), "`layout(vertices = N) out;`"),
            (
                matches!(stage, Stage::TessEvaluation | Stage::Geometry) && settings.primitive(ModeSite::In).is_none(),
                "an input primitive, as in `layout(triangles) in;`",
            ),
            (emits && settings.primitive(ModeSite::Out).is_none(), "an output primitive, as in `layout(points) out;`"),
            (emits && settings.get(Slot::MaxVertices).is_none(), "`layout(max_vertices = N) out;`"),
            (stage == Stage::Mesh && settings.get(Slot::MaxPrimitives).is_none(), "`layout(max_primitives = N) out;`"),
        ];
        for (_, wanted) in rules.into_iter().filter(|rule| rule.0 && !self.functions.may_lack_some).collect::<Vec<_>>()
        {
            self.error(codes::MISSING_LAYOUT, self.end(), format!("a {} shader needs {wanted}", stage.name()));
        }
    }

    fn check_depth_settings(&mut self) {
        let find = |wanted| self.interface.stage.mode(wanted);
        if let (Some(coverage), None) = (find(Mode::PostDepthCoverage), find(Mode::EarlyFragmentTests))
            && !self.ir.module.requirements.iter().any(|row| asks_for_early_tests(&row.0))
        {
            self.error(codes::MISSING_LAYOUT, coverage.at, "`post_depth_coverage` needs `early_fragment_tests`");
        }
    }

    fn check_derivative_groups(&mut self) {
        let settings = &self.interface.stage;
        let Some(&LayoutEntry { at, meaning: Layout::Mode(_, _, mode), .. }) = settings.group(ModeGroup::Derivatives)
        else {
            if Feature::DerivativeGroups.gate().is_open(&self.unit.dialect) && !self.has_errors() {
                self.error(
                    codes::MISSING_LAYOUT,
                    self.end(),
                    "derivatives outside a fragment shader need `layout(derivative_group_...) in;`",
                );
            }
            return;
        };
        let [x, y, z] = SIZES.map(|slot| u64::from(settings.get(slot).unwrap_or(1)));
        let (holds, rule) = match mode == Mode::DerivativeGroupQuadsKHR {
            true => (x % 2 == 0 && y % 2 == 0, "quads need a workgroup whose width and height are even"),
            false => (
                x.wrapping_mul(y).wrapping_mul(z) % 4 == 0,
                "linear derivative groups need a workgroup whose size is a multiple of 4",
            ),
        };
        self.ensure(
            holds || SIZE_IDS.iter().any(|&slot| self.interface.stage.get(slot).is_some()),
            codes::LAYOUT,
            at,
            rule,
        );
    }
}
