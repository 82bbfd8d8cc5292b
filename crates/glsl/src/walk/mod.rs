//! The walk over the syntax tree. Expressions, types, qualifiers, declarations and statements all hold each other,
//! so these files are methods of one type, which is private to them.

mod call;
mod decl;
mod expr;
mod minimal;
mod qualifiers;
mod record;
mod scope;
mod stmt;
mod types;

use catalog::{Gates, Instruction, Keyword, Limits, codes};
use grammar::ast::{Ast, ExprId};
use interface::{Declarations, Ending, choose_execution_model};
use ir::TypeId;
use lower::{Lowerer, Operand};
use preprocess::{Pragmas, Unit, limits};
use smallvec::SmallVec;
use source::{Position, Reporter, TokenRange};
use spirv::Op as Spv;

use self::stmt::BodyState;
use crate::Checked;
use crate::builtins::{BuiltinNames, BuiltinUses};
use crate::functions::Functions;
use crate::linkage::Linkage;
use crate::lookahead::stage_facts;
use crate::outputs::check_fragment_outputs;
use crate::precision::DefaultPrecisions;
use crate::qualifiers::QualifierRules;
use crate::rules::RULES;
use crate::scopes::Scopes;
use crate::setup::{Options, new_module};

struct Walk<'a> {
    unit: &'a Unit,
    ast: &'a Ast,
    options: &'a Options,
    report: Reporter<'a>,
    gates: &'a Gates<'a>,
    lower: Lowerer<'a>,
    interface: Declarations<'a>,
    scopes: Scopes,
    functions: Functions,
    precisions: DefaultPrecisions,
    builtin_uses: BuiltinUses,
    globals: decl::Globals,
    /// Only if the shader has several parts.
    linkage: Option<Box<Linkage>>,
    body: BodyState,
    buffers: Buffers,
    depth: usize,
    is_too_deep: bool,
}

/// What spares the walk from allocating, or computing, the same thing again.
#[derive(Default)]
struct Buffers {
    /// The operators of a chain that are still to be applied, with their right operands.
    chain: SmallVec<[(Position, ExprId); 16]>,

    /// By symbol, the value of each number that has been read.
    literals: Vec<Option<(ir::ConstId, TypeId)>>,
    spare_lists: SmallVec<[Vec<Operand>; 4]>,
}

/// The result is of no use if an error has been reported.
pub(crate) fn run<'a>(unit: &'a Unit, trees: &'a [Ast], gates: &'a Gates<'a>, options: &'a Options) -> Option<Checked> {
    let mut walk = Walk::new(unit, trees.first()?, gates, options);
    choose_execution_model(gates, walk.lower.module_mut());
    walk.lower.set_stage_facts(stage_facts(unit, trees));
    for (part, ast) in trees.iter().enumerate() {
        if trees.len() > 1 {
            walk.begin_part(part, ast);
        }
        for &item in &ast.items {
            if !walk.should_stop() {
                walk.declaration(item);
            }
        }
        check_fragment_outputs(&walk.lower, &walk.scopes, walk.interface.builtins(), &walk.builtin_uses);
    }
    walk.record(|to| walk.record_layouts(to));
    let is_whole = !options.is_partial && !walk.should_stop() && trees.iter().all(|ast| !ast.is_incomplete);
    is_whole.then(|| walk.finish())
}

impl<'a> Walk<'a> {
    fn new(unit: &'a Unit, ast: &'a Ast, gates: &'a Gates<'a>, options: &'a Options) -> Self {
        let (limits, precisions) = (Limits::new(&options.limits, gates.report()), DefaultPrecisions::new(gates));
        let lowering = options.for_lowering(precisions.takes_effect());
        Self {
            unit,
            ast,
            options,
            report: gates.report(),
            gates,
            lower: Lowerer::new(new_module(unit, options), gates, limits, RULES, lowering),
            interface: Declarations::new(
                gates,
                limits,
                &options.interface,
                unit.pragmas.contains(Pragmas::INVARIANT_ALL),
            ),
            scopes: Scopes::new(unit.vocabulary.names.count()),
            functions: Functions::default(),
            precisions,
            builtin_uses: BuiltinUses::default(),
            globals: decl::Globals::default(),
            linkage: None,
            body: BodyState::default(),
            buffers: Buffers::default(),
            depth: 0,
            is_too_deep: false,
        }
    }

