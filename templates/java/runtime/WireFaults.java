package runtime;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Supplier;

/** Gathers the errors of the parts of a message, which are judged apart. */
final class WireFaults {
    private static final int MOST = 100;

    private final List<Violation> errors = new ArrayList<>();
    private boolean truncated;

    static ValidationException at(String path, String keyword, String message) {
        return new ValidationException(List.of(new Violation(path, keyword, message)));
    }

    static ValidationException style(String message) {
        return new ValidationException("style", message);
    }

    static ValidationException repeated() {
        return new ValidationException("type", "must be given only once");
    }

    /** Runs a step whose errors lie under the path. */
    static <T> T beneath(String path, Supplier<T> step) {
        try {
            return step.get();
        } catch (ValidationException refusal) {
            var moved = refusal.errors().stream().map(error -> error.beneath(path)).toList();
            throw new ValidationException(moved, refusal.truncated());
        }
    }

    /** Returns what the step gives. If it refuses, the errors are kept and the result is null. */
    <T> T attempt(Supplier<T> step) {
        if (truncated && errors.size() == MOST) {
            return null;
        }
        try {
            return step.get();
        } catch (ValidationException refusal) {
            int taken = Math.min(refusal.errors().size(), MOST - errors.size());
            errors.addAll(refusal.errors().subList(0, taken));
            truncated |= refusal.truncated() || taken < refusal.errors().size();
            return null;
        }
    }

    /** As {@link #attempt}, for one member of a group. */
    <T> T attemptMember(String group, String name, Supplier<T> step) {
        String path = name == null ? group : group + JsonSupport.pointerStep(name);
        return attempt(() -> beneath(path, step));
    }

    /** Throws the errors, if there are any. */
    void raise() {
        if (!errors.isEmpty()) {
            errors.sort(Comparator.comparing(Violation::path, JsonSupport::compareText));
            throw new ValidationException(errors, truncated);
        }
    }
}
