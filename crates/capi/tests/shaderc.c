/* Compiles with includes, macros and errors from several threads that share one compiler and its options. */

#include <pthread.h>
#include <shaderc/shaderc.h>

#include "check.h"

#define STATUS(result, name) (shaderc_result_get_compilation_status(result) == shaderc_compilation_status_##name)

enum { THREADS = 4, ROUNDS = 5 };

static const char SHADER[] = "#version 450\n#include <size.glsl>\nvoid main() {}\n";
static shaderc_compiler_t compiler;
static shaderc_compile_options_t shared;

/* Results are on the heap, so that valgrind sees one that is released twice or never. */
static shaderc_include_result* resolve(void* content, const char* path, int type, const char* from, size_t depth) {
  CHECK(type == shaderc_include_type_standard && strcmp(from, "shader") == 0 && depth == 1);
  shaderc_include_result* result = calloc(1, sizeof *result);
  bool exists = strcmp(path, "size.glsl") == 0;
  result->source_name = exists ? "lib/size.glsl" : "";
  result->source_name_length = strlen(result->source_name);
  result->content = exists ? content : "not in the archive";
  result->content_length = strlen(result->content);
  return result;
}

static void release(void* content, shaderc_include_result* result) {
  (void)content;
  free(result);
}

static shaderc_compilation_result_t compile(const char* source, shaderc_compile_options_t options) {
  return shaderc_compile_into_spv(compiler, source, strlen(source), shaderc_compute_shader, "shader", "main", options);
}

static void expect_error(shaderc_compilation_result_t result, const char* words) {
  CHECK(!STATUS(result, success) && shaderc_result_get_length(result) == 0);
  CHECK(shaderc_result_get_num_errors(result) == 1 && strstr(shaderc_result_get_error_message(result), words));
  shaderc_result_release(result);
}

static void expect_text(shaderc_compilation_result_t result, const char* words) {
  const char* text = shaderc_result_get_bytes(result);
  CHECK(STATUS(result, success) && strlen(text) == shaderc_result_get_length(result) && strstr(text, words));
  shaderc_result_release(result);
}

static void successes(void) {
  shaderc_compilation_result_t result = compile(SHADER, shared);
  CHECK(STATUS(result, success) && *shaderc_result_get_error_message(result) == 0);
  const uint32_t* words = (const uint32_t*)shaderc_result_get_bytes(result);
  CHECK(words[0] == 0x07230203 && words[1] == shaderc_spirv_version_1_5);
  shaderc_result_release(result);

  size_t length = strlen(SHADER);
  shaderc_shader_kind kind = shaderc_glsl_default_compute_shader;
  expect_text(shaderc_compile_into_spv_assembly(compiler, SHADER, length, kind, "shader", "main", shared), "1 1 32");
  expect_text(shaderc_compile_into_preprocessed_text(compiler, SHADER, length, kind, "shader", "main", shared), "= 32");

  result = compile("#version 450\n#extension GL_EXT_unheard_of : enable\nvoid main() {}", NULL);
  CHECK(STATUS(result, success) && shaderc_result_get_num_warnings(result) == 1);
  shaderc_result_release(result);
}

static void failures(void) {
  expect_error(compile("#version 450\nvoid main() { nothing = 1; }", shared), "shader:2:15: error: ");
  expect_error(compile("#version 450\n#include <absent.glsl>\n", shared), "not in the archive");
  expect_error(compile(SHADER, NULL), "no include callbacks");

  shaderc_compilation_result_t result =
      shaderc_compile_into_spv(compiler, SHADER, strlen(SHADER), shaderc_glsl_infer_from_source, "shader", "", shared);
  CHECK(STATUS(result, invalid_stage));
  shaderc_result_release(result);

  shaderc_compile_options_t own = shaderc_compile_options_clone(shared);
  shaderc_compile_options_set_limit(own, shaderc_limit_max_compute_work_group_size_z, 16);
  expect_error(compile(SHADER, own), "lib/size.glsl:1:");
  shaderc_compile_options_release(own);
}

static void hlsl(void) {
  const char* source = "RWBuffer<half> o : register(u3); [numthreads(1, 1, 1)] void fill() { o[0] = 1; }";
  shaderc_compile_options_t own = shaderc_compile_options_clone(shared);
  shaderc_compile_options_set_source_language(own, shaderc_source_language_hlsl);
  shaderc_compile_options_set_hlsl_register_set_and_binding_for_stage(own, shaderc_compute_shader, "u3", "2", "7");
  shaderc_compile_options_set_hlsl_register_set_and_binding_for_stage(own, shaderc_vertex_shader, "u3", "1", "1");
  shaderc_compilation_result_t result =
      shaderc_compile_into_spv_assembly(compiler, source, strlen(source), shaderc_compute_shader, "a", "fill", own);
  CHECK(STATUS(result, success));
  const char* text = shaderc_result_get_bytes(result);
  CHECK(strstr(text, "\"fill\"") && strstr(text, "DescriptorSet 2") && strstr(text, "Binding 7"));
  shaderc_result_release(result);
  shaderc_compile_options_release(own);
}

