//! Tensors that a pattern joins, in one file and in shards.

use half::bf16;
use safetensors::Dtype;
use safetensors::tensor::TensorView;

use crate::check_beside;

type Tensor<'a> = (&'a str, &'a [usize], &'a [f32]);

fn safetensors(tensors: &[Tensor]) -> Vec<u8> {
    let bytes = |values: &[f32]| values.iter().flat_map(|value| bf16::from_f32(*value).to_le_bytes()).collect();
    let stored: Vec<Vec<u8>> = tensors.iter().map(|(.., values)| bytes(values)).collect();
    let views = tensors.iter().zip(&stored);
    let views =
        views.map(|((name, shape, _), bytes)| (name, TensorView::new(Dtype::BF16, shape.to_vec(), bytes).unwrap()));
    safetensors::serialize(views, None).unwrap()
}

#[track_caller]
fn assert_says(files: &[(&str, Vec<u8>)], proof: &str, code: i32, text: &str) {
    let output = check_beside(files, proof);
    assert!(output.code == code && output.stdout.contains(text), "{}", output.stdout);
}

const B: Tensor = ("b.mu", &[1, 2], &[3.0, 4.0]);
const A: Tensor = ("a.mu", &[2], &[1.0, 2.0]);

#[test]
fn tensors_are_joined_in_the_order_of_the_matched_text() {
    let files = [("w.safetensors", safetensors(&[B, A, ("a.rho", &[1], &[9.0])]))];
    let proof = "data w = \"w.safetensors\"\nclaim len(w[\"*.mu\"]) = 4 and forall i in 1..4: w[\"*.mu\"][i] = i";
    assert_says(&files, proof, 0, "1 certified");
    assert_says(&files, &proof.replace("*.mu", "*.sd"), 1, "no name in w.safetensors matches");
}

#[test]
fn tensors_that_are_paired_match_in_name_and_shape() {
    let proof = "data w = \"w.safetensors\"\nclaim sum[i in 1..4](w[\"*.mu\"][i] * w[\"*.sd\"][i]) = 30";
    let beside = |name, shape| [("w.safetensors", safetensors(&[A, B, ("a.sd", A.1, A.2), (name, shape, B.2)]))];
    assert_says(&beside("b.sd", B.1), proof, 0, "1 certified");
    assert_says(&beside("b.sd", &[2, 1]), proof, 1, "do not correspond");
    assert_says(&beside("c.sd", B.1), proof, 1, "do not correspond");
}

#[test]
fn shards_are_read_as_their_index_lists_them() {
    let proof = "data w = \"w.safetensors.index.json\"\nclaim forall i in 1..4: w[\"*\"][i] = i";
    let with_index = |places: &str| {
        let index = format!("{{\"weight_map\": {{{places}}}}}").into_bytes();
        [
            ("w.safetensors.index.json", index),
            ("1.safetensors", safetensors(&[B])),
            ("2.safetensors", safetensors(&[A])),
        ]
    };
    assert_says(&with_index(r#""a.mu": "2.safetensors", "b.mu": "1.safetensors""#), proof, 0, "1 certified");
    assert_says(&with_index(r#""a.mu": "1.safetensors", "b.mu": "2.safetensors""#), proof, 1, "does not put there");
    assert_says(&with_index(r#""a.mu": "2.safetensors", "b.mu": "3.safetensors""#), proof, 1, "3.safetensors");
    assert_says(&with_index(r#""a.mu": "2.safetensors", "b.mu": "./1.safetensors""#), proof, 1, "beside it");
}

/// Past 2^19 entries, a function of a 16-bit float is looked up by its bits.
#[test]
fn a_long_sum_over_short_floats_agrees_with_plain_floats() {
    let values: Vec<f32> = (0..600_000).map(|at| bf16::from_f32((at % 977) as f32 / 100.0 - 6.0).to_f32()).collect();
    let total: f64 = values.iter().map(|rho| f64::from(*rho).exp().ln_1p().ln() * f64::from(*rho)).sum();
    let term = "sum[i in 1..len(w.rho)](log(log(1 + exp(w.rho[i]))) * w.rho[i])";
    let proof = format!("data w = \"w.safetensors\"\nclaim abs({term} - {total}) < 0.001");
    assert_says(&[("w.safetensors", safetensors(&[("rho", &[values.len()], &values)]))], &proof, 0, "1 certified");
}
