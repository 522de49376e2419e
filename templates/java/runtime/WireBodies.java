package runtime;

import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import runtime.WireTables.Field;
import runtime.WireTables.Format;
import runtime.WireTables.Media;
import runtime.WireTables.Payload;
import runtime.WireTables.PayloadKind;
import runtime.WireTables.Style;

/** Writes and reads the bodies of requests and responses. */
final class WireBodies {
    private WireBodies() {}

    /** A body's bytes. */
    record Written(String contentType, byte[] data) {}

    /** The payload and media that a received type selects. */
    record Choice(int index, Payload payload, Media media, String contentType) {
        boolean isStream() {
            return payload.kind == PayloadKind.STREAM;
        }
    }

    /** The refusal of a body that has a media type, charset or encoding which cannot be read. */
    static final class UnsupportedType extends RuntimeException {
        private static final long serialVersionUID = 1L;

        UnsupportedType(String message) {
            super(message, null, false, false);
        }
    }

    static ValidationException missing() {
        return new ValidationException("required", "must have \"body\"");
    }

    static ValidationException undeclaredType() {
        return new ValidationException("contentType", "has a media type that is not declared");
    }

    /** The first media of the highest rank that a type matches, or null. */
    static Choice match(List<Payload> payloads, String contentType) {
        WireMediaType type = WireMediaType.parse(contentType);
        Choice best = null;
        for (int i = 0; i < payloads.size() && !type.essence().isEmpty(); i++) {
            for (Media media : payloads.get(i).media) {
                if (type.matches(media) && (best == null || media.rank > best.media.rank)) {
                    best = new Choice(i, payloads.get(i), media, contentType);
                }
            }
        }
        return best;
    }

    /** The first media that is JSON, or null. */
    static Choice firstJson(List<Payload> payloads, String contentType) {
        for (int i = 0; i < payloads.size(); i++) {
            for (Media media : payloads.get(i).media) {
                if (media.format == Format.JSON) {
                    return new Choice(i, payloads.get(i), media, contentType);
                }
            }
        }
        return null;
    }

    /** Returns the choice if the body can be read by it; null if the body counts as absent. */
    static Choice settle(List<Payload> payloads, Choice choice, WireHeaders headers, byte[] data) {
        boolean mayBeEmpty = choice != null
                && choice.media.format != Format.JSON && choice.media.format != Format.MULTIPART;
        if (payloads.isEmpty() || data.length == 0 && !mayBeEmpty) {
            return null;
        }
        if (choice == null) {
            throw new UnsupportedType("has a media type that is missing or is not declared");
        }
        for (String coding : WireText.split(String.join(",", headers.all("content-encoding")), ',')) {
            if (!coding.isBlank() && !coding.strip().equalsIgnoreCase("identity")) {
                throw new UnsupportedType("has a Content-Encoding");
            }
        }
        if (choice.media.format == Format.TEXT) {
            checkCharset(choice.contentType, data);
        }
        return choice;
    }

    /** Refuses text that is in another charset, unless that makes no difference to it. */
    private static void checkCharset(String contentType, byte[] data) {
        String charset =
                WireMediaType.parse(contentType).parameters().getOrDefault("charset", "utf-8");
        boolean isUtf8 = charset.equalsIgnoreCase("utf-8") || charset.equalsIgnoreCase("utf8");
        for (int i = 0; i < data.length && !isUtf8; i++) {
            if (data[i] < 1) {
                throw new UnsupportedType("is text in another charset than UTF-8");
            }
        }
    }

    /** Writes a message's body in the first media of its payload; null if it has none. */
    static Written write(List<Payload> payloads, WireMessage message) {
        if (message.payload() < 0) {
            return null;
        }
        Payload payload = payloads.get(message.payload());
        return write(payload, payload.media.get(0), message);
    }

    static Written write(Payload payload, Media media, WireMessage message) {
        return WireFaults.beneath("/body", () -> switch (payload.kind) {
            case BYTES -> writeBytes(payload, media, message.body());
            case STREAM -> writeItems(payload, media, message.body());
            case VALUE -> writeValue(payload, media, message);
        });
    }

    private static Written writeBytes(Payload payload, Media media, BinaryContent content) {
        judgeBytes(payload, content.data);
        String given = content.contentType().orElse(null);
        if (given == null) {
            return new Written(media.contentType, content.data);
        }
        if (!WireText.isHeaderText(given) || match(List.of(payload), given) == null) {
            throw undeclaredType();
        }
        return new Written(given, content.data);
    }

    private static void judgeBytes(Payload payload, byte[] data) {
        if (payload.judge != null) {
            WireJson.decode(payload.judge, WireJson.bytes(WireText.raw(data)), false);
        }
    }

