//! Builtin variables and blocks, as the catalog's rows describe them. Each is added when it is first needed.

use catalog::{
    Auxiliary, BuiltinBlock, BuiltinField, BuiltinStruct, BuiltinVariable, Direction, Gates, Limits, Memory,
    VariableFlags, Word, codes,
};
use ir::{Annotation, Global, GlobalId, Length, Member, Module, OpenLength, Struct, Type, TypeId};
use smallvec::SmallVec;
use source::{Id, Position, Reporter, Symbol, TokenRange};
use spirv::{Decoration, StorageClass};

use crate::qualifiers::auxiliary_annotations;
use crate::settings::Settings;

pub struct Builtins<'a> {
    report: Reporter<'a>,
    gates: &'a Gates<'a>,
    limits: Limits<'a>,
    is_invariant: bool,
    /// Names that SPIR-V has one builtin for share a variable.
    variables: SmallVec<[(&'static BuiltinVariable, GlobalId); 4]>,
    blocks: SmallVec<[(&'static BuiltinBlock, GlobalId); 2]>,
    structs: Vec<(Word, TypeId)>,
    /// The lengths that a `gl_Max...` constant bounds.
    bounded: SmallVec<[(Id<OpenLength>, Word); 2]>,
}

fn flag_annotations(flags: VariableFlags) -> impl Iterator<Item = Annotation> {
    let rows = [
        (VariableFlags::PATCH, Auxiliary::PATCH),
        (VariableFlags::PER_PRIMITIVE, Auxiliary::PER_PRIMITIVE),
        (VariableFlags::PER_VIEW, Auxiliary::PER_VIEW),
        (VariableFlags::PER_TASK, Auxiliary::PER_TASK),
    ];
    let auxiliary = rows.into_iter().filter(|row| flags.contains(row.0)).map(|row| row.1).collect();
    let others = [(VariableFlags::FLAT, Decoration::Flat), (VariableFlags::NO_PERSPECTIVE, Decoration::NoPerspective)];
    auxiliary_annotations(auxiliary)
        .chain(others.into_iter().filter(move |row| flags.contains(row.0)).map(|row| Annotation::flag(row.1)))
}

/// Whether this is an ordinary variable to SPIR-V that must keep clear of the shader's own, as a patch's bounding box
/// is. The fragment colours that SPIR-V has no builtin for are at location 0.
pub(crate) fn takes_any_location(row: &BuiltinVariable) -> bool {
    row.builtin.is_none() && row.flags.intersects(VariableFlags::PATCH | VariableFlags::LOCATED)
}

fn class_of(direction: Direction) -> StorageClass {
    if direction == Direction::Out { StorageClass::Output } else { StorageClass::Input }
}

impl<'a> Builtins<'a> {
    pub(crate) fn new(gates: &'a Gates<'a>, limits: Limits<'a>, is_invariant: bool) -> Self {
        let (variables, blocks, structs, bounded) = Default::default();
        Self { report: gates.report(), gates, limits, is_invariant, variables, blocks, structs, bounded }
    }

    pub fn variable(&self, row: &BuiltinVariable) -> Option<GlobalId> {
        let is_same = |other: &BuiltinVariable| {
            other.home == row.home && (other.name == row.name || row.builtin.is_some() && other.builtin == row.builtin)
        };
        self.variables.iter().find(|known| is_same(known.0)).map(|known| known.1)
    }

    pub fn block(&self, block: &BuiltinBlock) -> Option<GlobalId> {
        let is_same = |other: &BuiltinBlock| (other.name, other.direction) == (block.name, block.direction);
        self.blocks.iter().find(|known| is_same(known.0)).map(|known| known.1)
    }

    pub(crate) fn name(&self, word: Word) -> Symbol {
        self.report.tokens().names().constant(word.name())
    }

    pub(crate) fn add_variable(
        &mut self,
        module: &mut Module,
        settings: &mut Settings,
        row: &'static BuiltinVariable,
        direction: Direction,
        at: Position,
    ) -> GlobalId {
        let mut global =
            Global::new(self.name(row.stored_as), self.builtin_type(module, settings, row, at), class_of(direction));
        (global.annotations, global.needs, global.at) = (self.builtin_annotations(row, direction), row.needs, at);
        (global.is_kept, global.precision) = (row.builtin.is_none() && !takes_any_location(row), row.precision);
        // Tracing a ray or calling a shader changes several inputs.
        global.is_changing = row.flags.contains(VariableFlags::CHANGING) || self.gates.stage().traces_rays();
        global.memory.set(Memory::VOLATILE, row.flags.contains(VariableFlags::VOLATILE));
        global.memory.set(Memory::COHERENT, row.flags.contains(VariableFlags::COHERENT));
        let id = module.globals.add(global);
        self.variables.push((row, id));
        id
    }

    pub(crate) fn add_uniform(
        &mut self,
        module: &mut Module,
        settings: &mut Settings,
        row: &'static BuiltinVariable,
        at: Position,
    ) -> GlobalId {
        let global = Global::new(
            self.name(row.name),
            self.builtin_type(module, settings, row, at),
            StorageClass::UniformConstant,
        );
        let id = module.globals.add(Global { precision: row.precision, at, ..global });
        self.variables.push((row, id));
        id
    }

    pub(crate) fn struct_type(&mut self, module: &mut Module, row: &BuiltinStruct) -> TypeId {
        if let Some(known) = self.structs.iter().find(|known| known.0 == row.name) {
            return known.1;
        }
        let member = |field: &BuiltinField| {
            let name = self.report.tokens().names().constant(field.name.as_str());
            Member { precision: field.precision, ..Member::new(name, TypeId::builtin(field.ty)) }
        };
        let ty =
            module.types.add_struct(Struct::new(self.name(row.name), row.fields.rows().iter().map(member).collect()));
        self.structs.push((row.name, ty));
        ty
    }

    pub(crate) fn add_block(
        &mut self,
        module: &mut Module,
        settings: &mut Settings,
        block: &'static BuiltinBlock,
        members: Vec<Member>,
        at: Position,
    ) -> GlobalId {
        let (name, instance) = (self.name(block.name), block.instance.map_or(Symbol::EMPTY, |word| self.name(word)));
        let kind = ir::Block { packing: None, names_packing: false, is_storage: false, is_inline: false, alignment: 0 };
        let ty = module.types.add_struct(Struct { block: Some(kind), ..Struct::new(name, members) });
        let ty = settings.with_extents(module, ty, &[block.extent], at);
        let id = module.globals.add(Global { at, ..Global::new(instance, ty, class_of(block.direction)) });
        self.blocks.push((block, id));
        id
    }

    pub(crate) fn member(
        &mut self,
        module: &mut Module,
        settings: &mut Settings,
        row: &BuiltinVariable,
        direction: Direction,
        at: Position,
    ) -> Member {
        let (name, ty) = (self.name(row.name), self.builtin_type(module, settings, row, at));
        if row.flags.contains(VariableFlags::NEEDED_WHEN_PRESENT) {
            module.need(row.needs, Some(at));
        }
        Member {
            precision: row.precision,
            annotations: self.builtin_annotations(row, direction),
            needs: row.needs,
            ..Member::new(name, ty)
        }
    }

    /// The members that a block has unless it is redeclared. Of several rows for a name, the first counts.
    pub fn present_members(&self, block: &BuiltinBlock) -> Vec<&'static BuiltinVariable> {
        let absent = if block.direction == Direction::In { VariableFlags::OUT_ONLY } else { VariableFlags::IN_ONLY };
        let mut rows: Vec<&BuiltinVariable> = Vec::new();
        for row in block
            .members
            .rows()
            .iter()
            .filter(|row| !row.flags.contains(absent) && row.present.is_open(self.gates.shader()))
        {
            if rows.iter().all(|other| other.name != row.name) {
                rows.push(row);
            }
        }
        rows
    }

    fn builtin_type(
        &mut self,
        module: &mut Module,
        settings: &mut Settings,
        row: &BuiltinVariable,
        at: Position,
    ) -> TypeId {
        let element = match row.element.as_numeric() {
            Some(shape) if row.flags.contains(VariableFlags::TRANSPOSED) => {
                TypeId::of(catalog::Numeric { columns: shape.rows, rows: shape.columns, ..shape })
            }
            _ if row.flags.contains(VariableFlags::MASK64) => TypeId::vector(catalog::Scalar::U32, 4),
            _ => match row.structure.and_then(|name| BuiltinStruct::named(name, self.gates.shader())) {
                Some(structure) => self.struct_type(module, structure),
                None => TypeId::builtin(row.element),
            },
        };
        let ty = settings.with_extents(module, element, &row.extents, at);
        if let (Type::Array(_, Length::Open(open)), Some(limit)) = (module.types.get(ty), row.length_limit) {
            self.bounded.push((open, limit));
        }
        ty
    }

    fn builtin_annotations(&self, row: &BuiltinVariable, direction: Direction) -> ir::Annotations {
        let is_invariant = direction == Direction::Out && self.is_invariant;
        let builtin = row.builtin.map_or(Annotation::word(Decoration::Location, 0), |builtin| {
            Annotation::word(Decoration::BuiltIn, builtin.0)
        });
        flag_annotations(row.flags)
            .chain((!takes_any_location(row)).then_some(builtin))
            .chain(row.flags.contains(VariableFlags::SECOND_SOURCE).then(|| Annotation::word(Decoration::Index, 1)))
            .chain(is_invariant.then(|| Annotation::flag(Decoration::Invariant)))
            .collect()
    }

    /// Reports a builtin array that would be longer than its limit.
    pub fn check_length(&self, open: Id<OpenLength>, length: i64, at: TokenRange) {
        if let Some(&(_, limit)) = self.bounded.iter().find(|bounded| bounded.0 == open) {
            self.limits.check(length, limit, at, "the length of the array");
        }
    }

    /// A mesh shader must use the array of indices that goes with its primitive.
    pub(crate) fn check_vertex_indices(&self, module: &Module, vertices: u32) {
        let is_wrong = |row: &BuiltinVariable| {
            row.flags.contains(VariableFlags::VERTEX_INDICES)
                && row.element.as_numeric().is_some_and(|shape| u32::from(shape.rows) != vertices)
        };
        if let Some(&(row, id)) = self.variables.iter().find(|known| is_wrong(known.0)) {
            let message = format!("`{}` does not fit the shader's output primitive", row.name.name());
            self.report.error(codes::INTERFACE, module.globals[id].at, message);
        }
    }
}
