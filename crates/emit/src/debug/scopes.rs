//! Functions, lexical blocks, and the calls that were inlined.

use ir::{DebugTables, FunctionId, Scope};
use rustc_hash::FxHashMap;
use spirv::NonsemanticShaderDebuginfo100Op as Info;

use super::Debugger;
use super::types::PUBLIC;
use crate::declare::Declarations;

/// The operands of a `DebugScope`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Context {
    pub scope: u32,
    pub inlined_at: Option<u32>,
}

struct Node {
    scope: Scope,
    parent: Option<usize>,
}

#[derive(Default)]
pub struct ScopeTree {
    /// In the order in which they begin. One without a parent is a function's body.
    nodes: Vec<Node>,
    functions: FxHashMap<FunctionId, u32>,
    /// By function and node, since each copy of a function has blocks of its own.
    blocks: FxHashMap<(FunctionId, usize), u32>,
    /// By the call's token and context.
    calls: FxHashMap<(u32, u32, Option<u32>), u32>,
}

impl ScopeTree {
    pub fn new(tables: &DebugTables) -> Self {
        let mut scopes = tables.scopes.clone();
        scopes.sort_by_key(|scope| (scope.first, std::cmp::Reverse(scope.last)));
        let mut tree = Self::default();
        for scope in scopes {
            tree.nodes.push(Node { scope, parent: tree.innermost(scope.first) });
        }
        tree
    }

    fn innermost(&self, token: u32) -> Option<usize> {
        let latest = self.nodes.partition_point(|node| node.scope.first <= token).checked_sub(1);
        self.outwards(latest).find(|&index| token <= self.nodes[index].scope.last)
    }

    fn outwards(&self, first: Option<usize>) -> impl Iterator<Item = usize> {
        std::iter::successors(first, |&index| self.nodes[index].parent)
    }

    /// The function that a token is written in.
    fn function_at(&self, token: u32) -> Option<FunctionId> {
        self.innermost(token).map(|index| self.nodes[index].scope.function)
    }
}

/// The function whose text a function has.
fn written_as(module: &ir::Module, id: FunctionId) -> FunctionId {
    module.functions[id].original.unwrap_or(id)
}

impl Debugger<'_> {
    /// Of the functions that the code at `at` runs in, the one that has the declaration at `token`.
    pub(super) fn owner(&self, module: &ir::Module, token: u32, at: u32) -> FunctionId {
        let written_in = self.scopes.function_at(token);
        let running = [self.function].into_iter().chain(module.debug.calls(at).map(|link| link.callee));
        running.filter(|&id| Some(written_as(module, id)) == written_in).last().or(written_in).unwrap_or(self.function)
    }

    pub(super) fn context(&mut self, out: &mut Declarations, at: u32) -> Context {
        let (tables, mut function, mut inlined_at) = (&out.module.debug, self.function, None);
        for link in tables.calls(at) {
            let (call, scope) = (tables.token(link.call), self.scope(out, function, tables.token(link.call)));
            let key = (call, scope, inlined_at);
            let id = self.scopes.calls.get(&key).copied().unwrap_or_else(|| {
                let [_, line, _] = self.place_operands(out, call);
                self.declare(out, Info::DebugInlinedAt, &[&[line, scope], inlined_at.as_slice()].concat())
            });
            self.scopes.calls.insert(key, id);
            (function, inlined_at) = (link.callee, Some(id));
        }
        Context { scope: self.scope(out, function, tables.token(at)), inlined_at }
    }

    /// The innermost scope of a function around a token; the function itself if it is written elsewhere.
    pub(super) fn scope(&mut self, out: &mut Declarations, function: FunctionId, token: u32) -> u32 {
        let tree = &self.scopes;
        let written = written_as(out.module, function);
        let innermost = tree.innermost(token).filter(|&index| tree.nodes[index].scope.function == written);
        if let Some(&known) = innermost.and_then(|index| tree.blocks.get(&(function, index))) {
            return known;
        }
        let path: Vec<usize> = tree.outwards(innermost).collect();
        let mut parent = self.function_scope(out, function);
        for &index in path.iter().rev().skip(1) {
            parent = self.scopes.blocks.get(&(function, index)).copied().unwrap_or_else(|| {
                let [source, line, column] = self.place_operands(out, self.scopes.nodes[index].scope.first);
                self.declare(out, Info::DebugLexicalBlock, &[source, line, column, parent])
            });
            self.scopes.blocks.insert((function, index), parent);
        }
        parent
    }

    pub(super) fn function_scope(&mut self, out: &mut Declarations, id: FunctionId) -> u32 {
        if let Some(&known) = self.scopes.functions.get(&id) {
            return known;
        }
        let (function, flags) = (&out.module.functions[id], out.uint(PUBLIC));
        let types = [function.result].into_iter().chain(function.params.iter().map(|param| param.ty));
        let signature: Vec<u32> = [flags].into_iter().chain(types.map(|ty| self.ty(out, ty, function.at))).collect();
        let (ty, name) = (self.declare_shared(out, Info::DebugTypeFunction, &signature), self.name(out, function.name));
        let [source, line, column] = self.place_operands(out, function.at);
        let scope =
            self.declare(out, Info::DebugFunction, &[name, ty, source, line, column, self.unit, name, flags, line]);
        self.scopes.functions.insert(id, scope);
        scope
    }
}
