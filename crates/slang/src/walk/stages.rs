//! What is particular to a stage: the variables that only it has, and the modes that its parameters give.

use catalog::{Stage, Word, codes};
use grammar::slang::ast::Modifiers;
use ir::{Annotation, Arguments, Global, GlobalId, Value};
use lower::{Site, Space};
use source::{Position, Symbol};
use spirv::{Decoration, ExecutionMode as Mode, StorageClass};

use super::Walk;
use super::signature::{MeshOutput, Parameter, Passing};
use crate::code::{Form, Scatter, Term};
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

    pub(super) fn declare_mesh_output(&mut self, output: MeshOutput, element: Ty, count: u32, at: Position) {
        let corners = [Mode::OutputPoints, Mode::OutputLinesEXT, Mode::OutputTrianglesEXT]
            .iter()
            .position(|&mode| self.has_mode(mode));
        let fits = corners.is_none_or(|corners| {
            element
                .shape()
                .is_some_and(|shape| shape.scalar.is_integer() && usize::from(shape.dims.count()) == corners + 1)
        });
        self.report.ensure(
            fits || output != MeshOutput::Indices,
            codes::INTERFACE,
            at,
            "a primitive needs one index for each of its corners",
        );
        self.report.ensure(self.stage() == Stage::Mesh, codes::WRONG_STAGE, at, "only a mesh shader has such outputs");
        self.add_mode(
            if output == MeshOutput::Vertices { Mode::OutputVertices } else { Mode::OutputPrimitivesEXT },
            Arguments::Word(count),
        );
    }

    pub(super) fn set_mesh_counts(&mut self, counts: &[Term], site: Site) -> Term {
        for (count, mode) in counts.iter().zip([Mode::OutputVertices, Mode::OutputPrimitivesEXT]) {
            let declared = self.code.lower.module().entry.modes.iter().find(|own| own.0 == mode);
            if let (Some(count), Some(&(_, Arguments::Word(most)))) = (self.code.known(count), declared)
                && count > most.into()
            {
                self.report.error(
                    codes::ARGUMENT,
                    site.range,
                    format!("{count} is more than the {most} that are declared"),
                );
            }
        }
        self.call_catalog("SetMeshOutputsEXT", counts, site.name)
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
