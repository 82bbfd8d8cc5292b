//! Initializers, and the lists in braces that only they can have.

use catalog::{Feature, codes};
use grammar::ast::{ExprId, ExprKind};
use ir::{Contents, Type, TypeId};
use lower::Operand;
use source::TokenRange;

use crate::walk::Walk;

impl Walk<'_> {
    /// The value for a variable of type `ty`, which may still lack sizes. It is not yet converted.
    pub fn initializer(&mut self, expr: ExprId, ty: TypeId) -> Operand {
        let ExprKind::List(items) = self.ast.exprs[expr].kind else { return self.rvalue(expr) };
        let range = self.range(expr);
        let list = |this: &mut Self| {
            if items.is_empty() { this.null_initializer(ty, range) } else { this.list(&this.ast[items], ty, range) }
        };
        self.nested(range.first, list).unwrap_or(Operand::error(range))
    }

    fn null_initializer(&mut self, ty: TypeId, range: TokenRange) -> Operand {
        self.gates.require(Feature::NullInitializers, range);
        if self.lower.types().contents(ty).intersects(Contents::OPAQUE | Contents::UNSIZED | Contents::REFERENCE) {
            return self.lower.fail(
                codes::INITIALIZER,
                range,
                format!("`{{}}` cannot initialize a `{}`", self.lower.type_name(ty)),
            );
        }
        Operand::value(self.lower.module_mut().constants.null(ty).into(), ty, range)
    }

    fn list(&mut self, items: &[ExprId], ty: TypeId, range: TokenRange) -> Operand {
        self.gates.require(Feature::InitializerLists, range.first);
        let count = self
            .lower
            .types()
            .part_count(ty)
            .filter(|_| ty.as_scalar().is_none())
            .or_else(|| self.lower.module().long_vector_length(ty));
        let problem = match (self.lower.types().get(ty), count) {
            (Type::Error, _) => return Operand::error(range),
            (_, Some(count)) if count as usize != items.len() => {
                Some(format!("needs {count} values, but the list has {}", items.len()))
            }
            (Type::Array(..), _) | (_, Some(_)) => None,
            _ => Some("cannot be initialized with a list".to_owned()),
        };
        if let Some(problem) = problem {
            return self.lower.fail(codes::INITIALIZER, range, format!("a `{}` {problem}", self.lower.type_name(ty)));
        }
        let mut parts = self.take_list();
        for (index, &item) in (0..).zip(items) {
            let part_type = self.lower.types().part(ty, index);
            if matches!(self.ast.exprs[item].kind, ExprKind::List(inner) if inner.is_empty()) {
                let rule = "`{}` can only be a whole initializer";
                self.report.ensure(
                    self.gates.has(Feature::NestedNullInitializers),
                    codes::INITIALIZER,
                    self.range(item),
                    rule,
                );
            }
            let part = self.initializer(item, part_type);
            parts.push(if self.lower.types().component(ty).is_some() {
                self.lower.coerce(part, part_type)
            } else {
                part
            });
        }
        let value = if parts.iter().any(Operand::is_error) {
            Operand::error(range)
        } else {
            self.lower.construct(ty, &mut parts, range)
        };
        self.return_list(parts);
        value
    }
}
