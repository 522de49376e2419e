//! The schema's checks, and then integer width.

use serde_json::Value;
use std::collections::BTreeSet;

/// Pairs of path and keyword.
pub type Errors = BTreeSet<(String, &'static str)>;

const SAFE_MAX: f64 = 9_007_199_254_740_991.0;

enum Field {
    Text,
    NonEmptyText,
    Version,
    OneOf(&'static [&'static str]),
    Flag,
    Number,
    NotNegative,
    Positive,
    Count,
    /// A closed object: its required names, and all of its members.
    Record(&'static [&'static str], &'static [(&'static str, Field)]),
}
use Field::*;

const PREDICTION: &[(&str, Field)] = &[
    ("metric", NonEmptyText),
    ("claimed", Number),
    ("unit", Text),
    ("basis", Text),
    ("lower_is_better", Flag),
    ("intentional_floor", Flag),
];
const MEASUREMENT: &[(&str, Field)] = &[
    ("realized", Number),
    ("provenance", OneOf(&["WITNESSED", "OBSERVED"])),
    ("source", Text),
    ("measured", Flag),
    ("sample", Count),
];
const BAND: &[(&str, Field)] = &[("calibrated_max", Positive), ("min_sample", Count)];
const VERDICTS: &[&str] = &["CALIBRATED", "OVER_CLAIM", "UNDER_CLAIM", "INSUFFICIENT"];
const ENVELOPE: &[(&str, Field)] = &[
    ("version", Version),
    ("prediction", Record(&["metric", "claimed"], PREDICTION)),
    ("measurement", Record(&["realized"], MEASUREMENT)),
    ("band", Record(&[], BAND)),
    ("verdict", OneOf(VERDICTS)),
    ("calib_err", NotNegative),
    ("reason", Text),
];

/// Checks `document`, and leaves each `number` field holding its nearest double.
pub fn admit(document: &mut Value, needs_verdict: bool) -> Result<(), Errors> {
    let required: &[&str] = match needs_verdict {
        true => &["prediction", "measurement", "verdict"],
        false => &["prediction", "measurement"],
    };
    let mut errors = Errors::new();
    check(&Record(required, ENVELOPE), document, "", &mut errors);
    // Width is a later stage, so it is reported only when every check has passed.
    if errors.iter().any(|(_, keyword)| *keyword != "range") {
        errors.retain(|(_, keyword)| *keyword != "range");
    }
    errors.is_empty().then_some(()).ok_or(errors)
}

fn check(field: &Field, value: &mut Value, path: &str, errors: &mut Errors) {
    let mut require = |keyword, holds: bool| {
        if !holds {
            errors.insert((path.to_owned(), keyword));
        }
    };
    let (text, number) = (value.as_str(), value.as_f64());
    match field {
        Text | NonEmptyText | Version | OneOf(_) => require("type", text.is_some()),
        Number | NotNegative | Positive => require("type", number.is_some()),
        Count => require("type", number.is_some_and(|n| n.fract() == 0.0)),
        Flag => require("type", value.is_boolean()),
        Record(..) => require("type", value.is_object()),
    }
    // Each keyword judges by itself: -0.5 in a count breaks both `type` and `minimum`.
    match (field, number) {
        (NonEmptyText, _) => require("minLength", text != Some("")),
        (Version, _) => require("pattern", text.is_none_or(is_version)),
        (OneOf(tokens), _) => require("enum", text.is_some_and(|t| tokens.contains(&t))),
        (NotNegative, Some(n)) => require("minimum", n >= 0.0),
        (Positive, Some(n)) => require("exclusiveMinimum", n > 0.0),
        (Count, Some(n)) => {
            require("minimum", n >= 0.0);
            require("range", n <= SAFE_MAX);
        }
        _ => {}
    }
    match (field, number, value) {
        (Number | NotNegative | Positive, Some(n), value) => *value = n.into(),
        (Record(required, members), _, Value::Object(object)) => {
            require(
                "required",
                required.iter().all(|name| object.contains_key(*name)),
            );
            let is_declared = |key: &String| members.iter().any(|(name, _)| name == key);
            require("additionalProperties", object.keys().all(is_declared));
            for (name, member) in *members {
                if let Some(value) = object.get_mut(*name) {
                    check(member, value, &format!("{path}/{name}"), errors);
                }
            }
        }
        _ => {}
    }
}

fn is_version(text: &str) -> bool {
    let is_digits = |minor: &str| !minor.is_empty() && minor.bytes().all(|b| b.is_ascii_digit());
    text == "fak-calibrate/v1"
        || text
            .strip_prefix("fak-calibrate/v1.")
            .is_some_and(is_digits)
}
