//! Literals.

use catalog::{Feature, Meaning, Scalar, Syntax, codes};
use ir::TypeId;
use lower::Operand;
use preprocess::{Kind, Literal};
use source::Position;

use crate::walk::Walk;

impl Walk<'_> {
    pub fn literal(&mut self, at: Position) -> Operand {
        let symbol = self.unit.symbol(at).index();
        if let Some(&Some((id, ty))) = self.buffers.literals.get(symbol) {
            return Operand::value(id.into(), ty, at.into());
        }
        let operand = self.new_literal(at);
        // No extension changes what these types may have.
        if matches!(operand.ty, TypeId::INT | TypeId::UINT | TypeId::FLOAT) && !self.report.has_errors() {
            self.buffers.literals.resize(self.unit.vocabulary.names.count(), None);
            self.buffers.literals[symbol] = operand.value.as_const().map(|id| (id, operand.ty));
        }
        operand
    }

    #[inline(never)]
    fn new_literal(&mut self, at: Position) -> Operand {
        let parsed = match self.unit.kind(at) {
            Kind::Integer => Literal::integer(self.unit.spelling(at)),
            Kind::Float => Literal::float(self.unit.spelling(at)),
            Kind::String => {
                self.gates.require(Feature::StringLiterals, at);
                let Some(bytes) = preprocess::unescape(self.unit.spelling(at)) else {
                    return self.lower.fail(codes::BAD_TOKEN, at, "`\\x` needs hexadecimal digits after it".to_owned());
                };
                let id = self.lower.module_mut().constants.string(&bytes);
                return Operand::value(id.into(), TypeId::STRING, at.into());
            }
            _ => {
                let is_true = self.keyword(at).is_some_and(|word| word.meaning == Meaning::Syntax(Syntax::True));
                Ok(Literal::Integer(Scalar::Bool, is_true.into()))
            }
        };
        let (scalar, bits) = match parsed {
            Ok(Literal::Integer(scalar, bits)) => (scalar, bits),
            Ok(Literal::Float(scalar, value)) => (scalar, value.to_bits()),
            Err(error) => return self.lower.fail(codes::BAD_TOKEN, at, error.describe(&self.report.text(at))),
        };
        let feature = match scalar {
            Scalar::F64 => Some(Feature::DoubleLiterals),
            Scalar::F16 => Some(Feature::HalfLiterals),
            Scalar::I16 | Scalar::U16 => Some(Feature::Int16Literals),
            Scalar::I64 | Scalar::U64 => Some(Feature::Int64Literals),
            Scalar::U32 => Some(Feature::UnsignedLiterals),
            _ => None,
        };
        if scalar == Scalar::F32 && matches!(self.unit.spelling(at), [.., b'f' | b'F']) {
            self.gates.require_pedantically(Feature::FloatSuffixes, at);
        }
        let is_refused = scalar.is_encoded() && !self.gates.pass_word(scalar.arithmetic_gate(), at);
        if is_refused || feature.is_some_and(|feature| !self.gates.require(feature, at)) {
            return Operand::error(at.into());
        }
        Operand::value(self.lower.module_mut().constants.scalar(scalar, bits).into(), TypeId::scalar(scalar), at.into())
    }
}
