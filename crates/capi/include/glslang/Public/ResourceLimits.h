// The functions of resource_limits_c.h, under their names in C++.
#ifndef GLSLC_RS_GLSLANG_PUBLIC_RESOURCE_LIMITS_H
#define GLSLC_RS_GLSLANG_PUBLIC_RESOURCE_LIMITS_H

#include <string>

#include "../Include/ResourceLimits.h"
#include "resource_limits_c.h"

inline const TBuiltInResource* GetDefaultResources() {
  return reinterpret_cast<const TBuiltInResource*>(glslang_default_resource());
}
inline std::string GetDefaultTBuiltInResourceString() { return glslang_default_resource_string(); }
inline void DecodeResourceLimits(TBuiltInResource* limits, char* text) {
  glslang_decode_resource_limits(reinterpret_cast<glslang_resource_t*>(limits), text);
}
inline TBuiltInResource* GetResources() { return reinterpret_cast<TBuiltInResource*>(glslang_resource()); }

#endif
