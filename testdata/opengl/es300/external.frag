#version 300 es
// NOT FOR VULKAN: texture
#extension GL_OES_EGL_image_external_essl3 : require
#extension GL_EXT_YUV_target : require
uniform samplerExternalOES camera;
uniform __samplerExternal2DY2YEXT video;
out lowp vec4 color;
void main() { color = texture(camera, gl_PointCoord) + texelFetch(video, textureSize(video, 0) / 2, 0); }
