//! Links the binary so that it starts quickly: loading it takes far longer than compiling a small shader.
//! The library is not affected.

use std::env;
use std::path::Path;
use std::process::Command;

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    if !is_plain_gnu_build() {
        return;
    }
    // At a fixed address, no page of the binary has to be copied in order to relocate its pointers.
    println!("cargo::rustc-link-arg-bins=-no-pie");
    // With its own copy of the unwinder, it does not load `libgcc_s`.
    if has_static_unwinder() {
        println!("cargo::rustc-link-arg-bins=-Wl,--push-state,--whole-archive,-lgcc_eh,--pop-state");
    }
}

/// Whether this is a native, dynamically linked build for glibc, with the usual linker.
fn is_plain_gnu_build() -> bool {
    let variable = |name| env::var(name).unwrap_or_default();
    variable("TARGET") == variable("HOST")
        && variable("TARGET").ends_with("-linux-gnu")
        && variable("RUSTC_LINKER").is_empty()
        && !variable("CARGO_CFG_TARGET_FEATURE").contains("crt-static")
}

fn has_static_unwinder() -> bool {
    let answer = Command::new("cc").arg("-print-file-name=libgcc_eh.a").output();
    answer.is_ok_and(|answer| Path::new(String::from_utf8_lossy(&answer.stdout).trim()).is_absolute())
}
