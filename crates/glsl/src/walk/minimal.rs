//! Appendix A of ES 100: the loops and indices that a device may lack. A limit of 0 says that it does.

use catalog::{Feature, Meaning, Stage, Syntax, Word, codes, limit};
use grammar::ast::{Decl, ExprId, ExprKind, StmtId, StmtKind};
use ir::{Contents, TypeId};
use lower::{Operand, Operator, Space, VariableId};
use preprocess::Kind;
use source::{Position, TokenRange};

use crate::rules;
use crate::scopes::Binding;
use crate::walk::Walk;
use crate::walk::stmt::Header;

impl Walk<'_> {
    fn device_lacks(&self, switch: Word, at: Position) -> bool {
        self.gates.allows(Feature::OptionalLoops, at) && self.lower.limits().get(switch) == 0
    }

    fn refuse_by(&self, switch: Word, at: TokenRange, rule: &str) {
        let name = switch.name().trim_start_matches("gl_");
        self.report.error(codes::RESOURCE_LIMIT, at, format!("{rule}, because `{name}` is 0"));
    }

    pub fn check_optional_loop(&self, switch: Word, at: Position) {
        if self.device_lacks(switch, at) {
            self.refuse_by(switch, at.into(), "a loop must be a `for` loop");
        }
    }

    /// Checks the form of a loop, and runs `body` with its index known as such.
    #[inline]
    pub fn with_loop_index<T>(&mut self, header: Header, body: impl FnOnce(&mut Self) -> T) -> T {
        let index = if self.gates.allows(Feature::OptionalLoops, header.at) { self.begin_count(header) } else { None };
        let result = body(self);
        if let Some(index) = index {
            self.body.loop_indices.pop();
            self.lower.set_loop_index(index, false);
        }
        result
    }

    fn begin_count(&mut self, header: Header) -> Option<VariableId> {
        if self.unit.word(header.at)?.keywords().first()?.meaning == Meaning::Syntax(Syntax::While) {
            self.check_optional_loop(limit::whileLoops, header.at);
            return None;
        }
        let must_count = self.device_lacks(limit::nonInductiveForLoops, header.at);
        let Some(index) = self.counting_index(header) else {
            if must_count {
                let rule = "a loop must declare an `int` or `float`, and count it from and to constants in even steps";
                self.refuse_by(limit::nonInductiveForLoops, header.at.into(), rule);
            }
            return None;
        };
        self.body.loop_indices.push(index);
        self.lower.set_loop_index(index, must_count);
        Some(index)
    }

    /// The index of a loop of the form `for (int i = 0; i < 4; i++)`.
    fn counting_index(&self, header: Header) -> Option<VariableId> {
        let index = self.declared_index(header.init?)?;
        let StmtKind::Expr(condition) = self.ast.stmts[header.condition?].kind else { return None };
        (self.is_bound(condition, index) && self.is_even_step(header.step?, index)).then_some(index)
    }

    fn declared_index(&self, init: StmtId) -> Option<VariableId> {
        let StmtKind::Decl(declaration) = self.ast.stmts[init].kind else { return None };
        let Decl::Variables(variables) = self.ast.decls[declaration] else { return None };
        let [only] = self.ast[variables.declarators] else { return None };
        let index = self.variable_at(only.name)?;
        let is_number = matches!(self.lower.variable(index).ty, TypeId::INT | TypeId::FLOAT);
        (is_number && self.is_made_of_constants(self.range(only.initializer?), &[])).then_some(index)
    }

    fn is_bound(&self, condition: ExprId, index: VariableId) -> bool {
        use Operator::*;
        let ExprKind::Binary { left, operator, right } = self.ast.exprs[condition].kind else { return false };
        matches!(
            rules::operator(self.unit.kind(operator)),
            Some(Less | Greater | LessEqual | GreaterEqual | Equal | NotEqual)
        ) && self.names(left, index)
            && self.is_made_of_constants(self.range(right), &[])
    }

    fn is_even_step(&self, step: ExprId, index: VariableId) -> bool {
        match self.ast.exprs[step].kind {
            ExprKind::Postfix(target) => self.names(target, index),
            ExprKind::Prefix(target) => {
                matches!(self.unit.kind(self.range(step).first), Kind::Increment | Kind::Decrement)
                    && self.names(target, index)
            }
            ExprKind::Assign { target, operator, value } => {
                matches!(self.unit.kind(operator), Kind::PlusAssign | Kind::MinusAssign)
                    && self.names(target, index)
                    && self.is_made_of_constants(self.range(value), &[])
            }
            _ => false,
        }
    }

    fn variable_at(&self, at: Position) -> Option<VariableId> {
        if let Binding::Variable(id) = self.scopes.binding(self.unit.symbol(at))? { Some(id) } else { None }
    }

    fn names(&self, expr: ExprId, variable: VariableId) -> bool {
        matches!(self.ast.exprs[expr].kind, ExprKind::Name)
            && self.variable_at(self.range(expr).first) == Some(variable)
    }

    /// Whether an expression names no function of the shader, and no variable but constants and `indices`.
    fn is_made_of_constants(&self, range: TokenRange, indices: &[VariableId]) -> bool {
        let is_name = |&at: &Position| {
            self.unit.kind(at) == Kind::Identifier && (at == range.first || self.unit.kind(at - 1) != Kind::Dot)
        };
        (range.first..=range.last).filter(is_name).all(|at| match self.scopes.binding(self.unit.symbol(at)) {
            Some(Binding::Variable(id)) => indices.contains(&id) || self.lower.variable(id).value.as_const().is_some(),
            Some(binding) => matches!(binding, Binding::Type(_) | Binding::Poisoned),
            None => self.unit.word(at).is_none_or(|word| word.variables().is_empty()),
        })
    }

    /// Checks an index that is not constant.
    pub fn check_optional_indexing(&self, base: &Operand, index: TokenRange) {
        let is_vertex = self.gates.stage() == Stage::Vertex;
        let switch = match base.space {
            _ if self.lower.types().contents(base.ty).contains(Contents::HANDLE) => limit::generalSamplerIndexing,
            Space::Uniform if is_vertex => return,
            Space::Uniform => limit::generalUniformIndexing,
            Space::Input if is_vertex => limit::generalAttributeMatrixVectorIndexing,
            Space::Input | Space::Output => limit::generalVaryingIndexing,
            _ if base.value.as_const().is_some() => limit::generalConstantMatrixVectorIndexing,
            _ => limit::generalVariableIndexing,
        };
        if self.device_lacks(switch, index.first) && !self.is_made_of_constants(index, &self.body.loop_indices) {
            self.refuse_by(switch, index, "this index must be made of constants and the indices of loops");
        }
    }
}
