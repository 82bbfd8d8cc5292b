//! The IR's functions: one for each way in which an instance is called, compiled after its first caller.

use std::collections::VecDeque;
use std::rc::Rc;

use catalog::codes;
use grammar::slang::ast::{ItemKind, Modifiers};
use ir::{FunctionId, TypeId, Value};
use lower::{Operand, Space, Traits};
use rustc_hash::FxHashMap;
use source::{Position, Symbol};
use spirv::{FunctionControl, StorageClass};

use super::signature::{Parameter, Passing, Role, Signature};
use super::{Body, Meaning, Walk};
use crate::code::Term;
use crate::declarations::{Name, What};
use crate::types::{InstanceId, Ty, Tys};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Variant {
    pub instance: InstanceId,
    /// Those of `this` and of the arguments.
    pub types: Tys,
    /// A bit for each of those that is the argument's own place, in memory that no call in SPIR-V can pass.
    pub by_reference: u64,
}

/// A call, or the use of a global that the function `to` initializes.
#[derive(Clone, Copy)]
pub struct Edge {
    pub to: FunctionId,
    pub at: Position,
    pub is_call: bool,
}

#[derive(Default)]
pub struct Functions<'a> {
    pub signatures: FxHashMap<InstanceId, Rc<Signature<'a>>>,
    ids: FxHashMap<Variant, FunctionId>,
    /// Each with the number of instances of generics that have led to it.
    waiting: VecDeque<(Variant, FunctionId, usize)>,
    generic_depth: usize,
    edges: FxHashMap<FunctionId, Vec<Edge>>,
}

const DEEPEST_GENERICS: usize = 256;
const MOST_FUNCTIONS: usize = 1 << 16;

impl Functions<'_> {
    pub fn instances(&self) -> impl Iterator<Item = InstanceId> {
        self.ids.keys().map(|variant| variant.instance)
    }

    /// The functions that these lead to, each after those that it leads to. `cycle` is told of each edge that closes one.
    pub fn in_order(
        &self,
        roots: &[FunctionId],
        follows: fn(&Edge) -> bool,
        mut cycle: impl FnMut(Edge),
    ) -> Vec<FunctionId> {
        let (mut order, mut is_done) = (Vec::new(), FxHashMap::default());
        let mut open: Vec<(FunctionId, usize)> = roots.iter().rev().map(|&root| (root, 0)).collect();
        while let Some((id, next)) = open.pop() {
            if next == 0 && is_done.contains_key(&id) {
                continue;
            }
            let edge = self.edges.get(&id).and_then(|edges| edges.get(next));
            is_done.insert(id, edge.is_none());
            match edge {
                None => order.push(id),
                Some(_) => open.push((id, next + 1)),
            }
            match edge.filter(|edge| follows(edge)) {
                Some(&edge) if is_done.get(&edge.to) == Some(&false) => cycle(edge),
                edge => open.extend(edge.map(|edge| (edge.to, 0))),
            }
        }
        order
    }
}

impl<'a> Walk<'a> {
    pub(super) fn add_edge(&mut self, edge: Edge) {
        if let Some(from) = self.code.lower.current_function() {
            self.functions.edges.entry(from).or_default().push(edge);
        }
    }

    pub(super) fn new_function(&mut self, name: Symbol) -> FunctionId {
        self.code.lower.declare_function(ir::Function::new(name, TypeId::VOID), Vec::new())
    }

    /// The function for a call at `at`, and the type of its result.
    pub(super) fn function(&mut self, variant: Variant, at: Position) -> (FunctionId, Ty) {
        let (signature, decl) = (self.signature(variant.instance), &self.decls[self.code.types[variant.instance].decl]);
        let result = signature.result.filter(|&ty| ty != Ty::Void).map_or(Ty::Void, |ty| self.value_type(ty, at));
        let id =
            self.functions.ids.get(&variant).copied().unwrap_or_else(|| self.declare(variant, &signature, result, at));
        if self.holds_objects(result) || self.lacks_a_size(result) {
            self.code.unsupported(decl.at, "ray queries, and arrays without a size, as results");
        }
        self.add_edge(Edge { to: id, at, is_call: true });
        (id, result)
    }

    fn declare(&mut self, variant: Variant, signature: &Signature<'a>, result: Ty, at: Position) -> FunctionId {
        let own = self.code.types[variant.instance].decl;
        let name =
            if let Name::Word(name) = self.decls[own].name { name } else { self.unit.symbol(self.decls[own].at) };
        let mut function = ir::Function::new(name, self.code.ir(result));
        for (index, (parameter, &ty)) in
            self.passed(signature, at).zip(self.code.types.items(variant.types).iter()).enumerate()
        {
            let is_place = parameter.passing != Passing::In || variant.is_reference(index);
            let (ty, (precision, memory)) = (self.value_type(ty, parameter.at), Default::default());
            let (name, class) =
                (parameter.name.unwrap_or(Symbol::EMPTY), is_place.then(|| StorageClass::Function.into()));
            function.params.push(ir::Param { name, ty: self.code.ir(ty), class, precision, memory });
        }
        function.control = self.decls.attribute(own, "noinline").map_or(0, |_| FunctionControl::DONT_INLINE.bits());
        let id = self.code.lower.declare_function(function, Vec::new());
        let depth = self.functions.generic_depth + usize::from(self.is_generic(variant.instance));
        self.functions.ids.insert(variant, id);
        match (depth > DEEPEST_GENERICS, id.index() > MOST_FUNCTIONS) {
            (false, false) => self.functions.waiting.push_back((variant, id, depth)),
            (true, _) => {
                _ = self.code.fail(
                    codes::LIMIT,
                    at,
                    format!("generics call each other deeper than the limit of {DEEPEST_GENERICS}"),
                )
            }
            (_, true) => {
                _ = self.code.fail(
                    codes::LIMIT,
                    at,
                    format!("there are more functions than the limit of {MOST_FUNCTIONS}"),
                )
            }
        }
        id
    }

