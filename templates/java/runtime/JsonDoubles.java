package runtime;

import java.math.BigDecimal;
import java.math.BigInteger;

// @helper JsonDoubles
/**
 * Spells a finite double in the fewest digits that read back as it, by Raffaello Giulietti's
 * Schubfach method. Before Java 19, Double.toString may give more.
 */
final class JsonDoubles {
    // @member
    private static final double LOG10_2 = Math.log10(2), LOG10_THREE_QUARTERS = Math.log10(0.75);
    private static final int MOST_POWER = 324;
    /** Each is worked out when it is first needed. A race loses only time. */
    private static final PowerOfTen[] POWERS = new PowerOfTen[2 * MOST_POWER];

    // @member Digits
    /** A coefficient that does not end in zero, and the power of ten that it is multiplied by. */
    private record Digits(long coefficient, int exponent) {}

    // @member PowerOfTen
    /** Its first 126 bits, rounded up and cut in two, and its binary logarithm, rounded down. */
    private record PowerOfTen(long high, long low, int log2) {
        /** The product's bits from the 127th up. It is made odd if any were lost below those. */
        long scaled(long factor) {
            long middle = (high * factor >>> 1) + Math.multiplyHigh(low, factor);
            long kept = Math.multiplyHigh(high, factor) + (middle >>> 63);
            return middle << 1 == 0 ? kept : kept | 1;
        }
    }

    // @member JsonDoubles
    private JsonDoubles() {}

    // @member powerOfTen
    private static PowerOfTen powerOfTen(int power) {
        PowerOfTen known = POWERS[MOST_POWER - power];
        if (known == null) {
            BigInteger ten = BigInteger.TEN.pow(Math.abs(power));
            int log2 = power < 0 ? -ten.bitLength() : ten.bitLength() - 1;
            BigInteger first = power < 0
                    ? BigInteger.ONE.shiftLeft(125 - log2).divide(ten)
                    : ten.shiftLeft(125 - log2);
            first = first.add(BigInteger.ONE);
            long low = first.longValue() & Long.MAX_VALUE;
            known = new PowerOfTen(first.shiftRight(63).longValue(), low, log2);
            POWERS[MOST_POWER - power] = known;
        }
        return known;
    }

    // @member digitsOf
    /** For a double that is not zero, whose sign it ignores. */
    private static Digits digitsOf(double value) {
        int twos = Math.max(Math.getExponent(value), Double.MIN_EXPONENT) - 52;
        long significand = Double.doubleToRawLongBits(value) & (1L << 52) - 1;
        // Below a power of two, the next double is half as far away.
        boolean isLopsided = significand == 0 && twos > -1074;
        significand |= Math.abs(value) < Double.MIN_NORMAL ? 0 : 1L << 52;

        // In units of 10^tens, the numbers that read back as the value span from one to ten.
        int tens = (int) Math.floor(twos * LOG10_2 + (isLopsided ? LOG10_THREE_QUARTERS : 0));
        PowerOfTen power = powerOfTen(-tens);
        int shift = twos + power.log2 + 2;
        // These three count quarters of a unit. A tie reads back as the even significand.
        long odd = significand & 1;
        long exact = power.scaled(4 * significand << shift);
        long lowest = power.scaled(4 * significand - (isLopsided ? 1 : 2) << shift) + odd;
        long highest = power.scaled(4 * significand + 2 << shift) - odd;

        long below = exact >> 2;
        long shorter = highest / 40 * 10;
        if (below >= 10 && 4 * shorter >= lowest) {
            return withoutZeros(shorter, tens);
        }
        boolean isBelowNearer = (exact & 3) + (below & 1) <= 2;
        boolean takesBelow = 4 * below >= lowest && (isBelowNearer || 4 * below + 4 > highest);
        return withoutZeros(takesBelow ? below : below + 1, tens);
    }

    // @member withoutZeros
    private static Digits withoutZeros(long coefficient, int exponent) {
        for (; coefficient % 10_000 == 0; coefficient /= 10_000) {
            exponent += 4;
        }
        for (; coefficient % 10 == 0; coefficient /= 10) {
            exponent++;
        }
        return new Digits(coefficient, exponent);
    }

    // @member shortest
    /** The value of the double's shortest spelling. */
    static BigDecimal shortest(double value) {
        if (value == 0) {
            return BigDecimal.ZERO;
        }
        Digits digits = digitsOf(value);
        long signed = value < 0 ? -digits.coefficient : digits.coefficient;
        return BigDecimal.valueOf(signed, -digits.exponent);
    }

    // @member appendDouble
    /** As JavaScript writes it, but with an exponent from 2^53 up, and with a zero's sign. */
    static StringBuilder appendDouble(StringBuilder out, double value) {
        double size = Math.abs(value);
        if (size < 0x1p53 && value == (long) value) {
            return Double.compare(value, -0.0) == 0 ? out.append("-0.0") : out.append((long) value);
        }
        if (value < 0) {
            out.append('-');
        }
        // Most have few places. A spelling of up to 15 digits that reads back is the only one.
        long millionths = (long) (size * 1e6 + 0.5);
        if (size < 1e9 && millionths / 1e6 == size) {
            out.append((int) (millionths / 1_000_000)).append('.');
            for (int rest = (int) (millionths % 1_000_000); rest != 0; rest = rest % 100_000 * 10) {
                out.append((char) ('0' + rest / 100_000));
            }
            return out;
        }
        Digits digits = digitsOf(value);
        int start = out.length();
        int count = out.append(digits.coefficient).length() - start;
        int point = count + digits.exponent;
        if (size >= 0x1p53 || point <= -6) {
            out.insert(start + 1, count > 1 ? "." : "");
            return out.append(point > 0 ? "e+" : "e").append(point - 1);
        }
        return point > 0
                ? out.insert(start + point, '.')
                : out.insert(start, "0.00000", 0, 2 - point);
    }

    // @member doubleText
    public static String doubleText(double value) {
        return appendDouble(new StringBuilder(24), value).toString();
    }
}
