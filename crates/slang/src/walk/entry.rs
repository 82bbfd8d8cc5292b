//! The function that a device calls. It moves values between the interface's variables and the shader's entry point.

use catalog::{Direction, Stage, codes};
use grammar::slang::ast::{ExprId, Modifiers};
use ir::{FunctionId, Length};
use lower::{Operator, Site};
use source::{Position, Symbol};
use spirv::StorageClass;

use super::globals::Uniform;
use super::leaves::Written;
use super::signature::{MeshOutput, Parameter, Passing, Role};
use super::{Member, Walk};

use crate::code::{Form, Step, Term};
use crate::declarations::{DeclId, What};
use crate::types::{Field, InstanceId, Ty};
use crate::varyings::{Channel, Node, Rate, Varyings};

/// Where the argument for a parameter comes from.
enum Source {
    Varying {
        input: Option<Node>,
        output: Option<Node>,
    },
    Array(Node),
    /// What the invocations of a hull shader have returned.
    ControlPoints,
    Uniform(usize),
    Fixed(Term),
}

/// A function that the wrapper calls.
struct Callee {
    instance: InstanceId,
    sources: Vec<Source>,
    result: Option<Node>,
}

#[derive(Default)]
struct Interface {
    varyings: Varyings,
    uniforms: Vec<(Field, u32)>,
    mesh_outputs: Vec<(MeshOutput, Node)>,
    stream: Option<Node>,
}

const fn channel(direction: Direction, count: Option<u32>, rate: Rate) -> Channel {
    Channel { direction, count, rate }
}

impl<'a> Walk<'a> {
    pub(super) fn entry_point(&mut self, decl: DeclId) -> FunctionId {
        let (at, mut interface) = (self.decls[decl].at, Interface::default());
        let (main, member) = (self.new_function(self.code.symbol("main")), self.static_member(decl));
        let Some(instance) = self.entry_instance(member) else { return main };
        let control_points = self.inside(instance, |walk| walk.declare_modes(decl));
        let own = self.callee(instance, channel(Direction::Out, control_points, Rate::Vertex), &mut interface);
        let patch = control_points.and_then(|_| self.patch_function(decl));
        let patch =
            patch.map(|instance| self.callee(instance, channel(Direction::Out, None, Rate::Patch), &mut interface));
        self.check_modes(at);
        let subtracts_base = self.options.subtracts_base.map(|asked| asked || !self.code.is_hlsl());
        interface.varyings.declare(&mut self.code, subtracts_base);
        let class =
            if self.stage().traces_rays() { StorageClass::ShaderRecordBufferKHR } else { StorageClass::PushConstant };
        let (_, uniforms) =
            self.block_of(self.code.symbol("EntryPointParams"), at, &interface.uniforms, class, self.packing(false));
        self.stage.mesh_outputs =
            interface.mesh_outputs.iter().map(|(kind, node)| (*kind, interface.varyings.scatter(node))).collect();
        self.stage.stream = interface.stream.as_ref().map(|node| interface.varyings.scatter(node));
        self.stage.position = interface.varyings.position(Direction::Out).filter(|_| self.options.invert_y);

        let open = self.code.lower.begin_function(main, at, 64, false);
        self.invert_w(&mut interface.varyings, at);
        let invocation = control_points.map(|_| self.catalog_variable("gl_InvocationID", at));
        let outputs = self.call_with_interface(&own, invocation.as_ref(), None, &interface.varyings, &uniforms);
        if let Some((patch, invocation)) = patch.zip(invocation) {
            self.begin_patch_constants(&invocation, at);
            self.call_with_interface(&patch, None, outputs.as_ref(), &interface.varyings, &uniforms);
            self.code.lower.end_if();
        } else if self.stage() != Stage::Geometry {
            self.invert_y(at);
        }
        self.code.lower.end_function(open);
        main
    }

    fn entry_instance(&mut self, member: Member) -> Option<InstanceId> {
        let inference = self.begin_inference(member, &[])?;
        let at = self.decls[member.decl].at;
        self.finish_inference(inference)
            .map_err(|_| self.code.unsupported(at, "generic entry points without defaults"))
            .ok()
    }

    fn patch_function(&mut self, entry: DeclId) -> Option<InstanceId> {
        let name = self.decls.attribute_word(entry, "patchconstantfunc");
        let symbol = name.and_then(|name| self.unit.vocabulary.names.get(name.rsplit(':').next()?));
        let is_it = |&id: &DeclId| {
            self.decls[id].is_function() && self.has_default(id) && Some(self.decls[id].name.symbol()) == symbol
        };
        let found = self.decls.top_level().into_iter().find(is_it);
        let message = "a hull shader needs `[patchconstantfunc(\"NAME\")]`, and a function of that name";
        self.report.ensure(found.is_some(), codes::ATTRIBUTE, self.decls[entry].at, message);
        let member = self.static_member(found?);
        self.entry_instance(member)
    }

