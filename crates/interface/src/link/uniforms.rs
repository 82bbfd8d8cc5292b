//! Checks the uniforms, buffers and push constants of the stages against each other.

use catalog::{Api, ImageKind, codes};
use ir::layout::{Layouts, Rules};
use ir::{Annotation, Contents, GlobalId, Module, Type, TypeId};
use rustc_hash::FxHashMap;
use spirv::{Decoration, StorageClass};

use super::compare::{Comparer, Difference, numbered, share_lengths};
use super::{Fault, Member, Options, Place};

const SHARED_NUMBERS: &str =
    "in Vulkan all kinds share one range of bindings: renumber one, or give its kind a binding base";

/// A global of the stage with this index.
pub type Resource = (usize, GlobalId);

fn is_resource(global: &ir::Global) -> bool {
    use StorageClass::*;
    [UniformConstant, Uniform, StorageBuffer, PushConstant, AtomicCounter].iter().any(|&class| global.class == class)
}

/// The resources that GLSL's stages declare under one name, in the order of their first declarations.
pub fn namesakes(stages: &[Member]) -> Vec<Vec<Resource>> {
    let (mut groups, mut indices) = (Vec::<Vec<Resource>>::new(), FxHashMap::default());
    for (index, stage) in stages.iter().enumerate().filter(|(_, stage)| stage.version.is_some()) {
        for (id, global) in stage.module.globals.iter().filter(|(_, global)| is_resource(global)) {
            // Each kind of block has names of its own.
            let is_storage =
                stage.module.types.block(stage.module.types.innermost(global.ty)).map(|block| block.is_storage);
            let group = *indices.entry((stage.link_name(id), is_storage)).or_insert(groups.len());
            groups.resize_with(groups.len().max(group + 1), Vec::new);
            groups[group].push((index, id));
        }
    }
    groups
}

pub fn place(stages: &[Member], (stage, id): Resource) -> Place {
    Place { stage, at: stages[stage].module.globals[id].at }
}

fn mismatch(stages: &[Member], subject: &str, pair: [Resource; 2], difference: Difference) -> Fault {
    let Difference { sides: [first, later], members } = difference;
    let [earlier, at] = [0, 1].map(|side| {
        let whole = place(stages, pair[side]);
        Place { at: members[side].unwrap_or(whole.at), ..whole }
    });
    let message = format!("{subject} has {later} here, but {first} in the {} shader", stages[pair[0].0].stage.name());
    Fault::error(codes::LINK_MISMATCH, at, message).beside(earlier, "declared there")
}

/// Runs before the open bindings are given out.
pub fn check_names(stages: &mut [Member], faults: &mut Vec<Fault>) {
    if stages.len() < 2 {
        return;
    }
    for group in namesakes(stages) {
        let pairs = || (1..group.len()).flat_map(|later| (0..later).map(move |first| [first, later]));
        for pair in pairs().map(|pair| pair.map(|index| group[index])) {
            if let Ok([first, later]) = stages.get_disjoint_mut(pair.map(|own| own.0)) {
                let types = [first.module.globals[pair[0].1].ty, later.module.globals[pair[1].1].ty];
                share_lengths([first.module, later.module], types);
            }
        }
        let subject = format!("`{}`", stages[group[0].0].link_name(group[0].1));
        let mut pairs = pairs().map(|pair| pair.map(|index| group[index]));
        faults.extend(pairs.find_map(|pair| Some(mismatch(stages, &subject, pair, difference(stages, pair)?))));
    }
    check_nameless_members(stages, faults);
}

