//! Reasoning about almost every draw from a distribution.

use super::basic::{detach, if_rule_fits, meet_conditions, prove_conditions, specialize};
use super::instances::{first_try, learn_instance};
use super::samples::{assume_of_draw, drawing_scope};
use super::simplified::same_value;
use crate::kernel::{Fact, Head, Op, Refusal, Sort, Term, Variable};
use crate::prove::context::{Context, Draw, QUICK, Under};
use crate::prove::refusal::Refusable;
use crate::prove::shape::{Sides, contains, has_partial_integrand, is_expectation, is_reweighted, leaves, refs};

/// The scope in which a variable stands for almost every draw, and that variable.
pub fn under_distribution(context: &mut Context, distribution: &Term, label: &str) -> Option<Under> {
    let scope = match context.scope().memo.children.get(distribution) {
        Some(scope) => *scope,
        None => {
            if_rule_fits(context, Fact::normal_law(distribution), &[]).inspect(|law| context.learn(law, false));
            if is_reweighted(distribution) {
                learn_density(context, distribution);
            }
            let variable = Variable::new(label, distribution.sort().draw()?);
            let scope = context.new_scope(Some(&variable));
            context.within(scope, |inner| declare_draw(inner, &variable, distribution));
            context.scope().memo.children.insert(distribution.clone(), scope);
            scope
        }
    };
    Some(Under { scope, x: context.scopes.get(scope)?.variable.clone()?, distribution: distribution.clone() })
}

pub fn declare_draw(context: &mut Context, variable: &Variable, distribution: &Term) {
    let draw = Draw { variable: variable.clone(), distribution: distribution.clone(), imports: Vec::new() };
    context.scope().draws.push(draw);
    context.scope().revision += 1;
}

/// From a fact of the scope that drew the variable: that it holds almost everywhere.
pub fn close_draw(context: &mut Context, scope: usize, variable: &Variable, fact: &Fact) -> Result<Fact, Refusal> {
    let draw = context.scopes[scope].draws.iter().find(|draw| draw.variable == *variable).ok_or(Refusal::Shape)?;
    let is_used = |(_, body): &&(Fact, Term)| fact.hypotheses().binary_search(body).is_ok();
    let used: Vec<Fact> = draw.imports.iter().filter(is_used).map(|(almost, _)| almost.clone()).collect();
    let distribution = draw.distribution.clone();
    let closed = fact.almost(variable, &distribution, &refs(&used))?;
    closed.given(&[&context.defined(&distribution).ok_or(Refusal::Undefined)?])
}

pub fn close_almost(context: &mut Context, scope: usize, variable: &Variable, fact: &Fact) -> Option<Fact> {
    let draw = context.scopes[scope].draws.iter().find(|draw| draw.variable == *variable)?;
    context.defined(&draw.distribution.clone())?;
    close_draw(context, scope, variable, fact).expected()
}

/// Proves something of almost every draw.
pub fn almost_surely(
    context: &mut Context,
    distribution: &Term,
    label: &str,
    search: impl FnOnce(&mut Context, &Variable) -> Option<Fact>,
) -> Option<Fact> {
    let Under { scope, x: variable, .. } = under_distribution(context, distribution, label)?;
    let fact = context.within(scope, |inner| search(inner, &variable))?;
    close_almost(context, scope, &variable, &fact)
}

