//! The declarations in a body.

use catalog::{Memory, codes};
use grammar::slang::ast::{Declarator, ExprKind, ItemId, ItemKind, Modifiers};
use lower::{Operand, Plain, Space, Traits};
use source::{Position, Symbol};

use super::{Body, Meaning, Walk};
use crate::code::{Form, Term};
use crate::declarations::Written;
use crate::types::Ty;

impl Walk<'_> {
    /// Types and functions have been collected, so only their variables are left.
    pub(super) fn local_declaration(&mut self, id: ItemId) {
        let item = &self.ast.items[id];
        let (written, declarators) = match (&item.kind, self.decls.of_local_item(id)) {
            _ if item.prefixes.modifiers.contains(Modifiers::TYPEDEF) => return,
            (ItemKind::Variables(ty, declarators), _) => (Written::Expr(*ty), declarators),
            (ItemKind::Aggregate(aggregate), Some(decl)) => (Written::Defined(decl), &aggregate.declarators),
            _ => return,
        };
        let inner = if let Written::Expr(ty) = written { self.decls.modifiers_in(ty) } else { Modifiers::empty() };
        for declarator in declarators {
            let (term, at) =
                (self.local_variable(written, declarator, item.prefixes.modifiers | inner), declarator.path.name);
            let parameter = match written {
                Written::Expr(ty) if self.is_generic(self.frame.instance) => {
                    self.written_parameter(ty).or(term.parameter)
                }
                _ => term.parameter,
            };
            self.declare_local(self.unit.symbol(at), at, Term { parameter, ..term });
        }
    }

    pub(super) fn declare_local(&mut self, name: Symbol, at: Position, term: Term) {
        self.recorder(at).inspect(|&to| self.record_local(to, at, &term));
        let earlier = self.locals.declare(name, at, Meaning::Term(term));
        if let Some(earlier) = earlier.filter(|_| !self.options.is_before_2021) {
            let message = format!("`{}` is already declared in this scope", self.report.text(at));
            self.report.conflict(codes::REDECLARED, at, message, earlier, "first declared here");
        }
    }

    /// The type of a variable, and its first value if it has one.
    pub(super) fn type_and_value(
        &mut self,
        written: Written,
        declarator: &Declarator,
        modifiers: Modifiers,
    ) -> (Ty, Option<Term>) {
        let at = declarator.path.name;
        let is_inferred = matches!(written, Written::Expr(ty) if matches!(self.ast.exprs[ty].kind, ExprKind::Inferred) || self.unit.spelling(self.range(ty).last) == b"auto");
        let declared = (!is_inferred || declarator.value.is_none())
            .then(|| self.declared_type(written, &declarator.sizes, modifiers));
        let value = declarator.value.map(|value| self.term(value));
        self.frame.has_interface_values |= declared.is_some_and(|ty| self.is_interface(ty));
        let ty = match (declared, &value) {
            (Some(declared), Some(value)) if !value.is_error() || !self.is_interface(declared) => {
                self.settled_type(declared, value)
            }
            (Some(ty), None) | (_, &Some(Term { ty, .. })) => ty,
            (None, None) => Ty::Error,
        };
        if ty == Ty::String
            && modifiers.contains(Modifiers::CONST)
            && let Some(value) = value
        {
            return (ty, Some(self.convert(&value, ty)));
        }
        // A ray query starts empty, whatever stands for that.
        let value = value.filter(|value| !self.holds_objects(ty) || !value.is_constant() && value.ty != Ty::List);
        let ty = match self.value_type(ty, at) {
            ty if self.lacks_a_size(ty) && !value.as_ref().is_some_and(Term::is_error) => {
                self.code.fail(codes::ARRAY_SIZE, at, "a variable needs a size for each array in it").ty
            }
            ty => ty,
        };
        let has_defaults = value.is_none() && !modifiers.contains(Modifiers::GROUPSHARED) && self.has_defaults(ty);
        let convert =
            |value: Term| Term { parameter: value.parameter.filter(|_| is_inferred), ..self.convert(&value, ty) };
        let value = value.map(convert);
        (ty, if has_defaults { Some(self.default_value(ty, at.into())) } else { value })
    }

    pub(super) fn lacks_a_size(&mut self, ty: Ty) -> bool {
        let held = self.code.ir(ty);
        self.code.lower.types().contents(held).contains(ir::Contents::UNSIZED)
    }

    fn local_variable(&mut self, written: Written, declarator: &Declarator, modifiers: Modifiers) -> Term {
        let (at, is_const) = (declarator.path.name, modifiers.contains(Modifiers::CONST));
        // The library's `let` only names a term, which may be a place.
        if let (Some(value), true, Body::Inlined(_), Some(_)) =
            (declarator.value, is_const, &self.frame.body, self.library_call)
        {
            return self.term(value);
        }
        if modifiers.intersects(Modifiers::STATIC | Modifiers::GROUPSHARED) && !is_const {
            return self.static_local(written, declarator, modifiers);
        }
        match self.type_and_value(written, declarator, modifiers) {
            (_, Some(value)) if is_const && value.is_constant() => value,
            (ty, value) => {
                let parameter = value.as_ref().and_then(|value| value.parameter);
                Term { parameter, ..self.variable(self.unit.symbol(at), at, ty, modifiers, value.as_ref()) }
            }
        }
    }

    pub(super) fn variable(
        &mut self,
        name: Symbol,
        at: Position,
        ty: Ty,
        modifiers: Modifiers,
        value: Option<&Term>,
    ) -> Term {
        let held = self.code.ir(ty);
        if held.is_error() {
            return Term::error(at.into());
        }
        let plain =
            Plain { name, at, ty: held, precision: Default::default(), memory: Memory::empty(), annotations: None };
        let (place, space) = self.code.lower.private_place(plain);
        if modifiers.contains(Modifiers::PRECISE) {
            self.code.lower.make_precise(place);
        }
        let operand = Operand { traits: Traits::PLACE, space, ..Operand::value(place, held, at.into()) };
        if let Some(value) = value.filter(|value| !value.is_error()) {
            self.code.lower.locate(at);
            self.code.write(&Term::of(ty, operand), value);
        }
        let is_fixed = modifiers.contains(Modifiers::CONST) && value.is_some();
        Term::new(ty, Form::Place(Operand { space: if is_fixed { Space::Const } else { space }, ..operand }), at.into())
    }

    /// It gets its value the first time that its declaration is reached.
    fn static_local(&mut self, written: Written, declarator: &Declarator, modifiers: Modifiers) -> Term {
        let at = declarator.path.name;
        let no = self.code.boolean(false, at.into());
        let is_set = self.static_place(at + 1, Ty::BOOL, Modifiers::empty(), Some(&no));
        let (start, test) = (self.code.lower.mark(), self.read(&is_set));
        let operand = self.code.operand(&test);
        self.code.lower.begin_if(operand, 0, at);
        self.code.lower.begin_else();
        let (ty, value) = self.type_and_value(written, declarator, modifiers);
        let place = self.static_place(at, ty, modifiers, value.as_ref());
        let Some(value) = value.filter(|value| !value.is_constant()) else {
            self.code.lower.discard_from(start);
            return place;
        };
        let yes = self.code.boolean(true, at.into());
        self.code.write(&place, &value);
        self.code.write(&is_set, &yes);
        self.code.lower.end_if();
        place
    }
}
