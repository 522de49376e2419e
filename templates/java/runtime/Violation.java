package runtime;

import java.util.List;
import java.util.Optional;

// @helper Violation
/**
 * One reason why a document was refused.
 *
 * @param path the JSON Pointer of the value that the keyword judged
 * @param keyword the schema's keyword, or else syntax, range or limit
 * @param message what is wrong, for people
 * @param id the invariant's id, for the keyword x-invariants
 * @param causes for oneOf and anyOf, the errors of the branch that the value was meant for
 */
public record Violation(
        String path, String keyword, String message, Optional<String> id, List<Violation> causes) {

    /** Makes one with no id and no causes. */
    public Violation(String path, String keyword, String message) {
        this(path, keyword, message, Optional.empty(), List.of());
    }

    /** Returns it as it is seen from further out, where its value lies at {@code start}. */
    Violation beneath(String start) {
        var moved = causes.stream().map(cause -> cause.beneath(start)).toList();
        return new Violation(start + path, keyword, message, id, moved);
    }

    @Override
    public String toString() {
        String place = (path.isEmpty() ? "(document)" : JsonSupport.clipped(path, 1000)) + ": ";
        if (causes.isEmpty() || causes.get(0).message.equals(message)) {
            return place + message + " [" + keyword + "]";
        }
        String summary = message.split(";", 2)[0];
        return place + summary + " [" + keyword + "] (" + ValidationException.listed(causes) + ")";
    }
}
