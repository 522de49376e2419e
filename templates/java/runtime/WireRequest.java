package runtime;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import runtime.WireTables.Field;
import runtime.WireTables.Route;

/**
 * A request as it is on the wire, which can be made from a call and turned back into one.
 *
 * @param method its method
 * @param path raw, from the server's URL on
 * @param query raw, without the question mark
 * @param headers its headers
 * @param body its bytes, of which there may be none
 */
record WireRequest(String method, String path, String query, WireHeaders headers, byte[] body) {
    static WireRequest of(String method, String target, WireHeaders headers, byte[] body) {
        int mark = target.indexOf('?');
        String path = mark < 0 ? target : target.substring(0, mark);
        return new WireRequest(method, path, mark < 0 ? "" : target.substring(mark + 1), headers,
                body);
    }

    String target() {
        return query.isEmpty() ? path : path + "?" + query;
    }

    WireRequest withBody(byte[] data) {
        return new WireRequest(method, path, query, headers, data);
    }

    /** Writes a call. Each of its two parts may refuse, and the errors of both are thrown. */
    static WireRequest send(
            Route route, Supplier<Object> params, Supplier<WireBodies.Written> body) {
        var faults = new WireFaults();
        WireRequest head = faults.attempt(() -> writeParameters(route, params.get()));
        WireBodies.Written written = faults.attempt(() -> {
            WireBodies.Written own = body.get();
            if (own == null && route.needsBody) {
                throw WireBodies.missing();
            }
            return own;
        });
        faults.raise();
        if (written == null) {
            return head;
        }
        head.headers.set("content-type", written.contentType());
        return head.withBody(written.data());
    }

    private static WireRequest writeParameters(Route route, Object params) {
        Map<String, Object> groups = route.paramsEntry == null
                ? Map.of()
                : WireJson.members(WireJson.parse(WireJson.checked(route.paramsEntry, params)));
        var faults = new WireFaults();
        String path = WirePaths.write(route, groups.get("path"), faults);
        String query = writeQuery(route, groups.get("query"), faults);
        WireHeaders headers = WireHeaders.write(route.header, groups.get("header"), faults);
        List<WirePair> cookies = WireWriter.writeAll(
                route.cookie, null, groups.get("cookie"), WirePlace.COOKIE, "/cookie", faults);
        faults.raise();
        if (!cookies.isEmpty()) {
            String declared = headers.first("cookie");
            headers.set("cookie", joined(declared, "; ", WirePair.join(cookies, "; ")));
        }
        return new WireRequest(
                route.method, path, joined(route.fixedQuery, "&", query), headers, new byte[0]);
    }

    /** Joins two texts, of which either may be empty, and the first may be null. */
    static String joined(String first, String separator, String second) {
        if (first == null || first.isEmpty()) {
            return second;
        }
        return second.isEmpty() ? first : first + separator + second;
    }

    /** The field that is the whole query, if the route has one. */
    private static Field wholeQuery(Route route) {
        boolean isWhole = route.queryRest == null && route.query.size() == 1;
        return isWhole && route.query.get(0).name.isEmpty() ? route.query.get(0) : null;
    }

    private static String writeQuery(Route route, Object group, WireFaults faults) {
        Field whole = wholeQuery(route);
        if (whole == null) {
            return WirePair.join(WireWriter.writeAll(
                    route.query, route.queryRest, group, WirePlace.QUERY, "/query", faults), "&");
        }
        List<WirePair> texts = faults.attemptMember(
                "/query", null, () -> WireWriter.write(whole, "", group, WirePlace.QUERY));
        return texts == null || texts.isEmpty() ? "" : texts.get(0).text();
    }

    /**
     * Reads a request that has been routed.
     *
     * @throws WireBodies.UnsupportedType if the body's media type is not declared
     * @throws ValidationException for any other fault
     */
    WireMessage receive(Route route, boolean defaults) {
        String type = headers.first("content-type");
        WireBodies.Choice choice = WireBodies.settle(route.payloads,
                type == null ? null : WireBodies.match(route.payloads, type), headers, body);
        var faults = new WireFaults();
        Object params = faults.attempt(() -> readParameters(route, defaults));
        WireMessage message = faults.attempt(() -> {
            if (choice == null && route.needsBody) {
                throw WireBodies.missing();
            }
            return choice == null ? WireMessage.EMPTY : WireBodies.read(choice, body, defaults);
        });
        faults.raise();
        return message.withHead(params);
    }

    private Object readParameters(Route route, boolean defaults) {
        if (route.paramsEntry == null) {
            return null;
        }
        var faults = new WireFaults();
        var groups = new LinkedHashMap<String, Object>();
        if (!route.path.isEmpty()) {
            groups.put("path", WirePaths.read(route, path, faults));
        }
        Field whole = wholeQuery(route);
        if (whole != null) {
            var reader = new WireReader(whole, WirePlace.QUERY);
            WireReader.keep(groups, "query", faults.attemptMember(
                    "/query", null, () -> query.isEmpty() ? null : reader.text(query)));
        } else if (!route.query.isEmpty() || route.queryRest != null) {
            groups.put("query", WireReader.readAll(route.query, route.queryRest,
                    WirePair.ofQuery(query), WirePlace.QUERY, "/query", faults));
        }
        if (!route.header.isEmpty()) {
            groups.put("header", headers.read(route.header, faults));
        }
        if (!route.cookie.isEmpty()) {
            groups.put("cookie", WireReader.readAll(route.cookie, null,
                    WirePair.ofCookies(headers.all("cookie")), WirePlace.COOKIE, "/cookie", faults));
        }
        faults.raise();
        return WireJson.decode(route.paramsEntry, WireJson.bytes(groups), defaults);
    }
}
