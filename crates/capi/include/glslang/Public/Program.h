// glslang::TProgram, and its reflection. Include ShaderLang.h for them.
#ifndef GLSLC_RS_GLSLANG_PROGRAM_H
#define GLSLC_RS_GLSLANG_PROGRAM_H

#include <cstdio>
#include <list>

#include "../Include/Types.h"
#include "Shader.h"

namespace glslang {

// glslc_rs_object_t says what the numbers are.
class TObjectReflection {
 public:
  explicit TObjectReflection(const glslc_rs_object_t& object)
      : name(object.name), offset(object.offset), glDefineType(object.gl_type), size(object.size),
        index(object.block), numMembers(object.member_count), arrayStride(object.array_stride),
        topLevelArrayStride(object.top_level_array_stride), stages(EShLanguageMask(object.stages)), type(object) {}
  // What an index past the end of a list gives.
  static TObjectReflection badReflection() { return TObjectReflection(); }

  const TType* getType() const { return type.getQualifier().storage == EvqTemporary ? nullptr : &type; }
  int getBinding() const { return type.getQualifier().hasBinding() ? int(type.getQualifier().layoutBinding) : -1; }
  unsigned layoutLocation() const { return type.getQualifier().layoutLocation; }
  void dump() const {
    std::printf("%s: offset %d, type %x, size %d, index %d, binding %d, stages %u\n", name.c_str(), offset,
                unsigned(glDefineType), size, index, getBinding(), unsigned(stages));
  }

  std::string name;
  int offset = -1, glDefineType = -1, size = -1, index = -1, counterIndex = -1, numMembers = -1;
  int arrayStride = 0, topLevelArrayStride = 0;
  EShLanguageMask stages = EShLanguageMask(0);

 private:
  TObjectReflection() = default;

  TType type;
};

// A mapper makes automatic bindings and locations agree across the stages. Neither class can be extended.
class TIoMapResolver final {};

class TIoMapper final {
  friend class TProgram;
  glslc_rs::Owned<glslang_mapper_t> handle{glslang_glsl_mapper_create()};
};

inline TIoMapper* GetGlslIoMapper() { return new TIoMapper; }

class TProgram {
 public:
  TProgram() : handle(glslang_program_create()) {}
  virtual ~TProgram() = default;

  void addShader(TShader* shader) {
    const EShLanguage stage = shader->getStage();
    shaders[stage].push_back(shader);
    glslang_program_add_shader(raw(), shader->raw());
    if (linked[stage]) return;
    linked[stage].reset(new TIntermediate(stage, nullptr, raw()));
    linked[stage]->setSourceFile(shader->parsed.getSourceFile().c_str());
  }
  std::list<TShader*>& getShaders(EShLanguage stage) { return shaders[stage]; }

  bool link(EShMessages messages) { return glslang_program_link(raw(), int(messages)) != 0; }
  bool mapIO(TIoMapResolver* = nullptr, TIoMapper* mapper = nullptr) {
    glslang_mapper_t* const own = mapper ? mapper->handle.get() : nullptr;
    return glslang_program_map_io_with_resolver_and_mapper(raw(), nullptr, own) != 0;
  }
  TIoMapResolver* getGlslIoResolver(EShLanguage) { return new TIoMapResolver; }
  const char* getInfoLog() { return glslang_program_get_info_log(raw()); }
  const char* getInfoDebugLog() { return glslang_program_get_info_debug_log(raw()); }
  // Null for a stage without a shader.
  TIntermediate* getIntermediate(EShLanguage stage) const { return linked[stage].get(); }

  bool buildReflection(int options = EShReflectionDefault) {
    const bool succeeded = glslc_rs_program_reflect(raw(), options);
    for (int list = 0; list < GLSLC_RS_LIST_COUNT; list++) {
      lists[list].clear();
      while (auto object = glslc_rs_program_get_object(raw(), glslc_rs_list_t(list), lists[list].size()))
        lists[list].emplace_back(*object);
    }
    return succeeded;
  }
  void dumpReflection() {
    for (const auto& list : lists)
      for (const TObjectReflection& object : list) object.dump();
  }

  unsigned getLocalSize(int axis) const { return glslc_rs_program_get_local_size(raw(), axis); }

