//! The oracle on statements whose truth is known.

use surebound::elaborate::{Content, Loader};

use super::Truth::{self, *};
use super::{Evaluator, Model};
use crate::random::Random;

#[track_caller]
fn are(expected: Truth, statements: &[&str]) {
    for text in statements {
        let file = Loader::new().load_text("known.bound", &format!("claim {text}"));
        let Content::Goal(goal) = &file.blocks[0].items[0].content else { panic!("{text} was not read") };
        let model = Model::new(&[], &mut Random::of(0));
        assert_eq!(Evaluator::new(&model).truth(&goal.statement), expected, "{text}");
    }
}

#[test]
fn it_agrees_with_the_manual() {
    are(True, &["sum[k in 1..10](k^2) = 385", "deriv[x = 2](x^3) = 12", "up(pi, 2) = 3.15"]);
    are(True, &["kl_upper(0.1, 0.05) ~= 0.22008", "normal_quantile(0.975) ~= 1.96"]);
    are(True, &["binom_upper(0, 2, 1/4) ~= 0.50000", "binom_lower(2, 2, 1/4) ~= 0.50000"]);
    are(True, &["forall k in 1..4: k^2 <= 16", "forall x: abs(x) >= 0", "sum[k in 1..](max(3 - k, 0)) = 3"]);
}

#[test]
fn it_knows_indicators_and_suprema() {
    are(True, &["sum[k in 1..4](indicator(k <= 2) + indicator(k < 2) + indicator(k = 2)) = 4"]);
    are(True, &["max[k in 1..4](k * (4 - k)) = 4", "min[k in 2..3](k) = 2", "sup[k in 1..](1 / k) = 1"]);
    are(True, &["sup[x in [0, 1]](x) = 1", "sup[x in (0, 1)](x) <= 1", "inf[x >= 2](x) = 2"]);
    are(False, &["finite(sup[x in [0, 1]](1 / x))", "finite(indicator(log(0) < 1))", "sup[x in (0, 1)](x) < 0.9"]);
    are(Unknown, &["finite(sup[x in (0, 1)](1 / x))", "finite(sup[k in 1..](k))"]);
}

#[test]
fn a_relation_is_false_of_an_undefined_term() {
    are(False, &["0 * log(-1) = 0", "forall x: x / x = 1", "finite(kl(1/2, 0))", "finite((-1)^(1/2))"]);
    are(False, &["finite(deriv[x = 0](abs(x)))", "finite(deriv[x = 0](sqrt(x)))", "finite(sum[k in 1..](-k))"]);
}

#[test]
fn it_does_not_claim_what_it_cannot_tell() {
    are(Likely, &["log(exp(1)) = 1", "forall x: x - x <= 0", "sum[j in 1..](1 / j^2) = pi^2 / 6"]);
    are(Unknown, &["log(exp(1)) < 1", "finite(sum[j in 1..](1 / j))", "finite(1 / (log(exp(1)) - 1))"]);
}
