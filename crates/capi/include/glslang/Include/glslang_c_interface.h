/* glslang's C interface, with its names and ABI.
 *
 * A shader is created, given options, and parsed. A program links shaders, and generates a module for each stage.
 * Functions that return an int give 1 for success, and otherwise leave the reason in the log. Strings are copied. A
 * pointer that is returned is valid until the next call that changes its object. A null handle is accepted
 * everywhere. Each object serves one thread at a time, and any number of threads may have their own.
 */
#ifndef GLSLC_RS_GLSLANG_C_INTERFACE_H
#define GLSLC_RS_GLSLANG_C_INTERFACE_H

#include <stdbool.h>
#include <stdlib.h>

#include "glslang_c_shader_types.h"

#ifdef __cplusplus
extern "C" {
#endif

/* The process */

typedef struct glslang_version_s {
  int major, minor, patch;
  const char* flavor;
} glslang_version_t;

/* The release of glslang whose interface this is. */
void glslang_get_version(glslang_version_t* version);
/* There is nothing to set up or to release, so neither has to be called. */
int glslang_initialize_process(void);
void glslang_finalize_process(void);

/* Limits */

/* What an ES 100 shader may do beyond the minimum. */
typedef struct glslang_limits_s {
  bool non_inductive_for_loops, while_loops, do_while_loops, general_uniform_indexing,
      general_attribute_matrix_vector_indexing, general_varying_indexing, general_sampler_indexing,
      general_variable_indexing, general_constant_matrix_vector_indexing;
} glslang_limits_t;

/* The values of the gl_Max... constants. */
typedef struct glslang_resource_s {
  int max_lights, max_clip_planes, max_texture_units, max_texture_coords, max_vertex_attribs,
      max_vertex_uniform_components, max_varying_floats, max_vertex_texture_image_units,
      max_combined_texture_image_units, max_texture_image_units, max_fragment_uniform_components, max_draw_buffers,
      max_vertex_uniform_vectors, max_varying_vectors, max_fragment_uniform_vectors, max_vertex_output_vectors,
      max_fragment_input_vectors, min_program_texel_offset, max_program_texel_offset, max_clip_distances,
      max_compute_work_group_count_x, max_compute_work_group_count_y, max_compute_work_group_count_z,
      max_compute_work_group_size_x, max_compute_work_group_size_y, max_compute_work_group_size_z,
      max_compute_uniform_components, max_compute_texture_image_units, max_compute_image_uniforms,
      max_compute_atomic_counters, max_compute_atomic_counter_buffers, max_varying_components,
      max_vertex_output_components, max_geometry_input_components, max_geometry_output_components,
      max_fragment_input_components, max_image_units, max_combined_image_units_and_fragment_outputs,
      max_combined_shader_output_resources, max_image_samples, max_vertex_image_uniforms,
      max_tess_control_image_uniforms, max_tess_evaluation_image_uniforms, max_geometry_image_uniforms,
      max_fragment_image_uniforms, max_combined_image_uniforms, max_geometry_texture_image_units,
      max_geometry_output_vertices, max_geometry_total_output_components, max_geometry_uniform_components,
      max_geometry_varying_components, max_tess_control_input_components, max_tess_control_output_components,
      max_tess_control_texture_image_units, max_tess_control_uniform_components,
      max_tess_control_total_output_components, max_tess_evaluation_input_components,
      max_tess_evaluation_output_components, max_tess_evaluation_texture_image_units,
      max_tess_evaluation_uniform_components, max_tess_patch_components, max_patch_vertices, max_tess_gen_level,
      max_viewports, max_vertex_atomic_counters, max_tess_control_atomic_counters,
      max_tess_evaluation_atomic_counters, max_geometry_atomic_counters, max_fragment_atomic_counters,
      max_combined_atomic_counters, max_atomic_counter_bindings, max_vertex_atomic_counter_buffers,
      max_tess_control_atomic_counter_buffers, max_tess_evaluation_atomic_counter_buffers,
      max_geometry_atomic_counter_buffers, max_fragment_atomic_counter_buffers, max_combined_atomic_counter_buffers,
      max_atomic_counter_buffer_size, max_transform_feedback_buffers, max_transform_feedback_interleaved_components,
      max_cull_distances, max_combined_clip_and_cull_distances, max_samples, max_mesh_output_vertices_nv,
      max_mesh_output_primitives_nv, max_mesh_work_group_size_x_nv, max_mesh_work_group_size_y_nv,
      max_mesh_work_group_size_z_nv, max_task_work_group_size_x_nv, max_task_work_group_size_y_nv,
      max_task_work_group_size_z_nv, max_mesh_view_count_nv, max_mesh_output_vertices_ext,
      max_mesh_output_primitives_ext, max_mesh_work_group_size_x_ext, max_mesh_work_group_size_y_ext,
      max_mesh_work_group_size_z_ext, max_task_work_group_size_x_ext, max_task_work_group_size_y_ext,
      max_task_work_group_size_z_ext, max_mesh_view_count_ext;
  union {
    int max_dual_source_draw_buffers_ext, maxDualSourceDrawBuffersEXT;
  };
  glslang_limits_t limits;
} glslang_resource_t;

/* Includes */

/* An empty name says that the file was not found, and then the data may say why. */
typedef struct glsl_include_result_s {
  const char* header_name;
  const char* header_data;
  size_t header_length;
} glsl_include_result_t;

typedef glsl_include_result_t* (*glsl_include_system_func)(void* context, const char* path, const char* including_file,
                                                           size_t depth);
typedef glsl_include_system_func glsl_include_local_func;
typedef int (*glsl_free_include_result_func)(void* context, glsl_include_result_t* result);

/* A "file" is asked for as a local one first. With neither of the first two, files are read from the disk. All are
 * called only while a shader is preprocessed or parsed, and must return normally. Each result is freed once. */
typedef struct glsl_include_callbacks_s {
  glsl_include_system_func include_system;
  glsl_include_local_func include_local;
  glsl_free_include_result_func free_include_result;
} glsl_include_callbacks_t;

/* Shaders */

/* With no client, no target language and no SPV_RULES bit, the shader is checked by OpenGL's own rules. */
typedef struct glslang_input_s {
  glslang_source_t language;
  glslang_stage_t stage;
  glslang_client_t client;
  glslang_target_client_version_t client_version;
  glslang_target_language_t target_language;
  glslang_target_language_version_t target_language_version;
  const char* code;
  /* For a shader with no #version, or for any if they are forced. */
  int default_version;
  glslang_profile_t default_profile;
  int force_default_version_and_profile;
  int forward_compatible;
  glslang_messages_t messages;
  /* Null stands for the defaults. */
  const glslang_resource_t* resource;
  glsl_include_callbacks_t callbacks;
  void* callbacks_ctx;
} glslang_input_t;

typedef struct glslang_shader_s glslang_shader_t;

/* Takes the stage and the code, and gives null if there is no code or no such stage. */
glslang_shader_t* glslang_shader_create(const glslang_input_t* input);
void glslang_shader_delete(glslang_shader_t* shader);

/* Lines that are read as if they stood after #version. */
void glslang_shader_set_preamble(glslang_shader_t* shader, const char* lines);
/* Overrides the number of #version. */
void glslang_shader_set_glsl_version(glslang_shader_t* shader, int version);
/* The entry point's name in the module, and HLSL's function if that has another name. */
void glslang_shader_set_entry_point(glslang_shader_t* shader, const char* name);
void glslang_shader_set_source_entry_point(glslang_shader_t* shader, const char* name);
void glslang_shader_set_invert_y(glslang_shader_t* shader, bool enable);
/* Switches on the glslang_shader_options_t that are given. */
void glslang_shader_set_options(glslang_shader_t* shader, int options);
/* The block that the relaxed rules put loose uniforms in. */
void glslang_shader_set_default_uniform_block_name(glslang_shader_t* shader, const char* name);
void glslang_shader_set_default_uniform_block_set_and_binding(glslang_shader_t* shader, unsigned set, unsigned binding);

/* These three take effect with glslang_program_map_io. The words are one default set, or triples of a register, a set
 * and a binding. */
void glslang_shader_shift_binding(glslang_shader_t* shader, glslang_resource_type_t type, unsigned base);
void glslang_shader_shift_binding_for_set(glslang_shader_t* shader, glslang_resource_type_t type, unsigned base,
                                          unsigned set);
void glslang_shader_set_resource_set_binding(glslang_shader_t* shader, const char* const* words, unsigned count);

/* Both take the rest of the input. A shader can be parsed without having been preprocessed. */
int glslang_shader_preprocess(glslang_shader_t* shader, const glslang_input_t* input);
int glslang_shader_parse(glslang_shader_t* shader, const glslang_input_t* input);
const char* glslang_shader_get_preprocessed_code(glslang_shader_t* shader);
/* Replaces what will be parsed. */
void glslang_shader_set_preprocessed_code(glslang_shader_t* shader, const char* code);

/* Lines such as "ERROR: 0:12: ...". The debug log, in which glslang prints its syntax tree, is empty. */
const char* glslang_shader_get_info_log(glslang_shader_t* shader);
const char* glslang_shader_get_info_debug_log(glslang_shader_t* shader);

/* Programs */

typedef struct glslang_program_s glslang_program_t;

glslang_program_t* glslang_program_create(void);
void glslang_program_delete(glslang_program_t* program);

/* The two may be deleted in any order. */
void glslang_program_add_shader(glslang_program_t* program, glslang_shader_t* shader);
int glslang_program_link(glslang_program_t* program, int messages);
const char* glslang_program_get_info_log(glslang_program_t* program);
const char* glslang_program_get_info_debug_log(glslang_program_t* program);

/* With a mapper, automatic bindings and locations agree across the stages. Without one, each stage counts by itself.
 * A resolver changes nothing. */
typedef struct glslang_mapper_s glslang_mapper_t;
typedef struct glslang_resolver_s glslang_resolver_t;

int glslang_program_map_io(glslang_program_t* program);
int glslang_program_map_io_with_resolver_and_mapper(glslang_program_t* program, glslang_resolver_t* resolver,
                                                    glslang_mapper_t* mapper);
glslang_mapper_t* glslang_glsl_mapper_create(void);
void glslang_glsl_mapper_delete(glslang_mapper_t* mapper);
glslang_resolver_t* glslang_glsl_resolver_create(glslang_program_t* program, glslang_stage_t stage);
void glslang_glsl_resolver_delete(glslang_resolver_t* resolver);

/* Modules */

/* The optimizer runs if it is not disabled and has a goal. `disassemble` prints to the standard output. `validate`
 * runs the compiler's own verifier. Those from `compile_only` on change nothing. */
typedef struct glslang_spv_options_s {
  bool generate_debug_info, strip_debug_info;
  bool disable_optimizer, optimize_size, optimize_performance;
  bool disassemble, validate;
  bool emit_nonsemantic_shader_debug_info, emit_nonsemantic_shader_debug_source;
  bool compile_only, optimize_allow_expanded_id_bound;
  const char *compiler_signature, *command_line_arguments, *current_working_directory;
} glslang_spv_options_t;

/* The name of a stage's source in debug information. Its text is always that which was parsed, so adding it changes
 * nothing. */
void glslang_program_set_source_file(glslang_program_t* program, glslang_stage_t stage, const char* name);
void glslang_program_add_source_text(glslang_program_t* program, glslang_stage_t stage, const char* text,
                                     size_t length);

/* Each replaces the program's current module. After a failure that is empty, and there are messages. */
void glslang_program_SPIRV_generate(glslang_program_t* program, glslang_stage_t stage);
void glslang_program_SPIRV_generate_with_options(glslang_program_t* program, glslang_stage_t stage,
                                                 glslang_spv_options_t* options);
/* In words. */
size_t glslang_program_SPIRV_get_size(glslang_program_t* program);
unsigned* glslang_program_SPIRV_get_ptr(glslang_program_t* program);
/* Copies that many words. */
void glslang_program_SPIRV_get(glslang_program_t* program, unsigned* words);
/* Null if there are none. */
const char* glslang_program_SPIRV_get_messages(glslang_program_t* program);

#ifdef __cplusplus
}
#endif
#endif
