/* Uses glslang's C interface from several threads, each with its own shaders. */

#include <glslang/Include/glslang_c_interface.h>
#include <glslang/Public/resource_limits_c.h>
#include <glslang/build_info.h>
#include <pthread.h>

#include "check.h"

#define WORDS(program) glslang_program_SPIRV_get_ptr(program), glslang_program_SPIRV_get_size(program)
#define INCLUDING "#version 450\n#extension GL_GOOGLE_include_directive : require\n"

enum { THREADS = 3 };

static const char VERTEX[] =
    "#version 450\nuniform Camera { mat4 view; } camera; in vec4 position; out vec2 uv;\n"
    "void main() { uv = position.xy; gl_Position = camera.view * position; }";
static const char FRAGMENT[] =
    "#version 450\nuniform sampler2D picture; in vec2 uv; out vec4 color;\n"
    "void main() { color = texture(picture, uv); }";

static glslang_input_t for_vulkan(glslang_stage_t stage, const char* code) {
  const glslang_input_t input = {
      .language = GLSLANG_SOURCE_GLSL, .stage = stage, .code = code,
      .client = GLSLANG_CLIENT_VULKAN, .client_version = GLSLANG_TARGET_VULKAN_1_2,
      .target_language = GLSLANG_TARGET_SPV, .target_language_version = GLSLANG_TARGET_SPV_1_4,
      .default_version = 100, .default_profile = GLSLANG_NO_PROFILE, .resource = glslang_default_resource()};
  return input;
}

static bool parse(glslang_shader_t* shader, const glslang_input_t* input) {
  return glslang_shader_preprocess(shader, input) && glslang_shader_parse(shader, input);
}

/* Deletes the shader at once, which the program must survive. */
static void add(glslang_program_t* program, glslang_shader_t* shader, const glslang_input_t* input) {
  CHECK(parse(shader, input));
  glslang_program_add_shader(program, shader);
  glslang_shader_delete(shader);
}

static void add_code(glslang_program_t* program, glslang_stage_t stage, const char* code, int options) {
  const glslang_input_t input = for_vulkan(stage, code);
  glslang_shader_t* shader = glslang_shader_create(&input);
  glslang_shader_set_options(shader, options);
  add(program, shader, &input);
}

static void expect_refusal(glslang_input_t input, const char* words) {
  glslang_shader_t* shader = glslang_shader_create(&input);
  CHECK(!parse(shader, &input) && strstr(glslang_shader_get_info_log(shader), words));
  glslang_shader_delete(shader);
}

static void a_mapper_numbers_the_stages_together(void) {
  glslang_program_t* program = glslang_program_create();
  const int automatic = GLSLANG_SHADER_AUTO_MAP_BINDINGS | GLSLANG_SHADER_AUTO_MAP_LOCATIONS;
  add_code(program, GLSLANG_STAGE_VERTEX, VERTEX, automatic);
  add_code(program, GLSLANG_STAGE_FRAGMENT, FRAGMENT, automatic);
  CHECK(glslang_program_link(program, 0) && *glslang_program_get_info_log(program) == 0);

  glslang_mapper_t* mapper = glslang_glsl_mapper_create();
  glslang_resolver_t* resolver = glslang_glsl_resolver_create(program, GLSLANG_STAGE_VERTEX);
  CHECK(glslang_program_map_io_with_resolver_and_mapper(program, resolver, mapper));
  glslang_glsl_resolver_delete(resolver);
  glslang_glsl_mapper_delete(mapper);

  glslang_program_SPIRV_generate(program, GLSLANG_STAGE_VERTEX);
  CHECK(decoration(WORDS(program), "camera", BINDING) == 0 && !glslang_program_SPIRV_get_messages(program));
  glslang_program_SPIRV_generate(program, GLSLANG_STAGE_FRAGMENT);
  const size_t count = glslang_program_SPIRV_get_size(program);
  unsigned* copy = malloc(count * sizeof *copy);
  glslang_program_SPIRV_get(program, copy);
  CHECK(copy[1] == GLSLANG_TARGET_SPV_1_4 && decoration(copy, count, "picture", BINDING) == 1);
  free(copy);

  glslang_program_SPIRV_generate(program, GLSLANG_STAGE_MESH);
  CHECK(glslang_program_SPIRV_get_size(program) == 0 && glslang_program_SPIRV_get_messages(program));
  glslang_program_delete(program);
}

