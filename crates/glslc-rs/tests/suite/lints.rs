//! Each lint warns of its hazard, and keeps quiet about the sound code next to it.

use std::path::PathBuf;

use glslc_rs::{Compiler, Diagnostic, Lint, Target, Warnings};

use crate::folder::Folder;

fn example(lint: Lint) -> PathBuf {
    let files =
        std::fs::read_dir(testkit::repository().join("testdata/lints")).unwrap().map(|entry| entry.unwrap().path());
    files.into_iter().find(|path| *path.file_stem().unwrap() == *lint.name()).unwrap()
}

fn compiler() -> Compiler {
    Compiler::new().target(Target::Vulkan1_3)
}

fn all() -> Compiler {
    compiler().warnings(Warnings::All)
}

/// Each lint's example is the one in the docs.
pub fn codes() -> impl Iterator<Item = u16> {
    Lint::all().flat_map(|lint| all().compile_file(example(lint)).unwrap().warnings().to_vec()).map(|own| own.code)
}

#[test]
fn each_example_has_its_lint_at_its_comment_and_only_on_request() {
    for lint in Lint::all() {
        let (path, name) = (example(lint), lint.name());
        let text = std::fs::read_to_string(&path).unwrap();
        let found = |compiler: Compiler, text: &str| {
            let warnings = compiler.compile_str(path.to_str().unwrap(), text).unwrap().warnings().to_vec();
            Vec::from_iter(warnings.iter().map(|own| (own.code, own.location.as_ref().unwrap().line as usize)))
        };
        let (index, line) = text.lines().enumerate().find(|(_, line)| line.contains("//")).unwrap();
        assert_eq!(found(all(), &text), [(lint.code(), index + 1)], "{name}");
        assert_eq!(found(compiler().lint(lint, true), &text), [(lint.code(), index + 1)], "{name}");
        assert_eq!([found(compiler(), &text), found(all().lint(lint, false), &text)], [[], []], "{name}");
        let allowing = |name: &str| text.replace(line, &format!("#pragma lint allow(unknown, {name})\n{line}"));
        assert_eq!([found(all(), &allowing(&name)).len(), found(all(), &allowing("other")).len()], [0, 1], "{name}");
    }
}

const KERNEL: &str = "#version 460
#extension GL_KHR_memory_scope_semantics : require
#extension GL_KHR_shader_subgroup_arithmetic : require
#extension GL_KHR_shader_subgroup_ballot : require
#extension GL_KHR_shader_subgroup_vote : require
#extension GL_KHR_cooperative_matrix : require
#extension GL_EXT_nonuniform_qualifier : require
layout(local_size_x = 256) in;
layout(binding = 0) buffer Data { uint data[]; };
layout(binding = 1) coherent buffer Flags { uint flag; };
layout(binding = 2) buffer Many { uint one; } many[];
layout(push_constant) uniform Push { uint count; };
shared uint tile[256], total;
#define id gl_LocalInvocationIndex
#define Matrix coopmat<float, gl_ScopeSubgroup, 16, 16, gl_MatrixUseAccumulator>
#define STORE coopMatStore(Matrix(0), data, 0, 16, 0)
#define REDUCE(sync) tile[id] = data[id]; barrier(); \\
    for (uint s = 128; s > 0; s /= 2) { if (id < s) tile[id] += tile[id + s]; sync; }
void wait() { barrier(); }
void late() { barrier(); if (id > 3) return; data[id] = 1; }
uint early(uint x) { if (x > 3) return 1; return 2; }
";

fn parallel_lints(name: &str, text: &str) -> Vec<Diagnostic> {
    let module = all().compile_str(name, text).unwrap();
    module.warnings().iter().filter(|own| own.code >= glslc_rs::code::DIVERGENT_BARRIER).cloned().collect()
}

fn names(diagnostics: &[Diagnostic]) -> String {
    let name = |own: &Diagnostic| Lint::all().find(|lint| lint.code() == own.code).unwrap().name();
    diagnostics.iter().map(name).collect::<Vec<_>>().join(" ")
}

