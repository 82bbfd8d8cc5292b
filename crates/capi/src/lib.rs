//! libshaderc's ABI for compiling GLSL. `include/shaderc/shaderc.h` is the documentation, and states
//! what each pointer must point to.
//!
//! Handles cross the boundary as `Option<Box<T>>` and `Option<&T>`, which are nullable pointers, so only
//! strings and callbacks need unsafe code.

mod compile;
mod enums;
mod include;
mod options;
mod result;
mod text;
