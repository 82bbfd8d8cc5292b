//! Drives the server as an editor does. In a text, `§` marks the cursor.

mod completion;
mod diagnostics;
mod editor;
mod names;
mod project;
mod rename;
mod robustness;
