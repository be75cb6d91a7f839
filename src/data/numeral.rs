//! Numbers as programs and spreadsheets write them, read exactly.

use super::Problem;
use super::limits::{MAX_EXPONENT, MAX_NUMERAL_BYTES};
use super::problem::quoted;
use crate::number::{Rational, SHORT_PLACES};

/// What NumPy, PyTorch, JAX and TensorFlow print around one number.
const WRAPPERS: [&str; 5] = ["tensor", "array", "Array", "DeviceArray", "tf.Tensor"];
/// What stands between groups of three digits, besides the other decimal mark.
const SPACERS: [char; 7] = [' ', '\u{a0}', '\u{2009}', '\u{202f}', '\'', '’', '_'];
/// Digits that come to less than this are kept in an `i64`.
const SMALL_UNITS: u64 = 10_u64.pow(SHORT_PLACES);

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Number {
    pub value: Rational,
    /// The exponent of ten of the last digit written: -5 for `0.19860`, -3 for `3.5%`. `None` for a stored binary value.
    pub last_digit: Option<i64>,
}

/// What parts the whole from the fraction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    Point,
    Comma,
}

/// What a numeral shows of the decimal mark that its writer uses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Shows {
    Nothing,
    Decimal(Mark),
    /// As in `1,234`: this mark may be the decimal one, or may group thousands.
    Either(Mark),
}

/// Why a text gives no number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    NoNumber,
    Ambiguous,
    TooLarge,
}

/// A well-formed number, whose value may still depend on the decimal mark.
struct Numeral<'a> {
    is_negative: bool,
    /// Digits and the marks among them.
    mantissa: &'a str,
    exponent: i64,
    shows: Shows,
}

impl Mark {
    pub fn other(self) -> Mark {
        if self == Mark::Point { Mark::Comma } else { Mark::Point }
    }

    fn letter(self) -> char {
        if self == Mark::Point { '.' } else { ',' }
    }
}

/// Reads `text`. For the likes of `1,234`, `settle` is given the mark seen, and answers with the decimal mark.
pub fn read(text: &str, settle: impl FnOnce(Mark) -> Option<Mark>) -> Result<Number, Fault> {
    let numeral = match Numeral::parse(text) {
        Ok(numeral) => numeral,
        Err(fault) => {
            return boolean(text).map(|value| Number { value: i64::from(value).into(), last_digit: None }).ok_or(fault);
        }
    };
    numeral.value(match numeral.shows {
        Shows::Nothing => Mark::Point,
        Shows::Decimal(mark) => mark,
        Shows::Either(seen) => settle(seen).ok_or(Fault::Ambiguous)?,
    })
}

/// Reads a string of JSON or Parquet, whose decimal mark is the point. A string `1,234` stays ambiguous.
pub fn read_string(text: &str) -> Result<Number, Fault> {
    read(text, |mark| (mark == Mark::Point).then_some(mark))
}

/// The decimal mark of a number that can be read with one of them only.
pub fn decimal_mark(text: &str) -> Option<Mark> {
    if let Shows::Decimal(mark) = Numeral::parse(text).ok()?.shows { Some(mark) } else { None }
}

fn boolean(text: &str) -> Option<bool> {
    [false, true].into_iter().find(|&value| text.trim().eq_ignore_ascii_case(if value { "true" } else { "false" }))
}

pub fn is_numeral(text: &str) -> bool {
    boolean(text).is_some() || !matches!(Numeral::parse(text), Err(Fault::NoNumber))
}

pub fn is_word(text: &str) -> bool {
    !is_placeholder(text) && !is_numeral(text)
}

/// Whether this is what programs write in place of a number that they do not have.
pub fn is_placeholder(text: &str) -> bool {
    let word = text.trim().trim_start_matches(['-', '+', '#']);
    ["", "nan", "na", "n/a", "<na>", "null", "none", "inf", "infinity"]
        .iter()
        .any(|known| word.eq_ignore_ascii_case(known))
}

