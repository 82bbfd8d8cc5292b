//! Which qualifiers go together, and which a variable, a block or a member may have.

use catalog::{Auxiliary, Feature, Gates, Memory, Precision, Qualifier, Slot, Storage, codes};
use interface::{DeclaredMember, Flags, Qualifiers};
use ir::{Contents, Types};
use preprocess::Unit;
use source::{Position, Reporter};

use crate::builtins::is_builtin_block;
use crate::sites::{Sites, check_layout_site};

#[derive(Clone, Copy)]
pub(crate) struct QualifierRules<'a> {
    unit: &'a Unit,
    gates: &'a Gates<'a>,
    report: Reporter<'a>,
    is_global: bool,
}

impl<'a> QualifierRules<'a> {
    pub fn new(unit: &'a Unit, gates: &'a Gates<'a>, is_global: bool) -> Self {
        Self { unit, gates, report: gates.report(), is_global }
    }

    pub fn ignore_idle(self, qualifiers: &mut Qualifiers, declares_only_a_type: bool) {
        let is_varying = matches!(self.effective_storage(qualifiers.storage), Some(Storage::In | Storage::Out));
        if declares_only_a_type && qualifiers.storage.is_none() {
            check_layout_site(self.unit, self.gates, qualifiers, Sites::TYPE);
        }
        if is_varying {
            self.ignore_foreign(qualifiers);
        } else if self.is_global {
            qualifiers.ignore(self.report, "what is no input or output", is_for_sampling);
        }
    }

    /// Takes out what belongs to another stage's declaration of the same input or output.
    fn ignore_foreign(self, qualifiers: &mut Qualifiers) {
        if self.gates.stage() != catalog::Stage::Fragment {
            let per_vertex = Qualifier::Auxiliary(catalog::Auxiliary::PER_VERTEX);
            qualifiers.ignore(self.report, "this stage", |qualifier| qualifier == per_vertex);
        }
    }

    pub fn check_variable(self, qualifiers: &mut Qualifiers, contents: Contents, redeclares: bool, at: Position) {
        let (is_global, is_both_ways) = (self.is_global, qualifiers.storage == Some(Storage::InOut));
        qualifiers.storage = self.effective_storage(qualifiers.storage).filter(|_| is_global);
        for &(written, at) in qualifiers.written.iter().filter(|_| is_global) {
            if matches!(written, Qualifier::Storage(Storage::In | Storage::Out)) {
                self.gates.require(Feature::StageQualifiers, at);
            }
        }
        let (site, what) = match qualifiers.storage {
            _ if !is_global => (Sites::OTHER, "a local variable"),
            Some(Storage::In) => (Sites::IN_VARIABLE, "an input"),
            Some(Storage::Out) => (Sites::OUT_VARIABLE, "an output"),
            Some(Storage::Uniform) => (Sites::UNIFORM_VARIABLE, "a uniform"),
            Some(Storage::Pipeline(_)) => (Sites::PIPELINE, "a payload or attribute"),
            None if qualifiers.has(Flags::CONST) => (Sites::CONSTANT, "a constant"),
            _ => (Sites::OTHER, "this variable"),
        };
        check_layout_site(self.unit, self.gates, qualifiers, if redeclares { site | Sites::BUILTIN } else { site });
        let storage = qualifiers.storage;
        let takes_memory = contents.intersects(Contents::HANDLE | Contents::REFERENCE | Contents::ERROR)
            || matches!(storage, Some(Storage::Pipeline(_) | Storage::Buffer))
            || !is_global;
        qualifiers.forbid(self.report, what, |qualifier| match qualifier {
            Qualifier::Storage(Storage::Const) => storage.is_some(),
            Qualifier::Storage(written) => !is_global || is_both_ways && written != Storage::In,
            Qualifier::Memory(_) => !takes_memory,
            Qualifier::NonUniform => !matches!(storage, None | Some(Storage::In)) || qualifiers.has(Flags::CONST),
            Qualifier::ByReference | Qualifier::Literal => true,
            qualifier => is_for_varyings(qualifier) && !matches!(storage, Some(Storage::In | Storage::Out)),
        });
        if !is_global && !contents.intersects(Contents::REFERENCE | Contents::ERROR) && !qualifiers.memory.is_empty() {
            self.report.lint(codes::NONSTANDARD, at, "a local variable has no memory qualifiers in standard GLSL");
        }
        let has_instruction = qualifiers.has_instruction();
        self.report.ensure(
            !has_instruction,
            codes::QUALIFIER,
            at,
            "`spirv_instruction` can only be used on a function",
        );
    }

