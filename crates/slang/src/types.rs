//! The languages' types, and the instances of declarations that some of them are.

use std::rc::Rc;

use catalog::{Image, Packing, Scalar};
use grammar::slang::ast::Modifiers;
use ir::{Length, TypeId};
use rustc_hash::FxHashMap;
use source::{Arena, Id, Names, Symbol};

use crate::declarations::{DeclId, Declarations, GLOBAL, LIBRARY};
use crate::shape::Shape;

/// Interned types. The element of an array and the target of a pointer are lists of one.
pub type Tys = Id<Rc<[Ty]>>;
pub type InstanceId = Id<Instance>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Ty {
    /// Whatever has been reported as wrong.
    Error,
    Void,
    String,
    /// An initializer list, `none` and `nullptr`, which become whatever is needed.
    List,
    None,
    Null,
    Numeric(Shape),
    Array(Tys, Length),
    Pointer(Tys),
    Tuple(Tys),
    /// A struct, enum, interface or resource.
    Nominal(InstanceId),
    /// The argument for a generic's value parameter.
    Number(i64),
}

impl Ty {
    pub const BOOL: Self = Self::scalar(Scalar::Bool);
    pub const INT: Self = Self::scalar(Scalar::I32);
    pub const UINT: Self = Self::scalar(Scalar::U32);

    pub const fn scalar(scalar: Scalar) -> Self {
        Self::Numeric(Shape::scalar(scalar))
    }

    pub fn shape(self) -> Option<Shape> {
        if let Self::Numeric(shape) = self { Some(shape) } else { None }
    }

    pub fn instance(self) -> Option<InstanceId> {
        if let Self::Nominal(id) = self { Some(id) } else { None }
    }
}

/// A declaration with arguments for its generic parameters, inside an instance of its parent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Instance {
    pub decl: DeclId,
    pub parent: InstanceId,
    pub arguments: Tys,
    /// For an extension or an interface, the type that it is applied to.
    pub this: Option<Ty>,
}

pub const LIBRARY_SCOPE: InstanceId = Id::new(0);
pub const GLOBAL_SCOPE: InstanceId = Id::new(1);
pub const NO_TYPES: Tys = Id::new(0);

