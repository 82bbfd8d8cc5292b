//! Tells an editor's index what each name declares or stands for. A compilation has no index, and skips all of this.

use grammar::slang::ast::{AggregateKind, Modifiers, Param};
use preprocess::{Kind, Recorder};
use source::index::{Description, Home, Question, Role};
use source::{Position, TokenRange};

use super::{Member, Walk};
use crate::code::Term;
use crate::declarations::{DeclId, GLOBAL, Name, What};
use crate::shape::{Dims, Shape};
use crate::types::{InstanceId, Ty};

impl<'a> Walk<'a> {
    /// None for a token of the library.
    #[inline]
    pub(super) fn recorder(&self, at: Position) -> Option<Recorder<'a>> {
        self.unit.recorder().filter(|_| at < self.decls.library_start())
    }

    fn role(&self, id: DeclId) -> Role {
        let decl = &self.decls[id];
        match decl.what {
            What::Namespace => Role::Namespace,
            What::Aggregate(_) | What::Alias(..) => Role::Type,
            What::Function(_) => Role::Function,
            What::Enumerator(_) => Role::Constant,
            What::Variable(..) if decl.is_static() && decl.modifiers.contains(Modifiers::CONST) => Role::Constant,
            _ if matches!(self.decls[decl.parent].what, What::Namespace) => Role::Variable,
            What::Variable(..) | What::Property(_) => Role::Member,
        }
    }

    /// As it is written, without its attributes.
    fn head_text(&self, recorder: Recorder, at: Position) -> String {
        let (mut range, mut depth) = (recorder.declaration(at).0, 0);
        while range.first < at && (depth > 0 || self.unit.kind(range.first) == Kind::LeftBracket) {
            depth += i32::from(self.unit.kind(range.first) == Kind::LeftBracket)
                - i32::from(self.unit.kind(range.first) == Kind::RightBracket);
            range.first += 1;
        }
        self.unit.quote(range)
    }

    fn parameter_text(&self, param: &Param) -> String {
        let (ty, name) = (self.range(param.ty), param.declarator.path.name);
        self.unit.quote(TokenRange { first: ty.first.min(name), last: ty.last.max(name) })
    }

    fn describe(&self, recorder: Recorder, id: DeclId) -> Description {
        let (decl, name) = (&self.decls[id], self.unit.text(self.decls[id].at));
        let code = match decl.what {
            What::Enumerator(_) => format!("{}::{name}", self.unit.text(self.decls[decl.parent].at)),
            _ => self.head_text(recorder, decl.at),
        };
        let plain = |text: String| if self.decls.is_library(id) { text.replace("__", "") } else { text };
        let parameters = self.written_parameters(id).iter().map(|param| plain(self.parameter_text(param))).collect();
        let known = (!self.decls.is_library(id)).then(|| recorder.description(decl.at)).flatten();
        Description {
            parameters,
            facts: known.map_or(Vec::new(), |own| own.facts),
            ..Description::new(name, self.role(id), plain(code))
        }
    }

    fn own_declarations(&self) -> impl Iterator<Item = DeclId> + use<'a> {
        let decls = self.decls;
        decls.ids().filter(move |&id| id != GLOBAL && !decls.is_library(id))
    }

    #[cold]
    pub(super) fn record_declarations(&self, recorder: Recorder) {
        for id in self.own_declarations() {
            let decl = &self.decls[id];
            let home = match &self.decls[decl.parent] {
                _ if decl.parent == GLOBAL => Home::Global,
                parent if parent.is_function() || matches!(parent.what, What::Property(_)) => Home::Local,
                parent => Home::Inside(parent.at),
            };
            if matches!(decl.name, Name::Word(_)) || decl.is_buffer() {
                recorder.define(decl.at, home, self.describe(recorder, id));
            }
            for param in self.written_parameters(id).iter().filter(|param| param.declarator.has_name()) {
                let at = param.declarator.path.name;
                recorder.define(
                    at,
                    Home::Local,
                    Description::new(self.unit.text(at), Role::Parameter, self.parameter_text(param)),
                );
            }
            for generic in decl.generics {
                let (at, role) =
                    (self.decls.parameter_name(generic), generic.value.map_or(Role::Type, |_| Role::Constant));
                recorder.define(at, Home::Local, Description::new(self.unit.text(at), role, self.unit.text(at)));
            }
        }
    }

    /// Joins each definition to its prototype and to what it implements, and says where the fields of buffers lie.
    #[cold]
    pub(super) fn record_relations(&mut self, recorder: Recorder) {
        let (decls, count) = (self.decls, self.report.count());
        for id in self.own_declarations().filter(|&id| matches!(decls[id].name, Name::Word(_))) {
            let (decl, role) = (&decls[id], self.role(id));
            for &required in
                decls.added_by_extensions(decl.name).iter().filter(|&&own| !decls.is_library(own) && own != id)
            {
                if decls[decls[required].parent].is(AggregateKind::Interface)
                    && self.may_refine(decl.parent, decls[required].parent)
                {
                    recorder.mention(decl.at, role, Some(decls[required].at));
                }
            }
            if decl.is_function() && !self.has_default(id) && self.is_concrete(id) {
                let instance = self.static_scope(id);
                let definition = self.definition(instance);
                recorder.mention(decls[self.code.types[definition].decl].at, role, Some(decl.at));
            }
        }
        self.report.revise_since(count, |_| false);
        ir::describe_layouts(self.code.lower.module(), |at, fact| recorder.add_fact(at, fact));
    }

    fn value_text(&self, term: &Term) -> Option<String> {
        let text = ir::Text { module: self.code.lower.module(), names: &self.unit.vocabulary.names };
        let value = text.default_value(term.get().as_const()?)?;
        Some(value.split_once('(').map_or(value.clone(), |(_, rest)| format!("{}({rest}", self.code.name(term.ty))))
    }

    #[cold]
    pub(super) fn record_local(&self, recorder: Recorder, at: Position, term: &Term) {
        let (name, value) = (self.unit.text(at), self.value_text(term).map(|value| format!(" = {value}")));
        let role = recorder
            .description(at)
            .map_or(if value.is_some() { Role::Constant } else { Role::Variable }, |own| own.role);
        let code = format!("{} {name}{}", self.code.name(term.ty), value.unwrap_or_default());
        recorder.define(at, Home::Local, Description::new(name, role, code));
    }

    #[cold]
    pub(super) fn record_value(&self, recorder: Recorder, declared: Position, term: &Term) {
        self.value_text(term)
            .into_iter()
            .for_each(|value| recorder.add_fact(declared, format!("Its value is `{value}`.")));
    }

    /// A use of a local name, or of a generic's parameter.
    #[cold]
    pub(super) fn record_use(recorder: Recorder, at: Position, declared: Position) {
        recorder.mention(at, recorder.description(declared).map_or(Role::Variable, |own| own.role), Some(declared));
    }

    /// Which of several functions a name means is only known from [`Self::record_callee`].
    #[cold]
    pub(super) fn record_found(&self, recorder: Recorder, at: Position, best: DeclId, found: &[Member]) {
        let is_function = self.decls[best].is_function();
        let is_settled = !self.decls.is_library(best) && (!is_function || found.len() == 1);
        recorder.mention(at, self.role(best), is_settled.then_some(self.decls[best].at));
        let all = found.iter().filter(|own| !is_settled && (is_function || own.decl == best));
        recorder.answer(at, Question::Meaning, || all.map(|own| self.describe(recorder, own.decl)).collect());
    }

    #[cold]
    pub(super) fn record_callee(&self, recorder: Recorder, at: Position, callee: DeclId) {
        if self.decls[callee].name == Name::Word(self.unit.symbol(at)) {
            recorder.mention(
                at,
                Role::Function,
                Some(self.decls[callee].at).filter(|_| !self.decls.is_library(callee)),
            );
            recorder.choose(at, || Some(self.describe(recorder, callee)));
        }
    }

    fn is_offered(&self, name: Name) -> bool {
        matches!(name, Name::Word(symbol) if !self.unit.vocabulary.names.bytes(symbol).starts_with(b"__"))
    }

    /// What a type or a namespace has, with what extensions add to it.
    fn members_offered(
        &mut self,
        recorder: Recorder,
        scope: Option<InstanceId>,
        ty: Option<Ty>,
        at: Position,
    ) -> Vec<Description> {
        let count = self.report.count();
        let mut found = Vec::new();
        for name in self.decls.names(scope.filter(|_| ty.is_none()).map(|id| self.code.types[id].decl)) {
            match (ty, scope) {
                _ if !self.is_offered(name) => {}
                (Some(ty), _) => found.extend(self.members(ty, name).first()),
                (None, scope) => {
                    found.extend(scope.and_then(|scope| self.declared_in(scope, name, at).first().copied()))
                }
            }
        }
        self.report.revise_since(count, |_| false);
        found.into_iter().map(|own: Member| self.describe(recorder, own.decl)).collect()
    }

    #[cold]
    pub(super) fn offer_names(&mut self, recorder: Recorder, at: Position) {
        recorder.answer(at, Question::Candidates, || {
            let mut all: Vec<Description> =
                self.locals.visible_positions().rev().filter_map(|own| recorder.description(own)).collect();
            for scope in
                self.code.types.ancestors(self.frame.instance).chain([crate::types::LIBRARY_SCOPE]).collect::<Vec<_>>()
            {
                let generics = self.decls[self.code.types[scope].decl].generics.iter();
                all.extend(generics.filter_map(|own| recorder.description(self.decls.parameter_name(own))));
                all.extend(self.members_offered(recorder, Some(scope), self.this_type(scope), at));
            }
            all
        });
    }

    #[cold]
    pub(super) fn offer_members(
        &mut self,
        recorder: Recorder,
        scope: Option<InstanceId>,
        ty: Option<Ty>,
        at: Position,
    ) {
        recorder.answer(at, Question::Candidates, || self.members_offered(recorder, scope, ty, at));
    }

    /// The name after a dot, and the value before it.
    #[cold]
    pub(super) fn record_member(&mut self, recorder: Recorder, term: &Term, at: Position) {
        let vector = term.ty.shape().filter(|shape| !matches!(shape.dims, Dims::Matrix(..)));
        let swizzle = |walk: &Self, letters: &str| {
            let ty = Ty::Numeric(Shape::vector(
                vector?.scalar,
                u8::try_from(letters.len()).ok().filter(|&count| count <= 4)?,
            ));
            Some(Description::new(letters, Role::Member, format!("{} {letters}", walk.code.name(ty))))
        };
        recorder.mention(at, Role::Member, None);
        let letters = self.unit.text(at);
        let is_swizzle = ["xyzw", "rgba"].iter().any(|set| letters.chars().all(|letter| set.contains(letter)));
        recorder.answer(at, Question::Meaning, || swizzle(self, &letters).filter(|_| is_swizzle).into_iter().collect());
        recorder.answer(at, Question::Candidates, || {
            let swizzles = source::index::swizzles(&["xyzw", "rgba"], vector.map_or(0, |shape| shape.dims.count()));
            let mut all: Vec<Description> = swizzles.filter_map(|letters| swizzle(self, letters)).collect();
            let inner = self.quietly(|walk| walk.behind(term)).map(|inner| inner.ty);
            for ty in inner.into_iter().chain([term.ty]).filter(|&ty| ty != Ty::Error) {
                all.extend(self.members_offered(recorder, None, Some(ty), at));
            }
            all
        });
    }
}
