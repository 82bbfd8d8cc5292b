//! The parameters and the result of each instance of a function, a property or an accessor.

use std::rc::Rc;

use grammar::slang::ast::{self, ExprKind, Modifiers};
use source::{Position, Symbol};

use super::Walk;
use crate::declarations::{DeclId, Name, What, Written};
use crate::types::{InstanceId, Ty};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Passing {
    In,
    Out,
    InOut,
    /// The argument's own place.
    Ref,
}

/// What ties a parameter to its stage.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Plain,
    Mesh(MeshOutput),
    Payload,
    InputPatch,
    OutputPatch,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MeshOutput {
    Vertices,
    Indices,
    Primitives,
}

#[derive(Clone, Copy)]
pub struct Parameter<'a> {
    pub name: Option<Symbol>,
    pub at: Position,
    pub ty: Ty,
    pub passing: Passing,
    pub role: Role,
    pub modifiers: Modifiers,
    /// None for a setter's `newValue`.
    pub written: Option<&'a ast::Param>,
}

#[derive(Default)]
pub struct Signature<'a> {
    pub this: Option<(Ty, Passing)>,
    pub parameters: Vec<Parameter<'a>>,
    /// None where the library leaves it to the body.
    pub result: Option<Ty>,
    /// Whether a call is a place, and so is inlined.
    pub yields_a_place: bool,
}

const ROLES: [(Modifiers, &str, Role); 6] = [
    (Modifiers::VERTICES, "vertices", Role::Mesh(MeshOutput::Vertices)),
    (Modifiers::INDICES, "indices", Role::Mesh(MeshOutput::Indices)),
    (Modifiers::PRIMITIVES, "primitives", Role::Mesh(MeshOutput::Primitives)),
    (Modifiers::PAYLOAD, "payload", Role::Payload),
    (Modifiers::empty(), "input_patch", Role::InputPatch),
    (Modifiers::empty(), "output_patch", Role::OutputPatch),
];

pub fn passing(modifiers: Modifiers) -> Passing {
    match (modifiers.contains(Modifiers::IN), modifiers.contains(Modifiers::OUT)) {
        _ if modifiers.contains(Modifiers::REF) => Passing::Ref,
        (true, true) => Passing::InOut,
        (false, true) => Passing::Out,
        _ => Passing::In,
    }
}

