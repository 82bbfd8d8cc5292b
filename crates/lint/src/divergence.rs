//! The operations that need their invocations together, or an operand that is the same for all of them.

use catalog::codes;
use ir::{Contents, InstFlags, InstId, Op, Value};
use spirv::{Op as Spv, Scope, StorageClass};

use crate::code::Code;
use crate::sources::builtin;
use crate::uniformity::{Divergence, Spread, Uniformity};
use crate::warning::Warning;

/// How many instructions are followed back from an operand.
const LONGEST_SEARCH: usize = 64;

struct Checker<'a> {
    code: &'a Code<'a>,
    uniformity: &'a Uniformity<'a>,
}

pub fn check(code: &Code, uniformity: &Uniformity, warnings: &mut Vec<Warning>) {
    let checker = Checker { code, uniformity };
    // One branch is one mistake, however many barriers are behind it.
    let mut blamed = rustc_hash::FxHashSet::default();
    for (id, inst) in code.insts() {
        match inst.op {
            Op::Access => warnings.extend(checker.descriptor_index(id)),
            Op::Intrinsic(_) | Op::Core(_) => {
                warnings.extend(
                    checker
                        .gathering(id)
                        .filter(|_| blamed.insert(uniformity.control(id).branch))
                        .or_else(|| checker.lane(id))
                        .or_else(|| checker.derivative(id)),
                );
            }
            _ => {}
        }
    }
}

