//! Takes a route and a document from each line, and prints what serde_json makes of the document.

mod ledger;
mod order;
mod pair;

use ledger::{Decimal, Ledger};
use order::{Date, DateTime, JsonValue, Level, Maybe, Order, Qty, Status, Uuid};
use serde::{de::DeserializeOwned, Deserialize, Serialize};
use std::collections::BTreeMap;

#[derive(Serialize, Deserialize)]
struct Flattened<T> {
    #[serde(flatten)]
    model: T,
}

#[derive(Serialize, Deserialize)]
#[serde(untagged)]
enum Untagged<T> {
    Only(T),
}

#[derive(Serialize, Deserialize)]
struct Own {
    uid: Uuid,
    at: DateTime,
    day: Date,
    any: JsonValue,
    #[serde(skip_serializing_if = "Maybe::is_absent")]
    note: Maybe<String>,
}

#[derive(Serialize, Deserialize)]
struct Careless {
    note: Maybe<String>,
}

fn through_codec(document: &str) -> Answer {
    let mut from = serde_json::Deserializer::from_str(document);
    let model = pair::PAIR_CODEC.deserialize(&mut from)?;
    Ok(pair::PAIR_CODEC
        .serialize(&model, serde_json::value::Serializer)?
        .to_string())
}

type Answer = Result<String, Box<dyn std::error::Error>>;

fn text<T: Serialize + DeserializeOwned>(document: &str) -> Answer {
    Ok(serde_json::to_string(&serde_json::from_str::<T>(
        document,
    )?)?)
}

/// Each of these goes one way through serde and the other way through the codec.
fn one_way(route: &str, document: &str) -> Answer {
    let model: Ledger = match route {
        "from_str" => serde_json::from_str(document)?,
        "from_reader" => serde_json::from_reader(document.as_bytes())?,
        "from_value" => serde_json::from_value(serde_json::from_str(document)?)?,
        "from_flattened" => serde_json::from_str::<Flattened<_>>(document)?.model,
        "from_untagged" => serde_json::from_str(document).map(|Untagged::Only(model)| model)?,
        _ => {
            let model = ledger::decode(document.as_bytes())?;
            return Ok(match route {
                "to_string" => serde_json::to_string(&model)?,
                "to_flattened" => serde_json::to_string(&Flattened { model })?,
                "to_pretty" => serde_json::to_string_pretty(&model)?.replace('\n', "|"),
                "to_value" => serde_json::to_value(&model)?.to_string(),
                other => panic!("there is no route {other}"),
            });
        }
    };
    Ok(ledger::encode(&model)?)
}

fn main() {
    for line in std::io::stdin().lines().map(Result::unwrap) {
        let (route, document) = line.split_once(' ').unwrap();
        let answer = match route {
            "order" => text::<Order>(document),
            "alias" => text::<pair::Pair>(document),
            "alias_codec" => through_codec(document),
            "own" => text::<Own>(document),
            "careless" => text::<Careless>(document),
            "decimal" => text::<Vec<Decimal>>(document),
            "quantity" => text::<Qty>(document),
            "by_uuid" => text::<BTreeMap<Uuid, u8>>(document),
            "by_time" => text::<BTreeMap<DateTime, u8>>(document),
            "by_date" => text::<BTreeMap<Date, u8>>(document),
            "by_decimal" => text::<BTreeMap<Decimal, u8>>(document),
            "by_status" => text::<BTreeMap<Status, u8>>(document),
            "by_level" => text::<BTreeMap<Level, u8>>(document),
            "by_quantity" => text::<BTreeMap<Qty, u8>>(document),
            _ => one_way(route, document),
        };
        println!("{}", answer.unwrap_or_else(|why| format!("error: {why}")));
    }
}
