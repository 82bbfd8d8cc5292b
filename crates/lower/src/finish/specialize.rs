//! Copies of a function for the arguments that SPIR-V cannot pass to it as it is.
//!
//! An image's format is part of its type, although GLSL lets any image go to a parameter without one. And a
//! descriptor in a heap, a row of descriptors, or one ray query out of an array, has no pointer that a call could
//! take: the copy gets the indices, and finds the place itself. So it does for a uniform that the relaxed rules will
//! take apart or move to a buffer.

use ir::{Contents, Function, FunctionId, GlobalId, Inst, InstFlags, InstId, Module, Op, Param, TypeId, Value};
use rustc_hash::FxHashMap;
use source::Symbol;

/// What a copy assumes of one argument.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Shape {
    /// The type of what is passed in the argument's position.
    ty: TypeId,
    /// The way from there to the argument, in terms of the copy's parameters.
    steps: Vec<Step>,
    /// Where the steps start, if not at what is passed.
    global: Option<GlobalId>,
}

/// An `Access` to the place so far, or a `Deref` of a heap, which the argument's position has the index for.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Step {
    op: Op,
    ty: TypeId,
    flags: InstFlags,
    operands: Vec<Value>,
}

pub(crate) fn specialize(module: &mut Module) {
    let mut copies: FxHashMap<(FunctionId, Vec<Shape>), FunctionId> = FxHashMap::default();
    let originals = module.functions.clone();
    let (mut next, filler) = (0, module.constants.uint(0).into());
    // Copies are added at the end, and get their turn too.
    while next < module.functions.len() {
        let caller = FunctionId::new(next);
        for call in (0..module.functions[caller].body.len()).map(InstId::new) {
            let function = &module.functions[caller];
            let Op::Call(callee) = function[call].op else { continue };
            let (shapes, arguments) = shapes(module, function, call, filler);
            let differs = |(param, shape): (&Param, &Shape)| {
                !shape.steps.is_empty()
                    || shape.global.is_some()
                    || param.ty != shape.ty && module.types.contents(shape.ty).contains(Contents::HANDLE)
            };
            if originals[callee].params.iter().zip(&shapes).any(differs) {
                let copy = *copies.entry((callee, shapes)).or_insert_with_key(|(_, shapes)| {
                    let copy = Function { original: Some(callee), ..originals[callee].clone() };
                    let copy = reshaped(module, copy, shapes);
                    module.functions.add(copy)
                });
                let function = &mut module.functions[caller];
                (function[call].op, function[call].operands) = (Op::Call(copy), function.operands.add(&arguments));
            }
        }
        next += 1;
    }
}

/// Whether a place that holds opaque values can be an argument as it is.
pub(crate) fn is_passable(module: &Module, function: &Function, place: Value) -> bool {
    let ty = module.type_of(function, place);
    let contents = module.types.contents(ty);
    match (place, function.root(place)) {
        _ if will_be_gathered(module, ty) => false,
        (Value::Inst(_), _) if contents.contains(Contents::HANDLE) && module.types.is_array(ty) => false,
        (Value::Inst(_), Value::Inst(_)) => !contents.contains(Contents::HANDLE),
        (Value::Inst(_), _) => !contents.contains(Contents::OBJECT),
        _ => true,
    }
}

fn will_be_gathered(module: &Module, ty: TypeId) -> bool {
    let contents = module.types.contents(ty);
    module.target.api == catalog::Api::RelaxedVulkan
        && (contents.contains(Contents::STRUCT | Contents::HANDLE) || contents.contains(Contents::ATOMIC_COUNTER))
}

/// The shape of each argument of a call, and the arguments for a copy with those shapes. Indices come last, and
/// `filler` takes the position of a global that the copy names itself.
fn shapes(module: &Module, function: &Function, call: InstId, filler: Value) -> (Vec<Shape>, Vec<Value>) {
    let mut arguments = function.operands_of(call).to_vec();
    let mut shapes = Vec::new();
    for position in 0..arguments.len() {
        let (mut value, mut steps) = (arguments[position], Vec::new());
        let is_split = function.is_place(value) && !is_passable(module, function, value);
        while let Some(id) = value.as_inst().filter(|_| is_split && function.is_place(value)) {
            let Inst { op, ty, flags, .. } = function[id];
            let operands;
            (value, operands) = match *function.operands_of(id) {
                [heap, index, stride] => (index, vec![heap, Value::Param(position as u32), stride]),
                [whole, index @ (Value::Literal(_) | Value::Const(_))] => (whole, vec![index]),
                [whole, index] => {
                    arguments.push(index);
                    (whole, vec![Value::Param(arguments.len() as u32 - 1)])
                }
                _ => break,
            };
            steps.insert(0, Step { op, ty, flags, operands });
        }
        let global = match value {
            Value::Global(id) if is_split && will_be_gathered(module, module.globals[id].ty) => Some(id),
            _ => None,
        };
        arguments[position] = if global.is_some() { filler } else { value };
        shapes.push(Shape { ty: module.type_of(function, arguments[position]), steps, global });
    }
    let indices = arguments[shapes.len()..].iter();
    shapes.extend(indices.map(|&index| Shape { ty: module.type_of(function, index), steps: Vec::new(), global: None }));
    (shapes, arguments)
}

fn reshaped(module: &mut Module, mut function: Function, shapes: &[Shape]) -> Function {
    let (precision, memory) = Default::default();
    let index = Param { name: Symbol::EMPTY, ty: TypeId::UINT, class: None, precision, memory };
    function.params.resize(shapes.len(), index);
    let end = function.body.len();
    for (position, shape) in shapes.iter().enumerate() {
        if shape.global.is_some() || shape.steps.first().is_some_and(|step| step.op == Op::Deref) {
            function.params[position] = index;
        }
        function.params[position].ty = shape.ty;
        let param = Value::Param(position as u32);
        let place = follow(&mut function, shape.global.map_or(param, Value::Global), &shape.steps);
        for inst in function.body[..end].iter().filter(|_| place != param) {
            function.operands[inst.operands].iter_mut().filter(|old| **old == param).for_each(|old| *old = place);
        }
    }
    let steps = function.body.len() - end;
    _ = function.move_before(InstId::new(end), InstId::new(0));
    ir::carry_formats(module, &mut function);
    carry_non_uniformity(&mut function, steps);
    function
}

/// Appends the steps from `start`, and gives the place that they reach.
fn follow(function: &mut Function, start: Value, steps: &[Step]) -> Value {
    steps.iter().fold(start, |whole, &Step { op, ty, flags, ref operands }| {
        let operands = if op == Op::Access { vec![whole, operands[0]] } else { operands.clone() };
        let (operands, (memory, precision)) = (function.operands.add(&operands), Default::default());
        function.body.push(Inst { op, ty, operands, at: function.at, memory, precision, flags });
        Value::Inst(InstId::new(function.body.len() - 1))
    })
}

/// What is reached through one of the first `steps` instructions is no more uniform than that.
fn carry_non_uniformity(function: &mut Function, steps: usize) {
    if function.body[..steps].iter().all(|step| !step.flags.contains(InstFlags::NON_UNIFORM)) {
        return;
    }
    for id in (0..function.body.len()).map(InstId::new) {
        if matches!(function[id].op, Op::Access | Op::Load | Op::Core(spirv::Op::SampledImage | spirv::Op::Image)) {
            let sources = function.operands_of(id).iter().take(1).filter_map(|source| source.as_inst());
            let inherited = sources.map(|source| function[source].flags & InstFlags::NON_UNIFORM).collect();
            function[id].flags.insert(inherited);
        }
    }
}
