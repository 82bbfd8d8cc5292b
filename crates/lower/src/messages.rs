//! Types and operands, as messages name them.

use ir::TypeId;
use source::TokenRange;

use crate::lowerer::Lowerer;
use crate::operand::Operand;

impl Lowerer<'_> {
    #[cold]
    #[inline(never)]
    pub fn type_name(&self, ty: TypeId) -> String {
        ir::Text { module: &self.ir.module, names: self.report.tokens().names() }.ty(ty)
    }

    pub fn argument_types(&self, arguments: &[Operand]) -> String {
        let mut names: Vec<String> = arguments.iter().take(16).map(|argument| self.type_name(argument.ty)).collect();
        names.extend((arguments.len() > names.len()).then(|| "...".to_owned()));
        names.join(", ")
    }

    /// Names an operand for a message.
    pub fn describe(&self, operand: &Operand) -> String {
        let is_named = operand.variable.is_some() && self.report.tokens().is_identifier(operand.range.first);
        if is_named { format!("`{}`", self.report.text(operand.range.first)) } else { "this value".to_owned() }
    }

    #[cold]
    pub fn fail(&mut self, code: source::Code, at: impl Into<TokenRange> + Copy, message: String) -> Operand {
        self.report.error(code, at, message);
        Operand::error(at.into())
    }
}
