//! The walk over the syntax tree. Types and values are both expressions, so one recursion resolves names, instantiates
//! generics, chooses overloads and asks [`Code`] for the result.

mod abstraction;
mod access;
mod attributes;
mod audit;
mod call;
mod choice;
mod conformance;
mod construct;
mod convert;
mod entry;
mod expr;
mod functions;
mod generics;
mod globals;
mod heaps;
mod inline;
mod inline_spirv;
mod instances;
mod layouts;
mod leaves;
mod members;
mod modes;
mod names;
mod narrow;
mod operators;
mod overload;
mod parameters;
mod primitives;
mod properties;
mod record;
mod signature;
mod stages;
mod stmt;
mod types;
mod variables;

use std::rc::Rc;

use catalog::{Gates, Limits, Word, codes};
use grammar::slang::ast::{Ast, ExprId};
use lower::{Lowerer, Site};
use preprocess::Unit;
use source::{Position, Reporter, TokenRange};

use crate::Options;
use crate::bindings::Bindings;
use crate::code::{Code, RULES, Settings, Term};
use crate::declarations::{DeclId, Declarations};
use crate::locals::Locals;
use crate::types::{GLOBAL_SCOPE, InstanceId, Ty};

/// What an expression stands for.
#[derive(Clone)]
enum Meaning {
    Term(Term),
    Type(Ty),
    /// A generic type or alias without its arguments.
    Generic(Member),
    Namespace(InstanceId),
    Functions(Rc<Overloads>),
    Primitive(primitives::Primitive, Option<Ty>),
    /// A function of the catalog.
    Row(Word),
    /// `__builtin` and `__catalog`, which hold those two.
    Primitives,
    Catalog,
}

/// A declaration, as it is in an instance of its parent.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Member {
    decl: DeclId,
    parent: InstanceId,
    /// How far from the place of the lookup it was found. The nearer of two that are alike is taken.
    distance: u32,
}

#[derive(Clone)]
struct Overloads {
    candidates: Vec<Member>,
    receiver: Option<Term>,
    /// The generic arguments that are written.
    explicit: Option<Vec<Ty>>,
    name: Position,
}

/// Where the walk is: in a body, or in the types and values of a declaration.
struct Frame {
    instance: InstanceId,
    this: Option<Term>,
    body: Body,
    /// The loops and switches around the statement.
    targets: Vec<stmt::Target>,
    /// The `defer` statements in force.
    deferred: Vec<stmt::Deferral>,
    is_deferred: bool,
    is_in_branch: bool,
    /// Whether a `return` or a `discard` has been seen.
    has_left: bool,
    /// Whether a variable has been declared with an interface for its type.
    has_interface_values: bool,
}

enum Body {
    None,
    Function {
        result: Ty,
        is_generic: bool,
    },
    /// It yields `this`.
    Initializer {
        is_generic: bool,
    },
    /// With the result, once it has returned.
    Inlined(Option<Term>),
}

struct Walk<'a> {
    unit: &'a Unit,
    ast: &'a Ast,
    decls: &'a Declarations<'a>,
    options: &'a Options,
    report: Reporter<'a>,
    code: Code<'a>,
    locals: Locals<Meaning>,
    frame: Frame,
    depth: usize,
    /// The shader's call that has led into the library.
    library_call: Option<Site>,
    relations: members::Relations,
    incomplete: types::Incomplete,
    functions: functions::Functions<'a>,
    globals: globals::Globals,
    stage: stages::StageState,
    bindings: Bindings<'a>,
    heaps: heaps::Heaps,
    /// How often a deferred statement, a default value or an inlined body has been walked.
    copies: usize,
}

pub struct Walked<'a> {
    pub module: ir::Module,
    pub bindings: Bindings<'a>,
    pub needs_legalizing: bool,
}

