//! What is settled before anything is evaluated: the entry point, its stage, and the module to start with.

use catalog::{Dialect, ExtensionSet, Gates, Language, Profile, SpirvVersion, Stage, Version, Word, codes};
use ir::{Module, ModuleFeatures};
use preprocess::Unit;
use source::Reporter;

use crate::Options;
use crate::declarations::{DeclId, Declarations, Name, What};

/// The library reaches the catalog's rows as a GLSL shader with these extensions would.
const EXTENSIONS: &str = "\
    GL_EXT_shader_explicit_arithmetic_types GL_KHR_memory_scope_semantics GL_EXT_nonuniform_qualifier \
    GL_KHR_shader_subgroup_basic GL_KHR_shader_subgroup_vote GL_KHR_shader_subgroup_ballot GL_KHR_shader_subgroup_quad \
    GL_KHR_shader_subgroup_arithmetic GL_KHR_shader_subgroup_shuffle GL_KHR_shader_subgroup_shuffle_relative \
    GL_KHR_shader_subgroup_clustered GL_KHR_shader_subgroup_rotate GL_NV_shader_subgroup_partitioned \
    GL_EXT_shader_subgroup_extended_types_int8 GL_EXT_shader_subgroup_extended_types_int16 \
    GL_EXT_shader_subgroup_extended_types_int64 GL_EXT_shader_subgroup_extended_types_float16 \
    GL_EXT_shader_atomic_int64 GL_EXT_shader_atomic_float GL_EXT_shader_atomic_float2 GL_EXT_shader_image_int64 \
    GL_NV_shader_atomic_fp16_vector GL_EXT_samplerless_texture_functions GL_EXT_texture_offset_non_const \
    GL_EXT_shader_image_load_formatted GL_ARB_sparse_texture2 GL_EXT_ray_tracing GL_EXT_ray_query \
    GL_EXT_ray_tracing_position_fetch GL_EXT_mesh_shader GL_EXT_multiview GL_EXT_device_group GL_EXT_debug_printf \
    GL_EXT_fragment_shading_rate GL_EXT_fragment_shader_barycentric GL_EXT_demote_to_helper_invocation \
    GL_ARB_shader_viewport_layer_array GL_ARB_shader_stencil_export GL_NV_conservative_raster_underestimation \
    GL_KHR_compute_shader_derivatives GL_EXT_integer_dot_product GL_ARB_shader_clock GL_EXT_shader_realtime_clock \
    GL_ARB_fragment_shader_interlock GL_EXT_shader_quad_control GL_NV_ray_tracing_motion_blur";

/// What `__SHADER_TARGET_STAGE` is compared with. A library stands for any other stage, and for none.
const STAGE_MACROS: [(&str, &str, Option<Stage>); 9] = [
    ("__SHADER_STAGE_PIXEL", "0", Some(Stage::Fragment)),
    ("__SHADER_STAGE_VERTEX", "1", Some(Stage::Vertex)),
    ("__SHADER_STAGE_GEOMETRY", "2", Some(Stage::Geometry)),
    ("__SHADER_STAGE_HULL", "3", Some(Stage::TessControl)),
    ("__SHADER_STAGE_DOMAIN", "4", Some(Stage::TessEvaluation)),
    ("__SHADER_STAGE_COMPUTE", "5", Some(Stage::Compute)),
    ("__SHADER_STAGE_LIBRARY", LIBRARY, None),
    ("__SHADER_STAGE_MESH", "13", Some(Stage::Mesh)),
    ("__SHADER_STAGE_AMPLIFICATION", "14", Some(Stage::Task)),
];
const LIBRARY: &str = "6";

fn stage_macros(stage: Option<Stage>) -> impl Iterator<Item = (&'static str, &'static str)> {
    let own = STAGE_MACROS.iter().find(|row| row.2 == stage).map_or(LIBRARY, |row| row.1);
    STAGE_MACROS.iter().map(|row| (row.0, row.1)).chain([("__SHADER_TARGET_STAGE", own)])
}

/// `stage` is the one that is known before the text is read.
pub fn predefined_macros(
    language: Language,
    stage: Option<Stage>,
    options: &Options,
) -> Vec<(&'static str, &'static str)> {
    let version = if options.is_before_2021 { "2018" } else { "2021" };
    match language {
        Language::Glsl => Vec::new(),
        Language::Slang => {
            vec![("__SLANG__", "1"), ("__SLANG_COMPILER__", "1"), ("__HLSL__", "0"), ("__HLSL_VERSION", "2018")]
        }
        Language::Hlsl => [("__spirv__", "1"), ("__hlsl_dx_compiler", "1"), ("__HLSL_VERSION", version)]
            .into_iter()
            .chain(options.has_16_bit_types.then_some(("__HLSL_ENABLE_16_BIT", "1")))
            .chain(stage_macros(stage))
            .collect(),
    }
}

