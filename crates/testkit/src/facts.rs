//! What two compilers must agree on, as sets of sentences.
//!
//! The sentences have the types, flags and decorations. Run-time values, and how often and when an instruction
//! runs, are left to [`Effects`].

use std::collections::{BTreeSet, HashSet};

use spirv::{Capability, Decoration, GlslStd450Op, MemoryAccess, Op};

use crate::effects::Effects;
use crate::module::{Instruction, Module, literal_string};

/// How a fact of the reference binds the module under test.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Rule {
    /// Both have it, or neither.
    Same,
    /// Ours must keep it, and may have more.
    AtLeast,
    /// Ours may do without it, and must not add any.
    AtMost,
}

/// glslang declares these for types that are merely stored. The validator says when one is needed.
const ARITHMETIC_CAPABILITIES: [Capability; 5] =
    [Capability::Float16, Capability::Float64, Capability::Int8, Capability::Int16, Capability::Int64];

/// The opcodes that read or make an integer as signed, each beside the one that takes it as unsigned.
const SIGN_SENSITIVE: [[Op; 2]; 11] = [
    [Op::SDiv, Op::UDiv],
    [Op::SMod, Op::UMod],
    [Op::ShiftRightArithmetic, Op::ShiftRightLogical],
    [Op::BitFieldSExtract, Op::BitFieldUExtract],
    [Op::SLessThan, Op::ULessThan],
    [Op::SLessThanEqual, Op::ULessThanEqual],
    [Op::SGreaterThan, Op::UGreaterThan],
    [Op::SGreaterThanEqual, Op::UGreaterThanEqual],
    [Op::SConvert, Op::UConvert],
    [Op::ConvertSToF, Op::ConvertUToF],
    [Op::ConvertFToS, Op::ConvertFToU],
];

#[derive(Default)]
pub struct Facts {
    sentences: BTreeSet<(Rule, String)>,
    effects: Effects,
}

impl Facts {
    /// What the host sees: version, capabilities, modes, variables and specialization constants.
    pub fn of_interface(module: &Module) -> Self {
        let (declarations, code) = module.sections();
        let used: HashSet<u32> = code.iter().filter_map(accessed_pointer).collect();
        let mut facts = Self::default();
        facts.add(Rule::Same, format!("SPIR-V {}.{}", module.version.0, module.version.1));
        for instruction in declarations {
            match instruction.result {
                Some(id) => facts.add_global(module, id, instruction, used.contains(&id)),
                None => facts.add_setting(module, instruction),
            }
        }
        facts
    }

    /// The interface, and what the code asks of the device.
    pub fn of(module: &Module) -> Self {
        let mut facts = Self { effects: Effects::of(module), ..Self::of_interface(module) };
        for instruction in module.sections().1 {
            facts.add_code(module, instruction);
            facts.add_decorations(module, instruction);
        }
        facts
    }

    /// A line for each disagreement: `-` if only the reference has the fact, `+` if only `self` has.
    pub fn differences_from(&self, reference: &Self) -> Vec<String> {
        let missing = reference.sentences.difference(&self.sentences).filter(|(rule, _)| *rule != Rule::AtMost);
        let extra = self.sentences.difference(&reference.sentences).filter(|(rule, _)| *rule != Rule::AtLeast);
        let differences = signed(missing.map(|(_, fact)| fact), extra.map(|(_, fact)| fact));
        // Effects would say the same at greater length.
        if !differences.is_empty() {
            return differences;
        }
        signed(reference.effects.beyond(&self.effects).iter(), self.effects.beyond(&reference.effects).iter())
    }

    /// The facts without the effects.
    pub fn sentences(&self) -> impl Iterator<Item = &str> {
        self.sentences.iter().map(|(_, sentence)| sentence.as_str())
    }

    fn add(&mut self, rule: Rule, fact: String) {
        self.sentences.insert((rule, fact));
    }

    fn add_setting(&mut self, module: &Module, instruction: &Instruction) {
        let operands = &instruction.operands;
        match instruction.op() {
            Op::Capability if ARITHMETIC_CAPABILITIES.iter().any(|&capability| operands[0] == capability as u32) => {
                self.add(Rule::AtMost, module.instruction(instruction, 0));
            }
            Op::Capability | Op::Extension | Op::MemoryModel => {
                self.add(Rule::Same, module.instruction(instruction, 0));
            }
            Op::ExecutionMode | Op::ExecutionModeId => self.add(Rule::Same, module.instruction(instruction, 1)),
            Op::EntryPoint => {
                let name_words = literal_string(&operands[2..]).len() / 4 + 1;
                let without_interface = Instruction { operands: operands[..2 + name_words].to_vec(), ..*instruction };
                self.add(Rule::Same, module.instruction(&without_interface, 0));
            }
            _ => {}
        }
    }

    fn add_global(&mut self, module: &Module, id: u32, instruction: &Instruction, is_used: bool) {
        let is_builtin = module.has(id, Decoration::BuiltIn);
        let name = if is_builtin { String::new() } else { module.name((id, None)) };
        let attributes = module.attributes((id, None));
        match instruction.op() {
            Op::Variable if is_used || !is_builtin => {
                let Some((class, pointee)) = module.outward_pointer(id) else { return };
                let (ty, initializer) = (module.list(pointee.result.as_slice()), &instruction.operands[1..]);
                let initializer = initializer.first().map(|&id| format!(" = {}", module.id(id))).unwrap_or_default();
                self.add(Rule::Same, format!("variable {class}:{name}{attributes} {ty}{initializer}"));
            }
            Op::SpecConstant | Op::SpecConstantTrue | Op::SpecConstantFalse if module.has(id, Decoration::SpecId) => {
                let (ty, value) = (module.list(instruction.result_type.as_slice()), module.scalar(instruction));
                self.add(Rule::Same, format!("specialization constant {name}{attributes} {ty} = {value}"));
            }
            Op::SpecConstantComposite if is_builtin => {
                self.add(Rule::Same, format!("workgroup size {}", module.list(&instruction.operands)));
            }
            _ => {}
        }
    }

