use catalog::SpirvVersion;

use super::assemble;

/// The words after the header.
fn words(text: &str) -> Vec<u32> {
    assemble(text.as_bytes(), SpirvVersion(0)).unwrap().split_off(5)
}

/// The text that is blamed, and the message.
fn error(text: &str) -> (&str, String) {
    let error = assemble(text.as_bytes(), SpirvVersion(0)).unwrap_err();
    (&text[error.place], error.message)
}

#[test]
fn ids_are_numbered_in_the_order_of_their_words() {
    let module = assemble(b"; comment\n%9 = OpUndef %type;another\nOpBranch\n%9", SpirvVersion(3)).unwrap();
    assert_eq!(module, [0x0723_0203, 0x0001_0300, 0, 3, 0, 3 << 16 | 1, 1, 2, 2 << 16 | 249, 2]);
}

#[test]
fn literals_follow_their_types() {
    let text = "%long = OpTypeInt 64 1 %a = OpConstant %long -2 OpSwitch %a %other 0x100000007 %case";
    assert_eq!(words(text)[4..], [5 << 16 | 43, 1, 2, !1, !0, 6 << 16 | 251, 2, 3, 7, 1, 4]);
    assert_eq!(words("%t = OpTypeFloat 16 BFloat16KHR %a = OpConstant %t 1.5")[7], 0x3FC0);
    assert_eq!(words(r#"OpName %a "\"; \\""#), [4 << 16 | 5, 1, u32::from_le_bytes(*b"\"; \\"), 0]);
}

#[test]
fn what_is_newer_than_the_grammar_has_names_too() {
    let constant = |ty, value| words(&format!("%t = OpTypeFloat {ty} %a = OpConstant %t {value}"))[7];
    assert_eq!(constant("4 Float4E2M1EXT", "-6"), 0b1111);
    assert_eq!(constant("8 Float8UnsignedE8M0EXT", "0x1p+127"), 254);
    assert_eq!(constant("8 MXInt8EXT", "-1.5"), 0xA0);
    assert_eq!(words("OpLoopMerge %a %b MultipleWaitQueuesQCOM|MinIterations 5 6")[3..], [1 << 28 | 16, 5, 6]);
}

#[test]
fn enumerants_bring_their_operands() {
    assert_eq!(words("OpStore %p %v MakePointerAvailableKHR|Aligned 16 %s"), [6 << 16 | 62, 1, 2, 0b1010, 16, 3]);
    assert_eq!(words("OpDecorate %a BuiltIn FragCoord"), [4 << 16 | 71, 1, 11, 15]);
    assert_eq!(words("%i = OpTypeImage %f 2D 0 0 0 1 Rgba8")[1..], [1, 2, 1, 0, 0, 0, 1, 4]);
    assert_eq!(words("%c = OpSpecConstantOp %t CompositeExtract %v 3"), [6 << 16 | 52, 1, 2, 81, 3, 3]);
    assert_eq!(words("OpCapability AbortKHR OpDemoteToHelperInvocationEXT"), [2 << 16 | 17, 5120, 1 << 16 | 5380]);
}

#[test]
fn extended_instructions_have_names_or_numbers() {
    let text = r#"%s = OpExtInstImport "GLSL.std.450" %a = OpExtInst %t %s Sqrt %x %b = OpExtInst %t %s 4 %a"#;
    assert_eq!(words(text)[6..], [6 << 16 | 12, 2, 3, 1, 31, 4, 6 << 16 | 12, 2, 5, 1, 4, 3]);
}

#[test]
fn immediates_switch_the_grammar_off() {
    assert_eq!(words("%a = OpUndef !7 -1 0.5 %b"), [6 << 16 | 1, 7, 1, !0, 0x3F00_0000, 2]);
    assert_eq!(words("OpNop !0x00030100 %a \"b\" OpNop"), [1 << 16, 0x0003_0100, 1, 98, 1 << 16]);
}

#[test]
fn an_error_blames_its_token() {
    for (text, blamed, complaint) in [
        ("OpNop OpNope", "OpNope", "is no instruction"),
        ("OpCapability Shade", "Shade", "is no Capability"),
        ("OpCapability OpNop", "OpCapability", "lacks an operand"),
        ("OpCapability Shader Matrix", "Matrix", "one operand too many"),
        ("OpTypeVoid", "OpTypeVoid", "needs `%name =`"),
        ("%a = OpNop", "OpNop", "has no result"),
        ("OpBranch a", "a", "is no id"),
        ("OpName %a \"open", "\"open", "is no string"),
        ("%a = OpConstant %t 1", "1", "declared earlier"),
        ("%t = OpTypeInt 8 0 %a = OpConstant %t 256", "256", "an unsigned integer of 8 bits"),
        ("%a = OpExtInst %t %s Sqrt", "Sqrt", "`OpExtInstImport`"),
        ("%a = OpSpecConstantOp %t SpecConstantOp", "SpecConstantOp", "no operation"),
        ("OpDecorate !1 Flat", "Flat", "follows a `!` word"),
        (&format!("%s = OpTypeStruct{}", " %a".repeat(0xFFFE)), "OpTypeStruct", "65535 words"),
    ] {
        let (place, message) = error(text);
        assert!(place == blamed && message.contains(complaint), "{place}: {message}");
    }
}

#[test]
fn no_prefix_or_suffix_of_a_text_panics() {
    let text = "%t = OpTypeFloat 32 %é = OpConstant %t -0x1.8p+3 OpName %t \"é\\\"\" !1 !é OpSwitch %t %a 1 %b";
    let parts = (0..text.len()).flat_map(|at| <[&[u8]; 2]>::from(text.as_bytes().split_at(at)));
    for part in parts {
        assert!(assemble(part, SpirvVersion(0)).err().is_none_or(|error| error.place.end <= part.len()));
    }
}
