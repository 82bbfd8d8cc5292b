// libshaderc's C++ interface, as owners of the handles of shaderc.h. That header says what each call does.
#ifndef GLSLC_RS_SHADERC_HPP
#define GLSLC_RS_SHADERC_HPP

#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "shaderc.h"

namespace shaderc {

namespace glslc_rs {
struct Release {
  void operator()(shaderc_compiler_t handle) const { shaderc_compiler_release(handle); }
  void operator()(shaderc_compile_options_t handle) const { shaderc_compile_options_release(handle); }
  void operator()(shaderc_compilation_result_t handle) const { shaderc_result_release(handle); }
};

template <class Handle>
using Owned = std::unique_ptr<typename std::remove_pointer<Handle>::type, Release>;
}  // namespace glslc_rs

// The output as a range of words or of characters, and the messages.
template <class Element>
class CompilationResult {
 public:
  using element_type = Element;
  using const_iterator = const Element*;

  CompilationResult() = default;
  explicit CompilationResult(shaderc_compilation_result_t adopted) : handle(adopted) {}

  shaderc_compilation_status GetCompilationStatus() const { return shaderc_result_get_compilation_status(raw()); }
  std::string GetErrorMessage() const { return shaderc_result_get_error_message(raw()); }
  size_t GetNumErrors() const { return shaderc_result_get_num_errors(raw()); }
  size_t GetNumWarnings() const { return shaderc_result_get_num_warnings(raw()); }

  const_iterator begin() const {
    return static_cast<const_iterator>(static_cast<const void*>(shaderc_result_get_bytes(raw())));
  }
  const_iterator end() const { return begin() + shaderc_result_get_length(raw()) / sizeof(Element); }
  const_iterator cbegin() const { return begin(); }
  const_iterator cend() const { return end(); }

 private:
  shaderc_compilation_result_t raw() const { return handle.get(); }

  glslc_rs::Owned<shaderc_compilation_result_t> handle;
};

using SpvCompilationResult = CompilationResult<uint32_t>;
using AssemblyCompilationResult = CompilationResult<char>;
using PreprocessedSourceCompilationResult = CompilationResult<char>;

class CompileOptions {
 public:
  // Its functions must not throw.
  class IncluderInterface {
   public:
    virtual ~IncluderInterface() = default;
    virtual shaderc_include_result* GetInclude(const char* path, shaderc_include_type type,
                                               const char* including_file, size_t depth) = 0;
    virtual void ReleaseInclude(shaderc_include_result* result) = 0;
  };

  CompileOptions() : handle(shaderc_compile_options_initialize()) {}
  // The copy shares the includer, and keeps it alive.
  CompileOptions(const CompileOptions& from)
      : handle(shaderc_compile_options_clone(from.raw())), includer(from.includer) {}
  CompileOptions(CompileOptions&&) = default;

  void SetIncluder(std::unique_ptr<IncluderInterface>&& given) {
    includer = std::move(given);
    shaderc_compile_options_set_include_callbacks(raw(), includer ? &resolve : nullptr, &release, includer.get());
  }

  void AddMacroDefinition(const char* name, size_t name_length, const char* value, size_t value_length) {
    shaderc_compile_options_add_macro_definition(raw(), name, name_length, value, value_length);
  }
  void AddMacroDefinition(const std::string& name, const std::string& value = std::string()) {
    AddMacroDefinition(name.data(), name.size(), value.data(), value.size());
  }

  // The source and the target
  void SetSourceLanguage(shaderc_source_language language) {
    shaderc_compile_options_set_source_language(raw(), language);
  }
  void SetForcedVersionProfile(int version, shaderc_profile profile) {
    shaderc_compile_options_set_forced_version_profile(raw(), version, profile);
  }
  void SetTargetEnvironment(shaderc_target_env environment, uint32_t version) {
    shaderc_compile_options_set_target_env(raw(), environment, version);
  }
  void SetTargetSpirv(shaderc_spirv_version version) { shaderc_compile_options_set_target_spirv(raw(), version); }
  void SetVulkanRulesRelaxed(bool on) { shaderc_compile_options_set_vulkan_rules_relaxed(raw(), on); }
  void SetLimit(shaderc_limit limit, int value) { shaderc_compile_options_set_limit(raw(), limit, value); }

  // Messages
  void SetSuppressWarnings() { shaderc_compile_options_set_suppress_warnings(raw()); }
  void SetWarningsAsErrors() { shaderc_compile_options_set_warnings_as_errors(raw()); }

  // The module
  void SetOptimizationLevel(shaderc_optimization_level level) {
    shaderc_compile_options_set_optimization_level(raw(), level);
  }
  void SetGenerateDebugInfo() { shaderc_compile_options_set_generate_debug_info(raw()); }
  void SetMaxIdBound(uint32_t bound) { shaderc_compile_options_set_max_id_bound(raw(), bound); }
  void SetInvertY(bool on) { shaderc_compile_options_set_invert_y(raw(), on); }
  void SetNanClamp(bool on) { shaderc_compile_options_set_nan_clamp(raw(), on); }

  // Bindings and locations
  void SetAutoBindUniforms(bool on) { shaderc_compile_options_set_auto_bind_uniforms(raw(), on); }
  void SetAutoMapLocations(bool on) { shaderc_compile_options_set_auto_map_locations(raw(), on); }
  void SetAutoSampledTextures(bool on) { shaderc_compile_options_set_auto_combined_image_sampler(raw(), on); }
  void SetPreserveBindings(bool on) { shaderc_compile_options_set_preserve_bindings(raw(), on); }
  void SetBindingBase(shaderc_uniform_kind kind, uint32_t base) {
    shaderc_compile_options_set_binding_base(raw(), kind, base);
  }
  void SetBindingBaseForStage(shaderc_shader_kind stage, shaderc_uniform_kind kind, uint32_t base) {
    shaderc_compile_options_set_binding_base_for_stage(raw(), stage, kind, base);
  }

