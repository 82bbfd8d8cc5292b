//! Text for types, values and places that does not depend on how a module numbers its ids.

use rspirv::grammar::OperandKind;
use spirv::{Decoration, Op, StorageClass};

use crate::module::{Instruction, Module, Target, literal_bits, literal_string};
use crate::operands::{Operand, enumerant};

/// Any value that is only known at run time.
pub(crate) const UNKNOWN: &str = "_";

impl Module {
    /// The instruction's name, and its operands from position `first` on.
    pub(crate) fn instruction(&self, instruction: &Instruction, first: usize) -> String {
        let operands = self.operands(instruction, &mut Vec::new());
        format!("{}({})", instruction.name(), operands[first..].join(", "))
    }

    /// `open` lists the structs that are being described, since buffer references can form cycles.
    fn operands(&self, instruction: &Instruction, open: &mut Vec<u32>) -> Vec<String> {
        let text = |operand| match operand {
            Operand::Id(id) => self.any(id, open),
            Operand::Literal(text) => text,
        };
        instruction.decoded_operands().into_iter().map(text).collect()
    }

    /// A type or a value.
    pub(crate) fn id(&self, id: u32) -> String {
        self.any(id, &mut Vec::new())
    }

    fn any(&self, id: u32, open: &mut Vec<u32>) -> String {
        let Some(definition) = self.definition(id) else { return id.to_string() };
        match definition.op() {
            Op::String | Op::ExtInstImport => format!("{:?}", literal_string(&definition.operands)),
            _ if definition.result_type.is_none() => self.data_type(id, definition, open),
            _ => self.constant(id).unwrap_or_else(|| self.value(id, definition)),
        }
    }

    fn data_type(&self, id: u32, definition: &Instruction, open: &mut Vec<u32>) -> String {
        let shape = match (definition.op(), &definition.operands[..]) {
            (Op::TypeInt, &[width, signed]) => format!("{}{width}", if signed == 1 { 'i' } else { 'u' }),
            (Op::TypeFloat, &[width]) => format!("f{width}"),
            (Op::TypeVector | Op::TypeMatrix, &[part, count]) => format!("{}x{count}", self.any(part, open)),
            (Op::TypeStruct, _) if open.contains(&id) => self.name((id, None)),
            (Op::TypeStruct, members) => {
                open.push(id);
                let member = |(index, &member)| {
                    let target = (id, Some(index));
                    format!("{}{}: {}", self.name(target), self.attributes(target), self.any(member, open))
                };
                let members: Vec<String> = (0..).zip(members).map(member).collect();
                open.pop();
                format!("{} {{ {} }}", self.name((id, None)), members.join(", "))
            }
            _ => {
                let name = definition.name();
                format!("{}<{}>", name.trim_start_matches("Type"), self.operands(definition, open).join(", "))
            }
        };
        shape + &self.attributes((id, None))
    }

    /// The decorations, sorted and in brackets; nothing if there are none.
    pub(crate) fn attributes(&self, target: Target) -> String {
        let describe = |words: &[u32]| {
            let is_builtin = words[0] == Decoration::BuiltIn as u32;
            let kind = if is_builtin { OperandKind::BuiltIn } else { OperandKind::LiteralInteger };
            // This decoration's operand is an id, which the two modules need not share.
            let literals = if words[0] == Decoration::ArrayStrideIdEXT as u32 { &[] } else { &words[1..] };
            let operands = literals.iter().map(|&word| enumerant(kind, word));
            [enumerant(OperandKind::Decoration, words[0])].into_iter().chain(operands).collect::<Vec<_>>().join(" ")
        };
        let mut texts: Vec<String> = self.decorations(target).map(describe).collect();
        texts.sort();
        texts.dedup();
        if texts.is_empty() { String::new() } else { format!(" [{}]", texts.join(", ")) }
    }

    /// The value, if no specialization can change it.
    pub(crate) fn constant(&self, id: u32) -> Option<String> {
        let definition = self.definition(id)?;
        match definition.op() {
            Op::Constant | Op::ConstantTrue | Op::ConstantFalse => Some(self.scalar(definition)),
            Op::ConstantNull => Some(self.zero(definition.result_type?)),
            Op::ConstantComposite => Some(self.list(&definition.operands)),
            _ => None,
        }
    }

