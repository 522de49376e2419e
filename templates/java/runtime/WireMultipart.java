package runtime;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import runtime.WireTables.Field;
import runtime.WireTables.Media;
import runtime.WireTables.Style;

/** Writes and reads {@code multipart/form-data}. */
final class WireMultipart {
    private static final String CRLF = "\r\n";

    private WireMultipart() {}

    /** A part whose content is raw text. Its filename and type may be null. */
    private record Part(String name, String filename, String contentType, String content) {}

    static WireBodies.Written write(
            Media media, Map<String, Object> members, Map<String, List<BinaryContent>> files) {
        var parts = new ArrayList<Part>();
        var faults = new WireFaults();
        for (Field field : media.fields) {
            faults.attemptMember("", field.name, () -> parts.addAll(field.isFile()
                    ? fileParts(field, files.getOrDefault(field.name, List.of()))
                    : textParts(field, WireWriter.write(
                            field, field.name, members.get(field.name), WirePlace.PART))));
        }
        for (String name : WireWriter.undeclared(media.fields, members)) {
            faults.attemptMember("", name, () -> media.rest != null && parts.addAll(
                    textParts(media.rest, WireWriter.writeRest(
                            media.fields, media.rest, name, members.get(name), WirePlace.PART))));
        }
        faults.raise();
        String boundary = boundaryFor(parts);
        var out = new StringBuilder();
        for (Part part : parts) {
            out.append("--").append(boundary).append(CRLF);
            out.append("Content-Disposition: form-data; name=").append(quoted(part.name));
            if (part.filename != null) {
                out.append("; filename=").append(quoted(part.filename));
            }
            if (!part.contentType.isEmpty()) {
                out.append(CRLF).append("Content-Type: ").append(part.contentType);
            }
            out.append(CRLF).append(CRLF).append(part.content).append(CRLF);
        }
        out.append("--").append(boundary).append("--").append(CRLF);
        return new WireBodies.Written(
                media.contentType + "; boundary=" + boundary, WireText.bytes(out.toString()));
    }

    private static List<Part> textParts(Field field, List<WirePair> pairs) {
        return pairs.stream()
                .map(pair -> new Part(pair.name(), null, field.contentType, pair.text()))
                .toList();
    }

    private static List<Part> fileParts(Field field, List<BinaryContent> files) {
        if (files.isEmpty() && field.required) {
            throw WireFaults.style("is required, so it cannot be empty");
        }
        var parts = new ArrayList<Part>();
        for (BinaryContent file : files) {
            String given = file.contentType().orElse(null);
            if (given != null && !(WireText.isHeaderText(given) && isAccepted(field, given))) {
                throw WireBodies.undeclaredType();
            }
            String usual =
                    field.contentType.isEmpty() ? "application/octet-stream" : field.contentType;
            parts.add(new Part(field.name, file.filename().orElse(field.name),
                    given == null ? usual : given, WireText.raw(file.data)));
        }
        return parts;
    }

    private static boolean isAccepted(Field field, String contentType) {
        return WireMediaType.parse(contentType).isAmong(field.accepts);
    }

    private static String boundaryFor(List<Part> parts) {
        while (true) {
            String boundary = UUID.randomUUID().toString();
            if (parts.stream().noneMatch(part -> part.content.contains(boundary))) {
                return boundary;
            }
        }
    }

    private static String quoted(String name) {
        String escaped = name.replace("\\", "\\\\").replace("\"", "%22");
        return '"' + WireText.raw(escaped.replace("\r", "%0D").replace("\n", "%0A")) + '"';
    }

    private static String unescaped(String name) {
        return name.replace("%22", "\"").replace("%0D", "\r").replace("%0A", "\n");
    }

    /** Returns the members that are not files, and puts the others in {@code files}. */
    static Map<String, Object> read(
            WireBodies.Choice choice, byte[] data, Map<String, List<BinaryContent>> files) {
        Media media = choice.media();
        String boundary = WireMediaType.parse(choice.contentType()).parameters().get("boundary");
        List<Part> parts = parts(WireText.raw(data), boundary);
        List<WirePair> pairs = parts.stream()
                .filter(it -> it.filename == null || WireReader.isClaimed(media.fields, it.name))
                .map(part -> new WirePair(part.name, part.name, part.content))
                .toList();
        var faults = new WireFaults();
        for (Field field : media.fields) {
            List<Part> own = parts.stream().filter(part -> part.name.equals(field.name)).toList();
            if (field.isFile() && !own.isEmpty()) {
                faults.attemptMember("", field.name, () -> files.put(field.name, files(field, own)));
            }
        }
        Map<String, Object> members =
                WireReader.readAll(media.fields, media.rest, pairs, WirePlace.PART, "", faults);
        faults.raise();
        return members;
    }

    private static List<BinaryContent> files(Field field, List<Part> parts) {
        if (field.style == Style.FILE && parts.size() > 1) {
            throw WireFaults.repeated();
        }
        var files = new ArrayList<BinaryContent>();
        for (Part part : parts) {
            if (part.contentType != null && !isAccepted(field, part.contentType)) {
                throw WireBodies.undeclaredType();
            }
            files.add(new BinaryContent(
                    WireText.bytes(part.content), part.filename, part.contentType));
        }
        return files;
    }

    private static ValidationException malformed(String why) {
        return new ValidationException("syntax", "is not multipart: " + why);
    }

    private static List<Part> parts(String raw, String boundary) {
        if (boundary == null || boundary.isEmpty() || boundary.indexOf('\r') >= 0) {
            throw malformed("its type names no boundary");
        }
        // Only the first character of this is a CR, so that no search for it goes back far.
        String delimiter = CRLF + "--" + boundary;
        String body = CRLF + raw;
        var parts = new ArrayList<Part>();
        int start = -1;
        for (int at = body.indexOf(delimiter); at >= 0; at = body.indexOf(delimiter, at + 1)) {
            int end = at + delimiter.length();
            boolean isLast = body.startsWith("--", end);
            while (body.startsWith(" ", end) || body.startsWith("\t", end)) {
                end++;
            }
            if (isLast || body.startsWith(CRLF, end)) {
                if (start >= 0) {
                    parts.add(part(body.substring(start, at)));
                }
                if (isLast) {
                    return parts;
                }
                start = end;
            }
        }
        throw malformed("it has no last delimiter");
    }

    /** Reads what follows a delimiter, from the end of the delimiter's line on. */
    private static Part part(String raw) {
        int gap = raw.indexOf(CRLF + CRLF);
        if (gap < 0 && !raw.endsWith(CRLF)) {
            throw malformed("the headers of a part have no end");
        }
        var headers = new WireHeaders();
        for (String line : WireText.split(gap < 0 ? raw : raw.substring(0, gap), '\n')) {
            int colon = line.indexOf(':');
            if (colon > 0) {
                headers.add(line.substring(0, colon).strip(), line.substring(colon + 1).strip());
            }
        }
        String disposition = headers.first("content-disposition");
        Map<String, String> said =
                disposition == null ? Map.of() : WireMediaType.parse(disposition).parameters();
        String name = WireText.utf8(said.get("name"));
        if (name == null) {
            throw malformed("a part has no name");
        }
        String filename = said.get("filename");
        if (filename != null) {
            filename = unescaped(new String(WireText.bytes(filename), StandardCharsets.UTF_8));
            int step = Math.max(filename.lastIndexOf('/'), filename.lastIndexOf('\\'));
            filename = filename.substring(step + 1);
        }
        String content = gap < 0 ? "" : raw.substring(gap + 4);
        return new Part(unescaped(name), filename, headers.first("content-type"), content);
    }
}
