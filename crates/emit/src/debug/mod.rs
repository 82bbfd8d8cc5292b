//! Debug information: `OpLine`, or `NonSemantic.Shader.DebugInfo.100`.

mod scopes;
mod sources;
mod types;
mod variables;

use ir::{FunctionId, Inst, Op, TypeId};
use rustc_hash::FxHashMap;
use source::{File, Files, Symbol};
use spirv::{NonsemanticShaderDebuginfo100Op as Info, Op as Spv};

use crate::declare::Declarations;
use crate::section::Section;
use scopes::{Context, ScopeTree};
use sources::{Place, Sources};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DebugLevel {
    /// `OpSource` with the text, and `OpLine`.
    Lines,
    /// Functions, scopes, types, variables, lines and columns.
    NonSemantic { embeds_source: bool },
}

#[derive(Clone, Copy)]
pub struct DebugOptions<'a> {
    pub level: DebugLevel,
    pub files: &'a Files,
    /// The file that was compiled.
    pub main: &'a File,
    /// The offset in `files` of each token.
    pub offset_of: &'a dyn Fn(u32) -> u32,
}

pub struct Debugger<'m> {
    options: DebugOptions<'m>,
    sources: Sources,
    scopes: ScopeTree,
    /// The ids of the instruction set, and of the compilation unit.
    set: u32,
    unit: u32,
    /// The instructions that are equal if their operands are.
    shared: FxHashMap<(Info, Vec<u32>), u32>,
    strings: FxHashMap<Vec<u8>, u32>,
    types: FxHashMap<TypeId, u32>,
    /// By scope and name.
    variables: FxHashMap<(u32, Symbol), u32>,
    function: FunctionId,
    /// What is in effect. It lasts until the end of the block.
    current: Current,
}

#[derive(Clone, Copy, Default)]
struct Current {
    block: u32,
    at: Option<u32>,
    place: Option<Place>,
    context: Option<Context>,
}

impl<'m> Debugger<'m> {
    pub fn new(out: &mut Declarations<'m>, options: DebugOptions<'m>, language: (spirv::SourceLanguage, u32)) -> Self {
        let mut debugger = Self {
            options,
            sources: Sources::default(),
            scopes: ScopeTree::new(&out.module.debug),
            set: 0,
            unit: 0,
            shared: FxHashMap::default(),
            strings: FxHashMap::default(),
            types: FxHashMap::default(),
            variables: FxHashMap::default(),
            function: out.module.entry.function,
            current: Current::default(),
        };
        if debugger.is_non_semantic() {
            debugger.set = out.import("NonSemantic.Shader.DebugInfo.100");
            out.requirements.extension("SPV_KHR_non_semantic_info", Some(catalog::SpirvVersion::V1_6));
        }
        debugger.declare_sources(out, language);
        debugger
    }

    fn is_non_semantic(&self) -> bool {
        self.options.level != DebugLevel::Lines
    }

    /// Comes before a function's first instruction.
    pub fn begin_function(&mut self, out: &mut Declarations, code: &mut Section, function: FunctionId) {
        self.function = function;
        if !self.is_non_semantic() {
            self.move_to(out, code, out.module.functions[function].at, 0);
        }
    }

    /// Comes before each instruction that can run.
    pub fn locate(&mut self, out: &mut Declarations, code: &mut Section, inst: &Inst, block: u32) {
        // These either have no code of their own, or must not be parted from the code before them.
        let is_silent =
            matches!(inst.op, Op::Nop | Op::Phi | Op::Access | Op::Deref) || inst.op.divides() || inst.op.closes();
        if !is_silent {
            self.move_to(out, code, inst.at, block);
        }
    }

    fn move_to(&mut self, out: &mut Declarations, code: &mut Section, at: u32, block: u32) {
        if self.current.block != block || block == 0 {
            self.current = Current { block, ..Current::default() };
        }
        if self.current.at.replace(at) == Some(at) {
            return;
        }
        let mut place = self.place(out, at);
        if !self.is_non_semantic() {
            place.column = 0;
            if self.current.place.replace(place) != Some(place) {
                code.add(Spv::Line, &[place.source, place.line, place.column]);
            }
            return;
        }
        let context = self.context(out, at);
        if self.current.context.replace(context) != Some(context) {
            let operands: Vec<u32> = [context.scope].into_iter().chain(context.inlined_at).collect();
            self.in_body(out, code, Info::DebugScope, &operands);
        }
        if self.current.place.replace(place) != Some(place) {
            let [line, column] = [place.line, place.column].map(|number| out.uint(number));
            self.in_body(out, code, Info::DebugLine, &[place.source, line, line, column, column]);
        }
    }

    /// Gives the instructions that take the place of a plain `OpSource`, if there are any.
    pub fn finish(mut self, out: &mut Declarations) -> Option<Section> {
        if !self.is_non_semantic() {
            return Some(self.sources.section);
        }
        self.describe_globals(out);
        let entry = self.function_scope(out, out.module.entry.function);
        let [compiler, arguments] = [&b"glslc-rs"[..], b""].map(|text| self.string(out, text));
        self.declare(out, Info::DebugEntryPoint, &[entry, self.unit, compiler, arguments]);
        None
    }

    fn in_body(&self, out: &mut Declarations, code: &mut Section, op: Info, operands: &[u32]) {
        code.add_with_tail(Spv::ExtInst, &[out.ty(TypeId::VOID), out.new_id(), self.set, op as u32], operands);
    }

    fn declare(&self, out: &mut Declarations, op: Info, operands: &[u32]) -> u32 {
        let (void, id) = (out.ty(TypeId::VOID), out.new_id());
        out.section.add_with_tail(Spv::ExtInst, &[void, id, self.set, op as u32], operands);
        id
    }

    fn declare_shared(&mut self, out: &mut Declarations, op: Info, operands: &[u32]) -> u32 {
        let key = (op, operands.to_vec());
        let id = self.shared.get(&key).copied().unwrap_or_else(|| self.declare(out, op, operands));
        self.shared.insert(key, id);
        id
    }

    fn string(&mut self, out: &mut Declarations, text: &[u8]) -> u32 {
        *self.strings.entry(text.to_vec()).or_insert_with(|| {
            let id = out.new_id();
            out.strings.add_with_text(Spv::String, &[id], text);
            id
        })
    }

    fn name(&mut self, out: &mut Declarations, name: Symbol) -> u32 {
        self.string(out, out.names.bytes(name))
    }
}
