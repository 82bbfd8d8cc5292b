//! `precision` statements.

use catalog::{Meaning, Precision, Qualifier, codes};
use grammar::ast::ExprId;
use ir::Contents;
use source::Position;

use crate::precision::precision_class;
use crate::walk::Walk;

impl Walk<'_> {
    pub fn precision_statement(&mut self, qualifier: Position, written: ExprId) {
        let (ty, range) = (self.resolve_type(written), self.range(written));
        let Some(Meaning::Qualifier(Qualifier::Precision(precision))) =
            self.keyword(qualifier).map(|keyword| keyword.meaning)
        else {
            self.report.error(codes::PRECISION, qualifier, "expected `lowp`, `mediump` or `highp`");
            return;
        };
        match precision_class(self.lower.types(), ty)
            .filter(|&class| class == ty || class.numeric().is_none() && !self.lower.types().is_array(ty))
        {
            Some(_)
                if self.lower.types().contents(ty).contains(Contents::ATOMIC_COUNTER)
                    && precision != Precision::High =>
            {
                self.report.error(codes::PRECISION, qualifier, "an atomic counter can only be `highp`");
            }
            Some(class) => self.precisions.set(class, precision),
            None if ty.is_error() => {}
            None => {
                _ = self.report.error(
                    codes::PRECISION,
                    range,
                    "a default precision is for `float`, `int` or an opaque type",
                )
            }
        }
    }
}
