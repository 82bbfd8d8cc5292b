//! Sizes, alignments, offsets and strides under std140, std430 and the scalar layout.

use smallvec::SmallVec;
use std::rc::Rc;

use catalog::{Numeric, Packing};
use rustc_hash::FxHashMap;

use crate::{ConstId, Module, ModuleFeatures, StructId, Type, TypeId};

/// How a type is laid out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rules {
    pub packing: Packing,
    pub row_major: bool,
}

/// In bytes. Sizes saturate, so that a caller can refuse what is too large.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Extent {
    pub size: u64,
    pub alignment: u64,
    /// Between an array's elements, or a matrix's columns or rows.
    pub stride: u64,
}

#[derive(Debug)]
pub struct StructLayout {
    pub extent: Extent,
    pub offsets: SmallVec<[u64; 8]>,
}

/// Remembers the layouts of structs, which can be shared many times over.
#[derive(Default)]
pub struct Layouts(FxHashMap<(StructId, Rules), Rc<StructLayout>>);

impl Rules {
    fn rounds_to_vec4(self) -> bool {
        !matches!(self.packing, Packing::Std430 | Packing::RelaxedStd430 | Packing::Scalar)
    }

    fn pads_the_end(self) -> bool {
        !matches!(self.packing, Packing::Scalar | Packing::Direct3d)
    }

    /// Where a member goes that must not start before `start`.
    fn place(self, member: &crate::Member, extent: Extent, start: u64) -> u64 {
        let is_relaxed = matches!(self.packing, Packing::RelaxedStd140 | Packing::RelaxedStd430 | Packing::Direct3d);
        if !is_relaxed || !member.ty.numeric().is_some_and(Numeric::is_vector) {
            return round_up(start, extent.alignment.max(member.align.unwrap_or(1).into()));
        }
        let offset = round_up(start, extent.stride);
        if offset % 16 + extent.size > 16 { round_up(offset, 16) } else { offset }
    }

    fn follows_hlsl(self, module: &Module, id: StructId) -> bool {
        module.features.contains(ModuleFeatures::HLSL_OFFSETS)
            && self.packing != Packing::Scalar
            && !module.types.structs[id].block.is_some_and(|block| block.names_packing)
    }

    /// The rules for one member of a struct.
    pub fn for_member(self, module: &Module, id: StructId, index: usize) -> Self {
        let definition = &module.types.structs[id];
        let has_own_order = definition.block.is_some() || module.features.contains(ModuleFeatures::MEMBER_MATRIX_ORDER);
        Self { row_major: if has_own_order { definition.members[index].row_major } else { self.row_major }, ..self }
    }
}

fn round_up(size: u64, alignment: u64) -> u64 {
    size.checked_next_multiple_of(alignment).unwrap_or(u64::MAX)
}

impl Layouts {
    pub fn extent(&mut self, module: &Module, ty: TypeId, rules: Rules) -> Extent {
        let count = |id: ConstId| module.constants.default_integer(id).unwrap_or(1) as u64;
        match module.types.get(ty) {
            Type::Numeric(numeric) => numeric_extent(numeric, rules),
            Type::Array(element, length) => {
                let count = module.default_length(length).unwrap_or(1).into();
                repeat(self.extent(module, element, rules), count, rules)
            }
            Type::Struct(id) => self.of_struct(module, id, rules).extent,
            Type::Generic(id) => {
                let generic = &module.types.generics[id];
                let width = generic.component.map_or(4, |scalar| scalar.bits().div_ceil(8));
                vector_extent(width.into(), generic.arguments.first().map_or(1, |&id| count(id)), rules)
            }
            _ => Extent { size: 8, alignment: 8, stride: 0 },
        }
    }

