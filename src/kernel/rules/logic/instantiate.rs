//! Giving values to the free variables and spaces of a fact. This is how a theorem is applied.

use crate::kernel::event::{apart, in_order, spans};
use crate::kernel::fact::Support;
use crate::kernel::{Binder, Event, Fact, Head, Refusal, Sort, Space, Span, Term, Variable};

/// A term, or with parameters a function.
#[derive(Clone, Debug)]
pub struct Value {
    pub parameters: Vec<Variable>,
    pub body: Term,
}

#[derive(Clone, Debug)]
pub struct SpaceMap {
    pub from: Space,
    pub to: Space,
    /// For a listed space, the position in `to` of each of its points.
    pub points: Vec<usize>,
}

#[derive(Clone, Debug, Default)]
pub struct Substitution {
    pub spaces: Vec<SpaceMap>,
    pub values: Vec<(Variable, Value)>,
}

impl From<Term> for Value {
    fn from(body: Term) -> Value {
        Value { parameters: Vec::new(), body }
    }
}

impl Value {
    /// The body at these arguments.
    pub fn apply(&self, arguments: &[Term]) -> Term {
        self.body.put(&self.parameters.iter().collect::<Vec<_>>(), arguments)
    }

    /// The body, with the parameters bound, as one statement: that it is defined everywhere.
    pub fn everywhere_defined(&self) -> Term {
        self.parameters.iter().rev().fold(self.body.defined(), |statement, parameter| statement.forall(parameter))
    }
}

impl SpaceMap {
    /// A listed space goes only to one with as many points, and its points to distinct points.
    pub fn is_valid(&self) -> bool {
        let count = self.from.points().len();
        let is_onto = (0..count).all(|position| self.points.contains(&position));
        self.from.is_declared()
            && (count == 0 || self.to.points().len() == count && self.points.len() == count && is_onto)
    }
}

/// Whether the term is undefined whenever a term put for the variable is.
fn needs(term: &Term, variable: &Variable) -> bool {
    let has_a_term =
        matches!(term.as_binder(), Some((Binder::Supremum(_), _))) || term.literal_ends().is_some_and(|(a, b)| a <= b);
    let needed = if has_a_term { term.arguments() } else { term.needed_arguments() };
    term.as_variable() == Some(variable) || needed.iter().any(|argument| needs(argument, variable))
}

impl Substitution {
    pub fn single(variable: &Variable, value: &Term) -> Substitution {
        Substitution { spaces: Vec::new(), values: vec![(variable.clone(), value.clone().into())] }
    }

    pub fn value(&self, variable: &Variable) -> Option<&Value> {
        self.values.iter().find(|(replaced, _)| replaced == variable).map(|(_, value)| value)
    }

    fn space(&self, space: &Space) -> Option<&SpaceMap> {
        self.spaces.iter().find(|map| map.from == *space)
    }

    pub fn sort(&self, sort: &Sort) -> Sort {
        sort.map_space(|space| self.image(space))
    }

    fn image(&self, space: &Space) -> Space {
        match (space.factors(), space.as_power()) {
            (Some((a, b)), _) => self.image(a).product(&self.image(b)),
            (_, Some((base, count))) => self.image(base).power(count),
            _ => self.space(space).map_or(space, |map| &map.to).clone(),
        }
    }

    /// Substitutes for all at once. `None` if a variable of a replaced space has no value, or if a function
    /// would drop an argument that may be undefined.
    pub fn apply(&self, term: &Term) -> Option<Term> {
        let mut arguments = term.arguments().iter().map(|argument| self.apply(argument)).collect::<Option<Vec<_>>>()?;
        let head = match term.head() {
            Head::Variable(variable) => {
                if let Some(value) = self.value(variable) {
                    let mut pairs = value.parameters.iter().zip(&arguments);
                    let is_strict = pairs.all(|(parameter, given)| given.is_total() || needs(&value.body, parameter));
                    return is_strict.then(|| value.apply(&arguments));
                }
                let mut sorts = variable.parameters().iter().chain([variable.sort()]);
                sorts.all(|sort| self.sort(sort) == *sort).then(|| term.head().clone())?
            }
            Head::Bound(index, sort) => Head::Bound(*index, self.sort(sort)),
            Head::Binder(binder, sort, label) => Head::Binder(*binder, self.sort(sort), label.clone()),
            Head::Point(space, position) => match self.space(space) {
                Some(map) => Head::Point(map.to.clone(), *map.points.get(*position)?),
                None => term.head().clone(),
            },
            Head::Masses(space) => match self.space(space) {
                Some(map) => {
                    let mut placed: Vec<_> = map.points.iter().zip(arguments).collect();
                    placed.sort_by_key(|(position, _)| **position);
                    arguments = placed.into_iter().map(|(_, mass)| mass).collect();
                    Head::Masses(map.to.clone())
                }
                None => term.head().clone(),
            },
            Head::Number(_) | Head::Entry(_) | Head::Op(_) => term.head().clone(),
        };
        let is_unchanged = head == *term.head() && arguments == term.arguments();
        Some(if is_unchanged { term.clone() } else { Term::new(head, arguments) })
    }

