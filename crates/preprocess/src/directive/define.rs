//! `#define` and `#undef`.

use super::Line;
use crate::macros::{Macro, Slot};
use crate::preprocessor::Preprocessor;
use crate::{Kind, Token, limits};
use catalog::{Feature, codes};

impl Preprocessor<'_, '_> {
    fn changeable_macro_name(&mut self, line: &Line) -> Option<Token> {
        let name = self.macro_name(line)?;
        let slot = self.macros.slot(name.text, &self.unit.vocabulary);
        let text = self.unit.vocabulary.spelling(&name);
        let is_fixed = self.unit.dialect.version.is_es() && matches!(slot, Slot::Line | Slot::File | Slot::Version);
        // Shaders that bring an extension with them, through `spirv_instruction`, also define its macro.
        let is_reserved = text.starts_with(b"GL_") && self.is_glsl() && !self.allows(Feature::ReservedMacroNames);
        if is_reserved || is_fixed || text == b"defined" {
            let message = format!("the macro name `{}` is reserved", self.unit.vocabulary.text(&name));
            self.error(codes::MACRO_DEFINITION, &name, message);
            return None;
        }
        Some(name)
    }

    pub(super) fn define(&mut self, line: &Line) {
        let Some(name) = self.changeable_macro_name(line) else { return };
        if !self.allows(Feature::DoubleUnderscores) && self.unit.vocabulary.text(&name).contains("__") {
            self.refuse(Feature::DoubleUnderscores, self.diagnostics.pedantic(), name.written());
        }
        let mut body = &line.tokens[1..];
        let (mut parameters, mut is_variadic) = (None, false);
        if body.first().is_some_and(|token| token.kind == Kind::LeftParen && !token.has_space_before()) {
            let Some(close) = self.check_parameters(&name, body) else { return };
            let mut names: Vec<Token> = body[1..close].iter().step_by(2).copied().collect();
            is_variadic = body[close - 1].kind == Kind::Ellipsis;
            if let Some(rest) = names.last_mut().filter(|last| last.kind == Kind::Ellipsis) {
                rest.text = self.unit.vocabulary.intern(b"__VA_ARGS__");
            }
            parameters = Some(self.macros.tokens.add(&names));
            body = &body[close + 1..];
        }
        if let Some(paste) = [body.first(), body.last()].into_iter().flatten().find(|token| token.kind == Kind::Paste) {
            self.error(codes::MACRO_DEFINITION, paste, "`##` needs a token on each side");
            return;
        }
        if let Some(paste) = body.iter().find(|token| token.kind == Kind::Paste)
            && !self.allows(Feature::TokenPasting)
        {
            self.refuse(Feature::TokenPasting, self.diagnostics.pedantic(), paste.written());
        }
        let body = self.macros.tokens.add(body);
        let mut is_plain = true;
        for index in 0..body.len() {
            let token = self.macros.tokens[body][index];
            let names = &self.macros.tokens[parameters.unwrap_or_default()];
            let parameter = names.iter().position(|name| token.kind == Kind::Identifier && name.text == token.text);
            if let Some(parameter) = parameter {
                self.macros.tokens[body][index] = Token { kind: Kind::Parameter, site: parameter as u32, ..token };
            }
            is_plain &= parameter.is_none() && token.kind != Kind::Paste;
        }
        let definition = Macro { name: name.written(), parameters, is_variadic, body, is_plain, is_active: false };
        self.add_macro(&name, definition);
    }

    fn add_macro(&mut self, name: &Token, definition: Macro) {
        if let Slot::Defined(old) = self.macros.slot(name.text, &self.unit.vocabulary)
            && let old = self.macros.definitions[old]
            && !self.macros.are_equal(&old, &definition)
        {
            let message = format!("macro `{}` is defined again, differently", self.unit.vocabulary.text(name));
            self.object(codes::MACRO_DEFINITION, name, message).label(old.name, "first defined here");
        }
        self.record_macro_use(name, &[]);
        self.record_macro(name, &definition);
        let slot = Slot::Defined(self.macros.definitions.add(definition));
        self.macros.set(name.text, slot, &mut self.unit.vocabulary);
    }

    /// Checks `(a, b)` at the start of `tokens`, and returns the index of its `)`.
    fn check_parameters(&mut self, name: &Token, tokens: &[Token]) -> Option<usize> {
        for (index, token) in tokens.iter().enumerate().skip(1) {
            let wants_name = index % 2 == 1;
            let problem = match token.kind {
                Kind::RightParen if !wants_name || index == 1 => return Some(index),
                Kind::Ellipsis if !self.is_glsl() => match tokens.get(index + 1).map(|next| next.kind) {
                    Some(Kind::RightParen) => return Some(index + 1),
                    _ => "`...` must be the last parameter",
                },
                Kind::Comma if !wants_name => continue,
                Kind::Identifier if index > 2 * limits::NESTING => {
                    "the macro has more parameters than the limit of 256"
                }
                Kind::Identifier if tokens[..index].iter().any(|other| other.text == token.text) => {
                    "the macro already has a parameter of this name"
                }
                Kind::Identifier if wants_name => continue,
                Kind::Ellipsis => "GLSL has no variadic macros",
                _ if wants_name => "expected the name of a parameter",
                _ => "expected `,` or `)` after a parameter",
            };
            self.error(codes::MACRO_DEFINITION, token, problem);
            return None;
        }
        self.error(codes::MACRO_DEFINITION, name, "the macro's parameters have no `)`");
        None
    }

    pub(super) fn undefine(&mut self, line: &Line) {
        if let Some(name) = self.changeable_macro_name(line) {
            self.record_macro_use(&name, &[]);
            self.macros.set(name.text, Slot::Undefined, &mut self.unit.vocabulary);
            self.expect_end(line, &line.tokens[1..]);
        }
    }
}
