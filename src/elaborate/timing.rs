//! What may depend on which sample, and what can be observed.

use super::scope::Elaborator;
use super::walk::subterms;
use super::{Elaborated, Role};
use crate::diagnostic::{Code, Diagnostic};
use crate::kernel::{self, Binder, Head, Op, Sort, Term, Variable};
use crate::syntax::Span;

pub const DATA_HELP: &str =
    "say when it was settled, and use the new name: `fix x = run.x` in advance, or `choose x = run.x from T`";

/// The latest variable of the term that may depend on the sample.
pub fn dependent(term: &Term, sample: &Variable) -> Option<Variable> {
    term.variables().into_iter().rfind(|variable| variable.depends_on(sample))
}

fn is_over_fresh_sample(term: &Term) -> bool {
    matches!(term.head(), Head::Binder(Binder::Expectation, Sort::Sample(_), _))
}

fn is_squared_deviation(term: &Term) -> bool {
    let deviation = term.under(Op::Power).and_then(|power| power.first()?.under(Op::Subtract));
    matches!(deviation, Some([_, mean]) if matches!(mean.as_binder(), Some((Binder::Expectation, _))))
}

impl Elaborator<'_> {
    /// Points at the text, and at the declaration through which it depends on the sample.
    pub fn dependence(&self, message: String, span: Span, culprit: &Variable, sample: &Variable) -> Diagnostic {
        let (name, drawn) = (culprit.name(), sample.name());
        let error =
            Diagnostic::new(Code::DependsOnSample, message).at(&self.place(span), format!("this mentions {name}"));
        if culprit.is_file() {
            return error
                .note(format!("{name} is read from a file, and so counts as chosen after every sample"))
                .help(DATA_HELP);
        }
        let error = self.block.uncovered_note(name, drawn).into_iter().fold(error, Diagnostic::note);
        let label = match culprit.is_drawn() {
            true if culprit == sample => format!("{drawn} is drawn here"),
            true => format!("{name} is drawn in a way that depends on {drawn}"),
            false if !culprit.sees_all_of(sample) => format!("{name} may depend on some draws of {drawn}"),
            false => format!("{name} is chosen after {drawn} is drawn"),
        };
        match self.values.get(name) {
            Some(binding) => error.at(&binding.place, label),
            None => error,
        }
    }

    /// Checks that the term depends on no sample but those that the `allowed` ones do.
    pub fn check_timing(&self, what: &str, term: &Term, allowed: &[Variable], span: Span) -> Elaborated<()> {
        for culprit in term.variables().iter().rev() {
            let is_forbidden = |sample: &Variable| !allowed.iter().any(|source| source.depends_on(sample));
            if let Some(sample) = culprit.samples().into_iter().rfind(is_forbidden) {
                let source = if sample.is_file() { "data".to_owned() } else { format!("the sample {}", sample.name()) };
                return Err(self.dependence(format!("{what} depends on {source}"), span, culprit, &sample));
            }
        }
        Ok(())
    }

    /// Checks that the term sees no more than a declared name does, of the samples that the name sees in part.
    pub fn check_parts(&self, what: &str, term: &Term, declared: &Variable, span: Span) -> Elaborated<()> {
        let indices: Vec<_> = declared.indices().iter().map(Term::from).collect();
        let allowed: Vec<_> = declared.runs_at(&indices).iter().filter_map(Term::span).collect();
        for sample in allowed.iter().map(|run| &run.sample) {
            let is_allowed =
                |seen: &kernel::Span| allowed.iter().any(|run| run.sample == *sample && seen.lies_in(run, seen));
            if let Some(culprit) =
                dependent(term, sample).filter(|_| !term.sight(sample).is_ok_and(|all| all.iter().all(is_allowed)))
            {
                let message = format!("{what} depends on other draws of {} than the name may", sample.name());
                return Err(self.dependence(message, span, &culprit, sample));
            }
        }
        Ok(())
    }

    /// Checks the body of `E[S]`, in which `S` is already replaced.
    pub fn check_redrawn(&self, sample: &Variable, body: &Term, span: Span) -> Elaborated<()> {
        let Some(culprit) = dependent(body, sample) else { return Ok(()) };
        let name = sample.name();
        Err(self
            .dependence(
                format!("a value that depends on the drawn {name} stands inside `E[{name}]`"),
                span,
                &culprit,
                sample,
            )
            .note(format!("`E[{name}]` draws {name} afresh, and cannot redo what was worked out from it"))
            .help("state the expectation for every fixed value, with `forall`"))
    }

    /// An argument of an abbreviation must not carry the drawn sample into an `E[S]` of its body.
    pub fn check_fresh_draws(&self, term: &Term, span: Span) -> Elaborated<()> {
        for expectation in subterms(term, is_over_fresh_sample) {
            if let (Head::Binder(_, _, label), Some(body)) = (expectation.head(), expectation.arguments().last())
                && let Some((sample, _)) = self.samples.iter().find(|(sample, _)| *sample.name() == *label.0)
            {
                self.check_redrawn(sample, body, span)?;
            }
        }
        Ok(())
    }

    /// `E[S]` mentions the distribution of `S`, so it can be observed only where that is known.
    pub fn check_observable(&self, statement: &Term, span: Span) -> Elaborated<()> {
        let declarations = &self.block.declarations;
        let population = statement.variables().into_iter().find_map(|variable| {
            let position = declarations.binary_search_by(|declared| declared.variable.cmp(&variable)).ok()?;
            declarations.get(position).filter(|declared| matches!(declared.role, Role::Population))
        });
        let Some(population) = population else { return Ok(()) };
        let name = population.variable.name();
        let error =
            Diagnostic::new(Code::NotObservable, format!("this cannot be observed: it depends on the unknown {name}"))
                .at(&self.place(span), format!("this mentions {name}"))
                .at(&population.place, format!("{name} is a population"));
        let help = match subterms(statement, is_squared_deviation).is_empty() {
            true => "if it is known in advance, write `assume`",
            false => {
                "assume a bound that is known in advance, `assume V(Q) <= 0.25`, or observe the sample variance and cite \
                      `empirical_bernstein` or `pac_bayes_empirical_bernstein`"
            }
        };
        Err(error.note("only the drawn samples, and what is fixed or chosen, can be measured").help(help))
    }
}
