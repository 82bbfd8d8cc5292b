//! The integer expressions of `#if` and `#line`.

use catalog::{Feature, codes};
use source::Severity;

use crate::directive::Line;
use crate::preprocessor::Preprocessor;
use crate::{Kind, Literal, Token, Vocabulary, limits};

impl Preprocessor<'_, '_> {
    pub(crate) fn condition(&mut self, line: &Line) -> bool {
        let mut tokens = self.take_buffer();
        self.push_isolated(line.tokens, line.end);
        loop {
            let token = self.next_expanded();
            match token.kind {
                Kind::End => break,
                Kind::Identifier if self.unit.vocabulary.spelling(&token) == b"defined" => {
                    let answer = self.defined_operand().map(|defined| if defined { b"1" } else { b"0" });
                    let text = answer.map(|answer| self.unit.vocabulary.intern(answer));
                    tokens.push(text.map_or(token, |text| Token { kind: Kind::Integer, text, ..token }));
                }
                _ => tokens.push(token),
            }
        }
        let mut rest = &tokens[..];
        let value = self.evaluate(line, &mut rest);
        if value.is_some() {
            self.expect_end(line, rest);
        }
        self.return_buffer(tokens);
        value.is_some_and(|value| value != 0)
    }

    fn defined_operand(&mut self) -> Option<bool> {
        let is_parenthesized = self.next_if(Kind::LeftParen).is_some();
        let name = self.next_if(Kind::Identifier)?;
        if is_parenthesized {
            self.next_if(Kind::RightParen)?;
        }
        Some(self.is_defined(&name))
    }

    fn next_if(&mut self, kind: Kind) -> Option<Token> {
        let token = self.next_unexpanded();
        if token.kind != kind {
            self.push_back(token);
        }
        (token.kind == kind).then_some(token)
    }

    /// Evaluates the expression at the start of `tokens`, and moves past it.
    pub(crate) fn evaluate(&mut self, line: &Line, tokens: &mut &[Token]) -> Option<i64> {
        let (vocabulary, follows_c) = (&self.unit.vocabulary, !self.is_glsl());
        let mut evaluator = Evaluator { rest: tokens, vocabulary, undefined: None, follows_c, depth: 0 };
        let result = evaluator.choice(true);
        *tokens = &tokens[tokens.len() - evaluator.rest.len()..];
        if let Some(name) = evaluator.undefined.filter(|_| !self.allows(Feature::UndefinedInConditions)) {
            let message =
                format!("`{}` is not defined, which ES does not allow here", self.unit.vocabulary.text(&name));
            self.report(self.diagnostics.pedantic(), codes::CONDITIONAL, name.span(&self.unit.files), message);
            if self.diagnostics.pedantic() == Severity::Error {
                return None;
            }
        }
        if let Err(problem) = &result
            && !self.unit.is_truncated
        {
            self.error(codes::CONDITIONAL, tokens.first().unwrap_or(&line.name), problem.as_str());
        }
        result.ok()
    }
}

/// After an error, `rest` starts with the token to blame.
struct Evaluator<'a> {
    rest: &'a [Token],
    vocabulary: &'a Vocabulary,
    /// The first name that is no macro, and has counted as 0.
    undefined: Option<Token>,
    /// C has 64 bits in place of 32, and `?:`.
    follows_c: bool,
    depth: usize,
}

