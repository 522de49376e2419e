import com.acme.contracts.freightpay.*;
import com.acme.contracts.samewise.*;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletionException;

/** Calls the freight API as tests/http/README.md says. */
public final class FreightClient {
    private static final Uuid ID = Uuid.parse("3f2b8c1e-7a4d-4e6f-9b0a-5c1d2e3f4a5b");
    private static final ApiCredentials CREDENTIALS = ApiCredentials.NONE.withBearer("tok-s3cret").withExportKey("key/s3cret");

    private final ApiClient client;
    /** It is null unless the calls are to go through it. */
    private final AsyncApiClient async;
    private final List<String> outcome = new ArrayList<>();

    private FreightClient(ClientOptions options, boolean isAsync) {
        client = new ApiClient(options, CREDENTIALS);
        async = isAsync ? client.async() : null;
    }

    private void add(String key, Object json) {
        outcome.add(Printing.member(key, json));
    }

    private <T> void body(JsonCodec<T> codec, T model) {
        add("body", codec.encode(model));
    }

    private <T> void items(JsonCodec<T> codec, ItemStream<T> stream, int most) {
        var items = new ArrayList<String>();
        try (stream) {
            for (T item : stream) {
                items.add(codec.encode(item));
                if (items.size() == most) {
                    break;
                }
            }
        } finally {
            add("items", Printing.array(items));
        }
    }

    private void call(String operation, long n) {
        switch (operation) {
            case "listPayments" -> {
                var query = ListPaymentsParamsQuery.builder()
                        .limit(n)
                        .cursor("a b+c/\u00e9&=")
                        .status(List.of(PaymentStatus.PENDING, PaymentStatus.FAILED))
                        .created(ListPaymentsCreatedParam.builder().gte(DateTime.parse("2026-01-01T00:00:00Z")).build())
                        .build();
                body(Codec.ofPaymentPageResponse(), async == null ? client.listPayments(query) : async.listPayments(query).join());
            }
            case "createPayment" -> {
                var header = new CreatePaymentParamsHeader(ID);
                var asked = Printing.read(Codec.ofPaymentRequest(), "new-payment.json");
                var reply = async == null ? client.createPaymentReply(header, asked) : async.createPaymentReply(header, asked).join();
                body(Codec.ofPaymentResponse(), reply.body());
                add("location", Printing.quoted(reply.headers().location()));
            }
            case "getPayment" -> body(Codec.ofPaymentResponse(), async == null ? client.getPayment(n) : async.getPayment(n).join());
            case "updatePayment" -> {
                var patch = Printing.read(Codec.ofPaymentPatch(), "payment-patch.json");
                body(Codec.ofPaymentResponse(), async == null ? client.updatePayment(n, patch) : async.updatePayment(n, patch).join());
            }
            case "createRefund" -> {
                var refund = Printing.read(Codec.ofRefundRequest(), "refund.json");
                body(Codec.ofRefund(), async == null ? client.createRefund(n, refund) : async.createRefund(n, refund).join());
            }
            case "listEntries" -> {
                var query = ListEntriesParamsQuery.builder().ids(List.of(1L, 9007199254740993L)).minAmount(0.5).build();
                body(Codec.ofEntryPage(), async == null ? client.listEntries(n, query) : async.listEntries(n, query).join());
            }
            case "postEntry" -> {
                var entry = Printing.read(Codec.ofLedgerEntryRequest(), "entry.json");
                body(Codec.ofLedgerEntry(), async == null ? client.postEntry(n, entry) : async.postEntry(n, entry).join());
            }
            case "exportEntries" -> items(Codec.ofLedgerEntry(), async == null ? client.exportEntries(n) : async.exportEntries(n).join(), -1);
            case "createShipment" -> {
                var shipment = Printing.read(Codec.ofShipmentRequest(), "shipment.json");
                body(Codec.ofShipment(), async == null ? client.createShipment(shipment) : async.createShipment(shipment).join());
            }
            case "getShipment" -> body(Codec.ofShipment(), async == null ? client.getShipment(ID) : async.getShipment(ID).join());
            case "cancelShipment" -> {
                if (async == null) {
                    client.cancelShipment(ID);
                } else {
                    async.cancelShipment(ID).join();
                }
            }
            case "uploadDocument" -> upload();
            case "watchShipment" -> {
                var query = WatchShipmentParamsQuery.builder().first(n).build();
                items(Codec.ofWatchShipmentEvent(), async == null ? client.watchShipment(ID, query) : async.watchShipment(ID, query).join(), 5);
            }
            default -> throw new AssertionError(operation);
        }
    }

    private void upload() {
        var bytes = new byte[256];
        for (int i = 0; i < bytes.length; i++) {
            bytes[i] = (byte) i;
        }
        var file = BinaryContent.of(bytes).withFilename("bill \u00e9.pdf").withContentType("application/pdf");
        var fields = UploadDocumentFields.builder().title("Troms\u00f8 \"bill\"").build();
        if (async == null) {
            client.uploadDocument(ID, fields, file);
        } else {
            async.uploadDocument(ID, fields, file).join();
        }
    }

    private void violations(List<Violation> errors) {
        add("violations", Printing.array(errors.stream()
                .map(error -> Printing.array(List.of(Printing.quoted(error.path()), Printing.quoted(error.keyword()))))
                .toList()));
    }

    private void report(RuntimeException thrown) {
        Throwable failure = thrown instanceof CompletionException ? thrown.getCause() : thrown;
        var text = new StringWriter().append(CREDENTIALS.toString());
        thrown.printStackTrace(new PrintWriter(text));
        String kind = "other";
        if (failure instanceof StatusException declared) {
            kind = "declared";
            add("status", declared.status());
            body(Codec.ofProblem(), declared.body(Problem.class).orElseThrow());
            text.append(declared.response().toString());
        } else if (failure instanceof UnexpectedResponseException unexpected) {
            kind = "unexpected";
            add("status", unexpected.status());
            add("raw", Printing.quoted(unexpected.response().text()));
            violations(unexpected.errors());
            text.append(unexpected.response().toString());
        } else if (failure instanceof ValidationException invalid) {
            kind = "invalid";
            violations(invalid.errors());
        } else if (!(failure instanceof TransportException)) {
            throw thrown;
        }
        add("error", Printing.quoted(kind));
        add("text", Printing.quoted(text.toString()));
    }

    public static void main(String[] arguments) throws IOException {
        Printing.data = Path.of(arguments[0]);
        var lines = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        for (String line = lines.readLine(); line != null; line = lines.readLine()) {
            String[] words = line.split(" ");
            var options = ClientOptions.STANDARD.withBaseUrl(words[1]).withHeader("X-Tenant", "acme");
            options = words[3].equals("0") ? options : options.withTimeout(Duration.ofMillis(Long.parseLong(words[3])));
            options = words[4].equals("0") ? options : options.withMaxResponseBytes(Integer.parseInt(words[4]));
            var program = new FreightClient(options, arguments.length > 1);
            try {
                program.call(words[0], Long.parseLong(words[2]));
            } catch (RuntimeException failure) {
                program.report(failure);
            }
            Printing.print(Printing.object(program.outcome.toArray(String[]::new)));
        }
    }
}
