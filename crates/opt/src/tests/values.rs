//! The passes that work on values.

use super::*;
use crate::{dead, simplify};

#[test]
fn constants_flow_through_a_folded_branch() {
    check(
        simplify::run,
        "fn f(); %c: bool = SLessThan 1, 2
         If %c; %else = Else; Store @out, 0; %end = EndIf
         %x: int = Phi %else, 20, %end, 30; %y: int = IAdd %x, 1; Store @out, %y",
        "Store @out, 21",
    );
}

#[test]
fn a_known_selector_leaves_one_arm_and_what_it_falls_into() {
    check(
        simplify::run,
        "fn f(); Switch 7, #3, 6, #0, 7, #1
         Case; Store @out, 0; Case; Store @out, 1; Case; Store @out, 2; Break; Case; Store @out, 3; EndSwitch",
        "Switch uint(0), #0; Case; Store @out, 1; Store @out, 2; Break; EndSwitch",
    );
}

#[test]
fn floats_are_folded_at_their_own_width() {
    // In double precision the sum is not 16777216, and the two constants differ.
    check(
        simplify::run,
        "fn f() -> bool; %sum: float = FAdd 16777216.0, 1.0; %a: bool = FOrdEqual %sum, 16777216.0
         %b: bool = FOrdEqual 0.1, 0.10000000001; %both: bool = LogicalAnd %a, %b; Return %both",
        "Return true",
    );
}

#[test]
fn a_constant_of_a_stored_type_is_not_made() {
    check_unchanged(simplify::run, "fn f(); %half: float16_t = FConvert 1.0");
}

#[test]
fn integer_identities_apply_where_the_type_stays() {
    check(
        simplify::run,
        "fn f(int) -> uint; %a: int = IMul 1, param0; %b: int = IAdd %a, 2; %c: int = IAdd 3, %b
         %d: uint = IAdd %c, uint(0); Return %d",
        "%b: int = IAdd param0, 2; %c: int = IAdd param0, 5; %d: uint = IAdd %c, uint(0); Return %d",
    );
}

#[test]
fn components_are_taken_from_where_they_began() {
    let simplify_and_sweep = |ir: &mut Builder| (simplify::run(ir), dead::run(ir));
    let after = |body: &str, expected| {
        check(simplify_and_sweep, &format!("fn f(ivec2, ivec2, int) -> ivec2; {body}; Return %r"), expected)
    };
    after(
        "%a: ivec2 = VectorShuffle param0, param0, #1, #0; %r: ivec2 = VectorShuffle %a, %a, #1, #0",
        "Return param0",
    );
    after(
        "%y: int = CompositeExtract param1, #1; %r: ivec2 = CompositeInsert %y, param0, #0",
        "%r: ivec2 = VectorShuffle param1, param0, #1, #3; Return %r",
    );
    after(
        "%a: ivec2 = CompositeInsert param2, param0, #0; %r: ivec2 = CompositeInsert 5, %a, #1",
        "%r: ivec2 = CompositeConstruct param2, 5; Return %r",
    );
    after(
        "%a: ivec4 = CompositeConstruct param2, param1, 9; %z: int = CompositeExtract %a, #2; %r: ivec2 = CompositeConstruct %z, 1",
        "%z: int = CompositeExtract param1, #1; %r: ivec2 = CompositeConstruct %z, 1; Return %r",
    );
}

#[test]
fn an_index_with_two_values_becomes_a_selection() {
    check(
        |ir: &mut Builder| (simplify::run(ir), dead::run(ir)),
        "fn f(bool, int, ivec2) -> int; %v: ivec3 = CompositeConstruct param1, param2
         %i: int = Select param0, 0, 2; %u: uint = Bitcast %i; %r: int = VectorExtractDynamic %v, %u; Return %r",
        "%v: ivec3 = CompositeConstruct param1, param2; %z: int = CompositeExtract %v, #2
         %r: int = Select param0, param1, %z; Return %r",
    );
    check_unchanged(
        simplify::run,
        "fn f(bool, ivec2); %i: int = Select param0, 0, 2; %outside: int = VectorExtractDynamic param1, %i",
    );
}

#[test]
fn number_merges_only_with_what_dominates() {
    check(
        simplify::run,
        "fn f(bool); %x: int = Load @in; %a: int = IAdd %x, 1
         If param0; %y: int = Load @in; %b: int = IAdd 1, %y; %c: int = IMul %b, %b; EndIf
         %d: int = IMul %a, %a",
        "%x: int = Load @in; %a: int = IAdd %x, 1
         If param0; %c: int = IMul %a, %a; EndIf
         %d: int = IMul %a, %a",
    );
}

#[test]
fn number_merges_loads_only_until_something_is_written() {
    check(
        simplify::run,
        "global @other: int = StorageBuffer
         fn f(); %a: int = Load @buffer; %b: int = Load @buffer; Store @other, %b; %c: int = Load @buffer
         Store @out, %c; %d: int = Load @out; Store @other, %d",
        "%a: int = Load @buffer; Store @other, %a; %c: int = Load @buffer; Store @out, %c; Store @other, %c",
    );
}

#[test]
fn dead_removes_cycles_constructs_and_unread_locals() {
    check(
        dead::run,
        "fn f(bool); local $unread: int[2]; local $read: int
         %loop = Loop; %i: int = Phi %loop, 0, %back, %next; BreakUnless param0
           %p: int = Access $unread, %i; Store %p, 1
         Continuing; %next: int = IAdd %i, 1; %back = EndLoop
         If param0; Store $read, 1; EndIf; %x: int = Load $read; Store @out, %x",
        "local $read: int; If param0; Store $read, 1; EndIf; %x: int = Load $read; Store @out, %x",
    );
}

#[test]
fn dead_keeps_the_jumps_of_a_loop_that_is_needed() {
    check_unchanged(dead::run, "fn f(bool); Loop; If param0; Break; EndIf; Store @out, 1; Continuing; EndLoop");
}
