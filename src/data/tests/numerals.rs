use proptest::prelude::*;

use crate::data::numeral::{Fault, read};
use crate::number::Rational;

#[test]
fn a_numeral_gives_its_exact_value_and_its_last_digit() {
    for (text, value, last_digit) in [
        ("0.19860", "0.1986", -5),
        ("3.5%", "0.035", -3),
        (" 3,5 % ", "0.035", -3),
        ("2.5e-2", "0.025", -3),
        ("2,500E+03", "2500", 0),
        ("1e3", "1000", 3),
        ("−.5", "-0.5", -1),
        ("+5.", "5", 0),
        ("-0.0", "0", -1),
        ("0,123", "0.123", -3),
        ("1234,567", "1234.567", -3),
        ("1,234,567", "1234567", 0),
        ("1.234,5", "1234.5", -1),
        ("1,234.5", "1234.5", -1),
        ("10\u{202f}000", "10000", 0),
        ("1'234.567", "1234.567", -3),
        ("[1.157]", "1.157", -3),
        ("tensor(0.1570)", "0.157", -4),
        ("tensor([[0.157]], device='cuda:0', grad_fn=<MulBackward0>)", "0.157", -3),
        ("tf.Tensor([0.157], shape=(1,), dtype=float32)", "0.157", -3),
        ("np.float64(1e-05)", "0.00001", -5),
        ("0.1000000000000000000000000000001", "0.1000000000000000000000000000001", -31),
    ] {
        let number = read(text, |_| None).unwrap_or_else(|fault| panic!("{text}: {fault:?}"));
        assert_eq!((number.value.to_short_string().as_str(), number.last_digit), (value, Some(last_digit)), "{text}");
    }
}

#[test]
fn what_only_resembles_a_number_is_refused() {
    let texts = "|-|.|%|e5|1e|1e+|--1|NaN|inf|1/3|(5)|<0.01|1.2.3|12.03.2024|1,23,456|1 2|1,234 567|,5|5,|0x10|5k|$5|１|\
        0.1±0.02|[1,5]|[1 234]|[]|tensor([1, 2])|tensor(1,5)|log(2)|tensor(1, a=b) + tensor(2, a=b)";
    for text in texts.split('|') {
        assert_eq!(read(text, Some), Err(Fault::NoNumber), "{text}");
    }
}

#[test]
fn a_mark_before_three_digits_needs_settling() {
    for text in ["1,234", "-10.000", "999,999%"] {
        assert_eq!(read(text, |_| None), Err(Fault::Ambiguous), "{text}");
    }
}

#[test]
fn a_huge_numeral_is_past_the_limit() {
    for text in ["1e1001", "0e-99999999999999999999", &"1".repeat(2001)] {
        assert_eq!(read(text, Some), Err(Fault::TooLarge));
    }
}

proptest! {
    #[test]
    fn a_plain_numeral_is_read_as_it_is_with_a_space_before_it(text in "[0-9]{1,4}(\\.[0-9]{0,4})?") {
        prop_assert_eq!(read(&text, |_| None), read(&format!(" {text}"), |_| None));
    }

    #[test]
    fn the_machine_integer_path_agrees_with_long_arithmetic(whole in "[0-9]{1,12}", fraction in "[0-9]{1,20}", exponent in -9..9_i64) {
        let number = read(&format!("{whole}.{fraction}e{exponent}"), |_| None).unwrap();
        let last_digit = exponent - fraction.len() as i64;
        prop_assert_eq!(Some(number.value), Rational::from_decimal(&(whole + &fraction), last_digit));
    }
}
