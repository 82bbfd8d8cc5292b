//! The invocations that a `break`, `continue` or `return` has taken away for a while.

use crate::uniformity::Divergence;

/// Where a jump leads, with the depth of the construct.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Target {
    Return,
    Exit(usize),
    NextTurn(usize),
}

/// Those who have jumped away on the way to an instruction, and have yet to be joined.
#[derive(Clone, Default)]
pub struct Jumps(Vec<(Target, Divergence)>);

impl Jumps {
    pub fn add(&mut self, target: Target, parted: Divergence) {
        match self.0.iter_mut().find(|own| own.0 == target) {
            Some(own) => _ = own.1.widen(parted),
            None => self.0.push((target, parted)),
        }
    }

    pub fn add_all(&mut self, other: &Self) {
        other.0.iter().for_each(|&(target, parted)| self.add(target, parted));
    }

    pub fn join(&mut self, target: Target) -> Divergence {
        self.0.extract_if(.., |own| own.0 == target).last().map(|own| own.1).unwrap_or_default()
    }

    pub fn returns(&self) -> Divergence {
        self.0.iter().find(|own| own.0 == Target::Return).map(|own| own.1).unwrap_or_default()
    }

    /// Those that lead to the construct at `depth`, or to one inside it.
    pub fn within(&self, depth: usize) -> impl Iterator<Item = Divergence> {
        let is_within = move |target| matches!(target, Target::Exit(own) | Target::NextTurn(own) if own >= depth);
        self.0.iter().filter(move |own| is_within(own.0)).map(|own| own.1)
    }
}
