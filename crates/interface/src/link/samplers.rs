//! Takes the samplers and images out of a uniform struct, since Vulkan has no descriptors in structs.
//!
//! Each becomes a uniform of its own, named as the shader would reach it: `lights[1].map`. Where code has a variable
//! index, the descriptors along that dimension form an array, `lights[].map`. As in glslang, an `int` keeps each one's
//! place in the struct.

use catalog::codes;
use ir::{Contents, Function, Global, GlobalId, InstId, Length, Module, Op, Struct, Type, TypeId, Value};
use rustc_hash::FxHashMap;
use source::Code;
use spirv::StorageClass;

use super::Member;
use crate::assign::Descriptor;

/// More than any device binds at once.
const MOST_DESCRIPTORS: usize = 4096;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Step {
    Member(u32),
    Element(u32),
    AnyElement,
}

/// The way from the uniform to one of its descriptors.
type Path = Vec<Step>;

/// The same way, without its indices.
fn outline(path: &[Step]) -> Path {
    path.iter().map(|&step| if let Step::Element(_) = step { Step::AnyElement } else { step }).collect()
}

/// An instruction that reaches a descriptor.
struct Use {
    function: ir::FunctionId,
    place: InstId,
    path: Path,
    /// One for each step.
    indices: Vec<Value>,
}

fn way_to(module: &Module, function: &Function, mut place: Value) -> (Path, Vec<Value>) {
    let (mut path, mut indices) = (Path::new(), Vec::new());
    while let Some(&[whole, index]) = place.as_inst().map(|id| function.operands_of(id)) {
        let known = match index {
            Value::Literal(known) => Some(known),
            _ => index.as_const().and_then(|id| module.constants.integer(id)).map(|known| known as u32),
        };
        let is_array = module.types.is_array(module.type_of(function, whole));
        path.insert(0, known.map_or(Step::AnyElement, if is_array { Step::Element } else { Step::Member }));
        indices.insert(0, index);
        place = whole;
    }
    (path, indices)
}

fn is_descriptor(module: &Module, ty: TypeId) -> bool {
    module.types.contents(ty).contains(Contents::HANDLE) && module.types.depth(ty) == 0
}

fn uses(module: &Module, id: GlobalId) -> Vec<Use> {
    let mut uses = Vec::new();
    for (function_id, function) in module.functions.iter() {
        for (place, inst) in function.insts().filter(|(_, inst)| inst.op == Op::Access) {
            if is_descriptor(module, inst.ty) && function.root(Value::Inst(place)) == Value::Global(id) {
                let (path, indices) = way_to(module, function, Value::Inst(place));
                uses.push(Use { function: function_id, place, path, indices });
            }
        }
    }
    uses
}

struct Splitter<'s, 'a> {
    stage: &'s mut Member<'a>,
    root: GlobalId,
    /// By outline, the step at which code has a variable index.
    variable_steps: FxHashMap<Path, usize>,
    globals: FxHashMap<Path, GlobalId>,
    count: usize,
    plain_types: FxHashMap<TypeId, TypeId>,
}

/// Does nothing to a uniform without descriptors.
pub fn split(stage: &mut Member, id: GlobalId) -> Result<(), (Code, String)> {
    let Global { name, ty, .. } = stage.module.globals[id];
    let (contents, name) = (stage.module.types.contents(ty), stage.names.text(name).into_owned());
    if contents.contains(Contents::ATOMIC_COUNTER) {
        return Err((codes::INTERFACE, "a struct cannot hold an atomic counter".to_owned()));
    } else if !contents.contains(Contents::HANDLE) {
        return Ok(());
    }
    let (uses, mut variable_steps) = (uses(stage.module, id), FxHashMap::default());
    for Use { path, .. } in &uses {
        for (step, _) in path.iter().enumerate().filter(|(_, step)| **step == Step::AnyElement) {
            if *variable_steps.entry(outline(path)).or_insert(step) != step {
                return Err((
                    codes::INDEX,
                    format!("only one dimension on the way to a sampler in `{name}` can have variable indices"),
                ));
            }
        }
    }
    let (globals, count, plain_types) = Default::default();
    let mut splitter = Splitter { stage, root: id, variable_steps, globals, count, plain_types };
    let too_many = || (codes::LIMIT, format!("`{name}` has more samplers than the limit of {MOST_DESCRIPTORS}"));
    splitter.add_descriptors(ty, &mut Path::new()).ok_or_else(too_many)?;
    uses.iter().for_each(|used| splitter.redirect(used));
    splitter.stage.module.globals[id].ty = splitter.plain_type(ty);
    Ok(())
}

