//! A `build.rs` that compiles each shader in a folder. The crate then has
//! `include_bytes!(concat!(env!("OUT_DIR"), "/squares.comp.spv"))`.
//!
//! Try it with `OUT_DIR=target cargo run --example build_script`.

use std::path::{Path, PathBuf};

use glslc_rs::{Compiler, Stage, Target};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let shaders = Path::new(env!("CARGO_MANIFEST_DIR")).join("examples/shaders");
    let out_dir = PathBuf::from(std::env::var_os("OUT_DIR").ok_or("OUT_DIR is not set")?);
    let compiler = Compiler::new().target(Target::Vulkan1_2).define("COUNT", "64");

    println!("cargo::rerun-if-changed={}", shaders.display());
    for entry in std::fs::read_dir(shaders)? {
        let entry = entry?;
        if Stage::from_path(entry.path()).is_none() {
            continue;
        }
        let module = compiler.compile_file(entry.path())?;
        module.files().iter().for_each(|file| println!("cargo::rerun-if-changed={}", file.display()));
        module.warnings().iter().for_each(|warning| println!("cargo::warning={warning}"));
        std::fs::write(out_dir.join(format!("{}.spv", entry.file_name().display())), module.to_bytes())?;
    }
    Ok(())
}
