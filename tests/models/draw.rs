//! Random terms, statements and premises. Many of the terms are undefined in some models.

use surebound::kernel::{Binder, Extent, Fact, Head, Op, Op::*, Sort, Space, Term, Variable};
use surebound::number::Rational;

use crate::oracle::NUMBERS;
use crate::random::Random;
use crate::vocabulary::Vocabulary;

const UNARY: &[Op] = &[Negate, Exp, Log, Abs, Floor, Ceil, Sinh, Cosh, Tanh, Factorial, NormalCdf, NormalQuantile];
const BINARY: &[Op] = &[Add, Subtract, Multiply, Divide, Power, Min, Max, Binomial, Kl, KlUpper, KlLower];
const INDICATORS: &[Op] = &[IfAtMost, IfLess, IfEqual];
const TERNARY: &[Op] = &[Add, Multiply, BinomCdf, BinomUpper, BinomLower];

pub struct Draw {
    pub random: Random,
    pub words: Vocabulary,
    /// What has been proved so far. Premises come from here where they can, and so do some terms.
    pub facts: Vec<Fact>,
    /// The variables that a term is being made to mention.
    focus: Vec<Variable>,
}

impl Draw {
    pub fn new(mut random: Random) -> Draw {
        let words = Vocabulary::new(random.pick(&[2, 2, 3]));
        Draw { random, words, facts: Vec::new(), focus: Vec::new() }
    }

    pub fn one_in(&mut self, count: usize) -> bool {
        self.random.one_in(count)
    }

