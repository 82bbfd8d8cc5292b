//! From the syntax of a type to the type.

mod generic;
mod spelled;
mod structure;

use catalog::{BuiltinStruct, Feature, Meaning, codes};
use grammar::ast::{ExprId, ExprKind, Size};
use ir::{Contents, Length, Type, TypeId};
use preprocess::limits;
use smallvec::SmallVec;
use source::{List, Position, TokenRange};

use crate::scopes::Binding;
use crate::walk::Walk;

impl Walk<'_> {
    /// Whether an expression is a type, which it can only be by what its name stands for.
    pub fn is_type(&self, mut expr: ExprId) -> bool {
        loop {
            match self.ast.exprs[expr].kind {
                ExprKind::Index { base, .. } => expr = base,
                ExprKind::Type | ExprKind::Generic(_) | ExprKind::SpirvType(_) | ExprKind::Struct { .. } => {
                    return true;
                }
                ExprKind::Name => {
                    let at = self.range(expr).first;
                    return match self.scopes.lookup(self.unit.symbol(at)) {
                        Some(entry) => matches!(entry.binding, Binding::Type(_)),
                        None => self.is_gated_type(at) || self.builtin_struct(at).is_some(),
                    };
                }
                _ => return false,
            }
        }
    }

    /// Whether an identifier would be a type, if only its extension were enabled.
    fn is_gated_type(&self, at: Position) -> bool {
        self.unit.word(at).is_some_and(|word| word.keywords().iter().any(|row| matches!(row.meaning, Meaning::Type(_))))
    }

    fn builtin_struct(&self, at: Position) -> Option<&'static BuiltinStruct> {
        BuiltinStruct::named(self.unit.word(at).filter(|word| word.overloads().is_empty())?, self.gates.shader())
    }

    /// An array without a size gets [`Length::Runtime`], for its declaration to make sense of.
    #[inline]
    pub fn resolve_type(&mut self, expr: ExprId) -> TypeId {
        let at = self.range(expr).first;
        match self.ast.exprs[expr].kind {
            ExprKind::Type => self.keyword_type(at),
            ExprKind::Name => self.named_type(at),
            _ => self.nested(at, |this| this.compound_type(expr)).unwrap_or(TypeId::ERROR),
        }
    }

    fn compound_type(&mut self, expr: ExprId) -> TypeId {
        let at = self.range(expr).first;
        match self.ast.exprs[expr].kind {
            ExprKind::Index { .. } => {
                self.gates.require(Feature::ArrayTypes, self.range(expr));
                self.array_type(expr, Self::resolve_type)
            }
            ExprKind::Generic(arguments) => self.generic_type(at, arguments),
            ExprKind::SpirvType(arguments) => {
                self.keyword(at);
                self.spirv_type(arguments, at)
            }
            ExprKind::Struct { name, members } => self.struct_type(at, name, members),
            _ => self.fail_type(codes::WRONG_KIND, self.range(expr), "expected a type".to_owned()),
        }
    }

    /// A type with sizes after it. `element` resolves what stands before those.
    pub fn array_type(&mut self, expr: ExprId, element: impl FnOnce(&mut Self, ExprId) -> TypeId) -> TypeId {
        let (mut base, mut sizes) = (expr, SmallVec::<[_; 2]>::new());
        while let ExprKind::Index { base: inner, index } = self.ast.exprs[base].kind {
            sizes.push(Size { at: self.range(inner).last + 1, length: index });
            base = inner;
        }
        let element = element(self, base);
        sizes.into_iter().fold(element, |ty, size| self.array_of(ty, size))
    }

    pub fn fail_type(&self, code: source::Code, at: impl Into<TokenRange>, message: String) -> TypeId {
        self.report.error(code, at, message);
        TypeId::ERROR
    }

    fn keyword_type(&mut self, at: Position) -> TypeId {
        match self.keyword(at).map(|keyword| keyword.meaning) {
            Some(Meaning::Type(ty)) => match ty.shape() {
                catalog::Shape::Image(image) => {
                    TypeId::builtin(catalog::BuiltinType::image(self.lower.texture_type(image)))
                }
                _ => TypeId::builtin(ty),
            },
            Some(Meaning::Footprint(dimensions)) => self.lower.footprint_type(dimensions, false),
            _ => TypeId::ERROR,
        }
    }

    fn named_type(&mut self, at: Position) -> TypeId {
        self.record(|to| self.record_name(to, at));
        match self.scopes.lookup(self.unit.symbol(at)).map(|entry| (entry.binding, entry.at)) {
            Some((Binding::Type(ty), declared_at)) => {
                self.note_reference(ty, declared_at);
                return ty;
            }
            Some((Binding::Poisoned, _)) => {}
            Some((_, earlier)) => {
                self.report.conflict(
                    codes::WRONG_KIND,
                    at,
                    format!("`{}` is not a type", self.report.text(at)),
                    earlier,
                    "declared here",
                );
            }
            None if self.is_gated_type(at) => return self.keyword_type(at),
            None => match self.builtin_struct(at) {
                Some(row) if self.gates.pass_word(row.gate, at) => {
                    return self.interface.builtin_struct(self.lower.module_mut(), row);
                }
                Some(_) => {}
                None => self.report_undeclared(at, "type"),
            },
        }
        TypeId::ERROR
    }

    /// Adds the dimensions after a declared name, which are outside those of its type.
    #[inline]
    pub fn with_sizes(&mut self, ty: TypeId, sizes: List<Size>) -> TypeId {
        self.ast[sizes].iter().rev().fold(ty, |ty, &size| self.array_of(ty, size))
    }

    fn array_of(&mut self, element: TypeId, size: Size) -> TypeId {
        let length = size.length.map_or(Some(Length::Runtime), |length| self.array_length(length));
        if self.lower.types().is_array(element) {
            self.gates.require(Feature::ArraysOfArrays, size.at);
        }
        match length {
            _ if element == TypeId::VOID => {
                self.fail_type(codes::BAD_TYPE, size.at, "there are no arrays of `void`".into())
            }
            _ if self.lower.types().depth(element) as usize >= limits::NESTING => {
                self.refuse_depth(size.at);
                TypeId::ERROR
            }
            Some(length) => self.lower.types_mut().array(element, length),
            None => TypeId::ERROR,
        }
    }

    fn array_length(&mut self, expr: ExprId) -> Option<Length> {
        let id = self.integer_constant(expr, "the size of an array")?;
        let constants = &self.lower.module().constants;
        match (constants.is_specializable(id), constants.default_integer(id).unwrap_or(1)) {
            (true, default) if default > 0 || !matches!(constants[id].kind, ir::ConstantKind::Parameter { .. }) => {
                return Some(Length::Specialized(id));
            }
            (_, count @ 1..=0x7FFF_FFFF) => return Some(Length::Fixed(count as u32)),
            (_, count @ ..=0) => {
                self.report.error(codes::ARRAY_SIZE, self.range(expr), format!("an array cannot have {count} elements"))
            }
            _ => self.report.error(codes::LIMIT, self.range(expr), "the array is longer than the limit of 2147483647"),
        };
        None
    }

    /// Refuses a type in which any dimension lacks a size.
    #[inline]
    pub fn sized(&self, ty: TypeId, at: Position) -> TypeId {
        if !self.lower.types().contents(ty).contains(Contents::UNSIZED) || !self.lower.types().lacks_a_size(ty) {
            return ty;
        }
        self.fail_type(codes::ARRAY_SIZE, at, "this array needs a size".to_owned())
    }

    /// Refuses a type in which an inner dimension lacks a size.
    pub fn inner_sized(&self, ty: TypeId, at: Position) -> TypeId {
        match self.lower.types().get(ty) {
            Type::Array(element, _) if self.lower.types().lacks_a_size(element) => {
                self.fail_type(codes::ARRAY_SIZE, at, "only the first dimension of an array can lack a size".to_owned())
            }
            _ => ty,
        }
    }

    /// Refuses `void` as the type of something that holds a value.
    #[inline]
    pub fn value_type(&self, ty: TypeId, name: Position) -> TypeId {
        if ty != TypeId::VOID {
            return ty;
        }
        self.fail_type(codes::BAD_TYPE, name, format!("`{}` cannot have the type `void`", self.report.text(name)))
    }
}
