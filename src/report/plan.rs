//! A forecast in words.

use super::escape::escaped;
use crate::forecast::{Best, Forecast, Least, Trial};

pub fn plan(forecasts: &[Forecast], name: &str) -> String {
    let name = escaped(name);
    let text: String = forecasts.iter().map(|forecast| one(forecast, &name) + "\n").collect();
    text + "This is a plan, and no certificate. Each line takes the observations as they are typed.\n\
            A value that is picked with it after the data must be paid for, as by `union[j in 1..20](...)`.\n"
}

fn bound(trial: &Trial) -> String {
    trial.bound.as_ref().map_or("none".to_owned(), ToString::to_string)
}

fn one(Forecast { certificate, conclusion, moving, typed, rows, best, least }: &Forecast, name: &str) -> String {
    let mut lines = vec![[name.to_owned(), "bound".to_owned(), String::new()]];
    lines.extend(rows.iter().map(|(value, trial, is_certified)| {
        let remarks = [
            (value == typed).then(|| "as typed".to_owned()),
            is_certified
                .filter(|_| trial.bound.is_some())
                .map(|is| if is { "enough" } else { "not enough" }.to_owned()),
            trial.failure.as_ref().map(|failure| escaped(&failure.message)),
        ];
        [value.to_short_string(), bound(trial), remarks.into_iter().flatten().collect::<Vec<_>>().join(", ")]
    }));
    let [first, second] = [0, 1].map(|at| lines.iter().map(|line| line[at].chars().count()).max().unwrap_or(0));
    let mut text = format!("plan for certificate {}: {}\n", escaped(certificate), escaped(conclusion));
    text.extend(lines.iter().map(|[value, bound, remark]| {
        format!("  {value:>first$}  {bound:second$}  {remark}").trim_end().to_owned() + "\n"
    }));
    text.extend(best.as_ref().map(|best| match best {
        Best::At(value, trial) => {
            format!("  best: {name} = {}, with the bound {}\n", value.to_short_string(), bound(trial))
        }
        Best::Beyond { is_larger } => {
            format!("  best: the bound keeps improving as {name} {}\n", if *is_larger { "grows" } else { "falls" })
        }
        Best::Any => format!("  best: {name} does not change the bound\n"),
    }));
    text.extend(least.as_ref().map(|least| match *least {
        Least::Size { size, spacing, jumps } => {
            let mut line = format!("  least: n = {size} is enough for the conclusion");
            line.extend(
                (spacing > 1)
                    .then(|| format!("; only multiples of {spacing} fit the observations, unless a rate has `~=`")),
            );
            line + if jumps { "; counts are whole, so some larger sizes may not be\n" } else { "\n" }
        }
        Least::NoneUpTo(size) => format!("  least: no round size up to {size} is enough for the conclusion\n"),
        Least::NoTarget => "  least: write the bound that you need in place of `?`, to find the least n\n".to_owned(),
    }));
    text.extend(moving.iter().map(|observation| {
        let observation = escaped(observation);
        format!(
            "  caution: `{observation}` keeps its count as {name} changes; to keep the rate, write that with `~=`\n"
        )
    }));
    text
}
