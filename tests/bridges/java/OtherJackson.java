import com.acme.money.Currency;
import com.acme.money.Money;
import com.acme.samewise.DateTime;
import com.fasterxml.jackson.databind.ObjectMapper;

/** Gives the types to the Jackson that they were not generated for. */
public final class OtherJackson {
    private OtherJackson() {}

    public static void main(String[] arguments) {
        var mapper = new ObjectMapper();
        Checks.refuses("set java.serializer", () -> mapper.readValue("{}", Money.class));
        Checks.refuses("set java.serializer", () -> mapper.writeValueAsString(
                Money.builder().amount(java.math.BigDecimal.ONE).currency(Currency.USD).build()));
        Checks.refuses("set java.serializer", () -> mapper.writeValueAsString(DateTime.parse("2026-01-01T00:00:00Z")));
        System.out.println("done");
    }
}
