// FLAGS: --target-env=vulkan1.3
#version 450
layout(local_size_x_id = 3, local_size_y = 4) in;
layout(binding = 0) buffer Sizes { uint width; };

void main() { width = gl_WorkGroupSize.x; }
