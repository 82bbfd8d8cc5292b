//! SPIR-V assembly, as output and as input.

use std::collections::HashMap;
use std::process::Command;

use anyhow::ensure;
use glslc_rs::{Compiler, SpirvVersion};
use testkit::{check_each, compile};

use crate::COMPILER;
use crate::folder::Folder;

#[test]
fn assembly_is_taken_back_word_for_word() {
    check_each("golden", |shader| {
        let text = compile(COMPILER, shader, &["-S"])?.into_module()?;
        let assembled = Compiler::new().assemble_str("a.spvasm", text)?.to_bytes();
        let binary = compile(COMPILER, shader, &[])?.into_module()?;
        ensure!(renumbers(&binary, &assembled), "the assembled module differs in more than its ids");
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
#[ignore = "needs spirv-as and spirv-dis on PATH"]
fn the_words_are_those_of_spirv_as() {
    check_each("golden", |shader| {
        let folder = Folder::with(&[]);
        let run = |tool, arguments: &[&str]| Command::new(tool).args(arguments).current_dir(&folder.0).output();
        std::fs::write(folder.0.path().join("a.spv"), compile(COMPILER, shader, &[])?.into_module()?)?;
        for text in [compile(COMPILER, shader, &["-S"])?.into_module()?, run("spirv-dis", &["a.spv"])?.stdout] {
            std::fs::write(folder.0.path().join("a.spvasm"), &text)?;
            let theirs = run("spirv-as", &["a.spvasm", "-o", "-"])?;
            ensure!(theirs.status.success(), "{}", String::from_utf8_lossy(&theirs.stderr));
            let ours = Compiler::new().assemble_str("a.spvasm", text)?.to_bytes();
            ensure!(ours[12..] == theirs.stdout[12..], "the words differ");
        }
        Ok(())
    });
}

#[test]
fn the_header_has_the_version_that_is_asked_for() {
    let module = Compiler::new().spirv_version(SpirvVersion::V1_4).assemble_str("a", "%a = OpTypeVoid").unwrap();
    assert_eq!(module.words(), [0x0723_0203, 0x0001_0400, 0, 2, 0, 2 << 16 | 19, 1]);
}

#[test]
fn the_binary_assembles_what_is_named_so() {
    let folder = Folder::with(&[("good.spvasm", "OpCapability Shader"), ("bad.spvasm", "OpNop\n  OpCapability Shade")]);
    let numbers = folder.succeed("--target-env=vulkan1.1 -mfmt=num good.spvasm -o -");
    assert_eq!(numbers, b"0x07230203,0x00010300,0x00000000,0x00000001,\n0x00000000,0x00020011,0x00000001\n");
    folder.succeed("-S good.spvasm");
    folder.succeed("-c -MD good.spvasm");
    assert_eq!(folder.names(), ["bad.spvasm", "good.spv", "good.spv.d", "good.spvasm"]);
    assert_eq!(folder.read("good.spvasm"), b"OpCapability Shader");
    assert!(folder.fail("bad.spvasm").contains("bad.spvasm:2:16: error: `Shade` is no Capability"));
    assert!(folder.fail("--reflect good.spvasm").contains("needs a shader's source"));
}

#[test]
fn damaged_modules_are_disassembled_as_far_as_they_go() {
    let shader =
        "#version 450\nlayout(constant_id = 0) const int n = 2; shared double a[n + 1]; void main() { a[0] = .5; }";
    let words = Compiler::new().compile_str("a.comp", shader).unwrap().into_words();
    let mut random = fastrand::Rng::with_seed(0);
    for _ in 0..5000 {
        let mut damaged = words.clone();
        damaged[random.usize(5..words.len())] = random.u32(..8) << 16 | random.u32(..90);
        assert!(glslc_rs::disassemble(&damaged).starts_with("; SPIR-V"));
    }
    let nested = [&words[..5], &[0xFFFF << 16 | 52], &[52; 0xFFFE]].concat();
    assert!(glslc_rs::disassemble(&nested).contains("OpSpecConstantOp %52 !52"));
}
