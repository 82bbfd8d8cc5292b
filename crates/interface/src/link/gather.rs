//! Vulkan's relaxed rules: the loose uniforms of all stages become the members of one block, and the atomic counters of
//! each binding those of a buffer.

use std::collections::BTreeMap;

use catalog::{Api, Memory, Packing};
use ir::{Annotation, Contents, Global, GlobalId, Inst, InstId, Length, Module, Op, Struct, Text, Type, TypeId, Value};
use rustc_hash::FxHashMap;
use source::{Names, Symbol};
use spirv::{Decoration, StorageClass};

use super::uniforms::{Resource, namesakes};
use super::{Fault, Member, Options, Place, counters, samplers};
use crate::assign::Descriptor;

const COUNTER_MEMORY: Memory = Memory::COHERENT.union(Memory::VOLATILE);

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Home {
    Uniforms,
    /// By their binding.
    Counters(u32),
}

fn home(module: &Module, id: GlobalId) -> Option<Home> {
    let (global, contents) = (&module.globals[id], module.types.contents(module.globals[id].ty));
    if module.target.api != Api::RelaxedVulkan {
        None
    } else if global.class == StorageClass::AtomicCounter && !contents.contains(Contents::STRUCT) {
        Annotation::find(&global.annotations, Decoration::Binding).map(Home::Counters)
    } else {
        let is_loose = global.class == StorageClass::UniformConstant || global.class == StorageClass::AtomicCounter;
        (is_loose && contents.intersects(Contents::DATA | Contents::STRUCT)).then_some(Home::Uniforms)
    }
}

pub fn gather(stages: &mut [Member], options: &Options, faults: &mut Vec<Fault>) {
    let mut homes: BTreeMap<Home, Vec<Vec<Resource>>> = BTreeMap::new();
    for group in namesakes(stages) {
        if let Some(home) = home(stages[group[0].0].module, group[0].1) {
            homes.entry(home).or_default().push(group);
        }
    }
    for &(stage, id) in homes.get(&Home::Uniforms).into_iter().flatten().flatten() {
        let at = stages[stage].module.globals[id].at;
        let split = samplers::split(&mut stages[stage], id);
        faults.extend(split.err().map(|(code, message)| Fault::error(code, Place { stage, at }, message)));
    }
    if super::has_errors(faults) {
        return;
    }
    for (&home, groups) in &homes {
        let offsets = if home == Home::Uniforms { Vec::new() } else { counters::offsets(stages, groups, faults) };
        (0..stages.len()).for_each(|stage| add_block(stages, stage, home, groups, &offsets, options));
        groups.iter().flatten().for_each(|&(stage, id)| retire(stages[stage].module, id));
    }
    for stage in stages.iter_mut().filter(|_| !homes.is_empty()) {
        // A block comes before the samplers that were taken out of its first member.
        let globals = &stage.module.globals;
        stage
            .interface
            .bindings
            .descriptors
            .sort_by_key(|own| (globals[own.id].at, globals[own.id].name != Symbol::EMPTY));
    }
}

/// Gives a stage the block, unless it declares none of the members. Only counters have `offsets`.
fn add_block(
    stages: &mut [Member],
    index: usize,
    home: Home,
    groups: &[Vec<Resource>],
    offsets: &[u32],
    options: &Options,
) {
    let own = |group: &Vec<Resource>| group.iter().find(|resource| resource.0 == index).map(|resource| resource.1);
    let Some(at) = groups.iter().filter_map(own).map(|id| stages[index].module.globals[id].at).min() else { return };
    let member = |group: &Vec<Resource>| match (own(group), stages.get_disjoint_mut([group[0].0, index])) {
        (None, Ok([from, to])) => {
            let mut importer =
                Importer { from: from.text(), module: to.module, names: to.names, known: FxHashMap::default() };
            importer.member(&from.module.globals[group[0].1])
        }
        (id, _) => own_member(stages[index].module, id.unwrap_or(group[0].1)),
    };
    let mut members: Vec<ir::Member> = groups.iter().map(member).collect();
    let stage = &mut stages[index];
    let (name, set, binding) = block_place(stage, home, options);
    let (class, packing) = match home {
        Home::Uniforms => (StorageClass::Uniform, Packing::Std140),
        Home::Counters(_) => (StorageClass::StorageBuffer, Packing::Std430),
    };
    for (member, &offset) in members.iter_mut().zip(offsets) {
        member.offset = Some(offset);
        (member.ty, member.memory) = (stage.module.types.with_innermost(member.ty, TypeId::UINT), COUNTER_MEMORY);
    }
    let is_storage = home != Home::Uniforms;
    let block = ir::Block { packing: Some(packing), names_packing: false, is_storage, is_inline: false, alignment: 0 };
    let ty = stage
        .module
        .types
        .add_struct(Struct { block: Some(block), ..Struct::new(stage.names.intern(name.as_bytes()), members) });
    let id = stage.module.globals.add(Global { at, ..Global::new(Symbol::EMPTY, ty, class) });
    let base = stage.options.binding_base(&stage.module.types, ty, stage.stage);
    stage.interface.bindings.descriptors.push(Descriptor {
        id,
        set: set.unwrap_or(stage.options.default_set(stage.stage)),
        names_set: set.is_some(),
        binding: binding.map(|own| own.saturating_add(base)),
        base,
    });
    redirect(stage.module, id, &(0..).zip(groups).filter_map(|(member, group)| Some((own(group)?, member))).collect());
    if is_storage {
        qualify_counter_accesses(stage.module, id);
    }
}

