//! The library's options, includes, diagnostics and reflection.

use std::io;

use glslc_rs::reflect::{DescriptorKind, Reflection, Scalar};
use glslc_rs::*;

fn shader(body: &str) -> String {
    format!("#version 450\n{body}\n")
}

fn reflection(compiler: Compiler, name: &str, body: &str) -> Reflection {
    compiler.reflect(true).compile_str(name, shader(body)).unwrap().reflection().unwrap().clone()
}

#[test]
fn errors_show_their_chain_of_includes_and_related_places() {
    let files = MemoryIncluder::new().file("lib/a.h", "#include \"../b.h\"").file("b.h", "\nint x;\n\n\nint x;");
    let error = Compiler::new().includer(files).compile_str("m.comp", shader("#include <lib/a.h>\nvoid main() {}"));
    let error = error.unwrap_err();
    let [diagnostic] = error.diagnostics() else { panic!("{error}") };
    assert!(error.to_string().starts_with("b.h:5:5: error[E0401]: "), "{error}");
    assert_eq!(Vec::from_iter(diagnostic.included_from.iter().map(Location::to_string)), ["lib/a.h:1:2", "m.comp:2:2"]);
    let text = error.render(Colors::Plain);
    assert!(text.contains("2 │ int x;") && text.contains("5 │ int x;") && text.contains("included from m.comp:2"));
    assert!(error.render(Colors::Ansi).contains('\x1b') && !text.contains('\x1b'));
}

#[test]
fn long_lines_are_clipped_at_characters() {
    for shift in 0..3 {
        let comment = format!("/*{}{}*/", "影".repeat(5000), " ".repeat(shift));
        let error = Compiler::new().compile_str("a.comp", shader(&format!("{comment}void main() {{ x; }}{comment}")));
        let text = error.unwrap_err().render(Colors::Plain);
        assert!(text.len() < 1000 && !text.contains('\u{FFFD}'), "{text}");
        assert!(text.contains(&format!("a.comp:2:{}", 5019 + shift)), "{text}");
    }
}

#[test]
fn the_number_of_errors_is_limited() {
    let text = shader(&format!("void main() {{ {} }}", String::from_iter((0..150).map(|n| format!("x{n};")))));
    let errors = |compiler: Compiler| {
        let error = compiler.compile_str("a.comp", &text).unwrap_err();
        error.diagnostics().iter().filter(|diagnostic| diagnostic.severity == Severity::Error).count()
    };
    let compilers = [Compiler::new(), Compiler::new().max_errors(3), Compiler::new().max_errors(0)];
    assert_eq!(compilers.map(errors), [100, 3, 150]);
}

#[test]
fn warnings_can_be_dropped_or_made_errors() {
    let text = shader("#extension GL_EXT_unheard_of : enable\nvoid main() {}");
    let count = |compiler: Compiler| compiler.compile_str("a.comp", &text).ok().map(|module| module.warnings().len());
    let strict = Compiler::new().warnings_as_errors(true);
    assert_eq!([Compiler::new(), strict.clone(), strict.warnings(Warnings::Off)].map(count), [Some(1), None, Some(0)]);
}

#[test]
fn an_includers_error_appears_at_the_directive() {
    let includer = |request: &IncludeRequest| Err(io::Error::other(format!("{} is locked", request.path)));
    let error = Compiler::new().includer(includer).preprocess_str("a", shader("#include <x>")).unwrap_err();
    assert_eq!(error.to_string(), "a:2:2: error[E0106]: cannot include `x`: x is locked");
}

#[test]
fn typographic_quotes_around_a_file_are_named() {
    let error = Compiler::new().compile_str("a.comp", shader("#include “x.h”\nvoid main() { f(); }")).unwrap_err();
    assert!(error.diagnostics().len() == 1 && error.to_string().contains("U+201C"), "{error}");
}

#[test]
fn pragma_once_knows_a_file_by_any_path() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::create_dir(folder.path().join("sub")).unwrap();
    std::fs::write(folder.path().join("a.h"), "#pragma once\nvoid main() {}").unwrap();
    let text = shader("#include <a.h>\n#include <sub/../a.h>");
    Compiler::new().include_dir(folder.path()).compile_str("a.comp", text).unwrap();
}

