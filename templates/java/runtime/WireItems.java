package runtime;

import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import runtime.WireTables.Format;
import runtime.WireTables.Media;
import runtime.WireTables.Payload;

/** Writes the items of a stream, and reads them from bytes that are pushed to it as they come. */
final class WireItems {
    private static final char RECORD_SEPARATOR = 0x1E;
    private static final String BYTE_ORDER_MARK = "\u00ef\u00bb\u00bf";
    private static final List<String> EVENT_FIELDS = List.of("event", "id", "retry", "data");

    private final JsonCodec<?> codec;
    private final Media media;
    private final boolean isEvents;
    private final int limit;
    private final boolean defaults;

    private byte[] chunk = {};
    private int at;
    private int length;
    private boolean hasAllBytes;
    private boolean isFinished;
    private boolean isAtStart = true;
    private boolean followsReturn;
    private long index;
    /** The raw text of the line or record that has not ended yet. */
    private final StringBuilder pending = new StringBuilder();
    /** The fields of the event that has not ended yet. Its data is null until there is some. */
    private final Map<String, Object> event = new LinkedHashMap<>();
    private StringBuilder data;

    /** The limit bounds the bytes of one item. */
    WireItems(WireBodies.Choice choice, int limit, boolean defaults) {
        this.codec = choice.payload().entry;
        this.media = choice.media();
        this.isEvents = media.format == Format.EVENTS || media.format == Format.EVENT_DATA;
        this.limit = limit;
        this.defaults = defaults;
    }

    /** Checks an item, and returns its bytes. */
    static byte[] write(Payload payload, Media media, Object model) {
        byte[] json = WireJson.checked(payload.entry, model);
        String text = switch (media.format) {
            case JSON_LINES -> new String(json, StandardCharsets.UTF_8) + "\n";
            case JSON_SEQ -> RECORD_SEPARATOR + new String(json, StandardCharsets.UTF_8) + "\n";
            case EVENT_DATA -> event(Map.of("data", WireJson.parse(json)), media);
            default -> event(WireJson.members(WireJson.parse(json)), media);
        };
        return text.getBytes(StandardCharsets.UTF_8);
    }

    private static String event(Map<String, Object> fields, Media media) {
        if (!fields.containsKey("data") || !EVENT_FIELDS.containsAll(fields.keySet())) {
            throw WireFaults.style("must have data, and nothing else but event, id and retry");
        }
        var out = new StringBuilder();
        for (String name : EVENT_FIELDS.subList(0, 3)) {
            Object value = fields.getOrDefault(name, WireJson.NULL);
            if (!value.equals(WireJson.NULL)) {
                String text = name.equals("retry") ? retry(value) : oneLine(value);
                out.append(name).append(": ").append(text).append('\n');
            }
        }
        Object data = fields.get("data");
        String text = media.outline == null ? WireJson.text(data) : WireText.ofScalar(data);
        if (text.indexOf('\r') >= 0) {
            throw WireFaults.style("has data that holds a carriage return");
        }
        return out + "data: " + text.replace("\n", "\ndata: ") + "\n\n";
    }

    private static String oneLine(Object value) {
        if (value instanceof String text
                && text.chars().noneMatch(c -> c == '\r' || c == '\n' || c == 0)) {
            return text;
        }
        throw WireFaults.style("has an event or id that is not one line of text");
    }

    private static String retry(Object value) {
        if (value instanceof WireJson.Literal literal && literal.json().charAt(0) <= '9') {
            BigDecimal number = new BigDecimal(literal.json()).stripTrailingZeros();
            if (number.signum() >= 0 && number.scale() <= 0) {
                return number.toPlainString();
            }
        }
        throw WireFaults.style("has a retry that is not a whole number from 0 up");
    }

    /** Gives it more bytes, once {@link #next} has used up those before. */
    void push(byte[] bytes, int count) {
        chunk = bytes;
        at = 0;
        length = count;
    }

    /** Says that no more bytes will come. */
    void end() {
        hasAllBytes = true;
    }

    boolean isFinished() {
        return isFinished;
    }

    /** The next item's model; null if it needs more bytes, or is finished. */
    Object next() {
        return WireFaults.beneath("/" + index, () -> {
            byte[] json = nextJson();
            index += json == null ? 0 : 1;
            return json == null ? null : WireJson.decode(codec, json, defaults);
        });
    }

    private byte[] nextJson() {
        byte[] json = null;
        while (json == null && !isFinished && at < length) {
            char c = (char) (chunk[at++] & 0xFF);
            boolean endsCrlf = followsReturn && c == '\n';
            followsReturn = isEvents && c == '\r';
            if (followsReturn || c == (media.format == Format.JSON_SEQ ? RECORD_SEPARATOR : '\n')) {
                json = endsCrlf ? null : endLine();
            } else if (pending.length() >= limit - (data == null ? 0 : data.length())) {
                throw new ValidationException("limit", "is larger than " + limit + " bytes");
            } else {
                pending.append(c);
            }
        }
        if (json == null && !isFinished && hasAllBytes) {
            isFinished = true;
            json = isEvents ? null : endLine();
        }
        return json;
    }

    /** Returns the JSON of the item that the pending line or record completes, if it does. */
    private byte[] endLine() {
        String line = pending.toString();
        pending.setLength(0);
        if (isAtStart && line.startsWith(BYTE_ORDER_MARK)) {
            line = line.substring(BYTE_ORDER_MARK.length());
        }
        isAtStart = false;
        if (!isEvents) {
            boolean isBlank = line.chars().allMatch(c -> " \t\r\n".indexOf(c) >= 0);
            return isBlank ? null : WireText.bytes(line);
        }
        if (line.isEmpty()) {
            return endEvent();
        }
        readField(WireText.requireUtf8(line));
        return null;
    }

    private void readField(String line) {
        int colon = line.indexOf(':');
        String name = colon < 0 ? line : line.substring(0, colon);
        String text = colon < 0 ? "" : line.substring(colon + (line.startsWith(": ", colon) ? 2 : 1));
        if (name.equals("data")) {
            data = (data == null ? new StringBuilder() : data.append('\n')).append(text);
        } else if (name.equals("retry") && WireText.isDigits(text)) {
            event.put(name, new WireJson.Literal(text.replaceFirst("^0+(?=.)", "")));
        } else if (name.equals("event") || name.equals("id") && text.indexOf(0) < 0) {
            event.put(name, text);
        }
    }

    private byte[] endEvent() {
        String text = data == null ? null : data.toString();
        var fields = new LinkedHashMap<>(event);
        data = null;
        event.clear();
        isFinished = media.outline == null && "[DONE]".equals(text);
        if (text == null || isFinished) {
            return null;
        }
        if (media.outline == null && media.format == Format.EVENT_DATA) {
            return text.getBytes(StandardCharsets.UTF_8);
        }
        Object value =
                media.outline == null ? WireJson.literal(text) : WireText.scalar(text, media.outline);
        fields.put("data", value);
        return WireJson.bytes(media.format == Format.EVENTS ? fields : value);
    }
}
