//! Locations and components: how many a type takes, and which are used.

use catalog::{Auxiliary, Direction, Feature, Gates, Limits, Numeric, Scalar, Slot, Stage, codes};
use ir::{Annotation, Contents, GlobalId, Module, Type, TypeId, Types};
use rustc_hash::{FxHashMap, FxHashSet};
use source::{Position, Reporter};
use spirv::Decoration;

use crate::assign::{OpenLocations, Range, Unplaced};
use crate::declared::{Declared, DeclaredMember};
use crate::layout::LayoutEntry;
use crate::qualifiers::Qualifiers;

/// More than any device has. Locations past this are not tracked.
pub(crate) const MOST_LOCATIONS: u32 = 4096;

/// What shares a location must be alike in these ways.
type Kind = (Option<Scalar>, Option<catalog::spv::Decoration>, Auxiliary);

/// How many components of a location an element of `ty` takes, and what may share the others.
fn footprint(types: &Types, ty: TypeId, range: Range, qualifiers: &Qualifiers) -> (u32, Kind) {
    let texel = types.image_in(ty).map(|image| Numeric::vector(image.sampled, 4));
    let shape = types.innermost(ty).numeric().or(texel).filter(|shape| !shape.is_matrix() && range != Range::Uniform);
    let width = shape.map_or(4, |shape| u32::from(shape.rows) * shape.scalar.bits().div_ceil(32));
    let scalar = shape
        .map(|Numeric { scalar, .. }| if scalar.is_integer() { Scalar::integer(scalar.bits(), true) } else { scalar });
    (width, (scalar, qualifiers.interpolation.flatten(), qualifiers.auxiliary))
}

fn range_of(qualifiers: &Qualifiers) -> Range {
    match qualifiers.direction() {
        Direction::In => Range::Input,
        Direction::Out => Range::Output(qualifiers.layout.get(Slot::Index).unwrap_or(0)),
    }
}

fn can_grow(module: &Module, ty: TypeId) -> bool {
    module.types.contents(ty).contains(Contents::UNSIZED)
}

/// What takes one location.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Counting {
    /// A scalar, a vector or a matrix.
    Uniforms,
    Columns,
    /// A column, or 16 bytes of one.
    Quadwords,
}

pub(crate) fn location_count(module: &Module, ty: TypeId, counting: Counting) -> u32 {
    let count = match module.types.get(ty) {
        _ if module.types.leaves(ty) > MOST_LOCATIONS.into() => MOST_LOCATIONS,
        Type::Array(element, length) => {
            location_count(module, element, counting).saturating_mul(module.default_length(length).unwrap_or(1))
        }
        Type::Struct(id) => module.types.structs[id].members.iter().fold(0, |sum, member| {
            let is_per_view = member.annotations.contains(&Annotation::flag(Decoration::PerViewNV));
            let ty = if is_per_view { module.types.part(member.ty, 0) } else { member.ty };
            location_count(module, ty, counting).saturating_add(sum)
        }),
        Type::Numeric(shape) if counting != Counting::Uniforms => {
            let is_wide = shape.scalar.bits() == 64 && shape.rows > 2 && counting == Counting::Quadwords;
            u32::from(shape.columns) * if is_wide { 2 } else { 1 }
        }
        _ => 1,
    };
    count.min(MOST_LOCATIONS)
}

/// The locations that a variable or a member asks for.
struct Claim {
    range: Range,
    first: u32,
    ty: TypeId,
    component: u32,
    footprint: (u32, Kind),
    at: Position,
}

impl Claim {
    fn new(module: &Module, range: Range, first: u32, ty: TypeId, qualifiers: &Qualifiers, at: Position) -> Self {
        let component = qualifiers.layout.get(Slot::Component).unwrap_or(0);
        Self { range, first, ty, component, footprint: footprint(&module.types, ty, range, qualifiers), at }
    }
}

/// A member of a block that starts where an array without a size ends.
struct Follower {
    block: TypeId,
    index: usize,
    /// The type of the member before it.
    previous: TypeId,
    claim: Claim,
}

pub(crate) struct Locations<'a> {
    report: Reporter<'a>,
    gates: &'a Gates<'a>,
    limits: Limits<'a>,
    is_automatic: bool,
    /// For each location: its used components, and their first user.
    used: FxHashMap<(Range, u32), (u8, Kind, Position)>,
    unplaced: Vec<Unplaced>,
    tile_images: Vec<u32>,
    /// What has an array that its uses give a size, with the number of locations that it has so far.
    growing: Vec<(Claim, u32)>,
    followers: Vec<Follower>,
}

