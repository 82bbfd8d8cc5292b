//! Runs single instructions on symbolic values, and records what can be seen from outside.

use std::collections::HashMap;

use spirv::{Decoration, GlslStd450Op, Op};

use super::compute::compute;
use super::flow::Memory;
use super::term::{Head, Term};
use crate::module::{Instruction, Module, literal_bits};
use crate::operands::Operand;

pub(super) struct Machine<'m> {
    pub module: &'m Module,
    pub values: HashMap<u32, Term>,
    pub memory: Memory,
    /// When the current instruction runs.
    pub guard: Term,
    /// Each store to the interface and each device instruction, with its guard.
    pub effects: Vec<(Term, Term)>,
}

impl<'m> Machine<'m> {
    pub fn new(module: &'m Module) -> Self {
        Self { module, values: HashMap::new(), memory: Memory::new(), guard: Term::number(true), effects: Vec::new() }
    }

    pub fn value(&self, id: u32) -> Term {
        self.values.get(&id).cloned().unwrap_or_else(|| Term::name(self.module.id(id)))
    }

    pub fn execute(&mut self, instruction: &Instruction) {
        let value = self.result(instruction);
        if let (Some(value), Some(id), Some(ty)) = (value, instruction.result, instruction.result_type) {
            self.values.insert(id, self.module.split(value, ty));
        }
    }

    fn result(&mut self, instruction: &Instruction) -> Option<Term> {
        let (module, words) = (self.module, &instruction.operands[..]);
        Some(match instruction.op() {
            Op::Constant | Op::ConstantTrue | Op::ConstantFalse => self.constant(instruction),
            Op::SpecConstant | Op::SpecConstantTrue | Op::SpecConstantFalse => {
                Term::name(module.id(instruction.result?))
            }
            Op::SpecConstantOp => {
                self.result(&Instruction { opcode: words[0], operands: words[1..].to_vec(), ..*instruction })?
            }
            Op::Variable => self.variable(instruction.result?, words.get(1).copied())?,
            Op::UntypedVariableKHR => Term::name(module.attributes((instruction.result?, None))),
            Op::AccessChain | Op::InBoundsAccessChain => self.address(words[0], &words[1..])?,
            Op::Load => self.load(&self.value(words[0])),
            Op::Store => {
                self.store(&self.value(words[0]), self.value(words[1]), module.pointee(words[0])?);
                return None;
            }
            Op::Phi => self.memory.remove(&instruction.result?)?,
            Op::FunctionCall => self.call(words[0], &self.operands(instruction)[1..]),
            Op::ExtInst if module.id(words[0]) == "\"GLSL.std.450\"" => self.math_function(instruction)?,
            op if instruction.is_plain() || instruction.is_constant() => {
                compute(module, op, instruction.result_type?, &self.operands(instruction))
            }
            _ => self.device_instruction(instruction),
        })
    }

    fn operands(&self, instruction: &Instruction) -> Vec<Term> {
        let term = |operand| match operand {
            Operand::Id(id) => self.value(id),
            Operand::Literal(text) => text.parse::<u32>().map_or_else(|_| Term::name(text), Term::number),
        };
        instruction.decoded_operands().into_iter().map(term).collect()
    }

    /// The words of a narrow integer repeat its sign, which terms do not have.
    fn constant(&self, constant: &Instruction) -> Term {
        let width = self.module.type_of(constant).and_then(|ty| ty.operands.first()).map_or(1, |&width| width.min(64));
        let bits = literal_bits(&constant.operands) | u64::from(constant.op() == Op::ConstantTrue);
        Term::constant(bits & u64::MAX >> (64 - width), self.module.scalar(constant))
    }

