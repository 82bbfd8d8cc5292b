//! Interned types. Builtin types have fixed ids and take no room.

use catalog::spv::{Needs, Op};
use catalog::{BuiltinType, Generic, Image, Memory, Numeric, Opaque, Packing, Precision, Scalar, Shape};
use rustc_hash::FxHashMap;
use source::{Arena, Id, Symbol};
use spirv::ImageFormat;

use crate::{Annotations, ConstId, Contents, Requirement, Value};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TypeId(u32);

impl TypeId {
    pub const VOID: Self = Self::builtin(BuiltinType::VOID);
    pub const STRING: Self = Self::builtin(BuiltinType::STRING);
    pub const BOOL: Self = Self::scalar(Scalar::Bool);
    pub const INT: Self = Self::scalar(Scalar::I32);
    pub const UINT: Self = Self::scalar(Scalar::U32);
    pub const FLOAT: Self = Self::scalar(Scalar::F32);
    /// The type of whatever has already been reported as wrong. No finished module has it.
    pub const ERROR: Self = Self(BuiltinType::END as u32);
    const FIRST_COMPOUND: u32 = Self::ERROR.0 + 1;

    pub const fn builtin(ty: BuiltinType) -> Self {
        Self(ty.0 as u32)
    }

    pub const fn of(numeric: Numeric) -> Self {
        Self::builtin(BuiltinType::numeric(numeric))
    }

    pub const fn scalar(scalar: Scalar) -> Self {
        Self::vector(scalar, 1)
    }

    pub const fn vector(scalar: Scalar, size: u8) -> Self {
        Self::of(Numeric::vector(scalar, size))
    }

    #[inline]
    pub fn as_builtin(self) -> Option<BuiltinType> {
        (self.0 < Self::ERROR.0).then_some(BuiltinType(self.0 as u16))
    }

    #[inline]
    pub fn numeric(self) -> Option<Numeric> {
        self.as_builtin()?.as_numeric()
    }

    pub fn as_scalar(self) -> Option<Scalar> {
        self.numeric().filter(|numeric| numeric.is_scalar()).map(|numeric| numeric.scalar)
    }

    pub fn is_error(self) -> bool {
        self == Self::ERROR
    }
}

pub type StructId = Id<Struct>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Type {
    Error,
    Void,
    String,
    Numeric(Numeric),
    Image(Image, ImageFormat),
    Opaque(Opaque),
    Array(TypeId, Length),
    Struct(StructId),
    /// The 64-bit address of a block. Nominal, and may be cyclic.
    Reference(StructId),
    Generic(Id<GenericType>),
    Spirv(Id<SpirvType>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Length {
    Fixed(u32),
    Specialized(ConstId),
    Runtime,
    /// Settled after the uses of the array, and before the module is finished.
    Open(Id<OpenLength>),
}

#[derive(Clone, Copy, Debug, Default)]
pub struct OpenLength {
    pub settled: Option<Length>,
    /// One more than the largest constant index so far.
    pub at_least: u32,
}

/// A cooperative matrix, long vector, tensor or their kin.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct GenericType {
    pub kind: Generic,
    pub component: Option<Scalar>,
    /// In the order of the SPIR-V instruction that declares the type.
    pub arguments: Vec<ConstId>,
}

impl GenericType {
    pub fn is_vector(&self) -> bool {
        matches!(self.kind, Generic::CoopVec | Generic::LongVector)
    }

    pub fn is_matrix(&self) -> bool {
        matches!(self.kind, Generic::CoopMat | Generic::FloatCoopMatNv | Generic::IntCoopMatNv | Generic::UintCoopMatNv)
    }
}

/// A type that the shader spells as a SPIR-V instruction.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SpirvType {
    pub op: Op,
    pub operands: Vec<Value>,
    pub requirements: Vec<Requirement>,
}

