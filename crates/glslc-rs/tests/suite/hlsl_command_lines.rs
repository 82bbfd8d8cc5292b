//! HLSL and Slang on the command lines of glslc, glslangValidator, dxc and slangc.

use crate::claims::assert_facts;
use crate::folder::Folder;

/// Both languages read this.
const SHADERS: &str = "
    #ifndef SCALE
    #define SCALE 1
    #endif
    cbuffer Frame : register(b1) { float2x2 turn; float spread[2]; float tail; half small; };
    Texture2D picture : register(t2);
    SamplerState smooth : register(s3);
    RWStructuredBuffer<float3> marks : register(u4, space1);
    float gain;
    float4 place(uint id : SV_VertexID, uint instance : SV_InstanceID) : SV_Position { return id + instance; }
    float4 blend(float2 unused : A, float4 color : B) : SV_Target { return color * color + color; }
    float4 shade(float4 at : SV_Position) : SV_Target {
        marks[SCALE] = SCALE;
        return picture.Sample(smooth, mul(turn, at.xw)) * gain;
    }";
const IMPORTER: &str = "import lib.outer;\n#include \"size.h\"\n[numthreads(SIZE, 1, 1)] void main() { outer(); }";
const UNBOUND: &str = "
    RWStructuredBuffer<float4> marks; Texture2D picture; Sampler2D combined; Texture2D second; float gain;
    #ifndef SIGN
    #define SIGN -
    #endif
    [numthreads(1, 1, 1)] void main() {
        marks[0] = picture.Load(0) + second.Load(0) + combined.SampleLevel(0, 0) + gain;
        marks[1] = SIGN 2;
    }";
const FILES: [(&str, &str); 9] = [
    ("unbound.slang", UNBOUND),
    ("a.hlsl", SHADERS),
    ("a.slang", SHADERS),
    ("a.frag", SHADERS),
    ("importer.slang", IMPORTER),
    ("includer.hlsl", "#include \"size.h\"\n[numthreads(SIZE, 1, 1)] void main() {}"),
    ("headers/size.h", "#define SIZE 8"),
    ("lib/outer.slang", "import inner;\nvoid outer() { inner(); }"),
    ("lib/inner.slang", "void inner() {}"),
];

/// Runs a tool once for each row, with the row's flags after `common`, and checks the facts of the file `out`.
#[track_caller]
fn assert_modules(tool: &str, common: &str, rows: &[(&str, &[&str])]) {
    for (flags, patterns) in rows {
        let folder = Folder::with(&FILES);
        let output = folder.run_named(tool, &format!("{common} {flags}"));
        assert!(output.status.success(), "{flags}: {}", String::from_utf8_lossy(&output.stderr));
        assert_facts(&folder.read("out"), patterns);
    }
}

/// Each row has flags, and words of the message that refuses them.
#[track_caller]
fn assert_refusals(tool: &str, rows: &[(&str, &str)]) {
    for (flags, words) in rows {
        let output = Folder::with(&FILES).run_named(tool, flags);
        let message = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.code() == Some(1) && message.contains(words), "{flags}: {message}");
    }
}

#[test]
fn glslc_takes_the_language_from_the_ending_or_from_x() {
    // Only Slang renames its entry point.
    let rows: [(&str, &[&str]); 5] = [
        ("a.hlsl", &["EntryPoint(Fragment, _, shade)"]),
        ("a.slang", &["EntryPoint(Fragment, _, main)"]),
        ("-x hlsl a.frag", &["EntryPoint(Fragment, _, shade)"]),
        ("-xslang a.frag", &["EntryPoint(Fragment, _, main)"]),
        ("-x hlsl a.slang", &["EntryPoint(Fragment, _, shade)"]),
    ];
    assert_modules("glslc", "-o out -fshader-stage=frag -fentry-point=shade", &rows);
    assert_refusals("glslc", &[("-fentry-point=shade a.hlsl", "stage is unknown"), ("-xhlsl a.frag", "`main`")]);
}

#[test]
fn glslc_reads_its_flags_for_hlsl() {
    let rows: [(&str, &[&str]); 6] = [
        ("-fhlsl-iomap -fhlsl-offsets -fhlsl_functionality1", &["picture [Binding 2,", "small [...]: f32"]),
        ("-fhlsl-16bit-types", &["small [...]: f16"]),
        ("-ftexture-binding-base 10 -fsampler-binding-base 20", &["picture [Binding 12,", "smooth [Binding 23,"]),
        ("-fcbuffer-binding-base 30 -fuav-binding-base 40", &["Frame [Binding 31,", "marks [Binding 44,"]),
        ("-ftexture-binding-base vert 10", &["picture [Binding 2,"]),
        ("-fresource-set-binding t2 5 6 s3 7 8", &["picture [Binding 6, DescriptorSet 5]", "smooth [Binding 8,"]),
    ];
    assert_modules("glslc", "-o out -fshader-stage=frag -fentry-point=shade a.hlsl", &rows);
}

