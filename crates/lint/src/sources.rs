//! Where divergence starts, and where subgroup operations end it.

use ir::{Annotation, Contents, GlobalId, InstId, Op, Value};
use spirv::{BuiltIn, Decoration, ExecutionModel, GroupOperation, Op as Spv, StorageClass};

use crate::code::Code;
use crate::strides;
use crate::uniformity::Spread;

/// No device has smaller subgroups that matter. A shader that divides an id by as much has its subgroups in mind.
const NARROWEST_SUBGROUP: u32 = 16;

pub fn builtin(code: &Code, id: GlobalId) -> Option<BuiltIn> {
    BuiltIn::from_u32(Annotation::find(&code.module.globals[id].annotations, Decoration::BuiltIn)?)
}

/// How far one dimension of the position in a workgroup differs, or any of them.
fn local_position(code: &Code, axis: Option<u32>) -> Spread {
    let Some(size) = code.workgroup_size() else { return Spread::Invocations };
    let by_axis = |axis: usize| match size[..axis].iter().fold(1, |all: u32, &own| all.saturating_mul(own)) {
        _ if size[axis] == 1 => Spread::Nowhere,
        row if row % NARROWEST_SUBGROUP == 0 => Spread::Subgroups,
        _ => Spread::Invocations,
    };
    (0..3).filter(|&own| axis.is_none_or(|axis| axis == own as u32)).map(by_axis).max().unwrap_or_default()
}

fn input(code: &Code, id: GlobalId, component: Option<u32>) -> Spread {
    use BuiltIn::*;
    let (global, types) = (&code.module.globals[id], &code.module.types);
    let is_flat =
        |own: &Annotation| own.decoration == Decoration::Flat || own.decoration == Decoration::PerPrimitiveEXT;
    let has_no_floats = !types.contents(global.ty).intersects(Contents::FLOAT32 | Contents::FLOAT16);
    match builtin(code, id) {
        Some(NumWorkgroups | WorkgroupSize | SubgroupSize | NumSubgroups | DrawIndex | BaseVertex | BaseInstance) => {
            Spread::Nowhere
        }
        Some(ViewIndex | DeviceIndex | PatchVertices | LaunchSizeKHR | WarpsPerSMNV | SMCountNV) => Spread::Nowhere,
        Some(WorkgroupId) => Spread::Workgroups,
        Some(SubgroupId | WarpIDNV | SMIDNV) => Spread::Subgroups,
        Some(LocalInvocationId) => local_position(code, component),
        Some(LocalInvocationIndex) => local_position(code, None),
        Some(GlobalInvocationId) => local_position(code, component).max(Spread::Workgroups),
        Some(InstanceIndex | InstanceId | PrimitiveId | FrontFacing | Layer | ViewportIndex) => Spread::Primitives,
        Some(ShadingRateKHR | FragSizeEXT) => Spread::Primitives,
        None if code.module.entry.model == ExecutionModel::Fragment
            && (has_no_floats || global.annotations.iter().any(is_flat)) =>
        {
            Spread::Primitives
        }
        _ => Spread::Invocations,
    }
}

/// The member that a place is, or the component that a constant index picks.
fn last_index(code: &Code, place: Value) -> Option<u32> {
    code.integer(*code.operands(place.as_inst()?).get(1)?)
}

fn is_flat_member(code: &Code, place: Value) -> bool {
    let mut way = std::iter::successors(Some(place), |part| code.operands(part.as_inst()?).first().copied());
    way.any(|part| {
        let member = code.function.as_member(part).and_then(|(whole, index)| {
            code.module.types.as_struct(code.module.type_of(code.function, whole))?.members.get(index as usize)
        });
        member.is_some_and(|member| member.annotations.iter().any(|own| own.decoration == Decoration::Flat))
    })
}

