//! The constants and variables that outlive a call, each evaluated when it is first named.

use catalog::{Memory, codes};
use grammar::slang::ast::Modifiers;
use ir::{FunctionId, Global, GlobalId};
use lower::{Operand, Space};
use rustc_hash::FxHashMap;
use source::Position;
use spirv::StorageClass;

use super::functions::Edge;
use super::{Member, Walk};
use crate::code::{Bound, Form, Term};
use crate::declarations::{DeclId, What};
use crate::types::{InstanceId, Ty};

#[derive(Clone)]
pub enum Stored {
    /// Its value is being evaluated.
    Pending,
    /// The same in every function, with the function that initializes it.
    Term(Term, Option<FunctionId>),
    Uniform(Uniform),
}

/// A parameter of the shader.
#[derive(Clone, Copy)]
pub struct Uniform {
    pub ty: Ty,
    /// The number of its first resource.
    pub first: u32,
    /// The block that has the rest, and the member of it unless it is the whole.
    pub data: Option<(GlobalId, Option<u32>)>,
}

#[derive(Default)]
pub struct Globals {
    known: FxHashMap<(DeclId, InstanceId), Stored>,
    /// By the instance of their function, and their name's token.
    locals: FxHashMap<(InstanceId, Position), GlobalId>,
    initializers: Vec<(Position, FunctionId)>,
    /// A function that turned out not to be needed for a value.
    spare: Option<FunctionId>,
    /// Whether constants are being evaluated in the order of their declarations.
    is_in_order: bool,
}

impl Globals {
    pub fn set(&mut self, member: Member, stored: Stored) {
        self.known.insert((member.decl, member.parent), stored);
    }

    pub fn initializers(&self) -> Vec<FunctionId> {
        let mut all = self.initializers.clone();
        all.sort_by_key(|own| own.0);
        all.into_iter().map(|own| own.1).collect()
    }
}

