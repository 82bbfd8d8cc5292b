//! A shader's text, which may have come in several strings. Messages count the lines of each string by themselves.

use glslc_rs::{Diagnostic, Location};

/// A string without a name goes by its number.
pub const UNNAMED: &str = "0";

#[derive(Clone, Default)]
pub struct Source {
    pub text: Vec<u8>,
    strings: Vec<Part>,
}

#[derive(Clone)]
struct Part {
    name: String,
    start: usize,
}

impl Source {
    pub fn of(text: &[u8]) -> Self {
        let mut source = Self::default();
        source.push(text, "");
        source
    }

    pub fn push(&mut self, text: &[u8], name: &str) {
        let name = if name.is_empty() { self.strings.len().to_string() } else { name.to_owned() };
        self.strings.push(Part { name, start: self.text.len() });
        self.text.extend_from_slice(text);
    }

    pub fn name(&self) -> &str {
        self.strings.first().map_or(UNNAMED, |first| &first.name)
    }

    pub fn log_line(&self, diagnostic: &Diagnostic) -> String {
        let mut diagnostic = diagnostic.clone();
        let labels = diagnostic.labels.iter_mut().map(|label| &mut label.location);
        diagnostic.location.iter_mut().chain(labels).for_each(|location| self.place_in_string(location));
        // Otherwise the shader's name would be shown as 0.
        diagnostic.shader.clear();
        diagnostic.to_glslang() + "\n"
    }

    fn place_in_string(&self, location: &mut Location) {
        let Some(before) = self.text.get(..location.bytes.start).filter(|_| location.file == self.name()) else {
            return;
        };
        let Some(part) = self.strings.iter().rfind(|part| part.start <= before.len()) else { return };
        let line_after = |text: &[u8]| text.iter().filter(|&&byte| byte == b'\n').count() as u32 + 1;
        let follows_line_directive = location.line != line_after(before);
        if !follows_line_directive {
            location.line = line_after(&before[part.start..]);
        }
        location.file.clone_from(&part.name);
    }
}