impl Checker<'_> {
    /// The scope of a cooperative matrix that is an instruction's result or operand.
    fn cooperative_scope(&self, id: InstId) -> Option<Scope> {
        let Code { module, function, .. } = self.code;
        let mut types =
            self.code.operands(id).iter().map(|&operand| module.type_of(function, operand)).chain([function[id].ty]);
        let matrix = types.find_map(|ty| module.types.as_generic(ty).filter(|generic| generic.is_matrix()))?;
        Scope::from_u32(self.code.integer(matrix.arguments[0].into())?)
            .filter(|_| matches!(function[id].op, Op::Intrinsic(_)))
    }

    /// In a subgroup, a barrier only waits for those who are active.
    fn gathering(&self, id: InstId) -> Option<Warning> {
        let barrier =
            self.code.ordering(id).and_then(|ordering| ordering.execution).filter(|&scope| scope == Scope::Workgroup);
        let (group, allowed) = match barrier.or_else(|| self.cooperative_scope(id))? {
            Scope::Subgroup => ("subgroup", Spread::Subgroups),
            _ => ("workgroup", Spread::Workgroups),
        };
        let control = Some(self.uniformity.control(id)).filter(|control| control.spread > allowed)?;
        // A patch's barrier is never in control flow, and its inputs say nothing of workgroups.
        self.code.workgroup_size()?;
        let what = if barrier.is_some() { "barrier" } else { "cooperative operation" };
        let message = format!("only some invocations of the {group} may reach this {what}");
        let help = "let all of them get here, and put only their work under the condition";
        Some(Warning::new(self.code, codes::DIVERGENT_BARRIER, id, message).trace(self.code, control).help(help))
    }

    fn lane(&self, id: InstId) -> Option<Warning> {
        let (lane, allowed) = match (self.code.opcode(id)?, self.code.operands(id)) {
            (Spv::GroupNonUniformBroadcast | Spv::GroupNonUniformRotateKHR, &[_, _, lane, ..])
            | (Spv::SubgroupReadInvocationKHR, &[_, lane]) => (lane, Spread::Subgroups),
            (Spv::GroupNonUniformQuadBroadcast, &[_, _, lane]) => (lane, Spread::Primitives),
            _ => return None,
        };
        let divergence = Some(self.uniformity.value(lane, id)).filter(|own| own.spread > allowed)?;
        let warning = Warning::new(
            self.code,
            codes::DIVERGENT_LANE,
            id,
            "the lane to read must be the same for all invocations, but can differ",
        );
        Some(warning.trace(self.code, divergence).help("use a shuffle, which lets each invocation name its own"))
    }

    /// The instructions that a value comes from, nearest first, as far as `follows` lets the search go on.
    fn origins(&self, value: Value, follows: impl Fn(InstId) -> bool) -> Vec<InstId> {
        let mut found = Vec::from_iter(value.as_inst());
        for index in 0..LONGEST_SEARCH {
            let Some(&id) = found.get(index) else { break };
            let operands =
                self.code.operands(id).iter().filter_map(|operand| operand.as_inst()).filter(|_| follows(id));
            found.extend(operands.filter(|operand| !found.contains(operand)).collect::<Vec<_>>());
        }
        found
    }

    /// An index that is the same for each subgroup works on every device, and is how shaders avoid the mark on purpose.
    fn descriptor_index(&self, id: InstId) -> Option<Warning> {
        let (Code { module, function, .. }, &[whole, index]) = (self.code, self.code.operands(id)) else { return None };
        let (_, class) = self.code.global(whole).filter(|_| matches!(whole, Value::Global(_)))?;
        let is_descriptor = match class {
            StorageClass::UniformConstant => module.types.contents(function[id].ty).contains(Contents::HANDLE),
            StorageClass::Uniform | StorageClass::StorageBuffer => {
                module.types.is_array(module.type_of(function, whole))
            }
            _ => false,
        };
        let divergence =
            Some(self.uniformity.value(index, id)).filter(|own| is_descriptor && own.spread > Spread::Subgroups)?;
        // Most `flat` indices of a fixed array only hand on a number of the whole draw, which this stage cannot show.
        let is_bindless = module.types.is_unsized(module.type_of(function, whole));
        if !module.target.api.is_vulkan() || self.is_marked(id) || !is_bindless && self.is_handed_on(divergence) {
            return None;
        }
        let warning = Warning::new(
            self.code,
            codes::DIVERGENT_INDEX,
            id,
            "this index of a descriptor can differ, but is not marked so",
        );
        Some(
            warning
                .trace(self.code, divergence)
                .help("wrap it in `nonuniformEXT(...)`, or in HLSL and Slang `NonUniformResourceIndex(...)`"),
        )
    }

    /// Whether a divergence starts at what an earlier stage gives to a whole primitive.
    fn is_handed_on(&self, divergence: Divergence) -> bool {
        let input = divergence.source.and_then(|source| self.code.global_read_by(source));
        divergence.spread == Spread::Primitives && input.is_some_and(|id| builtin(self.code, id).is_none())
    }

    /// The mark may also be on what is made of the descriptor.
    fn is_marked(&self, place: InstId) -> bool {
        let mut derived = vec![place];
        for (id, inst) in self.code.function.insts().skip(place.index()).take(LONGEST_SEARCH) {
            let is_derived = matches!(inst.op, Op::Access | Op::Load)
                || matches!(self.code.opcode(id), Some(Spv::SampledImage | Spv::Image | Spv::CopyObject));
            if is_derived
                && self.code.operands(id).iter().filter_map(|own| own.as_inst()).any(|own| derived.contains(&own))
            {
                derived.push(id);
            }
        }
        derived.iter().any(|&id| self.code.function[id].flags.contains(InstFlags::NON_UNIFORM))
    }

    fn derivative(&self, id: InstId) -> Option<Warning> {
        use Spv::*;
        let operand = match self.code.opcode(id)? {
            DPdx | DPdy | Fwidth | DPdxFine | DPdyFine | FwidthFine | DPdxCoarse | DPdyCoarse | FwidthCoarse => {
                self.code.operands(id).first()
            }
            ImageSampleImplicitLod
            | ImageSampleDrefImplicitLod
            | ImageSampleProjImplicitLod
            | ImageSampleProjDrefImplicitLod
            | ImageSparseSampleImplicitLod
            | ImageSparseSampleDrefImplicitLod
            | ImageQueryLod => self.code.operands(id).get(1),
            _ => None,
        };
        let splits_quads = |divergence: &Divergence| divergence.spread == Spread::Invocations;
        Some(self.uniformity.control(id)).filter(splits_quads)?;
        // Reading a value that everyone has, or picking its parts, computes nothing.
        let only_moves = |id: InstId| {
            matches!(self.code.function[id].op, Op::Load | Op::Access)
                || matches!(
                    self.code.opcode(id),
                    Some(CompositeExtract | CompositeConstruct | VectorShuffle | CopyObject)
                )
        };
        let is_computed_apart = |&own: &InstId| {
            !only_moves(own)
                && splits_quads(&self.uniformity.control(own))
                && splits_quads(&self.uniformity.value(Value::Inst(own), id))
        };
        let computed = self.origins(*operand?, only_moves).into_iter().find(is_computed_apart)?;
        let message = "this takes the derivative of a value that neighbouring invocations may not have computed";
        let warning = Warning::new(self.code, codes::DIVERGENT_DERIVATIVE, id, message)
            .trace(self.code, self.uniformity.control(computed));
        Some(warning.help("do this before the branch, or give the level of detail or the gradients yourself"))
    }
}
