//! The types of a generated shader.

use catalog::{Numeric, Scalar};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Type {
    Void,
    Numeric(Numeric),
    Array(Box<Type>, Length),
    Struct(RecordId),
    /// The instance of a block, or what a reference points to.
    Block(RecordId),
    Reference(RecordId),
}

/// Every array has at least [`Length::LEAST`] elements.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Length {
    Fixed(u8),
    /// The text of a specialization constant, or of an expression on one.
    Specialized(String),
    Runtime,
}

impl Length {
    pub const LEAST: u8 = 2;

    /// How many elements are sure to exist.
    pub fn known(&self) -> u8 {
        if let Self::Fixed(length) = *self { length } else { Self::LEAST }
    }
}

impl Type {
    pub const BOOL: Self = Self::scalar(Scalar::Bool);
    pub const INT: Self = Self::scalar(Scalar::I32);
    pub const UINT: Self = Self::scalar(Scalar::U32);

    pub const fn scalar(scalar: Scalar) -> Self {
        Self::vector(scalar, 1)
    }

    pub const fn vector(scalar: Scalar, rows: u8) -> Self {
        Self::Numeric(Numeric::vector(scalar, rows))
    }

    pub fn array(self, length: Length) -> Self {
        Self::Array(Box::new(self), length)
    }

    pub fn numeric(&self) -> Option<Numeric> {
        if let Self::Numeric(numeric) = *self { Some(numeric) } else { None }
    }

    /// The type without its array dimensions.
    pub fn innermost(&self) -> &Self {
        if let Self::Array(element, _) = self { element.innermost() } else { self }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RecordId(usize);

/// The members of a struct or block.
#[derive(Clone)]
pub struct Record {
    pub name: String,
    pub members: Vec<Member>,
}

impl Record {
    /// For the block of a reference: the read-only variable that holds a valid address for it.
    pub fn address_name(&self) -> String {
        format!("to{}", self.name)
    }
}

#[derive(Clone)]
pub struct Member {
    pub qualifiers: String,
    pub ty: Type,
    pub name: String,
}

impl Member {
    /// Starts the name of each member of booleans, which SPIR-V cannot tell from integers in a block.
    pub const BOOL_PREFIX: &str = "flag";
}

#[derive(Clone, Default)]
pub struct Records(Vec<Record>);

impl Records {
    pub fn add(&mut self, record: Record) -> RecordId {
        self.0.push(record);
        RecordId(self.0.len() - 1)
    }

    /// Whether the type or any part of it passes the test. It does not look behind references.
    pub fn any_part(&self, ty: &Type, test: &impl Fn(&Type) -> bool) -> bool {
        test(ty)
            || match ty {
                Type::Array(element, _) => self.any_part(element, test),
                Type::Struct(id) | Type::Block(id) => self[*id].members.iter().any(|it| self.any_part(&it.ty, test)),
                _ => false,
            }
    }

    pub fn holds_reference(&self, ty: &Type) -> bool {
        self.any_part(ty, &|part| matches!(part, Type::Reference(_)))
    }

    /// The number of scalars and references in the type.
    pub fn components(&self, ty: &Type) -> u32 {
        match ty {
            Type::Void => 0,
            Type::Numeric(numeric) => numeric.components(),
            Type::Array(element, length) => self.components(element) * u32::from(length.known()),
            Type::Struct(id) | Type::Block(id) => self[*id].members.iter().map(|it| self.components(&it.ty)).sum(),
            Type::Reference(_) => 1,
        }
    }

    pub fn name(&self, ty: &Type) -> String {
        let (base, dimensions) = self.base_and_dimensions(ty);
        base + &dimensions
    }

    /// As in `float name[2]`.
    pub fn declarator(&self, ty: &Type, name: &str) -> String {
        let (base, dimensions) = self.base_and_dimensions(ty);
        format!("{base} {name}{dimensions}")
    }

    fn base_and_dimensions(&self, ty: &Type) -> (String, String) {
        match ty {
            Type::Void => ("void".to_owned(), String::new()),
            Type::Numeric(numeric) => (numeric.to_string(), String::new()),
            Type::Struct(id) | Type::Block(id) | Type::Reference(id) => (self[*id].name.clone(), String::new()),
            Type::Array(element, length) => {
                let (base, inner) = self.base_and_dimensions(element);
                match length {
                    Length::Fixed(length) => (base, format!("[{length}]{inner}")),
                    Length::Specialized(length) => (base, format!("[{length}]{inner}")),
                    Length::Runtime => (base, format!("[]{inner}")),
                }
            }
        }
    }
}

impl std::ops::Index<RecordId> for Records {
    type Output = Record;

    fn index(&self, id: RecordId) -> &Record {
        &self.0[id.0]
    }
}

impl std::ops::IndexMut<RecordId> for Records {
    fn index_mut(&mut self, id: RecordId) -> &mut Record {
        &mut self.0[id.0]
    }
}
