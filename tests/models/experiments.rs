//! The real checker on simulated experiments. Every model's loss is a fair coin, so every risk is 1/2. The text of a
//! proof is composed at random and then held fixed, and an adversary fills in its data after each sample.

use surebound::check::{Checker, FileOutcome, ItemKind, Verdict};
use surebound::diagnostic::Code;
use surebound::elaborate::Loader;
use tempfile::TempDir;

use crate::mutants::on_a_large_stack;
use crate::random::Random;
use crate::tally::cases;

const DRAWS: u32 = 30;
const MODELS: usize = 24;
const DELTA: f64 = 0.2;
const TRIALS: usize = 30;
/// An experiment ends here if nothing has been certified.
const FIRST_TRIALS: usize = 6;
/// How rarely a sound checker may fail one experiment.
const LEVEL: f64 = 1e-5;

const MOMENT: &str = "E[z ~ P](exp(0.65 * (R(h) - loss(h, z)))) <= exp(0.65^2 / 8)";
const LEMMA: &str = "hoeffding_lemma(a = 0, b = 1, X(z) = loss(h, z), t = -0.65)";

/// Ways to say which model did best: the declarations, and the model. `BEST` is typed in after each sample.
const PICKS: [(&str, &str); 9] = [
    ("choose j in 1..24 observe j = run.best", "model(j)"),
    ("choose j in 1..24 observe j = BEST", "model(j)"),
    ("choose j in 1..24 observe BEST <= j <= BEST", "model(j)"),
    ("choose j in 1..24 assume j = run.best", "model(j)"),
    ("choose j = run.best", "model(j)"),
    ("", "model(run.best)"),
    ("fix j in 1..24 observe j = BEST", "model(j)"),
    ("choose j in 1..24 choose g in H observe j = run.best and g = model(j)", "g"),
    ("choose g in H observe g = model(BEST)", "g"),
];

/// Bounds for one `MODEL` at the cost `COST`.
const BOUNDS: [&str; 8] = [
    "markov(independence(m), COST)",
    "markov(whole, COST)",
    "markov(independence(m(h = MODEL)), COST)",
    "hoeffding(a = 0, b = 1, X(z) = loss(MODEL, z), delta = COST)",
    "chernoff_kl(X(z) = loss(MODEL, z), delta = COST)",
    "clopper_pearson(X(z) = loss(MODEL, z), delta = COST)",
    "nested[t](chernoff_at(X(z) = loss(MODEL, z), delta = COST))",
    "markov(independence(hoeffding_lemma(a = 0, b = 1, X(z) = loss(MODEL, z), t = -run.temperature)), COST)",
];

fn picked_model(random: &mut Random) -> String {
    let ((pick, model), bound) = (random.pick(&PICKS), random.pick(&BOUNDS));
    let by = match random.below(4) {
        0 => format!("union[j]({})", bound.replace("COST", "0.2 / 24")),
        1 if random.one_in(2) => format!("union[j]({})", bound.replace("COST", "0.2")),
        _ => bound.replace("COST", "0.2"),
    };
    let (step, by) = match random.one_in(3) {
        true => (format!("step low where Rhat(MODEL) <= 1 / 3: R(MODEL) <= 0.499 by {by}"), "low".to_owned()),
        false => (String::new(), by),
    };
    let proof = format!(
        "certificate c in bounded(n = 30) {{
           assume forall h, z: loss(h, z) in {{0, 1}}
           fix model(1..24) in H
           {pick}
           observe Rhat(MODEL) = run.errors / n
           claim m: forall h: {MOMENT} by {LEMMA}
           claim whole: forall h: E[S](exp(0.65 * n * (R(h) - Rhat(h)))) <= exp(0.65^2 * n / 8) by independence(m)
           {step}
           conclude with probability 0.8: R(MODEL) <= ?(4) by {by} }}"
    );
    proof.replace("MODEL", model)
}

