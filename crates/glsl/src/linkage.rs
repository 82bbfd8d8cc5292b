//! What the parts of a shader have declared globally, so that a later part that declares the same gets the same.

use std::mem::{Discriminant, discriminant};

use catalog::{Layout, Packing, Storage};
use grammar::ast;
use interface::{Declared, DeclaredMember, Qualifiers};
use ir::{Member, Struct, StructId, TypeId, Types};
use lower::{Operand, VariableId};
use rustc_hash::FxHashMap;
use source::{Position, Symbol};

#[derive(Clone)]
pub(crate) struct LinkedVariable {
    pub id: VariableId,
    pub qualifiers: Qualifiers,
    pub initializer: Option<Operand>,
}

#[derive(Clone)]
pub(crate) struct LinkedBlock {
    pub at: Position,
    pub qualifiers: Qualifiers,
    /// Also where only a default gives it.
    pub packing: Option<Packing>,
    pub members: Vec<DeclaredMember>,
    pub has_instance_name: bool,
    /// None for a block that only names a type.
    pub instance: Option<VariableId>,
}

type BlockKey = (Symbol, Option<Discriminant<Storage>>);

fn block_key(name: Symbol, qualifiers: &Qualifiers) -> BlockKey {
    (name, qualifiers.storage.as_ref().map(discriminant))
}

#[derive(Default)]
pub(crate) struct Linkage {
    /// The first token of the part that is being checked.
    pub part_start: Position,
    pub variables: FxHashMap<Symbol, LinkedVariable>,
    /// The members of the blocks without an instance name, each with its block's name.
    pub members: FxHashMap<Symbol, (Symbol, Position)>,
    pub references: FxHashMap<Symbol, StructId>,
    blocks: FxHashMap<BlockKey, LinkedBlock>,
    structs: FxHashMap<Symbol, Vec<TypeId>>,
}

impl Linkage {
    pub fn add_variable(&mut self, declared: Declared, id: VariableId, initializer: Option<Operand>) {
        let linked = LinkedVariable { id, qualifiers: declared.qualifiers.clone(), initializer };
        self.variables.insert(declared.name, linked);
    }

    pub fn add_block(
        &mut self,
        name: Symbol,
        written: ast::Block,
        qualifiers: &Qualifiers,
        packing: Option<Packing>,
        members: &[DeclaredMember],
    ) {
        let has_instance_name = written.instance.is_some();
        if !has_instance_name && qualifiers.layout.flag(catalog::LayoutFlag::BufferReference).is_none() {
            self.members.extend(members.iter().map(|declared| (declared.member.name, (name, declared.at))));
        }
        let (key, qualifiers) = (block_key(name, qualifiers), qualifiers.clone());
        let block = LinkedBlock {
            at: written.name,
            qualifiers,
            packing,
            members: members.to_vec(),
            has_instance_name,
            instance: None,
        };
        self.blocks.insert(key, block);
    }

    pub fn set_instance(&mut self, name: Symbol, qualifiers: &Qualifiers, id: VariableId) {
        self.blocks.entry(block_key(name, qualifiers)).and_modify(|block| block.instance = Some(id));
    }

    pub fn set_layout(&mut self, name: Symbol, qualifiers: &Qualifiers) {
        self.blocks.entry(block_key(name, qualifiers)).and_modify(|block| block.qualifiers = qualifiers.clone());
    }

    /// The block of this name and storage, if an earlier part has one.
    pub fn block(&self, name: Symbol, qualifiers: &Qualifiers) -> Option<&LinkedBlock> {
        self.blocks.get(&block_key(name, qualifiers)).filter(|block| block.at < self.part_start)
    }

    /// The structs of two parts are one type if their names and members agree.
    pub fn add_struct(&mut self, types: &mut Types, definition: Struct) -> TypeId {
        let key = |member: &Member| (member.name, member.ty, member.precision);
        let is_same = |known: &Struct| {
            known.at < Some(self.part_start) && known.members.iter().map(key).eq(definition.members.iter().map(key))
        };
        let namesakes = self.structs.entry(definition.name).or_default();
        namesakes.iter().copied().find(|&ty| types.as_struct(ty).is_some_and(is_same)).unwrap_or_else(|| {
            let ty = types.add_struct(definition);
            namesakes.push(ty);
            ty
        })
    }
}

/// Names the kind of qualifier in which a later declaration differs from the first. It need not repeat the layout.
pub(crate) fn difference(first: &Qualifiers, later: &Qualifiers) -> Option<&'static str> {
    let is_in_first = |meaning: Layout, value: u32| match meaning {
        Layout::Value(slot) => first.layout.get(slot) == Some(value),
        // These have defaults, so the types are compared instead.
        Layout::Packing(_) | Layout::RowMajor(_) => true,
        _ => first.layout.entries().iter().any(|entry| (entry.meaning, entry.value) == (meaning, value)),
    };
    let is_push_constant = |own: &Qualifiers| own.layout.flag(catalog::LayoutFlag::PushConstant).is_some();
    let has_same_layout =
        interface::final_entries(later.layout.entries()).all(|entry| is_in_first(entry.meaning, entry.value));
    let kinds = [
        (first.storage == later.storage, "storage"),
        (first.flags == later.flags, "`const`, `invariant` or `precise`"),
        (first.interpolation.flatten() == later.interpolation.flatten(), "interpolation"),
        (first.auxiliary == later.auxiliary, "auxiliary storage"),
        (first.memory == later.memory, "memory"),
        (has_same_layout && is_push_constant(first) == is_push_constant(later), "layout"),
    ];
    kinds.into_iter().find(|kind| !kind.0).map(|kind| kind.1)
}
