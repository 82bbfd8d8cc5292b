//! A call of one row of the catalog, and the instructions that the row names.

use catalog::{Effect, Hook, Image, ImageKind, Instruction, Lowering, Memory, Param, Role, Stage};
use ir::{Intrinsic, Op, Requirement, Type, TypeId, Value};
use source::{Position, TokenRange};
use spirv::{ImageFormat, Op as Spv};

use crate::lowerer::Lowerer;
use crate::operand::Operand;

/// A call's name and extent.
#[derive(Clone, Copy)]
pub struct Site {
    pub name: Position,
    pub range: TokenRange,
}

/// A call whose overload has been chosen. An argument for an `in` parameter is now a value of its type.
pub(crate) struct Call<'a> {
    pub params: &'a [Param],
    pub lowering: &'a Lowering,
    pub arguments: &'a [Operand],
    /// What the instruction yields: the result, or a struct of the lowering's outputs.
    pub ty: TypeId,
    pub site: Site,
}

impl Call<'_> {
    pub fn get(&self, role: Role) -> Option<&Operand> {
        self.params.iter().position(|param| param.role == role).and_then(|index| self.arguments.get(index))
    }

    pub fn value(&self, role: Role) -> Option<Value> {
        self.get(role).map(|argument| argument.value)
    }

    pub fn opcode(&self) -> u32 {
        if let Instruction::Core(op) = self.lowering.instruction { op.0 } else { 0 }
    }

    pub fn is(&self, op: spirv::Op) -> bool {
        self.opcode() == op as u32
    }
}

impl Lowerer<'_> {
    /// The IR's operation for an instruction of the catalog.
    pub(crate) fn operation(
        &mut self,
        instruction: Instruction,
        lowering: &Lowering,
        requirements: Vec<Requirement>,
    ) -> Op {
        let is_plain = lowering.effect == Effect::Pure && lowering.needs.is_empty() && requirements.is_empty();
        let (set, opcode) = match instruction {
            Instruction::Core(op) => {
                match spirv::Op::from_u32(op.0).filter(|_| is_plain && lowering.hook != Hook::Texture) {
                    Some(op) => return Op::Core(op),
                    None => (None, op.0),
                }
            }
            Instruction::Std450(op) if is_plain => return Op::Math(op),
            Instruction::Std450(op) => (Some("GLSL.std.450".into()), op as u32),
            Instruction::Extended(set, opcode) => (Some(set.as_str().into()), opcode),
        };
        Op::Intrinsic(self.ir.module.intrinsic(Intrinsic {
            set,
            opcode,
            effect: lowering.effect,
            needs: lowering.needs,
            requirements,
        }))
    }

    /// Emits a variant of the call's instruction.
    pub(crate) fn emit_variant(
        &mut self,
        call: &Call,
        opcode: u32,
        ty: TypeId,
        operands: &[Value],
        requirements: Vec<Requirement>,
    ) -> Value {
        let op = self.ir.intrinsic(opcode, call.lowering.effect, call.lowering.needs, requirements);
        let id = self.ir.push(op, ty, operands);
        self.ir.function[id].memory =
            call.arguments.iter().fold(Memory::empty(), |all, argument| all | argument.memory);
        Value::Inst(id)
    }

    pub(crate) fn image_of(&mut self, value: Value, is_non_uniform: bool) -> Value {
        let Type::Image(image, format) = self.types().get(self.ir.type_of(value)) else { return value };
        if !self.ir.module.has_sampler(image) {
            return value;
        }
        let ty = self.types_mut().intern(Type::Image(Image { kind: ImageKind::Texture, ..image }, format));
        let image = Value::Inst(self.ir.push(Op::Core(Spv::Image), ty, &[value]));
        if is_non_uniform {
            self.mark_non_uniform(image);
        }
        image
    }

    pub(crate) fn element_of(&mut self, array: Value, index: Value) -> Value {
        let ty = self.types().part(self.ir.type_of(array), 0);
        self.ir.access(array, index, ty)
    }

    pub(crate) fn image_type(&self, argument: &Operand) -> Option<(Image, ImageFormat)> {
        if let Type::Image(image, format) = self.types().get(argument.ty) { Some((image, format)) } else { None }
    }

    pub(crate) fn has_derivatives(&self) -> bool {
        self.gates.stage() == Stage::Fragment || self.stage.has_derivative_groups
    }
}
