//! Locations and components: how many a type takes, which are used, and the assignment of missing ones.

use catalog::{Auxiliary, Direction, Feature, Scalar, Slot, Stage, codes};
use ir::{Annotation, Contents, GlobalId, Type, TypeId};
use preprocess::Position;
use rustc_hash::FxHashMap;
use spirv::Decoration;

use super::varyings::direction_of;
use crate::checker::Checker;
use crate::decl::Declared;
use crate::qualifiers::Qualifiers;
use crate::types::DeclaredMember;

/// More than any device has. Locations past this are not tracked.
const MOST_LOCATIONS: u32 = 4096;

/// A range of numbers that is separate from the others.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Range {
    Input,
    /// By the index of a dual-source blend.
    Output(u32),
    Uniform,
    TileImage,
}

/// What shares a location must be alike in these ways.
type Kind = (Option<Scalar>, Option<catalog::spv::Decoration>, Auxiliary);

/// A variable that is to be given a location.
struct Unplaced {
    range: Range,
    id: GlobalId,
    ty: TypeId,
    /// A block whose members have their own locations takes none.
    takes_room: bool,
}

#[derive(Default)]
pub(super) struct Locations {
    /// For each location: its used components, and their first user.
    used: FxHashMap<(Range, u32), (u8, Kind, Position)>,
    unplaced: Vec<Unplaced>,
    tile_images: Vec<u32>,
}

fn range_of(qualifiers: &Qualifiers) -> Range {
    match direction_of(qualifiers) {
        Direction::In => Range::Input,
        Direction::Out => Range::Output(qualifiers.layout.get(Slot::Index).unwrap_or(0)),
    }
}

