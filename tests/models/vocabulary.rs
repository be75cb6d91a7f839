//! The few spaces and variables that random terms are made of. Being few, they often clash.

use std::sync::Arc;

use surebound::kernel::{Op, Sort, Space, Stored, Term, Variable};
use surebound::number::{Array, Storage};

use crate::oracle::{ARRAYS, MATRIX_WIDTH};

pub struct Vocabulary {
    pub opaque: Space,
    pub listed: Space,
    /// Two independent samples from the opaque space, each with the law that it is usually said to have.
    pub samples: [(Variable, Term); 2],
    /// Values and functions that depend on no sample.
    pub fixed: Vec<Variable>,
    pub chosen: Vec<Variable>,
    pub arrays: Vec<Stored>,
}

impl Vocabulary {
    pub fn new(listed_points: usize) -> Vocabulary {
        Vocabulary::over(Space::new("Z", Vec::new()), listed_points)
    }

    pub fn over(opaque: Space, listed_points: usize) -> Vocabulary {
        let listed = Space::new("H", (1..=listed_points).map(|index| format!("h{index}")).collect());
        let [z, h] = [&opaque, &listed].map(|space| Sort::Point(space.clone()));
        let [on_z, on_h] = [&opaque, &listed].map(|space| Sort::Distribution(space.clone()));
        let number = Sort::Number;
        let declare = |names: &[&str], parameters: &[&Sort], sort: &Sort, sources: &[&Variable]| -> Vec<Variable> {
            let sources: Vec<_> = sources.iter().copied().cloned().collect();
            let parameters: Vec<_> = parameters.iter().copied().cloned().collect();
            names.iter().map(|name| Variable::declare(name, parameters.clone(), sort.clone(), &sources)).collect()
        };
        let (n, populations) = (Variable::new("n", Sort::Number), declare(&["P", "R"], &[], &on_z, &[]));
        let [s, t] = ["S", "T"].map(|name| Variable::sample(name, opaque.clone(), &[]));
        let laws = [Term::from(&populations[0]).with(Op::Draws, &n), Term::from(&populations[1]).with(Op::Draws, 2)];
        let fixed = [
            declare(&["x", "y"], &[], &number, &[]),
            vec![n],
            populations,
            declare(&["z", "w"], &[], &z, &[]),
            declare(&["h", "g"], &[], &h, &[]),
            declare(&["prior", "Q"], &[], &on_h, &[]),
            declare(&["s"], &[], &Sort::Sample(opaque.clone()), &[]),
            declare(&["f"], &[&z], &number, &[]),
            declare(&["u"], &[&h], &number, &[]),
            declare(&["loss"], &[&h, &z], &number, &[]),
            declare(&["partial"], &[&number], &number, &[]),
        ];
        let chosen = [
            declare(&["xS"], &[], &number, &[&s]),
            declare(&["xT"], &[], &number, &[&t]),
            declare(&["zS"], &[], &z, &[&s]),
            declare(&["hS"], &[], &h, &[&s]),
            declare(&["hST"], &[], &h, &[&s, &t]),
            declare(&["QS"], &[], &on_h, &[&s]),
            declare(&["fS"], &[&z], &number, &[&s]),
        ];
        let array = |(name, quarters): (&str, &[i64])| {
            let entries = quarters.iter().map(|quarters| *quarters as f64 / 4.0).collect();
            let axes = [quarters.len() / MATRIX_WIDTH, MATRIX_WIDTH].map(|length| length as i64);
            Stored::with_axes(name, Arc::new(Array::new(Storage::F64(entries)).unwrap()), axes.into())
        };
        let [law_of_s, law_of_t] = laws;
        Vocabulary {
            opaque,
            listed,
            samples: [(s, law_of_s), (t, law_of_t)],
            fixed: fixed.concat(),
            chosen: chosen.concat(),
            arrays: ARRAYS.map(array).into(),
        }
    }

    pub fn named(&self, name: &str) -> Variable {
        self.fixed.iter().chain(&self.chosen).find(|variable| variable.name() == name).unwrap().clone()
    }
}
