//! Using quantified facts: at the points in scope, by matching, and almost everywhere.

use super::Prover;
use super::average::Under;
use super::glue::{Sides, refs};
use super::scope::Draw;
use super::shape::{any_part, is_expectation, linear_in, quotient, sorted};
use crate::kernel::{Binder, Fact, Head, Op, Refusal, Sort, Term, Variable};

/// The most values that matching tries for one variable.
const MAX_MATCHES: usize = 6;

impl Prover {
    pub(super) fn specialize(&mut self, universal: &Fact, value: &Term) -> Option<Fact> {
        universal.specialize(&self.defined(value)?).ok()
    }

    /// Whether this pair is new to the current scope and those around it. It is not after this.
    fn first_try(&mut self, statement: &Term, with: &Term) -> bool {
        let pair = (statement.clone(), with.clone());
        !self.chain().any(|scope| scope.tried.contains(&pair)) && self.scope().tried.insert(pair)
    }

    /// Whether a search has stepped under two variables of one sort. An expectation learned there would lead it
    /// under a third, and so on without end.
    fn is_deep(&self) -> bool {
        let sorts: Vec<_> = self.chain().filter_map(|scope| Some(scope.variable.as_ref()?.sort())).collect();
        sorts.iter().skip(2).any(|sort| Some(sort) == sorts.first())
    }

    fn learn_instance(&mut self, instance: &Fact) {
        if !self.is_deep() || !any_part(instance.statement(), &is_expectation) {
            self.learn(instance, false);
        }
    }

    pub(super) fn instantiate_at_points(&mut self) {
        let mut is_growing = true;
        while std::mem::take(&mut is_growing) && self.work.has_more() {
            let points = self.gather(|scope| &scope.points);
            self.work.spend(points.len() * self.gather(|scope| &scope.known.universals).len() / 8);
            for universal in self.gather(|scope| &scope.known.universals) {
                let Head::Binder(_, sort, _) = universal.statement().head() else { continue };
                for point in points.iter().filter(|point| point.sort() == sort) {
                    if self.first_try(universal.statement(), point)
                        && let Some(instance) = self.specialize(&universal, point)
                    {
                        self.learn_instance(&instance);
                        is_growing = true;
                    }
                }
            }
        }
    }

    /// Instantiates the facts quantified over numbers or distributions so that they speak of parts of the target.
    /// With `guess`, the variables of the target are tried too.
    pub(super) fn instantiate_for(&mut self, target: &Term, guess: bool) {
        for _ in 0..4 {
            self.digest();
            let before = self.scope().revision;
            for universal in self.gather(|scope| &scope.known.universals) {
                for value in values_for(universal.statement(), target, guess) {
                    if self.first_try(universal.statement(), &value)
                        && let Some(instance) = self.specialize(&universal, &value)
                    {
                        self.learn_instance(&instance);
                    }
                }
            }
            if self.scope().revision == before {
                return;
            }
        }
    }

    /// The scope in which a variable stands for almost every draw, and that variable.
    pub(super) fn under(&mut self, distribution: &Term, label: &str) -> Option<Under> {
        let scope = match self.scope().memo.children.get(distribution) {
            Some(scope) => *scope,
            None => {
                self.meet(Fact::normal_law(distribution), &[]).inspect(|law| self.learn(law, false));
                let variable = Variable::new(label, distribution.sort().draw()?);
                let scope = self.new_scope(Some(&variable));
                self.within(scope, |inner| inner.draw(&variable, distribution));
                self.scope().memo.children.insert(distribution.clone(), scope);
                scope
            }
        };
        Some(Under { scope, x: self.scopes.get(scope)?.variable.clone()?, distribution: distribution.clone() })
    }

    pub(super) fn draw(&mut self, variable: &Variable, distribution: &Term) {
        let draw = Draw { variable: variable.clone(), distribution: distribution.clone(), imports: Vec::new() };
        self.scope().draws.push(draw);
        self.scope().revision += 1;
    }

    /// From a fact of the scope that drew the variable: that it holds almost everywhere.
    pub(super) fn close_draw(&mut self, scope: usize, variable: &Variable, fact: &Fact) -> Result<Fact, Refusal> {
        let draw = self.scopes[scope].draws.iter().find(|draw| draw.variable == *variable).ok_or(Refusal::Shape)?;
        let is_used = |(_, body): &&(Fact, Term)| fact.hypotheses().binary_search(body).is_ok();
        let used: Vec<Fact> = draw.imports.iter().filter(is_used).map(|(almost, _)| almost.clone()).collect();
        let distribution = draw.distribution.clone();
        let closed = fact.almost(variable, &distribution, &refs(&used))?;
        closed.given(&[&self.defined(&distribution).ok_or(Refusal::Undefined)?])
    }

    pub(super) fn close_almost(&mut self, scope: usize, variable: &Variable, fact: &Fact) -> Option<Fact> {
        self.close_draw(scope, variable, fact).ok()
    }

