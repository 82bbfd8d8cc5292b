//! Constructors of cooperative matrices, and of long and cooperative vectors.

use catalog::{Feature, Generic, Scalar, spv};
use ir::{Op, TypeId, Value};
use source::TokenRange;
use spirv::Op as Spv;

use crate::construct::Built;
use crate::lowerer::Lowerer;
use crate::operand::Operand;

impl Lowerer<'_> {
    pub(crate) fn construct_generic(&mut self, ty: TypeId, arguments: &[Operand]) -> Built {
        let generic = self.types().as_generic(ty).filter(|generic| generic.is_vector() || generic.is_matrix());
        let (kind, Some(scalar)) = generic.map_or((Generic::Tensor, None), |generic| (generic.kind, generic.component))
        else {
            return Err("the type has no constructor".to_owned());
        };
        match arguments {
            [only] if only.ty.as_scalar().is_some() => {
                let value = self.cast(*only, scalar).value;
                Ok(self.ir.splat(value, ty))
            }
            [only] if self.types_mut().with_component(only.ty, scalar) == ty => Ok(self.cast(*only, scalar).value),
            [only] if kind == Generic::CoopMat => self.convert_matrix_use(ty, scalar, only),
            _ => {
                let (constants, length) =
                    (&self.ir.module.constants, self.types().as_generic(ty).filter(|generic| generic.is_vector()));
                let default = length.and_then(|vector| constants.default_integer(vector.arguments[0]));
                let wanted = default.map_or_else(|| self.component_count(ty), |length| Ok(length as u32))?;
                let given = arguments
                    .iter()
                    .map(|argument| self.component_count(argument.ty).map(u64::from))
                    .sum::<Result<u64, _>>()?;
                if given.min(wanted.into()) > u16::MAX.into() {
                    return Err("it has more components than the limit of 65535".to_owned());
                }
                let mut parts = vec![Value::Literal(0); given.min(wanted.into()) as usize];
                let count = self.gather(scalar, wanted, arguments, false, &mut parts)?;
                Ok(self.ir.construct(ty, &parts[..count]))
            }
        }
    }

    /// What changing the use of a cooperative matrix needs, and its instruction.
    pub(crate) fn use_conversion_requirement(&self, at: TokenRange) -> (ir::Requirement, spv::Op) {
        self.gates.require(Feature::CoopMatConversions, at);
        match self.gates.allows(Feature::CoopMatConversionsNv, at.first) {
            true => (spirv::Capability::CooperativeMatrixConversionsNV.into(), Spv::CooperativeMatrixConvertNV.into()),
            false => (
                ir::Requirement::Capability(spv::CapabilityCooperativeMatrixConversionsEXT),
                spv::OpCooperativeMatrixConvertUseEXT,
            ),
        }
    }

    /// Turns an accumulator into an operand of a product.
    fn convert_matrix_use(&mut self, ty: TypeId, scalar: Scalar, argument: &Operand) -> Built {
        let shape = |ty| {
            self.types()
                .as_generic(ty)
                .filter(|generic| generic.kind == Generic::CoopMat)
                .map(|generic| &generic.arguments[..3])
        };
        if shape(ty) != shape(argument.ty) {
            return Err(
                "a cooperative matrix is made from a scalar, or from a matrix of the same scope and size".to_owned()
            );
        }
        let (requirement, opcode) = self.use_conversion_requirement(argument.range);
        let converted = self.cast(*argument, scalar).value;
        // A conversion of the components can change the use as well.
        let is_conversion =
            |id: &ir::InstId| converted != argument.value && self.ir.function[*id].op != Op::Core(Spv::Bitcast);
        let merged = converted.as_inst().filter(is_conversion).and_then(|id| match self.ir.function[id].op {
            Op::Core(op) => Some((id, op)),
            _ => None,
        });
        let opcode = merged.map_or(opcode, |(_, op)| op.into());
        let op = self.ir.intrinsic(opcode.0, catalog::Effect::Convergent, Default::default(), vec![requirement]);
        if let Some((id, _)) = merged {
            (self.ir.function[id].op, self.ir.function[id].ty) = (op, ty);
            return Ok(converted);
        }
        Ok(Value::Inst(self.ir.push(op, ty, &[converted])))
    }
}
