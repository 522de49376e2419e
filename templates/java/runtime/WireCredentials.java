package runtime;

import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.function.Supplier;
import runtime.WireTables.Requirement;
import runtime.WireTables.Route;
import runtime.WireTables.Scheme;
import runtime.WireTables.SchemeKind;

/** Credentials by the names of their schemes. That of a Basic scheme is held in base64. */
final class WireCredentials {
    public static final WireCredentials NONE = new WireCredentials(Map.of());

    private final Map<String, Supplier<String>> byScheme;

    private WireCredentials(Map<String, Supplier<String>> byScheme) {
        this.byScheme = byScheme;
    }

    private WireCredentials plus(String scheme, Supplier<String> source) {
        var all = new LinkedHashMap<>(byScheme);
        all.put(scheme, source);
        return new WireCredentials(all);
    }

    private static String safe(String secret) {
        if (secret == null || secret.isEmpty() || !WireText.isHeaderText(secret)) {
            throw new IllegalArgumentException(
                    "a credential must be printable ASCII, with no white space at its ends");
        }
        return secret;
    }

    public WireCredentials with(String scheme, String secret) {
        safe(secret);
        return plus(scheme, () -> secret);
    }

    public WireCredentials with(String scheme, Supplier<String> source) {
        Objects.requireNonNull(source, "source");
        return plus(scheme, () -> safe(source.get()));
    }

    public WireCredentials with(String scheme, BasicCredential basic) {
        String joined = WireText.raw(basic.username() + ":" + basic.password());
        return with(scheme, Base64.getEncoder().encodeToString(WireText.bytes(joined)));
    }

    public Optional<String> secret(String scheme) {
        return Optional.ofNullable(byScheme.get(scheme)).map(Supplier::get);
    }

    public Optional<BasicCredential> basic(String scheme) {
        return secret(scheme).map(WireCredentials::decodeBasic);
    }

    private static BasicCredential decodeBasic(String base64) {
        String text;
        try {
            text = WireText.utf8(WireText.raw(Base64.getDecoder().decode(base64)));
        } catch (IllegalArgumentException malformed) {
            return null;
        }
        int colon = text == null ? -1 : text.indexOf(':');
        return colon < 0 || text.length() == 1
                ? null
                : new BasicCredential(text.substring(0, colon), text.substring(colon + 1));
    }

    /** The first of a route's requirements that these meet, or null. */
    Requirement firstMet(Route route) {
        return route.security.stream()
                .filter(way -> way.schemes.stream().allMatch(it -> byScheme.containsKey(it.name)))
                .findFirst()
                .orElse(null);
    }

    /** The credentials of the first requirement that a request meets. */
    static WireCredentials presentedBy(WireRequest request, Route route) {
        WireCredentials found = NONE;
        for (Requirement way : route.security) {
            List<String> secrets = way.schemes.stream().map(it -> read(request, it)).toList();
            if (secrets.contains("")) {
                continue;
            }
            for (int i = 0; i < secrets.size(); i++) {
                String secret = secrets.get(i);
                found = found.plus(way.schemes.get(i).name, () -> secret);
            }
            break;
        }
        return found;
    }

    /** It is empty if it is missing, malformed, or given twice. */
    private static String read(WireRequest request, Scheme scheme) {
        List<String> texts = switch (scheme.kind) {
            case TOKEN, BASIC -> request.headers().all("authorization");
            case HEADER -> request.headers().all(scheme.key);
            case QUERY -> WirePair.ofQuery(request.query()).stream()
                    .filter(pair -> scheme.key.equals(pair.name()))
                    .map(pair -> Objects.toString(WireText.decode(pair.text(), true), ""))
                    .toList();
            case COOKIE -> WirePair.ofCookies(request.headers().all("cookie")).stream()
                    .filter(pair -> scheme.key.equals(pair.rawName()))
                    .map(WirePair::text)
                    .toList();
        };
        String text = texts.size() == 1 ? WireText.trim(texts.get(0)) : "";
        if (scheme.kind != SchemeKind.TOKEN && scheme.kind != SchemeKind.BASIC) {
            return text;
        }
        String word = word(scheme) + " ";
        boolean isOwn = text.regionMatches(true, 0, word, 0, word.length());
        String secret = isOwn ? WireText.trim(text.substring(word.length())) : "";
        return scheme.kind == SchemeKind.BASIC && decodeBasic(secret) == null ? "" : secret;
    }

    /** The word that names a scheme in an Authorization or WWW-Authenticate header. */
    static String word(Scheme scheme) {
        return switch (scheme.kind) {
            case TOKEN -> scheme.key;
            case BASIC -> "Basic";
            case HEADER, QUERY, COOKIE -> "ApiKey";
        };
    }

    /** Returns the names of the schemes, and no secret. */
    @Override
    public String toString() {
        var text = new StringJoiner(", ", "[", "]");
        byScheme.keySet().forEach(scheme -> text.add(scheme + "=<redacted>"));
        return text.toString();
    }
}
