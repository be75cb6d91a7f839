//! Tables of tactics, and trying their rows in order.

use crate::kernel::Fact;
use crate::prove::context::{Context, Limits};

/// One row of a table for goals of type `G`.
pub struct Row<G: 'static, R: 'static = Fact> {
    action: Action<G, R>,
    form: fn(&G) -> bool,
    condition: fn(&mut Context, &G, Limits) -> bool,
    limits: fn(Limits) -> Option<Limits>,
    allowance: Option<u64>,
    is_rationed: bool,
    is_last: bool,
}

enum Action<G: 'static, R: 'static> {
    Searching(fn(&mut Context, &G, Limits) -> Option<R>),
    Direct(fn(&mut Context, &G) -> Option<R>),
    Table(&'static [Row<G, R>]),
}

/// A tactic that passes the limits on to its sub-goals.
pub const fn search<G, R>(tactic: fn(&mut Context, &G, Limits) -> Option<R>) -> Row<G, R> {
    Row::new(Action::Searching(tactic))
}

/// A tactic that tries equally hard whatever the limits.
pub const fn direct<G, R>(tactic: fn(&mut Context, &G) -> Option<R>) -> Row<G, R> {
    Row::new(Action::Direct(tactic))
}

/// All the rows of another table.
pub const fn table<G, R>(rows: &'static [Row<G, R>]) -> Row<G, R> {
    Row::new(Action::Table(rows))
}

impl<G, R> Row<G, R> {
    const fn new(action: Action<G, R>) -> Row<G, R> {
        Row {
            action,
            form: |_| true,
            condition: |_, _, _| true,
            limits: Some,
            allowance: None,
            is_rationed: false,
            is_last: false,
        }
    }

    /// Only for goals of this form.
    pub const fn on(self, form: fn(&G) -> bool) -> Row<G, R> {
        Row { form, ..self }
    }

    /// Only if the condition holds. It sees the limits that the table was given.
    pub const fn when(self, condition: fn(&mut Context, &G, Limits) -> bool) -> Row<G, R> {
        Row { condition, ..self }
    }

    /// With other limits, and not at all if there are none.
    pub const fn limits(self, limits: fn(Limits) -> Option<Limits>) -> Row<G, R> {
        Row { limits, ..self }
    }

    /// For at most so many steps, times the effort.
    pub const fn within(self, allowance: u64) -> Row<G, R> {
        Row { allowance: Some(allowance), ..self }
    }

    /// From a ration that all such rows share, however often they are tried for one question.
    pub const fn rationed(self) -> Row<G, R> {
        Row { is_rationed: true, ..self }
    }

    /// If this row is tried, no later row of its table is.
    pub const fn last(self) -> Row<G, R> {
        Row { is_last: true, ..self }
    }

    fn run(&self, context: &mut Context, goal: &G, limits: Limits) -> Option<R> {
        let limits = (self.limits)(limits)?;
        let act = |context: &mut Context| match self.action {
            Action::Searching(tactic) => tactic(context, goal, limits),
            Action::Direct(tactic) => tactic(context, goal),
            Action::Table(rows) => first_success(context, rows, goal, limits),
        };
        match self.allowance {
            Some(allowance) => context.stage(allowance, act),
            None if self.is_rationed => context.rationed(act),
            None => act(context),
        }
    }
}

pub fn first_success<G, R>(context: &mut Context, rows: &[Row<G, R>], goal: &G, limits: Limits) -> Option<R> {
    for row in rows {
        if (row.form)(goal) && (row.condition)(context, goal, limits) {
            let result = row.run(context, goal, limits);
            if result.is_some() || row.is_last {
                return result;
            }
        }
    }
    None
}