impl<'a> Walk<'a> {
    pub(super) fn written_parameters(&self, decl: DeclId) -> &'a [ast::Param] {
        match self.decls[decl].what {
            What::Function(function) => &function.params,
            What::Property(property) => &property.params,
            _ => &[],
        }
    }

    pub(super) fn parameter_modifiers(&self, param: &ast::Param) -> Modifiers {
        param.prefixes.modifiers | self.decls.modifiers_in(param.ty)
    }

    pub(super) fn takes_this(&self, decl: DeclId) -> bool {
        let own = &self.decls[decl];
        match self.decls[own.parent].what {
            _ if own.is_static() || own.name == Name::Init => false,
            What::Property(_) => self.takes_this(own.parent),
            what => matches!(what, What::Aggregate(_)),
        }
    }

    /// A signature with a mistake is not kept, since the attempt may have been a quiet one.
    pub(super) fn signature(&mut self, id: InstanceId) -> Rc<Signature<'a>> {
        if let Some(known) = self.functions.signatures.get(&id) {
            return known.clone();
        }
        let (errors, at) = (self.report.error_count(), self.decls[self.code.types[id].decl].at);
        let signature =
            Rc::new(self.deeper(at, |walk| walk.inside(id, |walk| walk.evaluate_signature(id))).unwrap_or_default());
        if self.report.error_count() == errors || !self.is_generic(id) {
            self.functions.signatures.insert(id, signature.clone());
        }
        signature
    }

    fn evaluate_signature(&mut self, id: InstanceId) -> Signature<'a> {
        let own = self.code.types[id].decl;
        let (decl, owner) = (&self.decls[own], self.enclosing_type(self.code.types[id].parent));
        let (mut is_mutating, is_accessor) =
            (self.code.is_hlsl(), matches!(self.decls[decl.parent].what, What::Property(_)));
        // A setter's parameter has the property's type, and may be no more than a name.
        let (written, renamed) =
            self.written_parameters(own).split_at(if is_accessor { 0 } else { self.written_parameters(own).len() });
        let mut parameters: Vec<Parameter> = written.iter().map(|param| self.parameter(param)).collect();
        let result = match decl.what {
            _ if is_accessor => {
                let (property, word) = (self.signature(self.code.types[id].parent), self.unit.spelling(decl.at));
                if word == b"set" {
                    parameters.push(self.new_value(property.result.unwrap_or(Ty::Error), renamed.first(), decl.at));
                }
                parameters.splice(..0, property.parameters.iter().copied());
                is_mutating = word != b"get" && self.decls.attribute(own, "nonmutating").is_none();
                if word == b"set" { Some(Ty::Void) } else { property.result }
            }
            _ if decl.name == Name::Init => Some(self.complete(owner.unwrap_or(Ty::Error), decl.at)),
            What::Property(property) => Some(self.ty(property.ty)),
            What::Function(ast::Function { result: Some(result), .. }) => {
                Some(self.declared_type(Written::Expr(*result), &[], decl.modifiers))
            }
            _ => (!self.decls.is_library(own)).then_some(Ty::Void),
        };
        let is_mutating =
            is_mutating || ["mutating", "__ref"].iter().any(|name| self.decls.attribute(own, name).is_some());
        let this = owner.filter(|_| self.takes_this(own)).map(|ty| self.complete(ty, decl.at));
        let is_reference = matches!(decl.what, What::Function(&ast::Function { result: Some(ty), .. })
            if matches!(self.ast.exprs[ty].kind, ExprKind::Generic(..)) && self.role_word(ty) == Some("place"));
        let this = this.map(|ty| (ty, if is_mutating { Passing::InOut } else { Passing::In }));
        Signature {
            this,
            parameters,
            result,
            yields_a_place: is_reference || is_accessor && self.unit.spelling(decl.at) == b"ref",
        }
    }

    fn new_value(&self, ty: Ty, written: Option<&ast::Param>, at: Position) -> Parameter<'a> {
        let name = written.map(|own| self.unit.symbol(own.declarator.path.name)).or(self
            .unit
            .vocabulary
            .names
            .get("newValue"));
        Parameter {
            name,
            at,
            ty,
            passing: Passing::In,
            role: Role::Plain,
            modifiers: Modifiers::empty(),
            written: None,
        }
    }

    fn parameter(&mut self, param: &'a ast::Param) -> Parameter<'a> {
        let (modifiers, declarator) = (self.parameter_modifiers(param), &param.declarator);
        let (at, ty) =
            (declarator.path.name, self.declared_type(Written::Expr(param.ty), &declarator.sizes, modifiers));
        let word = matches!(ty, Ty::Array(..)).then(|| self.role_word(param.ty)).flatten();
        let role = ROLES
            .iter()
            .find(|row| modifiers.intersects(row.0) || word == Some(row.1))
            .map_or(Role::Plain, |row| row.2);
        let is_sound = !matches!(role, Role::Mesh(_)) || matches!(ty, Ty::Array(_, ir::Length::Fixed(_)) | Ty::Error);
        let message = "the outputs of a mesh are arrays of a known size";
        let ty = if self.report.ensure(is_sound, catalog::codes::INTERFACE, at, message) { ty } else { Ty::Error };
        let passing = if matches!(role, Role::Mesh(_)) { Passing::Ref } else { passing(modifiers) };
        Parameter {
            name: declarator.has_name().then(|| self.unit.symbol(at)),
            at,
            ty,
            passing,
            role,
            modifiers,
            written: Some(param),
        }
    }

    /// The library's arrays of a stage are aliases with `[__role(...)]`, for which a shader may have its own.
    pub(super) fn role_word(&mut self, ty: ast::ExprId) -> Option<&'a str> {
        let head = self.head(ty)?;
        self.decls.attribute_word(head.decl, "__role").or_else(|| match self.decls[head.decl].what {
            What::Alias(Written::Expr(target), []) if !matches!(self.ast.exprs[target].kind, ExprKind::Index(..)) => {
                self.deeper(self.decls[head.decl].at, |walk| walk.inside(head.parent, |walk| walk.role_word(target)))?
            }
            _ => None,
        })
    }

    /// The instance that has the body for one that is only declared, or that a template specializes.
    pub(super) fn definition(&mut self, id: InstanceId) -> InstanceId {
        let instance = self.code.types[id];
        let decl = &self.decls[instance.decl];
        let is_wanted = |other: &DeclId| {
            let is_specialization = self.decls[*other].pattern.is_some();
            let is_linked =
                decl.modifiers.contains(Modifiers::EXTERN) && self.decls[*other].modifiers.contains(Modifiers::EXPORT);
            *other != instance.decl
                && self.has_default(*other)
                && (is_specialization || is_linked || !self.has_default(instance.decl))
        };
        let mut others: Vec<DeclId> =
            self.decls.named(decl.parent, decl.name).iter().copied().filter(is_wanted).collect();
        others.sort_by_key(|&other| self.decls[other].pattern.is_none());
        others.into_iter().find_map(|other| self.twin(id, other)).unwrap_or(id)
    }

    /// The instance of another declaration that takes and gives the same types.
    fn twin(&mut self, id: InstanceId, other: DeclId) -> Option<InstanceId> {
        let (instance, decl) = (self.code.types[id], &self.decls[other]);
        let (member, arguments) = (
            super::Member { decl: other, parent: instance.parent, distance: 0 },
            self.code.types.items(instance.arguments),
        );
        let twin = match decl.pattern {
            _ if !decl.is_function() => return None,
            Some(pattern) => self.match_pattern(member, pattern, &arguments).filter(|_| !arguments.is_empty())?,
            None => (decl.generics.len() == arguments.len())
                .then(|| self.code.types.intern(crate::types::Instance { decl: other, ..instance }))?,
        };
        let (own, theirs) = (self.signature(id), self.quietly(|walk| Some(walk.signature(twin)))?);
        let is_same = own.takes_the_same(&theirs) && own.result == theirs.result;
        (is_same && (decl.pattern.is_some() || self.narrow_names(id) == self.narrow_names(twin))).then_some(twin)
    }
}

impl Signature<'_> {
    pub fn takes_the_same(&self, other: &Self) -> bool {
        let key = |parameter: &Parameter| (parameter.ty, parameter.passing == Passing::In);
        self.parameters.iter().map(key).eq(other.parameters.iter().map(key))
    }
}
