//! The state of preprocessing, and its main loop.

use smallvec::SmallVec;
use std::rc::Rc;

use catalog::{Dialect, ExtensionSet, Language, Part, Profile, Stage, Version, codes};
use rustc_hash::FxHashSet;
use source::index::Index;
use source::{Code, Diagnostic, Diagnostics, Files, Id, Severity, Span, Symbol};

use crate::cache::CacheUser;
use crate::directive::Group;
use crate::macros::Macros;
use crate::reader::Reader;
use crate::{Extensions, Includer, Input, Kind, Pragmas, Readership, Token, Unit, Vocabulary, limits};

pub(crate) struct Preprocessor<'a, 'b> {
    pub unit: Unit,
    pub macros: Macros,
    pub reader: Reader,
    /// The files that include the one being read, outermost first.
    pub outer_readers: Vec<Reader>,
    /// Whether an import, and not the shader itself, is at the bottom of those.
    pub is_importing: bool,
    pub groups: Vec<Group>,
    pub included_once: FxHashSet<Rc<str>>,
    pub includer: Includer<'b>,
    cache: Option<CacheUser>,
    pub diagnostics: &'a mut Diagnostics,
    /// Whether nothing but comments has been read.
    pub at_start: bool,
    /// The first token of the part that is being read.
    pub part_start: usize,
    pub has_version: bool,
    pub version_is_forced: bool,
    pub stage_is_forced: bool,
    /// Empty once it has been read.
    pub preamble: String,
    pub include_needs_extension: bool,
    pub file_is_named: bool,
    pub has_stage_pragma: bool,
    /// The tokens that are read before the file, last one first.
    pub pending: Vec<Token>,
    spare_buffers: SmallVec<[Vec<Token>; 4]>,
    pub expanded_tokens: usize,
    pub nesting: usize,
}

impl<'a, 'b> Preprocessor<'a, 'b> {
    pub fn new(input: &Input, includer: Includer<'b>, diagnostics: &'a mut Diagnostics) -> Self {
        let mut files = Files::default();
        let reader = Self::open_options(&mut files, input);
        let unit = Unit {
            files,
            tokens: Vec::with_capacity(input.text.len().min(1 << 20) / 3),
            vocabulary: Vocabulary::new((input.text.len() / 16).clamp(64, 512), input.language),
            dialect: Self::first_dialect(input),
            parts: SmallVec::new(),
            language: input.language,
            has_stage: input.stage.or(input.default_stage).is_some(),
            extensions: Extensions::default(),
            pragmas: Pragmas::empty(),
            matrix_orders: Vec::new(),
            allowed_lints: Vec::new(),
            glsl_versions: Vec::new(),
            is_truncated: false,
            index: match input.reader {
                Readership::Compiler => None,
                Readership::Editor(cursor) => {
                    Some(Box::new(Index { cursor: cursor.cloned(), ..Index::default() }.into()))
                }
            },
            kept: SmallVec::new(),
        };
        Self {
            unit,
            macros: Macros::new(input.language),
            reader,
            outer_readers: Vec::new(),
            is_importing: false,
            groups: Vec::new(),
            included_once: FxHashSet::default(),
            includer,
            cache: input.cache.map(crate::TokenCache::begin_compilation),
            diagnostics,
            at_start: true,
            part_start: 0,
            has_version: false,
            version_is_forced: false,
            stage_is_forced: false,
            preamble: String::new(),
            include_needs_extension: false,
            file_is_named: false,
            has_stage_pragma: false,
            pending: Vec::new(),
            spare_buffers: SmallVec::new(),
            expanded_tokens: 0,
            nesting: 0,
        }
    }

    fn first_dialect(input: &Input) -> Dialect {
        let version = input.forced_version.or(input.default_version);
        let version = version.unwrap_or(Version { number: 450, profile: Profile::Core });
        let stage = input.stage.or(input.default_stage).unwrap_or(Stage::Vertex);
        Dialect { version, stage, target: input.target, extensions: ExtensionSet::default() }
    }

