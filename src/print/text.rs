//! The plain text of a formula.

use std::fmt::{Display, Formatter, Result};

use super::formula::{Binding, End, Formula, Operator, Range, Relation};

/// Items with a separator between each two.
struct Separated<'a, Item>(&'a [Item], &'static str);

impl<Item: Display> Display for Separated<'_, Item> {
    fn fmt(&self, out: &mut Formatter<'_>) -> Result {
        let Separated(items, separator) = self;
        let mut numbered = items.iter().enumerate();
        numbered.try_for_each(|(position, item)| write!(out, "{}{item}", if position == 0 { "" } else { separator }))
    }
}

fn pairs(pairs: &[(impl Display, Formula)], sign: &str) -> String {
    pairs.iter().map(|(key, value)| format!("{key}{sign}{value}")).collect::<Vec<_>>().join(", ")
}

impl Display for Formula {
    fn fmt(&self, out: &mut Formatter<'_>) -> Result {
        match self {
            Formula::Number(decimal) => decimal.fmt(out),
            Formula::Name(text) | Formula::Written(text) | Formula::Verbatim(text) => out.write_str(text),
            Formula::Cut { whole, length } => {
                write!(out, "{} ...", whole.to_string().chars().take(*length).collect::<String>().trim_end())
            }
            Formula::Bracketed(inner) => write!(out, "({inner})"),
            Formula::Negated(inner) => write!(out, "-{inner}"),
            Formula::Sum(first, rest) | Formula::Product(first, rest) => {
                first.fmt(out)?;
                rest.iter().try_for_each(|(operator, operand)| write!(out, "{}{operand}", operator.spaced()))
            }
            Formula::Power(base, exponent) => write!(out, "{base}^{exponent}"),
            Formula::Call(name, arguments) => write!(out, "{name}({})", Separated(arguments, ", ")),
            Formula::Law(name, parameters) => write!(out, "{name}({})", pairs(parameters, " = ")),
            Formula::Part(whole, index) => write!(out, "{whole}[{index}]"),
            Formula::Cell(whole, indices) => write!(out, "{whole}[{}]", Separated(indices, ", ")),
            Formula::Run(whole, first, last) => write!(out, "{whole}[{first}..{last}]"),
            Formula::Pair(parts) => write!(out, "({})", Separated(parts, ", ")),
            Formula::Set(members) => write!(out, "{{{}}}", Separated(members, ", ")),
            Formula::Masses(masses) => write!(out, "{{{}}}", pairs(masses, ": ")),
            Formula::Indicator(condition) => write!(out, "indicator({condition})"),
            Formula::Binder(head, binding, body) => write!(out, "{head}[{binding}]({body})"),
            Formula::Chain(first, links) => {
                first.fmt(out)?;
                links.iter().try_for_each(|(relation, side)| write!(out, " {relation} {side}"))
            }
            Formula::In(member, range) => write!(out, "{member} in {range}"),
            Formula::Not(denied) => write!(out, "not {denied}"),
            Formula::And(parts) => Separated(parts, " and ").fmt(out),
            Formula::Or(cases) => Separated(cases, " or ").fmt(out),
            Formula::Implies(condition, consequence) => write!(out, "{condition} implies {consequence}"),
            Formula::Forall { bindings, guard, body } => {
                write!(out, "forall {}", Separated(bindings, ", "))?;
                guard.iter().try_for_each(|guard| write!(out, " where {guard}"))?;
                write!(out, ": {body}")
            }
        }
    }
}

impl Operator {
    fn spaced(self) -> &'static str {
        match self {
            Operator::Plus => " + ",
            Operator::Minus => " - ",
            Operator::Times => " * ",
            Operator::Divide => " / ",
            Operator::Ratio => "/",
        }
    }
}

impl Display for Relation {
    fn fmt(&self, out: &mut Formatter<'_>) -> Result {
        out.write_str(match self {
            Relation::Less => "<",
            Relation::AtMost => "<=",
            Relation::Equal => "=",
            Relation::NotEqual => "!=",
            Relation::AtLeast => ">=",
            Relation::Greater => ">",
            Relation::Drawn => "~",
        })
    }
}

impl Display for Binding {
    fn fmt(&self, out: &mut Formatter<'_>) -> Result {
        match self {
            Binding::Bare(name) => out.write_str(name),
            Binding::Related(name, relation, value) => write!(out, "{name} {relation} {value}"),
            Binding::In(name, range) => write!(out, "{name} in {range}"),
        }
    }
}

impl Display for Range {
    fn fmt(&self, out: &mut Formatter<'_>) -> Result {
        match self {
            Range::Integers(first, Some(last)) => write!(out, "{first}..{last}"),
            Range::Integers(first, None) => write!(out, "{first}.."),
            Range::Reals(low, high) => {
                match low {
                    Some(End { value, is_closed }) => write!(out, "{}{value}, ", if *is_closed { '[' } else { '(' })?,
                    None => out.write_str("(-inf, ")?,
                }
                match high {
                    Some(End { value, is_closed }) => write!(out, "{value}{}", if *is_closed { ']' } else { ')' }),
                    None => out.write_str("inf)"),
                }
            }
            Range::Of(set) => set.fmt(out),
        }
    }
}
