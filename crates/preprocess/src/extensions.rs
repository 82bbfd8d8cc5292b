//! Which extensions are enabled at each token.

use catalog::{Epoch, Extension, ExtensionSet};
use smallvec::SmallVec;
use source::Position;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Behavior {
    Require,
    Enable,
    Warn,
    Disable,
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
    /// In order, and the first starts at 0.
    pub fn epochs(&self) -> &[Epoch] {
        &self.epochs
    }

    pub fn at(&self, position: Position) -> &Epoch {
        &self.epochs[self.epochs.partition_point(|epoch| epoch.start <= position) - 1]
    }

    pub(crate) fn set(&mut self, from: Position, extension: Extension, behavior: Behavior) {
        let mut epoch = Epoch { start: from, ..*self.at(from) };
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
        self.begin(epoch);
    }

    /// Enables an extension everywhere, and returns whether that changes anything.
    pub(crate) fn assume(&mut self, extension: Extension) -> bool {
        let is_new = self.epochs.iter().any(|epoch| !epoch.enabled.contains(extension));
        self.epochs.iter_mut().for_each(|epoch| epoch.enabled.set(extension, true));
        is_new
    }

    /// Disables everything, and forgets what has been enabled.
    pub(crate) fn reset(&mut self, from: Position) {
        self.ever_enabled = ExtensionSet::default();
        self.begin(Epoch { start: from, ..Epoch::default() });
    }

    fn begin(&mut self, epoch: Epoch) {
        match self.epochs.last_mut().filter(|last| last.start == epoch.start) {
            Some(last) => *last = epoch,
            None => self.epochs.push(epoch),
        }
    }
}
