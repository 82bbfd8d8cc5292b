//! Which extensions are enabled at each token.

use catalog::{Extension, ExtensionSet};
use smallvec::SmallVec;

use crate::Position;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Behavior {
    Require,
    Enable,
    Warn,
    Disable,
}

/// A stretch of tokens without an `#extension`.
#[derive(Clone, Copy, Debug, Default)]
pub struct Epoch {
    pub start: Position,
    pub enabled: ExtensionSet,
    /// Those of `enabled` whose use gets a warning.
    pub warned: ExtensionSet,
}

#[derive(Debug)]
pub struct Extensions {
    epochs: SmallVec<[Epoch; 1]>,
    pub(crate) ever_enabled: ExtensionSet,
}

impl Default for Extensions {
    fn default() -> Self {
        Self { epochs: [Epoch::default()].into(), ever_enabled: ExtensionSet::default() }
    }
}

impl Extensions {
    /// The epoch that holds `position`, and the position at which it ends.
    pub fn at(&self, position: Position) -> (&Epoch, Position) {
        let next = self.epochs.partition_point(|epoch| epoch.start <= position);
        (&self.epochs[next - 1], self.epochs.get(next).map_or(Position::MAX, |epoch| epoch.start))
    }

    pub(crate) fn set(&mut self, from: Position, extension: Extension, behavior: Behavior) {
        let mut epoch = Epoch { start: from, ..*self.at(from).0 };
        let mut affected = SmallVec::<[_; 16]>::from_elem(extension, 1);
        let mut done = 0;
        while let Some(&next) = affected.get(done) {
            epoch.enabled.set(next, behavior != Behavior::Disable);
            epoch.warned.set(next, behavior == Behavior::Warn);
            if matches!(behavior, Behavior::Require | Behavior::Enable) {
                self.ever_enabled.set(next, true);
            }
            for implied in next.implies() {
                if !affected.contains(implied) {
                    affected.push(*implied);
                }
            }
            done += 1;
        }
        match self.epochs.last_mut().filter(|last| last.start == from) {
            Some(last) => *last = epoch,
            None => self.epochs.push(epoch),
        }
    }
}
