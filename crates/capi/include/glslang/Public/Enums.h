// The enumerations of ShaderLang.h. They have the numbers of their counterparts in the C interface.
#ifndef GLSLC_RS_GLSLANG_ENUMS_H
#define GLSLC_RS_GLSLANG_ENUMS_H

enum EShLanguage {
  EShLangVertex, EShLangTessControl, EShLangTessEvaluation, EShLangGeometry, EShLangFragment, EShLangCompute,
  EShLangRayGen, EShLangIntersect, EShLangAnyHit, EShLangClosestHit, EShLangMiss, EShLangCallable, EShLangTask,
  EShLangMesh, EShLangCount, EShLangRayGenNV = 6, EShLangIntersectNV = 7, EShLangAnyHitNV = 8,
  EShLangClosestHitNV = 9, EShLangMissNV = 10, EShLangCallableNV = 11, EShLangTaskNV = 12, EShLangMeshNV = 13
};

enum EShLanguageMask : unsigned {
  EShLangVertexMask = 0x1, EShLangTessControlMask = 0x2, EShLangTessEvaluationMask = 0x4, EShLangGeometryMask = 0x8,
  EShLangFragmentMask = 0x10, EShLangComputeMask = 0x20, EShLangRayGenMask = 0x40, EShLangIntersectMask = 0x80,
  EShLangAnyHitMask = 0x100, EShLangClosestHitMask = 0x200, EShLangMissMask = 0x400, EShLangCallableMask = 0x800,
  EShLangTaskMask = 0x1000, EShLangMeshMask = 0x2000, EShLangRayGenNVMask = 0x40, EShLangIntersectNVMask = 0x80,
  EShLangAnyHitNVMask = 0x100, EShLangClosestHitNVMask = 0x200, EShLangMissNVMask = 0x400,
  EShLangCallableNVMask = 0x800, EShLangTaskNVMask = 0x1000, EShLangMeshNVMask = 0x2000
};

enum EProfile : unsigned {
  EBadProfile = 0, ENoProfile = 0x1, ECoreProfile = 0x2, ECompatibilityProfile = 0x4, EEsProfile = 0x8
};

enum EShMessages : unsigned {
  EShMsgDefault = 0, EShMsgRelaxedErrors = 0x1, EShMsgSuppressWarnings = 0x2, EShMsgAST = 0x4, EShMsgSpvRules = 0x8,
  EShMsgVulkanRules = 0x10, EShMsgOnlyPreprocessor = 0x20, EShMsgReadHlsl = 0x40, EShMsgCascadingErrors = 0x80,
  EShMsgKeepUncalled = 0x100, EShMsgHlslOffsets = 0x200, EShMsgDebugInfo = 0x400, EShMsgHlslEnable16BitTypes = 0x800,
  EShMsgHlslLegalization = 0x1000, EShMsgHlslDX9Compatible = 0x2000, EShMsgBuiltinSymbolTable = 0x4000,
  EShMsgEnhanced = 0x8000, EShMsgAbsolutePath = 0x10000, EShMsgDisplayErrorColumn = 0x20000,
  EShMsgLinkTimeOptimization = 0x40000, EShMsgValidateCrossStageIO = 0x80000, EShMsgRelaxSetBindingLimits = 0x100000
};

enum EShReflectionOptions {
  EShReflectionDefault = 0, EShReflectionStrictArraySuffix = 0x1, EShReflectionBasicArraySuffix = 0x2,
  EShReflectionIntermediateIO = 0x4, EShReflectionSeparateBuffers = 0x8, EShReflectionAllBlockVariables = 0x10,
  EShReflectionUnwrapIOBlocks = 0x20, EShReflectionAllIOVariables = 0x40, EShReflectionSharedStd140SSBO = 0x80,
  EShReflectionSharedStd140UBO = 0x100
};

enum EShTextureSamplerTransformMode { EShTexSampTransKeep, EShTexSampTransUpgradeTextureRemoveSampler };

namespace glslang {

enum EShSource { EShSourceNone, EShSourceGlsl, EShSourceHlsl, EShSourceCount };
enum EShClient { EShClientNone, EShClientVulkan, EShClientOpenGL, EShClientCount };
enum EShTargetLanguage { EShTargetNone, EShTargetSpv, EShTargetCount, EshTargetSpv = EShTargetSpv };

enum EShTargetClientVersion {
  EShTargetVulkan_1_0 = 0x400000, EShTargetVulkan_1_1 = 0x401000, EShTargetVulkan_1_2 = 0x402000,
  EShTargetVulkan_1_3 = 0x403000, EShTargetVulkan_1_4 = 0x404000, EShTargetOpenGL_450 = 450,
  EShTargetClientVersionCount = 6
};
using EshTargetClientVersion = EShTargetClientVersion;

enum EShTargetLanguageVersion {
  EShTargetSpv_1_0 = 0x10000, EShTargetSpv_1_1 = 0x10100, EShTargetSpv_1_2 = 0x10200, EShTargetSpv_1_3 = 0x10300,
  EShTargetSpv_1_4 = 0x10400, EShTargetSpv_1_5 = 0x10500, EShTargetSpv_1_6 = 0x10600,
  EShTargetLanguageVersionCount = 7
};

enum TResourceType {
  EResSampler, EResTexture, EResImage, EResUbo, EResSsbo, EResUav, EResCombinedSampler, EResAs, EResTensor, EResCount
};

}  // namespace glslang
#endif