    pub fn of_struct(&mut self, module: &Module, id: StructId, rules: Rules) -> Rc<StructLayout> {
        if let Some(known) = self.0.get(&(id, rules)) {
            return known.clone();
        }
        let members = &module.types.structs[id].members;
        let (mut end, mut size, mut alignment) = (0, 0, if rules.rounds_to_vec4() { 16 } else { 1 });
        let mut offsets = SmallVec::with_capacity(members.len());
        for (index, member) in members.iter().enumerate() {
            let extent = self.extent(module, member.ty, rules.for_member(module, id, index));
            let offset = rules.place(member, extent, member.offset.map_or(end, u64::from));
            offsets.push(offset);
            end = offset.saturating_add(extent.size);
            (size, alignment) = (end.max(size), extent.alignment.max(alignment));
        }
        let size = if rules.pads_the_end() { round_up(size, alignment) } else { size };
        if rules.follows_hlsl(module, id) {
            offsets = self.hlsl_offsets(module, id, rules);
        }
        let layout = Rc::new(StructLayout { extent: Extent { size, alignment, stride: 0 }, offsets });
        self.0.insert((id, rules), layout.clone());
        layout
    }

    /// The room that a member takes. Under HLSL's rules a vector needs only the alignment of its components,
    /// and a matrix or array ends with its last data.
    pub fn member_extent(&mut self, module: &Module, id: StructId, index: usize, rules: Rules) -> Extent {
        let (definition, rules) = (&module.types.structs[id], rules.for_member(module, id, index));
        let ty = definition.members[index].ty;
        let extent = self.extent(module, ty, rules);
        match module.types.innermost(ty).numeric().filter(|_| rules.follows_hlsl(module, id)) {
            Some(numeric) if !numeric.is_matrix() && !module.types.is_array(ty) => {
                Extent { alignment: if extent.stride <= 4 { extent.stride } else { extent.alignment }, ..extent }
            }
            Some(numeric) if rules.rounds_to_vec4() => {
                let count = if numeric.is_matrix() && rules.row_major { numeric.columns } else { numeric.rows };
                let last = u64::from(numeric.scalar.bits().div_ceil(8) * u32::from(count));
                Extent { size: extent.size - (round_up(last, 16) - last), ..extent }
            }
            _ => extent,
        }
    }

    /// No vector may straddle 16 bytes. As in glslang, the struct itself keeps its usual size.
    fn hlsl_offsets(&mut self, module: &Module, id: StructId, rules: Rules) -> SmallVec<[u64; 8]> {
        let mut end = 0;
        let place = |(index, member): (usize, &crate::Member)| {
            let (extent, start) = (self.member_extent(module, id, index, rules), member.offset.map_or(end, u64::from));
            let mut offset = round_up(start, extent.alignment.max(member.align.unwrap_or(1).into()));
            if member.ty.numeric().is_some_and(Numeric::is_vector) && offset % 16 + extent.size > 16 {
                offset = round_up(offset, 16);
            }
            end = offset.saturating_add(extent.size);
            offset
        };
        module.types.structs[id].members.iter().enumerate().map(place).collect()
    }
}

fn numeric_extent(numeric: Numeric, rules: Rules) -> Extent {
    let width = numeric.scalar.bits().div_ceil(8).into();
    let (columns, rows) = (numeric.columns.into(), numeric.rows.into());
    match (numeric.is_matrix(), rules.row_major) {
        (false, _) => vector_extent(width, rows, rules),
        (true, false) => repeat(vector_extent(width, rows, rules), columns, rules),
        (true, true) => repeat(vector_extent(width, columns, rules), rows, rules),
    }
}

fn vector_extent(width: u64, components: u64, rules: Rules) -> Extent {
    let aligned_components =
        if rules.packing == Packing::Scalar { 1 } else { components.clamp(1, 4).next_power_of_two() };
    Extent { size: width.saturating_mul(components), alignment: width * aligned_components, stride: width }
}

fn repeat(element: Extent, count: u64, rules: Rules) -> Extent {
    let alignment = element.alignment.max(if rules.rounds_to_vec4() { 16 } else { 1 });
    let stride = round_up(element.size, alignment);
    let last = if rules.pads_the_end() { stride } else { element.size };
    Extent { size: stride.saturating_mul(count.saturating_sub(1)).saturating_add(last), alignment, stride }
}

