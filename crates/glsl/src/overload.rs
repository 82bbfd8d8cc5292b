//! Chooses among overloads, and explains a call that fits none.

use catalog::{Family, Feature, Gates, Overload, Passing, Pattern, codes};
use ir::{Contents, FunctionId, TypeId};
use lower::{Conversion, Lowerer, Operand, Site};
use preprocess::Unit;
use smallvec::SmallVec;
use source::{Id, Position, Reporter};

use crate::describe::{passed, pattern};
use crate::functions::{Functions, OverloadSet};

const MOST_CANDIDATES_SHOWN: usize = 4;

#[derive(Clone, Copy)]
pub(crate) enum Callee {
    Own(FunctionId),
    Builtin(&'static Overload),
}

/// How each argument fits, up to the first that does not.
type Fit = SmallVec<[Conversion; 8]>;

fn takes_rest(overload: &Overload) -> bool {
    overload.params.rows().last().is_some_and(|param| param.ty == Pattern::Family(Family::Rest))
}

pub(crate) struct Resolver<'w, 'a> {
    report: Reporter<'a>,
    gates: &'a Gates<'a>,
    unit: &'a Unit,
    lower: &'w mut Lowerer<'a>,
    functions: &'w Functions,
}

impl<'w, 'a> Resolver<'w, 'a> {
    pub fn new(unit: &'a Unit, lower: &'w mut Lowerer<'a>, functions: &'w Functions) -> Self {
        Self { report: lower.report(), gates: lower.gates(), unit, lower, functions }
    }

    pub fn resolve(
        &mut self,
        own: Option<Id<OverloadSet>>,
        builtin: &'static [Overload],
        arguments: &[Operand],
        site: Site,
    ) -> Option<Callee> {
        let types: SmallVec<[TypeId; 8]> =
            arguments.iter().map(|argument| self.lower.types_mut().unformatted(argument.ty)).collect();
        let exact = own.and_then(|set| self.functions.set(set).by_types.get(&types[..]).copied()).map(Callee::Own);
        let exact = exact.or_else(|| self.exact_builtin(builtin, &types, site).map(Callee::Builtin));
        exact.or_else(|| self.resolve_by_conversion(own, builtin, arguments, site))
    }

