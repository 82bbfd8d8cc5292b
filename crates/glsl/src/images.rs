//! The rules for declarations of images, textures and samplers.

use catalog::{Dim, Feature, Gates, ImageKind, Memory, Scalar, codes};
use interface::{Declared, Qualifiers};
use ir::{TypeId, Types};
use source::{Position, Reporter};
use spirv::ImageFormat;

/// The type with the format that its qualifiers give it.
pub(crate) fn formatted(types: &mut Types, report: Reporter, ty: TypeId, qualifiers: &Qualifiers) -> TypeId {
    let Some(((format, scalar), at)) = qualifiers.layout.format() else { return ty };
    let problem = match types.image_in(ty).filter(|image| image.kind == ImageKind::Storage && !image.is_attachment()) {
        Some(image) if image.sampled == scalar || image.sampled == Scalar::F16 && scalar.is_float() => {
            return types.with_format(ty, format);
        }
        Some(image) => format!("`{}` does not fit a `{image}`", report.text(at)),
        None if ty.is_error() => return ty,
        None => "only an image can have a format".to_owned(),
    };
    report.error(codes::LAYOUT, at, problem);
    ty
}

pub(crate) fn check_image(types: &Types, gates: &Gates, declared: Declared) {
    let Declared { at, qualifiers, .. } = declared;
    let Some(image) = types.image_in(declared.ty) else { return };
    let report = gates.report();
    let format = qualifiers.layout.format().map(|found| found.0.0);
    if image.dim == Dim::Rect && !gates.has(Feature::RectangleImages) {
        report.lint(codes::NONSTANDARD, at, "Vulkan has no rectangle textures or images".to_owned());
    }
    if image.dim == Dim::Subpass {
        return;
    }
    if image.kind != ImageKind::Storage {
        let applies = Memory::NON_PRIVATE | Memory::NON_TEMPORAL | Memory::VOLATILE;
        qualifiers.forbid(
            report,
            "a sampler or texture",
            |q| matches!(q, catalog::Qualifier::Memory(flag) if !applies.contains(flag)),
        );
    } else if !gates.has(Feature::TwoWayImages) {
        check_one_way(report, qualifiers, format, at);
    } else if format.is_none() && !qualifiers.memory.contains(Memory::WRITE_ONLY) {
        gates.require(Feature::FormatlessImageLoads, at);
    }
}

fn check_one_way(report: Reporter, qualifiers: &Qualifiers, format: Option<ImageFormat>, at: Position) {
    let is_one_way = qualifiers.memory.intersects(Memory::READ_ONLY | Memory::WRITE_ONLY);
    let is_single = matches!(format, Some(ImageFormat::R32f | ImageFormat::R32i | ImageFormat::R32ui));
    report.ensure(
        is_one_way || is_single || format.is_none(),
        codes::QUALIFIER,
        at,
        "in ES, an image of this format must be `readonly` or `writeonly`",
    );
    report.ensure(
        format.is_some() || qualifiers.memory.contains(Memory::WRITE_ONLY),
        codes::MISSING_LAYOUT,
        at,
        "the image needs a format",
    );
}
