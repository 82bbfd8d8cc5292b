//! The values of builtin constants, of which the options can change those that are limits.

use source::{Reporter, TokenRange};

use crate::{BuiltinConstant, Word, codes};

/// A value for a `gl_Max...` constant, in place of the catalog's: the constant, a component and its value.
pub type ChosenLimit = (Word, usize, i32);

#[derive(Clone, Copy)]
pub struct Limits<'a> {
    chosen: &'a [ChosenLimit],
    report: Reporter<'a>,
}

impl<'a> Limits<'a> {
    /// Of several values for one limit, the last counts.
    pub fn new(chosen: &'a [ChosenLimit], report: Reporter<'a>) -> Self {
        Self { chosen, report }
    }

    pub fn constant_component(self, word: Word, row: &BuiltinConstant, component: usize) -> i64 {
        let chosen = self.chosen.iter().rfind(|limit| (limit.0, limit.1) == (word, component));
        chosen.map_or(row.values[component], |limit| limit.2.into())
    }

    /// A component of one of [`crate::limit`].
    pub fn component(self, limit: Word, component: usize) -> i64 {
        self.constant_component(limit, &limit.constants()[0], component)
    }

    pub fn get(self, limit: Word) -> i64 {
        self.component(limit, 0)
    }

    /// Reports `what` if `amount` is more than the limit.
    pub fn check(self, amount: i64, limit: Word, at: impl Into<TokenRange>, what: &str) {
        let (name, value) = (limit.name(), self.get(limit));
        if amount > value {
            let message = format!("{what} is past the limit of `{name}`, which is {value}");
            self.report.error(codes::RESOURCE_LIMIT, at, message);
        }
    }
}
