//! What may be done with a value: reading it, writing it, and computing with it.

use catalog::{Memory, Scalar, Stage, codes};
use ir::{Annotation, Contents, TypeId, Value};
use source::{Position, TokenRange};
use spirv::{BuiltIn, Decoration, StorageClass};

use crate::lowerer::Lowerer;
use crate::operand::{Operand, Space, Traits};

impl Lowerer<'_> {
    /// What a type holds. Where samplers and images are plain values, they do not count as handles.
    #[inline]
    pub fn contents_at(&self, ty: TypeId, at: Position) -> Contents {
        let contents = self.types().contents(ty);
        let is_bindless = contents & (Contents::HANDLE | Contents::ATOMIC_COUNTER) == Contents::HANDLE
            && self.gates.allows(catalog::Feature::BindlessHandles, at);
        if is_bindless { contents - Contents::HANDLE } else { contents }
    }

    pub(crate) fn check_readable(&self, place: &Operand) -> bool {
        let contents = self.types().contents(place.ty);
        if place.traits.contains(Traits::UNINITIALIZED) {
            self.report.lint(
                codes::UNINITIALIZED,
                place.range,
                format!("{} is read before it is set", self.describe(place)),
            );
        }
        let problem = match () {
            _ if place.is_error() => return false,
            // On a descriptor or a reference, the qualifier is about the memory behind it.
            _ if place.memory.contains(Memory::WRITE_ONLY)
                && !contents.contains(Contents::HANDLE)
                && !self.types().is_reference(place.ty) =>
            {
                "it is `writeonly`"
            }
            _ if place.traits.contains(Traits::EXPLICIT_INTERPOLATION) => "only `interpolateAtVertexAMD` can read it",
            _ if contents.contains(Contents::BLOCK) => "only the members of a block are values",
            _ if contents.contains(Contents::UNSIZED) && self.types().lacks_a_size(place.ty) => "the array has no size",
            _ => return true,
        };
        self.report.error(
            codes::NOT_READABLE,
            place.range,
            format!("{} cannot be read: {problem}", self.describe(place)),
        );
        false
    }

    /// Reports an operand that cannot be assigned to.
    #[inline]
    pub fn check_writable(&self, target: &Operand) -> bool {
        let is_plain = target.space == Space::Local
            && target.memory.is_empty()
            && !target.traits.intersects(Traits::REPEATING | Traits::LOOP_INDEX);
        if is_plain && target.is_place() && target.ty.numeric().is_some() {
            return true;
        }
        let Some(problem) = self.why_read_only(target) else {
            if target.memory.contains(Memory::READ_ONLY) && target.space == Space::Buffer {
                self.report.lint(codes::NONSTANDARD, target.range, "this writes memory that is `readonly`");
            }
            return !target.is_error() && (target.space != Space::Output || self.check_depth_write(target));
        };
        let message = format!("{} cannot be written: {problem}", self.describe(target));
        match target.variable.map(|id| self.variables[id]).filter(|variable| !variable.traits.contains(Traits::BUILTIN))
        {
            Some(variable) => {
                self.report.conflict(codes::NOT_WRITABLE, target.range, message, variable.at, "declared here")
            }
            None => _ = self.report.error(codes::NOT_WRITABLE, target.range, message),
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
            Space::Pipeline(class)
                if class == StorageClass::HitAttributeKHR && self.gates.stage() != Stage::Intersection =>
            {
                "only an intersection shader sets hit attributes"
            }
            Space::Pipeline(class)
                if class == StorageClass::TaskPayloadWorkgroupEXT && self.gates.stage() == Stage::Mesh =>
            {
                "only a task shader sets the payload"
            }
            _ if !target.is_place() => "it is not a variable",
            _ if target.memory.contains(Memory::READ_ONLY) && !self.is_tolerated_write(target) => "it is `readonly`",
            _ if self.contents_at(target.ty, target.range.first).intersects(Contents::OPAQUE) => "its type is opaque",
            _ if target.traits.contains(Traits::LOOP_INDEX) => {
                "it is the loop's index, and `nonInductiveForLoops` is 0"
            }
            _ if target.traits.contains(Traits::REPEATING) => "the swizzle repeats a component",
            _ if target.traits.contains(Traits::FOREIGN) => {
                "a per-vertex output must be indexed with `gl_InvocationID`"
            }
            _ => return None,
        })
    }

    /// A private reference is not itself `readonly`, and glslang does not check the memory behind any.
    fn is_tolerated_write(&self, target: &Operand) -> bool {
        matches!(target.space, Space::Local | Space::Global) && self.types().is_reference(target.ty)
            || self.ir.function.is_behind_reference(target.value)
    }

    /// glslang lets updates, arguments, conditions and results read `writeonly` memory, and shipped kernels do.
    #[inline]
    pub fn tolerating_write_only(&mut self, operand: Operand) -> Operand {
        if !operand.memory.contains(Memory::WRITE_ONLY) || operand.ty.numeric().is_none() {
            return operand;
        }
        self.report.lint(
            codes::NONSTANDARD,
            operand.range,
            format!("this reads {}, which is `writeonly`", self.describe(&operand)),
        );
        Operand { memory: operand.memory - Memory::WRITE_ONLY, ..operand }
    }

    /// Returns false if it has reported a write to an output.
    fn check_depth_write(&self, target: &Operand) -> bool {
        let Value::Global(id) = target.value else { return true };
        let builtin = Annotation::find(&self.ir.module.globals[id].annotations, Decoration::BuiltIn);
        let is_too_late = builtin == Some(BuiltIn::FragDepth as u32) && self.stage.tests_early;
        !is_too_late || self.gates.require(catalog::Feature::DepthAfterEarlyTests, target.range)
    }

    pub(crate) fn check_image_access(&self, image: &Operand, reads: bool, writes: bool) {
        if reads && image.memory.contains(Memory::WRITE_ONLY) {
            self.report.error(
                codes::NOT_READABLE,
                image.range,
                format!("{} cannot be read: it is `writeonly`", self.describe(image)),
            );
        }
        if writes && image.memory.contains(Memory::READ_ONLY) {
            self.report.error(
                codes::NOT_WRITABLE,
                image.range,
                format!("{} cannot be written: it is `readonly`", self.describe(image)),
            );
        }
    }

    /// In the oldest versions an array can only be indexed and passed, and so can what holds one.
    #[inline]
    pub fn require_array_values(&self, ty: TypeId, at: impl Into<TokenRange>) {
        if ty.numeric().is_none() && self.types().contents(ty).contains(Contents::ARRAY) {
            self.gates.require(catalog::Feature::ArrayValues, at);
        }
    }

    /// Refuses an `action` on 8- or 16-bit values where they can only be stored.
    #[inline]
    pub fn require_arithmetic(&self, contents: Contents, at: TokenRange, action: &str) -> bool {
        !contents.intersects(Contents::NARROW) || self.require_narrow_arithmetic(contents, at, action)
    }

    #[inline(never)]
    fn require_narrow_arithmetic(&self, contents: Contents, at: TokenRange, action: &str) -> bool {
        let passes =
            |scalar| !contents.contains(Contents::of(scalar)) || self.gates.require_arithmetic(scalar, at, action);
        contents.contains(Contents::COOPERATIVE) || [Scalar::F16, Scalar::I16, Scalar::I8].into_iter().all(passes)
    }
}
