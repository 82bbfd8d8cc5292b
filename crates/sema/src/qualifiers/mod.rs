//! Gathers the qualifiers of a declaration, and refuses those that repeat or conflict.

mod layout;
mod site;
mod spirv;

use catalog::spv::Decoration;
use catalog::{Auxiliary, Feature, Meaning, Memory, Precision, Qualifier, Storage, Syntax, codes};
use grammar::ast;
use ir::Annotation;
use preprocess::Position;
use source::List;

pub(crate) use self::layout::{LayoutEntry, Layouts};
pub(crate) use self::site::Sites;
pub(crate) use self::spirv::SpirvQualifiers;
use crate::checker::Checker;

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub(crate) struct Flags: u8 {
        const CONST = 1;
        const INVARIANT = 1 << 1;
        const PRECISE = 1 << 2;
        const NON_UNIFORM = 1 << 3;
        const BY_REFERENCE = 1 << 4;
        const LITERAL = 1 << 5;
    }
}

#[derive(Clone, Default)]
pub(crate) struct Qualifiers {
    /// Other than `const`, which is a flag.
    pub storage: Option<Storage>,
    pub flags: Flags,
    pub precision: Precision,
    pub interpolation: Option<Option<Decoration>>,
    pub auxiliary: Auxiliary,
    pub memory: Memory,
    pub layout: Layouts,
    pub spirv: Option<Box<SpirvQualifiers>>,
    /// As written, for errors that point at one of them.
    written: List<ast::Qualifier>,
    /// A bit for each written one that has been passed over, as it has no effect where it stands.
    ignored: u64,
}

impl Qualifiers {
    pub fn has(&self, flag: Flags) -> bool {
        self.flags.contains(flag)
    }

    fn remove(&mut self, qualifier: Qualifier) {
        match qualifier {
            Qualifier::Precision(_) => self.precision = Precision::None,
            Qualifier::Interpolation(_) => self.interpolation = None,
            Qualifier::Auxiliary(flag) => self.auxiliary -= flag,
            Qualifier::Memory(flag) => self.memory -= flag,
            Qualifier::Precise => self.flags -= Flags::PRECISE,
            Qualifier::NonUniform => self.flags -= Flags::NON_UNIFORM,
            Qualifier::Storage(_) | Qualifier::Invariant | Qualifier::ByReference | Qualifier::Literal => {}
        }
    }

    pub fn is_flat(&self) -> bool {
        self.interpolation.flatten().is_some_and(|decoration| decoration != ::spirv::Decoration::NoPerspective)
    }

    /// Those of [`Self::annotations`] that go on a block's variable, and not on its members.
    pub fn block_annotations(&self) -> ir::Annotations {
        Self { auxiliary: self.auxiliary & Auxiliary::PER_VERTEX, ..self.clone() }.annotations()
    }

    /// The decorations for the qualifiers that need no interpretation.
    pub fn annotations(&self) -> ir::Annotations {
        let mut annotations = ir::Annotations::new();
        let invariant = self.has(Flags::INVARIANT).then(|| Annotation::flag(::spirv::Decoration::Invariant));
        let spelled = self.spirv.iter().flat_map(|spirv| spirv.annotations.iter().cloned());
        let interpolation = self.interpolation.flatten().map(Annotation::flag).into_iter();
        let all = interpolation.chain(auxiliary_annotations(self.auxiliary)).chain(invariant);
        all.chain(self.layout.annotations()).chain(spelled).for_each(|annotation| annotations.push(annotation));
        annotations
    }
}

pub(crate) fn auxiliary_annotations(auxiliary: Auxiliary) -> impl Iterator<Item = Annotation> {
    use ::spirv::Decoration::*;
    let rows = [
        (Auxiliary::CENTROID, Centroid),
        (Auxiliary::SAMPLE, Sample),
        (Auxiliary::PATCH, Patch),
        (Auxiliary::PER_PRIMITIVE, PerPrimitiveEXT),
        (Auxiliary::PER_VIEW, PerViewNV),
        (Auxiliary::PER_TASK, PerTaskNV),
        (Auxiliary::PER_VERTEX, PerVertexKHR),
    ];
    rows.into_iter().filter(move |row| auxiliary.contains(row.0)).map(|row| Annotation::flag(row.1))
}

