//! What SPIR-V and its client APIs allow a module to contain, whatever language it comes from.

use crate::spv::{BuiltIn, Capability, Need, Needs, Op, StorageClass};
use crate::table::Row;
use crate::{Dialect, Gate, Missing, Refusal, Text, codes};

/// Something that emitted code has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Construct {
    Capability(Capability),
    Op(Op),
    /// Code names a variable of this class.
    Use(StorageClass),
    Read(StorageClass),
    BuiltIn(BuiltIn),
    ExecutionScope(u32),
    MemoryScope(u32),
    /// The memory scope of what acquires or releases.
    OrderedScope(u32),
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct TargetRule {
    pub construct: Construct,
    pub gate: Gate,
    /// Any one of these capabilities lifts the rule.
    pub unless: Needs,
    pub subject: Text,
    pub help: Option<Text>,
}

impl Construct {
    /// Why a module that declares `capabilities` cannot have this, if it cannot.
    pub fn refusal(self, dialect: &Dialect, capabilities: &[Capability]) -> Option<Refusal> {
        let is_declared = |need: &Need| matches!(need, Need::Capability(own) if capabilities.contains(own));
        let rule = TargetRule::table().iter().find(|rule| {
            rule.construct == self && !rule.gate.is_open(dialect) && !rule.unless.rows().iter().any(is_declared)
        })?;
        let (missing, subject) = (Missing::explain([rule.gate], dialect), rule.subject.as_str());
        let mut refusal = missing.describe(subject, dialect);
        if missing.api.is_some() || missing == Missing::default() {
            let message = format!("{subject} is not allowed in a module for {}", dialect.target.api.name());
            refusal = Refusal { code: codes::NEEDS_TARGET, message, help: None };
        }
        // Another extension may lift the rule, but the row's own advice is the likelier fix.
        if rule.help.is_some() && !missing.extensions.is_empty() {
            refusal.message = format!("{subject} is not allowed in {}", dialect.stage.with_article());
        }
        Some(Refusal { help: rule.help.map(|help| help.to_string()).or(refusal.help), ..refusal })
    }
}
