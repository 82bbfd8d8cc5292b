//! Precision: the defaults in scope, and its way down into operands that have none.
//!
//! It is no part of a type. An operation takes the highest precision of its operands, and then gives
//! that to those of them that had none.

use catalog::{Dialect, Dim, ImageKind, OpaqueKind, Precision, Scalar, Stage, codes};
use ir::{Op, Type, TypeId, Value};
use preprocess::TokenRange;
use smallvec::SmallVec;

use crate::checker::Checker;
use crate::expr::Operand;

pub(crate) struct DefaultPrecisions {
    /// Desktop GLSL for OpenGL accepts the qualifiers, and ignores them.
    pub takes_effect: bool,
    is_es: bool,
    /// Later entries override earlier ones.
    declared: Vec<(TypeId, Precision)>,
}

impl DefaultPrecisions {
    pub fn new(dialect: &Dialect) -> Self {
        let is_es = dialect.version.is_es();
        let mut declared = Vec::new();
        if is_es && dialect.stage == Stage::Fragment {
            declared = vec![(TypeId::INT, Precision::Medium), (TypeId::FLOAT, Precision::None)];
        }
        Self { takes_effect: is_es || catalog::Feature::DesktopPrecision.gate().is_open(dialect), is_es, declared }
    }

    pub fn mark(&self) -> usize {
        self.declared.len()
    }

    pub fn restore(&mut self, mark: usize) {
        self.declared.truncate(mark);
    }

    pub fn set(&mut self, class: TypeId, precision: Precision) {
        self.declared.push((class, precision));
    }

    fn get(&self, class: TypeId, ty: Type) -> Precision {
        let predeclared = || match ty {
            Type::Image(image, _) if self.is_es => {
                let is_plain =
                    image.kind == ImageKind::Combined && image.sampled == Scalar::F32 && image.coordinates() > 1;
                let has_default = matches!(image.dim, Dim::D2 | Dim::Cube | Dim::External)
                    && !(image.arrayed || image.multisampled || image.shadow);
                if is_plain && has_default { Precision::Low } else { Precision::None }
            }
            Type::Opaque(opaque) if self.is_es && opaque.row().kind != OpaqueKind::AtomicCounter => Precision::None,
            _ => Precision::High,
        };
        self.declared.iter().rfind(|entry| entry.0 == class).map_or_else(predeclared, |entry| entry.1)
    }
}

/// Whether values of a type that is no array have a precision.
#[inline]
pub(crate) fn has_precision(ty: TypeId) -> bool {
    ty.numeric().is_some_and(|numeric| matches!(numeric.scalar, Scalar::F32 | Scalar::I32 | Scalar::U32))
}

fn takes_precision(inst: &ir::Inst) -> bool {
    inst.precision == Precision::None
        && matches!(inst.op, Op::Core(_) | Op::Math(_) | Op::Phi)
        && has_precision(inst.ty)
}

impl Checker<'_> {
    /// The type whose `precision` statement applies to `ty`, if precision applies to it at all.
    pub fn precision_class(&mut self, ty: TypeId) -> Option<TypeId> {
        let ty = self.types().innermost(ty);
        match (self.types().component(ty), self.types().get(ty)) {
            (Some(Scalar::F32), _) => Some(TypeId::FLOAT),
            (Some(Scalar::I32 | Scalar::U32), _) => Some(TypeId::INT),
            (_, Type::Image(image, _)) => {
                let kind = if image.kind == ImageKind::Texture { ImageKind::Combined } else { image.kind };
                Some(TypeId::builtin(catalog::BuiltinType::image(catalog::Image { kind, ..image })))
            }
            (_, Type::Opaque(opaque)) if !matches!(opaque.row().kind, OpaqueKind::Descriptor | OpaqueKind::Object) => {
                Some(ty)
            }
            _ => None,
        }
    }

    /// The precision of something that is declared with the qualifier `given`, which may be none.
    pub fn declared_precision(&mut self, given: Precision, ty: TypeId, at: TokenRange) -> Precision {
        if !self.precisions.takes_effect {
            return Precision::None;
        }
        let Some(class) = self.precision_class(ty) else {
            if given != Precision::None && !ty.is_error() {
                self.error(codes::PRECISION, at, format!("`{}` cannot have a precision", self.type_name(ty)));
            }
            return Precision::None;
        };
        let precision =
            if given == Precision::None { self.precisions.get(class, self.types().get(class)) } else { given };
        if precision == Precision::None {
            let name = self.type_name(class);
            self.error(codes::PRECISION, at, format!("`{name}` has no default precision here"))
                .help(format!("add `precision mediump {name};`, or a qualifier on this declaration"));
            if class == TypeId::FLOAT {
                self.precisions.set(class, Precision::Medium);
            }
        }
        precision
    }

    /// Gives a precision to the computation of a value, as far back as it has none.
    #[inline]
    pub fn impose_precision(&mut self, value: Value, precision: Precision) {
        if let Value::Inst(id) = value
            && precision != Precision::None
            && self.ir.function[id].precision == Precision::None
        {
            self.impose_from(id, precision);
        }
    }

    #[inline(never)]
    fn impose_from(&mut self, first: ir::InstId, precision: Precision) {
        let function = &mut self.ir.function;
        let (mut next, mut waiting) = (Some(first), SmallVec::<[_; 8]>::new());
        while let Some(id) = next {
            if takes_precision(&function[id]) {
                function[id].precision = precision;
                for operand in function.operands_of(id) {
                    if let Some(operand) = operand.as_inst().filter(|&id| takes_precision(&function[id])) {
                        waiting.push(operand);
                    }
                }
            }
            next = waiting.pop();
        }
    }

    /// The operand for a value that was computed from others, of which `precision` is the highest.
    #[inline(always)]
    pub fn computed(&mut self, value: Value, precision: Precision, range: TokenRange) -> Operand {
        let ty = self.ir.type_of(value);
        let precision = if has_precision(self.types().innermost(ty)) { precision } else { Precision::None };
        self.impose_precision(value, precision);
        Operand { precision, ..Operand::value(value, ty, range) }
    }
}
