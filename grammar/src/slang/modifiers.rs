//! The words that can stand before a declaration.

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Modifiers: u64 {
        const STATIC = 1;
        const CONST = 1 << 1;
        const UNIFORM = 1 << 2;
        const GROUPSHARED = 1 << 3;
        const EXTERN = 1 << 4;
        const EXPORT = 1 << 5;
        const TYPEDEF = 1 << 6;
        const IN = 1 << 7;
        const OUT = 1 << 8;
        /// The argument's own place, and no copy of it.
        const REF = 1 << 9;
        const PRECISE = 1 << 10;
        const VOLATILE = 1 << 11;
        const COHERENT = 1 << 12;
        const ROW_MAJOR = 1 << 13;
        const COLUMN_MAJOR = 1 << 14;
        const UNSIGNED = 1 << 15;
        const FLAT = 1 << 16;
        const NO_PERSPECTIVE = 1 << 17;
        const CENTROID = 1 << 18;
        const SAMPLE = 1 << 19;
        const POINT = 1 << 20;
        const LINE = 1 << 21;
        const TRIANGLE = 1 << 22;
        const LINE_ADJACENCY = 1 << 23;
        const TRIANGLE_ADJACENCY = 1 << 24;
        const VERTICES = 1 << 25;
        const INDICES = 1 << 26;
        const PRIMITIVES = 1 << 27;
        const PAYLOAD = 1 << 28;
        const PUBLIC = 1 << 29;
        const INTERNAL = 1 << 30;
        const PRIVATE = 1 << 31;
        const OVERRIDE = 1 << 32;
        const UNORM = 1 << 33;
        const SNORM = 1 << 34;
        const PER_VERTEX = 1 << 35;
    }
}

impl Modifiers {
    /// Some modifiers have no effect, and no flag.
    pub fn named(word: &[u8]) -> Option<Self> {
        Some(match word {
            b"static" => Self::STATIC,
            b"const" | b"constexpr" => Self::CONST,
            b"uniform" => Self::UNIFORM,
            b"groupshared" => Self::GROUPSHARED,
            b"extern" => Self::EXTERN,
            b"export" => Self::EXPORT,
            b"typedef" => Self::TYPEDEF,
            b"in" | b"__constref" => Self::IN,
            b"out" => Self::OUT,
            b"inout" => Self::IN | Self::OUT,
            b"__ref" => Self::IN | Self::OUT | Self::REF,
            b"precise" => Self::PRECISE,
            b"volatile" => Self::VOLATILE,
            b"globallycoherent" | b"reordercoherent" | b"coherent" => Self::COHERENT,
            b"row_major" => Self::ROW_MAJOR,
            b"column_major" => Self::COLUMN_MAJOR,
            b"unsigned" => Self::UNSIGNED,
            b"nointerpolation" | b"flat" => Self::FLAT,
            b"noperspective" => Self::NO_PERSPECTIVE,
            b"centroid" => Self::CENTROID,
            b"sample" => Self::SAMPLE,
            b"point" => Self::POINT,
            b"line" => Self::LINE,
            b"triangle" => Self::TRIANGLE,
            b"lineadj" => Self::LINE_ADJACENCY,
            b"triangleadj" => Self::TRIANGLE_ADJACENCY,
            b"vertices" => Self::VERTICES,
            b"indices" => Self::INDICES,
            b"primitives" => Self::PRIMITIVES,
            b"payload" => Self::PAYLOAD,
            b"public" => Self::PUBLIC,
            b"internal" => Self::INTERNAL,
            b"private" => Self::PRIVATE,
            b"override" => Self::OVERRIDE,
            b"unorm" => Self::UNORM,
            b"snorm" => Self::SNORM,
            b"pervertex" => Self::PER_VERTEX,
            b"inline" | b"linear" | b"shared" | b"center" | b"no_diff" | b"__exported" | b"dynamic_uniform"
            | b"highp" | b"mediump" | b"lowp" | b"restrict" | b"signed" | b"readonly" | b"writeonly" => Self::empty(),
            _ => return None,
        })
    }
}
