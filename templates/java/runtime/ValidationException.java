package runtime;

import java.util.List;
import java.util.StringJoiner;

/** The refusal of a document, or of a model that JSON cannot hold. */
public final class ValidationException extends IllegalArgumentException {
    private static final long serialVersionUID = 1L;

    private final transient List<Violation> errors;

    ValidationException(List<Violation> errors) {
        super(listed(errors));
        this.errors = List.copyOf(errors);
    }

    ValidationException(String keyword, String message) {
        this(List.of(new Violation("", keyword, message)));
    }

    /** Returns every violation, sorted by path and keyword. */
    public List<Violation> errors() {
        return errors;
    }

    static String listed(List<Violation> errors) {
        var text = new StringJoiner("; ");
        errors.stream().limit(10).forEach(error -> text.add(error.toString()));
        return errors.size() > 10
                ? text + "; and " + (errors.size() - 10) + " more"
                : text.toString();
    }
}
