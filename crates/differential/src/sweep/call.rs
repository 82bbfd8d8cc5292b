//! Writes a plausible call of a builtin function, from its row in the catalog.

use catalog::{
    BuiltinType, Constraint, Dim, Family, Hook, Image, ImageKind, OpaqueKind, Overload, Param, Pattern, Role, Scalar,
    Shape, Step, Word,
};

use super::draft::Draft;

pub fn write_call(draft: &mut Draft, word: Word, overload: &Overload) {
    let params = overload.params.rows().iter().enumerate();
    let arguments: Vec<String> = params.map(|(index, param)| argument(draft, overload, index, param)).collect();
    for step in overload.lowering().operands.rows() {
        if let Step::Located(class) = *step {
            declare_located(draft, class);
        }
    }
    let call = format!("{}({})", word.name(), arguments.join(", "));
    match overload.result {
        Pattern::Exact(ty) if ty != BuiltinType::VOID => {
            let ty = draft.type_name(ty);
            draft.statement(format!("{ty} result = {call};"));
        }
        _ => draft.statement(format!("{call};")),
    }
}

/// Declares the variable that an argument names by its location.
fn declare_located(draft: &mut Draft, class: catalog::spv::StorageClass) {
    let keywords = match spirv::StorageClass::from_u32(class.0) {
        Some(spirv::StorageClass::RayPayloadKHR) => ["rayPayloadEXT", "rayPayloadNV"],
        Some(spirv::StorageClass::CallableDataKHR) => ["callableDataEXT", "callableDataNV"],
        _ => ["hitObjectAttributeEXT", "hitObjectAttributeNV"],
    };
    let is_open = |keyword: &&str| {
        let rows = Word::find(keyword.as_bytes()).map_or(&[][..], Word::keywords);
        rows.iter().any(|row| row.gate.is_open(draft.dialect()))
    };
    let keyword = keywords.into_iter().find(is_open).unwrap_or(keywords[0]);
    draft.open_keyword(keyword);
    draft.global(format!("layout(location = 1) {keyword} vec4 {keyword}Data;"));
}

/// Declares what the argument needs, and returns its text.
fn argument(draft: &mut Draft, overload: &Overload, index: usize, param: &Param) -> String {
    let name = format!("a{index}");
    let ty = type_name(draft, overload, param.ty);
    let shape = if let Pattern::Exact(ty) = param.ty { Some(ty.shape()) } else { None };
    match shape {
        Some(Shape::String) => return "\"text\"".to_owned(),
        Some(Shape::Image(image)) => draft.global(format!("{} {ty} {name};", image_qualifiers(image, index))),
        Some(Shape::Opaque(opaque)) if opaque.row().kind != OpaqueKind::Object => {
            draft.global(format!("layout(binding = {index}) uniform {ty} {name};"));
        }
        _ if param.constraint != Constraint::None => return constant(&ty, param, overload.lowering().hook),
        _ if matches!(param.role, Role::Memory | Role::Buffer) || param.ty == Pattern::Family(Family::AnyArray) => {
            draft.global(format!("layout(binding = {index}) buffer Block{index} {{ {ty} {name}; }};"));
        }
        _ if param.ty == Pattern::Family(Family::Tensor) => {
            draft.global(format!("layout(binding = {index}) uniform {ty} {name};"));
        }
        _ if param.ty == Pattern::Family(Family::Function) => {
            draft.global(format!("float {name}(const in float x, const in float y) {{ return x + y; }}"));
        }
        _ if index == 0 && overload.lowering().hook == Hook::Interpolate => {
            draft.global(format!("layout(location = 0) in {ty} {name};"));
        }
        _ => draft.statement(format!("{ty} {name};")),
    }
    name
}

fn constant(ty: &str, param: &Param, hook: Hook) -> String {
    const SUBGROUP: i16 = 3;
    const BUFFER_MEMORY: i16 = 0x40;
    const ACQUIRE_RELEASE: i16 = 0x8;
    let value = match (param.role, param.constraint) {
        (Role::ExecutionScope, _) => SUBGROUP,
        (Role::Storage, _) if hook == Hook::Barrier => BUFFER_MEMORY,
        (Role::Semantics, _) if hook == Hook::Barrier => ACQUIRE_RELEASE,
        (Role::Storage | Role::Semantics | Role::StorageUnequal | Role::SemanticsUnequal, _) => 0,
        (_, Constraint::Range(least, most)) => 1.clamp(least, most),
        _ => 1,
    };
    match param.ty {
        Pattern::Array(element, length) => {
            format!("{ty}({})", vec![format!("{element}({value})"); length.max(1).into()].join(", "))
        }
        _ => format!("{ty}({value})"),
    }
}

fn image_qualifiers(image: Image, binding: usize) -> String {
    let format = match image.sampled {
        Scalar::I32 => "r32i",
        Scalar::U32 => "r32ui",
        Scalar::I64 => "r64i",
        Scalar::U64 => "r64ui",
        Scalar::F16 => "r16f",
        _ => "r32f",
    };
    match (image.dim, image.kind) {
        (Dim::Subpass, _) => format!("layout(binding = {binding}, input_attachment_index = 0) uniform"),
        (Dim::Tile, _) => "layout(location = 0) tileImageEXT".to_owned(),
        (_, ImageKind::Storage) => format!("layout(binding = {binding}, {format}) uniform"),
        _ => format!("layout(binding = {binding}) uniform"),
    }
}

fn type_name(draft: &mut Draft, overload: &Overload, pattern: Pattern) -> String {
    let name = match pattern {
        Pattern::Exact(ty) => return draft.type_name(ty),
        Pattern::Like(index) => return type_name(draft, overload, overload.params.rows()[usize::from(index)].ty),
        Pattern::Array(element, 0) => format!("{}[64]", draft.type_name(element)),
        Pattern::Array(element, length) => format!("{}[{length}]", draft.type_name(element)),
        Pattern::Long(scalar, length) => {
            format!("vector<{}, {length}>", draft.type_name(BuiltinType::numeric(catalog::Numeric::vector(scalar, 1))))
        }
        Pattern::Family(family) => family_member(family).to_owned(),
    };
    if let Some((generic, _)) = name.split_once('<') {
        draft.open_keyword(generic);
    }
    name
}

/// The numbers in a matrix's type are `gl_ScopeSubgroup` and `gl_MatrixUseAccumulator`.
fn family_member(family: Family) -> &'static str {
    match family {
        Family::Any | Family::Rest | Family::Function => "uint",
        Family::AnyArray => "uint[64]",
        Family::CoopMat => "coopmat<float, 3, 16, 16, 2>",
        Family::CoopMatNv => "fcoopmatNV<32, 3, 16, 16>",
        Family::CoopVec => "coopvecNV<float, 8>",
        Family::LongVector => "vector<float, 8>",
        Family::TensorLayout => "tensorLayoutNV<2>",
        Family::TensorView => "tensorViewNV<2>",
        Family::Tensor => "tensorARM<float, 2>",
    }
}
