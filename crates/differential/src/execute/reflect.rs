//! Finds every scalar in the blocks of a module. The reference's module is the one that is read, so a layout of
//! ours that differs shows as wrong values.

use std::collections::HashMap;

use anyhow::{Context, Result, anyhow, bail};
use device::BufferKind;
use rspirv::dr::{Instruction, Module, Operand};
use spirv::{Decoration, Op, StorageClass, Word};

use crate::program::Member;

/// The number of elements that a runtime array is given.
const RUNTIME_LENGTH: usize = 3;

pub enum Block {
    /// With the contents of each element of the array, or of the one buffer.
    Bound {
        binding: u32,
        kind: BufferKind,
        elements: Vec<Contents>,
    },
    Pushed(Contents),
}

#[derive(Default)]
pub struct Contents {
    pub size: usize,
    pub leaves: Vec<Leaf>,
}

pub struct Leaf {
    /// As GLSL would name it.
    pub path: String,
    pub offset: usize,
    pub size: usize,
    pub kind: LeafKind,
}

pub enum LeafKind {
    Bool,
    Integer,
    Float,
    /// With what it points to.
    Reference(Contents),
}

pub fn blocks(words: &[u32]) -> Result<Vec<Block>> {
    let module = rspirv::dr::load_words(words).map_err(|error| anyhow!("cannot parse a module: {error}"))?;
    let definitions = module.types_global_values.iter().filter_map(|it| Some((it.result_id?, it))).collect();
    let reader = Reader { module: &module, definitions };
    let variables = module.types_global_values.iter().filter(|it| it.class.opcode == Op::Variable);
    variables.filter_map(|variable| reader.block(variable).transpose()).collect()
}

struct Reader<'a> {
    module: &'a Module,
    definitions: HashMap<Word, &'a Instruction>,
}

/// A part of a block, with what its member's decorations say about all inside it.
#[derive(Clone, Default)]
struct Position {
    path: String,
    offset: usize,
    is_bool: bool,
    column_stride: usize,
    /// Set inside a row-major matrix, whose columns have gaps.
    component_stride: Option<usize>,
}

impl Position {
    fn element(&self, index: usize, stride: usize) -> Self {
        Self { path: format!("{}[{index}]", self.path), offset: self.offset + index * stride, ..self.clone() }
    }
}

impl<'a> Reader<'a> {
    fn block(&self, variable: &Instruction) -> Result<Option<Block>> {
        let pointer = self.definitions[&variable.result_type.context("a variable has no type")?];
        let ty = self.operand(pointer, 1);
        let class = variable.operands[0].unwrap_storage_class();
        if class == StorageClass::PushConstant {
            return Ok(Some(Block::Pushed(self.contents(ty, "push")?)));
        }
        let Some(binding) = self.decoration(variable, None, Decoration::Binding) else { return Ok(None) };
        let (ty, count) =
            if ty.class.opcode == Op::TypeArray { (self.operand(ty, 0), self.length(ty)) } else { (ty, 1) };
        let is_uniform = class == StorageClass::Uniform && self.decoration(ty, None, Decoration::Block).is_some();
        let kind = if is_uniform { BufferKind::Uniform } else { BufferKind::Storage };
        let elements = (0..count).map(|index| self.contents(ty, &format!("binding{binding}[{index}]")));
        Ok(Some(Block::Bound { binding: binding as u32, kind, elements: elements.collect::<Result<_>>()? }))
    }

    fn contents(&self, ty: &Instruction, path: &str) -> Result<Contents> {
        let mut contents = Contents::default();
        self.walk(ty, Position { path: path.to_owned(), ..Position::default() }, &mut contents)?;
        Ok(contents)
    }

