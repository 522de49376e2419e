package runtime;

import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import runtime.WireTables.Payload;
import runtime.WireTables.Response;
import runtime.WireTables.Route;

/** Turns a reply into a response, and back. */
final class WireResponses {
    private WireResponses() {}

    /** The index of the response that covers a status. */
    static int covering(Route route, int status) {
        int index = route.responseFor(status);
        if (index < 0) {
            throw WireFaults.at("/status", "enum", "is not a status that the operation declares");
        }
        return index;
    }

    /** The types that the body may have. There are none where HTTP allows no body. */
    static List<Payload> payloads(Route route, int status) {
        boolean isBodiless = status < 200 || status == 204 || status == 205 || status == 304
                || route.method.equals("HEAD");
        return isBodiless ? List.of() : route.responses.get(covering(route, status)).payloads;
    }

    /** Writes a reply. Each of its two parts may refuse, and the errors of both are thrown. */
    static RawResponse send(
            Route route, int status, Supplier<Object> head, Supplier<WireBodies.Written> body) {
        Response response = route.responses.get(covering(route, status));
        var faults = new WireFaults();
        WireHeaders headers = faults.attempt(() -> writeHeaders(response, head.get()));
        WireBodies.Written written = faults.attempt(() -> {
            WireBodies.Written own = body.get();
            if (own == null && !payloads(route, status).isEmpty()) {
                throw WireBodies.missing();
            }
            return own;
        });
        faults.raise();
        if (written != null) {
            headers.set("content-type", written.contentType());
        }
        return new RawResponse(status, headers, written == null ? new byte[0] : written.data(), null);
    }

    private static WireHeaders writeHeaders(Response response, Object head) {
        if (response.headersEntry == null) {
            return new WireHeaders();
        }
        byte[] json = WireFaults.beneath(
                "/header", () -> WireJson.checked(response.headersEntry, head));
        var faults = new WireFaults();
        WireHeaders headers = WireHeaders.write(response.headers, WireJson.parse(json), faults);
        faults.raise();
        return headers;
    }

    /** How a response's body is read; null if it has none. */
    private static WireBodies.Choice choose(List<Payload> payloads, RawResponse raw) {
        String type = raw.fields.first("content-type");
        WireBodies.Choice choice = type == null ? null : WireBodies.match(payloads, type);
        if (choice == null && type != null && WireMediaType.parse(type).isJson()) {
            choice = WireBodies.firstJson(payloads, type);
        }
        try {
            return WireBodies.settle(payloads, choice, raw.fields, raw.data);
        } catch (WireBodies.UnsupportedType refusal) {
            throw WireFaults.at("/body", "contentType", refusal.getMessage());
        }
    }

    /** Reads a response. {@code streams} may give a stream that is read later, or else null. */
    static WireMessage receive(Route route, RawResponse raw, StreamSource streams) {
        int index = covering(route, raw.status());
        var faults = new WireFaults();
        Object head = faults.attempt(() -> readHeaders(route.responses.get(index), raw.fields));
        WireMessage message = faults.attempt(() -> {
            WireBodies.Choice choice = choose(payloads(route, raw.status()), raw);
            if (choice == null) {
                if (!payloads(route, raw.status()).isEmpty()) {
                    throw WireBodies.missing();
                }
                return WireMessage.EMPTY;
            }
            ItemStream<?> items = choice.isStream() ? streams.open(choice) : null;
            return items == null
                    ? WireBodies.read(choice, raw.data, false)
                    : WireMessage.EMPTY.withBody(choice.index(), items);
        });
        faults.raise();
        return message.withStatus(index, raw.status()).withHead(head);
    }

    /** Opens the stream of a response. */
    interface StreamSource {
        ItemStream<?> open(WireBodies.Choice choice);
    }

    private static Object readHeaders(Response response, WireHeaders headers) {
        if (response.headersEntry == null) {
            return null;
        }
        var faults = new WireFaults();
        Map<String, Object> members = headers.read(response.headers, faults);
        faults.raise();
        return WireFaults.beneath("/header",
                () -> WireJson.decode(response.headersEntry, WireJson.bytes(members), false));
    }
}
