//! Speaks the port protocol for the prediction_calibration contract.

mod checks;
mod decision;
mod text;

use checks::Errors;
use serde_json::{json, Value};
use std::io::{self, BufRead, Write};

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
    let op = request["op"].as_str().unwrap_or_default();
    if op == "hello" {
        return json!({"protocol": 1, "name": "rust", "reports": ["text", "errors", "decision"]});
    }
    if request["contract"] != "prediction_calibration" || !matches!(op, "roundtrip" | "decide") {
        return json!({"unsupported": "only roundtrip and decide, for prediction_calibration"});
    }
    // A request has `base64` in place of `text` only for bytes that are not UTF-8.
    let parsed = request["text"].as_str().map_or(Err("syntax"), text::parse);
    let mut document = match parsed {
        Ok(document) => document,
        Err(keyword) => return refusal(Errors::from([(String::new(), keyword)])),
    };
    match checks::admit(&mut document, op == "roundtrip") {
        Err(errors) => refusal(errors),
        Ok(()) if op == "roundtrip" => json!({"valid": true, "text": document.to_string()}),
        Ok(()) => json!({"valid": true, "decision": decision::decide(&document)}),
    }
}

fn refusal(errors: Errors) -> Value {
    let errors: Vec<Value> = errors
        .into_iter()
        .map(|(path, keyword)| json!({"path": path, "keyword": keyword}))
        .collect();
    json!({"valid": false, "errors": errors})
}