fn difference(stages: &[Member], pair: [Resource; 2]) -> Option<Difference> {
    let (sides, globals) = (pair.map(|own| &stages[own.0]), pair.map(|(stage, id)| &stages[stage].module.globals[id]));
    let descriptors =
        [0, 1].map(|side| sides[side].interface.bindings.descriptors.iter().find(|own| own.id == pair[side].1));
    let explicit = |what: &str, numbers: [Option<u32>; 2]| {
        Difference::unless_equal(numbers.map(|number| numbered(what, number))).filter(|_| !numbers.contains(&None))
    };
    let decoration =
        |what, decoration| explicit(what, globals.map(|global| Annotation::find(&global.annotations, decoration)));
    let storage = |side: usize| {
        let block = sides[side].module.types.block(sides[side].module.types.innermost(globals[side].ty));
        let packing = block.and_then(|block| block.packing).map(|packing| format!("{packing:?}").to_lowercase());
        let is_pushed = globals[side].class == StorageClass::PushConstant;
        format!("the layout `{}{}`", if is_pushed { "push_constant, " } else { "" }, packing.unwrap_or_default())
    };
    let precision = |global: &ir::Global| format!("{:?} precision", global.precision).to_lowercase();
    let is_es = sides.iter().all(|side| side.version.is_some_and(|version| version.is_es()));
    let initializer = |side: usize| {
        let counts = sides[side].module.target.api != Api::RelaxedVulkan;
        globals[side]
            .initializer
            .filter(|_| counts)
            .map(|id| format!("the initializer `{}`", sides[side].text().constant(id)))
    };
    Comparer::new(sides)
        .types(globals.map(|global| global.ty))
        .or_else(|| Difference::unless_equal([0, 1].map(storage)))
        .or_else(|| explicit("set", descriptors.map(|own| own.filter(|own| own.names_set).map(|own| own.set))))
        .or_else(|| {
            explicit(
                "binding",
                descriptors.map(|own| own?.binding.map(|binding| binding - own.map_or(0, |own| own.base))),
            )
        })
        .or_else(|| decoration("binding", Decoration::Binding))
        .or_else(|| decoration("location", Decoration::Location))
        .or_else(|| decoration("offset", Decoration::Offset))
        .or_else(|| Difference::unless_equal(globals.map(precision)).filter(|_| is_es))
        .or_else(|| Difference::unless_equal([initializer(0)?, initializer(1)?]))
}

/// The members of a block without an instance name share their names with the uniforms outside blocks.
fn check_nameless_members(stages: &[Member], faults: &mut Vec<Fault>) {
    let mut owners: FxHashMap<String, (Option<String>, Place)> = FxHashMap::default();
    for (index, stage) in stages.iter().enumerate().filter(|(_, stage)| stage.version.is_some()) {
        for (id, global) in stage.module.globals.iter().filter(|(_, global)| is_resource(global)) {
            let (block, names) = match stage.module.types.as_struct(stage.module.types.innermost(global.ty)) {
                Some(block) if global.name == source::Symbol::EMPTY => {
                    (Some(stage.link_name(id)), block.members.iter().map(|member| (member.name, member.at)).collect())
                }
                Some(definition) if definition.block.is_some() => continue,
                _ => (None, vec![(global.name, None)]),
            };
            for (name, at) in names {
                let (name, at) = (stage.names.text(name), Place { stage: index, at: at.unwrap_or(global.at) });
                let (owner, earlier) = owners.entry(name.to_string()).or_insert((block.clone(), at));
                if *owner != block {
                    let home =
                        owner.as_ref().map_or("in no block".to_owned(), |owner| format!("in the block `{owner}`"));
                    let message = format!("`{name}` is {home} in the {} shader", stages[earlier.stage].stage.name());
                    faults.push(Fault::error(codes::LINK_MISMATCH, at, message).beside(*earlier, "declared there"));
                }
            }
        }
    }
}

fn descriptor_kind(module: &Module, ty: TypeId) -> &'static str {
    match module.types.get(module.types.innermost(ty)) {
        Type::Struct(id) if module.types.structs[id].block.is_some_and(|block| block.is_storage) => "a storage buffer",
        Type::Struct(_) => "a uniform buffer",
        Type::Image(image, _) if image.kind == ImageKind::Storage => "a storage image",
        // A combined descriptor also serves a texture and a sampler.
        Type::Image(..) => "a texture or sampler",
        _ if module.types.is_sampler(module.types.innermost(ty)) => "a texture or sampler",
        _ => "an opaque object",
    }
}