/// A counter is read by a plain load, which must see what the atomics write.
fn qualify_counter_accesses(module: &mut Module, block: GlobalId) {
    for id in module.functions.ids() {
        let function = &mut module.functions[id];
        for inst in (0..function.body.len()).map(InstId::new) {
            let is_counter = |&place: &Value| function.root(place) == Value::Global(block);
            if matches!(function[inst].op, Op::Intrinsic(_)) && function.operands_of(inst).iter().any(is_counter) {
                function[inst].memory = COUNTER_MEMORY;
            }
        }
    }
}

/// The name of a block, and its set and binding unless those are open.
fn block_place(stage: &Member, home: Home, options: &Options) -> (String, Option<u32>, Option<u32>) {
    match home {
        Home::Uniforms => options.uniform_block.clone().unwrap_or(("gl_DefaultUniformBlock".to_owned(), None, None)),
        Home::Counters(binding) => {
            let (name, set) = options.counter_blocks.clone().unzip();
            let name = format!("{}_{binding}", name.as_deref().unwrap_or("gl_AtomicCounterBlock"));
            (name, set, (!stage.interface.bindings.is_automatic).then_some(binding))
        }
    }
}

fn own_member(module: &Module, id: GlobalId) -> ir::Member {
    let Global { name, ty, precision, at, .. } = module.globals[id];
    ir::Member { precision, at: Some(at), ..ir::Member::new(name, ty) }
}

/// For a global that no code names any more, so that no later step takes it for a part of the interface.
pub fn retire(module: &mut Module, id: GlobalId) {
    let global = &mut module.globals[id];
    *global = Global { is_kept: false, ..Global::new(global.name, global.ty, StorageClass::Private) };
}

/// Lets code name a member of `block` wherever it has named a global of `members`.
pub fn redirect(module: &mut Module, block: GlobalId, members: &FxHashMap<GlobalId, u32>) {
    let Module { functions, globals, types, .. } = module;
    for function in functions.ids() {
        let (function, mut places) = (&mut functions[function], FxHashMap::default());
        let (end, mut accesses) = (function.body.len(), Vec::new());
        for inst in function.body.iter().filter(|inst| inst.op != Op::Nop) {
            for operand in &mut function.operands[inst.operands] {
                let Value::Global(id) = *operand else { continue };
                let Some(&member) = members.get(&id) else { continue };
                *operand = *places.entry(member).or_insert_with(|| {
                    accesses.push(member);
                    Value::Inst(InstId::new(end + accesses.len() - 1))
                });
            }
        }
        for member in accesses {
            let (ty, operands) = (
                types.part(globals[block].ty, member),
                function.operands.add(&[Value::Global(block), Value::Literal(member)]),
            );
            let (memory, precision, flags) = Default::default();
            function.body.push(Inst { op: Op::Access, ty, operands, at: function.at, memory, precision, flags });
        }
        _ = function.move_before(InstId::new(end), InstId::new(0));
    }
    module.retype_places(block);
}

/// Copies a type from another stage's module.
struct Importer<'a> {
    from: Text<'a>,
    module: &'a mut Module,
    names: &'a mut Names,
    known: FxHashMap<TypeId, TypeId>,
}

impl Importer<'_> {
    fn name(&mut self, name: Symbol) -> Symbol {
        self.names.intern(self.from.names.bytes(name))
    }

    fn member(&mut self, global: &Global) -> ir::Member {
        ir::Member { precision: global.precision, ..ir::Member::new(self.name(global.name), self.ty(global.ty)) }
    }

    fn ty(&mut self, ty: TypeId) -> TypeId {
        let from = self.from.module;
        let copy = match (self.known.get(&ty), from.types.get(ty)) {
            (Some(&known), _) => return known,
            (_, Type::Array(element, length)) => {
                let element = self.ty(element);
                self.module.types.array(element, Length::Fixed(from.default_length(length).unwrap_or(1)))
            }
            (_, Type::Struct(id)) => {
                let member = |own: &ir::Member| ir::Member {
                    precision: own.precision,
                    ..ir::Member::new(self.name(own.name), self.ty(own.ty))
                };
                let members = from.types.structs[id].members.iter().map(member).collect();
                let name = self.name(from.types.structs[id].name);
                self.module.types.add_struct(Struct::new(name, members))
            }
            _ if ty.as_builtin().is_some() => ty,
            // A reference, of which this stage needs only the room.
            _ => TypeId::vector(catalog::Scalar::U32, 2),
        };
        self.known.insert(ty, copy);
        copy
    }
}
