//! Calls, once the front end has chosen the function. Their arguments have been evaluated, but places are not
//! yet read.

mod atomic;
mod builtin;
mod cooperative;
mod image;
mod pattern;
mod payload;
mod processing;
mod row;
mod semantics;
mod shapes;
mod special;
mod template;
mod tensor;
mod texture;
mod user;

pub use image::ImageAccess;
pub use row::Site;
