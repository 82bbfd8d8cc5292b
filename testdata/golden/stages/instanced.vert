#version 460
layout(location = 0) in vec3 position;
out gl_PerVertex { vec4 gl_Position; float gl_PointSize; float gl_CullDistance[2]; };

void main() {
    gl_Position = vec4(position, gl_InstanceIndex - gl_BaseInstance);
    gl_PointSize = gl_VertexIndex - gl_BaseVertex + gl_DrawID;
    gl_CullDistance[1] = position.y;
}
