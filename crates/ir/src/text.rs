//! Types, constants and functions as text, for messages and for tests.

use std::fmt::Write;

use catalog::Generic;
use source::Names;

use crate::constants::extend;
use crate::{ConstId, ConstantKind, Function, Length, Module, Op, Type, TypeId, Value};

#[derive(Clone, Copy)]
pub struct Text<'a> {
    pub module: &'a Module,
    pub names: &'a Names,
}

impl Text<'_> {
    /// The type as GLSL spells it.
    pub fn ty(self, ty: TypeId) -> String {
        let types = &self.module.types;
        let (mut inner, mut lengths) = (ty, String::new());
        while let Type::Array(element, length) = types.get(inner) {
            lengths += &match length {
                Length::Fixed(count) => format!("[{count}]"),
                Length::Specialized(id) => format!("[{}]", self.constant(id)),
                Length::Runtime | Length::Open(_) => "[]".to_owned(),
            };
            inner = element;
        }
        let name = match (types.get(inner), inner.as_builtin()) {
            (_, Some(builtin)) => builtin.to_string(),
            (Type::Image(image, _), _) => image.to_string(),
            (Type::Struct(id) | Type::Reference(id), _) => match self.names.text(types.structs[id].name) {
                name if name.is_empty() => "struct".to_owned(),
                name => name.into_owned(),
            },
            (Type::Generic(id), _) => {
                let generic = &types.generics[id];
                let component = generic.component.map(|scalar| scalar.names().0.to_owned());
                let arguments = component.into_iter().chain(generic.arguments.iter().map(|&id| self.constant(id)));
                format!("{}<{}>", generic_name(generic.kind), arguments.collect::<Vec<_>>().join(", "))
            }
            (Type::Spirv(id), _) => format!("spirv_type(id = {})", types.spirv[id].op.0),
            _ => "?".to_owned(),
        };
        name + &lengths
    }

    pub fn constant(self, id: ConstId) -> String {
        let constants = &self.module.constants;
        let ty = constants[id].ty;
        match (constants[id].kind, ty.numeric(), constants.components(id)) {
            (_, Some(numeric), Some(components)) => {
                let number = |&bits: &u64| match numeric.scalar.kind() {
                    catalog::ScalarKind::Bool => (bits != 0).to_string(),
                    catalog::ScalarKind::Float => format!("{:?}", f64::from_bits(bits)),
                    catalog::ScalarKind::Int => extend(bits, numeric.scalar).to_string(),
                    catalog::ScalarKind::Uint => bits.to_string(),
                };
                let list = components.iter().map(number).collect::<Vec<_>>().join(", ");
                if numeric.is_scalar() { list } else { format!("{numeric}({list})") }
            }
            (ConstantKind::Parameter { name, .. }, ..) => self.names.text(name).into_owned(),
            (ConstantKind::Null, ..) => "null".to_owned(),
            (ConstantKind::Undefined, ..) => "undefined".to_owned(),
            _ => "...".to_owned(),
        }
    }

    fn value(self, function: &Function, value: Value) -> String {
        match value {
            Value::Inst(id) => format!("%{}", id.index()),
            Value::Const(id) => self.constant(id),
            Value::Global(id) => format!("@{}", self.names.text(self.module.globals[id].name)),
            Value::Local(id) => format!("${}{}", self.names.text(function.locals[id].name), id.index()),
            Value::Param(index) => format!("param{index}"),
            Value::Literal(word) => format!("#{word}"),
            Value::Type(ty) => self.ty(ty),
            Value::Function(id) => self.names.text(self.module.functions[id].name).into_owned(),
            Value::ReadAccess | Value::WriteAccess => format!("{value:?}"),
        }
    }

    /// One line for each instruction, indented by its nesting.
    pub fn function(self, function: &Function) -> String {
        let mut text = format!("fn {} -> {}\n", self.names.text(function.name), self.ty(function.result));
        let mut depth = 1_usize;
        for (id, inst) in function.insts().filter(|(_, inst)| inst.op != Op::Nop) {
            let name = match inst.op {
                Op::Core(op) => format!("{op:?}"),
                Op::Math(op) => format!("std.{op:?}"),
                Op::Intrinsic(id) => format!("intrinsic.{}", self.module.intrinsics[id].opcode),
                Op::Call(callee) => format!("Call.{}", self.value(function, Value::Function(callee))),
                op => format!("{op:?}"),
            };
            let divides = matches!(inst.op, Op::Else | Op::Continuing | Op::Case);
            depth = depth.saturating_sub(usize::from(divides || inst.op.closes()));
            let operands: Vec<_> = function.operands[inst.operands].iter().map(|&v| self.value(function, v)).collect();
            let ty = if inst.ty == TypeId::VOID { String::new() } else { format!(": {}", self.ty(inst.ty)) };
            let _ =
                writeln!(text, "{}%{}{ty} = {name} {}", "  ".repeat(depth.min(40)), id.index(), operands.join(", "));
            depth += usize::from(divides || inst.op.opens());
        }
        text
    }
}

fn generic_name(kind: Generic) -> &'static str {
    match kind {
        Generic::CoopMat => "coopmat",
        Generic::FloatCoopMatNv | Generic::IntCoopMatNv | Generic::UintCoopMatNv => "coopmatNV",
        Generic::CoopVec => "coopvecNV",
        Generic::LongVector => "vector",
        Generic::TensorLayout => "tensorLayoutNV",
        Generic::TensorView => "tensorViewNV",
        Generic::Tensor => "tensorARM",
    }
}