    fn walk(&self, ty: &Instruction, at: Position, contents: &mut Contents) -> Result<()> {
        let (count, stride) = match ty.class.opcode {
            Op::TypeStruct => {
                let mut members = 0..ty.operands.len();
                return members.try_for_each(|it| self.walk(self.operand(ty, it), self.member(ty, it, &at)?, contents));
            }
            Op::TypeArray | Op::TypeRuntimeArray => {
                (self.length(ty), self.decoration(ty, None, Decoration::ArrayStride).context("no array stride")?)
            }
            Op::TypeMatrix if at.component_stride.is_some() => (literal(ty, 1), self.scalar_size(ty)),
            Op::TypeMatrix => (literal(ty, 1), at.column_stride),
            Op::TypeVector => (literal(ty, 1), at.component_stride.unwrap_or(self.scalar_size(ty))),
            _ => return self.leaf(ty, at, contents),
        };
        if ty.class.opcode == Op::TypeRuntimeArray {
            // `length()` counts whole strides.
            contents.size = at.offset + count * stride;
        }
        (0..count).try_for_each(|index| self.walk(self.operand(ty, 0), at.element(index, stride), contents))
    }

    fn leaf(&self, ty: &Instruction, at: Position, contents: &mut Contents) -> Result<()> {
        let (kind, size) = match ty.class.opcode {
            Op::TypeInt if at.is_bool => (LeafKind::Bool, self.scalar_size(ty)),
            Op::TypeInt => (LeafKind::Integer, self.scalar_size(ty)),
            Op::TypeFloat => (LeafKind::Float, self.scalar_size(ty)),
            Op::TypePointer => (LeafKind::Reference(self.contents(self.operand(ty, 1), &at.path)?), size_of::<u64>()),
            other => bail!("a block holds an Op{other:?}"),
        };
        contents.size = contents.size.max(at.offset + size);
        contents.leaves.push(Leaf { path: at.path, offset: at.offset, size, kind });
        Ok(())
    }

    fn member(&self, ty: &Instruction, index: usize, outer: &Position) -> Result<Position> {
        let decoration = |decoration| self.decoration(ty, Some(index), decoration);
        let name = about(&self.module.debug_names, ty, Some(index)).find_map(|operands| operands.first());
        let name = name.context("a member has no name")?.unwrap_literal_string();
        let stride = decoration(Decoration::MatrixStride);
        Ok(Position {
            path: format!("{}.{name}", outer.path),
            offset: outer.offset + decoration(Decoration::Offset).context("a member has no offset")?,
            is_bool: name.starts_with(Member::BOOL_PREFIX),
            column_stride: stride.unwrap_or(0),
            component_stride: decoration(Decoration::RowMajor).and(stride),
        })
    }

    /// The decoration's number, or 0 if it takes none.
    fn decoration(&self, target: &Instruction, member: Option<usize>, wanted: Decoration) -> Option<usize> {
        let operands =
            about(&self.module.annotations, target, member).find(|it| it[0] == Operand::Decoration(wanted))?;
        Some(operands.get(1).map_or(0, |number| number.unwrap_literal_bit32() as usize))
    }

    fn operand(&self, instruction: &Instruction, index: usize) -> &'a Instruction {
        self.definitions[&instruction.operands[index].unwrap_id_ref()]
    }

    fn length(&self, array: &Instruction) -> usize {
        if array.class.opcode == Op::TypeRuntimeArray { RUNTIME_LENGTH } else { literal(self.operand(array, 1), 0) }
    }

    fn scalar_size(&self, ty: &Instruction) -> usize {
        match ty.class.opcode {
            Op::TypeMatrix | Op::TypeVector => self.scalar_size(self.operand(ty, 0)),
            _ => literal(ty, 0) / 8,
        }
    }
}

fn literal(instruction: &Instruction, index: usize) -> usize {
    instruction.operands[index].unwrap_literal_bit32() as usize
}

/// The remaining operands of the names or decorations that are about a definition, or about one member of it.
fn about<'a>(
    notes: &'a [Instruction],
    target: &Instruction,
    member: Option<usize>,
) -> impl Iterator<Item = &'a [Operand]> {
    let member = member.map(|index| Operand::LiteralBit32(index as u32));
    let prefix: Vec<Operand> = target.result_id.map(Operand::IdRef).into_iter().chain(member).collect();
    notes.iter().filter_map(move |note| note.operands.strip_prefix(&prefix[..]))
}
