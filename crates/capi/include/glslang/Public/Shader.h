// glslang::TShader. Include ShaderLang.h for it.
#ifndef GLSLC_RS_GLSLANG_SHADER_H
#define GLSLC_RS_GLSLANG_SHADER_H

#include <string>
#include <vector>

#include "../Include/ResourceLimits.h"
#include "../Include/glslc_rs_extras.h"
#include "Intermediate.h"

namespace glslang {

class TShader {
 public:
  // Its functions must not throw.
  class Includer {
   public:
    // An empty name says that the file was not found, and then the data may say why.
    struct IncludeResult {
      IncludeResult(const std::string& name, const char* data, size_t length, void* own)
          : headerName(name), headerData(data), headerLength(length), userData(own) {}

      const std::string headerName;
      const char* const headerData;
      const size_t headerLength;
      void* userData;
    };

    virtual ~Includer() = default;
    // Each takes the path, the including file's name and the depth. A "file" is asked for as a local one first.
    virtual IncludeResult* includeLocal(const char*, const char*, size_t) { return nullptr; }
    virtual IncludeResult* includeSystem(const char*, const char*, size_t) { return nullptr; }
    virtual void releaseInclude(IncludeResult* result) = 0;
  };

  class ForbidIncluder : public Includer {
   public:
    void releaseInclude(IncludeResult*) override {}
  };

  explicit TShader(EShLanguage stage)
      : input(emptyInput(stage)), handle(glslang_shader_create(&input)), parsed(stage, raw(), nullptr) {}
  virtual ~TShader() = default;

  // The source. The strings and the preamble are read when the shader is preprocessed or parsed.
  void setStringsWithLengthsAndNames(const char* const* strings, const int* lengths, const char* const* names, int n) {
    source = {strings, lengths, names, n};
  }
  void setStringsWithLengths(const char* const* strings, const int* lengths, int n) {
    setStringsWithLengthsAndNames(strings, lengths, nullptr, n);
  }
  void setStrings(const char* const* strings, int n) { setStringsWithLengths(strings, nullptr, n); }
  void getStrings(const char* const*& strings, int& n) { strings = source.strings, n = source.count; }
  void setPreamble(const char* lines) { preamble = lines; }
  void setOverrideVersion(int version) { glslang_shader_set_glsl_version(raw(), version); }
  void setEntryPoint(const char* name) { glslang_shader_set_entry_point(raw(), name); }
  void setSourceEntryPoint(const char* name) { glslang_shader_set_source_entry_point(raw(), name); }
  void setSourceFile(const char* name) { parsed.setSourceFile(name); }
  void addSourceText(const char* text, size_t length) { parsed.addSourceText(text, length); }

  // The target
  void setEnvInput(EShSource language, EShLanguage, EShClient client, int) {
    input.language = glslang_source_t(language);
    if (input.client == GLSLANG_CLIENT_NONE) input.client = glslang_client_t(client);
  }
  void setEnvClient(EShClient client, EShTargetClientVersion version) {
    if (client != EShClientNone) input.client = glslang_client_t(client);
    input.client_version = glslang_target_client_version_t(version);
  }
  void setEnvTarget(EShTargetLanguage language, EShTargetLanguageVersion version) {
    input.target_language = glslang_target_language_t(language);
    input.target_language_version = glslang_target_language_version_t(version);
  }

  // The relaxed rules
  void setEnvInputVulkanRulesRelaxed() {
    is_relaxed = true;
    glslang_shader_set_options(raw(), GLSLANG_SHADER_VULKAN_RULES_RELAXED);
  }
  bool getEnvInputVulkanRulesRelaxed() const { return is_relaxed; }
  void setGlobalUniformBlockName(const char* name) { glslang_shader_set_default_uniform_block_name(raw(), name); }
  void setGlobalUniformSet(unsigned set) { placeUniforms(set, uniform_binding); }
  void setGlobalUniformBinding(unsigned binding) { placeUniforms(uniform_set, binding); }
  void setAtomicCounterBlockName(const char* name) { placeCounters(name, counter_set); }
  void setAtomicCounterBlockSet(unsigned set) { placeCounters(counter_block, set); }

