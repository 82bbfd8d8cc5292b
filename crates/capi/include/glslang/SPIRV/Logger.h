// Collects what GlslangToSpv has to say.
#ifndef GLSLC_RS_GLSLANG_LOGGER_H
#define GLSLC_RS_GLSLANG_LOGGER_H

#include <string>

namespace spv {

class SpvBuildLogger {
 public:
  void error(const std::string& message) { lines += "error: " + message + "\n"; }
  void warning(const std::string& message) { lines += "warning: " + message + "\n"; }
  std::string getAllMessages() const { return lines; }

 private:
  std::string lines;
};

}  // namespace spv
#endif
