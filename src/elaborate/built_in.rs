//! The names of the built-in functions.

use crate::kernel::Op;

#[derive(Clone, Copy)]
pub(super) enum BuiltIn {
    /// An operation on this many numbers.
    Plain(Op, usize),
    Extreme(Op),
    Round(Op),
    Nearest,
    Sorted,
    LogBase(i64),
    Sqrt,
    RelativeEntropy,
    Empirical,
    Length,
    Normal,
    Replace,
    Splice,
}

pub(super) const BUILT_IN: &[(&str, BuiltIn)] = {
    use BuiltIn::*;
    &[
        ("exp", Plain(Op::Exp, 1)),
        ("log", Plain(Op::Log, 1)),
        ("ln", Plain(Op::Log, 1)),
        ("log2", LogBase(2)),
        ("log10", LogBase(10)),
        ("sqrt", Sqrt),
        ("abs", Plain(Op::Abs, 1)),
        ("min", Extreme(Op::Min)),
        ("max", Extreme(Op::Max)),
        ("floor", Plain(Op::Floor, 1)),
        ("ceil", Plain(Op::Ceil, 1)),
        ("sinh", Plain(Op::Sinh, 1)),
        ("cosh", Plain(Op::Cosh, 1)),
        ("tanh", Plain(Op::Tanh, 1)),
        ("factorial", Plain(Op::Factorial, 1)),
        ("binomial", Plain(Op::Binomial, 2)),
        ("kl", Plain(Op::Kl, 2)),
        ("kl_upper", Plain(Op::KlUpper, 2)),
        ("kl_lower", Plain(Op::KlLower, 2)),
        ("binom_cdf", Plain(Op::BinomCdf, 3)),
        ("binom_upper", Plain(Op::BinomUpper, 3)),
        ("binom_lower", Plain(Op::BinomLower, 3)),
        ("normal_cdf", Plain(Op::NormalCdf, 1)),
        ("normal_quantile", Plain(Op::NormalQuantile, 1)),
        ("round", Nearest),
        ("sorted", Sorted),
        ("up", Round(Op::Ceil)),
        ("down", Round(Op::Floor)),
        ("KL", RelativeEntropy),
        ("empirical", Empirical),
        ("len", Length),
        ("normal", Normal),
        ("replace", Replace),
        ("splice", Splice),
    ]
};

pub fn built_in_names() -> impl Iterator<Item = &'static str> {
    BUILT_IN.iter().map(|(name, _)| *name)
}

pub fn is_built_in(name: &str) -> bool {
    built_in_names().any(|known| known == name)
}
