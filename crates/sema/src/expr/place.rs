//! Reading and writing what an operand denotes.

use super::operand::{Operand, Traits};
use crate::checker::Checker;
use crate::scopes::Space;
use catalog::{Memory, SpirvVersion, Stage, codes};
use ir::{Contents, InstFlags, InstId, Op, Value};
use spirv::StorageClass;

impl Checker<'_> {
    /// The operand's value.
    #[inline(always)]
    pub fn read(&mut self, operand: Operand) -> Operand {
        if operand.is_place() || matches!(operand.space, Space::Heap(_)) { self.load(&operand) } else { operand }
    }

    #[inline(never)]
    fn load(&mut self, place: &Operand) -> Operand {
        if !place.is_place() {
            let message = "only single descriptors and plain data can be read from a heap";
            return self.fail(codes::NOT_READABLE, place.range, message.to_owned());
        }
        if (place.ty.numeric().is_none() || !place.memory.is_empty() || place.traits != Traits::PLACE)
            && !self.check_readable(place)
        {
            return Operand::error(place.range);
        }
        self.ir.at = place.range.first;
        if place.ty.numeric().is_none() && self.needs_copy_loop(place) {
            let copy = self.ir.temporary(place.ty, place.precision);
            self.ir.copy_by_parts((copy, Memory::empty()), (place.value, place.memory));
            return self.load(&Operand { value: copy, memory: Memory::empty(), slot: None, ..*place });
        }
        let whole = if place.swizzle.is_some() { self.ir.type_of(place.value) } else { place.ty };
        let mut id = self.ir.load(place.value, whole, place.memory);
        if let Some(slot) = place.slot {
            self.ir.function[slot] = self.ir.function[id];
            self.ir.truncate(std::mem::replace(&mut id, slot));
        }
        self.ir.function[id].precision = place.precision;
        if place.swizzle.is_some() && self.is_behind_reference(place.value) {
            self.ir.function[id].flags |= InstFlags::SWIZZLED;
        }
        let value =
            place.swizzle.map_or(Value::Inst(id), |swizzle| self.ir.swizzle(Value::Inst(id), swizzle.components()));
        self.impose_precision(value, place.precision);
        if place.is_non_uniform() {
            self.mark_non_uniform(value);
        }
        // The coherence that `shared` implies is not that of the memory behind a reference in it.
        let memory =
            if place.space == Space::Shared { place.memory - Memory::WORKGROUP_COHERENT } else { place.memory };
        Operand { value, swizzle: None, slot: None, traits: place.traits - Traits::PLACE, memory, ..*place }
    }

    /// Whether no single instruction can move the value between the layout of its block and a variable.
    fn needs_copy_loop(&self, place: &Operand) -> bool {
        let (types, contents) = (self.types(), self.types().contents(place.ty));
        let root = || types.as_struct(types.innermost(self.ir.type_of(self.ir.function.root(place.value))));
        contents.contains(Contents::SPECIALIZED)
            && (contents.contains(Contents::BOOL) || !self.targets(SpirvVersion::V1_4))
            && root().and_then(|definition| definition.block?.packing).is_some()
    }

    pub fn check_readable(&mut self, place: &Operand) -> bool {
        let contents = self.types().contents(place.ty);
        if place.traits.contains(Traits::UNINITIALIZED) {
            self.lint(codes::UNINITIALIZED, place.range, format!("{} is read before it is set", self.describe(place)));
        }
        let problem = match () {
            _ if place.is_error() => return false,
            // On a descriptor or a reference, the qualifier is about the memory behind it.
            _ if place.memory.contains(Memory::WRITE_ONLY)
                && !contents.contains(Contents::HANDLE)
                && !self.is_reference(place.ty) =>
            {
                "it is `writeonly`"
            }
            _ if place.traits.contains(Traits::EXPLICIT_INTERPOLATION) => "only `interpolateAtVertexAMD` can read it",
            _ if contents.contains(Contents::BLOCK) => "only the members of a block are values",
            _ if contents.contains(Contents::UNSIZED) && self.lacks_a_size(place.ty) => "the array has no size",
            _ => return true,
        };
        self.error(codes::NOT_READABLE, place.range, format!("{} cannot be read: {problem}", self.describe(place)));
        false
    }

    /// Reports an operand that cannot be assigned to.
    #[inline]
    pub fn check_writable(&mut self, target: &Operand) -> bool {
        let is_plain =
            target.space == Space::Local && target.memory.is_empty() && !target.traits.contains(Traits::REPEATING);
        if is_plain && target.is_place() && target.ty.numeric().is_some() {
            return true;
        }
        let Some(problem) = self.why_read_only(target) else {
            if target.memory.contains(Memory::READ_ONLY) && target.space == Space::Buffer {
                self.lint(codes::NONSTANDARD, target.range, "this writes memory that is `readonly`");
            }
            return !target.is_error() && (target.space != Space::Output || self.check_depth_write(target));
        };
        let message = format!("{} cannot be written: {problem}", self.describe(target));
        match target
            .variable
            .map(|id| self.scopes.variables[id])
            .filter(|variable| !variable.traits.contains(Traits::BUILTIN))
        {
            Some(variable) => self.conflict(codes::NOT_WRITABLE, target.range, message, variable.at, "declared here"),
            None => _ = self.error(codes::NOT_WRITABLE, target.range, message),
        }
        false
    }

    fn why_read_only(&self, target: &Operand) -> Option<&'static str> {
        Some(match target.space {
            _ if target.is_error() => return None,
            Space::Const => "it is `const`",
            Space::Input => "it is an input",
            Space::Uniform => "it is a uniform",
            Space::Pipeline(class) if class == StorageClass::ShaderRecordBufferKHR => "it is a shader record",
            Space::Pipeline(class) if class == StorageClass::HitAttributeKHR && self.stage() != Stage::Intersection => {
                "only an intersection shader sets hit attributes"
            }
            Space::Pipeline(class) if class == StorageClass::TaskPayloadWorkgroupEXT && self.stage() == Stage::Mesh => {
                "only a task shader sets the payload"
            }
            _ if !target.is_place() => "it is not a variable",
            _ if target.memory.contains(Memory::READ_ONLY) && !self.is_tolerated_write(target) => "it is `readonly`",
            _ if self.types().contents(target.ty).intersects(Contents::OPAQUE) => "its type is opaque",
            _ if target.traits.contains(Traits::REPEATING) => "the swizzle repeats a component",
            _ if target.traits.contains(Traits::FOREIGN) => {
                "a per-vertex output must be indexed with `gl_InvocationID`"
            }
            _ => return None,
        })
    }

    /// A private reference is not itself `readonly`, and glslang does not check the memory behind any.
    fn is_tolerated_write(&self, target: &Operand) -> bool {
        matches!(target.space, Space::Local | Space::Global) && self.is_reference(target.ty)
            || self.is_behind_reference(target.value)
    }

    /// glslang lets updates, arguments, conditions and results read `writeonly` memory, and shipped kernels do.
    #[inline]
    pub fn tolerating_write_only(&mut self, operand: Operand) -> Operand {
        if !operand.memory.contains(Memory::WRITE_ONLY) || operand.ty.numeric().is_none() {
            return operand;
        }
        self.lint(
            codes::NONSTANDARD,
            operand.range,
            format!("this reads {}, which is `writeonly`", self.describe(&operand)),
        );
        Operand { memory: operand.memory - Memory::WRITE_ONLY, ..operand }
    }

    /// Stores a value of the target's type. A swizzle writes only its own components.
    pub fn write(&mut self, target: &Operand, value: Value) {
        self.note_written(target);
        self.impose_precision(value, target.precision);
        let Some(swizzle) = target.swizzle else { return self.store(target, target.value, value) };
        for (index, &component) in (0..).zip(swizzle.components()) {
            let part = self.ir.extract(value, index);
            let (component, ty) = (self.ir.uint(component.into()), self.ir.type_of(part));
            let place = self.ir.access(target.value, component, ty);
            self.store(target, place, part);
        }
    }

    fn store(&mut self, target: &Operand, place: Value, value: Value) {
        if self.needs_copy_loop(target) {
            let copy = self.spill(Operand::value(value, target.ty, target.range)).value;
            return self.ir.copy_by_parts((place, target.memory), (copy, Memory::empty()));
        }
        let id = self.ir.store(place, value, target.memory);
        if target.traits.contains(Traits::PRECISE) {
            self.flag_precise(id);
        }
    }

    pub fn flag_precise(&mut self, id: InstId) {
        self.ir.function[id].flags |= InstFlags::PRECISE;
        self.precise.has_flagged_uses = true;
    }

    pub fn note_written(&mut self, target: &Operand) {
        if let Some(id) = target.variable {
            self.scopes.variables[id].traits -= Traits::UNINITIALIZED;
        }
    }

    /// Puts a value in a variable of its own, where a place is needed. A constant gets one that is set once.
    pub fn spill(&mut self, operand: Operand) -> Operand {
        let constant = operand.value.as_const();
        let value = constant.and_then(|id| self.body.spilled_constants.get(&id).copied()).unwrap_or_else(|| {
            let place = self.ir.temporary(operand.ty, operand.precision);
            match (constant, place) {
                (Some(id), Value::Local(local)) => {
                    self.ir.function.locals[local].initializer = Some(id);
                    self.body.spilled_constants.insert(id, place);
                }
                _ => _ = self.ir.store(place, operand.value, Memory::empty()),
            }
            place
        });
        let space = if operand.space == Space::Temporary { Space::Const } else { operand.space };
        Operand { value, traits: operand.traits | Traits::PLACE, space, memory: Memory::empty(), ..operand }
    }

    /// Sets aside an instruction, so that an argument can be read where it stands once its role is known.
    pub fn reserve_read(&mut self, operand: &mut Operand) {
        if operand.is_place() {
            operand.slot = Some(self.ir.mark(Op::Nop, &[]));
        }
    }
}
