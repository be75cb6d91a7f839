(* Check this file with coqc and Coq Interval. It compiles only if Coq proves every theorem.
   Abbreviations are unfolded, and exact arithmetic on literals is already done, so Coq does not check those steps.
   Coq's functions are total, so each theorem also says that its arguments lie in their domains. *)
From Coq Require Import Reals Lra.
From Flocq Require Import Raux.
From Interval Require Import Tactic.
Open Scope R_scope.

Definition least (a b : R) := (a + b - Rabs (a - b)) / 2.
Definition greatest (a b : R) := (a + b + Rabs (a - b)) / 2.
Definition kl (q p : R) := q * ln (q / p) + (1 - q) * ln ((1 - q) / (1 - p)).

Ltac enclose bits :=
  unfold least, greatest, kl, tanh, sinh, cosh;
  first [ lra | interval with (i_prec bits) | interval with (i_prec 4096) ].

(* Proves that a rounded term is this integer, and puts the integer in its place. *)
Ltac settle rounded whole bits := replace rounded with whole by (apply Rle_antisym; enclose bits).

Ltac confirm bits :=
  lazymatch goal with
  | |- _ /\ _ => split; confirm bits
  | |- _ \/ _ => first [ left; confirm bits | right; confirm bits ]
  | |- _ => enclose bits
  end.