impl Evaluator<'_> {
    fn peek(&self) -> Kind {
        self.rest.first().map_or(Kind::End, |token| token.kind)
    }

    fn advance(&mut self) {
        self.rest = &self.rest[1..];
    }

    fn wrapped(&self, value: i64) -> i64 {
        if self.follows_c { value } else { (value as i32).into() }
    }

    fn descend(&mut self) -> Result<(), String> {
        self.depth += 1;
        if self.depth > limits::NESTING {
            return Err(format!("the expression is nested deeper than the limit of {}", limits::NESTING));
        }
        self.advance();
        Ok(())
    }

    fn choice(&mut self, evaluated: bool) -> Result<i64, String> {
        let condition = self.expression(0, evaluated)?;
        if !self.follows_c || self.peek() != Kind::Question {
            return Ok(condition);
        }
        self.descend()?;
        let yes = self.choice(evaluated && condition != 0)?;
        if self.peek() != Kind::Colon {
            return Err("expected `:`".to_owned());
        }
        self.advance();
        let no = self.choice(evaluated && condition == 0)?;
        self.depth -= 1;
        Ok(if condition != 0 { yes } else { no })
    }

    /// An operand that is not `evaluated` has been short-circuited, and cannot fail by its value.
    fn expression(&mut self, above: u8, evaluated: bool) -> Result<i64, String> {
        let mut left = self.operand(evaluated)?;
        while let Some(level) = self.peek().precedence().filter(|&level| level > above) {
            let (operator, at_operator) = (self.peek(), self.rest);
            self.advance();
            let decided = operator == Kind::And && left == 0 || operator == Kind::Or && left != 0;
            let right = self.expression(level, evaluated && !decided)?;
            left = match apply(operator, left, right, if self.follows_c { 64 } else { 32 }) {
                Some(value) => self.wrapped(value),
                None if !evaluated => 0,
                None => {
                    self.rest = at_operator;
                    return Err("division by zero in a directive".to_owned());
                }
            };
        }
        Ok(left)
    }

    fn operand(&mut self, evaluated: bool) -> Result<i64, String> {
        let Some(token) = self.rest.first() else { return Err("the directive's expression ends too soon".to_owned()) };
        let text = || self.vocabulary.text(token);
        let integer = if self.follows_c { Literal::hlsl_integer } else { Literal::integer };
        let value = match token.kind {
            Kind::Plus | Kind::Minus | Kind::Tilde | Kind::Bang | Kind::LeftParen => return self.nested(evaluated),
            Kind::Integer => match integer(self.vocabulary.spelling(token)) {
                Ok(Literal::Integer(_, bits)) => self.wrapped(bits as i64),
                Ok(Literal::Float(..)) => 0,
                Err(error) => return Err(error.describe(&text())),
            },
            Kind::Identifier if text() == "defined" => return Err("`defined` needs the name of a macro".to_owned()),
            Kind::Identifier if self.follows_c && text() == "true" => 1,
            Kind::Identifier => {
                self.undefined = self.undefined.or(evaluated.then_some(*token));
                0
            }
            _ => return Err(format!("expected an integer, found `{}`", text())),
        };
        self.advance();
        Ok(value)
    }

    fn nested(&mut self, evaluated: bool) -> Result<i64, String> {
        let opening = self.peek();
        self.descend()?;
        let value = if opening == Kind::LeftParen { self.choice(evaluated)? } else { self.operand(evaluated)? };
        self.depth -= 1;
        Ok(match opening {
            Kind::Minus => self.wrapped(value.wrapping_neg()),
            Kind::Tilde => !value,
            Kind::Bang => (value == 0).into(),
            Kind::Plus => value,
            _ if self.peek() != Kind::RightParen => return Err("expected `)`".to_owned()),
            _ => {
                self.advance();
                value
            }
        })
    }
}

impl Kind {
    /// How tightly a binary operator binds, from 1 up.
    pub fn precedence(self) -> Option<u8> {
        Some(match self {
            Self::Or => 1,
            Self::Xor => 2,
            Self::And => 3,
            Self::Bar => 4,
            Self::Caret => 5,
            Self::Ampersand => 6,
            Self::Equal | Self::NotEqual => 7,
            Self::Less | Self::Greater | Self::LessEqual | Self::GreaterEqual => 8,
            Self::ShiftLeft | Self::ShiftRight => 9,
            Self::Plus | Self::Minus => 10,
            Self::Star | Self::Slash | Self::Percent => 11,
            _ => return None,
        })
    }
}

fn apply(operator: Kind, left: i64, right: i64, bits: u32) -> Option<i64> {
    Some(match operator {
        Kind::Or => (left != 0 || right != 0).into(),
        Kind::Xor => ((left != 0) != (right != 0)).into(),
        Kind::And => (left != 0 && right != 0).into(),
        Kind::Bar => left | right,
        Kind::Caret => left ^ right,
        Kind::Ampersand => left & right,
        Kind::Equal => (left == right).into(),
        Kind::NotEqual => (left != right).into(),
        Kind::Less => (left < right).into(),
        Kind::Greater => (left > right).into(),
        Kind::LessEqual => (left <= right).into(),
        Kind::GreaterEqual => (left >= right).into(),
        Kind::ShiftLeft => left << (right as u32 % bits),
        Kind::ShiftRight => left >> (right as u32 % bits),
        Kind::Plus => left.wrapping_add(right),
        Kind::Minus => left.wrapping_sub(right),
        Kind::Star => left.wrapping_mul(right),
        _ if right == 0 => return None,
        Kind::Slash => left.wrapping_div(right),
        _ => left.wrapping_rem(right),
    })
}
