//! No text makes the front end for HLSL and Slang panic, hang, or build IR that fails the verifier.

#![no_main]

use glslc_rs::{Colors, Compiler, DebugInfo, Language, MemoryIncluder, Optimization, Stage, Target};

/// What the shaders in `testdata/run` include or import, so that they reach the checker as a corpus.
const FILES: [(&str, &str); 2] = [
    ("buffers.hlsl", include_str!("../../../testdata/run/hlsl/buffers.hlsl")),
    ("buffers.slang", include_str!("../../../testdata/run/slang/buffers.slang")),
];
/// The first of these stages that accepts a shader ends its run. With none, the shader's attributes choose.
const STAGES: [Option<Stage>; 4] = [None, Some(Stage::Fragment), Some(Stage::Vertex), Some(Stage::RayGeneration)];

libfuzzer_sys::fuzz_target!(|text: &[u8]| {
    let files = FILES.into_iter().fold(MemoryIncluder::new(), |files, (name, text)| files.file(name, text));
    let base = Compiler::new().target(Target::Vulkan1_3).includer(files).reflect(true);
    let compiler = match text.len() % 3 {
        0 => base,
        1 => base.optimization(Optimization::Speed).hlsl_16bit_types(true),
        _ => base.debug_info(DebugInfo::NonSemantic),
    };
    for language in [Language::Hlsl, Language::Slang] {
        compile(compiler.clone().language(language), text);
    }
});

fn compile(compiler: Compiler, text: &[u8]) {
    for stage in STAGES {
        let compiler = stage.into_iter().fold(compiler.clone(), Compiler::stage);
        match compiler.compile_str("fuzz", text) {
            Ok(_) => break,
            Err(error) => assert!(!error.render(Colors::Plain).contains("]: internal compiler error"), "{error}"),
        }
    }
}
