//! Gate expressions, brought into disjunctive normal form.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};

use crate::reader::{Cursor, Statement, of_kind};

const STAGES: &str = "vert tesc tese geom frag comp task mesh rgen rint rahit rchit rmiss rcall";
const ALL_STAGES: u16 = (1 << 14) - 1;
/// The bits of the library's `Api` and `Profile`.
const ALL_APIS: u8 = 0b1111;
const ALL_PROFILES: u8 = 0b111;
const ANY: (u16, u16) = (0, 999);
const NONE: (u16, u16) = (1, 0);

/// Mirrors the library's `Term`.
#[derive(Clone, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Term {
    pub desktop: (u16, u16),
    pub es: (u16, u16),
    pub spirv: (u16, u16),
    pub stages: u16,
    pub apis: u8,
    pub profiles: u8,
    pub with: BTreeSet<usize>,
    pub without: BTreeSet<usize>,
}

const TRUE: Term = Term {
    desktop: ANY,
    es: ANY,
    spirv: (0, 9),
    stages: ALL_STAGES,
    apis: ALL_APIS,
    profiles: ALL_PROFILES,
    with: BTreeSet::new(),
    without: BTreeSet::new(),
};

impl Term {
    fn and(&self, other: &Self) -> Option<Self> {
        let meet = |a: (u16, u16), b: (u16, u16)| Some((a.0.max(b.0), a.1.min(b.1))).filter(|range| range.0 <= range.1);
        let term = Self {
            desktop: meet(self.desktop, other.desktop).unwrap_or(NONE),
            es: meet(self.es, other.es).unwrap_or(NONE),
            spirv: meet(self.spirv, other.spirv)?,
            stages: self.stages & other.stages,
            apis: self.apis & other.apis,
            profiles: self.profiles & other.profiles,
            with: &self.with | &other.with,
            without: &self.without | &other.without,
        };
        let has_version =
            term.desktop != NONE && term.profiles & 0b101 != 0 || term.es != NONE && term.profiles & 0b010 != 0;
        (has_version && term.stages != 0 && term.apis != 0 && term.with.is_disjoint(&term.without)).then_some(term)
    }

    /// One term that holds exactly where either does, if there is one.
    fn or(&self, other: &Self) -> Option<Self> {
        let both = self.and(other);
        let stages = self.stages | other.stages;
        let profiles = Self { desktop: self.desktop, es: other.es, ..other.clone() };
        if both.as_ref() == Some(other) {
            Some(self.clone())
        } else if (Self { stages, ..self.clone() }) == (Self { stages, ..other.clone() }) {
            Some(Self { stages, ..self.clone() })
        } else if (Self { apis: other.apis, ..self.clone() }) == *other {
            Some(Self { apis: self.apis | other.apis, ..self.clone() })
        } else if self.es == NONE && other.desktop == NONE && (Self { es: NONE, ..profiles.clone() }) == *self {
            Some(profiles)
        } else {
            None
        }
    }

    fn not(&self) -> Gate {
        let outside = |(first, last): (u16, u16), end: u16| {
            let ranges = [first.checked_sub(1).map(|below| (0, below)), (last < end).then_some((last + 1, end))];
            ranges.into_iter().flatten()
        };
        let versions = |range| if range == NONE { vec![ANY] } else { outside(range, ANY.1).collect() };
        let mut terms = vec![
            Self { stages: !self.stages & ALL_STAGES, ..TRUE },
            Self { apis: !self.apis & ALL_APIS, ..TRUE },
            Self { profiles: !self.profiles & ALL_PROFILES, ..TRUE },
        ];
        terms.extend(versions(self.desktop).into_iter().map(|desktop| Self { desktop, es: NONE, ..TRUE }));
        terms.extend(versions(self.es).into_iter().map(|es| Self { desktop: NONE, es, ..TRUE }));
        terms.extend(outside(self.spirv, 9).map(|spirv| Self { spirv, ..TRUE }));
        terms.extend(self.with.iter().map(|&extension| Self { without: [extension].into(), ..TRUE }));
        terms.extend(self.without.iter().map(|&extension| Self { with: [extension].into(), ..TRUE }));
        Gate(terms).and(&Gate::always())
    }
}

#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Gate(pub Vec<Term>);

impl Gate {
    pub fn always() -> Self {
        Self(vec![TRUE])
    }

    pub fn or(&self, other: &Self) -> Self {
        other.0.iter().cloned().fold(self.clone(), Self::with_term)
    }

    pub fn and(&self, other: &Self) -> Self {
        let products = self.0.iter().flat_map(|a| other.0.iter().filter_map(|b| a.and(b)));
        products.fold(Self::default(), Self::with_term)
    }

    pub fn not(&self) -> Self {
        self.0.iter().fold(Self::always(), |gate, term| gate.and(&term.not()))
    }

