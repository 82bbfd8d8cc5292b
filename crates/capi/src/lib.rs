//! The C interfaces of libshaderc and of glslang, with their ABIs. The headers in `include` are the documentation, and
//! state what each pointer must point to.
//!
//! Handles cross the boundary as `Option<Box<T>>` and `Option<&T>`, which are nullable pointers, so only
//! strings and callbacks need unsafe code.

mod boundary;
mod enums;
mod glslang;
mod shaderc;
mod text;
