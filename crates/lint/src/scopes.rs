//! Atomics whose scope leaves out some of those who use their memory, or whose semantics leave out what they publish.

use catalog::codes;
use ir::{InstId, Op};
use spirv::{BuiltIn, StorageClass};

use crate::code::{Code, Ordering, covers_workgroup};
use crate::sources::builtin;
use crate::uniformity::{Spread, Uniformity};
use crate::warning::Warning;

pub fn check(code: &Code, uniformity: &Uniformity, warnings: &mut Vec<Warning>) {
    let names_workgroups = |(id, inst): (InstId, &ir::Inst)| {
        let read = code.global_read_by(id).filter(|_| inst.op == Op::Load).and_then(|global| builtin(code, global));
        matches!(read, Some(BuiltIn::WorkgroupId | BuiltIn::GlobalInvocationId | BuiltIn::NumWorkgroups))
    };
    let has_workgroups = code.insts().any(names_workgroups);
    // The latest plain store to each class that nothing has ordered yet.
    let mut unpublished: Vec<(StorageClass, InstId)> = Vec::new();
    for (id, inst) in code.insts() {
        if let Some(class) = (inst.op == Op::Store).then(|| code.shared_class(code.operands(id)[0])).flatten() {
            unpublished.retain(|own| own.0 != class);
            unpublished.push((class, id));
        }
        let Some(ordering) = code.ordering(id) else { continue };
        if code.is_atomic(id) {
            warnings.extend(
                narrow_scope(code, uniformity, id, ordering, has_workgroups)
                    .or_else(|| idle_release(code, id, ordering, &unpublished)),
            );
        }
        unpublished.retain(|own| !(ordering.releases() && ordering.names(own.0)));
    }
}

fn narrow_scope(
    code: &Code,
    uniformity: &Uniformity,
    id: InstId,
    ordering: Ordering,
    has_workgroups: bool,
) -> Option<Warning> {
    let place = code.operands(id)[0];
    let (spread, is_alone) = (uniformity.value(place, id).spread, uniformity.control(id).spread > Spread::Workgroups);
    let users = match code.shared_class(place)? {
        StorageClass::StorageBuffer if has_workgroups && spread == Spread::Nowhere => {
            matches!(ordering.scope, spirv::Scope::Workgroup | spirv::Scope::Subgroup | spirv::Scope::Invocation)
                .then_some("workgroups")?
        }
        _ if spread <= Spread::Workgroups && !is_alone && !covers_workgroup(ordering.scope) => {
            // No subgroup is wider.
            (code.workgroup_size()?.iter().map(|&own| u64::from(own)).fold(1, u64::saturating_mul) > 128)
                .then_some("subgroups")?
        }
        _ => return None,
    };
    let message = format!("all {users} use this memory, but the scope of the atomic is only `{:?}`", ordering.scope);
    Some(Warning::new(code, codes::NARROW_SCOPE, id, message).help("widen the scope to all who use the memory"))
}

fn idle_release(
    code: &Code,
    id: InstId,
    ordering: Ordering,
    unpublished: &[(StorageClass, InstId)],
) -> Option<Warning> {
    let class = code.shared_class(code.operands(id)[0]);
    // Whoever acquires a flag in a buffer may be in a workgroup that cannot see shared memory.
    let is_relevant =
        |own: &&(StorageClass, InstId)| own.0 == StorageClass::StorageBuffer || class == Some(StorageClass::Workgroup);
    let &(_, store) = unpublished.iter().rfind(is_relevant)?;
    if !ordering.releases() || unpublished.iter().any(|own| ordering.names(own.0)) {
        return None;
    }
    let warning = Warning::new(
        code,
        codes::NARROW_SCOPE,
        id,
        "the storage semantics of this release leave out the memory that was written before it",
    );
    Some(warning.label(code, store, "written here").help("add that memory's kind to the storage semantics"))
}
