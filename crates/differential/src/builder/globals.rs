//! The outline of a program: its constants, variables and functions.

use catalog::Scalar;

use super::blocks::Storage;
use super::footprint::Footprint;
use super::statements::{Context, TRACE};
use super::{Builder, Callee, FLOAT_LIMIT, Kind, Mode, Variable};
use crate::program::{Declaration, Expr, Function, Item, Length, Member, Parameter, Passing, Statement, Type};

impl Builder {
    /// Declares everything, and returns the body of `main`.
    pub(super) fn program(&mut self) -> Vec<Statement> {
        self.repeat(0..=2, Self::declare_struct);
        if self.features.references {
            self.repeat(1..=2, Self::declare_reference);
            self.repeat(0..=1, Self::declare_struct);
        }
        self.repeat(0..=2, Self::declare_constant);
        if self.features.specialization {
            self.repeat(0..=1, Self::declare_length);
            self.repeat(1..=3, Self::declare_specialized);
            self.repeat(0..=1, Self::declare_derived);
        }
        self.declare_blocks();
        self.repeat(0..=1, Self::declare_private);
        self.repeat(0..=1, Self::declare_function);
        // An initializer can call the functions before it, so those must not see a variable that `main` fills.
        self.repeat(0..=1, Self::declare_private);
        self.repeat(0..=1, Self::declare_uninitialized);
        self.repeat(0..=1, Self::declare_function);
        self.main()
    }

    fn repeat(&mut self, times: std::ops::RangeInclusive<u8>, declare: impl Fn(&mut Self)) {
        (0..self.random.u8(times)).for_each(|_| declare(self));
    }

    fn declare_blocks(&mut self) {
        self.declare_addresses();
        let trace = Member { qualifiers: String::new(), ty: Type::UINT, name: TRACE.to_owned() };
        self.declare_nameless(Storage::Buffer, vec![trace]);
        self.repeat(1..=2, |this| this.declare_block(Storage::Buffer));
        for storage in [Storage::Uniform, Storage::PushConstant, Storage::ReadOnlyBuffer] {
            if self.one_in(3) {
                self.declare_block(storage);
            }
        }
    }

    fn declare_global(&mut self, qualifiers: String, kind: Kind, ty: Type, value: Expr) -> String {
        let name = self.name(if kind == Kind::Private { "g" } else { "K" });
        self.declare(&name, &ty, kind);
        self.items.push(Item::Global(Declaration { qualifiers, ty, name: name.clone(), value }));
        name
    }

    fn declare_constant(&mut self) {
        let (ty, value) = self.in_mode(Mode::Constant, |this| {
            let ty = if this.one_in(3) { Type::BOOL } else { this.familiar_type() };
            let value = this.initializer(&ty, 2);
            (ty, value)
        });
        self.declare_global("const".to_owned(), Kind::Constant, ty, value);
    }

    fn declare_with_id(&mut self, default: Expr, bits: Option<u32>) -> String {
        let id = self.items.len() as u32;
        self.specialization.extend(bits.map(|bits| (id, bits)));
        let qualifiers = format!("layout(constant_id = {id}) const");
        self.declare_global(qualifiers, Kind::Specialized, default.ty.clone(), default.pinned())
    }

    /// A block is laid out for the default length, so the pipeline may only lower it.
    fn declare_length(&mut self) {
        let lowered = self.random.bool().then_some(Length::LEAST.into());
        let name = self.declare_with_id(Expr::number(Scalar::I32, 3), lowered);
        self.scope.lengths.push(name);
    }

    fn declare_specialized(&mut self) {
        let scalar = self.scalar(|_| true);
        let number = self.random.i64(-FLOAT_LIMIT..=FLOAT_LIMIT);
        let bits = match scalar {
            Scalar::Bool => Some(number as u32 & 1),
            Scalar::I32 | Scalar::U32 => Some(number as u32),
            Scalar::F32 => Some((number as f32).to_bits()),
            _ => None,
        };
        let (default, is_set) = (self.number(scalar), self.random.bool());
        self.declare_with_id(default, bits.filter(|_| is_set));
    }

