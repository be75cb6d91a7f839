//! Distributions with a density.

use surebound::kernel::{Binder, Op::*, Refusal::*};

use crate::*;

#[test]
fn a_density_moves_means_and_divergences_to_the_prior() {
    let Setting { z, p, q, f: weight, g, .. } = Setting::new(&[]);
    let (reweighted, total) = (Term::bind(Binder::Reweight, &z, vec![p.clone()], &weight), weight.expectation(&z, &p));

    let (mean, weighted) = (g.expectation(&z, &reweighted), (&weight * &g).expectation(&z, &p));
    let either = weighted.defined().or(mean.defined().and(g.defined().almost(&z, &p)));
    let outcome = Fact::reweighted_expectation(&z, &reweighted, &g);
    gives(outcome, mean.equals(weighted / &total), &[reweighted.defined(), either]);

    let conditions = [reweighted.defined(), weight.above(0).implies(g.above(0)).almost(&z, &p)];
    gives(Fact::reweighted_almost(&z, &reweighted, &g.above(0)), g.above(0).almost(&z, &reweighted), &conditions);

    let (far, near) = (q.with(RelativeEntropy, &p), q.with(RelativeEntropy, &reweighted));
    let gain = weight.log().expectation(&z, &q);
    let conditions = [reweighted.defined(), gain.defined(), far.defined().or(near.defined())];
    gives(Fact::reweighted_relative_entropy(&z, &reweighted, &q), far.equals(near + gain - total.log()), &conditions);

    let moving = Term::bind(Binder::Reweight, &declare("y", z.sort().clone()).0, vec![p], &weight);
    refuses(Fact::reweighted_almost(&z, &moving, &g.above(0)), NotFree);
}
