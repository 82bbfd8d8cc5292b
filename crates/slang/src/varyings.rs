//! The inputs and outputs of a stage. Each leaf of an entry point's parameters is a variable of its own.

use catalog::{BuiltinVariable, Direction, Scalar, Stage, codes};
use grammar::slang::ast::Modifiers;
use ir::{Annotation, Arguments, Global, Length, TypeId};
use lower::{Operand, Space};
use rustc_hash::FxHashSet;
use source::{Position, Symbol};
use spirv::{Capability, Decoration, StorageClass};

use crate::code::{Code, Scatter};
use crate::semantics::{self, Special};
use crate::shape::Shape;
use crate::types::Ty;

/// The way by which values enter or leave a stage.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Channel {
    pub direction: Direction,
    /// How many vertices or primitives have a value each.
    pub count: Option<u32>,
    pub rate: Rate,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Rate {
    Vertex,
    Patch,
    Primitive,
}

#[derive(Clone)]
pub struct Varying {
    pub name: Symbol,
    pub at: Position,
    /// A scalar, vector, matrix or array of those.
    pub ty: Ty,
    pub channel: Channel,
    /// In upper case, with its index.
    pub semantic: Option<(String, u32)>,
    pub modifiers: Modifiers,
    pub location: Option<u32>,
    pub component: Option<u32>,
    /// The index of a dual-source blend.
    pub blend_index: Option<u32>,
}

/// How the leaves make up a value.
#[derive(Clone)]
pub enum Node {
    Leaf(usize),
    Parts(Ty, Vec<Node>),
    /// A matrix whose variable has its columns for rows.
    Transposed(Ty, Box<Node>),
}

/// More than any device has.
pub const MOST_LOCATIONS: u32 = 4096;

#[derive(Default)]
pub struct Varyings {
    all: Vec<Varying>,
    declared: Vec<Scatter>,
}

enum Kind {
    Builtin(&'static BuiltinVariable, Special),
    User,
}

impl Varyings {
    pub fn add(&mut self, varying: Varying) -> Node {
        self.all.push(varying);
        Node::Leaf(self.all.len() - 1)
    }

    pub fn len(&self) -> usize {
        self.all.len()
    }

    fn position_index(&self, direction: Direction) -> Option<usize> {
        self.all.iter().position(|own| {
            own.channel.direction == direction && own.semantic.as_ref().is_some_and(|own| own.0 == "SV_POSITION")
        })
    }

    pub fn position(&self, direction: Direction) -> Option<Scatter> {
        self.declared.get(self.position_index(direction)?).cloned()
    }

    pub fn replace_input_position(&mut self, copy: Operand) {
        if let Some(Scatter::Variable { place, .. }) =
            self.position_index(Direction::In).map(|index| &mut self.declared[index])
        {
            *place = copy;
        }
    }

    /// Only after [`Self::declare`].
    pub fn scatter(&self, node: &Node) -> Scatter {
        match node {
            Node::Transposed(ty, inner) => Scatter::Transposed(*ty, self.scatter(inner).into()),
            Node::Leaf(index) => self.declared[*index].clone(),
            Node::Parts(ty, parts) => Scatter::Parts(*ty, parts.iter().map(|part| self.scatter(part)).collect()),
        }
    }

    /// Adds the variables. `subtracts_base` is for the vertex and the instance.
    pub fn declare(&mut self, code: &mut Code, subtracts_base: [bool; 2]) {
        let kinds: Vec<Kind> = self.all.iter().map(|varying| classify(code, varying)).collect();
        let locations = self.locations(code, &kinds);
        for (index, kind) in kinds.into_iter().enumerate() {
            let scatter = match kind {
                Kind::User => user_variable(code, &self.all[index], locations[index]),
                Kind::Builtin(row, Special::Distance) => self.distances(code, index, row),
                Kind::Builtin(row, special) => system_value(code, &self.all[index], row, special, subtracts_base),
            };
            self.declared.push(scatter);
        }
    }

