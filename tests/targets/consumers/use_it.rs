//! Uses generated modules as their vendor would. It prints "ok" if all is as documented.

mod order;
mod trip;

use std::error::Error;

use order::{Codec, DecodeOptions, JsonValue, Maybe, Order, OrderPay, OrderPayCard};
use trip::{Date, DateTime, StringOrInt, Trip, TripMode, TripStop, Uuid};

macro_rules! faults {
    ($result:expr) => {{
        let errors = $result.unwrap_err().errors;
        let all: Vec<_> = errors.iter().map(|e| format!("{} {}", e.path, e.keyword)).collect();
        all.join(",")
    }};
}

fn orders() -> Result<(), Box<dyn Error + Send + Sync>> {
    let mut plain = order::decode(br#"{"id": 9007199254740993, "other": ["text"]}"#)?;
    assert_eq!((plain.id, &plain.note), (9007199254740993, &Maybe::Absent));
    let text = JsonValue::String("text".into());
    assert_eq!(plain.extras["other"], JsonValue::Array(vec![text]));

    let options = DecodeOptions { defaults: true, ..DecodeOptions::default() };
    let filled = order::decode_with(br#"{"id": 1}"#, options)?;
    assert_eq!(order::encode(&filled)?, r#"{"id":1,"note":"none","box":{"walls":4}}"#);

    let pay = Some(OrderPay::Card(OrderPayCard::new("1234".into())));
    let mut paid = Order { price: Some(2f64.powi(53)), note: Maybe::Null, pay, ..Order::new(1) };
    let text = r#"{"id":1,"price":9.007199254740992e+15,"note":null,"pay":{"by":"card","last4":"1234"}}"#;
    assert_eq!(order::encode(&paid)?, text);
    assert_eq!(order::decode(text.as_bytes())?, paid);
    order::validate(&paid)?;
    let noted = Order { note: Maybe::Value("x".into()), ..Order::new(1) };
    assert_eq!(order::validate(&noted).unwrap_err().errors[0].id, Some("priced"));
    if let Some(OrderPay::Card(card)) = &mut paid.pay {
        card.last4.truncate(1);
    }
    assert_eq!(
        order::validate(&paid).unwrap_err().to_string(),
        "/pay: breaks the option for its tag [oneOf] \
         (/pay/last4: must have at least 4 characters [minLength])"
    );
    plain.extras.insert("id".into(), JsonValue::Int(2));
    assert_eq!(order::encode(&plain)?, r#"{"id":9007199254740993,"other":["text"]}"#);

    let deep = (0..2000).fold(JsonValue::Null, |inner, _| JsonValue::Array(vec![inner]));
    plain.extras.insert("a".into(), deep);
    assert_eq!(faults!(order::encode(&plain)), " limit");
    let unpriced = Order { price: Some(f64::NAN), ..Order::new(1) };
    assert_eq!(faults!(order::encode(&unpriced)), "/price syntax");
    let options = DecodeOptions { max_bytes: 8, ..options };
    assert_eq!(faults!(order::decode_with(br#"{"id": 1}"#, options)), " limit");
    let options = DecodeOptions { max_errors: 1, ..DecodeOptions::default() };
    let cut = order::decode_with(br#"{"id": "a", "price": -1}"#, options).unwrap_err();
    assert_eq!(cut.to_string(), "/id: must be an integer [type] (truncated)");

    let boxes: Codec<order::Box_> = order::BOX__CODEC;
    let walls = |value| JsonValue::Object([("walls".into(), value)].into());
    assert_eq!(faults!(boxes.decode_value(&walls(JsonValue::Null))), "/walls type");
    let three = boxes.decode_value(&walls(JsonValue::Number(3.0)))?;
    assert_eq!(boxes.to_value(&three)?, walls(JsonValue::Int(3)));
    Ok(())
}

fn trips() -> Result<(), Box<dyn Error + Send + Sync>> {
    let text = concat!(
        r#"{"id":"6FF15865-03B9-46A1-B980-11A243AD7B4A","at":"2016-12-31t18:59:60.1234567891-05:00","#,
        r#""on":"0000-02-29","mode":"ferry","seat":7}"#
    );
    let read = trip::decode(text.as_bytes())?;
    assert_eq!(trip::encode(&read)?, text);
    let at = read.at.unwrap();
    assert_eq!((at.to_unix(), at.offset_minutes()), ((1483228799, 999_999_999), -300));
    assert_eq!(read.id, Some(Uuid::from_u128(0x6ff15865_03b9_46a1_b980_11a243ad7b4a)));
    assert_eq!(read.on, Date::new(0, 2, 29));
    assert_eq!(read.mode, Some(TripMode::Unknown("ferry".into())));
    assert_eq!((TripMode::from_value("bus"), read.seat), (TripMode::Bus, Some(StringOrInt::Int(7))));
    for (seconds, nanosecond, wanted) in [
        (0, 1_000_000, Some("1970-01-01T00:00:00.001Z")),
        (951_868_799, 0, Some("2000-02-29T23:59:59Z")),
        (-62_167_219_200, 0, Some("0000-01-01T00:00:00Z")),
        (253_402_300_799, 5, Some("9999-12-31T23:59:59.000000005Z")),
        (253_402_300_800, 0, None),
        (-62_167_219_201, 0, None),
        (i64::MAX, 0, None),
        (i64::MIN, 0, None),
        (0, 1_000_000_000, None),
    ] {
        let made = DateTime::from_unix(seconds, nanosecond);
        assert_eq!(made.as_ref().map(DateTime::as_str), wanted);
        assert!(made.is_none_or(|made| made.to_unix() == (seconds, nanosecond)));
    }
    assert!("2026-02-30T10:00:00Z".parse::<DateTime>().is_err());
    assert!("1-1-1-1-1".parse::<Uuid>().is_err() && Date::new(2100, 2, 29).is_none());

    let stop = Some(TripStop { item1: Some(1), ..TripStop::default() });
    let back = Some(Box::new(Trip { stop, ..Trip::default() }));
    assert_eq!(faults!(trip::encode(&Trip { back, ..Trip::default() })), "/back/stop/0 type");
    Ok(())
}

fn main() -> Result<(), Box<dyn Error + Send + Sync>> {
    orders()?;
    trips()?;
    println!("ok");
    Ok(())
}
