//! Builtin variables and blocks. Each is created when it is first named or redeclared.

use catalog::{
    Auxiliary, BuiltinBlock, BuiltinVariable, Direction, Extent, Home, Memory, Stage, VariableFlags, Word, codes,
};
use ir::{Annotation, Global, Length, Member, OpenLength, Struct, Type, TypeId, Value};
use preprocess::{Position, Pragmas, TokenRange};
use smallvec::SmallVec;
use source::{Id, Symbol};
use spirv::{BuiltIn, Decoration, Op as Spv};

use super::varyings::class_and_space;
use crate::checker::Checker;
use crate::expr::{Operand, Traits};
use crate::qualifiers::{Qualifiers, auxiliary_annotations};
use crate::scopes::{Space, Variable, VariableId};
use crate::types::DeclaredMember;

#[derive(Default)]
pub(crate) struct Builtins {
    /// Names that SPIR-V has one builtin for share a variable.
    variables: SmallVec<[(&'static BuiltinVariable, VariableId); 4]>,
    blocks: SmallVec<[(&'static BuiltinBlock, VariableId); 2]>,
    used: SmallVec<[Word; 8]>,
    /// The value of the one builtin constant that a shader can set.
    pub redeclared_constant: Option<ir::ConstId>,
    pub(super) redeclared: Vec<Word>,
    /// The lengths that a `gl_Max...` constant bounds.
    bounded: SmallVec<[(Id<OpenLength>, Word); 2]>,
}

impl Builtins {
    pub fn was_used(&self, word: Word) -> bool {
        self.used.contains(&word)
    }

    pub fn forget_use(&mut self, word: Word) {
        self.used.retain(|used| *used != word);
    }

    fn variable(&self, row: &BuiltinVariable) -> Option<VariableId> {
        let is_same = |other: &BuiltinVariable| {
            other.home == row.home && (other.name == row.name || row.builtin.is_some() && other.builtin == row.builtin)
        };
        self.variables.iter().find(|known| is_same(known.0)).map(|known| known.1)
    }

    pub(super) fn block(&self, block: &BuiltinBlock) -> Option<VariableId> {
        self.blocks
            .iter()
            .find(|known| (known.0.name, known.0.direction) == (block.name, block.direction))
            .map(|known| known.1)
    }
}

fn flag_annotations(flags: VariableFlags) -> impl Iterator<Item = Annotation> {
    let rows = [
        (VariableFlags::PATCH, Auxiliary::PATCH),
        (VariableFlags::PER_PRIMITIVE, Auxiliary::PER_PRIMITIVE),
        (VariableFlags::PER_VIEW, Auxiliary::PER_VIEW),
        (VariableFlags::PER_TASK, Auxiliary::PER_TASK),
    ];
    let auxiliary = rows.into_iter().filter(|row| flags.contains(row.0)).map(|row| row.1).collect();
    let others = [(VariableFlags::FLAT, Decoration::Flat), (VariableFlags::NO_PERSPECTIVE, Decoration::NoPerspective)];
    auxiliary_annotations(auxiliary)
        .chain(others.into_iter().filter(move |row| flags.contains(row.0)).map(|row| Annotation::flag(row.1)))
}

fn length_limit(row: &BuiltinVariable) -> Option<Word> {
    let rows = [
        (BuiltIn::ClipDistance, catalog::limit::MaxClipDistances),
        (BuiltIn::CullDistance, catalog::limit::MaxCullDistances),
    ];
    rows.iter().find(|known| row.builtin.is_some_and(|builtin| builtin == known.0)).map(|known| known.1)
}

impl Checker<'_> {
    pub fn is_builtin_instance(&self, word: Word) -> bool {
        BuiltinBlock::all().iter().any(|block| block.instance == Some(word))
    }

    pub fn is_builtin_block(&self, name: Position) -> bool {
        self.unit.word(name).is_some_and(|word| BuiltinBlock::all().iter().any(|block| block.name == word))
    }

    fn nameless_block(&mut self, name: Word) -> Option<&'static BuiltinBlock> {
        BuiltinBlock::all()
            .iter()
            .find(|block| block.name == name && block.instance.is_none() && block.gate.is_open(&self.unit.dialect))
    }

    /// The row that a name stands for by itself. If there is none, reports why.
    pub(super) fn visible_row(&mut self, word: Word, at: Position) -> Option<&'static BuiltinVariable> {
        let mut closed = Vec::new();
        for row in word.variables() {
            if matches!(row.home, Home::Block(block) if self.nameless_block(block).is_none()) {
                continue;
            }
            if self.is_open(row.gate, at) {
                self.pass(row.gate, at.into(), |this| format!("`{}`", this.text(at)));
                return Some(row);
            }
            closed.push(row.gate);
        }
        match closed[..] {
            [] => self.report_undeclared(at, "variable"),
            _ => _ = self.refuse(&closed, at.into(), &format!("`{}`", word.name())),
        }
        None
    }

    pub fn builtin_variable(&mut self, word: Word, at: Position) -> Operand {
        if !self.interface.builtins.was_used(word) {
            self.interface.builtins.used.push(word);
        }
        let operand = match word.variables() {
            [] => self.builtin_instance(word, at),
            _ => self.visible_row(word, at).and_then(|row| match row.home {
                Home::Block(name) => self.nameless_member(name, at),
                Home::Alone(direction) => self.lone_builtin(row, direction, at),
            }),
        };
        operand.unwrap_or(Operand::error(at.into()))
    }

    fn builtin_instance(&mut self, word: Word, at: Position) -> Option<Operand> {
        let blocks = || BuiltinBlock::all().iter().filter(|block| block.instance == Some(word));
        let Some(block) = blocks().find(|block| self.is_open(block.gate, at)) else {
            self.refuse(
                &blocks().map(|block| block.gate).collect::<Vec<_>>(),
                at.into(),
                &format!("`{}`", word.name()),
            );
            return None;
        };
        let id = self.block_variable_for(block, at);
        Some(self.variable_operand(id, at))
    }

    pub(super) fn nameless_member(&mut self, block: Word, at: Position) -> Option<Operand> {
        let block = self.nameless_block(block)?;
        let id = self.block_variable_for(block, at);
        let whole = self.variable_operand(id, at);
        let index =
            self.types().as_struct(whole.ty)?.members.iter().position(|member| member.name == self.unit.symbol(at));
        if index.is_none() {
            self.error(
                codes::UNDECLARED,
                at,
                format!("`{}` is not in the redeclared `{}`", self.text(at), block.name.name()),
            );
        }
        Some(self.member(whole, index? as u32, at.into()))
    }

    /// Checks the gate of the member in `gl_in[0].member`, and returns false if it has reported it.
    pub fn check_builtin_member(&mut self, at: Position) -> bool {
        let rows = self.unit.word(at).map_or(&[][..], Word::variables).iter();
        let gates = rows.filter(|row| matches!(row.home, Home::Block(_))).map(|row| row.gate);
        let passes = gates.clone().next().is_none() || gates.clone().any(|gate| self.is_open(gate, at));
        if !passes {
            self.refuse(&gates.collect::<Vec<_>>(), at.into(), &format!("`{}`", self.text(at)));
        }
        passes
    }

    pub fn check_builtin_length(&mut self, open: Id<OpenLength>, length: i64, at: TokenRange) {
        if let Some(&(_, limit)) = self.interface.builtins.bounded.iter().find(|bounded| bounded.0 == open) {
            self.check_limit(length, limit, at, "the length of the array");
        }
    }

    /// Returns false if it has reported a write to an output.
    pub fn check_depth_write(&mut self, target: &Operand) -> bool {
        let Value::Global(id) = target.value else { return true };
        let builtin = Annotation::find(&self.ir.module.globals[id].annotations, Decoration::BuiltIn);
        let is_too_late = builtin == Some(BuiltIn::FragDepth as u32)
            && self.interface.stage.mode(spirv::ExecutionMode::EarlyFragmentTests).is_some();
        !is_too_late || self.require(catalog::Feature::DepthAfterEarlyTests, target.range)
    }

    /// A mesh shader must use the array of indices that goes with its primitive.
    pub(super) fn check_vertex_indices(&mut self, vertices: u32) {
        let is_wrong = |row: &BuiltinVariable| {
            row.flags.contains(VariableFlags::VERTEX_INDICES)
                && row.element.as_numeric().is_some_and(|shape| u32::from(shape.rows) != vertices)
        };
        if let Some(&(row, id)) = self.interface.builtins.variables.iter().find(|known| is_wrong(known.0)) {
            let message = format!("`{}` does not fit the shader's output primitive", row.name.name());
            self.error(codes::INTERFACE, self.scopes.variables[id].at, message);
        }
    }

    pub(super) fn lone_builtin(
        &mut self,
        row: &'static BuiltinVariable,
        direction: Direction,
        at: Position,
    ) -> Option<Operand> {
        if row.builtin.is_some_and(|builtin| builtin == BuiltIn::WorkgroupSize) {
            self.ensure(
                self.has_workgroup_size(),
                codes::MISSING_LAYOUT,
                at,
                "`gl_WorkGroupSize` needs a `layout(local_size_x = ...) in;` before it",
            );
            let size = Operand::value(self.workgroup_size()?.vector.into(), TypeId::builtin(row.element), at.into());
            return Some(Operand { precision: row.precision, space: Space::Const, ..size });
        }
        let id = self.lone_variable(row, direction, at);
        let operand = self.variable_operand(id, at);
        if !row.flags.intersects(VariableFlags::TRANSPOSED | VariableFlags::MASK64) {
            return Some(operand);
        }
        let (ty, stored) = (TypeId::builtin(row.element), self.read(operand));
        let value = match row.flags.contains(VariableFlags::TRANSPOSED) {
            true => self.ir.core(Spv::Transpose, ty, &[stored.value]),
            false => {
                let low_words = self.ir.swizzle(stored.value, &[0, 1]);
                self.ir.core(Spv::Bitcast, ty, &[low_words])
            }
        };
        Some(Operand { ty, value, ..stored })
    }

    fn with_extents(&mut self, element: TypeId, extents: &[Option<Extent>], at: Position) -> TypeId {
        extents.iter().rev().flatten().fold(element, |element, &extent| {
            let open = self.types_mut().open_lengths.add(OpenLength::default());
            let ty = self.types_mut().array(element, Length::Open(open));
            self.size_by_stage(extent, ty, at, at);
            self.types_mut().settled(ty)
        })
    }

    fn builtin_type(&mut self, row: &BuiltinVariable, at: Position) -> TypeId {
        let element = match row.element.as_numeric() {
            Some(shape) if row.flags.contains(VariableFlags::TRANSPOSED) => {
                TypeId::of(catalog::Numeric { columns: shape.rows, rows: shape.columns, ..shape })
            }
            _ if row.flags.contains(VariableFlags::MASK64) => TypeId::vector(catalog::Scalar::U32, 4),
            _ => TypeId::builtin(row.element),
        };
        let ty = self.with_extents(element, &row.extents, at);
        if let (Type::Array(_, Length::Open(open)), Some(limit)) = (self.types().get(ty), length_limit(row)) {
            self.interface.builtins.bounded.push((open, limit));
        }
        ty
    }

    fn builtin_annotations(&self, row: &BuiltinVariable, direction: Direction) -> ir::Annotations {
        let is_invariant = direction == Direction::Out && self.unit.pragmas.contains(Pragmas::INVARIANT_ALL);
        // `gl_FragColor` and `gl_FragData` are ordinary outputs to SPIR-V.
        let builtin = row.builtin.map_or(Annotation::word(Decoration::Location, 0), |builtin| {
            Annotation::word(Decoration::BuiltIn, builtin.0)
        });
        flag_annotations(row.flags)
            .chain([builtin])
            .chain(is_invariant.then(|| Annotation::flag(Decoration::Invariant)))
            .collect()
    }

    fn add_builtin(&mut self, global: Global, direction: Direction, traits: Traits) -> VariableId {
        let (at, ty, precision, memory) = (global.at, global.ty, global.precision, global.memory);
        let (value, space) = (Value::Global(self.ir.module.globals.add(global)), class_and_space(direction).1);
        let traits = traits | Traits::PLACE | Traits::BUILTIN;
        self.scopes.variables.add(Variable { at, ty, value, space, precision, memory, traits, is_used: false })
    }

    fn lone_variable(&mut self, row: &'static BuiltinVariable, direction: Direction, at: Position) -> VariableId {
        if let Some(known) = self.interface.builtins.variable(row) {
            return known;
        }
        let mut global = Global::new(self.unit.symbol(at), self.builtin_type(row, at), class_and_space(direction).0);
        (global.annotations, global.needs, global.at) = (self.builtin_annotations(row, direction), row.needs, at);
        global.is_kept = row.builtin.is_none();
        // Tracing a ray or calling a shader changes several inputs.
        global.is_changing = row.flags.contains(VariableFlags::CHANGING) || self.stage().traces_rays();
        global.precision =
            row.builtin.map_or_else(|| self.declared_precision(row.precision, global.ty, at.into()), |_| row.precision);
        global.memory.set(Memory::VOLATILE, row.flags.contains(VariableFlags::VOLATILE));
        global.memory.set(Memory::COHERENT, row.flags.contains(VariableFlags::COHERENT));
        let mut traits = Traits::empty();
        traits.set(Traits::INVOCATION_ID, row.builtin.is_some_and(|builtin| builtin == BuiltIn::InvocationId));
        traits.set(Traits::ANY_INDEX, row.flags.contains(VariableFlags::ANY_INDEX));
        let id = self.add_builtin(global, direction, traits);
        self.interface.builtins.variables.push((row, id));
        self.register_output(id, None, &[]);
        id
    }

    pub(super) fn register_output(
        &mut self,
        id: VariableId,
        redeclared: Option<&Qualifiers>,
        members: &[DeclaredMember],
    ) {
        if let Variable { value: Value::Global(global), space: Space::Output, at, .. } = self.scopes.variables[id] {
            match redeclared {
                Some(qualifiers) => self.add_output(global, qualifiers, members, at),
                None => self.interface.feedback.add_builtin(global),
            }
        }
    }

    /// The members that a block has unless it is redeclared. Of several rows for a name, the first counts.
    pub(super) fn present_members(&self, block: &BuiltinBlock) -> Vec<&'static BuiltinVariable> {
        let absent = if block.direction == Direction::In { VariableFlags::OUT_ONLY } else { VariableFlags::IN_ONLY };
        let mut rows: Vec<&BuiltinVariable> = Vec::new();
        for row in block
            .members
            .rows()
            .iter()
            .filter(|row| !row.flags.contains(absent) && row.present.is_open(&self.unit.dialect))
        {
            if rows.iter().all(|other| other.name != row.name) {
                rows.push(row);
            }
        }
        rows
    }

