//! Times generated Rust and its peers on plan.json. It prints the results as JSON.

use std::collections::BTreeMap;
use std::hint::black_box;
use std::time::Instant;

use serde_json::Value;

const ROUNDS: usize = 25;
const ROUND_SECONDS: f64 = 0.01;

/// One pass over a workload's documents.
type Entrant<'a> = Option<Box<dyn Fn() + 'a>>;
pub type Times = BTreeMap<&'static str, f64>;

/// `None` unless every document gets the verdict.
fn decoding<'a, T>(
    decode: impl Fn(&[u8]) -> Option<T> + 'a,
    texts: &'a [&[u8]],
    verdict: bool,
) -> Entrant<'a> {
    let is_right = !texts.is_empty() && texts.iter().all(|t| decode(t).is_some() == verdict);
    let pass = move || {
        texts
            .iter()
            .for_each(|t| drop(black_box(decode(black_box(t)))))
    };
    is_right.then(|| Box::new(pass) as _)
}

fn encoding<'a, T: 'a>(
    decode: impl Fn(&[u8]) -> Option<T>,
    encode: impl Fn(&T) -> Option<String> + 'a,
    texts: &[&[u8]],
) -> Entrant<'a> {
    let models = texts
        .iter()
        .map(|t| decode(t))
        .collect::<Option<Vec<_>>>()?;
    Some(Box::new(move || {
        models.iter().for_each(|m| drop(black_box(encode(m))))
    }))
}

fn once(pass: &dyn Fn(), repeats: usize) -> f64 {
    let start = Instant::now();
    (0..repeats).for_each(|_| pass());
    start.elapsed().as_secs_f64() / repeats as f64
}

fn texts<'a>(workload: &'a Value, key: &str) -> Vec<&'a [u8]> {
    let all = workload[key].as_array().unwrap().iter();
    all.map(|text| text.as_str().unwrap().as_bytes()).collect()
}

pub fn race<T, Plain: serde::Serialize + serde::de::DeserializeOwned>(
    workload: &Value,
    decode: fn(&[u8]) -> Option<T>,
    encode: fn(&T) -> Option<String>,
) -> Times {
    let (valid, spoiled) = (texts(workload, "valid"), texts(workload, "spoiled"));
    let plain = |data: &[u8]| serde_json::from_slice::<Plain>(data).ok();
    let entrants = vec![
        ("decode", decoding(decode, &valid, true)),
        ("refuse", decoding(decode, &spoiled, false)),
        ("encode", encoding(decode, encode, &valid)),
        ("serde_json", decoding(plain, &valid, true)),
        (
            "encode serde_json",
            encoding(plain, |m| serde_json::to_string(m).ok(), &valid),
        ),
    ];
    assert!(entrants[0].1.is_some() && (spoiled.is_empty() || entrants[1].1.is_some()));
    against_validator(workload, entrants, &valid, &spoiled)
}

fn against_validator(
    workload: &Value,
    others: Vec<(&'static str, Entrant)>,
    valid: &[&[u8]],
    spoiled: &[&[u8]],
) -> Times {
    let schema = std::fs::read(workload["schema"].as_str().unwrap()).unwrap();
    let options = jsonschema::options().should_validate_formats(false);
    let validator = options.build(&serde_json::from_slice(&schema).unwrap());
    let mut entrants: Vec<(_, Entrant)> = others;
    if let Ok(validator) = &validator {
        let parsed = |data: &[u8]| serde_json::from_slice::<Value>(data).ok();
        let accept = move |data: &[u8]| parsed(data).filter(|v| validator.is_valid(v));
        let refuse =
            move |data: &[u8]| parsed(data).filter(|v| validator.iter_errors(v).count() == 0);
        entrants.push(("jsonschema", decoding(accept, valid, true)));
        entrants.push(("refuse jsonschema", decoding(refuse, spoiled, false)));
    }
    let mut best = Times::new();
    for _ in 0..ROUNDS {
        for (name, pass) in &entrants {
            let Some(pass) = pass else { continue };
            let least = best.entry(name).or_insert_with(|| once(pass, 1));
            *least = least.min(once(pass, 1 + (ROUND_SECONDS / *least) as usize));
        }
    }
    drop(entrants);
    best
}
