//! The passes that change control flow.

use super::*;
use crate::{Budget, flatten, inline, returns, simplify, unroll};

fn inline(goal: Goal) -> impl Fn(&mut Builder) {
    move |ir| {
        let order = ir.module.callees_first(&ir.function);
        let mut inliner = inline::Inliner::new(&ir.module, &order, goal);
        order.iter().for_each(|&id| inliner.note_finished(&ir.module, id));
        inliner.run(ir);
    }
}

fn unroll(ir: &mut Builder) -> bool {
    unroll::run(ir, unroll::Which::All, &mut Budget(1000))
}

#[test]
fn a_return_leaves_each_loop_around_it() {
    check(
        returns::run,
        "fn f(bool) -> int; Loop; BreakUnless param0; Return 1; Continuing; EndLoop; Return 2",
        "local $result: int; local $done: bool
         Store $done, false; Switch uint(0), #0; Case
           Loop; BreakUnless param0; Store $result, 1; Store $done, true; Break; Continuing; EndLoop
           %done: bool = Load $done; If %done; Break; EndIf
           Store $result, 2; Break
         EndSwitch; %result: int = Load $result; Return %result",
    );
}

#[test]
fn inline_passes_values_and_places_and_resets_locals() {
    check(
        inline(Goal::Speed),
        "fn g(int, &int) -> int; local $n: int = 5; Store $n, param0; Store param1, param0; %n: int = Load $n; Return %n
         fn f(); local $x: int; %r: int = Call.g 3, $x; Store @out, %r",
        "local $x: int; local $n: int; Store $n, 5; Store $n, 3; Store $x, 3; %n: int = Load $n; Store @out, %n",
    );
}

#[test]
fn inline_makes_one_copy_of_a_table() {
    check(
        inline(Goal::Speed),
        "fn g(int); local $t: ivec2 = ivec2(3, 4); %p: int = Access $t, param0; fn f(); Call.g 0; Call.g 1",
        "local $t: ivec2 = ivec2(3, 4); %p: int = Access $t, 0; %q: int = Access $t, 1",
    );
}

const LONG: &str = "fn g(); Store @out, 1; Store @out, 2; Store @out, 3; Store @out, 4; Store @out, 5;";

#[test]
fn inline_for_size_copies_nothing() {
    check_unchanged(inline(Goal::Size), &format!("{LONG} fn f(); Call.g; Call.g"));
    check(inline(Goal::Size), &format!("{LONG} fn f(); Call.g"), body_of(LONG));
}

#[test]
fn inline_honours_dont_inline() {
    let forbid_and_inline = |ir: &mut Builder| {
        ir.module.functions[ir::FunctionId::new(0)].control = spirv::FunctionControl::DONT_INLINE.bits();
        inline(Goal::Speed)(ir);
    };
    check_unchanged(forbid_and_inline, &format!("{LONG} fn f(); Call.g"));
}

#[test]
fn inline_keeps_a_discard_out_of_a_continuing_part() {
    check_unchanged(inline(Goal::Speed), "fn g(); Terminates.Kill; fn f(); Loop; Continuing; Call.g; EndLoop");
}

#[test]
fn inlining_stops_at_its_budget() {
    let doubling = (1..40).map(|n| format!("fn g{n}(); Call.g{m}; Call.g{m};", m = n - 1)).collect::<String>();
    let (mut module, _) = parse(&format!("{GLOBALS} fn g0(); Store @out, 1; {doubling}"));
    optimize_for(Goal::Speed)(&mut module);
    assert!(module.functions.values().iter().map(|function| function.body.len()).sum::<usize>() < 200_000);
}

