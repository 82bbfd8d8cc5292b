//! Checks the inputs of a stage against the outputs of the one before it.

use catalog::{Api, Scalar, Stage, codes};
use ir::{Annotation, GlobalId, Module, Type, TypeId, Value};
use rustc_hash::{FxHashMap, FxHashSet};
use spirv::{Decoration, StorageClass};

use super::compare::{Comparer, Difference, located, share_lengths};
use super::{Fault, Member, Options, Place};
use crate::locations::MOST_LOCATIONS;

/// An input or output that is no builtin of SPIR-V.
pub struct Varying {
    pub id: GlobalId,
    pub name: String,
    /// That of one vertex.
    pub ty: TypeId,
    pub is_patch: bool,
}

/// A component of a location.
pub type Slot = (u32, u32);

/// The annotations of a variable, and of its members if it is a block.
pub fn annotations(module: &Module, id: GlobalId) -> impl Iterator<Item = &Annotation> {
    let global = &module.globals[id];
    let members =
        module.types.as_struct(module.types.innermost(global.ty)).into_iter().flat_map(|block| &block.members);
    global.annotations.iter().chain(members.flat_map(|member| &member.annotations))
}

pub fn has(module: &Module, id: GlobalId, decoration: Decoration) -> bool {
    annotations(module, id).any(|annotation| annotation.decoration == decoration)
}

pub fn varyings(stage: &Member, class: StorageClass) -> Vec<Varying> {
    let module = &*stage.module;
    let is_own = |&id: &GlobalId| {
        module.globals[id].class == class
            && !has(module, id, Decoration::BuiltIn)
            && !has(module, id, Decoration::PerTaskNV)
    };
    let describe = |id| {
        let (ty, is_patch) = (module.globals[id].ty, has(module, id, Decoration::Patch));
        let is_arrayed = match (stage.stage, class) {
            (Stage::TessControl, _) | (Stage::TessEvaluation | Stage::Geometry, StorageClass::Input) => !is_patch,
            (Stage::Mesh, _) => true,
            _ => has(module, id, Decoration::PerVertexKHR),
        };
        let ty = if is_arrayed && module.types.is_array(ty) { module.types.part(ty, 0) } else { ty };
        Varying { id, name: stage.link_name(id), ty, is_patch }
    };
    module.globals.ids().filter(is_own).map(describe).collect()
}

/// Each input of the second stage, with the first one's output of the same name.
pub fn namesakes(stages: &[Member], [producer, consumer]: [usize; 2]) -> Vec<(Varying, Option<Varying>)> {
    let has_names = stages[producer].version.is_some() && stages[consumer].version.is_some();
    let outputs = varyings(&stages[producer], StorageClass::Output).into_iter().filter(|_| has_names);
    let mut outputs: FxHashMap<String, Varying> = outputs.map(|output| (output.name.clone(), output)).collect();
    let pair = |input: Varying| {
        let output = outputs.remove(&input.name);
        (input, output)
    };
    varyings(&stages[consumer], StorageClass::Input).into_iter().map(pair).collect()
}

impl Varying {
    pub fn location(&self, module: &Module) -> Option<u32> {
        annotations(module, self.id).find_map(|own| Annotation::find(std::slice::from_ref(own), Decoration::Location))
    }

    /// What it takes up, with the scalar in each. Empty if it has no location.
    pub fn slots(&self, module: &Module) -> Vec<(Slot, Scalar)> {
        let mut slots = Vec::new();
        if let Some(mut next) = self.location(module) {
            add_slots(module, self.ty, &module.globals[self.id].annotations, &mut next, &mut slots);
        }
        slots
    }
}

/// For each input that code reads, the members of a block that it names, or else None.
fn read_inputs(module: &Module) -> FxHashSet<(GlobalId, Option<u32>)> {
    let mut read = FxHashSet::default();
    module.visit_live_code(|function, inst| {
        for &place in function.operands[inst.operands].iter().filter(|_| inst.op != ir::Op::Access) {
            let Value::Global(id) = function.root(place) else { continue };
            let ways =
                std::iter::successors(Some(place), |place| function.operands_of(place.as_inst()?).first().copied());
            let mut members = ways.filter_map(|part| function.as_member(part));
            let member = members.find(|&(whole, _)| module.types.is_block(module.type_of(function, whole)));
            read.insert((id, member.map(|member| member.1)));
        }
    });
    read
}