fn load(code: &Code, place: Value, component: Option<u32>) -> Option<Spread> {
    use StorageClass::*;
    match code.global(place)? {
        (_, Input) if is_flat_member(code, place) => Some(Spread::Primitives),
        (id, Input) => Some(input(code, id, component.or_else(|| last_index(code, place)))),
        (_, IncomingRayPayloadKHR | RayPayloadKHR | HitAttributeKHR | IncomingCallableDataKHR | CallableDataKHR) => {
            Some(Spread::Invocations)
        }
        _ => None,
    }
}

/// What an instruction does to the divergence of its operands.
pub enum Effect {
    Keeps,
    /// The result differs this far, whatever the operands are.
    Sets(Spread),
    /// The result differs no further than this.
    Caps(Spread),
}

/// `spread` answers for the operands.
pub fn effect(code: &Code, id: InstId, spread: impl Fn(Value) -> Spread) -> Effect {
    let operands = code.operands(id);
    if code.function[id].op == Op::Load {
        return load(code, operands[0], None).map_or(Effect::Keeps, Effect::Sets);
    }
    let is_phi = code.function[id].op == Op::Phi;
    if strides::cancel(code, id, &spread)
        || finishes_reduction(code, Value::Inst(id), &spread)
        || is_phi && operands.iter().any(|&own| finishes_reduction(code, own, &spread))
    {
        return Effect::Caps(Spread::Workgroups);
    }
    let Some(op) = code.opcode(id) else { return Effect::Keeps };
    let loaded =
        |value: Value| value.as_inst().filter(|&id| code.function[id].op == Op::Load).map(|id| code.operands(id)[0]);
    let component = |whole, index: Value| load(code, loaded(whole)?, code.integer(index));
    let is_object = |&value: &Value| {
        code.module.types.contents(code.module.type_of(code.function, value)).contains(Contents::OBJECT)
    };
    match (op, operands) {
        (Spv::CompositeExtract, &[whole, index]) => component(whole, index).map_or(Effect::Keeps, Effect::Sets),
        (Spv::VectorShuffle, &[whole, other, ref picks @ ..]) if whole == other => {
            picks.iter().filter_map(|&pick| component(whole, pick)).max().map_or(Effect::Keeps, Effect::Sets)
        }
        (Spv::UDiv | Spv::SDiv | Spv::ShiftRightLogical | Spv::ShiftRightArithmetic, &[id, by])
            if counts_subgroups(code, op, id, by) =>
        {
            Effect::Caps(Spread::Subgroups)
        }
        (_, &[a, b])
            if compares(op)
                && offset(code, a, id, &spread).is_some_and(|own| Some(own) == offset(code, b, id, &spread)) =>
        {
            Effect::Caps(Spread::Workgroups)
        }
        _ if code.is_atomic(id) && op != Spv::AtomicLoad => Effect::Sets(Spread::Invocations),
        _ if matches!(code.function[id].op, Op::Intrinsic(_)) && operands.iter().any(is_object) => {
            Effect::Sets(Spread::Invocations)
        }
        _ => subgroup_effect(op, operands, spread),
    }
}

/// Whether this is `max(own, shared[i])` or its like, which is how each invocation gets the result for the whole workgroup.
fn finishes_reduction(code: &Code, value: Value, spread: impl Fn(Value) -> Spread) -> bool {
    use spirv::GlslStd450Op::*;
    let is_common = |own: &Value| {
        let load = own.as_inst().filter(|&id| code.function[id].op == Op::Load && spread(*own) <= Spread::Workgroups);
        load.is_some_and(|id| code.shared_class(code.operands(id)[0]) == Some(StorageClass::Workgroup))
    };
    value.as_inst().is_some_and(|id| {
        matches!(code.function[id].op, Op::Math(FMax | FMin | NMax | NMin | UMax | UMin | SMax | SMin))
            && code.operands(id).iter().any(is_common)
    })
}

fn compares(op: Spv) -> bool {
    op == Spv::ISub || (Spv::IEqual as u32..=Spv::SLessThanEqual as u32).contains(&(op as u32))
}

