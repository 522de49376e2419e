//! A port that reads and writes through serde_json alone. Its argument says where the model stands.

/// Declares `Model`, which hands serde on to the type of whichever entry was chosen last. A struct
/// and a map for each of several hundred types would take minutes to compile.
macro_rules! models {
    ($($variant:ident $key:literal $type:ty,)*) => {
        static CHOSEN: std::sync::Mutex<String> = std::sync::Mutex::new(String::new());

        pub fn choose(contract: &str, entry: Option<&str>) {
            *CHOSEN.lock().unwrap() = format!("{contract}/{}", entry.unwrap_or(""));
        }

        pub enum Model {
            $($variant(Box<$type>),)*
        }

        impl serde::Serialize for Model {
            fn serialize<S: serde::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
                match self {
                    $(Self::$variant(model) => <$type as serde::Serialize>::serialize(model, to),)*
                }
            }
        }

        impl<'de> serde::Deserialize<'de> for Model {
            fn deserialize<D: serde::Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
                let read: fn(D) -> Result<Self, D::Error> = match CHOSEN.lock().unwrap().as_str() {
                    $($key => |from| Ok(Self::$variant(Box::new(serde::Deserialize::deserialize(from)?))),)*
                    other => panic!("there is no entry {other}"),
                };
                read(from)
            }
        }
    };
}

mod contracts;

use contracts::Model;
use serde::{de::DeserializeOwned, Deserialize, Serialize};
use std::collections::HashMap;

#[derive(Serialize, Deserialize)]
struct Envelope {
    trace: u8,
    model: Model,
}

/// serde buffers what such an enum holds, so the text is gone.
#[derive(Serialize, Deserialize)]
#[serde(tag = "kind", content = "model")]
enum Buffered {
    Only(Model),
}

/// The document as it comes back, or why it was refused.
type Answer = Result<String, String>;

fn within<T: Serialize + DeserializeOwned>(before: &str, data: &[u8], after: &str) -> Answer {
    let whole = [before.as_bytes(), data, after.as_bytes()].concat();
    let model: T = serde_json::from_slice(&whole).map_err(|why| why.to_string())?;
    let text = serde_json::to_string(&model).map_err(|why| why.to_string())?;
    let start = text.find("\"model\":").filter(|_| !before.is_empty());
    Ok(start.map_or(text.clone(), |at| text[at + 8..text.len() - 1].to_owned()))
}

fn round_trip(place: &str, data: &[u8]) -> Answer {
    match place {
        "alone" => within::<Model>("", data, ""),
        "nested" => within::<Envelope>(r#"{"trace":1,"model":"#, data, "}"),
        "mapped" => within::<HashMap<String, Model>>(r#"{"model":"#, data, "}"),
        _ => within::<Buffered>(r#"{"model":"#, data, r#","kind":"Only"}"#),
    }
}

fn main() {
    let place = std::env::args().nth(1).unwrap();
    for line in std::io::stdin().lines() {
        let request = Json::parse(&line.unwrap()).unwrap();
        let reply = match request.text("contract") {
            None => r#""protocol":1,"name":"serde","reports":["text","entries"]"#.to_owned(),
            Some(name) => {
                contracts::choose(name, request.text("entry"));
                match round_trip(&place, &request.document().unwrap()) {
                    Ok(text) => format!(r#""valid":true,"text":{}"#, Json::Text(text)),
                    Err(why) => {
                        let error = format!(
                            r#""path":"","keyword":"serde","message":{}"#,
                            Json::Text(why)
                        );
                        format!(r#""valid":false,"errors":[{{{error}}}]"#)
                    }
                }
            }
        };
        println!(r#"{{"id":{},{reply}}}"#, request.get("id").unwrap());
    }
}

include!("json.rs");
