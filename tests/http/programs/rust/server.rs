use std::time::Duration;

use acme_contracts::freightpay::server::*;
use acme_contracts::freightpay::*;
use axum::routing::any;

use crate::{json, quoted, read};

struct Freight;

fn tell(op: &str, context: &Context, rest: &[(&str, String)]) {
    let Credentials { bearer, export_key } = &context.credentials;
    let secret = bearer.as_ref().or(export_key.as_ref()).unwrap();
    let rest: String = rest.iter().map(|(k, v)| format!(",\"{k}\":{v}")).collect();
    let credential = quoted(secret.expose());
    println!(r#"{{"op":"{op}","credential":{credential}{rest}}}"#);
}

/// The `params` of an operation that has only one, in its path.
fn path(name: &str, value: impl serde::Serialize) -> (&'static str, String) {
    let value = serde_json::to_string(&value).unwrap();
    ("params", format!(r#"{{"path":{{"{name}":{value}}}}}"#))
}

fn payment() -> PaymentResponse {
    read(PAYMENT_RESPONSE_CODEC, "payment")
}

/// Says when the stream that holds it is dropped.
struct Watch(i64);

impl Drop for Watch {
    fn drop(&mut self) {
        println!(r#"{{"ended":{}}}"#, self.0);
    }
}

impl Api for Freight {
    async fn list_payments(
        &self,
        context: Context,
        query: ListPaymentsParamsQuery,
    ) -> Result<ListPaymentsReply, BoxError> {
        let params = json(
            LIST_PAYMENTS_PARAMS_CODEC,
            &ListPaymentsParams { query: Some(query) },
        );
        tell("listPayments", &context, &[("params", params)]);
        Ok(ListPaymentsReply::Status200(read(
            PAYMENT_PAGE_RESPONSE_CODEC,
            "payment-page",
        )))
    }

    async fn create_payment(
        &self,
        context: Context,
        header: CreatePaymentParamsHeader,
        body: PaymentRequest,
    ) -> Result<CreatePaymentReply, BoxError> {
        let params = json(CREATE_PAYMENT_PARAMS_CODEC, &CreatePaymentParams { header });
        let body = json(PAYMENT_REQUEST_CODEC, &body);
        tell(
            "createPayment",
            &context,
            &[("params", params), ("body", body)],
        );
        let location = "/payments/9007199254740993".into();
        Ok(CreatePaymentReply::Status201 {
            headers: CreatePayment201Headers { location },
            body: payment(),
        })
    }

    async fn get_payment(&self, context: Context, id: i64) -> Result<GetPaymentReply, BoxError> {
        tell("getPayment", &context, &[path("payment_id", id)]);
        Ok(match id {
            404 => GetPaymentReply::Status404(read(PROBLEM_CODEC, "problem")),
            500 => panic!("hunter2"),
            600 => GetPaymentReply::Status200(PaymentResponse {
                description: Maybe::Value("hunter2".repeat(40)),
                ..payment()
            }),
            _ => GetPaymentReply::Status200(payment()),
        })
    }

    async fn update_payment(
        &self,
        context: Context,
        id: i64,
        body: PaymentPatch,
    ) -> Result<UpdatePaymentReply, BoxError> {
        let body = ("body", json(PAYMENT_PATCH_CODEC, &body));
        tell("updatePayment", &context, &[path("payment_id", id), body]);
        Ok(UpdatePaymentReply::Status200(payment()))
    }

    async fn create_refund(
        &self,
        context: Context,
        id: i64,
        body: RefundRequest,
    ) -> Result<CreateRefundReply, BoxError> {
        let body = ("body", json(REFUND_REQUEST_CODEC, &body));
        tell("createRefund", &context, &[path("payment_id", id), body]);
        Ok(match id {
            ..1000 => CreateRefundReply::Default {
                status: id.try_into()?,
                body: read(PROBLEM_CODEC, "problem"),
            },
            _ => CreateRefundReply::Status201(read(REFUND_CODEC, "refund")),
        })
    }

    async fn list_entries(
        &self,
        context: Context,
        account_id: i64,
        query: ListEntriesParamsQuery,
    ) -> Result<ListEntriesReply, BoxError> {
        let (path, query) = (ListEntriesParamsPath { account_id }, Some(query));
        let params = json(
            LIST_ENTRIES_PARAMS_CODEC,
            &ListEntriesParams { path, query },
        );
        tell("listEntries", &context, &[("params", params)]);
        Ok(ListEntriesReply::Status200(read(
            ENTRY_PAGE_CODEC,
            "entry-page",
        )))
    }

    async fn post_entry(
        &self,
        context: Context,
        id: i64,
        body: LedgerEntryRequest,
    ) -> Result<PostEntryReply, BoxError> {
        let body = ("body", json(LEDGER_ENTRY_REQUEST_CODEC, &body));
        tell("postEntry", &context, &[path("account_id", id), body]);
        Ok(PostEntryReply::Status201(read(LEDGER_ENTRY_CODEC, "entry")))
    }

    async fn export_entries(
        &self,
        context: Context,
        id: i64,
    ) -> Result<ExportEntriesReply, BoxError> {
        tell("exportEntries", &context, &[path("account_id", id)]);
        let entries = vec![read(LEDGER_ENTRY_CODEC, "entry"); 2];
        Ok(ExportEntriesReply::Status200(Stream::of(entries)))
    }

    async fn create_shipment(
        &self,
        context: Context,
        body: ShipmentRequest,
    ) -> Result<CreateShipmentReply, BoxError> {
        tell(
            "createShipment",
            &context,
            &[("body", json(SHIPMENT_REQUEST_CODEC, &body))],
        );
        Ok(CreateShipmentReply::Status201(read(
            SHIPMENT_CODEC,
            "shipment",
        )))
    }

    async fn get_shipment(&self, context: Context, id: Uuid) -> Result<GetShipmentReply, BoxError> {
        tell("getShipment", &context, &[path("shipment_id", id)]);
        Ok(GetShipmentReply::Status200(read(
            SHIPMENT_CODEC,
            "shipment",
        )))
    }

    async fn cancel_shipment(
        &self,
        context: Context,
        id: Uuid,
    ) -> Result<CancelShipmentReply, BoxError> {
        tell("cancelShipment", &context, &[path("shipment_id", id)]);
        Ok(CancelShipmentReply::Status204)
    }

    async fn upload_document(
        &self,
        context: Context,
        id: Uuid,
        form: UploadDocumentForm,
    ) -> Result<UploadDocumentReply, BoxError> {
        let file = serde_json::json!({
            "filename": form.file.filename,
            "content_type": form.file.content_type,
            "hex": form.file.bytes.iter().map(|byte| format!("{byte:02x}")).collect::<String>(),
        });
        let body = ("body", json(UPLOAD_DOCUMENT_FIELDS_CODEC, &form.fields));
        tell(
            "uploadDocument",
            &context,
            &[path("shipment_id", id), body, ("file", file.to_string())],
        );
        Ok(UploadDocumentReply::Status204)
    }

    async fn watch_shipment(
        &self,
        context: Context,
        shipment_id: Uuid,
        query: WatchShipmentParamsQuery,
    ) -> Result<WatchShipmentReply, BoxError> {
        let (first, count) = (query.first.unwrap(), query.count.unwrap());
        let pause = Duration::from_millis(query.pause_ms.unwrap().max(0).try_into()?);
        let (path, query) = (WatchShipmentParamsPath { shipment_id }, Some(query));
        let params = json(
            WATCH_SHIPMENT_PARAMS_CODEC,
            &WatchShipmentParams { path, query },
        );
        tell("watchShipment", &context, &[("params", params)]);
        let events = Stream::unfold((first, Watch(first)), move |(number, watch)| async move {
            if number > first {
                tokio::time::sleep(pause).await;
            }
            let event = WatchShipmentEvent {
                event: Some("scan".into()),
                id: Some(number.to_string()),
                ..WatchShipmentEvent::new(Scan::new(number, "Tromsø".into()))
            };
            Ok((number < first + count).then_some((event, (number + 1, watch))))
        });
        Ok(WatchShipmentReply::Status200(events))
    }
}

pub async fn run() -> std::io::Result<()> {
    let server = Server::new(Freight);
    let api = any(move |request: axum::extract::Request| server.serve(request));
    let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await?;
    println!("{}", listener.local_addr()?.port());
    axum::serve(listener, axum::Router::new().fallback_service(api)).await
}