/// What is left of a sum without the terms that the workgroup agrees on. Two sums with one such rest compare alike for all.
fn offset(code: &Code, mut sum: Value, user: InstId, spread: impl Fn(Value) -> Spread) -> Option<Value> {
    const MOST_TERMS: usize = 16;
    let rest_of = |id: InstId| match (code.opcode(id), code.operands(id)) {
        (Some(Spv::IAdd | Spv::ISub), &[a, b]) if spread(b) <= Spread::Workgroups => Some(a),
        (Some(Spv::IAdd), &[a, b]) if spread(a) <= Spread::Workgroups => Some(b),
        _ => None,
    };
    // The counter of a loop, while the loop runs.
    let start_of = |id: InstId| match *code.operands(id) {
        [Value::Inst(head), first, _, Value::Inst(next)] if code.function[id].op == Op::Phi => {
            (matches!(code.function[head].op, Op::Loop(_))
                && code.is_inside(user, head)
                && rest_of(next) == Some(Value::Inst(id)))
            .then_some(first)
        }
        _ => None,
    };
    for _ in 0..MOST_TERMS {
        let id = sum.as_inst().filter(|_| spread(sum) > Spread::Workgroups)?;
        let Some(rest) = rest_of(id).or_else(|| start_of(id)) else { break };
        sum = rest;
    }
    Some(sum)
}

/// Whether this is an invocation's number over something like the size of a subgroup.
fn counts_subgroups(code: &Code, op: Spv, mut number: Value, by: Value) -> bool {
    while let Some(id) = number.as_inst().filter(|&id| code.opcode(id) == Some(Spv::Bitcast)) {
        number = code.operands(id)[0];
    }
    let read = |value: Value| builtin(code, code.global_read_by(value.as_inst()?)?);
    let is_number = matches!(
        read(number),
        Some(BuiltIn::LocalInvocationId | BuiltIn::LocalInvocationIndex | BuiltIn::GlobalInvocationId)
    );
    let divisor = code.integer(by).map(|by| if matches!(op, Spv::UDiv | Spv::SDiv) { by } else { 1 << by.min(31) });
    is_number && divisor.map_or(read(by) == Some(BuiltIn::SubgroupSize), |divisor| divisor % NARROWEST_SUBGROUP == 0)
}

fn subgroup_effect(op: Spv, operands: &[Value], spread: impl Fn(Value) -> Spread) -> Effect {
    use Spv::*;
    let is_arithmetic = (GroupNonUniformIAdd as u32..=GroupNonUniformLogicalXor as u32).contains(&(op as u32));
    match (op, operands) {
        (GroupNonUniformAll | GroupNonUniformAny | GroupNonUniformAllEqual | GroupNonUniformBallot, _)
        | (
            GroupNonUniformBroadcast
            | GroupNonUniformBroadcastFirst
            | SubgroupFirstInvocationKHR
            | SubgroupReadInvocationKHR,
            _,
        )
        | (SubgroupAllKHR | SubgroupAnyKHR | SubgroupAllEqualKHR | SubgroupBallotKHR, _) => {
            Effect::Caps(Spread::Subgroups)
        }
        (GroupNonUniformShuffle, &[_, _, lane]) if spread(lane) <= Spread::Subgroups => Effect::Caps(Spread::Subgroups),
        (GroupNonUniformQuadAllKHR | GroupNonUniformQuadAnyKHR | GroupNonUniformQuadBroadcast, _) => {
            Effect::Caps(Spread::Primitives)
        }
        (GroupNonUniformElect | GroupNonUniformInverseBallot | IsHelperInvocationEXT, _) => {
            Effect::Sets(Spread::Invocations)
        }
        (_, &[_, Value::Literal(operation), ..]) if is_arithmetic || op == GroupNonUniformBallotBitCount => {
            match GroupOperation::from_u32(operation) {
                Some(GroupOperation::Reduce) => Effect::Caps(Spread::Subgroups),
                Some(GroupOperation::InclusiveScan | GroupOperation::ExclusiveScan) => {
                    Effect::Sets(Spread::Invocations)
                }
                _ => Effect::Keeps,
            }
        }
        _ => Effect::Keeps,
    }
}