static void bad_options(void) {
  shaderc_compile_options_t own = shaderc_compile_options_clone(shared);
  shaderc_compile_options_set_target_env(own, shaderc_target_env_vulkan, 12345);
  expect_error(compile(SHADER, own), "unsupported target");
  shaderc_compile_options_set_target_env(own, shaderc_target_env_vulkan, shaderc_env_version_vulkan_1_1);
  shaderc_compilation_result_t result = compile(SHADER, own);
  CHECK(STATUS(result, success) && ((const uint32_t*)shaderc_result_get_bytes(result))[1] == shaderc_spirv_version_1_3);
  shaderc_result_release(result);

  shaderc_compile_options_set_binding_base(own, shaderc_uniform_kind_buffer, UINT32_MAX);
  result = compile(SHADER, own);
  CHECK(STATUS(result, compilation_error));
  expect_error(result, "binding base");
  shaderc_compile_options_release(own);
}

/* Has the file only among the standard ones, and notes the type of each request in `asked`. */
static shaderc_include_result* resolve_standard(void* asked, const char* path, int type, const char* from,
                                                size_t depth) {
  bool is_standard = type == shaderc_include_type_standard;
  strcat(asked, is_standard ? "S" : "R");
  return resolve("", is_standard ? path : "", shaderc_include_type_standard, from, depth);
}

static void quoted_includes_fall_back_to_standard_ones(void) {
  char asked[8] = "";
  shaderc_compile_options_t own = shaderc_compile_options_initialize();
  shaderc_compile_options_set_include_callbacks(own, resolve_standard, release, asked);
  shaderc_compilation_result_t result = compile("#version 450\n#include \"size.glsl\"\nvoid main() {}", own);
  CHECK(STATUS(result, success) && strcmp(asked, "RS") == 0);
  shaderc_result_release(result);
  shaderc_compile_options_release(own);
}

static void a_good_limit_does_not_mend_a_bad_one(void) {
  shaderc_compile_options_t own = shaderc_compile_options_clone(shared);
  shaderc_compile_options_set_limit(own, (shaderc_limit)-1, 8);
  shaderc_compile_options_set_limit(own, shaderc_limit_max_compute_work_group_size_z, 64);
  expect_error(compile(SHADER, own), "limit");
  shaderc_compile_options_release(own);
}

static void assembly(void) {
  const char* text = "OpCapability Shader\n  OpNope";
  shaderc_compilation_result_t result = shaderc_assemble_into_spv(compiler, text, strlen(text), shared);
  CHECK(STATUS(result, invalid_assembly));
  expect_error(result, ":2:3: error: ");
  result = shaderc_compile_into_spv(compiler, text, 19, shaderc_spirv_assembly, "a", "main", shared);
  const uint32_t words[] = {0x07230203, shaderc_spirv_version_1_5, 0, 1, 0, 2 << 16 | 17, 1};
  CHECK(shaderc_result_get_length(result) == sizeof words);
  CHECK(memcmp(shaderc_result_get_bytes(result), words, sizeof words) == 0);
  shaderc_result_release(result);
}

static void relaxed_rules(void) {
  const char* source = "#version 450\nuniform int step; shared int sum; void main() { sum = step; }";
  shaderc_compile_options_t own = shaderc_compile_options_clone(shared);
  shaderc_compilation_result_t result = compile(source, own);
  CHECK(STATUS(result, compilation_error));
  shaderc_result_release(result);
  shaderc_compile_options_set_vulkan_rules_relaxed(own, true);
  result = shaderc_compile_into_spv_assembly(compiler, source, strlen(source), shaderc_compute_shader, "a", "", own);
  expect_text(result, "gl_DefaultUniformBlock");
  shaderc_compile_options_release(own);
}

static void* work(void* unused) {
  for (int round = 0; round < ROUNDS; round++) {
    successes();
    failures();
    hlsl();
    bad_options();
    assembly();
    relaxed_rules();
    quoted_includes_fall_back_to_standard_ones();
    a_good_limit_does_not_mend_a_bad_one();
  }
  return unused;
}

int main(void) {
  int version;
  shaderc_profile profile;
  CHECK(shaderc_parse_version_profile("310es", &version, &profile) && version == 310 && profile == shaderc_profile_es);
  CHECK(!shaderc_parse_version_profile("451", &version, &profile));

  compiler = shaderc_compiler_initialize();
  shared = shaderc_compile_options_initialize();
  shaderc_compile_options_add_macro_definition(shared, "DEPTH and more", 5, "321", 2);
  shaderc_compile_options_set_target_env(shared, shaderc_target_env_vulkan, shaderc_env_version_vulkan_1_2);
  shaderc_compile_options_set_include_callbacks(shared, resolve, release, "layout(local_size_z = DEPTH) in;");

  pthread_t threads[THREADS];
  for (int i = 0; i < THREADS; i++) CHECK(pthread_create(&threads[i], NULL, work, NULL) == 0);
  for (int i = 0; i < THREADS; i++) CHECK(pthread_join(threads[i], NULL) == 0);

  shaderc_compile_options_release(shared);
  shaderc_compiler_release(compiler);
  return 0;
}
