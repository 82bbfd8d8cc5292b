//! Takes a shader's global declarations, and hands each to the parts that it concerns.

use catalog::{Auxiliary, BuiltinBlock, BuiltinVariable, Direction, Feature, Gates, Layout, Limits, ModeSite, Slot};
use ir::{Annotation, GlobalId, Member, Module};
use source::Position;
use spirv::{Decoration, StorageClass};

use crate::assign::Interface;
use crate::builtins::{Builtins, takes_any_location};
use crate::declared::{Declared, DeclaredMember};
use crate::feedback::Feedback;
use crate::layout::{LayoutEntry, LayoutList};
use crate::locations::Locations;
use crate::modes::Ending;
use crate::options::Options;
use crate::payloads::Payloads;
use crate::qualifiers::{Flags, Qualifiers};
use crate::resources::Resources;
use crate::settings::{Settings, final_entries};
use crate::shared::Shared;
use crate::{modes, payloads, varyings};

pub struct Declarations<'a> {
    gates: &'a Gates<'a>,
    options: &'a Options,
    /// Whether every output is invariant.
    is_invariant: bool,
    settings: Settings<'a>,
    builtins: Builtins<'a>,
    locations: Locations<'a>,
    resources: Resources<'a>,
    feedback: Feedback<'a>,
    payloads: Payloads,
    shared: Shared,
}

impl<'a> Declarations<'a> {
    pub fn new(gates: &'a Gates<'a>, limits: Limits<'a>, options: &'a Options, is_invariant: bool) -> Self {
        Self {
            gates,
            options,
            is_invariant,
            settings: Settings::new(gates, limits),
            builtins: Builtins::new(gates, limits, is_invariant),
            locations: Locations::new(gates, limits, options.auto_locate || gates.has(Feature::AutomaticLayouts)),
            resources: Resources::new(gates, limits, options),
            feedback: Feedback::new(gates, limits),
            payloads: Payloads::default(),
            shared: Shared::default(),
        }
    }