    /// Proves something of almost every draw.
    pub(super) fn almost_surely(
        &mut self,
        distribution: &Term,
        label: &str,
        search: impl FnOnce(&mut Prover, &Variable) -> Option<Fact>,
    ) -> Option<Fact> {
        let Under { scope, x: variable, .. } = self.under(distribution, label)?;
        let fact = self.within(scope, |inner| search(inner, &variable))?;
        self.close_almost(scope, &variable, &fact)
    }

    /// With an expectation that is known to be defined, its integrand is taken as defined too.
    pub(super) fn import_almosts(&mut self, integral: Option<&Term>) {
        for position in 0..self.scope().draws.len() {
            let draw = &self.scope().draws[position];
            let (variable, distribution) = (draw.variable.clone(), draw.distribution.clone());
            let x = Term::from(&variable);
            let outside = self.outer_for(&distribution).unwrap_or(self.at);
            let mut sources: Vec<Term> =
                self.gather(|s| &s.known.almosts).iter().map(|f| f.statement().clone()).collect();
            sources.extend(
                self.gather(|scope| &scope.known.given_integrals)
                    .into_iter()
                    .chain(integral.cloned())
                    .filter(has_partial_integrand),
            );
            for source in sources {
                let fits = matches!(source.head(), Head::Binder(_, sort, _) if sort == variable.sort());
                if fits
                    && !source.mentions(&variable)
                    && self.first_try(&source, &x)
                    && let Some(almost) = self.within(outside, |outer| outer.import(&source, &variable, &distribution))
                    && !almost.hypotheses().iter().any(|hypothesis| hypothesis.mentions(&variable))
                    && let Ok(body) = Fact::assume(&almost.statement().open(&x))
                {
                    self.scope().draws[position].imports.push((almost, body.statement().clone()));
                    if is_expectation(&source) { self.note_given(&body) } else { self.learn_instance(&body) }
                }
            }
        }
    }

    /// What an almost-everywhere statement or a defined expectation says of almost every draw from `wanted`.
    fn import(&mut self, source: &Term, x: &Variable, wanted: &Term) -> Option<Fact> {
        let given = source.operands().first()?;
        let body = source.open(&x.into());
        let almost = match is_expectation(source) {
            true => self.meet(Fact::integrand_defined(x, given, &body), &[])?,
            false => self.stated(source)?,
        };
        self.transfer(&almost, x, wanted)
    }

    /// An almost-everywhere fact under another distribution, where it carries over.
    pub(super) fn transfer(&mut self, almost: &Fact, x: &Variable, wanted: &Term) -> Option<Fact> {
        let (given, body) = (almost.left().clone(), almost.statement().open(&x.into()));
        if given == *wanted {
            return Some(almost.clone());
        }
        if let Some(equation) = self.same_value(&given, wanted) {
            return almost.rewrite(&[&equation], &body.almost(x, wanted)).ok();
        }
        if let Some([sample]) = wanted.under(Op::Empirical) {
            return self.at_each_draw(almost, x, sample.as_variable()?);
        }
        let divergence = wanted.with(Op::RelativeEntropy, &given);
        self.chain().find(|scope| scope.known.occurrences.contains_key(&divergence))?;
        self.meet(Fact::absolutely_continuous(x, wanted, &given, &body), &[almost])
    }

    fn at_each_draw(&mut self, almost: &Fact, z: &Variable, sample: &Variable) -> Option<Fact> {
        let drawn = self.gather(|s| &s.known.samples).into_iter().find(|f| f.left().as_variable() == Some(sample));
        let owner = |scope: &super::scope::Scope| scope.draws.iter().position(|draw| draw.variable == *sample);
        let mut ancestors = std::iter::successors(Some(self.at), |at| self.scopes.get(*at)?.parent);
        let fresh = ancestors.find_map(|at| Some((at, owner(self.scopes.get(at)?)?)));
        let draws = match (&drawn, fresh) {
            (Some(drawn), _) => drawn.right().clone(),
            (None, Some((scope, position))) => self.scopes[scope].draws[position].distribution.clone(),
            (None, None) => return None,
        };
        if draws.under(Op::Draws)?.first()? != almost.left() || almost.statement().mentions(sample) {
            return None;
        }
        // An event about a variable that is to be quantified would spoil any proof that happened to use it.
        let mut quantified = self.chain().flat_map(|scope| scope.variable.iter().chain(&scope.opened));
        if drawn.is_some() && quantified.any(|variable| almost.statement().mentions(variable)) {
            return None;
        }
        drop(quantified);
        let each = self.meet(Fact::almost_each_draw(z, &draws, &almost.statement().open(&z.into())), &[almost])?;
        let Some((scope, position)) = fresh else { return self.at_drawn_sample(sample, &each) };
        let body = each.statement().open(&sample.into());
        self.scopes[scope].draws[position].imports.push((each, body.clone()));
        Fact::assume(&body).ok()
    }

