//! Gives out the open locations so that what has one name in two stages has one location.

use ir::{Annotation, GlobalId, Module};
use rustc_hash::FxHashSet;
use spirv::{Decoration, StorageClass};

use super::varyings::{Varying, namesakes, varyings};
use super::{Member, uniforms};
use crate::assign::{OpenLocations, Range};
use crate::locations::{Counting, location_count};

/// Gives a global a location, and returns true, if it still waits for one.
fn place(stage: &mut Member, id: GlobalId, location: u32) -> bool {
    let unplaced = &mut stage.interface.locations.unplaced;
    let Some(index) = unplaced.iter().position(|unplaced| unplaced.id == id && unplaced.takes_room) else {
        return false;
    };
    unplaced.remove(index);
    stage.module.globals[id].annotations.push(Annotation::word(Decoration::Location, location));
    true
}

/// Numbers what waits in one range, round the locations that are `taken`.
fn fill(stage: &mut Member, range: Range, taken: impl Iterator<Item = u32>) {
    let open = &mut stage.interface.locations;
    let unplaced = open.unplaced.extract_if(.., |unplaced| unplaced.range == range).collect();
    let taken = taken.map(|location| (range, location)).collect();
    OpenLocations { unplaced, taken, first_uniform: open.first_uniform }.assign(stage.module);
}

fn locations_of(module: &Module, varying: &Varying) -> impl Iterator<Item = u32> + use<> {
    varying.slots(module).into_iter().map(|((location, _), _)| location)
}

fn taken_in(stage: &Member, class: StorageClass) -> FxHashSet<u32> {
    varyings(stage, class).iter().flat_map(|varying| locations_of(stage.module, varying)).collect()
}

fn taken_between(stages: &[Member], [producer, consumer]: [usize; 2]) -> impl Iterator<Item = u32> + use<> {
    taken_in(&stages[producer], StorageClass::Output)
        .into_iter()
        .chain(taken_in(&stages[consumer], StorageClass::Input))
}

/// Gives the second of each pair, which has `class`, the place of the first. Where something else already is, the two
/// are left to disagree, which is reported later.
fn copy_places<'v>(
    stages: &mut [Member],
    from_and_to: [usize; 2],
    class: StorageClass,
    pairs: impl Iterator<Item = [&'v Varying; 2]>,
) {
    let Ok([from, to]) = stages.get_disjoint_mut(from_and_to) else { return };
    let taken = taken_in(to, class);
    for [source, target] in pairs {
        let is_free = !locations_of(from.module, source).any(|location| taken.contains(&location));
        if source.location(from.module).is_some_and(|location| is_free && place(to, target.id, location)) {
            let component =
                from.module.globals[source.id].annotations.iter().filter(|own| own.decoration == Decoration::Component);
            to.module.globals[target.id].annotations.extend(component.cloned());
        }
    }
}

pub fn assign_together(stages: &mut [Member], pairs: &[[usize; 2]]) {
    for &pair @ [producer, consumer] in pairs {
        let matched = namesakes(stages, pair);
        let matched = || matched.iter().filter_map(|(input, output)| Some([input, output.as_ref()?]));
        copy_places(stages, [consumer, producer], StorageClass::Output, matched());
        let taken = taken_between(stages, pair);
        fill(&mut stages[producer], Range::Output(0), taken);
        copy_places(stages, pair, StorageClass::Input, matched().map(|[input, output]| [output, input]));
        let taken = taken_between(stages, pair);
        fill(&mut stages[consumer], Range::Input, taken);
    }
    assign_uniforms(stages);
}

/// OpenGL's uniforms have one range of locations for the whole program.
fn assign_uniforms(stages: &mut [Member]) {
    let groups = uniforms::namesakes(stages);
    for turn in 0..stages.len() {
        let mut taken = Vec::new();
        for group in &groups {
            let located = |&(stage, id): &uniforms::Resource| {
                let (module, global) = (&*stages[stage].module, &stages[stage].module.globals[id]);
                let first = Annotation::find(&global.annotations, Decoration::Location)?;
                Some(first..first.saturating_add(location_count(module, global.ty, Counting::Uniforms)))
            };
            if let Some(locations) = group.iter().find_map(located) {
                group.iter().for_each(|&(stage, id)| _ = place(&mut stages[stage], id, locations.start));
                taken.extend(locations);
            }
        }
        fill(&mut stages[turn], Range::Uniform, taken.into_iter());
    }
}
