//! The settings of the whole shader, such as its primitive or its workgroup's size, and the arrays that they size.

use catalog::spv::ExecutionMode;
use catalog::{Extent, Gates, Layout, Limits, ModeGroup, ModeSite, Scalar, Slot, Stage, codes};
use ir::{Length, Module, Op, OpenLength, Type, TypeId, Value, WorkgroupSize};
use source::{Position, Reporter, Symbol};
use spirv::Op as Spv;

use crate::declared::settle_length;
use crate::layout::LayoutEntry;

pub(crate) const SIZES: [Slot; 3] = [Slot::LocalSizeX, Slot::LocalSizeY, Slot::LocalSizeZ];

pub(crate) const SIZE_IDS: [Slot; 3] = [Slot::LocalSizeXId, Slot::LocalSizeYId, Slot::LocalSizeZId];

pub struct Settings<'a> {
    report: Reporter<'a>,
    gates: &'a Gates<'a>,
    limits: Limits<'a>,
    entries: Vec<LayoutEntry>,
    /// The arrays whose length is still to come from a setting.
    waiting: Vec<(Extent, TypeId, Position)>,
}

/// Whether two entries set the same thing.
fn compete(a: Layout, b: Layout) -> bool {
    match (a, b) {
        (Layout::Primitive(a, ..), Layout::Primitive(b, ..)) => a == b,
        (Layout::Mode(_, a, _), Layout::Mode(_, b, _)) if a == b && a != ModeGroup::None => true,
        _ => a == b,
    }
}

/// The entries of one declaration that no later one in it overrides.
pub fn final_entries(entries: &[LayoutEntry]) -> impl Iterator<Item = &LayoutEntry> {
    let is_final = |index: usize| {
        // The two derivative groups are separate switches, of which only one may be on.
        let meaning = entries[index].meaning;
        matches!(meaning, Layout::Mode(_, ModeGroup::Derivatives, _))
            || !entries[index + 1..].iter().any(|later| compete(later.meaning, meaning))
    };
    (0..entries.len()).filter(move |&index| is_final(index)).map(|index| &entries[index])
}

impl<'a> Settings<'a> {
    pub(crate) fn new(gates: &'a Gates<'a>, limits: Limits<'a>) -> Self {
        Self { report: gates.report(), gates, limits, entries: Vec::new(), waiting: Vec::new() }
    }

    pub fn entries(&self) -> &[LayoutEntry] {
        &self.entries
    }

    pub(crate) fn mode(&self, wanted: spirv::ExecutionMode) -> Option<&LayoutEntry> {
        self.entries.iter().find(|entry| matches!(entry.meaning, Layout::Mode(_, _, mode) if mode == wanted))
    }

    pub(crate) fn get(&self, slot: Slot) -> Option<u32> {
        self.entries.iter().find(|entry| entry.meaning == Layout::Value(slot)).map(|entry| entry.value)
    }

    pub(crate) fn primitive(&self, site: ModeSite) -> Option<(ExecutionMode, u32)> {
        self.entries.iter().find_map(|entry| match entry.meaning {
            Layout::Primitive(own, mode, vertices) if own == site => Some((mode, vertices.into())),
            _ => None,
        })
    }

    pub(crate) fn group(&self, group: ModeGroup) -> Option<&LayoutEntry> {
        self.entries.iter().find(|entry| matches!(entry.meaning, Layout::Mode(_, own, _) if own == group))
    }

    /// Runs after each declaration of settings, which is at `at`.
    pub(crate) fn size_waiting_arrays(&mut self, module: &mut Module, at: Position) {
        for (extent, ty, declared_at) in std::mem::take(&mut self.waiting) {
            self.size_by_stage(module, extent, ty, declared_at, at);
        }
    }

    pub fn choose_execution_model(&self, module: &mut Module) {
        let mut models = self.gates.stage().models();
        let Some(model) = models.clone().find(|model| model.gate.is_open(self.gates.shader())).or(models.next()) else {
            return;
        };
        self.check_stage_is_available(0);
        let open = self.gates.stage().models().filter(|model| model.gate.is_open(self.gates.shader()));
        let is_single = self.gates.stage().traces_rays() || open.count() < 2;
        self.report.ensure(
            is_single,
            codes::INTERFACE,
            0,
            "the shader enables the mesh shader extensions of both EXT and NV",
        );
        module.entry.model = model.model;
        module.need(model.needs, Some(0));
    }

