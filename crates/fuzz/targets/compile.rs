//! No text makes the compiler panic, hang, or build IR that fails the verifier.

#![no_main]

use glslc_rs::{Colors, Compiler, DebugInfo, MemoryIncluder, Optimization, Stage, Target};

/// The first of these stages that accepts a shader ends its run.
const STAGES: [Stage; 5] = [Stage::Compute, Stage::Fragment, Stage::Vertex, Stage::Mesh, Stage::RayGeneration];

libfuzzer_sys::fuzz_target!(|text: &[u8]| {
    let base = Compiler::new().target(Target::Vulkan1_3).includer(MemoryIncluder::new()).reflect(true);
    let compiler = match text.len() % 3 {
        0 => base,
        1 => base.optimization(Optimization::Speed),
        _ => base.debug_info(DebugInfo::NonSemantic),
    };
    for stage in STAGES {
        match compiler.clone().default_stage(stage).compile_str("fuzz.glsl", text) {
            Ok(_) => break,
            Err(error) => assert!(!error.render(Colors::Plain).contains("]: internal compiler error"), "{error}"),
        }
    }
});
