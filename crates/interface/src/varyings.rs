//! The rules for inputs and outputs.

use catalog::{Auxiliary, Direction, Extent, Feature, Gates, Layout, Qualifier, Scalar, Slot, Stage, Storage, codes};
use ir::{Annotation, Contents, Module, Struct, Type, TypeId, Types, Value};
use source::Position;
use spirv::{Capability, Decoration};

use crate::declared::{Declared, DeclaredMember};
use crate::qualifiers::{Flags, Qualifiers};
use crate::settings::Settings;

const UNPASSABLE: Contents = Contents::OPAQUE
    .union(Contents::COOPERATIVE)
    .union(Contents::LONG_VECTOR)
    .union(Contents::BFLOAT16)
    .union(Contents::FLOAT8)
    .union(Contents::SUB_BYTE);

/// If a variable has an element for each vertex or primitive, which those are.
pub fn arrayed_extent(stage: Stage, qualifiers: &Qualifiers) -> Option<Extent> {
    let has = |flag| qualifiers.auxiliary.contains(flag);
    match (stage, qualifiers.storage?) {
        _ if has(Auxiliary::PATCH) || has(Auxiliary::PER_TASK) => None,
        (Stage::TessControl | Stage::TessEvaluation, Storage::In) => Some(Extent::PatchVertices),
        (Stage::Fragment, Storage::In) if has(Auxiliary::PER_VERTEX) => Some(Extent::Fixed(3)),
        (Stage::Mesh, Storage::Out) if has(Auxiliary::PER_PRIMITIVE) => Some(Extent::Primitives),
        (Stage::Geometry, Storage::In) | (Stage::TessControl | Stage::Mesh, Storage::Out) => Some(Extent::Vertices),
        _ => None,
    }
}

/// Checks an input or output, and gives its type for one vertex.
pub(crate) fn check_variable(
    module: &mut Module,
    gates: &Gates,
    settings: &mut Settings,
    declared: Declared,
    is_block: bool,
) -> TypeId {
    let Declared { at, ty, qualifiers, .. } = declared;
    let passthrough = Layout::Decorate(Decoration::PassthroughNV.into());
    let is_passed_through = qualifiers.layout.entries().iter().any(|entry| entry.meaning == passthrough);
    let extent = arrayed_extent(gates.stage(), qualifiers).filter(|_| !is_passed_through || module.types.is_array(ty));
    let element = extent.map_or(ty, |extent| settings.per_vertex_type(module, extent, ty, at));
    check_stage_has(gates, qualifiers, is_block, at);
    check_auxiliary(module, gates, qualifiers, at);
    if !is_block {
        check_type(&module.types, gates, element, qualifiers, at, false);
        size_views(module, settings, element, qualifiers, at);
    }
    element
}

pub(crate) fn check_member(module: &mut Module, gates: &Gates, settings: &mut Settings, declared: &DeclaredMember) {
    let (ty, qualifiers, at) = (declared.member.ty, &declared.qualifiers, declared.at);
    check_auxiliary(module, gates, qualifiers, at);
    check_type(&module.types, gates, ty, qualifiers, at, true);
    size_views(module, settings, ty, qualifiers, at);
    if let Some(entry) = qualifiers.layout.entry(Slot::Location) {
        gates.require(Feature::EnhancedLayouts, entry.at);
    }
}

fn size_views(module: &mut Module, settings: &mut Settings, ty: TypeId, qualifiers: &Qualifiers, at: Position) {
    if qualifiers.auxiliary.contains(Auxiliary::PER_VIEW) {
        settings.per_vertex_type(module, Extent::Views, ty, at);
    }
}

/// Whether this is a fragment input that cannot be interpolated, and does not say so.
pub(crate) fn needs_flat(types: &Types, stage: Stage, ty: TypeId, qualifiers: &Qualifiers) -> bool {
    (stage, qualifiers.direction()) == (Stage::Fragment, Direction::In)
        && types.contents(ty).intersects(Contents::INTEGER | Contents::FLOAT64)
        && !qualifiers.is_flat()
}

fn check_stage_has(gates: &Gates, qualifiers: &Qualifiers, is_block: bool, at: Position) {
    let direction = qualifiers.direction();
    let is_task_memory = qualifiers.auxiliary.contains(Auxiliary::PER_TASK);
    let is_allowed = match (gates.stage(), direction) {
        (Stage::Task, Direction::Out) | (Stage::Mesh, Direction::In) => is_task_memory && is_block,
        (Stage::Vertex, Direction::In) | (Stage::Fragment, Direction::Out) => !is_block,
        (stage, _) => {
            !is_task_memory && stage != Stage::Compute && stage != Stage::Task && !(is_block && stage.traces_rays())
        }
    };
    if !is_allowed {
        let what = format!(
            "{}{}",
            if direction == Direction::In { "input" } else { "output" },
            if is_block { " block" } else { "" }
        );
        gates.report().error(codes::INTERFACE, at, format!("{} cannot have this {what}", gates.stage().with_article()));
    }
}

/// `direction` is that of the variable, if it is an input or output.
pub fn check_invariant(gates: &Gates, direction: Option<Direction>, at: Position) -> bool {
    let is_allowed =
        direction.is_some_and(|direction| direction == Direction::Out || gates.has(Feature::InvariantInputs));
    gates.report().ensure(is_allowed, codes::QUALIFIER, at, "only an output can be `invariant`")
}