    /// Those that name no location take the next free ones, in order.
    fn locations(&self, code: &Code, kinds: &[Kind]) -> Vec<u32> {
        let (mut taken, mut found) = (FxHashSet::default(), vec![0; self.all.len()]);
        let mut users: Vec<(usize, &Varying)> =
            self.all.iter().enumerate().filter(|(index, _)| matches!(kinds[*index], Kind::User)).collect();
        // A hull shader and a domain shader declare the same values in different orders.
        let is_sorted = |own: &Varying| {
            let between = [(Stage::TessControl, Direction::Out), (Stage::TessEvaluation, Direction::In)];
            code.is_hlsl() && between.contains(&(code.lower.gates().stage(), own.channel.direction))
        };
        users.sort_by_key(|(_, own)| {
            (explicit_location(own).is_none(), own.semantic.as_ref().filter(|_| is_sorted(own)))
        });
        let mut next = [0; 2];
        for (index, own) in users {
            let (direction, count) = (own.channel.direction, location_count(code, own.ty));
            let key = |location| (direction, location, own.component.unwrap_or(0), own.blend_index.unwrap_or(0));
            let is_free = |first: &u32| (*first..first + count).all(|location| !taken.contains(&key(location)));
            let first =
                explicit_location(own).unwrap_or_else(|| (next[direction as usize]..).find(is_free).unwrap_or(0));
            if first.saturating_add(count) > MOST_LOCATIONS {
                code.fail(codes::LIMIT, own.at, format!("this is past the limit of {MOST_LOCATIONS} locations"));
                break;
            }
            if !is_free(&first) {
                code.fail(codes::OVERLAP, own.at, format!("location {first} is used twice"));
            }
            taken.extend((first..first + count).map(key));
            next[direction as usize] = if explicit_location(own).is_none() { first + count } else { 0 };
            found[index] = first;
        }
        found
    }

