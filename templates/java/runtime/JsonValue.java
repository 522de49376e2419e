package runtime;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.List;
import java.util.Map;

// @helper JsonValue
/** Any JSON value. A number keeps its exact value. */
public sealed interface JsonValue {
    /** JSON's null. */
    record OfNull() implements JsonValue {}

    /** True or false. */
    record OfBool(boolean value) implements JsonValue {}

    /** An integer that fits a long. */
    record OfInt(long value) implements JsonValue {}

    /** An integer from 2^63 to 2^64-1. */
    record OfUint64(BigInteger value) implements JsonValue {}

    /** A number with a point or an exponent, that a double holds with no digit lost. */
    record OfNumber(double value) implements JsonValue {}

    /** Any other number: a longer integer, or one with more digits than a double keeps. */
    record OfDecimal(BigDecimal value) implements JsonValue {}

    /** A string. */
    record OfString(String value) implements JsonValue {}

    /** An array. */
    record OfList(List<JsonValue> value) implements JsonValue {}

    /** An object. */
    record OfMap(Map<String, JsonValue> value) implements JsonValue {}

    /** Returns JSON's null. */
    static JsonValue ofNull() {
        return new OfNull();
    }

    /** Returns true or false. */
    static JsonValue of(boolean value) {
        return new OfBool(value);
    }

    /** Returns an integer. */
    static JsonValue of(long value) {
        return new OfInt(value);
    }

    /** Returns a number. */
    static JsonValue of(double value) {
        return new OfNumber(value);
    }

    /** Returns a number that is written with all its digits, and with its scale. */
    static JsonValue of(BigDecimal value) {
        return new OfDecimal(value);
    }

    /** Returns a string. */
    static JsonValue of(String value) {
        return new OfString(value);
    }

    /** Returns an array. */
    static JsonValue of(List<JsonValue> items) {
        return new OfList(items);
    }

    /** Returns an object. */
    static JsonValue of(Map<String, JsonValue> members) {
        return new OfMap(members);
    }
}
