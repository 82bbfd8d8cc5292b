//! libshaderc's functions, which `include/shaderc/shaderc.h` documents.

mod compile;
mod include;
mod options;
mod result;
