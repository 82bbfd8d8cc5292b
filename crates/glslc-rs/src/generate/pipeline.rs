//! The constants that a pipeline is made from. Vulkan's enums are given as their numbers, so that any binding can take them.

use super::braced;
use super::names::Names;
use super::structs::{Field, RustType, Shape};
use crate::Stage;
use crate::reflect::{
    Binding, DescriptorKind, ProgramReflection, Reflection, Scalar, SharedBinding, SpecializationConstant, Variable,
};

fn stage_bit(stage: Stage) -> u32 {
    match stage {
        Stage::Vertex => 0x1,
        Stage::TessControl => 0x2,
        Stage::TessEvaluation => 0x4,
        Stage::Geometry => 0x8,
        Stage::Fragment => 0x10,
        Stage::Compute => 0x20,
        Stage::Task => 0x40,
        Stage::Mesh => 0x80,
        Stage::RayGeneration => 0x100,
        Stage::AnyHit => 0x200,
        Stage::ClosestHit => 0x400,
        Stage::Miss => 0x800,
        Stage::Intersection => 0x1000,
        Stage::Callable => 0x2000,
    }
}

fn stage_bits(stages: &[Stage]) -> u32 {
    stages.iter().fold(0, |bits, &stage| bits | stage_bit(stage))
}

/// -1 for what Vulkan has none for.
fn descriptor_type(kind: DescriptorKind) -> i32 {
    match kind {
        DescriptorKind::Sampler => 0,
        DescriptorKind::CombinedImageSampler => 1,
        DescriptorKind::SampledImage => 2,
        DescriptorKind::StorageImage => 3,
        DescriptorKind::UniformTexelBuffer => 4,
        DescriptorKind::StorageTexelBuffer => 5,
        DescriptorKind::UniformBuffer => 6,
        DescriptorKind::StorageBuffer => 7,
        DescriptorKind::InputAttachment => 10,
        DescriptorKind::AccelerationStructure => 1_000_150_000,
        DescriptorKind::Tensor => 1_000_460_000,
        DescriptorKind::AtomicCounter | DescriptorKind::Other => -1,
    }
}

/// A plain struct, from its fields as Rust writes them.
fn record(name: &str, fields: &[&str]) -> String {
    braced(
        &format!("#[derive(Clone, Copy, Debug, PartialEq, Eq)]\npub struct {name}"),
        fields.iter().map(|field| format!("pub {field},")),
    )
}

/// Stages often give one name to different bindings. If their order told them apart, a new number would swap them unnoticed.
fn binding_name(program: &ProgramReflection, shared: &SharedBinding) -> String {
    let name = &shared.binding.name;
    let is_repeated = program.bindings.iter().filter(|own| own.binding.name == *name).nth(1).is_some();
    let stage = program.stages.iter().filter(|_| is_repeated).find(|stage| {
        let place = |own: &Binding| (own.set, own.binding);
        stage.bindings.iter().any(|own| own.name == *name && place(own) == place(&shared.binding))
    });
    stage.map_or(name.clone(), |own| format!("{name}_{}", own.stage.extension()))
}

pub fn bindings(program: &ProgramReflection) -> String {
    let (mut names, mut all) = (Names::new("ALL"), Vec::new());
    let mut items = vec![record(
        "Binding",
        &["set: u32", "binding: u32", "count: Option<u32>", "descriptor_type: i32", "stages: u32"],
    )];
    for shared in &program.bindings {
        let (own, stages, name) =
            (&shared.binding, stage_bits(&shared.stages), names.claim_constant(&binding_name(program, shared)));
        let (set, binding, count, kind) = (own.set, own.binding, own.count, descriptor_type(own.kind));
        let fields =
            format!("set: {set}, binding: {binding}, count: {count:?}, descriptor_type: {kind}, stages: {stages:#x}");
        items.push(format!("/// `{}`\npub const {name}: Binding = Binding {{ {fields} }};", own.type_name));
        all.extend((stages != 0).then_some(name));
    }
    items.push(format!("/// Those that some stage uses.\npub const ALL: &[Binding] = &[{}];", all.join(", ")));
    braced("pub mod bindings", items)
}

