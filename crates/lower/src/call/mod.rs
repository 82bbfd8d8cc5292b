//! Calls, once the front end has chosen the function. Their arguments have been evaluated, but places are not
//! yet read.

mod atomic;
mod builtin;
mod cooperative;
mod pattern;
mod semantics;
mod shapes;
mod special;
mod template;
mod texture;
mod user;

use source::{Position, TokenRange};

/// A call's name and extent.
#[derive(Clone, Copy)]
pub struct Site {
    pub name: Position,
    pub range: TokenRange,
}