    /// `attribute` and `varying` are old words for `in` and `out`.
    fn effective_storage(self, written: Option<Storage>) -> Option<Storage> {
        match written? {
            Storage::Varying if self.gates.stage() != catalog::Stage::Fragment => Some(Storage::Out),
            Storage::Attribute | Storage::Varying | Storage::InOut => Some(Storage::In),
            storage => Some(storage),
        }
    }

    /// Gives the block's storage, and the site of its members.
    pub fn check_block(self, qualifiers: &mut Qualifiers, name: Position) -> Option<(Storage, Sites)> {
        let is_task_memory = qualifiers.auxiliary.contains(Auxiliary::PER_TASK);
        let (site, member_site, feature) = match qualifiers.storage.filter(|_| self.is_global) {
            Some(Storage::In | Storage::Out) if is_task_memory => (Sites::SHARED_BLOCK, Sites::MEMORY_MEMBER, None),
            Some(Storage::In) => (Sites::IN_BLOCK, Sites::IN_MEMBER, Some(Feature::IoBlocks)),
            Some(Storage::Out) => (Sites::OUT_BLOCK, Sites::OUT_MEMBER, Some(Feature::IoBlocks)),
            Some(Storage::Uniform) => (Sites::UNIFORM_BLOCK, Sites::MEMORY_MEMBER, Some(Feature::UniformBlocks)),
            Some(Storage::Buffer) => (Sites::BUFFER_BLOCK, Sites::MEMORY_MEMBER, None),
            Some(Storage::Shared) => (Sites::SHARED_BLOCK, Sites::MEMORY_MEMBER, Some(Feature::SharedBlocks)),
            Some(Storage::Pipeline(_)) => (Sites::PIPELINE, Sites::OTHER, None),
            Some(Storage::ResourceHeap | Storage::SamplerHeap) => (Sites::HEAP, Sites::HEAP_MEMBER, None),
            _ => {
                self.report.error(
                    codes::INTERFACE,
                    name,
                    "a block must be global, and `uniform`, `buffer`, `in`, `out` or `shared`",
                );
                return None;
            }
        };
        if let Some(feature) = feature.filter(|_| !is_builtin_block(self.unit.word(name))) {
            self.gates.require(feature, name);
        }
        check_layout_site(self.unit, self.gates, qualifiers, site);
        let is_varying = matches!(qualifiers.storage, Some(Storage::In | Storage::Out));
        self.ignore_foreign(qualifiers);
        qualifiers.ignore(self.report, "this block", |qualifier| match qualifier {
            Qualifier::Precision(_) | Qualifier::NonUniform => true,
            Qualifier::Memory(_) => is_varying,
            Qualifier::Auxiliary(flag) => !is_varying && flag.intersects(Auxiliary::PATCH | Auxiliary::PER_PRIMITIVE),
            _ => false,
        });
        qualifiers.forbid(self.report, "this block", |qualifier| match qualifier {
            Qualifier::Auxiliary(flag) => !is_varying || flag.intersects(Auxiliary::CENTROID | Auxiliary::SAMPLE),
            Qualifier::Storage(storage) => storage == Storage::Const,
            qualifier => !matches!(qualifier, Qualifier::Precise | Qualifier::Memory(_)),
        });
        Some((qualifiers.storage?, member_site))
    }

