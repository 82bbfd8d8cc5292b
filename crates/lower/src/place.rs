//! Reading and writing what an operand denotes.

use catalog::{Memory, SpirvVersion, codes};
use ir::{Contents, InstFlags, Op, Value};

use crate::lowerer::Lowerer;
use crate::operand::{Operand, Space, Traits};

impl Lowerer<'_> {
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
        if place.swizzle.is_some() && self.ir.function.is_behind_reference(place.value) {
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
        let root = || types.innermost(self.ir.type_of(self.ir.function.root(place.value)));
        contents.contains(Contents::SPECIALIZED)
            && (contents.contains(Contents::BOOL) || !self.targets(SpirvVersion::V1_4))
            && types.is_memory_block(root())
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

    pub(crate) fn note_written(&mut self, target: &Operand) {
        if let Some(id) = target.variable {
            self.variables[id].traits -= Traits::UNINITIALIZED;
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

    /// A new variable of the current function, without a name.
    pub fn temporary(&mut self, ty: ir::TypeId, range: source::TokenRange) -> Operand {
        let place = self.ir.temporary(ty, Default::default());
        Operand { traits: Traits::PLACE, space: Space::Local, ..Operand::value(place, ty, range) }
    }

    /// Sets aside an instruction, so that an argument can be read where it stands once its role is known.
    pub fn reserve_read(&mut self, operand: &mut Operand) {
        if operand.is_place() {
            operand.slot = Some(self.ir.mark(Op::Nop, &[]));
        }
    }

    /// The value for an `in` parameter, or for a result.
    pub(crate) fn read_argument(&mut self, argument: Operand) -> Operand {
        let argument = self.tolerating_write_only(argument);
        self.read(argument)
    }
}
