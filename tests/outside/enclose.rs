//! Answers the questions of `enclosures.py` with the crate's intervals: one JSON line in, and one out.

use std::error::Error;
use std::io::{self, BufRead, Write};
use std::sync::{Arc, Mutex};

use half::{bf16, f16};
use serde::Deserialize;
use serde_json::{Value, json};
use surebound::kernel::{Op, apply_to_intervals};
use surebound::number::{Array, ArrayFormula, Direction, Interval, Method, Rational, Slot, Step, Storage};

type Answer<T> = Result<T, Box<dyn Error>>;

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Question {
    Function { name: String, operands: Vec<Operand>, digits: u32, places: i64 },
    Sum { steps: Vec<Instruction>, first: i64, last: i64, bits: Option<u32> },
}

/// A precision, and two ends. A missing end is unbounded.
#[derive(Deserialize)]
struct Operand(u32, Option<String>, Option<String>);

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Instruction {
    Index,
    Constant(Operand),
    Entry(String, Vec<String>, i64),
    Apply(String, Vec<usize>),
}

/// Reads `-7` or `22/7`.
fn rational(text: &str) -> Answer<Rational> {
    if let Some(size) = text.strip_prefix('-') {
        return Ok(-&rational(size)?);
    }
    let (numerator, denominator) = text.split_once('/').unwrap_or((text, "1"));
    let parts = Rational::from_decimal(numerator, 0).zip(Rational::from_decimal(denominator, 0));
    Ok(parts.and_then(|(a, b)| a.checked_div(&b)).ok_or("not a fraction")?)
}

fn interval(Operand(bits, low, high): &Operand) -> Answer<Interval> {
    let (low, high) = (low.as_deref().map(rational).transpose()?, high.as_deref().map(rational).transpose()?);
    Ok(match &low {
        Some(point) if low == high => Interval::point(point, *bits),
        _ => Interval::between(low.as_ref(), high.as_ref(), *bits),
    })
}

fn ends(interval: &Interval) -> [Option<String>; 2] {
    [interval.lower(), interval.upper()].map(|end| end.map(|end| end.to_string()))
}

/// The operation that the language spells so, or that its name in `Op` spells in lower case.
fn operation(name: &str) -> Answer<Op> {
    use Op::*;
    let arithmetic = [Add, Subtract, Multiply, Divide, Negate, Power, Abs, Min, Max, Floor, Ceil];
    let elementary = [Exp, Log, Sinh, Cosh, Tanh, Factorial, Binomial];
    let statistical = [Kl, KlUpper, KlLower, BinomCdf, BinomUpper, BinomLower, NormalCdf, NormalQuantile];
    let (name, mut all) = (name.replace('_', ""), arithmetic.into_iter().chain(elementary).chain(statistical));
    Ok(all.find(|op| format!("{op:?}").eq_ignore_ascii_case(&name)).ok_or("no such function")?)
}

fn function(name: &str, operands: &[Operand], digits: u32, places: i64) -> Answer<Value> {
    let intervals = operands.iter().map(interval).collect::<Answer<Vec<_>>>()?;
    let result = match (name, &intervals[..], operands) {
        ("pi", [precise], _) => Some(Interval::pi(precise.precision())),
        ("sqrt", [x], _) => x.sqrt(),
        ("powi", [x, _], [_, Operand(_, Some(exponent), _)]) => x.powi(exponent.parse()?),
        _ => apply_to_intervals(operation(name)?, &intervals),
    };
    let Some(result) = result else { return Ok(Value::Null) };
    let written = |end: Option<Rational>, float: f64, direction| {
        let decimals = end.map(|end| [Some(end.to_significant(digits, direction)), end.to_places(places, direction)]);
        json!({ "decimals": decimals.into_iter().flatten().flatten().collect::<Vec<_>>(), "float": float.to_bits() })
    };
    let low = written(result.lower(), result.lower_f64(), Direction::Down);
    Ok(json!({ "ends": ends(&result), "written": [low, written(result.upper(), result.upper_f64(), Direction::Up)] }))
}

