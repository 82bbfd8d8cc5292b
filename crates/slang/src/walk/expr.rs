//! Expressions, by their kind, and literals.

use std::rc::Rc;

use catalog::{Scalar, codes};
use grammar::slang::ast::{Expr, ExprId, ExprKind};
use lower::Site;
use preprocess::{Kind, Literal};
use source::{Position, TokenRange};

use super::names::Wanted;
use super::{Meaning, Overloads, Walk};
use crate::code::{Form, Term};
use crate::types::Ty;

impl Walk<'_> {
    pub(super) fn meaning(&mut self, id: ExprId) -> Meaning {
        let Expr { kind, range } = self.ast.exprs[id];
        match kind {
            ExprKind::Name => self.name(range.first, Wanted::Any),
            ExprKind::Literal => Meaning::Term(self.literal(range)),
            _ => self.deeper(range.first, |walk| walk.compound(id)).unwrap_or(Meaning::error(range)),
        }
    }

    fn compound(&mut self, id: ExprId) -> Meaning {
        let (ast, Expr { kind, range }) = (self.ast, self.ast.exprs[id]);
        Meaning::Term(match kind {
            ExprKind::Global => return self.member_of(Meaning::Namespace(crate::types::GLOBAL_SCOPE), range),
            ExprKind::Member(base) => {
                let base = self.meaning(base);
                self.check_arrow(&base, range);
                return self.member_of(base, range);
            }
            ExprKind::Group(inner) => return self.meaning(inner),
            ExprKind::Index(base, list) => return self.index(base, &ast.lists[list], range),
            ExprKind::Generic(base, list) => return self.with_arguments(base, &ast.lists[list], range),
            ExprKind::Pointer(target) => {
                let target = self.named_type(target);
                return Meaning::Type(self.limited(|walk| walk.code.types.pointer(target), range));
            }
            ExprKind::Modified(inner, _) => {
                return Meaning::Type(super::types::modified(self.named_type(inner), self.decls.modifiers_in(id)));
            }
            ExprKind::Call(callee, list) => self.call_expression(callee, &ast.lists[list], range),
            ExprKind::Prefix(operand) => self.prefix(operand, range),
            ExprKind::Postfix(operand) => self.increment(operand, range.last, range),
            ExprKind::Cast(ty, operand) => self.cast_expression(ty, operand, range),
            ExprKind::Binary(..) => self.binary_chain(id),
            ExprKind::Assign(target, at, value) => self.assignment(target, at, value, range),
            ExprKind::Conditional(..) => self.conditional(id),
            ExprKind::Sequence(list) => ast.lists[list].iter().fold(Term::error(range), |_, &item| self.term(item)),
            ExprKind::List(list) => {
                Term::new(Ty::List, Form::Parts(ast.lists[list].iter().map(|&item| self.value(item)).collect()), range)
            }
            ExprKind::Name | ExprKind::Literal | ExprKind::Inferred => {
                self.code.fail(codes::BAD_TYPE, range, "this needs a type, or a value that gives one")
            }
        })
    }

    /// What a name before `<` or `(` stands for, where a variable hides no type or function.
    pub(super) fn head_meaning(&mut self, id: ExprId) -> Meaning {
        let meaning = self.meaning(id);
        match (&meaning, self.ast.exprs[id].kind) {
            (Meaning::Term(term), ExprKind::Name) if !term.is_error() && term.ty.instance().is_none() => {
                self.unit.recorder().inspect(|to| to.retract(self.range(id).first));
                self.quietly(|walk| Some(walk.name(walk.range(id).first, Wanted::NoValue))).unwrap_or(meaning)
            }
            _ => meaning,
        }
    }

    fn with_arguments(&mut self, base: ExprId, list: &[ExprId], range: TokenRange) -> Meaning {
        let base = self.head_meaning(base);
        let mut arguments = if base.is_error() { return base } else { self.generic_arguments(list) };
        if let (&Meaning::Generic(generic), Some(&first)) = (&base, list.first()) {
            self.note_matrix_order(generic, first, &mut arguments);
        }
        match base {
            _ if arguments.contains(&Ty::Error) => Meaning::error(range),
            Meaning::Generic(generic) => Meaning::Type(self.instantiate_type(generic, &arguments, range)),
            Meaning::Functions(all) => {
                Meaning::Functions(Rc::new(Overloads { explicit: Some(arguments), ..Rc::unwrap_or_clone(all) }))
            }
            Meaning::Primitive(primitive, _) => Meaning::Primitive(primitive, arguments.first().copied()),
            _ => Meaning::Term(self.code.fail(codes::WRONG_KIND, range, "this takes no generic arguments")),
        }
    }

    /// A value, or a place that has not been read.
    pub(super) fn term(&mut self, id: ExprId) -> Term {
        let meaning = self.meaning(id);
        self.as_term(meaning, self.range(id))
    }

    pub(super) fn as_term(&self, meaning: Meaning, range: TokenRange) -> Term {
        let what = match meaning {
            Meaning::Term(term) => return term,
            Meaning::Type(Ty::Error) => return Term::error(range),
            Meaning::Type(_) | Meaning::Generic(_) => "a type",
            Meaning::Namespace(_) | Meaning::Primitives | Meaning::Catalog => "a namespace",
            Meaning::Functions(_) | Meaning::Primitive(..) | Meaning::Row(_) => "a function",
        };
        self.code.fail(codes::WRONG_KIND, range, format!("this is {what}, where a value is needed"))
    }

    pub(super) fn value(&mut self, id: ExprId) -> Term {
        let term = self.term(id);
        self.read(&term)
    }

    pub(super) fn condition(&mut self, id: ExprId) -> Term {
        let term = self.term(id);
        self.truth(&term)
    }

    /// A value that needs no code. It may be one that specialization can change.
    pub(super) fn constant(&mut self, id: ExprId) -> Option<Term> {
        let start = self.code.lower.mark();
        let term = self.value(id);
        self.code.lower.discard_from(start);
        let holds = term.is_error() || term.is_constant();
        self.report.ensure(holds, codes::NOT_CONSTANT, self.range(id), "this must be a constant");
        term.is_constant().then_some(term)
    }

    pub(super) fn known_integer(&mut self, id: ExprId) -> Option<i64> {
        let term = self.constant(id)?;
        let known = self.code.known(&term);
        self.report.ensure(known.is_some(), codes::NOT_CONSTANT, term.range, "this must be a known integer");
        known
    }

    /// Where a call is to the shader's author, who does not see into the library.
    pub(super) fn site(&self, name: Position, range: TokenRange) -> Site {
        self.library_call.unwrap_or(Site { name, range })
    }

    /// The bytes of an expression that is one or more strings.
    pub(super) fn text(&self, range: TokenRange) -> Option<Vec<u8>> {
        let piece = |at| (self.unit.kind(at) == Kind::String).then(|| preprocess::unescape(self.unit.spelling(at)))?;
        Some((range.first..=range.last).map(piece).collect::<Option<Vec<_>>>()?.concat())
    }

    fn literal(&mut self, range: TokenRange) -> Term {
        let spelling = self.unit.spelling(range.first);
        if self.unit.kind(range.first) == Kind::String {
            return match self.text(range) {
                Some(text) => {
                    Term::value(Ty::String, self.code.lower.module_mut().constants.string(&text).into(), range)
                }
                None => self.code.fail(codes::BAD_TOKEN, range, "the string has a malformed escape"),
            };
        }
        // The lexer takes `1.xxx` for one number.
        let letters = spelling.iter().rev().take_while(|letter| b"xr".contains(letter)).count();
        match spelling.split_at(spelling.len() - letters) {
            ([digits @ .., b'.'], swizzle @ [_, ..]) => {
                let number = self.number(digits, range);
                self.swizzle(&number, swizzle, range).unwrap_or(number)
            }
            _ => self.number(spelling, range),
        }
    }

    fn number(&mut self, text: &[u8], range: TokenRange) -> Term {
        let is_hex = matches!(text, [b'0', b'x' | b'X', ..]);
        let is_float = !is_hex && !text.starts_with(b"'") && text.iter().any(|letter| b".eEfFhH".contains(letter));
        let (scalar, bits) = match if is_float { Literal::hlsl_float(text) } else { Literal::hlsl_integer(text) } {
            Ok(Literal::Integer(scalar, bits)) => (scalar, bits),
            Ok(Literal::Float(Scalar::F16, value)) if self.code.is_hlsl() && !self.options.has_16_bit_types => {
                (Scalar::F32, value.to_bits())
            }
            Ok(Literal::Float(scalar, value)) => (scalar, value.to_bits()),
            Err(error) => {
                return self.code.fail(codes::BAD_TOKEN, range, error.describe(&self.report.text(range.first)));
            }
        };
        let is_literal =
            text.last().is_some_and(|last| !last.is_ascii_alphabetic() || is_hex && last.is_ascii_hexdigit());
        let is_literal = is_literal && !self.options.is_after_2021;
        if is_literal && self.code.is_hlsl() && scalar.is_integer() && scalar != Scalar::U64 {
            return self.code.literal_integer(bits as i64, range);
        }
        let value = self.code.lower.module_mut().constants.scalar(scalar, bits).into();
        // HLSL keeps a literal exact until it has a type.
        Term {
            is_literal,
            ..Term::value(
                Ty::scalar(scalar),
                if is_literal && self.code.is_hlsl() { value } else { self.code.rounded(value) },
                range,
            )
        }
    }
}
