package runtime;

import java.util.Locale;
import java.util.UUID;
import java.util.regex.Pattern;

// @helper Uuid
/** A UUID that keeps the letter case that it was read with. Equality ignores that. */
public final class Uuid {
    private static final Pattern FORM =
            Pattern.compile("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");

    private final String text;

    Uuid(String text) {
        this.text = text;
    }

    /** Returns the UUID in its usual form. */
    public static Uuid of(UUID value) {
        return new Uuid(value.toString());
    }

    /**
     * Returns the UUID with this very text.
     *
     * @throws IllegalArgumentException if that is not the hyphenated form
     */
    public static Uuid parse(String text) {
        if (!FORM.matcher(text).matches()) {
            throw new IllegalArgumentException("not a UUID");
        }
        return new Uuid(text);
    }

    /** As {@link #parse}, under the name that web frameworks look for to read a parameter. */
    public static Uuid valueOf(String text) {
        return parse(text);
    }

    /** Returns the standard library's value. */
    public UUID toUUID() {
        return UUID.fromString(text);
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Uuid that && text.equalsIgnoreCase(that.text);
    }

    @Override
    public int hashCode() {
        return text.toLowerCase(Locale.ROOT).hashCode();
    }

    /** Returns the text that is written. */
    @Override
    public String toString() {
        return text;
    }
}