#[test]
fn a_forced_version_warns_only_if_it_overrides() {
    let compiler = Compiler::new().glsl_version(GlslVersion::from_name("450").unwrap()).preamble("void main() {}");
    let warnings = |text: &str| compiler.compile_str("a.comp", text).unwrap().warnings().len();
    assert_eq!(["", "#version 450 core", "#version 460"].map(warnings), [0, 0, 1]);
}

#[test]
fn limits_are_found_by_name_and_enforced() {
    assert!(Limit::all().all(|limit| Limit::from_name(&limit.name()) == Some(limit)));
    let depth = Limit::from_name("MaxComputeWorkGroupSizeZ").unwrap();
    let text = shader("layout(local_size_z = 65) in; void main() {}");
    assert_eq!(depth.default_value(), 64);
    assert!(Compiler::new().compile_str("a.comp", &text).is_err());
    assert!(Compiler::new().limit(depth, 65).compile_str("a.comp", &text).is_ok());
}

#[test]
fn reflection_gives_descriptors_and_layouts() {
    let body = "struct Light { vec3 position; float power; };
        layout(set = 1, binding = 0) readonly buffer Scene { layout(row_major) mat2x3 m; Light lights[]; };
        layout(binding = 4, r32f) uniform image2D images[2][3];
        layout(push_constant) uniform Push { float a; vec2 b; } push;
        layout(local_size_x_id = 5, local_size_y = 2) in;
        layout(constant_id = 1) const int STEPS = -3;
        void main() { float x = lights[STEPS + 3].power; }";
    let found = reflection(Compiler::new(), "a.comp", body);
    let summary =
        found.bindings.iter().map(|b| (&*b.name, b.set, b.binding, b.kind, b.count, b.is_writable, b.is_used));
    let images = ("images", 0, 4, DescriptorKind::StorageImage, Some(6), true, false);
    assert_eq!(Vec::from_iter(summary), [images, ("Scene", 1, 0, DescriptorKind::StorageBuffer, Some(1), false, true)]);

    let scene = found.bindings[1].block.as_ref().unwrap();
    let [matrix, lights] = &scene.members[..] else { panic!() };
    assert_eq!(matrix.matrix.map(|layout| (layout.stride, layout.is_row_major)), Some((8, true)));
    assert_eq!((scene.size, lights.offset, lights.array[0].length, lights.array[0].stride), (32, 32, None, 16));
    assert_eq!(lights.structure.as_ref().unwrap().members[1].offset, 12);
    assert_eq!(found.push_constants[0].block.size, 16);

    let constants =
        found.specialization_constants.iter().map(|constant| (&*constant.name, constant.id, constant.default));
    assert_eq!(Vec::from_iter(constants), [("STEPS", 1, Scalar::Int(-3)), ("", 5, Scalar::Uint(1))]);
    assert_eq!(found.workgroup_size.unwrap().map(|d| (d.size, d.constant_id)), [(1, Some(5)), (2, None), (1, None)]);
}

#[test]
fn reflection_gives_locations() {
    let body = "layout(location = 2, component = 1) in vec2 uv; layout(location = 0) in mat2 turn;
        out Block { layout(location = 3) vec4 tint; }; void main() { gl_Position = vec4(gl_VertexIndex); }";
    let found = reflection(Compiler::new(), "a.vert", body);
    let all = found.inputs.iter().chain(&found.outputs).map(|v| (&*v.name, &*v.type_name, v.location, v.component));
    assert_eq!(Vec::from_iter(all), [("turn", "mat2", 0, 0), ("uv", "vec2", 2, 1), ("tint", "vec4", 3, 0)]);
}

/// glslang's module for this is invalid, so it cannot be a golden test.
#[test]
fn a_function_is_copied_for_each_image_format() {
    let text = shader(
        "layout(binding = 0, rgba8) uniform image2D color; layout(binding = 1, r32f) uniform image2D depth;
        void clear(writeonly image2D image) { imageStore(image, ivec2(0), vec4(0)); }
        void main() { clear(color); clear(depth); clear(color); }",
    );
    let assembly = Compiler::new().compile_str("a.comp", text).unwrap().disassemble();
    assert_eq!(assembly.matches("OpImageWrite").count(), 2, "{assembly}");
}
