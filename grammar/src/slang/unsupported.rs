//! The parts of the languages that this compiler lacks, so that their syntax is not taken for a mistake.

use preprocess::{Kind, Unit};
use source::Position;

#[rustfmt::skip]
const FEATURES: [(&str, &str); 14] = [
    (
        "derivatives of functions",
        "fwd_diff bwd_diff __fwd_diff __bwd_diff diffPair DifferentialPair DifferentialPtrPair IDifferentiablePtrType \
         Differential dzero dadd dmul detach",
    ),
    ("cooperative vectors and matrices", "CoopVec CoopMat linalg"),
    ("lambdas and function objects", "IFunc IMutatingFunc IDifferentiableFunc functype"),
    ("dynamically dispatched values", "createDynamicObject __DynamicResource dyn"),
    ("generics with any number of arguments", "each expand"),
    ("blocks of SPIR-V's assembly", "spirv_asm __intrinsic_asm"),
    ("conditional fields, and errors that are thrown,", "Conditional throws throw try"),
    ("layouts of C, and pointers with a layout,", "CDataLayout LayoutPtr"),
    ("pointers to `groupshared` memory", "GroupShared"),
    ("operations on masks of lanes, which `WaveMulti...` replaces,", "WaveMask WaveGetActiveMask WaveGetConvergedMask"),
    ("floats of 8 bits, and `BFloat16`,", "FloatE4M3 FloatE5M2 BFloat16"),
    ("hashes of strings", "getStringHash"),
    ("hit objects", "HitObject ReorderThread MaybeReorderThread"),
    (
        "feedback textures and rasterizer-ordered views",
        "FeedbackTexture2D FeedbackTexture2DArray RasterizerOrderedBuffer RasterizerOrderedByteAddressBuffer \
         RasterizerOrderedStructuredBuffer RasterizerOrderedTexture1D RasterizerOrderedTexture1DArray \
         RasterizerOrderedTexture2D RasterizerOrderedTexture2DArray RasterizerOrderedTexture3D",
    ),
];

/// The feature, as a plural, that a name belongs to unless a shader declares it.
#[cold]
pub fn unsupported_feature(name: &[u8]) -> Option<&'static str> {
    FEATURES.iter().find(|row| row.1.split(' ').any(|own| own.as_bytes() == name)).map(|row| row.0)
}

/// Such a feature in the statement, or the head of a declaration, that has a syntax error at `error`.
pub(super) fn find(unit: &Unit, start: Position, error: Position) -> Option<(Position, &'static str)> {
    let is_inside =
        |&at: &Position| at == error || !matches!(unit.kind(at), Kind::Semicolon | Kind::LeftBrace | Kind::RightBrace);
    (start..=error).rev().take_while(is_inside).find_map(|at| {
        let is_arrow = at > start && unit.kind(at - 1) == Kind::Assign && unit.kind(at) == Kind::Greater;
        Some((at, unsupported_feature(if is_arrow { b"IFunc" } else { unit.spelling(at) })?))
    })
}
