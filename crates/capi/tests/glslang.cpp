// Uses the C++ headers of glslang in the ways that engines do.

#include <glslang/Public/ResourceLimits.h>
#include <glslang/Public/ShaderLang.h>
#include <glslang/SPIRV/GlslangToSpv.h>
#include <glslang/SPIRV/disassemble.h>

#include <cstddef>
#include <sstream>

#include "check.h"

using namespace glslang;

static_assert(sizeof(TBuiltInResource) == sizeof(glslang_resource_t), "the limits are passed as they are");
static_assert(offsetof(TBuiltInResource, maxSamples) == offsetof(glslang_resource_t, max_samples), "likewise");

static const EShMessages VULKAN = EShMessages(EShMsgSpvRules | EShMsgVulkanRules);

static bool has(const std::string& text, const char* part) { return text.find(part) != std::string::npos; }

static std::string assembly(const TIntermediate& stage) {
  std::vector<unsigned> words;
  GlslangToSpv(stage, words);
  std::ostringstream text;
  spv::Disassemble(text, words);
  return text.str();
}

struct Shader : TShader {
  Shader(EShLanguage stage, const char* own) : TShader(stage), text(own) { setStrings(&text, 1); }
  bool parses() { return parse(GetDefaultResources(), 450, false, VULKAN); }
  const char* text;
};

struct Archive : TShader::Includer {
  IncludeResult* includeLocal(const char* path, const char* from, size_t depth) override {
    calls += std::string(path) + " from " + from + " at " + std::to_string(depth) + ";";
    const char* text = depth == 1 ? "#include \"inner\"\n" : "layout(local_size_x = WIDTH) in;\n";
    return new IncludeResult(std::string("lib/") + path, text, strlen(text), nullptr);
  }
  void releaseInclude(IncludeResult* result) override { delete result; }
  std::string calls;
};

static void a_shader_gives_a_module_without_a_program() {
  const char* const strings[] = {"#version 450\nunread", "#include \"outer\"\n", "void main() {}"};
  const char* const names[] = {"top", nullptr, nullptr};
  const int lengths[] = {13, -1, 14};
  TShader shader(EShLangCompute);
  shader.setStringsWithLengthsAndNames(strings, lengths, names, 3);
  shader.setPreamble("#extension GL_GOOGLE_include_directive : require\n#define WIDTH 24\n");
  shader.setEnvInput(EShSourceGlsl, EShLangCompute, EShClientVulkan, 100);
  shader.setEnvClient(EShClientVulkan, EShTargetVulkan_1_1);
  shader.setEnvTarget(EShTargetSpv, EShTargetSpv_1_3);
  CHECK(!shader.parse(GetDefaultResources(), 100, false, EShMsgDefault));
  {
    Archive archive;
    CHECK(shader.parse(GetDefaultResources(), 100, ENoProfile, false, false, EShMsgDefault, archive));
    CHECK(archive.calls == "outer from top at 1;inner from lib/outer at 2;");
  }
  const std::string text = assembly(*shader.getIntermediate());
  CHECK(has(text, "Version: 1.3") && has(text, "LocalSize 24 1 1"));

  Archive archive;
  std::string expanded;
  CHECK(shader.preprocess(GetDefaultResources(), 100, ENoProfile, false, false, VULKAN, &expanded, archive));
  Shader again(EShLangCompute, expanded.c_str());
  TProgram program;
  program.addShader(&again);
  CHECK(again.parses() && program.link(VULKAN) && program.buildReflection() && program.getLocalSize(0) == 24);
}

static void messages_count_the_lines_of_each_string() {
  const char* const strings[] = {"#version 450\n\n\n", "\nint a = b;\n", "int c = d;\n#line 70\nint e = f;"};
  const char* const names[] = {nullptr, nullptr, "last"};
  TShader shader(EShLangVertex);
  shader.setStringsWithLengthsAndNames(strings, nullptr, names, 3);
  CHECK(!shader.parse(GetDefaultResources(), 100, false, VULKAN));
  const std::string log = shader.getInfoLog();
  CHECK(has(log, "ERROR: 1:2: ") && has(log, "ERROR: last:1: ") && has(log, "ERROR: last:70: "));

  std::vector<unsigned> words;
  spv::SpvBuildLogger logger;
  GlslangToSpv(*shader.getIntermediate(), words, &logger);
  CHECK(words.empty() && has(logger.getAllMessages(), "not been parsed"));
}

