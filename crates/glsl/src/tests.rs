use std::cell::RefCell;

use catalog::{Api, Feature, Gates, Scalar, SpirvVersion, Stage, Target, Word};
use ir::FunctionId;
use preprocess::{Input, Unit};
use source::{Diagnostics, Names, Reporter};

use crate::functions::Functions;
use crate::rules::RULES;
use crate::scopes::{Binding, Scopes};
use crate::sites::Sites;

fn unit(text: &str) -> Unit {
    let target = Target { api: Api::Vulkan, spirv: SpirvVersion::V1_3 };
    let input = Input::new("test", text.as_bytes(), Stage::Compute, target);
    preprocess::preprocess(&input, &mut |_| Err(String::new()), &mut Diagnostics::new(0))
}

fn messages(diagnostics: RefCell<Diagnostics>) -> Vec<String> {
    diagnostics.into_inner().into_sorted().into_iter().map(|diagnostic| diagnostic.message).collect()
}

#[test]
fn an_inner_name_hides_an_outer_one_until_its_scope_ends() {
    let (name, mut scopes) = (Names::default().intern(b"x"), Scopes::new(0));
    scopes.declare(name, Binding::Block, 1);
    scopes.push();
    assert!(scopes.lookup_here(name).is_none());
    scopes.declare(name, Binding::Poisoned, 2);
    assert_eq!(scopes.lookup(name).map(|entry| entry.at), Some(2));
    scopes.pop();
    assert_eq!(scopes.lookup(name).map(|entry| entry.at), Some(1));
}

#[test]
fn a_gate_follows_each_extension_directive() {
    let directive = |behavior| format!("#extension GL_EXT_null_initializer : {behavior}\n");
    let unit =
        unit(&format!("#version 450\na\n{}b\n{}c\n{}d", directive("enable"), directive("warn"), directive("disable")));
    let diagnostics = RefCell::new(Diagnostics::new(9));
    let gates = Gates::new(unit.dialect, unit.extensions.epochs(), Reporter::new(&unit, &diagnostics));
    assert_eq!([3, 1, 0, 2, 1].map(|at| gates.allows(Feature::NullInitializers, at)), [false, true, false, true, true]);
    assert_eq!([1, 2].map(|at| gates.require(Feature::NullInitializers, at)), [true; 2]);
    assert!(matches!(&messages(diagnostics)[..], [warning] if warning.ends_with("uses GL_EXT_null_initializer")));
}

#[test]
fn the_call_graph_has_no_cycle_and_no_missing_body() {
    let (mut names, mut functions) = (Names::default(), Functions::default());
    let [main, first, second, missing, idle] = ["main", "first", "second", "missing", "idle"].map(|name| {
        let symbol = names.intern(name.as_bytes());
        let (set, at) = (functions.set_named(symbol), symbol.index() as u32);
        functions.add(set, Vec::new(), at, false);
        let id = FunctionId::new(symbol.index() - 1);
        functions[id].defined_at = (name != "missing").then_some(at);
        id
    });
    functions.main = Some(main);
    for (caller, callee) in [(main, first), (first, second), (second, first), (main, missing)] {
        functions.note_call(Some(caller), callee, functions[callee].at);
    }
    let (diagnostics, unused) = (RefCell::new(Diagnostics::new(9)), RefCell::new(Vec::new()));
    functions.finish(Reporter::new(&names, &diagnostics), 0, |at| unused.borrow_mut().push(at));
    let expected = [
        "this call of `first` is recursive, which GLSL does not allow",
        "function `missing` is called, but never defined",
    ];
    assert_eq!(
        (messages(diagnostics), unused.into_inner()),
        (expected.map(String::from).into(), vec![functions[idle].at])
    );
}

#[test]
fn implicit_conversions_only_widen() {
    use Scalar::*;
    assert!(
        [(I32, U32), (U32, I64), (I32, F32), (I64, F64), (F16, F32)]
            .iter()
            .all(|&(from, to)| (RULES.converts)(from, to))
    );
    assert!(
        [(U32, I32), (I64, F32), (F32, I32), (F64, F32), (Bool, I32)]
            .iter()
            .all(|&(from, to)| !(RULES.converts)(from, to))
    );
}

#[test]
fn every_layout_qualifier_has_a_site() {
    for word in Word::all() {
        assert!(word.layouts().iter().all(|row| !Sites::of(row.meaning).is_empty()), "{}", word.name());
    }
}

#[test]
fn a_shader_with_an_error_gives_no_module() {
    for (body, is_right) in [("int a = 1;", true), ("int a = b;", false)] {
        let (unit, mut diagnostics) = (unit(&format!("#version 450\nvoid main() {{ {body} }}")), Diagnostics::new(9));
        let ast = [grammar::parse(&unit, &unit.parts[0], &mut diagnostics)];
        assert_eq!(crate::check(&unit, &ast, &Default::default(), &mut diagnostics).is_some(), is_right);
    }
}
