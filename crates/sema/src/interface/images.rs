//! The rules for declarations of images, textures and samplers.

use crate::checker::Checker;
use crate::decl::Declared;
use crate::qualifiers::Qualifiers;
use catalog::{Dim, Feature, Image, ImageKind, Memory, Scalar, Slot, codes};
use ir::{Annotation, GlobalId, Type, TypeId};
use preprocess::Position;
use spirv::{Decoration, ImageFormat};

impl Checker<'_> {
    pub(super) fn image_in(&self, ty: TypeId) -> Option<Image> {
        if let Type::Image(image, _) = self.types().get(self.types().innermost(ty)) { Some(image) } else { None }
    }

    /// The type with the format that its qualifiers give it.
    pub fn formatted(&mut self, ty: TypeId, qualifiers: &Qualifiers) -> TypeId {
        let Some(((format, scalar), at)) = qualifiers.layout.format() else { return ty };
        let problem = match self.image_in(ty).filter(|image| image.kind == ImageKind::Storage && !image.is_attachment())
        {
            Some(image) if image.sampled == scalar || image.sampled == Scalar::F16 && scalar.is_float() => {
                return self.with_format(ty, format);
            }
            Some(image) => format!("`{}` does not fit a `{image}`", self.text(at)),
            None if ty.is_error() => return ty,
            None => "only an image can have a format".to_owned(),
        };
        self.error(codes::LAYOUT, at, problem);
        ty
    }

    pub(super) fn check_image(&mut self, id: GlobalId, declared: Declared) {
        let Declared { at, qualifiers, .. } = declared;
        let Some(image) = self.image_in(declared.ty) else { return };
        let format = qualifiers.layout.format().map(|found| found.0.0);
        if image.dim == Dim::Rect && self.is_vulkan() {
            self.lint(codes::NONSTANDARD, at, "Vulkan has no rectangle textures or images".to_owned());
        }
        if image.dim == Dim::Subpass {
            self.check_subpass_input(id, declared);
        } else if image.kind != ImageKind::Storage {
            let applies = Memory::NON_PRIVATE | Memory::NON_TEMPORAL | Memory::VOLATILE;
            self.forbid(
                qualifiers,
                "a sampler or texture",
                |q| matches!(q, catalog::Qualifier::Memory(flag) if !applies.contains(flag)),
            );
        } else if self.is_es() {
            self.check_es_image(qualifiers, format, at);
        } else if format.is_none() && !qualifiers.memory.contains(Memory::WRITE_ONLY) {
            self.require(Feature::FormatlessImageLoads, at);
        }
    }

    fn check_subpass_input(&mut self, id: GlobalId, declared: Declared) {
        let Declared { at, qualifiers, .. } = declared;
        let is_fragment = self.stage() == catalog::Stage::Fragment;
        self.ensure(is_fragment, codes::INTERFACE, declared.at, "only a fragment shader can have subpass inputs");
        let has_tile_images = self.allows(Feature::TileImages, at);
        self.ensure(
            !has_tile_images,
            codes::BAD_TYPE,
            at,
            "a shader with `GL_EXT_shader_tile_image` cannot have subpass inputs",
        );
        match qualifiers.layout.get(Slot::InputAttachmentIndex) {
            Some(index) => {
                self.ir.module.globals[id].annotations.push(Annotation::word(Decoration::InputAttachmentIndex, index))
            }
            None if self.types().is_array(declared.ty) => {
                _ = self.error(codes::MISSING_LAYOUT, at, "an array of subpass inputs needs `input_attachment_index`")
            }
            None => _ = self.require(Feature::OptionalAttachmentIndex, at),
        }
    }

    fn check_es_image(&mut self, qualifiers: &Qualifiers, format: Option<ImageFormat>, at: Position) {
        let is_one_way = qualifiers.memory.intersects(Memory::READ_ONLY | Memory::WRITE_ONLY);
        let is_single = matches!(format, Some(ImageFormat::R32f | ImageFormat::R32i | ImageFormat::R32ui));
        self.ensure(
            is_one_way || is_single || format.is_none(),
            codes::QUALIFIER,
            at,
            "in ES, an image of this format must be `readonly` or `writeonly`",
        );
        self.ensure(
            format.is_some() || qualifiers.memory.contains(Memory::WRITE_ONLY),
            codes::MISSING_LAYOUT,
            at,
            "the image needs a format",
        );
    }
}
