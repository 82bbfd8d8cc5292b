// An attachment in tile memory, and the tile's place.
// FLAGS: --target-env=vulkan1.3
#version 460
#extension GL_QCOM_tile_shading : require
layout(non_coherent_attachment_readQCOM) in;
layout(binding = 0, tile_attachmentQCOM, rgba8) uniform readonly image2D lit;
layout(location = 0) out vec4 color;

void main() { color = imageLoad(lit, ivec2(gl_TileOffsetQCOM + gl_TileApronSizeQCOM + gl_TileDimensionQCOM.xy)); }
