# Finds the installed package as a user's build does.
cmake_minimum_required(VERSION 3.16)
project(client CXX)

find_package(glslang 14 CONFIG REQUIRED)
add_executable(client glslang.cpp)
target_link_libraries(client glslang::glslang glslang::SPIRV glslang::glslang-default-resource-limits)
