//! Takes a value to another library and back, or makes it there. It prints what each side has.

use acme_contracts::freightpay::*;

type Answer = Result<String, Box<dyn std::error::Error>>;

fn convert(library: &str, text: &str) -> Answer {
    Ok(match library {
        "uuid" => {
            let theirs = uuid::Uuid::from(text.parse::<Uuid>()?);
            format!("{theirs} {}", Uuid::from(theirs))
        }
        "chrono" => {
            let theirs =
                chrono::DateTime::<chrono::FixedOffset>::try_from(&text.parse::<DateTime>()?)?;
            format!("{} {}", theirs.to_rfc3339(), DateTime::try_from(theirs)?)
        }
        "chrono_date" => {
            let theirs = chrono::NaiveDate::try_from(text.parse::<Date>()?)?;
            format!("{theirs} {}", Date::try_from(theirs)?)
        }
        "jiff" => {
            let theirs = jiff::Zoned::try_from(&text.parse::<DateTime>()?)?;
            format!("{} {}", theirs.timestamp(), DateTime::try_from(&theirs)?)
        }
        "jiff_date" => {
            let theirs = jiff::civil::Date::try_from(text.parse::<Date>()?)?;
            format!("{theirs} {}", Date::try_from(theirs)?)
        }
        "from_jiff" => DateTime::try_from(text.parse::<jiff::Timestamp>().unwrap())?.to_string(),
        "from_offset" => {
            let zone = jiff::tz::Offset::from_seconds(text.parse()?)
                .unwrap()
                .to_time_zone();
            DateTime::try_from(&jiff::Timestamp::UNIX_EPOCH.to_zoned(zone))?.to_string()
        }
        "rust_decimal" => {
            let theirs = rust_decimal::Decimal::try_from(&text.parse::<Decimal>()?)?;
            format!("{theirs} {}", Decimal::from(theirs))
        }
        _ => {
            let mut cbor = Vec::new();
            ciborium::into_writer(&LEDGER_ENTRY_CODEC.decode(text.as_bytes())?, &mut cbor)?;
            LEDGER_ENTRY_CODEC.encode(&ciborium::from_reader(&cbor[..])?)?
        }
    })
}

pub fn convert_each_line() {
    for line in std::io::stdin().lines().map(Result::unwrap) {
        let (library, text) = line.split_once(' ').unwrap();
        println!(
            "{}",
            convert(library, text).unwrap_or_else(|why| format!("error: {why}"))
        );
    }
}
