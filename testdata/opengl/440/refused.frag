#version 440
layout(constant_id = 0) const int size = 1; //~ ERROR E0303 `constant_id`
uniform Shared { layout(offset = 0) float a; }; //~ ERROR E0601 std140
layout(std140) uniform Ordered {
    layout(offset = 16) float b;
    layout(offset = 0) float c; //~ ERROR E0601 before
};
uniform Named { float d; } Shared; //~ ERROR E0401 instance
layout(depth_any) out float gl_FragDepth;
layout(depth_less) out float gl_FragDepth; //~ ERROR E0601 contradicts
highp bool flag; //~ ERROR E0605 precision
struct Material { sampler2D picture; };
Material pick(); //~ ERROR E0512 sampler
out vec4 color;
void main() {
    color = vec4(1);
    gl_FragColor = color; //~ ERROR E0301 `gl_FragColor`
}