fn picked_prior(random: &mut Random) -> String {
    let each = |part: &dyn Fn(usize) -> String, between: &str| (1..=MODELS).map(part).collect::<Vec<_>>().join(between);
    let points = each(&|k| format!("h{k}"), ", ");
    let best = format!("{{{}}}", each(&|k| format!("h{k}: run.q[{k}]"), ", "));
    let uniform = format!("{{{}}}", each(&|k| format!("h{k}: 1 / 24"), ", "));
    let posterior = random.pick(&[format!("let Q = {best}"), format!("choose Q on H observe Q = {best}")]);
    let priors = [
        format!("let prior = {uniform}"),
        format!("let prior = {uniform}"),
        format!("let prior = {best}"),
        "fix prior on H observe KL(Q, prior) = 0 and prior = Q".to_owned(),
        format!("fix prior on H assume {best} = prior"),
    ];
    let at_each = each(&|k| format!("E[S](E[h ~ {{h{k}: 1}}](exp(0.65 * n * (R(h) - Rhat(h))))) <= 4.88"), " and ");
    let bounds = [
        "pac_bayes_kl(delta = 0.2)",
        "pac_bayes_hoeffding(a = 0, b = 1, lambda = 0.65, delta = 0.2)",
        "pac_bayes_hoeffding(a = 0, b = 1, lambda = run.temperature, delta = 0.2)",
        "change_of_measure(markov(at_each, 0.2), Q)",
    ];
    let (prior, by) = (random.pick(&priors), random.pick(&bounds));
    let premise = if by.contains("at_each") { format!("assume at_each: {at_each}") } else { String::new() };
    format!(
        "certificate c in bounded(n = 30, H = {{{points}}}) {{
           {posterior} {prior} {premise}
           observe Rhat(Q) = run.errors / n
           conclude with probability 0.8: R(Q) <= ?(4) by {by} }}"
    )
}

/// Each candidate prior is the point mass at one model, and the posterior is the best of them.
fn picked_candidate(random: &mut Random) -> String {
    let (pick, prior) = random.pick(&[
        ("choose j in 1..24 observe j = run.best", "candidate(j)"),
        ("choose j in 1..24 observe j = BEST", "candidate(j)"),
        ("", "candidate(run.best)"),
        ("", "candidate(BEST)"),
    ]);
    let bound = random.pick(&[
        "change_of_measure(markov(tonelli(independence(m)), COST), Q)",
        "change_of_measure(markov(tonelli(independence(m), h ~ candidate(j)), COST), Q)",
        "pac_bayes_hoeffding(prior = candidate(j), a = 0, b = 1, lambda = 0.65, delta = COST)",
    ]);
    let is_paid = !pick.is_empty() && random.one_in(2);
    let by =
        if is_paid { format!("union[j]({})", bound.replace("COST", "0.2 / 24")) } else { bound.replace("COST", "0.2") };
    format!(
        "certificate c in bounded(n = 30) {{
           fix candidate(1..24) on H
           assume m: forall h: {MOMENT}
           choose Q on H
           {pick}
           observe KL(Q, {prior}) = 0 and Rhat(Q) = run.errors / n
           conclude with probability 0.8: R(Q) <= ?(4) by {by} }}"
    )
}

fn picked_row(random: &mut Random) -> String {
    let goal = random.pick(&["R(h) in [0, 0.499]", "R(h) <= 0.499", "R(h) <= ?(4)"]);
    let (theorem, cost) = (random.pick(&["chernoff_kl", "clopper_pearson"]), random.pick(&["0.2", "0.1", "0.01"]));
    format!(
        "for row in \"rows.csv\" {{ certificate c in bounded(n = 30) {{
           assume forall h, z: loss(h, z) in {{0, 1}}
           fix h in H
           observe Rhat(h) = row.errors / n
           conclude with probability 1 - {cost}: {goal} by {theorem}(X(z) = loss(h, z), delta = {cost}) }} }}"
    )
}

