//! Links the release binary statically where that works, because loading the C library takes far longer than
//! compiling a small shader. The library is not affected.
//!
//! `-C target-feature=+crt-static` would do the same, but Cargo cannot give it to one target alone.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs, io};

/// What rustc links with on glibc.
const SYSTEM_LIBRARIES: [&str; 7] = ["gcc_s", "util", "rt", "pthread", "m", "dl", "c"];

/// Uses the parts of the runtime that static linking could break: threads and unwinding.
const PROBE: &str = "fn main() { assert!(std::thread::spawn(|| panic!()).join().is_err()) }";

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=build.rs");
    if !is_plain_release() {
        return Ok(());
    }
    // The linker searches this folder first, and there each library is a script that names the static archives.
    let folder = PathBuf::from(variable("OUT_DIR"));
    let script = format!("GROUP({})", ["libc.a", "libm.a", "libgcc.a", "libgcc_eh.a"].map(quoted_path).join(" "));
    for name in SYSTEM_LIBRARIES {
        fs::write(folder.join(format!("lib{name}.a")), &script)?;
    }
    let arguments = [format!("-L{}", folder.display()), "-static".to_owned(), "-no-pie".to_owned()];
    if probe_runs(&folder, &arguments)? {
        arguments.iter().for_each(|argument| println!("cargo::rustc-link-arg-bins={argument}"));
    }
    Ok(())
}

fn variable(name: &str) -> String {
    env::var(name).unwrap_or_default()
}

/// Whether this builds the binary natively for glibc. Whoever sets flags or a linker gets just those.
fn is_plain_release() -> bool {
    variable("CARGO_FEATURE_CLI") == "1"
        && variable("PROFILE") == "release"
        && variable("TARGET") == variable("HOST")
        && variable("TARGET").ends_with("-linux-gnu")
        && variable("RUSTC_LINKER").is_empty()
        && variable("CARGO_ENCODED_RUSTFLAGS").is_empty()
}

/// A wrong answer only makes the probe fail.
fn quoted_path(archive: &str) -> String {
    let answer = Command::new("cc").arg(format!("-print-file-name={archive}")).output();
    let path = answer.map(|answer| String::from_utf8_lossy(&answer.stdout).trim().to_owned()).unwrap_or_default();
    format!("\"{}\"", if path.starts_with('/') { &path } else { "/absent" })
}

fn probe_runs(folder: &Path, link_arguments: &[String]) -> io::Result<bool> {
    let (source, program) = (folder.join("probe.rs"), folder.join("probe"));
    fs::write(&source, PROBE)?;
    let succeeds = |command: &mut Command| command.output().is_ok_and(|outcome| outcome.status.success());
    let flags = link_arguments.iter().map(|argument| format!("-Clink-arg={argument}"));
    Ok(succeeds(Command::new(variable("RUSTC")).arg(&source).arg("-o").arg(&program).args(flags))
        && succeeds(&mut Command::new(&program)))
}
