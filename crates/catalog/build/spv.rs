//! SPIR-V's names: those of the `spirv` crate, and those that the tables add.

use std::collections::{BTreeMap, HashMap};

use crate::output::{Output, option};
use crate::reader::{Statement, Tokens, of_kind};

/// The enumerations that the library keeps as open sets of numbers.
const OPEN_ENUMS: [&str; 6] = ["BuiltIn", "Capability", "Decoration", "ExecutionMode", "Op", "StorageClass"];

pub struct Names {
    opcodes: HashMap<String, u32>,
    /// By enumeration and name.
    added: BTreeMap<(String, String), u32>,
    /// Operands that `let` has named.
    pub operands: HashMap<String, Tokens>,
}

impl Names {
    pub fn collect(statements: &[Statement]) -> Self {
        let opcodes = (0..8192).filter_map(|number| Some((format!("{:?}", spirv::Op::from_u32(number)?), number)));
        let mut names = Self { opcodes: opcodes.collect(), added: BTreeMap::new(), operands: HashMap::new() };
        for statement in of_kind(statements, "spirv") {
            let mut cursor = statement.start();
            let key = (cursor.next().to_owned(), cursor.next().to_owned());
            cursor.expect("=");
            names.added.insert(key, cursor.number() as u32);
        }
        for statement in of_kind(statements, "let") {
            let mut cursor = statement.start();
            let name = cursor.next().to_owned();
            cursor.expect("=");
            if names.operands.insert(name, cursor.rest.to_vec()).is_some() {
                statement.fail("the name is defined twice");
            }
        }
        names
    }

    pub fn number(&self, statement: &Statement, kind: &str, name: &str) -> u32 {
        let known = match kind {
            "Op" => self.opcodes.get(name).copied(),
            "BuiltIn" => name.parse::<spirv::BuiltIn>().ok().map(|value| value as u32),
            "Capability" => name.parse::<spirv::Capability>().ok().map(|value| value as u32),
            "Decoration" => name.parse::<spirv::Decoration>().ok().map(|value| value as u32),
            "ExecutionMode" => name.parse::<spirv::ExecutionMode>().ok().map(|value| value as u32),
            "StorageClass" => name.parse::<spirv::StorageClass>().ok().map(|value| value as u32),
            "Scope" => name.parse::<spirv::Scope>().ok().map(|value| value as u32),
            _ => None,
        };
        let added = || self.added.get(&(kind.to_owned(), name.to_owned())).copied();
        known.or_else(added).unwrap_or_else(|| statement.fail(format!("SPIR-V has no {kind} `{name}`")))
    }

    pub fn value(&self, statement: &Statement, kind: &str, name: &str) -> String {
        format!("{kind}({})", self.number(statement, kind, name))
    }

    /// Turns `Layout.Mode(ModeSite.In, ExecutionMode.Xfb)` into the Rust expression that it resembles.
    pub fn rust(&self, statement: &Statement, tokens: &[String]) -> String {
        let translate = |token: &String| match token.split_once('.') {
            Some((kind, name)) if OPEN_ENUMS.contains(&kind) => self.value(statement, kind, name),
            Some(("ImageFormat", name)) => format!("spirv::ImageFormat::{name}"),
            _ => token.replace('.', "::"),
        };
        tokens.iter().map(translate).collect()
    }

    /// The run for the `needs` clauses of these statements.
    pub fn needs<'a>(&self, statements: impl IntoIterator<Item = &'a Statement>, output: &mut Output) -> String {
        self.needs_in("needs", statements, output)
    }

    /// Likewise, for the clauses of another name.
    pub fn needs_in<'a>(
        &self,
        clause: &str,
        statements: impl IntoIterator<Item = &'a Statement>,
        output: &mut Output,
    ) -> String {
        let mut rows = Vec::new();
        for statement in statements {
            for clause in statement.clauses(clause) {
                let mut cursor = statement.cursor(clause);
                while !cursor.rest.is_empty() {
                    let name = cursor.next();
                    let until = cursor.eat("until").then(|| format!("SpirvVersion({})", &cursor.next()[2..]));
                    rows.push(self.need(statement, name, until, output));
                }
            }
        }
        output.run("Need", rows)
    }

    fn need(&self, statement: &Statement, name: &str, until: Option<String>, output: &mut Output) -> String {
        if name.starts_with("SPV_") {
            format!("Need::Extension(SpirvExtension{{name:{},core_since:{}}})", output.text(name), option(until))
        } else if let Some(mode) = name.strip_prefix("ExecutionMode.") {
            format!("Need::Mode({})", self.value(statement, "ExecutionMode", mode))
        } else {
            format!("Need::Capability({})", self.value(statement, "Capability", name))
        }
    }

    /// The added names as constants, for the Rust code that needs them.
    pub fn constants(&self) -> String {
        let constant = |((kind, name), number): (&(String, String), &u32)| {
            format!("pub const {kind}{name}: {kind} = {kind}({number});\n")
        };
        let constants: String = self.added.iter().map(constant).collect();
        let list: String =
            self.added.iter().map(|((kind, name), number)| format!("{kind} {number} {name}\n")).collect();
        format!("#[allow(non_upper_case_globals)]\npub mod named {{\nuse crate::spv::*;\n{constants}}}\n")
            + &format!("pub(crate) const ADDED_NAMES: &str = {list:?};\n")
    }
}