/// With an expectation that is known to be defined, its integrand is taken as defined too.
pub fn import_almosts(context: &mut Context, integral: Option<&Term>) {
    for position in 0..context.scope().draws.len() {
        let draw = &context.scope().draws[position];
        let (variable, distribution) = (draw.variable.clone(), draw.distribution.clone());
        let x = Term::from(&variable);
        import_sure_facts(context, &variable, &distribution, None);
        let outside = context.outer_for(&distribution).unwrap_or(context.at);
        let mut sources: Vec<Term> =
            context.gather(|s| &s.known.almosts).iter().map(|f| f.statement().clone()).collect();
        sources.extend(
            context
                .gather(|scope| &scope.known.given_integrals)
                .into_iter()
                .chain(integral.cloned())
                .filter(has_partial_integrand),
        );
        for source in sources {
            let fits = matches!(source.head(), Head::Binder(_, sort, _) if sort == variable.sort());
            if fits
                && !source.mentions(&variable)
                && first_try(context, &source, &x)
                && let Some(almost) = context.within(outside, |outer| import(outer, &source, &variable, &distribution))
                && !almost.hypotheses().iter().any(|hypothesis| hypothesis.mentions(&variable))
                && let Ok(body) = Fact::assume(&almost.statement().open(&x))
            {
                context.scope().draws[position].imports.push((almost, body.statement().clone()));
                if is_expectation(&source) { context.note_given(&body) } else { learn_instance(context, &body) }
            }
        }
    }
}

/// What an almost-everywhere statement or a defined expectation says of almost every draw from `wanted`.
fn import(context: &mut Context, source: &Term, x: &Variable, wanted: &Term) -> Option<Fact> {
    let given = source.operands().first()?;
    let body = source.open(&x.into());
    let almost = match is_expectation(source) {
        true => meet_conditions(context, Fact::integrand_defined(x, given, &body), &[])?,
        false => context.stated(source)?,
    };
    transfer(context, &almost, x, wanted)
}

/// An almost-everywhere fact under another distribution, where it carries over.
fn transfer(context: &mut Context, almost: &Fact, x: &Variable, wanted: &Term) -> Option<Fact> {
    let (given, body) = (almost.left().clone(), almost.statement().open(&x.into()));
    if given == *wanted {
        return Some(almost.clone());
    }
    if let Some(equation) = same_value(context, &given, wanted) {
        return almost.rewrite(&[&equation], &body.almost(x, wanted)).expected();
    }
    if let Some([sample]) = wanted.under(Op::Empirical) {
        return match sample.as_variable() {
            Some(sample) => at_each_draw(context, almost, x, sample),
            None => along_run(context, almost, x, sample),
        };
    }
    if is_reweighted(wanted)
        && let Some(under_prior) = transfer(context, almost, x, wanted.operands().first()?)
    {
        let rule = Fact::reweighted_almost(x, wanted, &body).expected()?;
        let guarded = Fact::assume(&body).expected()?.discharge(&wanted.open(&x.into()).above(0)).expected()?;
        let guarded = guarded.almost(x, under_prior.left(), &[&under_prior]).expected()?;
        let guarded = guarded.given(&[&context.defined(under_prior.left())?]).expected()?;
        return prove_conditions(context, &rule, &[&guarded], QUICK);
    }
    let divergence = wanted.with(Op::RelativeEntropy, &given);
    context.chain().find(|scope| scope.known.occurrences.contains_key(&divergence))?;
    meet_conditions(context, Fact::absolutely_continuous(x, wanted, &given, &body), &[almost])
}

fn at_each_draw(context: &mut Context, almost: &Fact, z: &Variable, sample: &Variable) -> Option<Fact> {
    let draws = law_for(context, almost, sample).filter(|draws| draws.under(Op::Draws).is_some())?;
    let (body, s) = (almost.statement().open(&z.into()), Variable::new("S", sample.sort().clone()));
    let every = for_every_index(context, almost, &draws)?;
    let size = meet_conditions(context, Fact::fresh_size(&draws), &[])?;
    let [by_index, has_size] = [&every, &size].map(|it| Fact::assume(&it.statement().open(&Term::from(&s))).expected());
    let (by_index, has_size) = (by_index?, has_size?);
    let is_long = context.establish(&has_size.right().at_least(1), QUICK)?;
    let is_long = is_long.rewrite(&[&has_size], &has_size.left().at_least(1)).expected()?;
    let from_each = meet_conditions(context, Fact::at_each_draw(z, &Term::from(&s), &body), &[&is_long])?;
    let from_each = from_each.conjunct(1).expected()?;
    let on_sample = from_each.modus_ponens(&by_index.rewrite(&[&has_size], from_each.left()).expected()?).expected()?;
    let each = on_sample.almost(&s, &draws, &[&every, &size]).expected()?;
    let each = each.given(&[&context.defined(&draws)?]).expected()?;
    of_sample(context, sample, each)
}

