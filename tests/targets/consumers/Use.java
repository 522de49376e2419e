import java.time.Instant;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.IntStream;
import order.Codec;
import order.DecodeOptions;
import order.JsonValue;
import order.Maybe;
import order.Order;
import order.OrderPayCard;
import order.ValidationException;
import order.Violation;
import trip.DateTime;
import trip.StringOrInt;
import trip.Trip;
import trip.TripMode;
import trip.TripStop;
import trip.Uuid;

/** Uses generated packages as their vendor would. It prints "ok" if all is as documented. */
final class Use {
    private Use() {}

    static void expect(Object found, String wanted) {
        if (!String.valueOf(found).equals(wanted)) {
            throw new AssertionError("got " + found + ", want " + wanted);
        }
    }

    static String fault(Runnable action) {
        try {
            action.run();
        } catch (ValidationException refusal) {
            return refusal.errors().stream().map(e -> e.path() + " " + e.keyword()).toList().toString();
        } catch (trip.ValidationException refusal) {
            return refusal.errors().stream().map(e -> e.path() + " " + e.keyword()).toList().toString();
        } catch (RuntimeException other) {
            return other.getClass().getSimpleName();
        }
        return "none";
    }

    static void orders() {
        Order plain = Codec.decode("{\"id\": 9007199254740993, \"other\": [\"text\"]}");
        expect(plain.id(), "9007199254740993");
        expect(plain.extras().equals(Map.of("other", JsonValue.of(List.of(JsonValue.of("text"))))), "true");
        expect(plain.note().isAbsent(), "true");
        expect(fault(() -> plain.extras().clear()), "UnsupportedOperationException");

        Order filled = Codec.decode("{\"id\": 1}", DecodeOptions.STANDARD.withDefaults());
        expect(Codec.encode(filled), "{\"id\":1,\"note\":\"none\",\"box\":{\"walls\":4}}");

        var card = OrderPayCard.builder().last4("1234").build();
        Order paid = Order.builder().id(1).price(0x1p53).note(Maybe.ofNull()).pay(card).build();
        String text = "{\"id\":1,\"price\":9.007199254740992e+15,\"note\":null,\"pay\":{\"by\":\"card\",\"last4\":\"1234\"}}";
        expect(Codec.encode(paid), text);
        expect(Codec.decode(text).equals(paid), "true");
        expect(paid.pay().get() instanceof OrderPayCard own ? own.last4() : "", "1234");
        expect(Codec.validate(paid), "[]");
        expect(Codec.validate(Order.builder().id(1).note(Maybe.of("x")).build()).get(0).id(), "Optional[priced]");
        Violation shortened = Codec.validate(paid.toBuilder().pay(card.toBuilder().last4("1").build()).build()).get(0);
        expect(shortened.causes(), "[/pay/last4: must have at least 4 characters [minLength]]");
        expect(Codec.encode(plain.toBuilder().extra("id", JsonValue.of(2)).build()), "{\"id\":9007199254740993,\"other\":[\"text\"]}");

        var reused = Order.builder().id(1).extra("b", JsonValue.of(1));
        Order first = reused.build();
        expect(Codec.encode(reused.extra("a", JsonValue.of(2)).build()), "{\"id\":1,\"b\":1,\"a\":2}");
        expect(first.extras().keySet(), "[b]");

        var loop = new ArrayList<JsonValue>();
        loop.add(JsonValue.of(loop));
        expect(fault(() -> Codec.encode(plain.toBuilder().extra("a", JsonValue.of(loop)).build())), "[ limit]");
        expect(fault(() -> Codec.encode(plain.toBuilder().extra("a/b", null).build())), "[/a~1b type]");
        expect(fault(() -> Codec.encode(plain.toBuilder().price(Double.NaN).build())), "[/price syntax]");
        expect(fault(() -> Codec.encode(plain.toBuilder().note(Maybe.of("\ud800")).build())), "[/note syntax]");
        expect(fault(() -> Codec.decode("{\"id\": 1, \"a\": \"\ud800\"}")), "[ syntax]");
        expect(fault(() -> Codec.decode("{\"id\": 1}", DecodeOptions.STANDARD.withMaxBytes(8))), "[ limit]");
        try {
            expect(Codec.decode("{\"id\": \"a\", \"price\": -1}", DecodeOptions.STANDARD.withMaxErrors(1)), "a refusal");
        } catch (order.ValidationException cut) {
            expect(cut.truncated() + " " + cut.getMessage(), "true /id: must be an integer [type] (truncated)");
        }
        expect(fault(() -> Order.builder().build()), "NullPointerException");
        expect(fault(() -> Codec.ofBox().fromValue(JsonValue.of(Map.of("walls", JsonValue.of("4"))))), "[/walls type]");
        var box = Codec.ofBox().fromValue(JsonValue.of(Map.of("walls", JsonValue.of(3.0))));
        expect(Codec.ofBox().toValue(box), "OfMap[value={walls=OfInt[value=3]}]");

        IntStream.range(0, 20_000).parallel().forEach(n -> {
            String own = "{\"id\":" + n + ",\"key" + n % 5000 + "\":\"\\\"" + n + "\"}";
            expect(Codec.encode(Codec.decode(own)), own);
        });
    }

    static void trips() {
        String text = "{\"id\":\"6FF15865-03B9-46A1-B980-11A243AD7B4A\",\"at\":\"2016-12-31t18:59:60.1234567891-05:00\","
                + "\"on\":\"0000-02-29\",\"mode\":\"ferry\",\"seat\":7}";
        Trip read = trip.Codec.decode(text);
        expect(trip.Codec.encode(read), text);
        expect(read.at().get().toOffsetDateTime(), "2016-12-31T18:59:59.999999999-05:00");
        expect(read.id().get().equals(Uuid.of(UUID.fromString("6ff15865-03b9-46a1-b980-11a243ad7b4a"))), "true");
        expect(read.on().get().equals(LocalDate.of(0, 2, 29)), "true");
        expect(read.mode().get() instanceof TripMode.Unknown other ? other.value() : "", "ferry");
        expect(TripMode.of("bus") == TripMode.BUS, "true");
        expect(read.seat().get() instanceof StringOrInt.OfInt seat ? seat.value() : 0, "7");
        expect(DateTime.parse("2026-03-01T10:00:00+23:59").toInstant(), "2026-02-28T10:01:00Z");
        expect(DateTime.of(Instant.ofEpochMilli(1)), "1970-01-01T00:00:00.001Z");
        expect(DateTime.of(OffsetDateTime.parse("2027-01-02T03:04+01:00")), "2027-01-02T03:04:00+01:00");
        expect(fault(() -> DateTime.parse("2026-02-30T10:00:00Z")), "DateTimeParseException");
        expect(fault(() -> Uuid.parse("1-1-1-1-1")), "IllegalArgumentException");
        Trip gap = Trip.builder().stop(TripStop.builder().item1(1L).build()).build();
        expect(fault(() -> trip.Codec.encode(Trip.builder().back(gap).build())), "[/back/stop/0 type]");
        expect(fault(() -> trip.Codec.encode(Trip.builder().fares(Map.of("a", 1 / 0.0)).build())), "[/fares/a syntax]");
    }

    public static void main(String[] arguments) {
        orders();
        trips();
        System.out.println("ok");
    }
}
