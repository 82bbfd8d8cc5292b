// What GlslangToSpv takes. Here it is no syntax tree, but stands for a parsed shader or for one stage of a program.
#ifndef GLSLC_RS_GLSLANG_INTERMEDIATE_H
#define GLSLC_RS_GLSLANG_INTERMEDIATE_H

#include <memory>
#include <string>

#include "../Include/glslang_c_interface.h"
#include "Enums.h"

namespace glslang {

namespace glslc_rs {
struct Delete {
  void operator()(glslang_shader_t* shader) const { glslang_shader_delete(shader); }
  void operator()(glslang_program_t* program) const { glslang_program_delete(program); }
  void operator()(glslang_mapper_t* mapper) const { glslang_glsl_mapper_delete(mapper); }
};

template <class Handle>
using Owned = std::unique_ptr<Handle, Delete>;
}  // namespace glslc_rs

class TIntermediate {
 public:
  TIntermediate(EShLanguage own_stage, glslang_shader_t* own_shader, glslang_program_t* own_program)
      : stage(own_stage), shader(own_shader), program(own_program) {}

  EShLanguage getStage() const { return stage; }
  // The name in debug information.
  void setSourceFile(const char* name) { file = name ? name : ""; }
  const std::string& getSourceFile() const { return file; }
  // Debug information always has the text that was parsed.
  void addSourceText(const char*, size_t) {}

  // Calls `use` with a program whose current module is this one.
  template <class Use>
  void generate(glslang_spv_options_t options, Use use) const {
    const glslc_rs::Owned<glslang_program_t> alone(program ? nullptr : glslang_program_create());
    glslang_program_t* const chosen = program ? program : alone.get();
    glslang_program_add_shader(alone.get(), shader);
    if (!file.empty()) glslang_program_set_source_file(chosen, glslang_stage_t(stage), file.c_str());
    glslang_program_SPIRV_generate_with_options(chosen, glslang_stage_t(stage), &options);
    use(chosen);
  }

 private:
  EShLanguage stage;
  glslang_shader_t* shader;
  glslang_program_t* program;
  std::string file;
};

}  // namespace glslang
#endif
