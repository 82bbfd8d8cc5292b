//! Symbolic values, in a normal form that gives equal terms for the usual ways to spell one computation.

use std::collections::HashMap;
use std::fmt::Write;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::rc::Rc;

/// Terms share their operands, so the whole text of one can be exponentially long.
const LONGEST_TEXT: usize = 500;

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Head {
    Undefined,
    /// The bits of a scalar.
    Constant(u64),
    /// A variable of the interface, a specialization constant, a type or a literal.
    Name(String),
    /// The address of a variable in the invocation's own memory.
    Local(u32),
    Composite,
    /// A whole and an index. Of an address it is an address, and of the interface also the value there.
    Part,
    /// A test and two arms, as a node of an ordered binary decision diagram. Each `bool` that is not constant is one.
    Decision,
    /// An instruction whose meaning is not known here.
    Apply(String),
}

struct Node {
    head: Head,
    operands: Vec<Term>,
    /// Stands for the head and the operands, so that comparing takes one step.
    digest: u64,
    /// How a constant is shown.
    label: Option<String>,
}

#[derive(Clone)]
pub(super) struct Term(Rc<Node>);

impl PartialEq for Term {
    fn eq(&self, other: &Self) -> bool {
        self.digest() == other.digest()
    }
}

impl Term {
    pub fn new(head: Head, operands: Vec<Term>) -> Self {
        Self::labelled(head, operands, None)
    }

    fn labelled(head: Head, operands: Vec<Term>, label: Option<String>) -> Self {
        let mut hasher = DefaultHasher::new();
        head.hash(&mut hasher);
        operands.iter().for_each(|operand| hasher.write_u64(operand.digest()));
        Self(Rc::new(Node { head, operands, digest: hasher.finish(), label }))
    }

    pub fn undefined() -> Self {
        Self::new(Head::Undefined, Vec::new())
    }

    pub fn number(bits: impl Into<u64>) -> Self {
        Self::new(Head::Constant(bits.into()), Vec::new())
    }

    pub fn constant(bits: u64, label: String) -> Self {
        Self::labelled(Head::Constant(bits), Vec::new(), Some(label))
    }

    pub fn name(text: String) -> Self {
        Self::new(Head::Name(text), Vec::new())
    }

    pub fn apply(name: impl Into<String>, operands: Vec<Term>) -> Self {
        Self::new(Head::Apply(name.into()), operands)
    }

    pub fn composite(parts: impl IntoIterator<Item = Term>) -> Self {
        Self::new(Head::Composite, parts.into_iter().collect())
    }

    pub fn head(&self) -> &Head {
        &self.0.head
    }

    pub fn operands(&self) -> &[Term] {
        &self.0.operands
    }

    pub fn digest(&self) -> u64 {
        self.0.digest
    }

    pub fn bits(&self) -> Option<u64> {
        if let Head::Constant(bits) = *self.head() { Some(bits) } else { None }
    }

    pub fn parts(&self) -> Option<&[Term]> {
        (*self.head() == Head::Composite).then(|| self.operands())
    }

    pub fn part(&self, index: &Term) -> Self {
        match self.parts().zip(index.bits()).and_then(|(parts, index)| parts.get(index as usize)) {
            Some(part) => part.clone(),
            None if *self.head() == Head::Undefined => self.clone(),
            None => Self::new(Head::Part, vec![self.gathered(), index.clone()]),
        }
    }

    /// A copy with another value at the end of `path`.
    pub fn with_part(&self, path: &[Term], value: Term) -> Self {
        let [index, rest @ ..] = path else { return value };
        let changed = self.part(index).with_part(rest, value);
        let Some(parts) = self.parts() else {
            return Self::apply("Insert", vec![self.clone(), index.clone(), changed]);
        };
        let update = |(position, old): (u64, &Term)| match index.bits() {
            Some(known) => if known == position { &changed } else { old }.clone(),
            None => Self::choice(&Self::apply("Is", vec![index.clone(), Self::number(position)]).test(), &changed, old),
        };
        Self::composite((0..).zip(parts).map(update))
    }

    /// `v` for `(v[0], v[1])`, so that it does not matter whether a load comes before or after indexing.
    pub fn gathered(&self) -> Self {
        let Some(parts) = self.parts() else { return self.clone() };
        let source = |(position, part): (u64, &Term)| match (part.gathered().head(), part.gathered().operands()) {
            (Head::Part, [whole, index]) if index.bits() == Some(position) => Some(whole.clone()),
            _ => None,
        };
        let mut sources = (0..).zip(parts).map(source);
        let first = sources.next().flatten();
        first.filter(|first| sources.all(|other| other.as_ref() == Some(first))).unwrap_or_else(|| self.clone())
    }