static void options_reach_the_module(void) {
  const glslang_input_t input = for_vulkan(GLSLANG_STAGE_COMPUTE,
      "#version 450\nuniform uint step; layout(binding = 1) buffer Sum { uint sum; } total;\n"
      "void main() { total.sum += SCALE * step; }");
  glslang_shader_t* shader = glslang_shader_create(&input);
  glslang_shader_set_preamble(shader, "#define SCALE 3u\n");
  glslang_shader_set_entry_point(shader, "start");
  glslang_shader_set_options(shader, GLSLANG_SHADER_VULKAN_RULES_RELAXED);
  glslang_shader_set_default_uniform_block_name(shader, "Loose");
  glslang_shader_set_default_uniform_block_set_and_binding(shader, 2, 5);
  glslang_shader_shift_binding(shader, GLSLANG_RESOURCE_TYPE_SSBO, 10);
  glslang_program_t* program = glslang_program_create();
  add(program, shader, &input);
  CHECK(glslang_program_link(program, 0));
  glslang_program_SPIRV_generate(program, input.stage);
  CHECK(decoration(WORDS(program), "total", BINDING) == 1 && find_text(WORDS(program), OP_NAME, 2, "Loose") > 0);
  CHECK(decoration(WORDS(program), "", DESCRIPTOR_SET) == 2 && decoration(WORDS(program), "", BINDING) == 5);
  CHECK(find_text(WORDS(program), OP_ENTRY_POINT, 3, "start") >= 0);

  CHECK(glslang_program_map_io(program));
  glslang_spv_options_t small = {.optimize_size = true}, stripped = {.strip_debug_info = true};
  glslang_spv_options_t debug = {.generate_debug_info = true, .validate = true};
  glslang_program_SPIRV_generate_with_options(program, input.stage, &small);
  CHECK(decoration(WORDS(program), "total", BINDING) == 11);
  glslang_program_SPIRV_generate_with_options(program, input.stage, &stripped);
  CHECK(glslang_program_SPIRV_get_size(program) > 5 && find_text(WORDS(program), OP_NAME, 2, "total") < 0);
  glslang_program_set_source_file(program, input.stage, "sum.comp");
  glslang_program_SPIRV_generate_with_options(program, input.stage, &debug);
  CHECK(find_text(WORDS(program), OP_STRING, 2, "sum.comp") > 0);
  glslang_program_delete(program);
}

static void a_uniform_block_that_is_only_named_gets_a_free_binding(void) {
  const glslang_input_t input = for_vulkan(GLSLANG_STAGE_COMPUTE,
      "#version 450\nuniform uint step; layout(binding = 0) buffer Sum { uint sum; } total;\n"
      "void main() { total.sum += step; }");
  glslang_shader_t* shader = glslang_shader_create(&input);
  glslang_shader_set_options(shader, GLSLANG_SHADER_VULKAN_RULES_RELAXED | GLSLANG_SHADER_AUTO_MAP_BINDINGS);
  glslang_shader_set_default_uniform_block_name(shader, "Loose");
  glslang_program_t* program = glslang_program_create();
  add(program, shader, &input);
  CHECK(glslang_program_link(program, 0) && glslang_program_map_io(program));
  glslang_program_SPIRV_generate(program, input.stage);
  CHECK(decoration(WORDS(program), "", BINDING) == 1 && find_text(WORDS(program), OP_NAME, 2, "Loose") > 0);
  glslang_program_delete(program);
}

/* Notes each call in `calls`. Results are on the heap, so that valgrind sees one that is freed twice or never. */
static glsl_include_result_t* answer(char* calls, const char* call, const char* name, const char* data) {
  glsl_include_result_t* result = malloc(sizeof *result);
  strcat(calls, call);
  result->header_name = name, result->header_data = data, result->header_length = strlen(data);
  return result;
}

static glsl_include_result_t* include_local(void* calls, const char* path, const char* from, size_t depth) {
  CHECK(*from == 0 && depth == 1);
  return strcmp(path, "main.glsl") == 0 ? NULL : answer(calls, "L", "", "not in the archive");
}

