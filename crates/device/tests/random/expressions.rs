//! Writes random expressions whose value the language defines.
//!
//! So that the order of evaluation cannot matter, a full expression first sets some variables aside.
//! It may change each of those once, and reads only the others. The global hash is treated likewise.

use std::fmt::Write;

/// How many expressions one run of a function may evaluate, roughly.
const MOST_COST: u32 = 200;
const DEPTH: u32 = 3;

#[derive(Clone, Copy, PartialEq)]
pub enum Type {
    Int,
    Bool,
    Vector,
    Array,
    Struct,
}

impl Type {
    pub fn name(self) -> &'static str {
        ["int", "bool", "ivec3", "int[4]", "S"][self as usize]
    }

    fn holds(self, part: Self) -> bool {
        self == part || part != Self::Bool && (self == Self::Struct || part == Self::Int && self != Self::Bool)
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Passing {
    In,
    Out,
    InOut,
}

impl Passing {
    pub fn keyword(self) -> &'static str {
        ["in", "out", "inout"][self as usize]
    }
}

#[derive(Clone)]
pub struct Variable {
    pub name: String,
    pub ty: Type,
    pub is_writable: bool,
}

#[derive(Clone)]
pub struct Function {
    pub name: String,
    pub result: Type,
    pub params: Vec<(Type, Passing)>,
    /// Whether it leaves the global hash alone.
    pub is_pure: bool,
    pub cost: u32,
}

#[derive(Default)]
pub struct Expressions {
    pub random: fastrand::Rng,
    pub functions: Vec<Function>,
    pub variables: Vec<Variable>,
    pub is_pure: bool,
    pub cost: u32,
    /// How often the current statement may run in one call of its function.
    pub weight: u32,
    readable: Vec<Variable>,
    changeable: Vec<Variable>,
    can_change_hash: bool,
}

impl Expressions {
    pub fn new(seed: u64) -> Self {
        Self { random: fastrand::Rng::with_seed(seed), ..Self::default() }
    }

