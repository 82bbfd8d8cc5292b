//! OpenGL's numbers for the types of GLSL.

use std::ffi::c_int;

/// Each row has the number of its first type, and the types that count up from there.
const RUNS: &[(c_int, &str)] = &[
    (0x1404, "int uint float"),
    (0x140A, "double"),
    (0x140E, "int64_t uint64_t"),
    (0x8B50, "vec2 vec3 vec4 ivec2 ivec3 ivec4 bool bvec2 bvec3 bvec4 mat2 mat3 mat4"),
    (0x8B5D, "sampler1D sampler2D sampler3D samplerCube sampler1DShadow sampler2DShadow"),
    (0x8B63, "sampler2DRect sampler2DRectShadow mat2x3 mat2x4 mat3x2 mat3x4 mat4x2 mat4x3"),
    (0x8DC0, "sampler1DArray sampler2DArray samplerBuffer sampler1DArrayShadow sampler2DArrayShadow"),
    (0x8DC5, "samplerCubeShadow uvec2 uvec3 uvec4"),
    (0x8DC9, "isampler1D isampler2D isampler3D isamplerCube isampler2DRect isampler1DArray isampler2DArray"),
    (0x8DD0, "isamplerBuffer usampler1D usampler2D usampler3D usamplerCube usampler2DRect usampler1DArray"),
    (0x8DD7, "usampler2DArray usamplerBuffer"),
    (0x8F46, "dmat2 dmat3 dmat4 dmat2x3 dmat2x4 dmat3x2 dmat3x4 dmat4x2 dmat4x3"),
    (0x8FE9, "i64vec2 i64vec3 i64vec4"),
    (0x8FF5, "u64vec2 u64vec3 u64vec4 float16_t f16vec2 f16vec3 f16vec4 dvec2 dvec3 dvec4"),
    (0x900C, "samplerCubeArray samplerCubeArrayShadow isamplerCubeArray usamplerCubeArray"),
    (0x9108, "sampler2DMS isampler2DMS usampler2DMS sampler2DMSArray isampler2DMSArray usampler2DMSArray"),
    (0x91C5, "f16mat2 f16mat3 f16mat4 f16mat2x3 f16mat2x4 f16mat3x2 f16mat3x4 f16mat4x2 f16mat4x3"),
    (0x92DB, "atomic_uint"),
];

const IMAGES: [(c_int, &str); 3] = [(0x904C, "image"), (0x9057, "iimage"), (0x9062, "uimage")];
const IMAGE_SHAPES: &str = "1D 2D 3D 2DRect Cube Buffer 1DArray 2DArray CubeArray 2DMS 2DMSArray";

/// 0 if there is none. A texture has the number of its combined sampler.
pub fn number(type_name: &str) -> c_int {
    let name = type_name.replace("texture", "sampler");
    let find =
        |first: c_int, run: &str, name: &str| (first..).zip(run.split(' ')).find(|row| row.1 == name).map(|row| row.0);
    let image = || IMAGES.iter().find_map(|&(first, prefix)| find(first, IMAGE_SHAPES, name.strip_prefix(prefix)?));
    RUNS.iter().find_map(|&(first, run)| find(first, run, &name)).or_else(image).unwrap_or(0)
}
