//! Parameters, local variables and global variables.

use ir::{FunctionId, Local, TypeId};
use source::Symbol;
use spirv::NonsemanticShaderDebuginfo100Op as Info;

use super::Debugger;
use crate::declare::Declarations;
use crate::section::Section;

/// `FlagIsLocal` and `FlagIsDefinition`
const LOCAL: u32 = 4;
const DEFINITION: u32 = 8;

impl Debugger<'_> {
    /// Comes after a function's `OpVariable`s. `ids` has those of its parameters, and then of its locals.
    pub fn describe_function(&mut self, out: &mut Declarations, code: &mut Section, block: u32, ids: &[u32]) {
        if !self.is_non_semantic() {
            return;
        }
        let function = &out.module.functions[self.function];
        self.move_to(out, code, function.at, block);
        let definition = [self.function_scope(out, self.function), out.function(self.function)];
        self.in_body(out, code, Info::DebugFunctionDefinition, &definition);
        let (param_ids, local_ids) = ids.split_at(function.params.len());
        for (param, &id) in function.params.iter().zip(param_ids).filter(|(param, _)| param.name != Symbol::EMPTY) {
            // A parameter that can be written lives on in a local of its name.
            let is_copy = |local: &&Local| local.name == param.name;
            let copy = function.locals.values().iter().take(function.params.len()).find(is_copy);
            if copy.is_none_or(|copy| self.scope(out, self.function, copy.at) != definition[0]) {
                let variable = self.variable(out, self.function, (param.name, param.ty), function.at);
                self.bind(
                    out,
                    code,
                    if param.class.is_some() { Info::DebugDeclare } else { Info::DebugValue },
                    variable,
                    id,
                );
            }
        }
        for (local, &id) in function
            .locals
            .values()
            .iter()
            .zip(local_ids)
            .filter(|(local, id)| local.name != Symbol::EMPTY && **id != 0)
        {
            self.move_to(out, code, local.at, block);
            let variable = self.local(out, local, local.at);
            self.bind(out, code, Info::DebugDeclare, variable, id);
        }
    }

    /// Says that a variable that is not in memory now has a value.
    pub fn note_value(&mut self, out: &mut Declarations, code: &mut Section, local: &Local, value: u32, at: u32) {
        if self.is_non_semantic() {
            let variable = self.local(out, local, at);
            self.bind(out, code, Info::DebugValue, variable, value);
        }
    }

    fn bind(&mut self, out: &mut Declarations, code: &mut Section, op: Info, variable: u32, id: u32) {
        let expression = self.declare_shared(out, Info::DebugExpression, &[]);
        self.in_body(out, code, op, &[variable, id, expression]);
    }

    /// A variable as the code at `at` sees it.
    fn local(&mut self, out: &mut Declarations, local: &Local, at: u32) -> u32 {
        let token = out.module.debug.token(local.at);
        self.variable(out, self.owner(out.module, token, at), (local.name, local.ty), token)
    }

    fn variable(
        &mut self,
        out: &mut Declarations,
        function: FunctionId,
        (name, ty): (Symbol, TypeId),
        token: u32,
    ) -> u32 {
        let scope = self.scope(out, function, token);
        if let Some(&known) = self.variables.get(&(scope, name)) {
            return known;
        }
        let [source, line, column] = self.place_operands(out, token);
        let mut operands =
            vec![self.name(out, name), self.ty(out, ty, token), source, line, column, scope, out.uint(LOCAL)];
        if scope == self.function_scope(out, function) {
            let position = out.module.functions[function].params.iter().position(|param| param.name == name);
            operands.extend(position.map(|index| out.uint(index as u32 + 1)));
        }
        let id = self.declare(out, Info::DebugLocalVariable, &operands);
        self.variables.insert((scope, name), id);
        id
    }

    pub(super) fn describe_globals(&mut self, out: &mut Declarations) {
        // A descriptor heap has no type to describe.
        for (id, global) in out.module.globals.iter().filter(|(_, global)| global.ty != TypeId::VOID) {
            if let Some(variable) = out.declared_global(id) {
                self.global(out, (global.name, global.ty), global.at, variable);
            }
        }
        for constant in &out.module.debug.constants {
            if let Some(value) = constant.initializer.map(|id| out.constant(id)) {
                self.global(out, (constant.name, constant.ty), constant.at, value);
            }
        }
    }

    fn global(&mut self, out: &mut Declarations, (name, ty): (Symbol, TypeId), at: u32, id: u32) {
        let (name, ty, flags) = (self.name(out, name), self.ty(out, ty, at), out.uint(DEFINITION));
        let [source, line, column] = self.place_operands(out, at);
        self.declare(out, Info::DebugGlobalVariable, &[name, ty, source, line, column, self.unit, name, id, flags]);
    }
}