  int getNumUniformVariables() const { return count(GLSLC_RS_UNIFORMS); }
  int getNumUniformBlocks() const { return count(GLSLC_RS_UNIFORM_BLOCKS); }
  int getNumBufferVariables() const { return count(GLSLC_RS_BUFFER_VARIABLES); }
  int getNumBufferBlocks() const { return count(GLSLC_RS_BUFFER_BLOCKS); }
  int getNumPipeInputs() const { return count(GLSLC_RS_INPUTS); }
  int getNumPipeOutputs() const { return count(GLSLC_RS_OUTPUTS); }

  const TObjectReflection& getUniform(int i) const { return at(GLSLC_RS_UNIFORMS, i); }
  const TObjectReflection& getUniformBlock(int i) const { return at(GLSLC_RS_UNIFORM_BLOCKS, i); }
  const TObjectReflection& getBufferVariable(int i) const { return at(GLSLC_RS_BUFFER_VARIABLES, i); }
  const TObjectReflection& getBufferBlock(int i) const { return at(GLSLC_RS_BUFFER_BLOCKS, i); }
  const TObjectReflection& getPipeInput(int i) const { return at(GLSLC_RS_INPUTS, i); }
  const TObjectReflection& getPipeOutput(int i) const { return at(GLSLC_RS_OUTPUTS, i); }

  // The place of a uniform, a block or a buffer's variable in its list, or -1.
  int getReflectionIndex(const char* name) const {
    int found = -1;
    for (int list = 0; list < GLSLC_RS_INPUTS && found < 0; list++) found = find(glslc_rs_list_t(list), name);
    return found;
  }
  int getReflectionPipeIOIndex(const char* name, bool is_input) const {
    return find(is_input ? GLSLC_RS_INPUTS : GLSLC_RS_OUTPUTS, name);
  }

  // The older spellings
  int getNumLiveUniformVariables() const { return getNumUniformVariables(); }
  int getUniformIndex(const char* name) const { return getReflectionIndex(name); }
  const char* getUniformName(int i) const { return getUniform(i).name.c_str(); }
  int getUniformType(int i) const { return getUniform(i).glDefineType; }
  const TType* getUniformTType(int i) const { return getUniform(i).getType(); }
  int getUniformArraySize(int i) const { return getUniform(i).size; }
  int getUniformBinding(int i) const { return getUniform(i).getBinding(); }
  int getUniformBlockIndex(int i) const { return getUniform(i).index; }
  int getUniformBufferOffset(int i) const { return getUniform(i).offset; }
  EShLanguageMask getUniformStages(int i) const { return getUniform(i).stages; }

  int getNumLiveUniformBlocks() const { return getNumUniformBlocks(); }
  const char* getUniformBlockName(int i) const { return getUniformBlock(i).name.c_str(); }
  const TType* getUniformBlockTType(int i) const { return getUniformBlock(i).getType(); }
  int getUniformBlockSize(int i) const { return getUniformBlock(i).size; }
  int getUniformBlockBinding(int i) const { return getUniformBlock(i).getBinding(); }
  int getUniformBlockCounterIndex(int i) const { return getUniformBlock(i).counterIndex; }

  int getNumLiveAttributes() const { return getNumPipeInputs(); }
  int getPipeIOIndex(const char* name, bool is_input) const { return getReflectionPipeIOIndex(name, is_input); }
  const char* getAttributeName(int i) const { return getPipeInput(i).name.c_str(); }
  int getAttributeType(int i) const { return getPipeInput(i).glDefineType; }
  const TType* getAttributeTType(int i) const { return getPipeInput(i).getType(); }

 private:
  int count(glslc_rs_list_t list) const { return int(lists[list].size()); }
  const TObjectReflection& at(glslc_rs_list_t list, int i) const {
    return i >= 0 && i < count(list) ? lists[list][size_t(i)] : absent;
  }
  int find(glslc_rs_list_t list, const char* name) const {
    int i = count(list) - 1;
    while (i >= 0 && at(list, i).name != name) i--;
    return i;
  }
  glslang_program_t* raw() const { return handle.get(); }

  glslc_rs::Owned<glslang_program_t> handle;
  std::list<TShader*> shaders[EShLangCount];
  std::unique_ptr<TIntermediate> linked[EShLangCount];
  std::vector<TObjectReflection> lists[GLSLC_RS_LIST_COUNT];
  TObjectReflection absent = TObjectReflection::badReflection();
};

}  // namespace glslang
#endif
