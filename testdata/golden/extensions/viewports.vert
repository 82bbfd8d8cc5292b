// Draw parameters, viewport masks and a second position for stereo.
#version 450
#extension GL_ARB_shader_draw_parameters : require
#extension GL_NV_viewport_array2 : require
#extension GL_NV_stereo_view_rendering : require

void main() {
    gl_Position = vec4(gl_BaseVertexARB, gl_BaseInstanceARB, gl_DrawIDARB, 1);
    gl_SecondaryPositionNV = vec4(0, 0, 1, 1);
    gl_ViewportMask[0] = 3;
}