    fn fits(&self, variable: &Variable, value: &Value) -> bool {
        let expected = variable.parameters().iter().map(|sort| self.sort(sort));
        let is_plain = |parameter: &Variable| parameter.parameters().is_empty() && parameter.is_sample_free();
        let is_sample = value.body.whole_sample().is_some_and(Variable::is_drawn);
        expected.eq(value.parameters.iter().map(|parameter| parameter.sort().clone()))
            && value.parameters.iter().all(is_plain)
            && value.parameters.iter().collect::<std::collections::BTreeSet<_>>().len() == value.parameters.len()
            && *value.body.sort() == self.sort(variable.sort())
            && value.body.stands_alone()
            && (is_sample || !variable.is_drawn())
    }

    fn keeps(&self, variable: &Variable) -> bool {
        self.value(variable).is_none_or(|value| value.body.as_variable() == Some(variable))
    }

    /// What it takes for a variable's value to see no more of a part of a scope than the variable may. `old` is the
    /// sample that the part was of before this substitution.
    pub fn sight_conditions(&self, variable: &Variable, old: &Variable, scope: &Span) -> Result<Vec<Term>, Refusal> {
        let indices: Vec<_> = variable.parameters().iter().map(|sort| Variable::new("i", self.sort(sort))).collect();
        let arguments: Vec<_> = indices.iter().map(Term::from).collect();
        let value =
            self.value(variable).map_or_else(|| Term::call(variable, arguments.clone()), |it| it.apply(&arguments));
        Refusal::Shape.unless(value.sort().is_value())?;
        let refusal = |variable: Variable| Refusal::DependsOnSample { variable, sample: scope.sample.clone() };
        let runs =
            variable.runs_at(&arguments).into_iter().filter(|run| run.span().is_some_and(|it| it.sample == *old));
        let allowed: Vec<_> = runs.filter_map(|run| self.apply(&run)?.span()).collect();
        let culprit = value.variables().into_iter().rfind(|it| it.depends_on(&scope.sample)).unwrap_or(old.clone());
        let mut conditions = Vec::new();
        for seen in value.sight(&scope.sample).map_err(refusal)? {
            if !allowed.iter().any(|outer| seen.lies_in(outer, scope)) {
                conditions.extend(apart(&seen, scope, &culprit)?);
            }
        }
        let is_uniform = conditions.iter().all(|condition| indices.iter().all(|index| !condition.mentions(index)));
        refusal(culprit).unless(is_uniform).map(|()| conditions)
    }

    /// It is the values that are checked. Looking afterwards is too late: a temperature computed from the sample
    /// leaves an event that mentions the sample alone. That runs are apart may be a condition, which is given too.
    fn event(&self, event: &Event) -> Result<(Event, Vec<Term>), Refusal> {
        let apply = |term: &Term| self.apply(term).ok_or(Refusal::Shape);
        let scope = event.scope().iter().map(apply).collect::<Result<Vec<_>, _>>()?;
        let (before, after) = (spans(event.scope())?, spans(&scope)?);
        let mut conditions = in_order(&after)?;
        let variables = event.statement().variables().into_iter().chain(event.cost().variables());
        for variable in variables.filter(|variable| before.iter().all(|span| span.sample != *variable)) {
            for (old, new) in before.iter().zip(&after) {
                conditions.extend(self.sight_conditions(&variable, &old.sample, new)?);
            }
            // What it may depend on would go on naming a sample that the fact no longer has.
            let is_kept = self.value(&variable).is_none();
            Refusal::Shape.unless(!is_kept || variable.samples().iter().all(|its| self.keeps(its)))?;
        }
        let statement = conditions.iter().fold(apply(event.statement())?, |inner, condition| condition.implies(inner));
        Ok((Event::new(scope, statement, apply(event.cost())?, event.origin().clone())?, conditions))
    }
}

impl Fact {
    /// The fact with the values and spaces put in throughout, and the new hypothesis that each value is defined.
    pub fn instantiate(&self, substitution: &Substitution) -> Result<Fact, Refusal> {
        Refusal::Shape.unless(substitution.spaces.iter().all(SpaceMap::is_valid))?;
        Refusal::Shape
            .unless(substitution.values.iter().all(|(variable, value)| substitution.fits(variable, value)))?;
        let apply = |term: &Term| substitution.apply(term).ok_or(Refusal::Shape);
        let mut hypotheses = self.hypotheses().iter().map(apply).collect::<Result<Vec<_>, _>>()?;
        let partial =
            substitution.values.iter().filter(|(variable, value)| variable.is_total() && !value.body.is_total());
        hypotheses.extend(partial.map(|(_, value)| value.everywhere_defined()));
        let mut events = Vec::new();
        for event in self.events() {
            let (event, conditions) = substitution.event(event)?;
            hypotheses.extend(conditions);
            events.push(event);
        }
        Fact::new(apply(self.statement())?, Support { hypotheses, events, axioms: self.support().axioms })
    }
}