    /// Checks a member's qualifiers, and gives it those of its block.
    pub fn inherit(
        self,
        types: &Types,
        declared: &mut DeclaredMember,
        block: &Qualifiers,
        storage: Storage,
        default_order: bool,
    ) {
        let is_varying = matches!(storage, Storage::In | Storage::Out);
        let holds_references = types.contents(declared.member.ty).contains(Contents::REFERENCE);
        self.ignore_foreign(&mut declared.qualifiers);
        declared.qualifiers.ignore(self.report, "a member of this block", |qualifier| match qualifier {
            Qualifier::Memory(_) => is_varying && !holds_references,
            Qualifier::Auxiliary(Auxiliary::PER_PRIMITIVE) => !is_varying,
            qualifier => storage == Storage::Shared && is_for_sampling(qualifier),
        });
        declared.member.memory = declared.qualifiers.memory;
        declared.qualifiers.forbid(self.report, "a member of this block", |qualifier| match qualifier {
            Qualifier::Storage(own) => own != storage,
            Qualifier::Precision(_) | Qualifier::Precise | Qualifier::Memory(_) => false,
            qualifier => !is_varying || !is_for_varyings(qualifier),
        });
        let (own, member) = (&mut declared.qualifiers, &mut declared.member);
        own.auxiliary |= block.auxiliary - Auxiliary::PER_VERTEX;
        own.storage = Some(storage);
        member.memory |= block.memory;
        member.is_precise |= block.has(Flags::PRECISE);
        member.annotations = own.annotations();
        own.auxiliary |= block.auxiliary;
        (member.offset, member.align) =
            (own.layout.get(Slot::Offset), own.layout.get(Slot::Align).or(block.layout.get(Slot::Align)));

        member.row_major = own.layout.row_major().or(block.layout.row_major()).unwrap_or(default_order);
    }
}

/// The order that qualifiers must have in old versions.
pub(crate) fn rank(qualifier: Qualifier) -> Option<u8> {
    match qualifier {
        Qualifier::Precise => Some(0),
        Qualifier::Invariant => Some(1),
        Qualifier::Interpolation(_) => Some(2),
        Qualifier::Auxiliary(_) => Some(3),
        Qualifier::Storage(Storage::Const) => Some(4),
        Qualifier::Storage(_) => Some(5),
        Qualifier::Precision(_) => Some(6),
        _ => None,
    }
}

/// The qualifiers that say how, or how often, an input or output has a value.
pub(crate) fn is_for_sampling(qualifier: Qualifier) -> bool {
    matches!(qualifier, Qualifier::Interpolation(_) | Qualifier::Auxiliary(_))
}

/// The qualifiers that only inputs and outputs can have.
pub(crate) fn is_for_varyings(qualifier: Qualifier) -> bool {
    is_for_sampling(qualifier) || qualifier == Qualifier::Invariant
}

/// If the qualifier is one too many, gives its kind.
pub(crate) fn add_qualifier(all: &mut Qualifiers, qualifier: Qualifier, has_precision: bool) -> Option<&'static str> {
    let mut set = |flag: Flags| {
        let was_set = all.flags.contains(flag);
        all.flags |= flag;
        was_set.then_some("such")
    };
    match qualifier {
        Qualifier::Storage(Storage::Const) => set(Flags::CONST),
        Qualifier::Invariant => set(Flags::INVARIANT),
        Qualifier::Precise => set(Flags::PRECISE),
        Qualifier::NonUniform => set(Flags::NON_UNIFORM),
        Qualifier::ByReference => set(Flags::BY_REFERENCE),
        Qualifier::Literal => set(Flags::LITERAL),
        Qualifier::Subroutine => None,
        Qualifier::Storage(storage) => {
            let merged = match (all.storage, storage) {
                (Some(Storage::In), Storage::Out) | (Some(Storage::Out), Storage::In) => Some(Storage::InOut),
                (earlier, _) => earlier.is_none().then_some(storage),
            };
            all.storage = merged.or(all.storage);
            merged.is_none().then_some("storage")
        }
        Qualifier::Precision(precision) => {
            let was_set = std::mem::replace(&mut all.precision, precision) != Precision::None;
            (was_set && has_precision).then_some("precision")
        }
        Qualifier::Interpolation(kind) => all.interpolation.replace(kind).map(|_| "interpolation"),
        Qualifier::Auxiliary(flag) => {
            let exclusive = Auxiliary::CENTROID | Auxiliary::SAMPLE | Auxiliary::PATCH;
            let clashes = all.auxiliary.intersects(if exclusive.contains(flag) { exclusive } else { flag });
            all.auxiliary |= flag;
            clashes.then_some("auxiliary storage")
        }
        Qualifier::Memory(flag) => {
            let clashes =
                all.memory.intersects(if Memory::ANY_COHERENT.contains(flag) { Memory::ANY_COHERENT } else { flag });
            all.memory |= flag;
            clashes.then_some(if Memory::ANY_COHERENT.contains(flag) { "coherence" } else { "such" })
        }
    }
}
