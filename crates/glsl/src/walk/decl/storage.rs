//! Hands each global with a storage qualifier to the interface, and makes a variable of it.

use catalog::{Direction, Feature, LayoutFlag, Memory, Slot, Stage, Storage, codes};
use grammar::ast;
use interface::{Declared, DeclaredMember, arrayed_extent};
use ir::{Length, Type, TypeId, Value};
use lower::{Heap, Operand, Space, Traits, Variable};
use preprocess::Kind;
use source::List;
use spirv::{Decoration, StorageClass};

use crate::images::{check_image, formatted};
use crate::walk::Walk;

impl Walk<'_> {
    /// A global variable with a storage qualifier.
    pub fn interface_variable(
        &mut self,
        declared: Declared,
        storage: Storage,
        initializer: Option<Operand>,
    ) -> Variable {
        let takes_initializer =
            storage == Storage::Shared || storage == Storage::Uniform && self.gates.has(Feature::UniformInitializers);
        if let Some(value) = initializer.filter(|_| !takes_initializer) {
            self.report.error(
                codes::INITIALIZER,
                value.range,
                "a variable with this storage cannot have an initializer",
            );
        }
        match storage {
            Storage::In | Storage::Out => self.varying(declared, &[]),
            Storage::Shared => self.shared_variable(declared, initializer),
            Storage::Pipeline(class) => self.pipeline_variable(declared, class),
            Storage::Uniform => self.uniform_variable(declared, initializer),
            _ => {
                self.report.error(codes::INTERFACE, declared.at, "a variable with this storage must be in a block");
                self.new_variable(Declared { ty: ir::TypeId::ERROR, ..declared }, Value::Literal(0), Space::Buffer)
            }
        }
    }

    /// `written` is the syntax of the block's qualifiers.
    pub fn block_variable(
        &mut self,
        declared: Declared,
        written: List<ast::Qualifier>,
        members: &[DeclaredMember],
    ) -> Variable {
        let has = |flag| declared.qualifiers.layout.flag(flag).is_some();
        let (class, space) = match declared.qualifiers.storage {
            Some(Storage::In | Storage::Out) => return self.varying(declared, members),
            Some(Storage::Shared) => return self.shared_variable(declared, None),
            Some(Storage::ResourceHeap | Storage::SamplerHeap) => return self.heap_block(declared, written),
            _ if has(LayoutFlag::DescriptorHeap) => return self.heap_array(declared),
            Some(Storage::Pipeline(class)) => return self.pipeline_variable(declared, class),
            _ if has(LayoutFlag::PushConstant) => (StorageClass::PushConstant, Space::Uniform),
            _ if has(LayoutFlag::ShaderRecord) => {
                (StorageClass::ShaderRecordBufferKHR, Space::Pipeline(StorageClass::ShaderRecordBufferKHR.into()))
            }
            Some(Storage::Buffer) => (StorageClass::StorageBuffer, Space::Buffer),
            _ => (StorageClass::Uniform, Space::Uniform),
        };
        let id = self.interface.add_block(self.lower.module_mut(), declared, class);
        Variable { memory: Memory::empty(), ..self.new_variable(declared, Value::Global(id), space) }
    }

    fn varying(&mut self, declared: Declared, members: &[DeclaredMember]) -> Variable {
        let (qualifiers, stage) = (declared.qualifiers, self.gates.stage());
        let id = self.interface.add_varying(self.lower.module_mut(), declared, members);
        let mut variable = self.new_variable(declared, Value::Global(id), qualifiers.direction().into());
        let is_control_output = (stage, qualifiers.direction()) == (Stage::TessControl, Direction::Out);
        variable.traits.set(Traits::PER_INVOCATION, is_control_output && arrayed_extent(stage, qualifiers).is_some());
        let is_explicit = qualifiers.interpolation.flatten() == Some(Decoration::ExplicitInterpAMD.into());
        variable.traits.set(Traits::EXPLICIT_INTERPOLATION, is_explicit);
        variable
    }

    fn uniform_variable(&mut self, mut declared: Declared, initializer: Option<Operand>) -> Variable {
        declared.ty = formatted(self.lower.types_mut(), self.report, declared.ty, declared.qualifiers);
        if declared.qualifiers.layout.flag(LayoutFlag::DescriptorHeap).is_some() {
            return self.heap_array(declared);
        }
        check_image(self.lower.types(), self.gates, declared);
        let id = self.interface.add_uniform(self.lower.module_mut(), declared);
        if let Some(value) = initializer.filter(|value| !value.is_error()) {
            let rule = "the initializer of a uniform must be a constant expression";
            self.report.ensure(self.lower.is_known(&value), codes::NOT_CONSTANT, value.range, rule);
            self.lower.module_mut().globals[id].initializer = value.value.as_const();
            if self.gates.has(Feature::GatheredUniforms) {
                let message = "a uniform in a block has no initializer: the host must write this value";
                self.report.warn(codes::INITIALIZER, value.range, message);
            }
        }
        self.new_variable(declared, Value::Global(id), Space::Uniform)
    }

    fn shared_variable(&mut self, declared: Declared, initializer: Option<Operand>) -> Variable {
        if !self.lower.types().is_block(self.lower.types().innermost(declared.ty)) {
            self.check_private_type(declared.ty, declared.at);
        }
        let id = self.interface.add_shared(self.lower.module_mut(), declared);
        if let Some(Operand { range, .. }) = initializer.filter(|value| !value.is_error()) {
            let is_null = self.unit.kind(range.first) == Kind::LeftBrace && range.last == range.first + 1;
            self.report.ensure(
                is_null,
                codes::INITIALIZER,
                range,
                "a `shared` variable can only be initialized with `{}`",
            );
            self.lower.module_mut().globals[id].initializer =
                Some(self.lower.module_mut().constants.zeroed(declared.ty));
        }
        let mut variable = self.new_variable(declared, Value::Global(id), Space::Shared);
        if !variable.memory.intersects(Memory::ANY_COHERENT) {
            variable.memory |= Memory::WORKGROUP_COHERENT;
        }
        variable
    }

    fn pipeline_variable(&mut self, declared: Declared, class: catalog::spv::StorageClass) -> Variable {
        let (id, group) = self.interface.add_payload(self.lower.module_mut(), declared, class);
        self.lower.add_payload(group, declared.qualifiers.layout.get(Slot::Location), id);
        self.new_variable(declared, Value::Global(id), Space::Pipeline(class))
    }

    fn heap_array(&mut self, declared: Declared) -> Variable {
        let element = self.lower.types().part(declared.ty, 0);
        let is_descriptor = self.lower.is_descriptor(element) && self.lower.types().is_array(declared.ty);
        self.report.ensure(
            is_descriptor || declared.ty.is_error(),
            codes::LAYOUT,
            declared.at,
            "`descriptor_heap` needs an array of descriptors",
        );
        for entry in [Slot::Set, Slot::Binding].into_iter().filter_map(|slot| declared.qualifiers.layout.entry(slot)) {
            self.report.error(codes::LAYOUT, entry.at, "a descriptor in a heap has no set or binding");
        }
        let is_combined = matches!(self.lower.types().get(element), Type::Image(image, _) if image.kind == catalog::ImageKind::Combined);
        self.report.ensure(!is_combined, codes::LAYOUT, declared.at, "a heap holds textures and samplers separately");
        self.lower.module_mut().require(spirv::Capability::UntypedPointersKHR, Some(declared.at));
        let stride = self.lower.heap_stride(element, declared.qualifiers.layout.get(Slot::DescriptorStride));
        let ty = self.lower.types_mut().array(if is_descriptor { element } else { TypeId::ERROR }, Length::Runtime);
        self.new_variable(Declared { ty, ..declared }, stride, Space::Heap(Heap::Array))
    }

    fn heap_block(&mut self, declared: Declared, written: List<ast::Qualifier>) -> Variable {
        let (ast, entry) = (self.ast, declared.qualifiers.layout.entry(Slot::HeapOffset));
        let mut arguments = ast[written].iter().flat_map(|qualifier| &ast[qualifier.arguments]);
        let mut offset = self.lower.module_mut().constants.uint(0).into();
        if let Some(expr) = entry.and_then(|entry| arguments.find(|argument| argument.name == Some(entry.at))?.value) {
            let value = self.rvalue(expr);
            offset = self.lower.coerce(value, TypeId::UINT).value;
        }
        let holds_samplers = declared.qualifiers.storage == Some(Storage::SamplerHeap);
        let (start, heap) =
            (self.lower.heap_start(offset), Heap::Block { holds_samplers, descriptor_size: None, row_major: false });
        Variable { traits: Traits::empty(), ..self.new_variable(declared, start, Space::Heap(heap)) }
    }
}
