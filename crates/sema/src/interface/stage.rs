//! The settings of the whole shader, from declarations such as `layout(triangles) in;`.

use catalog::spv::ExecutionMode;
use catalog::{Extent, Layout, ModeGroup, ModeSite, Packing, Qualifier, Scalar, Slot, Stage, Storage, codes};
use grammar::ast;
use ir::{Length, OpenLength, Type, TypeId, Value, WorkgroupSize};
use preprocess::Position;
use source::{Id, List, Symbol};

use crate::checker::Checker;
use crate::qualifiers::{LayoutEntry, Sites};

pub(super) const SIZES: [Slot; 3] = [Slot::LocalSizeX, Slot::LocalSizeY, Slot::LocalSizeZ];
pub(super) const SIZE_IDS: [Slot; 3] = [Slot::LocalSizeXId, Slot::LocalSizeYId, Slot::LocalSizeZId];

#[derive(Default)]
pub(crate) struct StageSettings {
    pub(super) entries: Vec<LayoutEntry>,
    /// The arrays whose length is still to come from a setting.
    waiting: Vec<(Extent, TypeId, Position)>,
}

#[derive(Clone, Copy)]
pub(crate) struct BlockDefaults {
    pub packing: Packing,
    pub row_major: bool,
}

/// What `layout(...) uniform;` and its kin have set for later declarations.
pub(crate) struct Defaults {
    /// For `uniform`, `buffer` and `shared`.
    blocks: [BlockDefaults; 3],
    pub xfb_buffer: u32,
    pub stream: u32,
}

impl Default for Defaults {
    fn default() -> Self {
        let blocks = [Packing::Std140, Packing::Std430, Packing::Std430]
            .map(|packing| BlockDefaults { packing, row_major: false });
        Self { blocks, xfb_buffer: 0, stream: 0 }
    }
}

impl Defaults {
    pub fn for_storage(&mut self, storage: Storage) -> &mut BlockDefaults {
        &mut self.blocks[[Storage::Uniform, Storage::Buffer].iter().position(|known| *known == storage).unwrap_or(2)]
    }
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
pub(super) fn final_entries(entries: &[LayoutEntry]) -> impl Iterator<Item = &LayoutEntry> {
    let is_final = |index: usize| {
        // The two derivative groups are separate switches, of which only one may be on.
        let meaning = entries[index].meaning;
        matches!(meaning, Layout::Mode(_, ModeGroup::Derivatives, _))
            || !entries[index + 1..].iter().any(|later| compete(later.meaning, meaning))
    };
    (0..entries.len()).filter(move |&index| is_final(index)).map(|index| &entries[index])
}

impl StageSettings {
    pub(super) fn mode(&self, wanted: spirv::ExecutionMode) -> Option<&LayoutEntry> {
        self.entries.iter().find(|entry| matches!(entry.meaning, Layout::Mode(_, _, mode) if mode == wanted))
    }

    pub fn get(&self, slot: Slot) -> Option<u32> {
        self.entries.iter().find(|entry| entry.meaning == Layout::Value(slot)).map(|entry| entry.value)
    }

    pub(super) fn primitive(&self, site: ModeSite) -> Option<(ExecutionMode, u32)> {
        self.entries.iter().find_map(|entry| match entry.meaning {
            Layout::Primitive(own, mode, vertices) if own == site => Some((mode, vertices.into())),
            _ => None,
        })
    }

    pub(super) fn group(&self, group: ModeGroup) -> Option<&LayoutEntry> {
        self.entries.iter().find(|entry| matches!(entry.meaning, Layout::Mode(_, own, _) if own == group))
    }

    pub fn has_derivative_groups(&self) -> bool {
        self.group(ModeGroup::Derivatives).is_some()
    }
}

impl Checker<'_> {
    pub fn choose_execution_model(&mut self) {
        let mut models = self.stage().models();
        let Some(model) = models.clone().find(|model| model.gate.is_open(&self.unit.dialect)).or(models.next()) else {
            return;
        };
        self.check_stage_is_available(0);
        let open = self.stage().models().filter(|model| model.gate.is_open(&self.unit.dialect));
        let is_single = self.stage().traces_rays() || open.count() < 2;
        self.ensure(is_single, codes::INTERFACE, 0, "the shader enables the mesh shader extensions of both EXT and NV");
        self.ir.module.entry.model = model.model;
        self.ir.module.need(model.needs, Some(0));
    }