/// Without an `entry`, everything is only checked.
pub fn run<'a>(
    unit: &'a Unit,
    ast: &'a Ast,
    decls: &'a Declarations<'a>,
    gates: &'a Gates<'a>,
    options: &'a Options,
    entry: Option<DeclId>,
) -> Option<Walked<'a>> {
    let report = gates.report();
    let lower = Lowerer::new(
        crate::setup::new_module(gates, options),
        gates,
        Limits::new(&[], report),
        RULES,
        lower::Options {
            precise_crosses_calls: true,
            is_all_precise: options.is_all_precise,
            nan_clamp: options.nan_clamp || unit.language == catalog::Language::Hlsl,
            ..Default::default()
        },
    );
    let has_divergent_indices =
        ["NonUniformResourceIndex", "nonuniform"].iter().any(|name| unit.vocabulary.names.get(name).is_some());
    let is_hlsl = unit.language == catalog::Language::Hlsl;
    let pointer_packing = if is_hlsl { options.layout.packing(is_hlsl, false) } else { catalog::Packing::Scalar };
    let code = Code::new(
        lower,
        decls,
        Settings {
            language: unit.language,
            is_row_major: options.is_row_major,
            has_divergent_indices,
            pointer_packing,
        },
    );
    let (relations, incomplete, functions, globals, stage) = Default::default();
    let (locals, frame) = (Locals::new(), Frame::new(GLOBAL_SCOPE));
    let (bindings, heaps) = (Bindings::new(options, gates.stage(), unit.language), Vec::new());
    let mut walk = Walk {
        unit,
        ast,
        decls,
        options,
        report,
        code,
        locals,
        frame,
        depth: 0,
        library_call: None,
        relations,
        incomplete,
        functions,
        globals,
        stage,
        bindings,
        heaps,
        copies: 0,
    };
    unit.recorder().inspect(|&to| walk.record_declarations(to));
    walk.declare_parameters();
    let main = entry.map(|entry| walk.entry_point(entry));
    walk.define_globals_with_effects();
    walk.compile_waiting_functions();
    let (needs_legalizing, initializers) = (walk.code.needs_legalizing(), walk.initializers_in_order());
    walk.check_recursion(&[&initializers[..], main.as_slice()].concat());
    walk.audit();
    unit.recorder().inspect(|&to| walk.record_relations(to));
    // What no call or declaration of the shader has claimed still needs a place that its author can see.
    let name = entry.map_or(0, |entry| decls[entry].at);
    walk.relocate_diagnostics(0, Site { name, range: name.into() });
    let main = main?;
    for id in initializers {
        walk.code.lower.call_as_given(id, &[]);
    }
    walk.code.lower.set_entry_point(main);
    Some(Walked { module: walk.code.finish(), bindings: walk.bindings, needs_legalizing })
}

impl Frame {
    fn new(instance: InstanceId) -> Self {
        let (this, targets, deferred, is_deferred, is_in_branch, has_left, has_interface_values) = Default::default();
        Self {
            instance,
            this,
            body: Body::None,
            targets,
            deferred,
            is_deferred,
            is_in_branch,
            has_left,
            has_interface_values,
        }
    }
}

impl Meaning {
    fn error(range: impl Into<TokenRange>) -> Self {
        Self::Term(Term::error(range.into()))
    }

    fn is_error(&self) -> bool {
        matches!(self, Self::Term(Term { ty: Ty::Error, .. }) | Self::Type(Ty::Error))
    }
}

impl Walk<'_> {
    /// Counts code that is walked once more, which could otherwise double with each level.
    fn spend_on_copy(&mut self, at: Position) -> bool {
        const MOST_COPIES: usize = 1 << 20;
        self.copies += 1;
        if self.copies == MOST_COPIES {
            self.report.error(codes::LIMIT, at, format!("code is repeated more often than the limit of {MOST_COPIES}"));
        }
        self.copies < MOST_COPIES
    }

    fn range(&self, id: ExprId) -> TokenRange {
        self.ast.exprs[id].range
    }

    /// Walks something that sees the names of an instance, and no local ones.
    fn inside<T>(&mut self, instance: InstanceId, walk: impl FnOnce(&mut Self) -> T) -> T {
        let (outer, limits) = (std::mem::replace(&mut self.frame, Frame::new(instance)), self.locals.open(true));
        let result = walk(self);
        self.locals.close(limits);
        self.frame = outer;
        result
    }

    /// Goes one level deeper, unless that is too deep or there are too many errors already.
    #[inline]
    fn deeper<T>(&mut self, at: Position, walk: impl FnOnce(&mut Self) -> T) -> Option<T> {
        if self.depth >= preprocess::limits::NESTING {
            return self.refuse_depth(at);
        }
        self.depth += 1;
        let result = (!self.report.is_full()).then(|| walk(self));
        self.depth -= 1;
        result
    }

    #[cold]
    #[inline(never)]
    fn refuse_depth<T>(&self, at: Position) -> Option<T> {
        let message = format!(
            "this is nested, or depends on other declarations, deeper than the limit of {}",
            preprocess::limits::NESTING
        );
        self.report.error(codes::LIMIT, at, message);
        None
    }

    /// Gives nothing, and reports nothing, if the attempt has an error. A limit is reported all the same.
    fn quietly<T>(&mut self, attempt: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let (count, errors) = (self.report.count(), self.report.error_count());
        let result = attempt(self);
        if self.report.error_count() == errors {
            return result;
        }
        self.report.revise_since(count, |diagnostic| diagnostic.code == codes::LIMIT);
        None
    }

    /// Whether a branch that a constant rules out is skipped. In a generic it need not be valid for these arguments.
    fn skips_dead_branches(&self) -> bool {
        match self.frame.body {
            Body::Function { is_generic, .. } | Body::Initializer { is_generic } => is_generic,
            Body::None | Body::Inlined(_) => true,
        }
    }

    fn is_generic(&self, instance: InstanceId) -> bool {
        let types = &self.code.types;
        types.ancestors(instance).any(|id| types[id].arguments != crate::types::NO_TYPES || types[id].this.is_some())
    }
}
