//! SPIR-V as the text that `spirv-as` reads.
//!
//! Operands are decoded with rspirv's grammar. A value that the grammar lacks is written as `!NUMBER`,
//! which the assembler copies as it is.

mod names;
mod numbers;

use std::fmt::Write;

use catalog::spv;
use rspirv::grammar::{self, LogicalOperand, OperandKind as Kind, OperandQuantifier as Quantifier};
use rustc_hash::FxHashMap;
use spirv::Op;

use crate::enumerants;
use names::IdNames;
use numbers::NumberType;

const HEADER_WORDS: usize = 5;

pub fn disassemble(words: &[u32]) -> String {
    let [_, version, generator, bound, schema, ..] = *words else { return String::new() };
    let (major, minor) = (version >> 16, version >> 8 & 0xFF);
    let text = format!(
        "; SPIR-V\n; Version: {major}.{minor}\n; Generator: {generator}\n; Bound: {bound}\n; Schema: {schema}\n"
    );
    let mut printer = Printer {
        text,
        grammar: grammar::INSTRUCTION_TABLE.iter().map(|row| (row.opcode as u32, row)).collect(),
        names: IdNames::collect(instructions(words)),
        numbers: FxHashMap::default(),
        sets: FxHashMap::default(),
        bound,
        operands: &[],
    };
    instructions(words).for_each(|(opcode, operands)| printer.instruction(opcode, operands));
    printer.text
}

/// Each instruction's opcode and operands.
fn instructions(words: &[u32]) -> impl Iterator<Item = (u32, &[u32])> {
    let mut rest = words.get(HEADER_WORDS..).unwrap_or_default();
    std::iter::from_fn(move || {
        let (instruction, after) = rest.split_at_checked((rest.first()? >> 16) as usize)?;
        rest = after;
        instruction.split_first().map(|(head, operands)| (head & 0xFFFF, operands))
    })
}

/// A string operand, and how many words it takes.
pub(crate) fn string(words: &[u32]) -> (String, usize) {
    let bytes: Vec<u8> = words.iter().flat_map(|word| word.to_le_bytes()).take_while(|&byte| byte != 0).collect();
    (String::from_utf8_lossy(&bytes).into_owned(), (bytes.len() / 4 + 1).min(words.len()))
}

/// The operands of the instructions that the catalog adds to the grammar.
pub(crate) fn added_operands(op: spv::Op) -> &'static [LogicalOperand] {
    const fn operand(kind: Kind, quantifier: Quantifier) -> LogicalOperand {
        LogicalOperand { kind, quantifier }
    }
    const TYPE: LogicalOperand = operand(Kind::IdResultType, Quantifier::One);
    const RESULT: LogicalOperand = operand(Kind::IdResult, Quantifier::One);
    const ID: LogicalOperand = operand(Kind::IdRef, Quantifier::One);
    const IDS: LogicalOperand = operand(Kind::IdRef, Quantifier::ZeroOrMore);
    const WORDS: LogicalOperand = operand(Kind::LiteralInteger, Quantifier::ZeroOrMore);
    const IMAGE_OPERANDS: LogicalOperand = operand(Kind::ImageOperands, Quantifier::ZeroOrOne);
    match op {
        spv::OpAbortKHR | spv::OpControlBarrierArriveEXT | spv::OpControlBarrierWaitEXT => &[IDS],
        spv::OpConstantDataKHR => &[TYPE, RESULT, WORDS],
        spv::OpImageGatherQCOM => &[TYPE, RESULT, ID, ID, ID, ID, IMAGE_OPERANDS],
        _ => &[TYPE, RESULT, IDS],
    }
}

struct Printer<'a> {
    text: String,
    grammar: FxHashMap<u32, &'static grammar::Instruction<'static>>,
    names: IdNames,
    /// For scalar types, and for their values.
    numbers: FxHashMap<u32, NumberType>,
    /// The names of the imported instruction sets.
    sets: FxHashMap<u32, String>,
    bound: u32,
    /// What is left of the current instruction.
    operands: &'a [u32],
}

impl<'a> Printer<'a> {
    fn instruction(&mut self, opcode: u32, operands: &'a [u32]) {
        self.operands = operands;
        let known = self.grammar.get(&opcode).map(|row| (row.opname, row.operands));
        let added = || Some((spv::added_name("Op", opcode)?, added_operands(spv::Op(opcode))));
        match known.or_else(added) {
            Some((name, shape)) => self.known_instruction(opcode, name, shape),
            None => {
                _ = write!(self.text, "{:15}!{:#010x}", "", (operands.len() as u32 + 1) << 16 | opcode);
                self.unknown_operands();
            }
        }
        self.text.push('\n');
    }

    fn known_instruction(&mut self, opcode: u32, name: &str, shape: &[LogicalOperand]) {
        let operands = self.operands;
        let result_at = shape.iter().take(2).position(|operand| operand.kind == Kind::IdResult);
        let result = result_at.and_then(|at| operands.get(at)).copied();
        let target = result.map_or(String::new(), |id| format!("%{} =", self.names.get(id)));
        _ = write!(self.text, "{target:>14} Op{name}");
        let number = operands.first().and_then(|first| self.numbers.get(first)).copied();
        let op = Op::from_u32(opcode);
        self.operand_list(shape, number, op == Some(Op::Switch));
        self.unknown_operands();
        let Some(id) = result else { return };
        if let Some(number) = op.and_then(|op| NumberType::declared_by(op, operands)).or(number) {
            self.numbers.insert(id, number);
        } else if op == Some(Op::ExtInstImport) {
            self.sets.insert(id, string(&operands[1..]).0);
        }
    }

