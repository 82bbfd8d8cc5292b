//! `cargo xtask archive`: the binaries, libraries and headers of a release, for the system that this runs on.

use std::env::consts::{ARCH, EXE_SUFFIX, OS};
use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use testkit::repository;

use crate::install::{self, copy};
use crate::package::LICENSES;
use crate::training;
use crate::workspace::{Products, Workspace, stdout};

pub fn run(profile: &str) -> Result<()> {
    let Workspace { target_folder, published } = Workspace::read()?;
    let version = &published.first().context("no crate is published")?.version;
    let (folder, name) = (target_folder.join("archive"), format!("glslc-rs-{version}-{ARCH}-{OS}"));
    let prefix = folder.join(&name);
    if prefix.exists() {
        fs::remove_dir_all(&prefix)?;
    }
    let config = training::train(profile, &target_folder.join("training"))?;
    let build = ["rustc", "--profile", profile, "--config", &config];
    for package in &published {
        package.binaries.iter().try_for_each(|binary| add_binary(&package.name, binary, &build, &prefix))?;
    }
    add_libraries(&build, &prefix)?;
    for file in LICENSES.into_iter().chain(["README.md"]) {
        copy(&repository().join(file), &prefix.join(file))?;
    }
    install::copy_folder(&repository().join("docs"), &prefix.join("docs"))?;
    // The paths are relative, since GNU tar takes a drive for a host.
    let archive = format!("{name}.tar.gz");
    stdout(Command::new("tar").args(["-czf", &archive, &name]).current_dir(&folder))?;
    println!("{}", folder.join(archive).display());
    Ok(())
}

fn add_binary(package: &str, binary: &str, build: &[&str], prefix: &Path) -> Result<()> {
    // With `cargo rustc` the flag reaches only the binary, and not the macros, which cannot be static.
    let flags: &[&str] = if OS == "linux" { &["--", "-Ctarget-feature=+crt-static"] } else { &[] };
    let built = Products::build(&[build, &["-p", package, "--bin", binary], flags].concat())?;
    let file = format!("{binary}{EXE_SUFFIX}");
    let path = prefix.join("bin").join(&file);
    copy(built.find(&file)?, &path)?;
    if OS == "linux" {
        let dynamic = String::from_utf8(stdout(Command::new("readelf").arg("--dynamic").arg(&path))?)?;
        ensure!(!dynamic.contains("NEEDED"), "{binary} is not static");
    }
    Ok(())
}

fn add_libraries(build: &[&str], prefix: &Path) -> Result<()> {
    let (flags, files): (&[&str], &[&str]) = match OS {
        "linux" => (&[], &[]),
        // Otherwise programs would look for the library where it was built.
        "macos" => (
            &["--", "-Clink-arg=-Wl,-install_name,@rpath/libshaderc_shared.dylib"],
            &["libshaderc_shared.dylib", install::ARCHIVE],
        ),
        _ => (&[], &["shaderc_shared.dll", "shaderc_shared.dll.lib", "shaderc_shared.lib"]),
    };
    // The profile names functions by their symbols, which depend on the features that the trained binary had.
    let library = ["-p", "glslc-rs-capi", "--lib", "--features", "glslc-rs/default"];
    let built = Products::build(&[build, &library, flags].concat())?;
    install::headers(prefix)?;
    if OS == "linux" {
        install::libraries(&built, prefix)?;
    }
    files.iter().try_for_each(|file| copy(built.find(file)?, &prefix.join("lib").join(file)))
}
