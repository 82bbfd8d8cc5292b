//! Interned constants, including specialization constants and expressions over them.

use std::hash::{Hash, Hasher};

use catalog::Scalar;
use hashbrown::HashTable;
use rustc_hash::{FxHashMap, FxHasher};
use source::{Arena, Id, List, Pool, Symbol};

use crate::{TypeId, Value};

pub type ConstId = Id<Constant>;

#[derive(Clone, Copy, Debug)]
pub struct Constant {
    pub ty: TypeId,
    pub kind: ConstantKind,
    /// For whatever specialization can change, the value that it has otherwise.
    pub default: Option<ConstId>,
}

#[derive(Clone, Copy, Debug)]
pub enum ConstantKind {
    /// A scalar, vector or matrix, column by column. An integer is zero-extended, and a float is an `f64`.
    Numeric(List<u64>),
    /// Any other composite; and a vector or matrix with a part that can be specialized.
    Composite(List<Value>),
    Null,
    Undefined,
    /// The bytes of a string, one to a number.
    String(List<u64>),
    /// `layout(constant_id = ...)`.
    Parameter {
        id: u32,
        name: Symbol,
    },
    Operation(spirv::Op, List<Value>),
}

#[derive(Clone, Debug, Default)]
pub struct Constants {
    all: Arena<Constant>,
    numbers: Pool<u64>,
    values: Pool<Value>,
    table: HashTable<(u64, ConstId)>,
    /// Most constants are scalars, which have a quicker table of their own.
    scalars: FxHashMap<(TypeId, u64), ConstId>,
}