static glsl_include_result_t* include_system(void* calls, const char* path, const char* from, size_t depth) {
  (void)from, (void)depth;
  return strcmp(path, "main.glsl") == 0 ? answer(calls, "S", "lib/main.glsl", "void main() {}\n") : NULL;
}

static int free_include(void* calls, glsl_include_result_t* result) {
  strcat(calls, "f");
  free(result);
  return 0;
}

static void each_include_is_asked_for_once(void) {
  char* calls = calloc(16, 1);
  glslang_input_t input = for_vulkan(GLSLANG_STAGE_COMPUTE, INCLUDING "#include \"absent.glsl\"\n");
  input.callbacks = (glsl_include_callbacks_t){include_system, include_local, free_include};
  input.callbacks_ctx = calls;
  expect_refusal(input, "not in the archive");

  input.code = INCLUDING "#include \"main.glsl\"\n";
  glslang_shader_t* shader = glslang_shader_create(&input);
  CHECK(glslang_shader_preprocess(shader, &input) && strstr(glslang_shader_get_preprocessed_code(shader), "main"));
  CHECK(glslang_shader_parse(shader, &input) && strcmp(calls, "LfSf") == 0);
  free(calls);
  glslang_program_t* program = glslang_program_create();
  glslang_program_add_shader(program, shader);
  CHECK(glslang_program_link(program, 0));
  glslang_program_delete(program);

  glslang_shader_set_preprocessed_code(shader, "#version 450\n\nint x = y;");
  CHECK(!glslang_shader_parse(shader, &input) && strstr(glslang_shader_get_info_log(shader), "ERROR: 0:3: "));
  glslang_shader_delete(shader);
}

static void units_of_a_stage_are_linked(void) {
  glslang_program_t* program = glslang_program_create();
  add_code(program, GLSLANG_STAGE_COMPUTE, "#version 450\nvoid helper(); void main() { helper(); }", 0);
  CHECK(!glslang_program_link(program, 0) && strstr(glslang_program_get_info_log(program), "helper"));
  add_code(program, GLSLANG_STAGE_COMPUTE, "#version 450\nshared int n; void helper() { n = 1; }", 0);
  CHECK(glslang_program_link(program, 0));
  glslang_program_SPIRV_generate(program, GLSLANG_STAGE_COMPUTE);
  CHECK(find_text(WORDS(program), OP_NAME, 2, "n") > 0);
  glslang_program_delete(program);
}

static void without_a_target_opengl_has_its_own_rules(void) {
  glslang_input_t input = {.stage = GLSLANG_STAGE_FRAGMENT, .default_version = 120};
  input.code = "varying vec4 tint; void main() { gl_FragColor = tint * 2; }";
  glslang_program_t* program = glslang_program_create();
  add(program, glslang_shader_create(&input), &input);
  CHECK(glslang_program_link(program, 0));
  glslang_program_delete(program);
  input.default_version = 100;
  expect_refusal(input, "ERROR: 0:1: ");
}

static void limits_apply(void) {
  glslang_resource_t limits = {0};
  char* text = strcpy(malloc(strlen(glslang_default_resource_string()) + 1), glslang_default_resource_string());
  glslang_decode_resource_limits(&limits, text);
  free(text);
  CHECK(limits.max_lights == 32 && limits.max_dual_source_draw_buffers_ext == 1);
  CHECK(limits.max_compute_work_group_size_z == 64 && limits.limits.general_constant_matrix_vector_indexing);
  glslang_input_t input = for_vulkan(GLSLANG_STAGE_COMPUTE, "#version 450\nlayout(local_size_z = 8) in;");
  limits.max_compute_work_group_size_z = 4;
  input.resource = &limits;
  expect_refusal(input, "ERROR: 0:2: ");
}

static void expect_success(glslang_input_t input, const char* words) {
  glslang_shader_t* shader = glslang_shader_create(&input);
  CHECK(parse(shader, &input) && strstr(glslang_shader_get_info_log(shader), words));
  glslang_shader_delete(shader);
}

static void relaxed_errors_are_warnings(void) {
  glslang_input_t input = for_vulkan(GLSLANG_STAGE_FRAGMENT, "#version 310 es\nvoid main() { float x = 1.0; }");
  expect_refusal(input, "ERROR: 0:2: ");
  input.messages = GLSLANG_MSG_RELAXED_ERRORS_BIT;
  expect_success(input, "WARNING: 0:2: ");
}