pub fn push_constants(program: &ProgramReflection) -> String {
    let ranges = program.push_constant_ranges.iter();
    let ranges = ranges.map(|own| {
        format!("Range {{ offset: {}, size: {}, stages: {:#x} }}", own.offset, own.size, stage_bits(&own.stages))
    });
    let all = format!("pub const RANGES: &[Range] = &[{}];", ranges.collect::<Vec<_>>().join(", "));
    braced("pub mod push_constants", [record("Range", &["offset: u32", "size: u32", "stages: u32"]), all])
}

fn variables(module: &str, all: &[Variable]) -> String {
    let mut names = Names::new("");
    let constant = |own: &Variable| {
        let (name, format) = (names.claim_constant(&own.name), own.format.map_or(0, |format| format.vulkan));
        format!(
            "/// `{}`\npub const {name}: Variable = Variable {{ location: {}, format: {format} }};",
            own.type_name, own.location
        )
    };
    braced(
        &format!("pub mod {module}"),
        [record("Variable", &["location: u32", "format: i32"])].into_iter().chain(all.iter().map(constant)),
    )
}

pub fn stage(words: &[u32], own: &Reflection, derives: &str) -> String {
    let line = |words: &[u32]| {
        format!("    {}\n", words.iter().map(|word| format!("{word:#x},")).collect::<Vec<_>>().join(" "))
    };
    let mut items = vec![
        format!("pub const STAGE: u32 = {:#x};", stage_bit(own.stage)),
        format!("pub const ENTRY_POINT: &::core::ffi::CStr = c{:?};", own.entry_point.replace('\0', "")),
    ];
    items.extend(
        own.workgroup_size.map(|size| format!("pub const WORKGROUP_SIZE: [u32; 3] = {:?};", size.map(|own| own.size))),
    );
    items.extend([variables("inputs", &own.inputs), variables("outputs", &own.outputs)]);
    items.extend(specialization(own, derives));
    items.push(format!("pub const WORDS: &[u32] = &[\n{}];", words.chunks(10).map(line).collect::<String>()));
    braced(&format!("pub mod {}", own.stage.extension()), items)
}

fn default_value(constant: &SpecializationConstant, ty: &str) -> String {
    match constant.default {
        Scalar::Int(value) => value.to_string(),
        Scalar::Float(value) if ty.starts_with('f') && value.is_finite() => format!("{value:?}"),
        Scalar::Float(_) if ty.starts_with('f') => format!("{ty}::from_bits({:#x})", constant.default_bits),
        _ => constant.default_bits.to_string(),
    }
}

fn specialization(stage: &Reflection, derives: &str) -> Vec<String> {
    let (mut names, mut end, mut fields) = (Names::new(""), 0_u64, Vec::new());
    for (constant, (scalar, _)) in stage.specialization_constants.iter().filter_map(|own| Some((own, own.ty.column()?)))
    {
        let axis = stage.workgroup_size.iter().flatten().zip('x'..).find(|own| own.0.constant_id == Some(constant.id));
        let name = axis
            .filter(|_| constant.name.is_empty())
            .map_or(constant.name.clone(), |own| format!("workgroup_size_{}", own.1));
        let ty = RustType::scalar(scalar);
        let offset = end.next_multiple_of(ty.size);
        end = offset + ty.size;
        fields
            .push((Field { name: names.claim(&name), offset, ty, doc: format!("`{}`", constant.type_name) }, constant));
    }
    let shape = Shape::new(fields.iter().map(|own| own.0.clone()).collect(), 0, u64::MAX);
    let default = |field: &Field| {
        fields
            .iter()
            .filter(|own| own.0.offset == field.offset)
            .map(|own| default_value(own.1, &field.ty.text))
            .collect()
    };
    let entries: Vec<String> =
        fields.iter().map(|(field, own)| format!("({}, {}, {})", own.id, field.offset, field.ty.size)).collect();
    let entries = format!(
        "/// The id, offset and size of each constant.\npub const ENTRIES: &[(u32, u32, usize)] = &[{}];",
        entries.join(", ")
    );
    let default = braced("impl Default for Specialization", [braced("fn default() -> Self", [shape.literal(default)])]);
    shape
        .define("Specialization", derives)
        .into_iter()
        .chain([default, braced("impl Specialization", [entries])])
        .collect()
}
