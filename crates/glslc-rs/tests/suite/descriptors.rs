//! Arrays of arrays of descriptors, which Vulkan lacks and glslang writes all the same.

use spirv::Op;

use crate::case::Case;

const NESTED: Case = Case {
    name: "a.frag",
    body: "#extension GL_EXT_nonuniform_qualifier : require
        layout(constant_id = 0) const int COUNT = 3;
        layout(binding = 0) uniform sampler2D grid[2][3];
        layout(binding = 1) uniform sampler2D endless[][4];
        layout(binding = 2) uniform Tint { vec4 colors[2][2]; } tints[2][COUNT];
        layout(location = 0) flat in int index; layout(location = 0) out vec4 color;
        vec4 from_row(sampler2D row[3]) { return texture(row[index], vec2(0)); }
        vec4 from_grid(sampler2D whole[2][3]) { return from_row(whole[1]) + texture(whole[index][2], vec2(0)); }
        void main() {
            color = from_grid(grid) + texture(endless[nonuniformEXT(index)][2], vec2(0));
            color *= tints[1][index].colors[index][1];
        }",
};

#[test]
#[ignore = "needs spirv-val on PATH"]
fn every_use_of_a_nested_array_is_valid() {
    NESTED.assert_valid();
}

#[test]
fn the_last_index_varies_fastest() {
    let body = "layout(binding = 0) uniform sampler2D cube[2][3][5]; layout(location = 0) out vec4 color;
        void main() { color = texture(cube[1][2][3], vec2(0)); }";
    let module = Case { name: "a.frag", body }.compile();
    let (length, index) = (module.only(Op::TypeArray).operands[1], module.only(Op::AccessChain).operands[1]);
    assert_eq!([length, index].map(|id| module.constant(id)), [30, 28]);
}