    pub fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        self.random.pick(choices)
    }

    /// From `least` to `most` of them.
    pub fn several<T>(&mut self, least: usize, most: usize, mut make: impl FnMut(&mut Draw) -> T) -> Vec<T> {
        (0..least + self.random.below(most - least + 1)).map(|_| make(self)).collect()
    }

    pub fn about<T>(&mut self, variable: &Variable, make: impl FnOnce(&mut Draw) -> T) -> T {
        self.focus.push(variable.clone());
        let made = make(self);
        self.focus.pop();
        made
    }

    pub fn space(&mut self) -> Space {
        if self.one_in(2) { self.words.opaque.clone() } else { self.words.listed.clone() }
    }

    /// Now and then it is a chosen one.
    pub fn variable(&mut self, sort: &Sort) -> Variable {
        let fits = |own: &&Variable| own.sort() == sort && own.parameters().is_empty();
        let chosen = if self.one_in(6) { &self.words.chosen[..] } else { &[] };
        let choices: Vec<_> = self.words.fixed.iter().chain(chosen).filter(fits).cloned().collect();
        if choices.is_empty() { Variable::new("fresh", sort.clone()) } else { self.pick(&choices) }
    }

    pub fn index(&mut self) -> Variable {
        self.variable(&Sort::Number)
    }

    pub fn rational(&mut self) -> Rational {
        let (numerator, denominator) = self.pick(NUMBERS);
        Rational::ratio(numerator, denominator).unwrap()
    }

    /// Mostly a small integer, as the end of a range must be.
    pub fn end(&mut self) -> Term {
        if self.one_in(3) { self.number(0) } else { self.pick(&[-1, 0, 1, 1, 2, 3, 4]).into() }
    }

    pub fn term(&mut self, sort: &Sort, depth: usize) -> Term {
        match sort {
            Sort::Number => self.number(depth),
            Sort::Point(space) => self.point(space),
            Sort::Distribution(space) => self.distribution(space),
            Sort::Sample(_) => self.sample(),
            Sort::SampleDistribution(_) => self.draws(),
            Sort::Truth | Sort::Invalid => self.statement(depth),
        }
    }

    pub fn any_sort(&mut self) -> Sort {
        let space = self.space();
        self.pick(&[Sort::Number, Sort::Number, Sort::Point(space.clone()), Sort::Distribution(space)])
    }

    /// The variable in focus, or a part of it, that has this sort.
    fn focused(&mut self, sort: &Sort) -> Option<Term> {
        let parts = |whole: Term| [whole.apply(First), whole.apply(Second), whole];
        let fitting = self.focus.iter().flat_map(|own| parts(own.into())).filter(|term| term.sort() == sort);
        let fitting: Vec<_> = fitting.collect();
        (!fitting.is_empty() && !self.one_in(5)).then(|| self.pick(&fitting))
    }

    pub fn point(&mut self, space: &Space) -> Term {
        let sort = Sort::Point(space.clone());
        self.focused(&sort).unwrap_or_else(|| match self.random.below(12) {
            0..3 if space.is_listed() => self.pick(&Term::points(space)),
            3 => self.point(space).with(Pair, self.point(space)).apply(self.pick(&[First, Second])),
            // The one kind of point that can be undefined.
            4 => Term::from(&Variable::new("pair", Sort::Point(space.power(2)))).with(Coordinate, self.end()),
            _ => Term::from(&self.variable(&sort)),
        })
    }

    pub fn sample(&mut self) -> Term {
        let sort = Sort::Sample(self.words.opaque.clone());
        self.focused(&sort).unwrap_or_else(|| Term::from(&self.drawn_sample().0))
    }

    pub fn drawn_sample(&mut self) -> (Variable, Term) {
        self.words.samples[usize::from(self.random.one_in(5))].clone()
    }

    pub fn draws(&mut self) -> Term {
        let space = self.words.opaque.clone();
        if self.one_in(3) { self.distribution(&space).with(Draws, self.end()) } else { self.drawn_sample().1 }
    }

    pub fn distribution(&mut self, space: &Space) -> Term {
        let sort = Sort::Distribution(space.clone());
        self.focused(&sort).unwrap_or_else(|| match self.random.below(6) {
            0 | 1 if space.is_listed() => {
                let mut masses: Vec<Term> = space.points()[1..].iter().map(|_| self.number(0) / 2).collect();
                let rest = Term::from(1) - Term::op(Add, masses.clone());
                masses.push(if self.one_in(6) { self.number(0) } else { rest });
                Term::new(Head::Masses(space.clone()), masses)
            }
            0 if *space == self.words.opaque => self.sample().apply(Empirical),
            2 if self.one_in(3) => self.reweighted(space),
            _ => Term::from(&self.variable(&sort)),
        })
    }

    /// Now and then a weight is negative.
    pub fn reweighted(&mut self, space: &Space) -> Term {
        let (x, prior) = (self.variable(&Sort::Point(space.clone())), self.distribution(space));
        let weight = self.of(&x, 0);
        Term::bind(Binder::Reweight, &x, vec![prior], &self.pick(&[weight.abs(), weight.abs(), weight.exp(), weight]))
    }

    /// Its range may be empty.
    pub fn supremum(&mut self, depth: usize) -> Term {
        let mut end = || self.pick(&[Some(AtMost), Some(AtMost), Some(Less), Some(Less), None]);
        let (lower, upper) = (end(), end());
        let (x, extent, count) = match (self.random.below(8), lower.iter().chain(&upper).count()) {
            (0..3, _) => (self.index(), Extent::Integers, 2),
            (3, _) => (self.index(), Extent::Integers, 1),
            (4 | 5, 0) => (self.index(), Extent::Every, 0),
            (4 | 5, count) => (self.index(), Extent::Reals { lower, upper }, count),
            _ => {
                let sort = Sort::Point(self.space());
                (self.variable(&sort), Extent::Every, 0)
            }
        };
        Term::bind(Binder::Supremum(extent), &x, self.several(count, count, Draw::end), &self.of(&x, depth))
    }

    /// A distribution, and a variable for a draw from it.
    pub fn measure(&mut self) -> (Variable, Term) {
        let (space, other) = (self.space(), self.space());
        let distribution = match self.random.below(10) {
            0 => self.draws(),
            1 => self.distribution(&space).with(Product, self.distribution(&other)),
            _ => self.distribution(&space),
        };
        (self.variable(&distribution.sort().draw().unwrap()), distribution)
    }

    pub fn number(&mut self, depth: usize) -> Term {
        if let Some(term) = self.one_in(8).then(|| self.mentioned(&Sort::Number)).flatten() {
            return term;
        }
        let Some(depth) = depth.checked_sub(1) else { return self.leaf() };
        match self.random.below(20) {
            0..4 => self.leaf(),
            4..10 => {
                let op = self.pick(&[Add, Subtract, Multiply, Multiply, Divide, Min, Max]);
                self.number(depth).with(op, self.number(depth))
            }
            10 | 11 => self.number(depth).pow(self.rational()),
            12 | 13 => self.number(depth).apply(self.pick(&[Exp, Log, Abs])),
            14..17 => self.application(depth),
            17 => {
                let (x, distribution) = self.measure();
                self.of(&x, depth).expectation(&x, &distribution)
            }
            18 => self.sum(depth),
            _ => self.rare(depth),
        }
    }

    /// A number that is likely to mention the variable.
    pub fn of(&mut self, variable: &Variable, depth: usize) -> Term {
        self.about(variable, |draw| draw.number(depth))
    }

    /// Any built-in function.
    pub fn application(&mut self, depth: usize) -> Term {
        let (ops, count) =
            self.pick(&[(UNARY, 1), (UNARY, 1), (BINARY, 2), (BINARY, 2), (TERNARY, 3), (INDICATORS, 2)]);
        Term::op(self.pick(ops), self.several(count, count, |draw| draw.number(depth)))
    }

    pub fn sum(&mut self, depth: usize) -> Term {
        let index = self.index();
        self.of(&index, depth).sum(&index, &self.end(), &self.end())
    }

    /// The term of a series. Over the integers it mostly comes to 0, or else the oracle could not add it up.
    pub fn summand(&mut self, index: &Variable) -> Term {
        let factor = if self.one_in(4) { self.of(index, 1) } else { self.of(index, 0).abs() };
        if *index.sort() == Sort::Number { (self.end() - index).with(Max, 0) * factor } else { factor }
    }

    /// An index, and the first integer unless it is a point.
    pub fn series_range(&mut self) -> (Variable, Option<Term>) {
        let sort = Sort::Point(self.space());
        if self.one_in(2) { (self.index(), Some(self.end())) } else { (self.variable(&sort), None) }
    }

    pub fn series(&mut self) -> Term {
        let (index, first) = self.series_range();
        self.summand(&index).series(&index, first.as_ref())
    }

    pub fn entry(&mut self, index: Term) -> Term {
        Term::new(Head::Entry(self.random.pick(&self.words.arrays)), vec![index])
    }

    pub fn divergence(&mut self) -> Term {
        let space = self.space();
        self.distribution(&space).with(RelativeEntropy, self.distribution(&space))
    }

    pub fn rare(&mut self, depth: usize) -> Term {
        let (x, listed) = (self.index(), self.words.listed.clone());
        match self.random.below(11) {
            0 => self.divergence(),
            1 => self.distribution(&listed).with(Mass, self.point(&listed)),
            2 => self.series(),
            3 => self.of(&x, depth).derivative(&x, &self.number(0)),
            4 => self.entry(Term::from(&x)),
            5 => (self.entry(Term::from(&x)) * self.of(&x, depth)).sum(&x, &self.end(), &self.end()),
            6 => Term::from(&self.variable(&Sort::Number)).with(Datum, self.number(depth)),
            7 | 8 => self.supremum(depth),
            9 => {
                let sort = self.any_sort();
                self.term(&sort, 0).with(IfEqual, self.term(&sort, 0))
            }
            _ => Term::op(Pi, Vec::new()),
        }
    }

    fn leaf(&mut self) -> Term {
        let is_about_points = self.focus.last().is_some_and(|variable| *variable.sort() != Sort::Number);
        match self.random.below(if is_about_points { 24 } else { 8 }) {
            0..3 => self.rational().into(),
            3..7 => self.focused(&Sort::Number).unwrap_or_else(|| Term::from(&self.index())),
            _ => self.call(),
        }
    }

    fn call(&mut self) -> Term {
        let wanted = self.focus.last().map(|variable| variable.sort().clone());
        if let Some(Sort::Sample(space)) = wanted {
            let (z, mean) = (self.variable(&Sort::Point(space)), self.sample().apply(Empirical));
            return self.about(&z, Draw::call).expectation(&z, &mean);
        }
        let chosen = if self.one_in(8) { &self.words.chosen[..] } else { &[] };
        let mut functions: Vec<_> = self.words.fixed.iter().chain(chosen).cloned().collect();
        functions.retain(|function| !function.parameters().is_empty());
        let fitting =
            functions.iter().filter(|own| wanted.as_ref().is_some_and(|sort| own.parameters().contains(sort)));
        let fitting: Vec<_> = fitting.cloned().collect();
        let function = self.pick(if fitting.is_empty() { &functions } else { &fitting });
        Term::call(&function, function.parameters().iter().map(|sort| self.term(sort, 0)).collect())
    }

    pub fn comparison(&mut self, depth: usize) -> Term {
        let (a, other) = (self.number(depth), self.number(depth.saturating_sub(1)));
        match self.random.below(8) {
            0 => a.equals(other),
            1 => a.equals(&a + other * Rational::ZERO),
            2 => a.at_most(&a + other.abs()),
            3 | 4 => a.below(other),
            5 => a.at_least(other),
            _ => a.at_most(other),
        }
    }

    pub fn statement(&mut self, depth: usize) -> Term {
        let sort = self.any_sort();
        match (self.random.below(14), depth.checked_sub(1)) {
            (0, _) => self.term(&sort, depth).defined(),
            (1, _) => self.term(&sort, depth).equals(self.term(&sort, 0)),
            (2, _) => self.number(depth).integer(),
            (3, Some(depth)) => self.statement(depth).with(self.pick(&[And, Or, Implies]), self.statement(depth)),
            (4, Some(depth)) => self.statement(depth).negation(),
            (5, Some(depth)) => self.universal(depth),
            (6, Some(depth)) => {
                let (x, distribution) = self.measure();
                self.saying(&x, depth).almost(&x, &distribution)
            }
            _ => self.comparison(depth),
        }
    }

    /// A statement that is likely to mention the variable.
    pub fn saying(&mut self, variable: &Variable, depth: usize) -> Term {
        self.about(variable, |draw| draw.statement(depth))
    }

    pub fn universal(&mut self, depth: usize) -> Term {
        let sort = self.any_sort();
        let x = self.variable(&sort);
        let body = self.saying(&x, depth);
        let is_ranged = sort == Sort::Number && !self.one_in(3);
        if is_ranged { Term::from(&x).among(&self.end(), &self.end()).implies(body) } else { body }.forall(&x)
    }

    /// A part of an earlier fact.
    pub fn mentioned(&mut self, sort: &Sort) -> Option<Term> {
        let fact = (!self.facts.is_empty()).then(|| self.random.pick(&self.facts))?;
        self.part_of(fact.statement(), |part| part.sort() == sort && part.size() < 25)
    }

    pub fn part_of(&mut self, whole: &Term, fits: impl Fn(&Term) -> bool) -> Option<Term> {
        let mut parts = Vec::new();
        whole.visit(&mut |part| {
            parts.extend((part.stands_alone() && fits(part)).then(|| part.clone()));
            true
        });
        (!parts.is_empty()).then(|| self.pick(&parts))
    }

    /// An earlier fact that fits. The later ones, which rest on more steps, are the likelier.
    pub fn earlier(&mut self, fits: impl Fn(&Fact) -> bool) -> Option<Fact> {
        let fitting: Vec<_> = self.facts.iter().filter(|fact| fits(fact)).collect();
        let last = fitting.len().checked_sub(1)?;
        Some(fitting[self.random.below(last + 1).max(self.random.below(last + 1))].clone())
    }

    /// Mostly an earlier fact whose statement fits, or else a new assumption.
    pub fn premise(&mut self, fits: impl Fn(&Term) -> bool, make: impl FnOnce(&mut Draw) -> Term) -> Fact {
        let earlier = self.earlier(|fact| fits(fact.statement())).filter(|_| !self.one_in(5));
        earlier.unwrap_or_else(|| Fact::assume(&make(self)).or_else(|_| Fact::conjunction(&[])).unwrap())
    }

    pub fn any_premise(&mut self) -> Fact {
        self.premise(|_| true, |draw| draw.statement(1))
    }

    pub fn proof(&mut self, statement: &Term) -> Fact {
        self.premise(|own| own == statement, |_| statement.clone())
    }

    /// A variable of the fact that could be quantified, if there is one.
    pub fn variable_of(&mut self, fact: &Fact) -> Variable {
        let mut variables = fact.statement().variables();
        variables.retain(|variable| variable.parameters().is_empty());
        if variables.is_empty() { self.index() } else { self.pick(&variables) }
    }
}

pub fn has_binder(term: &Term, binder: Binder) -> bool {
    term.as_binder().is_some_and(|(own, _)| own == binder)
}
