//! Redeclarations of builtin variables and blocks.

use catalog::{
    BuiltinBlock, BuiltinVariable, Direction, Feature, Home, Layout, ModeGroup, ModeSite, Slot, Stage, Storage,
    VariableFlags, Word, codes,
};
use interface::{
    Declared, DeclaredMember, Flags, LayoutEntry, Qualifiers, check_auxiliary, final_entries, settle_length,
};
use ir::{Length, Member, Type, TypeId, Value};
use source::Position;

use super::{BuiltinNames, check_builtin_member};

impl BuiltinNames<'_, '_> {
    pub fn redeclare_builtin(&mut self, declared: Declared) {
        let Declared { at, qualifiers, .. } = declared;
        let Some(word) = self.unit.word(at) else { return };
        let is_first = !self.uses.redeclared.contains(&word);
        let (was_used, start) = (is_first && self.uses.was_used(word), self.lower.mark());
        self.uses.redeclared.push(word);
        let Some(row) = self.visible_row(word, at) else { return };
        if !row.flags.contains(VariableFlags::REDECLARABLE) {
            let ways = word.variables().iter().filter(|row| row.flags.contains(VariableFlags::REDECLARABLE));
            let subject = format!("redeclaring `{}`", word.name());
            self.gates.refuse(&ways.map(|row| row.gate).collect::<Vec<_>>(), at.into(), &subject);
        }
        let operand = match row.home {
            Home::Block(block) => self.nameless_member(block, at),
            Home::Alone(direction) => self.lone_builtin(row, direction, at),
            Home::Uniform => Some(self.builtin_uniform(row, at)),
        };
        self.lower.discard_from(start);
        let Some(operand) = operand else { return };
        let is_same_storage = matches!(qualifiers.storage, Some(Storage::In | Storage::Out))
            && operand.space == qualifiers.direction().into();
        self.report.ensure(is_same_storage, codes::REDECLARED, at, "a redeclaration cannot change a builtin's storage");
        self.report.ensure(
            !was_used || self.lower.types().is_array(operand.ty),
            codes::REDECLARED,
            at,
            "a builtin must be redeclared before it is used",
        );
        self.adopt_type(operand.ty, declared.ty, at);
        check_auxiliary(self.lower.module_mut(), self.gates, qualifiers, at);
        if !is_first || self.uses.redeclared_in_earlier_parts.contains(&word) {
            self.check_same_switches(row, qualifiers, at);
        }
        final_entries(qualifiers.layout.entries()).for_each(|&entry| self.apply_layout(row, entry));
        if let Value::Global(id) = operand.value {
            self.interface.redeclare_builtin(self.lower.module_mut(), id, qualifiers, &[]);
        }
    }

    /// Qualifiers such as `pixel_center_integer` mean something by their absence, so all redeclarations must agree.
    fn check_same_switches(&self, row: &BuiltinVariable, qualifiers: &Qualifiers, at: Position) {
        let switches = |entries: &[LayoutEntry]| {
            let switch = |entry: &LayoutEntry| match entry.meaning {
                Layout::Mode(ModeSite::Redeclared(builtin), ModeGroup::None, mode) if Some(builtin) == row.builtin => {
                    // Vulkan has no other origin.
                    (mode != spirv::ExecutionMode::OriginUpperLeft || self.gates.has(Feature::LowerLeftOrigin))
                        .then_some(mode)
                }
                _ => None,
            };
            entries.iter().filter_map(switch).collect::<std::collections::BTreeSet<_>>()
        };
        let agrees = switches(self.interface.settings().entries()) == switches(qualifiers.layout.entries());
        self.report.ensure(agrees, codes::REDECLARED, at, "all redeclarations of a builtin must have the same layout");
    }

    /// A redeclaration repeats the type, and may add an array's size.
    pub fn adopt_type(&mut self, original: TypeId, written: TypeId, at: Position) {
        match (self.lower.types().get(original), self.lower.types().get(written)) {
            (Type::Array(a, known), Type::Array(b, length)) => {
                self.adopt_type(a, b, at);
                match (known, length) {
                    (Length::Open(open), Length::Fixed(count)) => {
                        self.interface.builtins().check_length(open, count.into(), at.into());
                        settle_length(self.lower.types_mut(), self.report, open, length, at);
                    }
                    (Length::Open(open), _) => settle_length(self.lower.types_mut(), self.report, open, length, at),
                    _ => {
                        _ = self.report.ensure(
                            length == known || length == Length::Runtime,
                            codes::ARRAY_SIZE,
                            at,
                            "the array already has another size",
                        )
                    }
                }
            }
            _ if original == written || written.is_error() => {}
            _ => {
                _ = self.report.error(
                    codes::REDECLARED,
                    at,
                    format!("a redeclaration cannot change the type `{}`", self.lower.type_name(original)),
                )
            }
        }
    }