    fn declare_derived(&mut self) {
        let value = self.in_mode(Mode::Specialized, |this| {
            let ty = Type::scalar(this.scalar(|_| true));
            this.value(&ty, 2)
        });
        self.declare_global("const".to_owned(), Kind::Specialized, value.ty.clone(), value);
    }

    fn declare_private(&mut self) {
        let ty = self.familiar_type();
        let value = self.whole(|this| this.initializer(&ty, 2));
        self.declare_global(String::new(), Kind::Private, ty, value);
    }

    fn declare_uninitialized(&mut self) {
        let element = self.familiar_type();
        let value = self.whole(|this| this.value(&element, 1));
        let length = self.random.choice(self.scope.lengths.clone());
        let ty = match length.map(|length| length + self.pick(&["", " + 1", " * 2"])) {
            Some(length) => element.array(Length::Specialized(length)),
            None => element,
        };
        let (qualifiers, kind) = if self.one_in(4) { ("", Kind::Private) } else { ("shared", Kind::Shared) };
        let name = self.name("g");
        self.declare(&name, &ty, kind);
        self.items.push(Item::Uninitialized(Declaration { qualifiers: qualifiers.to_owned(), ty, name, value }));
    }

    fn declare_function(&mut self) {
        self.function_footprint = Footprint::default();
        let function = self.scoped(|this| {
            let result_type = if this.one_in(5) { Type::Void } else { this.familiar_type() };
            let parameters = (0..this.random.u8(..=3)).map(|_| this.parameter()).collect();
            let count = this.random.u8(1..=2);
            let body = this.statements(count, Context::function(&result_type));
            let result = this.returned(&result_type);
            Function { name: this.name("f"), parameters, body, result_type, result }
        });
        self.scope.functions.push(Callee {
            name: function.name.clone(),
            parameters: function.parameters.iter().map(|it| (it.passing, it.ty.clone())).collect(),
            result: function.result_type.clone(),
            footprint: std::mem::take(&mut self.function_footprint),
        });
        self.items.push(Item::Function(function));
    }

    fn parameter(&mut self) -> Parameter {
        let passing = self.pick(&[Passing::In, Passing::In, Passing::ConstIn, Passing::Out, Passing::InOut]);
        let (ty, name) = (self.familiar_type(), self.name("p"));
        let first_value = (passing == Passing::Out).then(|| self.whole(|this| this.value(&ty, 1)));
        self.declare(&name, &ty, if passing == Passing::ConstIn { Kind::ReadOnly } else { Kind::Private });
        Parameter { passing, ty, name, first_value }
    }

    fn main(&mut self) -> Vec<Statement> {
        let count = self.random.u8(4..=6);
        let mut body = self.statements(count, Context::function(&Type::Void));
        let is_hidden = |it: &&Variable| matches!(it.kind, Kind::Private | Kind::Shared) && self.is_value(&it.ty);
        let hidden: Vec<Variable> = self.scope.variables.iter().filter(is_hidden).cloned().collect();
        body.extend(self.publish(&hidden));
        body
    }

    /// Copies variables to a new buffer, where the host can see them.
    fn publish(&mut self, variables: &[Variable]) -> Vec<Statement> {
        let members: Vec<Member> = variables.iter().map(|variable| self.member(variable.ty.clone())).collect();
        let copy = |(member, Variable { name, ty, .. }): (&Member, &Variable)| {
            Statement::Evaluate(Expr::infix(ty, Expr::atom(ty, &member.name).pinned(), "=", Expr::atom(ty, name)))
        };
        let copies = members.iter().zip(variables).map(copy).collect();
        if !members.is_empty() {
            self.declare_nameless(Storage::Buffer, members);
        }
        copies
    }
}