    pub(super) fn check_stage_is_available(&mut self, at: Position) {
        let models = self.stage().models();
        if !models.clone().any(|model| model.gate.is_open(&self.unit.dialect)) {
            self.refuse(&models.map(|model| model.gate).collect::<Vec<_>>(), at.into(), &self.stage().with_article());
        }
    }

    pub fn defaults(&mut self, written: List<ast::Qualifier>) {
        let (mut qualifiers, at) = (self.qualifiers(written), self.ast[written][0].at);
        let site = match qualifiers.storage {
            Some(Storage::In) => Sites::IN_DEFAULTS,
            Some(Storage::Out) => Sites::OUT_DEFAULTS,
            Some(Storage::Uniform | Storage::Buffer | Storage::Shared) => Sites::MEMORY_DEFAULTS,
            _ => Sites::BARE_DEFAULTS,
        };
        self.ensure(self.scopes.is_global(), codes::QUALIFIER, at, "a declaration without a type must be global");
        self.check_layout_site(&mut qualifiers, site);
        self.ignore(&mut qualifiers, "a declaration without a type", |qualifier| {
            matches!(qualifier, Qualifier::Precision(_) | Qualifier::Precise | Qualifier::NonUniform)
        });
        self.forbid(&qualifiers, "a declaration without a type", |q| {
            site == Sites::BARE_DEFAULTS || !matches!(q, Qualifier::Storage(_))
        });
        let defaults = &mut self.interface.defaults;
        if let Some(storage) = qualifiers.storage.filter(|_| site == Sites::MEMORY_DEFAULTS) {
            let block = defaults.for_storage(storage);
            block.packing = qualifiers.layout.packing().map_or(block.packing, |found| found.0);
            block.row_major = qualifiers.layout.row_major().unwrap_or(block.row_major);
            return;
        }
        defaults.xfb_buffer = qualifiers.layout.get(Slot::XfbBuffer).unwrap_or(defaults.xfb_buffer);
        defaults.stream = qualifiers.layout.get(Slot::Stream).unwrap_or(defaults.stream);
        self.note_feedback_qualifiers(&qualifiers.layout, self.interface.defaults.xfb_buffer);
        let is_setting = |entry: &&LayoutEntry| {
            !matches!(entry.meaning, Layout::Value(Slot::XfbBuffer | Slot::XfbStride | Slot::Stream))
        };
        final_entries(&qualifiers.layout.0).filter(is_setting).for_each(|entry| self.add_setting(*entry));
        for (extent, ty, declared_at) in std::mem::take(&mut self.interface.stage.waiting) {
            self.size_by_stage(extent, ty, declared_at, at);
        }
    }

    pub(super) fn add_setting(&mut self, entry: LayoutEntry) {
        match self.interface.stage.entries.iter().find(|earlier| compete(earlier.meaning, entry.meaning)) {
            Some(earlier) if (earlier.meaning, earlier.value) != (entry.meaning, entry.value) => {
                let message = format!("`{}` contradicts an earlier declaration", self.text(entry.at));
                self.conflict(codes::LAYOUT, entry.at, message, earlier.at, "set here");
            }
            Some(_) => {}
            None => {
                self.check_setting_limit(&entry);
                self.interface.stage.entries.push(entry);
            }
        }
    }