impl<'a> Locations<'a> {
    pub(crate) fn new(gates: &'a Gates<'a>, limits: Limits<'a>, is_automatic: bool) -> Self {
        let (used, unplaced, tile_images, growing, followers) = Default::default();
        Self { report: gates.report(), gates, limits, is_automatic, used, unplaced, tile_images, growing, followers }
    }

    fn counting(&self, range: Range) -> Counting {
        match range {
            Range::Uniform => Counting::Uniforms,
            Range::Input if self.gates.has(Feature::WideAttributes) => Counting::Columns,
            _ => Counting::Quadwords,
        }
    }

    fn unplaced(&self, range: Range, id: GlobalId, ty: TypeId) -> Unplaced {
        Unplaced { range, id, ty, counting: self.counting(range), takes_room: true }
    }

    /// A view's index is no part of the location.
    fn located_type(&self, module: &Module, ty: TypeId, qualifiers: &Qualifiers) -> TypeId {
        if qualifiers.auxiliary.contains(Auxiliary::PER_VIEW) && module.types.is_array(ty) {
            module.types.part(ty, 0)
        } else {
            ty
        }
    }

    /// If any member has a location, all get one, and the block has none.
    pub(crate) fn locate_members(
        &mut self,
        module: &Module,
        members: &mut [DeclaredMember],
        block: &Qualifiers,
        at: Position,
    ) {
        let located = members.iter().filter(|member| member.qualifiers.layout.get(Slot::Location).is_some()).count();
        let start = block.layout.get(Slot::Location);
        let is_complete = located == 0 || located == members.len() || start.is_some();
        self.report.ensure(
            is_complete,
            codes::MISSING_LAYOUT,
            at,
            "either the block has a location, or all of its members have one, or none",
        );
        let mut next = Some(start.unwrap_or(0));
        for DeclaredMember { member, qualifiers, at } in members.iter_mut() {
            let component = self.component(module, qualifiers, member.ty, located > 0);
            if let Some(location) = qualifiers.layout.get(Slot::Location).or(next).filter(|_| located > 0) {
                let ty = self.located_type(module, member.ty, qualifiers);
                member.annotations.push(Annotation::word(Decoration::Location, location));
                let count = self.claim(module, range_of(qualifiers), location, ty, qualifiers, *at);
                next = (!can_grow(module, ty)).then_some(location.saturating_add(count));
            }
            member.annotations.extend(component.map(|component| Annotation::word(Decoration::Component, component)));
        }
    }

    /// Notes the members that `locate_members` had to leave without a location.
    fn add_followers(&mut self, module: &Module, block: TypeId, members: &[DeclaredMember]) {
        for (index, (before, DeclaredMember { member, qualifiers, at })) in (1..).zip(members.iter().zip(&members[1..]))
        {
            if Annotation::find(&member.annotations, Decoration::Location).is_none() {
                let previous = self.located_type(module, before.member.ty, &before.qualifiers);
                let ty = self.located_type(module, member.ty, qualifiers);
                let claim = Claim::new(module, range_of(qualifiers), 0, ty, qualifiers, *at);
                self.followers.push(Follower { block, index, previous, claim });
            }
        }
    }

    /// Claims what depends on the sizes of arrays, which are final now.
    fn settle_sizes(&mut self, module: &mut Module) {
        for (claim, claimed) in std::mem::take(&mut self.growing) {
            self.mark(module, &claim, claimed);
        }
        for Follower { block, index, previous, claim } in std::mem::take(&mut self.followers) {
            let Type::Struct(id) = module.types.get(block) else { continue };
            let count = location_count(module, previous, self.counting(claim.range));
            let members = &mut module.types.structs[id].members;
            let start = Annotation::find(&members[index - 1].annotations, Decoration::Location);
            let first = start.unwrap_or(0).saturating_add(count);
            members[index].annotations.push(Annotation::word(Decoration::Location, first));
            self.mark(module, &Claim { first, ..claim }, 0);
        }
    }

