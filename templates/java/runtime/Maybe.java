package runtime;

import java.util.Objects;
import java.util.Optional;

// @helper Maybe
/**
 * A member that can be absent as well as null.
 *
 * @param <T> the type of its value
 */
public sealed interface Maybe<T> {
    /** The document does not have the member. */
    record Absent<T>() implements Maybe<T> {}

    /** The member is null. */
    record Null<T>() implements Maybe<T> {}

    /** The member has a value. */
    record Value<T>(T value) implements Maybe<T> {
        /** Refuses Java's null. */
        public Value {
            Objects.requireNonNull(value, "value");
        }
    }

    /** Returns a member that is absent. */
    static <T> Maybe<T> absent() {
        return new Absent<>();
    }

    /** Returns a member that is null. */
    static <T> Maybe<T> ofNull() {
        return new Null<>();
    }

    /** Returns a member with a value. */
    static <T> Maybe<T> of(T value) {
        return new Value<>(value);
    }

    /** Returns a member that is null if the Optional is empty. */
    static <T> Maybe<T> from(Optional<T> value) {
        return value.isPresent() ? of(value.get()) : ofNull();
    }

    /** Returns whether the document lacks the member. */
    default boolean isAbsent() {
        return this instanceof Absent;
    }

    /** Returns the value, or nothing for a member that is absent or null. */
    default Optional<T> toOptional() {
        return this instanceof Value<T> held ? Optional.of(held.value()) : Optional.empty();
    }
}
