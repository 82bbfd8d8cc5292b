# glslang's targets, on the library of glslc-rs. Set GLSLC_RS_STATIC before find_package for the static one.

if(TARGET glslang::glslang)
  return()
endif()

get_filename_component(_glslc_rs_prefix "${CMAKE_CURRENT_LIST_DIR}/../../.." ABSOLUTE)

foreach(_glslc_rs_name glslang SPIRV glslang-default-resource-limits MachineIndependent GenericCodeGen OSDependent)
  if(GLSLC_RS_STATIC)
    add_library(glslang::${_glslc_rs_name} STATIC IMPORTED)
    set_target_properties(glslang::${_glslc_rs_name} PROPERTIES
      IMPORTED_LOCATION "${_glslc_rs_prefix}/lib/libglslang.a"
      INTERFACE_LINK_LIBRARIES "pthread;m;dl")
  else()
    add_library(glslang::${_glslc_rs_name} SHARED IMPORTED)
    set_target_properties(glslang::${_glslc_rs_name} PROPERTIES
      IMPORTED_LOCATION "${_glslc_rs_prefix}/lib/libglslang.so.16"
      IMPORTED_SONAME libglslang.so.16)
  endif()
  # Programs that also build with glslang's source tree include <SPIRV/GlslangToSpv.h>.
  set_target_properties(glslang::${_glslc_rs_name} PROPERTIES
    INTERFACE_INCLUDE_DIRECTORIES "${_glslc_rs_prefix}/include;${_glslc_rs_prefix}/include/glslang")
endforeach()

# The binary takes glslang's flags only under that name.
if(EXISTS "${_glslc_rs_prefix}/bin/glslang")
  add_executable(glslang::glslang-standalone IMPORTED)
  set_target_properties(glslang::glslang-standalone PROPERTIES IMPORTED_LOCATION "${_glslc_rs_prefix}/bin/glslang")
endif()

unset(_glslc_rs_name)
unset(_glslc_rs_prefix)
