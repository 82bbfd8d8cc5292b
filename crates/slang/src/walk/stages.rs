//! What is particular to a stage: its execution modes, and the variables that only it has.

use catalog::{Scalar, Stage, Word, codes};
use grammar::slang::ast::Modifiers;
use ir::{Annotation, Arguments, Global, GlobalId, Requirement, TypeId, Value, WorkgroupSize};
use lower::{Site, Space, StageFacts};
use source::{Position, Symbol};
use spirv::{Capability, Decoration, ExecutionMode as Mode, StorageClass};

use super::Walk;
use super::signature::{MeshOutput, Parameter, Passing};
use crate::code::{Form, Scatter, Term};
use crate::declarations::DeclId;
use crate::shape::Shape;
use crate::types::Ty;
use crate::varyings::Node;

#[derive(Default)]
pub struct StageState {
    pub mesh_outputs: Vec<(MeshOutput, Scatter)>,
    pub stream: Option<Scatter>,
    /// The output whose y is to be inverted.
    pub position: Option<Scatter>,
    /// Both functions of a hull shader read the same one.
    pub input_patch: Option<(Ty, Node)>,
    outgoing: Vec<(StorageClass, Ty, GlobalId)>,
}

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

/// An attribute without arguments, whether it is only for fragments, its mode, and what that needs.
#[rustfmt::skip]
const FLAG_MODES: [(&str, bool, Mode, Option<Capability>, Option<&str>); 7] = [
    ("earlydepthstencil", true, Mode::EarlyFragmentTests, None, None),
    ("post_depth_coverage", true, Mode::PostDepthCoverage, Some(Capability::SampleMaskPostDepthCoverage), Some("SPV_KHR_post_depth_coverage")),
    ("early_and_late_tests", true, Mode::EarlyAndLateFragmentTestsAMD, None, Some("SPV_AMD_shader_early_and_late_fragment_tests")),
    ("depth_unchanged", true, Mode::DepthUnchanged, None, None),
    ("maximallyreconverges", false, Mode::MaximallyReconvergesKHR, None, Some("SPV_KHR_maximal_reconvergence")),
    ("quadderivatives", true, Mode::QuadDerivativesKHR, Some(Capability::QuadControlKHR), Some("SPV_KHR_quad_control")),
    ("requirefullquads", true, Mode::RequireFullQuadsKHR, Some(Capability::QuadControlKHR), Some("SPV_KHR_quad_control")),
];

const INPUT_PRIMITIVES: [(Modifiers, Mode, u32); 5] = [
    (Modifiers::POINT, Mode::InputPoints, 1),
    (Modifiers::LINE, Mode::InputLines, 2),
    (Modifiers::TRIANGLE, Mode::Triangles, 3),
    (Modifiers::LINE_ADJACENCY, Mode::InputLinesAdjacency, 4),
    (Modifiers::TRIANGLE_ADJACENCY, Mode::InputTrianglesAdjacency, 6),
];

const STREAMS: [(&str, Mode); 3] =
    [("Point", Mode::OutputPoints), ("Line", Mode::OutputLineStrip), ("Triangle", Mode::OutputTriangleStrip)];