/// From a fact about almost every draw: `forall i: A(sample[i])`.
pub fn at_every_index(context: &mut Context, almost: &Fact, sample: &Variable) -> Option<Fact> {
    let draws = law_for(context, almost, sample)?;
    let each = for_every_index(context, almost, &draws)?;
    of_sample(context, sample, each)
}

/// From a fact about almost every draw: `forall i: A(s[i])`, for almost every sample `s`.
fn for_every_index(context: &mut Context, almost: &Fact, draws: &Term) -> Option<Fact> {
    let (i, (z, body)) = (Variable::new("i", Sort::Number), almost.statement().open_fresh()?);
    let at_each = almost.discharge(&draws.draw_range(&Term::from(&i))?).and_then(|it| it.generalize(&i)).expected()?;
    meet_conditions(context, Fact::almost_every_draw(draws, &i, &z, &body), &[&at_each])
}

/// Takes what holds of almost every draw at each single draw that is spoken of.
pub fn import_at_draws(context: &mut Context) {
    for point in context.gather(|scope| &scope.points) {
        let Some([whole, index]) = point.under(Op::Draw) else { continue };
        let Some(sample) = whole.as_variable() else { continue };
        for almost in context.gather(|scope| &scope.known.almosts) {
            if first_try(context, almost.statement(), &point)
                && let Some(each) = at_every_index(context, &almost, sample)
                && let Some(instance) = specialize(context, &each, index)
            {
                learn_instance(context, &instance);
            }
        }
    }
}

fn along_run(context: &mut Context, almost: &Fact, z: &Variable, run: &Term) -> Option<Fact> {
    law_for(context, almost, run.whole_sample()?)?;
    let both_ways = meet_conditions(context, Fact::at_each_draw(z, run, &almost.statement().open(&z.into())), &[])?;
    detach(context, &both_ways.conjunct(1).expected()?)
}

/// The distribution of a drawn or fresh sample, if a fact about almost every draw carries over to its draws.
fn law_for(context: &mut Context, almost: &Fact, sample: &Variable) -> Option<Term> {
    let drawn = context.gather(|s| &s.known.samples).into_iter().find(|f| f.left().as_variable() == Some(sample));
    let draws = match (&drawn, drawing_scope(context, sample)) {
        (Some(drawn), _) => drawn.right().clone(),
        (None, Some((scope, position))) => context.scopes[scope].draws[position].distribution.clone(),
        (None, None) => return None,
    };
    // An event about a variable that is to be quantified would spoil any proof that happened to use it.
    let mut quantified = context.chain().flat_map(|scope| scope.variable.iter().chain(&scope.opened));
    let is_spoilt = drawn.is_some() && quantified.any(|variable| almost.statement().mentions(variable));
    let is_its_law = draws.draw_law(&Term::from(&Variable::new("i", Sort::Number)))? == *almost.left();
    (is_its_law && !is_spoilt && !almost.statement().mentions(sample)).then_some(draws)
}

/// From a fact about almost every sample: the same of a fresh or a drawn one.
fn of_sample(context: &mut Context, sample: &Variable, almost: Fact) -> Option<Fact> {
    match drawing_scope(context, sample) {
        Some(_) => assume_of_draw(context, sample, almost),
        None => at_drawn_sample(context, sample, &almost),
    }
}

fn at_drawn_sample(context: &mut Context, sample: &Variable, almost: &Fact) -> Option<Fact> {
    let drawn = Fact::drawn(sample, almost.statement()).attempted()?;
    if context.plan.as_ref().is_some_and(|plan| !drawn.events().iter().all(|event| plan.covers(event))) {
        return None;
    }
    meet_conditions(context, Ok(drawn), &[almost])
}

