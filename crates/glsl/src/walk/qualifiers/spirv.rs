//! `GL_EXT_spirv_intrinsics`: qualifiers that spell out SPIR-V.

use catalog::spv::{Capability, Decoration, ExecutionMode, Needs, StorageClass};
use catalog::{Effect, SpirvQualifier, Storage, codes};
use grammar::ast::{Argument, ExprId, ExprKind};
use interface::Qualifiers;
use ir::{Annotation, Arguments, ConstId, Intrinsic, Requirement, TypeId, Value};
use source::{List, Position};

use crate::walk::Walk;

/// The arguments of a SPIR-V qualifier, sorted by their names.
#[derive(Default)]
pub(in crate::walk) struct Sorted {
    pub requirements: Vec<Requirement>,
    pub set: Option<String>,
    pub id: Option<u32>,
    pub unnamed: Vec<ExprId>,
}

impl Walk<'_> {
    pub fn spirv_qualifier(
        &mut self,
        all: &mut Qualifiers,
        kind: SpirvQualifier,
        arguments: List<Argument>,
        at: Position,
    ) {
        let Sorted { requirements, set, id, unnamed } = self.sort_spirv_arguments(arguments);
        let spirv = all.spelled.get_or_insert_default();
        if kind == SpirvQualifier::Instruction {
            self.report.ensure(
                id.is_some() && unnamed.is_empty(),
                codes::QUALIFIER,
                at,
                "an instruction takes `id = ...`, and no operands",
            );
            let (set, opcode) = (set.map(Into::into), id.unwrap_or(0));
            spirv.instruction =
                Some(Intrinsic { set, opcode, effect: Effect::Writes, needs: Needs::EMPTY, requirements });
            return;
        }
        requirements.into_iter().for_each(|requirement| self.lower.module_mut().require(requirement, Some(at)));
        let Some((&number, rest)) = unnamed.split_first() else {
            self.report.error(
                codes::QUALIFIER,
                at,
                format!("`{}` needs the number of what it declares", self.report.text(at)),
            );
            return;
        };
        let number = self.known_integer(number, "a SPIR-V number").unwrap_or(0) as u32;
        let arguments = self.spirv_operands(kind, rest);
        match kind {
            SpirvQualifier::ExecutionMode | SpirvQualifier::ExecutionModeId => {
                self.lower.module_mut().entry.modes.push((ExecutionMode(number), arguments));
            }
            SpirvQualifier::StorageClass => all.storage = Some(Storage::Pipeline(StorageClass(number))),
            _ => spirv.annotations.push(Annotation { decoration: Decoration(number), arguments }),
        }
    }

    fn spirv_operands(&mut self, kind: SpirvQualifier, operands: &[ExprId]) -> Arguments {
        match kind {
            SpirvQualifier::ExecutionModeId | SpirvQualifier::DecorateId => {
                Arguments::Ids(operands.iter().filter_map(|&operand| self.spirv_id(operand)).collect())
            }
            SpirvQualifier::DecorateString => {
                Arguments::Strings(operands.iter().filter_map(|&operand| self.string(operand)).collect())
            }
            _ => match operands.iter().flat_map(|&operand| self.spirv_literal(operand)).collect::<Vec<_>>()[..] {
                [word] => Arguments::Word(word),
                ref words => Arguments::Words(words.to_vec()),
            },
        }
    }

    pub fn sort_spirv_arguments(&mut self, arguments: List<Argument>) -> Sorted {
        let mut sorted = Sorted::default();
        for &Argument { name, value } in &self.ast[arguments] {
            let (Some(name), Some(value)) = (name, value) else {
                sorted.unnamed.extend(value);
                continue;
            };
            let items =
                if let ExprKind::List(items) = self.ast.exprs[value].kind { &self.ast[items] } else { &[value][..] };
            for &item in items {
                match self.unit.spelling(name) {
                    b"extensions" => sorted.requirements.extend(self.string_text(item).map(Requirement::Extension)),
                    b"capabilities" => {
                        let number = self.known_integer(item, "a capability");
                        sorted.requirements.extend(number.map(|n| Requirement::ListedCapability(Capability(n as u32))));
                    }
                    b"set" => sorted.set = self.string_text(item),
                    b"id" => sorted.id = Some(self.known_integer(item, "an opcode").unwrap_or(0) as u32),
                    _ => {
                        _ = self.report.error(
                            codes::QUALIFIER,
                            name,
                            "expected `extensions`, `capabilities`, `set` or `id`",
                        )
                    }
                }
            }
        }
        sorted
    }

    fn string(&mut self, expr: ExprId) -> Option<ConstId> {
        let operand = self.rvalue(expr);
        let is_string = operand.ty == TypeId::STRING;
        self.report.ensure(is_string || operand.is_error(), codes::TYPE_MISMATCH, operand.range, "expected a string");
        operand.value.as_const().filter(|_| is_string)
    }

    fn string_text(&mut self, expr: ExprId) -> Option<String> {
        let id = self.string(expr)?;
        Some(String::from_utf8_lossy(&self.lower.module().constants.bytes(id)?).into_owned())
    }

    /// A constant or a global variable.
    pub fn spirv_id(&mut self, expr: ExprId) -> Option<Value> {
        let operand = self.expression(expr);
        let is_global = matches!(operand.value, Value::Const(_) | Value::Global(_));
        self.report.ensure(
            is_global || operand.is_error(),
            codes::NOT_CONSTANT,
            operand.range,
            "expected a constant or a global variable",
        );
        is_global.then_some(operand.value)
    }

    fn spirv_literal(&mut self, expr: ExprId) -> Vec<u32> {
        let operand = self.rvalue(expr);
        let words = self.lower.literal_words(operand.value);
        self.report.ensure(
            words.is_some() || operand.is_error(),
            codes::NOT_CONSTANT,
            operand.range,
            "expected a literal",
        );
        words.unwrap_or_default()
    }
}