pub fn declared_stage(declarations: &Declarations, id: DeclId) -> Option<Stage> {
    let name = declarations.attribute_word(id, "shader")?.to_ascii_lowercase();
    Stage::from_hlsl_name(&name)
}

pub fn choose_entry_point(
    unit: &Unit,
    declarations: &Declarations,
    options: &Options,
    report: Reporter,
) -> Option<(DeclId, Dialect)> {
    let given = unit.has_stage.then_some(unit.dialect.stage);
    let is_defined = |&id: &DeclId| {
        matches!(declarations[id].what, What::Function(function) if function.body.is_some())
            && matches!(declarations[declarations[id].parent].what, What::Namespace)
            && !declarations.is_library(id)
    };
    let functions: Vec<DeclId> = declarations.ids().filter(is_defined).collect();
    let is_staged =
        |&id: &DeclId| declared_stage(declarations, id).is_some_and(|own| given.is_none_or(|given| given == own));
    let staged: Vec<DeclId> = functions.iter().copied().filter(is_staged).collect();
    let wanted = options.entry_point.as_deref().unwrap_or("main");
    let name = unit.vocabulary.names.get(wanted.rsplit([':', '.']).next().unwrap_or(wanted)).map(Name::Word);
    let is_open = staged.len() > 1 && given.is_none() && options.entry_point.is_none();
    let named = staged.iter().chain(&functions).copied().find(|&id| Some(declarations[id].name) == name && !is_open);
    let Some(entry) = named.or(staged.first().copied().filter(|_| staged.len() == 1 && options.entry_point.is_none()))
    else {
        let end = (0..).find(|&at| unit.kind(at) == preprocess::Kind::End).unwrap_or(0);
        let names = |ids: &[DeclId]| ids.iter().map(|&id| report.text(declarations[id].at)).collect::<Vec<_>>();
        let missing = format!("there is no function `{wanted}` to be the entry point");
        let error = report.error(
            codes::ENTRY_POINT,
            end,
            if is_open { "there are several entry points, and a module has one".to_owned() } else { missing },
        );
        match source::closest(wanted, names(&functions)).filter(|_| !is_open) {
            None if !staged.is_empty() => error.help(format!("name one of `{}`", names(&staged).join("`, `"))),
            near => error.suggest(near),
        };
        return None;
    };
    let (own, at) = (declared_stage(declarations, entry), declarations[entry].at);
    if let Some((own, given)) = own.zip(given).filter(|(own, given)| own != given) {
        report.error(
            codes::WRONG_STAGE,
            at,
            format!("this is {}, but the options ask for {}", own.with_article(), given.with_article()),
        );
        return None;
    }
    let Some(stage) = given
        .or(own)
        .or(options.fallback_stage)
        .or(declarations.attribute(entry, "numthreads").map(|_| Stage::Compute))
    else {
        report
            .error(codes::UNKNOWN_STAGE, at, "the shader's stage is unknown")
            .help("add `[shader(\"STAGE\")]`, or set the stage (`-fshader-stage=STAGE`)");
        return None;
    };
    Some((entry, dialect(unit, stage)))
}

pub fn dialect(unit: &Unit, stage: Stage) -> Dialect {
    let mut extensions = ExtensionSet::default();
    EXTENSIONS
        .split(' ')
        .filter_map(|name| Word::find(name.as_bytes())?.extension())
        .for_each(|extension| extensions.set(extension, true));
    Dialect { version: Version { number: 460, profile: Profile::Core }, stage, extensions, ..unit.dialect }
}

pub fn new_module(gates: &Gates, options: &Options) -> Module {
    let target = gates.shader().target;
    let mut module = Module::new(target, spirv::ExecutionModel::Vertex);
    module.features = ModuleFeatures::MEMBER_MATRIX_ORDER;
    module
        .features
        .set(ModuleFeatures::STORAGE_BUFFER_CLASS, target.spirv >= SpirvVersion::V1_3 || options.uses_descriptor_heaps);
    if options.uses_memory_model {
        module.use_memory_model(None);
    }
    interface::choose_execution_model(gates, &mut module);
    module
}
