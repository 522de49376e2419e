import java.math.BigDecimal;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java_ledger.Bytes;
import java_ledger.Codec;
import java_ledger.DecodeOptions;
import java_ledger.EvaluationException;
import java_ledger.JsonValue;
import java_ledger.Ledger;
import java_ledger.ValidationException;

/** Uses decimals and bytes as a vendor would. It prints "ok" if all is as documented. */
final class UseNumbers {
    private UseNumbers() {}

    static void expect(Object found, String wanted) {
        if (!String.valueOf(found).equals(wanted)) {
            throw new AssertionError("got " + found + ", want " + wanted);
        }
    }

    static Object outcome(Supplier<?> action) {
        try {
            return action.get();
        } catch (ValidationException refusal) {
            return refusal.errors().stream().map(e -> e.path() + " " + e.keyword()).toList();
        } catch (EvaluationException failure) {
            return failure.code();
        } catch (IllegalArgumentException other) {
            return "illegal";
        }
    }

    static String written(String amount) {
        return Codec.encode(Ledger.builder().amount(new BigDecimal(amount)).build());
    }

    static Object decided(String op, String... operands) {
        List<BigDecimal> all = Arrays.stream(operands).map(BigDecimal::new).toList();
        var input = Ledger.builder().op(op).amount(all.get(0)).other(all.get(all.size() - 1)).amounts(all);
        return outcome(() -> Codec.decide(input.build()).output());
    }

    static Object fromValue(String key, JsonValue value) {
        return outcome(() -> Codec.encode(Codec.ofLedger().fromValue(JsonValue.of(Map.of(key, value)))));
    }

    static void decimals() {
        String text = "{\"amount\":1.50,\"other\":-0.00,\"text\":\"+007.5E+1\"}";
        Ledger read = Codec.decode(text);
        expect(Codec.encode(read), text);
        expect(read.amount().get().getClass(), "class java.math.BigDecimal");
        expect(read.text().get().equals(new BigDecimal("75")), "true");
        expect(Codec.encode(Ledger.builder().amount(read.text().get()).build()), "{\"amount\":7.5E+1}");
        expect(Codec.encode(Codec.decode("{}", DecodeOptions.STANDARD.withDefaults())), "{\"fee\":0.00}");
        expect(Codec.decide(Codec.decode("{\"op\":\"abs\",\"amount\":1E+1}")).output(), "10");

        expect(written("1E-7"), "{\"amount\":0.0000001}");
        expect(written("1E+3"), "{\"amount\":1000}");
        expect(written("1.5E-199"), "{\"amount\":15e-200}");
    }

    /** Any of these would run out of memory, or all but hang, if it wrote out the zeros. */
    static void hugeExponents() {
        String huge = "1e2000000000";
        String tiny = "1e-2000000000";
        expect(written(huge), "{\"amount\":1e2000000000}");
        expect(Codec.validate(Ledger.builder().amount(new BigDecimal(huge)).build()).get(0).keyword(), "range");
        expect(Codec.validate(Ledger.builder().amount(new BigDecimal(tiny)).build()).get(0).keyword(), "limit");
        for (String op : List.of("plus", "times", "sum")) {
            for (String other : List.of("1", "0", huge)) {
                expect(decided(op, huge, other), "overflow");
            }
            expect(decided(op, "1", tiny), "overflow");
        }
        expect(decided("plus", "0e2000000000", "1.5"), "1.5");
        expect(decided("times", huge, tiny), "1");
        expect(decided("sum", huge, "2.50", "-" + huge), "2.50");
        expect(decided("whole", huge), "overflow");
        expect(decided("whole", tiny), "0");
        expect(decided("whole", "-9223372036854775808.9"), "-9223372036854775808");
        expect(decided("among", huge, "10e1999999999"), "yes");
        expect(decided("among", huge, tiny), "no");
        expect(decided("positive", "1", "1e-24999"), "yes");
        expect(decided("positive", "10", "1e-24999"), "overflow");

        String pairs = String.join(",", Collections.nCopies(50_000, "1e-9999,1e308"));
        expect(Codec.decide(Codec.decode("{\"op\":\"positive\",\"amounts\":[" + pairs + "]}")).output(), "yes");
        expect(outcome(() -> Codec.decode("{\"set\":[" + pairs + "]}")), "[/set uniqueItems]");
    }

    static void values() {
        String text = "{\"a\":[-0,18446744073709551615,18446744073709551616,0.10,1e-400]}";
        expect(Codec.decode(text).extras().get("a"), "OfList[value=[OfInt[value=0], OfUint64[value=18446744073709551615], "
                + "OfDecimal[value=18446744073709551616], OfNumber[value=0.1], OfDecimal[value=1E-400]]]");

        text = "{\"amount\":1.50,\"other\":1e18,\"id\":7,\"ratio\":1e+18}";
        JsonValue value = Codec.ofLedger().toValue(Codec.decode(text));
        expect(value, "OfMap[value={amount=OfDecimal[value=1.50], other=OfDecimal[value=1E+18], "
                + "id=OfInt[value=7], ratio=OfNumber[value=1.0E18]}]");
        expect(Codec.encode(Codec.ofLedger().fromValue(value)), text);

        expect(fromValue("id", JsonValue.of(0x1p53)), "[/id range]");
        expect(fromValue("id", JsonValue.of(0x1p53 - 1)), "{\"id\":9007199254740991}");
        expect(fromValue("id", JsonValue.of(new BigDecimal("9007199254740993.0"))), "{\"id\":9007199254740993}");
        expect(fromValue("amount", JsonValue.of(-1e18)), "[/amount range]");
        expect(fromValue("amount", JsonValue.of(19.99)), "{\"amount\":19.99}");
        expect(fromValue("ratio", JsonValue.of(9007199254740993L)), "[/ratio range]");
        expect(fromValue("a", JsonValue.of(new BigDecimal("1.50"))), "{\"a\":1.50}");
        expect(fromValue("a", JsonValue.of((BigDecimal) null)), "[/a type]");
    }

    static void bytes() {
        byte[] array = {-5, -1};
        Ledger made = Ledger.builder().blob(Bytes.of(array)).build();
        array[0] = 0;
        made.blob().get().toByteArray()[1] = 0;
        expect(Codec.encode(made), "{\"blob\":\"+/8=\"}");
        Ledger read = Codec.decode("{\"blob\":\"+/8=\"}");
        expect(read.equals(made) && read.hashCode() == made.hashCode(), "true");
        expect(read.blob().get().equals(Bytes.of(array)), "false");
        expect(Arrays.toString(Bytes.parse("QUI=").toByteArray()), "[65, 66]");
        expect(Bytes.parse("QUI=").size(), "2");
        expect(Bytes.parse("QUI=").asByteBuffer().isReadOnly(), "true");
        for (String malformed : List.of("QUI", "QUJ=", "%")) {
            expect(outcome(() -> Bytes.parse(malformed)), "illegal");
        }
    }

    public static void main(String[] arguments) {
        decimals();
        hugeExponents();
        values();
        bytes();
        System.out.println("ok");
    }
}