#[test]
fn glslang_reads_hlsl_after_d() {
    let rows: [(&str, &[&str]); 5] = [
        ("-D -e shade a.frag", &["EntryPoint(Fragment, _, shade)"]),
        ("-D -S vert -e place a.hlsl", &["EntryPoint(Vertex, _, place)"]),
        ("-D -e main --source-entrypoint shade a.frag", &["EntryPoint(Fragment, _, main)"]),
        ("-D -DSCALE=3 -e shade --hlsl-enable-16bit-types a.frag", &["marks...[3] = (3, 3, 3)", "small [...]: f16"]),
        ("-D -e shade --stb 10 --suavb 40 a.frag", &["picture [Binding 12,", "marks [Binding 44,"]),
    ];
    assert_modules("glslangValidator", "-V -o out", &rows);
}

#[test]
fn dxc_reads_the_flags_for_bindings_and_layouts() {
    let rows: [(&str, &[&str]); 10] = [
        (
            "-Zpc",
            &[
                "$Globals [Binding 0,",
                "turn [MatrixStride 16, Offset 0, RowMajor]",
                "tail [Offset 64]",
                "f32x3> [ArrayStride 16]",
            ],
        ),
        ("-Zpr", &["turn [ColMajor"]),
        ("-fvk-use-dx-layout", &["tail [Offset 52]", "f32x3> [ArrayStride 12]"]),
        ("-fvk-use-scalar-layout", &["tail [Offset 24]", "f32x3> [ArrayStride 12]"]),
        ("-enable-16bit-types -D SCALE=3", &["small [...]: f16", "marks...[3] = (3, 3, 3)"]),
        ("-fvk-t-shift 10 0 -fvk-u-shift 20 0", &["picture [Binding 12,", "marks [Binding 4,"]),
        ("-fvk-u-shift 20 all -fvk-b-shift 30 0", &["marks [Binding 24, DescriptorSet 1]", "Frame [Binding 31,"]),
        ("-fvk-bind-globals 7 8", &["$Globals [Binding 7, DescriptorSet 8]"]),
        ("-fvk-bind-register u4 1 5 6", &["marks [Binding 5, DescriptorSet 6]"]),
        ("-auto-binding-space 3", &["$Globals [Binding 0, DescriptorSet 3]"]),
    ];
    assert_modules("dxc", "-spirv -Od -T ps_6_2 -E shade a.hlsl -Fo out", &rows);
}

#[test]
fn dxc_reads_the_flags_for_stages_and_targets() {
    let rows: [(&str, &[&str]); 9] = [
        ("-T ps_6_0 -E blend", &["!unused"]),
        ("-T ps_6_0 -E blend -fspv-preserve-interface", &["unused [Location 0]"]),
        ("-T vs_6_0 -E place", &["EntryPoint(Vertex, _, place)", "SPIR-V 1.0", "!BuiltIn Base", "!Binding"]),
        ("/Tvs_6_0 /Eplace -fspv-entrypoint-name=start", &["EntryPoint(Vertex, _, start)"]),
        ("-T vs_6_0 -E place -fspv-target-env=vulkan1.3", &["SPIR-V 1.6"]),
        ("-T vs_6_0 -E place -fspv-target-env=vulkan1.1spirv1.4", &["SPIR-V 1.4"]),
        ("-T vs_6_0 -E place -fspv-preserve-bindings", &["[Binding 2, DescriptorSet 0]"]),
        ("-T vs_6_0 -E place -fvk-support-nonzero-base-vertex", &["BuiltIn BaseVertex", "!BuiltIn BaseInstance"]),
        ("-T vs_6_0 -E place -fvk-support-nonzero-base-instance", &["BuiltIn BaseInstance", "!BuiltIn BaseVertex"]),
    ];
    assert_modules("dxc", "-spirv a.hlsl -Fo out", &rows);
}

