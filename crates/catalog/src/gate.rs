//! When something is available: an "or" of terms, each an "and" of version, stage, target and extensions.

use crate::generated::{ARITHMETIC_GATES, FEATURES};
use crate::{Api, Dialect, Extension, Feature, Run, Scalar, SpirvVersion, Stage};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Gate(pub(crate) Run<Term>);

/// One way to open a gate. Ranges include both ends, and may be empty.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Term {
    pub desktop: (u16, u16),
    pub es: (u16, u16),
    pub spirv: (u8, u8),
    /// A bit for each [`Stage`].
    pub stages: u16,
    /// A bit for each [`Api`].
    pub apis: u8,
    /// A bit for each [`Profile`](crate::Profile).
    pub profiles: u8,
    pub with: Run<Extension>,
    pub without: Run<Extension>,
}

/// What stands between a shader and a closed gate. Any one listed change of a kind helps.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Missing {
    /// Each entry lists extensions that are needed together.
    pub extensions: Vec<Vec<Extension>>,
    /// The lowest version of the shader's own profile that opens the gate.
    pub version: Option<u16>,
    /// Whether the extensions help only together with that version.
    pub needs_both: bool,
    pub stages: Vec<Stage>,
    pub spirv: Option<SpirvVersion>,
    pub api: Option<Api>,
}

impl Term {
    fn versions(&self, dialect: &Dialect) -> (u16, u16) {
        match dialect.version.profile {
            profile if self.profiles >> profile as u8 & 1 == 0 => (1, 0),
            crate::Profile::Es => self.es,
            _ => self.desktop,
        }
    }

    fn allows_stage(&self, stage: Stage) -> bool {
        self.stages >> stage as u16 & 1 == 1
    }

    fn allows_api(&self, api: Api) -> bool {
        self.apis >> api as u8 & 1 == 1
    }

    /// Whether only raising the version or the target, or enabling extensions, could be needed.
    fn is_reachable(&self, dialect: &Dialect) -> bool {
        let (first, last) = self.versions(dialect);
        first <= last
            && dialect.version.number <= last
            && dialect.target.spirv.0 <= self.spirv.1
            && !self.without.rows().iter().any(|&extension| dialect.extensions.contains(extension))
    }

    #[inline]
    fn holds(&self, dialect: &Dialect) -> bool {
        let (first, last) = self.versions(dialect);
        (first..=last).contains(&dialect.version.number)
            && self.allows_stage(dialect.stage)
            && self.allows_api(dialect.target.api)
            && (self.spirv.0..=self.spirv.1).contains(&dialect.target.spirv.0)
            && self.with.rows().iter().all(|&extension| dialect.extensions.contains(extension))
            && !self.without.rows().iter().any(|&extension| dialect.extensions.contains(extension))
    }

    fn lacking(&self, dialect: &Dialect) -> Vec<Extension> {
        self.with.rows().iter().copied().filter(|&extension| !dialect.extensions.contains(extension)).collect()
    }
}

impl Gate {
    /// The build script puts the term that always holds first.
    pub const ALWAYS: Self = Self(crate::table::run(0, 1));

    #[inline(always)]
    pub fn is_open(self, dialect: &Dialect) -> bool {
        self == Self::ALWAYS || self.has_term_that_holds(dialect)
    }

    #[inline(never)]
    fn has_term_that_holds(self, dialect: &Dialect) -> bool {
        self.0.rows().iter().any(|term| term.holds(dialect))
    }

    /// A small number, which few other gates share.
    pub fn number(self) -> usize {
        self.0.start()
    }

    /// Every extension that the gate mentions as a way in.
    pub fn extensions(self) -> impl Iterator<Item = Extension> {
        self.0.rows().iter().flat_map(|term| term.with.rows()).copied()
    }
}

impl Missing {
    /// Explains the smallest changes that would open any of `gates`. Empty if the profile has no way in.
    pub fn explain(gates: impl IntoIterator<Item = Gate>, dialect: &Dialect) -> Self {
        let terms = gates.into_iter().flat_map(|gate| gate.0.rows());
        let mut terms: Vec<&Term> = terms.filter(|term| term.is_reachable(dialect)).collect();
        let mut missing = Self::default();
        if !narrow(&mut terms, |term| term.allows_api(dialect.target.api)) {
            missing.api = Api::ALL.into_iter().find(|&api| terms.iter().any(|term| term.allows_api(api)));
        } else if !narrow(&mut terms, |term| term.allows_stage(dialect.stage)) {
            let stages = Stage::ALL.iter().map(|row| row.0);
            missing.stages = stages.filter(|&stage| terms.iter().any(|term| term.allows_stage(stage))).collect();
        } else {
            if !narrow(&mut terms, |term| term.spirv.0 <= dialect.target.spirv.0) {
                missing.spirv = terms.iter().map(|term| SpirvVersion(term.spirv.0)).min();
            }
            missing.add_versions_and_extensions(terms, dialect);
        }
        missing
    }

    fn add_versions_and_extensions(&mut self, mut terms: Vec<&Term>, dialect: &Dialect) {
        let is_newer = |term: &Term| term.versions(dialect).0 > dialect.version.number;
        let by_version_alone = terms.iter().filter(|term| is_newer(term) && term.lacking(dialect).is_empty());
        self.version = by_version_alone.map(|term| term.versions(dialect).0).min();
        if !narrow(&mut terms, |term| !is_newer(term)) && self.version.is_some() {
            return;
        }
        let mut sets: Vec<_> = terms.iter().map(|term| term.lacking(dialect)).collect();
        let fewest = sets.iter().map(Vec::len).min().unwrap_or(0);
        sets.retain(|set| set.len() == fewest && fewest > 0);
        sets.sort();
        sets.dedup();
        self.extensions = sets;
        self.needs_both = terms.iter().all(|term| is_newer(term));
        if self.needs_both {
            self.version = terms.iter().map(|term| term.versions(dialect).0).min();
        }
    }
}

/// Keeps the terms that pass `test`, unless none does.
fn narrow(terms: &mut Vec<&Term>, test: impl Fn(&Term) -> bool) -> bool {
    let any = terms.iter().any(|term| test(term));
    if any {
        terms.retain(|term| test(term));
    }
    any
}

impl Feature {
    #[inline]
    pub fn gate(self) -> Gate {
        FEATURES[self as usize].0
    }

    /// A noun phrase for messages.
    pub fn description(self) -> &'static str {
        FEATURES[self as usize].1.as_str()
    }
}

impl Scalar {
    /// Where values of this type can be computed with, and not merely stored and converted.
    pub fn arithmetic_gate(self) -> Gate {
        ARITHMETIC_GATES[self as usize]
    }
}
