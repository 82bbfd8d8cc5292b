// FLAGS: --target-env=vulkan1.2
#include "pipeline.slang"
// HAS: EntryPoint(Geometry, _, main)
// HAS: ExecutionMode(Triangles)
// HAS: ExecutionMode(OutputLineStrip)
// HAS: ExecutionMode(OutputVertices, 2)
// HAS: ExecutionMode(Invocations, 1)
// HAS: Input:...uv [Location 0] (Array<f32x2, 3>)
// HAS: EndPrimitive()
