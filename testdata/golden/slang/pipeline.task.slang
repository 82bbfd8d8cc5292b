// FLAGS: --target-env=vulkan1.2
#include "pipeline.slang"
// HAS: EntryPoint(TaskEXT, _, main)
// HAS: variable TaskPayloadWorkgroupEXT:...first
// HAS: EmitMeshTasksEXT(4, 2, 1
