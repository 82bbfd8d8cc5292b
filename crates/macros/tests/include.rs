use glslc_rs::{Compiler, Target};
use glslc_rs_macros::include_glsl;

const FILL: &[u32] =
    include_glsl!("tests/shaders/fill.comp", target = "vulkan1.2", include_dir = "tests/shaders", define = "VALUE=7u",);

#[test]
fn the_macro_gives_what_the_library_gives() {
    let compiler = Compiler::new().target(Target::Vulkan1_2).include_dir("tests/shaders").define("VALUE", "7u");
    assert_eq!(FILL, compiler.compile_file("tests/shaders/fill.comp").unwrap().words());
}
