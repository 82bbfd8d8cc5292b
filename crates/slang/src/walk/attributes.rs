//! The numbers in attributes, and what follows a declaration's colons.

use catalog::{Memory, codes};
use grammar::slang::ast::{Attribute, ExprId, ExprKind, Modifiers};

use super::Walk;
use crate::bindings::{Request, Traits};
use crate::declarations::{DeclId, Declarations};
use crate::types::Field;
use crate::{Binding, Register, RegisterClass, formats};

/// The letters of a word, and the number after them.
fn split_number(word: &[u8]) -> (&[u8], Option<u32>) {
    let (letters, digits) =
        word.split_at(word.len() - word.iter().rev().take_while(|byte| byte.is_ascii_digit()).count());
    (letters, str::from_utf8(digits).ok().and_then(|digits| digits.parse().ok()))
}

/// Adds what a declaration says of the resources in it.
pub fn resource_traits(decls: &Declarations, attributes: &[Attribute], field: &Field, outer: Traits) -> Traits {
    let qualifiers = [(Modifiers::COHERENT, Memory::COHERENT), (Modifiers::VOLATILE, Memory::VOLATILE)];
    let memory =
        qualifiers.iter().filter(|row| field.modifiers.contains(row.0)).fold(outer.memory, |all, row| all | row.1);
    let named = ["image_format", "format"].iter().find_map(|name| decls.word_in(attributes, name));
    let format = named.into_iter().chain(decls.attribute_names(attributes)).find_map(formats::named).or(outer.format);
    Traits { name: field.name, at: field.decl.map_or(outer.at, |id| decls[id].at), memory, format, ..outer }
}

impl<'a> Walk<'a> {
    /// None if there is no such attribute, or it has fewer arguments.
    pub(super) fn number_in(&mut self, attributes: &[Attribute], name: &str, index: usize) -> Option<u32> {
        let argument = *self.decls.find_attribute(attributes, name)?.arguments.get(index)?;
        let number = u32::try_from(self.known_integer(argument)?).ok().filter(|&number| number <= i32::MAX as u32);
        self.report.ensure(
            number.is_some(),
            codes::ATTRIBUTE,
            self.range(argument),
            "this must be from 0 to 2147483647",
        );
        number
    }

    pub(super) fn number_of(&mut self, decl: DeclId, name: &str, index: usize) -> Option<u32> {
        let attribute = std::slice::from_ref(self.decls.attribute(decl, name)?);
        let scope = self.static_scope(decl);
        self.inside(scope, |walk| walk.number_in(attribute, name, index))
    }

    /// The arguments of `register(...)` or `packoffset(...)`.
    fn arguments_of(&self, semantics: &[ExprId], name: &[u8]) -> &'a [ExprId] {
        let ast = self.ast;
        let arguments = |&id: &ExprId| match ast.exprs[id].kind {
            ExprKind::Call(_, list) if self.unit.spelling(self.range(id).first).eq_ignore_ascii_case(name) => {
                Some(&ast.lists[list])
            }
            _ => None,
        };
        semantics.iter().find_map(arguments).unwrap_or_default()
    }

    /// In upper case, with its index.
    pub(super) fn semantic(&self, semantics: &[ExprId]) -> Option<(String, u32)> {
        let name = semantics.iter().find(|&&id| matches!(self.ast.exprs[id].kind, ExprKind::Name))?;
        let (letters, index) = split_number(self.unit.spelling(self.range(*name).first));
        Some((String::from_utf8_lossy(letters).to_ascii_uppercase(), index.unwrap_or(0)))
    }

    pub(super) fn explicit_offset(&mut self, attributes: &[Attribute], semantics: &[ExprId]) -> Option<u32> {
        let constant = |&id: &ExprId| {
            let range = self.range(id);
            let (b"c" | b"C", Some(row)) = split_number(self.unit.spelling(range.first)) else { return None };
            let letter = self.unit.spelling(range.last).first().filter(|_| range.last > range.first);
            let column = b"xyzwrgba".iter().position(|own| Some(own) == letter).unwrap_or(0) % 4;
            row.checked_mul(16)?.checked_add(4 * column as u32)
        };
        let packed = [&b"packoffset"[..], b"register"]
            .iter()
            .flat_map(|name| self.arguments_of(semantics, name))
            .find_map(constant);
        self.number_in(attributes, "offset", 0).or(packed)
    }

    pub(super) fn request(&mut self, attributes: &[Attribute], semantics: &[ExprId]) -> Request {
        let (mut register, mut set) = (None, self.number_in(attributes, "set", 0));
        for &argument in self.arguments_of(semantics, b"register") {
            match split_number(self.unit.spelling(self.range(argument).first)) {
                (b"space", Some(space)) => set = Some(space),
                (&[letter], Some(number)) => register = RegisterClass::from_letter(letter).map(|class| (class, number)),
                _ => {}
            }
        }
        let binding = self.number_in(attributes, "binding", 0).map(|binding| {
            let own = self.number_in(attributes, "binding", 1).or(self.number_in(attributes, "set", 0));
            Binding { set: own.unwrap_or(self.options.default_set), binding }
        });
        let register =
            register.map(|(class, number)| Register { class, number, space: set.unwrap_or(self.options.default_set) });
        Request { binding, register, set, counter: self.number_in(attributes, "counter_binding", 0), heap: None }
    }
}
