//! Writes random functions and statements. Every variable is initialized, and every loop ends.

use std::fmt::Write;

use crate::expressions::{Expressions, Function, Passing, Type, Variable};

pub const INVOCATIONS: u64 = 8;
const HELPERS: usize = 2;
const DEEPEST_NESTING: u32 = 3;
/// A loop runs this often at most.
const MOST_TRIPS: u32 = 4;

const PREAMBLE: &str = "\
#version 450
#extension GL_EXT_control_flow_attributes : require
layout(local_size_x = 8) in;
layout(binding = 0) buffer Results { int results[]; };
layout(binding = 1) readonly buffer Inputs { int inputs[]; };
struct S { int a; ivec3 v; int b[4]; };
int hash = 17;
ivec4 given = ivec4(inputs[gl_LocalInvocationIndex], inputs[gl_LocalInvocationIndex + 8],
                    inputs[gl_LocalInvocationIndex + 16], inputs[24]);
void mix_in(int value) { hash = (hash ^ (hash >> 7)) * 16777619 + value; }
";

/// Each invocation writes one word for each program: a hash of all that the program has seen.
pub fn shader(seed: u64, programs: u64) -> String {
    let mut writer = Writer { text: PREAMBLE.to_owned(), with: Expressions::new(seed), names: 0, result: None };
    let mut main = String::new();
    for program in 0..programs {
        writer.with.functions.clear();
        for _ in 0..HELPERS {
            let is_pure = writer.with.random.bool();
            writer.function(is_pure, 2);
        }
        let name = writer.function(false, 4);
        let call = writer.with.call_with_inputs(&name, &mut main);
        writeln!(main, "  {{ int r = {call}; mix_in(r); }}").unwrap();
        writeln!(main, "  results[{program} * {INVOCATIONS} + gl_LocalInvocationIndex] = hash; hash = 17;").unwrap();
    }
    format!("{}void main() {{\n{main}}}\n", writer.text)
}

/// Where a statement stands.
#[derive(Clone, Copy, Default)]
struct Site {
    depth: u32,
    can_break: bool,
    can_continue: bool,
}

struct Writer {
    text: String,
    with: Expressions,
    names: u32,
    /// The type that the current function returns.
    result: Option<Type>,
}

impl Writer {
    fn name(&mut self, prefix: char) -> String {
        self.names += 1;
        format!("{prefix}{}", self.names)
    }

    fn line(&mut self, site: Site, text: &str) {
        writeln!(self.text, "{}{text}", "  ".repeat(site.depth as usize + 1)).unwrap();
    }

    fn function(&mut self, is_pure: bool, length: u32) -> String {
        let (name, is_last) = (self.name('f'), self.with.functions.len() == HELPERS);
        let result = if is_last || self.with.random.bool() { Type::Int } else { self.with.any_type() };
        self.with.begin_function(is_pure);
        let (mut params, mut written, mut unset) = (Vec::new(), Vec::new(), Vec::new());
        for index in 0..self.with.random.u32(2..5) {
            let (name, ty) = (self.name('p'), if index == 0 { Type::Int } else { self.with.any_type() });
            let choices = [Passing::In, Passing::In, Passing::InOut, Passing::Out];
            let passing = if is_last || index == 0 { Passing::In } else { self.with.pick(&choices) };
            written.push(format!("{} {} {name}", passing.keyword(), ty.name()));
            params.push((ty, passing));
            let list = if passing == Passing::Out { &mut unset } else { &mut self.with.variables };
            list.push(Variable { name, ty, is_writable: true });
        }
        writeln!(self.text, "{} {name}({}) {{", result.name(), written.join(", ")).unwrap();
        self.result = Some(result);
        for variable in unset {
            let value = self.with.full(variable.ty);
            self.line(Site::default(), &format!("{} = {value};", variable.name));
            self.with.variables.push(variable);
        }
        self.declaration(Site::default());
        (0..length).for_each(|_| self.statement(Site::default()));
        self.leave(Site::default());
        self.text += "}\n";
        self.with.functions.push(Function { name: name.clone(), result, params, is_pure, cost: self.with.cost });
        name
    }