  // Bindings and locations
  void setAutoMapBindings(bool on) { setSwitch(GLSLC_RS_AUTO_MAP_BINDINGS, on); }
  void setAutoMapLocations(bool on) { setSwitch(GLSLC_RS_AUTO_MAP_LOCATIONS, on); }
  void setShiftBinding(TResourceType type, unsigned base) {
    glslang_shader_shift_binding(raw(), glslang_resource_type_t(type), base);
  }
  void setShiftBindingForSet(TResourceType type, unsigned base, unsigned set) {
    glslang_shader_shift_binding_for_set(raw(), glslang_resource_type_t(type), base, set);
  }
  void setShiftSamplerBinding(unsigned base) { setShiftBinding(EResSampler, base); }
  void setShiftTextureBinding(unsigned base) { setShiftBinding(EResTexture, base); }
  void setShiftImageBinding(unsigned base) { setShiftBinding(EResImage, base); }
  void setShiftUboBinding(unsigned base) { setShiftBinding(EResUbo, base); }
  void setShiftCbufferBinding(unsigned base) { setShiftBinding(EResUbo, base); }
  void setShiftSsboBinding(unsigned base) { setShiftBinding(EResSsbo, base); }
  void setShiftUavBinding(unsigned base) { setShiftBinding(EResUav, base); }
  void setResourceSetBinding(const std::vector<std::string>& words) {
    std::vector<const char*> pointers;
    for (const std::string& word : words) pointers.push_back(word.c_str());
    glslang_shader_set_resource_set_binding(raw(), pointers.data(), unsigned(pointers.size()));
  }

  // The code
  void setInvertY(bool on) { glslang_shader_set_invert_y(raw(), on); }
  void setDxPositionW(bool on) { setSwitch(GLSLC_RS_INVERT_W, on); }
  void setNanMinMaxClamp(bool on) { setSwitch(GLSLC_RS_NAN_CLAMP, on); }
  void setDiscardIsTerminate(bool on) { setSwitch(GLSLC_RS_DISCARD_IS_TERMINATE, on); }
  void setTextureSamplerTransformMode(EShTextureSamplerTransformMode mode) {
    setSwitch(GLSLC_RS_COMBINE_SAMPLERS, mode == EShTexSampTransUpgradeTextureRemoveSampler);
  }
  void setNoStorageFormat(bool on) { setSwitch(GLSLC_RS_NO_STORAGE_FORMAT, on); }
  void setFlattenUniformArrays(bool on) { setSwitch(GLSLC_RS_FLATTEN_UNIFORM_ARRAYS, on); }

  // These ask for what is always done, or for notes in the module that no driver reads.
  void setHlslIoMapping(bool) {}
  void setEnhancedMsgs() {}
  void setDebugInfo(bool) {}
  void setEnvTargetHlslFunctionality1() {}
  void addProcesses(const std::vector<std::string>&) {}

  bool parse(const TBuiltInResource* limits, int version, EProfile profile, bool is_forced, bool, EShMessages messages,
             Includer& includer) {
    return glslang_shader_parse(raw(), prepare(limits, version, profile, is_forced, messages, includer)) != 0;
  }
  bool parse(const TBuiltInResource* limits, int version, EProfile profile, bool is_forced, bool is_forward_compatible,
             EShMessages messages) {
    ForbidIncluder none;
    return parse(limits, version, profile, is_forced, is_forward_compatible, messages, none);
  }
  bool parse(const TBuiltInResource* limits, int version, bool is_forward_compatible, EShMessages messages,
             Includer& includer) {
    return parse(limits, version, ENoProfile, false, is_forward_compatible, messages, includer);
  }
  bool parse(const TBuiltInResource* limits, int version, bool is_forward_compatible, EShMessages messages) {
    return parse(limits, version, ENoProfile, false, is_forward_compatible, messages);
  }

