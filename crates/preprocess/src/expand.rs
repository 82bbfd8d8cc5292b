//! The main loop, and macro expansion.
//!
//! Replacements wait on one stack, last token first, each above a marker that ends its macro's
//! activity. Only the expansion of arguments recurses.

use smallvec::SmallVec;
use std::ops::Range;
use std::rc::Rc;

use catalog::{Dialect, ExtensionSet, Profile, Stage, Version, codes};
use rustc_hash::FxHashSet;
use source::{Code, Diagnostic, Diagnostics, Files, Id, Severity, Span, Symbol};

use crate::directive::Group;
use crate::macros::{Macro, Macros, Slot};
use crate::reader::Reader;
use crate::tokens::TokenFlags;
use crate::{Extensions, Includer, Input, Kind, Pragmas, Token, Unit, Vocabulary, limits};

pub(crate) struct Preprocessor<'a, 'b> {
    pub unit: Unit,
    pub macros: Macros,
    pub reader: Reader,
    /// The files that include the one being read, outermost first.
    pub outer_readers: Vec<Reader>,
    pub groups: Vec<Group>,
    pub included_once: FxHashSet<Rc<str>>,
    pub includer: Includer<'b>,
    pub diagnostics: &'a mut Diagnostics,
    /// Whether nothing but comments has been read.
    pub at_start: bool,
    pub has_version: bool,
    pub version_is_forced: bool,
    pub stage_is_forced: bool,
    /// Empty once it has been read.
    pub preamble: String,
    pub include_needs_extension: bool,
    pub has_stage_pragma: bool,
    pending: Vec<Token>,
    spare_buffers: SmallVec<[Vec<Token>; 4]>,
    expanded_tokens: usize,
    nesting: usize,
}

/// The arguments of a macro call, as ranges of one buffer.
struct Arguments {
    tokens: Vec<Token>,
    written: SmallVec<[Range<usize>; 4]>,
    expanded: SmallVec<[Option<Range<usize>>; 4]>,
}

impl<'a, 'b> Preprocessor<'a, 'b> {
    pub fn new(input: &Input, includer: Includer<'b>, diagnostics: &'a mut Diagnostics) -> Self {
        let version = input.forced_version.unwrap_or(Version { number: 450, profile: Profile::Core });
        let stage = input.stage.or(input.default_stage).unwrap_or(Stage::Vertex);
        let mut files = Files::default();
        let options = files.add("<command line>".into(), Self::option_directives(input).as_bytes().into(), None);
        let reader = Reader::new(options, &files[options], None, 0);
        let unit = Unit {
            files,
            tokens: Vec::with_capacity(input.text.len().min(1 << 20) / 3),
            vocabulary: Vocabulary::with_capacity((input.text.len() / 16).clamp(64, 512)),
            dialect: Dialect { version, stage, target: input.target, extensions: ExtensionSet::default() },
            has_stage: input.stage.or(input.default_stage).is_some(),
            extensions: Extensions::default(),
            pragmas: Pragmas::empty(),
            is_truncated: false,
            kept: SmallVec::new(),
        };
        Self {
            unit,
            macros: Macros::default(),
            reader,
            outer_readers: Vec::new(),
            groups: Vec::new(),
            included_once: FxHashSet::default(),
            includer,
            diagnostics,
            at_start: true,
            has_version: input.forced_version.is_some(),
            version_is_forced: input.forced_version.is_some(),
            stage_is_forced: input.stage.is_some(),
            preamble: input.preamble.to_owned(),
            include_needs_extension: input.include_needs_extension,
            has_stage_pragma: false,
            pending: Vec::new(),
            spare_buffers: SmallVec::new(),
            expanded_tokens: 0,
            nesting: 0,
        }
    }

    fn option_directives(input: &Input) -> String {
        let directive = |(name, replacement): &(String, Option<String>)| match replacement {
            Some(replacement) => format!("#define {name} {} \n", replacement.replace(['\n', '\r'], " ")),
            None => format!("#undef {name}\n"),
        };
        input.macros.iter().map(directive).collect()
    }

    pub fn run(mut self, input: &Input) -> Unit {
        self.read_all();
        self.at_start = true;
        if let Some(reader) = self.open(input.name, None, input.text, None) {
            self.reader = reader;
            if self.version_is_forced && memchr::memmem::find(input.text, b"#version").is_none() {
                self.enter_preamble();
            }
            self.read_all();
        }
        self.unit.tokens.push(Token::new(Kind::End, Symbol::EMPTY, self.reader.offset()));
        self.require_version();
        self.unit.dialect.extensions = self.unit.extensions.ever_enabled;
        self.unit
    }

