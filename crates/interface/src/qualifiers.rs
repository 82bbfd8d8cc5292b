//! What a declaration says besides its name and type.

use catalog::{Auxiliary, Direction, Memory, Precision, Qualifier, Storage, codes};
use ir::{Annotation, Intrinsic};
use smallvec::SmallVec;
use source::{Position, Reporter};
use spirv::Decoration;

use crate::layout::LayoutList;

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Flags: u8 {
        const CONST = 1;
        const INVARIANT = 1 << 1;
        const PRECISE = 1 << 2;
        const NON_UNIFORM = 1 << 3;
        const BY_REFERENCE = 1 << 4;
        const LITERAL = 1 << 5;
    }
}

/// What is spelled out as SPIR-V.
#[derive(Clone, Default)]
pub struct Spelled {
    pub annotations: ir::Annotations,
    pub instruction: Option<Intrinsic>,
}

#[derive(Clone, Default)]
pub struct Qualifiers {
    /// Other than `const`, which is a flag.
    pub storage: Option<Storage>,
    pub flags: Flags,
    pub precision: Precision,
    /// If one is written, its decoration. `smooth` has none.
    pub interpolation: Option<Option<catalog::spv::Decoration>>,
    pub auxiliary: Auxiliary,
    pub memory: Memory,
    pub layout: LayoutList,
    pub spelled: Option<Box<Spelled>>,
    /// The keywords that the fields above come from, for messages that point at one of them.
    pub written: SmallVec<[(Qualifier, Position); 2]>,
}

impl Qualifiers {
    pub fn has(&self, flag: Flags) -> bool {
        self.flags.contains(flag)
    }

    pub fn has_instruction(&self) -> bool {
        self.spelled.as_ref().is_some_and(|spelled| spelled.instruction.is_some())
    }

    /// Takes out `subroutine`, and gives its place.
    #[inline]
    pub fn take_subroutine(&mut self) -> Option<Position> {
        let index = self.written.iter().position(|written| written.0 == Qualifier::Subroutine)?;
        Some(self.written.remove(index).1)
    }

    pub fn direction(&self) -> Direction {
        if self.storage == Some(Storage::Out) { Direction::Out } else { Direction::In }
    }

    /// Refuses each qualifier that `is_wrong`, because it does not apply to `what`.
    #[inline]
    pub fn forbid(&self, report: Reporter, what: impl std::fmt::Display, is_wrong: impl Fn(Qualifier) -> bool) {
        for &(_, at) in self.written.iter().filter(|written| is_wrong(written.0)) {
            report.error(codes::QUALIFIER, at, format!("`{}` cannot be used on {what}", report.text(at)));
        }
    }

    /// Takes out each qualifier that `is_idle` on `what`. glslang accepts those, and generators write them blindly.
    #[inline]
    pub fn ignore(&mut self, report: Reporter, what: &str, is_idle: impl Fn(Qualifier) -> bool) {
        while let Some(index) = self.written.iter().position(|written| is_idle(written.0)) {
            let (qualifier, at) = self.written.remove(index);
            self.remove(qualifier);
            Self::lint_idle(report, at, what);
        }
    }

    #[cold]
    pub fn lint_idle(report: Reporter, at: Position, what: &str) {
        report.lint(codes::NONSTANDARD, at, format!("`{}` has no effect on {what}", report.text(at)));
    }

    fn remove(&mut self, qualifier: Qualifier) {
        match qualifier {
            Qualifier::Precision(_) => self.precision = Precision::None,
            Qualifier::Interpolation(_) => self.interpolation = None,
            Qualifier::Auxiliary(flag) => self.auxiliary -= flag,
            Qualifier::Memory(flag) => self.memory -= flag,
            Qualifier::Precise => self.flags -= Flags::PRECISE,
            Qualifier::NonUniform => self.flags -= Flags::NON_UNIFORM,
            Qualifier::Storage(_)
            | Qualifier::Invariant
            | Qualifier::ByReference
            | Qualifier::Literal
            | Qualifier::Subroutine => {}
        }
    }

    pub(crate) fn is_flat(&self) -> bool {
        self.interpolation.flatten().is_some_and(|decoration| decoration != Decoration::NoPerspective)
    }

    /// Those of [`Self::annotations`] that go on a block's variable, and not on its members.
    pub fn block_annotations(&self) -> ir::Annotations {
        Self { auxiliary: self.auxiliary & Auxiliary::PER_VERTEX, ..self.clone() }.annotations()
    }

    /// The decorations for the qualifiers that need no interpretation.
    pub fn annotations(&self) -> ir::Annotations {
        let mut annotations = ir::Annotations::new();
        let invariant = self.has(Flags::INVARIANT).then(|| Annotation::flag(Decoration::Invariant));
        let spelled = self.spelled.iter().flat_map(|spelled| spelled.annotations.iter().cloned());
        let interpolation = self.interpolation.flatten().map(Annotation::flag).into_iter();
        let all = interpolation.chain(auxiliary_annotations(self.auxiliary)).chain(invariant);
        all.chain(self.layout.annotations()).chain(spelled).for_each(|annotation| annotations.push(annotation));
        annotations
    }
}

pub(crate) fn auxiliary_annotations(auxiliary: Auxiliary) -> impl Iterator<Item = Annotation> {
    use Decoration::*;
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