/// The order that qualifiers must have in old versions.
fn rank(qualifier: Qualifier) -> Option<u8> {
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

impl Checker<'_> {
    #[inline(always)]
    pub fn qualifiers(&mut self, written: List<ast::Qualifier>) -> Qualifiers {
        if written.is_empty() { Qualifiers::default() } else { self.gather_qualifiers(written) }
    }

    #[inline(never)]
    fn gather_qualifiers(&mut self, written: List<ast::Qualifier>) -> Qualifiers {
        let mut all = Qualifiers { written, ..Qualifiers::default() };
        let mut last_rank = None;
        for &ast::Qualifier { at, arguments } in &self.ast[written] {
            match self.keyword(at).map(|keyword| keyword.meaning) {
                Some(Meaning::Qualifier(qualifier)) => {
                    if rank(qualifier).is_some_and(|rank| Some(rank) < last_rank.replace(rank)) {
                        self.require(Feature::AnyQualifierOrder, at);
                    }
                    self.add_qualifier(&mut all, qualifier, at);
                }
                Some(Meaning::Syntax(Syntax::Layout)) => self.layout_qualifier(&mut all.layout, arguments),
                Some(Meaning::Syntax(Syntax::Spirv(kind))) => self.spirv_qualifier(&mut all, kind, arguments, at),
                _ => {}
            }
        }
        all
    }

    fn add_qualifier(&mut self, all: &mut Qualifiers, qualifier: Qualifier, at: Position) {
        let mut set = |flag: Flags| {
            let was_set = all.flags.contains(flag);
            all.flags |= flag;
            was_set.then_some("such")
        };
        let repeated = match qualifier {
            Qualifier::Storage(Storage::Const) => set(Flags::CONST),
            Qualifier::Invariant => set(Flags::INVARIANT),
            Qualifier::Precise => set(Flags::PRECISE),
            Qualifier::NonUniform => set(Flags::NON_UNIFORM),
            Qualifier::ByReference => set(Flags::BY_REFERENCE),
            Qualifier::Literal => set(Flags::LITERAL),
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
                (was_set && self.precisions.takes_effect).then_some("precision")
            }
            Qualifier::Interpolation(kind) => all.interpolation.replace(kind).map(|_| "interpolation"),
            Qualifier::Auxiliary(flag) => {
                let exclusive = Auxiliary::CENTROID | Auxiliary::SAMPLE | Auxiliary::PATCH;
                let clashes = all.auxiliary.intersects(if exclusive.contains(flag) { exclusive } else { flag });
                all.auxiliary |= flag;
                clashes.then_some("auxiliary storage")
            }
            Qualifier::Memory(flag) => {
                let clashes = all.memory.intersects(if Memory::ANY_COHERENT.contains(flag) {
                    Memory::ANY_COHERENT
                } else {
                    flag
                });
                all.memory |= flag;
                clashes.then_some(if Memory::ANY_COHERENT.contains(flag) { "coherence" } else { "such" })
            }
        };
        if let Some(kind) = repeated {
            let message =
                format!("`{}` is one too many: a declaration has at most one {kind} qualifier", self.text(at));
            self.error(codes::QUALIFIER, at, message);
        }
    }

    /// Refuses each qualifier that `is_wrong`, because it does not apply to `what`.
    #[inline]
    pub fn forbid(
        &mut self,
        qualifiers: &Qualifiers,
        what: impl std::fmt::Display,
        is_wrong: impl Fn(Qualifier) -> bool,
    ) {
        for (index, written) in self.ast[qualifiers.written].iter().enumerate() {
            let is_ignored = index < 64 && qualifiers.ignored >> index & 1 == 1;
            if !is_ignored && self.written_qualifier(written).is_some_and(&is_wrong) {
                let message = format!("`{}` cannot be used on {what}", self.text(written.at));
                self.error(codes::QUALIFIER, written.at, message);
            }
        }
    }

    /// Takes out each qualifier that `is_idle` on `what`. glslang accepts those, and generators write them blindly.
    #[inline]
    pub fn ignore(&mut self, qualifiers: &mut Qualifiers, what: &str, is_idle: impl Fn(Qualifier) -> bool) {
        for (index, written) in self.ast[qualifiers.written].iter().enumerate().take(64) {
            if let Some(qualifier) = self.written_qualifier(written).filter(|&qualifier| is_idle(qualifier)) {
                qualifiers.remove(qualifier);
                qualifiers.ignored |= 1 << index;
                self.lint_idle(written.at, what);
            }
        }
    }

    #[cold]
    pub fn lint_idle(&mut self, at: Position, what: &str) {
        self.lint(codes::NONSTANDARD, at, format!("`{}` has no effect on {what}", self.text(at)));
    }

    #[inline]
    fn written_qualifier(&self, written: &ast::Qualifier) -> Option<Qualifier> {
        let Meaning::Qualifier(qualifier) = self.unit.word(written.at)?.keywords().first()?.meaning else {
            return None;
        };
        Some(qualifier)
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
