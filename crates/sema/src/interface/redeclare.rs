//! Redeclarations of builtin variables and blocks.

use super::stage::final_entries;
use super::varyings::{class_and_space, direction_of};
use crate::checker::Checker;
use crate::decl::Declared;
use crate::qualifiers::{Flags, LayoutEntry, Qualifiers};
use crate::scopes::Variable;
use crate::types::DeclaredMember;
use catalog::{
    BuiltinBlock, BuiltinVariable, Direction, Feature, Home, Layout, ModeGroup, ModeSite, Stage, Storage,
    VariableFlags, Word, codes,
};
use grammar::ast;
use ir::{Length, Member, Type, TypeId, Value};
use preprocess::Position;

fn merge(annotations: &mut ir::Annotations, more: ir::Annotations) {
    more.into_iter().for_each(|annotation| annotation.add_to(annotations));
}

impl Checker<'_> {
    /// Whether a global declaration of this name is one of a builtin variable.
    #[inline]
    pub fn is_redeclarable(&mut self, name: Position) -> bool {
        let rows = self.unit.word(name).filter(|_| self.scopes.is_global()).map_or(&[][..], Word::variables);
        let is_within_reach = |row: &&BuiltinVariable| {
            self.is_open(row.gate, name) || !self.explain(&[row.gate], name).extensions.is_empty()
        };
        rows.iter().filter(|row| row.flags.contains(VariableFlags::REDECLARABLE)).find(is_within_reach).is_some()
    }

    pub fn redeclare_builtin(&mut self, declared: Declared) {
        let Declared { at, qualifiers, .. } = declared;
        let Some(word) = self.unit.word(at) else { return };
        let is_first = !self.interface.builtins.redeclared.contains(&word);
        let (was_used, start) = (is_first && self.interface.builtins.was_used(word), self.ir.next_id());
        self.interface.builtins.redeclared.push(word);
        let Some(row) = self.visible_row(word, at) else { return };
        let operand = match row.home {
            Home::Block(block) => self.nameless_member(block, at),
            Home::Alone(direction) => self.lone_builtin(row, direction, at),
        };
        self.discard_from(start);
        let Some(operand) = operand else { return };
        let is_same_storage = matches!(qualifiers.storage, Some(Storage::In | Storage::Out))
            && class_and_space(direction_of(qualifiers)).1 == operand.space;
        self.ensure(is_same_storage, codes::REDECLARED, at, "a redeclaration cannot change a builtin's storage");
        self.ensure(
            !was_used || self.types().is_array(operand.ty),
            codes::REDECLARED,
            at,
            "a builtin must be redeclared before it is used",
        );
        self.adopt_type(operand.ty, declared.ty, at);
        self.check_auxiliary(qualifiers, at);
        if !is_first {
            self.check_same_switches(row, qualifiers, at);
        }
        for &entry in final_entries(&qualifiers.layout.0) {
            match entry.meaning {
                Layout::Mode(ModeSite::Redeclared(builtin), ..) | Layout::Marker(ModeSite::Redeclared(builtin)) => {
                    let fits = Some(builtin) == row.builtin;
                    if self.ensure(fits, codes::LAYOUT, entry.at, "this layout qualifier belongs to another builtin") {
                        self.add_setting(entry);
                    }
                }
                Layout::Value(catalog::Slot::Location | catalog::Slot::Component | catalog::Slot::Index) => {
                    self.error(codes::LAYOUT, entry.at, "a builtin has no location");
                }
                _ => {}
            }
        }
        if let (Value::Global(id), Some(variable)) = (operand.value, operand.variable) {
            merge(&mut self.ir.module.globals[id].annotations, qualifiers.annotations());
            self.ir.module.globals[id].is_kept = true;
            self.interface.feedback.forget(id);
            self.register_output(variable, Some(qualifiers), &[]);
        }
    }

    /// Qualifiers such as `pixel_center_integer` mean something by their absence, so all redeclarations must agree.
    fn check_same_switches(&mut self, row: &BuiltinVariable, qualifiers: &Qualifiers, at: Position) {
        let switches = |entries: &[LayoutEntry]| {
            let switch = |entry: &LayoutEntry| match entry.meaning {
                Layout::Mode(ModeSite::Redeclared(builtin), ModeGroup::None, mode) if Some(builtin) == row.builtin => {
                    // Vulkan has no other origin.
                    (mode != spirv::ExecutionMode::OriginUpperLeft || !self.is_vulkan()).then_some(mode)
                }
                _ => None,
            };
            entries.iter().filter_map(switch).collect::<std::collections::BTreeSet<_>>()
        };
        let agrees = switches(&self.interface.stage.entries) == switches(&qualifiers.layout.0);
        self.ensure(agrees, codes::REDECLARED, at, "all redeclarations of a builtin must have the same layout");
    }

    /// A redeclaration repeats the type, and may add an array's size.
    fn adopt_type(&mut self, original: TypeId, written: TypeId, at: Position) {
        match (self.types().get(original), self.types().get(written)) {
            (Type::Array(a, known), Type::Array(b, length)) => {
                self.adopt_type(a, b, at);
                match (known, length) {
                    (Length::Open(open), Length::Fixed(count)) => {
                        self.check_builtin_length(open, count.into(), at.into());
                        self.settle_length(open, length, at);
                    }
                    (Length::Open(open), _) => self.settle_length(open, length, at),
                    _ => {
                        _ = self.ensure(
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
                _ = self.error(
                    codes::REDECLARED,
                    at,
                    format!("a redeclaration cannot change the type `{}`", self.type_name(original)),
                )
            }
        }
    }

    /// The builtin block that a declaration names, if it can still be redeclared.
    fn redeclarable_block(&mut self, written: ast::Block, direction: Direction) -> Option<&'static BuiltinBlock> {
        let (name, instance) =
            (self.unit.word(written.name), written.instance.map(|instance| self.unit.word(instance.name)));
        let is_meant = |block: &&BuiltinBlock| {
            (Some(block.name), block.direction, block.instance.map(Some)) == (name, direction, instance)
        };
        let is_nameless_input = instance.is_none() && (direction, self.stage()) == (Direction::In, Stage::Geometry);
        let problem =
            match BuiltinBlock::all().iter().filter(is_meant).find(|block| block.gate.is_open(&self.unit.dialect)) {
                Some(block) if self.interface.builtins.block(block).is_none() => return Some(block),
                None if is_nameless_input => {
                    self.lint(codes::NONSTANDARD, written.name, "without the name `gl_in[]`, this has no effect");
                    return None;
                }
                Some(_) => "a builtin block can be redeclared only once, and before it is used",
                None => "this stage has no such builtin block",
            };
        self.error(codes::REDECLARED, written.name, problem);
        None
    }

    /// The members that a redeclaration keeps, in the builtin block's order.
    fn kept_members(&mut self, block: &BuiltinBlock, members: &[DeclaredMember], at: Position) -> Vec<Member> {
        let words: Vec<Option<Word>> = members.iter().map(|member| self.unit.word(member.at)).collect();
        let declaration =
            |row: &BuiltinVariable| Some(&members[words.iter().position(|word| *word == Some(row.name))?]);
        let has = |rows: &[&BuiltinVariable], word| rows.iter().any(|row| Some(row.name) == word);
        let mut rows = self.present_members(block);
        // In a mesh shader, a member that the shader names is there even without its extension.
        for row in block.members.rows().iter().filter(|row| row.gate.extensions().next().is_some()) {
            if self.stage() == Stage::Mesh && declaration(row).is_some() && !has(&rows, Some(row.name)) {
                rows.push(row);
            }
        }
        for (member, _) in members.iter().zip(&words).filter(|(_, word)| !has(&rows, **word)) {
            if self.check_builtin_member(member.at) {
                self.error(codes::REDECLARED, member.at, "the builtin block has no such member");
            }
        }
        rows.retain(|row| !row.flags.contains(VariableFlags::OMITTED_WHEN_CLOSED) || self.is_open(row.gate, at));
        rows.into_iter()
            .filter_map(|row| Some(self.redeclared_member(row, declaration(row)?, block.direction)))
            .collect()
    }

    pub fn redeclare_block(&mut self, written: ast::Block, qualifiers: &Qualifiers, members: &mut [DeclaredMember]) {
        let at = written.name;
        self.require(Feature::BuiltinBlockRedeclaration, at);
        let Some(block) = self.redeclarable_block(written, direction_of(qualifiers)) else { return };
        self.place_captured_members(members, qualifiers);
        let kept = self.kept_members(block, members, at);
        let id = self.create_block(block, kept, written.instance.map_or(at, |instance| instance.name));
        let Variable { ty, value, .. } = self.scopes.variables[id];
        let written_type = self.with_sizes(
            self.types().innermost(ty),
            written.instance.map(|instance| instance.sizes).unwrap_or_default(),
        );
        self.adopt_type(ty, written_type, at);
        if let Value::Global(global) = value {
            self.ir.module.globals[global].annotations = qualifiers.block_annotations();
        }
        self.register_output(id, Some(qualifiers), members);
    }

    fn redeclared_member(&mut self, row: &BuiltinVariable, declared: &DeclaredMember, direction: Direction) -> Member {
        let mut member = self.builtin_member(row, direction, declared.at);
        self.adopt_type(member.ty, declared.member.ty, declared.at);
        let has_location = declared.qualifiers.layout.get(catalog::Slot::Location).is_some();
        self.ensure(!has_location, codes::LAYOUT, declared.at, "a builtin has no location");

        merge(&mut member.annotations, declared.member.annotations.clone());
        Member { is_precise: declared.qualifiers.has(Flags::PRECISE), ..member }
    }
}
