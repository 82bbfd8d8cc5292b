//! Constants. This is where floats are rounded to their type.

use catalog::{Generic, Numeric, Scalar};
use ir::{ConstId, ConstantKind, Contents, ModuleFeatures, TypeId, Value};
use spirv::{Capability, Decoration, Op};

use super::Declarations;

impl Declarations<'_> {
    #[inline]
    pub fn constant(&mut self, id: ConstId) -> u32 {
        if self.constant_ids[id.index()] == 0 {
            self.declare_with_operands(id);
        }
        self.constant_ids[id.index()]
    }

    pub fn uint(&mut self, value: u32) -> u32 {
        self.scalar(Scalar::U32, value.into())
    }

    pub fn int(&mut self, value: u32) -> u32 {
        self.scalar(Scalar::I32, value.into())
    }

    /// An expression over specialization constants can be a chain of any length, so this does not recurse.
    #[inline(never)]
    fn declare_with_operands(&mut self, root: ConstId) {
        let constants = &self.module.constants;
        if let Some((numeric, components)) = constants[root].ty.numeric().zip(constants.components(root)) {
            self.constant_ids[root.index()] = self.numeric_constant(numeric, components);
            return;
        }
        let (mut current, mut waiting) = (Some(root), Vec::new());
        while let Some(id) = current {
            let operands = match constants[id].kind {
                ConstantKind::Composite(operands) | ConstantKind::Operation(_, operands) => &constants[operands],
                _ => &[],
            };
            let is_missing = |operand: &ConstId| self.constant_ids[operand.index()] == 0;
            let mut missing =
                operands.iter().rev().filter_map(|operand| operand.as_const()).filter(is_missing).peekable();
            if missing.peek().is_some() {
                waiting.push(id);
                waiting.extend(missing);
            } else if is_missing(&id) {
                self.constant_ids[id.index()] = self.declare_constant(id, operands);
            }
            current = waiting.pop();
        }
    }

    fn declare_constant(&mut self, constant: ConstId, operands: &[Value]) -> u32 {
        let constants = &self.module.constants;
        let (ty, known) = (constants[constant].ty, constants.components(constants.or_default(constant)));
        if let (ConstantKind::Operation(Op::ConstantSizeOfEXT, _), &[Value::Type(resource)]) =
            (constants[constant].kind, operands)
        {
            let descriptor = self.descriptor(resource);
            return self.define(Op::ConstantSizeOfEXT, ty, &[descriptor]);
        }
        let words: smallvec::SmallVec<[u32; 8]> = operands.iter().map(|&operand| self.outer_value(operand)).collect();
        match (constants[constant].kind, ty.numeric().zip(known)) {
            (ConstantKind::Numeric(_), Some((numeric, components))) => self.numeric_constant(numeric, components),
            (ConstantKind::Parameter { id: spec_id, name }, Some((numeric, components))) => {
                let ops = [Op::SpecConstant, Op::SpecConstantFalse, Op::SpecConstantTrue];
                let id = self.literal(ops, numeric.scalar, encode(numeric.scalar, components[0]));
                self.decorate(id, Decoration::SpecId, &[spec_id]);
                self.name(id, name);
                id
            }
            (ConstantKind::Composite(_), _) => self.composite(ty, &words, constants.is_specializable(constant)),
            (ConstantKind::Operation(op, _), _) => {
                self.define(Op::SpecConstantOp, ty, &[&[op as u32], &words[..]].concat())
            }
            (ConstantKind::String(_), _) if ty != TypeId::STRING => {
                let bytes = constants.bytes(constant).unwrap_or_default();
                let words: Vec<u32> = ir::string_words(&bytes).take(bytes.len().div_ceil(4)).collect();
                self.define(catalog::spv::OpConstantDataKHR, ty, &words)
            }
            (ConstantKind::String(_), _) => {
                let id = self.new_id();
                let bytes = constants.bytes(constant).unwrap_or_default();
                self.strings.add_with_text(
                    Op::String,
                    &[id],
                    bytes.split(|&byte| byte == 0).next().unwrap_or_default(),
                );
                id
            }
            (ConstantKind::Null, _) => self.define(Op::ConstantNull, ty, &[]),
            _ => self.undefined(ty),
        }
    }

    pub fn undefined(&mut self, ty: TypeId) -> u32 {
        self.define(Op::Undef, ty, &[])
    }

    fn define(&mut self, op: impl Into<catalog::spv::Op>, ty: TypeId, operands: &[u32]) -> u32 {
        let (type_id, id) = (self.ty(ty), self.new_id());
        self.section.add_with_tail(op, &[type_id, id], operands);
        let contents = self.module.types.contents(ty);
        if contents.intersects(Contents::NARROW) {
            self.requirements.arithmetic(contents);
        }
        id
    }

    pub fn numeric_constant(&mut self, numeric: Numeric, components: &[u64]) -> u32 {
        if numeric.is_scalar() {
            return self.scalar(numeric.scalar, components[0]);
        }
        let part = Numeric::vector(numeric.scalar, if numeric.is_matrix() { numeric.rows } else { 1 });
        let (mut parts, chunks) = ([0; 4], components.chunks(part.rows.into()));
        let count = chunks.len();
        parts.iter_mut().zip(chunks).for_each(|(id, chunk)| *id = self.numeric_constant(part, chunk));
        self.composite(TypeId::of(numeric), &parts[..count], false)
    }

    fn scalar(&mut self, scalar: Scalar, value: u64) -> u32 {
        let bits = encode(scalar, value);
        if let Some(&id) = self.scalar_ids.get(&(scalar as u32, bits)) {
            return id;
        }
        let id = self.literal([Op::Constant, Op::ConstantFalse, Op::ConstantTrue], scalar, bits);
        self.scalar_ids.insert((scalar as u32, bits), id);
        id
    }

    fn literal(&mut self, [number, no, yes]: [Op; 3], scalar: Scalar, bits: u64) -> u32 {
        let (ty, words) = (TypeId::scalar(scalar), [bits as u32, (bits >> 32) as u32]);
        match scalar {
            Scalar::Bool => self.define(if bits == 0 { no } else { yes }, ty, &[]),
            _ => self.define(number, ty, &words[..scalar.bits().div_ceil(32) as usize]),
        }
    }

    fn composite(&mut self, ty: TypeId, parts: &[u32], is_specializable: bool) -> u32 {
        let (op, parts) = match (self.replication(ty, parts), is_specializable) {
            (Replication::Listed(1), false) => (Op::ConstantComposite, parts),
            (Replication::Listed(count), false) => (Op::ConstantComposite, &parts.repeat(count)[..]),
            (Replication::Listed(count), true) => (Op::SpecConstantComposite, &parts.repeat(count)[..]),
            (Replication::Instruction, false) => (Op::ConstantCompositeReplicateEXT, &parts[..1]),
            (Replication::Instruction, true) => (Op::SpecConstantCompositeReplicateEXT, &parts[..1]),
        };
        self.define(op, ty, parts)
    }

    /// How to build a composite from `parts`, of which a single one stands for all of a long vector.
    pub fn replication(&mut self, ty: TypeId, parts: &[u32]) -> Replication {
        let generic = self.module.types.as_generic(ty);
        let is_uniform = parts.iter().all(|part| *part == parts[0]);
        let is_wanted = self.module.features.contains(ModuleFeatures::REPLICATED_COMPOSITES);
        let repeats = match generic {
            Some(generic) if matches!(generic.kind, Generic::CoopVec | Generic::LongVector) && parts.len() == 1 => self
                .module
                .constants
                .integer(generic.arguments[0])
                .filter(|_| generic.kind == Generic::LongVector && !is_wanted),
            _ if is_wanted && is_uniform && parts.len() > 1 => None,
            _ => Some(1),
        };
        if repeats.is_none() {
            self.requirements.capability(Capability::ReplicatedCompositesEXT);
        }
        repeats.map_or(Replication::Instruction, |count| Replication::Listed(count.min(1 << 16) as usize))
    }
}

pub enum Replication {
    /// The parts, this many times over.
    Listed(usize),
    /// The first part, with an instruction of `SPV_EXT_replicated_composites`.
    Instruction,
}

/// The literal for a value in the IR's form. A narrow signed integer is sign-extended to its word.
pub fn encode(scalar: Scalar, value: u64) -> u64 {
    match scalar {
        Scalar::I8 => (value as i8 as u32).into(),
        Scalar::I16 => (value as i16 as u32).into(),
        _ if scalar.is_float() => ir::float::constant_bits(f64::from_bits(value), scalar),
        _ => value,
    }
}
