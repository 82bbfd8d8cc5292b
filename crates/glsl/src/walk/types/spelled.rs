//! `spirv_type`.

use catalog::codes;
use grammar::ast::Argument;
use ir::{SpirvType, TypeId, Value};
use source::{List, Position};

use crate::walk::Walk;
use crate::walk::qualifiers::Sorted;

impl Walk<'_> {
    pub fn spirv_type(&mut self, arguments: List<Argument>, at: Position) -> TypeId {
        let Sorted { requirements, id, unnamed, .. } = self.sort_spirv_arguments(arguments);
        let mut operands = Vec::new();
        for expr in unnamed {
            if self.is_type(expr) {
                operands.push(Value::Type(self.resolve_type(expr)));
            } else if let Some(value) = self.spirv_id(expr) {
                let words =
                    self.lower.literal_words(value).map(|words| words.into_iter().map(Value::Literal).collect());
                operands.extend(words.unwrap_or(vec![value]));
            }
        }
        let Some(id) = id else {
            self.report.error(codes::BAD_TYPE, at, "`spirv_type` needs `id = ...`");
            return TypeId::ERROR;
        };
        self.lower.types_mut().spirv(SpirvType { op: catalog::spv::Op(id), operands, requirements })
    }
}
