// Reading the color, depth and stencil attachments at the fragment's own pixel.
// FLAGS: --target-env=vulkan1.3
#version 460
#extension GL_EXT_shader_tile_image : require
layout(non_coherent_color_attachment_readEXT) in;
layout(location = 0) tileImageEXT highp attachmentEXT below;
layout(location = 1) tileImageEXT highp uattachmentEXT tags;
layout(location = 0) out vec4 color;

void main() {
    color = colorAttachmentReadEXT(below) * depthAttachmentReadEXT();
    color.a = float(colorAttachmentReadEXT(tags, 2).x + stencilAttachmentReadEXT(1));
}
