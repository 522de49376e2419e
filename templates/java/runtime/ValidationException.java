package runtime;

import java.util.List;
import java.util.StringJoiner;

// @helper ValidationException
/** The refusal of a document, or of a model that JSON cannot hold. */
public final class ValidationException extends IllegalArgumentException {
    private static final long serialVersionUID = 1L;

    private final transient List<Violation> errors;
    /** Whether the document has more errors than were gathered. */
    private final boolean truncated;

    ValidationException(List<Violation> errors, boolean truncated) {
        super(listed(errors) + (truncated ? " (truncated)" : ""));
        this.errors = List.copyOf(errors);
        this.truncated = truncated;
    }

    ValidationException(List<Violation> errors) {
        this(errors, false);
    }

    ValidationException(String keyword, String message) {
        this(List.of(new Violation("", keyword, message)));
    }

    /** Returns the violations, sorted by path and keyword. */
    public List<Violation> errors() {
        return errors;
    }

    /** Returns whether the document has more errors than were gathered. */
    public boolean truncated() {
        return truncated;
    }

    static String listed(List<Violation> errors) {
        var text = new StringJoiner("; ");
        errors.stream().limit(10).forEach(error -> text.add(error.toString()));
        return errors.size() > 10
                ? text + "; and " + (errors.size() - 10) + " more"
                : text.toString();
    }
}