/// Steps under the binder of an expectation, and gives its integrand.
pub fn enter_expectation(context: &mut Context, expectation: &Term) -> Option<(Under, Term)> {
    let (Head::Binder(_, _, label), [distribution]) = (expectation.head(), expectation.operands()) else {
        return None;
    };
    let under = under_distribution(context, distribution, &label.0)?;
    let is_known = context.occurrence(expectation).is_some();
    context.within(under.scope, |inner| import_almosts(inner, is_known.then_some(expectation)));
    let integrand = expectation.open(&Term::from(&under.x));
    if distribution.draw_count().is_some() && !context.chain().any(|scope| scope.is_updating) {
        context.within(under.scope, |inner| import_sure_facts(inner, &under.x, distribution, Some(&integrand)));
    }
    Some((under, integrand))
}

/// The weight of a reweighted distribution has a positive mean, and is positive almost everywhere under it.
fn learn_density(context: &mut Context, reweighted: &Term) -> Option<()> {
    let (x, weight) = reweighted.open_fresh()?;
    let domain = meet_conditions(context, Fact::in_domain(reweighted), &[])?;
    context.learn(&domain, false);
    let positive = meet_conditions(context, Fact::reweighted_almost(&x, reweighted, &weight.above(0)), &[])?;
    context.learn(&positive, false);
    Some(())
}

/// What was proved of a drawn sample without any event or assumption about it, holds of a fresh one. A fact about
/// its parts is costly to take in, and is so only for an integrand that has one of its terms.
fn import_sure_facts(context: &mut Context, fresh: &Variable, draws: &Term, integrand: Option<&Term>) {
    // Such a fact may have an `E[S]` of its own, under which it would be imported again without end.
    if context.chain().flat_map(|scope| &scope.draws).filter(|draw| draw.distribution == *draws).count() > 1 {
        return;
    }
    for drawn in context.gather(|scope| &scope.known.samples).iter().filter(|drawn| drawn.right() == draws) {
        let Some(sample) = drawn.left().as_variable() else { continue };
        for fact in context.gather(|scope| &scope.known.given).iter().filter(|fact| fact.statement().mentions(sample)) {
            if let Some(general) = fact.at_any_sample(sample, fresh).attempted()
                && (general.hypotheses() == fact.hypotheses()
                    || integrand
                        .is_some_and(|it| !it.mentions(sample) && shares_a_term(it, general.statement(), fresh)))
                && first_try(context, fact.statement(), &fresh.into())
                && let Some(general) = with_size_shown(context, &general, fresh)
            {
                context.learn(&general, true);
            }
        }
    }
}

/// Takes a sure fact about a drawn sample to hold of a fresh one from the same distribution, where it may.
pub fn learn_of_fresh_sample(context: &mut Context, fact: &Fact, sample: &Variable, draws: &Term) -> Option<()> {
    let under = under_distribution(context, draws, sample.name())?;
    let general = fact.at_any_sample(sample, &under.x).attempted()?;
    context.within(under.scope, |inner| with_size_shown(inner, &general, &under.x).map(|it| inner.learn(&it, true)))
}

fn with_size_shown(context: &mut Context, fact: &Fact, fresh: &Variable) -> Option<Fact> {
    let conditions = fact.hypotheses().iter().filter(|condition| condition.mentions(fresh));
    let proofs = conditions.map(|condition| context.establish(condition, QUICK)).collect::<Option<Vec<_>>>()?;
    fact.given(&refs(&proofs)).expected()
}

fn shares_a_term(integrand: &Term, statement: &Term, fresh: &Variable) -> bool {
    let mut own = leaves(statement).into_iter().filter(|leaf| leaf.mentions(fresh));
    own.any(|leaf| contains(integrand, &leaf))
}