  // HLSL
  void SetHlsl16BitTypes(bool on) { shaderc_compile_options_set_hlsl_16bit_types(raw(), on); }
  void SetHlslFunctionality1(bool on) { shaderc_compile_options_set_hlsl_functionality1(raw(), on); }
  void SetHlslIoMapping(bool on) { shaderc_compile_options_set_hlsl_io_mapping(raw(), on); }
  void SetHlslOffsets(bool on) { shaderc_compile_options_set_hlsl_offsets(raw(), on); }
  void SetHlslRegisterSetAndBinding(const std::string& name, const std::string& set, const std::string& binding) {
    shaderc_compile_options_set_hlsl_register_set_and_binding(raw(), name.c_str(), set.c_str(), binding.c_str());
  }
  void SetHlslRegisterSetAndBindingForStage(shaderc_shader_kind stage, const std::string& name,
                                            const std::string& set, const std::string& binding) {
    shaderc_compile_options_set_hlsl_register_set_and_binding_for_stage(raw(), stage, name.c_str(), set.c_str(),
                                                                        binding.c_str());
  }

 private:
  friend class Compiler;

  static shaderc_include_result* resolve(void* self, const char* path, int type, const char* from,
                                         size_t depth) noexcept {
    return static_cast<IncluderInterface*>(self)->GetInclude(path, shaderc_include_type(type), from, depth);
  }
  static void release(void* self, shaderc_include_result* result) noexcept {
    static_cast<IncluderInterface*>(self)->ReleaseInclude(result);
  }
  shaderc_compile_options_t raw() const { return handle.get(); }

  glslc_rs::Owned<shaderc_compile_options_t> handle;
  std::shared_ptr<IncluderInterface> includer;
};

// Each function takes its text as a pointer and a length, or as a string.
class Compiler {
  using Kind = shaderc_shader_kind;

 public:
  Compiler() : handle(shaderc_compiler_initialize()) {}

  // False once it has been moved from.
  bool IsValid() const { return bool(handle); }

  SpvCompilationResult CompileGlslToSpv(const char* text, size_t length, Kind kind, const char* name,
                                        const char* entry, const CompileOptions& options) const {
    return SpvCompilationResult(shaderc_compile_into_spv(raw(), text, length, kind, name, entry, options.raw()));
  }
  SpvCompilationResult CompileGlslToSpv(const char* text, size_t length, Kind kind, const char* name,
                                        const CompileOptions& options = CompileOptions()) const {
    return CompileGlslToSpv(text, length, kind, name, "main", options);
  }
  SpvCompilationResult CompileGlslToSpv(const std::string& text, Kind kind, const char* name, const char* entry,
                                        const CompileOptions& options) const {
    return CompileGlslToSpv(text.data(), text.size(), kind, name, entry, options);
  }
  SpvCompilationResult CompileGlslToSpv(const std::string& text, Kind kind, const char* name,
                                        const CompileOptions& options = CompileOptions()) const {
    return CompileGlslToSpv(text, kind, name, "main", options);
  }

  AssemblyCompilationResult CompileGlslToSpvAssembly(const char* text, size_t length, Kind kind, const char* name,
                                                     const char* entry, const CompileOptions& options) const {
    return AssemblyCompilationResult(
        shaderc_compile_into_spv_assembly(raw(), text, length, kind, name, entry, options.raw()));
  }
  AssemblyCompilationResult CompileGlslToSpvAssembly(const char* text, size_t length, Kind kind, const char* name,
                                                     const CompileOptions& options) const {
    return CompileGlslToSpvAssembly(text, length, kind, name, "main", options);
  }
  AssemblyCompilationResult CompileGlslToSpvAssembly(const std::string& text, Kind kind, const char* name,
                                                     const char* entry, const CompileOptions& options) const {
    return CompileGlslToSpvAssembly(text.data(), text.size(), kind, name, entry, options);
  }
  AssemblyCompilationResult CompileGlslToSpvAssembly(const std::string& text, Kind kind, const char* name,
                                                     const CompileOptions& options) const {
    return CompileGlslToSpvAssembly(text, kind, name, "main", options);
  }

  PreprocessedSourceCompilationResult PreprocessGlsl(const char* text, size_t length, Kind kind, const char* name,
                                                     const CompileOptions& options) const {
    return PreprocessedSourceCompilationResult(
        shaderc_compile_into_preprocessed_text(raw(), text, length, kind, name, "main", options.raw()));
  }
  PreprocessedSourceCompilationResult PreprocessGlsl(const std::string& text, Kind kind, const char* name,
                                                     const CompileOptions& options) const {
    return PreprocessGlsl(text.data(), text.size(), kind, name, options);
  }

  SpvCompilationResult AssembleToSpv(const char* text, size_t length,
                                     const CompileOptions& options = CompileOptions()) const {
    return SpvCompilationResult(shaderc_assemble_into_spv(raw(), text, length, options.raw()));
  }
  SpvCompilationResult AssembleToSpv(const std::string& text, const CompileOptions& options = CompileOptions()) const {
    return AssembleToSpv(text.data(), text.size(), options);
  }

 private:
  shaderc_compiler_t raw() const { return handle.get(); }

  glslc_rs::Owned<shaderc_compiler_t> handle;
};

}  // namespace shaderc
#endif
