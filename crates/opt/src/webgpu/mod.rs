//! Rewrites a module for Vulkan into the forms that WebGPU has. Calls are inlined first, so that each use of a
//! resource shows its variable.

mod constants;
mod forms;
mod images;
mod lacks;
mod matrices;
mod samplers;
mod switches;
mod varyings;

use catalog::Memory;
use ir::{Builder, Module, Value};
use source::{Names, Symbol};
use spirv::Op;

use self::lacks::Lack;
use crate::expose::{clean, inline_all};

use crate::{Budget, checked, dead};

/// What a user must be told.
#[derive(Default)]
pub struct Adapted {
    /// The specialization constants that keep their defaults for good, with their ids.
    pub frozen: Vec<(Symbol, u32)>,
    /// What WebGPU cannot express, each with its token.
    pub lacks: Vec<(u32, Lack)>,
}

pub fn for_webgpu(module: &mut Module, names: &mut Names) -> Adapted {
    let mut adapted = Adapted::default();
    allow_reading_buffers(module);
    inline_all(module, Budget::FOR_VALIDITY, |ir| {
        clean(ir);
        in_each_function(ir, |ir| adapted.lacks.extend(lacks::calls_with_samplers(ir)));
        if adapted.lacks.is_empty() {
            checked(ir, "varyings", |ir| varyings::split(ir, names));
            let samplers = samplers::add_all(&mut ir.module, names);
            in_each_function(ir, |ir| rewrite(ir, &samplers, &mut adapted));
        }
    });
    adapted.lacks.extend(samplers::collisions(module).into_iter().map(|at| (at, Lack::SharedBinding)));
    adapted
}

/// The entry point, and what a loop's condition or step still calls, since not all code may stand there.
fn in_each_function(ir: &mut Builder, mut visit: impl FnMut(&mut Builder)) {
    for id in ir.module.callees_first(&ir.function) {
        crate::in_function(ir, id, &mut visit);
    }
    visit(ir);
}

fn rewrite(ir: &mut Builder, samplers: &[samplers::Pair], adapted: &mut Adapted) {
    checked(ir, "samplers", |ir| samplers::split(ir, samplers));
    checked(ir, "forms", forms::replace);
    checked(ir, "switches", switches::end_each_arm);
    checked(ir, "dead", dead::run);
    adapted.frozen.extend(checked(ir, "constants", constants::settle));
    adapted.lacks.extend(lacks::find(ir));
}

fn is_atomic(op: Op) -> bool {
    op == Op::AtomicFAddEXT || (Op::AtomicLoad as u32..=Op::AtomicXor as u32).contains(&(op as u32))
}

/// The place of a member, an element or a column.
fn part_of(ir: &mut Builder, place: Value, index: u32) -> Value {
    let whole = ir.type_of(place);
    let step = if ir.module.types.as_struct(whole).is_some() { Value::Literal(index) } else { ir.uint(index) };
    ir.access(place, step, ir.module.types.part(whole, index))
}

/// WebGPU has no buffer that can only be written.
fn allow_reading_buffers(module: &mut Module) {
    for id in module.globals.ids() {
        if module.types.block(module.types.innermost(module.globals[id].ty)).is_some() {
            module.globals[id].memory -= Memory::WRITE_ONLY;
        }
    }
    for id in module.types.structs.ids() {
        module.types.structs[id].members.iter_mut().for_each(|member| member.memory -= Memory::WRITE_ONLY);
    }
}
