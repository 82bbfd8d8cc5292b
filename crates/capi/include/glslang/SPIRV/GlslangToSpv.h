// From a parsed shader, or a stage of a linked program, to its module.
#ifndef GLSLC_RS_GLSLANG_TO_SPV_H
#define GLSLC_RS_GLSLANG_TO_SPV_H

#include <cstdio>
#include <string>
#include <vector>

#include "../Public/ShaderLang.h"
#include "Logger.h"

namespace glslang {

// glslang_spv_options_t says what these do.
struct SpvOptions {
  bool generateDebugInfo = false, stripDebugInfo = false;
  bool disableOptimizer = true, optimizeSize = false, optimizePerformance = false;
  bool disassemble = false, validate = false;
  bool emitNonSemanticShaderDebugInfo = false, emitNonSemanticShaderDebugSource = false;
  bool compileOnly = false, optimizerAllowExpandedIDBound = false;
  const char *compilerSignature = nullptr, *commandLineArguments = nullptr, *currentWorkingDirectory = nullptr;
};

// Appends the module to `words`. After a failure nothing is appended, and the logger has the reason.
inline void GlslangToSpv(const TIntermediate& stage, std::vector<unsigned>& words, spv::SpvBuildLogger* logger,
                         SpvOptions* given = nullptr) {
  const SpvOptions o = given ? *given : SpvOptions();
  const glslang_spv_options_t options = {
      o.generateDebugInfo, o.stripDebugInfo, o.disableOptimizer, o.optimizeSize, o.optimizePerformance, o.disassemble,
      o.validate, o.emitNonSemanticShaderDebugInfo, o.emitNonSemanticShaderDebugSource, o.compileOnly,
      o.optimizerAllowExpandedIDBound, o.compilerSignature, o.commandLineArguments, o.currentWorkingDirectory};
  stage.generate(options, [&](glslang_program_t* program) {
    const unsigned* const first = glslang_program_SPIRV_get_ptr(program);
    words.insert(words.end(), first, first + glslang_program_SPIRV_get_size(program));
    const char* const messages = glslang_program_SPIRV_get_messages(program);
    if (messages && logger) logger->error(messages);
  });
}

inline void GlslangToSpv(const TIntermediate& stage, std::vector<unsigned>& words, SpvOptions* options = nullptr) {
  GlslangToSpv(stage, words, nullptr, options);
}

// The low half of a module's generator word.
inline int GetSpirvGeneratorVersion() { return 0; }
inline void GetSpirvVersion(std::string& version) { version = "0x00010600, Revision 1"; }

inline bool OutputSpvBin(const std::vector<unsigned>& words, const char* path) {
  std::FILE* const file = std::fopen(path, "wb");
  if (!file) return false;
  const bool is_whole = std::fwrite(words.data(), sizeof(unsigned), words.size(), file) == words.size();
  return std::fclose(file) == 0 && is_whole;
}

// Hexadecimal words with commas between them, which make a C array if that has a name.
inline bool OutputSpvHex(const std::vector<unsigned>& words, const char* path, const char* name) {
  std::FILE* const file = std::fopen(path, "w");
  if (!file) return false;
  if (name) std::fprintf(file, "#pragma once\nconst uint32_t %s[] = {\n", name);
  for (size_t i = 0; i < words.size(); i++) std::fprintf(file, "%s0x%08x", i == 0 ? "" : i % 4 ? "," : ",\n", words[i]);
  std::fputs(name ? "\n};\n" : "\n", file);
  const bool is_whole = !std::ferror(file);
  return std::fclose(file) == 0 && is_whole;
}

}  // namespace glslang
#endif
