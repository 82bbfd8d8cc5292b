// FLAGS: --target-env=vulkan1.2
#include "pipeline.slang"
// HAS: EntryPoint(MeshEXT, _, main)
// HAS: ExecutionMode(OutputLinesEXT)
// HAS: ExecutionMode(OutputVertices, 2)
// HAS: ExecutionMode(OutputPrimitivesEXT, 1)
// HAS: [BuiltIn PrimitiveLineIndicesEXT...(Array<u32x2, 1>)
// HAS: SetMeshOutputsEXT(2, 1)
