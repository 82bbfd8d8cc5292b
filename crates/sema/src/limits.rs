//! The values of builtin constants, of which the options can change those that are limits.

use catalog::{BuiltinConstant, Word, codes};
use preprocess::TokenRange;

use crate::checker::Checker;

impl Checker<'_> {
    pub fn constant_component(&self, word: Word, row: &BuiltinConstant, component: usize) -> i64 {
        let chosen = self.options.limits.iter().rfind(|limit| (limit.0, limit.1) == (word, component));
        chosen.map_or(row.values[component], |limit| limit.2.into())
    }

    /// A component of one of [`catalog::limit`].
    pub fn limit_component(&self, limit: Word, component: usize) -> i64 {
        self.constant_component(limit, &limit.constants()[0], component)
    }

    pub fn limit(&self, limit: Word) -> i64 {
        self.limit_component(limit, 0)
    }

    /// Reports `what` if `amount` is more than the limit.
    pub fn check_limit(&mut self, amount: i64, limit: Word, at: impl Into<TokenRange>, what: &str) {
        let (name, value) = (limit.name(), self.limit(limit));
        if amount > value {
            self.error(codes::RESOURCE_LIMIT, at, format!("{what} is past the limit of `{name}`, which is {value}"));
        }
    }
}
