//! Uses decimals, bytes and long literals. It prints "ok" if all is as documented.

mod ledger;

use std::collections::HashSet;
use std::error::Error;

use ledger::{Decimal, DecodeOptions, JsonValue, Ledger, ValidationError, LEDGER_CODEC};

fn d(text: &str) -> Decimal {
    text.parse().unwrap()
}

fn fault<T: std::fmt::Debug>(result: Result<T, ValidationError>) -> String {
    let first = &result.unwrap_err().errors[0];
    format!("{} {}", first.path, first.keyword)
}

fn member(key: &str, value: JsonValue) -> JsonValue {
    JsonValue::Object([(key.to_owned(), value)].into())
}

fn the_type() {
    let mut total = d("19.99") + d("1.65");
    assert_eq!(total.to_string(), "21.64");
    total -= &d("30");
    total *= Decimal::from(-3);
    assert_eq!(format!("{total:?} {total:>7} {total:.1}"), "Decimal(25.08)   25.08 25.08");
    assert_eq!((&total - &total).to_string(), "0.00");
    assert_eq!(((-&total).to_string(), (-&total).abs()), ("-25.08".into(), total));
    assert_eq!((d("1e3") * d("0.10")).to_string(), "100");
    assert_eq!([d("0.1"), d("0.20")].iter().sum::<Decimal>().as_str(), "0.30");
    assert_eq!(Decimal::default().as_str(), "0");
    assert_eq!(Decimal::from(u128::MAX).as_str(), "340282366920938463463374607431768211455");
    assert_eq!(Decimal::try_from(0.1).unwrap().as_str(), "0.1");
    assert!(Decimal::try_from(f64::NAN).is_err());
    assert_eq!(d("90071992547409.93").to_f64(), 90071992547409.94);
    assert_eq!(d("+007.50E1").as_str(), "75.0");
    assert_eq!(d("1.5e-200").as_str(), "15e-201");
    assert_eq!(d("1e101").to_plain_string(), format!("1{}", "0".repeat(101)));

    assert!(d("-2") < d("-1.5") && d("-1.5") < d("0") && d("0") < d("1e-400"));
    let distinct = HashSet::from(["1.5", "1.50", "15e-1", "0", "-0.00", "15", "-1.5"].map(d));
    assert_eq!(distinct.len(), 4);
    for text in ["", "-", "+-1", "--1", "1.", ".5", "1e", " 1", "1 ", "NaN", "1_0", "١"] {
        assert_eq!(fault(text.parse::<Decimal>()), " format", "{text}");
    }
    for text in ["1e10001", "1e-99999999999999999999", &"1".repeat(1001)] {
        assert_eq!(fault(text.parse::<Decimal>()), " limit", "{text}");
    }
}

fn documents() -> Result<(), ValidationError> {
    let text = r#"{"amount":1E+3,"rate":"+007.5","seal":"AP8=","sums":["1.0"],"x":1e-400}"#;
    let mut model = ledger::decode(text.as_bytes())?;
    assert_eq!(ledger::encode(&model)?, text);
    assert_eq!(model.seal, Some(vec![0, 255]));
    assert_eq!(model.extras["x"], JsonValue::Literal("1e-400".into()));
    model.extras.insert("x".into(), JsonValue::Literal("1,\"y\":2".into()));
    assert_eq!(fault(ledger::encode(&model)), "/x syntax");

    let moved = Ledger { amount: model.rate, ..Ledger::default() };
    assert_eq!(ledger::encode(&moved)?, r#"{"amount":7.5}"#);
    let options = DecodeOptions { defaults: true, ..Default::default() };
    assert_eq!(ledger::encode(&ledger::decode_with(b"{}", options)?)?, r#"{"fee":0.00}"#);
    let rounded = ledger::decode(br#"{"either":9007199254740993}"#)?;
    assert_eq!(ledger::encode(&rounded)?, r#"{"either":9.007199254740992e+15}"#);

    ledger::decode(br#"{"lots":[-24691357802469135780247,123456789012345678901235e200]}"#)?;
    let odd = ledger::decode(br#"{"lots":[24691357802469135780248]}"#);
    assert_eq!(fault(odd), "/lots/0 multipleOf");
    Ok(())
}

fn parsed_values() -> Result<(), ValidationError> {
    for amount in ["1.50", "1.5", "-0", "1e+21", "90071992547409.93"] {
        let text = format!(r#"{{"amount":{amount},"weight":1e+21}}"#);
        let value = LEDGER_CODEC.to_value(&ledger::decode(text.as_bytes())?)?;
        assert_eq!(ledger::encode(&LEDGER_CODEC.decode_value(&value)?)?, text);
    }
    let heavy = Ledger { weight: Some(1e21), ..Ledger::default() };
    assert_eq!(LEDGER_CODEC.to_value(&heavy)?, member("weight", JsonValue::Number(1e21)));
    for key in ["amount", "id"] {
        let decode = |value| LEDGER_CODEC.decode_value(&member(key, value));
        assert_eq!(fault(decode(JsonValue::Number(1e16))), format!("/{key} range"));
        decode(JsonValue::Number(1e15))?;
        decode(d("1e16").into())?;
    }
    Ok(())
}

fn main() -> Result<(), Box<dyn Error>> {
    the_type();
    documents()?;
    parsed_values()?;
    println!("ok");
    Ok(())
}