  bool preprocess(const TBuiltInResource* limits, int version, EProfile profile, bool is_forced, bool,
                  EShMessages messages, std::string* output, Includer& includer) {
    const int succeeded =
        glslang_shader_preprocess(raw(), prepare(limits, version, profile, is_forced, messages, includer));
    if (output) *output = glslang_shader_get_preprocessed_code(raw());
    return succeeded != 0;
  }

  const char* getInfoLog() { return glslang_shader_get_info_log(raw()); }
  const char* getInfoDebugLog() { return glslang_shader_get_info_debug_log(raw()); }
  EShLanguage getStage() const { return parsed.getStage(); }
  TIntermediate* getIntermediate() const { return &parsed; }

 private:
  friend class TProgram;

  struct Source {
    const char* const* strings;
    const int* lengths;
    const char* const* names;
    int count;
  };

  // An includer's answer as C sees it, which leads back to the original.
  struct Answer : glsl_include_result_t {
    Includer::IncludeResult* original;
  };

  template <Includer::IncludeResult* (Includer::*find)(const char*, const char*, size_t)>
  static glsl_include_result_t* ask(void* includer, const char* path, const char* from, size_t depth) noexcept {
    Includer::IncludeResult* const original = (static_cast<Includer*>(includer)->*find)(path, from, depth);
    if (!original) return nullptr;
    Answer* const answer = new Answer;
    answer->header_name = original->headerName.c_str();
    answer->header_data = original->headerData;
    answer->header_length = original->headerLength;
    answer->original = original;
    return answer;
  }

  static int release(void* includer, glsl_include_result_t* result) noexcept {
    const std::unique_ptr<Answer> answer(static_cast<Answer*>(result));
    static_cast<Includer*>(includer)->releaseInclude(answer->original);
    return 0;
  }

  static glslang_input_t emptyInput(EShLanguage stage) {
    glslang_input_t empty = glslang_input_t();
    empty.stage = glslang_stage_t(stage);
    empty.code = "";
    empty.callbacks = {&ask<&Includer::includeSystem>, &ask<&Includer::includeLocal>, &release};
    return empty;
  }

  const glslang_input_t* prepare(const TBuiltInResource* limits, int version, EProfile profile, bool is_forced,
                                 EShMessages messages, Includer& includer) {
    glslc_rs_shader_set_strings(raw(), source.strings, source.lengths, source.names, source.count);
    glslang_shader_set_preamble(raw(), preamble);
    input.resource = reinterpret_cast<const glslang_resource_t*>(limits);
    input.default_version = version;
    input.default_profile = glslang_profile_t(profile);
    input.force_default_version_and_profile = is_forced;
    input.messages = glslang_messages_t(messages);
    input.callbacks_ctx = &includer;
    return &input;
  }

  void placeUniforms(unsigned set, unsigned binding) {
    glslang_shader_set_default_uniform_block_set_and_binding(raw(), uniform_set = set, uniform_binding = binding);
  }
  void placeCounters(const std::string& name, unsigned set) {
    counter_block = name;
    glslc_rs_shader_set_atomic_counter_block(raw(), name.empty() ? nullptr : counter_block.c_str(), counter_set = set);
  }
  void setSwitch(glslc_rs_switch_t which, bool on) { glslc_rs_shader_set_switch(raw(), which, on); }
  glslang_shader_t* raw() const { return handle.get(); }

  glslang_input_t input;
  glslc_rs::Owned<glslang_shader_t> handle;
  mutable TIntermediate parsed;
  Source source = {nullptr, nullptr, nullptr, 0};
  const char* preamble = nullptr;
  bool is_relaxed = false;
  unsigned uniform_set = ~0u, uniform_binding = ~0u; // Open.
  unsigned counter_set = 0;
  std::string counter_block;
};

}  // namespace glslang
#endif