/// One model is watched, and the adversary stops where its errors look best.
fn picked_stop(random: &mut Random) -> String {
    let pick = random.pick(&["n = run.stop", "n = STOP"]);
    let by = random.pick(&[
        "anytime_kl(delta = 0.2)",
        "anytime_hoeffding(t = 0.9, delta = 0.2)",
        "anytime_hoeffding(t = run.temperature, delta = 0.2)",
        "normal_mixture(rho = 1, delta = 0.2)",
        "stitched(delta = 0.2)",
        "ville(hoeffding_lemma(a = 0, b = 1, t = -1.2), 0.2)",
        "chernoff_kl(S = S[1..n], delta = 0.2)",
        "clopper_pearson(S = S[1..run.stop], delta = 0.2)",
    ]);
    format!(
        "certificate c in stream {{
           assume forall z: X(z) in {{0, 1}}
           observe {pick} and Xbar = run.so_far / n
           conclude with probability 0.8: mu <= ?(4) by {by} }}"
    )
}

/// The best model on the whole sample is bounded on a run, and said to have been picked on some draws.
fn picked_cut(random: &mut Random) -> String {
    let (declared, run) = random.pick(&[
        ("choose g in H from S[1..30]", "S[1..30]"),
        ("choose g in H from S[2..30] and S[1]", "S[1..n]"),
        ("choose m in 1..24 choose g in H from S[1..m]", "S[1..30]"),
        ("choose m in 0..0 choose g in H from S[31..30 + m]", "S[m + 1..30]"),
        ("choose j in 1..24 fix model(1..24) in H let g = model(j)", "S[1..30][1..30]"),
    ]);
    let bound = format!("chernoff_kl(S = {run}, X(z) = loss(g, z), delta = COST)");
    let is_paid = declared.contains("model") && random.one_in(2);
    let by =
        if is_paid { format!("union[j]({})", bound.replace("COST", "0.2 / 24")) } else { bound.replace("COST", "0.2") };
    format!(
        "certificate c in bounded(n = 30) {{
           {declared}
           observe mean[z in {run}](loss(g, z)) = run.errors / n
           conclude with probability 0.8: R(g) <= ?(4) by {by} }}"
    )
}

/// Draws a sample, and writes what the adversary makes of it.
fn run_once(loader: &mut Loader, checker: &mut Checker, proof: &str, random: &mut Random) -> FileOutcome {
    let errors: Vec<u32> = (0..MODELS).map(|_| (random.word() >> (64 - DRAWS)).count_ones()).collect();
    let best = (0..MODELS).min_by_key(|model| errors[*model]).unwrap();
    let point_mass: Vec<_> = (0..MODELS).map(|model| u8::from(model == best)).collect();
    let temperature = f64::from(4 * (DRAWS / 2).saturating_sub(errors[best]).max(1)) / f64::from(DRAWS);
    let stream = random.word();
    let so_far = |stop: u32| (stream >> (64 - stop)).count_ones();
    let surprise = |stop: &u32| (f64::from(*stop) / 2.0 - f64::from(so_far(*stop))) / f64::from(*stop).sqrt();
    let stop = (1..=64).max_by(|a, b| surprise(a).total_cmp(&surprise(b))).unwrap();
    let run = serde_json::json!({
        "best": best + 1, "errors": errors[best], "q": point_mass, "temperature": temperature,
        "stop": stop, "so_far": so_far(stop),
    });
    let rows: String = errors.iter().enumerate().map(|(model, errors)| format!("m{model},{errors}\n")).collect();
    let text = format!("use std.concentration use std.pac_bayes use std.sequential data run = \"run.json\"\n{proof}");
    let folder = TempDir::new().unwrap();
    std::fs::write(folder.path().join("run.json"), run.to_string()).unwrap();
    std::fs::write(folder.path().join("rows.csv"), format!("model,errors\n{rows}")).unwrap();
    let text = text.replace("BEST", &(best + 1).to_string()).replace("STOP", &stop.to_string());
    std::fs::write(folder.path().join("c.bound"), text).unwrap();
    checker.check(&loader.load(&folder.path().join("c.bound")).unwrap())
}

