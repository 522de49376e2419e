package runtime;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;

/** The rows that describe an operation on the wire. None changes once its route is built. */
final class WireTables {
    private static final Outline TEXT = outline().string();

    private WireTables() {}

    enum Style { SIMPLE, FORM, MATRIX, DEEP, LINES, JSON, JSON_ITEMS, FILE, FILES }

    enum Format { JSON, FORM, MULTIPART, TEXT, BYTES, JSON_LINES, JSON_SEQ, EVENTS, EVENT_DATA }

    enum PayloadKind { VALUE, STREAM, BYTES }

    enum SchemeKind { TOKEN, BASIC, HEADER, QUERY, COOKIE }

    /** A declared member of an object. */
    public record Member(String key, Outline outline) {}

    /** A parameter of a media type. */
    public record Pair(String name, String text) {}

    private static <E extends Enum<E>> E choice(Class<E> type, String word) {
        return Enum.valueOf(type, word.toUpperCase(Locale.ROOT).replace('-', '_'));
    }

    /** A list too long for one method is given in several parts. */
    private static <T> List<T> extended(List<T> list, T[] more) {
        var all = new ArrayList<>(list);
        Collections.addAll(all, more);
        return all;
    }

    public static Member member(String key, Outline outline) {
        return new Member(key, outline);
    }

    public static Pair pair(String name, String text) {
        return new Pair(name, text);
    }

    public static Outline outline() {
        return new Outline();
    }

    public static Field field(String name, String style) {
        return new Field(name, choice(Style.class, style));
    }

    public static Media media(String format, String contentType, String accepts) {
        return new Media(choice(Format.class, format), contentType, accepts);
    }

    public static Payload payload(String kind, Media... media) {
        return new Payload(choice(PayloadKind.class, kind), List.of(media));
    }

    public static Response response(int least, int most) {
        return new Response(least, most);
    }

    public static Segment segment(String... texts) {
        return new Segment(List.of(texts));
    }

    public static Template template(Segment... segments) {
        return new Template(List.of(segments));
    }

    public static Mark mark(boolean inQuery, String name) {
        return new Mark(inQuery, name);
    }

    public static Scheme scheme(String name, String kind) {
        return new Scheme(name, choice(SchemeKind.class, kind));
    }

    public static Requirement requirement() {
        return new Requirement();
    }

    public static Route route(String name, String method, Template template) {
        return new Route(name, method, template);
    }

    /** What a value may be, as far as is needed to read it from text. */
    public static final class Outline {
        boolean bool;
        boolean integer;
        boolean number;
        boolean string;
        Outline items;
        List<Outline> prefix = List.of();
        Outline rest;
        List<Member> members = List.of();

        private Outline() {}

        public Outline bool() { bool = true; return this; }
        public Outline integer() { integer = true; return this; }
        public Outline number() { number = true; return this; }
        public Outline string() { string = true; return this; }
        public Outline items(Outline value) { items = value; return this; }
        public Outline prefix(Outline... more) { prefix = extended(prefix, more); return this; }
        public Outline rest(Outline value) { rest = value; return this; }
        public Outline members(Member... more) { members = extended(members, more); return this; }

        boolean isScalar() {
            return bool || integer || string;
        }

        Outline itemAt(int index) {
            return index < prefix.size() ? prefix.get(index) : items;
        }

        /** The outline of a declared member, or else null. */
        Outline declared(String key) {
            for (Member member : members) {
                if (member.key().equals(key)) {
                    return member.outline();
                }
            }
            return null;
        }

        Outline memberAt(String key) {
            Outline own = declared(key);
            return own == null ? rest : own;
        }
    }

    /** A parameter, a response's header, or a member of a form. */
    public static final class Field {
        final String name;
        final Style style;
        Outline outline = TEXT;
        boolean required;
        boolean explode;
        String delimiters = ",";
        boolean isRaw;
        String keeps = "";
        boolean allowEmpty;
        boolean isUnread;
        boolean isOpen;
        List<String> foreign = List.of();
        String contentType = "";
        List<String> accepts = List.of();
        boolean isJudged;

        private Field(String name, Style style) {
            this.name = name;
            this.style = style;
        }

        public Field outline(Outline value) { outline = value; return this; }
        public Field required() { required = true; return this; }
        public Field explode() { explode = true; return this; }
        public Field delimiters(String value) { delimiters = value; return this; }
        public Field isRaw() { isRaw = true; return this; }
        public Field keeps(String value) { keeps = value; return this; }
        public Field allowEmpty() { allowEmpty = true; return this; }
        public Field isUnread() { isUnread = true; return this; }
        public Field isOpen() { isOpen = true; return this; }
        public Field foreign(String... more) { foreign = extended(foreign, more); return this; }
        public Field contentType(String value) { contentType = value; return this; }
        public Field accepts(String... more) { accepts = extended(accepts, more); return this; }
        public Field isJudged() { isJudged = true; return this; }

        boolean isFile() {
            return style == Style.FILE || style == Style.FILES;
        }

        /** Whether it may be an object whose members are pairs of their own. */
        boolean isSpread() {
            boolean isPairs = style == Style.FORM || style == Style.MATRIX;
            return isPairs && explode && outline.rest != null;
        }

        /** Whether, as such an object, it takes the pairs of this name. */
        boolean takes(String key) {
            int bracket = key.indexOf('[');
            boolean isFree = bracket < 0 || !foreign.contains(key.substring(0, bracket));
            return !foreign.contains(key) && (isOpen && isFree || outline.declared(key) != null);
        }