    /// On a listed space, what holds almost everywhere holds at each point whose mass is not 0.
    pub(super) fn learn_at_listed_points(&mut self, almost: &Fact) {
        let Some((x, body)) = almost.statement().open_fresh() else { return };
        let each = Fact::listed_almost(&x, almost.left(), &body).and_then(|both| {
            both.given(&[&Fact::defined(almost.left(), &[almost])?])?.conjunct(0)?.modus_ponens(almost)
        });
        for either in each.iter().flat_map(super::glue::conjuncts) {
            let Some(mass) = either.left().arguments().first() else { continue };
            let conditional = (|| {
                let (positive, null) = (Fact::assume(&mass.above(0)).ok()?, Fact::assume(either.left()).ok()?);
                let excluded = super::glue::absurd(&[super::glue::once(&positive), super::glue::once(&null)])?;
                let branches = [excluded.cases(either.right(), &[]).ok()?, Fact::assume(either.right()).ok()?];
                either.cases(either.right(), &branches).ok()?.discharge(positive.statement()).ok()
            })();
            conditional.inspect(|conditional| self.learn(conditional, false));
        }
    }
}

pub(super) fn has_partial_integrand(term: &Term) -> bool {
    is_expectation(term)
        && term
            .arguments()
            .last()
            .is_some_and(|body| any_part(body, &|part| !part.stands_alone() && !part.is_total_step()))
}

/// Values for the first variable of a universal statement that make a part of it a part of the target.
pub fn values_for(universal: &Term, target: &Term, guess: bool) -> Vec<Term> {
    let Some((x, mut body)) = universal.open_fresh() else { return Vec::new() };
    if matches!(x.sort(), Sort::Point(_)) {
        return Vec::new();
    }
    let mut holes = vec![x.clone()];
    loop {
        body = match (body.under(Op::Implies), body.as_binder(), body.open_fresh()) {
            (Some([_, conclusion]), ..) => conclusion.clone(),
            (_, Some((Binder::Forall | Binder::Almost, _)), Some((next, inner))) => {
                holes.push(next);
                inner
            }
            _ => break,
        };
    }
    let is_application = |part: &Term| match part.head() {
        Head::Op(Op::Power) => part.arguments().last().is_some_and(|k| k.as_number().is_none_or(|k| !k.is_integer())),
        Head::Op(Op::Add | Op::Subtract | Op::Multiply | Op::Divide | Op::Negate) => false,
        _ => !part.arguments().is_empty() && part.sort().is_value(),
    };
    let (mut patterns, mut parts, mut values) = (Vec::new(), Vec::new(), Vec::new());
    body.visit(&mut |part| {
        patterns.extend((is_application(part) && part.mentions(&x)).then(|| part.clone()));
        true
    });
    target.visit(&mut |part| {
        parts.extend(is_application(part).then(|| part.clone()));
        true
    });
    for (pattern, part) in patterns.iter().flat_map(|pattern| parts.iter().map(move |part| (pattern, part))) {
        if pattern.head() == part.head() {
            collect_matches(pattern, part, &x, &holes, &mut values);
        }
    }
    if guess {
        let variables = target.variables().into_iter().filter(|variable| variable.parameters().is_empty());
        let (named, others): (Vec<_>, Vec<_>) = variables.partition(|variable| variable.name() == x.name());
        values.extend(named.iter().map(Term::from));
        if patterns.is_empty() && named.is_empty() {
            values.extend(others.iter().map(Term::from).chain(super::shape::leaves(target)));
        }
    }
    values.retain(|value| value.sort() == x.sort() && value.stands_alone());
    sorted(values).into_iter().take(MAX_MATCHES).collect()
}

/// Whether the two could be made equal. What `x` would have to be is added to the values.
fn collect_matches(pattern: &Term, part: &Term, x: &Variable, holes: &[Variable], values: &mut Vec<Term>) -> bool {
    if let Some(hole) = pattern.as_variable().filter(|variable| holes.contains(variable)) {
        values.extend((hole == x).then(|| part.clone()));
        return true;
    }
    if !holes.iter().any(|hole| pattern.mentions(hole)) {
        return pattern == part || pattern.normal() == part.normal();
    }
    let before = values.len();
    let mut pairs = pattern.arguments().iter().zip(part.arguments());
    if pattern.head() == part.head()
        && pattern.arguments().len() == part.arguments().len()
        && pairs.all(|(pattern, part)| collect_matches(pattern, part, x, holes, values))
    {
        return true;
    }
    values.truncate(before);
    let solved = || {
        let difference = pattern.fraction()?.minus(&*part.fraction()?)?;
        let (slope, rest) = linear_in(difference.numerator(), &x.into())?;
        Some(super::shape::negated(&quotient(&rest, &slope)?).to_term())
    };
    values.extend(solved().filter(|value| holes.iter().all(|hole| !value.mentions(hole))));
    values.len() > before
}
