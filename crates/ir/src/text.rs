//! Types, constants and functions as text, for messages and for tests.

use std::fmt::Write;

use catalog::Generic;
use source::Names;

use crate::constants::extend;
use crate::{ConstId, ConstantKind, Function, Inst, Length, Module, Op, Param, Type, TypeId, Value};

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

    /// A number, vector or matrix, as it is unless it is specialized.
    pub fn default_value(self, id: ConstId) -> Option<String> {
        match self.module.constants[id].kind {
            ConstantKind::Numeric(_) => Some(self.constant(id)),
            _ => self.module.constants.default_integer(id).map(|value| value.to_string()),
        }
    }

    /// Unlike [`Self::constant`], this always tells the type.
    fn typed_constant(self, id: ConstId) -> String {
        let ty = self.module.constants[id].ty;
        let is_evident = match self.module.constants[id].kind {
            ConstantKind::Numeric(_) => {
                ty.as_scalar().is_none() || [TypeId::BOOL, TypeId::INT, TypeId::FLOAT].contains(&ty)
            }
            kind => matches!(kind, ConstantKind::Parameter { .. }),
        };
        if is_evident { self.constant(id) } else { format!("{}({})", self.ty(ty), self.constant(id)) }
    }

    fn value(self, value: Value) -> String {
        match value {
            Value::Inst(id) => format!("%{}", id.index()),
            Value::Const(id) => self.typed_constant(id),
            Value::Global(id) => format!("@{}", self.names.text(self.module.globals[id].name)),
            Value::Local(id) => format!("${}", id.index()),
            Value::Param(index) => format!("param{index}"),
            Value::Literal(word) => format!("#{word}"),
            Value::Type(ty) | Value::MessageType(ty) => self.ty(ty),
            Value::Function(id) => self.names.text(self.module.functions[id].name).into_owned(),
            Value::ReadAccess | Value::WriteAccess | Value::ImageOperands(_) | Value::ByMemoryModel(_) => {
                format!("{value:?}")
            }
        }
    }

    fn op(self, op: Op) -> String {
        match op {
            Op::Core(op) => format!("{op:?}"),
            Op::Math(op) => format!("std.{op:?}"),
            Op::Intrinsic(id) => {
                let intrinsic = &self.module.intrinsics[id];
                let known = spirv::Op::from_u32(intrinsic.opcode).filter(|_| intrinsic.set.is_none());
                let name = known.map_or_else(|| intrinsic.opcode.to_string(), |op| format!("{op:?}"));
                format!("{:?}.{name}", intrinsic.effect)
            }
            Op::Call(callee) => format!("Call.{}", self.value(Value::Function(callee))),
            Op::If(0) => "If".to_owned(),
            Op::If(control) => format!("If.{control}"),
            Op::Switch(0) => "Switch".to_owned(),
            Op::Switch(control) => format!("Switch.{control}"),
            Op::Loop(None) => "Loop".to_owned(),
            Op::Loop(Some(hints)) => format!("Loop.{}", self.module.loop_hints[hints].mask),
            op => format!("{op:?}"),
        }
    }

    fn inst(self, function: &Function, inst: &Inst) -> String {
        let operands: Vec<_> = function.operands[inst.operands].iter().map(|&operand| self.value(operand)).collect();
        let ty = if inst.ty == TypeId::VOID { String::new() } else { format!(": {}", self.ty(inst.ty)) };
        let mut text = format!("{ty} = {} {}", self.op(inst.op), operands.join(", ")).trim_end().to_owned();
        let flags = inst.flags.iter_names().map(|flag| flag.0).chain(inst.memory.iter_names().map(|flag| flag.0));
        for flag in flags.chain(inst.precision.is_relaxed().then_some("RELAXED")) {
            let _ = write!(text, " !{flag}");
        }
        text
    }

    /// One line for each local, and one for each instruction, indented by its nesting.
    pub fn function(self, function: &Function) -> String {
        let param = |param: &Param| format!("{}{}", if param.class.is_some() { "&" } else { "" }, self.ty(param.ty));
        let params = function.params.iter().map(param).collect::<Vec<_>>().join(", ");
        let mut text = format!("fn {}({params}) -> {}\n", self.names.text(function.name), self.ty(function.result));
        for (id, local) in function.locals.iter() {
            let initializer = local.initializer.map(|id| format!(" = {}", self.typed_constant(id)));
            let _ = writeln!(text, "  local ${}: {}{}", id.index(), self.ty(local.ty), initializer.unwrap_or_default());
        }
        let mut depth = 1_usize;
        for (id, inst) in function.insts().filter(|(_, inst)| inst.op != Op::Nop) {
            depth = depth.saturating_sub(usize::from(inst.op.divides() || inst.op.closes()));
            let _ = writeln!(text, "{}%{}{}", "  ".repeat(depth.min(40)), id.index(), self.inst(function, inst));
            depth += usize::from(inst.op.divides() || inst.op.opens());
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
