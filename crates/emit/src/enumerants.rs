//! The names of enumerants, mask bits and extended instructions.

use catalog::spv;
use rspirv::binary::Disassemble;
use rspirv::dr::Operand;
use rspirv::grammar::{LogicalOperand, OperandKind as Kind, OperandQuantifier};

/// A value's name, and the operands that follow it.
type Decoded = (String, Vec<LogicalOperand>);

pub fn decode(kind: Kind, word: u32) -> Option<Decoded> {
    macro_rules! decode {
        (values: $($value:ident)*; masks: $($mask:ident)*) => {
            match kind {
                $(Kind::$value => spirv::$value::from_u32(word).map(|known| value(Operand::$value(known))),)*
                $(Kind::$mask => spirv::$mask::from_bits(word).map(|mask| {
                    // Bits take their operands in the order of their values.
                    let bits = (0..32).map(|bit| spirv::$mask::from_bits_retain(word & 1 << bit));
                    (mask.disassemble(), bits.flat_map(|bit| Operand::$mask(bit).additional_operands()).collect())
                }),)*
                _ => None,
            }
        };
    }
    let known = decode! {
        values: SourceLanguage ExecutionModel AddressingModel MemoryModel ExecutionMode StorageClass Dim ImageFormat
            FPRoundingMode LinkageType AccessQualifier FunctionParameterAttribute Decoration BuiltIn GroupOperation
            Capability PackedVectorFormat FPEncoding;
        masks: ImageOperands FPFastMathMode SelectionControl LoopControl FunctionControl MemoryAccess
            RawAccessChainOperands CooperativeMatrixOperands CooperativeMatrixReduce TensorAddressingOperands
            TensorOperands
    };
    known.or_else(|| added(kind, word))
}

fn value(operand: Operand) -> Decoded {
    (operand.to_string(), operand.additional_operands())
}

/// What the catalog adds to the grammar takes only ids.
fn added(kind: Kind, word: u32) -> Option<Decoded> {
    let ids = LogicalOperand { kind: Kind::IdRef, quantifier: OperandQuantifier::ZeroOrMore };
    Some((spv::added_name(&format!("{kind:?}"), word)?.to_owned(), vec![ids]))
}

/// Other sets are not semantic, and the assembler takes their instructions by number.
pub fn extended_name(set: &str, opcode: u32) -> Option<String> {
    macro_rules! name {
        ($set:ident) => {
            spirv::$set::from_u32(opcode).map(|op| format!("{op:?}"))
        };
    }
    match set {
        "GLSL.std.450" => name!(GlslStd450Op),
        "NonSemantic.Shader.DebugInfo.100" => name!(NonsemanticShaderDebuginfo100Op),
        "SPV_AMD_gcn_shader" => name!(SpvAmdGcnShaderOp),
        "SPV_AMD_shader_ballot" => name!(SpvAmdShaderBallotOp),
        "SPV_AMD_shader_explicit_vertex_parameter" => name!(SpvAmdShaderExplicitVertexParameterOp),
        "SPV_AMD_shader_trinary_minmax" => name!(SpvAmdShaderTrinaryMinmaxOp),
        _ => None,
    }
}
