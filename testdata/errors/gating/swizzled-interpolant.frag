#version 430
layout(location = 0) in vec4 uvs;
layout(location = 0) out vec2 uv;
void main() {
    uv = interpolateAtCentroid(uvs).xy;
    uv += interpolateAtCentroid(uvs.zw); //~ ERROR E0301 interpolating part
}
