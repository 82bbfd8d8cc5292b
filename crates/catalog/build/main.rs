//! Compiles `tables/**/*.def` into static Rust tables. `tables/README.md` describes the format.
//!
//! A mistake in a table stops the build with its file and line.

mod declarations;
mod functions;
mod gates;
#[path = "../src/hash.rs"]
mod hash;
mod lowering;
mod output;
mod reader;
mod rules;
mod spv;
mod type_sets;
#[allow(dead_code, reason = "the library uses the rest")]
#[path = "../src/types.rs"]
mod types;
mod variables;

use std::path::PathBuf;

/// Everything that statements refer to by name.
struct Definitions {
    gates: gates::Gates,
    types: type_sets::TypeSets,
    spv: spv::Names,
}

fn main() {
    println!("cargo::rerun-if-changed=tables");
    let statements = reader::read_folder("tables".as_ref());
    let definitions = Definitions {
        gates: gates::Gates::collect(&statements),
        types: type_sets::TypeSets::collect(&statements),
        spv: spv::Names::collect(&statements),
    };
    let mut output = output::Output::new();
    declarations::compile(&statements, &definitions, &mut output);
    variables::compile(&statements, &definitions, &mut output);
    functions::compile(&statements, &definitions, &mut output);
    rules::compile(&statements, &definitions, &mut output);
    let folder = PathBuf::from(std::env::var_os("OUT_DIR").expect("cargo sets OUT_DIR"));
    std::fs::write(folder.join("tables.rs"), output.finish()).expect("OUT_DIR is writable");
}
