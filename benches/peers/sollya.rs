//! Claims in one variable on a bounded range, as Sollya scripts. Each tries one rigorous way to the sign of `gap`.

use surebound::syntax::{Expr, ExprKind};

use super::{Claim, symbol};

/// Sollya bounds absolute values. If `abs(gap - top) <= top`, then `gap` is nonnegative, however `top` was guessed.
const CENTRE: &str = "top = 2^ceil(log2(1 + dirtyinfnorm(gap, span)));";
/// The narrowest piece, relative to the range. The default misses spikes, and gives up on wide ranges.
const FINE: &str = "diam = 1b-40!;";

/// The ways to try, or none if Sollya cannot state the claim.
pub fn scripts(claim: &Claim) -> Vec<String> {
    let Some(start) = definitions(claim) else { return Vec::new() };
    let (holds, fails, radius) = if claim.is_strict { (">", "<=", "top * (1 - 2^(-100))") } else { (">=", "<", "top") };
    // Enclosures are exact only at the ends of a piece, and the sides most often touch at 0.
    let on_each_piece = |if_unproved: String| {
        format!(
            "{CENTRE} pieces = [| span |]; if low < 0 && 0 < high then pieces = [| [low; 0], [0; high] |];
             proved = true; for piece in pieces do {{ {if_unproved} then proved = false; }};
             if proved then print(\"certified\");"
        )
    };
    let ways = [
        format!("if inf(evaluate(gap, span)) {holds} 0 then print(\"certified\");"),
        on_each_piece(format!("{FINE} if !checkinfnorm(gap - top, piece, {radius})")),
        on_each_piece(format!("if !(sup(infnorm(gap - top, piece)) <= {radius})")),
        // The derivative's sign, and the value at the lower end.
        format!(
            "slope = diff(gap); top = 2^ceil(log2(1 + dirtyinfnorm(slope, span)));
             if inf(evaluate(gap, [low; low])) {holds} 0 then
             if checkinfnorm(slope - top, span, top) then print(\"certified\");"
        ),
        // The places are guesses, and the value at each is enclosed.
        format!(
            "for at in ends @ dirtyfindzeros(diff(gap), span) do
               if at > low && at < high then if sup(evaluate(gap, [at; at])) {fails} 0 then print(\"refuted\");"
        ),
        // Here `top` is proved to bound the gap, so only a negative gap is further from it than 0 is.
        format!(
            "{FINE} inside = [ends[0]; ends[1]]; top = 2^ceil(log2(1 + sup(infnorm(gap, inside))));
             if inf(infnorm(gap - top, inside)) > top then print(\"refuted\");"
        ),
    ];
    ways.iter().map(|way| format!("{start}\n{way}\nquit;\n")).collect()
}

pub fn verdict(output: &str) -> &'static str {
    ["certified", "refuted"].into_iter().find(|word| output.lines().any(|line| line == *word)).unwrap_or("undecided")
}

/// Sollya rounds `span` outward, and has no open ends. `ends` are places just inside.
fn definitions(claim: &Claim) -> Option<String> {
    let [variable] = &claim.variables[..] else { return None };
    let (low, high) = (term(&variable.low.as_ref()?.value)?, term(&variable.high.as_ref()?.value)?);
    let (left, right) = (term(&claim.left)?, term(&claim.right)?);
    Some(format!(
        "dieonerrormode = on!; verbosity = 0!;
         gap = {right} - {left}; low = {low}; high = {high}; span = [low; high];
         ends = [| round(low + 2^(-100), 150, RU), round(high - 2^(-100), 150, RD) |];"
    ))
}

fn term(expression: &Expr) -> Option<String> {
    Some(match &expression.kind {
        ExprKind::Literal { digits, exponent: 0 } => digits.clone(),
        ExprKind::Name(name) if !["e", "pi"].contains(&&*name.text) => "_x_".into(),
        ExprKind::Negate(operand) => format!("(-{})", term(operand)?),
        ExprKind::Binary(op, a, b) => format!("({} {} {})", term(a)?, symbol(*op), term(b)?),
        ExprKind::Call(name, arguments) if ["exp", "log", "sqrt", "sinh", "cosh", "tanh"].contains(&&*name.text) => {
            format!("{}({})", name.text, term(&arguments.first()?.value)?)
        }
        _ => return None,
    })
}
