//! Descriptors that code names by a handle: the number of a global, and an index into it.

use spirv::{Capability, ImageFormat, StorageClass};

use crate::{Builder, Function, Global, GlobalId, InstId, Module, Op, Requirement, Type, TypeId, Value};

impl Builder {
    /// The place of a descriptor of type `ty`, apart from its format. Only an array or a heap takes the index.
    pub fn descriptor(&mut self, id: GlobalId, index: Value, ty: TypeId) -> Value {
        if self.module.globals[id].ty == TypeId::VOID {
            let stride = self.module.constants.device_constant(spirv::Op::ConstantSizeOfEXT, ty);
            return Value::Inst(self.push(Op::Deref, ty, &[Value::Global(id), index, stride.into()]));
        }
        let id = self.module.view(id, ty);
        match self.module.types.get(self.module.globals[id].ty) {
            Type::Array(element, _) => self.access(Value::Global(id), index, element),
            _ => Value::Global(id),
        }
    }
}

impl Module {
    /// A global with the same binding as this one, and descriptors of another type.
    fn view(&mut self, id: GlobalId, ty: TypeId) -> GlobalId {
        let declared = self.globals[id].ty;
        let own = self.types.innermost(declared);
        if own == ty || self.types.unformatted(own) == ty {
            return id;
        }
        if let Some(known) = self.views.iter().find(|view| (view.0, view.1) == (id, ty)) {
            return known.2;
        }
        let view = Global {
            ty: self.types.with_innermost(declared, ty),
            class: self.descriptor_class(ty).into(),
            ..self.globals[id].clone()
        };
        let view = self.globals.add(view);
        self.views.push((id, ty, view));
        view
    }

    /// Gives each view the set and the binding that its global has got since.
    pub fn share_bindings(&mut self) {
        for &(id, _, view) in &self.views {
            self.globals[view].annotations = self.globals[id].annotations.clone();
        }
    }

    pub fn descriptor_class(&self, ty: TypeId) -> StorageClass {
        match self.types.block(ty) {
            Some(block) if block.is_storage => StorageClass::StorageBuffer,
            Some(_) => StorageClass::Uniform,
            None => StorageClass::UniformConstant,
        }
    }
}

impl Function {
    /// Whether a place is part of a descriptor whose handle has yet to be resolved.
    pub fn is_behind_handle(&self, place: Value) -> bool {
        self.root(place).as_inst().is_some_and(|id| self[id].op == Op::Deref && self.operands_of(id).len() == 2)
    }
}

/// Carries the formats of images from their places to all that is derived from them.
pub fn carry_formats(module: &mut Module, function: &mut Function) {
    for id in (0..function.body.len()).map(InstId::new) {
        let Some(&first) = function.operands_of(id).first().filter(|_| function[id].op != Op::Nop) else { continue };
        let source = module.type_of(function, first);
        let format = match module.types.get(module.types.innermost(source)) {
            Type::Image(_, format) => format,
            _ => ImageFormat::Unknown,
        };
        match function[id].op {
            _ if format == ImageFormat::Unknown => {}
            Op::Access => function[id].ty = module.types.part(source, 0),
            Op::Load => function[id].ty = source,
            Op::Intrinsic(known) => {
                let mut intrinsic = module.intrinsics[known].clone();
                let formatless =
                    [Capability::StorageImageReadWithoutFormat, Capability::StorageImageWriteWithoutFormat]
                        .map(Requirement::from);
                intrinsic.requirements.retain(|requirement| !formatless.contains(requirement));
                function[id].op = Op::Intrinsic(module.intrinsic(intrinsic));
            }
            _ => {}
        }
    }
}