    /// The options' macros, as a file of directives.
    fn open_options(files: &mut Files, input: &Input) -> Reader {
        let mut text = String::new();
        for (name, replacement) in input.macros {
            match replacement {
                Some(own) => text.extend(["#define ", name, " ", &own.replace(['\n', '\r'], " "), " \n"]),
                None => text.extend(["#undef ", name, "\n"]),
            }
        }
        let id = files.add("<command line>".into(), text.into_bytes(), None);
        Reader::new(id, &files[id], None)
    }

    pub fn is_glsl(&self) -> bool {
        self.unit.language == Language::Glsl
    }

    /// Reads the options' directives, and then the shader.
    pub fn read_shader(&mut self, input: &Input) {
        self.part_start = self.unit.tokens.len();
        (self.version_is_forced, self.stage_is_forced) = (input.forced_version.is_some(), input.stage.is_some());
        (self.has_version, self.has_stage_pragma) = (self.version_is_forced || !self.is_glsl(), false);
        (self.include_needs_extension, self.file_is_named) = (input.include_needs_extension, input.file_is_named);
        input.preamble.clone_into(&mut self.preamble);
        self.read_all();
        self.at_start = true;
        if let Some(reader) = self.open(input.name, None, input.text.to_vec().into(), None) {
            self.reader = if input.is_file { self.with_known_tokens(reader) } else { reader };
            if !self.allows(catalog::Feature::LineContinuation) && !self.reader.starts_with_version() {
                self.review_continuations();
            }
            if !self.is_glsl() || !self.preamble.is_empty() && !self.reader.starts_with_version() {
                self.enter_preamble();
            }
            self.read_all();
        }
        self.end_part();
        self.require_version(input);
        self.unit.dialect.extensions = self.unit.extensions.ever_enabled;
        let (start, end) = (self.part_start as source::Position, self.unit.end());
        self.unit.parts.push(Part { start, end, dialect: self.unit.dialect });
    }

    pub fn with_known_tokens(&self, mut reader: Reader) -> Reader {
        let file = &self.unit.files[reader.file];
        let lexed = self.cache.as_ref().and_then(|cache| cache.tokens(&file.name, &file.text, self.unit.language));
        reader.replay = lexed.map(|lexed| Box::new(crate::lexed::Replay::new(lexed)));
        reader
    }

    /// Reads a further part, which has its own macros, version and extensions.
    pub fn read_linked_shader(&mut self, input: &Input) {
        let (before, start) = (self.unit.dialect, self.unit.tokens.len() as source::Position);
        self.macros.forget_all();
        self.included_once.clear();
        self.unit.extensions.reset(start);
        (self.unit.dialect, self.reader) =
            (Self::first_dialect(input), Self::open_options(&mut self.unit.files, input));
        self.read_shader(input);
        let own = self.unit.dialect;
        let problem = match () {
            _ if own.stage != before.stage => Some("this unit is for another stage than the one before it"),
            _ if own.version.is_es() || before.version.is_es() => Some("in ES, a stage has only one unit"),
            _ => None,
        };
        if let Some(problem) = problem {
            self.diagnostics.add(self.unit.diagnostic(
                Severity::Error,
                codes::LINK_MISMATCH,
                start.into(),
                problem.into(),
            ));
            self.unit.is_truncated = true;
        }
        let version = if own.version.number > before.version.number { own.version } else { before.version };
        self.unit.dialect = Dialect { version, extensions: before.extensions.with(&own.extensions), ..before };
    }

    pub fn end_part(&mut self) {
        self.unit.tokens.push(Token::new(Kind::End, Symbol::EMPTY, self.reader.offset()));
    }

