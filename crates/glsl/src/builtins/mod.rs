//! The names of builtin variables and blocks.

mod redeclare;

use catalog::{BuiltinBlock, BuiltinVariable, Direction, Gates, Home, VariableFlags, Word, codes};
use interface::Declarations;
use ir::{GlobalId, TypeId};
use lower::{Lowerer, Operand, Space};
use preprocess::Unit;
use smallvec::SmallVec;
use source::{Position, Reporter};

use crate::precision::DefaultPrecisions;
use crate::scopes::Scopes;
use crate::spelling::report_undeclared;

/// What the shader has done with the builtins so far.
#[derive(Default)]
pub(crate) struct BuiltinUses {
    used: SmallVec<[Word; 8]>,
    redeclared: Vec<Word>,
    redeclared_in_earlier_parts: Vec<Word>,
    /// The builtin blocks that have been used or redeclared.
    blocks: SmallVec<[GlobalId; 2]>,
}

impl BuiltinUses {
    pub fn begin_part(&mut self) {
        let earlier = [&self.redeclared_in_earlier_parts[..], &self.redeclared].concat();
        *self = Self { redeclared_in_earlier_parts: earlier, ..Self::default() };
    }

    pub fn was_used(&self, word: Word) -> bool {
        self.used.contains(&word)
    }

    pub fn words(&self) -> impl Iterator<Item = Word> {
        self.used.iter().copied()
    }

    pub fn forget_use(&mut self, word: Word) {
        self.used.retain(|used| *used != word);
    }
}

pub(crate) fn is_builtin_instance(word: Word) -> bool {
    BuiltinBlock::all().iter().any(|block| block.instance == Some(word))
}

pub(crate) fn is_builtin_block(word: Option<Word>) -> bool {
    word.is_some_and(|word| BuiltinBlock::all().iter().any(|block| block.name == word))
}

/// Whether a global declaration of this word is one of a builtin variable.
#[inline]
pub(crate) fn is_redeclarable(gates: &Gates, word: Word, at: Position) -> bool {
    let is_within_reach =
        |row: &BuiltinVariable| gates.is_open(row.gate, at) || !gates.explain(&[row.gate], at).extensions.is_empty();
    word.variables().iter().filter(|row| row.flags.contains(VariableFlags::REDECLARABLE)).any(is_within_reach)
}

/// Checks the gate of the member in `gl_in[0].member`, and returns false if it has reported it.
pub(crate) fn check_builtin_member(unit: &Unit, gates: &Gates, at: Position) -> bool {
    let rows = unit.word(at).map_or(&[][..], Word::variables).iter();
    let ways = rows.filter(|row| matches!(row.home, Home::Block(_))).map(|row| row.gate);
    let passes = ways.clone().next().is_none() || ways.clone().any(|gate| gates.is_open(gate, at));
    if !passes {
        gates.refuse(&ways.collect::<Vec<_>>(), at.into(), &format!("`{}`", unit.text(at)));
    }
    passes
}

/// Turns a builtin's name into an operand, or applies its redeclaration.
pub(crate) struct BuiltinNames<'w, 'a> {
    pub report: Reporter<'a>,
    pub gates: &'a Gates<'a>,
    pub unit: &'a Unit,
    pub uses: &'w mut BuiltinUses,
    pub lower: &'w mut Lowerer<'a>,
    pub interface: &'w mut Declarations<'a>,
    pub scopes: &'w mut Scopes,
    pub precisions: &'w mut DefaultPrecisions,
}

impl BuiltinNames<'_, '_> {
    pub fn builtin_variable(&mut self, word: Word, at: Position) -> Operand {
        if !self.uses.was_used(word) {
            self.uses.used.push(word);
        }
        let operand = match word.variables() {
            [] => self.builtin_instance(word, at),
            _ => self.visible_row(word, at).and_then(|row| match row.home {
                Home::Block(name) => self.nameless_member(name, at),
                Home::Alone(direction) => self.lone_builtin(row, direction, at),
                Home::Uniform => Some(self.builtin_uniform(row, at)),
            }),
        };
        operand.unwrap_or(Operand::error(at.into()))
    }