    /// The diagram for a `bool` about which nothing is known.
    pub fn test(self) -> Self {
        match self.head() {
            Head::Constant(_) | Head::Decision => self,
            _ => Self::new(Head::Decision, vec![self, Self::number(true), Self::number(false)]),
        }
    }

    pub fn and(&self, other: &Term) -> Self {
        Self::choice(self, other, &Self::number(false))
    }

    pub fn or(&self, other: &Term) -> Self {
        Self::choice(self, &Self::number(true), other)
    }

    pub fn not(&self) -> Self {
        Self::choice(self, &Self::number(false), &Self::number(true))
    }

    /// Both `OpSelect` and a join of branches come to this.
    pub fn choice(condition: &Term, yes: &Term, no: &Term) -> Self {
        let condition = condition.clone().test();
        match (condition.bits(), yes.parts().zip(no.parts())) {
            _ if yes == no => yes.clone(),
            (Some(known), _) => if known == 0 { no } else { yes }.clone(),
            (_, Some((yes, no))) => {
                Self::composite(yes.iter().zip(no).map(|(yes, no)| Self::choice(&condition, yes, no)))
            }
            _ if yes.is_bool() && no.is_bool() => Self::decide([&condition, yes, no], &mut HashMap::new()),
            // One diagram for all the conditions that a variable has met would grow exponentially.
            _ if condition.holds_if_all_tests_do() => Self::apply("Select", vec![condition, yes.clone(), no.clone()]),
            _ => Self::apply("Select", vec![condition.not(), no.clone(), yes.clone()]),
        }
    }

    fn is_bool(&self) -> bool {
        matches!(self.head(), Head::Decision | Head::Constant(0 | 1))
    }

    /// This is true of exactly one of a condition and its negation.
    fn holds_if_all_tests_do(&self) -> bool {
        self.bits().map_or_else(|| self.operands()[1].holds_if_all_tests_do(), |bits| bits != 0)
    }

    /// Splits on the test with the least digest, which is the same in any module.
    fn decide(terms @ [condition, yes, no]: [&Term; 3], known: &mut HashMap<[u64; 3], Term>) -> Self {
        let first_test = terms.into_iter().filter_map(Self::first_test).min_by_key(|test| test.digest());
        let Some(test) = first_test.filter(|_| condition.bits().is_none() && yes != no) else {
            return if condition.bits() == Some(0) { no } else { yes }.clone();
        };
        if let Some(result) = known.get(&terms.map(Self::digest)) {
            return result.clone();
        }
        let [if_true, if_false] = [1, 2].map(|arm| {
            let arms = terms.map(|term| if term.first_test() == Some(test) { &term.operands()[arm] } else { term });
            Self::decide(arms, known)
        });
        let result = if if_true == if_false {
            if_true
        } else {
            Self::new(Head::Decision, vec![test.clone(), if_true, if_false])
        };
        known.insert(terms.map(Self::digest), result.clone());
        result
    }

    fn first_test(&self) -> Option<&Term> {
        self.operands().first().filter(|_| *self.head() == Head::Decision)
    }

    /// The start of the text. If that is not all, it ends in the digest.
    pub fn text(&self) -> String {
        let mut text = String::new();
        if self.write(&mut text).is_none() {
            _ = write!(text, "... #{:x}", self.digest());
        }
        text
    }

    /// Gives nothing once the text is long enough.
    fn write(&self, text: &mut String) -> Option<()> {
        (text.len() < LONGEST_TEXT).then_some(())?;
        let mut write_all = |pieces: &[(&str, &Term)], end: &str| {
            for (before, term) in pieces {
                text.push_str(before);
                term.gathered().write(text)?;
            }
            text.write_str(end).ok()
        };
        let list = |open| std::iter::once(open).chain(std::iter::repeat(", ")).zip(self.operands());
        match (self.head(), self.operands()) {
            (Head::Constant(bits), _) => write_all(&[], &self.0.label.clone().unwrap_or_else(|| bits.to_string())),
            (Head::Name(name) | Head::Apply(name), []) => write_all(&[], name),
            (Head::Apply(name), _) => write_all(&list(format!("{name}(").as_str()).collect::<Vec<_>>(), ")"),
            (Head::Composite, _) => write_all(&list("(").collect::<Vec<_>>(), ")"),
            (Head::Part, [whole, index]) if index.is_member() => write_all(&[("", whole), ("", index)], ""),
            (Head::Part, [whole, index]) => write_all(&[("", whole), ("[", index)], "]"),
            (Head::Decision, [test, yes, no]) if (yes.bits(), no.bits()) == (Some(1), Some(0)) => test.write(text),
            (Head::Decision, [test, yes, no]) => write_all(&[("(", test), (" ? ", yes), (" : ", no)], ")"),
            _ => write_all(&[], "undefined"),
        }
    }

    fn is_member(&self) -> bool {
        self.0.label.as_ref().is_some_and(|label| label.starts_with('.'))
    }
}
