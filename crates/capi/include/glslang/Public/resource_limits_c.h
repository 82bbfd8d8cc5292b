/* glslang's default limits, and its text form of them. */
#ifndef GLSLC_RS_GLSLANG_RESOURCE_LIMITS_C_H
#define GLSLC_RS_GLSLANG_RESOURCE_LIMITS_C_H

#include "../Include/glslang_c_interface.h"

#ifdef __cplusplus
extern "C" {
#endif

const glslang_resource_t* glslang_default_resource(void);
/* A line for each, with a name and a number. */
const char* glslang_default_resource_string(void);
/* Sets the limits that such a text names. Unknown names are passed over, and a bad number ends the reading. */
void glslang_decode_resource_limits(glslang_resource_t* limits, char* text);
/* Room for the caller's own limits, all zero at first. The library never looks at it. */
glslang_resource_t* glslang_resource(void);

#ifdef __cplusplus
}
#endif
#endif
