//! Barriers and atomics, with every scope and ordering, in every stage and under both memory models.

use fastrand::Rng;

use super::Case;
use super::draft::{Draft, Reach, stages};

const SCOPES: [&str; 6] = ["Device", "Workgroup", "Subgroup", "Invocation", "QueueFamily", "ShaderCallEXT"];
const STORAGE: [&str; 5] = ["None", "Buffer", "Shared", "Image", "Output"];
const SEMANTICS: [&str; 7] = [
    "gl_SemanticsRelaxed",
    "gl_SemanticsAcquire",
    "gl_SemanticsRelease",
    "gl_SemanticsAcquireRelease",
    "gl_SemanticsAcquire | gl_SemanticsMakeVisible",
    "gl_SemanticsRelease | gl_SemanticsMakeAvailable",
    "gl_SemanticsVolatile",
];

const BUFFER: &str = "layout(binding = 0) buffer Block { uint word; };";
const IMAGE: &str = "layout(binding = 0, r32ui) uniform uimage2D image;";

/// A declaration and a call, in which `$` stands for the scope and `@` for the storage and semantics.
const OPERATIONS: [(&str, &str); 10] = [
    ("", "memoryBarrier($, @)"),
    ("", "controlBarrier($, $, @)"),
    ("", "controlBarrier($, gl_ScopeDevice, @)"),
    ("", "controlBarrier(gl_ScopeSubgroup, $, @)"),
    (BUFFER, "atomicAdd(word, 1u, $, @)"),
    (BUFFER, "atomicLoad(word, $, @)"),
    (BUFFER, "atomicStore(word, 1u, $, @)"),
    (BUFFER, "atomicCompSwap(word, 1u, 2u, $, @, 0, 0)"),
    ("shared uint word;", "atomicExchange(word, 1u, $, @)"),
    (IMAGE, "imageAtomicOr(image, ivec2(0), 1u, $, @)"),
];

pub fn cases(random: &mut Rng) -> Vec<Case> {
    let mut cases = Vec::new();
    for stage in stages() {
        let operations = OPERATIONS.iter().filter(|(global, _)| stage.has_workgroups() || !global.contains("shared"));
        for operation in operations {
            for scope in SCOPES {
                for semantics in SEMANTICS {
                    cases.push(case(Draft::for_any_target(stage, random), *operation, scope, semantics, random));
                }
            }
        }
    }
    cases
}

fn case(draft: Draft, (global, call): (&str, &str), scope: &str, semantics: &str, random: &mut Rng) -> Case {
    let mut draft = draft.with_reach(if random.u8(..5) == 0 { Reach::Uncalled } else { Reach::Main });
    draft.enable_named("GL_KHR_memory_scope_semantics");
    if scope == "ShaderCallEXT" {
        draft.enable_named("GL_EXT_ray_tracing");
    }
    let model = if random.bool() { "#pragma use_vulkan_memory_model" } else { "" };
    draft.global(model);
    draft.global(global);
    let is_unordered = !semantics.contains("Acquire") && !semantics.contains("Release");
    let storage = if is_unordered && random.bool() { "None" } else { STORAGE[random.usize(..STORAGE.len())] };
    let ordering = format!("gl_StorageSemantics{storage}, {semantics}");
    draft.statement(call.replace('$', &format!("gl_Scope{scope}")).replace('@', &ordering) + ";");
    let function = call.split('(').next().unwrap_or(call);
    draft.finish(&format!("{function} {scope}"), &ordering)
}
