//! Readable names for ids: their `OpName`s, and descriptions of types and scalar constants.

use std::borrow::Cow;

use rustc_hash::{FxHashMap, FxHashSet};
use spirv::{Op, StorageClass};

use super::numbers::NumberType;

/// Names of nested types are built from each other, and would otherwise grow with the depth.
const LONGEST_NAME: usize = 100;

#[derive(Default)]
pub struct IdNames {
    names: FxHashMap<u32, String>,
    taken: FxHashSet<String>,
    numbers: FxHashMap<u32, NumberType>,
}

impl IdNames {
    pub fn collect<'a>(instructions: impl Iterator<Item = (u32, &'a [u32])>) -> Self {
        let mut names = Self::default();
        for (opcode, operands) in instructions.take_while(|&(opcode, _)| opcode != Op::Function as u32) {
            if let Some((id, name)) = Op::from_u32(opcode).and_then(|op| names.describe(op, operands)) {
                names.add(id, &name);
            }
        }
        names
    }

    pub fn get(&self, id: u32) -> Cow<'_, str> {
        self.names.get(&id).map_or_else(|| id.to_string().into(), Cow::from)
    }

    fn describe(&mut self, op: Op, operands: &[u32]) -> Option<(u32, String)> {
        if let (Some(number), Some(&id)) = (NumberType::declared_by(op, operands), operands.first()) {
            self.numbers.insert(id, number);
            return Some((id, number.name()));
        }
        Some(match (op, operands) {
            (Op::Name, &[id, ..]) => (id, super::string(&operands[1..]).0),
            (Op::TypeVoid, &[id]) => (id, "void".to_owned()),
            (Op::TypeBool, &[id]) => (id, "bool".to_owned()),
            (Op::TypeVector, &[id, part, count]) => (id, format!("v{count}{}", self.get(part))),
            (Op::TypeMatrix, &[id, part, count]) => (id, format!("mat{count}{}", self.get(part))),
            (Op::TypeArray, &[id, part, count]) => (id, format!("_arr_{}_{}", self.get(part), self.get(count))),
            (Op::TypeRuntimeArray, &[id, part]) => (id, format!("_runtimearr_{}", self.get(part))),
            (Op::TypePointer, &[id, class, pointee]) => {
                (id, format!("_ptr_{:?}_{}", StorageClass::from_u32(class)?, self.get(pointee)))
            }
            (Op::ConstantTrue, &[_, id]) => (id, "true".to_owned()),
            (Op::ConstantFalse, &[_, id]) => (id, "false".to_owned()),
            (Op::Constant, &[ty, id, ref words @ ..]) => {
                let value = words.iter().rfold(0, |value, &word| value << 32 | u64::from(word));
                (id, format!("{}_{}", self.get(ty), self.numbers.get(&ty)?.text(value).replace('-', "n")))
            }
            _ => return None,
        })
    }

    fn add(&mut self, id: u32, wanted: &str) {
        if self.names.contains_key(&id) {
            return;
        }
        let clean = |c: char| if c.is_ascii_alphanumeric() { c } else { '_' };
        let mut name: String = wanted.chars().take(LONGEST_NAME).map(clean).collect();
        if name.bytes().all(|byte| byte.is_ascii_digit()) {
            name.insert(0, '_');
        }
        while !self.taken.insert(name.clone()) {
            name = format!("{name}_{id}");
        }
        self.names.insert(id, name);
    }
}