/// What makes two constants of one type equal.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Key<'a> {
    Numeric(&'a [u64]),
    Composite(&'a [Value]),
    Null,
    Undefined,
    String(&'a [u64]),
    Parameter(u32, Symbol),
    Operation(spirv::Op, &'a [Value]),
}

impl Constants {
    pub fn reserve(&mut self, count: usize) {
        self.scalars.reserve(count);
        self.all.reserve(count);
        self.numbers.reserve(count);
    }

    pub fn iter(&self) -> impl Iterator<Item = (ConstId, &Constant)> {
        self.all.iter()
    }

    pub fn count(&self) -> usize {
        self.all.len()
    }

    fn key(&self, id: ConstId) -> Key<'_> {
        match self.all[id].kind {
            ConstantKind::Numeric(list) => Key::Numeric(&self.numbers[list]),
            ConstantKind::Composite(list) => Key::Composite(&self.values[list]),
            ConstantKind::Null => Key::Null,
            ConstantKind::Undefined => Key::Undefined,
            ConstantKind::String(list) => Key::String(&self.numbers[list]),
            ConstantKind::Parameter { id, name } => Key::Parameter(id, name),
            ConstantKind::Operation(op, list) => Key::Operation(op, &self.values[list]),
        }
    }

    fn intern(&mut self, ty: TypeId, key: Key, default: Option<ConstId>) -> ConstId {
        let mut hasher = FxHasher::default();
        (ty, key).hash(&mut hasher);
        let hash = hasher.finish();
        let is_equal = |&(known, id): &(u64, ConstId)| known == hash && self.all[id].ty == ty && self.key(id) == key;
        if let Some(&(_, id)) = self.table.find(hash, is_equal) {
            return id;
        }
        let kind = match key {
            Key::Numeric(numbers) => ConstantKind::Numeric(self.numbers.add(numbers)),
            Key::Composite(parts) => ConstantKind::Composite(self.values.add(parts)),
            Key::Null => ConstantKind::Null,
            Key::Undefined => ConstantKind::Undefined,
            Key::String(bytes) => ConstantKind::String(self.numbers.add(bytes)),
            Key::Parameter(id, name) => ConstantKind::Parameter { id, name },
            Key::Operation(op, operands) => ConstantKind::Operation(op, self.values.add(operands)),
        };
        let id = self.all.add(Constant { ty, kind, default });
        self.table.insert_unique(hash, (hash, id), |entry| entry.0);
        id
    }

    pub fn numeric(&mut self, ty: TypeId, components: &[u64]) -> ConstId {
        match *components {
            [bits] => self.single(ty, bits),
            _ => self.intern(ty, Key::Numeric(components), None),
        }
    }

    pub fn scalar(&mut self, scalar: Scalar, bits: u64) -> ConstId {
        self.single(TypeId::scalar(scalar), bits)
    }

    fn single(&mut self, ty: TypeId, bits: u64) -> ConstId {
        if let Some(&known) = self.scalars.get(&(ty, bits)) {
            return known;
        }
        let id = self.all.add(Constant { ty, kind: ConstantKind::Numeric(self.numbers.add(&[bits])), default: None });
        self.scalars.insert((ty, bits), id);
        id
    }

    pub fn uint(&mut self, value: u32) -> ConstId {
        self.scalar(Scalar::U32, value.into())
    }

    pub fn int(&mut self, value: i32) -> ConstId {
        self.scalar(Scalar::I32, (value as u32).into())
    }

    /// `value` in any scalar type.
    pub fn small(&mut self, scalar: Scalar, value: u8) -> ConstId {
        self.scalar(scalar, if scalar.is_float() { f64::from(value).to_bits() } else { value.into() })
    }

    /// All zeros.
    pub fn null(&mut self, ty: TypeId) -> ConstId {
        match ty.numeric() {
            Some(numeric) => self.numeric(ty, &[0; 16][..numeric.components() as usize]),
            None => self.zeroed(ty),
        }
    }

    /// All zeros, in the form that can initialize any memory.
    pub fn zeroed(&mut self, ty: TypeId) -> ConstId {
        self.intern(ty, Key::Null, None)
    }

    pub fn undefined(&mut self, ty: TypeId) -> ConstId {
        self.intern(ty, Key::Undefined, None)
    }

    pub fn string(&mut self, bytes: &[u8]) -> ConstId {
        self.data(TypeId::STRING, bytes)
    }

    /// A string, or an array of bytes that holds text.
    pub fn data(&mut self, ty: TypeId, bytes: &[u8]) -> ConstId {
        let numbers: Vec<u64> = bytes.iter().map(|&byte| byte.into()).collect();
        self.intern(ty, Key::String(&numbers), None)
    }

    pub fn parameter(&mut self, id: u32, name: Symbol, default: ConstId) -> ConstId {
        self.intern(self.all[default].ty, Key::Parameter(id, name), Some(default))
    }

    pub(crate) fn composite(&mut self, ty: TypeId, parts: &[Value], default: Option<ConstId>) -> ConstId {
        self.intern(ty, Key::Composite(parts), default)
    }

    pub(crate) fn operation(&mut self, op: spirv::Op, operands: &[Value], default: ConstId) -> ConstId {
        self.intern(self.all[default].ty, Key::Operation(op, operands), Some(default))
    }

    /// A `uint` that the device derives from a type, when it specializes the module.
    pub fn device_constant(&mut self, op: spirv::Op, ty: TypeId) -> ConstId {
        let default = self.uint(1);
        self.operation(op, &[Value::Type(ty)], default)
    }

    pub fn is_specializable(&self, id: ConstId) -> bool {
        self.all[id].default.is_some()
    }

    /// Makes a constant its default for good. It then has the value of another constant, but not its id.
    pub fn freeze(&mut self, id: ConstId) {
        self.all[id] = self.all[self.or_default(id)];
    }

    /// The value of an integer, or its default if it can be specialized.
    pub fn default_integer(&self, id: ConstId) -> Option<i64> {
        self.integer(self.or_default(id))
    }

    pub fn or_default(&self, id: ConstId) -> ConstId {
        self.all[id].default.unwrap_or(id)
    }

    /// The components of a scalar, vector or matrix whose value is known.
    pub fn components(&self, id: ConstId) -> Option<&[u64]> {
        let ConstantKind::Numeric(list) = self.all[id].kind else { return None };
        Some(&self.numbers[list])
    }

    /// The value of an integer or Boolean scalar, if it is known.
    #[inline]
    pub fn integer(&self, id: ConstId) -> Option<i64> {
        let scalar = self.all[id].ty.as_scalar().filter(|scalar| !scalar.is_float())?;
        Some(extend(self.components(id)?[0], scalar))
    }

    pub fn bytes(&self, id: ConstId) -> Option<Vec<u8>> {
        let ConstantKind::String(list) = self.all[id].kind else { return None };
        Some(self.numbers[list].iter().map(|&byte| byte as u8).collect())
    }
}

/// An integer's value, from its bits.
pub(crate) fn extend(bits: u64, scalar: Scalar) -> i64 {
    if scalar.is_signed() { sign_extend(bits, scalar.bits()) } else { bits as i64 }
}

pub(crate) fn sign_extend(bits: u64, width: u32) -> i64 {
    (bits << (64 - width)) as i64 >> (64 - width)
}

impl std::ops::Index<ConstId> for Constants {
    type Output = Constant;

    fn index(&self, id: ConstId) -> &Constant {
        &self.all[id]
    }
}

impl std::ops::Index<List<Value>> for Constants {
    type Output = [Value];

    fn index(&self, list: List<Value>) -> &[Value] {
        &self.values[list]
    }
}

/// A string as SPIR-V holds it: four bytes to a word, with a zero at the end.
#[inline]
pub fn string_words(text: &[u8]) -> impl Iterator<Item = u32> {
    let (whole, rest) = text.as_chunks();
    let last = rest.iter().rev().fold(0, |word, &byte| word << 8 | u32::from(byte));
    whole.iter().map(|&bytes| u32::from_le_bytes(bytes)).chain(std::iter::once(last))
}