#[test]
fn kernels_are_told_from_their_sound_twins() {
    let cases = [
        ("divergent-barrier", "if (id < 8) wait();", "if (count < 8) wait();"),
        ("divergent-barrier", "if (early(id) == 1) barrier();", "data[id] = early(id); barrier();"),
        (
            "divergent-barrier",
            "if (gl_GlobalInvocationID.x == 0) barrier();",
            "if (gl_GlobalInvocationID.y == 0) barrier();",
        ),
        ("divergent-barrier", "if (subgroupAny(id > 7)) barrier();", "if (tile[0] > 7) barrier();"),
        (
            "divergent-barrier",
            "if (atomicAdd(total, 1) == 0) barrier();",
            "if (atomicAdd(total, 1) == 0) data[0] = 1; barrier();",
        ),
        (
            "divergent-barrier",
            "for (uint i = id; i < count; i += 256) barrier();",
            "for (uint i = id; i < count + id; i += 256) barrier();",
        ),
        (
            "divergent-barrier",
            "for (uint i = 0; i < 4; i++) { barrier(); if (i == id) break; }",
            "for (uint i = 0; i < 4; i++) { barrier(); if (i == id) continue; data[i] = 0; }",
        ),
        (
            "divergent-barrier",
            "uint n = 0; while (data[n] != id) n++; if (n > 2) barrier();",
            "uint n = 0; while (data[n] != 5) n++; if (n > 2) barrier();",
        ),
        (
            "divergent-barrier",
            "switch (id) { case 0: return; } barrier();",
            "switch (id) { case 0: data[0] = 1; break; } barrier();",
        ),
        ("divergent-barrier", "if (id > 3) return; late();", "late(); late();"),
        (
            "divergent-barrier",
            "if (count > 3) { if (id > 3) return; } barrier();",
            "if (count > 3) { if (id > 3) return; } else barrier();",
        ),
        (
            "divergent-barrier",
            "switch (count) { case 0: if (id > 3) break; case 1: barrier(); }",
            "switch (count) { case 0: barrier(); if (id > 3) break; data[0] = 1; break; case 1: barrier(); }",
        ),
        (
            "divergent-barrier",
            "for (uint i = id; i < 1000; i += 256) barrier();",
            "for (uint i = id; i < count / 256 * 256; i += 256) barrier();",
        ),
        ("divergent-barrier", "for (uint i = id; i < 1024; i += 128) barrier();", "if (id < 256) barrier();"),
        (
            "divergent-barrier",
            "if (gl_GlobalInvocationID.x / 128 < count) barrier();",
            "if (gl_GlobalInvocationID.x / 256 < count) barrier();",
        ),
        (
            "shared-race",
            "tile[id] = 1; if (id == 0) for (uint i = 0; i < 256; i++) data[i] = tile[i];",
            "tile[id] = 1; if (id == 0) for (uint i = 0; i < 1; i++) data[i] = tile[i];",
        ),
        (
            "shared-race",
            "if (any(greaterThan(gl_LocalInvocationID.xy, uvec2(7)))) return; tile[id] = 1; data[id] = tile[clamp(id + 1, 0, 9)];",
            "if (any(greaterThan(gl_LocalInvocationID.xy, uvec2(7)))) return; tile[id] = 1; data[id] = tile[clamp(id + 8, 0, 9)];",
        ),
        (
            "shared-race",
            "if (id % 32 > 0) tile[id] += subgroupBroadcast(tile[id - 1], 2);",
            "if (id % 32 > 0) tile[id] += subgroupBroadcast(tile[id - 1], 1);",
        ),
        ("divergent-barrier", "if (id % 2 == 0) STORE;", "if (gl_SubgroupID == 0 || id / 32 == 1) STORE;"),
        ("shared-race", "REDUCE(;)", "REDUCE(barrier())"),
        (
            "shared-race",
            "if (id == 0) total = 0; atomicAdd(total, 1);",
            "if (id == 0) total = 0; barrier(); atomicAdd(total, 1);",
        ),
        ("shared-race", "atomicAdd(total, id); data[id] = total;", "total = count; data[id] = total;"),
        (
            "shared-race",
            "tile[id] = 1; memoryBarrierShared(); data[id] = tile[0];",
            "if (id == 0) { tile[0] = 1; data[0] = tile[0]; }",
        ),
        (
            "shared-race",
            "for (uint i = 0; i < count; i++) { tile[id] = i; barrier(); data[i] += tile[255 - id]; }",
            "for (uint i = 0; i < count; i++) { tile[id] = i; barrier(); data[i] += tile[255 - id]; barrier(); }",
        ),
        (
            "shared-race",
            "if (id < 9) tile[id] = 1; else data[id] = tile[0];",
            "if (count < 9) tile[id] = 1; else data[id] = tile[0];",
        ),
        (
            "divergent-index",
            "many[id].one = 1;",
            "many[gl_WorkGroupID.x].one = many[subgroupBroadcastFirst(id)].one + many[nonuniformEXT(id)].one;",
        ),
        (
            "divergent-lane",
            "data[id] = subgroupBroadcast(id, subgroupExclusiveAdd(1));",
            "data[id] = subgroupBroadcast(id, subgroupMin(id));",
        ),
        (
            "stale-spin",
            "uint seen = data[0]; while (seen == 0) seen = data[0];",
            "uint i = 0; while (data[i] == 0) i++; flag = i;",
        ),
        (
            "stale-spin",
            "do { if (data[count] > 0) break; } while (true);",
            "while (flag == 0) {} while (atomicOr(data[0], 0) == 0) {}",
        ),
        (
            "narrow-scope",
            "tile[id] = 1; subgroupBarrier(); data[id] = tile[255 - id];",
            "tile[id] = 1; subgroupBarrier(); data[id] = tile[id ^ 1];",
        ),
        (
            "narrow-scope",
            "data[id] = 1; barrier(); tile[id] = data[255 - id];",
            "data[id] = 1; memoryBarrierBuffer(); barrier(); tile[id] = data[255 - id];",
        ),
        (
            "narrow-scope",
            "atomicAdd(flag, gl_WorkGroupID.x, gl_ScopeWorkgroup, 0, 0);",
            "atomicAdd(data[gl_WorkGroupID.x], 1, gl_ScopeWorkgroup, 0, 0);",
        ),
        (
            "narrow-scope",
            "data[id] = 1; atomicStore(flag, 1, gl_ScopeDevice, gl_StorageSemanticsShared, gl_SemanticsRelease);",
            "data[id] = 1; atomicStore(flag, 1, gl_ScopeDevice, gl_StorageSemanticsBuffer, gl_SemanticsRelease);",
        ),
    ];
    let found = |body: &str| names(&parallel_lints("a.comp", &format!("{KERNEL}void main() {{ {body} }}")));
    let wrong = cases.map(|(lint, hazard, sound)| [(hazard, lint), (sound, "")]).into_iter().flatten();
    assert_eq!(
        Vec::from_iter(wrong.filter(|&(body, lint)| found(body) != lint).map(|(body, _)| (body, found(body)))),
        []
    );
}

