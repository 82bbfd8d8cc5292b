/* What the C++ headers need beyond glslang's C interface. Only glslc-rs has these functions. */
#ifndef GLSLC_RS_GLSLANG_EXTRAS_H
#define GLSLC_RS_GLSLANG_EXTRAS_H

#include "glslang_c_interface.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Shaders */

/* Replaces the code with these strings, end to end. `lengths` and `names` may be null, and so may a name. A string
 * without a length, or with a negative one, is terminated. */
void glslc_rs_shader_set_strings(glslang_shader_t* shader, const char* const* strings, const int* lengths,
                                 const char* const* names, int count);

/* The last two are not provided: a shader that has one switched on does not parse. */
typedef enum {
  GLSLC_RS_AUTO_MAP_BINDINGS, GLSLC_RS_AUTO_MAP_LOCATIONS, GLSLC_RS_NAN_CLAMP, GLSLC_RS_DISCARD_IS_TERMINATE,
  GLSLC_RS_COMBINE_SAMPLERS, GLSLC_RS_INVERT_W, GLSLC_RS_NO_STORAGE_FORMAT, GLSLC_RS_FLATTEN_UNIFORM_ARRAYS
} glslc_rs_switch_t;

void glslc_rs_shader_set_switch(glslang_shader_t* shader, glslc_rs_switch_t which, bool enable);
/* The blocks that the relaxed rules put atomic counters in. A null name is the default one. */
void glslc_rs_shader_set_atomic_counter_block(glslang_shader_t* shader, const char* name, unsigned set);

/* Reflection */

typedef enum {
  GLSLC_RS_UNIFORMS, GLSLC_RS_UNIFORM_BLOCKS, GLSLC_RS_BUFFER_VARIABLES, GLSLC_RS_BUFFER_BLOCKS, GLSLC_RS_INPUTS,
  GLSLC_RS_OUTPUTS, GLSLC_RS_LIST_COUNT
} glslc_rs_list_t;

/* The numbers of glslang::TStorageQualifier. */
typedef enum { GLSLC_RS_IN = 3, GLSLC_RS_OUT, GLSLC_RS_UNIFORM, GLSLC_RS_BUFFER } glslc_rs_storage_t;

/* A number that does not apply is -1, but a stride or a length is then 0. */
typedef struct glslc_rs_object_s {
  const char* name;
  glslc_rs_storage_t storage;
  /* A glslang_stage_mask_t of the stages that use it. */
  unsigned stages;
  /* OpenGL's number for the type, or 0 if it has none. */
  int gl_type;
  /* A block's bytes, or else the length of an array, or else 1. */
  int size;
  /* A block's place in its list, also for its members. */
  int block;
  int offset, member_count, array_stride, top_level_array_stride;
  int set, binding, location;
  /* Of an array of descriptors, of blocks or of values. */
  int array_length;
  bool is_push_constant;
} glslc_rs_object_t;

/* Describes a linked program. `options` are glslang_reflection_options_t. */
bool glslc_rs_program_reflect(glslang_program_t* program, int options);
/* Null past the end of the list. */
const glslc_rs_object_t* glslc_rs_program_get_object(const glslang_program_t* program, glslc_rs_list_t list,
                                                     size_t index);
/* 0 if no stage has workgroups. */
unsigned glslc_rs_program_get_local_size(const glslang_program_t* program, int axis);

/* Modules */

/* Calls `receive` once, with the text that `spirv-as` takes. */
void glslc_rs_disassemble(const unsigned* words, size_t count, void (*receive)(void* context, const char* text),
                          void* context);

#ifdef __cplusplus
}
#endif
#endif
