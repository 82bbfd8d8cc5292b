// FLAGS: -fauto-bind-uniforms
#version 330
uniform Bone { mat4 pose; } bones[4];
void main() {
    gl_Position = bones[1].pose[0];
    gl_Position += bones[gl_InstanceIndex].pose[0]; //~ ERROR E0300 GL_ARB_gpu_shader5 GL_NV_gpu_shader5
}
