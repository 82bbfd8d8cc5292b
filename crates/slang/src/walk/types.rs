//! Types from their expressions, and what their values are made of.

use catalog::{Scalar, codes};
use grammar::slang::ast::{AggregateKind, ExprId, ExprKind, Modifiers};
use ir::{Length, TypeId};
use source::{Position, TokenRange};

use super::names::Wanted;
use super::{Meaning, Member, Walk};
use crate::declarations::{What, Written};
use crate::types::{Field, InstanceId, Repr, Ty};

/// The types that are only pointed to so far, and so wait until the ones that point to them are complete.
#[derive(Default)]
pub struct Incomplete {
    pub waiting: Vec<Ty>,
    depth: usize,
    /// The aliases whose targets are being evaluated.
    aliases: Vec<InstanceId>,
    targets: rustc_hash::FxHashMap<InstanceId, Ty>,
}

const LONGEST_ARRAY: i64 = i32::MAX as i64;

impl Walk<'_> {
    /// A type whose values can be used.
    pub(super) fn ty(&mut self, id: ExprId) -> Ty {
        let ty = self.named_type(id);
        self.complete(ty, self.range(id).first)
    }

    /// A type that need not be complete yet.
    pub(super) fn named_type(&mut self, id: ExprId) -> Ty {
        let meaning = match self.ast.exprs[id].kind {
            ExprKind::Name => self.name(self.range(id).first, Wanted::NoValue),
            _ => self.meaning(id),
        };
        self.as_type(meaning, self.range(id))
    }

    /// The type of an expression that is not run, or the type that it is.
    pub(super) fn type_of(&mut self, id: ExprId) -> Ty {
        let start = self.code.lower.mark();
        let ty = match self.meaning(id) {
            Meaning::Term(term) => term.ty,
            other => self.as_type(other, self.range(id)),
        };
        self.code.lower.discard_from(start);
        ty
    }

    pub(super) fn as_type(&mut self, meaning: Meaning, range: TokenRange) -> Ty {
        match meaning {
            Meaning::Generic(generic) if self.decls.attribute_word(generic.decl, "__type") == Some("tuple") => {
                self.code.fail(codes::BAD_TYPE, range, "a `Tuple` needs the types of its items").ty
            }
            Meaning::Type(ty) => ty,
            Meaning::Generic(generic) => {
                let own = self
                    .code
                    .types
                    .ancestors(self.frame.instance)
                    .find(|&id| self.decls[self.code.types[id].decl].name == self.decls[generic.decl].name);
                own.and_then(|own| self.this_type(own)).unwrap_or_else(|| self.instantiate_type(generic, &[], range))
            }
            _ if meaning.is_error() => Ty::Error,
            _ => {
                self.code.fail(codes::WRONG_KIND, range, format!("`{}` is not a type", self.report.text(range.last))).ty
            }
        }
    }

    /// The type of a variable, a field, a parameter or an alias, in the current frame.
    pub(super) fn declared_type(&mut self, written: Written, sizes: &[Option<ExprId>], modifiers: Modifiers) -> Ty {
        let ty = self.uncompleted_type(written, sizes, modifiers);
        let at = match written {
            Written::Expr(id) => self.range(id).first,
            Written::Defined(decl) => self.decls[decl].at,
        };
        self.complete(ty, at)
    }

    fn uncompleted_type(&mut self, written: Written, sizes: &[Option<ExprId>], modifiers: Modifiers) -> Ty {
        let element = match written {
            Written::Expr(id) => self.named_type(id),
            Written::Defined(decl) => {
                let parent = self
                    .code
                    .types
                    .ancestors(self.frame.instance)
                    .find(|&id| self.code.types[id].decl == self.decls[decl].parent);
                Ty::Nominal(self.code.types.plain(decl, parent.unwrap_or(self.frame.instance)))
            }
        };
        sizes.iter().rev().fold(modified(element, modifiers), |element, &size| self.array_type(element, size))
    }

    pub(super) fn alias_target(&mut self, alias: InstanceId) -> Ty {
        let decl = &self.decls[self.code.types[alias].decl];
        let What::Alias(written, sizes) = decl.what else { return Ty::Error };
        if let Some(&known) = self.incomplete.targets.get(&alias) {
            return known;
        }
        if self.incomplete.aliases.contains(&alias) {
            return self.code.fail(codes::BAD_TYPE, decl.at, "this alias stands for itself").ty;
        }
        self.declare_requirements(self.code.types[alias].decl);
        self.incomplete.aliases.push(alias);
        let target = self.inside(alias, |walk| walk.uncompleted_type(written, sizes, decl.modifiers));
        self.incomplete.aliases.pop();
        // The mistake of a generic may have been found in a quiet attempt.
        if target != Ty::Error || !self.is_generic(alias) {
            self.incomplete.targets.insert(alias, target);
        }
        target
    }

    pub(super) fn array_type(&mut self, element: Ty, size: Option<ExprId>) -> Ty {
        let Some(size) = size else { return self.code.types.array(element, Length::Runtime) };
        let Some((count, id)) =
            self.constant(size).and_then(|count| Some((self.code.ir(count.ty), count.get().as_const()?)))
        else {
            return Ty::Error;
        };
        let (constants, range) = (&self.code.lower.module().constants, self.range(size));
        let length = match constants.default_integer(id).filter(|_| count != TypeId::BOOL) {
            _ if element == Ty::Void => {
                return self.code.fail(codes::BAD_TYPE, range, "there are no arrays of `void`").ty;
            }
            Some(_) if constants.is_specializable(id) => Length::Specialized(id),
            Some(count @ 1..=LONGEST_ARRAY) => Length::Fixed(count as u32),
            Some(0) if !self.code.is_hlsl() => return self.code.unsupported(range, "arrays without elements").ty,
            _ => {
                return self
                    .code
                    .fail(
                        codes::ARRAY_SIZE,
                        range,
                        format!("the size of an array must be an integer from 1 to {LONGEST_ARRAY}"),
                    )
                    .ty;
            }
        };
        self.limited(|walk| walk.code.types.array(element, length), range)
    }

    pub(super) fn limited(&mut self, make: impl FnOnce(&mut Self) -> Ty, range: TokenRange) -> Ty {
        const DEEPEST: u32 = 64;
        let ty = make(self);
        if self.code.types.depth(ty) <= DEEPEST {
            return ty;
        }
        self.code.fail(codes::LIMIT, range, format!("the type's arguments nest deeper than the limit of {DEEPEST}")).ty
    }

    /// Evaluates the fields of a type, and of all that it holds or points to. Gives the error type for one that holds itself.
    pub(super) fn complete(&mut self, ty: Ty, at: Position) -> Ty {
        let inner = self.code.types.innermost(ty);
        match (inner, self.code.types.repr(inner)) {
            (Ty::Pointer(target), _) => self.incomplete.waiting.push(self.code.types.first(target)),
            (Ty::Nominal(_) | Ty::Tuple(_), None) => {
                self.code.types.define(inner, Repr::Pending);
                self.incomplete.depth += 1;
                let count = self.report.count();
                self.deeper(at, |walk| walk.define(inner, at));
                self.relocate_diagnostics(count, lower::Site { name: at, range: at.into() });
                self.incomplete.depth -= 1;
            }
            _ => {}
        }
        if self.incomplete.depth == 0 {
            self.incomplete.depth += 1;
            while let Some(target) = self.incomplete.waiting.pop() {
                self.complete(target, at);
            }
            self.incomplete.depth -= 1;
        }
        ty
    }

    /// The type of a field, which must not be waiting for its own struct.
    pub(super) fn held(&mut self, ty: Ty, at: Position) -> Ty {
        let (ty, inner) = (self.complete(ty, at), self.code.types.innermost(ty));
        let held = self.code.ir(ty);
        match self.code.types.repr(inner) {
            Some(Repr::Pending) => {
                self.code.fail(codes::BAD_TYPE, at, format!("`{}` holds itself", self.code.name(inner))).ty
            }
            _ if self.code.lower.types().depth(held) >= preprocess::limits::NESTING as u32 - 2 => {
                self.code.fail(codes::LIMIT, at, "structs and arrays nest deeper than the limit of 254").ty
            }
            _ => self.value_type(ty, at),
        }
    }

    /// Refuses what no variable can hold.
    pub(super) fn value_type(&mut self, ty: Ty, at: Position) -> Ty {
        match self.code.types.innermost(ty) {
            Ty::Void => self.code.fail(codes::BAD_TYPE, at, "there are no values of type `void`").ty,
            Ty::String | Ty::List | Ty::None | Ty::Null => {
                self.code.fail(codes::BAD_TYPE, at, format!("no variable can hold `{}`", self.code.name(ty))).ty
            }
            inner if self.is_interface(inner) => {
                self.code.unsupported(at, "values whose type is an interface, and so need dynamic dispatch,").ty
            }
            _ => ty,
        }
    }

    pub(super) fn is_interface(&self, ty: Ty) -> bool {
        ty.instance().is_some_and(|id| self.decls[self.code.types[id].decl].is(AggregateKind::Interface))
    }

    fn define(&mut self, ty: Ty, at: Position) {
        let id = match ty {
            Ty::Tuple(items) => {
                let items: Vec<Ty> = self.code.types.items(items).iter().map(|&item| self.held(item, at)).collect();
                return self.code.define_tuple(ty, &items);
            }
            _ => ty.instance().unwrap_or(self.frame.instance),
        };
        let own = self.code.types[id].decl;
        let repr = match (
            self.decls[own].aggregate().map(|aggregate| aggregate.kind),
            self.decls.attribute_word(own, "__descriptor"),
        ) {
            _ if self.decls.attribute(own, "__type").is_some() => {
                self.spirv_type(id, at).map_or(Repr::Interface, Repr::Object)
            }
            (Some(AggregateKind::Struct), None) => return self.define_struct(id),
            (Some(AggregateKind::Enum), _) => Repr::Enum(self.enum_scalar(id)),
            (_, Some(word)) => self.resource(id, word, at).unwrap_or(Repr::Interface),
            _ => Repr::Interface,
        };
        self.code.types.define(ty, repr);
    }

    fn enum_scalar(&mut self, id: InstanceId) -> Scalar {
        let bases = self.bases(id);
        let Some(&base) = bases.iter().find(|&&base| !self.is_interface(base) && base != Ty::Error) else {
            return Scalar::I32;
        };
        let scalar =
            base.shape().filter(|shape| shape.dims.count() == 1 && !shape.scalar.is_float()).map(|shape| shape.scalar);
        self.report.ensure(
            scalar.is_some(),
            codes::BAD_TYPE,
            self.decls[self.code.types[id].decl].at,
            "the tag of an `enum` must be an integer",
        );
        scalar.unwrap_or(Scalar::I32)
    }

    fn define_struct(&mut self, id: InstanceId) {
        let decl = &self.decls[self.code.types[id].decl];
        let mut fields = Vec::new();
        for base in self
            .bases(id)
            .iter()
            .copied()
            .filter(|&base| !self.is_interface(base) && base != Ty::Error)
            .collect::<Vec<_>>()
        {
            let base = self.held(base, decl.at);
            let is_sound = fields.is_empty() && (self.code.types.record(base).is_some() || base == Ty::Error);
            if self.report.ensure(
                is_sound,
                codes::BAD_TYPE,
                decl.at,
                "a struct can derive from one other struct, and from interfaces",
            ) {
                fields.push(Field::new(self.code.symbol("base"), base, false));
            }
        }
        for &member in decl.members.iter().filter(|&&member| !self.decls[member].is_static()) {
            fields.extend(self.field(Member { decl: member, parent: id, distance: 0 }));
        }
        if let ([only], Some(_)) = (&fields[..], self.decls.attribute(self.code.types[id].decl, "__transparent")) {
            return self.code.define_transparent(Ty::Nominal(id), *only);
        }
        self.code.define_record(Ty::Nominal(id), decl.name.symbol(), Some(decl.at), fields);
    }

    /// A variable as a field of a struct or a buffer.
    pub(super) fn field(&mut self, member: Member) -> Option<Field> {
        let decl = &self.decls[member.decl];
        let What::Variable(written, declarator) = decl.what else { return None };
        let scope = self.code.types.plain(member.decl, member.parent);
        Some(self.inside(scope, |walk| {
            let ty = match (written, declarator.value) {
                (Written::Expr(ty), Some(value)) if matches!(walk.ast.exprs[ty].kind, ExprKind::Inferred) => {
                    walk.type_of(value)
                }
                _ => walk.uncompleted_type(written, &declarator.sizes, decl.modifiers),
            };
            let ty = walk.held(ty, decl.at);
            Field {
                decl: Some(member.decl),
                modifiers: walk.with_aliases(decl.modifiers, written),
                offset: walk.explicit_offset(decl.attributes, &declarator.semantics),
                width: declarator.semantics.iter().find_map(|&semantic| walk.bit_width(semantic, ty)),
                ..Field::new(decl.name.symbol(), ty, walk.is_row_major(decl.modifiers, written, decl.at))
            }
        }))
    }

    fn bit_width(&mut self, semantic: ExprId, ty: Ty) -> Option<u32> {
        let is_constant = match self.ast.exprs[semantic].kind {
            ExprKind::Name => {
                matches!(self.look_up(self.frame.instance, crate::declarations::Name::Word(self.unit.symbol(self.range(semantic).first)), self.range(semantic).first, Wanted::Any), Some(Meaning::Term(term)) if self.code.known(&term).is_some())
            }
            kind => matches!(kind, ExprKind::Literal | ExprKind::Group(_)),
        };
        let width = is_constant.then(|| self.known_integer(semantic))??;
        let bits = self.code.ir(ty).as_scalar().filter(|scalar| !scalar.is_float()).map(Scalar::bits);
        let fits = ty == Ty::Error || bits.is_some_and(|bits| (0..=bits.into()).contains(&width));
        self.report
            .ensure(
                fits,
                codes::BAD_TYPE,
                self.range(semantic),
                "a bit field must be an integer with at least that many bits",
            )
            .then_some(width as u32)
    }
}

/// `unsigned int` is `uint`.
pub fn modified(ty: Ty, modifiers: Modifiers) -> Ty {
    match ty {
        Ty::Numeric(shape) if modifiers.contains(Modifiers::UNSIGNED) && shape.scalar.is_signed() => {
            Ty::Numeric(shape.with(Scalar::integer(shape.scalar.bits(), false)))
        }
        _ => ty,
    }
}
