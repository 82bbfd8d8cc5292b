//! The rules for inputs and outputs.

use catalog::{Auxiliary, Direction, Extent, Feature, Qualifier, Slot, Stage, Storage, codes};
use ir::{Annotation, Contents, Type, TypeId, Value};
use preprocess::{Position, Pragmas};
use spirv::{Capability, Decoration, StorageClass};

use crate::checker::Checker;
use crate::decl::Declared;
use crate::expr::Traits;
use crate::qualifiers::{Flags, Qualifiers};
use crate::scopes::{Space, Variable};
use crate::types::DeclaredMember;

pub(super) fn direction_of(qualifiers: &Qualifiers) -> Direction {
    if qualifiers.storage == Some(Storage::Out) { Direction::Out } else { Direction::In }
}

pub(super) fn class_and_space(direction: Direction) -> (StorageClass, Space) {
    if direction == Direction::Out {
        (StorageClass::Output, Space::Output)
    } else {
        (StorageClass::Input, Space::Input)
    }
}

impl Checker<'_> {
    /// If a variable has an element for each vertex or primitive, which those are.
    pub fn arrayed_extent(&self, qualifiers: &Qualifiers) -> Option<Extent> {
        let has = |flag| qualifiers.auxiliary.contains(flag);
        match (self.stage(), qualifiers.storage?) {
            _ if has(Auxiliary::PATCH) || has(Auxiliary::PER_TASK) => None,
            (Stage::TessControl | Stage::TessEvaluation, Storage::In) => Some(Extent::PatchVertices),
            (Stage::Fragment, Storage::In) if has(Auxiliary::PER_VERTEX) => Some(Extent::Fixed(3)),
            (Stage::Mesh, Storage::Out) if has(Auxiliary::PER_PRIMITIVE) => Some(Extent::Primitives),
            (Stage::Geometry, Storage::In) | (Stage::TessControl | Stage::Mesh, Storage::Out) => Some(Extent::Vertices),
            _ => None,
        }
    }

    /// An input or output variable, or a block with these `members`.
    pub fn varying(&mut self, declared: Declared, members: &[DeclaredMember]) -> Variable {
        let Declared { at, ty, qualifiers, .. } = declared;
        let (direction, extent) = (direction_of(qualifiers), self.arrayed_extent(qualifiers));
        let is_passed_through = qualifiers
            .layout
            .0
            .iter()
            .any(|entry| entry.meaning == catalog::Layout::Decorate(Decoration::PassthroughNV.into()));
        let element = extent
            .filter(|_| !is_passed_through || self.types().is_array(ty))
            .map_or(ty, |extent| self.per_vertex_type(extent, ty, at));
        self.check_stage_has(direction, qualifiers, !members.is_empty(), at);
        self.check_auxiliary(qualifiers, at);
        if members.is_empty() {
            self.check_varying_type(element, qualifiers, at, false);
            self.size_views(element, qualifiers, at);
        }
        let (class, space) = class_and_space(direction);
        let id = self.new_global(declared, class);
        if !members.is_empty() {
            self.ir.module.globals[id].annotations = qualifiers.block_annotations();
        }
        if direction == Direction::Out
            && members.is_empty()
            && !qualifiers.has(Flags::INVARIANT)
            && self.unit.pragmas.contains(Pragmas::INVARIANT_ALL)
        {
            self.ir.module.globals[id].annotations.push(Annotation::flag(Decoration::Invariant));
        }
        // Vulkan wants `Flat` on an integer even if it has one value for the whole primitive.
        if self.needs_flat(element, qualifiers)
            && qualifiers.auxiliary.contains(Auxiliary::PER_PRIMITIVE)
            && members.is_empty()
        {
            self.ir.module.globals[id].annotations.push(Annotation::flag(Decoration::Flat));
        }
        self.locate_varying(id, declared, element, members);
        if direction == Direction::Out {
            self.add_output(id, qualifiers, members, at);
        }
        let mut variable = self.new_variable(declared, Value::Global(id), space);
        variable.traits.set(
            Traits::PER_INVOCATION,
            extent.is_some() && (self.stage(), direction) == (Stage::TessControl, Direction::Out),
        );
        variable.traits.set(
            Traits::EXPLICIT_INTERPOLATION,
            qualifiers.interpolation.flatten().is_some_and(|d| d == Decoration::ExplicitInterpAMD),
        );
        variable
    }

    /// Whether this is a fragment input that cannot be interpolated, and does not say so.
    fn needs_flat(&self, ty: TypeId, qualifiers: &Qualifiers) -> bool {
        (self.stage(), direction_of(qualifiers)) == (Stage::Fragment, Direction::In)
            && self.types().contents(ty).intersects(Contents::INTEGER | Contents::FLOAT64)
            && !qualifiers.is_flat()
    }

    fn per_vertex_type(&mut self, extent: Extent, ty: TypeId, at: Position) -> TypeId {
        if let Type::Array(element, _) = self.types().get(ty) {
            self.check_stage_is_available(at);
            self.size_by_stage(extent, ty, at, at);
            return element;
        }
        if !ty.is_error() {
            self.error(
                codes::INTERFACE,
                at,
                format!("`{}` must be an array, with an element for each vertex or primitive", self.text(at)),
            );
        }
        ty
    }

    fn size_views(&mut self, ty: TypeId, qualifiers: &Qualifiers, at: Position) {
        if qualifiers.auxiliary.contains(Auxiliary::PER_VIEW) {
            self.per_vertex_type(Extent::Views, ty, at);
        }
    }

    fn check_stage_has(&mut self, direction: Direction, qualifiers: &Qualifiers, is_block: bool, at: Position) {
        let is_task_memory = qualifiers.auxiliary.contains(Auxiliary::PER_TASK);
        let is_allowed = match (self.stage(), direction) {
            (Stage::Task, Direction::Out) | (Stage::Mesh, Direction::In) => is_task_memory && is_block,
            (Stage::Vertex, Direction::In) | (Stage::Fragment, Direction::Out) => !is_block,
            (stage, _) => {
                !is_task_memory && stage != Stage::Compute && stage != Stage::Task && !(is_block && stage.traces_rays())
            }
        };
        if !is_allowed {
            let what = format!(
                "{}{}",
                if direction == Direction::In { "input" } else { "output" },
                if is_block { " block" } else { "" }
            );
            self.error(codes::INTERFACE, at, format!("{} cannot have this {what}", self.stage().with_article()));
        }
    }

    pub fn check_invariant(&mut self, space: Space, at: Position) -> bool {
        let is_old = !self.is_es() && self.unit.dialect.version.number < 420;
        let is_allowed = space == Space::Output || space == Space::Input && is_old && self.stage() != Stage::Vertex;
        self.ensure(self.scopes.is_global(), codes::QUALIFIER, at, "`invariant` can only be used at global scope");
        self.ensure(is_allowed, codes::QUALIFIER, at, "only an output can be `invariant`")
    }

    pub(super) fn check_auxiliary(&mut self, qualifiers: &Qualifiers, at: Position) {
        let (stage, direction) = (self.stage(), direction_of(qualifiers));
        let is_interpolated =
            !matches!((stage, direction), (Stage::Vertex, Direction::In) | (Stage::Fragment, Direction::Out));
        let what = if direction == Direction::In { "an input" } else { "an output" };
        self.forbid(qualifiers, format_args!("{what} of a {} shader", stage.name()), |qualifier| match qualifier {
            Qualifier::Auxiliary(Auxiliary::PATCH) => (stage == Stage::TessControl) != (direction == Direction::Out),
            Qualifier::Auxiliary(_) | Qualifier::Interpolation(_) => !is_interpolated,
            _ => false,
        });
        let is_patch = qualifiers.auxiliary.contains(Auxiliary::PATCH);
        self.forbid(qualifiers, "a `patch` variable", |qualifier| {
            is_patch && matches!(qualifier, Qualifier::Interpolation(_))
        });
        if qualifiers.has(Flags::INVARIANT) {
            self.check_invariant(class_and_space(direction).1, at);
        }
        if qualifiers.auxiliary.contains(Auxiliary::SAMPLE) {
            self.ir.module.require(Capability::SampleRateShading, Some(at));
        }
    }

    fn check_varying_type(&mut self, ty: TypeId, qualifiers: &Qualifiers, at: Position, is_member: bool) {
        let (contents, types) = (self.types().contents(ty), self.types());
        let (place, inner) = ((self.stage(), direction_of(qualifiers)), types.innermost(ty));
        let (is_attribute, is_color) =
            (place == (Stage::Vertex, Direction::In), place == (Stage::Fragment, Direction::Out));
        let is_rasterized = matches!(place, (Stage::Vertex, Direction::Out) | (Stage::Fragment, Direction::In));
        let is_task_memory = qualifiers.auxiliary.contains(Auxiliary::PER_TASK);
        let is_unsmooth = qualifiers.auxiliary.intersects(Auxiliary::PER_VERTEX | Auxiliary::PER_PRIMITIVE);
        let nests = |definition: &ir::Struct| {
            definition.members.iter().any(|m| types.contents(m.ty).intersects(Contents::ARRAY | Contents::STRUCT))
        };
        let is_es_nested = types.as_struct(inner).is_some_and(|definition| inner != ty || nests(definition))
            || types.is_array(types.part(ty, 0)) && inner != ty;
        let unpassable = Contents::OPAQUE
            | Contents::COOPERATIVE
            | Contents::LONG_VECTOR
            | Contents::BFLOAT16
            | Contents::FLOAT8
            | Contents::SUB_BYTE;
        let rules = [
            (contents.contains(Contents::BOOL) && !is_task_memory, "an input or output cannot be, or hold, a `bool`"),
            (
                contents.contains(Contents::REFERENCE),
                "a buffer reference cannot be passed between stages; pass its address",
            ),
            (contents.intersects(unpassable), "this type cannot be passed between stages"),
            (
                (is_attribute || is_color) && contents.contains(Contents::STRUCT),
                "a vertex input or fragment output cannot be a struct",
            ),
            (is_color && contents.contains(Contents::MATRIX), "a fragment output cannot be a matrix"),
            (
                is_color && contents.intersects(Contents::FLOAT64 | Contents::INT64),
                "a fragment output cannot have 64-bit components",
            ),
            (
                self.is_es() && (is_rasterized || is_color) && is_es_nested && !is_member,
                "in ES, arrays and structs cannot nest in this variable",
            ),
            (
                self.needs_flat(ty, qualifiers) && !is_unsmooth,
                "a fragment input with integers or doubles must be `flat`",
            ),
        ];
        if let Some(rule) = rules.iter().find(|rule| rule.0) {
            self.error(codes::INTERFACE, at, rule.1);
        }
        self.require_arithmetic(contents & Contents::INT8, at.into(), "an input or output with");
        if is_attribute && inner != ty {
            self.require(Feature::VertexInputArrays, at);
        }
        if is_attribute && contents.contains(Contents::FLOAT64) {
            self.require(Feature::DoubleVertexInputs, at);
        }
    }

    /// Checks the members of an input or output block, and gives them their locations and offsets.
    pub fn prepare_varying_members(&mut self, members: &mut [DeclaredMember], block: &Qualifiers, at: Position) {
        for DeclaredMember { member, qualifiers, at } in members.iter_mut() {
            self.check_auxiliary(qualifiers, *at);
            self.check_varying_type(member.ty, qualifiers, *at, true);
            self.size_views(member.ty, qualifiers, *at);
            if block.storage == Some(Storage::Out)
                && !qualifiers.has(Flags::INVARIANT)
                && self.unit.pragmas.contains(Pragmas::INVARIANT_ALL)
            {
                member.annotations.push(Annotation::flag(Decoration::Invariant));
            }
            if let Some(entry) = qualifiers.layout.entry(Slot::Location) {
                self.require(Feature::EnhancedLayouts, entry.at);
            }
        }
        self.locate_members(members, block, at);
        self.place_captured_members(members, block);
    }
}
