//! Algebraic claims in SMT-LIB. The script asks for a counterexample.

use surebound::syntax::{BinaryOp, Expr, ExprKind};

use super::{Claim, symbol};

struct Writer<'a> {
    claim: &'a Claim<'a>,
    lines: Vec<String>,
    /// The arguments of the square roots so far. Each root is a variable.
    radicands: Vec<String>,
}

/// One script, or none if the claim is not algebraic.
pub fn scripts(claim: &Claim) -> Vec<String> {
    Writer { claim, lines: vec!["(set-logic QF_NRA)".into()], radicands: Vec::new() }.script().into_iter().collect()
}

pub fn verdict(output: &str) -> &'static str {
    match output.trim() {
        "unsat" => "certified",
        "sat" => "refuted",
        _ => "undecided",
    }
}

impl Writer<'_> {
    fn script(mut self) -> Option<String> {
        let claim = self.claim;
        let relation = |is_strict| if is_strict { "<" } else { "<=" };
        for variable in &claim.variables {
            let name = &variable.name;
            self.lines.push(format!("(declare-const {name} Real)"));
            for (end, is_low) in [(&variable.low, true), (&variable.high, false)] {
                let Some(end) = end else { continue };
                let value = self.term(&end.value)?;
                let (low, high) = if is_low { (&value, name) } else { (name, &value) };
                self.lines.push(format!("(assert ({} {low} {high}))", relation(!end.is_closed)));
            }
        }
        let (left, right) = (self.term(&claim.left)?, self.term(&claim.right)?);
        self.lines.push(format!("(assert (not ({} {left} {right})))\n(check-sat)\n", relation(claim.is_strict)));
        Some(self.lines.join("\n"))
    }

    fn term(&mut self, term: &Expr) -> Option<String> {
        Some(match &term.kind {
            ExprKind::Literal { digits, exponent: 0 } => format!("{digits}.0"),
            ExprKind::Name(name) if self.claim.variables.iter().any(|own| own.name == name.text) => name.text.clone(),
            ExprKind::Negate(operand) => format!("(- {})", self.term(operand)?),
            ExprKind::Binary(BinaryOp::Power, base, exponent) => {
                let count = self.claim.source(exponent).parse().ok()?;
                format!("(* 1.0 {})", vec![self.term(base)?; count].join(" "))
            }
            ExprKind::Binary(op, a, b) => format!("({} {} {})", symbol(*op), self.term(a)?, self.term(b)?),
            ExprKind::Call(name, arguments) if name.text == "sqrt" => self.root(&arguments.first()?.value)?,
            _ => return None,
        })
    }

    fn root(&mut self, radicand: &Expr) -> Option<String> {
        let radicand = self.term(radicand)?;
        let known = self.radicands.iter().position(|own| *own == radicand);
        let root = format!("root!{}", known.unwrap_or(self.radicands.len()));
        if known.is_none() {
            self.lines.push(format!("(declare-const {root} Real)"));
            self.lines.push(format!("(assert (and (>= {root} 0.0) (= (* {root} {root}) {radicand})))"));
            self.radicands.push(radicand);
        }
        Some(root)
    }
}
