//! What the passes, all together, must never do.

use super::*;

#[track_caller]
fn survives(text: &str) {
    for goal in [Goal::Speed, Goal::Size] {
        check_module(optimize_for(goal), text, body_of(text));
    }
}

#[test]
fn an_atomic_is_never_merged_or_dropped() {
    survives("fn f(); %a: int = Writes.AtomicLoad @buffer; %b: int = Writes.AtomicLoad @buffer");
}

#[test]
fn a_barrier_is_never_merged_dropped_or_crossed() {
    survives(
        "fn f(); %a: int = Load @buffer; Writes.ControlBarrier; Writes.ControlBarrier; %b: int = Load @buffer
         %sum: int = IAdd %a, %b; Store @out, %sum",
    );
}

#[test]
fn a_volatile_or_coherent_access_is_never_merged_dropped_or_forwarded() {
    for flag in ["VOLATILE", "COHERENT", "WORKGROUP_COHERENT", "NON_PRIVATE"] {
        survives(&format!(
            "fn f(); local $x: int
             %a: int = Load @buffer !{flag}; %b: int = Load @buffer !{flag}; %c: int = Load @in !{flag}
             Store $x, 1 !{flag}; %d: int = Load $x !{flag}; %e: vec4 = Reads.ImageRead 0 !{flag}"
        ));
    }
}

#[test]
fn a_volatile_load_is_never_narrowed() {
    survives(
        "global @a: int[2] = StorageBuffer; fn f(); %a: int[2] = Load @a !VOLATILE; %x: int = CompositeExtract %a, #1; Store @out, %x",
    );
}

#[test]
fn a_loop_that_waits_for_memory_stays() {
    survives(
        "fn f(); Loop; %x: int = Load @buffer !VOLATILE; %c: bool = IEqual %x, 0; BreakUnless %c; Continuing; EndLoop",
    );
}

#[test]
fn a_convergent_operation_is_never_merged_across_control_flow() {
    survives(
        "fn f(bool, int); %a: int = Convergent.GroupNonUniformIAdd param1; Store @out, %a
         If param0; %b: int = Convergent.GroupNonUniformIAdd param1; Store @out, %b; EndIf",
    );
}

#[test]
fn a_convergent_operation_is_never_merged_across_a_demotion() {
    survives(
        "fn f(int); %a: int = Convergent.GroupNonUniformIAdd param0; Writes.DemoteToHelperInvocation
         %b: int = Convergent.GroupNonUniformIAdd param0; %sum: int = IAdd %a, %b; Store @out, %sum",
    );
}

#[test]
fn a_convergent_operation_is_never_hoisted() {
    survives(
        "fn f(bool, float) -> float; %if = If param0; %d: float = Convergent.DPdx param1; %end = EndIf
         %x: float = Phi %if, 0.0, %end, %d; Return %x",
    );
}

#[test]
fn qualified_values_are_never_merged_with_plain_ones() {
    for flag in ["PRECISE", "NON_UNIFORM", "RELAXED"] {
        survives(&format!(
            "fn f(float) -> float; %a: float = FMul param0, param0; %b: float = FMul param0, param0 !{flag}
             %sum: float = FAdd %a, %b; Return %sum"
        ));
    }
}

#[test]
fn precise_arithmetic_is_never_simplified() {
    survives("fn f(float) -> float; %a: float = FMul param0, 1.0 !PRECISE; Return %a");
}

#[test]
fn non_uniform_survives_promotion() {
    check_module(
        optimize_for(Goal::Speed),
        "fn f(int) -> int; local $i: int; Store $i, param0; %i: int = Load $i !NON_UNIFORM; Return %i",
        "%i: int = CopyObject param0 !NON_UNIFORM; Return %i",
    );
}

#[test]
fn a_specialization_constant_is_never_taken_for_its_default() {
    survives(
        "spec N = 0; spec B = true; fn f(int); If B; %a: int = IAdd param0, N; %b: int = IMul %a, N; Store @out, %b; EndIf",
    );
}

#[test]
fn float_algebra_is_never_unsafe() {
    survives(
        "fn f(float) -> float; %a: float = FAdd param0, 0.0; %b: float = FMul %a, 0.0; %c: float = FSub %b, %b
         %d: float = FAdd %c, 1.0; %e: float = FAdd %d, 2.0; %f: float = FDiv %e, 3.0; %g: float = FSub %f, -0.0; Return %g",
    );
}

#[test]
fn an_execution_mode_never_goes_with_the_code_that_called_for_it() {
    let (mut module, _) = parse("global @depth: float = Output; fn f(); If false; Store @depth, 0.5; EndIf");
    module.globals[ir::GlobalId::new(0)].needs = catalog::Word::find(b"gl_FragDepth").unwrap().variables()[0].needs;
    optimize_for(Goal::Speed)(&mut module);
    assert!(module.functions[module.entry.function].body.is_empty());
    assert_eq!(module.entry.modes, [(spirv::ExecutionMode::DepthReplacing.into(), ir::Arguments::None)]);
}
