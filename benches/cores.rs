//! 1,000 files in one call of the release binary, on one thread and on two.

use std::process::Command;

use anyhow::{Result, ensure};
use glslc_rs_benches::{best_of, compiler, print_row, release_binary, shaders};

const FILES: usize = 1000;

fn main() -> Result<()> {
    let (binary, shaders, folder) = (release_binary()?, shaders()?, tempfile::tempdir()?);
    let mut names = Vec::new();
    for (number, shader) in shaders.iter().cycle().take(FILES).enumerate() {
        let name = format!("{number}.{}", shader.stage.extension());
        std::fs::write(folder.path().join(&name), compiler().preprocess_str(&shader.name, &shader.text)?.text())?;
        names.push(name);
    }
    let time = |threads: &str| {
        let mut command = Command::new(&binary);
        command.current_dir(folder.path()).args(["-c", "-w", "--target-env=vulkan1.3", "-j", threads]).args(&names);
        best_of(10, || {
            ensure!(command.status()?.success(), "the compiler failed");
            Ok(())
        })
    };
    let (one, two) = (time("1")?, time("2")?);
    print_row("one thread", one, FILES, one.max(two));
    print_row("two threads", two, FILES, one.max(two));
    println!("{:.2}x on {FILES} files", one.div_duration_f64(two));
    Ok(())
}