    pub fn read_all(&mut self) {
        loop {
            let token = self.next_expanded();
            match token.kind {
                Kind::End => return,
                Kind::Invalid | Kind::Hash | Kind::Paste => self.reject(token),
                _ if self.unit.tokens.len() < limits::TOKENS => self.unit.tokens.push(token),
                _ => self.halt(&token, format!("the shader is longer than the limit of {} tokens", limits::TOKENS)),
            }
            if self.pending.is_empty() && !self.reader.at_line_start && !self.unit.is_truncated {
                self.reader.copy_plain_tokens(&mut self.unit.vocabulary, &mut self.unit.tokens);
            }
        }
    }

    #[cold]
    pub fn reject(&mut self, token: Token) {
        let text = self.unit.vocabulary.text(&token);
        let is_comment = text.starts_with("/*");
        let message = match text.chars().next().unwrap_or_default() {
            _ if is_comment => "this comment is never closed with `*/`".to_owned(),
            '"' => "this string is never closed".to_owned(),
            '#' => "a directive must be the first thing on its line".to_owned(),
            '\\' => "a `\\` continues a line only if nothing, not even a space, follows it".to_owned(),
            '\u{FFFD}' => "these bytes are not ASCII, and are only allowed in comments".to_owned(),
            other => format!("the character {other:?} (U+{:04X}) is not allowed outside comments", u32::from(other)),
        };
        self.error(codes::BAD_TOKEN, &Token { length: token.length.min(2), ..token }, message);
        self.unit.is_truncated |= is_comment || self.diagnostics.is_full();
    }

    pub fn report(&mut self, severity: Severity, code: Code, span: Span, message: String) -> &mut Diagnostic {
        self.diagnostics.add(Diagnostic::new(severity, code, span, self.unit.tokens.len() as u32, message))
    }

    pub fn error(&mut self, code: Code, at: &Token, message: impl Into<String>) -> &mut Diagnostic {
        self.report(Severity::Error, code, at.span(&self.unit.files), message.into())
    }

    /// What is an error in GLSL, and only a warning in the other languages.
    pub fn object(&mut self, code: Code, at: &Token, message: String) -> &mut Diagnostic {
        let severity = if self.is_glsl() { Severity::Error } else { Severity::Warning };
        self.report(severity, code, at.span(&self.unit.files), message)
    }

    /// Reports a limit, and stops reading.
    pub fn halt(&mut self, at: &Token, message: String) {
        if !self.unit.is_truncated {
            self.error(codes::LIMIT, at, message);
        }
        self.unit.is_truncated = true;
    }

    pub fn take_buffer(&mut self) -> Vec<Token> {
        self.spare_buffers.pop().unwrap_or_else(|| Vec::with_capacity(32))
    }

    pub fn return_buffer(&mut self, mut buffer: Vec<Token>) {
        buffer.clear();
        self.spare_buffers.push(buffer);
    }

    pub fn push_back(&mut self, token: Token) {
        self.pending.push(token);
    }

    /// Makes `tokens` the next to be read, followed by an end.
    pub fn push_isolated(&mut self, tokens: &[Token], end: u32) {
        self.pending.push(Token::new(Kind::End, Symbol::EMPTY, end));
        self.pending.extend(tokens.iter().rev());
    }

    #[inline]
    pub fn next_unexpanded(&mut self) -> Token {
        loop {
            if self.unit.is_truncated {
                return Token::new(Kind::End, Symbol::EMPTY, self.reader.offset());
            }
            if let Some(token) = self.pending.pop() {
                if token.kind != Kind::EndOfMacro {
                    return token;
                }
                self.macros.definitions[Id::new(token.site as usize)].is_active = false;
                continue;
            }
            let token = self.reader.next(&mut self.unit.vocabulary);
            match token.kind {
                Kind::Newline => self.reader.at_line_start = true,
                Kind::Hash if self.reader.at_line_start => self.directive(token),
                Kind::End if self.leave_file() => {}
                _ => {
                    self.reader.at_line_start = false;
                    return token;
                }
            }
        }
    }
}
