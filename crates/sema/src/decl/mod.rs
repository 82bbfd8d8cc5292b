//! Declarations.

mod block;
mod constant;
mod function;
mod initializer;
mod variable;

use catalog::{Feature, Meaning, Precision, Qualifier, codes};
use grammar::ast::{Decl, DeclId, ExprId, ExprKind, Variables};
use ir::{Annotation, Contents, TypeId, Value};
use preprocess::{Kind, Position, TokenRange};

pub(crate) use self::variable::Declared;
use crate::checker::Checker;
use crate::expr::Traits;
use crate::qualifiers::{Flags, Qualifiers, Sites};
use crate::scopes::{Binding, Space, Variable, VariableId};

impl Checker<'_> {
    pub fn declaration(&mut self, id: DeclId) {
        match self.ast.decls[id] {
            Decl::Variables(variables) if variables.declarators.is_empty() && self.names_a_value(variables.ty) => {
                self.requalify(variables)
            }
            Decl::Variables(variables) => self.variables(variables),
            Decl::Requalify(variables) => self.requalify(variables),
            Decl::Defaults(qualifiers) => self.defaults(qualifiers),
            Decl::Block(block) => self.block(block),
            Decl::Precision { qualifier, ty } => self.precision_statement(qualifier, ty),
            Decl::Function(header, body) => self.function(&self.ast.signatures[header], body),
            Decl::Skipped(range) => self.poison(range),
        }
    }

    fn names_a_value(&self, expr: ExprId) -> bool {
        matches!(self.ast.exprs[expr].kind, ExprKind::Name) && !self.is_type(expr)
    }

    /// Whatever a statement with a syntax error may have declared must not be reported as missing.
    fn poison(&mut self, range: TokenRange) {
        self.functions.may_lack_some |= self.scopes.is_global();
        self.body.has_returned = true;
        for at in range.first..=range.last {
            let is_name = self.unit.tokens[at as usize].kind == Kind::Identifier && self.unit.word(at).is_none();
            if is_name && self.scopes.lookup(self.unit.symbol(at)).is_none() {
                self.scopes.declare(self.unit.symbol(at), Binding::Poisoned, at);
            }
        }
    }

    /// Adds a name to the innermost scope, unless it is reserved or taken.
    pub fn declare_name(&mut self, at: Position, binding: Binding) {
        self.check_reserved(at);
        let symbol = self.unit.symbol(at);
        match self.scopes.lookup_here(symbol).filter(|earlier| !matches!(earlier.binding, Binding::Poisoned)) {
            Some(earlier) => {
                let message = format!("`{}` is already declared in this scope", self.text(at));
                self.conflict(codes::REDECLARED, at, message, earlier.at, "first declared here");
            }
            None => self.scopes.declare(symbol, binding, at),
        }
    }

    #[inline]
    pub fn check_reserved(&mut self, at: Position) {
        if self.spelling(at).starts_with(b"gl_") && !self.allows(Feature::ReservedMacroNames, at) {
            let gates: Vec<_> =
                self.unit.word(at).map_or(&[][..], |word| word.constants()).iter().map(|row| row.gate).collect();
            if !self.explain(&gates, at).extensions.is_empty() {
                self.refuse(&gates, at.into(), &format!("`{}`", self.text(at)));
                return;
            }
            self.error(codes::RESERVED, at, format!("`{}` is reserved: it starts with `gl_`", self.text(at)));
        }
    }

    pub fn declare_variable(&mut self, variable: Variable) -> VariableId {
        let id = self.scopes.variables.add(variable);
        self.declare_name(variable.at, Binding::Variable(id));
        id
    }

    fn precision_statement(&mut self, qualifier: Position, written: ExprId) {
        let (ty, range) = (self.resolve_type(written), self.range(written));
        let Some(Meaning::Qualifier(Qualifier::Precision(precision))) =
            self.keyword(qualifier).map(|keyword| keyword.meaning)
        else {
            self.error(codes::PRECISION, qualifier, "expected `lowp`, `mediump` or `highp`");
            return;
        };
        match self
            .precision_class(ty)
            .filter(|&class| class == ty || class.numeric().is_none() && !self.types().is_array(ty))
        {
            Some(_) if self.types().contents(ty).contains(Contents::ATOMIC_COUNTER) && precision != Precision::High => {
                self.error(codes::PRECISION, qualifier, "an atomic counter can only be `highp`");
            }
            Some(class) => self.precisions.set(class, precision),
            None if ty.is_error() => {}
            None => {
                _ = self.error(codes::PRECISION, range, "a default precision is for `float`, `int` or an opaque type")
            }
        }
    }

    /// `invariant a, b;` and its kin, and the forward declaration of a buffer reference.
    fn requalify(&mut self, variables: Variables) {
        let mut qualifiers = self.qualifiers(variables.qualifiers);
        let first = self.range(variables.ty).first;
        if qualifiers.layout.flag(catalog::LayoutFlag::BufferReference).is_some() {
            self.reference_type(first);
            return;
        }
        self.check_layout_site(&mut qualifiers, Sites::CONSTANT);
        let applies = |qualifier| matches!(qualifier, Qualifier::Invariant | Qualifier::Precise);
        self.forbid(&qualifiers, "a variable that is already declared", |qualifier| !applies(qualifier));
        for name in
            std::iter::once(first).chain(self.ast[variables.declarators].iter().map(|declarator| declarator.name))
        {
            self.add_qualifiers(name, &qualifiers);
        }
    }

    fn add_qualifiers(&mut self, name: Position, qualifiers: &Qualifiers) {
        let start = self.ir.next_id();
        let was_used = self.was_used(name);
        let operand = self.name(name);
        let member =
            operand.value.as_inst().and_then(|id| match self.ir.function.operands[self.ir.function[id].operands] {
                [block, Value::Literal(index)] => Some((self.ir.type_of(block), index as usize)),
                _ => None,
            });
        let root = self.ir.function.root(operand.value);
        self.discard_from(start);
        if !was_used {
            self.forget_use(name, &operand);
        }
        if operand.is_error() {
            return;
        }
        if qualifiers.has(Flags::PRECISE) {
            self.precise.add(self.body.function, root);
        }
        if let Some(entry) = qualifiers.layout.entry(catalog::Slot::ConstantId) {
            self.specialize_builtin(name, operand, entry);
        }
        if qualifiers.has(Flags::INVARIANT) && self.check_invariant(operand.space, name) {
            self.ensure(!was_used, codes::QUALIFIER, name, "`invariant` must come before the variable is used");
            self.make_invariant(root, member);
        }
    }

    fn was_used(&self, name: Position) -> bool {
        match self.scopes.lookup(self.unit.symbol(name)).map(|entry| entry.binding) {
            Some(Binding::Variable(id)) => self.scopes.variables[id].is_used,
            _ => self.unit.word(name).is_some_and(|word| self.interface.builtins.was_used(word)),
        }
    }

    /// Naming a variable in order to qualify it is no use of it.
    fn forget_use(&mut self, name: Position, operand: &crate::expr::Operand) {
        if let Some(id) = operand.variable {
            self.scopes.variables[id].is_used = false;
        }
        if let Some(word) = self.unit.word(name) {
            self.interface.builtins.forget_use(word);
        }
    }

    fn make_invariant(&mut self, variable: Value, member: Option<(TypeId, usize)>) {
        let (module, invariant) = (&mut self.ir.module, Annotation::flag(spirv::Decoration::Invariant));
        let annotations = match (member.map(|(block, index)| (module.types.get(block), index)), variable) {
            (Some((ir::Type::Struct(id), index)), _) => &mut module.types.structs[id].members[index].annotations,
            (_, Value::Global(id)) => &mut module.globals[id].annotations,
            _ => return,
        };
        invariant.add_to(annotations);
    }

    pub fn lint_unused_variables(&mut self) {
        let is_unused = |variable: &Variable| {
            let is_own = matches!(variable.space, Space::Local | Space::Global | Space::Const | Space::Shared);
            is_own && !variable.is_used && !variable.traits.contains(Traits::PARAMETER) && !variable.ty.is_error()
        };
        let variables = self
            .scopes
            .innermost()
            .iter()
            .filter_map(|entry| if let Binding::Variable(id) = entry.binding { Some(id) } else { None });
        let unused: Vec<VariableId> = variables.filter(|&id| is_unused(&self.scopes.variables[id])).collect();
        for id in unused {
            self.scopes.variables[id].is_used = true;
            let at = self.scopes.variables[id].at;
            if self.is_lintable(at) {
                self.lint(codes::UNUSED, at, format!("`{}` is never used", self.text(at)));
            }
        }
    }
}