#[cfg(test)]
mod tests {
    use catalog::{Api, Scalar, SpirvVersion, Target};
    use source::Symbol;

    use super::*;
    use crate::{Length, Member, Struct};

    fn module() -> Module {
        Module::new(Target { api: Api::Vulkan, spirv: SpirvVersion::V1_0 }, spirv::ExecutionModel::GLCompute)
    }

    fn add_struct(module: &mut Module, members: &[TypeId]) -> (StructId, TypeId) {
        let members = members.iter().map(|&ty| Member::new(Symbol::EMPTY, ty)).collect();
        let id = module.types.structs.next_id();
        (id, module.types.add_struct(Struct::new(Symbol::EMPTY, members)))
    }

    #[test]
    fn each_packing_gives_the_offsets_of_its_specification() {
        let mut module = module();
        let array = module.types.array(TypeId::FLOAT, Length::Fixed(3));
        let mat2x3 = TypeId::of(Numeric { scalar: Scalar::F32, columns: 2, rows: 3 });
        let (_, inner) = add_struct(&mut module, &[TypeId::vector(Scalar::F32, 2), TypeId::BOOL]);
        let members = [TypeId::FLOAT, TypeId::vector(Scalar::F32, 3), TypeId::INT, array, mat2x3, inner, TypeId::UINT];
        let (id, _) = add_struct(&mut module, &members);
        let offsets = |packing, row_major| {
            Layouts::default().of_struct(&module, id, Rules { packing, row_major }).offsets.to_vec()
        };
        assert_eq!(offsets(Packing::Std140, false), [0, 16, 28, 32, 80, 112, 128]);
        assert_eq!(offsets(Packing::Std140, true), [0, 16, 28, 32, 80, 128, 144]);
        assert_eq!(offsets(Packing::Std430, false), [0, 16, 28, 32, 48, 80, 96]);
        assert_eq!(offsets(Packing::Std430, true), [0, 16, 28, 32, 48, 72, 88]);
        assert_eq!(offsets(Packing::Scalar, false), [0, 4, 16, 20, 32, 56, 68]);
    }

    #[test]
    fn members_of_random_structs_are_aligned_and_never_overlap() {
        let mut state = 7_u32;
        let mut below = |bound: usize| {
            state = state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
            (state >> 16) as usize % bound
        };
        let mut module = module();
        let scalars = [Scalar::U8, Scalar::F16, Scalar::F32, Scalar::F64];
        let shapes = [(1, 1), (1, 2), (1, 3), (1, 4), (2, 3), (4, 2)];
        let numeric = |scalar| shapes.map(|(columns, rows)| TypeId::of(Numeric { scalar, columns, rows }));
        let mut pool: Vec<TypeId> = scalars.into_iter().flat_map(numeric).collect();
        for _ in 0..200 {
            let members: Vec<TypeId> = (0..=below(4)).map(|_| pool[below(pool.len())]).collect();
            let (id, ty) = add_struct(&mut module, &members);
            for packing in [Packing::Std140, Packing::Std430, Packing::Scalar] {
                let (mut layouts, rules) = (Layouts::default(), Rules { packing, row_major: below(2) == 1 });
                let (layout, mut end) = (layouts.of_struct(&module, id, rules), 0);
                for (&member, &offset) in members.iter().zip(&layout.offsets) {
                    let extent = layouts.extent(&module, member, rules);
                    assert!(offset >= end && offset - end < extent.alignment && offset % extent.alignment == 0);
                    end = offset + extent.size;
                }
                assert!(layout.extent.size >= end);
            }
            if module.types.depth(ty) < 5 {
                pool.extend([ty, module.types.array(members[0], Length::Fixed(1 + below(3) as u32))]);
            }
        }
    }
}