impl<'a> Numeral<'a> {
    fn parse(text: &'a str) -> Result<Numeral<'a>, Fault> {
        if let Some(shows) = shown_by_plain(text) {
            return Ok(Numeral { is_negative: false, mantissa: text, exponent: 0, shows });
        }
        let text = text.trim();
        let printed = unwrapped(text);
        let bare = printed.unwrap_or(text);
        let (bare, scale) = bare.strip_suffix('%').map_or((bare, 0), |rest| (rest.trim_end(), -2));
        let (is_negative, unsigned) = signed(bare);
        let (mantissa, exponent) = match unsigned.bytes().position(|byte| byte == b'e' || byte == b'E') {
            Some(at) => (&unsigned[..at], Some(&unsigned[at + 1..])),
            None => (unsigned, None),
        };
        // Inside brackets a comma or a space parts two numbers.
        if printed.is_some() && !mantissa.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.') {
            return Err(Fault::NoNumber);
        }
        let shows = match shown_by(mantissa).ok_or(Fault::NoNumber)? {
            Shows::Either(mark) if printed.is_some() || exponent.is_some() => Shows::Decimal(mark),
            shows => shows,
        };
        let exponent = exponent.map_or(Ok(0), read_exponent)? + scale;
        if mantissa.len() > MAX_NUMERAL_BYTES {
            return Err(Fault::TooLarge);
        }
        Ok(Numeral { is_negative, mantissa, exponent, shows })
    }

    fn value(&self, mark: Mark) -> Result<Number, Fault> {
        let (mut units, mut places) = (0_u64, 0);
        for (at, byte) in self.mantissa.bytes().enumerate() {
            match byte {
                b'0'..=b'9' => units = units.min(SMALL_UNITS) * 10 + u64::from(byte - b'0'),
                _ if char::from(byte) == mark.letter() => places = self.mantissa.len() - at - 1,
                _ => {}
            }
        }
        let last_digit = self.exponent - places as i64;
        let size = if units < SMALL_UNITS && (0..=i64::from(SHORT_PLACES)).contains(&-last_digit) {
            Some(Rational::short_decimal(units as i64, -last_digit as u32))
        } else {
            Rational::from_decimal(&self.mantissa.chars().filter(char::is_ascii_digit).collect::<String>(), last_digit)
        };
        let size = size.ok_or(Fault::TooLarge)?;
        Ok(Number { value: if self.is_negative { -size } else { size }, last_digit: Some(last_digit) })
    }
}

/// The inside of `[0.1]`, `tensor([0.1], device='cuda:0')` or `np.float64(0.1)`.
fn unwrapped(text: &str) -> Option<&str> {
    let mut inside = call_argument(text).unwrap_or(text);
    while let Some(item) = inside.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')) {
        inside = item.trim();
    }
    (inside.len() < text.len()).then_some(inside)
}

fn call_argument(text: &str) -> Option<&str> {
    let (function, arguments) = text.strip_suffix(')')?.split_once('(')?;
    let is_scalar_type =
        ["np.float", "np.int", "np.uint"].iter().any(|kind| function.strip_prefix(kind).is_some_and(is_digits));
    let mut arguments = arguments.split(',');
    let first = arguments.next()?;
    let are_options = arguments.all(|option| option.contains('=') || option.trim() == ")");
    ((is_scalar_type || WRAPPERS.contains(&function)) && are_options && is_one_call(text)).then_some(first.trim())
}

/// Whether the first bracket closes only at the end, unlike in `tensor(1, a=b) + tensor(2, a=b)`.
fn is_one_call(text: &str) -> bool {
    let mut depth = 0_isize;
    let closing = text.bytes().position(|byte| {
        depth += isize::from(byte == b'(') - isize::from(byte == b')');
        byte == b')' && depth == 0
    });
    closing.is_some_and(|at| at + 1 == text.len())
}

