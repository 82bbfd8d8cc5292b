//! Members, swizzles, elements and `.length()`.

use catalog::{Feature, Scalar, Stage, codes};
use grammar::ast::ExprId;
use ir::{Contents, Length, Op, Type, TypeId, Value};
use preprocess::{Kind, Position, TokenRange};
use source::List;
use spirv::Op as Spv;

use super::operand::Swizzle;
use super::{Operand, Traits};
use crate::checker::Checker;
use crate::scopes::Space;

impl Checker<'_> {
    pub(super) fn field(&mut self, base: ExprId, range: TokenRange) -> Operand {
        let mut base = self.expression(base);
        if let Type::Reference(block) = self.types().get(base.ty) {
            base = self.dereference(base, block);
        }
        let (at, name) = (range.last, self.unit.symbol(range.last));
        match self.types().get(base.ty) {
            Type::Numeric(shape) if !shape.is_matrix() => self.swizzle(base, shape.rows.into(), range),
            Type::Struct(id) => match self.types().structs[id].members.iter().position(|member| member.name == name) {
                Some(index) => {
                    if base.variable.is_some_and(|id| self.scopes.variables[id].traits.contains(Traits::BUILTIN)) {
                        self.check_builtin_member(at);
                    }
                    self.member(base, index as u32, range)
                }
                None => self.missing_member(id, base.ty, range),
            },
            Type::Generic(id) if self.types().generics[id].kind == catalog::Generic::LongVector => {
                self.swizzle(base, self.ir.module.long_vector_length(base.ty).unwrap_or(4), range)
            }
            Type::Error => Operand::error(range),
            _ => self.fail(
                codes::NO_MEMBER,
                at,
                format!("`{}` has no member `{}`", self.type_name(base.ty), self.text(at)),
            ),
        }
    }

    #[cold]
    fn missing_member(&mut self, id: ir::StructId, ty: TypeId, range: TokenRange) -> Operand {
        let (at, name) = (range.last, self.text(range.last));
        if self.check_builtin_member(at) {
            let members =
                self.types().structs[id].members.iter().map(|member| self.unit.vocabulary.names.text(member.name));
            let near = source::closest(&name, members).map(String::from);
            self.error(codes::NO_MEMBER, at, format!("`{}` has no member `{name}`", self.type_name(ty))).suggest(near);
        }
        Operand::error(range)
    }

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

    fn swizzle(&mut self, mut base: Operand, length: u32, range: TokenRange) -> Operand {
        let (Some(mut swizzle), Some(scalar)) =
            (self.swizzle_letters(base.ty, length, range.last), self.types().component(base.ty))
        else {
            return Operand::error(range);
        };
        let (count, is_scalar) = (swizzle.count.get(), base.ty.as_scalar().is_some());
        if is_scalar {
            self.require(Feature::ScalarSwizzles, range);
        }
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

    fn swizzle_letters(&mut self, ty: TypeId, length: u32, at: Position) -> Option<Swizzle> {
        let letters = self.spelling(at);
        let find = |letter: &u8| b"xyzwrgbastpq".iter().position(|known| known == letter);
        let (mut components, set) = ([0; 4], find(&letters[0]).map(|index| index / 4));
        let mut problem = (letters.len() > 4).then_some("a swizzle has at most 4 components");
        for (slot, letter) in components.iter_mut().zip(letters) {
            match find(letter) {
                None => problem = Some("components are named `xyzw`, `rgba` or `stpq`"),
                Some(index) if Some(index / 4) != set => {
                    problem = problem.or(Some("a swizzle cannot mix `xyzw`, `rgba` and `stpq`"))
                }
                Some(index) if index as u32 % 4 >= length => {
                    problem = problem.or(Some("it does not have that many components"))
                }
                Some(index) => *slot = index as u8 % 4,
            }
        }
        let Some(problem) = problem else {
            return Some(Swizzle { components, count: (letters.len() as u8).try_into().ok()? });
        };
        self.error(codes::NO_MEMBER, at, format!("`{}` has no `.{}`: {problem}", self.type_name(ty), self.text(at)));
        None
    }

    pub(super) fn index(&mut self, base: ExprId, index: ExprId, range: TokenRange) -> Operand {
        let (base, index) = (self.expression(base), self.rvalue(index));
        if base.is_error() || index.is_error() || !self.check_index_type(&index) {
            return Operand::error(range);
        }
        self.ir.at = range.first;
        let is_indexable = match self.types().get(base.ty) {
            Type::Reference(_) => {
                let base = self.read(base);
                return self.binary(base, (Kind::Plus, range.last), index, range);
            }
            Type::Numeric(shape) => !shape.is_scalar(),
            Type::Generic(id) => self.types().generics[id].is_vector() || self.types().generics[id].is_matrix(),
            ty => matches!(ty, Type::Array(..)),
        };
        if !is_indexable {
            return self.fail(codes::INDEX, range, format!("`{}` cannot be indexed", self.type_name(base.ty)));
        }
        let known = self.ir.known_integer(index.value);
        match known {
            Some(value) if !self.check_known_index(&base, value, index.range) => return Operand::error(range),
            None if !self.check_variable_index(&base, &index) => return Operand::error(range),
            _ => {}
        }
        self.element(base, index, known, range)
    }

    fn check_index_type(&mut self, index: &Operand) -> bool {
        match index.ty.as_scalar().filter(|scalar| scalar.is_integer()) {
            Some(scalar) => scalar.bits() <= 32 || self.require(Feature::Indexing64, index.range),
            None => {
                self.error(
                    codes::INDEX,
                    index.range,
                    format!("an index must be an integer, not `{}`", self.type_name(index.ty)),
                );
                false
            }
        }
    }

    fn check_known_index(&mut self, base: &Operand, index: i64, at: TokenRange) -> bool {
        // glslang holds an index to the default of a specialization constant that is the whole size.
        let constants = &self.ir.module.constants;
        let default = match self.types().get(base.ty) {
            Type::Array(_, Length::Specialized(id)) if matches!(constants[id].kind, ir::ConstantKind::Parameter { name, .. } if name != source::Symbol::EMPTY) => {
                constants.default_integer(id).map(|length| length as u32)
            }
            _ => None,
        };
        let length =
            self.types().part_count(base.ty).or_else(|| self.ir.module.long_vector_length(base.ty)).or(default);
        if index < 0 || length.is_some_and(|length| index >= length.into()) {
            self.error(codes::INDEX, at, format!("index {index} is out of range for `{}`", self.type_name(base.ty)));
            return false;
        }
        if let Type::Array(_, Length::Open(id)) = self.types().get(base.ty) {
            let open = &mut self.types_mut().open_lengths[id];
            open.at_least = open.at_least.max(index.min(i32::MAX.into()) as u32 + 1);
            self.check_builtin_length(id, index + 1, at);
        }
        true
    }

    fn check_variable_index(&mut self, base: &Operand, index: &Operand) -> bool {
        let Type::Array(element, length) = self.types().get(base.ty) else { return true };
        let is_block = self.types().as_struct(self.types().innermost(element)).is_some_and(|s| s.block.is_some());
        let is_handle = self.types().contents(element).contains(Contents::HANDLE);
        let is_descriptor = is_handle || is_block && matches!(base.space, Space::Uniform | Space::Buffer);
        if let (Length::Open(id), false) = (length, base.traits.contains(Traits::ANY_INDEX)) {
            if !is_descriptor {
                let message = format!("{} needs a size before it can have a variable index", self.describe(base));
                self.error(codes::ARRAY_SIZE, base.range, message);
                return false;
            }
            self.require(Feature::RuntimeDescriptorArrays, index.range);
            self.types_mut().open_lengths[id].settled = Some(Length::Runtime);
        }
        if index.value.as_const().is_some() {
            return true;
        }
        if is_handle {
            self.require(Feature::DynamicOpaqueIndexing, index.range);
        } else if is_descriptor && base.space == Space::Uniform {
            self.require(Feature::DynamicBlockIndexing, index.range);
        } else if self.is_es() && (is_descriptor || base.space == Space::Output && self.stage() == Stage::Fragment) {
            let is_builtin = base.variable.is_some_and(|id| self.scopes.variables[id].traits.contains(Traits::BUILTIN));
            self.ensure(
                is_builtin,
                codes::INDEX,
                index.range,
                "in ES, buffer blocks and fragment outputs need a constant index",
            );
        }
        true
    }

    fn element(&mut self, mut base: Operand, index: Operand, known: Option<i64>, range: TokenRange) -> Operand {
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

    #[inline(never)]
    pub(super) fn method(
        &mut self,
        base: ExprId,
        name: Position,
        arguments: List<ExprId>,
        range: TokenRange,
    ) -> Operand {
        let base = self.expression(base);
        let scalar = match self.spelling(name) {
            _ if base.is_error() => return Operand::error(range),
            b"length" => Scalar::I32,
            b"length64" => Scalar::I64,
            _ => {
                return self.fail(
                    codes::NO_MEMBER,
                    name,
                    format!("there is no method `{}`; the only one is `length`", self.text(name)),
                );
            }
        };
        if scalar == Scalar::I64 && !self.require(Feature::Length64, name) {
            return Operand::error(range);
        }
        self.ensure(arguments.is_empty(), codes::NO_OVERLOAD, name, "`.length()` takes no arguments");
        match self.length(&base, scalar, range) {
            Some(length) => Operand::value(self.ir.convert(length, scalar), TypeId::scalar(scalar), range),
            None => Operand::error(range),
        }
    }

    fn length(&mut self, base: &Operand, scalar: Scalar, range: TokenRange) -> Option<Value> {
        let problem = match self.types().get(base.ty) {
            Type::Array(_, Length::Fixed(count)) => return Some(self.ir.uint(count)),
            Type::Array(_, Length::Specialized(id)) => return Some(id.into()),
            Type::Array(_, Length::Runtime) if self.is_behind_reference(base.value) => {
                "the memory behind a reference has no known end".to_owned()
            }
            Type::Array(_, Length::Runtime) if self.is_block_member(base.value) && base.space == Space::Buffer => {
                let id =
                    self.ir.push(Op::ArrayLength, TypeId::scalar(Scalar::integer(scalar.bits(), false)), &[base.value]);
                return Some(Value::Inst(id));
            }
            Type::Array(..) => "the array has no size yet".to_owned(),
            Type::Numeric(shape) if !shape.is_scalar() => {
                self.require(Feature::VectorLength, range);
                return self.types().part_count(base.ty).map(|count| self.ir.uint(count));
            }
            Type::Generic(id) if self.types().generics[id].is_vector() => {
                return Some(self.types().generics[id].arguments[0].into());
            }
            Type::Generic(id) if self.types().generics[id].is_matrix() => {
                let is_khr = self.types().generics[id].kind == catalog::Generic::CoopMat;
                let op = if is_khr { Spv::CooperativeMatrixLengthKHR } else { Spv::CooperativeMatrixLengthNV };
                return Some(match self.body.wants_constant || self.scopes.is_global() {
                    true => self.ir.module.constants.device_constant(op, base.ty).into(),
                    false => Value::Inst(self.ir.push(Op::Core(op), TypeId::UINT, &[Value::Type(base.ty)])),
                });
            }
            _ => format!("`{}` has no length", self.type_name(base.ty)),
        };
        self.error(codes::ARRAY_SIZE, range, format!("`.length()` cannot be used here: {problem}"));
        None
    }

    fn is_block_member(&self, place: Value) -> bool {
        let function = &self.ir.function;
        place.as_inst().is_some_and(|id| matches!(function.operands[function[id].operands], [_, Value::Literal(_)]))
    }
}