/// Checks the qualifiers that say how, or how often, an input or output has a value.
pub fn check_auxiliary(module: &mut Module, gates: &Gates, qualifiers: &Qualifiers, at: Position) {
    let (stage, direction) = (gates.stage(), qualifiers.direction());
    let is_interpolated =
        !matches!((stage, direction), (Stage::Vertex, Direction::In) | (Stage::Fragment, Direction::Out));
    let what = if direction == Direction::In { "an input" } else { "an output" };
    qualifiers.forbid(
        gates.report(),
        format_args!("{what} of a {} shader", stage.name()),
        |qualifier| match qualifier {
            Qualifier::Auxiliary(Auxiliary::PATCH) => (stage == Stage::TessControl) != (direction == Direction::Out),
            Qualifier::Auxiliary(_) | Qualifier::Interpolation(_) => !is_interpolated,
            _ => false,
        },
    );
    let is_patch = qualifiers.auxiliary.contains(Auxiliary::PATCH);
    qualifiers.forbid(gates.report(), "a `patch` variable", |qualifier| {
        is_patch && matches!(qualifier, Qualifier::Interpolation(_))
    });
    if qualifiers.has(Flags::INVARIANT) {
        check_invariant(gates, Some(direction), at);
    }
    if qualifiers.auxiliary.contains(Auxiliary::SAMPLE) {
        module.require(Capability::SampleRateShading, Some(at));
    }
}

fn check_type(types: &Types, gates: &Gates, ty: TypeId, qualifiers: &Qualifiers, at: Position, is_member: bool) {
    let mut contents = types.contents(ty);
    if contents.contains(Contents::HANDLE) && gates.allows(Feature::BindlessHandles, at) {
        contents -= Contents::HANDLE;
    }
    let (place, inner) = ((gates.stage(), qualifiers.direction()), types.innermost(ty));
    let (is_attribute, is_color) =
        (place == (Stage::Vertex, Direction::In), place == (Stage::Fragment, Direction::Out));
    let is_rasterized = matches!(place, (Stage::Vertex, Direction::Out) | (Stage::Fragment, Direction::In));
    let is_task_memory = qualifiers.auxiliary.contains(Auxiliary::PER_TASK);
    let is_unsmooth = qualifiers.auxiliary.intersects(Auxiliary::PER_VERTEX | Auxiliary::PER_PRIMITIVE);

    let rules = [
        (contents.contains(Contents::BOOL) && !is_task_memory, "an input or output cannot be, or hold, a `bool`"),
        (
            contents.contains(Contents::REFERENCE),
            "a buffer reference cannot be passed between stages; pass its address",
        ),
        (contents.intersects(UNPASSABLE | Contents::ATOMIC_COUNTER), "this type cannot be passed between stages"),
        (
            (is_attribute || is_color) && contents.contains(Contents::STRUCT),
            "a vertex input or fragment output cannot be a struct",
        ),
        (is_color && contents.contains(Contents::MATRIX), "a fragment output cannot be a matrix"),
        (
            is_color && contents.intersects(Contents::FLOAT64 | Contents::INT64),
            "a fragment output cannot have 64-bit components",
        ),
        (
            (is_rasterized || is_color) && is_nested(types, ty) && !is_member && !gates.has(Feature::NestedVaryings),
            "in ES, arrays and structs cannot nest in this variable",
        ),
        (
            needs_flat(types, gates.stage(), ty, qualifiers) && !is_unsmooth && gates.has(Feature::IntegerVaryings),
            "a fragment input with integers or doubles must be `flat`",
        ),
    ];
    if let Some(rule) = rules.iter().find(|rule| rule.0) {
        gates.report().error(codes::INTERFACE, at, rule.1);
    }
    if contents.intersects(Contents::INTEGER) {
        gates.require(Feature::IntegerVaryings, at);
    }
    if contents.contains(Contents::STRUCT) && !is_attribute && !is_color {
        gates.require(Feature::StructVaryings, at);
    }
    if contents.contains(Contents::INT8) {
        gates.require_arithmetic(Scalar::I8, at.into(), "an input or output with");
    }
    if is_attribute && inner != ty {
        gates.require(Feature::VertexInputArrays, at);
    }
    if is_attribute && contents.contains(Contents::FLOAT64) {
        gates.require(Feature::DoubleVertexInputs, at);
    }
}

/// Makes an output invariant after its declaration: a global, or the member with this index in a block.
pub fn make_invariant(module: &mut Module, variable: Value, member: Option<(TypeId, usize)>) {
    let annotations = match (member.map(|(block, index)| (module.types.get(block), index)), variable) {
        (Some((Type::Struct(id), index)), _) => &mut module.types.structs[id].members[index].annotations,
        (_, Value::Global(id)) => &mut module.globals[id].annotations,
        _ => return,
    };
    Annotation::flag(Decoration::Invariant).add_to(annotations);
}

/// Whether an array or a struct holds another.
fn is_nested(types: &Types, ty: TypeId) -> bool {
    let (inner, aggregates) = (types.innermost(ty), Contents::ARRAY | Contents::STRUCT);
    let nests = |whole: &Struct| whole.members.iter().any(|member| types.contents(member.ty).intersects(aggregates));
    types.as_struct(inner).is_some_and(|whole| inner != ty || nests(whole))
        || inner != ty && types.is_array(types.part(ty, 0))
}