    /// `ty` is the variable's type for one vertex.
    pub(crate) fn locate_varying(
        &mut self,
        module: &mut Module,
        id: GlobalId,
        declared: Declared,
        ty: TypeId,
        members: &[DeclaredMember],
    ) {
        let Declared { at, qualifiers, .. } = declared;
        let (range, entry, ty) =
            (range_of(qualifiers), qualifiers.layout.entry(Slot::Location), self.located_type(module, ty, qualifiers));
        let component = self.component(module, qualifiers, ty, entry.is_some());
        let index = qualifiers.layout.entry(Slot::Index);
        if let Some(index) = index {
            self.report.ensure(entry.is_some(), codes::MISSING_LAYOUT, index.at, "`index` needs a `location`");
            self.report.ensure(index.value <= 1, codes::LAYOUT, index.at, "the `index` of an output must be 0 or 1");
        }
        if members.iter().any(|member| member.qualifiers.layout.get(Slot::Location).is_some()) {
            self.report.ensure(
                !module.types.is_array(ty),
                codes::LAYOUT,
                at,
                "the members of an array of blocks cannot have locations",
            );
            self.add_followers(module, ty, members);
            // glslang numbers such a block as well, which only OpenGL tolerates.
            if self.is_automatic && self.gates.has(Feature::NumberedBlocks) {
                self.unplaced.push(Unplaced { takes_room: false, ..self.unplaced(range, id, ty) });
            }
            return;
        }
        let Some(entry) = entry else {
            let is_builtin = Annotation::find(&module.globals[id].annotations, Decoration::BuiltIn).is_some();
            if !is_builtin && (self.is_automatic || !qualifiers.auxiliary.contains(Auxiliary::PER_TASK)) {
                self.add_unplaced(module, range, id, ty);
            }
            return;
        };
        self.claim_varying(module, declared, ty, entry);
        let decorations = [
            (Decoration::Location, Some(entry.value)),
            (Decoration::Component, component),
            (Decoration::Index, index.map(|index| index.value)),
        ];
        let annotations =
            decorations.into_iter().filter_map(|(decoration, value)| Some(Annotation::word(decoration, value?)));
        module.globals[id].annotations.extend(annotations);
    }

    /// Takes a location that only a later declaration has. Returns whether `id` was waiting for one.
    pub(crate) fn relocate(&mut self, module: &mut Module, id: GlobalId, declared: Declared) -> bool {
        let Some(index) = self.unplaced.iter().position(|own| own.id == id && own.takes_room) else { return false };
        match self.unplaced.remove(index) {
            Unplaced { range: Range::Uniform, .. } => self.locate_uniform(module, id, declared),
            Unplaced { ty, .. } => self.locate_varying(module, id, declared, ty, &[]),
        }
        true
    }

    fn claim_varying(&mut self, module: &Module, declared: Declared, ty: TypeId, location: &LayoutEntry) {
        let (stage, range) = (self.gates.stage(), range_of(declared.qualifiers));
        let is_end = matches!((stage, range), (Stage::Vertex, Range::Input) | (Stage::Fragment, Range::Output(_)));
        self.gates.require(if is_end { Feature::AttributeLocations } else { Feature::VaryingLocations }, location.at);
        let count = self.claim(module, range, location.value, ty, declared.qualifiers, declared.at);
        if stage == Stage::Fragment && is_end {
            let end = i64::from(location.value) + i64::from(count);
            self.limits.check(end, catalog::limit::MaxDrawBuffers, declared.at, "the number of outputs");
        }
    }

    /// A variable that SPIR-V has no builtin for, and that no shader can give a location.
    pub(crate) fn add_hidden(&mut self, id: GlobalId, ty: TypeId, direction: Direction) {
        let range = if direction == Direction::In { Range::Input } else { Range::Output(0) };
        self.unplaced.push(self.unplaced(range, id, ty));
    }

    /// Keeps the shader's own outputs, which it may declare and not use, clear of a builtin colour.
    pub(crate) fn reserve_colors(&mut self, module: &Module, id: GlobalId) {
        let global = &module.globals[id];
        self.claim(module, Range::Output(0), 0, global.ty, &Qualifiers::default(), global.at);
    }

    fn add_unplaced(&mut self, module: &Module, range: Range, id: GlobalId, ty: TypeId) {
        let at = module.globals[id].at;
        if self.is_automatic {
            self.unplaced.push(self.unplaced(range, id, ty));
        } else if !ty.is_error() {
            self.report
                .error(codes::MISSING_LAYOUT, at, format!("`{}` needs a location", self.report.text(at)))
                .help("add `layout(location = N)`, or compile with `-fauto-map-locations`");
        }
    }

