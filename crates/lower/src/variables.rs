//! Variables: their places, their first values, and the operands that name them.

use catalog::{Feature, Memory, Passing, Precision};
use ir::{Contents, Global, Local, TypeId, Value};
use source::{Position, Symbol};
use spirv::StorageClass;

use crate::lowerer::Lowerer;
use crate::operand::{Operand, Space, Traits, Variable, VariableId};
use crate::state::Parameter;

/// What a declaration says of a variable that is no part of the interface.
#[derive(Clone, Copy)]
pub struct Plain<'d> {
    pub name: Symbol,
    pub at: Position,
    pub ty: TypeId,
    pub precision: Precision,
    pub memory: Memory,
    pub annotations: Option<&'d ir::Annotations>,
}

impl Lowerer<'_> {
    #[inline]
    pub fn add_variable(&mut self, variable: Variable) -> VariableId {
        self.variables.add(variable)
    }

    #[inline]
    pub fn variable(&self, id: VariableId) -> &Variable {
        &self.variables[id]
    }

    /// A variable as it is named at a token, which counts as a use of it.
    #[inline(always)]
    pub fn variable_operand(&mut self, id: VariableId, at: Position) -> Operand {
        let variable = &mut self.variables[id];
        variable.is_used = true;
        let (ty, traits) =
            (self.ir.module.types.settled(variable.ty), variable.traits - Traits::BUILTIN - Traits::PARAMETER);
        let (precision, memory, space) = (variable.precision, variable.memory, variable.space);
        Operand {
            traits,
            precision,
            memory,
            space,
            variable: Some(id),
            ..Operand::value(variable.value, ty, at.into())
        }
    }

    /// Records that a variable's name was no use of it, or that this has been reported.
    pub fn set_used(&mut self, id: VariableId, is_used: bool) {
        self.variables[id].is_used = is_used;
    }

    pub fn set_loop_index(&mut self, id: VariableId, is_index: bool) {
        self.variables[id].traits.set(Traits::LOOP_INDEX, is_index);
    }

    #[inline]
    pub fn is_place(&self, value: Value) -> bool {
        self.ir.function.is_place(value)
    }

    /// The variable that a place is part of, and the struct and index if it is a member.
    pub fn origin(&self, place: Value) -> (Value, Option<(TypeId, usize)>) {
        let member = self.ir.function.as_member(place).map(|(whole, index)| (self.ir.type_of(whole), index as usize));
        (self.ir.function.root(place), member)
    }

    /// The place of a variable that only this invocation sees.
    pub fn private_place(&mut self, Plain { name, at, ty, precision, memory, annotations }: Plain) -> (Value, Space) {
        let is_global = self.body.function.is_none();
        // An object is private even if it is local, so that one parameter type serves all of them.
        if is_global || self.types().contents(ty).contains(Contents::OBJECT) {
            let (annotations, plain) =
                (annotations.cloned().unwrap_or_default(), Global::new(name, ty, StorageClass::Private));
            let global = Global { precision, memory, annotations, at, is_kept: is_global, ..plain };
            return (Value::Global(self.ir.module.globals.add(global)), Space::Global);
        }
        let annotations = annotations.map(|list| self.ir.module.local_annotations.add(list.clone()));
        let local = Local { memory, annotations, ..Local::new(name, ty, precision, at) };
        (Value::Local(self.ir.function.locals.add(local)), Space::Local)
    }

    /// What a parameter's name stands for. An `in` parameter that can be written is a local copy.
    pub fn bind_parameter(&mut self, index: u32, parameter: Parameter, plain: Plain) -> (Value, Space) {
        let value = Value::Param(index);
        match parameter.passing {
            Passing::Ref if self.types().contents(plain.ty).contains(Contents::HANDLE) => (value, Space::Uniform),
            _ if parameter.is_const => (value, Space::Const),
            Passing::In => {
                let (copy, space) = self.private_place(plain);
                self.ir.store(copy, value, Memory::empty());
                (copy, space)
            }
            _ => (value, Space::Local),
        }
    }

    /// `value` has the variable's type.
    pub fn initialize(&mut self, variable: &Variable, value: Operand) {
        match (variable.value, value.value.as_const()) {
            _ if value.is_error() => {}
            (Value::Global(id), Some(constant)) => {
                self.ir.module.globals[id].initializer = Some(constant);
                // An earlier initializer may have called a function that writes the variable.
                if self.pending.has_global_calls {
                    self.ir.store(variable.value, value.value, Memory::empty());
                }
            }
            (place, _) => {
                if self.body.function.is_none() {
                    self.gates.require(Feature::RunTimeGlobalInitializers, value.range);
                }
                self.ir.at = variable.at;
                self.impose_precision(value.value, variable.precision);
                self.ir.store(place, value.value, variable.memory & Memory::VOLATILE);
            }
        }
    }

    /// Gives the array at the end of a buffer the size that `ty` has, unless code may rely on its having none.
    pub fn size_last_member(&mut self, block: VariableId, ty: TypeId) {
        let (Variable { value, ty: whole, .. }, module) = (self.variables[block], &mut self.ir.module);
        let (Value::Global(global), ir::Type::Struct(id)) = (value, module.types.get(module.types.innermost(whole)))
        else {
            return;
        };
        let is_measured =
            module.functions.values().iter().flat_map(|own| &own.body).any(|inst| inst.op == ir::Op::ArrayLength);
        let last = module.types.structs[id].members.last().map(|member| module.types.get(member.ty));
        let is_sized_now =
            matches!(last, Some(ir::Type::Array(_, ir::Length::Runtime))) && !module.types.is_unsized(ty);
        if is_sized_now && !is_measured && self.ir.function.body.iter().all(|inst| inst.op == ir::Op::Nop) {
            module.types.structs[id].members.iter_mut().rev().take(1).for_each(|member| member.ty = ty);
            module.retype_places(global);
        }
    }

    /// The same as [`Self::initialize`], for a variable that was declared earlier.
    pub fn initialize_later(&mut self, id: VariableId, value: Operand) {
        self.variables[id].traits -= Traits::UNINITIALIZED;
        self.initialize(&self.variables[id].clone(), value);
    }
}
