//! Joins the interfaces of a program's stages.

use super::*;

/// The stages are in the order of the pipeline.
pub fn merge<'a>(stages: impl Iterator<Item = &'a Reflection>) -> ProgramReflection {
    let stages: Vec<Reflection> = stages.cloned().collect();
    let mut bindings = Vec::new();
    // The used ones come first, so that all of those at one binding meet in one entry.
    for is_used in [true, false] {
        for stage in &stages {
            let own = stage.bindings.iter().filter(|binding| binding.is_used == is_used);
            own.for_each(|binding| add_binding(&mut bindings, stage.stage, binding));
        }
    }
    bindings.sort_by_key(|own| (own.binding.set, own.binding.binding));
    let mut push_constant_ranges: Vec<PushConstantRange> = Vec::new();
    for own in stages.iter().filter_map(push_constant_range) {
        match push_constant_ranges.iter_mut().find(|known| (known.offset, known.size) == (own.offset, own.size)) {
            Some(known) => known.stages.extend(own.stages),
            None => push_constant_ranges.push(own),
        }
    }
    ProgramReflection { bindings, push_constant_ranges, stages }
}

fn add_binding(all: &mut Vec<SharedBinding>, stage: Stage, own: &Binding) {
    use DescriptorKind::*;
    let is_sampling = |kind| matches!(kind, Sampler | SampledImage | CombinedImageSampler);
    let is_same = |known: &Binding| {
        (known.set, known.binding) == (own.set, own.binding)
            && (known.kind == own.kind || is_sampling(known.kind) && is_sampling(own.kind))
            && (known.is_used && own.is_used || known.name == own.name)
    };
    let Some(SharedBinding { binding, stages }) = all.iter_mut().find(|known| is_same(&known.binding)) else {
        return all
            .push(SharedBinding { binding: own.clone(), stages: own.is_used.then_some(stage).into_iter().collect() });
    };
    if own.is_used && !stages.contains(&stage) {
        stages.push(stage);
    }
    if binding.kind != own.kind {
        binding.kind = CombinedImageSampler;
    }
    let [a, b] = [binding.access, own.access];
    binding.access =
        Access { reads: a.reads || b.reads, writes: a.writes || b.writes, is_atomic: a.is_atomic || b.is_atomic };
    binding.count = binding.count.zip(own.count).map(|(a, b)| a.max(b));
    (binding.is_used, binding.is_writable) = (binding.is_used || own.is_used, binding.is_writable || own.is_writable);
}

fn push_constant_range(stage: &Reflection) -> Option<PushConstantRange> {
    let blocks = || stage.push_constants.iter().filter(|own| own.is_used).map(|own| &own.block);
    let start = blocks().flat_map(|block| &block.members).map(|member| member.offset).min()? / 4 * 4;
    let end = blocks().map(|block| block.size).max()?.checked_next_multiple_of(4)?;
    Some(PushConstantRange {
        stages: vec![stage.stage],
        offset: start.try_into().ok()?,
        size: (end - start).try_into().ok()?,
    })
}
