// The part of glslang's C++ interface that engines call, over the C functions. It has glslang's source form and not
// its ABI. glslang_c_interface.h says what each call does.
#ifndef GLSLC_RS_GLSLANG_SHADER_LANG_H
#define GLSLC_RS_GLSLANG_SHADER_LANG_H

// Programs count on getting these from here.
#include <cstring>
#include <list>
#include <string>
#include <utility>
#include <vector>

#include "../build_info.h"
#include "Program.h"
#include "Shader.h"

inline int ShInitialize() { return glslang_initialize_process(); }
inline int ShFinalize() { return glslang_finalize_process(), 1; }

namespace glslang {

inline bool InitializeProcess() { return glslang_initialize_process() != 0; }
inline void FinalizeProcess() { glslang_finalize_process(); }

struct Version {
  int major, minor, patch;
  const char* flavor;
};

inline Version GetVersion() {
  return {GLSLANG_VERSION_MAJOR, GLSLANG_VERSION_MINOR, GLSLANG_VERSION_PATCH, GLSLANG_VERSION_FLAVOR};
}
inline const char* GetGlslVersionString() { return "4.60 glslc-rs"; }
inline const char* GetEsslVersionString() { return "OpenGL ES GLSL 3.20 glslc-rs"; }
// The high half of a module's generator word. Zero is for tools without a registered number.
inline int GetKhronosToolId() { return 0; }

inline const char* StageName(EShLanguage stage) {
  static const char* const names[] = {
      "vertex", "tessellation control", "tessellation evaluation", "geometry", "fragment", "compute",
      "ray-generation", "intersection", "any-hit", "closest-hit", "miss", "callable", "task", "mesh"};
  return stage < EShLangCount ? names[stage] : "unknown stage";
}

}  // namespace glslang
#endif