/// Those of an input's slots that code reads, in whole members.
fn read_slots(module: &Module, input: &Varying, read: &FxHashSet<(GlobalId, Option<u32>)>) -> Vec<(Slot, Scalar)> {
    if read.contains(&(input.id, None)) {
        return input.slots(module);
    }
    let (mut slots, mut next) = (Vec::new(), input.location(module).unwrap_or(0));
    let members = module.types.as_struct(module.types.innermost(input.ty)).map_or(&[][..], |block| &block.members);
    for (index, member) in (0..).zip(members) {
        let count = slots.len();
        add_slots(module, member.ty, &member.annotations, &mut next, &mut slots);
        if !read.contains(&(input.id, Some(index))) {
            slots.truncate(count);
        }
    }
    slots
}

fn add_slots(module: &Module, ty: TypeId, annotations: &[Annotation], next: &mut u32, slots: &mut Vec<(Slot, Scalar)>) {
    *next = Annotation::find(annotations, Decoration::Location).unwrap_or(*next);
    let component = Annotation::find(annotations, Decoration::Component);
    match module.types.get(ty) {
        _ if *next >= MOST_LOCATIONS || module.types.leaves(ty) > MOST_LOCATIONS.into() => {}
        Type::Array(element, length) => {
            let inherited = component.map(|first| Annotation::word(Decoration::Component, first));
            for _ in 0..module.default_length(length).unwrap_or(1).min(MOST_LOCATIONS) {
                add_slots(module, element, inherited.as_slice(), next, slots);
            }
        }
        Type::Struct(id) => {
            for member in &module.types.structs[id].members {
                add_slots(module, member.ty, &member.annotations, next, slots);
            }
        }
        Type::Numeric(shape) => {
            let (first, width) = (component.unwrap_or(0), u32::from(shape.rows) * shape.scalar.bits().div_ceil(32));
            for _ in 0..shape.columns {
                slots.extend((first..first + width).map(|index| ((*next + index / 4, index % 4), shape.scalar)));
                *next += (first + width).div_ceil(4);
            }
        }
        _ => *next += 1,
    }
}

/// An input, and the output that it is compared with.
struct Sides<'a> {
    stages: [&'a Member<'a>; 2],
    places: [Place; 2],
    varyings: [&'a Varying; 2],
}

impl<'a> Sides<'a> {
    fn new(stages: &'a [Member<'a>], pair: [usize; 2], varyings: [&'a Varying; 2]) -> Self {
        let place =
            |side: usize| Place { stage: pair[side], at: stages[pair[side]].module.globals[varyings[side].id].at };
        Self { stages: pair.map(|index| &stages[index]), places: [0, 1].map(place), varyings }
    }

    fn by(&self, describe: impl Fn(&Module, &Varying) -> String) -> Option<Difference> {
        Difference::unless_equal([0, 1].map(|side| describe(self.stages[side].module, self.varyings[side])))
    }

    fn fault(&self, Difference { sides: [written, read], members }: Difference) -> Fault {
        let [output, input] =
            [0, 1].map(|side| Place { at: members[side].unwrap_or(self.places[side].at), ..self.places[side] });
        let (name, producer) = (&self.varyings[1].name, self.stages[0].stage.name());
        let message = format!("the input `{name}` has {read}, but the {producer} shader's output has {written}");
        Fault::error(codes::STAGE_MISMATCH, input, message).beside(output, "the output")
    }

    fn places(&self) -> Option<Difference> {
        self.by(|module, varying| located(varying.location(module), &module.globals[varying.id].annotations))
    }

    fn misplaced(&self) -> Option<Fault> {
        Some(self.fault(self.places()?).help("give both the same `layout(location = N)`"))
    }

    /// Compares what is read in a slot with what is written there.
    fn misfit(&self, ((location, component), read): (Slot, Scalar), written: Option<Scalar>) -> Option<Fault> {
        let describe = |scalar: Option<Scalar>| {
            let what = scalar.map_or("nothing".to_owned(), |scalar| format!("`{}`", scalar.names().0));
            format!("{what} in component {component} of location {location}")
        };
        let difference = (written != Some(read))
            .then(|| Difference { sides: [written, Some(read)].map(describe), members: [None; 2] });
        difference.or_else(|| self.frequency()).map(|difference| self.fault(difference))
    }

    fn frequency(&self) -> Option<Difference> {
        self.by(|module, varying| {
            let is_per_primitive = has(module, varying.id, Decoration::PerPrimitiveEXT);
            let each = if varying.is_patch {
                "patch"
            } else if is_per_primitive {
                "primitive"
            } else {
                "vertex"
            };
            format!("a value for each {each}")
        })
    }