impl Walk<'_> {
    pub(super) fn stage(&self) -> Stage {
        self.code.lower.gates().stage()
    }

    pub(super) fn add_mode(&mut self, mode: impl Into<catalog::spv::ExecutionMode>, arguments: Arguments) {
        let (modes, mode) = (&mut self.code.lower.module_mut().entry.modes, mode.into());
        if modes.iter().all(|known| known.0 != mode) {
            modes.push((mode, arguments));
        }
    }

    fn has_mode(&self, mode: Mode) -> bool {
        self.code.lower.module().entry.modes.iter().any(|known| known.0 == mode)
    }

    /// Returns the number of a hull shader's control points.
    pub(super) fn declare_modes(&mut self, entry: DeclId) -> Option<u32> {
        let (stage, at, decls) = (self.stage(), self.decls[entry].at, self.decls);
        for name in ["domain", "partitioning", "outputtopology"] {
            self.declare_word_mode(entry, name);
        }
        let applies = |row: &&(&str, bool, Mode, Option<Capability>, Option<&str>)| {
            decls.attribute(entry, row.0).is_some() && (!row.1 || stage == Stage::Fragment)
        };
        for &(_, _, mode, capability, extension) in FLAG_MODES.iter().filter(applies) {
            self.add_mode(mode, Arguments::None);
            let needs = capability
                .map(Requirement::from)
                .into_iter()
                .chain(extension.map(|name| Requirement::Extension(name.to_owned())));
            needs.for_each(|need| self.code.lower.module_mut().require(need, Some(at)));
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

    /// Returns whether the parameter is a geometry shader's primitive.
    pub(super) fn declare_input_primitive(&mut self, parameter: &Parameter) -> bool {
        let row =
            INPUT_PRIMITIVES.iter().find(|row| parameter.modifiers.contains(row.0) && self.stage() == Stage::Geometry);
        row.inspect(|&&(_, mode, count)| {
            let fits = matches!(parameter.ty, Ty::Array(_, length) if length == ir::Length::Fixed(count));
            self.report.ensure(
                fits,
                codes::INTERFACE,
                parameter.at,
                &format!("this primitive is an array of {count} vertices"),
            );
            self.add_mode(mode, Arguments::None);
        })
        .is_some()
    }

    /// The type of a stream's vertices, if this is a stream.
    pub(super) fn declare_stream(&mut self, ty: Ty, at: Position) -> Option<Ty> {
        let instance = self.code.types[ty.instance()?];
        let word = self.decls.attribute_word(instance.decl, "__stream")?;
        self.report.ensure(
            self.stage() == Stage::Geometry,
            codes::WRONG_STAGE,
            at,
            "only a geometry shader has streams",
        );
        self.add_mode(STREAMS.iter().find(|row| row.0 == word)?.1, Arguments::None);
        Some(self.complete(self.code.types.first(instance.arguments), at))
    }

    pub(super) fn emit_vertex(&mut self, vertex: &Term, site: Site) -> Term {
        let Some(stream) = self.stage.stream.clone() else {
            return self.code.fail(codes::WRONG_STAGE, site.name, "the entry point has no stream");
        };
        let target = self.code.gather(&stream, None, site.range);
        let value = self.cast(vertex, target.ty);
        self.code.write(&target, &value);
        self.invert_y(site.name);
        self.call_catalog("EmitVertex", &[], site.name)
    }

    pub(super) fn declare_mesh_count(&mut self, output: MeshOutput, count: u32, at: Position) {
        self.report.ensure(self.stage() == Stage::Mesh, codes::WRONG_STAGE, at, "only a mesh shader has such outputs");
        self.add_mode(
            if output == MeshOutput::Vertices { Mode::OutputVertices } else { Mode::OutputPrimitivesEXT },
            Arguments::Word(count),
        );
    }

    /// Reports the modes that a stage needs, and that no parameter has given.
    pub(super) fn check_modes(&self, at: Position) {
        let has_any = |modes: &[Mode]| modes.iter().any(|&mode| self.has_mode(mode));
        let (holds, what) = match self.stage() {
            Stage::Mesh => (
                self.has_mode(Mode::OutputVertices) && self.has_mode(Mode::OutputPrimitivesEXT),
                "`vertices` and `indices`",
            ),
            Stage::Geometry => (
                has_any(&INPUT_PRIMITIVES.map(|row| row.1)) && has_any(&STREAMS.map(|row| row.1)),
                "a primitive and a stream",
            ),
            _ => return,
        };
        self.report.ensure(holds, codes::INTERFACE, at, &format!("the parameters must include {what}"));
    }

    pub(super) fn mesh_output(&mut self, output: MeshOutput, ty: Ty, at: Position) -> Term {
        match self.stage.mesh_outputs.iter().find(|own| own.0 == output) {
            Some((_, scatter)) => Term::new(ty, Form::Scattered(scatter.clone().into()), at.into()),
            None => self.code.fail(codes::WRONG_STAGE, at, "the entry point has no such output"),
        }
    }

    fn pipeline_variable(&mut self, name: Symbol, ty: Ty, class: StorageClass, at: Position) -> GlobalId {
        let (held, is_plain) = (self.code.ir(ty), self.code.types.slots(ty) == 0);
        self.report.ensure(is_plain, codes::INTERFACE, at, "no resource can pass between stages");
        self.code.lower.module_mut().globals.add(Global { at, is_kept: false, ..Global::new(name, held, class) })
    }

    fn pipeline_place(&self, id: GlobalId, ty: Ty, at: Position) -> Term {
        let class = self.code.lower.module().globals[id].class;
        Term::of(ty, self.code.global_place(id, Space::Pipeline(class), at.into()))
    }

    /// The payload or the attributes that an entry point gets.
    pub(super) fn incoming(&mut self, parameter: &Parameter) -> Term {
        let class = match (self.stage(), parameter.passing) {
            (Stage::Mesh, Passing::In) => StorageClass::TaskPayloadWorkgroupEXT,
            (Stage::AnyHit | Stage::ClosestHit, Passing::In) => StorageClass::HitAttributeKHR,
            (Stage::AnyHit | Stage::ClosestHit | Stage::Miss, _) => StorageClass::IncomingRayPayloadKHR,
            (Stage::Callable, _) => StorageClass::IncomingCallableDataKHR,
            _ => return self.code.fail(codes::INTERFACE, parameter.at, "this stage takes no such parameter"),
        };
        let is_first = self.code.lower.module().globals.values().iter().all(|global| global.class != class);
        self.report.ensure(is_first, codes::INTERFACE, parameter.at, "this stage takes only one such parameter");
        let id = self.pipeline_variable(parameter.name.unwrap_or(Symbol::EMPTY), parameter.ty, class, parameter.at);
        self.pipeline_place(id, parameter.ty, parameter.at)
    }

    /// The variable through which values of a type go to other stages. Its location is its number.
    pub(super) fn outgoing(&mut self, class: StorageClass, ty: Ty, at: Position) -> Term {
        let is_single = matches!(class, StorageClass::HitAttributeKHR | StorageClass::TaskPayloadWorkgroupEXT);
        let mut of_class = self.stage.outgoing.iter().filter(|own| own.0 == class);
        let (location, known) = (of_class.clone().count() as u32, of_class.find(|own| own.1 == ty).map(|own| own.2));
        if class == StorageClass::HitAttributeKHR && self.stage() != Stage::Intersection {
            return self.code.fail(codes::WRONG_STAGE, at, "only an intersection shader reports hits");
        }
        if is_single && location > 0 && known.is_none() {
            return self.code.unsupported(at, "several types of attributes, or of a mesh's payload,");
        }
        let id = known.unwrap_or_else(|| {
            let id = self.pipeline_variable(self.code.symbol("payload"), ty, class, at);
            self.code.lower.module_mut().globals[id]
                .annotations
                .extend((!is_single).then(|| Annotation::word(Decoration::Location, location)));
            self.code.lower.add_payload(class.into(), Some(location), id);
            self.stage.outgoing.push((class, ty, id));
            id
        });
        self.pipeline_place(id, ty, at)
    }

    /// A `groupshared` variable becomes the payload itself, and anything else is copied into one.
    pub(super) fn task_payload(&mut self, payload: &Term, at: Position) {
        let class = StorageClass::TaskPayloadWorkgroupEXT;
        match payload.place().map(|place| (place.space, place.value)) {
            Some((Space::Shared, Value::Global(id)))
                if self.stage() == Stage::Task && self.stage.outgoing.iter().all(|own| own.2 == id) =>
            {
                self.code.lower.module_mut().globals[id].class = class.into();
                self.code.lower.add_payload(class.into(), None, id);
                self.stage.outgoing.push((class, payload.ty, id));
            }
            _ => {
                let (place, value) = (self.outgoing(class, payload.ty, at), self.read(payload));
                (self.stage() == Stage::Task).then(|| self.code.write(&place, &value));
            }
        }
    }

    pub(super) fn call_catalog(&mut self, name: &str, arguments: &[Term], at: Position) -> Term {
        let site = self.site(at, at.into());
        match Word::find(name.as_bytes()) {
            Some(word) => self.code.call_row(word, arguments, site),
            None => self.code.unsupported(site.name, "such operations"),
        }
    }

    pub(super) fn catalog_variable(&mut self, name: &str, at: Position) -> Term {
        let site = self.site(at, at.into());
        Word::find(name.as_bytes()).map_or(Term::error(at.into()), |word| self.code.catalog_variable(word, site))
    }
}