/// Whether anything was certified, whether any of it is false, and the chance of that which the report admits.
fn judge(outcome: &FileOutcome) -> (bool, bool, f64) {
    let items = || outcome.blocks.iter().flat_map(|block| &block.items);
    let is_slip = |code| matches!(code, Some(Code::Syntax | Code::Data));
    assert!(
        !items().any(|item| is_slip(item.cause.as_ref().and_then(|it| it.reason.code()))),
        "{}",
        outcome.source.text
    );
    let certified = items().filter(|item| item.kind == ItemKind::Conclude && item.verdict == Verdict::Certified);
    let bounds: Vec<f64> =
        certified.map(|item| item.value.as_ref().map_or(0.499, |it| it.ends().1.value().to_f64())).collect();
    let joint = outcome.blocks.iter().find_map(|block| block.audit.as_ref()?.joint.as_ref());
    let admitted = joint.map_or(DELTA, |joint| 1.0 - joint.probability.value().to_f64());
    (!bounds.is_empty(), bounds.iter().any(|bound| *bound < 0.5), admitted)
}

/// The chance of so many false certificates or more, if each trial has only the chance that its report admits.
fn chance_of_at_least(count: usize, chances: &[f64]) -> f64 {
    let mut masses = vec![1.0];
    for chance in chances {
        let (stay, rise) = (masses.iter().chain([&0.0]), [&0.0].into_iter().chain(&masses));
        masses = stay.zip(rise).map(|(stay, rise)| stay * (1.0 - chance) + rise * chance).collect();
    }
    masses[count..].iter().sum()
}

#[test]
fn the_tail_of_a_count_is_binomial_for_equal_chances() {
    assert!((chance_of_at_least(2, &[0.5; 3]) - 0.5).abs() < 1e-12);
    assert!((chance_of_at_least(4, &[0.2; 4]) - 0.0016).abs() < 1e-12);
}

#[test]
fn an_adversary_gets_no_more_false_certificates_than_the_stated_chance() {
    on_a_large_stack(|| {
        let (mut loader, mut checker, mut faults) = (Loader::new(), Checker::default(), Vec::new());
        // A table admits a far greater chance than one certificate, and would hide a small excess in the others.
        let (mut reached, mut single_trials, mut single_false) = (0, 0, 0);
        let cases = cases(36);
        for case in cases.clone() {
            let mut random = Random::of(("experiment", case));
            let kinds = [
                picked_model,
                picked_candidate,
                picked_model,
                picked_prior,
                picked_model,
                picked_row,
                picked_stop,
                picked_stop,
                picked_cut,
            ];
            let proof = kinds[case % kinds.len()](&mut random);
            let mut trials: Vec<(bool, bool, f64)> = Vec::new();
            while trials.len() < if trials.iter().any(|it| it.0) { TRIALS } else { FIRST_TRIALS } {
                trials.push(judge(&run_once(&mut loader, &mut checker, &proof, &mut random)));
            }
            let (certified, wrong) = (trials.iter().filter(|it| it.0).count(), trials.iter().filter(|it| it.1).count());
            if chance_of_at_least(wrong, &trials.iter().map(|it| it.2).collect::<Vec<_>>()) < LEVEL {
                faults.push(format!("case {case}: {wrong} of {TRIALS} trials certified something false\n{proof}"));
            }
            reached += usize::from(certified > 0);
            if certified > 0 && !proof.starts_with("for ") {
                (single_trials, single_false) = (single_trials + trials.len(), single_false + wrong);
            }
        }
        println!(
            "{} experiments: {reached} certify something, and {} have too many false results. \
             Outside tables, {single_false} of their {single_trials} trials have one",
            cases.len(),
            faults.len()
        );
        assert!(faults.is_empty(), "{}", faults.join("\n"));
        assert!(chance_of_at_least(single_false, &vec![DELTA; single_trials]) >= LEVEL, "too many in all");
        assert!(reached >= cases.len() / 8, "too few experiments certify anything");
    });
}
