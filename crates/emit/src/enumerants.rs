//! The names of enumerants, mask bits and extended instructions, from numbers and back.

use catalog::spv;
use rspirv::binary::Disassemble;
use rspirv::dr::Operand;
use rspirv::grammar::{LogicalOperand, OperandKind as Kind, OperandQuantifier};

/// A value's name, and the operands that follow it.
type Decoded = (String, Vec<LogicalOperand>);

macro_rules! kinds {
    (values: $($value:ident)*; masks: $($mask:ident)*) => {
        fn decode_known(kind: Kind, word: u32) -> Option<Decoded> {
            match kind {
                $(Kind::$value => spirv::$value::from_u32(word).map(|known| value(Operand::$value(known))),)*
                $(Kind::$mask => spirv::$mask::from_bits(word).map(|mask| {
                    // Bits take their operands in the order of their values.
                    let bits = (0..32).map(|bit| spirv::$mask::from_bits_retain(word & 1 << bit));
                    (mask.disassemble(), bits.flat_map(|bit| Operand::$mask(bit).additional_operands()).collect())
                }),)*
                _ => None,
            }
        }

        #[cfg(feature = "assembler")]
        fn parse_value(kind: Kind, name: &str) -> Option<u32> {
            match kind {
                $(Kind::$value => name.parse::<spirv::$value>().ok().map(|known| known as u32),)*
                _ => None,
            }
        }

        #[cfg(feature = "assembler")]
        pub fn is_mask(kind: Kind) -> bool {
            matches!(kind, $(Kind::$mask)|*)
        }
    };
}

kinds! {
    values: SourceLanguage ExecutionModel AddressingModel MemoryModel ExecutionMode StorageClass Dim ImageFormat
        FPRoundingMode LinkageType AccessQualifier FunctionParameterAttribute Decoration BuiltIn GroupOperation
        Capability PackedVectorFormat FPEncoding SamplerAddressingMode SamplerFilterMode FPDenormMode FPOperationMode
        HostAccessQualifier InitializationModeQualifier LoadCacheControl StoreCacheControl
        NamedMaximumNumberOfRegisters;
    masks: ImageOperands FPFastMathMode SelectionControl LoopControl FunctionControl MemoryAccess
        RawAccessChainOperands CooperativeMatrixOperands CooperativeMatrixReduce TensorAddressingOperands
        TensorOperands MatrixMultiplyAccumulateOperands
}

pub fn decode(kind: Kind, word: u32) -> Option<Decoded> {
    decode_known(kind, word).or_else(|| added(kind, word))
}

/// A value, or one bit of a mask.
#[cfg(feature = "assembler")]
pub fn encode(kind: Kind, name: &str) -> Option<u32> {
    match kind {
        Kind::Dim => parse_value(kind, &format!("Dim{name}")),
        _ if is_mask(kind) => mask_bit(kind, name),
        _ => parse_value(kind, name).or_else(|| spv::added_number(&format!("{kind:?}"), name)),
    }
}

#[cfg(feature = "assembler")]
fn mask_bit(kind: Kind, name: &str) -> Option<u32> {
    // The bits of the Vulkan memory model came with a suffix, which is still accepted.
    let is_meant = |own: String| own == name || Some(&*own) == name.strip_suffix("KHR");
    let mut bits = std::iter::once(0).chain((0..32).map(|bit| 1 << bit));
    bits.find(|&bit| decode_known(kind, bit).is_some_and(|(own, _)| is_meant(own)))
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
