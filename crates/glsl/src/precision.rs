//! The default precisions that are in scope.

use catalog::{Dim, Feature, Gates, ImageKind, OpaqueKind, Precision, Scalar, Stage, codes};
use ir::{Contents, Type, TypeId, Types};
use lower::Lowerer;
use source::TokenRange;

pub(crate) struct DefaultPrecisions {
    /// Desktop GLSL for OpenGL accepts the qualifiers, and ignores them.
    takes_effect: bool,
    /// Whether some types have no default, so that their declarations need a precision.
    is_required: bool,
    /// Later entries override earlier ones.
    declared: Vec<(TypeId, Precision)>,
}

impl DefaultPrecisions {
    pub fn new(gates: &Gates) -> Self {
        let is_required = !gates.has(Feature::OptionalPrecision);
        let mut declared = Vec::new();
        if is_required && gates.stage() == Stage::Fragment {
            declared = vec![(TypeId::INT, Precision::Medium), (TypeId::FLOAT, Precision::None)];
        }
        Self { takes_effect: is_required || gates.has(Feature::DesktopPrecision), is_required, declared }
    }

    pub fn takes_effect(&self) -> bool {
        self.takes_effect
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
            Type::Image(image, _) if self.is_required => {
                let is_plain =
                    image.kind == ImageKind::Combined && image.sampled == Scalar::F32 && image.coordinates() > 1;
                let has_default = matches!(image.dim, Dim::D2 | Dim::Cube | Dim::External | Dim::Yuv)
                    && !(image.arrayed || image.multisampled || image.shadow);
                if is_plain && has_default { Precision::Low } else { Precision::None }
            }
            Type::Opaque(opaque) if self.is_required && opaque.row().kind != OpaqueKind::AtomicCounter => {
                Precision::None
            }
            _ => Precision::High,
        };
        self.declared.iter().rfind(|entry| entry.0 == class).map_or_else(predeclared, |entry| entry.1)
    }
    /// The precision of something that is declared with the qualifier `given`, which may be none.
    pub fn resolve(&mut self, lower: &Lowerer, given: Precision, ty: TypeId, at: TokenRange) -> Precision {
        if !self.takes_effect && (given == Precision::None || may_ignore_precision(lower, ty)) {
            return Precision::None;
        }
        let Some(class) = precision_class(lower.types(), ty) else {
            if given != Precision::None && !ty.is_error() {
                lower.report().error(
                    codes::PRECISION,
                    at,
                    format!("`{}` cannot have a precision", lower.type_name(ty)),
                );
            }
            return Precision::None;
        };
        let precision = if given == Precision::None { self.get(class, lower.types().get(class)) } else { given };
        if precision == Precision::None {
            let name = lower.type_name(class);
            lower
                .report()
                .pedantic(codes::PRECISION, at, format!("`{name}` has no default precision here"))
                .help(format!("add `precision mediump {name};`, or a qualifier on this declaration"));
            if class == TypeId::FLOAT {
                self.set(class, Precision::Medium);
            }
            return Precision::Medium;
        }
        precision
    }
}

/// Even where precisions have no effect, drivers refuse one on a `bool` or a struct.
fn may_ignore_precision(lower: &Lowerer, ty: TypeId) -> bool {
    !lower.types().contents(ty).intersects(Contents::BOOL | Contents::STRUCT)
        || lower.gates().has(Feature::IdlePrecision)
}

/// The type whose `precision` statement applies to `ty`, if precision applies to it at all.
pub(crate) fn precision_class(types: &Types, ty: TypeId) -> Option<TypeId> {
    let ty = types.innermost(ty);
    match (types.component(ty), types.get(ty)) {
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