    /// The builtin block that a declaration names, if it can still be redeclared.
    fn redeclarable_block(
        &self,
        at: Position,
        instance: Option<Position>,
        direction: Direction,
    ) -> Option<&'static BuiltinBlock> {
        let (name, instance) = (self.unit.word(at), instance.map(|instance| self.unit.word(instance)));
        let is_meant = |block: &&BuiltinBlock| {
            (Some(block.name), block.direction, block.instance.map(Some)) == (name, direction, instance)
        };
        let is_nameless_input = instance.is_none()
            && direction == Direction::In
            && matches!(self.gates.stage(), Stage::Geometry | Stage::TessEvaluation);
        let gates = || BuiltinBlock::all().iter().filter(is_meant).map(|block| block.gate).collect::<Vec<_>>();
        let problem =
            match BuiltinBlock::all().iter().filter(is_meant).find(|block| block.gate.is_open(self.gates.shader())) {
                Some(block)
                    if self.interface.builtins().block(block).is_none_or(|id| !self.uses.blocks.contains(&id)) =>
                {
                    return Some(block);
                }
                None if is_nameless_input => {
                    self.report.lint(codes::NONSTANDARD, at, "without the name `gl_in[]`, this has no effect");
                    return None;
                }
                None if self.gates.explain(&gates(), at).api.is_some() => {
                    self.gates.refuse(&gates(), at.into(), &format!("`{}`", self.report.text(at)));
                    return None;
                }
                Some(_) => "a builtin block can be redeclared only once, and before it is used",
                None => "this stage has no such builtin block",
            };
        self.report.error(codes::REDECLARED, at, problem);
        None
    }

    /// The members that a redeclaration keeps, in the builtin block's order.
    fn kept_members(&mut self, block: &BuiltinBlock, members: &[DeclaredMember], at: Position) -> Vec<Member> {
        let words: Vec<Option<Word>> = members.iter().map(|member| self.unit.word(member.at)).collect();
        let declaration =
            |row: &BuiltinVariable| Some(&members[words.iter().position(|word| *word == Some(row.name))?]);
        let has = |rows: &[&BuiltinVariable], word| rows.iter().any(|row| Some(row.name) == word);
        let mut rows = self.interface.builtins().present_members(block);
        // In a mesh shader, a member that the shader names is there even without its extension.
        for row in block.members.rows().iter().filter(|row| row.gate.extensions().next().is_some()) {
            if self.gates.stage() == Stage::Mesh && declaration(row).is_some() && !has(&rows, Some(row.name)) {
                rows.push(row);
            }
        }
        for (member, _) in members.iter().zip(&words).filter(|(_, word)| !has(&rows, **word)) {
            if check_builtin_member(self.unit, self.gates, member.at) {
                self.report.error(codes::REDECLARED, member.at, "the builtin block has no such member");
            }
        }
        rows.retain(|row| !row.flags.contains(VariableFlags::OMITTED_WHEN_CLOSED) || self.gates.is_open(row.gate, at));
        rows.into_iter()
            .filter_map(|row| Some(self.redeclared_member(row, declaration(row)?, block.direction)))
            .collect()
    }

    /// Gives the type of the block's variable, with which the sizes after its name must agree.
    pub fn redeclare_block(
        &mut self,
        at: Position,
        instance: Option<Position>,
        qualifiers: &Qualifiers,
        members: &mut [DeclaredMember],
    ) -> Option<TypeId> {
        self.gates.require(Feature::BuiltinBlockRedeclaration, at);
        let block = self.redeclarable_block(at, instance, qualifiers.direction())?;
        if let Some(id) = self.interface.builtins().block(block) {
            return Some(self.redeclare_linked_block(id, members));
        }
        self.interface.prepare_builtin_members(self.lower.module(), members, qualifiers);
        let kept = self.kept_members(block, members, at);
        let module = self.lower.module_mut();
        let id = self.interface.add_builtin_block(module, block, kept, instance.unwrap_or(at));

        self.interface.redeclare_builtin(module, id, qualifiers, members);
        self.uses.blocks.push(id);
        Some(module.globals[id].ty)
    }

    /// The block stays as an earlier part has left it, but for the sizes of its arrays.
    fn redeclare_linked_block(&mut self, id: ir::GlobalId, members: &[DeclaredMember]) -> TypeId {
        self.uses.blocks.push(id);
        let ir::Global { ty, at: earlier, .. } = self.lower.module().globals[id];
        for &DeclaredMember { ref member, at, .. } in members {
            let block = self.lower.types().as_struct(self.lower.types().innermost(ty));
            match block.and_then(|block| block.members.iter().find(|known| known.name == member.name)) {
                Some(known) => self.adopt_type(known.ty, member.ty, at),
                None => {
                    let message = "another unit declares this block without the member".to_owned();
                    self.report.conflict(codes::LINK_MISMATCH, at, message, earlier, "declared here");
                }
            }
        }
        ty
    }

    fn redeclared_member(&mut self, row: &BuiltinVariable, declared: &DeclaredMember, direction: Direction) -> Member {
        let mut member = self.interface.builtin_member(self.lower.module_mut(), row, direction, declared.at);
        self.adopt_type(member.ty, declared.member.ty, declared.at);
        let has_location = declared.qualifiers.layout.get(catalog::Slot::Location).is_some();
        self.report.ensure(!has_location, codes::LAYOUT, declared.at, "a builtin has no location");

        declared.member.annotations.iter().for_each(|annotation| annotation.clone().add_to(&mut member.annotations));
        Member { is_precise: declared.qualifiers.has(Flags::PRECISE), ..member }
    }

    fn apply_layout(&mut self, row: &BuiltinVariable, entry: LayoutEntry) {
        let problem = match entry.meaning {
            Layout::Mode(.., mode)
                if mode == spirv::ExecutionMode::PixelCenterInteger
                    && !self.gates.has(Feature::IntegerPixelCenters) =>
            {
                "Vulkan has no `pixel_center_integer`: subtract 0.5 from `gl_FragCoord.xy` in its place"
            }
            Layout::Mode(ModeSite::Redeclared(builtin), ..) | Layout::Marker(ModeSite::Redeclared(builtin)) => {
                if Some(builtin) == row.builtin {
                    return self.interface.add_setting(self.lower.module(), entry);
                }
                "this layout qualifier belongs to another builtin"
            }
            Layout::Value(Slot::Location | Slot::Component | Slot::Index) => "a builtin has no location",
            _ => return,
        };
        self.report.error(codes::LAYOUT, entry.at, problem);
    }
}