    /// Since GLSL 430, and in SPIR-V, only the input's interpolation counts.
    fn interpolation(&self) -> Option<Difference> {
        let is_old = |stage: &&Member| stage.version.is_some_and(|version| version.is_es() || version.number < 430);
        let must_agree = self.stages.iter().all(is_old) && self.stages[1].stage == Stage::Fragment;
        let describe = |module: &Module, varying: &Varying| {
            let kinds = [(Decoration::Flat, "flat"), (Decoration::NoPerspective, "noperspective")];
            let kind = kinds.into_iter().find(|kind| has(module, varying.id, kind.0));
            format!("`{}` interpolation", kind.map_or("smooth", |kind| kind.1))
        };
        self.by(describe).filter(|_| must_agree && self.stages[1].module.target.api == Api::OpenGlSource)
    }
}

/// Runs before the open locations are given out.
pub fn check_names(stages: &mut [Member], pair: [usize; 2], options: &Options, faults: &mut Vec<Fault>) {
    let live = stages[pair[1]].module.live_globals();
    for (input, output) in namesakes(stages, pair) {
        let Some(output) = output else {
            let is_open = input.location(stages[pair[1]].module).is_none();
            faults.extend(unfed(stages, pair, &input, live[input.id.index()], options).filter(|_| is_open));
            continue;
        };
        if let Ok([producer, consumer]) = stages.get_disjoint_mut(pair) {
            share_lengths([producer.module, consumer.module], [output.ty, input.ty]);
        }
        let sides = Sides::new(stages, pair, [&output, &input]);
        let locations = [0, 1].map(|side| sides.varyings[side].location(sides.stages[side].module));
        let places = sides.places().filter(|_| !locations.contains(&None));
        let certain = Comparer::new(sides.stages).types([output.ty, input.ty]).or(places);
        let disputed = || sides.frequency().or_else(|| sides.interpolation());
        faults.extend(match certain {
            Some(difference) => Some(sides.fault(difference)),
            None => disputed().map(|difference| sides.fault(difference).only_warning(options.is_lenient)),
        });
    }
}

fn unfed(
    stages: &[Member],
    [producer, consumer]: [usize; 2],
    input: &Varying,
    is_read: bool,
    options: &Options,
) -> Option<Fault> {
    let at = Place { stage: consumer, at: stages[consumer].module.globals[input.id].at };
    let message = format!("no output of the {} shader feeds the input `{}`", stages[producer].stage.name(), input.name);
    let module = &*stages[producer].module;
    let entry = Place { stage: producer, at: module.functions[module.entry.function].at };
    // The colours of the fixed-function pipeline are merely undefined if nothing writes them.
    let is_warning = options.allows_unfed_inputs || input.name.starts_with("gl_");
    is_read.then(|| Fault::error(codes::UNFED_INPUT, at, message).beside(entry, "that shader").only_warning(is_warning))
}

/// Runs once everything has a location.
pub fn check_locations(stages: &[Member], pair: [usize; 2], options: &Options, faults: &mut Vec<Fault>) {
    let [producer, consumer] = pair.map(|index| &stages[index]);
    let (outputs, read) = (varyings(producer, StorageClass::Output), read_inputs(consumer.module));
    let mut written = FxHashMap::default();
    for output in &outputs {
        written.extend(output.slots(producer.module).into_iter().map(|(slot, scalar)| (slot, (output, scalar))));
    }
    for (input, namesake) in namesakes(stages, pair) {
        let at = Place { stage: pair[1], at: consumer.module.globals[input.id].at };
        let slots = read_slots(consumer.module, &input, &read);
        if slots.is_empty() || faults.iter().any(|fault| fault.at == at) {
            continue;
        }
        let at_location =
            |&((location, _), _): &(Slot, Scalar)| (0..4).find_map(|component| written.get(&(location, component)));
        let fault = match (namesake, slots.iter().find_map(at_location)) {
            (Some(output), _) => Sides::new(stages, pair, [&output, &input]).misplaced(),
            (None, Some(&(nearest, _))) => slots.iter().find_map(|own| {
                let output = written.get(&own.0).or_else(|| at_location(own)).map_or(nearest, |found| found.0);
                Sides::new(stages, pair, [output, &input]).misfit(*own, written.get(&own.0).map(|found| found.1))
            }),
            (None, None) => {
                faults.extend(unfed(stages, pair, &input, true, options));
                continue;
            }
        };
        faults.extend(fault.map(|fault| fault.only_warning(options.is_lenient)));
    }
}
