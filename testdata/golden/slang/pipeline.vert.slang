// FLAGS: --target-env=vulkan1.2
#include "pipeline.slang"
// HAS: EntryPoint(Vertex, _, main)
// HAS: Input:position [Location 0] (f32x3)
// HAS: Input:uv [Location 1] (f32x2)
// HAS: Output:...material [Location 1] (u32)
// HAS: BuiltIn BaseVertex
// HAS: BuiltIn BaseInstance
