//! The contract's `x-decision`.

use serde_json::{json, Value};

const MAX_ERROR: f64 = 2.0;
const NEAR_ZERO: f64 = 1e-9;

/// The first true case and its output. The input has passed the checks.
pub fn decide(input: &Value) -> Value {
    let (prediction, measurement) = (&input["prediction"], &input["measurement"]);
    let band = &input["band"];

    let claimed = prediction["claimed"].as_f64().expect("required");
    let realized = measurement["realized"].as_f64().expect("required");
    let lower_is_better = prediction["lower_is_better"].as_bool().unwrap_or(false);
    let floor = prediction["intentional_floor"].as_bool().unwrap_or(false);
    let measured = measurement["measured"].as_bool().unwrap_or(true);
    let calibrated_max = band["calibrated_max"].as_f64().unwrap_or(0.1);
    // `as_i64` would miss an integer spelled `28.0`, and these fit a double exactly.
    let sample = measurement["sample"].as_f64().unwrap_or(0.0);
    let min_sample = band["min_sample"].as_f64().unwrap_or(0.0);

    let worse = if lower_is_better {
        realized > claimed
    } else {
        realized < claimed
    };
    let gap = (realized - claimed).abs();
    let scale = if claimed.abs() <= NEAR_ZERO {
        1.0
    } else {
        claimed.abs()
    };
    let residual = (gap / scale).min(MAX_ERROR);

    if !measured {
        unscored("unmeasured")
    } else if sample < min_sample {
        unscored("thin_sample")
    } else if floor && worse {
        scored("floor_breached", "OVER_CLAIM", gap.min(MAX_ERROR))
    } else if floor {
        scored("floor_held", "CALIBRATED", 0.0)
    } else if residual <= calibrated_max {
        scored("within_band", "CALIBRATED", residual)
    } else if worse {
        scored("over_claim", "OVER_CLAIM", residual)
    } else {
        scored("under_claim", "UNDER_CLAIM", residual)
    }
}

fn unscored(case: &str) -> Value {
    json!({"case": case, "output": {"verdict": "INSUFFICIENT"}})
}

fn scored(case: &str, verdict: &str, calib_err: f64) -> Value {
    json!({"case": case, "output": {"verdict": verdict, "calib_err": calib_err}})
}