/// Fails unless the kind holds each value exactly.
fn array(kind: &str, texts: &[String]) -> Answer<Arc<Array>> {
    let values = texts.iter().map(|text| rational(text)).collect::<Answer<Vec<_>>>()?;
    let floats = values.iter().map(|value| Interval::point(value, f64::MANTISSA_DIGITS).lower_f64());
    macro_rules! integers {
        () => {
            texts.iter().map(|text| text.parse()).collect::<Result<_, _>>()?
        };
    }
    let storage = match kind {
        "f16" => Storage::F16(floats.map(f16::from_f64).collect()),
        "bf16" => Storage::Bf16(floats.map(bf16::from_f64).collect()),
        "f32" => Storage::F32(floats.map(|value| value as f32).collect()),
        "f64" => Storage::F64(floats.collect()),
        "i8" => Storage::I8(integers!()),
        "i16" => Storage::I16(integers!()),
        "i32" => Storage::I32(integers!()),
        "i64" => Storage::I64(integers!()),
        "u8" => Storage::U8(integers!()),
        "u16" => Storage::U16(integers!()),
        "u32" => Storage::U32(integers!()),
        _ => Storage::Exact(values.clone()),
    };
    if values.iter().enumerate().any(|(at, value)| storage.get(at).as_ref() != Some(value)) {
        return Err(format!("a value is no {kind}").into());
    }
    Ok(Arc::new(Array::new(storage).map_err(|flaw| format!("{flaw:?}"))?))
}

fn step(instruction: &Instruction, earlier: &[Slot]) -> Answer<Step> {
    let (name, positions) = match instruction {
        Instruction::Index => return Ok(Step::Index),
        Instruction::Constant(value) => return Ok(Step::Constant(interval(value)?)),
        Instruction::Entry(kind, values, offset) => return Ok(Step::Entry(array(kind, values)?, (*offset).into())),
        Instruction::Apply(name, positions) => (name.as_str(), positions),
    };
    let slots = positions.iter().map(|at| earlier.get(*at).copied()).collect::<Option<Vec<_>>>().ok_or("no step")?;
    Ok(match (name, &slots[..]) {
        ("add", &[x, y]) => Step::Add(x, y),
        ("subtract", &[x, y]) => Step::Subtract(x, y),
        ("multiply", &[x, y]) => Step::Multiply(x, y),
        ("divide", &[x, y]) => Step::Divide(x, y),
        ("min", &[x, y]) => Step::Min(x, y),
        ("max", &[x, y]) => Step::Max(x, y),
        ("negate", &[x]) => Step::Negate(x),
        ("square", &[x]) => Step::Square(x),
        ("sqrt", &[x]) => Step::Sqrt(x),
        ("exp", &[x]) => Step::Exp(x),
        ("log", &[x]) => Step::Log(x),
        ("log1p", &[x]) => Step::LogOnePlus(x),
        ("abs", &[x]) => Step::Abs(x),
        _ => {
            let op = operation(name)?;
            Step::Other(Arc::new(move |operands| apply_to_intervals(op, operands)), slots)
        }
    })
}

fn sum(instructions: &[Instruction], first: i64, last: i64, method: Method) -> Answer<Value> {
    let (mut formula, mut slots) = (ArrayFormula::default(), Vec::new());
    for instruction in instructions {
        slots.push(formula.push(step(instruction, &slots)?));
    }
    let value = *slots.last().ok_or("no steps")?;
    let total = formula.sum(value, first, last, method).as_ref().map(ends);
    let doubtful = [false, true].map(|is_strict| formula.doubtful(value, is_strict, first, last, usize::MAX));

    // Adding widens by dozens of units in the last place, which would hide a small error. So look at each term too.
    let terms = Arc::new(Mutex::new(Vec::new()));
    let seen = terms.clone();
    let watch = move |operands: &[Interval]| {
        let [index, term] = operands else { return None };
        seen.lock().ok()?.push(json!([index.lower()?.to_i64(), term.precision(), ends(term)]));
        Some(term.clone())
    };
    let index = formula.push(Step::Index);
    let watched = formula.push(Step::Other(Arc::new(watch), vec![index, value]));
    formula.sum(watched, first, last, method);
    let terms = terms.lock().map_err(|_| "a thread failed")?.clone();
    Ok(json!({ "total": total, "doubtful": doubtful, "terms": terms }))
}

fn main() -> Answer<()> {
    let mut output = io::stdout().lock();
    for line in io::stdin().lock().lines() {
        let answer = match serde_json::from_str(&line?)? {
            Question::Function { name, operands, digits, places } => function(&name, &operands, digits, places)?,
            Question::Sum { steps, first, last, bits } => {
                sum(&steps, first, last, bits.map_or(Method::Hardware, Method::Mpfr))?
            }
        };
        output.write_all(format!("{answer}\n").as_bytes())?;
    }
    Ok(())
}