    fn read_all(&mut self) {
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

    #[inline]
    pub fn next_expanded(&mut self) -> Token {
        loop {
            let mut token = self.next_unexpanded();
            if token.kind != Kind::Identifier || token.flags.contains(TokenFlags::NEVER_EXPAND) {
                return token;
            }
            match self.macros.slot(token.text, &self.unit.vocabulary) {
                Slot::Undefined => return token,
                Slot::Defined(id) if self.macros.definitions[id].is_active => {
                    token.flags |= TokenFlags::NEVER_EXPAND;
                    return token;
                }
                Slot::Defined(id) if self.expand(token, id) => {}
                Slot::Defined(_) => return token,
                predefined => return self.predefined_value(token, predefined),
            }
        }
    }

    fn predefined_value(&mut self, name: Token, slot: Slot) -> Token {
        let files = &self.unit.files;
        let offset = name.span(files).start;
        let (file, line) = files[files.containing(offset).unwrap_or(self.reader.file)].line(offset);
        let (kind, text) = match (slot, self.reader.source_number) {
            (Slot::Line, _) => (Kind::Integer, line.to_string()),
            (Slot::File, Some(number)) => (Kind::Integer, number.to_string()),
            (Slot::File, None) => (Kind::String, quote(file)),
            (Slot::Version, _) => (Kind::Integer, self.unit.dialect.version.number.to_string()),
            _ => match self.catalog_value(name.text) {
                Some(value) => (Kind::Integer, value.to_string()),
                None => return name,
            },
        };
        Token { kind, text: self.unit.vocabulary.intern(text.as_bytes()), ..name }
    }

    fn catalog_value(&self, name: Symbol) -> Option<u32> {
        self.unit.vocabulary.word(name)?.predefined(&self.unit.dialect)
    }

    pub fn is_defined(&mut self, name: Symbol) -> bool {
        match self.macros.slot(name, &self.unit.vocabulary) {
            Slot::Undefined => false,
            Slot::Catalog => self.catalog_value(name).is_some(),
            _ => true,
        }
    }

    /// Replaces a call with the macro's body. Returns false for a function-like macro that is not called.
    fn expand(&mut self, name: Token, id: Id<Macro>) -> bool {
        let definition = self.macros.definitions[id];
        let mut arguments =
            Arguments { tokens: self.take_buffer(), written: SmallVec::new(), expanded: SmallVec::new() };
        let mut is_call = true;
        if definition.parameters.is_some() {
            let next = self.next_unexpanded();
            is_call = next.kind == Kind::LeftParen;
            if !is_call {
                self.push_back(next);
            }
        }
        if is_call && (definition.parameters.is_none() || self.read_arguments(&name, &definition, &mut arguments)) {
            let mut replacement = self.take_buffer();
            self.substitute(&name, &definition, &mut arguments, &mut replacement);
            if let Some(first) = replacement.first_mut() {
                first.flags.set(TokenFlags::SPACE_BEFORE, name.has_space_before());
            }
            self.macros.definitions[id].is_active = true;
            self.pending.push(Token { kind: Kind::EndOfMacro, site: id.index() as u32, ..name });
            self.pending.extend(replacement.iter().rev());
            self.charge(&name, replacement.len() + arguments.tokens.len() + 1);
            self.return_buffer(replacement);
        }
        self.return_buffer(arguments.tokens);
        is_call
    }

    fn charge(&mut self, name: &Token, tokens: usize) {
        self.expanded_tokens += tokens;
        let limit = limits::EXPANSION + limits::EXPANSION_PER_BYTE * self.unit.files.total_len();
        if self.expanded_tokens > limit {
            self.halt(name, format!("macro expansion is past the limit of {limit} tokens"));
        }
    }

    fn read_arguments(&mut self, name: &Token, definition: &Macro, arguments: &mut Arguments) -> bool {
        let (mut depth, mut start) = (0, 0);
        while depth >= 0 {
            let token = self.next_unexpanded();
            depth += i32::from(token.kind == Kind::LeftParen) - i32::from(token.kind == Kind::RightParen);
            if token.kind == Kind::End {
                self.push_back(token);
                if !self.unit.is_truncated {
                    let message = format!("the call of macro `{}` has no `)`", self.unit.vocabulary.text(name));
                    self.error(codes::MACRO_CALL, name, message);
                }
                return false;
            } else if depth < 0 || depth == 0 && token.kind == Kind::Comma {
                arguments.written.push(start..arguments.tokens.len());
                start = arguments.tokens.len();
            } else {
                arguments.tokens.push(token);
            }
        }
        let (wanted, given) = (definition.parameters.unwrap_or_default().len(), arguments.written.len());
        let fits = wanted == given || wanted == 0 && given == 1 && arguments.tokens.is_empty();
        if !fits {
            let text = self.unit.vocabulary.text(name);
            let message = format!("macro `{text}` takes {wanted} argument(s), but is given {given}");
            self.error(codes::MACRO_CALL, name, message).label(definition.name, "defined here");
        }
        arguments.expanded.resize(given, None);
        fits
    }

    fn substitute(&mut self, name: &Token, definition: &Macro, arguments: &mut Arguments, out: &mut Vec<Token>) {
        let site = if name.site == 0 { name.offset } else { name.site };
        if definition.is_plain {
            return out.extend(self.macros.tokens[definition.body].iter().map(|token| Token { site, ..*token }));
        }
        // Where the left operand of a `##` starts in `out`; it may have no tokens.
        let mut operand_start = 0;
        for index in 0..definition.body.len() {
            let body = &self.macros.tokens[definition.body];
            let kind_at = |index: usize| body.get(index).map(|token| token.kind);
            let (token, before, after) = (body[index], kind_at(index.wrapping_sub(1)), kind_at(index + 1));
            let is_quoted = token.kind == Kind::Parameter && before == Some(Kind::Hash);
            let pastes_left = kind_at(index.wrapping_sub(1 + usize::from(is_quoted))) == Some(Kind::Paste);
            let start = out.len();
            match token.kind {
                Kind::Paste => continue,
                Kind::Hash if after == Some(Kind::Parameter) => continue,
                Kind::Parameter if is_quoted => {
                    let written = &arguments.tokens[arguments.written[token.site as usize].clone()];
                    let text = quote(&self.unit.vocabulary.join(written));
                    self.charge(name, text.len());
                    out.push(Token {
                        kind: Kind::String,
                        text: self.unit.vocabulary.intern(text.as_bytes()),
                        site,
                        ..token
                    });
                }
                Kind::Parameter => {
                    let range = match pastes_left || after == Some(Kind::Paste) {
                        true => arguments.written[token.site as usize].clone(),
                        false => self.expanded_argument(name, arguments, token.site as usize),
                    };
                    out.extend_from_slice(&arguments.tokens[range]);
                }
                _ => out.push(Token { site, ..token }),
            }
            if let Some(first) = out.get_mut(start) {
                first.flags.set(TokenFlags::SPACE_BEFORE, token.has_space_before());
            }
            if !pastes_left {
                operand_start = start;
            } else if operand_start < start && start < out.len() {
                self.paste(out, start);
            }
            if out.len() > limits::EXPANSION {
                return;
            }
        }
    }

    fn expanded_argument(&mut self, name: &Token, arguments: &mut Arguments, index: usize) -> Range<usize> {
        if let Some(range) = &arguments.expanded[index] {
            return range.clone();
        }
        self.nesting += 1;
        if self.nesting > limits::NESTING {
            self.halt(name, format!("macro calls are nested deeper than the limit of {}", limits::NESTING));
        }
        let start = arguments.tokens.len();
        self.push_isolated(&arguments.tokens[arguments.written[index].clone()], name.offset);
        self.charge(name, arguments.written[index].len());
        arguments.tokens.extend(std::iter::repeat_with(|| self.next_expanded()).take_while(|t| t.kind != Kind::End));
        self.nesting -= 1;
        arguments.expanded[index].insert(start..arguments.tokens.len()).clone()
    }

    /// Joins the token at `right` to the one before it.
    fn paste(&mut self, tokens: &mut Vec<Token>, right: usize) {
        let (vocabulary, left) = (&mut self.unit.vocabulary, tokens[right - 1]);
        let text = [vocabulary.spelling(&left), vocabulary.spelling(&tokens[right])].concat();
        if text.len() > limits::NAME_LENGTH {
            return self.halt(&left, format!("`##` makes a token longer than the limit of {}", limits::NAME_LENGTH));
        }
        let Some(kind) = Kind::of(&text) else {
            let message = format!("`##` makes `{}`, which is not one token", String::from_utf8_lossy(&text));
            self.error(codes::MACRO_CALL, &left, message);
            return;
        };
        let text = if kind.has_text() { vocabulary.intern(&text) } else { Symbol::EMPTY };
        tokens[right - 1] = Token { kind, text, flags: left.flags - TokenFlags::NEVER_EXPAND, ..left };
        tokens.remove(right);
    }
}

pub(crate) fn quote(text: &str) -> String {
    format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\""))
}
