//! The checks of what the entry point does not reach, and of the declarations as such. They leave no trace in the module.

use catalog::codes;
use grammar::slang::ast::{AggregateKind, ExprKind, Modifiers};
use rustc_hash::FxHashSet;

use super::functions::Variant;
use super::signature::{Passing, Role};
use super::{Member, Walk};
use crate::declarations::{DeclId, Name, What};
use crate::types::{InstanceId, Ty};

/// What depends on the stage or the target, or is missing from this compiler, is no fault of unused code.
const EXCUSED: [source::Code; 6] = [
    codes::NOT_SUPPORTED,
    codes::WRONG_STAGE,
    codes::NEEDS_TARGET,
    codes::NEEDS_EXTENSION,
    codes::FUNCTION,
    codes::ARGUMENT,
];

impl Walk<'_> {
    pub(super) fn audit(&mut self) {
        for &at in self.decls.misplaced() {
            self.report.error(codes::SYNTAX, at, "only a declaration can stand here");
        }
        let (module, count) = (self.code.lower.module(), self.report.count());
        let (entry, requirements, globals) = (module.entry.clone(), module.requirements.clone(), module.globals.len());
        let (functions, classes): (_, Vec<_>) =
            (module.functions.len(), module.globals.values().iter().map(|own| own.class).collect());
        let used: FxHashSet<InstanceId> = self.functions.instances().collect();
        for id in self.decls.ids().filter(|&id| !self.decls.is_library(id)).skip(1).collect::<Vec<_>>() {
            self.check_declaration(id, &used);
            self.compile_waiting_functions();
            self.report.revise_since(count, |diagnostic| !EXCUSED.contains(&diagnostic.code));
        }
        let module = self.code.lower.module_mut();
        (module.entry, module.requirements) = (entry, requirements);
        module.globals.ids().zip(classes).for_each(|(id, class)| module.globals[id].class = class);
        module.globals.ids().skip(globals).for_each(|id| module.globals[id].is_kept = false);
        module.functions.ids().skip(functions).for_each(|id| module.functions[id].body.clear());
        module.debug.scopes.retain(|scope| scope.function.index() < functions);
    }

    /// Whether a declaration has only one instance.
    pub(super) fn is_concrete(&self, id: DeclId) -> bool {
        let decl = &self.decls[id];
        let is_plain =
            decl.generics.is_empty() && !decl.is(AggregateKind::Interface) && !decl.is(AggregateKind::AssociatedType);
        id == crate::declarations::GLOBAL || is_plain && decl.pattern.is_none() && self.is_concrete(decl.parent)
    }

    /// The instance of a concrete declaration. That of an extension is for its own target.
    fn only_instance(&mut self, id: DeclId) -> Option<InstanceId> {
        if id == crate::declarations::GLOBAL {
            return Some(crate::types::GLOBAL_SCOPE);
        }
        let parent = self.only_instance(self.decls[id].parent)?;
        let own = self.code.types.plain(id, parent);
        let Some(target) = self.decls[id].aggregate().and_then(|own| own.target) else { return Some(own) };
        let target = self.inside(own, |walk| walk.ty(target));
        (!self.is_interface(target)).then(|| self.extension(id, target))?
    }

    fn check_declaration(&mut self, id: DeclId, used: &FxHashSet<InstanceId>) {
        let decl = &self.decls[id];
        self.check_generic_parameters(id);
        self.check_placement(id);
        let Some(instance) = self.is_concrete(id).then(|| self.only_instance(id)).flatten() else { return };
        let member = Member { decl: id, parent: self.code.types[instance].parent, distance: 0 };
        self.check_uniqueness(id, instance);
        match decl.what {
            What::Function(_)
                if self.has_default(id) && !used.contains(&instance) && !self.signature(instance).yields_a_place =>
            {
                self.check_body(instance)
            }
            What::Function(_) | What::Property(_) => _ = self.signature(instance),
            What::Aggregate(_) if !decl.is_buffer() => self.check_type(instance),
            What::Alias(crate::declarations::Written::Expr(target), _) => {
                _ = self.inside(instance, |walk| walk.conjunction(target))
            }
            What::Alias(..) => _ = self.alias_target(instance),
            What::Enumerator(_) => _ = self.enumerator(member),
            What::Variable(_, declarator) if decl.modifiers.intersects(Modifiers::STATIC | Modifiers::GROUPSHARED) => {
                let is_elsewhere = declarator.value.is_none() && decl.modifiers.contains(Modifiers::CONST);
                (!is_elsewhere).then(|| self.global(member, decl.at));
            }
            _ => {}
        }
    }

    fn check_body(&mut self, instance: InstanceId) {
        let (signature, at) = (self.signature(instance), self.decls[self.code.types[instance].decl].at);
        let types: Vec<Ty> = self.passed(&signature, at).map(|own| own.ty).collect();
        let is_open = |&ty: &Ty| {
            self.is_interface(self.code.types.innermost(ty)) || matches!(ty, Ty::Array(_, ir::Length::Runtime))
        };
        if !types.iter().any(is_open) && signature.parameters.iter().all(|own| !matches!(own.role, Role::Mesh(_))) {
            let places = self
                .passed(&signature, at)
                .take(u64::BITS as usize)
                .enumerate()
                .filter(|own| own.1.passing != Passing::In);
            let by_reference = places.map(|own| 1 << own.0).sum();
            let types = self.code.types.list(&types);
            self.function(Variant { instance, types, by_reference }, at);
        }
    }

    fn check_placement(&self, id: DeclId) {
        let (decl, parent) = (&self.decls[id], &self.decls[self.decls[id].parent]);
        let is_free = matches!(parent.what, What::Namespace);
        self.report.ensure(
            !is_free || decl.name != Name::Init,
            codes::SYNTAX,
            decl.at,
            "an `__init` must be inside a type",
        );
        let is_too_visible = decl.modifiers.contains(Modifiers::PUBLIC)
            && parent.is(AggregateKind::Struct)
            && !self.decls.is_public(decl.parent);
        self.report.ensure(
            !is_too_visible,
            codes::NOT_VISIBLE,
            decl.at,
            "a member cannot be more visible than its type",
        );
    }

    fn check_generic_parameters(&mut self, id: DeclId) {
        let decl = &self.decls[id];
        for subject in decl.constraints().iter().map(|own| self.range(own.subject)) {
            let is_fixed = grammar::slang::numeric_name(self.unit.spelling(subject.first)).is_some();
            self.report.ensure(!is_fixed, codes::CONFORMANCE, subject, "a constraint must be on a generic's parameter");
        }
        let scope = (!decl.generics.is_empty() && decl.pattern.is_none()).then(|| self.static_scope(id));
        for (scope, parameter) in scope.into_iter().flat_map(|scope| decl.generics.iter().map(move |own| (scope, own)))
        {
            let written = parameter.bound.or(parameter.value.map(|_| parameter.head));
            let Some(written) = written.filter(|&own| matches!(self.ast.exprs[own].kind, ExprKind::Name)) else {
                continue;
            };
            let Some(ty) = self.quietly(|walk| Some(walk.inside(scope, |walk| walk.named_type(written)))) else {
                continue;
            };
            let (holds, message) = match parameter.value {
                Some(_) => (
                    ty.shape().is_none_or(|shape| !shape.scalar.is_float()),
                    "a generic's value must be an integer, a `bool` or an enum",
                ),
                None => (self.is_interface(ty), "a constraint must be an interface"),
            };
            self.report.ensure(holds, codes::CONFORMANCE, self.range(written), message);
        }
    }

    /// Functions may share a name, and a declaration may have one definition.
    fn check_uniqueness(&mut self, id: DeclId, instance: InstanceId) {
        const MOST_COMPARED: usize = 64;
        let (decls, decl) = (self.decls, &self.decls[id]);
        let is_definition = |walk: &Self, own: DeclId| match decls[own].what {
            _ if decls[own].modifiers.contains(Modifiers::EXTERN)
                || decls[own].name == Name::None
                || !walk.is_concrete(own) =>
            {
                false
            }
            What::Function(_) => walk.has_default(own),
            What::Variable(_, declarator) => declarator.path.first == declarator.path.name,
            What::Aggregate(_) | What::Enumerator(_) => true,
            _ => false,
        };
        let siblings = decls.named(decl.parent, decl.name);
        let earlier =
            siblings[..siblings.partition_point(|own| own.index() < id.index())].iter().rev().take(MOST_COMPARED);
        for &other in earlier.filter(|&&other| decls[other].module == decl.module && decls[other].parent == decl.parent)
        {
            let is_same = match (decl.what, decls[other].what) {
                _ if !is_definition(self, id) || !is_definition(self, other) || decls[decl.parent].is_function() => {
                    false
                }
                (What::Function(_), What::Function(_)) => {
                    let twin = self.code.types.plain(other, self.code.types[instance].parent);
                    let is_plain = decl.name != Name::Conversion
                        && decl.attributes.is_empty()
                        && decl.is_static() == decls[other].is_static();
                    is_plain
                        && self.signature(instance).takes_the_same(&self.signature(twin))
                        && self.narrow_names(instance) == self.narrow_names(twin)
                }
                (own, other) => std::mem::discriminant(&own) == std::mem::discriminant(&other),
            };
            if is_same {
                let message = format!("`{}` is already defined", self.report.text(decl.at));
                return self.report.conflict(
                    codes::REDECLARED,
                    decl.at,
                    message,
                    decls[other].at,
                    "first defined here",
                );
            }
        }
    }

    fn check_type(&mut self, instance: InstanceId) {
        let at = self.decls[self.code.types[instance].decl].at;
        let Some(ty) = self.this_type(instance).map(|ty| self.complete(ty, at)) else { return };
        let (mut waiting, mut seen) = (self.bases(instance).to_vec(), FxHashSet::default());
        while let Some(base) = waiting.pop().filter(|_| seen.len() < preprocess::limits::NESTING) {
            if let Some(interface) = base.instance().filter(|&id| self.is_interface(base) && seen.insert(id)) {
                waiting.extend(self.bases(interface).iter());
                self.check_conformance(ty, interface, instance);
            }
        }
        self.check_overriders(instance, &seen);
    }
}
