//! The arrays that have an element for each vertex, primitive or view, and so get their length from a setting.

use catalog::{Extent, ModeSite, Slot, Stage, codes};
use ir::{Length, Module, OpenLength, Type, TypeId};
use source::Position;

use crate::declared::settle_length;
use crate::model::check_stage_is_available;
use crate::settings::Settings;

impl Settings<'_> {
    /// Runs after each declaration of settings, which is at `at`.
    pub(crate) fn size_waiting_arrays(&mut self, module: &mut Module, at: Position) {
        for (extent, ty, declared_at) in std::mem::take(&mut self.waiting) {
            self.size_by_stage(module, extent, ty, declared_at, at);
        }
    }

    fn extent_length(&self, extent: Extent) -> Option<u32> {
        match (extent, self.gates.stage()) {
            (Extent::Fixed(length), _) => Some(length.into()),
            (Extent::Implicit, _) => None,
            (Extent::Limit(limit), _) => Some(self.limits.get(limit).max(1) as u32),
            (Extent::PatchVertices, _) => Some(self.limits.get(catalog::limit::MaxPatchVertices).max(1) as u32),
            (Extent::Vertices, Stage::Geometry) => self.primitive(ModeSite::In).map(|primitive| primitive.1),
            (Extent::Vertices, Stage::TessControl) => self.get(Slot::Vertices),
            (Extent::Vertices, _) => self.get(Slot::MaxVertices),
            (Extent::Primitives, _) => self.get(Slot::MaxPrimitives),
            (Extent::Indices, _) => self.get(Slot::MaxPrimitives)?.checked_mul(self.primitive(ModeSite::Out)?.1),
            (Extent::Views, _) => self.limits.get(catalog::limit::MaxMeshViewCountNV).try_into().ok(),
        }
    }

    /// Gives an array the length that the stage sets for it, or checks the one it has. `blame` is the later of the two.
    fn size_by_stage(
        &mut self,
        module: &mut Module,
        extent: Extent,
        ty: TypeId,
        declared_at: Position,
        blame: Position,
    ) {
        let (Some(wanted), Type::Array(_, length)) = (self.extent_length(extent), module.types.get(ty)) else {
            return self.waiting.extend((extent != Extent::Implicit).then_some((extent, ty, declared_at)));
        };
        match length {
            Length::Open(open) => {
                settle_length(&mut module.types, self.report, open, Length::Fixed(wanted.max(1)), blame)
            }
            Length::Fixed(count) if count == wanted || self.gates.stage() == Stage::Fragment && count < wanted => {}
            _ => {
                let message = format!(
                    "`{}` must have {wanted} elements in this stage, or no size",
                    self.report.text(declared_at)
                );
                self.report.error(codes::ARRAY_SIZE, blame, message);
            }
        }
    }

    pub(crate) fn per_vertex_type(&mut self, module: &mut Module, extent: Extent, ty: TypeId, at: Position) -> TypeId {
        if let Type::Array(element, _) = module.types.get(ty) {
            check_stage_is_available(self.gates, at);
            self.size_by_stage(module, extent, ty, at, at);
            return element;
        }
        if !ty.is_error() {
            self.report.error(
                codes::INTERFACE,
                at,
                format!("`{}` must be an array, with an element for each vertex or primitive", self.report.text(at)),
            );
        }
        ty
    }

    pub(crate) fn with_extents(
        &mut self,
        module: &mut Module,
        element: TypeId,
        extents: &[Option<Extent>],
        at: Position,
    ) -> TypeId {
        extents.iter().rev().flatten().fold(element, |element, &extent| {
            let open = module.types.open_lengths.add(OpenLength::default());
            let ty = module.types.array(element, Length::Open(open));
            self.size_by_stage(module, extent, ty, at, at);
            module.types.settled(ty)
        })
    }
}