    /// The parameters that the IR's function has, of which `this` is the first.
    pub(super) fn passed<'s>(
        &self,
        signature: &'s Signature<'a>,
        at: Position,
    ) -> impl Iterator<Item = Parameter<'a>> + use<'s, 'a> {
        let (name, role, modifiers) = (Some(self.code.symbol("this")), Role::Plain, Modifiers::CONST);
        let this =
            signature.this.map(|(ty, passing)| Parameter { name, at, ty, passing, role, modifiers, written: None });
        this.into_iter().chain(signature.parameters.iter().copied().filter(|own| !matches!(own.role, Role::Mesh(_))))
    }

    pub(super) fn compile_waiting_functions(&mut self) {
        while let Some((variant, id, depth)) = self.functions.waiting.pop_front().filter(|_| !self.report.is_full()) {
            self.functions.generic_depth = depth;
            self.inside(variant.instance, |walk| walk.compile(variant, id));
        }
        self.functions.generic_depth = 0;
    }

    fn compile(&mut self, variant: Variant, id: FunctionId) {
        let (signature, decl) = (self.signature(variant.instance), &self.decls[self.code.types[variant.instance].decl]);
        let What::Function(function) = decl.what else { return };
        let Some(ItemKind::Block(items, end)) = function.body.map(|body| &self.ast.items[body].kind) else { return };
        let open = self.code.lower.begin_function(
            id,
            decl.at,
            (end - decl.at) as usize,
            decl.modifiers.contains(Modifiers::PRECISE),
        );
        let (start, is_generic) = (self.code.lower.mark(), self.is_generic(variant.instance));
        let result = signature.result.filter(|&ty| !self.is_interface(ty)).unwrap_or(Ty::Error);
        self.bind_parameters(variant, &signature, decl.at);
        self.frame.body = Body::Function { result, is_generic };
        if decl.name == Name::Init {
            let fields = self.default_fields(result, decl.at.into());
            (self.frame.this, self.frame.body) = (Some(self.code.copy(&fields)), Body::Initializer { is_generic });
        }
        self.block(items);
        if decl.name == Name::Init || result == Ty::Void {
            self.return_statement(None, *end);
        } else if !self.frame.has_left && result != Ty::Error {
            let message = format!(
                "`{}` must return a value of type `{}`, but has no `return`",
                self.report.text(decl.at),
                self.code.name(result)
            );
            self.report.error(codes::RETURN, decl.at, message);
        }
        if self.options.record_scopes {
            self.code.lower.describe_scope(start, self.locals.in_block(), true);
        }
        self.code.lower.end_function(open);
    }

    fn bind_parameters(&mut self, variant: Variant, signature: &Signature<'a>, at: Position) {
        for (index, (parameter, &ty)) in
            self.passed(signature, at).zip(self.code.types.items(variant.types).iter()).enumerate()
        {
            let operand = Operand::value(Value::Param(index as u32), self.code.ir(ty), parameter.at.into());
            let term = if parameter.passing != Passing::In || variant.is_reference(index) {
                let space = if variant.is_reference(index) { Space::Buffer } else { Space::Local };
                Term::of(ty, Operand { traits: Traits::PLACE, space, ..operand })
            } else {
                let name = parameter.name.unwrap_or(Symbol::EMPTY);
                self.variable(name, parameter.at, ty, parameter.modifiers, Some(&Term::of(ty, operand)))
            };
            match parameter.name {
                _ if index == 0 && signature.this.is_some() => self.frame.this = Some(term),
                Some(name) => {
                    let generic = parameter
                        .written
                        .filter(|_| ty.instance().is_some() || self.is_generic(variant.instance))
                        .and_then(|own| self.written_parameter(own.ty));
                    self.declare_local(name, parameter.at, Term { parameter: generic, ..term });
                }
                None => {}
            }
        }
        for parameter in &signature.parameters {
            if let (Role::Mesh(output), Some(name)) = (parameter.role, parameter.name) {
                let term = self.mesh_output(output, parameter.ty, parameter.at);
                self.locals.declare(name, parameter.at, Meaning::Term(term));
            }
        }
    }

    pub(super) fn check_recursion(&self, roots: &[FunctionId]) {
        self.functions.in_order(
            roots,
            |edge| edge.is_call,
            |edge| {
                let name = self.unit.vocabulary.names.text(self.code.lower.module().functions[edge.to].name);
                self.report.error(
                    codes::RECURSION,
                    edge.at,
                    format!("`{name}` calls itself, directly or through others"),
                );
            },
        );
    }
}

impl Variant {
    fn is_reference(self, index: usize) -> bool {
        self.by_reference.checked_shr(index as u32).is_some_and(|bits| bits & 1 != 0)
    }
}
