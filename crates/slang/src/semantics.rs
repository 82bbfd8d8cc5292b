//! The system values, and the variables of the catalog that they are.

use catalog::{BuiltinVariable, Direction, Gates, Home, Word};
use spirv::ExecutionMode;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Special {
    None,
    /// Where the stage has no such builtin, it is handed on like any other value.
    HandedOn,
    /// The same, and all that have the semantic share one array.
    Distance,
    /// The variable holds a base that the semantic may be without, by this number among the options.
    Based(&'static str, usize),
    Depth(ExecutionMode),
    Target,
}

/// A semantic in upper case and without its index, and the variables that it may be, of which the first that the stage
/// has applies.
#[rustfmt::skip]
const SYSTEM_VALUES: [(&str, &[&str], Special); 46] = {
    use Special::*;
    [
        ("SV_POSITION", &["gl_Position", "gl_FragCoord"], HandedOn),
        ("SV_TARGET", &[], Target),
        ("SV_CLIPDISTANCE", &["gl_ClipDistance"], Distance),
        ("SV_CULLDISTANCE", &["gl_CullDistance"], Distance),
        ("SV_VERTEXID", &["gl_VertexIndex"], Based("gl_BaseVertex", 0)),
        ("SV_INSTANCEID", &["gl_InstanceIndex"], Based("gl_BaseInstance", 1)),
        ("SV_VULKANVERTEXID", &["gl_VertexIndex"], None),
        ("SV_VULKANINSTANCEID", &["gl_InstanceIndex"], None),
        ("SV_STARTVERTEXLOCATION", &["gl_BaseVertex"], None),
        ("SV_STARTINSTANCELOCATION", &["gl_BaseInstance"], None),
        ("SV_DRAWINDEX", &["gl_DrawID"], None),
        ("SV_DEVICEINDEX", &["gl_DeviceIndex"], None),
        ("SV_VIEWID", &["gl_ViewIndex"], None),
        ("SV_POINTSIZE", &["gl_PointSize"], HandedOn),
        ("SV_POINTCOORD", &["gl_PointCoord"], None),
        ("SV_PRIMITIVEID", &["gl_PrimitiveID", "gl_PrimitiveIDIn"], HandedOn),
        ("SV_RENDERTARGETARRAYINDEX", &["gl_Layer"], HandedOn),
        ("SV_VIEWPORTARRAYINDEX", &["gl_ViewportIndex"], HandedOn),
        ("SV_SHADINGRATE", &["gl_ShadingRateEXT", "gl_PrimitiveShadingRateEXT"], HandedOn),
        ("SV_CULLPRIMITIVE", &["gl_CullPrimitiveEXT"], HandedOn),
        ("SV_GSINSTANCEID", &["gl_InvocationID"], None),
        ("SV_OUTPUTCONTROLPOINTID", &["gl_InvocationID"], None),
        ("SV_TESSFACTOR", &["gl_TessLevelOuter"], None),
        ("SV_INSIDETESSFACTOR", &["gl_TessLevelInner"], None),
        ("SV_DOMAINLOCATION", &["gl_TessCoord"], None),
        ("SV_ISFRONTFACE", &["gl_FrontFacing"], HandedOn),
        ("SV_SAMPLEINDEX", &["gl_SampleID"], None),
        ("SV_VULKANSAMPLEPOSITION", &["gl_SamplePosition"], None),
        ("SV_COVERAGE", &["gl_SampleMaskIn", "gl_SampleMask"], None),
        ("SV_INNERCOVERAGE", &["gl_FragFullyCoveredNV"], None),
        ("SV_BARYCENTRICS", &["gl_BaryCoordEXT", "gl_BaryCoordNoPerspEXT"], None),
        ("SV_STENCILREF", &["gl_FragStencilRefARB"], None),
        ("SV_DEPTH", &["gl_FragDepth"], None),
        ("SV_DEPTHGREATEREQUAL", &["gl_FragDepth"], Depth(ExecutionMode::DepthGreater)),
        ("SV_DEPTHLESSEQUAL", &["gl_FragDepth"], Depth(ExecutionMode::DepthLess)),
        ("SV_DISPATCHTHREADID", &["gl_GlobalInvocationID"], None),
        ("SV_GROUPID", &["gl_WorkGroupID"], None),
        ("SV_GROUPTHREADID", &["gl_LocalInvocationID"], None),
        ("SV_GROUPINDEX", &["gl_LocalInvocationIndex"], None),
        // What `[[vk::builtin("...")]]` names.
        ("PointSize", &["gl_PointSize"], None),
        ("HelperInvocation", &["gl_HelperInvocation"], None),
        ("BaseVertex", &["gl_BaseVertex"], None),
        ("BaseInstance", &["gl_BaseInstance"], None),
        ("DrawIndex", &["gl_DrawID"], None),
        ("DeviceIndex", &["gl_DeviceIndex"], None),
        // The `indices` of a mesh, by the number of their components.
        ("indices", &["gl_PrimitivePointIndicesEXT", "gl_PrimitiveLineIndicesEXT", "gl_PrimitiveTriangleIndicesEXT"], None),
    ]
};

pub fn find(semantic: &str) -> Option<(&'static [&'static str], Special)> {
    SYSTEM_VALUES.iter().find(|row| row.0 == semantic).map(|row| (row.1, row.2))
}

/// Whether it is a system value that a ray stage has.
pub fn is_system(semantic: &str) -> bool {
    find(semantic).is_some()
}

pub fn names() -> impl Iterator<Item = &'static str> {
    SYSTEM_VALUES.iter().map(|row| row.0)
}

/// A member of a block is an input only where there is one for each vertex.
pub fn variable(name: &str, direction: Direction, is_arrayed: bool, gates: &Gates) -> Option<&'static BuiltinVariable> {
    Word::find(name.as_bytes())?.variables().iter().find(|row| {
        row.gate.is_open(gates.shader())
            && match row.home {
                Home::Alone(own) => {
                    own == direction && is_arrayed == (row.extents[0] == Some(catalog::Extent::Primitives))
                }
                Home::Block(_) => is_arrayed || direction == Direction::Out,
                Home::Uniform => false,
            }
    })
}
