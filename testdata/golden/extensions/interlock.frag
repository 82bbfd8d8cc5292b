#version 450
#extension GL_ARB_fragment_shader_interlock : require
layout(pixel_interlock_ordered) in;
layout(binding = 0, rgba8) uniform coherent image2D canvas;
layout(location = 0) in vec4 paint;

void main() {
    beginInvocationInterlockARB();
    imageStore(canvas, ivec2(gl_FragCoord), imageLoad(canvas, ivec2(gl_FragCoord)) * paint);
    endInvocationInterlockARB();
}