    /// All the distances of one kind are packed into one array, in the order of their indices.
    fn distances(&self, code: &mut Code, index: usize, row: &BuiltinVariable) -> Scatter {
        let own = &self.all[index];
        let name = |varying: &'_ Varying| varying.semantic.clone().unwrap_or_default();
        let family = self.all.iter().filter(|other| other.channel == own.channel && name(other).0 == name(own).0);
        let count = |other: &Varying| code.leaf_count(other.ty).unwrap_or(1);
        let (total, mut next) =
            (family.clone().map(count).sum(), family.filter(|other| name(other).1 < name(own).1).map(count).sum());
        let array = code.lower.types_mut().array(TypeId::FLOAT, Length::Fixed(total));
        let place = builtin(code, own, row, array);
        elements(code, place, own.ty, Scalar::F32, &mut next)
    }
}

fn explicit_location(varying: &Varying) -> Option<u32> {
    varying.location.or(varying
        .semantic
        .as_ref()
        .filter(|semantic| semantic.0 == "SV_TARGET")
        .map(|semantic| semantic.1))
}

pub fn location_count(code: &Code, ty: Ty) -> u32 {
    match ty {
        Ty::Array(element, Length::Fixed(count)) => {
            location_count(code, code.types.first(element)).saturating_mul(count).min(MOST_LOCATIONS + 1)
        }
        Ty::Numeric(shape) => {
            let (rows, length) = shape.dims.grid().unwrap_or((1, shape.dims.count()));
            u32::from(rows) * (shape.scalar.bits() * u32::from(length)).div_ceil(128)
        }
        _ => 1,
    }
}

fn classify(code: &Code, varying: &Varying) -> Kind {
    let Some((semantic, _)) = &varying.semantic else { return Kind::User };
    let (gates, Channel { direction, count, .. }) = (code.lower.gates(), varying.channel);
    let Some((mut names, special)) = semantics::find(semantic) else {
        if semantic.starts_with("SV_") {
            let error =
                gates.report().error(codes::INTERFACE, varying.at, format!("there is no system value `{semantic}`"));
            error.suggest(source::closest(semantic, semantics::names()));
        }
        return Kind::User;
    };
    let skipped = match semantic.as_str() {
        "indices" => varying.ty.shape().map_or(0, |shape| shape.dims.count() - 1),
        "SV_BARYCENTRICS" => varying.modifiers.contains(Modifiers::NO_PERSPECTIVE).into(),
        _ => 0,
    };
    names = names.get(skipped.into()..).unwrap_or_default();
    let row = names.iter().find_map(|name| semantics::variable(name, direction, count.is_some(), gates));
    let is_fragment_output = (gates.stage(), direction) == (Stage::Fragment, Direction::Out);
    match (row, special) {
        (Some(row), _) => return Kind::Builtin(row, special),
        (None, Special::Target) if is_fragment_output || !code.is_hlsl() => {}
        (None, Special::HandedOn | Special::Distance | Special::Based(..))
            if !is_fragment_output && !gates.stage().has_workgroups() => {}
        _ => {
            let side = if direction == Direction::In { "input" } else { "output" };
            code.fail(
                codes::WRONG_STAGE,
                varying.at,
                format!("`{semantic}` is no {side} of {}", gates.stage().with_article()),
            );
        }
    }
    Kind::User
}

fn arrayed(code: &mut Code, ty: TypeId, channel: Channel) -> TypeId {
    channel.count.map_or(ty, |count| code.lower.types_mut().array(ty, Length::Fixed(count)))
}

fn builtin(code: &mut Code, varying: &Varying, row: &BuiltinVariable, ty: TypeId) -> Operand {
    let ty = arrayed(code, ty, varying.channel);
    let place = code.builtin(row, varying.channel.direction, ty, varying.at.into());
    if let ir::Value::Global(id) = place.value {
        let sampled = varying.modifiers & (Modifiers::SAMPLE | Modifiers::CENTROID);
        let annotations =
            if place.ty == TypeId::vector(Scalar::F32, 3) { interpolation(code, varying, sampled) } else { Vec::new() };
        let is_invariant =
            varying.modifiers.contains(Modifiers::PRECISE) && varying.channel.direction == Direction::Out;
        let global = &mut code.lower.module_mut().globals[id];
        global.is_kept |= varying.channel.direction == Direction::Out;
        annotations
            .into_iter()
            .chain(is_invariant.then(|| Annotation::flag(Decoration::Invariant)))
            .for_each(|own| own.add_to(&mut global.annotations));
    }
    place
}

/// A value whose scalars are consecutive elements of a builtin array.
fn elements(code: &Code, place: Operand, ty: Ty, scalar: Scalar, next: &mut u32) -> Scatter {
    match code.part_types(ty) {
        Some(parts) => {
            Scatter::Parts(ty, parts.into_iter().map(|part| elements(code, place, part, scalar, next)).collect())
        }
        None => Scatter::Variable {
            place,
            ty: Ty::scalar(scalar),
            element: Some(std::mem::replace(next, *next + 1)),
            base: None,
        },
    }
}

fn system_value(
    code: &mut Code,
    varying: &Varying,
    row: &'static BuiltinVariable,
    special: Special,
    subtracts_base: [bool; 2],
) -> Scatter {
    let mut shape = row.element.as_numeric().map_or(Shape::scalar(Scalar::U32), Shape::from_ir);
    let own = code.types.innermost(varying.ty).shape().map(|own| own.scalar);
    shape.scalar =
        own.filter(|own| own.is_integer() && own.bits() == 32 && shape.scalar.is_integer()).unwrap_or(shape.scalar);
    let length = match row.extents[0] {
        Some(catalog::Extent::Fixed(count)) => Some(count.into()),
        Some(catalog::Extent::Implicit) => Some(1),
        _ => None,
    };
    let (element, wanted) = (code.shape_type(shape), code.leaf_count(varying.ty).unwrap_or(u32::MAX));
    let ty = length.map_or(element, |count| code.lower.types_mut().array(element, Length::Fixed(count)));
    let place = builtin(code, varying, row, ty);
    let stored = code.lower.types().innermost(place.ty).numeric().map_or(shape, Shape::from_ir);
    if wanted > length.unwrap_or(shape.dims.count().into())
        || length.is_none()
            && !matches!(
                varying.ty,
                Ty::Numeric(Shape { dims: crate::shape::Dims::Scalar | crate::shape::Dims::Vector(_), .. })
                    | Ty::Nominal(_)
            )
    {
        code.fail(codes::INTERFACE, varying.at, format!("`{}` does not fit its system value", code.name(varying.ty)));
        return Scatter::Variable { place, ty: Ty::Error, element: None, base: None };
    } else if length.is_some() {
        return elements(code, place, varying.ty, stored.scalar, &mut 0);
    }
    let base = match special {
        Special::Based(name, which) if subtracts_base[which] => {
            semantics::variable(name, Direction::In, false, code.lower.gates())
        }
        Special::Depth(mode) => {
            code.lower.module_mut().entry.modes.push((mode.into(), Arguments::None));
            None
        }
        _ => None,
    };
    let base = base.map(|row| code.builtin(row, Direction::In, TypeId::INT, varying.at.into()));
    // An output may leave its last components unwritten.
    if varying.channel.direction == Direction::Out && wanted < stored.dims.count().into() {
        let part = |index| Scatter::Variable { place, ty: Ty::scalar(stored.scalar), element: Some(index), base: None };
        return if wanted == 1 {
            part(0)
        } else {
            Scatter::Parts(Ty::Numeric(Shape::vector(stored.scalar, wanted as u8)), (0..wanted).map(part).collect())
        };
    }
    Scatter::Variable { place, ty: Ty::Numeric(stored), element: None, base }
}

/// Only a fragment's inputs, and the outputs that feed them, are interpolated.
fn interpolation(code: &mut Code, varying: &Varying, modifiers: Modifiers) -> Vec<Annotation> {
    let side = (code.lower.gates().stage(), varying.channel.direction);
    if side == (Stage::Vertex, Direction::In) || side == (Stage::Fragment, Direction::Out) {
        return Vec::new();
    }
    if modifiers.contains(Modifiers::SAMPLE) {
        code.lower.module_mut().require(Capability::SampleRateShading, Some(varying.at));
    }
    let rows = [
        (Modifiers::FLAT, Decoration::Flat),
        (Modifiers::NO_PERSPECTIVE, Decoration::NoPerspective),
        (Modifiers::CENTROID, Decoration::Centroid),
        (Modifiers::SAMPLE, Decoration::Sample),
        (Modifiers::PER_VERTEX, Decoration::PerVertexKHR),
    ];
    rows.into_iter().filter(|row| modifiers.contains(row.0)).map(|row| Annotation::flag(row.1)).collect()
}

/// No `bool` can be between stages, so it is a `uint` there.
fn stored_type(code: &mut Code, ty: Ty) -> Ty {
    match ty {
        Ty::Numeric(shape) if shape.scalar == Scalar::Bool => Ty::Numeric(shape.with(Scalar::U32)),
        Ty::Array(element, length) => {
            let element = stored_type(code, code.types.first(element));
            code.types.array(element, length)
        }
        _ => code.types.enum_scalar(ty).map_or(ty, Ty::scalar),
    }
}

fn user_variable(code: &mut Code, varying: &Varying, location: u32) -> Scatter {
    let (ty, Channel { direction, rate, .. }, stage) =
        (stored_type(code, varying.ty), varying.channel, code.lower.gates().stage());
    if stage.has_workgroups()
        && direction == Direction::In
        && varying.semantic.as_ref().is_none_or(|own| !own.0.starts_with("SV_"))
    {
        code.fail(codes::INTERFACE, varying.at, format!("an input of {} needs a system value", stage.with_article()));
    }
    if varying.blend_index > Some(1) || varying.component > Some(3) {
        code.fail(codes::ATTRIBUTE, varying.at, "an index must be 0 or 1, and a component from 0 to 3");
    }
    let (held, mut modifiers) = (code.ir(ty), varying.modifiers);
    let is_exact =
        code.types.innermost(ty).shape().is_some_and(|shape| !shape.scalar.is_float() || shape.scalar.bits() == 64);
    if is_exact && (stage, direction) == (Stage::Fragment, Direction::In) && !modifiers.contains(Modifiers::PER_VERTEX)
    {
        modifiers = Modifiers::FLAT;
    }
    let (class, space) = if direction == Direction::Out {
        (StorageClass::Output, Space::Output)
    } else {
        (StorageClass::Input, Space::Input)
    };
    let mut global =
        Global { at: varying.at, ..Global::new(varying.name, arrayed(code, held, varying.channel), class) };
    let words = [
        (Decoration::Location, Some(location)),
        (Decoration::Component, varying.component),
        (Decoration::Index, varying.blend_index),
    ];
    global
        .annotations
        .extend(words.into_iter().filter_map(|(decoration, word)| Some(Annotation::word(decoration, word?))));
    global.annotations.extend(interpolation(code, varying, modifiers));
    let rates = [(Rate::Patch, Decoration::Patch), (Rate::Primitive, Decoration::PerPrimitiveEXT)];
    global.annotations.extend(rates.into_iter().filter(|row| row.0 == rate).map(|row| Annotation::flag(row.1)));
    if modifiers.contains(Modifiers::PER_VERTEX) {
        global.needs = semantics::variable("gl_BaryCoordEXT", Direction::In, false, code.lower.gates())
            .map_or(global.needs, |row| row.needs);
    }
    let id = code.lower.module_mut().globals.add(global);
    Scatter::Variable { place: code.global_place(id, space, varying.at.into()), ty, element: None, base: None }
}
