//! The calibration contract as a samewise port: one JSON request a line in, one reply a line out.

mod checks;
mod decision;
mod text;

use std::io::{self, BufRead, Write};

use base64::prelude::{Engine, BASE64_STANDARD};
use serde_json::{json, Value};

use checks::{Fault, Shape};

fn main() -> io::Result<()> {
    let mut out = io::stdout().lock();
    for line in io::stdin().lock().lines() {
        let request: Value = serde_json::from_str(&line?)?;
        let mut reply = answer(&request);
        reply["id"] = request["id"].clone();
        writeln!(out, "{reply}")?;
        out.flush()?;
    }
    Ok(())
}

fn answer(request: &Value) -> Value {
    if request["op"] == "hello" {
        return json!({"protocol": 1, "name": "rust", "reports": ["text", "errors", "decision"]});
    }
    if request["contract"] != "prediction_calibration" {
        return json!({"unsupported": "unknown contract"});
    }
    let Some(bytes) = document(request) else {
        return json!({"unsupported": "no document"});
    };
    let reply = match request["op"].as_str() {
        Some("roundtrip") => decode(&bytes, Shape::Envelope)
            .map(|envelope| json!({"valid": true, "text": envelope.to_string()})),
        Some("decide") => decode(&bytes, Shape::Input)
            .map(|input| json!({"valid": true, "decision": decision::decide(&input)})),
        _ => return json!({"unsupported": "unknown op"}),
    };
    reply.unwrap_or_else(|faults| refusal(&faults))
}

fn document(request: &Value) -> Option<Vec<u8>> {
    match request["text"].as_str() {
        Some(text) => Some(text.into()),
        None => BASE64_STANDARD.decode(request["base64"].as_str()?).ok(),
    }
}

fn decode(bytes: &[u8], shape: Shape) -> Result<Value, Vec<Fault>> {
    let value = text::parse(bytes).map_err(|keyword| vec![Fault::new("", keyword)])?;
    checks::check(&value, shape)?;
    Ok(value)
}

fn refusal(faults: &[Fault]) -> Value {
    let errors: Vec<Value> = faults
        .iter()
        .map(|fault| json!({"path": fault.path, "keyword": fault.keyword}))
        .collect();
    json!({"valid": false, "errors": errors})
}
