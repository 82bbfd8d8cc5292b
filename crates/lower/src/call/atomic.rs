//! Atomics on memory and on images, and barriers with explicit scopes.

use catalog::{Effect, LoweringFlags, Memory, Role, Scalar, codes, spv};
use ir::{Requirement, TypeId, Value};
use spirv::{Capability, ImageFormat, MemorySemantics, Op as Spv, Scope, StorageClass};

use super::semantics::{self, Operation, Ordering};
use crate::call::row::Call;
use crate::call::template::DEFAULT_SCOPE;
use crate::lowerer::Lowerer;
use crate::operand::{Operand, Space};

fn by_memory_model(legacy: u32, vulkan: u32) -> Value {
    Value::ByMemoryModel(ir::ModelWords::new(legacy as u16, vulkan as u16))
}

impl Lowerer<'_> {
    pub(crate) fn atomic(&mut self, call: &Call) -> Option<Value> {
        let target = call.get(Role::Memory).or(call.get(Role::Image))?;
        let operation = match () {
            _ if call.is(Spv::AtomicLoad) => Operation::Load,
            _ if call.is(Spv::AtomicStore) => Operation::Store,
            _ => Operation::Update,
        };
        let pointer = if call.get(Role::Image).is_some() {
            self.texel_pointer(call, target, operation)?
        } else {
            self.atomic_place(target, operation)?
        };
        if call.get(Role::Scope).is_none() && self.types().contents(target.ty) == ir::Contents::INT64 {
            self.gates.require(catalog::Feature::UnscopedInt64Atomics, call.site.name);
        }
        let scope = call.value(Role::Scope).unwrap_or(DEFAULT_SCOPE);
        let mut orderings = vec![self.ordering(call, Role::Storage, Role::Semantics)?];
        if call.is(Spv::AtomicCompareExchange) {
            orderings.push(self.ordering(call, Role::StorageUnequal, Role::SemanticsUnequal)?);
        }
        self.check_orderings(call, operation, &mut orderings);
        let mut operands = vec![pointer, scope];
        // glslang lets explicit semantics replace an image's `volatile`. That is followed only where it is harmless.
        let is_replaced =
            call.lowering.flags.contains(LoweringFlags::IDEMPOTENT) && call.get(Role::Semantics).is_some();
        let memory = if is_replaced { Memory::empty() } else { target.memory };
        operands.extend(orderings.iter().map(|ordering| self.atomic_semantics(ordering, memory)));
        operands.extend(call.value(Role::Data).into_iter().chain(call.value(Role::Compare)));
        let requirements = self.scope_requirements(scope, &orderings);
        Some(self.emit_variant(call, call.opcode(), call.ty, &operands, requirements))
    }

    /// Under the Vulkan memory model, each atomic on volatile memory says so itself.
    fn atomic_semantics(&mut self, ordering: &Ordering, memory: Memory) -> Value {
        if !memory.contains(Memory::VOLATILE) {
            return self.ir.uint(ordering.bits());
        }
        by_memory_model(ordering.bits(), ordering.bits() | MemorySemantics::VOLATILE.bits())
    }

    fn atomic_place(&mut self, place: &Operand, operation: Operation) -> Option<Value> {
        let is_shared = match place.space {
            Space::Pipeline(class) => class == StorageClass::TaskPayloadWorkgroupEXT,
            space => matches!(space, Space::Buffer | Space::Shared),
        };
        let is_place_itself =
            place.variable.is_none() || !matches!(self.ir.function.root(place.value), Value::Local(_));
        self.report.ensure(
            is_shared && is_place_itself,
            codes::ARGUMENT,
            place.range,
            "an atomic needs a `buffer` or `shared` variable",
        );
        if operation != Operation::Store {
            let place = self.tolerating_write_only(*place);
            self.check_readable(&place);
        }
        is_shared.then_some(place.value)
    }

    fn texel_pointer(&mut self, call: &Call, image: &Operand, operation: Operation) -> Option<Value> {
        use ImageFormat::*;
        let data = call.get(Role::Data).map_or(call.ty, |data| data.ty);
        let formats: &[ImageFormat] = match data.numeric().map(|shape| (shape.scalar, shape.rows))? {
            (Scalar::F16, 2) => &[Rg16f],
            (Scalar::F16, _) => &[Rgba16f],
            (Scalar::F32, _) => &[R32f],
            (Scalar::I64 | Scalar::U64, _) => &[R64i, R64ui],
            _ => &[R32i, R32ui],
        };
        let (_, format) = self.image_type(image)?;
        let is_parameter = matches!(self.ir.function.root(image.value), Value::Param(_))
            || self.ir.function.is_behind_handle(image.value);
        if !(formats.contains(&format) || format == Unknown && is_parameter) {
            let names: Vec<String> = formats.iter().map(|format| format!("`{format:?}`").to_lowercase()).collect();
            self.report.error(
                codes::ARGUMENT,
                image.range,
                format!("this atomic needs an image with the format {}", names.join(" or ")),
            );
        }
        self.check_image_access(image, operation != Operation::Store, operation != Operation::Load);
        let sample = call.value(Role::Sample).unwrap_or_else(|| self.ir.uint(0));
        let op = self.ir.intrinsic(Spv::ImageTexelPointer as u32, Effect::Reads, Default::default(), Vec::new());
        let pointer = Value::Inst(self.ir.push(op, data, &[image.value, call.value(Role::Coord)?, sample]));
        if image.is_non_uniform() {
            self.mark_non_uniform(pointer);
        }
        Some(pointer)
    }

    pub(crate) fn barrier(&mut self, call: &Call) -> Option<Value> {
        let operation = match spv::Op(call.opcode()) {
            spv::OpControlBarrierArriveEXT => Operation::Arrive,
            spv::OpControlBarrierWaitEXT => Operation::Wait,
            op if op == Spv::MemoryBarrier => Operation::MemoryBarrier,
            _ => Operation::ControlBarrier,
        };
        let mut orderings = [self.ordering(call, Role::Storage, Role::Semantics)?];
        self.check_orderings(call, operation, &mut orderings);
        let scope = call.value(Role::Scope)?;
        let requirements = self.scope_requirements(scope, &orderings);
        let operands: Vec<Value> =
            call.value(Role::ExecutionScope).into_iter().chain([scope, self.ir.uint(orderings[0].bits())]).collect();
        Some(self.emit_variant(call, call.opcode(), TypeId::VOID, &operands, requirements))
    }

    /// `barrier()` among the invocations of a patch. Under the Vulkan memory model it must name their outputs.
    pub(crate) fn patch_barrier(&mut self, call: &Call) -> Value {
        let operands = [
            self.ir.uint(Scope::Workgroup as u32),
            by_memory_model(Scope::Invocation as u32, Scope::Workgroup as u32),
            by_memory_model(0, (MemorySemantics::OUTPUT_MEMORY | MemorySemantics::ACQUIRE_RELEASE).bits()),
        ];
        self.emit_variant(call, call.opcode(), TypeId::VOID, &operands, Vec::new())
    }

    /// Relaxed, if the call has no such arguments.
    fn ordering(&self, call: &Call, storage: Role, semantics: Role) -> Option<Ordering> {
        let bits = |role| {
            let Some(argument) = call.get(role) else { return Some(MemorySemantics::empty()) };
            let known = self.ir.known_integer(argument.value);
            self.report.ensure(
                known.is_some(),
                codes::NOT_CONSTANT,
                argument.range,
                "memory semantics cannot be a specialization constant",
            );
            known.map(|bits| MemorySemantics::from_bits_retain(bits as u32))
        };
        Some(Ordering { storage: bits(storage)?, semantics: bits(semantics)? })
    }

    fn check_orderings(&self, call: &Call, operation: Operation, orderings: &mut [Ordering]) {
        let at = call.site.range;
        for scope in [Role::ExecutionScope, Role::Scope].into_iter().filter_map(|role| call.get(role)) {
            let is_named = |value| Scope::from_u32(value as u32).is_some_and(|scope| scope != Scope::CrossDevice);
            let is_scope = self.ir.known_integer(scope.value).is_none_or(is_named);
            self.report.ensure(is_scope, codes::MEMORY_SEMANTICS, scope.range, "this is no `gl_Scope...` value");
        }
        for ordering in orderings.iter_mut().filter(|ordering| ordering.is_relaxed_with_storage(operation)) {
            // Shaders were long written this way, and without an order the storage classes have no effect.
            self.report
                .warn(
                    codes::MEMORY_SEMANTICS,
                    at,
                    "storage semantics have no effect with `gl_SemanticsRelaxed`, and are ignored",
                )
                .help("use `gl_StorageSemanticsNone`, or an order such as `gl_SemanticsAcquireRelease`");
            ordering.storage = MemorySemantics::empty();
        }
        if let Some(problem) = semantics::problem(operation, orderings) {
            self.report.error(codes::MEMORY_SEMANTICS, at, problem);
        }
    }

    fn scope_requirements(&self, scope: Value, orderings: &[Ordering]) -> Vec<Requirement> {
        let constants = &self.ir.module.constants;
        let scope = scope.as_const().and_then(|id| constants.default_integer(id));
        let needs_model =
            scope == Some(Scope::QueueFamily as i64) || orderings.iter().any(Ordering::needs_memory_model);
        needs_model.then(|| Capability::VulkanMemoryModel.into()).into_iter().collect()
    }
}
