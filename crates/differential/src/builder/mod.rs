//! Builds a random, well-typed program that has one meaning.
//!
//! - Indices, divisors and shift counts are masked into range, and every variable starts with a value.
//! - Every float is a whole number up to [`FLOAT_LIMIT`], so that arithmetic is exact in any precision and order.
//! - Operands whose order is open never write what another of them uses: see [`footprint`].

mod arithmetic;
mod blocks;
mod effects;
mod features;
mod footprint;
mod globals;
mod places;
mod statements;
mod types;
mod values;

use fastrand::Rng;

use self::features::Features;
use self::footprint::Footprint;
use crate::program::{Expr, Form, Item, Passing, Program, RecordId, Records, Type};

/// A sum of four products of such numbers is still exact in 16 bits.
pub const FLOAT_LIMIT: i64 = 15;

pub fn build(seed: u64) -> Program {
    let mut random = Rng::with_seed(seed);
    let features = Features::choose(&mut random);
    let mut builder = Builder {
        random,
        items: features.directives().into_iter().map(Item::Directive).collect(),
        features,
        records: Records::default(),
        specialization: Vec::new(),
        names: 0,
        scope: Scope::default(),
        mode: Mode::Runtime,
        footprint: Footprint::default(),
        function_footprint: Footprint::default(),
    };
    let main = builder.program();
    let Builder { features, records, items, specialization, .. } = builder;
    Program { target: features.target, records, items, main, specialization }
}

struct Builder {
    random: Rng,
    features: Features,
    records: Records,
    items: Vec<Item>,
    specialization: Vec<(u32, u32)>,
    /// How many names have been given out.
    names: u32,
    scope: Scope,
    mode: Mode,
    /// Of the operands so far whose order against the next one is open.
    footprint: Footprint,
    /// Of the finished expressions of the current function.
    function_footprint: Footprint,
}

/// What has been declared, and can be used.
#[derive(Default)]
struct Scope {
    structs: Vec<RecordId>,
    references: Vec<RecordId>,
    /// Specialization constants that can size an array.
    lengths: Vec<String>,
    variables: Vec<Variable>,
    functions: Vec<Callee>,
}

#[derive(Clone)]
struct Variable {
    name: String,
    ty: Type,
    kind: Kind,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Constant,
    Specialized,
    ReadOnly,
    /// Of this invocation alone.
    Private,
    Shared,
    Buffer,
}

#[derive(Clone)]
struct Callee {
    name: String,
    parameters: Vec<(Passing, Type)>,
    result: Type,
    footprint: Footprint,
}

/// When the expression under construction must be computable.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Mode {
    Constant,
    /// When the pipeline is created, which allows only operators on integers and booleans.
    Specialized,
    Runtime,
}

/// How many more levels an expression may have.
type Depth = u8;

/// One way to build an expression of a type, if the type and the scope allow it.
type Production = fn(&mut Builder, &Type, Depth) -> Option<Expr>;

impl Builder {
    fn name(&mut self, prefix: &str) -> String {
        self.names += 1;
        format!("{prefix}{}", self.names)
    }

    fn one_in(&mut self, odds: u32) -> bool {
        self.random.u32(..odds) == 0
    }

    fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.random.usize(..choices.len())].clone()
    }

    fn pick_weighted<T: Clone>(&mut self, choices: &[(u32, T)]) -> T {
        let mut remaining = self.random.u32(..choices.iter().map(|(weight, _)| weight).sum::<u32>());
        for (weight, choice) in choices {
            match remaining.checked_sub(*weight) {
                Some(rest) => remaining = rest,
                None => return choice.clone(),
            }
        }
        unreachable!("the draw is below the sum of the weights")
    }

    fn in_mode<T>(&mut self, mode: Mode, build: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.mode, mode);
        let built = build(self);
        self.mode = outer;
        built
    }

    fn declare(&mut self, name: &str, ty: &Type, kind: Kind) {
        self.scope.variables.push(Variable { name: name.to_owned(), ty: ty.clone(), kind });
    }

    /// Whether the expression is surely no constant, and no specialization constant.
    fn reads_variable(&self, expr: &Expr) -> bool {
        self.mentions(expr, &[Kind::Private, Kind::Shared, Kind::Buffer])
    }

    fn mentions(&self, expr: &Expr, kinds: &[Kind]) -> bool {
        match &expr.form {
            Form::Atom(name) => self.scope.variables.iter().any(|it| it.name == *name && kinds.contains(&it.kind)),
            _ => expr.operands.iter().any(|operand| self.mentions(operand, kinds)),
        }
    }

    /// Forgets the variables that `build` declares.
    fn scoped<T>(&mut self, build: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.scope.variables.len();
        let built = build(self);
        self.scope.variables.truncate(outer);
        built
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_seed_decides_the_text() {
        let texts: Vec<String> = (0..50).map(|seed| build(seed).to_string()).collect();
        assert!((0..).zip(&texts).all(|(seed, text)| build(seed).to_string() == *text));
        assert!(texts.windows(2).all(|pair| pair[0] != pair[1]));
    }

    #[test]
    fn a_few_hundred_programs_reach_each_feature() {
        let all: String = (0..200).map(|seed| build(seed).to_string()).collect();
        let features = "row_major push_constant buffer_reference constant_id nonuniformEXT( atomicCompSwap inout \
                        shared volatile switch float16_t use_vulkan_memory_model .length() ^^ <<= outerProduct";
        for feature in features.split_whitespace() {
            assert!(all.contains(feature), "no program has {feature}");
        }
    }
}
