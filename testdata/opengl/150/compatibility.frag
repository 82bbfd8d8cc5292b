#version 150 compatibility
// NOT FOR VULKAN: gl_PerFragment
in gl_PerFragment { vec4 gl_Color; };
void main() { gl_FragColor = gl_Color; }
