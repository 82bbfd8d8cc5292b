//! Adds further parts to a shader's tokens: the modules that it imports, and the library that it names.

use std::rc::Rc;

use source::{Code, Diagnostics, Id, Position, Severity};

use crate::preprocessor::Preprocessor;
use crate::reader::Reader;
use crate::{IncludeRequest, IncludeStyle, Includer, Input, Unit, limits};

pub struct Loader<'a, 'b> {
    inner: Preprocessor<'a, 'b>,
    /// The identity of each file that a part starts with, and the part's first token.
    parts: Vec<(Rc<str>, Position)>,
}

/// The part that an import names, by its first token.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Imported {
    New(Position),
    Known(Position),
}

impl<'a, 'b> Loader<'a, 'b> {
    /// Reads the shader itself.
    pub fn new(input: &Input, includer: Includer<'b>, diagnostics: &'a mut Diagnostics) -> Self {
        let mut inner = Preprocessor::new(input, includer, diagnostics);
        inner.read_shader(input);
        Self { inner, parts: Vec::new() }
    }

    /// Reads a further unit of GLSL, to be linked with those before it.
    pub fn link(&mut self, input: &Input) {
        self.inner.read_linked_shader(input);
    }

    pub fn unit(&self) -> &Unit {
        &self.inner.unit
    }

    pub fn finish(self) -> Unit {
        self.inner.unit
    }

    /// Reports an error after which nothing more is compiled.
    pub fn fail(&mut self, code: Code, at: Position, message: String) {
        self.inner.diagnostics.add(self.inner.unit.diagnostic(Severity::Error, code, at.into(), message));
        self.inner.unit.is_truncated |= code == catalog::codes::LIMIT || self.inner.unit.index.is_none();
    }

    /// Reads a file that the token `at` names, unless it has been read. It sees only the options' macros.
    pub fn import(&mut self, at: Position, path: &str) -> Result<Imported, String> {
        let (unit, includer) = (&self.inner.unit, &mut self.inner.includer);
        if unit.files.all().len() > limits::INCLUDES {
            return Err(format!("there are more files than the limit of {}", limits::INCLUDES));
        }
        let span = unit.span(at.into());
        let from = unit.files.containing(span.start).map_or("", |id| &unit.files[id].name);
        let found = includer(&IncludeRequest { path, style: IncludeStyle::Import, from, depth: 1 })?;
        if let Some(known) = self.parts.iter().find(|part| *part.0 == *found.identity) {
            return Ok(Imported::Known(known.1));
        }
        let (identity, start) = (Rc::<str>::from(found.identity), unit.tokens.len() as Position);
        self.parts.push((identity.clone(), start));
        self.start_part();
        let options = Id::new(0);
        self.inner.reader = Reader::new(options, &self.inner.unit.files[options], None);
        self.inner.read_all();
        let reader = self.inner.open(&found.name, Some(identity), found.text, Some(span));
        self.read_part(reader.map(|reader| self.inner.with_known_tokens(reader)));
        Ok(Imported::New(start))
    }

    /// Reads text that no macro applies to, and returns its first token.
    pub fn append(&mut self, name: &str, text: &str) -> Position {
        let start = self.inner.unit.tokens.len() as Position;
        self.start_part();
        let reader = self.inner.open(name, None, Vec::from(text).into(), None);
        self.read_part(reader);
        start
    }

    fn start_part(&mut self) {
        self.inner.macros.forget_all();
        self.inner.included_once.clear();
        self.inner.is_importing = true;
    }

    fn read_part(&mut self, reader: Option<Reader>) {
        if let Some(reader) = reader {
            self.inner.reader = reader;
            self.inner.read_all();
        }
        self.inner.end_part();
    }
}
