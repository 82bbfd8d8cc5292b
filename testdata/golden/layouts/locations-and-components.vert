#version 450
struct Frame { vec3 tangent; mat2 twist; };
layout(location = 0) in mat3 basis;
layout(location = 3, component = 0) in vec2 uv;
layout(location = 3, component = 2) in vec2 lightmap_uv;
layout(location = 0) out Frame frame;
layout(location = 4) out Surface { vec2 uv; flat int id; } surface;
out Extra { layout(location = 8) noperspective float depth; layout(location = 10) centroid vec2 uv[2]; } extra;

void main() {
    frame = Frame(basis[0], mat2(basis));
    surface.uv = uv;
    surface.id = gl_VertexIndex;
    extra.uv[1] = lightmap_uv;
}