    fn check_stage_is_available(&self, at: Position) {
        let models = self.gates.stage().models();
        if !models.clone().any(|model| model.gate.is_open(self.gates.shader())) {
            self.gates.refuse(
                &models.map(|model| model.gate).collect::<Vec<_>>(),
                at.into(),
                &self.gates.stage().with_article(),
            );
        }
    }

    pub(crate) fn add(&mut self, module: &Module, entry: LayoutEntry) {
        match self.entries.iter().find(|earlier| compete(earlier.meaning, entry.meaning)) {
            Some(earlier) if (earlier.meaning, earlier.value) != (entry.meaning, entry.value) => {
                let message = format!("`{}` contradicts an earlier declaration", self.report.text(entry.at));
                self.report.conflict(codes::LAYOUT, entry.at, message, earlier.at, "set here");
            }
            Some(_) => {}
            None => {
                self.check_setting_limit(module, &entry);
                self.entries.push(entry);
            }
        }
    }

    fn check_setting_limit(&self, module: &Module, entry: &LayoutEntry) {
        use catalog::limit::*;
        let Layout::Value(slot) = entry.meaning else { return };
        let is_nv = matches!(module.entry.model, spirv::ExecutionModel::MeshNV | spirv::ExecutionModel::TaskNV);
        let (axis, by_vendor) = (SIZES.iter().position(|size| *size == slot), |ext, nv| if is_nv { nv } else { ext });
        let word = match (slot, self.gates.stage()) {
            (_, Stage::Compute) if axis.is_some() => MaxComputeWorkGroupSize,
            (_, Stage::Task) if axis.is_some() => by_vendor(MaxTaskWorkGroupSizeEXT, MaxTaskWorkGroupSizeNV),
            (_, Stage::Mesh) if axis.is_some() => by_vendor(MaxMeshWorkGroupSizeEXT, MaxMeshWorkGroupSizeNV),
            (Slot::MaxVertices, Stage::Mesh) => by_vendor(MaxMeshOutputVerticesEXT, MaxMeshOutputVerticesNV),
            (Slot::MaxPrimitives, _) => by_vendor(MaxMeshOutputPrimitivesEXT, MaxMeshOutputPrimitivesNV),
            (Slot::MaxVertices, _) => MaxGeometryOutputVertices,
            (Slot::Vertices, _) => MaxPatchVertices,
            _ => return,
        };
        let (name, limit) = (word.name(), self.limits.component(word, axis.unwrap_or(0)));
        if i64::from(entry.value) > limit {
            self.report.error(
                codes::RESOURCE_LIMIT,
                entry.at,
                format!("`{}` is past the limit of `{name}`, which is {limit}", self.report.text(entry.at)),
            );
        }
    }

    fn extent_length(&self, extent: Extent) -> Option<u32> {
        match (extent, self.gates.stage()) {
            (Extent::Fixed(length), _) => Some(length.into()),
            (Extent::Implicit, _) => None,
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

    pub fn workgroup_size(&self, module: &mut Module) -> Option<WorkgroupSize> {
        let axes = [0, 1, 2].map(|axis| (self.get(SIZES[axis]), self.get(SIZE_IDS[axis])));
        let constants = &mut module.constants;
        let sizes = axes.map(|(size, id)| {
            let default = constants.uint(size.unwrap_or(1));
            id.map_or(default, |id| constants.parameter(id, Symbol::EMPTY, default))
        });
        let vector = ir::fold(
            module,
            Op::Core(Spv::CompositeConstruct),
            TypeId::vector(Scalar::U32, 3),
            &sizes.map(Value::Const),
        )?;
        Some(WorkgroupSize { sizes, vector })
    }

    pub fn has_workgroup_size(&self) -> bool {
        SIZES.iter().chain(&SIZE_IDS).any(|&slot| self.get(slot).is_some())
    }

    pub(crate) fn per_vertex_type(&mut self, module: &mut Module, extent: Extent, ty: TypeId, at: Position) -> TypeId {
        if let Type::Array(element, _) = module.types.get(ty) {
            self.check_stage_is_available(at);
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
