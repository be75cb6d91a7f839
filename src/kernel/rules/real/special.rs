//! The mathematics of the statistical functions. Each table is a conjunction of rows `guard implies statement`, and
//! holds whenever the application is defined.

use crate::kernel::{Fact, Op, Refusal, Sort, Term, Variable};
use crate::number::Rational;

fn one_minus(x: &Term) -> Term {
    Term::from(1) - x
}

fn two_pi() -> Term {
    Term::op(Op::Pi, Vec::new()) * 2
}

fn binom_cdf(k: &Term, n: &Term, p: &Term) -> Term {
    Term::op(Op::BinomCdf, vec![k.clone(), n.clone(), p.clone()])
}

fn table(term: &Term, rows: Vec<(Term, Term)>) -> Result<Fact, Refusal> {
    let rows = rows.into_iter().map(|(guard, statement)| guard.implies(statement));
    Fact::schema(vec![term.defined()], Term::op(Op::And, rows.collect()))
}

impl Fact {
    /// The value of a defined application, where an operand is at an end of its range.
    pub fn closed_forms(term: &Term) -> Result<Fact, Refusal> {
        use Op::*;
        let rows = match term.as_op().ok_or(Refusal::Shape)? {
            (KlUpper, [q, c]) => {
                vec![(c.equals(0), q.clone()), (q.equals(0), one_minus(&(-c).exp())), (q.equals(1), 1.into())]
            }
            (Binomial, [n, k]) => vec![(k.equals(0), 1.into()), (k.equals(n), 1.into()), (k.equals(1), n.clone())],
            (BinomCdf, [k, n, p]) => vec![
                (k.equals(n), 1.into()),
                (p.equals(0), 1.into()),
                (k.equals(0), one_minus(p).pow(n)),
                (k.equals(n - 1), one_minus(&p.pow(n))),
                (p.equals(1).and(k.below(n)), 0.into()),
            ],
            (BinomUpper, [k, n, d]) => vec![
                (k.equals(n), 1.into()),
                (k.equals(0), one_minus(&d.pow(n.pow(-1)))),
                (k.equals(n - 1), one_minus(d).pow(n.pow(-1))),
            ],
            _ => return Err(Refusal::Shape),
        };
        table(term, rows.into_iter().map(|(guard, value)| (guard, term.equals(value))).collect())
    }

    /// The definitions, symmetries and recurrences of a defined application, and where an inverse is off its ends.
    pub fn identities(term: &Term) -> Result<Fact, Refusal> {
        use Op::*;
        let rows = match term.as_op().ok_or(Refusal::Shape)? {
            (BinomCdf, [k, n, p]) => {
                let (index, q) = (Variable::new("j", Sort::Number), one_minus(p));
                let mass = |j: &Term| n.with(Binomial, j) * p.pow(j) * q.pow(n - j);
                let by_last_trial = &q * binom_cdf(k, &(n - 1), p) + p * binom_cdf(&(k - 1), &(n - 1), p);
                vec![
                    (k.below(n), term.equals(one_minus(&binom_cdf(&(n - k - 1), n, &q)))),
                    (k.above(0), term.equals(binom_cdf(&(k - 1), n, p) + mass(k))),
                    (k.above(0).and(k.below(n)), term.equals(by_last_trial)),
                    (Term::truth(), term.equals(mass(&Term::from(&index)).sum(&index, &0.into(), k))),
                ]
            }
            (KlUpper, [q, c]) => vec![(q.below(1), term.below(1)), (q.below(1).and(c.above(0)), term.above(q))],
            (BinomUpper, [k, n, d]) => vec![(k.below(n), binom_cdf(k, n, term).equals(d))],
            (NormalCdf, [a]) => vec![(Term::truth(), term.equals(one_minus(&(-a).apply(NormalCdf))))],
            (NormalQuantile, [p]) => vec![(Term::truth(), term.equals(-&one_minus(p).apply(NormalQuantile)))],
            _ => return Err(Refusal::Shape),
        };
        table(term, rows)
    }

    /// For a defined `normal_cdf(a)`: Chernoff's and Gordon's bounds if `a <= 0`, and Mills' if `a < 0`.
    /// For a defined `factorial(n)` with `n >= 1`: Stirling's formula, with Robbins' bound on its error.
    pub fn asymptotic_bounds(term: &Term) -> Result<Fact, Refusal> {
        let rows = match term.as_op().ok_or(Refusal::Shape)? {
            (Op::NormalCdf, [a]) => {
                let bell = (a.pow(2) / -2).exp();
                let density = &bell / two_pi().pow(Rational::HALF);
                vec![
                    (a.at_most(0), term.at_most(bell / 2)),
                    (a.below(0), term.below(&density / -a)),
                    (a.at_most(0), term.above(density * -a / (a.pow(2) + 1))),
                ]
            }
            (Op::Factorial, [n]) => {
                let stirling = n * n.log() - n + (two_pi() * n).log() / 2;
                vec![
                    (n.at_least(1), term.log().above(&stirling)),
                    (n.at_least(1), term.log().below(stirling + (n * 12).pow(-1))),
                ]
            }
            _ => return Err(Refusal::Shape),
        };
        table(term, rows)
    }

    /// The converse of `kl_inverse`: if `kl_lower(q, c) <= p <= kl_upper(q, c)`, then `kl(q, p)` is defined and at
    /// most `c`.
    pub fn kl_between(q: &Term, p: &Term, c: &Term) -> Result<Fact, Refusal> {
        let between = vec![q.with(Op::KlLower, c).at_most(p), p.at_most(q.with(Op::KlUpper, c))];
        Fact::schema(between, q.with(Op::Kl, p).at_most(c))
    }

    /// Where `F = binom_cdf(k, n, p)` and `U = binom_upper(k, n, d)` are both defined: `F >= d` exactly when `p <= U`,
    /// and `p >= U` if `F <= d`.
    pub fn binomial_inverse(k: &Term, n: &Term, p: &Term, d: &Term) -> Result<Fact, Refusal> {
        let (chance, limit) = (binom_cdf(k, n, p), Term::op(Op::BinomUpper, vec![k.clone(), n.clone(), d.clone()]));
        let rows = vec![
            chance.at_least(d).implies(p.at_most(&limit)),
            p.at_most(&limit).implies(chance.at_least(d)),
            chance.at_most(d).implies(p.at_least(&limit)),
        ];
        Fact::schema(vec![chance.defined(), limit.defined()], Term::op(Op::And, rows))
    }
}