    pub fn settings(&self) -> &Settings<'a> {
        &self.settings
    }

    pub fn builtins(&self) -> &Builtins<'a> {
        &self.builtins
    }

    /// The declarations that follow are those of another unit of the stage.
    pub fn begin_part(&mut self) {
        self.feedback.forget_defaults();
    }

    pub fn add_setting(&mut self, module: &Module, entry: LayoutEntry) {
        self.settings.add(module, entry);
    }

    /// A layout that stands alone: settings of the stage, and defaults for later outputs.
    pub fn add_settings(&mut self, module: &mut Module, layout: &LayoutList, at: Position) {
        self.feedback.set_defaults(layout);
        let is_setting = |entry: &&LayoutEntry| {
            !matches!(entry.meaning, Layout::Value(Slot::XfbBuffer | Slot::XfbStride | Slot::Stream))
        };
        final_entries(layout.entries()).filter(is_setting).for_each(|entry| self.settings.add(module, *entry));
        self.settings.size_waiting_arrays(module, at);
    }

    /// An input or output variable, or a block whose `members` have been prepared.
    pub fn add_varying(&mut self, module: &mut Module, declared: Declared, members: &[DeclaredMember]) -> GlobalId {
        let Declared { at, qualifiers, .. } = declared;
        let element = varyings::check_variable(module, self.gates, &mut self.settings, declared, !members.is_empty());
        let is_output = qualifiers.direction() == Direction::Out;
        let id = declared.add_global(module, if is_output { StorageClass::Output } else { StorageClass::Input });
        let is_flat = qualifiers.auxiliary.contains(Auxiliary::PER_PRIMITIVE)
            && varyings::needs_flat(&module.types, self.gates.stage(), element, qualifiers);
        let annotations = &mut module.globals[id].annotations;
        if members.is_empty() {
            annotations.extend(self.implied_invariance(qualifiers));
            // Vulkan wants `Flat` on an integer even if it has one value for the whole primitive.
            annotations.extend(is_flat.then(|| Annotation::flag(Decoration::Flat)));
        } else {
            *annotations = qualifiers.block_annotations();
        }
        self.locations.locate_varying(module, id, declared, element, members);
        if is_output {
            self.feedback.add_output(module, id, qualifiers, members, at);
        }
        id
    }

    fn implied_invariance(&self, qualifiers: &Qualifiers) -> Option<Annotation> {
        let is_implied =
            self.is_invariant && qualifiers.direction() == Direction::Out && !qualifiers.has(Flags::INVARIANT);
        is_implied.then(|| Annotation::flag(Decoration::Invariant))
    }

    /// Checks the members of an input or output block, and gives them their locations and offsets.
    pub fn prepare_varying_members(
        &mut self,
        module: &mut Module,
        members: &mut [DeclaredMember],
        block: &Qualifiers,
        at: Position,
    ) {
        for declared in members.iter_mut() {
            varyings::check_member(module, self.gates, &mut self.settings, declared);
            declared.member.annotations.extend(self.implied_invariance(&declared.qualifiers));
        }
        self.locations.locate_members(module, members, block, at);
        self.feedback.place_captured_members(module, members, block);
    }

    /// The same for a builtin block, whose members have no locations.
    pub fn prepare_builtin_members(&mut self, module: &Module, members: &mut [DeclaredMember], block: &Qualifiers) {
        self.feedback.place_captured_members(module, members, block);
    }

    /// A uniform outside a block.
    pub fn add_uniform(&mut self, module: &mut Module, declared: Declared) -> GlobalId {
        let id = self.resources.add_uniform(module, declared);
        self.locations.locate_uniform(module, id, declared);
        id
    }

    /// A block in memory that the pipeline provides.
    pub fn add_block(&mut self, module: &mut Module, declared: Declared, class: StorageClass) -> GlobalId {
        let id = declared.add_global(module, class);
        match class {
            StorageClass::Uniform | StorageClass::StorageBuffer => self.resources.add_descriptor(module, id, declared),
            _ => self.resources.add_unbound_block(module, declared, class.into()),
        }
        id
    }

    /// Gives a global the set, binding or location that only another unit's declaration has, and adds that to `first`.
    pub fn adopt_layout(&mut self, module: &mut Module, id: GlobalId, first: &mut LayoutList, later: Declared) {
        let layout = &later.qualifiers.layout;
        let added = |slots: &[Slot]| -> Vec<LayoutEntry> {
            slots
                .iter()
                .filter(|&&slot| first.get(slot).is_none())
                .filter_map(|&slot| layout.entry(slot))
                .copied()
                .collect()
        };
        let (bound, located) =
            (added(&[Slot::Set, Slot::Binding]), added(&[Slot::Location, Slot::Component, Slot::Index]));
        if !bound.is_empty() && self.resources.rebind(id, layout) {
            bound.into_iter().for_each(|entry| first.push(entry));
        }
        if !located.is_empty() && self.locations.relocate(module, id, later) {
            located.into_iter().for_each(|entry| first.push(entry));
        }
    }

    pub fn add_shared(&mut self, module: &mut Module, declared: Declared) -> GlobalId {
        self.shared.add(module, self.gates.report(), declared)
    }

    /// A ray's payload or one of its kin. Also gives the class whose locations it shares.
    pub fn add_payload(
        &mut self,
        module: &mut Module,
        declared: Declared,
        class: catalog::spv::StorageClass,
    ) -> (GlobalId, catalog::spv::StorageClass) {
        let id = self.payloads.add(module, self.gates, declared, class);
        if let Some(location) =
            declared.qualifiers.layout.get(Slot::Location).filter(|_| class == StorageClass::TileImageEXT)
        {
            self.locations.locate_tile_image(module, declared, location);
        }
        (id, payloads::location_group(class))
    }

    /// A builtin variable that is in no block.
    pub fn add_builtin(
        &mut self,
        module: &mut Module,
        row: &'static BuiltinVariable,
        direction: Direction,
        at: Position,
    ) -> GlobalId {
        let id = self.builtins.add_variable(module, &mut self.settings, row, direction, at);
        if takes_any_location(row) {
            self.locations.add_hidden(id, module.globals[id].ty, direction);
        } else if row.flags.contains(catalog::VariableFlags::SOLE_OUTPUT) && self.gates.has(Feature::ReservedColors) {
            self.locations.reserve_colors(module, id);
        }
        self.feedback.add_builtin(module, id);
        id
    }

    /// A piece of OpenGL's state.
    pub fn add_builtin_uniform(
        &mut self,
        module: &mut Module,
        row: &'static BuiltinVariable,
        at: Position,
    ) -> GlobalId {
        self.builtins.add_uniform(module, &mut self.settings, row, at)
    }

    pub fn builtin_struct(&mut self, module: &mut Module, row: &catalog::BuiltinStruct) -> ir::TypeId {
        self.builtins.struct_type(module, row)
    }

    pub fn builtin_member(
        &mut self,
        module: &mut Module,
        row: &BuiltinVariable,
        direction: Direction,
        at: Position,
    ) -> Member {
        self.builtins.member(module, &mut self.settings, row, direction, at)
    }

    pub fn add_builtin_block(
        &mut self,
        module: &mut Module,
        block: &'static BuiltinBlock,
        members: Vec<Member>,
        at: Position,
    ) -> GlobalId {
        let id = self.builtins.add_block(module, &mut self.settings, block, members, at);
        self.feedback.add_builtin(module, id);
        id
    }

    /// Applies the qualifiers with which the shader declares a builtin itself.
    pub fn redeclare_builtin(
        &mut self,
        module: &mut Module,
        id: GlobalId,
        qualifiers: &Qualifiers,
        members: &[DeclaredMember],
    ) {
        let global = &mut module.globals[id];
        let annotations = if members.is_empty() { qualifiers.annotations() } else { qualifiers.block_annotations() };
        annotations.into_iter().for_each(|annotation| annotation.add_to(&mut global.annotations));
        global.is_kept = true;
        if global.class == StorageClass::Output {
            self.feedback.forget(id);
            self.feedback.add_output(module, id, qualifiers, members, module.globals[id].at);
        }
    }

    /// Runs the checks that need the whole shader, and adds its execution modes.
    pub fn finish(self, module: &mut Module, ending: Ending) -> Interface {
        modes::finish(module, self.gates, &self.settings, ending);
        if let Some((_, vertices)) = self.settings.primitive(ModeSite::Out) {
            self.builtins.check_vertex_indices(module, vertices);
        }
        self.feedback.finish(module);
        self.shared.finish(module, self.gates.report());
        self.payloads.finish(module, self.gates.report());
        Interface {
            locations: self.locations.finish(module, self.options.first_uniform_location),
            bindings: self.resources.finish(module),
        }
    }
}
