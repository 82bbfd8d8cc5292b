//! Gives out the locations and bindings that a shader leaves open.

use ir::{Annotation, Contents, GlobalId, Module, Type};
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;
use spirv::Decoration;

use crate::locations::{Counting, location_count};

/// More than any device has.
const MOST_BINDINGS: u32 = 1024;

/// What is still to be decided of a shader's interface.
#[derive(Default)]
#[must_use]
pub struct Interface {
    pub(crate) locations: OpenLocations,
    pub(crate) bindings: Bindings,
}

impl Interface {
    /// Decorates the globals of the module that this is the interface of.
    pub fn assign(mut self, module: &mut Module) {
        // As in glslang, the uniforms that name their binding come first.
        self.locations.unplaced.sort_by_key(|unplaced| !self.bindings.is_explicit(unplaced.id));
        self.locations.assign(module);
        self.bindings.assign(module);
    }
}

/// A range of numbers that is separate from the others.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Range {
    Input,
    /// By the index of a dual-source blend.
    Output(u32),
    Uniform,
    TileImage,
}

/// A variable that is to be given a location.
#[derive(Clone, Copy)]
pub(crate) struct Unplaced {
    pub range: Range,
    pub id: GlobalId,
    /// That of one vertex.
    pub ty: ir::TypeId,
    pub counting: Counting,
    /// A block whose members have their own locations takes none.
    pub takes_room: bool,
}

#[derive(Default)]
pub(crate) struct OpenLocations {
    pub unplaced: Vec<Unplaced>,
    pub taken: FxHashSet<(Range, u32)>,
    pub first_uniform: u32,
}

impl OpenLocations {
    pub fn assign(&self, module: &mut Module) {
        let mut next: FxHashMap<Range, u32> = FxHashMap::default();
        for &Unplaced { range, id, ty, counting, takes_room } in &self.unplaced {
            let count = location_count(module, ty, counting);
            let start = next.entry(range).or_insert(if range == Range::Uniform { self.first_uniform } else { 0 });
            let is_taken = |location: &u32| takes_room && self.taken.contains(&(range, *location));
            while let Some(taken) = (*start..*start + count).rfind(is_taken) {
                *start = taken + 1;
            }
            module.globals[id].annotations.push(Annotation::word(Decoration::Location, *start));
            *start = (*start + count).min(u32::MAX / 2);
        }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Descriptor {
    pub id: GlobalId,
    pub set: u32,
    /// If not, the set is the stage's default.
    pub names_set: bool,
    pub binding: Option<u32>,
    /// The lowest binding that it may be given.
    pub base: u32,
}

impl Descriptor {
    /// The bindings that it takes from `first` on.
    pub fn slots(self, module: &Module, counts_elements: bool, first: u32) -> impl Iterator<Item = (u32, u32)> + use<> {
        let width = match module.types.get(module.globals[self.id].ty) {
            Type::Array(_, length) if counts_elements => module.default_length(length).unwrap_or(1),
            _ => 1,
        };
        (first..first.saturating_add(width.clamp(1, MOST_BINDINGS))).map(move |binding| (self.set, binding))
    }
}

/// The bindings that are still free.
#[derive(Default)]
pub(crate) struct FreeBindings {
    pub taken: FxHashSet<(u32, u32)>,
    /// By set and base.
    lowest: FxHashMap<(u32, u32), u32>,
}

impl FreeBindings {
    pub fn take(&mut self, module: &Module, descriptor: Descriptor, counts_elements: bool) -> u32 {
        let (Descriptor { set, base, .. }, taken) = (descriptor, &mut self.taken);
        let slots = |first| descriptor.slots(module, counts_elements, first);
        let lowest = self.lowest.entry((set, base)).or_insert(base);
        *lowest = (*lowest..).find(|&number| !taken.contains(&(set, number))).unwrap_or(0);
        let first = (*lowest..).find(|&first| slots(first).all(|slot| !taken.contains(&slot))).unwrap_or(0);
        taken.extend(slots(first));
        first
    }
}

#[derive(Default)]
pub(crate) struct Bindings {
    pub descriptors: SmallVec<[Descriptor; 8]>,
    pub is_automatic: bool,
    /// In OpenGL, each element of an array has a binding of its own.
    pub counts_elements: bool,
}

impl Bindings {
    fn is_explicit(&self, id: GlobalId) -> bool {
        self.descriptors.iter().any(|descriptor| descriptor.id == id && descriptor.binding.is_some())
    }

    /// A resource that is left without a binding gets 0.
    fn assign(mut self, module: &mut Module) {
        if self.is_automatic {
            self.fill_gaps(module);
        }
        for Descriptor { id, set, binding, .. } in self.descriptors {
            let contents = module.types.contents(module.globals[id].ty);
            let annotations = &mut module.globals[id].annotations;
            annotations.push(Annotation::word(Decoration::DescriptorSet, set));
            if contents.intersects(Contents::HANDLE | Contents::SPIRV | Contents::BLOCK) {
                annotations.push(Annotation::word(Decoration::Binding, binding.unwrap_or(0)));
            }
        }
    }

    /// Each resource that code uses gets the lowest binding that is free in its set.
    fn fill_gaps(&mut self, module: &Module) {
        let (live, mut free) = (module.live_globals(), FreeBindings::default());
        for descriptor in &self.descriptors {
            free.taken.extend(
                descriptor.binding.into_iter().flat_map(|first| descriptor.slots(module, self.counts_elements, first)),
            );
        }
        for descriptor in self.descriptors.iter_mut().filter(|open| open.binding.is_none() && live[open.id.index()]) {
            descriptor.binding = Some(free.take(module, *descriptor, self.counts_elements));
        }
    }
}