    /// DXC gives the result the first locations, and slangc the parameters.
    fn callee(&mut self, instance: InstanceId, out: Channel, interface: &mut Interface) -> Callee {
        let (signature, decl) = (self.signature(instance), &self.decls[self.code.types[instance].decl]);
        let semantics = if let What::Function(function) = decl.what { &function.semantics[..] } else { &[] };
        let written = Written {
            name: self.code.symbol("result"),
            at: decl.at,
            attributes: decl.attributes,
            semantics,
            modifiers: decl.modifiers,
        };
        let ty = signature.result.filter(|&ty| ty != Ty::Void);
        self.inside(instance, |walk| {
            let result =
                |walk: &mut Self, interface: &mut Interface| ty.map(|ty| walk.varyings(interface, ty, written, out));
            let early = walk.code.is_hlsl().then(|| result(walk, interface));
            let sources = signature.parameters.iter().map(|own| walk.source(own, out, interface)).collect();
            Callee { instance, sources, result: early.unwrap_or_else(|| result(walk, interface)) }
        })
    }

    fn source(&mut self, parameter: &Parameter<'a>, out: Channel, interface: &mut Interface) -> Source {
        let &Parameter { name, at, ty, passing, role, modifiers, written } = parameter;
        let Some(param) = written.filter(|_| ty != Ty::Error) else { return Source::Fixed(Term::error(at.into())) };
        let (attributes, semantics) = (&param.prefixes.attributes, &param.declarator.semantics);
        let written = Written { name: name.unwrap_or(Symbol::EMPTY), at, attributes, semantics, modifiers };
        let is_primitive = self.declare_input_primitive(parameter);
        match (role, ty) {
            _ if modifiers.contains(Modifiers::UNIFORM)
                || self.code.types.slots(ty) > 0
                || matches!(ty, Ty::Pointer(_))
                || self.is_implicit_uniform(ty, semantics) =>
            {
                let modifiers = self.with_aliases(modifiers, crate::declarations::Written::Expr(param.ty));
                let is_row_major = self.is_row_major(modifiers, crate::declarations::Written::Expr(param.ty), at);
                let field = Field { modifiers, ..Field::new(written.name, self.value_type(ty, at), is_row_major) };
                interface.uniforms.push((field, self.declare_resources(&field, attributes, semantics, at)));
                Source::Uniform(interface.uniforms.len() - 1)
            }
            _ if role == Role::Payload
                || self.stage().traces_rays()
                    && self.semantic(semantics).is_none_or(|own| !crate::semantics::is_system(&own.0)) =>
            {
                Source::Fixed(self.incoming(parameter))
            }
            (Role::OutputPatch, _) if out.rate == Rate::Patch => Source::ControlPoints,
            (Role::Mesh(kind), Ty::Array(element, Length::Fixed(count))) => {
                let rate = if kind == MeshOutput::Vertices { Rate::Vertex } else { Rate::Primitive };
                let mut leaf = self.leaf(
                    self.code.types.first(element),
                    written,
                    channel(Direction::Out, Some(count), rate),
                    None,
                );
                leaf.semantic =
                    if kind == MeshOutput::Indices { Some(("indices".to_owned(), 0)) } else { leaf.semantic };
                let node = self.flatten(&mut interface.varyings, &mut leaf);
                interface.mesh_outputs.push((kind, node));
                self.declare_mesh_output(kind, self.code.types.first(element), count, at);
                Source::Fixed(Term::new(ty, Form::Parts([].into()), at.into()))
            }
            (_, Ty::Array(element, Length::Fixed(count)))
                if role != Role::Plain || is_primitive || self.is_per_vertex(modifiers) =>
            {
                let channel = channel(Direction::In, Some(count), Rate::Vertex);
                let known = self.stage.input_patch.clone().filter(|known| role == Role::InputPatch && known.0 == ty);
                let node = known.map_or_else(
                    || self.varyings(interface, self.code.types.first(element), written, channel),
                    |known| known.1,
                );
                self.stage.input_patch = Some((ty, node.clone()));
                Source::Array(node)
            }
            _ => self.plain_source(ty, passing, written, out, interface),
        }
    }

    /// Slang's compute shaders have no other inputs than system values, so what has none is a uniform.
    fn is_implicit_uniform(&self, ty: Ty, semantics: &[ExprId]) -> bool {
        let has_semantics = |field: &Field| {
            field.decl.is_none() || self.written_field(field).is_some_and(|own| !own.semantics.is_empty())
        };
        let is_plain = self.code.types.record(ty).is_none_or(|record| !record.fields.iter().any(has_semantics));
        self.stage() == Stage::Compute && !self.code.is_hlsl() && semantics.is_empty() && is_plain
    }

    fn is_per_vertex(&self, modifiers: Modifiers) -> bool {
        modifiers.contains(Modifiers::PER_VERTEX) && self.stage() == Stage::Fragment
    }

    fn plain_source(
        &mut self,
        ty: Ty,
        passing: Passing,
        written: Written,
        out: Channel,
        interface: &mut Interface,
    ) -> Source {
        if let Some(vertex) = self.declare_stream(ty, written.at) {
            let node = self.varyings(interface, vertex, written, out);
            if interface.stream.replace(node).is_some() {
                self.code.unsupported(written.at, "several streams of vertices");
            }
            return Source::Fixed(self.code.zero(ty, written.at.into()));
        }
        let rate = if self.stage() == Stage::TessEvaluation { Rate::Patch } else { Rate::Vertex };
        let input = (passing != Passing::Out)
            .then(|| self.varyings(interface, ty, written, channel(Direction::In, None, rate)));
        Source::Varying { input, output: (passing != Passing::In).then(|| self.varyings(interface, ty, written, out)) }
    }