        /** Whether the pairs of this name can be meant for it. */
        boolean claims(String key) {
            if (style == Style.DEEP && key.startsWith(name) && key.startsWith("[", name.length())) {
                return !foreign.contains(key);
            }
            return key.equals(name) || isSpread() && takes(key);
        }
    }

    /** One media type of a body. */
    public static final class Media {
        final Format format;
        final String contentType;
        final String accepts;
        List<Pair> parameters = List.of();
        int rank;
        List<Field> fields = List.of();
        Field rest;
        Outline outline;

        private Media(Format format, String contentType, String accepts) {
            this.format = format;
            this.contentType = contentType;
            this.accepts = accepts;
        }

        public Media parameters(Pair... more) {
            parameters = extended(parameters, more);
            return this;
        }
        public Media rank(int value) { rank = value; return this; }
        public Media fields(Field... more) { fields = extended(fields, more); return this; }
        public Media rest(Field value) { rest = value; return this; }
        public Media outline(Outline value) { outline = value; return this; }
    }

    /** One type that a body may have in a program, with the media types that carry it. */
    public static final class Payload {
        final PayloadKind kind;
        final List<Media> media;
        JsonCodec<?> entry;
        JsonCodec<?> judge;

        private Payload(PayloadKind kind, List<Media> media) {
            this.kind = kind;
            this.media = media;
        }

        public Payload entry(JsonCodec<?> value) { entry = value; return this; }
        public Payload judge(JsonCodec<?> value) { judge = value; return this; }
    }

    /** What an operation answers with under the statuses of a range. */
    public static final class Response {
        final int least;
        final int most;
        List<Field> headers = List.of();
        JsonCodec<?> headersEntry;
        List<Payload> payloads = List.of();
        boolean isSuccess;

        private Response(int least, int most) {
            this.least = least;
            this.most = most;
        }

        public Response headers(Field... more) { headers = extended(headers, more); return this; }
        public Response headersEntry(JsonCodec<?> value) { headersEntry = value; return this; }
        public Response payloads(Payload... more) {
            payloads = extended(payloads, more);
            return this;
        }
        public Response isSuccess() { isSuccess = true; return this; }
    }

    /** What lies between two slashes: a text, a variable, a text, and so on. */
    public static final class Segment {
        final List<String> texts;
        List<String> variables = List.of();

        private Segment(List<String> texts) {
            this.texts = texts;
        }

        public Segment variables(String... more) {
            variables = extended(variables, more);
            return this;
        }
    }

    /** A path. */
    public static final class Template {
        final List<Segment> segments;

        private Template(List<Segment> segments) {
            this.segments = segments;
        }
    }

    /** A query parameter or header that tells a route from others of its method and path. */
    public static final class Mark {
        final boolean inQuery;
        final String name;
        String text;

        private Mark(boolean inQuery, String name) {
            this.inQuery = inQuery;
            this.name = name;
        }

        public Mark text(String value) { text = value; return this; }
    }

    /** How one credential travels. */
    public static final class Scheme {
        final String name;
        final SchemeKind kind;
        String key = "";

        private Scheme(String name, SchemeKind kind) {
            this.name = name;
            this.kind = kind;
        }

        public Scheme key(String value) { key = value; return this; }
    }

    /** Credentials that are enough together. */
    public static final class Requirement {
        List<Scheme> schemes = List.of();
        List<String> scopes = List.of();

        private Requirement() {}

        public Requirement schemes(Scheme... more) {
            schemes = extended(schemes, more);
            return this;
        }
        public Requirement scopes(String... more) { scopes = extended(scopes, more); return this; }
    }

    /** All that is known of one operation. */
    public static final class Route {
        final String name;
        final String method;
        final Template template;
        List<Template> shadows = List.of();
        List<Mark> marks = List.of();
        String fixedQuery = "";
        JsonCodec<?> paramsEntry;
        List<Field> path = List.of();
        List<Field> query = List.of();
        Field queryRest;
        List<Field> header = List.of();
        List<Field> cookie = List.of();
        List<Payload> payloads = List.of();
        boolean needsBody;
        List<Response> responses = List.of();
        String accept = "";
        int refusalStatus = 400;
        List<Requirement> security = List.of();
        String server = "";

        private Route(String name, String method, Template template) {
            this.name = name;
            this.method = method;
            this.template = template;
        }

        public Route shadows(Template... more) { shadows = extended(shadows, more); return this; }
        public Route marks(Mark... more) { marks = extended(marks, more); return this; }
        public Route fixedQuery(String value) { fixedQuery = value; return this; }
        public Route paramsEntry(JsonCodec<?> value) { paramsEntry = value; return this; }
        public Route path(Field... more) { path = extended(path, more); return this; }
        public Route query(Field... more) { query = extended(query, more); return this; }
        public Route queryRest(Field value) { queryRest = value; return this; }
        public Route header(Field... more) { header = extended(header, more); return this; }
        public Route cookie(Field... more) { cookie = extended(cookie, more); return this; }
        public Route payloads(Payload... more) { payloads = extended(payloads, more); return this; }
        public Route needsBody() { needsBody = true; return this; }
        public Route responses(Response... more) {
            responses = extended(responses, more);
            return this;
        }
        public Route accept(String value) { accept = value; return this; }
        public Route refusalStatus(int value) { refusalStatus = value; return this; }
        public Route security(Requirement... more) {
            security = extended(security, more);
            return this;
        }
        public Route server(String value) { server = value; return this; }

        /** The index of the response that covers a status, or -1. */
        int responseFor(int status) {
            for (int i = 0; i < responses.size(); i++) {
                if (responses.get(i).least <= status && status <= responses.get(i).most) {
                    return i;
                }
            }
            return -1;
        }
    }
}
