//! What a type has from itself, its base, its extensions and its interfaces.

use std::rc::Rc;

use catalog::{Scalar, ScalarKind};
use grammar::slang::ast::AggregateKind;
use rustc_hash::FxHashMap;

use super::generics::Strength;
use super::{Member, Walk};
use crate::declarations::{DeclId, Name, What};
use crate::shape::{Dims, Shape};
use crate::types::{GLOBAL_SCOPE, Instance, InstanceId, LIBRARY_SCOPE, Ty};

/// Each answer is entered as "none" before it is worked out, so that a question that leads to itself ends.
#[derive(Default)]
pub struct Relations {
    bases: FxHashMap<InstanceId, Rc<[Ty]>>,
    extensions: FxHashMap<(DeclId, Ty), Option<InstanceId>>,
    conformances: FxHashMap<(Ty, DeclId), Rc<[InstanceId]>>,
    refinements: FxHashMap<(DeclId, DeclId), bool>,
    pub defaults: FxHashMap<Ty, bool>,
}

impl Walk<'_> {
    /// The instance of a namespace, or of a type without arguments.
    pub(super) fn static_scope(&mut self, decl: DeclId) -> InstanceId {
        match decl {
            _ if decl == crate::declarations::LIBRARY => LIBRARY_SCOPE,
            _ if decl == crate::declarations::GLOBAL => GLOBAL_SCOPE,
            _ => {
                let parent = self.static_scope(self.decls[decl].parent);
                self.code.types.plain(decl, parent)
            }
        }
    }

    /// What stands after the colon of a type or an extension.
    pub(super) fn bases(&mut self, id: InstanceId) -> Rc<[Ty]> {
        let written = self.decls[self.code.types[id].decl].bases();
        if written.is_empty() {
            return Rc::default();
        }
        if let Some(known) = self.relations.bases.get(&id) {
            return known.clone();
        }
        self.relations.bases.insert(id, Rc::default());
        let bases: Rc<[Ty]> = self.inside(id, |walk| written.iter().flat_map(|&base| walk.conjunction(base)).collect());
        self.relations.bases.insert(id, bases.clone());
        bases
    }

    fn base_struct(&mut self, ty: Ty) -> Option<Ty> {
        let bases = self.bases(ty.instance()?);
        bases.iter().copied().find(|&base| base.instance().is_some() && !self.is_interface(base) && base != ty)
    }

    /// Everything of this name, with what is nearer first.
    pub(super) fn members(&mut self, ty: Ty, name: Name) -> Vec<Member> {
        let mut found = ty.instance().map_or_else(Vec::new, |id| self.own_members(id, name));
        for &decl in self.decls.added_by_extensions(name) {
            let owner = self.decls[decl].parent;
            if self.decls[owner].is(AggregateKind::Extension) {
                let distance = if self.decls[owner].generics.is_empty() {
                    1
                } else {
                    40 - self.specificity_of_bounds(owner).min(38) as u32
                };
                found.extend(self.extension(owner, ty).map(|parent| Member { decl, parent, distance }));
            } else if self.has_default(decl) || self.is_interface(ty) {
                for &interface in self.conformances(ty, owner).iter().filter(|&&interface| Ty::Nominal(interface) != ty)
                {
                    let parent = self.code.types.intern(Instance { this: Some(ty), ..self.code.types[interface] });
                    found.push(Member { decl, parent, distance: 50 });
                }
            }
        }
        if let Some(base) = self.base_struct(ty).filter(|_| name != Name::Init) {
            let at = self.decls[self.code.types[ty.instance().unwrap_or(GLOBAL_SCOPE)].decl].at;
            let inherited = self.deeper(at, |walk| walk.members(base, name)).unwrap_or_default();
            found.extend(inherited.into_iter().map(|own| Member { distance: own.distance + 60, ..own }));
        }
        found
    }

    /// Whether a member of an interface is more than a requirement.
    pub(super) fn has_default(&self, decl: DeclId) -> bool {
        match self.decls[decl].what {
            What::Function(function) => function.body.is_some(),
            What::Property(_) => self.decls[decl].members.iter().any(|&accessor| self.has_default(accessor)),
            What::Variable(_, declarator) => declarator.value.is_some(),
            What::Alias(..) => true,
            _ => false,
        }
    }

    /// The instance of an extension that applies to a type.
    pub(super) fn extension(&mut self, decl: DeclId, ty: Ty) -> Option<InstanceId> {
        if let Some(&known) = self.relations.extensions.get(&(decl, ty)) {
            return known;
        }
        self.relations.extensions.insert((decl, ty), None);
        let (target, parent) = (self.decls[decl].aggregate()?.target?, self.static_scope(self.decls[decl].parent));
        let mut inference = self.begin_inference(Member { decl, parent, distance: 0 }, &[])?;
        self.infer(&mut inference, target, &[], ty, Strength::Fixed);
        let id = self.quietly(|walk| {
            let id = walk.finish_inference(inference).ok()?;
            let target = walk.inside(id, |walk| walk.named_type(target));
            (target == ty || walk.is_interface(target) && walk.is_a(ty, target)).then_some(id)
        })?;
        let id = self.code.types.intern(Instance { this: Some(ty), ..self.code.types[id] });
        self.relations.extensions.insert((decl, ty), Some(id));
        Some(id)
    }

    /// Whether a type is another, derives from it or conforms to it.
    pub(super) fn is_a(&mut self, ty: Ty, other: Ty) -> bool {
        match other {
            _ if ty == other || ty == Ty::Error || other == Ty::Error => true,
            Ty::Nominal(id) if self.is_interface(other) => {
                self.conformances(ty, self.code.types[id].decl).contains(&id)
            }
            Ty::Nominal(id) => self.instance_of(ty, self.code.types[id].decl) == Some(id),
            _ => false,
        }
    }

    /// The instance of a struct or an interface that a type is.
    pub(super) fn instance_of(&mut self, mut ty: Ty, decl: DeclId) -> Option<InstanceId> {
        if self.decls[decl].is(AggregateKind::Interface) {
            return self.conformances(ty, decl).first().copied();
        }
        for _ in 0..preprocess::limits::NESTING {
            if self.code.types[ty.instance()?].decl == decl {
                break;
            }
            ty = self.base_struct(ty)?;
        }
        ty.instance()
    }

    /// Whether a number is in one of the classes that the library declares with `[__numbers(KIND, SHAPE)]`.
    pub(super) fn is_in_class(&self, interface: DeclId, shape: Shape) -> Option<bool> {
        let mut words = self
            .decls
            .attribute(interface, "__numbers")?
            .arguments
            .iter()
            .map(|&word| self.unit.spelling(self.range(word).first));
        let has_kind = match (words.next()?, shape.scalar.kind()) {
            (b"real", kind) => kind == ScalarKind::Float && shape.scalar != Scalar::F64,
            (b"float", kind) => kind == ScalarKind::Float,
            (b"integer", kind) => matches!(kind, ScalarKind::Int | ScalarKind::Uint),
            (b"signed", kind) => matches!(kind, ScalarKind::Int | ScalarKind::Float),
            (b"logical", kind) => kind != ScalarKind::Float,
            (b"number", kind) => kind != ScalarKind::Bool,
            _ => true,
        };
        let has_shape = match words.next() {
            Some(b"scalar") => shape.dims == Dims::Scalar,
            Some(_) => shape.dims.grid().is_none(),
            None => true,
        };
        Some(has_kind && has_shape)
    }

    /// Whether a declaration's bases may lead to an interface, whatever its arguments are.
    pub(super) fn may_refine(&mut self, decl: DeclId, interface: DeclId) -> bool {
        if let Some(&known) = self.relations.refinements.get(&(decl, interface)) {
            return known;
        }
        self.relations.refinements.insert((decl, interface), false);
        let scope = self.static_scope(decl);
        let may = self.decls[decl].bases().iter().any(|&base| match self.inside(scope, |walk| walk.head(base)) {
            Some(head) if self.decls[head.decl].aggregate().is_some() => {
                head.decl == interface
                    || self.deeper(self.decls[decl].at, |walk| walk.may_refine(head.decl, interface)) == Some(true)
            }
            _ => true,
        });
        self.relations.refinements.insert((decl, interface), may);
        may
    }

    /// The instances of an interface that a type conforms to.
    pub(super) fn conformances(&mut self, ty: Ty, interface: DeclId) -> Rc<[InstanceId]> {
        if let Some(known) = self.relations.conformances.get(&(ty, interface)) {
            return known.clone();
        }
        self.relations.conformances.insert((ty, interface), Rc::default());
        let found: Rc<[InstanceId]> = self
            .deeper(self.decls[interface].at, |walk| walk.find_conformances(ty, interface))
            .unwrap_or_default()
            .into();
        self.relations.conformances.insert((ty, interface), found.clone());
        found
    }

    fn find_conformances(&mut self, ty: Ty, interface: DeclId) -> Vec<InstanceId> {
        let own = ty.instance().map(|id| self.code.types[id].decl);
        let is_resource = own.is_some_and(|own| self.decls.attribute(own, "__descriptor").is_some());
        let is = |kind| own.is_some_and(|own| self.decls[own].is(kind));
        let kinds = [
            (is(AggregateKind::Enum), "__enums"),
            (is(AggregateKind::Struct), "__structs"),
            (is_resource, "__resources"),
        ];
        let is_listed = kinds.iter().any(|kind| kind.0 && self.decls.attribute(interface, kind.1).is_some());
        if is_listed || ty.shape().and_then(|shape| self.is_in_class(interface, shape)) == Some(true) {
            return vec![self.static_scope(interface)];
        }
        let mut found: Vec<InstanceId> =
            ty.instance().into_iter().filter(|&id| self.code.types[id].decl == interface).collect();
        let mut sources: Vec<InstanceId> = ty.instance().into_iter().collect();
        for &extension in self.decls.conforming_extensions() {
            sources.extend(self.may_refine(extension, interface).then(|| self.extension(extension, ty)).flatten());
        }
        for source in sources {
            for &base in self.bases(source).iter().filter(|base| base.instance().is_some()) {
                found.extend(
                    self.conformances(base, interface).iter().filter(|id| !found.contains(id)).collect::<Vec<_>>(),
                );
            }
        }
        found
    }
}
