//! The hooks that are each one of a kind.

use catalog::{Feature, Scalar, codes, spv};
use ir::{Contents, InstFlags, Length, Member, Op, Struct, TypeId, Value};
use source::Symbol;
use spirv::Op as Spv;

use crate::call::row::Call;
use crate::lowerer::Lowerer;
use crate::operand::{Operand, Space};

impl Lowerer<'_> {
    /// `saturatedConvertEXT(result, value)`
    pub(crate) fn saturate(&mut self, call: &Call) -> Option<Value> {
        let source = &call.arguments[1];
        let to = self.types().component(call.ty).filter(|&scalar| Contents::of(scalar) == Contents::FLOAT8);
        let from = self
            .types()
            .component(source.ty)
            .filter(|&scalar| scalar != Scalar::Bool && Contents::of(scalar) != Contents::FLOAT8);
        let shape = |ty| {
            self.types()
                .as_generic(ty)
                .filter(|generic| generic.is_matrix())
                .map(|generic| generic.arguments[..3].to_vec())
        };
        let changes_use = shape(call.ty).is_some() && shape(call.ty) == shape(source.ty);
        let fits = from.is_some()
            && to.is_some_and(|to| changes_use || self.types_mut().with_component(source.ty, to) == call.ty);
        let rule = "the result must be of 8-bit floats, and the value of other numbers in the same shape";
        let op = match self.report.ensure(fits, codes::ARGUMENT, call.site.range, rule).then_some(from)?? {
            scalar if scalar.is_float() => Spv::FConvert,
            scalar if scalar.is_signed() => Spv::ConvertSToF,
            _ => Spv::ConvertUToF,
        };
        let uses = [source.ty, call.ty]
            .map(|ty| self.types().as_generic(ty).and_then(|generic| generic.arguments.get(3).copied()));
        let is_other_use =
            uses[0] != uses[1] && !self.gates.allows(catalog::Feature::CoopMatConversionsNv, call.site.name);
        let requirements =
            is_other_use.then(|| self.use_conversion_requirement(call.site.range).0).into_iter().collect();
        let value = self.emit_variant(call, op as u32, call.ty, &[source.value], requirements);
        self.ir.function[value.as_inst()?].flags |= InstFlags::SATURATED;
        Some(value)
    }

    /// `gl_TextureFootprint2DNV` or its 3D form.
    pub fn footprint_type(&mut self, dimensions: u8, has_flag: bool) -> TypeId {
        let key = [TypeId::vector(Scalar::U32, dimensions), if has_flag { TypeId::BOOL } else { TypeId::VOID }];
        if let Some(known) = self.helpers.footprint_types.iter().find(|known| known.0 == key) {
            return known.1;
        }
        let fields = [("anchor", dimensions), ("offset", dimensions), ("mask", 2), ("lod", 1), ("granularity", 1)];
        let fields = fields.map(|(name, size)| Member::new(self.name(name), TypeId::vector(Scalar::U32, size)));
        let members = has_flag.then(|| Member::new(Symbol::EMPTY, TypeId::BOOL)).into_iter().chain(fields).collect();
        let name = self.name(if dimensions == 2 { "gl_TextureFootprint2DNV" } else { "gl_TextureFootprint3DNV" });
        let ty = self.types_mut().add_struct(Struct::new(name, members));
        self.helpers.footprint_types.push((key, ty));
        ty
    }

    /// The instruction yields the function's result, followed by the members of its `out` argument.
    pub(crate) fn footprint(&mut self, call: &Call) -> Option<Value> {
        let (image, _) = self.image_type(&call.arguments[0])?;
        let (_, target) =
            call.params.iter().zip(call.arguments).find(|(param, _)| param.passing == catalog::Passing::Out)?;
        let [wanted, yielded] = [false, true].map(|has_flag| self.footprint_type(image.dimensions(), has_flag));
        if target.ty != wanted {
            self.report.error(
                codes::ARGUMENT,
                target.range,
                format!("this argument must be a `{}`", self.type_name(wanted)),
            );
            return None;
        }
        let result = self.texture(&Call { ty: yielded, ..*call })?;
        let parts: Vec<Value> = (1..6).map(|index| self.ir.extract(result, index)).collect();
        let footprint = self.ir.construct(wanted, &parts);
        self.ir.store(target.value, footprint, Default::default());
        Some(self.ir.extract(result, 0))
    }

    /// The message is a struct of the format's bytes and the arguments.
    pub(crate) fn abort(&mut self, call: &Call) -> Option<Value> {
        let format = call.arguments.first().and_then(|format| self.ir.module.constants.bytes(format.value.as_const()?));
        let mut bytes = format.unwrap_or_default();
        bytes.resize((bytes.len() + 1).next_multiple_of(4), 0);
        let text_type = self.types_mut().array(TypeId::scalar(Scalar::I8), Length::Fixed(bytes.len() as u32));
        let text = self.ir.module.constants.data(text_type, &bytes).into();
        let parts: Vec<Value> =
            std::iter::once(text).chain(call.arguments.iter().skip(1).map(|argument| argument.value)).collect();
        let is_plain = |argument: &Operand| argument.ty.numeric().is_some();
        let are_plain = call.arguments.iter().skip(1).all(is_plain);
        self.report
            .ensure(
                are_plain,
                codes::ARGUMENT,
                call.site.range,
                "a message can only hold scalars, vectors and matrices",
            )
            .then_some(())?;
        let members = parts.iter().map(|&part| Member::new(Symbol::EMPTY, self.ir.type_of(part))).collect();
        let name = self.name("abortMessage");
        let ty = self.types_mut().add_struct(Struct::new(name, members));
        let message = Value::Inst(self.ir.push(Op::Core(Spv::CompositeConstruct), ty, &parts));
        let requirements =
            [spv::CapabilityAbortKHR, spv::CapabilityConstantDataKHR].map(ir::Requirement::Capability).into();
        Some(self.emit_variant(call, call.opcode(), TypeId::VOID, &[Value::MessageType(ty), message], requirements))
    }

    /// The instruction takes the input itself, so a swizzle is applied to its result.
    pub(crate) fn interpolate(&mut self, call: &Call) -> Option<Value> {
        let input = call.arguments[0];

        let is_struct_member = !self.gates.has(Feature::InterpolatedMembers)
            && self.ir.function.as_member(input.value).is_some()
            && input.range.first != input.range.last;
        if input.space != Space::Input || !input.is_place() || is_struct_member {
            self.report.error(
                codes::ARGUMENT,
                input.range,
                "the first argument must be an input, or an element of one",
            );
            return None;
        }
        let parent = input.value.as_inst().map(|id| self.ir.type_of(self.ir.function.operands_of(id)[0]));
        if input.swizzle.is_some() || parent.and_then(TypeId::numeric).is_some_and(|shape| shape.is_vector()) {
            self.gates.require(catalog::Feature::SwizzledInterpolants, input.range);
        }
        let whole = self.lower_template(&Call { ty: self.ir.type_of(input.value), ..*call })?;
        Some(input.swizzle.map_or(whole, |swizzle| self.ir.swizzle(whole, swizzle.components())))
    }

    pub(crate) fn bit_operation(&mut self, call: &Call) -> Option<Value> {
        let op = self.operation(call.lowering.instruction, call.lowering, Vec::new());
        let operands: Vec<Value> = call.arguments.iter().map(|argument| argument.value).collect();
        self.ir.bit_operation(op, call.ty, &operands)
    }
}
