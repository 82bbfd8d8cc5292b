//! The passes that take variables out of memory.

use super::*;
use crate::{Budget, globals, narrow, promote, split};

fn promote(ir: &mut Builder) -> bool {
    promote::run(ir, &mut Budget(0))
}

#[test]
fn promote_joins_the_arms_of_a_branch() {
    check(
        promote,
        "fn f(bool); local $x: int = 1
         If param0; Store $x, 2; EndIf
         %x: int = Load $x; Store @out, %x",
        "local $x: int = 1
         %if = If param0; %end = EndIf
         %x: int = Phi %if, 1, %end, 2; Store @out, %x",
    );
}

#[test]
fn promote_follows_every_edge_of_a_loop_and_makes_no_unused_phi() {
    check(
        promote,
        "fn f(bool); local $x: int; local $unread: int
         Store $x, 0
         Loop
           %old: int = Load $x; BreakUnless param0; Store $unread, %old
           If param0; Store $x, 1; Continue; EndIf
           If param0; Store $x, 2; Break; EndIf
         Continuing; EndLoop
         %x: int = Load $x; Store @out, %x",
        "local $x: int; local $unread: int
         %loop = Loop
           %old: int = Phi %loop, 0, %back, %next; %test = BreakUnless param0
           If param0; %continue = Continue; EndIf
           If param0; %break = Break; EndIf
         %middle = Continuing; %next: int = Phi %continue, 1, %middle, %old; %back = EndLoop
         %x: int = Phi %test, %old, %break, 2; Store @out, %x",
    );
}

#[test]
fn promote_follows_a_switch_through_its_cases() {
    check(
        promote,
        "fn f(int); local $x: int
         Store $x, 0; Switch param0, #1, 5, #0
         Case; Store $x, 1
         Case; %x: int = Load $x; Store @out, %x; EndSwitch",
        "local $x: int
         %switch = Switch param0, #1, 5, #0
         Case
         %case = Case; %x: int = Phi %switch, 0, %case, 1; Store @out, %x; EndSwitch",
    );
}

#[test]
fn promote_leaves_a_variable_whose_address_is_taken() {
    check_unchanged(promote, "fn g(&int); fn f(); local $x: int; Store $x, 1; Call.g $x; %x: int = Load $x");
}

#[test]
fn split_gives_each_member_a_variable() {
    check(
        split::run,
        "struct Pair = int, float
         fn f(Pair) -> Pair; local $p: Pair
         Store $p, param0; %a: int = Access $p, #0; Store %a, 3; %p: Pair = Load $p; Return %p",
        "local $p: Pair; local $a: int; local $b: float
         %0: int = CompositeExtract param0, #0; Store $a, %0; %1: float = CompositeExtract param0, #1; Store $b, %1
         Store $a, 3
         %a: int = Load $a; %b: float = Load $b; %p: Pair = CompositeConstruct %a, %b; Return %p",
    );
}

#[test]
fn split_reads_and_writes_a_vector_whole() {
    check(
        split::run,
        "fn f(); local $v: ivec2; %y: int = Access $v, 1; Store %y, 7; %r: int = Load %y",
        "local $v: ivec2
         %old: ivec2 = Load $v; %new: ivec2 = CompositeInsert 7, %old, #1; Store $v, %new
         %v: ivec2 = Load $v; %r: int = CompositeExtract %v, #1",
    );
}

#[test]
fn split_leaves_an_array_with_an_unknown_or_wrong_index() {
    for index in ["param0", "2", "-1", "N"] {
        let text =
            format!("spec N = 0; fn f(int); local $a: int[2]; %0: int = Access $a, 0; %1: int = Access $a, {index}");
        check_unchanged(split::run, &text);
    }
}

#[test]
fn narrow_reads_a_part_where_the_whole_was_read() {
    check(
        narrow::run,
        "global @a: int[9] = StorageBuffer
         fn f(); %a: int[9] = Load @a; Store @buffer, 0; %x: int = CompositeExtract %a, #4; Store @out, %x",
        "%p: int = Access @a, uint(4); %x: int = Load %p; Store @buffer, 0; Store @out, %x",
    );
}

#[test]
fn localize_takes_only_what_no_other_function_uses() {
    check(
        globals::localize,
        "global @mine: int = Private; global @ours: int = Private
         fn g(); Store @ours, 1
         fn f(); Store @mine, 2; Store @ours, 3; Store @out, 4; Call.g",
        "local $mine: int; Store $mine, 2; Store @ours, 3; Store @out, 4; Call.g",
    );
}

#[test]
fn a_shared_table_is_filled_only_if_something_can_read_it() {
    let text =
        |body: &str| format!("global @t: int[2] = Workgroup; fn g(&int); fn f(); %p: int = Access @t, 1; {body}");
    check_module(optimize_for(Goal::Speed), &text("Store %p, 7 !WORKGROUP_COHERENT; Store @out, 1"), "Store @out, 1");
    for other in ["%x: int = Load %p", "%x: int = Writes.AtomicLoad %p", "Call.g %p", "Store %p, 8 !VOLATILE"] {
        let text = text(&format!("Store %p, 7 !WORKGROUP_COHERENT; {other}"));
        check_module(|module| globals::drop_unread_tables(module, &[module.entry.function]), &text, body_of(&text));
    }
}

#[test]
fn a_variable_stays_in_memory_if_its_phis_would_dwarf_its_accesses() {
    let cases: String = (0..40).map(|arm| format!(", {arm}, #{arm}")).collect();
    let text = format!(
        "fn f(int); local $x: int = 0; Switch param0, #0{cases}; Case; Store $x, 1; Break; {} EndSwitch
         %x: int = Load $x; Store @out, %x",
        "Case; Break;".repeat(39)
    );
    check_unchanged(|ir| assert!(!promote::run(ir, &mut Budget(39))), &text);
    let mut ir = Builder::new(parse(&format!("{GLOBALS}{text}")).0);
    ir.function = ir.module.functions[ir.module.entry.function].clone();
    assert!(promote::run(&mut ir, &mut Budget(40)));
}

#[test]
fn unused_bindings_and_inputs_go_unless_they_are_kept_and_outputs_stay() {
    for (bindings, inputs) in [(false, false), (true, false), (false, true)] {
        let (mut module, _) = parse(GLOBALS);
        module.globals[ir::GlobalId::new(2)].annotations.push(ir::Annotation::word(spirv::Decoration::Binding, 0));
        globals::release_unused(&mut module, crate::Kept { bindings, inputs });
        let kept: Vec<bool> = module.globals.values().iter().map(|global| global.is_kept).collect();
        assert_eq!(kept, [inputs, true, bindings]);
    }
}