static void each_switch_takes_its_feature_away(void) {
  glslang_resource_t resource = *glslang_default_resource();
  glslang_limits_t* limits = &resource.limits;
  const struct { bool* is_on; const char* statement; } cases[] = {
      {&limits->non_inductive_for_loops, "for (int i = 0; i < n; i++) {}"},
      {&limits->while_loops, "while (n > 0) {}"},
      {&limits->do_while_loops, "do {} while (n > 0);"},
      {&limits->general_uniform_indexing, "uniforms[n];"},
      {&limits->general_attribute_matrix_vector_indexing, "position[n];"},
      {&limits->general_varying_indexing, "varyings[n];"},
      {&limits->general_sampler_indexing, "texture2D(maps[n], vec2(0));"},
      {&limits->general_variable_indexing, "float own[2]; own[n];"},
      {&limits->general_constant_matrix_vector_indexing, "vec2(1, 2)[n];"},
  };
  for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
    const bool is_vertex = cases[i].is_on == &limits->general_attribute_matrix_vector_indexing;
    char code[256] = "precision mediump float; uniform int n; uniform float uniforms[2]; uniform sampler2D maps[2];";
    strcat(code, is_vertex ? "attribute vec4 position;" : "varying float varyings[2];");
    strcat(strcat(strcat(code, "\nvoid main() { "), cases[i].statement), " }");
    const glslang_input_t input = {.stage = is_vertex ? GLSLANG_STAGE_VERTEX : GLSLANG_STAGE_FRAGMENT,
                                   .code = code, .default_version = 100, .resource = &resource};
    expect_success(input, "");
    *cases[i].is_on = false;
    expect_refusal(input, "ERROR: 0:2: ");
    *cases[i].is_on = true;
  }
}

static void misuse_is_refused(void) {
  glslang_input_t input = for_vulkan(GLSLANG_STAGE_COUNT, "");
  CHECK(!glslang_shader_create(&input) && !glslang_shader_create(NULL) && !glslang_shader_parse(NULL, &input));
  CHECK(!glslang_program_link(NULL, 0) && *glslang_shader_get_info_log(NULL) == 0);
  input = for_vulkan(GLSLANG_STAGE_COMPUTE, "#version 450\nvoid main() {}");

  glslang_shader_t* shader = glslang_shader_create(&input);
  glslang_program_t* program = glslang_program_create();
  glslang_program_add_shader(program, shader);
  CHECK(!glslang_program_link(program, 0) && strstr(glslang_program_get_info_log(program), "not been parsed"));
  glslang_shader_shift_binding_for_set(shader, GLSLANG_RESOURCE_TYPE_UBO, 1, 1);
  CHECK(parse(shader, &input) && glslang_program_link(program, 0) && !glslang_program_map_io(program));
  glslang_program_delete(program);
  glslang_shader_delete(shader);

  input.client_version = (glslang_target_client_version_t)7;
  expect_refusal(input, "no Vulkan version");
}

static void* work(void* unused) {
  a_mapper_numbers_the_stages_together();
  options_reach_the_module();
  a_uniform_block_that_is_only_named_gets_a_free_binding();
  each_include_is_asked_for_once();
  units_of_a_stage_are_linked();
  without_a_target_opengl_has_its_own_rules();
  limits_apply();
  relaxed_errors_are_warnings();
  each_switch_takes_its_feature_away();
  misuse_is_refused();
  return unused;
}

int main(void) {
  glslang_version_t version;
  glslang_get_version(&version);
  CHECK(GLSLANG_VERSION_GREATER_OR_EQUAL_TO(version.major, version.minor, version.patch));
  CHECK(!GLSLANG_VERSION_GREATER_THAN(version.major, version.minor, version.patch));
  CHECK(glslang_initialize_process() && glslang_resource()->max_lights == 0);

  pthread_t threads[THREADS];
  for (int i = 0; i < THREADS; i++) CHECK(pthread_create(&threads[i], NULL, work, NULL) == 0);
  for (int i = 0; i < THREADS; i++) CHECK(pthread_join(threads[i], NULL) == 0);
  glslang_finalize_process();
  return 0;
}
