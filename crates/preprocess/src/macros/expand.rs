//! Macro expansion.
//!
//! Replacements wait on one stack, last token first, each above a marker that ends its macro's
//! activity. Only the expansion of arguments recurses.

use crate::macros::{Macro, Slot};
use crate::preprocessor::Preprocessor;
use crate::tokens::TokenFlags;
use crate::{Kind, Token, limits};
use catalog::codes;
use smallvec::SmallVec;
use source::{Id, Symbol};
use std::ops::Range;

/// The arguments of a macro call, as ranges of one buffer.
struct Arguments {
    tokens: Vec<Token>,
    written: SmallVec<[Range<usize>; 4]>,
    expanded: SmallVec<[Option<Range<usize>>; 4]>,
}

pub(crate) fn quote(text: &str) -> String {
    format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\""))
}

impl Preprocessor<'_, '_> {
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
        let (kind, text) = match (slot, self.reader.source_number.or((!self.file_is_named).then_some(0))) {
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

    pub fn is_defined(&mut self, name: &Token) -> bool {
        self.record_macro_use(name, &[]);
        match self.macros.slot(name.text, &self.unit.vocabulary) {
            Slot::Undefined => false,
            Slot::Catalog => self.catalog_value(name.text).is_some(),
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
            self.record_macro_use(&name, &arguments.tokens);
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
        let (mut depth, mut start, wanted) = (0, 0, definition.parameters.unwrap_or_default().len());
        let most_commas = if definition.is_variadic { wanted - 1 } else { usize::MAX };
        while depth >= 0 {
            let token = self.next_unexpanded();
            depth += i32::from(token.kind == Kind::LeftParen) - i32::from(token.kind == Kind::RightParen);
            if token.kind == Kind::End {
                self.push_back(token);
                arguments.written.push(start..arguments.tokens.len());
                self.keep_for_editor(name, arguments, None);
                if !self.unit.is_truncated {
                    let message = format!("the call of macro `{}` has no `)`", self.unit.vocabulary.text(name));
                    self.error(codes::MACRO_CALL, name, message);
                }
                return false;
            } else if depth < 0 || depth == 0 && token.kind == Kind::Comma && arguments.written.len() < most_commas {
                arguments.written.push(start..arguments.tokens.len());
                start = arguments.tokens.len();
            } else {
                arguments.tokens.push(token);
            }
        }
        if arguments.written.len() == most_commas {
            arguments.written.push(start..start);
        }
        let given = arguments.written.len();
        let fits = wanted == given || wanted == 0 && given == 1 && arguments.tokens.is_empty();
        if !fits {
            self.keep_for_editor(name, arguments, Some(Kind::RightParen));
            let text = self.unit.vocabulary.text(name);
            let message = format!("macro `{text}` takes {wanted} argument(s), but is given {given}");
            self.error(codes::MACRO_CALL, name, message).label(definition.name, "defined here");
        }
        arguments.expanded.resize(given, None);
        fits
    }

    /// The arguments of a call that is still being typed are read on as an expression in parentheses.
    #[cold]
    fn keep_for_editor(&mut self, name: &Token, arguments: &Arguments, closer: Option<Kind>) {
        if self.unit.index.is_some() {
            let made_up = |kind| Token::new(kind, Symbol::EMPTY, name.offset);
            self.record_macro_use(name, &[]);
            self.charge(name, arguments.tokens.len());
            self.pending.extend(closer.map(made_up));
            for (index, range) in arguments.written.iter().enumerate().rev() {
                self.pending.extend(arguments.tokens[range.clone()].iter().rev());
                self.pending.push(made_up(if index == 0 { Kind::LeftParen } else { Kind::Comma }));
            }
        }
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
            } else if definition.is_variadic && start > 0 && out[start - 1].kind == Kind::Comma {
                // `, ##__VA_ARGS__` drops the comma if there are no such arguments.
                let is_empty = out.len() == start;
                out.pop_if(|_| is_empty);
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
            // The compilers of HLSL let two tokens stand, and shaders paste `.` and `(` for no reason.
            if !self.is_glsl() {
                return;
            }
            let message = format!("`##` makes `{}`, which is not one token", String::from_utf8_lossy(&text));
            self.error(codes::MACRO_CALL, &left, message);
            return;
        };
        let text = if kind.has_text() { vocabulary.intern(&text) } else { Symbol::EMPTY };
        tokens[right - 1] = Token { kind, text, flags: left.flags - TokenFlags::NEVER_EXPAND, ..left };
        tokens.remove(right);
    }
}
