/* The release of glslang whose interface these headers have. */
#ifndef GLSLC_RS_GLSLANG_BUILD_INFO_H
#define GLSLC_RS_GLSLANG_BUILD_INFO_H

#define GLSLANG_VERSION_MAJOR 16
#define GLSLANG_VERSION_MINOR 6
#define GLSLANG_VERSION_PATCH 0
#define GLSLANG_VERSION_FLAVOR ""

/* Above zero if this release is the later one. */
#define GLSLC_RS_GLSLANG_AHEAD_OF(a, b, c) \
  ((GLSLANG_VERSION_MAJOR - (a)) * 100000000L + (GLSLANG_VERSION_MINOR - (b)) * 10000L + GLSLANG_VERSION_PATCH - (c))

#define GLSLANG_VERSION_GREATER_THAN(a, b, c) (GLSLC_RS_GLSLANG_AHEAD_OF(a, b, c) > 0)
#define GLSLANG_VERSION_GREATER_OR_EQUAL_TO(a, b, c) (GLSLC_RS_GLSLANG_AHEAD_OF(a, b, c) >= 0)
#define GLSLANG_VERSION_LESS_THAN(a, b, c) (GLSLC_RS_GLSLANG_AHEAD_OF(a, b, c) < 0)
#define GLSLANG_VERSION_LESS_OR_EQUAL_TO(a, b, c) (GLSLC_RS_GLSLANG_AHEAD_OF(a, b, c) <= 0)

#endif