/// Runs once everything has a binding. Only what code uses has to fit one pipeline layout.
pub fn check_bindings(stages: &[Member], options: &Options, faults: &mut Vec<Fault>) {
    let (mut bound, mut pushed) = (FxHashMap::<_, Resource>::default(), Vec::new());
    for (index, stage) in stages.iter().enumerate().filter(|(_, stage)| stage.module.target.api.is_vulkan()) {
        // OpenGL numbers each kind of resource apart, so its shaders do not alias on purpose.
        let is_relaxed = stage.module.target.api == Api::RelaxedVulkan;
        let live = stage.module.live_globals();
        for (id, global) in stage.module.globals.iter().filter(|(id, _)| live[id.index()]) {
            pushed.extend((global.class == StorageClass::PushConstant).then_some((index, id)));
            let slot =
                [Decoration::DescriptorSet, Decoration::Binding].map(|own| Annotation::find(&global.annotations, own));
            let [Some(set), Some(binding)] = slot else { continue };
            let pair = [*bound.entry(slot).or_insert((index, id)), (index, id)];
            let kind = |(stage, id): Resource| {
                descriptor_kind(stages[stage].module, stages[stage].module.globals[id].ty).to_owned()
            };
            let is_alias = pair[0].0 == index;
            if let Some(found) = Difference::unless_equal(pair.map(kind)).filter(|_| is_relaxed || !is_alias) {
                let fault = mismatch(stages, &format!("binding {binding} of set {set}"), pair, found);
                let help = is_relaxed.then_some(SHARED_NUMBERS);
                faults.push(Fault { help, ..fault.only_warning(options.is_lenient || is_alias) });
            }
        }
    }
    for (index, &later) in pushed.iter().enumerate() {
        let overlap = |&first: &Resource| {
            let difference = overlap(stages, [first, later]).filter(|_| first.0 != later.0)?;
            Some(mismatch(stages, "the block of push constants", [first, later], difference))
        };
        faults.extend(pushed[..index].iter().find_map(overlap).map(|fault| fault.only_warning(options.is_lenient)));
    }
}

/// Two stages may have different members in the same bytes only if those are numbers of one kind, such as a matrix and
/// its columns.
fn overlap(stages: &[Member], pair: [Resource; 2]) -> Option<Difference> {
    let [first, later] = pair.map(|(stage, id)| pushed_members(&stages[stage], id));
    let mut pairs = first.iter().flat_map(|a| later.iter().map(move |b| [a, b]));
    let pair = pairs.find(|[a, b]| {
        a.bytes.start < b.bytes.end && b.bytes.start < a.bytes.end && !a.numbers.intersects(b.numbers)
    })?;
    let sides = pair.map(|member| format!("`{}` at offset {}", member.type_name, member.bytes.start));
    Some(Difference { sides, members: pair.map(|member| member.at) })
}

struct Pushed {
    bytes: std::ops::Range<u64>,
    numbers: Contents,
    type_name: String,
    at: Option<source::Position>,
}

fn pushed_members(stage: &Member, id: GlobalId) -> Vec<Pushed> {
    let (module, mut layouts) = (&*stage.module, Layouts::default());
    let Type::Struct(block) = module.types.get(module.globals[id].ty) else { return Vec::new() };
    let Some(packing) = module.types.structs[block].block.and_then(|block| block.packing) else { return Vec::new() };
    let rules = Rules { packing, row_major: false };
    let offsets = layouts.of_struct(module, block, rules);
    let describe = |(index, member): (usize, &ir::Member)| {
        let (start, contents) = (offsets.offsets[index], module.types.contents(member.ty) & Contents::DATA);
        // An address can be held in integers, and a `bool` is one.
        let is_integral = contents.intersects(Contents::INTEGER | Contents::BOOL | Contents::REFERENCE);
        Pushed {
            bytes: start..start.saturating_add(layouts.member_extent(module, block, index, rules).size),
            numbers: if is_integral { contents | Contents::INT32 } else { contents },
            type_name: stage.text().ty(member.ty),
            at: member.at,
        }
    };
    module.types.structs[block].members.iter().enumerate().map(describe).collect()
}