impl SpirvType {
    /// The scalar, vector or matrix that this is another spelling of.
    pub fn numeric(&self, types: &Types) -> Option<Numeric> {
        let scalar = |is_spelled: &dyn Fn(Scalar) -> bool| {
            Scalar::ALL.iter().map(|row| row.0).find(|&scalar| is_spelled(scalar)).map(|one| Numeric::vector(one, 1))
        };
        let part = |ty| match types.get(ty) {
            Type::Spirv(id) => types.spirv[id].numeric(types),
            _ => ty.numeric(),
        };
        match (spirv::Op::from_u32(self.op.0)?, &self.operands[..]) {
            (spirv::Op::TypeBool, []) => TypeId::BOOL.numeric(),
            (spirv::Op::TypeFloat, &[Value::Literal(bits)]) => scalar(&|one| one.is_float() && one.bits() == bits),
            (spirv::Op::TypeInt, &[Value::Literal(bits), Value::Literal(signed)]) => {
                scalar(&|one| one.is_integer() && (one.bits(), u32::from(one.is_signed())) == (bits, signed))
            }
            (spirv::Op::TypeVector, &[Value::Type(ty), Value::Literal(rows @ 2..=4)]) => {
                part(ty).filter(|one| one.is_scalar()).map(|one| Numeric::vector(one.scalar, rows as u8))
            }
            (spirv::Op::TypeMatrix, &[Value::Type(ty), Value::Literal(columns @ 2..=4)]) => part(ty)
                .filter(|column| column.is_vector() && column.scalar.is_float())
                .map(|column| Numeric { columns: columns as u8, ..column }),
            _ => None,
        }
    }
}

#[derive(Clone, Debug)]
pub struct Struct {
    pub name: Symbol,
    pub members: Vec<Member>,
    pub block: Option<Block>,
    /// The token that defines it, unless the compiler has made it up.
    pub at: Option<u32>,
}