    fn varyings(&mut self, interface: &mut Interface, ty: Ty, written: Written, channel: Channel) -> Node {
        let mut leaf = self.leaf(ty, written, channel, None);
        self.flatten(&mut interface.varyings, &mut leaf)
    }

    /// `index` picks the element of arrayed outputs. Returns the outputs that the result has gone to.
    fn call_with_interface(
        &mut self,
        callee: &Callee,
        index: Option<&Term>,
        points: Option<&Node>,
        varyings: &Varyings,
        uniforms: &[Uniform],
    ) -> Option<Node> {
        let (signature, at) = (self.signature(callee.instance), self.decls[self.code.types[callee.instance].decl].at);
        let argument = |(source, parameter): (&Source, &Parameter)| {
            self.entry_argument(source, parameter, points, varyings, uniforms)
        };
        let arguments: Vec<Term> = callee.sources.iter().zip(&signature.parameters).map(argument).collect();
        let result = self.invoke(callee.instance, None, &arguments, Site { name: at, range: at.into() });
        let output =
            |source: &'_ Source| if let Source::Varying { output, .. } = source { output.clone() } else { None };
        let outputs = callee.sources.iter().map(output).zip(&arguments).chain([(callee.result.clone(), &result)]);
        for (node, value) in outputs.filter_map(|(node, value)| Some((node?, value))).collect::<Vec<_>>() {
            let index = index.map(|index| self.read(index).get());
            let target = self.code.gather(&varyings.scatter(&node), index, value.range);
            let value = self.cast(value, target.ty);
            self.code.write(&target, &value);
        }
        callee.result.clone()
    }

    fn entry_argument(
        &mut self,
        source: &Source,
        parameter: &Parameter,
        points: Option<&Node>,
        varyings: &Varyings,
        uniforms: &[Uniform],
    ) -> Term {
        let (ty, range) = (parameter.ty, parameter.at.into());
        let value = match (source, points) {
            (Source::Fixed(term), _) if term.place().is_some() || matches!(parameter.role, Role::Mesh(_)) => {
                return term.clone();
            }
            (Source::Fixed(term), _) => term.clone(),
            (&Source::Uniform(index), _) => self.uniform(uniforms[index], parameter.at),
            (Source::Varying { input: Some(node), .. }, _) => self.code.gather(&varyings.scatter(node), None, range),
            (Source::Varying { input: None, .. }, _) => return self.code.temporary(ty, range),
            (Source::Array(node), _) | (Source::ControlPoints, Some(node)) => {
                Term::new(ty, Form::Scattered(varyings.scatter(node).into()), range)
            }
            (Source::ControlPoints, None) => {
                self.code.fail(codes::INTERFACE, range, "the hull shader returns no control points")
            }
        };
        let value = self.cast(&value, ty);
        if parameter.passing == Passing::In { value } else { self.code.copy(&value) }
    }

    /// The first invocation goes on, once all have written their control points.
    fn begin_patch_constants(&mut self, invocation: &Term, at: Position) {
        self.call_catalog("barrier", &[], at);
        let (id, zero) = (self.read(invocation), self.code.zero(Ty::INT, at.into()));
        let is_first = self.code.binary(Operator::Equal, &id, &zero, at.into()).unwrap_or(Term::error(at.into()));
        let operand = self.code.operand(&is_first);
        self.code.lower.begin_if(operand, 0, at);
    }

    fn component(&mut self, vector: &Term, index: u8) -> Term {
        self.code.step(vector, Step::Components([index; 4], 1), Ty::scalar(catalog::Scalar::F32), vector.range)
    }

    pub(super) fn invert_y(&mut self, at: Position) {
        let Some(position) = self.stage.position.clone() else { return };
        if self.stage() == Stage::Mesh {
            self.code.unsupported(at, "mesh shaders whose y is inverted by an option");
            return;
        }
        let position = self.code.gather(&position, None, at.into());
        let y = self.component(&position, 1);
        let old = self.read(&y);
        self.code.unary(preprocess::Kind::Minus, &old, y.range).inspect(|new| self.code.write(&y, new));
    }

    fn invert_w(&mut self, varyings: &mut Varyings, at: Position) {
        let Some(position) =
            varyings.position(Direction::In).filter(|_| self.options.invert_w && self.stage() == Stage::Fragment)
        else {
            return;
        };
        let position = self.code.gather(&position, None, at.into());
        let (copy, one) = (self.code.copy(&position), self.code.integer(catalog::Scalar::F32, 1, at.into()));
        let w = self.component(&copy, 3);
        let old = self.read(&w);
        self.code.binary(Operator::Divide, &one, &old, w.range).inspect(|new| self.code.write(&w, new));
        copy.place().inspect(|&place| varyings.replace_input_position(place));
    }
}