/// What the values of a nominal type are.
#[derive(Clone, Debug)]
pub enum Repr {
    /// Its fields are being evaluated.
    Pending,
    Struct(Rc<Record>),
    Enum(Scalar),
    Resource(Resource),
    /// State that cannot be copied, such as a ray query.
    Object(TypeId),
    Interface,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Resource {
    /// With the type of its texels.
    Image(Image, Shape),
    Opaque(TypeId),
    Elements {
        element: Ty,
        is_writable: bool,
        counter: Option<Counter>,
        packing: Rules,
    },
    /// `ConstantBuffer`, `TextureBuffer` or `ParameterBlock`.
    Contents(Ty, Container, Rules),
}

/// How a buffer is laid out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rules {
    pub packing: Packing,
    /// The order of a matrix that is in no struct.
    pub is_row_major: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Counter {
    Always,
    /// It has a binding only if code uses it.
    OnDemand,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Container {
    Constants,
    Storage,
    Parameters,
}

/// A struct or a tuple.
#[derive(Debug)]
pub struct Record {
    pub fields: Vec<Field>,
    pub ir: TypeId,
    /// Its form in a buffer, which lacks the resources. None if nothing else is left.
    pub stored: Option<TypeId>,
    /// How many globals its resources take.
    pub slots: u32,
    /// Some drivers fail on a struct without members, so the IR's has one that nothing uses.
    pub is_empty: bool,
    /// Whether the IR has no struct for it, but its only field.
    pub is_transparent: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct Field {
    pub name: Symbol,
    pub ty: Ty,
    /// None for the base of a struct, and in a tuple.
    pub decl: Option<DeclId>,
    pub is_row_major: bool,
    /// With those of the aliases that its type names.
    pub modifiers: Modifiers,
    pub offset: Option<u32>,
    pub width: Option<u32>,
    pub position: FieldPosition,
}

/// Where a field is kept.
#[derive(Clone, Copy, Debug, Default)]
pub struct FieldPosition {
    /// None for a field that has nothing in it.
    pub member: Option<u32>,
    pub stored: Option<u32>,
    pub slot: u32,
    /// For a bit field, its lowest bit.
    pub bit: u32,
}

impl Field {
    pub fn new(name: Symbol, ty: Ty, is_row_major: bool) -> Self {
        let (decl, modifiers, offset, width, position) = Default::default();
        Self { name, ty, decl, is_row_major, modifiers, offset, width, position }
    }
}

pub struct Types {
    lists: Arena<Rc<[Ty]>>,
    list_ids: FxHashMap<Rc<[Ty]>, Tys>,
    /// For each list, how deeply types nest in it.
    depths: Vec<u32>,
    instances: Arena<Instance>,
    instance_ids: FxHashMap<Instance, InstanceId>,
    reprs: FxHashMap<Ty, Repr>,
}

impl Types {
    pub fn new() -> Self {
        let (lists, list_ids, depths, instances, instance_ids, reprs) = Default::default();
        let mut types = Self { lists, list_ids, depths, instances, instance_ids, reprs };
        types.list(&[]);
        [LIBRARY, GLOBAL].into_iter().for_each(|decl| _ = types.plain(decl, LIBRARY_SCOPE));
        types
    }

    pub fn list(&mut self, types: &[Ty]) -> Tys {
        if let Some(&known) = self.list_ids.get(types) {
            return known;
        }
        self.depths.push(types.iter().map(|&ty| self.depth(ty) + 1).max().unwrap_or(0));
        let id = self.lists.add(types.into());
        self.list_ids.insert(self.lists[id].clone(), id);
        id
    }

    /// How deeply arguments and elements nest in a type.
    pub fn depth(&self, ty: Ty) -> u32 {
        match ty {
            Ty::Array(list, _) | Ty::Pointer(list) | Ty::Tuple(list) => self.depths[list.index()],
            Ty::Nominal(id) => self.ancestors(id).map(|id| self.depths[self[id].arguments.index()]).max().unwrap_or(0),
            _ => 0,
        }
    }

    pub fn items(&self, list: Tys) -> Rc<[Ty]> {
        self.lists[list].clone()
    }

    pub fn first(&self, list: Tys) -> Ty {
        self.lists[list].first().copied().unwrap_or(Ty::Error)
    }

    pub fn array(&mut self, element: Ty, length: Length) -> Ty {
        if element == Ty::Error { element } else { Ty::Array(self.list(&[element]), length) }
    }

    pub fn pointer(&mut self, target: Ty) -> Ty {
        if target == Ty::Error { target } else { Ty::Pointer(self.list(&[target])) }
    }

    /// The type inside all of an array's dimensions.
    pub fn innermost(&self, mut ty: Ty) -> Ty {
        while let Ty::Array(element, _) = ty {
            ty = self.first(element);
        }
        ty
    }

    pub fn intern(&mut self, instance: Instance) -> InstanceId {
        *self.instance_ids.entry(instance).or_insert_with(|| self.instances.add(instance))
    }

    pub fn instance_count(&self) -> usize {
        self.instances.len()
    }

    /// The instance of a declaration without arguments.
    pub fn plain(&mut self, decl: DeclId, parent: InstanceId) -> InstanceId {
        self.intern(Instance { decl, parent, arguments: NO_TYPES, this: None })
    }

    /// An instance, and each one around it.
    pub fn ancestors(&self, id: InstanceId) -> impl Iterator<Item = InstanceId> {
        std::iter::successors(Some(id), |&inner| (inner != LIBRARY_SCOPE).then(|| self[inner].parent))
    }

    pub fn repr(&self, ty: Ty) -> Option<&Repr> {
        matches!(ty, Ty::Nominal(_) | Ty::Tuple(_)).then(|| self.reprs.get(&ty))?
    }

    pub fn define(&mut self, ty: Ty, repr: Repr) {
        self.reprs.insert(ty, repr);
    }

    pub fn record(&self, ty: Ty) -> Option<Rc<Record>> {
        if let Repr::Struct(record) = self.repr(ty)? { Some(record.clone()) } else { None }
    }

    pub fn is_empty(&self, ty: Ty) -> bool {
        matches!(self.repr(self.innermost(ty)), Some(Repr::Struct(record)) if record.is_empty)
    }

    pub fn resource(&self, ty: Ty) -> Option<Resource> {
        if let Repr::Resource(resource) = self.repr(ty)? { Some(*resource) } else { None }
    }

    pub fn enum_scalar(&self, ty: Ty) -> Option<Scalar> {
        if let Repr::Enum(scalar) = self.repr(ty)? { Some(*scalar) } else { None }
    }

    /// The struct that this one derives from.
    pub fn base(&self, ty: Ty) -> Option<Ty> {
        let Repr::Struct(record) = self.repr(ty).filter(|_| ty.instance().is_some())? else { return None };
        record.fields.first().filter(|field| field.decl.is_none()).map(|field| field.ty)
    }

    /// How many globals the resources in a type take. An array of them takes no more than one of them does.
    pub fn slots(&self, ty: Ty) -> u32 {
        match self.repr(self.innermost(ty)) {
            Some(Repr::Struct(record)) => record.slots,
            Some(&Repr::Resource(Resource::Contents(contents, ..))) => self.slots(contents).saturating_add(1),
            Some(Repr::Resource(Resource::Elements { counter: Some(_), .. })) => 2,
            Some(Repr::Resource(_)) => 1,
            _ => 0,
        }
    }

    /// A type as a message spells it.
    pub fn name(&self, ty: Ty, declarations: &Declarations, names: &Names) -> String {
        let mut text = String::new();
        self.spell(ty, declarations, names, &mut text);
        text
    }

    fn spell(&self, ty: Ty, declarations: &Declarations, names: &Names, text: &mut String) {
        let mut list = |before: &str, list: Tys, after: &str| {
            // No shader writes the library's own layouts.
            let is_written = |&&item: &&Ty| {
                item.instance().is_none_or(|id| {
                    !matches!(
                        names.bytes(declarations[self[id].decl].name.symbol()),
                        b"__Transposed" | b"DefaultDataLayout"
                    )
                })
            };
            for (index, &item) in self.lists[list].iter().filter(is_written).enumerate() {
                *text += if index == 0 { before } else { ", " };
                if text.len() < LONGEST_NAME { self.spell(item, declarations, names, text) } else { *text += "..." }
            }
            *text += if list == NO_TYPES { before.trim_end_matches('<') } else { after };
        };
        match ty {
            Ty::Array(element, Length::Fixed(count)) => list("", element, &format!("[{count}]")),
            Ty::Array(element, _) => list("", element, "[]"),
            Ty::Pointer(target) => list("", target, "*"),
            Ty::Tuple(items) => list("Tuple<", items, ">"),
            Ty::Nominal(id) => {
                let name = names.text(declarations[self[id].decl].name.symbol());
                list(&format!("{}<", if name.is_empty() { "(unnamed)" } else { &name }), self[id].arguments, ">");
            }
            Ty::Numeric(shape) => *text += &shape.to_string(),
            Ty::Number(number) => *text += &number.to_string(),
            Ty::Error => *text += "?",
            Ty::Void => *text += "void",
            Ty::String => *text += "string",
            Ty::List => *text += "{...}",
            Ty::None => *text += "none",
            Ty::Null => *text += "nullptr",
        }
    }
}

/// Arguments can repeat a type, so a name can double in length with each level.
const LONGEST_NAME: usize = 200;

impl std::ops::Index<InstanceId> for Types {
    type Output = Instance;

    fn index(&self, id: InstanceId) -> &Instance {
        &self.instances[id]
    }
}