    fn add_code(&mut self, module: &Module, instruction: &Instruction) {
        let operands = &instruction.operands;
        match instruction.op() {
            Op::Load => self.add_access(module, instruction, &operands[1..]),
            Op::Store => {
                self.add_access(module, instruction, &operands[2..]);
                self.add_stored_constant(module, operands[0], operands[1]);
            }
            Op::SelectionMerge if operands[1] != 0 => self.add(Rule::Same, module.instruction(instruction, 1)),
            Op::LoopMerge if operands[2] != 0 => self.add(Rule::Same, module.instruction(instruction, 2)),
            Op::ExtInst if module.id(operands[0]) == "\"GLSL.std.450\"" => {
                self.add_math_function(module, operands[1], &operands[2..]);
            }
            op if SIGN_SENSITIVE.as_flattened().contains(&op) => self.add(Rule::AtLeast, instruction.name()),
            _ if instruction.is_plain() => {}
            _ => {
                let result = instruction.result_type.map(|id| format!(" -> {}", result_type(module, id)));
                self.add(Rule::Same, module.instruction(instruction, 0) + &result.unwrap_or_default());
            }
        }
    }

    fn add_access(&mut self, module: &Module, instruction: &Instruction, flags: &[u32]) {
        if flags.first().is_some_and(|&mask| mask != MemoryAccess::NONE.bits()) {
            let first_flag = instruction.operands.len() - flags.len();
            let place = module.id(instruction.operands[0]);
            self.add(Rule::Same, format!("{} of {place}", module.instruction(instruction, first_flag)));
        }
    }

    /// This is how macros and folding show their results. Aggregates can be stored whole or in parts.
    fn add_stored_constant(&mut self, module: &Module, pointer: u32, value: u32) {
        let pointee = module.outward_pointer(pointer).map(|(_, ty)| ty.op());
        if !matches!(pointee, Some(Op::TypeStruct | Op::TypeArray))
            && let (Some(place), Some(constant)) = (module.place(pointer), module.constant(value))
        {
            self.add(Rule::AtLeast, format!("{place} = {constant}"));
        }
    }

    fn add_math_function(&mut self, module: &Module, number: u32, arguments: &[u32]) {
        use GlslStd450Op::*;
        match GlslStd450Op::from_u32(number) {
            // Each has two equal forms.
            Some(Modf | ModfStruct | Frexp | FrexpStruct) => {}
            Some(function @ (InterpolateAtCentroid | InterpolateAtSample | InterpolateAtOffset)) => {
                self.add(Rule::Same, format!("{function:?}{}", module.list(arguments)));
            }
            Some(function) => self.add(Rule::AtLeast, format!("GLSL.std.450 {function:?}")),
            None => self.add(Rule::Same, format!("GLSL.std.450 {number}")),
        }
    }

    fn add_decorations(&mut self, module: &Module, instruction: &Instruction) {
        let has = |id: Option<u32>, decoration| id.is_some_and(|id| module.has(id, decoration));
        let (op, name) = (instruction.op(), instruction.name());
        if has(instruction.result, Decoration::NoContraction) {
            self.add(Rule::AtLeast, format!("NoContraction on {name}"));
        }
        let is_float_arithmetic = matches!(op, Op::FAdd | Op::FSub | Op::FMul | Op::FDiv);
        if is_float_arithmetic && has(instruction.result, Decoration::RelaxedPrecision) {
            self.add(Rule::Same, format!("RelaxedPrecision on {name}"));
        }
        // Vulkan wants the decoration on the pointer or handle that is finally used, and on nothing else.
        let resource = instruction.operands.first().copied();
        let is_buffer = |id| module.outward_pointer(id).is_some_and(|(class, _)| class != "UniformConstant");
        let is_buffer_access = matches!(op, Op::Load | Op::Store) && resource.is_some_and(is_buffer);
        if (is_buffer_access || !instruction.is_plain()) && has(resource, Decoration::NonUniform) {
            self.add(Rule::AtLeast, format!("NonUniform on the resource of {name}"));
        }
    }
}

fn signed<'a>(missing: impl Iterator<Item = &'a String>, extra: impl Iterator<Item = &'a String>) -> Vec<String> {
    missing.map(|fact| format!("- {fact}")).chain(extra.map(|fact| format!("+ {fact}"))).collect()
}

fn accessed_pointer(instruction: &Instruction) -> Option<u32> {
    let accesses = matches!(instruction.op(), Op::Load | Op::Store | Op::AccessChain | Op::InBoundsAccessChain);
    accesses.then(|| instruction.operands[0])
}

/// A struct that an instruction returns has whatever name the compiler likes.
fn result_type(module: &Module, id: u32) -> String {
    match module.definition(id) {
        Some(ty) if ty.op() == Op::TypeStruct => module.list(&ty.operands),
        _ => module.id(id),
    }
}
