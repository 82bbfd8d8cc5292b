// As much of a type as reflection tells: where its object is bound, and whether it is an array.
#ifndef GLSLC_RS_GLSLANG_TYPES_H
#define GLSLC_RS_GLSLANG_TYPES_H

#include "glslc_rs_extras.h"

namespace glslang {

enum TStorageQualifier { EvqTemporary, EvqGlobal, EvqConst, EvqVaryingIn, EvqVaryingOut, EvqUniform, EvqBuffer };

class TQualifier {
 public:
  // What the three numbers are where they do not apply.
  enum : unsigned { layoutSetEnd = 0x3F, layoutBindingEnd = 0xFFFF, layoutLocationEnd = 0xFFF };

  bool hasSet() const { return layoutSet != layoutSetEnd; }
  bool hasBinding() const { return layoutBinding != layoutBindingEnd; }
  bool hasLocation() const { return layoutLocation != layoutLocationEnd; }
  bool isPushConstant() const { return layoutPushConstant; }
  bool isUniformOrBuffer() const { return storage == EvqUniform || storage == EvqBuffer; }

  TStorageQualifier storage = EvqTemporary;
  unsigned layoutSet = layoutSetEnd, layoutBinding = layoutBindingEnd, layoutLocation = layoutLocationEnd;
  bool layoutPushConstant = false;
};

class TType {
 public:
  TType() = default;
  explicit TType(const glslc_rs_object_t& object) : length(object.array_length) {
    qualifier.storage = TStorageQualifier(object.storage);
    qualifier.layoutPushConstant = object.is_push_constant;
    if (object.set >= 0) qualifier.layoutSet = unsigned(object.set);
    if (object.binding >= 0) qualifier.layoutBinding = unsigned(object.binding);
    if (object.location >= 0) qualifier.layoutLocation = unsigned(object.location);
    is_unsized = object.size == 0 && object.member_count < 0;
  }

  const TQualifier& getQualifier() const { return qualifier; }
  bool isArray() const { return isSizedArray() || is_unsized; }
  bool isSizedArray() const { return length > 0; }
  bool isUnsizedArray() const { return is_unsized; }
  int getOuterArraySize() const { return length; }

 private:
  TQualifier qualifier;
  int length = 0;
  bool is_unsized = false;
};

}  // namespace glslang
#endif
