//! Implicit conversions: which there are, and which of two is better.

use catalog::{Feature, Scalar, codes};
use ir::{Contents, TypeId};
use source::{Position, TokenRange};

use crate::lowerer::Lowerer;
use crate::operand::{Operand, Traits};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Conversion {
    Exact,
    /// A narrow integer to `int`, or a float to the next wider one.
    Promotion,
    /// Under `GL_NV_gpu_shader5`, to a wider integer of the same signedness.
    Widening,
    To(Scalar),
}

impl Conversion {
    pub fn is_better_than(self, other: Self) -> bool {
        match (self, other) {
            (Self::Exact, other) => other != Self::Exact,
            (Self::Promotion, Self::To(_)) => true,
            (Self::Widening, Self::To(_)) | (Self::Promotion, Self::Widening) => true,
            (Self::To(mine), Self::To(theirs)) => mine.is_float() && theirs.is_float() && mine.bits() < theirs.bits(),
            _ => false,
        }
    }
}

impl Lowerer<'_> {
    /// The feature that a conversion which the language has would need here, but lacks.
    fn lacking_feature(&self, from: Scalar, to: Scalar, at: Position) -> Option<Feature> {
        let lacking = |feature| (!self.gates.allows(feature, at)).then_some(feature);
        lacking(Feature::ImplicitConversions).or_else(|| match (from, to) {
            (Scalar::I32, Scalar::U32) => lacking(Feature::IntToUintConversion),
            _ if Contents::of(from).intersects(Contents::NARROW) => lacking(Feature::SizedConversions),
            _ => None,
        })
    }

    pub(crate) fn scalar_conversion(&self, from: Scalar, to: Scalar, at: Position) -> Option<Conversion> {
        if from == to {
            return Some(Conversion::Exact);
        }
        if !(self.rules.converts)(from, to)
            || !self.gates.has_arithmetic(to, at)
            || self.lacking_feature(from, to, at).is_some()
        {
            return None;
        }
        let is_promotion = match to {
            Scalar::I32 => true,
            Scalar::F32 => from.is_float(),
            _ => (from, to) == (Scalar::F32, Scalar::F64),
        };
        if !is_promotion
            && from.kind() == to.kind()
            && to.is_integer()
            && self.gates.allows(Feature::WideningPreferred, at)
        {
            return Some(Conversion::Widening);
        }
        Some(if is_promotion { Conversion::Promotion } else { Conversion::To(to) })
    }

    /// The components of two types that have the same shape.
    fn components_of_like(&self, from: TypeId, to: TypeId) -> Option<(Scalar, Scalar)> {
        if let (Some(from), Some(to)) = (from.numeric(), to.numeric()) {
            return (from.with(to.scalar) == to).then_some((from.scalar, to.scalar));
        }
        let (from, to) = (self.types().as_generic(from)?, self.types().as_generic(to)?);
        let is_like =
            from.kind == catalog::Generic::LongVector && from.kind == to.kind && from.arguments == to.arguments;
        from.component.zip(to.component).filter(|_| is_like)
    }

    #[inline]
    pub fn conversion(&mut self, from: TypeId, to: TypeId, at: Position) -> Option<Conversion> {
        if from == to {
            return Some(Conversion::Exact);
        }
        let (from, to) = self.components_of_like(from, to)?;
        self.scalar_conversion(from, to, at)
    }

    /// The scalar that both operands of an operator are converted to.
    pub(crate) fn common_scalar(&self, a: Scalar, b: Scalar, at: Position) -> Option<Scalar> {
        self.scalar_conversion(a, b, at).map(|_| b).or_else(|| self.scalar_conversion(b, a, at).map(|_| a))
    }

    /// Converts each component of a value, implicitly or not.
    #[inline]
    pub(crate) fn cast(&mut self, operand: Operand, to: Scalar) -> Operand {
        let from = self.types().component(operand.ty).filter(|&from| from != to);
        from.map_or(operand, |from| self.convert_components(&operand, from, to))
    }

    #[inline(never)]
    fn convert_components(&mut self, operand: &Operand, from: Scalar, to: Scalar) -> Operand {
        let at = operand.range.first;
        let value = match from.bits().min(to.bits()) >= 32
            || self.gates.has_arithmetic(from, at) && self.gates.has_arithmetic(to, at)
        {
            true => self.ir.convert(operand.value, to),
            false => self.ir.convert_stored(operand.value, to),
        };
        Operand {
            traits: operand.traits & Traits::NON_UNIFORM,
            ..self.computed(value, operand.precision, operand.range)
        }
    }

    /// Reads an operand as a value of type `to`, for an assignment, an initializer or a `return`.
    #[inline]
    pub fn coerce(&mut self, operand: Operand, to: TypeId) -> Operand {
        let operand = self.read(operand);
        if operand.ty == to { operand } else { self.coerce_other(operand, to) }
    }

    fn coerce_other(&mut self, operand: Operand, to: TypeId) -> Operand {
        let at = operand.range.first;
        if self.conversion(operand.ty, to, at).is_some()
            && let Some(scalar) = self.types().component(to)
        {
            return self.cast(operand, scalar);
        }
        if !(self.types().contents(operand.ty) | self.types().contents(to)).contains(Contents::ERROR) {
            self.report_mismatch(&operand, to);
        }
        Operand::error(operand.range)
    }

    #[cold]
    fn report_mismatch(&self, operand: &Operand, to: TypeId) {
        let (found, wanted) = (self.type_name(operand.ty), self.type_name(to));
        let components = self.components_of_like(operand.ty, to);
        if components.is_some_and(|(from, to)| self.report_gated_conversion(from, to, operand.range)) {
            return;
        }
        let error =
            self.report.error(codes::TYPE_MISMATCH, operand.range, format!("expected `{wanted}`, found `{found}`"));
        if components.is_some() {
            error.help(format!("convert it with `{wanted}(...)`"));
        } else if found == wanted {
            error.note("these are two different types of one name");
        }
    }

    /// If a conversion only lacks a version or an extension, says so.
    pub(crate) fn report_gated_conversion(&self, from: Scalar, to: Scalar, at: TokenRange) -> bool {
        let Some(feature) =
            self.lacking_feature(from, to, at.first).filter(|_| (self.rules.converts)(from, to) && from != to)
        else {
            return false;
        };
        // Where it takes both, a constructor is the simpler fix.
        if self.gates.explain(&[feature.gate()], at.first).needs_both {
            return false;
        }
        self.gates.refuse(
            &[feature.gate()],
            at,
            &format!("converting `{}` to `{}` implicitly", from.names().0, to.names().0),
        );
        true
    }
}
