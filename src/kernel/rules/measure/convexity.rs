//! Convex functions, and the inequalities of Jensen and of Cauchy and Schwarz.
//!
//! Those two take a `frame`: an expectation or a finite sum, whose body is ignored. `T(t)` is its total of `t`.

use crate::kernel::{Binder, Fact, Op, Refusal, Sort, Term, Value, Variable};
use crate::number::Rational;

/// A function of some numbers, on the set where a statement about them holds.
#[derive(Clone, Debug)]
pub struct Convex {
    pub variables: Vec<Variable>,
    pub region: Term,
    pub value: Term,
}

fn for_all(variables: &[Variable], statement: Term) -> Term {
    variables.iter().rfold(statement, |statement, variable| statement.forall(variable))
}

impl Convex {
    fn at(&self, point: &[Term]) -> (Term, Term) {
        let at = |body: &Term| Value { parameters: self.variables.clone(), body: body.clone() }.apply(point);
        (at(&self.region), at(&self.value))
    }

    fn fresh_point(&self) -> (Vec<Variable>, Vec<Term>) {
        let fresh = |variable: &Variable| Variable::new(variable.name(), Sort::Number);
        let variables: Vec<_> = self.variables.iter().map(fresh).collect();
        (variables.clone(), variables.iter().map(Term::from).collect())
    }

    /// That the set holds each chord between two of its points, and that the function lies below each.
    pub fn statement(&self) -> Result<Term, Refusal> {
        let is_new_number = |(at, variable): (usize, &Variable)| {
            *variable.sort() == Sort::Number
                && variable.parameters().is_empty()
                && !self.variables[..at].contains(variable)
        };
        Refusal::Shape.unless(self.variables.iter().enumerate().all(is_new_number))?;
        let ((us, u), (vs, v), share) = (self.fresh_point(), self.fresh_point(), Variable::new("t", Sort::Number));
        let t = Term::from(&share);
        let mixed = |a: &Term, b: &Term| &t * a + (Term::from(1) - &t) * b;
        let between: Vec<Term> = u.iter().zip(&v).map(|(a, b)| mixed(a, b)).collect();
        let ((has_u, at_u), (has_v, at_v), (has_between, at_between)) = (self.at(&u), self.at(&v), self.at(&between));
        let given = Term::op(Op::And, vec![has_u, has_v, t.at_least(0), t.at_most(1)]);
        let chord = given.implies(has_between.and(at_between.at_most(mixed(&at_u, &at_v))));
        Ok(for_all(&[us, vs, vec![share]].concat(), chord))
    }

    pub fn kl() -> Convex {
        let variables = ["q", "p"].map(|name| Variable::new(name, Sort::Number));
        let value = Term::op(Op::Kl, variables.iter().map(Term::from).collect());
        Convex { variables: variables.to_vec(), region: value.defined(), value }
    }
}

/// `T`, as a function of the term in `x` that is totalled.
fn total<'a>(frame: &'a Term, x: &'a Variable) -> Result<impl Fn(&Term) -> Term + 'a, Refusal> {
    match frame.as_binder() {
        Some((binder @ (Binder::Expectation | Binder::Sum), outer)) if !frame.mentions(x) => {
            Ok(move |term: &Term| Term::bind(binder, x, outer.to_vec(), term))
        }
        _ => Err(Refusal::Shape),
    }
}

impl Fact {
    /// `kl` is convex where it is defined.
    pub fn kl_convex() -> Result<Fact, Refusal> {
        Fact::schema(Vec::new(), Convex::kl().statement()?)
    }

