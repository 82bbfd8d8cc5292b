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

/// The resources that code uses get the lowest numbers, and the others those after them.
pub fn assign_together(stages: &mut [Member]) {
    let mut indices: FxHashMap<Resource, usize> = FxHashMap::default();
    for (stage, member) in stages.iter().enumerate() {
        indices.extend(
            member.interface.bindings.descriptors.iter().enumerate().map(|(index, own)| ((stage, own.id), index)),
        );
    }
    let live: Vec<Vec<bool>> = stages.iter().map(|stage| stage.module.live_globals()).collect();
    let (mut groups, mut free) = (namesakes(stages), taken(stages));
    groups.iter_mut().for_each(|group| group.retain(|resource| indices.contains_key(resource)));
    groups.sort_by_key(|group| !group.iter().any(|&(stage, id)| live[stage][id.index()]));
    for group in groups {
        let descriptor = |resource: &Resource| -> Descriptor {
            stages[resource.0].interface.bindings.descriptors[indices[resource]]
        };
        let Some(first) = group.first() else { continue };
        let Member { module, interface, .. } = &stages[first.0];
        let fresh = || {
            interface
                .bindings
                .is_automatic
                .then(|| free.take(module, descriptor(first), interface.bindings.counts_elements))
        };
        let binding = group.iter().find_map(|resource| descriptor(resource).binding).or_else(fresh);
        for resource in &group {
            let own = &mut stages[resource.0].interface.bindings.descriptors[indices[resource]].binding;
            *own = own.or(binding);
        }
    }
}