impl Splitter<'_, '_> {
    /// The path that stands for all descriptors of one global, and the step that indexes that.
    fn key(&self, path: &[Step]) -> (Path, Option<usize>) {
        let (mut key, step) = (path.to_vec(), self.variable_steps.get(&outline(path)).copied());
        step.into_iter().for_each(|step| key[step] = Step::AnyElement);
        (key, step)
    }

    fn add_descriptors(&mut self, ty: TypeId, path: &mut Path) -> Option<()> {
        let module = &*self.stage.module;
        let steps: Vec<Step> = match module.types.get(ty) {
            _ if !module.types.contents(ty).contains(Contents::HANDLE) => return Some(()),
            Type::Array(_, length) => {
                (0..module.default_length(length)?).take(MOST_DESCRIPTORS + 1).map(Step::Element).collect()
            }
            Type::Struct(_) => (0..module.types.part_count(ty)?).map(Step::Member).collect(),
            _ => {
                self.count += 1;
                return (self.count <= MOST_DESCRIPTORS).then(|| self.add_descriptor(self.key(path).0));
            }
        };
        for (index, step) in (0..).zip(steps) {
            path.push(step);
            self.add_descriptors(self.stage.module.types.part(ty, index), path)?;
            path.pop();
        }
        Some(())
    }

    fn add_descriptor(&mut self, key: Path) {
        if self.globals.contains_key(&key) {
            return;
        }
        let Member { module, names, interface, options, stage, .. } = self.stage;
        let Global { name, mut ty, mut precision, at, .. } = module.globals[self.root];
        let (mut name, mut count) = (names.text(name).into_owned(), None);
        for &step in &key {
            match (step, module.types.get(ty)) {
                (Step::Member(index), Type::Struct(id)) => {
                    let member = &module.types.structs[id].members[index as usize];
                    (name, precision) = (format!("{name}.{}", names.text(member.name)), member.precision);
                }
                (Step::AnyElement, Type::Array(_, length)) => {
                    (name, count) = (name + "[]", module.default_length(length))
                }
                (Step::Element(index), _) => name += &format!("[{index}]"),
                _ => {}
            }
            ty = module.types.part(ty, if let Step::Member(index) = step { index } else { 0 });
        }
        let ty = count.map_or(ty, |count| module.types.array(ty, Length::Fixed(count)));
        let global = Global::new(names.intern(name.as_bytes()), ty, StorageClass::UniformConstant);
        let id = module.globals.add(Global { precision, at, ..global });
        let (set, base) = (options.default_set(*stage), options.binding_base(&module.types, ty, *stage));
        interface.bindings.descriptors.push(Descriptor { id, set, names_set: false, binding: None, base });
        self.globals.insert(key, id);
    }

    fn redirect(&mut self, used: &Use) {
        let (key, step) = self.key(&used.path);
        let Some(global) = self.globals.get(&key).copied().map(Value::Global) else { return };
        let function = &mut self.stage.module.functions[used.function];
        if let Some(step) = step {
            function[used.place].operands = function.operands.add(&[global, used.indices[step]]);
            return;
        }
        function[used.place].op = Op::Nop;
        for inst in function.body[used.place.index()..].iter().filter(|inst| inst.op != Op::Nop) {
            let operands = function.operands[inst.operands].iter_mut();
            operands.filter(|operand| **operand == Value::Inst(used.place)).for_each(|operand| *operand = global);
        }
    }

    fn plain_type(&mut self, ty: TypeId) -> TypeId {
        let types = &self.stage.module.types;
        let plain = match (self.plain_types.get(&ty), types.get(ty)) {
            (Some(&known), _) => return known,
            _ if !types.contents(ty).contains(Contents::HANDLE) => return ty,
            (_, Type::Array(element, length)) => {
                let element = self.plain_type(element);
                self.stage.module.types.array(element, length)
            }
            (_, Type::Struct(id)) => {
                let definition = types.structs[id].clone();
                let members = definition.members.iter().map(|member| self.plain_member(member)).collect();
                self.stage.module.types.add_struct(Struct { members, ..definition })
            }
            _ => TypeId::INT,
        };
        self.plain_types.insert(ty, plain);
        plain
    }

    fn plain_member(&mut self, member: &ir::Member) -> ir::Member {
        let (ty, Member { module, names, .. }) = (self.plain_type(member.ty), &mut *self.stage);
        if !is_descriptor(module, module.types.innermost(member.ty)) {
            return ir::Member { ty, ..member.clone() };
        }
        let name = format!("/*{}*/", names.text(member.name));
        ir::Member::new(names.intern(name.as_bytes()), ty)
    }
}
