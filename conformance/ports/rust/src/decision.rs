//! The contract's x-decision.

use serde_json::{json, Value};

/// Decides a document that the checks have admitted.
pub fn decide(input: &Value) -> Value {
    let (prediction, measurement, band) =
        (&input["prediction"], &input["measurement"], &input["band"]);
    let number = |value: &Value, default| value.as_f64().unwrap_or(default);
    let unscored = |case| json!({"case": case, "output": {"verdict": "INSUFFICIENT"}});
    if measurement["measured"] == false {
        return unscored("unmeasured");
    }
    if number(&measurement["sample"], 0.0) < number(&band["min_sample"], 0.0) {
        return unscored("thin_sample");
    }

    let claimed = number(&prediction["claimed"], f64::NAN);
    let realized = number(&measurement["realized"], f64::NAN);
    let worse = match prediction["lower_is_better"] == true {
        true => realized > claimed,
        false => realized < claimed,
    };
    let gap = (realized - claimed).abs();
    let scale = if claimed.abs() <= 1e-9 {
        1.0
    } else {
        claimed.abs()
    };
    let residual = (gap / scale).min(2.0);
    let is_floor = prediction["intentional_floor"] == true;
    let (case, verdict, error) = match (is_floor, worse) {
        (true, true) => ("floor_breached", "OVER_CLAIM", gap.min(2.0)),
        (true, false) => ("floor_held", "CALIBRATED", 0.0),
        _ if residual <= number(&band["calibrated_max"], 0.1) => {
            ("within_band", "CALIBRATED", residual)
        }
        (false, true) => ("over_claim", "OVER_CLAIM", residual),
        (false, false) => ("under_claim", "UNDER_CLAIM", residual),
    };
    json!({"case": case, "output": {"verdict": verdict, "calib_err": error}})
}
