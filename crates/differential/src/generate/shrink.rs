//! Makes a program as small as it gets while it keeps a fault.

use anyhow::Result;

use super::edit::Pass;
use crate::program::Program;

/// Starting the reference costs as much as judging several programs, so edits are tried many at a time.
const EDITS_AT_ONCE: usize = 24;

/// `test` says for each of several programs whether it has the fault.
pub fn shrink(program: Program, test: impl FnMut(Vec<Program>) -> Result<Vec<bool>>) -> Result<Program> {
    let mut shrinker = Shrinker { program, test };
    loop {
        let before = size(&shrinker.program);
        Pass::ALL.into_iter().try_for_each(|pass| shrinker.run(pass))?;
        if size(&shrinker.program) == before {
            return Ok(shrinker.program);
        }
    }
}

/// Each accepted edit lowers this, so shrinking ends.
fn size(program: &Program) -> usize {
    program.to_string().len()
}

struct Shrinker<T> {
    program: Program,
    test: T,
}

impl<T: FnMut(Vec<Program>) -> Result<Vec<bool>>> Shrinker<T> {
    fn run(&mut self, pass: Pass) -> Result<()> {
        let mut next = 0;
        loop {
            let limit = size(&self.program);
            let candidates = (next..pass.count(&self.program)).map(|edit| (edit, pass.apply(&self.program, &[edit])));
            let smaller = candidates.filter(|(_, candidate)| size(candidate) < limit).take(EDITS_AT_ONCE);
            let (edits, candidates): (Vec<usize>, Vec<Program>) = smaller.unzip();
            let Some(&last) = edits.last() else { return Ok(()) };
            let answers = (self.test)(candidates)?;
            let harmless: Vec<usize> = edits.into_iter().zip(answers).filter(|it| it.1).map(|it| it.0).collect();
            // Later edits are numbered anew once one is made.
            next = harmless.first().copied().unwrap_or(last + 1);
            self.make_most(pass, &harmless)?;
        }
    }

    /// Each of the edits keeps the fault, but together they may not. Makes as many as do.
    fn make_most(&mut self, pass: Pass, edits: &[usize]) -> Result<()> {
        let Some(&first) = edits.first() else { return Ok(()) };
        let counts = std::iter::successors(Some(edits.len()), |count| Some(count / 2)).take_while(|&count| count > 1);
        let limit = size(&self.program);
        let candidates = counts.map(|count| pass.apply(&self.program, &edits[..count]));
        let candidates: Vec<Program> = candidates.filter(|candidate| size(candidate) < limit).collect();
        let answers = (self.test)(candidates.clone())?;
        let best =
            candidates.into_iter().zip(answers).find_map(|(candidate, has_fault)| has_fault.then_some(candidate));
        self.program = best.unwrap_or_else(|| pass.apply(&self.program, &[first]));
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::builder::build;

    #[test]
    fn little_remains_but_what_the_test_asks_for() {
        for needle in ["atomic", "switch", "<<"] {
            let has_needle = |program: &Program| {
                let text = program.to_string();
                text.split_once("void main").is_some_and(|(_, main)| main.contains(needle))
            };
            let large = (0..).map(build).find(|program| has_needle(program) && size(program) > 2000).unwrap();
            let small = shrink(large, |programs| Ok(programs.iter().map(has_needle).collect())).unwrap();
            assert!(has_needle(&small) && size(&small) < 250, "{small}");
        }
    }
}
