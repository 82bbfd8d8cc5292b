//! The operands of one instruction.

use catalog::codes;
use rspirv::grammar::{LogicalOperand, OperandKind as Kind, OperandQuantifier as Quantifier};

use super::numbers::LiteralType;
use super::tokens::Token;
use super::{Assembler, Instruction, Result, newer};
use crate::enumerants;

impl<'a> Assembler<'a> {
    pub(super) fn operands(&mut self, instruction: &mut Instruction<'a>, shape: &[LogicalOperand]) -> Result {
        for operand in shape {
            match operand.quantifier {
                _ if operand.kind == Kind::IdResult => {
                    instruction.result.take().map_or(Ok(()), |name| self.id(name))?
                }
                Quantifier::One => self.required(instruction, operand.kind)?,
                Quantifier::ZeroOrOne => _ = self.optional(instruction, operand.kind)?,
                Quantifier::ZeroOrMore => while self.optional(instruction, operand.kind)? {},
            }
        }
        Ok(())
    }

    fn required(&mut self, instruction: &mut Instruction<'a>, kind: Kind) -> Result {
        if self.optional(instruction, kind)? || instruction.is_raw {
            return Ok(());
        }
        Err(instruction.name.error(codes::SYNTAX, format_args!("lacks an operand of the kind {kind:?}")))
    }

    /// Whether there was one.
    fn optional(&mut self, instruction: &mut Instruction<'a>, kind: Kind) -> Result<bool> {
        let Some(token) = self.tokens.next_operand() else { return Ok(false) };
        instruction.is_raw |= token.text.starts_with(b"!");
        if instruction.is_raw { self.raw_operand(token) } else { self.operand(instruction, kind, token) }.map(|()| true)
    }

    fn operand(&mut self, instruction: &mut Instruction<'a>, kind: Kind, token: Token<'a>) -> Result {
        match kind {
            Kind::IdResultType | Kind::IdRef | Kind::IdScope | Kind::IdMemorySemantics => self.id(token),
            Kind::LiteralInteger => self.number(token, LiteralType::WORD),
            Kind::LiteralFloat => self.number(token, LiteralType::FLOAT),
            Kind::LiteralString => self.string(token),
            Kind::LiteralContextDependentNumber => self.typed_number(instruction, token),
            Kind::LiteralExtInstInteger => self.extended_opcode(token),
            Kind::LiteralSpecConstantOpInteger => self.specialized_operation(instruction, token),
            Kind::PairLiteralIntegerIdRef => {
                self.typed_number(instruction, token)?;
                self.required(instruction, Kind::IdRef)
            }
            Kind::PairIdRefLiteralInteger => {
                self.id(token)?;
                self.required(instruction, Kind::LiteralInteger)
            }
            Kind::PairIdRefIdRef => {
                self.id(token)?;
                self.required(instruction, Kind::IdRef)
            }
            _ => self.enumerant(instruction, kind, token),
        }
    }

    pub(super) fn raw_operands(&mut self) -> Result {
        while let Some(token) = self.tokens.next_operand() {
            self.raw_operand(token)?;
        }
        Ok(())
    }

    /// An operand that shows its own kind.
    pub(super) fn raw_operand(&mut self, token: Token<'a>) -> Result {
        match token.text {
            [b'%', ..] => self.id(token),
            [b'"', ..] => self.string(token),
            [b'!', ..] => {
                let word = token.as_str().get(1..).and_then(|digits| LiteralType::WORD.parse(digits));
                self.words.push(word.ok_or_else(|| token.error(codes::BAD_TOKEN, "is no word of 32 bits"))? as u32);
                Ok(())
            }
            [first, ..] if first.is_ascii_alphabetic() => {
                Err(token.error(codes::SYNTAX, "follows a `!` word, after which only numbers, strings and ids may"))
            }
            _ => self.number(token, LiteralType::guess(token.as_str())),
        }
    }

    fn id(&mut self, token: Token<'a>) -> Result {
        let is_name = |name: &&[u8]| !name.is_empty() && name.iter().all(|&c| c.is_ascii_alphanumeric() || c == b'_');
        let name = token.text.strip_prefix(b"%").filter(is_name);
        let name = name.ok_or_else(|| token.error(codes::SYNTAX, "is no id, such as `%name` or `%1`"))?;
        let next = self.ids.len() as u32 + 1;
        self.words.push(*self.ids.entry(name).or_insert(next));
        Ok(())
    }

    fn string(&mut self, token: Token) -> Result {
        let text = token.unquoted().ok_or_else(|| token.error(codes::BAD_TOKEN, "is no string between two quotes"))?;
        self.words.extend(ir::string_words(&text));
        Ok(())
    }

    fn number(&mut self, token: Token, ty: LiteralType) -> Result {
        let bits =
            ty.parse(token.as_str()).ok_or_else(|| token.error(codes::BAD_TOKEN, format_args!("is not {ty}")))?;
        self.words.push(bits as u32);
        self.words.extend(ty.is_wide().then_some((bits >> 32) as u32));
        Ok(())
    }

    /// The first operand, a constant's type or a switch's selector, gives the type.
    fn typed_number(&mut self, instruction: &Instruction, token: Token) -> Result {
        match self.words.get(instruction.start + 1).and_then(|first| self.types.get(first)) {
            Some(&ty) => self.number(token, ty),
            None => Err(token.error(codes::BAD_TYPE, "needs an integer or float type that is declared earlier")),
        }
    }

    /// A value's name, or the names of a mask's bits with `|` between them.
    fn enumerant(&mut self, instruction: &mut Instruction<'a>, kind: Kind, token: Token) -> Result {
        let (mut known, mut added, mut added_operands) = (None, 0, Vec::new());
        for name in token.as_str().splitn(if enumerants::is_mask(kind) { usize::MAX } else { 1 }, '|') {
            match (enumerants::encode(kind, name), newer::find(kind, name)) {
                (Some(value), _) => *known.get_or_insert(0) |= value,
                (None, Some(newer)) => {
                    added |= newer.value;
                    added_operands.extend(newer.operand);
                }
                (None, None) => return Err(token.error(codes::UNDECLARED, format_args!("is no {kind:?}"))),
            }
        }
        self.words.push(known.unwrap_or(0) | added);
        let (_, shape) = known.and_then(|word| enumerants::decode(kind, word)).unwrap_or_default();
        self.operands(instruction, &shape)?;
        added_operands.into_iter().try_for_each(|kind| self.required(instruction, kind))
    }

    fn extended_opcode(&mut self, token: Token) -> Result {
        let set = self.words.last().and_then(|set| self.sets.get(set));
        let set = set.ok_or_else(|| token.error(codes::UNDECLARED, "needs a set from an earlier `OpExtInstImport`"))?;
        let opcode = set.find(token.as_str());
        self.words.push(opcode.ok_or_else(|| token.error(codes::UNDECLARED, "is no known instruction of its set"))?);
        self.raw_operands()
    }

    fn specialized_operation(&mut self, instruction: &mut Instruction<'a>, token: Token) -> Result {
        let opcode =
            self.opcodes.find(token.as_str()).filter(|opcode| opcode.number != spirv::Op::SpecConstantOp as u32);
        let found = opcode.and_then(|opcode| Some((opcode.number, opcode.operands.get(2..)?)));
        let (number, shape) = found.ok_or_else(|| token.error(codes::UNDECLARED, "is no operation on constants"))?;
        self.words.push(number);
        self.operands(instruction, shape)
    }
}