    fn with_term(mut self, term: Term) -> Self {
        let merged = self.0.iter().enumerate().find_map(|(i, old)| Some((i, old.or(&term).or_else(|| term.or(old))?)));
        let Some((index, merged)) = merged else {
            self.0.push(term);
            return self;
        };
        self.0.remove(index);
        self.with_term(merged)
    }
}

pub struct Gates {
    pub extensions: Vec<String>,
    /// For each feature, its declaration and then the statements that provide it.
    pub features: BTreeMap<String, Vec<Statement>>,
    resolved: RefCell<BTreeMap<String, Gate>>,
}

impl Gates {
    pub fn collect(statements: &[Statement]) -> Self {
        let mut extensions: Vec<String> = Vec::new();
        for statement in of_kind(statements, "extension") {
            let name = statement.start().next();
            if extensions.iter().any(|known| known == name) {
                statement.fail("the extension is declared twice");
            }
            extensions.push(name.to_owned());
        }
        let mut features = BTreeMap::new();
        for statement in of_kind(statements, "feature") {
            if features.insert(statement.start().next().to_owned(), vec![statement.clone()]).is_some() {
                statement.fail("the feature is declared twice");
            }
        }
        for statement in of_kind(statements, "provides") {
            for name in &statement.head {
                let sources = features.get_mut(name).unwrap_or_else(|| statement.fail(format!("no feature `{name}`")));
                sources.push(statement.clone());
            }
        }
        Self { extensions, features, resolved: RefCell::default() }
    }

    /// All of a statement's `if` clauses together.
    pub fn of(&self, statement: &Statement) -> Gate {
        self.clause(statement, "if").unwrap_or_else(Gate::always)
    }

    pub fn clause(&self, statement: &Statement, name: &str) -> Option<Gate> {
        statement.clauses(name).map(|tokens| self.parse(statement.cursor(tokens))).reduce(|a, b| a.and(&b))
    }

    pub fn parse(&self, mut cursor: Cursor) -> Gate {
        let gate = self.any(&mut cursor);
        cursor.finish();
        gate
    }

    pub fn feature(&self, name: &str) -> Option<Gate> {
        if let Some(gate) = self.resolved.borrow().get(name) {
            return Some(gate.clone());
        }
        let gate = self.features.get(name)?.iter().fold(Gate::default(), |gate, source| gate.or(&self.of(source)));
        self.resolved.borrow_mut().insert(name.to_owned(), gate.clone());
        Some(gate)
    }

    pub fn extension(&self, name: &str) -> Option<usize> {
        self.extensions.iter().position(|known| known == name)
    }

    fn any(&self, cursor: &mut Cursor) -> Gate {
        let gate = self.all(cursor);
        if cursor.eat("|") { gate.or(&self.any(cursor)) } else { gate }
    }

    fn all(&self, cursor: &mut Cursor) -> Gate {
        let gate = self.operand(cursor);
        if cursor.eat("&") { gate.and(&self.all(cursor)) } else { gate }
    }

    fn operand(&self, cursor: &mut Cursor) -> Gate {
        match cursor.next() {
            "!" => self.operand(cursor).not(),
            "(" => {
                let gate = self.any(cursor);
                cursor.expect(")");
                gate
            }
            "never" => Gate::default(),
            name => {
                let gate = self.feature(name).or_else(|| Some(Gate(vec![self.atom(name)?])));
                gate.unwrap_or_else(|| cursor.statement.fail(format!("unknown gate `{name}`")))
            }
        }
    }

    fn atom(&self, name: &str) -> Option<Term> {
        let after = |prefix: &str| name.strip_prefix(prefix)?.parse::<u16>().ok();
        let named = match name {
            "always" => Some(TRUE),
            "desktop" => Some(Term { es: NONE, ..TRUE }),
            "es" => Some(Term { desktop: NONE, ..TRUE }),
            "compatibility" => Some(Term { profiles: 0b100, ..TRUE }),
            "vulkan" => Some(Term { apis: 0b0011, ..TRUE }),
            "relaxed" => Some(Term { apis: 0b0010, ..TRUE }),
            "opengl" => Some(Term { apis: 0b1100, ..TRUE }),
            "spirv" => Some(Term { apis: 0b0111, ..TRUE }),
            _ => None,
        };
        named
            .or_else(|| Some(Term { desktop: (after("")?, ANY.1), es: NONE, ..TRUE }))
            .or_else(|| Some(Term { desktop: NONE, es: (after("es")?, ANY.1), ..TRUE }))
            .or_else(|| Some(Term { spirv: (after("spv1.")?, 9), ..TRUE }))
            .or_else(|| Some(Term { stages: 1 << stage_index(name)?, ..TRUE }))
            .or_else(|| Some(Term { with: [self.extension(name)?].into(), ..TRUE }))
    }
}

pub fn stage_index(name: &str) -> Option<usize> {
    STAGES.split(' ').position(|stage| stage == name)
}