    /// A function is convex on a box with an inside, if it is continuous on the box, and inside it has a nonnegative
    /// second derivative in every direction. The region must be a conjunction of comparisons of a variable with an end.
    pub fn convex_by_derivative(function: &Convex) -> Result<Fact, Refusal> {
        let Convex { variables, region, value } = function;
        let is_variable = |side: &Term| side.as_variable().is_some_and(|variable| variables.contains(variable));
        let is_end = |side: &Term| variables.iter().all(|variable| !side.mentions(variable));
        let mut ends = Vec::new();
        for comparison in region.under(Op::And).ok_or(Refusal::Shape)? {
            let Some((Op::AtMost | Op::Less, [a, b])) = comparison.as_op() else { return Err(Refusal::Shape) };
            Refusal::Shape.unless(is_variable(a) && is_end(b) || is_end(a) && is_variable(b))?;
            ends.push((a, b));
        }
        Refusal::Shape.unless(variables.iter().all(|variable| value.is_continuous(variable)))?;
        let mut conditions = vec![for_all(variables, region.implies(value.defined()))];
        for ((low, first), (second, high)) in ends.iter().flat_map(|lower| ends.iter().map(move |upper| (lower, upper)))
        {
            conditions.extend((first == second && is_variable(first)).then(|| low.below(*high)));
        }
        let step = Variable::new("s", Sort::Number);
        let (free, direction) =
            if variables.len() == 1 { (Vec::new(), vec![1.into()]) } else { function.fresh_point() };
        let line: Vec<Term> = variables.iter().zip(&direction).map(|(u, d)| Term::from(u) + d * &step).collect();
        let mut inside = Vec::new();
        let slope = function.at(&line).1.differentiate(&step, &mut inside).ok_or(Refusal::Shape)?;
        let bend = slope.differentiate(&step, &mut inside).ok_or(Refusal::Shape)?;
        inside.extend([slope.defined(), bend.at_least(0)]);
        let interior = Term::op(Op::And, ends.iter().map(|(a, b)| a.below(*b)).collect());
        let bends_up = interior.implies(Term::op(Op::And, inside).at(&step, &0.into()));
        conditions.push(for_all(variables, for_all(&free, bends_up)));
        Fact::schema(conditions, function.statement()?)
    }

    /// Jensen's inequality, for a convex `f` that is free of `x`, values `X` in its region, and a weight `w >= 0` with
    /// `T(w) > 0`: the mean `m = T(w * X) / T(w)` is in the region, and `f(m) <= T(w * f(X)) / T(w)`.
    /// Each total must be defined. An expectation needs no weight.
    pub fn jensen(
        frame: &Term,
        x: &Variable,
        f: &Convex,
        values: &[Term],
        weight: Option<&Term>,
    ) -> Result<Fact, Refusal> {
        let total = total(frame, x)?;
        Refusal::NotFree.unless(!f.region.mentions(x) && !f.value.mentions(x))?;
        Refusal::Shape.unless(values.len() == f.variables.len())?;
        let mean = |term: &Term| weight.map_or_else(|| total(term), |w| total(&(w * term)) / total(w));
        let everywhere = |statement: Term| frame.at_each(|place, _| statement.at(x, place)).ok_or(Refusal::Shape);
        let ((is_inside, value), means) = (f.at(values), values.iter().map(mean).collect::<Vec<_>>());
        let mut conditions = vec![f.statement()?, everywhere(is_inside)?, mean(&value).defined()];
        conditions.extend(means.iter().map(Term::defined));
        match weight {
            Some(w) => conditions.push(everywhere(w.at_least(0))?),
            None => Refusal::Shape.unless(matches!(frame.as_binder(), Some((Binder::Expectation, _))))?,
        }
        let (has_mean, at_mean) = f.at(&means);
        Fact::schema(conditions, has_mean.and(at_mean.at_most(mean(&value))))
    }

    /// If `T(a^2)` and `T(b^2)` are defined, so is `T(a * b)`, and its square is at most their product.
    pub fn cauchy_schwarz(frame: &Term, x: &Variable, a: &Term, b: &Term) -> Result<Fact, Refusal> {
        let total = total(frame, x)?;
        let (mixed, squares) = (total(&(a * b)), [a, b].map(|factor| total(&factor.pow(2))));
        let both = &squares[0] * &squares[1];
        let root = both.pow(Rational::HALF);
        let forms = vec![mixed.pow(2).at_most(both), mixed.at_most(&root), (-&mixed).at_most(root)];
        Fact::schema(squares.iter().map(Term::defined).collect(), Term::op(Op::And, forms))
    }
}
