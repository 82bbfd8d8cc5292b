//! Gives out the open locations so that what has one name in two stages has one location.

use ir::{Annotation, GlobalId};
use spirv::{Decoration, StorageClass};

use super::varyings::{Varying, namesakes, varyings};
use super::{Member, uniforms};
use crate::assign::{OpenLocations, Range};
use crate::locations::{Counting, location_count};

/// Gives a global a location, if it still waits for one.
fn place(stage: &mut Member, id: GlobalId, location: u32) {
    let unplaced = &mut stage.interface.locations.unplaced;
    if let Some(index) = unplaced.iter().position(|unplaced| unplaced.id == id && unplaced.takes_room) {
        unplaced.remove(index);
        stage.module.globals[id].annotations.push(Annotation::word(Decoration::Location, location));
    }
}

/// Numbers what waits in one range, round the locations that are `taken`.
fn fill(stage: &mut Member, range: Range, taken: impl Iterator<Item = u32>) {
    let open = &mut stage.interface.locations;
    let unplaced = open.unplaced.extract_if(.., |unplaced| unplaced.range == range).collect();
    let taken = taken.map(|location| (range, location)).collect();
    OpenLocations { unplaced, taken, first_uniform: open.first_uniform }.assign(stage.module);
}

fn taken_between(stages: &[Member], [producer, consumer]: [usize; 2]) -> impl Iterator<Item = u32> + use<> {
    let slots = |index: usize, class| {
        let stage = &stages[index];
        varyings(stage, class).iter().flat_map(|varying| varying.slots(stage.module)).collect::<Vec<_>>()
    };
    let all = [slots(producer, StorageClass::Output), slots(consumer, StorageClass::Input)];
    all.into_iter().flatten().map(|((location, _), _)| location)
}

fn copy_location(stages: &mut [Member], (from, source): (usize, &Varying), (to, target): (usize, &Varying)) {
    if let Some(location) = source.location(stages[from].module) {
        place(&mut stages[to], target.id, location);
    }
}

pub fn assign_together(stages: &mut [Member], pairs: &[[usize; 2]]) {
    for &pair @ [producer, consumer] in pairs {
        let matched = namesakes(stages, pair);
        let matched =
            || matched.iter().filter_map(|(input, output)| Some(((consumer, input), (producer, output.as_ref()?))));
        matched().for_each(|(input, output)| copy_location(stages, input, output));
        let taken = taken_between(stages, pair);
        fill(&mut stages[producer], Range::Output(0), taken);
        matched().for_each(|(input, output)| copy_location(stages, output, input));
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
                group.iter().for_each(|&(stage, id)| place(&mut stages[stage], id, locations.start));
                taken.extend(locations);
            }
        }
        fill(&mut stages[turn], Range::Uniform, taken.into_iter());
    }
}
