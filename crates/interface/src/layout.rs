//! The entries of a declaration's layout.

use catalog::{Layout, LayoutFlag, Packing, Scalar, Slot};
use ir::Annotation;
use smallvec::SmallVec;
use source::Position;

#[derive(Clone, Copy)]
pub struct LayoutEntry {
    pub at: Position,
    pub meaning: Layout,
    pub value: u32,
}

/// Of two entries for one thing, the later one counts.
#[derive(Clone, Default)]
pub struct LayoutList(SmallVec<[LayoutEntry; 2]>);

impl LayoutList {
    pub fn entries(&self) -> &[LayoutEntry] {
        &self.0
    }

    pub fn push(&mut self, entry: LayoutEntry) {
        self.0.push(entry);
    }

    pub fn retain(&mut self, keeps: impl FnMut(&mut LayoutEntry) -> bool) {
        self.0.retain_mut(keeps);
    }

    pub fn entry(&self, slot: Slot) -> Option<&LayoutEntry> {
        self.0.iter().rfind(|entry| matches!(entry.meaning, Layout::Value(own) if own == slot))
    }

    pub fn get(&self, slot: Slot) -> Option<u32> {
        self.entry(slot).map(|entry| entry.value)
    }

    pub fn flag(&self, flag: LayoutFlag) -> Option<Position> {
        self.0.iter().find(|entry| matches!(entry.meaning, Layout::Flag(own) if own == flag)).map(|entry| entry.at)
    }

    fn last<T>(&self, pick: impl Fn(Layout) -> Option<T>) -> Option<(T, Position)> {
        self.0.iter().rev().find_map(|entry| Some((pick(entry.meaning)?, entry.at)))
    }

    pub fn packing(&self) -> Option<(Packing, Position)> {
        self.last(|meaning| if let Layout::Packing(packing) = meaning { Some(packing) } else { None })
    }

    pub fn row_major(&self) -> Option<bool> {
        self.last(|meaning| if let Layout::RowMajor(is_set) = meaning { Some(is_set) } else { None })
            .map(|found| found.0)
    }

    pub fn format(&self) -> Option<((spirv::ImageFormat, Scalar), Position)> {
        self.last(|meaning| if let Layout::Format(format, scalar) = meaning { Some((format, scalar)) } else { None })
    }

    pub(crate) fn annotations(&self) -> impl Iterator<Item = Annotation> {
        self.0.iter().filter_map(|entry| match entry.meaning {
            Layout::Decorate(decoration) => Some(Annotation::flag(decoration)),
            Layout::DecorateValue(decoration) => Some(Annotation::word(decoration, entry.value)),
            _ => None,
        })
    }
}
