//! The second and third stages: the schema's checks, then integer width.

use serde_json::Value;

use Keyword::*;

const MAX_SAFE_INTEGER: f64 = 9_007_199_254_740_991.0;

pub struct Fault {
    pub path: String,
    pub keyword: &'static str,
}

impl Fault {
    pub fn new(path: &str, keyword: &'static str) -> Self {
        let path = path.to_owned();
        Self { path, keyword }
    }
}

pub enum Shape {
    /// The root type, which has its verdict.
    Envelope,
    /// What the decision reads.
    Input,
}

type Schema = &'static [Keyword];

/// The keywords that the contract uses.
enum Keyword {
    Type(fn(&Value) -> bool),
    /// `type: integer`, in a field that holds ±(2^53-1).
    Integer,
    Enum(&'static [&'static str]),
    Pattern(fn(&str) -> bool),
    MinLength(usize),
    Minimum(f64),
    ExclusiveMinimum(f64),
    Required(&'static [&'static str]),
    /// `properties`, with `additionalProperties: false`.
    Members(&'static [(&'static str, Schema)]),
    Ref(Schema),
}

const OBJECT: Keyword = Type(Value::is_object);
const STRING: Keyword = Type(Value::is_string);
const NUMBER: Keyword = Type(Value::is_number);
const BOOLEAN: Keyword = Type(Value::is_boolean);

const VERDICTS: &[&str] = &["CALIBRATED", "OVER_CLAIM", "UNDER_CLAIM", "INSUFFICIENT"];

const ENVELOPE: Schema = &[Ref(INPUT), Required(&["verdict"])];

const INPUT: Schema = &[
    OBJECT,
    Required(&["prediction", "measurement"]),
    Members(&[
        ("version", &[STRING, Pattern(is_version)]),
        ("prediction", PREDICTION),
        ("measurement", MEASUREMENT),
        ("band", BAND),
        ("verdict", &[STRING, Enum(VERDICTS)]),
        ("calib_err", &[NUMBER, Minimum(0.0)]),
        ("reason", &[STRING]),
    ]),
];

const PREDICTION: Schema = &[
    OBJECT,
    Required(&["metric", "claimed"]),
    Members(&[
        ("metric", &[STRING, MinLength(1)]),
        ("claimed", &[NUMBER]),
        ("unit", &[STRING]),
        ("basis", &[STRING]),
        ("lower_is_better", &[BOOLEAN]),
        ("intentional_floor", &[BOOLEAN]),
    ]),
];

const MEASUREMENT: Schema = &[
    OBJECT,
    Required(&["realized"]),
    Members(&[
        ("realized", &[NUMBER]),
        ("provenance", &[STRING, Enum(&["WITNESSED", "OBSERVED"])]),
        ("source", &[STRING]),
        ("measured", &[BOOLEAN]),
        ("sample", &[Integer, Minimum(0.0)]),
    ]),
];

const BAND: Schema = &[
    OBJECT,
    Members(&[
        ("calibrated_max", &[NUMBER, ExclusiveMinimum(0.0)]),
        ("min_sample", &[Integer, Minimum(0.0)]),
    ]),
];

/// `^fak-calibrate/v1(\.[0-9]+)?$`
fn is_version(text: &str) -> bool {
    match text.strip_prefix("fak-calibrate/v1.") {
        Some(minor) => !minor.is_empty() && minor.bytes().all(|b| b.is_ascii_digit()),
        None => text == "fak-calibrate/v1",
    }
}

/// Every fault of the first stage that has any.
pub fn check(value: &Value, shape: Shape) -> Result<(), Vec<Fault>> {
    let schema = match shape {
        Shape::Envelope => ENVELOPE,
        Shape::Input => INPUT,
    };
    let mut faults = Faults::default();
    faults.visit(schema, value, "");
    let stages = [faults.checks, faults.width];
    let refusal = stages.into_iter().find(|stage| !stage.is_empty());
    refusal.map_or(Ok(()), Err)
}

#[derive(Default)]
struct Faults {
    checks: Vec<Fault>,
    width: Vec<Fault>,
}

impl Faults {
    fn visit(&mut self, schema: Schema, value: &Value, path: &str) {
        for keyword in schema {
            if let Some(name) = self.broken(keyword, value, path) {
                self.checks.push(Fault::new(path, name));
            }
        }
    }

    /// The keyword's name, if the value breaks it. Each `?` passes a value of another kind.
    fn broken(&mut self, keyword: &Keyword, value: &Value, path: &str) -> Option<&'static str> {
        let (name, holds) = match *keyword {
            Type(is) => ("type", is(value)),
            Integer => {
                let number = value.as_f64();
                if number.is_some_and(|n| n.abs() > MAX_SAFE_INTEGER) {
                    self.width.push(Fault::new(path, "range"));
                }
                ("type", number.is_some_and(|n| n.fract() == 0.0))
            }
            Enum(listed) => ("enum", listed.iter().any(|text| value == text)),
            Pattern(matches) => ("pattern", matches(value.as_str()?)),
            MinLength(least) => ("minLength", value.as_str()?.chars().count() >= least),
            Minimum(least) => ("minimum", value.as_f64()? >= least),
            ExclusiveMinimum(bound) => ("exclusiveMinimum", value.as_f64()? > bound),
            Required(keys) => {
                let object = value.as_object()?;
                ("required", keys.iter().all(|key| object.contains_key(*key)))
            }
            Members(declared) => {
                let mut closed = true;
                for (key, member) in value.as_object()? {
                    // No declared key has a `/` or `~`, which a JSON Pointer would escape.
                    match declared.iter().find(|(name, _)| name == key) {
                        Some((_, schema)) => self.visit(schema, member, &format!("{path}/{key}")),
                        None => closed = false,
                    }
                }
                ("additionalProperties", closed)
            }
            Ref(schema) => {
                self.visit(schema, value, path);
                return None;
            }
        };
        (!holds).then_some(name)
    }
}
