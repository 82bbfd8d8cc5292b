//! No text makes the preprocessor panic or hang, even if it includes itself.

#![no_main]

use glslc_rs::{Colors, Compiler, MemoryIncluder};

libfuzzer_sys::fuzz_target!(|text: &[u8]| {
    let compiler = Compiler::new().includer(MemoryIncluder::new().file("self", text));
    if let Err(error) = compiler.preprocess_str("fuzz.comp", text) {
        error.render(Colors::Plain);
    }
});
