package runtime;

import java.math.BigDecimal;
import java.math.BigInteger;

// @helper JsonDecimals
/** Reads, spells and tests decimals. None of it takes longer for a larger exponent. */
final class JsonDecimals {
    // @member Spelled
    /** A decimal that was read from other text than we would write, such as 1E+3 or -0.00. */
    private static final class Spelled extends BigDecimal {
        private static final long serialVersionUID = 1L;

        private final String text;

        Spelled(BigDecimal value, String text) {
            super(value.unscaledValue(), value.scale());
            this.text = text;
        }
    }

    // @member JsonDecimals
    private JsonDecimals() {}

    // @member parseDecimal
    /** The decimal that is written back as this very text. */
    public static BigDecimal parseDecimal(String text) {
        var value = new BigDecimal(text);
        return decimalText(value).equals(text) ? value : new Spelled(value, text);
    }

    // @member decimalText
    /** The text that it was read from; or else its digits, with an exponent only beyond 100. */
    public static String decimalText(BigDecimal value) {
        if (value instanceof Spelled spelled) {
            return spelled.text;
        }
        long exponent = -(long) value.scale();
        return Math.abs(exponent) <= 100
                ? value.toPlainString()
                : value.unscaledValue() + "e" + exponent;
    }

    // @member decimalLiteral
    /** Its text, less the plus sign and leading zeros that only a string may have. */
    public static String decimalLiteral(BigDecimal value) {
        String text = decimalText(value);
        if (!(value instanceof Spelled)) {
            return text;
        }
        boolean isNegative = text.charAt(0) == '-';
        int from = isNegative || text.charAt(0) == '+' ? 1 : 0;
        while (text.charAt(from) == '0'
                && from + 1 < text.length()
                && Character.isDigit(text.charAt(from + 1))) {
            from++;
        }
        return isNegative ? "-" + text.substring(from) : text.substring(from);
    }

    // @member nearestDouble
    /** Unlike doubleValue, it keeps the sign of a zero that was read with one. */
    public static double nearestDouble(BigDecimal value) {
        return value instanceof Spelled spelled
                ? Double.parseDouble(spelled.text)
                : value.doubleValue();
    }

    // @member decimalKey
    /** Is the same for equal values alone. stripTrailingZeros would take quadratic time. */
    public static String decimalKey(BigDecimal value) {
        if (value.signum() == 0) {
            return "0";
        }
        String digits = value.unscaledValue().toString();
        int length = digits.length();
        while (digits.charAt(length - 1) == '0') {
            length--;
        }
        long exponent = (long) digits.length() - length - value.scale();
        return digits.substring(0, length) + "e" + exponent;
    }

    // @member divides
    /** Whether the value is a whole multiple of a divisor that is above zero. */
    static boolean divides(BigDecimal divisor, BigDecimal value) {
        int shift = divisor.scale() - value.scale();
        if (value.signum() == 0 || -shift >= value.precision()) {
            return value.signum() == 0;
        }
        BigInteger dividend = value.unscaledValue();
        BigInteger modulus = divisor.unscaledValue();
        if (shift < 0) {
            modulus = modulus.multiply(BigInteger.TEN.pow(-shift));
        } else if (shift > 18) {
            dividend = dividend.multiply(BigInteger.TEN.modPow(BigInteger.valueOf(shift), modulus));
        } else if (shift > 0) {
            dividend = dividend.multiply(BigInteger.TEN.pow(shift));
        }
        return dividend.bitLength() < 64 && modulus.bitLength() < 64
                ? dividend.longValue() % modulus.longValue() == 0
                : dividend.remainder(modulus).signum() == 0;
    }
}