    /// Returns, after making all variables count.
    fn leave(&mut self, site: Site) {
        let (digest, result) = (self.with.digest(), self.result.unwrap());
        if !self.with.is_pure {
            self.line(site, &format!("mix_in({digest});"));
        }
        let value = self.with.full(result);
        let text = if result == Type::Int {
            format!("{{ int r = {value}; return r + {digest}; }}")
        } else {
            format!("return {value};")
        };
        self.line(site, &text);
    }

    fn declaration(&mut self, site: Site) {
        let (name, ty) = (self.name('v'), self.with.any_type());
        let value = self.with.full(ty);
        self.line(site, &format!("{} {name} = {value};", ty.name()));
        self.with.variables.push(Variable { name, ty, is_writable: true });
    }

    fn block(&mut self, outer: Site) {
        let (site, visible) = (Site { depth: outer.depth + 1, ..outer }, self.with.variables.len());
        (0..self.with.random.u32(1..3)).for_each(|_| self.statement(site));
        if self.with.random.u32(..12) == 0 {
            self.jump(site);
        }
        self.with.variables.truncate(visible);
    }

    fn jump(&mut self, site: Site) {
        match self.with.random.u32(..5) {
            0 | 1 if site.can_break => self.line(site, "break;"),
            2 | 3 if site.can_continue => self.line(site, "continue;"),
            _ => self.leave(site),
        }
    }

    fn statement(&mut self, site: Site) {
        let can_nest = site.depth < DEEPEST_NESTING && self.with.random.u32(..=site.depth) == 0;
        match self.with.random.u32(..12) {
            0 | 1 if can_nest => self.branch(site),
            2..=4 if can_nest => self.repeat(site),
            5 if can_nest => self.switch(site),
            6 => self.declaration(site),
            7 if !self.with.is_pure => {
                let value = self.with.full(Type::Int);
                self.line(site, &format!("mix_in({value});"));
            }
            8 | 2 => {
                let condition = self.with.full(Type::Bool);
                self.line(site, &format!("if ({condition}) {{"));
                self.jump(Site { depth: site.depth + 1, ..site });
                self.line(site, "}");
            }
            _ => {
                let assignment = self.with.assignment();
                self.line(site, &format!("{assignment};"));
            }
        }
    }

    fn branch(&mut self, site: Site) {
        let condition = self.with.full(Type::Bool);
        self.line(site, &format!("if ({condition}) {{"));
        self.block(site);
        if self.with.random.bool() {
            self.line(site, "} else {");
            self.block(site);
        }
        self.line(site, "}");
    }

    fn repeat(&mut self, site: Site) {
        let (i, trips) = (self.name('i'), self.with.random.u32(..=MOST_TRIPS));
        let outer_weight = self.with.weight;
        self.with.weight *= MOST_TRIPS;
        let (head, tail) = match self.with.random.u32(..7) {
            0 | 1 => (format!("[[unroll]] for (; {i} < {trips}; ++{i}) {{"), "}".to_owned()),
            2 => (format!("[[unroll]] while ({i}++ < {trips}) {{"), "}".to_owned()),
            3 => (format!("for (; {i} < {trips}; {i}++, {}) {{", self.with.assignment()), "}".to_owned()),
            4 => (format!("while ({i}++ < {MOST_TRIPS} && {}) {{", self.with.full(Type::Bool)), "}".to_owned()),
            5 => (format!("for (;;) {{ if (++{i} > {trips}) break;"), "}".to_owned()),
            _ => (
                "do {".to_owned(),
                if trips < 2 { "} while (false);".to_owned() } else { format!("}} while (++{i} < {trips});") },
            ),
        };
        self.line(site, &format!("int {i} = 0; {head}"));
        self.with.variables.push(Variable { name: i, ty: Type::Int, is_writable: false });
        self.block(Site { can_break: true, can_continue: true, ..site });
        self.line(site, &tail);
        self.with.weight = outer_weight;
    }

    fn switch(&mut self, site: Site) {
        let selector = self.with.full(Type::Int);
        self.line(site, &format!("switch ({selector} & 3) {{"));
        let mut labels = ["case 0:", "case 1:", "case 2: case 3:", "default:"];
        self.with.random.shuffle(&mut labels);
        for label in &labels[..self.with.random.usize(1..=labels.len())] {
            self.line(site, &format!("{label} {{"));
            self.block(Site { can_break: true, ..site });
            let falls_through = self.with.random.u32(..3) == 0;
            self.line(site, if falls_through { "}" } else { "} break;" });
        }
        self.line(site, "}");
    }
}
