//! Tells an instruction's ids from its literals.

use rspirv::grammar::{OperandKind, OperandQuantifier};
use spirv::{MemoryAccess, Op};

use crate::module::{Instruction, literal_string};

pub(crate) enum Operand {
    Id(u32),
    Literal(String),
}

/// An enumerant's name, or its number if it is new or no enumerant.
pub(crate) fn enumerant(kind: OperandKind, word: u32) -> String {
    macro_rules! name {
        (values: $($value:ident)*; masks: $($mask:ident)*) => {
            match kind {
                $(OperandKind::$value => spirv::$value::from_u32(word).map(|value| format!("{value:?}")),)*
                $(OperandKind::$mask => spirv::$mask::from_bits(word).map(|mask| format!("{mask:?}")),)*
                _ => None,
            }
        };
    }
    let name = name! {
        values: AddressingModel BuiltIn Capability Decoration Dim ExecutionMode ExecutionModel GroupOperation
            ImageFormat MemoryModel StorageClass;
        masks: ImageOperands LoopControl MemoryAccess SelectionControl
    };
    name.unwrap_or_else(|| word.to_string())
}

impl Instruction {
    pub(crate) fn decoded_operands(&self) -> Vec<Operand> {
        let (mut words, mut operands) = (&self.operands[..], Vec::new());
        for operand in self.grammar() {
            while !words.is_empty() {
                words = &words[decode(operand.kind, words, &mut operands)..];
                if operand.quantifier != OperandQuantifier::ZeroOrMore {
                    break;
                }
            }
        }
        // What is left follows a mode or a mask, or belongs to an unknown opcode.
        let are_literals = matches!(self.op(), Op::ExecutionMode | Op::LoopMerge);
        operands.extend(
            words.iter().map(|&word| if are_literals { Operand::Literal(word.to_string()) } else { Operand::Id(word) }),
        );
        operands
    }
}

/// Decodes the start of `words`, and gives the number that it has used.
fn decode(kind: OperandKind, words: &[u32], operands: &mut Vec<Operand>) -> usize {
    let (word, mut length) = (words[0], 1);
    match kind {
        OperandKind::IdRef | OperandKind::IdScope | OperandKind::IdMemorySemantics => operands.push(Operand::Id(word)),
        OperandKind::LiteralString => {
            let text = literal_string(words);
            length = text.len() / 4 + 1;
            operands.push(Operand::Literal(text));
        }
        // An empty mask means the same as none.
        OperandKind::ImageOperands | OperandKind::MemoryAccess | OperandKind::CooperativeMatrixOperands
            if word == 0 => {}
        OperandKind::MemoryAccess if word & MemoryAccess::ALIGNED.bits() != 0 => {
            length = 2;
            operands.extend([enumerant(kind, word), words[1].to_string()].map(Operand::Literal));
        }
        _ => operands.push(Operand::Literal(enumerant(kind, word))),
    }
    length
}