impl Walk<'_> {
    pub(super) fn global(&mut self, member: Member, at: Position) -> Term {
        match self.stored(member, at) {
            Stored::Term(term, initializer) => {
                initializer.inspect(|&to| self.add_edge(Edge { to, at, is_call: false }));
                term.at(at.into())
            }
            Stored::Uniform(uniform) => self.uniform(uniform, at),
            Stored::Pending => self.code.fail(
                codes::INITIALIZER,
                at,
                format!("`{}` is needed before it has a value", self.report.text(at)),
            ),
        }
    }

    /// In HLSL an initializer runs even if nothing names its variable. That shows only if it calls a function.
    pub(super) fn define_globals_with_effects(&mut self) {
        let (decls, unit) = (self.decls, self.unit);
        for id in decls
            .top_level()
            .into_iter()
            .filter(|&id| decls[id].is_static() && unit.language == catalog::Language::Hlsl)
        {
            let What::Variable(_, &grammar::slang::ast::Declarator { value: Some(value), .. }) = decls[id].what else {
                continue;
            };
            let is_call = |at| {
                decls
                    .named(decls[id].parent, crate::declarations::Name::Word(unit.symbol(at)))
                    .iter()
                    .any(|&own| decls[own].is_function())
            };
            if !decls[id].modifiers.contains(Modifiers::CONST)
                && (self.range(value).first..=self.range(value).last).any(is_call)
            {
                let member = self.static_member(id);
                self.global(member, decls[id].at);
            }
        }
    }

    fn stored(&mut self, member: Member, at: Position) -> Stored {
        if let Some(known) = self.globals.known.get(&(member.decl, member.parent)) {
            return known.clone();
        }
        if self.is_parameter(member.decl) {
            return Stored::Term(
                self.code.fail(codes::NOT_CONSTANT, at, "this must be a constant, and not a uniform"),
                None,
            );
        }
        self.globals.set(member, Stored::Pending);
        self.shorten_chain(member);
        let (scope, call) = (self.code.types.plain(member.decl, member.parent), self.library_call.take());
        let stored = self.deeper(at, |walk| walk.inside(scope, |walk| walk.define_global(member)));
        let stored = stored.unwrap_or(Stored::Term(Term::error(at.into()), None));
        self.library_call = call;
        self.globals.set(member, stored.clone());
        stored
    }

    /// Constants often each build on the one before. Deep in such a chain, the earlier ones are evaluated in order.
    fn shorten_chain(&mut self, member: Member) {
        const DEEP: usize = 64;
        if self.depth < DEEP || std::mem::replace(&mut self.globals.is_in_order, true) {
            return;
        }
        let decls = self.decls;
        let is_constant = |&&id: &&DeclId| {
            matches!(decls[id].what, What::Variable(_, declarator) if declarator.value.is_some())
                && decls[id].modifiers.contains(Modifiers::STATIC | Modifiers::CONST)
        };
        for &decl in
            decls[decls[member.decl].parent].members.iter().take_while(|&&id| id != member.decl).filter(is_constant)
        {
            self.stored(Member { decl, ..member }, decls[decl].at);
        }
        self.globals.is_in_order = false;
    }

    pub(super) fn uniform(&mut self, Uniform { ty, first, data }: Uniform, at: Position) -> Term {
        let (first, index, range) = (self.code.uint(first), self.code.uint(0), at.into());
        if self.code.types.is_empty(ty) {
            return self.code.zero(ty, range);
        }
        match data.map(|(block, member)| (self.code.global_place(block, Space::Uniform, range), member)) {
            Some((block, None)) => self.code.in_block(ty, Bound { first, index, data: Some(block) }, range),
            data => {
                let data = data.and_then(|(block, member)| Some(self.code.lower.member(block, member?, range)));
                self.code.bound(ty, Bound { first, index, data }, range)
            }
        }
    }

    fn define_global(&mut self, member: Member) -> Stored {
        let decl = &self.decls[member.decl];
        let What::Variable(written, declarator) = decl.what else { return Stored::Pending };
        if let Some(term) = self.declared_builtin(member.decl) {
            return Stored::Term(term, None);
        }
        let id = self.globals.spare.take().unwrap_or_else(|| self.new_function(self.code.symbol("initialize")));
        let open = self.code.lower.begin_function(id, decl.at, 0, false);
        let (start, (ty, value)) = (self.code.lower.mark(), self.type_and_value(written, declarator, decl.modifiers));
        let is_const = decl.modifiers.contains(Modifiers::CONST);
        let term = match &value {
            _ if self.is_specialization_constant(member.decl) => {
                self.specialization_constant(member.decl, ty, value.as_ref())
            }
            Some(value) if is_const && value.is_constant() || value.is_error() => value.clone(),
            None if is_const && ty != Ty::Error && !self.code.is_hlsl() => {
                self.code.fail(codes::INITIALIZER, decl.at, "this constant has no value")
            }
            _ => self.static_place(decl.at, ty, decl.modifiers, value.as_ref()),
        };
        if let Some(value) = value.filter(|value| term.place().is_some() && (value.get().as_const().is_none())) {
            self.code.write(&term, &value);
        }
        let is_folded = term.is_constant() && {
            let operand = self.code.operand(&term);
            self.code.lower.fold_since(start, &operand)
        };
        let initializer = (!is_folded && self.code.lower.has_code_since(start)).then_some(id);
        self.code.lower.end_function(open);
        self.globals.initializers.extend(initializer.map(|id| (decl.at, id)));
        self.globals.spare = self.globals.spare.or(initializer.is_none().then_some(id));
        let fixed = term
            .place()
            .filter(|_| is_const)
            .map(|place| Term::new(ty, Form::Place(Operand { space: Space::Const, ..place }), term.range));
        Stored::Term(fixed.unwrap_or(term), initializer)
    }

    /// A `static` or `groupshared` variable. It starts with `value` if that is a constant, and else with zeros.
    pub(super) fn static_place(&mut self, at: Position, ty: Ty, modifiers: Modifiers, value: Option<&Term>) -> Term {
        let (held, is_shared) = (self.code.ir(ty), modifiers.contains(Modifiers::GROUPSHARED));
        if held.is_error() {
            return Term::error(at.into());
        }
        let mut global =
            Global { at, is_kept: false, ..Global::new(self.unit.symbol(at), held, StorageClass::Private) };
        if is_shared {
            self.report.ensure(
                value.is_none() || self.code.is_hlsl(),
                codes::INITIALIZER,
                at,
                "a `groupshared` variable cannot have a first value",
            );
            (global.class, global.memory) = (StorageClass::Workgroup.into(), Memory::WORKGROUP_COHERENT);
        } else {
            let is_plain =
                !self.code.lower.types().contents(held).intersects(ir::Contents::OPAQUE | ir::Contents::REFERENCE);
            let zeros = || is_plain.then(|| self.code.lower.module_mut().constants.null(held));
            global.initializer = value.and_then(|value| value.get().as_const()).or_else(zeros);
        }
        let add = || self.code.lower.module_mut().globals.add(global);
        let id = *self.globals.locals.entry((self.frame.instance, at)).or_insert_with(add);
        if modifiers.contains(Modifiers::PRECISE) {
            self.code.lower.make_precise(ir::Value::Global(id));
        }
        Term::of(ty, self.code.global_place(id, if is_shared { Space::Shared } else { Space::Global }, at.into()))
    }

    pub(super) fn is_specialization_constant(&self, decl: DeclId) -> bool {
        ["constant_id", "specializationconstant", "specialization_constant"]
            .iter()
            .any(|name| self.decls.attribute(decl, name).is_some())
    }

    fn specialization_constant(&mut self, decl: DeclId, ty: Ty, value: Option<&Term>) -> Term {
        let at = self.decls[decl].at;
        let value = value.cloned().unwrap_or_else(|| self.code.zero(ty, at.into()));
        let is_scalar = self.code.ir(ty).as_scalar().is_some();
        let Some(default) =
            value.get().as_const().filter(|&id| is_scalar && !self.code.lower.module().constants.is_specializable(id))
        else {
            let message = "a specialization constant must be a scalar with a known value";
            return if value.is_error() { value } else { self.code.fail(codes::NOT_CONSTANT, at, message) };
        };
        let (id, name) = (self.constant_id(decl), self.unit.symbol(at));
        let module = self.code.lower.module_mut();
        let constant = module.constants.parameter(id, name, default);
        module.specializations.push((None, constant, Default::default()));
        Term::value(ty, constant.into(), at.into())
    }

    /// Those that name no id take the free ones, in order.
    fn constant_id(&mut self, decl: DeclId) -> u32 {
        if let Some(id) = self.number_of(decl, "constant_id", 0) {
            return id;
        }
        let all: Vec<DeclId> = self.decls.ids().filter(|&id| self.is_specialization_constant(id)).collect();
        let ids: Vec<Option<u32>> = all.iter().map(|&other| self.number_of(other, "constant_id", 0)).collect();
        let earlier = all.iter().zip(&ids).take_while(|own| *own.0 != decl).filter(|own| own.1.is_none()).count();
        (0..).filter(|id| !ids.contains(&Some(*id))).nth(earlier).unwrap_or(0)
    }

    /// Evaluates the cases in order, up to this one.
    pub(super) fn enumerator(&mut self, member: Member) -> Term {
        let (ty, at) = (Ty::Nominal(member.parent), self.decls[member.decl].at);
        let (owner, mut previous) = (self.decls[member.decl].parent, None);
        let scalar = self.complete(ty, at).instance().and_then(|_| self.code.types.enum_scalar(ty));
        let cases = &self.decls[owner].members;
        let own = cases.partition_point(|case| case.index() < member.decl.index());
        let known = (0..=own).rfind(|&index| self.globals.known.contains_key(&(cases[index], member.parent)));
        for &decl in &cases[known.unwrap_or(0)..=own] {
            let case = Member { decl, ..member };
            let term = match self.globals.known.contains_key(&(decl, member.parent)) {
                true => self.global(case, at),
                false => self.define_case(case, scalar, previous.as_ref().and_then(|term| self.code.known(term))),
            };
            previous = Some(term);
        }
        previous.unwrap_or(Term::error(at.into()))
    }

    fn define_case(&mut self, case: Member, scalar: Option<catalog::Scalar>, previous: Option<i64>) -> Term {
        let decl = &self.decls[case.decl];
        self.globals.set(case, Stored::Pending);
        let number = match (decl.what, self.decls.attribute(decl.parent, "flags")) {
            (What::Enumerator(Some(value)), _) => {
                let scope = self.code.types.plain(case.decl, case.parent);
                self.inside(scope, |walk| walk.known_integer(value))
            }
            (_, Some(_)) => Some(previous.map_or(1, |previous| (previous << 1).max(1))),
            (_, None) => Some(previous.map_or(0, |previous| previous.wrapping_add(1))),
        };
        let tag = scalar.zip(number).map(|(scalar, number)| self.code.integer(scalar, number, decl.at.into()));
        let term = tag.map_or(Term::error(decl.at.into()), |tag| Term { ty: Ty::Nominal(case.parent), ..tag });
        self.globals.set(case, Stored::Term(term.clone(), None));
        term
    }

    /// Each after those of the globals that it uses, and else in the order of their declarations.
    pub(super) fn initializers_in_order(&self) -> Vec<FunctionId> {
        let all = self.globals.initializers();
        let is_initializer: rustc_hash::FxHashSet<FunctionId> = all.iter().copied().collect();
        self.functions.in_order(&all, |_| true, |_| {}).into_iter().filter(|id| is_initializer.contains(id)).collect()
    }
}
