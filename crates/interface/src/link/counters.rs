//! Places the atomic counters of one binding in their buffer, under the relaxed rules.

use catalog::codes;
use ir::Annotation;
use spirv::Decoration;

use super::uniforms::{Resource, place};
use super::{Fault, Member};

/// One for each counter, with its namesakes. A counter that names no offset follows the one before it.
pub fn offsets(stages: &[Member], counters: &[Vec<Resource>], faults: &mut Vec<Fault>) -> Vec<u32> {
    let named =
        |&(stage, id): &Resource| Annotation::find(&stages[stage].module.globals[id].annotations, Decoration::Offset);
    let (mut end, mut spans) = (0_u32, Vec::new());
    for group in counters {
        let (start, module) = (group.iter().find_map(named).unwrap_or(end), &*stages[group[0].0].module);
        let count = u32::try_from(module.types.leaves(module.globals[group[0].1].ty)).unwrap_or(u32::MAX);
        end = start.saturating_add(count.saturating_mul(4));
        spans.push((start..end, place(stages, group[0])));
    }
    let offsets = spans.iter().map(|span| span.0.start).collect();
    for &(_, at) in spans.iter().filter(|span| span.0.start % 4 != 0).take(1) {
        faults.push(Fault::error(
            codes::LAYOUT,
            at,
            "the offset of an atomic counter must be a multiple of 4".to_owned(),
        ));
    }
    spans.sort_by_key(|span| span.0.start);
    for pair in spans.windows(2).filter(|pair| pair[1].0.start < pair[0].0.end) {
        let fault = Fault::error(codes::OVERLAP, pair[1].1, "the counter's offset is already used".to_owned());
        faults.push(fault.beside(pair[0].1, "by this counter"));
    }
    offsets
}