#[test]
fn a_derivative_needs_only_its_operand_from_everyone() {
    let found = |body: &str| {
        let head = "#version 450\nlayout(location = 0) in vec2 p; layout(location = 1) flat in int k; layout(location = 0) out vec2 o;";
        names(&parallel_lints("a.frag", &format!("{head} void main() {{ {body} }}")))
    };
    assert_eq!(found("if (p.x < 0) return; o = fwidth(p * p);"), "divergent-derivative");
    assert_eq!(found("vec2 q = p * p; if (p.x < 0) o = fwidth(q.yx) + dFdx(p);"), "");
    assert_eq!(found("if (k < 0) o = fwidth(p * p);"), "");
}

#[test]
fn a_flat_index_is_doubted_only_in_an_array_without_a_size() {
    let found = |size: &str, index: &str| {
        let text = format!(
            "#version 450\n#extension GL_EXT_nonuniform_qualifier : require
            layout(location = 0) flat in int k; layout(binding = 0) uniform sampler2D maps[{size}];
            void main() {{ gl_FragDepth = texelFetch(maps[{index}], ivec2(0), 0).x; }}"
        );
        parallel_lints("a.frag", &text).len()
    };
    assert_eq!(
        [found("", "k"), found("4", "k"), found("4", "gl_PrimitiveID"), found("4", "k + int(gl_FragCoord.x)")],
        [1, 0, 1, 1]
    );
}

#[test]
fn a_warning_shows_the_source_the_branch_and_the_call_and_can_be_allowed_there() {
    let text = |pragma: &str| {
        format!("{KERNEL}void main() {{\nif (id < 8) {{\n{pragma}\nwait();\n}}\nif (id > 9) barrier();\n}}")
    };
    let labels =
        Vec::from_iter(parallel_lints("a.comp", &text(""))[0].labels.iter().map(|label| label.message.clone()));
    assert_eq!(
        labels,
        ["`gl_LocalInvocationIndex` differs between invocations", "so they part ways here", "in this call"]
    );
    assert_eq!(
        ["", "#pragma lint allow(divergent-barrier)"].map(|pragma| parallel_lints("a.comp", &text(pragma)).len()),
        [2, 1]
    );
}

#[test]
fn hlsl_and_slang_get_the_same_lints() {
    let text = "RWStructuredBuffer<uint> data; Texture2D<uint> maps[4]; groupshared uint tile[64];
        [shader(\"compute\")] [numthreads(64, 1, 1)] void main(uint3 id : SV_GroupThreadID) {
            tile[id.x] = maps[id.x % 4].Load(0) + maps[NonUniformResourceIndex(id.x % 2)].Load(0);
            data[id.x] = tile[63 - id.x];
            if (id.y == 0) GroupMemoryBarrierWithGroupSync();
            if (id.x == 0) GroupMemoryBarrierWithGroupSync();
        }";
    for name in ["a.hlsl", "a.slang"] {
        let found = parallel_lints(name, text);
        assert_eq!(names(&found), "divergent-index shared-race divergent-barrier");
        assert_eq!(Vec::from_iter(found.iter().map(|own| own.location.as_ref().unwrap().line)), [3, 4, 6]);
    }
}

#[test]
fn flags_choose_lints_by_name_also_for_a_check() {
    let text = std::fs::read_to_string(example(Lint::from_name("shared-race").unwrap())).unwrap();
    let folder = Folder::with(&[("a.comp", &text)]);
    assert!(folder.fail("--check -Wshared-race -Werror a.comp").contains("[E0906]"));
    folder.succeed("-Wno-shared-race -Wall -Werror a.comp");
    assert!(folder.fail("-Wshared-races a.comp").contains("shared-race, "));
}
