// Uses shaderc.hpp: each kind of output, an includer, and the moves and copies of its classes.

#include <shaderc/shaderc.hpp>

#include "check.h"

static const std::string SHADER = "#version 450\n#include <data>\nvoid main() { data.n = COUNT; }";
static const shaderc_shader_kind KIND = shaderc_compute_shader;

struct Archive : shaderc::CompileOptions::IncluderInterface {
  shaderc_include_result* GetInclude(const char* path, shaderc_include_type type, const char*, size_t) override {
    CHECK(type == shaderc_include_type_standard && strcmp(path, "data") == 0);
    return new shaderc_include_result{"data", 4, text.data(), text.size(), nullptr};
  }
  void ReleaseInclude(shaderc_include_result* result) override { delete result; }
  std::string text = "buffer Data { int n; } data;\n";
};

// The copy outlives the options that were given the includer.
static shaderc::CompileOptions copied_options() {
  shaderc::CompileOptions options;
  options.SetIncluder(std::unique_ptr<Archive>(new Archive));
  options.AddMacroDefinition("COUNT", "41");
  options.SetAutoBindUniforms(true);
  options.SetBindingBase(shaderc_uniform_kind_storage_buffer, 7);
  options.SetTargetEnvironment(shaderc_target_env_vulkan, shaderc_env_version_vulkan_1_1);
  return shaderc::CompileOptions(options);
}

int main() {
  shaderc::Compiler first;
  const shaderc::Compiler compiler(std::move(first));
  const shaderc::CompileOptions options = copied_options();
  CHECK(compiler.IsValid() && !first.IsValid());

  shaderc::SpvCompilationResult module;
  CHECK(module.GetCompilationStatus() == shaderc_compilation_status_null_result_object);
  CHECK(module.begin() == module.end());
  module = compiler.CompileGlslToSpv(SHADER, KIND, "a", options);
  const std::vector<unsigned> words(module.cbegin(), module.cend());
  CHECK(decoration(words.data(), words.size(), "data", BINDING) == 7);

  const auto expanded = compiler.PreprocessGlsl(SHADER, KIND, "a", options);
  CHECK(strstr(std::string(expanded.begin(), expanded.end()).c_str(), "= 41"));

  const auto assembly = compiler.CompileGlslToSpvAssembly(SHADER, KIND, "a", options);
  module = compiler.AssembleToSpv(std::string(assembly.begin(), assembly.end()), options);
  CHECK(size_t(module.end() - module.begin()) == words.size() && module.begin()[1] == shaderc_spirv_version_1_3);
  CHECK(decoration(module.begin(), words.size(), "data", BINDING) == 7);

  module = compiler.CompileGlslToSpv(SHADER.data(), SHADER.size(), KIND, "a");
  CHECK(module.GetNumErrors() == 1 && module.GetErrorMessage().find("a:2:") == 0);
}
