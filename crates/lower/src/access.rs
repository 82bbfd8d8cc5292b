//! Members, swizzles, elements and lengths.

use catalog::{Feature, Scalar, codes};
use ir::{Contents, Length, Op, Type, TypeId, Value};
use source::TokenRange;
use spirv::Op as Spv;

use crate::lowerer::Lowerer;
use crate::operand::{Operand, Space, Swizzle, Traits};

impl Lowerer<'_> {
    pub fn member(&mut self, base: Operand, index: u32, range: TokenRange) -> Operand {
        let Some(member) = self.types().as_struct(base.ty).map(|definition| &definition.members[index as usize]) else {
            return Operand::error(range);
        };
        let mut result = Operand { precision: member.precision, memory: base.memory | member.memory, range, ..base };
        result.traits.set(Traits::PRECISE, member.is_precise || base.traits.contains(Traits::PRECISE));
        let ty = member.ty;
        result.ty = self.types_mut().settled(ty);
        if let (Space::Heap(heap), Type::Struct(id)) = (base.space, self.types().get(base.ty)) {
            return self.heap_member(result, id, index as usize, heap);
        }
        result.value = match base.is_place() {
            true => self.ir.access(base.value, Value::Literal(index), result.ty),
            false => self.ir.extract(base.value, index),
        };
        result
    }

    /// Picks components of a scalar or vector, which has them all.
    pub fn swizzle(&mut self, mut base: Operand, mut swizzle: Swizzle, range: TokenRange) -> Operand {
        let Some(scalar) = self.types().component(base.ty) else { return Operand::error(range) };
        let (count, is_scalar) = (swizzle.count.get(), base.ty.as_scalar().is_some());
        if count > 1 {
            self.require_arithmetic(Contents::of(scalar), range, "a swizzle of");
        }
        if swizzle.repeats() {
            base.traits |= Traits::REPEATING;
        }
        if let Some(earlier) = base.swizzle {
            swizzle.components = swizzle.components.map(|index| earlier.components[usize::from(index)]);
        }
        let ty = TypeId::vector(scalar, count);
        match (base.is_place(), is_scalar, count) {
            (_, true, 1) => Operand { range, ..base },
            (true, false, 1) => {
                let index = self.ir.uint(swizzle.components[0].into());
                Operand { ty, value: self.ir.access(base.value, index, ty), swizzle: None, range, ..base }
            }
            (true, false, _) => Operand { ty, swizzle: Some(swizzle), range, ..base },
            _ => {
                let base = self.read(base);
                let value = self.ir.swizzle(base.value, swizzle.components());
                self.impose_precision(value, base.precision);
                if base.is_error() { base } else { Operand { ty, value, range, ..base } }
            }
        }
    }

    /// `index` is an integer, and in range if it is known.
    pub fn element(&mut self, mut base: Operand, index: Operand, range: TokenRange) -> Operand {
        let known = self.ir.known_integer(index.value);
        let ty = self.types().part(base.ty, 0);
        let ty = self.types_mut().settled(ty);
        if base.traits.contains(Traits::PER_INVOCATION) {
            base.traits -= Traits::PER_INVOCATION;
            base.traits.set(Traits::FOREIGN, !index.traits.contains(Traits::INVOCATION_ID));
        }
        base.traits |= index.traits & Traits::NON_UNIFORM;
        if let Space::Heap(heap) = base.space {
            return self.heap_element(Operand { ty, range, ..base }, index.value, heap);
        }
        let value = match known {
            Some(known) if !base.is_place() => self.ir.extract(base.value, known as u32),
            None if !base.is_place() && base.ty.numeric().is_some_and(|shape| shape.is_vector()) => {
                self.ir.core(Spv::VectorExtractDynamic, ty, &[base.value, index.value])
            }
            _ => {
                base = if base.is_place() { base } else { self.spill(base) };
                let index = self.access_index(&base, index.value, known);
                self.ir.access(base.value, index, ty)
            }
        };
        if base.is_non_uniform() {
            self.mark_non_uniform(value);
        }
        Operand { ty, value, swizzle: None, range, ..base }
    }

    /// The index into the place itself, through any swizzle. SPIR-V reads it as signed, so a narrow one is widened.
    fn access_index(&mut self, base: &Operand, index: Value, known: Option<i64>) -> Value {
        let is_narrow = self.types().contents(self.ir.type_of(index)).intersects(Contents::NARROW);
        let index = if is_narrow { self.ir.convert(index, Scalar::I32) } else { index };
        let Some(swizzle) = base.swizzle else { return index };
        if let Some(known) = known {
            return self.ir.uint(swizzle.components[known as usize].into());
        }
        let (ty, components) = (TypeId::vector(Scalar::U32, swizzle.count.get()), swizzle.components.map(u64::from));
        let map = self.ir.module.constants.numeric(ty, &components[..swizzle.components().len()]);
        self.ir.core(Spv::VectorExtractDynamic, TypeId::UINT, &[map.into(), index])
    }

    /// The number of parts, as a `scalar`. Only `wants_constant` makes one of a cooperative matrix's.
    pub fn length(&mut self, base: &Operand, scalar: Scalar, wants_constant: bool, range: TokenRange) -> Operand {
        let length = self.part_count(base, scalar, wants_constant, range);
        length.map_or(Operand::error(range), |length| {
            Operand::value(self.ir.convert(length, scalar), TypeId::scalar(scalar), range)
        })
    }

    fn part_count(&mut self, base: &Operand, scalar: Scalar, wants_constant: bool, range: TokenRange) -> Option<Value> {
        let problem = match self.types().get(base.ty) {
            Type::Array(_, Length::Fixed(count)) => return Some(self.ir.uint(count)),
            Type::Array(_, Length::Specialized(id)) => return Some(id.into()),
            Type::Array(_, Length::Runtime) if self.ir.function.is_behind_reference(base.value) => {
                "the memory behind a reference has no known end".to_owned()
            }
            Type::Array(_, Length::Runtime)
                if self.ir.function.as_member(base.value).is_some() && base.space == Space::Buffer =>
            {
                let id =
                    self.ir.push(Op::ArrayLength, TypeId::scalar(Scalar::integer(scalar.bits(), false)), &[base.value]);
                return Some(Value::Inst(id));
            }
            Type::Array(..) => "the array has no size yet".to_owned(),
            Type::Numeric(shape) if !shape.is_scalar() => {
                self.gates.require(Feature::VectorLength, range);
                return self.types().part_count(base.ty).map(|count| self.ir.uint(count));
            }
            Type::Generic(id) if self.types().generics[id].is_vector() => {
                return Some(self.types().generics[id].arguments[0].into());
            }
            Type::Generic(id) if self.types().generics[id].is_matrix() => {
                let is_khr = self.types().generics[id].kind == catalog::Generic::CoopMat;
                let op = if is_khr { Spv::CooperativeMatrixLengthKHR } else { Spv::CooperativeMatrixLengthNV };
                return Some(match wants_constant {
                    true => self.ir.module.constants.device_constant(op, base.ty).into(),
                    false => Value::Inst(self.ir.push(Op::Core(op), TypeId::UINT, &[Value::Type(base.ty)])),
                });
            }
            _ => format!("`{}` has no length", self.type_name(base.ty)),
        };
        self.report.error(codes::ARRAY_SIZE, range, format!("`.length()` cannot be used here: {problem}"));
        None
    }
}
