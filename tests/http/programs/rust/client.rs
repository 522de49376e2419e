use std::convert::Infallible;
use std::time::Duration;

use acme_contracts::freightpay::client::*;
use acme_contracts::freightpay::*;

use crate::transport::Hyper;
use crate::{json, quoted, read};

/// The type of an operation's declared failures.
trait Declared {
    fn json(&self) -> String;
}

impl Declared for Problem {
    fn json(&self) -> String {
        json(PROBLEM_CODEC, self)
    }
}

impl Declared for Infallible {
    fn json(&self) -> String {
        match *self {}
    }
}

/// The members that describe an error.
fn failed<F: Declared>(error: &Error<F>) -> String {
    let listed = |refusal: &ValidationError| {
        let pairs = refusal.errors.iter().map(|x| (&x.path, x.keyword));
        format!(
            r#""violations":{}"#,
            serde_json::json!(Vec::from_iter(pairs))
        )
    };
    let about = match error {
        Error::Invalid(refusal) => format!(r#""invalid",{}"#, listed(refusal)),
        Error::Declared(failure) => format!(
            r#""declared","status":{},"body":{}"#,
            failure.status,
            failure.body.json()
        ),
        Error::Unexpected(unexpected) => {
            let (status, violations) = (unexpected.response.status, listed(&unexpected.violations));
            let raw = quoted(String::from_utf8_lossy(&unexpected.response.body));
            format!(r#""unexpected","status":{status},"raw":{raw},{violations}"#)
        }
        _ => r#""other""#.to_owned(),
    };
    let text = format!("{error} {error:#?} {:?} {:?}", error.response(), options());
    format!(r#""error":{about},"text":{}"#, quoted(text))
}

fn body<T, F: Declared>(codec: Codec<T>, result: Result<T, Error<F>>) -> String {
    result.map_or_else(
        |error| failed(&error),
        |body| format!(r#""body":{}"#, json(codec, &body)),
    )
}

fn nothing<F: Declared>(result: Result<(), Error<F>>) -> String {
    result.err().map(|error| failed(&error)).unwrap_or_default()
}

async fn items<T: 'static>(codec: &Codec<T>, result: Result<Stream<T>, Error>) -> String {
    let mut stream = match result {
        Ok(stream) => stream,
        Err(error) => return failed(&error),
    };
    let (mut items, mut failure) = (Vec::new(), String::new());
    while items.len() < 5 {
        match stream.next().await {
            Some(Ok(item)) => items.push(codec.encode(&item).unwrap()),
            Some(Err(error)) => {
                failure = format!(",{}", failed::<Infallible>(error.downcast_ref().unwrap()))
            }
            None => break,
        }
    }
    format!(r#""items":[{}]{failure}"#, items.join(","))
}

fn options() -> Options {
    Options {
        credentials: Credentials {
            bearer: Some(Secret::from_fn(|| "tok-s3cret".into())),
            export_key: Some("key/s3cret".into()),
        },
        headers: vec![("X-Tenant".into(), "acme".into())],
        ..Options::default()
    }
}

async fn create_payment(client: &Client, idempotency_key: Uuid) -> String {
    let payment = read(PAYMENT_REQUEST_CODEC, "new-payment");
    let call = client.create_payment(CreatePaymentParamsHeader { idempotency_key }, &payment);
    match call.reply().await {
        Ok(CreatePaymentReply::Status201 { headers, body }) => {
            let body = json(PAYMENT_RESPONSE_CODEC, &body);
            format!(r#""body":{body},"location":{}"#, quoted(headers.location))
        }
        Ok(CreatePaymentReply::Status422(problem)) => format!(
            r#""error":"declared","status":422,"body":{},"text":"""#,
            problem.json()
        ),
        Err(error) => failed(&error),
    }
}

async fn call(client: &Client, operation: &str, n: i64) -> String {
    let id: Uuid = "3f2b8c1e-7a4d-4e6f-9b0a-5c1d2e3f4a5b".parse().unwrap();
    match operation {
        "listPayments" => {
            let query = ListPaymentsParamsQuery {
                limit: Some(n),
                cursor: Some("a b+c/é&=".into()),
                status: Some(vec![PaymentStatus::Pending, PaymentStatus::Failed]),
                created: Some(ListPaymentsCreatedParam {
                    gte: "2026-01-01T00:00:00Z".parse().ok(),
                    ..Default::default()
                }),
                ..Default::default()
            };
            body(
                PAYMENT_PAGE_RESPONSE_CODEC,
                client.list_payments(query).await,
            )
        }
        "createPayment" => create_payment(client, id).await,
        "getPayment" => body(PAYMENT_RESPONSE_CODEC, client.get_payment(n).await),
        "updatePayment" => {
            let patch = read(PAYMENT_PATCH_CODEC, "payment-patch");
            body(
                PAYMENT_RESPONSE_CODEC,
                client.update_payment(n, &patch).await,
            )
        }
        "createRefund" => {
            let refund = read(REFUND_REQUEST_CODEC, "refund");
            body(REFUND_CODEC, client.create_refund(n, &refund).await)
        }
        "listEntries" => {
            let query = ListEntriesParamsQuery {
                ids: Some(vec![1, 9007199254740993]),
                min_amount: Some(0.5),
                ..Default::default()
            };
            body(ENTRY_PAGE_CODEC, client.list_entries(n, query).await)
        }
        "postEntry" => {
            let entry = read(LEDGER_ENTRY_REQUEST_CODEC, "entry");
            body(LEDGER_ENTRY_CODEC, client.post_entry(n, &entry).await)
        }
        "exportEntries" => items(&LEDGER_ENTRY_CODEC, client.export_entries(n).await).await,
        "createShipment" => {
            let shipment = read(SHIPMENT_REQUEST_CODEC, "shipment");
            body(SHIPMENT_CODEC, client.create_shipment(&shipment).await)
        }
        "getShipment" => body(SHIPMENT_CODEC, client.get_shipment(id).await),
        "cancelShipment" => nothing(client.cancel_shipment(id).await),
        "uploadDocument" => {
            let form = UploadDocumentForm {
                fields: UploadDocumentFields::new("Tromsø \"bill\"".into()),
                file: Upload::new(Vec::from_iter(0..=255))
                    .named("bill é.pdf")
                    .of_type("application/pdf"),
            };
            nothing(client.upload_document(id, &form).await)
        }
        "watchShipment" => {
            let query = WatchShipmentParamsQuery {
                first: Some(n),
                ..Default::default()
            };
            items(
                &WATCH_SHIPMENT_EVENT_CODEC,
                client.watch_shipment(id, query).await,
            )
            .await
        }
        _ => panic!("no operation is called {operation}"),
    }
}

pub async fn run() -> std::io::Result<()> {
    // Waiting for a line must not stop the tasks that close connections.
    while let Some(line) = tokio::task::spawn_blocking(|| std::io::stdin().lines().next()).await? {
        let line = line?;
        let words: Vec<_> = line.split_whitespace().collect();
        let mut options = options();
        options.base_url = Some(words[1].into());
        if let Ok(timeout @ 1..) = words[3].parse() {
            options.timeout = Duration::from_millis(timeout);
        }
        if let Ok(max_bytes @ 1..) = words[4].parse() {
            options.max_bytes = max_bytes;
        }
        let client = Client::new(Hyper::new(), options);
        println!(
            "{{{}}}",
            call(&client, words[0], words[2].parse().unwrap()).await
        );
    }
    Ok(())
}
