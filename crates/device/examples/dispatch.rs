//! Compiles a compute shader at run time, and dispatches it on a Vulkan device. The ash calls are in
//! `src/vulkan.rs`, where `module.words()` becomes the code of a `vk::ShaderModuleCreateInfo`.
//!
//! `cargo run --package device --example dispatch`

use glslc_rs::{Compiler, Target};

const COUNT: usize = 8;
const SHADER: &str = "#version 450
layout(local_size_x = COUNT) in;
layout(binding = 0) writeonly buffer Results { uint squares[]; };
layout(binding = 1) readonly buffer Numbers { uint numbers[]; };

void main() {
    uint number = numbers[gl_LocalInvocationIndex];
    squares[gl_LocalInvocationIndex] = number * number;
}";

fn main() -> anyhow::Result<()> {
    let compiler = Compiler::new().target(Target::Vulkan1_3).define("COUNT", COUNT.to_string());
    let module = compiler.compile_str("squares.comp", SHADER)?;

    let numbers: [u32; COUNT] = [1, 2, 3, 5, 8, 13, 21, 34];
    let results = device::run(module.words(), &numbers)?;
    println!("{numbers:?} squared is {:?}", &results[..COUNT]);
    anyhow::ensure!(results[..COUNT] == numbers.map(|number| number * number), "the device got it wrong");
    Ok(())
}
