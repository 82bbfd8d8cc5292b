//! Constructors.

mod generic;
mod numeric;

use catalog::{Dim, Feature, Image, ImageKind, Precision, Scalar, codes};
use ir::{Contents, Length, Op, Type, TypeId, Value};
use source::TokenRange;
use spirv::Op as Spv;

use crate::lowerer::Lowerer;
use crate::operand::{Operand, Traits};

/// A value, or why the arguments do not make one. An empty reason has been reported already.
pub(crate) type Built = Result<Value, String>;

impl Lowerer<'_> {
    /// The arguments are values, none of them an error.
    pub fn construct(&mut self, ty: TypeId, arguments: &mut [Operand], range: TokenRange) -> Operand {
        self.ir.at = range.first;
        let precision = arguments.iter().map(|argument| argument.precision).max().unwrap_or(Precision::None);
        let built = match (self.types().get(ty), &mut *arguments) {
            (Type::Error, _) => Err(String::new()),
            (_, []) => Err("it needs arguments".to_owned()),
            (_, [only]) if ty.numeric().is_none() != only.ty.numeric().is_none() && self.casts_handle(ty, only) => {
                Ok(Value::Inst(self.ir.push(Op::Core(Spv::Bitcast), ty, &[only.value])))
            }
            (Type::Numeric(shape), [only]) if only.ty.numeric().is_none() && !self.types().is_long_vector(only.ty) => {
                self.address_of(shape, only)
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

    /// Whether this converts between a sampler or an image and its 64 bits.
    fn casts_handle(&self, to: TypeId, from: &Operand) -> bool {
        let is_image = |ty| matches!(self.types().get(ty), Type::Image(..));
        let is_bits = |ty: TypeId| {
            ty.numeric().is_some_and(|bits| bits.scalar.is_integer() && bits.components() * bits.scalar.bits() == 64)
        };
        (is_image(to) && is_bits(from.ty) || is_bits(to) && is_image(from.ty))
            && self.gates.allows(Feature::BindlessHandles, from.range.first)
    }

    fn construct_aggregate(&mut self, mut ty: TypeId, arguments: &[Operand], range: TokenRange) -> Built {
        if let (Type::Array(element, length), Some(first)) = (self.types().get(ty), arguments.first()) {
            let element = self.types_mut().sized_like(element, first.ty);
            let length = if length == Length::Runtime { Length::Fixed(arguments.len() as u32) } else { length };
            ty = self.types_mut().array(element, length);
        }
        let contents = self.contents_at(ty, range.first);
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
            let is_precise = self.types().as_struct(ty).is_some_and(|whole| whole.members[index as usize].is_precise);
            if let Some(id) = part.value.as_inst().filter(|_| is_precise) {
                self.flag_precise(id);
            }
            parts.extend((!part.is_error()).then_some(part.value));
        }
        if parts.len() == arguments.len() { Ok(self.ir.construct(ty, &parts)) } else { Err(String::new()) }
    }

    /// `sampler2D(texture, sampler)`.
    fn combine(&mut self, ty: TypeId, image: Image, arguments: &[Operand], range: TokenRange) -> Operand {
        let wanted = self.texture_type(Image { kind: ImageKind::Texture, shadow: false, ..image });

        let [texture, sampler] = match arguments {
            &[texture, sampler]
                if matches!(self.types().get(texture.ty), Type::Image(found, _) if found == wanted)
                    && self.types().is_sampler(sampler.ty) =>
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
        if let Some(Value::Global(id)) = texture.variable.map(|id| self.variables[id].value)
            && let Type::Opaque(sampler) = self.types().get(sampler.ty)
        {
            self.pending.combined_textures.push((id, sampler.row().kind));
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

    /// What a texture's type stands for. A buffer is never sampled, and stays as it is.
    pub fn texture_type(&self, image: Image) -> Image {
        let combines = self.options.combine_samplers && image.kind == ImageKind::Texture && image.dim != Dim::Buffer;
        if combines { Image { kind: ImageKind::Combined, ..image } } else { image }
    }
}
