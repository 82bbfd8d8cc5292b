//! Enumerants that compilers write, and that neither rspirv's grammar nor the catalog names.

use rspirv::grammar::OperandKind as Kind;

pub const FLOAT6_E2M3: u32 = 4223;
pub const FLOAT6_E3M2: u32 = 4224;
pub const FLOAT4_E2M1: u32 = 4225;
pub const FLOAT8_UNSIGNED_E8M0: u32 = 4226;
pub const MX_INT8: u32 = 4227;

pub struct Enumerant {
    pub value: u32,
    pub operand: Option<Kind>,
}

/// Each bit here is above the known bits of its mask, so its operand comes last.
pub fn find(kind: Kind, name: &str) -> Option<Enumerant> {
    let (value, operand) = match (kind, name) {
        (Kind::FPEncoding, "Float6E2M3EXT") => (FLOAT6_E2M3, None),
        (Kind::FPEncoding, "Float6E3M2EXT") => (FLOAT6_E3M2, None),
        (Kind::FPEncoding, "Float4E2M1EXT") => (FLOAT4_E2M1, None),
        (Kind::FPEncoding, "Float8UnsignedE8M0EXT") => (FLOAT8_UNSIGNED_E8M0, None),
        (Kind::FPEncoding, "MXInt8EXT") => (MX_INT8, None),
        (Kind::Capability, "MultipleWaitQueuesQCOM") => (4539, None),
        (Kind::Capability, "CooperativeMatrixReductionsEXT") => (5430, None),
        (Kind::Capability, "CooperativeMatrixPerElementOperationsEXT") => (5432, None),
        (Kind::LoopControl, "MultipleWaitQueuesQCOM") => (1 << 28, Some(Kind::LiteralInteger)),
        (Kind::TensorAddressingOperands, "DecodeVectorFunc") => (1 << 2, Some(Kind::IdRef)),
        _ => return None,
    };
    Some(Enumerant { value, operand })
}
