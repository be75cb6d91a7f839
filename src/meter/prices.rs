//! What each kind of work costs.

pub enum Task {
    /// Steps of the search. The terms and numbers that they make are charged apart.
    Steps(usize),
    /// Looking at, or building, so many nodes of a term.
    Nodes(u32),
    /// One term of a sum, by its nodes. They are charged too, but a long term also falls out of the processor's cache.
    Summand(u32),
    /// Putting so many monomials into a polynomial.
    Monomials(usize),
    /// Writing so many entries of a matrix.
    Entries(usize),
    /// Steps of a rough evaluation in floats.
    Floats(usize),
    /// Each with its precision.
    Arithmetic(u32),
    Elementary(u32),
    Special(u32),
    /// Converting a rational of so many bits.
    LongNumber(u64),
    /// Of two integers, by their bits. It is the slow part of arithmetic on long rationals.
    CommonDivisor(u64, u64),
    /// One term of a binomial tail.
    TailTerm(u32),
}

impl Task {
    pub(super) fn price(self) -> u64 {
        let words = |bits: u32| u64::from(bits.div_ceil(u64::BITS));
        let series = |bits: u32| words(bits) + words(bits).pow(2) / 128;
        match self {
            Task::Steps(count) => 100 * count as u64,
            Task::Nodes(count) => 250 * u64::from(count),
            Task::Summand(nodes) => 400 * u64::from(nodes.saturating_sub(1_000)),
            Task::Monomials(count) => 200 * count as u64,
            Task::Entries(count) => 100 * count as u64,
            Task::Floats(count) => 10 * count as u64,
            Task::Arithmetic(bits) => 100 + words(bits).pow(2) / 2,
            Task::Elementary(bits) => 1_000 * series(bits),
            Task::Special(bits) => 10_000 * series(bits),
            Task::LongNumber(bits) => 2 * bits,
            Task::CommonDivisor(a, b) => 500 + a.max(b) / 2 + 3 * a.min(b) + a.min(b).pow(2) / 8_000,
            Task::TailTerm(bits) => 40 * (words(bits) + 2),
        }
    }
}
