//! Names as values.

use catalog::{BuiltinConstant, Word, codes};
use ir::TypeId;
use preprocess::Position;

use super::{Operand, Traits};
use crate::checker::Checker;
use crate::scopes::{Binding, Space, VariableId};

/// Names that GLSL for Vulkan or for SPIR-V has replaced.
const REPLACED: [(&str, &str); 8] = [
    ("gl_VertexID", "gl_VertexIndex"),
    ("gl_InstanceID", "gl_InstanceIndex"),
    ("texture1D", "texture"),
    ("texture2D", "texture"),
    ("texture3D", "texture"),
    ("textureCube", "texture"),
    ("texture2DLod", "textureLod"),
    ("texture2DProj", "textureProj"),
];

/// Looking for a near name costs a pass over all names, so only this many errors get one.
const MOST_SUGGESTIONS: usize = 100;

impl Checker<'_> {
    #[inline(always)]
    pub fn name(&mut self, at: Position) -> Operand {
        match self.scopes.lookup(self.unit.symbol(at)).map(|entry| entry.binding) {
            Some(Binding::Variable(id)) => self.variable_operand(id, at),
            binding => self.other_name(binding, at),
        }
    }

    #[inline(always)]
    pub fn variable_operand(&mut self, id: VariableId, at: Position) -> Operand {
        let variable = &mut self.scopes.variables[id];
        variable.is_used = true;
        let (ty, traits) =
            (self.ir.module.types.settled(variable.ty), variable.traits - Traits::BUILTIN - Traits::PARAMETER);
        let (precision, memory, space) = (variable.precision, variable.memory, variable.space);
        Operand {
            traits,
            precision,
            memory,
            space,
            variable: Some(id),
            ..Operand::value(variable.value, ty, at.into())
        }
    }

    #[inline(never)]
    fn other_name(&mut self, binding: Option<Binding>, at: Position) -> Operand {
        let kind = match binding {
            Some(Binding::Member(id, index)) => {
                let block = self.variable_operand(id, at);
                return self.member(block, index, at.into());
            }
            Some(Binding::Type(_)) => "a type",
            Some(Binding::Functions(_)) => "a function",
            Some(Binding::Block) => "the name of a block",
            Some(_) => return Operand::error(at.into()),
            None => match self.unit.word(at) {
                Some(word) if !word.constants().is_empty() => return self.builtin_constant(word, at),
                Some(word) if !word.variables().is_empty() || self.is_builtin_instance(word) => {
                    return self.builtin_variable(word, at);
                }
                Some(word)
                    if !word.keywords().is_empty()
                        && !matches!(word.keywords()[0].meaning, catalog::Meaning::Reserved) =>
                {
                    self.keyword(at);
                    return Operand::error(at.into());
                }
                _ => {
                    self.report_undeclared(at, "variable");
                    return Operand::error(at.into());
                }
            },
        };
        self.fail(codes::WRONG_KIND, at, format!("`{}` is {kind}, not a value", self.text(at)))
    }

    fn builtin_constant(&mut self, word: Word, at: Position) -> Operand {
        let Some(row): Option<&BuiltinConstant> = self.available(word.constants(), |row| row.gate, at) else {
            return Operand::error(at.into());
        };
        self.ir.module.need(row.needs, Some(at));
        let ty = TypeId::builtin(row.ty);
        let components = [0, 1, 2].map(|index| u64::from(self.constant_component(word, row, index) as u32));
        let id = self.ir.module.constants.numeric(ty, &components[..ty.numeric().map_or(1, |shape| shape.rows.into())]);
        Operand { precision: row.precision, space: Space::Const, ..Operand::value(id.into(), ty, at.into()) }
    }

    /// Reports a name once in each scope.
    #[cold]
    pub fn report_undeclared(&mut self, at: Position, kind: &str) {
        let name = self.text(at);
        let replacement = REPLACED.iter().find(|row| row.0 == name).map(|row| row.1.to_owned());
        let suggestion =
            replacement.or_else(|| (self.error_count() < MOST_SUGGESTIONS).then(|| self.nearest_name(&name))?);
        self.error(codes::UNDECLARED, at, format!("there is no {kind} `{name}`")).suggest(suggestion);
        self.scopes.declare(self.unit.symbol(at), Binding::Poisoned, at);
    }

    fn nearest_name(&self, wrong: &str) -> Option<String> {
        let names = &self.unit.vocabulary.names;
        let declared = self.scopes.visible().filter(|entry| !matches!(entry.binding, Binding::Poisoned));
        let is_value_or_type =
            |word: &Word| word.extension().is_none() && word.layouts().is_empty() && word.attributes().is_empty();
        let builtin = Word::all().filter(is_value_or_type).map(|word| word.name().into());
        source::closest(wrong, declared.map(|entry| names.text(entry.name)).chain(builtin)).map(Into::into)
    }
}