    fn check_setting_limit(&mut self, entry: &LayoutEntry) {
        use catalog::limit::*;
        let Layout::Value(slot) = entry.meaning else { return };
        let is_nv = matches!(self.ir.module.entry.model, spirv::ExecutionModel::MeshNV | spirv::ExecutionModel::TaskNV);
        let (axis, by_vendor) = (SIZES.iter().position(|size| *size == slot), |ext, nv| if is_nv { nv } else { ext });
        let word = match (slot, self.stage()) {
            (_, Stage::Compute) if axis.is_some() => MaxComputeWorkGroupSize,
            (_, Stage::Task) if axis.is_some() => by_vendor(MaxTaskWorkGroupSizeEXT, MaxTaskWorkGroupSizeNV),
            (_, Stage::Mesh) if axis.is_some() => by_vendor(MaxMeshWorkGroupSizeEXT, MaxMeshWorkGroupSizeNV),
            (Slot::MaxVertices, Stage::Mesh) => by_vendor(MaxMeshOutputVerticesEXT, MaxMeshOutputVerticesNV),
            (Slot::MaxPrimitives, _) => by_vendor(MaxMeshOutputPrimitivesEXT, MaxMeshOutputPrimitivesNV),
            (Slot::MaxVertices, _) => MaxGeometryOutputVertices,
            (Slot::Vertices, _) => MaxPatchVertices,
            _ => return,
        };
        let (name, limit) = (word.name(), self.limit_component(word, axis.unwrap_or(0)));
        if i64::from(entry.value) > limit {
            self.error(
                codes::RESOURCE_LIMIT,
                entry.at,
                format!("`{}` is past the limit of `{name}`, which is {limit}", self.text(entry.at)),
            );
        }
    }

    fn extent_length(&self, extent: Extent) -> Option<u32> {
        let settings = &self.interface.stage;
        match (extent, self.stage()) {
            (Extent::Fixed(length), _) => Some(length.into()),
            (Extent::Implicit, _) => None,
            (Extent::PatchVertices, _) => Some(self.limit(catalog::limit::MaxPatchVertices).max(1) as u32),
            (Extent::Vertices, Stage::Geometry) => settings.primitive(ModeSite::In).map(|primitive| primitive.1),
            (Extent::Vertices, Stage::TessControl) => settings.get(Slot::Vertices),
            (Extent::Vertices, _) => settings.get(Slot::MaxVertices),
            (Extent::Primitives, _) => settings.get(Slot::MaxPrimitives),
            (Extent::Indices, _) => {
                settings.get(Slot::MaxPrimitives)?.checked_mul(settings.primitive(ModeSite::Out)?.1)
            }
            (Extent::Views, _) => self.limit(catalog::limit::MaxMeshViewCountNV).try_into().ok(),
        }
    }

    /// Gives an array the length that the stage sets for it, or checks the one it has. `blame` is the later of the two.
    pub(super) fn size_by_stage(&mut self, extent: Extent, ty: TypeId, declared_at: Position, blame: Position) {
        let (Some(wanted), Type::Array(_, length)) = (self.extent_length(extent), self.types().get(ty)) else {
            return self.interface.stage.waiting.extend((extent != Extent::Implicit).then_some((
                extent,
                ty,
                declared_at,
            )));
        };
        match length {
            Length::Open(open) => self.settle_open(open, wanted, blame),
            Length::Fixed(count) if count == wanted || self.stage() == Stage::Fragment && count < wanted => {}
            _ => {
                let message =
                    format!("`{}` must have {wanted} elements in this stage, or no size", self.text(declared_at));
                self.error(codes::ARRAY_SIZE, blame, message);
            }
        }
    }

    fn settle_open(&mut self, open: Id<OpenLength>, length: u32, at: Position) {
        self.settle_length(open, Length::Fixed(length.max(1)), at);
    }

    pub(super) fn workgroup_size(&mut self) -> Option<WorkgroupSize> {
        let settings = &self.interface.stage;
        let axes = [0, 1, 2].map(|axis| (settings.get(SIZES[axis]), settings.get(SIZE_IDS[axis])));
        let constants = &mut self.ir.module.constants;
        let sizes = axes.map(|(size, id)| {
            let default = constants.uint(size.unwrap_or(1));
            id.map_or(default, |id| constants.parameter(id, Symbol::EMPTY, default))
        });
        let vector = self.ir.construct(TypeId::vector(Scalar::U32, 3), &sizes.map(Value::Const)).as_const()?;
        Some(WorkgroupSize { sizes, vector })
    }

    pub(super) fn has_workgroup_size(&self) -> bool {
        SIZES.iter().chain(&SIZE_IDS).any(|&slot| self.interface.stage.get(slot).is_some())
    }
}
