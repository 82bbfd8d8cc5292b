#version 450
#extension GL_NVX_multiview_per_view_attributes : require
void main() {
    gl_PositionPerViewNV[0] = vec4(1.0);
    gl_ViewportMaskPerViewNV[0] = 2;
}
