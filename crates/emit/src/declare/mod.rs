//! Everything outside functions, each declared once, when it is first asked for.

mod annotate;
mod constants;
mod globals;
mod heap;
mod types;

use smallvec::SmallVec;
use std::hash::BuildHasher;

use catalog::spv::Op;
use hashbrown::HashTable;
use ir::layout::{Layouts, Rules};
use ir::{FunctionId, Module, StructId, TypeId};
use rspirv::dr::Builder;
use rustc_hash::{FxBuildHasher, FxHashMap};
use source::Names;

pub use constants::{Replication, encode};

use crate::requirements::Requirements;
use crate::section::Section;
use crate::{Error, Problem};

/// How a type lies in memory; nothing if that is up to the device.
pub type Layout = Option<Rules>;

type Ids = SmallVec<[u32; 16]>;

pub struct Declarations<'m> {
    pub module: &'m Module,
    pub requirements: Requirements<'m>,
    pub layouts: Layouts,
    /// Gives out the ids, and holds all that comes before the debug information.
    pub builder: Builder,
    imports: SmallVec<[(&'m str, u32); 2]>,
    pub interface: SmallVec<[u32; 16]>,
    pub strings: Section,
    pub debug_names: Section,
    pub annotations: Section,
    /// Types, constants and global variables.
    pub section: Section,
    /// The functions that have an id but no code yet.
    pub unwritten: SmallVec<[FunctionId; 8]>,
    pub used_globals: Vec<bool>,
    pub error: Option<Error>,
    pub names: &'m Names,
    keep_names: bool,
    /// These hold 0 for what has no id yet.
    numeric_ids: [u32; catalog::BuiltinType::NUMERIC_END as usize],
    constant_ids: Ids,
    global_ids: Ids,
    function_ids: Ids,
    type_ids: FxHashMap<(TypeId, Layout), u32>,
    pointer_ids: FxHashMap<(u32, u32), u32>,
    scalar_ids: FxHashMap<(u32, u64), u32>,
    /// Other types, by their instruction.
    shared: HashTable<SharedType>,
    /// References that are only forward-declared so far.
    unfinished_references: Vec<(u32, StructId)>,
    type_depth: u32,
    /// The arrays of bytes that are decorated as text.
    text_types: Vec<u32>,
    /// By their element and their stride.
    heap_arrays: Vec<((u32, u32), u32)>,
    heap_blocks: Vec<((u32, catalog::Memory), u32)>,
}

struct SharedType {
    hash: u64,
    /// Where its instruction starts in the section.
    start: usize,
    stride: u32,
}

impl<'m> Declarations<'m> {
    pub fn new(module: &'m Module, names: &'m Names, keep_names: bool) -> Self {
        let mut requirements = Requirements::new(module.target.spirv);
        for (requirement, at) in &module.requirements {
            requirements.at = *at;
            requirements.all(std::slice::from_ref(requirement));
        }
        requirements.at = None;
        Self {
            module,
            requirements,
            layouts: Layouts::default(),
            imports: SmallVec::new(),
            interface: SmallVec::new(),
            strings: Section::default(),
            debug_names: Section::with_capacity(256),
            annotations: Section::with_capacity(256),
            section: Section::with_capacity(256),
            unwritten: SmallVec::new(),
            used_globals: vec![false; module.globals.len()],
            error: None,
            names,
            keep_names,
            builder: Builder::new(),
            numeric_ids: [0; catalog::BuiltinType::NUMERIC_END as usize],
            constant_ids: Ids::from_elem(0, module.constants.count()),
            global_ids: Ids::from_elem(0, module.globals.len()),
            function_ids: Ids::from_elem(0, module.functions.len()),
            type_ids: FxHashMap::with_capacity_and_hasher(14, FxBuildHasher),
            pointer_ids: FxHashMap::with_capacity_and_hasher(28, FxBuildHasher),
            scalar_ids: FxHashMap::with_capacity_and_hasher(module.constants.count(), FxBuildHasher),
            shared: HashTable::with_capacity(14),
            unfinished_references: Vec::new(),
            type_depth: 0,
            text_types: Vec::new(),
            heap_arrays: Vec::new(),
            heap_blocks: Vec::new(),
        }
    }

    #[inline]
    pub fn new_id(&mut self) -> u32 {
        self.builder.id()
    }

    /// Records the first limit that is passed. Emission goes on, and its result is thrown away.
    pub fn limit(&mut self, what: &'static str, count: usize, limit: usize) {
        if count > limit {
            self.refuse(Problem::TooMany { what, limit });
        }
    }

    #[cold]
    pub fn refuse(&mut self, problem: Problem) {
        self.error.get_or_insert(Error { problem, at: self.requirements.at });
    }

    pub fn function(&mut self, id: FunctionId) -> u32 {
        if self.function_ids[id.index()] == 0 {
            self.function_ids[id.index()] = self.new_id();
            self.unwritten.push(id);
        }
        self.function_ids[id.index()]
    }

    pub fn import(&mut self, set: &'m str) -> u32 {
        if let Some(known) = self.imports.iter().find(|known| known.0 == set) {
            return known.1;
        }
        let id = self.builder.ext_inst_import(set);
        self.imports.push((set, id));
        id
    }

    /// Declares what belongs to the module even if no code uses it.
    pub fn declare_kept(&mut self) {
        // A cooperative matrix of workgroup scope must come after the size of the workgroup.
        if let Some(size) = self.module.entry.workgroup_size.filter(|_| self.is_at_least(catalog::SpirvVersion::V1_6)) {
            size.sizes.into_iter().for_each(|id| _ = self.constant(id));
        }
        for &(name, constant, precision) in &self.module.specializations {
            let id = self.constant(constant);
            if let Some(name) = name {
                self.name(id, name);
            }
            self.relax(id, precision);
        }
        let module = self.module;
        let kept = module.globals.ids().filter(|&id| module.globals[id].is_kept);
        for id in module.shared_order.iter().copied().chain(kept) {
            self.requirements.at = Some(module.globals[id].at);
            self.global(id);
        }
    }

    /// Declares a type unless an equal one exists. Arrays with different strides are different.
    pub fn shared_type(&mut self, op: impl Into<Op>, operands: &[u32], stride: u32) -> u32 {
        let (op, words) = (op.into(), &self.section.words);
        let hash = FxBuildHasher.hash_one((op, operands, stride));
        let header = (operands.len() as u32 + 2) << 16 | op.0;
        let is_equal = |known: &SharedType| {
            known.stride == stride && words[known.start] == header && words[known.start + 2..].starts_with(operands)
        };
        if let Some(known) = self.shared.find(hash, is_equal) {
            return words[known.start + 1];
        }
        self.shared.insert_unique(hash, SharedType { hash, start: words.len(), stride }, |known| known.hash);
        let id = self.new_id();
        self.section.add_with_tail(op, &[id], operands);
        if stride != 0 {
            self.decorate(id, spirv::Decoration::ArrayStride, &[stride]);
        }
        id
    }
}