    private static Written writeItems(Payload payload, Media media, Iterable<?> items) {
        var out = new ByteArrayOutputStream();
        Iterator<?> next = items.iterator();
        for (long index = 0; next.hasNext(); index++) {
            out.writeBytes(WireFaults.beneath(
                    "/" + index, () -> WireItems.write(payload, media, next.next())));
        }
        return new Written(media.contentType, out.toByteArray());
    }

    private static Written writeValue(Payload payload, Media media, WireMessage message) {
        if (media.format == Format.JSON) {
            return new Written(media.contentType, WireJson.checked(payload.entry, message.body()));
        }
        Object value = Map.of();
        if (payload.judge == null) {
            value = WireJson.parse(WireJson.checked(payload.entry, message.body()));
        } else {
            if (payload.entry != null) {
                value = WireJson.parse(WireJson.encode(payload.entry, message.body()));
            }
            judgeWithFiles(payload, media, WireJson.members(value), message.files);
        }
        if (media.format == Format.TEXT) {
            String text = WireText.ofScalar(value);
            boolean needsCharset = !WireText.isAscii(text)
                    && !WireMediaType.parse(media.contentType).parameters().containsKey("charset");
            String type = media.contentType + (needsCharset ? "; charset=utf-8" : "");
            return new Written(type, text.getBytes(StandardCharsets.UTF_8));
        }
        if (!(value instanceof Map)) {
            throw WireFaults.style("must be an object to be written as a form");
        }
        if (media.format == Format.MULTIPART) {
            return WireMultipart.write(media, WireJson.members(value), message.files);
        }
        var faults = new WireFaults();
        List<WirePair> pairs =
                WireWriter.writeAll(media.fields, media.rest, value, WirePlace.QUERY, "", faults);
        faults.raise();
        return new Written(media.contentType, WireText.bytes(WirePair.join(pairs, "&")));
    }

    /** Checks a form as a whole, with a string in place of each file. */
    private static void judgeWithFiles(Payload payload, Media media, Map<String, Object> members,
            Map<String, List<BinaryContent>> files) {
        var whole = new LinkedHashMap<>(members);
        for (Field field : media.fields) {
            if (field.isFile()) {
                List<String> texts = files.getOrDefault(field.name, List.of()).stream()
                        .map(file -> field.isJudged ? WireText.raw(file.data) : "")
                        .toList();
                whole.remove(field.name);
                if (files.containsKey(field.name)) {
                    whole.put(field.name, field.style == Style.FILES ? texts : texts.get(0));
                }
            }
        }
        WireJson.decode(payload.judge, WireJson.bytes(whole), false);
    }

    /** Reads a whole body. A stream becomes a list. */
    static WireMessage read(Choice choice, byte[] data, boolean defaults) {
        return WireFaults.beneath("/body", () -> {
            if (choice.media.format == Format.MULTIPART) {
                return readMultipart(choice, data, defaults);
            }
            return WireMessage.EMPTY.withBody(choice.index, readModel(choice, data, defaults));
        });
    }

    private static Object readModel(Choice choice, byte[] data, boolean defaults) {
        Media media = choice.media;
        if (choice.payload.kind == PayloadKind.BYTES) {
            judgeBytes(choice.payload, data);
            return new BinaryContent(data, null, choice.contentType);
        }
        if (choice.isStream()) {
            var parser = new WireItems(choice, Integer.MAX_VALUE, defaults);
            parser.push(data, data.length);
            parser.end();
            var items = new ArrayList<Object>();
            for (Object item = parser.next(); item != null; item = parser.next()) {
                items.add(item);
            }
            return Collections.unmodifiableList(items);
        }
        byte[] json = data;
        if (media.format == Format.TEXT) {
            String text = WireText.requireUtf8(WireText.raw(data));
            json = WireJson.bytes(WireText.scalar(text, media.outline));
        } else if (media.format == Format.FORM) {
            var faults = new WireFaults();
            json = WireJson.bytes(WireReader.readAll(media.fields, media.rest,
                    WirePair.ofQuery(WireText.raw(data)), WirePlace.QUERY, "", faults));
            faults.raise();
        }
        return WireJson.decode(choice.payload.entry, json, defaults);
    }

    private static WireMessage readMultipart(Choice choice, byte[] data, boolean defaults) {
        var files = new LinkedHashMap<String, List<BinaryContent>>();
        Map<String, Object> members = WireMultipart.read(choice, data, files);
        Payload payload = choice.payload;
        if (payload.judge != null) {
            judgeWithFiles(payload, choice.media, members, files);
        }
        WireMessage message = WireMessage.EMPTY.withPayload(choice.index);
        if (payload.entry != null) {
            Object model = WireJson.decode(payload.entry, WireJson.bytes(members), defaults);
            message = message.withBody(choice.index, model);
        }
        for (Map.Entry<String, List<BinaryContent>> named : files.entrySet()) {
            message = message.withFiles(choice.index, named.getKey(), named.getValue());
        }
        return message;
    }
}
