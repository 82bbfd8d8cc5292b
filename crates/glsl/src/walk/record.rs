//! Tells an editor's index what each name declares or stands for. A compilation has no index, and skips all of this.

use catalog::Word;
use ir::{FunctionId, Type, TypeId};
use lower::{Space, Traits, VariableId};
use preprocess::{Kind, Recorder};
use source::index::{Description, Home, Question, Role};
use source::{Position, TokenRange};

use crate::describe;
use crate::overload::Callee;
use crate::scopes::Binding;
use crate::walk::Walk;

impl Walk<'_> {
    #[inline]
    pub fn record(&self, note: impl FnOnce(Recorder)) {
        if let Some(recorder) = self.unit.recorder() {
            note(recorder);
        }
    }

    fn ir_text(&self) -> ir::Text<'_> {
        ir::Text { module: self.lower.module(), names: &self.unit.vocabulary.names }
    }

    fn home(&self) -> Home<Position> {
        if self.scopes.is_global() { Home::Global } else { Home::Local }
    }

    fn role(&self, binding: Binding) -> Option<Role> {
        Some(match binding {
            Binding::Variable(id) => match self.lower.variable(id) {
                variable if variable.traits.contains(Traits::PARAMETER) => Role::Parameter,
                variable if variable.space == Space::Const => Role::Constant,
                _ => Role::Variable,
            },
            Binding::Member(..) => Role::Member,
            Binding::Type(_) | Binding::Block | Binding::Subroutine(_) => Role::Type,
            Binding::Functions(_) => Role::Function,
            Binding::Poisoned => return None,
        })
    }

    /// Structs, blocks and functions are recorded where they are defined.
    #[cold]
    pub fn record_declaration(&self, recorder: Recorder, at: Position, binding: Binding) {
        let code = match binding {
            Binding::Variable(id) => self.variable_code(id, at),
            Binding::Subroutine(_) => self.unit.quote(recorder.declaration(at).0),
            Binding::Type(ty) if matches!(self.lower.types().get(ty), Type::Reference(_)) => {
                format!("buffer {}", self.unit.text(at))
            }
            _ => return,
        };
        recorder.define(
            at,
            self.home(),
            Description::new(self.unit.text(at), self.role(binding).unwrap_or(Role::Variable), code),
        );
    }

    fn variable_code(&self, id: VariableId, at: Position) -> String {
        let variable = self.lower.variable(id);
        let storage = match variable.space {
            _ if variable.traits.contains(Traits::PARAMETER) => "",
            Space::Const => "const ",
            Space::Input => "in ",
            Space::Output => "out ",
            Space::Uniform => "uniform ",
            Space::Buffer => "buffer ",
            Space::Shared => "shared ",
            _ => "",
        };
        let value = variable
            .value
            .as_const()
            .and_then(|id| self.ir_text().default_value(id))
            .map(|value| format!(" = {value}"));
        format!("{storage}{} {}{}", self.lower.type_name(variable.ty), self.unit.text(at), value.unwrap_or_default())
    }

    fn describe_member(&self, member: &ir::Member) -> Description {
        let name = self.unit.vocabulary.names.text(member.name);
        Description::new(&*name, Role::Member, format!("{} {name}", self.lower.type_name(member.ty)))
    }

    #[cold]
    pub fn record_struct(&self, recorder: Recorder, ty: TypeId, name: Position) {
        let Some(definition) = self.lower.types().as_struct(ty) else { return };
        let members: Vec<Description> = definition.members.iter().map(|member| self.describe_member(member)).collect();
        let parameters: Vec<String> = members.iter().map(|member| member.code.clone()).collect();
        let code = format!("{} {{ {}; }}", self.unit.quote(recorder.declaration(name).0), parameters.join("; "));
        if definition.name != source::Symbol::EMPTY {
            recorder.define(
                name,
                self.home(),
                Description { parameters, ..Description::new(self.unit.text(name), Role::Type, code) },
            );
        }
        for (at, description) in definition.members.iter().map(|member| member.at).zip(members) {
            at.into_iter().for_each(|at| recorder.define(at, Home::Inside(name), description.clone()));
        }
    }

    fn describe_function(&self, id: FunctionId) -> Description {
        let (function, names) = (&self.lower.module().functions[id], &self.unit.vocabulary.names);
        let parameter = |(own, param): (&lower::Parameter, &ir::Param)| {
            describe::passed(own.passing, format!("{} {}", self.lower.type_name(own.ty), names.text(param.name)))
                .trim_end()
                .to_owned()
        };
        let (name, parameters) =
            (names.text(function.name), self.lower.signature(id).parameters.iter().zip(&function.params));
        let head = format!("{} {name}", self.lower.type_name(function.result));
        Description::callable(name, Role::Function, &head, parameters.map(parameter).collect())
    }

    #[cold]
    pub fn record_function(&self, recorder: Recorder, id: FunctionId, at: Position) {
        recorder.define(at, self.home(), self.describe_function(id));
        recorder.mention(at, Role::Function, Some(self.functions[id].at));
    }

    /// A name that is looked up in the scopes. Which function it means is only known from [`Self::record_callee`].
    #[cold]
    pub fn record_name(&self, recorder: Recorder, at: Position) {
        let (symbol, word) = (self.unit.symbol(at), self.unit.word(at));
        let entry = self.scopes.lookup(symbol).and_then(|entry| Some((self.role(entry.binding)?, entry.at)));
        let set = self.functions.find_set(symbol).filter(|_| entry.is_none_or(|entry| entry.0 == Role::Function));
        let own = set.map_or(&[][..], |set| &self.functions.set(set).members);
        match (entry, own, word.and_then(builtin_role)) {
            (_, &[only], None) => recorder.mention(at, Role::Function, Some(self.functions[only].at)),
            (_, [_, ..], _) => recorder.mention(at, Role::Function, None),
            (Some((role, declared)), ..) => recorder.mention(at, role, Some(declared)),
            (.., role) => role.into_iter().for_each(|role| recorder.mention(at, role, None)),
        }
        recorder.answer(at, Question::Candidates, || self.visible_names(recorder));
        if entry.is_none() || !own.is_empty() {
            let builtin = || word.into_iter().flat_map(|word| describe::meanings(word, &self.gates.dialect_at(at)));
            recorder.answer(at, Question::Meaning, || {
                own.iter().map(|&id| self.describe_function(id)).chain(builtin()).collect()
            });
        }
    }

    fn visible_names(&self, recorder: Recorder) -> Vec<Description> {
        let named = self.scopes.visible().filter(|entry| !matches!(entry.binding, Binding::Poisoned | Binding::Block));
        let functions = self.lower.module().functions.ids().map(|id| self.describe_function(id));
        let describe = |at| Some(Description { name: self.unit.text(at).into_owned(), ..recorder.description(at)? });
        named.filter_map(|entry| describe(entry.at)).chain(functions).collect()
    }

    #[cold]
    pub fn record_callee(&self, recorder: Recorder, at: Position, callee: Callee) {
        if let Callee::Own(id) = callee {
            recorder.mention(at, Role::Function, Some(self.functions[id].at));
        }
        recorder.choose(at, || match callee {
            Callee::Own(id) => Some(self.describe_function(id)),
            Callee::Builtin(row) => Some(describe::overload(self.unit.word(at)?, row, &self.gates.dialect_at(at))),
        });
    }

    /// The name after a dot, and the type before it.
    #[cold]
    pub fn record_member(&self, recorder: Recorder, ty: TypeId, at: Position) {
        let members = self.lower.types().as_struct(ty).map_or(&[][..], |own| &own.members);
        let found = members.iter().find(|member| member.name == self.unit.symbol(at));
        let declared =
            found.and_then(|member| member.at).filter(|&declared| self.unit.symbol(declared) == self.unit.symbol(at));
        recorder.mention(at, Role::Member, declared);
        let vector = ty.numeric().filter(|shape| !shape.is_matrix());
        let swizzle = |letters: &str| {
            let ty = TypeId::vector(vector?.scalar, u8::try_from(letters.len()).ok().filter(|&count| count <= 4)?);
            Some(Description::new(letters, Role::Member, format!("{} {letters}", self.lower.type_name(ty))))
        };
        let has_length = self.lower.types().is_array(ty) || ty.numeric().is_some_and(|shape| !shape.is_scalar());
        let length = has_length.then(|| Description::callable("length", Role::Function, "int length", Vec::new()));
        recorder.answer(at, Question::Candidates, || {
            let swizzles = source::index::swizzles(&["xyzw", "rgba", "stpq"], vector.map_or(0, |shape| shape.rows));
            members
                .iter()
                .map(|member| self.describe_member(member))
                .chain(swizzles.filter_map(swizzle))
                .chain(length.clone())
                .collect()
        });
        let other = || length.filter(|own| own.name == self.unit.text(at)).or_else(|| swizzle(&self.unit.text(at)));
        let meaning = || found.map(|member| self.describe_member(member)).or_else(other);
        recorder.answer(at, Question::Meaning, || declared.is_none().then(meaning).flatten().into_iter().collect());
    }

    /// In a statement with a syntax error, a name most likely means what it means around it.
    #[cold]
    pub fn record_skipped(&self, recorder: Recorder, range: TokenRange) {
        let is_name =
            |&at: &Position| self.unit.kind(at) == Kind::Identifier && (at == 0 || self.unit.kind(at - 1) != Kind::Dot);
        (range.first..=range.last).filter(is_name).for_each(|at| self.record_name(recorder, at));
    }

    #[cold]
    pub fn record_layouts(&self, recorder: Recorder) {
        ir::describe_layouts(self.lower.module(), |at, fact| recorder.add_fact(at, fact));
    }
}

fn builtin_role(word: Word) -> Option<Role> {
    let roles = [
        (word.overloads().len(), Role::Function),
        (word.constants().len(), Role::Constant),
        (word.variables().len(), Role::Variable),
    ];
    roles.into_iter().find(|row| row.0 > 0).map(|row| row.1)
}
