//! The comparison must notice each kind of fault. These tests put one into a recorded module.

mod edit;

use edit::{differences, first};
use spirv::{Capability, Decoration, MemoryAccess, Op, Scope};
use testkit::{Module, repository};

fn constant(module: &mut Module, value: u32) -> u32 {
    first(module, Op::Constant, |operands| operands == [value]).result.unwrap()
}

#[test]
fn a_changed_scope_is_noticed() {
    let found = differences("atomics/scoped.comp", |module| {
        first(module, Op::AtomicIAdd, |_| true).operands[1] = constant(module, Scope::Workgroup as u32);
    });
    let expected = [
        "- AtomicIAdd(StorageBuffer:.waiting, 1, 0, 1) -> i32",
        "+ AtomicIAdd(StorageBuffer:.waiting, 2, 0, 1) -> i32",
    ];
    assert_eq!(found, expected);
}

#[test]
fn a_changed_offset_is_noticed() {
    let found = differences("layouts/std140.vert", |module| {
        first(module, Op::MemberDecorate, |operands| operands[2..] == [Decoration::Offset as u32, 28]).operands[3] = 32;
    });
    let [missing, extra] = &found[..] else { panic!("{found:?}") };
    assert!(missing.contains("fills_the_vec3 [Offset 28]"), "{missing}");
    assert!(extra.contains("fills_the_vec3 [Offset 32]"), "{extra}");
}

#[test]
fn a_changed_opcode_is_noticed() {
    let found = differences("atomics/integers.comp", |module| {
        first(module, Op::AtomicSMin, |_| true).opcode = Op::AtomicUMin as u32;
    });
    assert_eq!(
        found,
        ["- AtomicSMin(Uniform:.balance, 1, 0, 2) -> i32", "+ AtomicUMin(Uniform:.balance, 1, 0, 2) -> i32"]
    );
}

#[test]
fn the_wrong_signedness_is_noticed() {
    let pairs = [
        (Op::SDiv, Op::UDiv),
        (Op::SMod, Op::UMod),
        (Op::ShiftRightArithmetic, Op::ShiftRightLogical),
        (Op::BitFieldSExtract, Op::BitFieldUExtract),
        (Op::SLessThan, Op::ULessThan),
        (Op::SLessThanEqual, Op::ULessThanEqual),
        (Op::SGreaterThan, Op::UGreaterThan),
        (Op::SGreaterThanEqual, Op::UGreaterThanEqual),
        (Op::SConvert, Op::UConvert),
        (Op::ConvertSToF, Op::ConvertUToF),
        (Op::ConvertFToS, Op::ConvertFToU),
    ];
    for (signed, unsigned) in pairs {
        for (kind, right, wrong) in [("signed", signed, unsigned), ("unsigned", unsigned, signed)] {
            let found = differences(&format!("types/{kind}-operations.comp"), |module| {
                first(module, right, |_| true).opcode = wrong as u32;
            });
            assert_eq!(found, [format!("- {right:?}")]);
        }
    }
}

#[test]
fn a_lost_memory_flag_is_noticed() {
    let found = differences("memory-model/message-passing.comp", |module| {
        let flags = [MemoryAccess::NON_PRIVATE_POINTER.bits()];
        first(module, Op::Store, |operands| operands[2..] == flags).operands.truncate(2);
    });
    assert_eq!(found, ["- Store(MemoryAccess(NON_PRIVATE_POINTER)) of StorageBuffer:.message"]);
}

#[test]
fn a_wrongly_folded_constant_is_noticed() {
    let found = differences("folding/integers.comp", |module| {
        first(module, Op::Constant, |operands| operands == [34]).operands[0] = 36;
    });
    assert_eq!(found, ["- Uniform:.literals = 34"]);
}

#[test]
fn an_arithmetic_capability_may_be_dropped_but_not_added() {
    let replace_int64 = |with: Capability| {
        differences("atomics/int64.comp", |module| {
            first(module, Op::Capability, |operands| operands == [Capability::Int64 as u32]).operands[0] = with as u32;
        })
    };
    assert_eq!(replace_int64(Capability::Shader), [""; 0]);
    assert_eq!(replace_int64(Capability::Int16), ["+ Capability(Int16)"]);
}

#[test]
fn unknown_opcodes_and_capabilities_are_compared_by_number() {
    let found = differences("extensions/demote-and-terminate.frag", |module| {
        first(module, Op::DemoteToHelperInvocation, |_| true).opcode = 65000;
        first(module, Op::Capability, |operands| operands == [Capability::Shader as u32]).operands[0] = 65001;
    });
    assert_eq!(found[2..], ["+ Capability(65001)", "+ Op#65000()"]);
}

#[test]
fn a_module_that_is_cut_short_is_refused() {
    let bytes = std::fs::read(repository().join("testdata/golden/atomics/scoped.comp.spv")).unwrap();
    assert!(Module::parse(&bytes[..16]).is_err());
    assert!(Module::parse(&bytes[..24]).is_err());
}