static void hlsl_has_entry_points_and_registers() {
  Shader shader(EShLangCompute, "RWBuffer<uint> o : register(u1); [numthreads(2, 1, 1)] void fill() { o[0] = 1; }");
  shader.setEnvInput(EShSourceHlsl, EShLangCompute, EShClientVulkan, 100);
  shader.setEntryPoint("main");
  shader.setSourceEntryPoint("fill");
  shader.setShiftUavBinding(20);
  TProgram program;
  CHECK(shader.parses());
  program.addShader(&shader);
  CHECK(program.link(VULKAN) && program.mapIO() && !program.getIntermediate(EShLangVertex));
  const std::string text = assembly(*program.getIntermediate(EShLangCompute));
  CHECK(has(text, "\"main\"") && has(text, "%o Binding 21"));
}

static void what_is_not_provided_is_refused() {
  Shader shader(EShLangCompute, "void main() {}");
  shader.setNoStorageFormat(true);
  CHECK(!shader.parses() && has(shader.getInfoLog(), "not provided"));
  shader.setNoStorageFormat(false);
  CHECK(shader.parses());
}

static void stages_are_checked_on_request() {
  Shader vertex(EShLangVertex, "void main() {}");
  Shader fragment(EShLangFragment, "layout(location = 0) in vec4 unfed; void main() { gl_FragDepth = unfed.x; }");
  TProgram program;
  for (Shader* shader : {&vertex, &fragment}) CHECK(shader->parses()), program.addShader(shader);
  CHECK(program.link(VULKAN));
  CHECK(!program.link(EShMessages(VULKAN | EShMsgValidateCrossStageIO)) && has(program.getInfoLog(), "unfed"));
}

#define SCENE                                                                                 \
  "struct Light { vec3 at; float range[2]; };"                                                \
  "layout(set = 1, binding = 2) uniform Scene { mat4 view; Light lights[2]; } scene;\n"

static void reflection_lists_what_is_used() {
  Shader vertex(EShLangVertex, SCENE
                "layout(binding = 0) buffer Bones { uint count; mat3x4 bones[]; };"
                "layout(binding = 6) uniform Idle { int idle; };"
                "layout(push_constant) uniform Push { layout(offset = 16) vec4 shift; } push;"
                "layout(location = 3) in ivec2 ids[2];"
                "void main() { gl_Position = scene.view * push.shift + bones[ids[1].x][0]; }");
  Shader fragment(EShLangFragment, SCENE
                  "layout(binding = 3) uniform sampler2DShadow maps[4]; layout(location = 1) out float lit;"
                  "void main() { lit = texture(maps[1], scene.lights[1].at); }");
  TProgram program;
  for (Shader* shader : {&vertex, &fragment}) CHECK(shader->parses()), program.addShader(shader);
  CHECK(program.link(VULKAN) && program.buildReflection());
  CHECK(program.getNumUniformBlocks() == 3 && program.getReflectionIndex("Idle") == -1);

  const TObjectReflection& scene = program.getUniformBlock(program.getReflectionIndex("Scene"));
  CHECK(scene.size == 160 && scene.getBinding() == 2 && scene.getType()->getQualifier().layoutSet == 1);
  CHECK(scene.stages == (EShLangVertexMask | EShLangFragmentMask));
  const TObjectReflection& range = program.getUniform(program.getUniformIndex("Scene.lights[1].range"));
  CHECK(range.offset == 128 && range.size == 2 && range.glDefineType == 0x1406 && range.index == scene.index);
  const TObjectReflection& maps = program.getUniform(program.getUniformIndex("maps"));
  CHECK(maps.getBinding() == 3 && maps.size == 4 && maps.glDefineType == 0x8B62 && maps.stages == EShLangFragmentMask);
  const TObjectReflection& push = program.getUniformBlock(program.getReflectionIndex("Push"));
  CHECK(push.getType()->getQualifier().isPushConstant() && push.size == 32 && push.getBinding() == -1);
  CHECK(program.getNumPipeInputs() == 1 && program.getPipeInput(0).layoutLocation() == 3);
  CHECK(program.getAttributeType(0) == 0x8B53 && program.getPipeOutput(0).name == "lit");
  CHECK(program.getUniform(99).size == -1 && !program.getUniformTType(-1));

  CHECK(program.buildReflection(EShReflectionSeparateBuffers | EShReflectionBasicArraySuffix));
  CHECK(program.getNumUniformBlocks() == 2 && program.getNumBufferBlocks() == 1);
  CHECK(program.getBufferBlock(0).size == 64);
  CHECK(program.getBufferBlock(0).getType()->getQualifier().storage == EvqBuffer);
  const TObjectReflection& bones = program.getBufferVariable(1);
  CHECK(bones.name == "bones[0]" && bones.offset == 16 && bones.arrayStride == 48 && bones.glDefineType == 0x8B68);
}

int main() {
  CHECK(InitializeProcess());
  a_shader_gives_a_module_without_a_program();
  messages_count_the_lines_of_each_string();
  hlsl_has_entry_points_and_registers();
  what_is_not_provided_is_refused();
  stages_are_checked_on_request();
  reflection_lists_what_is_used();
  FinalizeProcess();
}
