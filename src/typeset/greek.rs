//! The Greek letters that TeX has and that look like no Latin one.

/// Each with its name, which is also its TeX command.
#[rustfmt::skip]
const LETTERS: [(char, &str); 36] = [
    ('α', "alpha"), ('β', "beta"), ('γ', "gamma"), ('δ', "delta"), ('ϵ', "epsilon"), ('ε', "varepsilon"),
    ('ζ', "zeta"), ('η', "eta"), ('θ', "theta"), ('ι', "iota"), ('κ', "kappa"), ('λ', "lambda"), ('μ', "mu"),
    ('ν', "nu"), ('ξ', "xi"), ('π', "pi"), ('ρ', "rho"), ('σ', "sigma"), ('τ', "tau"), ('ϕ', "phi"), ('φ', "varphi"),
    ('χ', "chi"), ('ψ', "psi"), ('ω', "omega"), ('Γ', "Gamma"), ('Δ', "Delta"), ('Θ', "Theta"), ('Λ', "Lambda"),
    ('Ξ', "Xi"), ('Π', "Pi"), ('Σ', "Sigma"), ('Φ', "Phi"), ('Ψ', "Psi"), ('Ω', "Omega"), ('ϑ', "vartheta"),
    ('ℓ', "ell"),
];

pub fn letter(name: &str) -> Option<char> {
    LETTERS.iter().find(|(_, command)| *command == name).map(|(letter, _)| *letter)
}

pub fn command(letter: char) -> Option<&'static str> {
    LETTERS.iter().find(|(command, _)| *command == letter).map(|(_, name)| *name)
}
