//! Puts a fault into a recorded module.

use spirv::Op;
use testkit::{Facts, Instruction, Module, repository};

fn recording(name: &str) -> Module {
    Module::parse(&std::fs::read(repository().join(format!("testdata/golden/{name}.spv"))).unwrap()).unwrap()
}

pub fn differences(name: &str, change: impl FnOnce(&mut Module)) -> Vec<String> {
    let mut changed = recording(name);
    change(&mut changed);
    Facts::of(&changed).differences_from(&Facts::of(&recording(name)))
}

pub fn first(module: &mut Module, op: Op, test: impl Fn(&[u32]) -> bool) -> &mut Instruction {
    module.instructions.iter_mut().find(|instruction| instruction.op() == op && test(&instruction.operands)).unwrap()
}
