//! The settings of the whole shader, such as its primitive or its workgroup's size.

use catalog::spv::ExecutionMode;
use catalog::{Extent, Gates, Layout, Limits, ModeGroup, ModeSite, Scalar, Slot, Stage, codes};
use ir::{Module, Op, TypeId, Value, WorkgroupSize};
use source::{Position, Reporter, Symbol};
use spirv::Op as Spv;

use crate::layout::LayoutEntry;

pub(crate) const SIZES: [Slot; 3] = [Slot::LocalSizeX, Slot::LocalSizeY, Slot::LocalSizeZ];

pub(crate) const SIZE_IDS: [Slot; 3] = [Slot::LocalSizeXId, Slot::LocalSizeYId, Slot::LocalSizeZId];

pub struct Settings<'a> {
    pub(crate) report: Reporter<'a>,
    pub(crate) gates: &'a Gates<'a>,
    pub(crate) limits: Limits<'a>,
    entries: Vec<LayoutEntry>,
    /// The arrays whose length is still to come from a setting.
    pub(crate) waiting: Vec<(Extent, TypeId, Position)>,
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
}
