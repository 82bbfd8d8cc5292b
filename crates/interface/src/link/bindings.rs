//! Gives out the open bindings so that one pipeline layout serves all stages.

use ir::Annotation;
use rustc_hash::FxHashMap;
use spirv::Decoration;

use super::Member;
use super::uniforms::{Resource, namesakes};
use crate::assign::{Descriptor, FreeBindings};

/// The bindings that the shaders name, and all those of HLSL and Slang.
fn taken(stages: &[Member]) -> FreeBindings {
    let mut free = FreeBindings::default();
    for Member { module, interface, version, .. } in stages {
        for descriptor in &interface.bindings.descriptors {
            let slots = |first| descriptor.slots(module, interface.bindings.counts_elements, first);
            free.taken.extend(descriptor.binding.into_iter().flat_map(slots));
        }
        for global in module.globals.values().iter().filter(|_| version.is_none()) {
            let find = |decoration| Annotation::find(&global.annotations, decoration);
            free.taken.extend(find(Decoration::DescriptorSet).zip(find(Decoration::Binding)));
        }
    }
    free
}

/// The descriptors of one name, each as the index of its stage and its own in that.
type Group = Vec<(usize, usize)>;

fn descriptor(stages: &[Member], (stage, index): (usize, usize)) -> Descriptor {
    stages[stage].interface.bindings.descriptors[index]
}

/// Those that code uses come first.
fn groups(stages: &[Member]) -> Vec<Group> {
    let mut indices: FxHashMap<Resource, (usize, usize)> = FxHashMap::default();
    for (stage, member) in stages.iter().enumerate() {
        let descriptors = member.interface.bindings.descriptors.iter().enumerate();
        indices.extend(descriptors.map(|(index, own)| ((stage, own.id), (stage, index))));
    }
    let live: Vec<Vec<bool>> = stages.iter().map(|stage| stage.module.live_globals()).collect();
    let mut groups = namesakes(stages);
    groups.sort_by_key(|group| !group.iter().any(|&(stage, id)| live[stage][id.index()]));
    groups.iter().map(|group| group.iter().filter_map(|own| indices.get(own).copied()).collect()).collect()
}

fn share_set(stages: &mut [Member], group: &Group) {
    if let Some(named) = group.iter().map(|&own| descriptor(stages, own)).find(|own| own.names_set) {
        group.iter().for_each(|&(stage, index)| stages[stage].interface.bindings.descriptors[index].set = named.set);
    }
}

/// The descriptors are in one set, and at least one.
fn share_binding(stages: &mut [Member], group: &[(usize, usize)], free: &mut FreeBindings) {
    let Member { module, interface, .. } = &stages[group[0].0];
    let (first, bindings) = (descriptor(stages, group[0]), &interface.bindings);
    let fresh = || bindings.is_automatic.then(|| free.take(module, first, bindings.counts_elements));
    let binding = group.iter().find_map(|&own| descriptor(stages, own).binding).or_else(fresh);
    for &(stage, index) in group {
        let own = &mut stages[stage].interface.bindings.descriptors[index].binding;
        *own = own.or(binding);
    }
}

/// The resources that code uses get the lowest numbers, and the others those after them.
pub fn assign_together(stages: &mut [Member]) {
    let groups = groups(stages);
    groups.iter().for_each(|group| share_set(stages, group));
    let mut free = taken(stages);
    for mut group in groups {
        // The options can give each stage a set of its own.
        let set = |&own: &(usize, usize)| descriptor(stages, own).set;
        group.sort_by_key(set);
        let parts: Vec<_> = group.chunk_by(|a, b| set(a) == set(b)).collect();
        parts.into_iter().for_each(|part| share_binding(stages, part, &mut free));
    }
}