#[test]
fn flatten_selects_between_values() {
    check(
        flatten::run,
        "fn f(bool, int); %if = If param0; %n: int = SNegate param1; %end = EndIf; %x: int = Phi %if, 1, %end, %n",
        "%n: int = SNegate param1; %x: int = Select param0, %n, 1",
    );
    check_unchanged(
        flatten::run,
        "fn f(bool, int); %if = If param0; %n: int = SDiv 1, param1; %end = EndIf; %x: int = Phi %if, 1, %end, %n",
    );
    check_unchanged(flatten::run, "fn f(bool); %if = If.2 param0; %end = EndIf; %x: int = Phi %if, 1, %end, 2");
}

#[test]
fn flatten_unwraps_what_runs_once() {
    check(flatten::run, "fn f(); Switch 0, #0; Case; Store @out, 1; Break; Store @out, 2; EndSwitch", "Store @out, 1");
    check(flatten::run, "fn f(); Loop; Store @out, 1; Continuing; BreakUnless false; EndLoop", "Store @out, 1");
    check_unchanged(flatten::run, "fn f(bool); Switch 0, #0; Case; If param0; Break; EndIf; Store @out, 1; EndSwitch");
}

/// A loop over `%i` from 0 to `bound`, which is stored afterwards.
fn counted(hint: &str, bound: &str, body: &str) -> String {
    format!(
        "spec N = 2
         fn f(bool); %loop = Loop{hint}; %i: int = Phi %loop, 0, %back, %next
           %c: bool = SLessThan %i, {bound}; BreakUnless %c; {body}
         Continuing; %next: int = IAdd %i, 1; %back = EndLoop; Store @buffer, %i"
    )
}

#[test]
fn unroll_repeats_the_body() {
    check(
        unroll,
        &counted(".1", "2", "Store @out, %i"),
        "%c0: bool = SLessThan 0, 2; Store @out, 0; %1: int = IAdd 0, 1
         %c1: bool = SLessThan %1, 2; Store @out, %1; %2: int = IAdd %1, 1
         %c2: bool = SLessThan %2, 2; Store @buffer, %2",
    );
}

#[test]
fn unroll_needs_the_hint_a_known_count_and_budget() {
    for (hint, bound) in [("", "2"), (".1", "N"), (".1", "500")] {
        check_unchanged(unroll, &counted(hint, bound, "Store @out, %i"));
    }
}

#[test]
fn a_loop_is_left_to_the_driver_unless_its_copies_gain() {
    let is_unrolled = |body: &str| {
        let text = counted(".1", "2", body).replace("fn f(bool);", "fn f(bool); local $a: int[2];");
        let mut ir = Builder::new(parse(&format!("{GLOBALS}{text}")).0);
        ir.function = ir.module.functions[ir.module.entry.function].clone();
        unroll::run(&mut ir, unroll::Which::Profitable, &mut Budget(1000))
    };
    assert!(is_unrolled("Store @out, %i"));
    assert!(is_unrolled("If param0; %p: int = Access $a, %i; Store %p, 1; EndIf"));
    assert!(!is_unrolled("If param0; Store @out, %i; EndIf"));
    for second_exit in ["Break", "Continue", "Return"] {
        assert!(!is_unrolled(&format!("%p: int = Access $a, %i; If param0; {second_exit}; EndIf")));
    }
    assert!(!is_unrolled("%p: int = Access $a, %i; Loop; BreakUnless param0; Continuing; EndLoop"));
}

#[test]
fn unroll_keeps_breaks_and_continues() {
    check(
        |ir| (unroll(ir), simplify::run(ir)),
        &counted(".1", "2", "Store @out, %i; If param0; Break; EndIf"),
        "Switch uint(0), #0; Case
           Store @out, 0; If param0; %a = Break; EndIf
           Store @out, 1; If param0; %b = Break; EndIf
         %c = EndSwitch; %i: int = Phi %a, 0, %b, 1, %c, 2; Store @buffer, %i",
    );
    check_module(
        optimize_for(Goal::Speed),
        &counted(".1", "1", "If param0; Continue; EndIf; Store @out, %i"),
        "Switch uint(0), #0; Case; If param0; Break; EndIf; Store @out, 0; EndSwitch; Store @buffer, 1",
    );
}