    fn nameless_block(&self, name: Word) -> Option<&'static BuiltinBlock> {
        BuiltinBlock::all()
            .iter()
            .find(|block| block.name == name && block.instance.is_none() && block.gate.is_open(self.gates.shader()))
    }

    /// The row that a name stands for by itself. If there is none, reports why.
    fn visible_row(&mut self, word: Word, at: Position) -> Option<&'static BuiltinVariable> {
        let mut closed = Vec::new();
        for row in word.variables() {
            if matches!(row.home, Home::Block(block) if self.nameless_block(block).is_none()) {
                continue;
            }
            if self.gates.is_open(row.gate, at) {
                self.gates.pass_word(row.gate, at);
                return Some(row);
            }
            closed.push(row.gate);
        }
        match closed[..] {
            [] => report_undeclared(self.unit, self.scopes, self.report, at, "variable"),
            _ => _ = self.gates.refuse(&closed, at.into(), &format!("`{}`", word.name())),
        }
        None
    }

    fn builtin_instance(&mut self, word: Word, at: Position) -> Option<Operand> {
        let blocks = || BuiltinBlock::all().iter().filter(|block| block.instance == Some(word));
        let Some(block) = blocks().find(|block| self.gates.is_open(block.gate, at)) else {
            self.gates.refuse(
                &blocks().map(|block| block.gate).collect::<Vec<_>>(),
                at.into(),
                &format!("`{}`", word.name()),
            );
            return None;
        };
        Some(self.block_operand(block, at))
    }

    fn nameless_member(&mut self, block: Word, at: Position) -> Option<Operand> {
        let block = self.nameless_block(block)?;
        let whole = self.block_operand(block, at);
        let index = self
            .lower
            .types()
            .as_struct(whole.ty)?
            .members
            .iter()
            .position(|member| member.name == self.unit.symbol(at));
        if index.is_none() {
            self.report.error(
                codes::UNDECLARED,
                at,
                format!("`{}` is not in the redeclared `{}`", self.report.text(at), block.name.name()),
            );
        }
        Some(self.lower.member(whole, index? as u32, at.into()))
    }

    fn lone_builtin(&mut self, row: &'static BuiltinVariable, direction: Direction, at: Position) -> Option<Operand> {
        if row.flags.contains(VariableFlags::WORKGROUP_SIZE) {
            self.report.ensure(
                self.interface.settings().has_workgroup_size(),
                codes::MISSING_LAYOUT,
                at,
                "`gl_WorkGroupSize` needs a `layout(local_size_x = ...) in;` before it",
            );
            let size = Operand::value(
                self.interface.settings().workgroup_size(self.lower.module_mut())?.vector.into(),
                TypeId::builtin(row.element),
                at.into(),
            );
            return Some(Operand { precision: row.precision, space: Space::Const, ..size });
        }
        let global = self.lone_global(row, direction, at);
        Some(self.lower.builtin_value(row, global, at))
    }

    fn builtin_uniform(&mut self, row: &'static BuiltinVariable, at: Position) -> Operand {
        let known = self.interface.builtins().variable(row);
        let global = known.unwrap_or_else(|| self.interface.add_builtin_uniform(self.lower.module_mut(), row, at));
        self.lower.builtin_value(row, global, at)
    }

    fn lone_global(&mut self, row: &'static BuiltinVariable, direction: Direction, at: Position) -> GlobalId {
        self.interface.builtins().variable(row).unwrap_or_else(|| {
            let id = self.interface.add_builtin(self.lower.module_mut(), row, direction, at);
            // `gl_FragColor` and `gl_FragData` take the default precision, as any output does.
            if row.builtin.is_none() {
                let precision =
                    self.precisions.resolve(self.lower, row.precision, self.lower.module().globals[id].ty, at.into());
                self.lower.module_mut().globals[id].precision = precision;
            }
            id
        })
    }

    fn block_operand(&mut self, block: &'static BuiltinBlock, at: Position) -> Operand {
        let id = self.interface.builtins().block(block).unwrap_or_else(|| {
            let (module, rows) = (self.lower.module_mut(), self.interface.builtins().present_members(block));
            let members =
                rows.into_iter().map(|row| self.interface.builtin_member(module, row, block.direction, at)).collect();
            self.interface.add_builtin_block(module, block, members, at)
        });
        if !self.uses.blocks.contains(&id) {
            self.uses.blocks.push(id);
        }
        self.lower.builtin_block(block, id, at)
    }
}