impl Struct {
    pub fn new(name: Symbol, members: Vec<Member>) -> Self {
        Self { name, members, block: None, at: None }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Block {
    /// None for the blocks between stages, which have no offsets.
    pub packing: Option<Packing>,
    /// Whether the block itself names its packing, which then holds even under HLSL's rules.
    pub names_packing: bool,
    /// Whether a `buffer` declares it.
    pub is_storage: bool,
    /// Whether it stands for data that lies in a heap, and not for a descriptor there.
    pub is_inline: bool,
    /// What references to it promise of their address.
    pub alignment: u32,
}

#[derive(Clone, Debug)]
pub struct Member {
    pub name: Symbol,
    pub ty: TypeId,
    pub precision: Precision,
    pub is_precise: bool,
    pub memory: Memory,
    pub offset: Option<u32>,
    pub align: Option<u32>,
    /// In a heap, the room for each descriptor.
    pub descriptor_size: Option<u32>,
    /// For the members of blocks. It reaches all matrices inside.
    pub row_major: bool,
    pub annotations: Annotations,
    /// Declared once the member is accessed.
    pub needs: Needs,
    pub at: Option<u32>,
}

impl Member {
    pub fn new(name: Symbol, ty: TypeId) -> Self {
        Self {
            name,
            ty,
            precision: Precision::None,
            is_precise: false,
            memory: Memory::empty(),
            offset: None,
            align: None,
            descriptor_size: None,
            row_major: false,
            annotations: Annotations::new(),
            needs: Needs::EMPTY,
            at: None,
        }
    }
}

#[derive(Clone, Copy, Debug)]
struct Compound {
    ty: Type,
    contents: Contents,
    depth: u32,
    leaves: u64,
}

#[derive(Clone, Debug, Default)]
pub struct Types {
    compounds: Vec<Compound>,
    ids: FxHashMap<Type, TypeId>,
    pub structs: Arena<Struct>,
    pub open_lengths: Arena<OpenLength>,
    pub generics: Arena<GenericType>,
    pub spirv: Arena<SpirvType>,
}

impl Types {
    pub fn reserve(&mut self, count: usize) {
        self.compounds.reserve(count);
        self.ids.reserve(count);
    }

    #[inline]
    pub fn get(&self, id: TypeId) -> Type {
        id.numeric().map_or_else(|| self.get_other(id), Type::Numeric)
    }

    fn get_other(&self, id: TypeId) -> Type {
        match (id.as_builtin().map(BuiltinType::shape), self.compound(id)) {
            (Some(Shape::Numeric(numeric)), _) => Type::Numeric(numeric),
            (Some(Shape::Void), _) => Type::Void,
            (Some(Shape::String), _) => Type::String,
            (Some(Shape::Image(image)), _) => Type::Image(image, ImageFormat::Unknown),
            (Some(Shape::Opaque(opaque)), _) => Type::Opaque(opaque),
            (None, Some(&Compound { ty: Type::Array(element, Length::Open(open)), .. })) => {
                Type::Array(element, self.open_lengths[open].settled.unwrap_or(Length::Open(open)))
            }
            (None, compound) => compound.map_or(Type::Error, |compound| compound.ty),
        }
    }

    #[inline]
    fn compound(&self, id: TypeId) -> Option<&Compound> {
        self.compounds.get(id.0.wrapping_sub(TypeId::FIRST_COMPOUND) as usize)
    }

    /// A struct must have its members before this is called for it.
    pub fn intern(&mut self, ty: Type) -> TypeId {
        match ty {
            Type::Error | Type::Array(TypeId::ERROR, _) => return TypeId::ERROR,
            Type::Void => return TypeId::VOID,
            Type::String => return TypeId::STRING,
            Type::Numeric(numeric) => return TypeId::of(numeric),
            Type::Image(image, ImageFormat::Unknown) => return TypeId::builtin(BuiltinType::image(image)),
            Type::Opaque(opaque) => return TypeId::builtin(BuiltinType::opaque(opaque)),
            _ => {}
        }
        if let Some(&known) = self.ids.get(&ty) {
            return known;
        }
        let id = TypeId(TypeId::FIRST_COMPOUND + self.compounds.len() as u32);
        self.compounds.push(self.summarize(ty));
        self.ids.insert(ty, id);
        id
    }

    fn summarize(&self, ty: Type) -> Compound {
        let leaf = |contents| Compound { ty, contents, depth: 0, leaves: 1 };
        match ty {
            Type::Array(element, length) => {
                let (count, contents) = match length {
                    Length::Fixed(count) => (count, Contents::ARRAY),
                    Length::Specialized(_) => (1, Contents::ARRAY | Contents::SPECIALIZED),
                    Length::Runtime | Length::Open(_) => (1, Contents::ARRAY | Contents::UNSIZED),
                };
                let (depth, leaves) = (self.depth(element) + 1, self.leaves(element).saturating_mul(count.into()));
                Compound { ty, contents: contents | self.contents(element), depth, leaves }
            }
            Type::Struct(id) => {
                let kind = self.structs[id].block.map_or(Contents::empty(), |_| Contents::BLOCK);
                let empty = Compound { leaves: 0, ..leaf(Contents::STRUCT | kind) };
                self.structs[id].members.iter().fold(empty, |sum, member| Compound {
                    ty,
                    contents: sum.contents | self.contents(member.ty),
                    depth: sum.depth.max(self.depth(member.ty) + 1),
                    leaves: sum.leaves.saturating_add(self.leaves(member.ty)),
                })
            }
            Type::Generic(id) => {
                let component = self.generics[id].component.map_or(Contents::empty(), Contents::of);
                leaf(match self.generics[id].kind {
                    Generic::Tensor => Contents::HANDLE,
                    Generic::LongVector => Contents::LONG_VECTOR | component,
                    _ => Contents::COOPERATIVE | component,
                })
            }
            Type::Reference(_) => leaf(Contents::REFERENCE),
            Type::Spirv(_) => leaf(Contents::SPIRV),
            _ => leaf(Contents::HANDLE),
        }
    }

    pub fn array(&mut self, element: TypeId, length: Length) -> TypeId {
        self.intern(Type::Array(element, length))
    }

    pub fn generic(&mut self, generic: GenericType) -> TypeId {
        let known = self.generics.iter().find(|(_, known)| **known == generic).map(|(id, _)| id);
        let id = known.unwrap_or_else(|| self.generics.add(generic));
        self.intern(Type::Generic(id))
    }

    pub fn spirv(&mut self, spelled: SpirvType) -> TypeId {
        let known = self.spirv.iter().find(|(_, known)| **known == spelled).map(|(id, _)| id);
        let id = known.unwrap_or_else(|| self.spirv.add(spelled));
        self.intern(Type::Spirv(id))
    }

    pub fn add_struct(&mut self, definition: Struct) -> TypeId {
        let id = self.structs.add(definition);
        self.intern(Type::Struct(id))
    }

    /// The type of a struct, or the error type if it is only declared so far.
    pub fn struct_type(&self, id: StructId) -> TypeId {
        self.ids.get(&Type::Struct(id)).copied().unwrap_or(TypeId::ERROR)
    }

    /// Those of all array types.
    pub fn lengths(&self) -> impl Iterator<Item = Length> {
        let written = self
            .compounds
            .iter()
            .filter_map(|own| if let Type::Array(_, length) = own.ty { Some(length) } else { None });
        written.chain(self.open_lengths.values().iter().filter_map(|own| own.settled))
    }

    pub fn has_reference_to(&self, id: StructId) -> bool {
        self.ids.contains_key(&Type::Reference(id))
    }

    /// The length that an array was declared without, whether or not it is settled by now.
    pub fn open_length(&self, id: TypeId) -> Option<Id<OpenLength>> {
        if let Type::Array(_, Length::Open(open)) = self.compound(id)?.ty { Some(open) } else { None }
    }

    /// Unlike `==`, this sees through a length that was settled late.
    pub fn is_same(&self, a: TypeId, b: TypeId) -> bool {
        a == b || self.get(a) == self.get(b)
    }

    /// The same type under the id that it would have had, had its length been known from the start.
    #[inline]
    pub fn settled(&mut self, id: TypeId) -> TypeId {
        match self.compound(id) {
            Some(Compound { ty: Type::Array(_, Length::Open(_)), .. }) => self.intern(self.get(id)),
            _ => id,
        }
    }

    #[inline]
    pub fn contents(&self, id: TypeId) -> Contents {
        if let Some(numeric) = id.numeric() {
            return Contents::of(numeric.scalar)
                | if numeric.is_matrix() { Contents::MATRIX } else { Contents::empty() };
        }
        self.compound(id).map_or_else(|| self.builtin_contents(id), |compound| compound.contents)
    }

    fn builtin_contents(&self, id: TypeId) -> Contents {
        match self.get(id) {
            Type::Opaque(opaque) => match opaque.row().kind {
                catalog::OpaqueKind::Object => Contents::OBJECT,
                catalog::OpaqueKind::AtomicCounter => Contents::HANDLE | Contents::ATOMIC_COUNTER,
                _ => Contents::HANDLE,
            },
            Type::Image(..) => Contents::HANDLE,
            Type::Error => Contents::ERROR,
            _ => Contents::empty(),
        }
    }

    /// How deeply arrays and structs nest in the type.
    pub fn depth(&self, id: TypeId) -> u32 {
        self.compound(id).map_or(0, |compound| compound.depth)
    }

    /// How many vectors, matrices and other such parts a value of the type has. Saturates.
    pub fn leaves(&self, id: TypeId) -> u64 {
        self.compound(id).map_or(1, |compound| compound.leaves)
    }

    /// The type inside all of an array's dimensions.
    pub fn innermost(&self, mut id: TypeId) -> TypeId {
        while let Some(&Compound { ty: Type::Array(element, _), .. }) = self.compound(id) {
            id = element;
        }
        id
    }

    /// The same dimensions around another type.
    pub fn with_innermost(&mut self, id: TypeId, inner: TypeId) -> TypeId {
        match self.compound(id) {
            Some(&Compound { ty: Type::Array(element, length), .. }) => {
                let element = self.with_innermost(element, inner);
                self.array(element, length)
            }
            _ => inner,
        }
    }

    pub fn is_array(&self, id: TypeId) -> bool {
        matches!(self.compound(id), Some(Compound { ty: Type::Array(..), .. }))
    }

    pub fn as_struct(&self, id: TypeId) -> Option<&Struct> {
        let Type::Struct(id) = self.compound(id)?.ty else { return None };
        Some(&self.structs[id])
    }

    pub fn as_generic(&self, id: TypeId) -> Option<&GenericType> {
        let Type::Generic(id) = self.compound(id)?.ty else { return None };
        Some(&self.generics[id])
    }

    /// The scalar of a scalar, vector or matrix of any kind.
    #[inline]
    pub fn component(&self, id: TypeId) -> Option<Scalar> {
        id.numeric().map(|numeric| numeric.scalar).or_else(|| self.as_generic(id)?.component)
    }

    /// The same shape with another scalar.
    #[inline]
    pub fn with_component(&mut self, id: TypeId, scalar: Scalar) -> TypeId {
        id.numeric().map_or_else(|| self.generic_with(id, scalar), |numeric| TypeId::of(numeric.with(scalar)))
    }

    #[inline(never)]
    fn generic_with(&mut self, id: TypeId, scalar: Scalar) -> TypeId {
        let generic = self.as_generic(id).map(|generic| GenericType { component: Some(scalar), ..generic.clone() });
        generic.map_or(TypeId::ERROR, |generic| self.generic(generic))
    }

    /// The type of a composite's part. Only a struct cares about the index.
    pub fn part(&self, id: TypeId, index: u32) -> TypeId {
        match self.get(id) {
            Type::Numeric(numeric) if numeric.is_matrix() => TypeId::vector(numeric.scalar, numeric.rows),
            Type::Array(element, _) => element,
            Type::Struct(id) => self.structs[id].members.get(index as usize).map_or(TypeId::ERROR, |member| member.ty),
            _ => self.component(id).map_or(TypeId::ERROR, TypeId::scalar),
        }
    }

    /// How many parts a composite has, if that is fixed.
    pub fn part_count(&self, id: TypeId) -> Option<u32> {
        match self.get(id) {
            Type::Numeric(numeric) => Some(if numeric.is_matrix() { numeric.columns } else { numeric.rows }.into()),
            Type::Array(_, Length::Fixed(count)) => Some(count),
            Type::Struct(id) => Some(self.structs[id].members.len() as u32),
            _ => None,
        }
    }
}