    fn variable(&mut self, id: u32, initializer: Option<u32>) -> Option<Term> {
        let (module, ty) = (self.module, self.module.pointee(id)?);
        if module.outward_pointer(id).is_some() {
            let name = if module.has(id, Decoration::BuiltIn) {
                module.attributes((id, None))
            } else {
                module.name((id, None))
            };
            return Some(Term::name(if name.is_empty() { module.name((ty, None)) } else { name.trim().into() }));
        }
        let contents = initializer.map_or_else(|| module.split(Term::undefined(), ty), |value| self.value(value));
        self.memory.insert(id, contents);
        Some(Term::new(Head::Local(id), Vec::new()))
    }

    fn address(&self, base: u32, indices: &[u32]) -> Option<Term> {
        let step = |(ty, address): (u32, Term), &index: &u32| {
            let (ty, index) = self.module.step(ty, self.value(index));
            (ty, address.part(&index))
        };
        Some(indices.iter().fold((self.module.pointee(base)?, self.value(base)), step).1)
    }

    /// What is stored to the interface is not read back: a load from there is known by its place alone.
    fn load(&self, address: &Term) -> Term {
        let Some((variable, path)) = local_path(address) else { return address.clone() };
        let whole = self.memory.get(&variable).cloned().unwrap_or_else(Term::undefined);
        path.iter().fold(whole, |whole, index| whole.part(index))
    }

    fn store(&mut self, address: &Term, value: Term, ty: u32) {
        match local_path(address) {
            Some((variable, path)) => {
                _ = self.memory.entry(variable).and_modify(|old| *old = old.with_part(&path, value))
            }
            None => self.store_scalars(&self.module.split(address.clone(), ty), &value),
        }
    }

    fn store_scalars(&mut self, place: &Term, value: &Term) {
        match place.parts().zip(value.parts()) {
            Some((places, values)) => {
                places.iter().zip(values).for_each(|(place, value)| self.store_scalars(place, value))
            }
            None => self.record(Term::apply("Store", vec![place.clone(), value.clone()])),
        }
    }

    fn math_function(&mut self, instruction: &Instruction) -> Option<Term> {
        use GlslStd450Op::{Frexp, Modf};
        let (function, arguments) =
            (GlslStd450Op::from_u32(instruction.operands[1])?, &self.operands(instruction)[2..]);
        let (Modf | Frexp, [value, address]) = (function, arguments) else {
            return Some(Term::apply(format!("{function:?}"), arguments.into()));
        };
        // The other form returns both results in a struct.
        let (both, ty) = (
            Term::apply(format!("{function:?}Struct"), vec![value.clone()]),
            self.module.pointee(instruction.operands[3])?,
        );
        self.store(address, self.module.split(both.part(&Term::number(1_u32)), ty), ty);
        Some(both.part(&Term::number(0_u32)))
    }

    /// It reads each local variable that it is given, such as a ray query, and may write it.
    fn device_instruction(&mut self, instruction: &Instruction) -> Term {
        let mut operands = self.operands(instruction);
        if let Some((count, parts)) =
            self.module.coordinate_count(instruction).zip(operands.get(1).and_then(Term::parts))
        {
            operands[1] = Term::composite(parts.iter().take(count).cloned());
        }
        let effect = Term::apply(instruction.name(), operands.iter().map(|operand| self.load(operand)).collect());
        self.record(effect.clone());
        for &id in &instruction.operands {
            if let (Some(ty), Some(address)) = (self.module.pointee(id), self.values.get(&id).cloned())
                && local_path(&address).is_some()
                && operands.contains(&address)
            {
                self.store(&address, self.module.split(Term::apply("After", vec![effect.clone()]), ty), ty);
            }
        }
        effect
    }

    fn record(&mut self, effect: Term) {
        if self.guard.bits() != Some(0) {
            self.effects.push((effect, self.guard.clone()));
        }
    }
}

/// The variable and the indices, if the address is in the invocation's own memory.
fn local_path(address: &Term) -> Option<(u32, Vec<Term>)> {
    match (address.head(), address.operands()) {
        (&Head::Local(variable), _) => Some((variable, Vec::new())),
        (Head::Part, [whole, index]) => {
            local_path(whole).map(|(variable, path)| (variable, [path, vec![index.clone()]].concat()))
        }
        _ => None,
    }
}