    pub fn begin_function(&mut self, is_pure: bool) {
        self.variables.clear();
        (self.is_pure, self.cost, self.weight) = (is_pure, 0, 1);
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.random.u32(..choices.len() as u32) as usize]
    }

    pub fn any_type(&mut self) -> Type {
        self.pick(&[Type::Int, Type::Int, Type::Int, Type::Bool, Type::Vector, Type::Array, Type::Struct])
    }

    /// An `int` that depends on every variable.
    pub fn digest(&self) -> String {
        let vector = |name: &str| format!("{name}.x + 3 * {name}.y + 5 * {name}.z");
        let array = |name: &str| format!("{name}[0] + 3 * {name}[1] + 5 * {name}[2] + 7 * {name}[3]");
        self.variables.iter().fold("1".to_owned(), |sum, Variable { name, ty, .. }| {
            let term = match ty {
                Type::Int | Type::Bool => format!("int({name})"),
                Type::Vector => vector(name),
                Type::Array => array(name),
                Type::Struct => {
                    format!("{name}.a + 11 * ({}) + {}", vector(&format!("{name}.v")), array(&format!("{name}.b")))
                }
            };
            format!("({sum} * 31 + {term})")
        })
    }

    /// A call from `main`, after statements that declare its arguments.
    pub fn call_with_inputs(&mut self, name: &str, statements: &mut String) -> String {
        let params = self.functions.last().unwrap().params.clone();
        self.begin_function(true);
        self.functions.clear();
        for (index, (ty, _)) in params.into_iter().enumerate() {
            let (name, value) = (format!("{name}_{index}"), if index == 0 { self.input() } else { self.full(ty) });
            writeln!(statements, "  const {} {name} = {value};", ty.name()).unwrap();
            self.variables.push(Variable { name, ty, is_writable: false });
        }
        format!("{name}({})", self.variables.iter().map(|variable| &*variable.name).collect::<Vec<_>>().join(", "))
    }

    fn begin_full(&mut self) {
        let is_set_aside = |variable: &Variable| variable.is_writable && self.random.u32(..3) == 0;
        (self.changeable, self.readable) = self.variables.iter().cloned().partition(is_set_aside);
        self.can_change_hash = !self.is_pure;
        self.cost += self.weight;
    }

    pub fn full(&mut self, ty: Type) -> String {
        self.begin_full();
        self.value(ty, DEPTH)
    }

    pub fn assignment(&mut self) -> String {
        self.begin_full();
        // The target is read, if at all, before it is written.
        let mut targets: Vec<Variable> =
            self.readable.iter().filter(|variable| variable.is_writable).cloned().collect();
        self.random.shuffle(&mut targets);
        let Some(target) = targets.pop() else { return self.value(Type::Int, DEPTH) };
        let wanted = self.any_type();
        let ty = if target.ty.holds(wanted) { wanted } else { target.ty };
        let place = self.part(&target, ty, 2);
        self.assign(&place, ty, DEPTH)
    }

    fn assign(&mut self, place: &str, ty: Type, depth: u32) -> String {
        let operator =
            if matches!(ty, Type::Int | Type::Vector) { self.pick(&["=", "=", "+=", "-=", "*=", "^="]) } else { "=" };
        let value = self.value(ty, depth);
        match self.pick(&["zx", "xy", "yz"]) {
            two if ty == Type::Vector && self.random.bool() => format!("ivec3({place}.{two} {operator} {value}.yx, 1)"),
            _ => format!("({place} {operator} {value})"),
        }
    }

    fn index(&mut self, length: u32, depth: u32) -> String {
        match depth > 0 && self.random.u32(..4) == 0 {
            true => format!("[uint({}) % {length}u]", self.value(Type::Int, depth - 1)),
            false => format!("[{}]", self.random.u32(..length)),
        }
    }

    /// A part of a variable, or of any expression that is given as one.
    fn part(&mut self, whole: &Variable, ty: Type, depth: u32) -> String {
        let (mut text, mut current) = (whole.name.clone(), whole.ty);
        while current != ty {
            let step;
            (step, current) = match current {
                Type::Struct => {
                    let member = if ty == Type::Int { self.pick(&[Type::Int, Type::Vector, Type::Array]) } else { ty };
                    ([".a", "", ".v", ".b"][member as usize].to_owned(), member)
                }
                Type::Vector if self.random.bool() => (self.pick(&[".x", ".y", ".z", ".zy.y"]).to_owned(), Type::Int),
                Type::Vector => (self.index(3, depth), Type::Int),
                _ => (self.index(4, depth), Type::Int),
            };
            text += &step;
        }
        text
    }

    fn read(&mut self, ty: Type, depth: u32) -> Option<String> {
        let whole = self
            .random
            .choice(self.readable.iter().filter(|variable| variable.ty.holds(ty)).collect::<Vec<_>>())?
            .clone();
        Some(self.part(&whole, ty, depth))
    }

    /// Uses up a variable that was set aside.
    fn place(&mut self, ty: Type, depth: u32) -> Option<String> {
        let whole = self.changeable.swap_remove(self.changeable.iter().position(|variable| variable.ty.holds(ty))?);
        Some(self.part(&whole, ty, depth))
    }

    fn input(&mut self) -> String {
        format!("given[{}]", self.random.u32(..4))
    }

    fn value(&mut self, ty: Type, depth: u32) -> String {
        let inner = depth.saturating_sub(1);
        let special = match self.random.u32(..12) {
            0..=8 if depth == 0 => self.read(ty, 0),
            _ if depth == 0 => None,
            0..=2 => self.read(ty, inner),
            3 | 4 => self.call(ty, inner),
            5 => self.side_effect(ty, inner),
            6 => Some(format!(
                "({} ? {} : {})",
                self.value(Type::Bool, inner),
                self.value(ty, inner),
                self.value(ty, inner)
            )),
            _ => None,
        };
        special.unwrap_or_else(|| match ty {
            Type::Int if depth == 0 && self.random.u32(..3) == 0 => self.input(),
            Type::Int if depth == 0 => format!("({})", self.pick(&[0, 0, 1, 1, 2, 3, 7, -1, -6, 255, 65537, i32::MAX])),
            Type::Int => self.integer(inner),
            Type::Bool if depth == 0 && self.random.u32(..4) == 0 => self.random.bool().to_string(),
            Type::Bool => self.condition(inner),
            Type::Vector if depth > 0 && self.random.bool() => self.vector(inner),
            Type::Vector => format!("ivec3({})", self.list(&[Type::Int; 3], inner)),
            Type::Array => format!("int[4]({})", self.list(&[Type::Int; 4], inner / 2)),
            Type::Struct => format!("S({})", self.list(&[Type::Int, Type::Vector, Type::Array], inner / 2)),
        })
    }

    fn list(&mut self, types: &[Type], depth: u32) -> String {
        types.iter().map(|&ty| self.value(ty, depth)).collect::<Vec<_>>().join(", ")
    }

    fn side_effect(&mut self, ty: Type, depth: u32) -> Option<String> {
        let place = self.place(ty, depth)?;
        Some(match self.random.u32(..4) {
            0 if ty == Type::Int => format!("({place}++)"),
            1 if ty == Type::Int => format!("(--{place})"),
            2 => format!("({}, {})", self.assign(&place, ty, depth), self.value(ty, depth)),
            _ => self.assign(&place, ty, depth),
        })
    }

    fn call(&mut self, ty: Type, depth: u32) -> Option<String> {
        let fits = |function: &&Function| {
            function.result.holds(ty)
                && (function.is_pure || self.can_change_hash)
                && self.cost + self.weight * function.cost <= MOST_COST
        };
        let function = self.random.choice(self.functions.iter().filter(fits).collect::<Vec<_>>())?.clone();
        self.can_change_hash &= function.is_pure;
        self.cost += self.weight * function.cost;
        let mut arguments = Vec::new();
        for &(ty, passing) in &function.params {
            arguments.push(if passing == Passing::In { self.value(ty, depth / 2) } else { self.place(ty, depth)? });
        }
        let call = Variable {
            name: format!("{}({})", function.name, arguments.join(", ")),
            ty: function.result,
            is_writable: false,
        };
        Some(self.part(&call, ty, depth))
    }

    fn integer(&mut self, depth: u32) -> String {
        let [a, b] = [(); 2].map(|()| self.value(Type::Int, depth));
        match self.random.u32(..12) {
            0 => format!("({a} {} ({b} & 31))", self.pick(&["<<", ">>"])),
            1 => format!("int(uint({a}) {} (uint({b}) % 13u + 1u))", self.pick(&["/", "%", ">>"])),
            2 => format!("{}({a}, {b})", self.pick(&["min", "max"])),
            3 => format!("({}({a}) + {b})", self.pick(&["-", "~", "bitCount", "findMSB", "sign"])),
            4 => format!("(int({a} < {b}) * 5)"),
            _ => format!("({a} {} {b})", self.pick(&["+", "+", "-", "*", "&", "|", "^"])),
        }
    }

    fn condition(&mut self, depth: u32) -> String {
        let (ty, operators): (_, &[&str]) = match self.random.u32(..8) {
            0..=2 if depth > 0 => (Type::Bool, &["&&", "||", "&&", "||", "^^", "== !"]),
            3 => (self.any_type(), &["==", "!="]),
            4 | 5 => return format!("(({} & {}) == 0)", self.value(Type::Int, depth), self.pick(&[1, 3, 6])),
            _ => (Type::Int, &["<", "<=", ">", ">="]),
        };
        format!("({} {} {})", self.value(ty, depth), self.pick(operators), self.value(ty, depth))
    }

    fn vector(&mut self, depth: u32) -> String {
        let a = self.value(Type::Vector, depth);
        match self.random.u32(..4) {
            0 => format!("ivec3({a}.{})", self.pick(&["zyx", "yzx", "xxz", "xyz"])),
            1 => format!("ivec3({}, {a}.{})", self.value(Type::Int, depth), self.pick(&["xy", "yz", "zz"])),
            2 => format!("({a} * {})", self.value(Type::Int, depth)),
            _ => format!("({a} {} {})", self.pick(&["+", "-", "^"]), self.value(Type::Vector, depth)),
        }
    }
}
