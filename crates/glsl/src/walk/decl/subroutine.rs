//! Subroutines: their types, the functions that have those, and the uniforms through which the host picks one.
//!
//! SPIR-V has none, so their code only has to show what can run: a type is a function that calls all that have it.

use catalog::{Qualifier, Storage, codes};
use grammar::ast::{self, ExprId, ExprKind, Variables};
use interface::{Declared, Qualifiers};
use ir::{Function, FunctionId, Member, Struct, TypeId, Value};
use lower::{Parameter, Space};
use preprocess::Kind;
use source::{Id, Position};

use crate::functions::OverloadSet;
use crate::scopes::Binding;
use crate::sites::Sites;
use crate::walk::Walk;
use crate::walk::decl::variable::plain;

pub(super) struct SubroutineType {
    /// That of its uniforms.
    selector: TypeId,
    dispatcher: FunctionId,
    /// Holds only the dispatcher.
    set: Id<OverloadSet>,
    members: Vec<FunctionId>,
}

impl Walk<'_> {
    /// The names in `subroutine(a, b)`, whose keyword is at `at`.
    pub(super) fn listed_subroutine_types(&self, at: Position) -> Vec<Position> {
        let separators = (at + 1..).step_by(2);
        separators
            .take_while(|&at| matches!(self.unit.kind(at), Kind::LeftParen | Kind::Comma))
            .map(|at| at + 1)
            .collect()
    }

    fn subroutine_type_named(&self, at: Position) -> Option<usize> {
        self.record(|to| self.record_name(to, at));
        match self.scopes.binding(self.unit.symbol(at)) {
            Some(Binding::Subroutine(index)) => return Some(index as usize),
            Some(Binding::Poisoned) => {}
            _ => {
                _ = self.report.error(
                    codes::WRONG_KIND,
                    at,
                    format!("`{}` is not a subroutine type", self.report.text(at)),
                )
            }
        }
        None
    }

    /// `subroutine vec4 Shade(vec3 normal);`
    pub(super) fn declare_subroutine_type(
        &mut self,
        at: Position,
        function: Function,
        parameters: Vec<Parameter>,
        body: Option<ast::Body>,
    ) {
        let is_prototype = body.is_none() && self.scopes.is_global();
        self.report.ensure(is_prototype, codes::FUNCTION, at, "a subroutine type must be global, and has no body");
        let (name, set) = (function.name, self.functions.new_set());
        self.functions.add(set, parameters.iter().map(|parameter| parameter.ty).collect(), at, false);
        let dispatcher = self.lower.declare_function(function, parameters);
        self.functions[dispatcher].defined_at = Some(at);
        let selector = self.lower.types_mut().add_struct(Struct::new(name, vec![Member::new(name, TypeId::UINT)]));
        self.declare_name(at, Binding::Subroutine(self.globals.subroutines.len() as u32));
        self.globals.subroutines.push(SubroutineType { selector, dispatcher, set, members: Vec::new() });
    }

    /// Gives the function that is named at `at` the type that is named at `listed`.
    pub(super) fn join_subroutine_type(&mut self, listed: Position, id: FunctionId, at: Position) {
        let Some(index) = self.subroutine_type_named(listed) else { return };
        let dispatcher = self.globals.subroutines[index].dispatcher;
        let shape = |id| {
            let parameters = self.lower.signature(id).parameters.iter().map(|own| (own.ty, own.passing));
            (self.lower.module().functions[id].result, parameters.collect::<Vec<_>>())
        };
        if shape(id) == shape(dispatcher) {
            self.globals.subroutines[index].members.push(id);
            self.functions.note_call(Some(dispatcher), id, at);
        } else {
            let message = format!("the result and the parameters are not those of `{}`", self.report.text(listed));
            self.report.conflict(codes::TYPE_MISMATCH, at, message, self.functions[dispatcher].at, "declared here");
        }
    }

    /// `subroutine uniform Shade a, b[2];`, whose keyword is at `at`.
    pub(super) fn subroutine_uniforms(&mut self, variables: Variables, mut qualifiers: Qualifiers, at: Position) {
        let is_uniform = qualifiers.storage == Some(Storage::Uniform) && self.scopes.is_global();
        let is_plain = is_uniform && self.listed_subroutine_types(at).is_empty();
        self.report.ensure(is_plain, codes::QUALIFIER, at, "a variable must be a global `subroutine uniform`");
        qualifiers.forbid(self.report, "a subroutine uniform", |qualifier| !matches!(qualifier, Qualifier::Storage(_)));
        self.check_layout_site(&mut qualifiers, Sites::UNIFORM_VARIABLE);
        let base = self.selector_type(variables.ty);
        for declarator in &self.ast[variables.declarators] {
            let (at, ty) = (declarator.name, self.with_sizes(base, declarator.sizes));
            let rule = "a subroutine uniform cannot have an initializer";
            self.report.ensure(declarator.initializer.is_none(), codes::INITIALIZER, at, rule);
            let (name, ty) = (self.unit.symbol(at), self.sized(ty, at));
            let declared = Declared { name, at, ty, precision: qualifiers.precision, qualifiers: &qualifiers };
            let (place, _) = self.lower.private_place(plain(declared));
            self.declare_variable(self.new_variable(declared, place, Space::Uniform));
        }
    }

    /// `Shade` or `Shade[2]`.
    fn selector_type(&mut self, written: ExprId) -> TypeId {
        let at = self.range(written).first;
        let Some(index) = self.subroutine_type_named(at) else { return TypeId::ERROR };
        let selector = self.globals.subroutines[index].selector;
        match self.ast.exprs[written].kind {
            ExprKind::Index { .. } => self.array_type(written, |_, _| selector),
            _ => selector,
        }
    }

    /// The index of the subroutine type, if a name is that of one of its uniforms.
    #[inline]
    pub fn subroutine_type_at(&self, at: Position) -> Option<usize> {
        self.globals.subroutines.first()?;
        let Binding::Variable(id) = self.scopes.binding(self.unit.symbol(at))? else { return None };
        let element = self.lower.types().innermost(self.lower.variable(id).ty);
        self.globals.subroutines.iter().position(|known| known.selector == element)
    }

    /// Evaluates what a call names, which starts with a uniform of this type.
    pub fn select_subroutine(&mut self, index: usize, callee: ExprId) -> Option<Id<OverloadSet>> {
        let selected = self.rvalue(callee);
        let SubroutineType { selector, set, .. } = self.globals.subroutines[index];
        let rule = "an array of subroutines needs an index";
        self.report.ensure(selected.ty == selector || selected.is_error(), codes::INDEX, selected.range, rule);
        (selected.ty == selector).then_some(set)
    }

    pub fn define_subroutine_types(&mut self) {
        for SubroutineType { dispatcher, members, .. } in std::mem::take(&mut self.globals.subroutines) {
            let count = self.lower.signature(dispatcher).parameters.len() as u32;
            let arguments: Vec<Value> = (0..count).map(Value::Param).collect();
            let open = self.lower.begin_function(dispatcher, self.functions[dispatcher].at, 0, false);
            members.into_iter().for_each(|member| _ = self.lower.call_as_given(member, &arguments));
            self.lower.end_function(open);
        }
    }
}