#[test]
fn the_flags_of_dxc_for_debugging_add_up() {
    let folder = Folder::with(&FILES);
    let module = |flags| folder.run_named("dxc", &format!("-spirv -T vs_6_0 -E place a.hlsl {flags}")).stdout;
    let full = module("-fspv-debug=vulkan-with-source");
    assert!(String::from_utf8_lossy(&full).contains("NonSemantic.Shader.DebugInfo.100"));
    assert_eq!(module("-fspv-debug=vulkan-with-source -Zi -fspv-debug=line"), full);
    assert_eq!(module("-Zi -fspv-debug=vulkan-with-source -fspv-debug=vulkan"), full);
}

#[test]
fn dxc_writes_each_output_that_it_is_asked_for() {
    let folder = Folder::with(&FILES);
    let output = folder.run_named("dxc", "-spirv -T cs_6_0 -I headers includer.hlsl -Fo out -Fc text -Fh h -Vn code");
    assert!(output.status.success(), "{output:?}");
    assert_facts(&folder.read("out"), &["ExecutionMode(LocalSize, 8, 1, 1)"]);
    assert!(String::from_utf8(folder.read("text")).unwrap().contains("LocalSize 8 1 1"));
    let header: String = String::from_utf8(folder.read("h")).unwrap().split_whitespace().collect();
    assert!(header.contains("unsignedcharcode[]={0x03,0x02,0x23,0x07,"), "{header}");

    assert!(folder.run_named("dxc", "-P -Fi flat -I headers includer.hlsl").status.success());
    assert!(String::from_utf8(folder.read("flat")).unwrap().contains("numthreads(8"));
}

#[test]
fn macros_tell_hlsl_its_stage_and_shader_model() {
    let stages = ["VERTEX", "HULL", "DOMAIN", "GEOMETRY", "PIXEL", "COMPUTE", "AMPLIFICATION", "MESH", "LIBRARY"];
    let test = |name| format!("#if __SHADER_TARGET_STAGE == __SHADER_STAGE_{name}\n{name}\n#endif\n");
    let model = "#ifdef __SHADER_TARGET_MAJOR\n__SHADER_TARGET_MAJOR __SHADER_TARGET_MINOR\n#endif\n";
    let text = stages.map(test).concat() + model;
    let folder = Folder::with(&[("a.hlsl", &text), ("a.vert.hlsl", &text)]);
    let words = |tool, flags: &str| {
        let text = String::from_utf8(folder.run_named(tool, flags).stdout).unwrap();
        Vec::from_iter(text.lines().filter(|line| !line.starts_with('#')).flat_map(str::split_whitespace)).join(" ")
    };
    for (kind, stage) in ["vs", "hs", "ds", "gs", "ps", "cs", "as", "ms", "lib"].into_iter().zip(stages) {
        assert_eq!(words("dxc", &format!("-P -T {kind}_6_7 a.hlsl")), format!("{stage} 6 7"));
    }
    let others = ["-E -fshader-stage=frag a.hlsl", "-E a.vert.hlsl", "-E -fshader-stage=rgen a.hlsl", "-E a.hlsl"];
    assert_eq!(others.map(|flags| words("glslc", flags)), ["PIXEL", "VERTEX", "LIBRARY", "LIBRARY"]);
}

#[test]
fn slangc_reads_its_flags() {
    let rows: [(&str, &[&str]); 7] = [
        ("-entry place -stage vertex", &["EntryPoint(Vertex, _, main)", "SPIR-V 1.5", "BuiltIn BaseVertex"]),
        ("-entry place -stage vertex -fvk-use-entrypoint-name", &["EntryPoint(Vertex, _, place)"]),
        ("-entry place -stage vertex -profile glsl_450+spirv_1_4", &["SPIR-V 1.4"]),
        (
            "-entry shade -stage fragment -matrix-layout-column-major",
            &["turn [MatrixStride 16, Offset 0, RowMajor]", "small [...]: f16"],
        ),
        ("-entry shade -stage pixel -matrix-layout-row-major", &["turn [ColMajor"]),
        ("-entry shade -stage fragment -force-glsl-scalar-layout", &["tail [Offset 24]"]),
        (
            "-entry shade -stage fragment -DSCALE=3 -fvk-t-shift 10 0",
            &["marks...[3] = (3, 3, 3)", "picture [Binding 12,"],
        ),
    ];
    assert_modules("slangc", "a.slang -O0 -target spirv -o out", &rows);
}