    /// `number` is the type of the instruction's literals, and `has_cases` says that its pairs hold those.
    fn operand_list(&mut self, shape: &[LogicalOperand], number: Option<NumberType>, has_cases: bool) {
        let mut previous = 0;
        for operand in shape {
            while let Some(&word) = self.operands.first() {
                match operand.kind {
                    Kind::LiteralContextDependentNumber => self.number(number),
                    Kind::PairLiteralIntegerIdRef => {
                        self.number(number.filter(|_| has_cases));
                        self.operand(Kind::IdRef);
                    }
                    Kind::LiteralExtInstInteger => self.extended_opcode(previous),
                    kind => self.operand(kind),
                }
                previous = word;
                if operand.quantifier != Quantifier::ZeroOrMore {
                    break;
                }
            }
        }
    }

    fn take(&mut self) -> Option<u32> {
        self.operands.split_off_first().copied()
    }

    fn print(&mut self, token: impl std::fmt::Display) {
        _ = write!(self.text, " {token}");
    }

    fn id(&mut self, id: u32) {
        _ = write!(self.text, " %{}", self.names.get(id));
    }

    fn operand(&mut self, kind: Kind) {
        if kind == Kind::LiteralString {
            let (text, length) = string(self.operands);
            self.operands = &self.operands[length..];
            return self.print(format_args!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\"")));
        }
        let Some(word) = self.take() else { return };
        match kind {
            Kind::IdResult => {}
            Kind::IdResultType | Kind::IdRef | Kind::IdScope | Kind::IdMemorySemantics | Kind::PairIdRefIdRef => {
                self.id(word);
            }
            Kind::PairIdRefLiteralInteger => {
                self.id(word);
                self.operand(Kind::LiteralInteger);
            }
            Kind::LiteralInteger => self.print(word),
            Kind::LiteralFloat => self.print(NumberType::FLOAT.text(word.into())),
            Kind::LiteralSpecConstantOpInteger => self.specialized_operation(word),
            _ => self.enumerant(kind, word),
        }
    }

    fn enumerant(&mut self, kind: Kind, word: u32) {
        match enumerants::decode(kind, word) {
            Some((name, parameters)) => {
                self.print(name);
                self.operand_list(&parameters, None, false);
            }
            None => {
                self.print(format_args!("!{word}"));
                self.unknown_operands();
            }
        }
    }

    fn number(&mut self, ty: Option<NumberType>) {
        let Some(ty) = ty else { return self.operand(Kind::LiteralInteger) };
        let low = self.take().unwrap_or(0);
        let high = if ty.is_wide() { self.take().unwrap_or(0) } else { 0 };
        self.print(ty.text(u64::from(high) << 32 | u64::from(low)));
    }

    fn extended_opcode(&mut self, set: u32) {
        let Some(opcode) = self.take() else { return };
        match self.sets.get(&set).and_then(|set| enumerants::extended_name(set, opcode)) {
            Some(name) => self.print(name),
            None => self.print(opcode),
        }
        while let Some(id) = self.take() {
            self.id(id);
        }
    }

    fn specialized_operation(&mut self, opcode: u32) {
        let row = self.grammar.get(&opcode).filter(|row| row.opcode != Op::SpecConstantOp);
        let Some(&row) = row else { return self.print(format_args!("!{opcode}")) };
        self.print(row.opname);
        self.operand_list(row.operands.get(2..).unwrap_or_default(), None, false);
    }

    /// Without a grammar, whatever could be an id is taken for one, as most operands are.
    fn unknown_operands(&mut self) {
        while let Some(word) = self.take() {
            if (1..self.bound).contains(&word) { self.id(word) } else { self.print(word) }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::section::Section;

    #[test]
    fn literals_follow_their_types_and_masks_bring_their_operands() {
        let mut code = Section { words: vec![spirv::MAGIC_NUMBER, 0x0001_0300, 0, 9, 0], has_overflowed: false };
        code.add(Op::Capability, &[spv::CapabilityAbortKHR.0]);
        code.add_with_text(Op::Name, &[2], b"a \"b\"");
        code.add(Op::TypeFloat, &[1, 32]);
        code.add(Op::SpecConstant, &[1, 2, 0.5_f32.to_bits()]);
        code.add(Op::TypeInt, &[3, 64, 1]);
        code.add(Op::Constant, &[3, 4, !1, !0]);
        code.add(Op::Switch, &[4, 5, 7, 1, 6]);
        code.add(Op::Store, &[7, 2, 0b1010, 16, 8]);
        let text = disassemble(&code.words);
        let expected = [
            "OpCapability AbortKHR",
            r#"OpName %a__b_ "a \"b\"""#,
            "%float = OpTypeFloat 32",
            "%a__b_ = OpSpecConstant %float 0.5",
            "%long = OpTypeInt 64 1",
            "%long_n2 = OpConstant %long -2",
            "OpSwitch %long_n2 %5 4294967303 %6",
            "OpStore %7 %a__b_ Aligned|MakePointerAvailable 16 %8",
        ];
        assert_eq!(text.lines().skip(HEADER_WORDS).map(str::trim).collect::<Vec<_>>(), expected);
    }
}