    /// An exact match that lacks only an extension is reported, and not passed over for a conversion.
    fn exact_builtin(&self, rows: &'static [Overload], types: &[TypeId], site: Site) -> Option<&'static Overload> {
        let is_exact = |row: &&Overload| {
            let params = row.params.rows();
            let is_same = |(param, ty): (&catalog::Param, &TypeId)| matches!(param.ty, Pattern::Exact(wanted) if TypeId::builtin(wanted) == *ty);
            params.len() == types.len() && params.iter().zip(types).all(is_same)
        };
        let dialect = &self.gates.dialect_at(site.name);
        if let Some(row) = rows.iter().filter(is_exact).find(|row| row.gate.is_open(dialect)) {
            self.gates.pass_word(row.gate, site.name);
            return Some(row);
        }
        let gates: Vec<_> = rows.iter().filter(is_exact).map(|row| row.gate).collect();
        let missing = self.gates.explain(&gates, site.name);
        let is_core_later = missing.version.is_some() && rows.iter().any(|row| self.gates.is_open(row.gate, site.name));
        let row = rows.iter().find(is_exact).filter(|_| !missing.extensions.is_empty() && !is_core_later)?;
        self.refuse_overload(&gates, rows, types, site);
        Some(row)
    }

    fn refuse_overload(&self, gates: &[catalog::Gate], all: &[Overload], types: &[TypeId], site: Site) {
        let mut subject = self.report.text(site.name);
        if all.iter().any(|row| self.gates.is_open(row.gate, site.name)) {
            subject +=
                &format!("({})", types.iter().map(|&ty| self.lower.type_name(ty)).collect::<Vec<_>>().join(", "));
        }
        // Tools that know glslang expect a call over several lines to be reported where it ends.
        let [first, last] = [site.name, site.range.last].map(|at| self.unit.line(at));
        let (at, name) = (if first == last { site.name } else { site.range.last }, site.name);
        let error = self.gates.refuse(gates, at.into(), &format!("`{subject}`"));
        if first != last {
            error.label(name, "in this call");
        }
    }

    fn resolve_by_conversion(
        &mut self,
        own: Option<Id<OverloadSet>>,
        builtin: &'static [Overload],
        arguments: &[Operand],
        site: Site,
    ) -> Option<Callee> {
        let own: Vec<Callee> =
            own.map_or(Vec::new(), |set| self.functions.set(set).members.iter().map(|&id| Callee::Own(id)).collect());
        let mut viable = self.viable(own.iter().copied(), arguments, site.name);
        let mut gated = Vec::new();
        if viable.is_empty() {
            let all = self.viable(builtin.iter().map(Callee::Builtin), arguments, site.name).into_iter();
            (viable, gated) = all.partition(
                |(callee, _)| matches!(callee, Callee::Builtin(row) if self.gates.is_open(row.gate, site.name)),
            );
        }
        if !viable.is_empty() {
            return self.best(&viable, arguments, site);
        }
        let rows: Vec<&Overload> = gated
            .iter()
            .filter_map(|(callee, _)| if let Callee::Builtin(row) = callee { Some(*row) } else { None })
            .collect();
        let has_open = !own.is_empty() || builtin.iter().any(|row| self.gates.is_open(row.gate, site.name));
        if rows.is_empty() && has_open {
            self.report_no_overload(&own, builtin, arguments, site);
        } else {
            let gates: Vec<_> = if rows.is_empty() {
                builtin.iter().map(|row| row.gate).collect()
            } else {
                rows.iter().map(|row| row.gate).collect()
            };
            self.refuse_overload(
                &gates,
                builtin,
                &arguments.iter().map(|argument| argument.ty).collect::<Vec<_>>(),
                site,
            );
        }
        None
    }

    fn viable(
        &mut self,
        candidates: impl Iterator<Item = Callee>,
        arguments: &[Operand],
        at: Position,
    ) -> Vec<(Callee, Fit)> {
        let (mut viable, mut fit) = (Vec::new(), Fit::new());
        for callee in candidates {
            let (required, takes_more) = self.arity(callee);
            if required == arguments.len() || takes_more && required < arguments.len() {
                fit.clear();
                fit.extend((0..arguments.len()).map_while(|index| self.fit(callee, arguments, index, at)));
                viable.extend((fit.len() == arguments.len()).then(|| (callee, fit.clone())));
            }
        }
        viable
    }

    fn arity(&self, callee: Callee) -> (usize, bool) {
        match callee {
            Callee::Own(id) => (self.lower.signature(id).parameters.len(), self.functions[id].is_variadic),
            Callee::Builtin(row) => (row.params.rows().len() - usize::from(takes_rest(row)), takes_rest(row)),
        }
    }

    fn fit(&mut self, callee: Callee, arguments: &[Operand], index: usize, at: Position) -> Option<Conversion> {
        let argument = &arguments[index];
        let (wanted, passing) = match callee {
            Callee::Own(id) => match self.lower.signature(id).parameters.get(index) {
                Some(parameter) => (parameter.ty, parameter.passing),
                None => return Some(Conversion::Exact),
            },
            Callee::Builtin(row) => match row.params.rows().get(index) {
                Some(param) => (self.lower.parameter_type(row, param.ty, arguments, index)?, param.passing),
                None => return (argument.ty != TypeId::VOID).then_some(Conversion::Exact),
            },
        };
        let given = self.lower.types_mut().unformatted(argument.ty);
        match passing {
            _ if wanted.is_error() => Some(Conversion::Exact),
            Passing::In => self.lower.conversion(given, wanted, at),
            Passing::Out => self.lower.conversion(wanted, given, at),
            Passing::InOut | Passing::Ref | Passing::RefMut => (given == wanted).then_some(Conversion::Exact),
        }
    }

    /// The one that is better for some argument than each of the others, and worse for none.
    fn best(&self, viable: &[(Callee, Fit)], arguments: &[Operand], site: Site) -> Option<Callee> {
        let wins_somewhere = |a: &Fit, b: &Fit| a.iter().zip(b).any(|(a, b)| a.is_better_than(*b));
        let exact_count = |fit: &Fit| fit.iter().filter(|&&each| each == Conversion::Exact).count();
        let counts_decide = self.gates.allows(Feature::ExactArgumentsDecide, site.name);
        let beats = |a: &Fit, b: &Fit| {
            wins_somewhere(a, b) && (!wins_somewhere(b, a) || counts_decide && exact_count(a) > exact_count(b))
        };
        let best = viable.iter().reduce(|best, other| if beats(&other.1, &best.1) { other } else { best })?;
        let is_ranked = self.gates.allows(Feature::RankedOverloads, site.name)
            || best.1.iter().all(|fit| *fit == Conversion::Exact);
        // Two rows of the catalog can offer one overload under different gates.
        let is_twin = |other: &(Callee, Fit)| other.1 == best.1 && matches!(other.0, Callee::Builtin(_));
        let is_rival = |other: &&(Callee, Fit)| {
            !(std::ptr::eq(*other, best) || is_twin(other) || is_ranked && beats(&best.1, &other.1))
        };
        let Some(rival) = viable.iter().find(is_rival) else { return Some(best.0) };
        let notes =
            [best.0, rival.0].map(|callee| format!("it could mean {}", self.describe_callee(callee, site.name)));
        let message = format!(
            "the call `{}({})` is ambiguous",
            self.report.text(site.name),
            self.lower.argument_types(arguments)
        );
        self.report
            .error(codes::AMBIGUOUS_CALL, site.range, message)
            .help("convert the arguments explicitly")
            .notes(notes);
        None
    }

    #[cold]
    fn report_no_overload(&mut self, own: &[Callee], builtin: &'static [Overload], arguments: &[Operand], site: Site) {
        if arguments.iter().any(|argument| self.lower.types().contents(argument.ty).contains(Contents::ERROR)) {
            return;
        }
        let open: Vec<Callee> =
            builtin.iter().filter(|row| self.gates.is_open(row.gate, site.name)).map(Callee::Builtin).collect();
        let mut ranked = Vec::new();
        for &callee in own.iter().chain(&open).take(1000) {
            let count = self.arity(callee).0;
            let fits: Vec<_> =
                (0..arguments.len().min(count)).map(|index| self.fit(callee, arguments, index, site.name)).collect();
            let cost = |(index, fit): (usize, &Option<Conversion>)| {
                fit.map_or(8 + usize::from(index == 0) * 8, |fit| usize::from(fit != Conversion::Exact))
            };
            let distance = fits.iter().enumerate().map(cost).sum::<usize>() + 12 * count.abs_diff(arguments.len());
            ranked.push((distance, callee, fits.iter().position(Option::is_none), count));
        }
        ranked.sort_by_key(|candidate| candidate.0);
        let note = |&(_, callee, misfit, count): &(usize, Callee, Option<usize>, usize)| match misfit {
            Some(index) if count == arguments.len() => {
                format!("{}: argument {} does not fit", self.describe_callee(callee, site.name), index + 1)
            }
            _ => format!("{}: it takes {count} argument(s)", self.describe_callee(callee, site.name)),
        };
        let notes = ranked.iter().take(MOST_CANDIDATES_SHOWN).map(note);
        let misfit = ranked.first().and_then(|nearest| nearest.2).map(|index| &arguments[index]);
        let label = misfit.map(|argument| (argument.range, format!("this is `{}`", self.lower.type_name(argument.ty))));
        let message =
            format!("there is no overload `{}({})`", self.report.text(site.name), self.lower.argument_types(arguments));
        let error = self.report.error(codes::NO_OVERLOAD, site.name, message);
        error.notes(notes);
        if let Some((span, text)) = label {
            error.label(span, text);
        }
    }

    fn describe_callee(&self, callee: Callee, name: Position) -> String {
        let parameters: Vec<String> = match callee {
            Callee::Own(id) => self
                .lower
                .signature(id)
                .parameters
                .iter()
                .map(|p| passed(p.passing, self.lower.type_name(p.ty)))
                .collect(),
            Callee::Builtin(row) => row.params.rows().iter().map(|p| passed(p.passing, pattern(p.ty))).collect(),
        };
        format!("`{}({})`", self.report.text(name), parameters.join(", "))
    }
}
