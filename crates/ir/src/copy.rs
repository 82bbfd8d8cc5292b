//! Copies between places, part by part.

use catalog::Memory;
use spirv::Op as Spv;

use crate::{Builder, Contents, Length, Op, Type, TypeId, Value};

/// A place, with the qualifiers of its accesses.
type Qualified = (Value, Memory);

impl Builder {
    /// Copies with a loop each array whose length can be specialized. No single instruction changes the layout of
    /// such an array before SPIR-V 1.4, or if it holds a `bool`.
    pub fn copy_by_parts(&mut self, to: Qualified, from: Qualified) {
        let ty = self.type_of(from.0);
        match self.module.types.get(ty) {
            _ if !self.module.types.contents(ty).contains(Contents::SPECIALIZED) => {
                let value = self.load(from.0, ty, from.1);
                self.store(to.0, Value::Inst(value), to.1);
            }
            Type::Array(element, length) => {
                let count = match length {
                    Length::Specialized(id) => self.convert(id.into(), catalog::Scalar::U32),
                    _ => self.uint(self.module.default_length(length).unwrap_or(0)),
                };
                self.repeat(count, |this, index| this.copy_part(to, from, index, element));
            }
            _ => {
                for index in 0..self.module.types.part_count(ty).unwrap_or(0) {
                    self.copy_part(to, from, Value::Literal(index), self.module.types.part(ty, index));
                }
            }
        }
    }

    fn copy_part(&mut self, to: Qualified, from: Qualified, index: Value, ty: TypeId) {
        let [to, from] = [to, from].map(|(whole, memory)| (self.access(whole, index, ty), memory));
        self.copy_by_parts(to, from);
    }

    /// Runs `body` with each `uint` below `count`.
    fn repeat(&mut self, count: Value, body: impl FnOnce(&mut Self, Value)) {
        let (counter, [zero, one]) = (self.temporary(TypeId::UINT, Default::default()), [0, 1].map(|n| self.uint(n)));
        self.store(counter, zero, Memory::empty());
        self.mark(Op::Loop(None), &[]);
        let index = Value::Inst(self.load(counter, TypeId::UINT, Memory::empty()));
        let goes_on = self.core(Spv::ULessThan, TypeId::BOOL, &[index, count]);
        self.mark(Op::BreakUnless, &[goes_on]);
        body(self, index);
        self.mark(Op::Continuing, &[]);
        let next = self.core(Spv::IAdd, TypeId::UINT, &[index, one]);
        self.store(counter, next, Memory::empty());
        self.mark(Op::EndLoop, &[]);
    }
}
