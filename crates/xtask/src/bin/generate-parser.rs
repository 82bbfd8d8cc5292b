//! `generate-parser GRAMMAR FOLDER` writes the grammar's parser into the folder.

use std::error::Error;
use std::path::PathBuf;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<PathBuf> = std::env::args_os().skip(1).map(PathBuf::from).collect();
    let [grammar, folder] = &arguments[..] else { return Err("usage: generate-parser GRAMMAR FOLDER".into()) };
    lalrpop::Configuration::new()
        .emit_comments(false)
        .emit_whitespace(false)
        .force_build(true)
        .log_quiet()
        .set_out_dir(folder)
        .process_file(grammar)
}