    /// Integers lose their signedness, which scopes, semantics and indices are free to choose.
    pub(crate) fn scalar(&self, constant: &Instruction) -> String {
        let is_float = self.type_of(constant).is_some_and(|ty| ty.op() == Op::TypeFloat);
        let width = self.type_of(constant).and_then(|ty| ty.operands.first().copied());
        let bits = literal_bits(&constant.operands);
        match (constant.op(), width) {
            (Op::ConstantTrue | Op::SpecConstantTrue, _) => "true".into(),
            (Op::ConstantFalse | Op::SpecConstantFalse, _) => "false".into(),
            (_, Some(32)) if is_float => f32::from_bits(bits as u32).to_string(),
            (_, Some(64)) if is_float => f64::from_bits(bits).to_string(),
            _ => bits.to_string(),
        }
    }

    /// A null constant, spelt like the same constant written out.
    fn zero(&self, type_id: u32) -> String {
        match self.definition(type_id).map(|ty| (ty.op(), &ty.operands[..])) {
            Some((Op::TypeVector | Op::TypeMatrix, &[part, count])) => {
                format!("({})", vec![self.zero(part); count as usize].join(", "))
            }
            Some((Op::TypeBool, _)) => "false".into(),
            _ => "0".into(),
        }
    }

    pub(crate) fn list(&self, ids: &[u32]) -> String {
        format!("({})", ids.iter().map(|&id| self.id(id)).collect::<Vec<_>>().join(", "))
    }

    pub(crate) fn type_of(&self, value: &Instruction) -> Option<&Instruction> {
        self.definition(value.result_type?)
    }

    /// Follows pointers and handles back to the variables that they come from.
    fn value(&self, id: u32, definition: &Instruction) -> String {
        let is_handle = self.type_of(definition).is_some_and(|ty| {
            matches!(ty.op(), Op::TypeImage | Op::TypeSampler | Op::TypeSampledImage | Op::TypeAccelerationStructureKHR)
        });
        match definition.op() {
            Op::SpecConstant | Op::SpecConstantTrue | Op::SpecConstantFalse => {
                format!("{}{}", self.scalar(definition), self.attributes((id, None)))
            }
            Op::Load | Op::Image | Op::CopyObject if is_handle => self.id(definition.operands[0]),
            Op::SampledImage | Op::ImageTexelPointer => self.instruction(definition, 0),
            _ => self.place(id).unwrap_or_else(|| UNKNOWN.into()),
        }
    }

    /// The storage class and pointee of a pointer that leads outside the invocation's own memory.
    pub(crate) fn outward_pointer(&self, id: u32) -> Option<(String, &Instruction)> {
        let pointer = self.type_of(self.definition(id)?).filter(|ty| ty.op() == Op::TypePointer)?;
        let &[class, pointee] = &pointer.operands[..] else { return None };
        let is_own = class == StorageClass::Function as u32 || class == StorageClass::Private as u32;
        (!is_own).then_some((enumerant(OperandKind::StorageClass, class), self.definition(pointee)?))
    }

    /// A path such as `StorageBuffer:scene.lights[2].color`. It ends at a vector or matrix, because
    /// those can be accessed whole or in parts.
    pub(crate) fn place(&self, id: u32) -> Option<String> {
        let (mut root, mut indices) = (id, Vec::new());
        while let Some(step) = self.definition(root)
            && matches!(step.op(), Op::AccessChain | Op::InBoundsAccessChain | Op::CopyObject)
        {
            indices.splice(0..0, step.operands[1..].iter().copied());
            root = step.operands[0];
        }
        let (class, mut ty) = self.outward_pointer(root)?;
        let is_variable = self.definition(root)?.op() == Op::Variable;
        let mut path = format!("{class}:{}", if is_variable { self.name((root, None)) } else { UNKNOWN.into() });
        for index in indices {
            let part = match ty.op() {
                Op::TypeStruct => {
                    let member = *self.definition(index)?.operands.first()?;
                    path += &format!(".{}", self.name((ty.result?, Some(member))));
                    member as usize
                }
                Op::TypeArray | Op::TypeRuntimeArray => {
                    path += &format!("[{}]", self.constant(index).unwrap_or_else(|| UNKNOWN.into()));
                    0
                }
                _ => break,
            };
            ty = self.definition(*ty.operands.get(part)?)?;
        }
        Some(path)
    }
}
