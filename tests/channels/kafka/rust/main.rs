extern crate self as rdkafka;

mod events;
mod pay;

use pay::channels::{PaymentsChannel, PaymentsMessage};
use pay::{Captured, CapturedHeaders};

/// This module and the next stand in for the client: a producer that hands each record on.
pub mod message {
    pub struct Header<'a, V> {
        pub key: &'a str,
        pub value: Option<V>,
    }

    pub trait Headers {
        fn iter(&self) -> impl Iterator<Item = Header<'_, &[u8]>>;
    }

    #[derive(Default)]
    pub struct OwnedHeaders(Vec<(String, Option<Vec<u8>>)>);

    impl OwnedHeaders {
        pub fn new() -> Self {
            Self::default()
        }

        pub fn insert(mut self, header: Header<'_, &Vec<u8>>) -> Self {
            self.0.push((header.key.into(), header.value.cloned()));
            self
        }
    }

    impl Headers for OwnedHeaders {
        fn iter(&self) -> impl Iterator<Item = Header<'_, &[u8]>> {
            self.0.iter().map(|(key, value)| Header { key, value: value.as_deref() })
        }
    }

    pub trait Message {
        fn headers(&self) -> Option<&impl Headers>;
        fn payload(&self) -> Option<&[u8]>;
        fn key(&self) -> Option<&[u8]>;
    }
}

pub mod producer {
    use crate::message::{Headers, Message, OwnedHeaders};

    #[derive(Default)]
    pub struct BaseRecord<'a> {
        pub topic: &'a str,
        pub key: Option<&'a Vec<u8>>,
        pub payload: Option<&'a Vec<u8>>,
        pub headers: Option<OwnedHeaders>,
    }

    impl<'a> BaseRecord<'a> {
        pub fn to(topic: &'a str) -> Self {
            Self { topic, ..Self::default() }
        }

        pub fn headers(self, headers: OwnedHeaders) -> Self {
            Self { headers: Some(headers), ..self }
        }
    }

    impl Message for BaseRecord<'_> {
        fn headers(&self) -> Option<&impl Headers> {
            self.headers.as_ref()
        }

        fn payload(&self) -> Option<&[u8]> {
            self.payload.map(Vec::as_slice)
        }

        fn key(&self) -> Option<&[u8]> {
            self.key.map(Vec::as_slice)
        }
    }

    pub struct BaseProducer;

    impl BaseProducer {
        pub fn send(&self, record: BaseRecord) -> Result<(), (Box<dyn std::error::Error>, ())> {
            println!("{} {}", record.topic, String::from_utf8_lossy(record.key.unwrap()));
            crate::events::handle(&record).map_err(|error| (error, ()))
        }
    }
}

fn main() {
    events::publish(&producer::BaseProducer, Captured::new("p1".into(), 250)).unwrap();
    let unknown = br#"{"type":"refunded"}"#.to_vec();
    events::handle(&producer::BaseRecord { payload: Some(&unknown), ..Default::default() }).unwrap();
    let captured = |cents, other_headers| PaymentsMessage::Captured {
        payload: Captured::new("p1".into(), cents),
        headers: CapturedHeaders::default(),
        key: None,
        other_headers,
    };
    for message in [
        captured(0, vec![]),
        captured(1, vec![("attempt".into(), "two".into())]),
        PaymentsMessage::Unknown {
            tag: "refunded".into(),
            payload: br#"{"type":"captured"}"#.to_vec(),
            key: None,
            other_headers: vec![],
        },
    ] {
        let fault = &PaymentsChannel::encode(&message).unwrap_err().errors[0];
        println!("{}:{}", fault.path, fault.keyword);
    }
}
