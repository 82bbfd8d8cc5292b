//! Members, swizzles, elements and `.length()`.

use catalog::{Feature, Scalar, codes};
use grammar::ast::ExprId;
use ir::{Type, TypeId};
use lower::{Operand, Operator, Traits};
use source::{List, Position, TokenRange};

use crate::builtins::check_builtin_member;
use crate::indexing::{check_index, check_index_type};
use crate::swizzle::swizzle_letters;
use crate::walk::Walk;

impl Walk<'_> {
    pub fn field(&mut self, base: ExprId, range: TokenRange) -> Operand {
        let mut base = self.expression(base);
        if let Type::Reference(block) = self.lower.types().get(base.ty) {
            base = self.lower.dereference(base, block);
        }
        let (at, name) = (range.last, self.unit.symbol(range.last));
        self.record(|to| self.record_member(to, base.ty, at));
        match self.lower.types().get(base.ty) {
            Type::Numeric(shape) if !shape.is_matrix() => self.swizzle(base, shape.rows.into(), range),
            Type::Struct(id) => {
                match self.lower.types().structs[id].members.iter().position(|member| member.name == name) {
                    Some(index) => {
                        if base.variable.is_some_and(|id| self.lower.variable(id).traits.contains(Traits::BUILTIN)) {
                            check_builtin_member(self.unit, self.gates, at);
                        }
                        self.lower.member(base, index as u32, range)
                    }
                    None => self.missing_member(id, base.ty, range),
                }
            }
            Type::Generic(id) if self.lower.types().generics[id].kind == catalog::Generic::LongVector => {
                self.swizzle(base, self.lower.module().long_vector_length(base.ty).unwrap_or(4), range)
            }
            Type::Error => Operand::error(range),
            _ => self.lower.fail(
                codes::NO_MEMBER,
                at,
                format!("`{}` has no member `{}`", self.lower.type_name(base.ty), self.report.text(at)),
            ),
        }
    }

    #[cold]
    fn missing_member(&self, id: ir::StructId, ty: TypeId, range: TokenRange) -> Operand {
        let (at, name) = (range.last, self.report.text(range.last));
        if check_builtin_member(self.unit, self.gates, at) {
            let members = self.lower.types().structs[id]
                .members
                .iter()
                .map(|member| self.unit.vocabulary.names.text(member.name));
            let near = source::closest(&name, members).map(String::from);
            self.report
                .error(codes::NO_MEMBER, at, format!("`{}` has no member `{name}`", self.lower.type_name(ty)))
                .suggest(near);
        }
        Operand::error(range)
    }

    fn swizzle(&mut self, base: Operand, length: u32, range: TokenRange) -> Operand {
        let Some(swizzle) = swizzle_letters(&self.lower, self.unit.spelling(range.last), base.ty, length, range.last)
        else {
            return Operand::error(range);
        };
        if base.ty.as_scalar().is_some() {
            self.gates.require(Feature::ScalarSwizzles, range);
        }
        self.lower.swizzle(base, swizzle, range)
    }

    pub fn index(&mut self, base: ExprId, index: ExprId, range: TokenRange) -> Operand {
        let (base, index) = (self.expression(base), self.rvalue(index));
        if base.is_error() || index.is_error() || !check_index_type(&self.lower, &index) {
            return Operand::error(range);
        }
        self.lower.locate(range.first);
        let is_indexable = match self.lower.types().get(base.ty) {
            Type::Reference(_) => {
                let base = self.lower.read(base);
                return self.lower.binary(base, (Operator::Add, range.last), index, range);
            }
            Type::Numeric(shape) => !shape.is_scalar(),
            Type::Generic(id) => {
                self.lower.types().generics[id].is_vector() || self.lower.types().generics[id].is_matrix()
            }
            ty => matches!(ty, Type::Array(..)),
        };
        if !is_indexable {
            return self.lower.fail(
                codes::INDEX,
                range,
                format!("`{}` cannot be indexed", self.lower.type_name(base.ty)),
            );
        }
        if !check_index(&mut self.lower, self.interface.builtins(), &base, &index) {
            return Operand::error(range);
        }
        if index.value.as_const().is_none() && self.gates.allows(Feature::OptionalLoops, range.first) {
            self.check_optional_indexing(&base, index.range);
        }
        self.lower.element(base, index, range)
    }

    #[inline(never)]
    pub fn method(&mut self, base: ExprId, name: Position, arguments: List<ExprId>, range: TokenRange) -> Operand {
        let base = self.expression(base);
        self.record(|to| self.record_member(to, base.ty, name));
        let scalar = match self.unit.spelling(name) {
            _ if base.is_error() => return Operand::error(range),
            b"length" => Scalar::I32,
            b"length64" => Scalar::I64,
            _ => {
                return self.lower.fail(
                    codes::NO_MEMBER,
                    name,
                    format!("there is no method `{}`; the only one is `length`", self.report.text(name)),
                );
            }
        };
        if scalar == Scalar::I64 && !self.gates.require(Feature::Length64, name) {
            return Operand::error(range);
        }
        self.gates.require(Feature::ArrayLength, name);
        self.report.ensure(arguments.is_empty(), codes::NO_OVERLOAD, name, "`.length()` takes no arguments");
        self.lower.length(&base, scalar, self.body.wants_constant || self.scopes.is_global(), range)
    }
}
