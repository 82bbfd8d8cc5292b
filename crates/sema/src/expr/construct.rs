//! Constructors.

use catalog::{Feature, Generic, Image, ImageKind, Numeric, OpaqueKind, Precision, Scalar, codes, spv};
use ir::{Contents, Length, Op, Type, TypeId, Value};
use preprocess::TokenRange;
use spirv::Op as Spv;

use super::{Operand, Traits};
use crate::checker::Checker;

/// A value, or why the arguments do not make one. An empty reason has been reported already.
type Built = Result<Value, String>;

impl Checker<'_> {
    /// The arguments are values, none of them an error.
    pub fn construct(&mut self, ty: TypeId, arguments: &mut [Operand], range: TokenRange) -> Operand {
        self.ir.at = range.first;
        let precision = arguments.iter().map(|argument| argument.precision).max().unwrap_or(Precision::None);
        let built = match (self.types().get(ty), &mut *arguments) {
            (Type::Error, _) => Err(String::new()),
            (_, []) => Err("it needs arguments".to_owned()),
            (Type::Numeric(shape), [only]) if only.ty.numeric().is_none() && !self.is_long_vector(only.ty) => {
                self.reinterpret(shape, only)
            }
            (Type::Numeric(shape), _) => self.construct_numeric(shape, arguments, range),
            (Type::Array(..) | Type::Struct(_), _) => self.construct_aggregate(ty, arguments, range),
            (Type::Image(image, _), _) if image.kind == ImageKind::Combined => {
                return self.combine(ty, image, arguments, range);
            }
            (Type::Reference(_), [only]) => self.construct_reference(ty, only),
            (Type::Generic(_), _) => self.construct_generic(ty, arguments),
            (Type::Opaque(opaque), [address]) if opaque.row().op == Spv::TypeAccelerationStructureKHR => {
                let fits = address.ty == TypeId::scalar(Scalar::U64) || address.ty == TypeId::vector(Scalar::U32, 2);
                let value =
                    Value::Inst(self.ir.push(Op::Core(Spv::ConvertUToAccelerationStructureKHR), ty, &[address.value]));
                if fits { Ok(value) } else { Err("it takes a `uint64_t` or a `uvec2`".to_owned()) }
            }
            _ => Err("the type has no such constructor".to_owned()),
        };
        match built {
            Ok(value) => {
                let traits =
                    arguments.iter().fold(Traits::empty(), |all, argument| all | argument.traits & Traits::NON_UNIFORM);
                Operand { traits, ..self.computed(value, precision, range) }
            }
            Err(reason) if reason.is_empty() => Operand::error(range),
            Err(reason) => self.refuse_constructor(ty, arguments, &reason, range),
        }
    }

    #[cold]
    fn refuse_constructor(&mut self, ty: TypeId, arguments: &[Operand], reason: &str, range: TokenRange) -> Operand {
        let call = format!("{}({})", self.type_name(ty), self.argument_types(arguments));
        self.fail(codes::CONSTRUCTOR, range, format!("cannot construct `{call}`: {reason}"))
    }

    fn is_long_vector(&self, ty: TypeId) -> bool {
        self.types().as_generic(ty).is_some_and(|generic| generic.is_vector())
    }

    /// How many scalars an argument of a vector's or matrix's constructor gives.
    fn component_count(&self, ty: TypeId) -> Result<u32, String> {
        let count = ty.numeric().map(Numeric::components).or_else(|| self.ir.module.long_vector_length(ty));
        count.ok_or_else(|| format!("`{}` is not made of a known number of components", self.type_name(ty)))
    }

    fn construct_numeric(&mut self, shape: Numeric, arguments: &[Operand], range: TokenRange) -> Built {
        let ty = TypeId::of(shape);
        self.check_stored_conversion(shape, arguments, range)?;
        self.check_encoded_conversion(shape.scalar, arguments)?;
        if !shape.scalar.is_encoded() && !self.has_arithmetic(shape.scalar, range.first) && arguments[0].ty != ty {
            let wide = shape.with(shape.scalar.widened());
            let value = self.assemble_numeric(wide, arguments, range)?;
            return Ok(self.cast(Operand::value(value, TypeId::of(wide), range), shape.scalar).value);
        }
        self.assemble_numeric(shape, arguments, range)
    }

    fn assemble_numeric(&mut self, shape: Numeric, arguments: &[Operand], range: TokenRange) -> Built {
        let ty = TypeId::of(shape);
        let is_specialized =
            |argument: &Operand| argument.value.as_const().is_some() && self.ir.known(argument.value).is_none();
        if shape.is_matrix() && self.scopes.is_global() && arguments.iter().any(is_specialized) && arguments.len() == 1
        {
            self.require(Feature::SpecConstantComposites, range);
        }
        match (arguments, arguments[0].ty.numeric()) {
            ([only], Some(from)) if from.with(shape.scalar) == shape => {
                return Ok(self.cast(*only, shape.scalar).value);
            }
            ([only], Some(from)) if from.is_scalar() || from.is_matrix() && shape.is_matrix() => {
                let value = self.cast(*only, shape.scalar).value;
                return Ok(if shape.is_matrix() {
                    self.resize_matrix(shape, value, from)
                } else {
                    self.ir.splat(value, ty)
                });
            }
            _ if shape.is_matrix()
                && arguments.iter().any(|argument| argument.ty.numeric().is_some_and(Numeric::is_matrix)) =>
            {
                return Err("a matrix must be the only argument of a matrix's constructor".to_owned());
            }
            _ => {}
        }
        let mut parts = [Value::Literal(0); 16];
        let is_column =
            |argument: &Operand| argument.ty.numeric().is_some_and(|from| from.is_vector() && from.rows == shape.rows);
        let by_columns = shape.is_matrix() && arguments.iter().all(is_column);
        let count =
            self.gather(shape.scalar, shape.components(), arguments, !shape.is_matrix() || by_columns, &mut parts)?;
        Ok(match parts[..count] {
            [only] => only,
            _ if shape.is_vector() || by_columns => self.ir.construct(ty, &parts[..count]),
            _ => {
                let column = self.types().part(ty, 0);
                let columns: Vec<Value> =
                    parts[..count].chunks(shape.rows.into()).map(|part| self.ir.construct(column, part)).collect();
                self.ir.construct(ty, &columns)
            }
        })
    }

    fn check_encoded_conversion(&self, to: Scalar, arguments: &[Operand]) -> Result<(), String> {
        let is_storage_only = to.bits() < 8 || matches!(to, Scalar::Ue8M0 | Scalar::MxInt8);
        for (argument, from) in
            arguments.iter().filter_map(|argument| Some((argument, self.types().component(argument.ty)?)))
        {
            if from.is_encoded() && to == Scalar::Bool || from == Scalar::Bool && to.is_encoded() {
                return Err("this float does not convert to or from `bool`".to_owned());
            }
            if is_storage_only && from != to && self.ir.known(argument.value).is_none() {
                return Err("only a known constant converts to this type".to_owned());
            }
        }
        Ok(())
    }

    /// Where a type can only be stored, it converts only to and from its own kind and shape.
    fn check_stored_conversion(
        &mut self,
        shape: Numeric,
        arguments: &[Operand],
        range: TokenRange,
    ) -> Result<(), String> {
        let contents =
            arguments.iter().fold(Contents::of(shape.scalar), |all, argument| all | self.types().contents(argument.ty));
        if !contents.intersects(Contents::NARROW) {
            return Ok(());
        }
        let is_like = |from: Numeric| from.scalar.is_float() == shape.scalar.is_float() && from.scalar != Scalar::Bool;
        let is_plain = match arguments {
            [only] => only
                .ty
                .numeric()
                .is_some_and(|from| from.rows == shape.rows && is_like(from) || shape.scalar.bits() < 32),
            _ => false,
        };
        let only_widens = shape.scalar.bits() >= 32 && arguments.iter().all(|argument| argument.ty.numeric().is_some());
        let is_allowed = is_plain || only_widens || self.require_arithmetic(contents, range, "this constructor with");
        if is_allowed { Ok(()) } else { Err(String::new()) }
    }

    /// Fills `parts` with `wanted` components in order, and returns how many parts that took.
    fn gather(
        &mut self,
        scalar: Scalar,
        wanted: u32,
        arguments: &[Operand],
        keeps_vectors: bool,
        parts: &mut [Value],
    ) -> Result<usize, String> {
        let (mut have, mut count) = (0, 0);
        for &argument in arguments {
            // What can only be stored cannot be taken apart either.
            let stored =
                self.types().component(argument.ty).filter(|&from| !self.has_arithmetic(from, argument.range.first));
            let argument = stored.map_or(argument, |from| self.cast(argument, from.widened()));
            let available = self.component_count(argument.ty)?;
            if have == wanted {
                return Err(format!("the first {wanted} component(s) already fill it"));
            }
            let (taken, shape) = (available.min(wanted - have), argument.ty.numeric());
            let converted = |this: &mut Self, value| {
                this.cast(Operand { value, ty: this.ir.type_of(value), ..argument }, scalar).value
            };
            match shape {
                Some(shape) if shape.is_scalar() || keeps_vectors && shape.is_vector() => {
                    let part = self.ir.swizzle(argument.value, &[0, 1, 2, 3][..taken as usize]);
                    parts[count] = converted(self, part);
                    count += 1;
                }
                _ => {
                    for index in 0..taken {
                        let part = self.nth_component(argument.value, shape, index);
                        parts[count] = converted(self, part);
                        count += 1;
                    }
                }
            }
            have += taken;
        }
        if have < wanted { Err(format!("it needs {wanted} components, but gets {have}")) } else { Ok(count) }
    }

    fn nth_component(&mut self, value: Value, shape: Option<Numeric>, index: u32) -> Value {
        match shape.filter(|shape| shape.is_matrix()).map(|shape| u32::from(shape.rows)) {
            Some(rows) => {
                let column = self.ir.extract(value, index / rows);
                self.ir.extract(column, index % rows)
            }
            None => self.ir.extract(value, index),
        }
    }

    /// A scalar fills the diagonal. What a smaller matrix lacks comes from the identity.
    fn resize_matrix(&mut self, shape: Numeric, source: Value, from: Numeric) -> Value {
        let [zero, one] = [0, 1].map(|number| Value::from(self.ir.module.constants.small(shape.scalar, number)));
        let (diagonal, column_type) =
            (if from.is_scalar() { source } else { one }, TypeId::vector(shape.scalar, shape.rows));
        let mut columns = Vec::new();
        for index in 0..shape.columns {
            let kept = if from.is_matrix() && index < from.columns { from.rows.min(shape.rows) } else { 0 };
            let mut parts = Vec::new();
            if kept > 0 {
                let column = self.ir.extract(source, index.into());
                parts.push(self.ir.swizzle(column, &[0, 1, 2, 3][..kept.into()]));
            }
            parts.extend((kept..shape.rows).map(|row| if row == index { diagonal } else { zero }));
            columns.push(if kept == shape.rows { parts[0] } else { self.ir.construct(column_type, &parts) });
        }
        self.ir.construct(TypeId::of(shape), &columns)
    }

    /// The address in a reference.
    fn reinterpret(&mut self, shape: Numeric, argument: &Operand) -> Built {
        let op = match (self.types().get(argument.ty), shape.scalar, shape.components()) {
            (Type::Reference(_), Scalar::U64, 1) => match self.constant_address(argument.value) {
                Some(address) => return Ok(address),
                None => Spv::ConvertPtrToU,
            },
            (Type::Reference(_), Scalar::U32, 2) => {
                self.require(Feature::ReferenceUvec2, argument.range);
                Spv::Bitcast
            }
            _ => return Err("the argument is no scalar, vector or matrix".to_owned()),
        };
        Ok(Value::Inst(self.ir.push(Op::Core(op), TypeId::of(shape), &[argument.value])))
    }

    /// The constant that a reference was made from, by way of any casts.
    pub(super) fn constant_address(&self, mut reference: Value) -> Option<Value> {
        let function = &self.ir.function;
        while let Value::Inst(id) = reference
            && matches!(function[id].op, Op::Core(Spv::ConvertUToPtr | Spv::Bitcast))
        {
            reference = function.operands[function[id].operands][0];
        }
        reference
            .as_const()
            .filter(|&id| self.ir.module.constants[id].ty == TypeId::scalar(Scalar::U64))
            .map(Value::Const)
    }

    fn construct_reference(&mut self, ty: TypeId, argument: &Operand) -> Built {
        let op = match self.types().get(argument.ty) {
            _ if argument.ty == ty => return Ok(argument.value),
            _ if argument.ty == TypeId::scalar(Scalar::U64) => Spv::ConvertUToPtr,
            _ if argument.ty == TypeId::vector(Scalar::U32, 2) => {
                self.require(Feature::ReferenceUvec2, argument.range);
                Spv::Bitcast
            }
            Type::Reference(_) => Spv::Bitcast,
            _ => return Err("a reference is made from a `uint64_t`, a `uvec2` or another reference".to_owned()),
        };
        Ok(Value::Inst(self.ir.push(Op::Core(op), ty, &[argument.value])))
    }

    /// Takes the sizes that `ty` lacks from `model`.
    pub fn sized_like(&mut self, ty: TypeId, model: TypeId) -> TypeId {
        let (Type::Array(element, length), Type::Array(inner, known)) = (self.types().get(ty), self.types().get(model))
        else {
            return ty;
        };
        let element = self.sized_like(element, inner);
        self.types_mut().array(element, if length == Length::Runtime { known } else { length })
    }

    pub fn construct_aggregate(&mut self, mut ty: TypeId, arguments: &[Operand], range: TokenRange) -> Built {
        if let (Type::Array(element, length), Some(first)) = (self.types().get(ty), arguments.first()) {
            let element = self.sized_like(element, first.ty);
            let length = if length == Length::Runtime { Length::Fixed(arguments.len() as u32) } else { length };
            ty = self.types_mut().array(element, length);
        }
        let contents = self.types().contents(ty);
        match self.types().part_count(ty) {
            _ if contents.contains(Contents::ERROR) => return Err(String::new()),
            _ if contents.intersects(Contents::OPAQUE) => return Err("it holds an opaque type".to_owned()),
            None => return Err("a specialization constant gives its size".to_owned()),
            Some(count) if count as usize != arguments.len() => return Err(format!("it needs {count} value(s)")),
            Some(_) => self.require_arithmetic(contents, range, "constructing a struct or array with"),
        };
        let mut parts = Vec::with_capacity(arguments.len());
        for (index, &argument) in (0..).zip(arguments) {
            let part = self.coerce(argument, self.types().part(ty, index));
            parts.extend((!part.is_error()).then_some(part.value));
        }
        if parts.len() == arguments.len() { Ok(self.ir.construct(ty, &parts)) } else { Err(String::new()) }
    }

    /// `sampler2D(texture, sampler)`.
    fn combine(&mut self, ty: TypeId, image: Image, arguments: &[Operand], range: TokenRange) -> Operand {
        let wanted = self.texture_type(Image { kind: ImageKind::Texture, shadow: false, ..image });
        let is_sampler = |ty: Type| matches!(ty, Type::Opaque(opaque) if matches!(opaque.row().kind, OpaqueKind::Sampler | OpaqueKind::ShadowSampler));
        let [texture, sampler] = match arguments {
            &[texture, sampler]
                if matches!(self.types().get(texture.ty), Type::Image(found, _) if found == wanted)
                    && is_sampler(self.types().get(sampler.ty)) =>
            {
                [texture, sampler]
            }
            _ => {
                return self.refuse_constructor(
                    ty,
                    arguments,
                    &format!("it takes a `{wanted}` and a `sampler`"),
                    range,
                );
            }
        };
        if wanted.kind == ImageKind::Combined {
            return Operand { ty, traits: texture.traits | Traits::CONSTRUCTED, range, ..texture };
        }
        let (op, operands) = match self.ir.module.has_sampler(image) {
            true => (Spv::SampledImage, &[texture.value, sampler.value][..]),
            false => (Spv::CopyObject, &[texture.value][..]),
        };
        let value = Value::Inst(self.ir.push(Op::Core(op), ty, operands));
        let traits = Traits::CONSTRUCTED | (texture.traits | sampler.traits) & Traits::NON_UNIFORM;
        if traits.contains(Traits::NON_UNIFORM) {
            self.mark_non_uniform(value);
        }
        Operand { ty, value, traits, range, ..texture }
    }

    fn construct_generic(&mut self, ty: TypeId, arguments: &[Operand]) -> Built {
        let generic = self.types().as_generic(ty).filter(|generic| generic.is_vector() || generic.is_matrix());
        let (kind, Some(scalar)) = generic.map_or((Generic::Tensor, None), |generic| (generic.kind, generic.component))
        else {
            return Err("the type has no constructor".to_owned());
        };
        match arguments {
            [only] if only.ty.as_scalar().is_some() => {
                let value = self.cast(*only, scalar).value;
                Ok(self.ir.splat(value, ty))
            }
            [only] if self.types_mut().with_component(only.ty, scalar) == ty => Ok(self.cast(*only, scalar).value),
            [only] if kind == Generic::CoopMat => self.convert_matrix_use(ty, scalar, only),
            _ => {
                let (constants, length) =
                    (&self.ir.module.constants, self.types().as_generic(ty).filter(|generic| generic.is_vector()));
                let default = length.and_then(|vector| constants.default_integer(vector.arguments[0]));
                let wanted = default.map_or_else(|| self.component_count(ty), |length| Ok(length as u32))?;
                let given = arguments
                    .iter()
                    .map(|argument| self.component_count(argument.ty).map(u64::from))
                    .sum::<Result<u64, _>>()?;
                if given.min(wanted.into()) > u16::MAX.into() {
                    return Err("it has more components than the limit of 65535".to_owned());
                }
                let mut parts = vec![Value::Literal(0); given.min(wanted.into()) as usize];
                let count = self.gather(scalar, wanted, arguments, false, &mut parts)?;
                Ok(self.ir.construct(ty, &parts[..count]))
            }
        }
    }

    /// What changing the use of a cooperative matrix needs, and its instruction.
    pub fn use_conversion_requirement(&mut self, at: TokenRange) -> (ir::Requirement, spv::Op) {
        self.require(Feature::CoopMatConversions, at);
        match self.allows(Feature::CoopMatConversionsNv, at.first) {
            true => (spirv::Capability::CooperativeMatrixConversionsNV.into(), Spv::CooperativeMatrixConvertNV.into()),
            false => (
                ir::Requirement::Capability(spv::CapabilityCooperativeMatrixConversionsEXT),
                spv::OpCooperativeMatrixConvertUseEXT,
            ),
        }
    }

    /// Turns an accumulator into an operand of a product.
    fn convert_matrix_use(&mut self, ty: TypeId, scalar: Scalar, argument: &Operand) -> Built {
        let shape = |ty| {
            self.types()
                .as_generic(ty)
                .filter(|generic| generic.kind == Generic::CoopMat)
                .map(|generic| &generic.arguments[..3])
        };
        if shape(ty) != shape(argument.ty) {
            return Err(
                "a cooperative matrix is made from a scalar, or from a matrix of the same scope and size".to_owned()
            );
        }
        let (requirement, opcode) = self.use_conversion_requirement(argument.range);
        let converted = self.cast(*argument, scalar).value;
        self.ir.module.require(requirement);
        // A conversion of the components can change the use as well.
        let is_conversion =
            |id: &ir::InstId| converted != argument.value && self.ir.function[*id].op != Op::Core(Spv::Bitcast);
        if let Some(id) = converted.as_inst().filter(is_conversion) {
            self.ir.function[id].ty = ty;
            return Ok(converted);
        }
        let op = self.ir.intrinsic(opcode.0, catalog::Effect::Convergent, Default::default(), Vec::new());
        Ok(Value::Inst(self.ir.push(op, ty, &[converted])))
    }
}
