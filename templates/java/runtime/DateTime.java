package runtime;

import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;

// @helper DateTime
/**
 * An RFC 3339 timestamp. It keeps its text, which an OffsetDateTime would not: the letter case,
 * every digit of the fraction, and a leap second. Two are equal if their texts are.
 */
public final class DateTime {
    private final String text;

    DateTime(String text) {
        this.text = text;
    }

    /** Returns the timestamp in its usual form. RFC 3339 has no offset with seconds. */
    public static DateTime of(OffsetDateTime value) {
        if (value.getOffset().getTotalSeconds() % 60 != 0) {
            return of(value.toInstant());
        }
        return new DateTime(DateTimeFormatter.ISO_OFFSET_DATE_TIME.format(value));
    }

    /** Returns the timestamp in UTC. */
    public static DateTime of(Instant value) {
        return of(value.atOffset(ZoneOffset.UTC));
    }

    /**
     * Returns the timestamp with this very text.
     *
     * @throws java.time.format.DateTimeParseException if that is not RFC 3339
     */
    public static DateTime parse(String text) {
        JsonTimes.offsetDateTime(text, false);
        return new DateTime(text);
    }

    /** As {@link #parse}, under the name that web frameworks look for to read a parameter. */
    public static DateTime valueOf(String text) {
        return parse(text);
    }

    /** Returns the nearest value. With an offset beyond 18 hours, that is in UTC. */
    public OffsetDateTime toOffsetDateTime() {
        return JsonTimes.offsetDateTime(text, false);
    }

    /** Returns the nearest instant. For a leap second, that is the one before it. */
    public Instant toInstant() {
        return toOffsetDateTime().toInstant();
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof DateTime that && text.equals(that.text);
    }

    @Override
    public int hashCode() {
        return text.hashCode();
    }

    /** Returns the text that is written. */
    @Override
    public String toString() {
        return text;
    }
}
