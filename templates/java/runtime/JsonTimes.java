package runtime;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeParseException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

// @helper JsonTimes
/** Timestamps, and CEL's durations, which are counts of nanoseconds. */
final class JsonTimes {
    // @member JsonTimes
    private JsonTimes() {}

    // @member RFC_3339
    private static final Pattern RFC_3339 = Pattern.compile(
            "(\\d{4})-(\\d\\d)-(\\d\\d)[Tt](\\d\\d):(\\d\\d):([0-5]\\d|60)(?:\\.(\\d++))?"
                    + "(?:[Zz]|([-+])([01]\\d|2[0-3]):([0-5]\\d))");

    // @member offsetDateTime
    /** java.time is laxer, and knows no leap second. That is the instant after it, or before. */
    static OffsetDateTime offsetDateTime(String text, boolean leapsAhead) {
        Matcher found = RFC_3339.matcher(text);
        if (!found.matches()) {
            throw new DateTimeParseException("not an RFC 3339 timestamp", text, 0);
        }
        int[] n = new int[11];
        for (int i : new int[] {1, 2, 3, 4, 5, 6, 9, 10}) {
            n[i] = found.group(i) == null ? 0 : Integer.parseInt(found.group(i));
        }
        String fraction = (found.group(7) == null ? "" : found.group(7)) + "000000000";
        int leap = leapsAhead ? 1_000_000_000 : 999_999_999;
        LocalDateTime local;
        try {
            local = LocalDateTime.of(n[1], n[2], n[3], n[4], n[5], Math.min(n[6], 59));
        } catch (DateTimeException fault) { // Its message quotes the text.
            throw new DateTimeParseException("no such date or time of day", text, 0);
        }
        local = local.plusNanos(n[6] == 60 ? leap : Integer.parseInt(fraction, 0, 9, 10));
        int offset = (n[9] * 3600 + n[10] * 60) * ("-".equals(found.group(8)) ? -1 : 1);
        return Math.abs(offset) > ZoneOffset.MAX.getTotalSeconds()
                ? local.minusSeconds(offset).atOffset(ZoneOffset.UTC)
                : local.atOffset(ZoneOffset.ofTotalSeconds(offset));
    }

    // @member withinYears
    /** Holds a timestamp to the years 1 to 9999. */
    public static Instant withinYears(Instant at) {
        if (at.getEpochSecond() < -62_135_596_800L || at.getEpochSecond() > 253_402_300_799L) {
            throw new EvaluationException("overflow");
        }
        return at;
    }

    // @member parseTimestamp
    public static Instant parseTimestamp(String text) {
        try {
            return withinYears(offsetDateTime(text, true).toInstant());
        } catch (DateTimeParseException fault) {
            throw new EvaluationException("parse", "this is no timestamp");
        }
    }

    // @member SPAN
    private static final Pattern SPAN =
            Pattern.compile(
                    "(?=\\.?\\d)0*+(\\d{0,20}+)\\d*+(?:\\.(\\d{0,18}+)\\d*+)?+(h|ms|m|s|us|ns)");

    // @member parseDuration
    public static long parseDuration(String text) {
        int at = text.startsWith("-") || text.startsWith("+") ? 1 : 0;
        if (text.substring(at).equals("0")) {
            return 0;
        }
        BigInteger total = BigInteger.ZERO;
        Matcher found = SPAN.matcher(text);
        do {
            if (!found.region(at, text.length()).lookingAt()) {
                throw new EvaluationException("parse", "this is no duration");
            }
            long unit = switch (found.group(3)) {
                case "h" -> 3_600_000_000_000L;
                case "m" -> 60_000_000_000L;
                case "s" -> 1_000_000_000;
                case "ms" -> 1_000_000;
                case "us" -> 1_000;
                default -> 1;
            };
            String digits = "0" + found.group(1) + "." + (found.group(2) == null
                    ? ""
                    : found.group(2));
            total = total.add(new BigDecimal(digits).multiply(new BigDecimal(unit)).toBigInteger());
            at = found.end();
        } while (at < text.length());
        return JsonArithmetic.toSigned(text.startsWith("-") ? total.negate() : total);
    }

    // @member laterBy
    public static Instant laterBy(Instant at, long span) {
        return withinYears(at.plusNanos(span));
    }

    // @member addedTo
    public static Instant addedTo(long span, Instant at) {
        return laterBy(at, span);
    }

    // @member earlierBy
    public static Instant earlierBy(Instant at, long span) {
        return withinYears(at.minusNanos(span));
    }

    // @member timeBetween
    public static long timeBetween(Instant a, Instant b) {
        BigInteger seconds = BigInteger.valueOf(a.getEpochSecond() - b.getEpochSecond());
        BigInteger rest = BigInteger.valueOf(a.getNano() - b.getNano());
        return JsonArithmetic.toSigned(seconds.multiply(BigInteger.TEN.pow(9)).add(rest));
    }

    // @member asDateTime
    /** The text is checked later, with the rest of the output. */
    public static DateTime asDateTime(String text) {
        return new DateTime(text);
    }

    // @member asDate
    /** Gives a date that no check accepts, for text that is no date. */
    public static LocalDate asDate(String text) {
        try {
            return LocalDate.parse(text);
        } catch (DateTimeParseException fault) {
            return LocalDate.MAX;
        }
    }
}
