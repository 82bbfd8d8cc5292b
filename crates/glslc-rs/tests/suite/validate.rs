//! Our module for each shader in `testdata/golden` must be valid for its target.

use std::collections::HashMap;
use std::process::Command;

use anyhow::ensure;
use testkit::{check_each, compile, validate};

use crate::COMPILER;

#[test]
#[ignore = "needs spirv-val on PATH"]
fn modules_are_valid() {
    check_each("golden", |shader| validate(&compile(COMPILER, shader, &[])?.into_module()?, &shader.flags()));
}

#[test]
#[ignore = "needs spirv-as on PATH"]
fn assembly_is_taken_back_word_for_word() {
    check_each("golden", |shader| {
        let scratch = tempfile::tempdir()?;
        let text = scratch.path().join("module.spvasm");
        std::fs::write(&text, compile(COMPILER, shader, &["-S"])?.into_module()?)?;
        let output = Command::new("spirv-as").arg(&text).args(["-o", "-"]).output()?;
        ensure!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        let binary = compile(COMPILER, shader, &[])?.into_module()?;
        ensure!(renumbers(&binary, &output.stdout), "the assembled module differs in more than its ids");
        Ok(())
    });
}

/// Whether each word after the header is kept, or is an id that is always replaced by the same other.
fn renumbers(before: &[u8], after: &[u8]) -> bool {
    let words = |bytes: &[u8]| Vec::from_iter(bytes.as_chunks().0.iter().copied().map(u32::from_le_bytes));
    let (before, after, mut new_ids) = (words(before), words(after), HashMap::new());
    let agrees =
        |(old, new): (&u32, &u32)| old == new || *old < before[3] && *new_ids.entry(*old).or_insert(*new) == *new;
    before.len() == after.len() && before.iter().zip(&after).skip(5).all(agrees)
}

#[test]
#[ignore = "needs spirv-val on PATH"]
fn modules_stay_valid_with_optimization_and_debug_information() {
    for flags in [&["-O"][..], &["-Os", "-g"], &["-gVS"], &["-O", "-gV"]] {
        check_each("golden", |shader| validate(&compile(COMPILER, shader, flags)?.into_module()?, &shader.flags()));
    }
}