fn signed(text: &str) -> (bool, &str) {
    match text.strip_prefix(['-', '−']) {
        Some(rest) => (true, rest),
        None => (false, text.strip_prefix('+').unwrap_or(text)),
    }
}

fn read_exponent(text: &str) -> Result<i64, Fault> {
    let (is_negative, digits) = signed(text);
    if !is_digits(digits) {
        return Err(Fault::NoNumber);
    }
    let size = digits.parse().ok().filter(|&size: &i64| size <= MAX_EXPONENT).ok_or(Fault::TooLarge)?;
    Ok(if is_negative { -size } else { size })
}

/// A quick way to [`shown_by`] for the commonest numerals: a few digits, with at most a point among them.
fn shown_by_plain(text: &str) -> Option<Shows> {
    let whole = text.bytes().take_while(u8::is_ascii_digit).count();
    match &text.as_bytes()[whole..] {
        _ if whole == 0 || text.len() > MAX_NUMERAL_BYTES => None,
        [] => Some(Shows::Nothing),
        [b'.', fraction @ ..] if fraction.iter().all(u8::is_ascii_digit) => {
            let may_group = fraction.len() == 3 && whole <= 3 && !text.starts_with('0');
            Some(if may_group { Shows::Either(Mark::Point) } else { Shows::Decimal(Mark::Point) })
        }
        _ => None,
    }
}

/// `None` if the mantissa is well formed under neither mark.
fn shown_by(mantissa: &str) -> Option<Shows> {
    if is_digits(mantissa) {
        return Some(Shows::Nothing);
    }
    match (is_well_formed(mantissa, Mark::Point), is_well_formed(mantissa, Mark::Comma)) {
        (false, false) => None,
        (true, false) => Some(Shows::Decimal(Mark::Point)),
        (false, true) => Some(Shows::Decimal(Mark::Comma)),
        (true, true) => {
            let seen = [Mark::Point, Mark::Comma].into_iter().find(|mark| mantissa.contains(mark.letter()));
            Some(seen.map_or(Shows::Nothing, Shows::Either))
        }
    }
}

fn is_well_formed(mantissa: &str, mark: Mark) -> bool {
    let is_whole = |whole| is_digits(whole) || is_grouped(whole, mark.other());
    match mantissa.split_once(mark.letter()) {
        None => is_whole(mantissa),
        // `.5` and `5.` are numbers, but `,5` and `5,` are the pieces of a list.
        Some(("", digits) | (digits, "")) => mark == Mark::Point && is_digits(digits),
        Some((whole, fraction)) => is_digits(fraction) && is_whole(whole),
    }
}

/// Whether `whole` is in thousands, all parted by `mark` or all by one spacer.
fn is_grouped(whole: &str, mark: Mark) -> bool {
    let leading = whole.bytes().take_while(u8::is_ascii_digit).count();
    let Some(spacer) = whole[leading..].chars().next() else { return false };
    (1..=3).contains(&leading)
        && !whole.starts_with('0')
        && (spacer == mark.letter() || SPACERS.contains(&spacer))
        && whole.split(spacer).skip(1).all(|group| group.len() == 3 && is_digits(group))
}

fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

impl Fault {
    pub fn explain(self, place: &str, text: &str) -> Problem {
        let text = text.trim();
        match self {
            Fault::NoNumber if text.is_empty() => Problem::new(format!("{place} is empty")),
            Fault::NoNumber => Problem::new(format!("{place} is {}, which is not a number", quoted(text))),
            Fault::Ambiguous => {
                let (thousands, decimal) = (text.replace([',', '.'], ""), text.replace(',', "."));
                Problem::new(format!(
                    "{place} is {}, which is ambiguous: it may be {thousands} or {decimal}",
                    quoted(text)
                ))
                .with_help("save numbers with a decimal point and no thousands separator")
            }
            Fault::TooLarge => Problem::limit(format!(
                "{place} is {}, past the limit of {MAX_NUMERAL_BYTES} digits and an exponent of {MAX_EXPONENT}",
                quoted(text)
            )),
        }
    }
}
