#extension GL_OES_EGL_image_external : require
// NOT FOR VULKAN: texture2D
uniform samplerExternalOES camera;
void main() { gl_FragColor = texture2D(camera, gl_PointCoord) + texture2DProj(camera, gl_FragCoord); }
