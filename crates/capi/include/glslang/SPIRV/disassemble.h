// A module as the text that `spirv-as` takes.
#ifndef GLSLC_RS_GLSLANG_DISASSEMBLE_H
#define GLSLC_RS_GLSLANG_DISASSEMBLE_H

#include <iostream>
#include <string>
#include <vector>

#include "../Include/glslc_rs_extras.h"

namespace spv {

inline void Disassemble(std::ostream& stream, const std::vector<unsigned>& words) {
  std::string text;
  const auto receive = [](void* own, const char* given) noexcept { *static_cast<std::string*>(own) = given; };
  glslc_rs_disassemble(words.data(), words.size(), receive, &text);
  stream << text;
}

}  // namespace spv
#endif
