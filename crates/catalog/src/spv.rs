//! SPIR-V's enumerations as open sets of numbers, since shaders and new extensions name values
//! that the `spirv` crate lacks.

use crate::table::Row;
use crate::{Run, SpirvVersion, Text};

pub use crate::generated::named::*;

macro_rules! open_enums {
    ($($name:ident),*) => {$(
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        pub struct $name(pub u32);

        impl From<spirv::$name> for $name {
            fn from(known: spirv::$name) -> Self {
                Self(known as u32)
            }
        }

        impl PartialEq<spirv::$name> for $name {
            fn eq(&self, known: &spirv::$name) -> bool {
                self.0 == *known as u32
            }
        }
    )*};
}

open_enums!(BuiltIn, Capability, Decoration, ExecutionMode, Op, StorageClass);

/// The name that the tables give to a value of an enumeration, such as `Op` or `Capability`.
pub fn added_name(kind: &str, number: u32) -> Option<&'static str> {
    let prefix = format!("{kind} {number} ");
    crate::generated::ADDED_NAMES.lines().find_map(|line| line.strip_prefix(&prefix))
}

/// The reverse of [`added_name`].
pub fn added_number(kind: &str, name: &str) -> Option<u32> {
    let number =
        |line: &str| line.strip_prefix(kind)?.strip_suffix(name)?.strip_prefix(' ')?.strip_suffix(' ')?.parse().ok();
    crate::generated::ADDED_NAMES.lines().find_map(number)
}

/// A SPIR-V extension, to be declared unless the target's version has absorbed it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct SpirvExtension {
    pub name: Text,
    pub core_since: Option<SpirvVersion>,
}

/// Something that a module must declare in order to use a feature.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Need {
    Capability(Capability),
    Extension(SpirvExtension),
    Mode(ExecutionMode),
}

pub type Needs = Run<Need>;

#[derive(Clone, Copy, Debug)]
pub(crate) struct CapabilityRow {
    pub capability: Capability,
    pub needs: Needs,
}

impl Capability {
    /// What declaring this capability needs in turn.
    pub fn needs(self) -> Needs {
        let table = CapabilityRow::table();
        table.binary_search_by_key(&self, |row| row.capability).map_or(Needs::EMPTY, |index| table[index].needs)
    }
}
