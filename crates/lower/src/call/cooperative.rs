//! The functions on cooperative matrices that a table row cannot express.

use catalog::{Scalar, codes, spv};
use ir::{ConstId, InstFlags, Requirement, TypeId, Value};
use spirv::{Capability, CooperativeMatrixOperands as Signs, Op as Spv, TensorAddressingOperands};

use crate::call::row::Call;
use crate::lowerer::Lowerer;
use crate::operand::{Operand, Traits};

/// The bit of `TensorAddressingOperands` for a function that decodes several elements.
const DECODE_VECTOR_FUNCTION: u32 = 4;

impl Lowerer<'_> {
    /// The scope, rows, columns and use of a matrix.
    fn matrix_shape(&self, ty: TypeId) -> Option<[ConstId; 4]> {
        self.types().as_generic(ty)?.arguments[..].try_into().ok()
    }

    /// Whether two arguments of types are known to differ.
    fn differ(&self, a: ConstId, b: ConstId) -> bool {
        let constants = &self.ir.module.constants;
        constants.integer(a).zip(constants.integer(b)).is_some_and(|(a, b)| a != b)
    }

    fn sign_if(&self, ty: TypeId, bit: Signs) -> Signs {
        if self.types().component(ty).is_some_and(Scalar::is_signed) { bit } else { Signs::empty() }
    }

    pub(crate) fn cooperative_product(&mut self, call: &Call) -> Option<Value> {
        let mut operands = self.operands(call)?;
        let mut mask = self.sign_if(call.ty, Signs::MATRIX_RESULT_SIGNED_COMPONENTS_KHR);
        if let [a, b, sum, extra @ ..] = call.arguments
            && call.is(Spv::CooperativeMatrixMulAddKHR)
        {
            self.check_product_shapes([a, b, sum], call)?;
            mask |= self.sign_if(a.ty, Signs::MATRIX_A_SIGNED_COMPONENTS_KHR)
                | self.sign_if(b.ty, Signs::MATRIX_B_SIGNED_COMPONENTS_KHR);
            mask |= self.sign_if(sum.ty, Signs::MATRIX_C_SIGNED_COMPONENTS_KHR);
            mask |= Signs::from_bits_retain(
                extra.first().and_then(|extra| self.ir.known_integer(extra.value)).unwrap_or(0) as u32,
            );
        } else {
            mask |= self.sign_if(call.arguments[1].ty, Signs::MATRIX_B_SIGNED_COMPONENTS_KHR);
        }
        operands.extend((!mask.is_empty()).then_some(Value::Literal(mask.bits())));
        Some(self.emit_variant(call, call.opcode(), call.ty, &operands, Vec::new()))
    }

    fn check_product_shapes(&mut self, matrices: [&Operand; 3], call: &Call) -> Option<()> {
        let [a, b, sum] = matrices.map(|matrix| self.matrix_shape(matrix.ty));
        let (a, b, sum) = (a?, b?, sum?);
        let uses = [0, 1, 2].map(|used_as| self.ir.module.constants.uint(used_as));
        let rules = [
            (
                [(a[3], uses[0]), (b[3], uses[1]), (sum[3], uses[2])],
                "the matrices must have the uses A, B and accumulator",
            ),
            ([(a[0], b[0]), (a[0], sum[0]), (b[0], sum[0])], "the matrices must have one scope"),
            ([(a[1], sum[1]), (b[2], sum[2]), (a[2], b[1])], "the matrices must be MxK, KxN and MxN"),
        ];
        let broken = rules.iter().find(|rule| rule.0.iter().any(|&(x, y)| self.differ(x, y)));
        broken.is_none_or(|rule| self.report.ensure(false, codes::ARGUMENT, call.site.range, rule.1)).then_some(())
    }

    /// After the layout come a view, a decoder and a decoder of vectors, each of them optional.
    pub(crate) fn tensor_addressed(&mut self, call: &Call) -> Option<Value> {
        let [matrix, buffer, first, layout, optional @ ..] = call.arguments else { return None };
        let is_load = call.is(Spv::CooperativeMatrixLoadTensorNV);
        let pointer = self.element_of(buffer.value, first.value);
        let object = self.read(Operand { slot: None, traits: matrix.traits - Traits::UNINITIALIZED, ..*matrix }).value;
        let decoders = optional.iter().filter(|argument| matches!(argument.value, Value::Function(_))).count();
        let rows = [
            (decoders < optional.len(), TensorAddressingOperands::TENSOR_VIEW.bits(), None),
            (
                decoders > 0,
                TensorAddressingOperands::DECODE_FUNC.bits(),
                Some(Capability::CooperativeMatrixBlockLoadsNV.into()),
            ),
            (decoders > 1, DECODE_VECTOR_FUNCTION, Some(spv::CapabilityCooperativeMatrixDecodeVectorNV)),
        ];
        let present = || rows.iter().filter(|row| row.0);
        let access = if is_load { Value::ReadAccess } else { Value::WriteAccess };
        let mut operands =
            vec![pointer, object, layout.value, access, Value::Literal(present().map(|row| row.1).sum())];
        operands.extend(optional.iter().map(|argument| argument.value));
        for (index, decoder) in optional[optional.len() - decoders..].iter().enumerate() {
            self.check_decoder(decoder, matrix.ty, layout.ty, index == 1);
        }
        let requirements = present().filter_map(|row| row.2).map(Requirement::Capability).collect();
        Some(self.emit_variant(call, call.opcode(), call.ty, &operands, requirements))
    }

    /// A decoder takes a reference to a block, the block's coordinates and the coordinates inside it.
    fn check_decoder(&mut self, decoder: &Operand, matrix: TypeId, layout: TypeId, is_vector: bool) -> Option<()> {
        let (result, parameters) = self.callback_signature(decoder)?;
        let dimensions = self.ir.module.constants.integer(self.types().as_generic(layout)?.arguments[0])? as u32;
        let coordinates = self.types_mut().array(TypeId::UINT, ir::Length::Fixed(dimensions));
        let length = self.types().part_count(result).or_else(|| self.ir.module.long_vector_length(result));
        let fits = self.types().component(result) == self.types().component(matrix)
            && if is_vector { matches!(length, Some(2 | 4 | 8)) } else { length == Some(1) };
        self.report.ensure(
            fits,
            codes::ARGUMENT,
            decoder.range,
            "a decoder returns the matrix's component, or a vector of 2, 4 or 8 of them",
        );
        let takes =
            matches!(parameters[..], [block, a, b] if self.types().is_reference(block) && [a, b] == [coordinates; 2]);
        self.report
            .ensure(
                takes,
                codes::ARGUMENT,
                decoder.range,
                "a decoder takes a buffer reference and two `uint` arrays of the tensor's dimensions",
            )
            .then_some(())
    }

    /// A reduction combines two components. A map takes a row, a column, a component and the further arguments.
    pub(crate) fn check_element_function(&self, call: &Call) -> Option<()> {
        let index = call.arguments.iter().position(|argument| matches!(argument.value, Value::Function(_)))?;
        let (function, matrix) = (&call.arguments[index], call.arguments[1].ty);
        let ((result, parameters), component) = (self.callback_signature(function)?, self.types().part(matrix, 0));
        let further = call.arguments[index + 1..]
            .iter()
            .map(|argument| if argument.ty == matrix { component } else { argument.ty });
        let wanted: Vec<TypeId> = match call.is(Spv::CooperativeMatrixReduceNV) {
            true => vec![component; 2],
            false => [TypeId::UINT, TypeId::UINT, component].into_iter().chain(further).collect(),
        };
        if parameters != wanted || result != component {
            let names: Vec<String> = wanted.iter().map(|&ty| self.type_name(ty)).collect();
            self.report.error(
                codes::ARGUMENT,
                function.range,
                format!("this function must take ({}) and return `{}`", names.join(", "), self.type_name(component)),
            );
        }
        Some(())
    }

    /// The result and parameters of a function that the device calls, and can only pass values to.
    fn callback_signature(&self, argument: &Operand) -> Option<(TypeId, Vec<TypeId>)> {
        let Value::Function(id) = argument.value else { return None };

        let takes_values =
            self.signature(id).parameters.iter().all(|p| p.is_const && p.passing == catalog::Passing::In);
        self.report.ensure(
            takes_values,
            codes::ARGUMENT,
            argument.range,
            "all parameters of this function must be `const in`",
        );
        Some((
            self.ir.module.functions[id].result,
            self.signature(id).parameters.iter().map(|parameter| parameter.ty).collect(),
        ))
    }

    pub(crate) fn transpose_use(&mut self, call: &Call) -> Option<Value> {
        let (result, source) = (self.matrix_shape(call.ty)?, self.matrix_shape(call.arguments[1].ty)?);
        let fits = [(0, 0), (1, 2), (2, 1)].iter().all(|&(to, from)| !self.differ(result[to], source[from]));
        self.report.ensure(
            fits,
            codes::ARGUMENT,
            call.site.range,
            "the result must have the matrix's scope, with its rows and columns swapped",
        );
        let matrix = self.ir.convert(call.arguments[1].value, self.types().component(call.ty)?);
        let value = self.emit_variant(call, call.opcode(), call.ty, &[matrix], Vec::new());
        self.ir.function[value.as_inst()?]
            .flags
            .set(InstFlags::TRANSPOSED, call.opcode() == spv::OpCooperativeMatrixConvertUseEXT.0);
        Some(value)
    }
}
