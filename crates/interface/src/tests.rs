use std::cell::RefCell;

use catalog::{
    Api, Dialect, Epoch, Gates, Layout, Limits, Profile, Scalar, Slot, SpirvVersion, Stage, Storage, Target,
};
use ir::{Annotation, GlobalId, Length, Module, Type, TypeId};
use source::{Diagnostics, Names, Reporter, Symbol};
use spirv::Decoration;

use crate::{Declarations, Declared, Ending, Interface, LayoutEntry, LayoutList, Options, Qualifiers};

const VEC4: TypeId = TypeId::vector(Scalar::F32, 4);

fn declared(
    stage: Stage,
    options: Options,
    declare: impl FnOnce(&mut Declarations, &mut Module),
) -> (Module, Interface, Vec<String>) {
    let (names, diagnostics, epochs) = (Names::default(), RefCell::new(Diagnostics::new(9)), [Epoch::default()]);
    let (target, version) = (
        Target { api: Api::Vulkan, spirv: SpirvVersion::V1_3 },
        catalog::Version { number: 460, profile: Profile::Core },
    );
    let dialect = Dialect { version, stage, target, extensions: Default::default() };
    let gates = Gates::new(dialect, &epochs, Reporter::new(&names, &diagnostics));
    let mut module = Module::new(target, spirv::ExecutionModel::Vertex);
    let mut declarations = Declarations::new(&gates, Limits::new(&[], gates.report()), &options, false);
    declare(&mut declarations, &mut module);
    let interface = declarations.finish(&mut module, Ending::default());
    (module, interface, diagnostics.into_inner().into_sorted().into_iter().map(|d| d.message).collect())
}

fn layout(entries: &[(Slot, u32)]) -> LayoutList {
    let mut list = LayoutList::default();
    entries.iter().for_each(|&(slot, value)| list.push(LayoutEntry { at: 0, meaning: Layout::Value(slot), value }));
    list
}

fn output(declarations: &mut Declarations, module: &mut Module, ty: TypeId, entries: &[(Slot, u32)]) -> GlobalId {
    let qualifiers = &Qualifiers { storage: Some(Storage::Out), layout: layout(entries), ..Qualifiers::default() };
    let variable = Declared { name: Symbol::EMPTY, at: 0, ty, precision: Default::default(), qualifiers };
    declarations.add_varying(module, variable, &[])
}

fn numbers(module: &Module, decoration: Decoration) -> Vec<Option<u32>> {
    module.globals.values().iter().map(|global| Annotation::find(&global.annotations, decoration)).collect()
}

#[test]
fn automatic_locations_come_last_and_avoid_explicit_ones() {
    let options = Options { auto_locate: true, ..Options::default() };
    let (mut module, interface, _) = declared(Stage::Vertex, options, |declarations, module| {
        let pair = module.types.array(VEC4, Length::Fixed(2));
        output(declarations, module, pair, &[]);
        output(declarations, module, VEC4, &[(Slot::Location, 1)]);
    });
    assert_eq!(numbers(&module, Decoration::Location), [None, Some(1)]);
    interface.assign(&mut module);
    assert_eq!(numbers(&module, Decoration::Location), [Some(2), Some(1)]);
}

#[test]
fn outputs_share_a_location_only_in_different_components() {
    for (component, expected) in [(2, &[][..]), (1, &["location 0 is already used"])] {
        let (.., messages) = declared(Stage::Vertex, Options::default(), |declarations, module| {
            output(declarations, module, TypeId::vector(Scalar::F32, 2), &[(Slot::Location, 0)]);
            output(declarations, module, TypeId::FLOAT, &[(Slot::Location, 0), (Slot::Component, component)]);
        });
        assert_eq!(messages, expected);
    }
}

#[test]
fn a_later_setting_sizes_an_earlier_array() {
    let (mut module, _, messages) = declared(Stage::TessControl, Options::default(), |declarations, module| {
        let without_size = module.types.array(VEC4, Length::Runtime);
        let open = module.types.opened(without_size);
        output(declarations, module, open, &[(Slot::Location, 0)]);
        declarations.add_settings(module, &layout(&[(Slot::Vertices, 3)]), 0);
    });
    let ty = module.types.settled(module.globals.values()[0].ty);
    assert_eq!((module.types.get(ty), messages.len()), (Type::Array(VEC4, Length::Fixed(3)), 0));
}

#[test]
fn a_buffers_stride_covers_all_that_it_captures() {
    let (module, ..) = declared(Stage::Vertex, Options::default(), |declarations, module| {
        output(declarations, module, VEC4, &[(Slot::Location, 0), (Slot::XfbOffset, 8)]);
        output(declarations, module, TypeId::FLOAT, &[(Slot::Location, 1), (Slot::XfbOffset, 0)]);
    });
    assert_eq!(numbers(&module, Decoration::XfbStride), [Some(24); 2]);
}

#[test]
fn a_stage_needs_its_settings() {
    let (.., messages) = declared(Stage::TessControl, Options::default(), |_, _| {});
    assert_eq!(messages, ["a tessellation control shader needs `layout(vertices = N) out;`"]);
}
