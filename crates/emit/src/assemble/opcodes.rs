//! Instructions by name.

use catalog::spv;
use rspirv::grammar::{INSTRUCTION_TABLE, Instruction, LogicalOperand, OperandKind, OperandQuantifier};
use rustc_hash::FxHashMap;
use spirv::Op;

use crate::disassemble::added_operands;
use crate::enumerants::extended_name;

/// No set that is known by name has an instruction past this.
const LAST_EXTENDED_OPCODE: u32 = 127;

const IDS: &[LogicalOperand] =
    &[LogicalOperand { kind: OperandKind::IdRef, quantifier: OperandQuantifier::ZeroOrMore }];

#[derive(Clone, Copy)]
pub struct Opcode {
    pub number: u32,
    pub operands: &'static [LogicalOperand],
}

pub struct Opcodes(FxHashMap<&'static str, &'static Instruction<'static>>);

impl Opcodes {
    pub fn new() -> Self {
        Self(INSTRUCTION_TABLE.iter().map(|row| (row.opname, row)).collect())
    }

    /// `name` is without `Op`.
    pub fn find(&self, name: &str) -> Option<Opcode> {
        let known = self.0.get(name).copied().or_else(|| other_name(name).map(|op| INSTRUCTION_TABLE.get(op)));
        match known {
            // A revision gave this one a further operand.
            Some(row) if row.opcode == Op::HitObjectRecordFromQueryEXT => {
                Some(Opcode { number: row.opcode as u32, operands: IDS })
            }
            Some(row) => Some(Opcode { number: row.opcode as u32, operands: row.operands }),
            None => {
                spv::added_number("Op", name).map(|number| Opcode { number, operands: added_operands(spv::Op(number)) })
            }
        }
    }
}

/// The names that instructions of shaders have before or after a promotion.
fn other_name(name: &str) -> Option<Op> {
    macro_rules! among {
        ($($alias:ident)*) => {
            match name {
                $(stringify!($alias) => Some(Op::$alias),)*
                "CooperativeMatrixReduceEXT" => Some(Op::CooperativeMatrixReduceNV),
                "CooperativeMatrixPerElementOpEXT" => Some(Op::CooperativeMatrixPerElementOpNV),
                _ => None,
            }
        };
    }
    among! {
        SDotKHR UDotKHR SUDotKHR SDotAccSatKHR UDotAccSatKHR SUDotAccSatKHR TypeCooperativeVectorNV
        GroupNonUniformPartitionNV ReportIntersectionNV TypeAccelerationStructureNV RayQueryGetClusterIdNV
        DemoteToHelperInvocationEXT DecorateStringGOOGLE MemberDecorateStringGOOGLE
    }
}

/// An imported set of extended instructions.
pub struct InstructionSet(FxHashMap<String, u32>);

impl InstructionSet {
    pub fn new(set: &str) -> Self {
        Self(match set {
            "NonSemantic.DebugPrintf" => FxHashMap::from_iter([("DebugPrintf".to_owned(), 1)]),
            "NonSemantic.DebugBreak" => FxHashMap::from_iter([("DebugBreak".to_owned(), 1)]),
            _ => (0..=LAST_EXTENDED_OPCODE).filter_map(|opcode| Some((extended_name(set, opcode)?, opcode))).collect(),
        })
    }

    pub fn find(&self, name: &str) -> Option<u32> {
        self.0.get(name).copied().or_else(|| name.parse().ok())
    }
}