    pub(crate) fn component(
        &self,
        module: &Module,
        qualifiers: &Qualifiers,
        ty: TypeId,
        has_location: bool,
    ) -> Option<u32> {
        let entry = qualifiers.layout.entry(Slot::Component)?;
        let problem = match module.types.innermost(ty).numeric().filter(|shape| !shape.is_matrix()) {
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
        self.report.error(codes::LAYOUT, entry.at, problem);
        None
    }

    /// Marks the locations of a variable as used, and returns how many they are.
    fn claim(
        &mut self,
        module: &Module,
        range: Range,
        first: u32,
        ty: TypeId,
        qualifiers: &Qualifiers,
        at: Position,
    ) -> u32 {
        let claim = Claim::new(module, range, first, ty, qualifiers, at);
        let count = self.mark(module, &claim, 0);
        if can_grow(module, ty) {
            self.growing.push((claim, count));
        }
        count
    }

    /// Leaves out the first `claimed` locations, and returns how many there are in all.
    fn mark(&mut self, module: &Module, claim: &Claim, claimed: u32) -> u32 {
        let Claim { range, first, ty, component, footprint: (width, kind), at } = *claim;
        let count = location_count(module, ty, self.counting(range));
        let components = ((1_u32 << width) - 1) << component;
        let may_alias = range == Range::Input && self.gates.has(Feature::AliasedAttributes);
        let is_wrong = module.types.contents(ty).contains(Contents::ERROR);
        self.used.reserve(if self.used.is_empty() { 14 } else { 0 });
        let locations = first.saturating_add(claimed)..first.saturating_add(count).min(MOST_LOCATIONS);
        for location in locations.filter(|_| !may_alias && !is_wrong) {
            // A vector of three or four doubles goes on in a second location.
            let mask = if width > 4 && (location - first) % 2 == 1 { components >> 4 } else { components & 15 } as u8;
            let (used, other_kind, earlier) = self.used.entry((range, location)).or_insert((0, kind, at));
            let (overlaps, differs, earlier) =
                (std::mem::replace(used, *used | mask) & mask != 0, *other_kind != kind, *earlier);
            if overlaps || differs {
                let problem = if overlaps {
                    "is already used"
                } else {
                    "is shared with a variable of another type or interpolation"
                };
                self.report.conflict(
                    codes::OVERLAP,
                    at,
                    format!("location {location} {problem}"),
                    earlier,
                    "first used here",
                );
                break;
            }
        }
        count
    }

    /// A tile image reads the output at its location, so the two must agree in type.
    pub(crate) fn locate_tile_image(&mut self, module: &Module, declared: Declared, location: u32) {
        let count = self.claim(module, Range::TileImage, location, declared.ty, declared.qualifiers, declared.at);
        self.tile_images.extend(location..location.saturating_add(count).min(MOST_LOCATIONS));
    }

    fn check_tile_images(&mut self) {
        for location in std::mem::take(&mut self.tile_images) {
            let [image, output] =
                [Range::TileImage, Range::Output(0)].map(|range| self.used.get(&(range, location)).copied());
            if let (Some((_, (read, ..), a)), Some((_, (written, ..), b))) = (image, output)
                && read != written
            {
                self.report.conflict(
                    codes::OVERLAP,
                    a.max(b),
                    format!("the tile image and the output at location {location} differ in type"),
                    a.min(b),
                    "the other one",
                );
            }
        }
    }

    pub(crate) fn locate_uniform(&mut self, module: &mut Module, id: GlobalId, declared: Declared) {
        let (contents, has_locations) = (module.types.contents(declared.ty), self.gates.has(Feature::LooseUniforms));
        match declared.qualifiers.layout.entry(Slot::Location) {
            Some(entry) if !has_locations => Qualifiers::lint_idle(self.report, entry.at, "a uniform in Vulkan"),
            Some(entry) => {
                self.gates.require(Feature::UniformLocations, entry.at);
                self.claim(module, Range::Uniform, entry.value, declared.ty, declared.qualifiers, declared.at);
                module.globals[id].annotations.push(Annotation::word(Decoration::Location, entry.value));
            }
            None if !has_locations || contents.contains(Contents::ATOMIC_COUNTER) => {}
            None if contents.intersects(Contents::DATA) || self.is_automatic => {
                self.add_unplaced(module, Range::Uniform, id, declared.ty)
            }
            None => {}
        }
    }

    fn check_unplaced_colors(&self, module: &Module) {
        let mut open = self.unplaced.iter().filter(|unplaced| unplaced.range == Range::Output(0));
        if let Some(first) = open.next().filter(|_| self.gates.stage() == Stage::Fragment)
            && (open.next().is_some() || self.used.keys().any(|used| matches!(used.0, Range::Output(_))))
        {
            self.gates.require(Feature::UnplacedColors, module.globals[first.id].at);
        }
    }

    pub(crate) fn finish(mut self, module: &mut Module, first_uniform: u32) -> OpenLocations {
        self.settle_sizes(module);
        self.check_unplaced_colors(module);
        self.check_tile_images();
        let taken = if self.unplaced.is_empty() { FxHashSet::default() } else { self.used.into_keys().collect() };
        OpenLocations { unplaced: self.unplaced, taken, first_uniform: first_uniform.min(u32::MAX / 2) }
    }
}
