//! What front ends ask of a type as it is declared, and the types that they derive from it.

use catalog::{Image, OpaqueKind};

use crate::{Block, Length, Type, TypeId, Types};

impl Types {
    /// Whether the outermost dimension has no size.
    pub fn is_unsized(&self, ty: TypeId) -> bool {
        matches!(self.get(ty), Type::Array(_, Length::Runtime | Length::Open(_)))
    }

    pub fn lacks_a_size(&self, mut ty: TypeId) -> bool {
        while let (Type::Array(element, _), false) = (self.get(ty), self.is_unsized(ty)) {
            ty = element;
        }
        self.is_unsized(ty)
    }

    /// Gives each dimension without a size a length of its own, to be settled later.
    pub fn opened(&mut self, ty: TypeId) -> TypeId {
        let Type::Array(element, length) = self.get(ty) else { return ty };
        let element = self.opened(element);
        let length =
            if length == Length::Runtime { Length::Open(self.open_lengths.add(Default::default())) } else { length };
        self.array(element, length)
    }

    /// Takes the sizes that `ty` lacks from `model`.
    pub fn sized_like(&mut self, ty: TypeId, model: TypeId) -> TypeId {
        let (Type::Array(element, length), Type::Array(inner, known)) = (self.get(ty), self.get(model)) else {
            return ty;
        };
        let element = self.sized_like(element, inner);
        self.array(element, if length == Length::Runtime { known } else { length })
    }

    /// The type without the format of its images, as overloads see it.
    #[inline]
    pub fn unformatted(&mut self, ty: TypeId) -> TypeId {
        if ty.as_builtin().is_some() { ty } else { self.with_format(ty, spirv::ImageFormat::Unknown) }
    }

    pub fn with_format(&mut self, ty: TypeId, format: spirv::ImageFormat) -> TypeId {
        let Type::Image(image, _) = self.get(self.innermost(ty)) else { return ty };
        let inner = self.intern(Type::Image(image, format));
        self.with_innermost(ty, inner)
    }

    pub fn image_in(&self, ty: TypeId) -> Option<Image> {
        if let Type::Image(image, _) = self.get(self.innermost(ty)) { Some(image) } else { None }
    }

    pub fn is_reference(&self, ty: TypeId) -> bool {
        matches!(self.get(ty), Type::Reference(_))
    }

    pub fn is_long_vector(&self, ty: TypeId) -> bool {
        self.as_generic(ty).is_some_and(|generic| generic.is_vector())
    }

    pub fn block(&self, ty: TypeId) -> Option<Block> {
        self.as_struct(ty)?.block
    }

    pub fn is_block(&self, ty: TypeId) -> bool {
        self.block(ty).is_some()
    }

    /// Whether this is a block that lies in memory, and not between stages.
    pub fn is_memory_block(&self, ty: TypeId) -> bool {
        self.block(ty).is_some_and(|block| block.packing.is_some())
    }

    /// How many innermost elements an array has.
    pub fn element_count(&self, ty: TypeId) -> u64 {
        self.leaves(ty) / self.leaves(self.innermost(ty)).max(1)
    }

    /// A sampler without a texture.
    pub fn is_sampler(&self, ty: TypeId) -> bool {
        let Type::Opaque(opaque) = self.get(ty) else { return false };
        matches!(opaque.row().kind, OpaqueKind::Sampler | OpaqueKind::ShadowSampler)
    }
}