    pub(super) fn builtin_member(&mut self, row: &BuiltinVariable, direction: Direction, at: Position) -> Member {
        let (name, ty) = (self.unit.vocabulary.intern(row.name.name().as_bytes()), self.builtin_type(row, at));
        if row.flags.contains(VariableFlags::NEEDED_WHEN_PRESENT) {
            self.ir.module.need(row.needs, Some(at));
        }
        Member {
            precision: row.precision,
            annotations: self.builtin_annotations(row, direction),
            needs: row.needs,
            ..Member::new(name, ty)
        }
    }

    fn block_variable_for(&mut self, block: &'static BuiltinBlock, at: Position) -> VariableId {
        self.interface.builtins.block(block).unwrap_or_else(|| {
            let members = self
                .present_members(block)
                .into_iter()
                .map(|row| self.builtin_member(row, block.direction, at))
                .collect();
            let id = self.create_block(block, members, at);
            self.register_output(id, None, &[]);
            id
        })
    }

    pub(super) fn create_block(
        &mut self,
        block: &'static BuiltinBlock,
        members: Vec<Member>,
        at: Position,
    ) -> VariableId {
        let mut intern = |word: Word| self.unit.vocabulary.intern(word.name().as_bytes());
        let (name, instance) = (intern(block.name), block.instance.map_or(Symbol::EMPTY, intern));
        let kind = ir::Block { packing: None, names_packing: false, is_storage: false, is_inline: false, alignment: 0 };
        let ty = self.types_mut().add_struct(Struct { block: Some(kind), ..Struct::new(name, members) });
        let global = Global {
            at,
            ..Global::new(instance, self.with_extents(ty, &[block.extent], at), class_and_space(block.direction).0)
        };
        let is_per_invocation = (self.stage(), block.direction) == (Stage::TessControl, Direction::Out);
        let id = self.add_builtin(
            global,
            block.direction,
            if is_per_invocation { Traits::PER_INVOCATION } else { Traits::empty() },
        );
        self.interface.builtins.blocks.push((block, id));
        id
    }
}