impl Checker<'_> {
    fn location_count(&self, ty: TypeId, range: Range) -> u32 {
        match self.types().get(ty) {
            _ if self.types().leaves(ty) > MOST_LOCATIONS.into() => MOST_LOCATIONS,
            Type::Array(element, length) => {
                self.location_count(element, range).saturating_mul(self.ir.module.default_length(length).unwrap_or(1))
            }
            Type::Struct(id) => self.types().structs[id].members.iter().fold(0, |sum, member| {
                let is_per_view = member.annotations.contains(&Annotation::flag(Decoration::PerViewNV));
                self.location_count(if is_per_view { self.types().part(member.ty, 0) } else { member.ty }, range)
                    .saturating_add(sum)
            }),
            Type::Numeric(shape) if range != Range::Uniform => {
                let is_attribute = range == Range::Input && self.stage() == Stage::Vertex && !self.is_vulkan();
                u32::from(shape.columns)
                    * if shape.scalar.bits() == 64 && shape.rows > 2 && !is_attribute { 2 } else { 1 }
            }
            _ => 1,
        }
    }

    /// A view's index is no part of the location.
    fn located_type(&self, ty: TypeId, qualifiers: &Qualifiers) -> TypeId {
        if qualifiers.auxiliary.contains(Auxiliary::PER_VIEW) && self.types().is_array(ty) {
            self.types().part(ty, 0)
        } else {
            ty
        }
    }

    /// If any member has a location, all get one, and the block has none.
    pub(super) fn locate_members(&mut self, members: &mut [DeclaredMember], block: &Qualifiers, at: Position) {
        let located = members.iter().filter(|member| member.qualifiers.layout.get(Slot::Location).is_some()).count();
        let start = block.layout.get(Slot::Location);
        let is_complete = located == 0 || located == members.len() || start.is_some();
        self.ensure(
            is_complete,
            codes::MISSING_LAYOUT,
            at,
            "either the block has a location, or all of its members have one, or none",
        );
        let mut next = start.unwrap_or(0);
        for DeclaredMember { member, qualifiers, at } in members.iter_mut() {
            let component = self.component(qualifiers, member.ty, located > 0);
            if located > 0 {
                let (location, ty) =
                    (qualifiers.layout.get(Slot::Location).unwrap_or(next), self.located_type(member.ty, qualifiers));
                member.annotations.push(Annotation::word(Decoration::Location, location));
                member
                    .annotations
                    .extend(component.map(|component| Annotation::word(Decoration::Component, component)));
                next = location.saturating_add(self.claim(range_of(qualifiers), location, ty, qualifiers, *at));
            }
        }
    }

    /// `ty` is the variable's type for one vertex.
    pub(super) fn locate_varying(&mut self, id: GlobalId, declared: Declared, ty: TypeId, members: &[DeclaredMember]) {
        let Declared { at, qualifiers, .. } = declared;
        let (range, entry, ty) =
            (range_of(qualifiers), qualifiers.layout.entry(Slot::Location), self.located_type(ty, qualifiers));
        let component = self.component(qualifiers, ty, entry.is_some());
        let index = qualifiers.layout.entry(Slot::Index);
        if let Some(index) = index {
            self.ensure(entry.is_some(), codes::MISSING_LAYOUT, index.at, "`index` needs a `location`");
        }
        if members.iter().any(|member| member.qualifiers.layout.get(Slot::Location).is_some()) {
            self.ensure(
                !self.types().is_array(ty),
                codes::LAYOUT,
                at,
                "the members of an array of blocks cannot have locations",
            );
            // glslang numbers such a block as well, which only OpenGL tolerates.
            if self.options.auto_locate && !self.is_vulkan() {
                self.interface.locations.unplaced.push(Unplaced { range, id, ty, takes_room: false });
            }
            return;
        }
        let Some(entry) = entry else {
            let is_builtin = Annotation::find(&self.ir.module.globals[id].annotations, Decoration::BuiltIn).is_some();
            if !is_builtin && (self.options.auto_locate || !qualifiers.auxiliary.contains(Auxiliary::PER_TASK)) {
                self.add_unplaced(range, id, ty);
            }
            return;
        };
        let is_end =
            matches!((self.stage(), range), (Stage::Vertex, Range::Input) | (Stage::Fragment, Range::Output(_)));
        self.require(if is_end { Feature::AttributeLocations } else { Feature::VaryingLocations }, entry.at);
        let count = self.claim(range, entry.value, ty, qualifiers, at);
        if self.stage() == Stage::Fragment && is_end {
            self.check_limit(
                i64::from(entry.value) + i64::from(count),
                catalog::limit::MaxDrawBuffers,
                at,
                "the number of outputs",
            );
        }
        let decorations = [
            (Decoration::Location, Some(entry.value)),
            (Decoration::Component, component),
            (Decoration::Index, index.map(|i| i.value)),
        ];
        let annotations =
            decorations.into_iter().filter_map(|(decoration, value)| Some(Annotation::word(decoration, value?)));
        self.ir.module.globals[id].annotations.extend(annotations);
    }

    pub(super) fn add_unplaced(&mut self, range: Range, id: GlobalId, ty: TypeId) {
        let at = self.ir.module.globals[id].at;
        if self.options.auto_locate {
            self.interface.locations.unplaced.push(Unplaced { range, id, ty, takes_room: true });
        } else if !ty.is_error() {
            self.error(codes::MISSING_LAYOUT, at, format!("`{}` needs a location", self.text(at)))
                .help("add `layout(location = N)`, or compile with `-fauto-map-locations`");
        }
    }

    fn component(&mut self, qualifiers: &Qualifiers, ty: TypeId, has_location: bool) -> Option<u32> {
        let entry = qualifiers.layout.entry(Slot::Component)?;
        let problem = match self.types().innermost(ty).numeric().filter(|shape| !shape.is_matrix()) {
            _ if !has_location => "`component` needs a `location`",
            None if !ty.is_error() => "`component` cannot be used on a matrix, a struct or a block",
            Some(shape) if entry.value + u32::from(shape.rows) * shape.scalar.bits().div_ceil(32) > 4 => {
                "the variable does not fit in the location's 4 components"
            }
            Some(shape) if shape.scalar.bits() == 64 && entry.value % 2 == 1 => {
                "a 64-bit value must start at component 0 or 2"
            }
            _ => return Some(entry.value),
        };
        self.error(codes::LAYOUT, entry.at, problem);
        None
    }

    /// Marks the locations of a variable as used, and returns how many they are.
    pub(super) fn claim(&mut self, range: Range, first: u32, ty: TypeId, qualifiers: &Qualifiers, at: Position) -> u32 {
        let (count, inner) = (self.location_count(ty, range), self.types().innermost(ty));
        let texel = if let Type::Image(image, _) = self.types().get(inner) {
            Some(catalog::Numeric::vector(image.sampled, 4))
        } else {
            None
        };
        let shape = inner.numeric().or(texel).filter(|shape| !shape.is_matrix() && range != Range::Uniform);
        let width = shape.map_or(4, |shape| u32::from(shape.rows) * shape.scalar.bits().div_ceil(32));
        let components = ((1_u32 << width) - 1) << qualifiers.layout.get(Slot::Component).unwrap_or(0);
        let scalar = shape.map(|shape| {
            if shape.scalar.is_integer() { Scalar::integer(shape.scalar.bits(), true) } else { shape.scalar }
        });
        let kind = (scalar, qualifiers.interpolation.flatten(), qualifiers.auxiliary);
        let may_alias = range == Range::Input && self.stage() == Stage::Vertex && !self.is_es() && !self.is_vulkan();
        let is_wrong = self.types().contents(ty).contains(Contents::ERROR);
        self.interface.locations.used.reserve(if self.interface.locations.used.is_empty() { 14 } else { 0 });
        for location in (first..first.saturating_add(count).min(MOST_LOCATIONS)).filter(|_| !may_alias && !is_wrong) {
            // A vector of three or four doubles goes on in a second location.
            let mask = if width > 4 && (location - first) % 2 == 1 { components >> 4 } else { components & 15 } as u8;
            let (used, other_kind, earlier) =
                self.interface.locations.used.entry((range, location)).or_insert((0, kind, at));
            let (overlaps, differs, earlier) =
                (std::mem::replace(used, *used | mask) & mask != 0, *other_kind != kind, *earlier);
            if overlaps || differs {
                let problem = if overlaps {
                    "is already used"
                } else {
                    "is shared with a variable of another type or interpolation"
                };
                self.conflict(codes::OVERLAP, at, format!("location {location} {problem}"), earlier, "first used here");
                break;
            }
        }
        count
    }

    /// A tile image reads the output at its location, so the two must agree in type.
    pub(super) fn locate_tile_image(&mut self, declared: Declared, location: u32) {
        let count = self.claim(Range::TileImage, location, declared.ty, declared.qualifiers, declared.at);
        self.interface.locations.tile_images.extend(location..location.saturating_add(count).min(MOST_LOCATIONS));
    }

    fn check_tile_images(&mut self) {
        for location in std::mem::take(&mut self.interface.locations.tile_images) {
            let [image, output] = [Range::TileImage, Range::Output(0)]
                .map(|range| self.interface.locations.used.get(&(range, location)).copied());
            if let (Some((_, (read, ..), a)), Some((_, (written, ..), b))) = (image, output)
                && read != written
            {
                self.conflict(
                    codes::OVERLAP,
                    a.max(b),
                    format!("the tile image and the output at location {location} differ in type"),
                    a.min(b),
                    "the other one",
                );
            }
        }
    }

    pub(super) fn finish_locations(&mut self) {
        self.check_tile_images();
        let mut next: FxHashMap<Range, u32> = FxHashMap::default();
        let mut unplaced = std::mem::take(&mut self.interface.locations.unplaced);
        // As in glslang, the uniforms that name their binding come first.
        unplaced.sort_by_key(|unplaced| !self.interface.resources.names_binding(unplaced.id));
        for Unplaced { range, id, ty, takes_room } in unplaced {
            let (count, start) = (self.location_count(ty, range).min(MOST_LOCATIONS), next.entry(range).or_default());
            let is_used =
                |location: &u32| takes_room && self.interface.locations.used.contains_key(&(range, *location));
            while let Some(used) = (*start..*start + count).rfind(is_used) {
                *start = used + 1;
            }
            self.ir.module.globals[id].annotations.push(Annotation::word(Decoration::Location, *start));
            *start = (*start + count).min(u32::MAX / 2);
        }
    }
}
