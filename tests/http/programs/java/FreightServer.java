import com.acme.contracts.freightpay.*;
import com.acme.contracts.samewise.*;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.LongStream;

/** Serves the freight API as tests/http/README.md says. */
public final class FreightServer implements ApiServer {
    private final PaymentResponse payment = Printing.read(Codec.ofPaymentResponse(), "payment.json");
    private final Problem problem = Printing.read(Codec.ofProblem(), "problem.json");
    private final LedgerEntry entry = Printing.read(Codec.ofLedgerEntry(), "entry.json");
    private final Shipment shipment = Printing.read(Codec.ofShipment(), "shipment.json");

    private static void got(String operation, ApiCredentials credentials, String... members) {
        String secret = credentials.bearer().or(credentials::exportKey).orElseThrow();
        var all = new ArrayList<>(List.of(members));
        all.add(Printing.member("op", Printing.quoted(operation)));
        all.add(Printing.member("credential", Printing.quoted(secret)));
        Printing.print(Printing.object(all.toArray(String[]::new)));
    }

    private static String params(String... groups) {
        return Printing.member("params", Printing.object(groups));
    }

    private static String path(String name, Object id) {
        Object json = id instanceof Uuid ? Printing.quoted(id.toString()) : id;
        return Printing.member("path", Printing.object(Printing.member(name, json)));
    }

    private static <T> String all(JsonCodec<T> codec, T params) {
        return Printing.member("params", codec.encode(params));
    }

    private static <T> String body(JsonCodec<T> codec, T model) {
        return Printing.member("body", codec.encode(model));
    }

    @Override
    public ListPaymentsReply listPayments(ListPaymentsParamsQuery query, ApiCredentials credentials) {
        var params = ListPaymentsParams.builder().query(query).build();
        got("listPayments", credentials, all(Codec.ofListPaymentsParams(), params));
        return new ListPaymentsReply.Status200(Printing.read(Codec.ofPaymentPageResponse(), "payment-page.json"));
    }

    @Override
    public CreatePaymentReply createPayment(CreatePaymentParamsHeader header, PaymentRequest body, ApiCredentials credentials) {
        String params = all(Codec.ofCreatePaymentParams(), new CreatePaymentParams(header));
        got("createPayment", credentials, params, body(Codec.ofPaymentRequest(), body));
        return new CreatePaymentReply.Status201(new CreatePayment201Headers("/payments/9007199254740993"), payment);
    }

    @Override
    public GetPaymentReply getPayment(long paymentId, ApiCredentials credentials) {
        got("getPayment", credentials, params(path("payment_id", paymentId)));
        if (paymentId == 404) {
            return new GetPaymentReply.Status404(problem);
        }
        if (paymentId == 500) {
            throw new IllegalStateException("hunter2");
        }
        var tooLong = payment.toBuilder().description(Maybe.of("hunter2".repeat(40))).build();
        return new GetPaymentReply.Status200(paymentId == 600 ? tooLong : payment);
    }

    @Override
    public UpdatePaymentReply updatePayment(long paymentId, PaymentPatch body, ApiCredentials credentials) {
        got("updatePayment", credentials, params(path("payment_id", paymentId)), body(Codec.ofPaymentPatch(), body));
        return new UpdatePaymentReply.Status200(payment);
    }

    @Override
    public CreateRefundReply createRefund(long paymentId, RefundRequest body, ApiCredentials credentials) {
        got("createRefund", credentials, params(path("payment_id", paymentId)), body(Codec.ofRefundRequest(), body));
        return paymentId < 1000
                ? new CreateRefundReply.Default((int) paymentId, problem)
                : new CreateRefundReply.Status201(Printing.read(Codec.ofRefund(), "refund.json"));
    }

    @Override
    public ListEntriesReply listEntries(long accountId, ListEntriesParamsQuery query, ApiCredentials credentials) {
        var params = ListEntriesParams.builder().path(new ListEntriesParamsPath(accountId)).query(query).build();
        got("listEntries", credentials, all(Codec.ofListEntriesParams(), params));
        return new ListEntriesReply.Status200(Printing.read(Codec.ofEntryPage(), "entry-page.json"));
    }

    @Override
    public PostEntryReply postEntry(long accountId, LedgerEntryRequest body, ApiCredentials credentials) {
        got("postEntry", credentials, params(path("account_id", accountId)), body(Codec.ofLedgerEntryRequest(), body));
        return new PostEntryReply.Status201(entry);
    }

    @Override
    public ExportEntriesReply exportEntries(long accountId, ApiCredentials credentials) {
        got("exportEntries", credentials, params(path("account_id", accountId)));
        return new ExportEntriesReply.Status200(ItemStream.of(List.of(entry, entry)));
    }

    @Override
    public CreateShipmentReply createShipment(ShipmentRequest body, ApiCredentials credentials) {
        got("createShipment", credentials, body(Codec.ofShipmentRequest(), body));
        return new CreateShipmentReply.Status201(shipment);
    }

    @Override
    public GetShipmentReply getShipment(Uuid shipmentId, ApiCredentials credentials) {
        got("getShipment", credentials, params(path("shipment_id", shipmentId)));
        return new GetShipmentReply.Status200(shipment);
    }

    @Override
    public CancelShipmentReply cancelShipment(Uuid shipmentId, ApiCredentials credentials) {
        got("cancelShipment", credentials, params(path("shipment_id", shipmentId)));
        return new CancelShipmentReply.Status204();
    }

    @Override
    public UploadDocumentReply uploadDocument(Uuid shipmentId, UploadDocumentFields body, BinaryContent file, ApiCredentials credentials) {
        String shown = Printing.object(
                Printing.member("filename", file.filename().map(Printing::quoted).orElse("null")),
                Printing.member("content_type", file.contentType().map(Printing::quoted).orElse("null")),
                Printing.member("hex", Printing.quoted(HexFormat.of().formatHex(file.toByteArray()))));
        got("uploadDocument", credentials, params(path("shipment_id", shipmentId)),
                body(Codec.ofUploadDocumentFields(), body), Printing.member("file", shown));
        return new UploadDocumentReply.Status204();
    }

    @Override
    public WatchShipmentReply watchShipment(Uuid shipmentId, WatchShipmentParamsQuery query, ApiCredentials credentials) {
        var params = WatchShipmentParams.builder().path(new WatchShipmentParamsPath(shipmentId)).query(query).build();
        got("watchShipment", credentials, all(Codec.ofWatchShipmentParams(), params));
        long first = query.first().orElseThrow();
        var events = LongStream.range(first, first + query.count().orElseThrow()).mapToObj(number -> {
            LockSupport.parkNanos(number == first ? 0 : TimeUnit.MILLISECONDS.toNanos(query.pauseMs().orElseThrow()));
            Scan scan = Scan.builder().number(number).place("Troms\u00f8").build();
            return WatchShipmentEvent.builder().event("scan").id(Long.toString(number)).data(scan).build();
        });
        Runnable ended = () -> Printing.print(Printing.object(Printing.member("ended", first)));
        return new WatchShipmentReply.Status200(ItemStream.of(events.onClose(ended)));
    }

    public static void main(String[] arguments) throws IOException {
        Printing.data = Path.of(arguments[0]);
        HttpServer server = HttpServer.create(new InetSocketAddress("127.0.0.1", 0), 0);
        server.createContext("/", ApiServer.handler(new FreightServer()));
        server.setExecutor(Executors.newCachedThreadPool());
        server.start();
        Printing.print(Integer.toString(server.getAddress().getPort()));
    }
}