    /// Forgets what only holds within one part.
    fn begin_part(&mut self, part: usize, ast: &'a Ast) {
        self.gates.focus(Some(part));
        self.linkage.get_or_insert_default().part_start = self.unit.parts[part].start;
        self.lint_unused_variables();
        self.scopes.truncate(0);
        self.functions.begin_part();
        self.globals.begin_part();
        self.interface.begin_part();
        self.builtin_uses.begin_part();
        (self.ast, self.precisions) = (ast, DefaultPrecisions::new(self.gates));
    }

    fn finish(mut self) -> Checked {
        if self.linkage.is_some() {
            self.gates.focus(None);
        }
        self.define_subroutine_types();
        let (unit, report, lints) = (self.unit, self.report, self.options.lints);
        let lint_unused = |at| {
            if lints && unit.is_in_main_file(at) {
                report.lint(codes::UNUSED, at, format!("function `{}` is never called", report.text(at)));
            }
        };
        if let Some(main) = self.functions.finish(report, unit.end(), lint_unused) {
            self.lower.set_entry_point(main);
        }
        self.define_missing_references();
        self.lint_unused_variables();
        let begin = Instruction::Core(Spv::BeginInvocationInterlockEXT.into());
        let ending = Ending {
            at: unit.end(),
            may_lack_some: self.functions.may_lack_some,
            has_critical_section: self.body.called_once.contains(&begin),
            micromaps: self.globals.builtin_setting,
        };
        let interface = self.interface.finish(self.lower.module_mut(), ending);
        Checked { module: self.lower.finish(), interface }
    }

    fn qualifier_rules(&self) -> QualifierRules<'a> {
        QualifierRules::new(self.unit, self.gates, self.scopes.is_global())
    }

    fn builtins(&mut self) -> BuiltinNames<'_, 'a> {
        let Self { report, gates, unit, builtin_uses: uses, lower, interface, scopes, precisions, .. } = self;
        BuiltinNames { report: *report, gates, unit, uses, lower, interface, scopes, precisions }
    }

    fn should_stop(&self) -> bool {
        self.report.is_full() || self.is_too_deep
    }

    /// Runs `inner` one level deeper, unless that is past the limit.
    #[inline]
    fn nested<T>(&mut self, at: Position, inner: impl FnOnce(&mut Self) -> T) -> Option<T> {
        // The statement and the expression at the bottom are no nesting of the shader's.
        if self.depth >= limits::NESTING + 4 || self.is_too_deep {
            self.refuse_depth(at);
            return None;
        }
        self.depth += 1;
        let result = inner(self);
        self.depth -= 1;
        Some(result)
    }

    #[cold]
    fn refuse_depth(&mut self, at: Position) {
        if !std::mem::replace(&mut self.is_too_deep, true) {
            self.report.error(codes::LIMIT, at, format!("this is nested deeper than the limit of {}", limits::NESTING));
        }
    }

    fn range(&self, expr: ExprId) -> TokenRange {
        self.ast.exprs[expr].range
    }

    /// The meaning of a token that the parser took for a keyword. Reports it if it is not available.
    fn keyword(&mut self, at: Position) -> Option<&'static Keyword> {
        let rows = self.unit.word(at)?.keywords();
        let keyword = self.gates.available(rows, |row| row.gate, at)?;
        self.lower.module_mut().need(keyword.needs, Some(at));
        Some(keyword)
    }

    fn take_list(&mut self) -> Vec<Operand> {
        self.buffers.spare_lists.pop().unwrap_or_default()
    }

    fn return_list(&mut self, mut list: Vec<Operand>) {
        list.clear();
        self.buffers.spare_lists.push(list);
    }
}
