package runtime;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.List;
import java.util.TreeMap;

// @helper JsonArithmetic
/** The arithmetic of rules. On integers and decimals it is exact, or else it fails. */
final class JsonArithmetic {
    // @member MOST_DIGITS
    /** The most digits that a computed decimal may have when it is written out. */
    private static final int MOST_DIGITS = 25_000;

    // @member JsonArithmetic
    private JsonArithmetic() {}

    // @member unlessOverflow
    private static long unlessOverflow(long result, boolean fits) {
        if (!fits) {
            throw new EvaluationException("overflow");
        }
        return result;
    }

    // @member plus
    public static long plus(long a, long b) {
        return unlessOverflow(a + b, a + b > a == b > 0);
    }

    // @member minus
    public static long minus(long a, long b) {
        return unlessOverflow(a - b, a - b < a == b > 0);
    }

    // @member times
    public static long times(long a, long b) {
        return unlessOverflow(a * b, Math.multiplyHigh(a, b) == a * b >> 63);
    }

    // @member quotient
    public static long quotient(long a, long b) {
        if (b == 0) {
            throw new EvaluationException("division");
        }
        return unlessOverflow(a / b, a != Long.MIN_VALUE || b != -1);
    }

    // @member modulo
    public static long modulo(long a, long b) {
        return a - b * quotient(a, b);
    }

    // @member magnitude
    public static long magnitude(long a) {
        return unlessOverflow(Math.abs(a), a != Long.MIN_VALUE);
    }

    // @member truncate
    public static long truncate(double value) {
        return unlessOverflow((long) value, Math.abs(value) < 0x1p63);
    }

    // @member toSigned
    public static long toSigned(BigInteger value) {
        return unlessOverflow(value.longValue(), value.bitLength() < 64);
    }

    // @member toUnsigned
    public static BigInteger toUnsigned(long value) {
        if (value < 0) {
            throw new EvaluationException("output", "a negative value for a uint64");
        }
        return BigInteger.valueOf(value);
    }

    // @member sumOfInts
    public static long sumOfInts(List<Long> items) {
        return items.stream().reduce(0L, JsonArithmetic::plus);
    }

    // @member sumOfDoubles
    /** From left to right. A stream's sum would compensate for rounding. */
    public static double sumOfDoubles(List<Double> items) {
        double total = 0;
        for (double item : items) {
            total += item;
        }
        return total;
    }

    // @member digitsAtMost
    /** An upper bound. The exact count takes a power of ten as long as the coefficient. */
    private static long digitsAtMost(BigDecimal value) {
        return value.unscaledValue().bitLength() / 3 + 1;
    }

    // @member isTooLong
    private static boolean isTooLong(long digits, long scale) {
        return Math.max(digits - scale, 1) + Math.max(scale, 0) > MOST_DIGITS;
    }

    // @member unlessTooLong
    private static BigDecimal unlessTooLong(BigDecimal result) {
        int scale = result.scale();
        if (isTooLong(digitsAtMost(result), scale) && isTooLong(result.precision(), scale)) {
            throw new EvaluationException("overflow");
        }
        return result;
    }

    // @member addFiner
    /**
     * Adds a term whose scale is no less. It fails at once, with no power of ten worked out, if the
     * total would be too long even when a coefficient of so many digits had been taken from it.
     */
    private static BigDecimal addFiner(BigDecimal total, BigDecimal term, long digits) {
        long zeros = (long) term.scale() - total.scale();
        long digitsAtLeast = total.unscaledValue().bitLength() / 4 + zeros;
        if (total.signum() != 0 && digitsAtLeast > MOST_DIGITS + digits + 2) {
            throw new EvaluationException("overflow");
        }
        return total.add(term);
    }

    // @member decimalPlus
    public static BigDecimal decimalPlus(BigDecimal a, BigDecimal b) {
        return unlessTooLong(a.scale() <= b.scale()
                ? addFiner(a, b, digitsAtMost(b))
                : addFiner(b, a, digitsAtMost(a)));
    }

    // @member decimalMinus
    public static BigDecimal decimalMinus(BigDecimal a, BigDecimal b) {
        return decimalPlus(a, b.negate());
    }

    // @member decimalTimes
    public static BigDecimal decimalTimes(BigDecimal a, BigDecimal b) {
        if (isTooLong(1, (long) a.scale() + b.scale())) {
            throw new EvaluationException("overflow");
        }
        return unlessTooLong(a.multiply(b));
    }

    // @member decimalMagnitude
    /** abs would give back its operand, and with it the text that it was read from. */
    public static BigDecimal decimalMagnitude(BigDecimal a) {
        return new BigDecimal(a.unscaledValue().abs(), a.scale());
    }

    // @member sumOfDecimals
    /** Totals each scale first, so that no item is scaled up by itself. */
    public static BigDecimal sumOfDecimals(List<BigDecimal> items) {
        var byScale = new TreeMap<Integer, BigDecimal>();
        items.forEach(item -> byScale.merge(item.scale(), item, BigDecimal::add));
        long digits = 0;
        for (BigDecimal term : byScale.values()) {
            digits = Math.max(digits, digitsAtMost(term));
        }
        BigDecimal total = BigDecimal.valueOf(0, items.isEmpty() ? 0 : byScale.firstKey());
        for (BigDecimal term : byScale.values()) {
            total = addFiner(total, term, digits);
        }
        return unlessTooLong(total);
    }

    // @member wholePart
    public static long wholePart(BigDecimal value) {
        long digits = value.signum() == 0 ? 0 : (long) value.precision() - value.scale();
        if (digits > 19) {
            throw new EvaluationException("overflow");
        }
        return digits > 0 ? toSigned(value.toBigInteger()) : 0;
    }

    // @member toDecimal
    /** The double's shortest spelling, for a decision's output. */
    public static BigDecimal toDecimal(double value) {
        if (!Double.isFinite(value)) {
            throw new EvaluationException("output", "a number that is not finite for a decimal");
        }
        return JsonDecimals.parseDecimal(JsonDoubles.doubleText(value));
    }
}
