//! `cargo xtask package`: packages the published crates, and builds each from its package.

use std::fs;

use anyhow::{Result, ensure};
use testkit::repository;

use crate::workspace::{Package, Workspace, stdout};

pub const LICENSES: [&str; 2] = ["LICENSE-APACHE", "LICENSE-MIT"];

pub fn run() -> Result<()> {
    let Workspace { target_folder, published } = Workspace::read()?;
    published.iter().try_for_each(check_is_complete)?;
    // Cargo takes the packages for a registry's, which never change, so it would build on those of an earlier run.
    fs::create_dir_all(&target_folder)?;
    let scratch = tempfile::tempdir_in(&target_folder)?;
    let mut cargo = crate::cargo();
    cargo.args(["package", "--locked", "--allow-dirty", "--target-dir"]).arg(scratch.path());
    cargo.env("CARGO_INCREMENTAL", "0").env("CARGO_PROFILE_DEV_DEBUG", "false");
    stdout(cargo.args(published.iter().flat_map(|package| ["--package", &package.name])))?;

    fs::create_dir_all(target_folder.join("package"))?;
    for Package { name, version, .. } in &published {
        let file = format!("package/{name}-{version}.crate");
        fs::copy(scratch.path().join(&file), target_folder.join(&file))?;
    }
    Ok(())
}

fn check_is_complete(package: &Package) -> Result<()> {
    let name = &package.name;
    ensure!(package.has_readme, "{name} needs a `readme` in its manifest");
    ensure!(package.has_docs_metadata, "{name} needs `[package.metadata.docs.rs]` in its manifest");
    for license in LICENSES {
        let text = fs::read(repository().join(license))?;
        let is_there = fs::read(package.folder.join(license)).is_ok_and(|own| own == text);
        ensure!(is_there, "{name} needs a symbolic link to {license} in its folder");
    }
    Ok(())
}
