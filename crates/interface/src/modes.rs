//! The execution modes that a shader's settings amount to, and the checks that need all of those.

use catalog::spv::ExecutionMode;
use catalog::{Feature, Gates, Layout, ModeGroup, ModeSite, Scalar, Slot, Stage, codes};
use ir::{Arguments, ConstId, Module, Requirement};
use source::{Position, Reporter};
use spirv::ExecutionMode as Mode;

use crate::layout::LayoutEntry;
use crate::settings::{SIZE_IDS, SIZES, Settings};

/// What the front end knows at the end of a shader.
#[derive(Clone, Copy, Debug, Default)]
pub struct Ending {
    /// Where to report what the whole shader lacks.
    pub at: Position,
    /// Whether a syntax error may have hidden a declaration.
    pub may_lack_some: bool,
    pub has_critical_section: bool,
    /// Whether ray queries see opacity micromaps, if the shader says so.
    pub micromaps: Option<ConstId>,
}

fn asks_for_early_tests(requirement: &Requirement) -> bool {
    let early_tests = catalog::spv::Need::Mode(Mode::EarlyFragmentTests.into());
    matches!(requirement, Requirement::Catalog(needs) if needs.rows().contains(&early_tests))
}

pub(crate) fn finish(module: &mut Module, gates: &Gates, settings: &Settings, ending: Ending) {
    Modes { report: gates.report(), gates, settings, ending }.finish_stage(module);
}

struct Modes<'a> {
    report: Reporter<'a>,
    gates: &'a Gates<'a>,
    settings: &'a Settings<'a>,
    ending: Ending,
}

impl Modes<'_> {
    fn finish_stage(&self, module: &mut Module) {
        self.check_required_settings();
        // A shading rate for tiles takes the place of the workgroup's size.
        if self.gates.stage().has_workgroups()
            && !self.settings.entries().iter().any(|entry| matches!(entry.meaning, Layout::ModeValue(..)))
        {
            module.entry.workgroup_size = self.settings.workgroup_size(module);
            self.check_derivative_groups();
        }
        self.check_depth_settings(module);

        let mut modes = self.implied_modes();
        modes.extend(self.default_interlock(module));
        modes.extend(self.micromap_mode(module));
        modes.extend(self.passthrough_modes());
        for entry in self.settings.entries() {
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
        module.entry.modes.extend(modes);
    }

    /// The operands of a mode that several qualifiers give, each of them 1 unless it is set.
    fn mode_values(&self, mode: ExecutionMode) -> Arguments {
        let index_in = |meaning| match meaning {
            Layout::ModeValue(_, own, index) if own == mode => Some(index),
            _ => None,
        };
        let last = catalog::Word::all().flat_map(|word| word.layouts()).filter_map(|row| index_in(row.meaning)).max();
        let value = |index| {
            self.settings
                .entries()
                .iter()
                .find(|entry| index_in(entry.meaning) == Some(index))
                .map_or(1, |entry| entry.value)
        };
        Arguments::Words((0..=last.unwrap_or(0)).map(value).collect())
    }

    fn implied_modes(&self) -> Vec<(ExecutionMode, Arguments)> {
        let settings = self.settings;
        let flips_origin = settings.mode(Mode::OriginUpperLeft).is_some();
        let modes = match self.gates.stage() {
            Stage::Fragment if !flips_origin => {
                vec![if self.gates.has(Feature::LowerLeftOrigin) {
                    Mode::OriginLowerLeft
                } else {
                    Mode::OriginUpperLeft
                }]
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
    fn micromap_mode(&self, module: &mut Module) -> Option<(ExecutionMode, Arguments)> {
        self.gates.has(Feature::MicromapSetting).then(|| {
            let value = self.ending.micromaps.unwrap_or_else(|| module.constants.small(Scalar::Bool, 0));
            (catalog::spv::ExecutionModeOpacityMicromapIdKHR, Arguments::Ids(vec![value.into()]))
        })
    }

    /// A passthrough geometry shader emits the primitive that it gets.
    fn passthrough_modes(&self) -> Vec<(ExecutionMode, Arguments)> {
        let settings = self.settings;
        let input = settings
            .primitive(ModeSite::In)
            .filter(|_| self.gates.stage() == Stage::Geometry && settings.primitive(ModeSite::Out).is_none());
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
    fn default_interlock(&self, module: &mut Module) -> Option<(ExecutionMode, Arguments)> {
        let is_due = self.ending.has_critical_section && self.settings.group(ModeGroup::Interlock).is_none();
        is_due.then(|| {
            module.require(spirv::Capability::FragmentShaderPixelInterlockEXT, None);
            (Mode::PixelInterlockOrderedEXT.into(), Arguments::None)
        })
    }

    fn check_required_settings(&self) {
        let (settings, stage) = (self.settings, self.gates.stage());
        let emits =
            stage == Stage::Mesh || stage == Stage::Geometry && !self.gates.has(Feature::AutoSizedGeometryInputs);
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
        for (_, wanted) in rules.into_iter().filter(|rule| rule.0 && !self.ending.may_lack_some) {
            self.report.error(
                codes::MISSING_LAYOUT,
                self.ending.at,
                format!("a {} shader needs {wanted}", stage.name()),
            );
        }
    }

    fn check_depth_settings(&self, module: &Module) {
        let find = |wanted| self.settings.mode(wanted);
        if let (Some(coverage), None) = (find(Mode::PostDepthCoverage), find(Mode::EarlyFragmentTests))
            && !module.requirements.iter().any(|row| asks_for_early_tests(&row.0))
        {
            self.report.error(codes::MISSING_LAYOUT, coverage.at, "`post_depth_coverage` needs `early_fragment_tests`");
        }
    }

    fn check_derivative_groups(&self) {
        let settings = self.settings;
        let Some(&LayoutEntry { at, meaning: Layout::Mode(_, _, mode), .. }) = settings.group(ModeGroup::Derivatives)
        else {
            if self.gates.has(Feature::DerivativeGroups) && !self.report.has_errors() {
                self.report.error(
                    codes::MISSING_LAYOUT,
                    self.ending.at,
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
        self.report.ensure(
            holds || SIZE_IDS.iter().any(|&slot| self.settings.get(slot).is_some()),
            codes::LAYOUT,
            at,
            rule,
        );
    }
}
