//! The texts that the binary carries for a newcomer: proofs to start from, and what each refusal means.
//!
//! An explanation's examples are its indented blocks. The tests check the one under "This fails:", and the one
//! under "This passes:", beside each file that is given under "With this in NAME:".

#[derive(Debug)]
pub struct Page {
    pub name: &'static str,
    pub summary: &'static str,
    pub text: &'static str,
}

macro_rules! pages {
    ($folder:literal, $extension:literal, $($name:literal: $summary:literal,)*) => {
        &[$(Page { name: $name, summary: $summary, text: include_str!(concat!($folder, "/", $name, ".", $extension)) }),*]
    };
}

pub const TEMPLATES: &[Page] = pages! { "templates", "bound",
    "evaluation": "An interval for a model's accuracy, from its per-example file",
    "compare": "By how much one model beats another on the same examples",
    "best-of": "The accuracy of the best of several models",
    "subgroups": "An interval for each group of examples",
    "any-range": "The mean of a loss with any known range",
    "forest": "The error rate of a weighted majority vote, from its trees' errors",
    "checkpoint": "The risk of a network with Gaussian weights, from its checkpoint",
    "pac-bayes-kl": "The risk of a posterior, from its KL and its empirical risk",
    "monte-carlo": "The same with a learned prior, and an empirical risk that is itself sampled",
    "test-set": "The error rate of one classifier, from its errors on held-out data",
    "monitor": "A rate that is watched as the results come in, and may be stopped at any time",
    "conformal": "The coverage of a threshold that is set on calibration scores",
    "bernstein": "The risk of a posterior whose loss has a small, known variance",
    "table": "An audit of each row of a CSV file of reported bounds",
    "derivation": "A bound of your own, proved step by step and then applied",
};

pub const EXPLANATIONS: &[Page] = pages! { "explanations", "txt",
    "syntax": "The text cannot be parsed",
    "name": "A name is undeclared, declared twice, or ambiguous",
    "sort": "A value is of the wrong kind, or a call has the wrong number of arguments",
    "misuse": "An item is out of place, or a rule was given a fact of the wrong form",
    "import": "A used file is missing, has an error, or closes a cycle",
    "data": "A data file cannot be read, or a part of it is missing or is no number",
    "undefined": "A term was not shown to be defined and finite",
    "empty-range": "A claim ranges over nothing",
    "depends-on-sample": "Something that must be settled before a sample may depend on it",
    "not-observable": "An observation depends on a population",
    "unmet-assumption": "A condition of a cited rule or theorem was not shown",
    "probability-budget": "The events cost more than the stated probability allows",
    "contradictory-assumptions": "The hypotheses cannot all hold",
    "limit": "The input is beyond a size limit",
    "refuted": "The checker has a proof of the opposite",
    "undecided": "The search found neither a proof nor a refutation",
    "blocked": "The item rests on another that failed",
    "assumed": "The item is an axiom, or rests on one",
};

/// The name of the data file that a template reads, and a sample of it.
pub fn sample_data(template: &Page) -> Option<(&'static str, &'static [u8])> {
    macro_rules! samples {
        ($($name:literal),*) => { [$(($name, &include_bytes!(concat!("templates/", $name))[..])),*] };
    }
    let samples = samples!["runs.csv", "evals.jsonl", "forest.json", "model.safetensors"];
    samples.into_iter().find(|(name, _)| template.text.contains(&format!("\"{name}\"")))
}

pub fn list(pages: &[Page]) -> String {
    let width = pages.iter().map(|page| page.name.len()).max().unwrap_or(0);
    pages.iter().map(|page| format!("{:width$}  {}\n", page.name, page.summary)).collect()
}
