//! Each pass alone, on the IR's text form.

mod control;
mod never;
mod parse;
mod values;
mod variables;

use ir::{Builder, Module, Op, Text};
use source::Names;

use crate::rewrite::{Rewriter, take_body};
use crate::{Goal, Options};
use parse::parse;

/// What most tests read from and write to.
const GLOBALS: &str = "global @in: int = Input; global @out: int = Output; global @buffer: int = StorageBuffer;";

fn entry_text(module: Module, names: &Names) -> String {
    let mut ir = Builder::new(module);
    ir.function = ir.module.functions[ir.module.entry.function].clone();
    let old = take_body(&mut ir);
    let mut out = Rewriter::new(&mut ir, &old);
    old.insts().filter(|(_, inst)| inst.op != Op::Nop).for_each(|(id, _)| out.copy(id));
    Text { module: &ir.module, names }.function(&ir.function)
}

/// Compares the last function of `before`, once changed, with `after`, which has only its locals and body.
#[track_caller]
fn check_module(change: impl FnOnce(&mut Module), before: &str, after: &str) {
    let before = format!("{GLOBALS}{before}");
    let (mut module, names) = parse(&before);
    ir::verify(&module).unwrap();
    change(&mut module);
    ir::verify(&module).unwrap();
    let header = before.rfind("fn ").unwrap();
    let body = header + before[header..].find(['\n', ';']).unwrap();
    let (expected, expected_names) = parse(&format!("{}\n{after}", &before[..body]));
    let (actual, expected) = (entry_text(module, &names), entry_text(expected, &expected_names));
    assert!(actual == expected, "got\n{actual}\nexpected\n{expected}");
}

#[track_caller]
fn check<T>(pass: impl FnOnce(&mut Builder) -> T, before: &str, after: &str) {
    let change = |module: &mut Module| {
        let (mut ir, entry) = (Builder::new(module.clone()), module.entry.function);
        ir.function = module.functions[entry].clone();
        pass(&mut ir);
        *module = ir.module;
        module.functions[entry] = ir.function;
    };
    check_module(change, before, after);
}

/// The locals and body of the last function.
fn body_of(text: &str) -> &str {
    text[text.rfind("fn ").unwrap()..].split_once(['\n', ';']).unwrap().1
}

#[track_caller]
fn check_unchanged<T>(pass: impl FnOnce(&mut Builder) -> T, text: &str) {
    check(pass, text, body_of(text));
}

fn optimize_for(goal: Goal) -> impl Fn(&mut Module) {
    move |module| crate::optimize(module, Options { goal, kept: crate::Kept::default() })
}

#[test]
fn the_text_form_reads_back() {
    let text = "fn f(int, &vec2[3]) -> uint\n  local $0: float = 1.5\n  %0: int = Load @in !VOLATILE\n  \
                %1 = If.1 true\n    %2: float = std.Sin 2.0 !PRECISE !RELAXED\n  %3 = EndIf\n  %4 = Return uint(7)\n";
    let (module, names) = parse(&format!("{GLOBALS}{text}"));
    assert_eq!(entry_text(module, &names), text);
}

#[test]
fn the_verifier_knows_dominance_and_edges() {
    let fault = |body: &str| ir::verify(&parse(&format!("{GLOBALS} fn f(bool); {body}")).0).err().unwrap_or_default();
    assert!(fault("If param0; %x: int = Load @in; EndIf; Store @out, %x").contains("does not dominate"));
    assert!(fault("If param0; %e = EndIf; %x: int = Phi %e, 1").contains("wrong edges"));
    let after_loop =
        |first: &str| fault(&format!("Loop; {first}; %x: int = Load @in; Break; Continuing; EndLoop; Store @out, %x"));
    assert!(after_loop("BreakUnless param0").contains("does not dominate"));
    assert_eq!(after_loop("Store @out, 0"), "");
}