#[test]
fn slangc_takes_the_stage_and_the_version_from_profiles_and_capabilities() {
    let rows: [(&str, &[&str]); 6] = [
        ("-profile vs_6_0", &["EntryPoint(Vertex, _, main)"]),
        ("-stage vertex -profile spirv_1_3", &["SPIR-V 1.3"]),
        ("-stage vertex -capability spirv_1_3", &["SPIR-V 1.5"]),
        ("-stage vertex -capability spirv_latest", &["SPIR-V 1.6"]),
        ("-stage vertex -profile spirv_1_6 -capability spirv_1_4", &["SPIR-V 1.6"]),
        ("-stage vertex -capability spirv_1_4 -profile glsl_450", &["SPIR-V 1.4"]),
    ];
    assert_modules("slangc", "a.slang -entry place -target spirv -o out", &rows);
}

#[test]
fn slangc_shifts_automatic_bindings_and_defines_empty_macros() {
    let rows: [(&str, &[&str]); 3] = [
        ("-fvk-t-shift 20 0", &["picture [Binding 20,", "second [Binding 21,", "combined [Binding 2,"]),
        ("-fvk-b-shift 10 all -fvk-u-shift 30 0", &["$Globals [Binding 10,", "marks [Binding 30,"]),
        ("-DSIGN", &["marks...[1] = (2, 2, 2, 2)"]),
    ];
    assert_modules("slangc", "unbound.slang -stage compute -O0 -target spirv -o out", &rows);
}

#[test]
fn a_list_of_slangcs_warnings_does_not_undo_all() {
    let folder = Folder::with(&[("a.slang", "#warning careful\n[numthreads(1, 1, 1)] void main() {}")]);
    let succeeds = |flags| {
        folder.run_named("slangc", &format!("a.slang -stage compute -target spirv-asm {flags}")).status.success()
    };
    assert_eq!(["-warnings-as-errors 1", "-warnings-as-errors all -warnings-as-errors 1"].map(succeeds), [true, false]);
}

#[test]
fn slangc_takes_a_dash_for_the_standard_input() {
    let output = Folder::with(&[]).run_named("slangc", "- -entry absent -stage compute -target spirv-asm");
    let message = String::from_utf8(output.stderr).unwrap();
    assert!(message.starts_with("<stdin>") && message.contains("`absent`"), "{message}");
}

#[test]
fn slangc_can_make_all_arithmetic_on_floats_precise() {
    let folder = Folder::with(&FILES);
    let count = |flags: &&str| {
        let output = folder.run_named("slangc", &format!("a.slang -target spirv-asm {flags}"));
        assert!(output.status.success(), "{output:?}");
        String::from_utf8(output.stdout).unwrap().matches("NoContraction").count()
    };
    let rows = [
        "-entry blend -stage pixel -fp-mode precise",
        "-entry blend -stage pixel -fp-mode fast",
        "-entry place -stage vertex -fp-mode precise",
    ];
    assert_eq!(rows.each_ref().map(count), [2, 0, 0]);
}

#[test]
fn other_targets_are_refused() {
    let dxc = [
        ("-T ps_6_0 -E shade a.hlsl", "no DXIL"),
        ("-spirv -E shade a.hlsl", "`-T`"),
        ("-spirv -T rootsig_1_1 a.hlsl", "a profile"),
        ("-spirv -T ps_6_0 -E shade -fspv-target-env=opengl a.hlsl", "vulkan1.0"),
    ];
    assert_refusals("dxc", &dxc);
    let slangc = [
        ("a.slang -entry shade -stage fragment -target metal", "only SPIR-V"),
        ("a.slang -entry shade -stage fragment -o out.dxil", "only SPIR-V"),
        ("a.slang -entry place -entry shade -target spirv", "one entry point"),
    ];
    assert_refusals("slangc", &slangc);
}

#[test]
fn a_depfile_lists_includes_and_imports() {
    let imported = ["headers/size.h", "importer.slang", "lib/inner.slang", "lib/outer.slang", "out:"];
    let rows: [(&str, &str, &[&str]); 4] = [
        ("glslc", "importer.slang -MD -MF rule -o out", &imported),
        ("slangc", "importer.slang -target spirv -depfile rule -o out", &imported),
        ("glslc", "includer.hlsl -MD -MF rule -o out", &["headers/size.h", "includer.hlsl", "out:"]),
        ("dxc", "-spirv -T cs_6_0 includer.hlsl -MD -MF rule -Fo out", &["headers/size.h", "includer.hlsl", "out:"]),
    ];
    for (tool, flags, expected) in rows {
        let folder = Folder::with(&FILES);
        assert!(folder.run_named(tool, &format!("-I headers {flags}")).status.success(), "{tool} {flags}");
        let rule = String::from_utf8(folder.read("rule")).unwrap();
        let mut words = Vec::from_iter(rule.split_whitespace());
        words.sort_unstable();
        assert_eq!(words, expected, "{tool} {flags}");
    }
}
