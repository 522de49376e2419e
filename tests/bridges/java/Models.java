import com.acme.freightpay.Card;
import com.acme.freightpay.CardResponse;
import com.acme.freightpay.PaymentMethod;
import com.acme.polyapi.*;
import com.acme.samewise.*;
import com.acme.vault.Colour;
import com.acme.vault.Pin;
import com.acme.vault.Vault;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Uses the models with no framework, and prints whatever is wrong. */
public final class Models {
    private Models() {}

    private static void interfaces() {
        AnyTool tool = Codec.ofAnyTool().decode("{\"kind\":\"Saw\",\"label\":\"big\"}");
        Checks.gives("big", tool::label);
        List<ToolLike> tools = List.of(Saw.builder().label("a").build(), Drill.builder().label("b").build());
        Checks.gives(List.of(ToolKind.SAW, ToolKind.DRILL), () -> tools.stream().map(ToolLike::kind).toList());
        List<AuditedLike> audited = List.of(Shelf.builder().createdBy("a").build(), Audited.builder().createdBy("b").build());
        Checks.gives(List.of("a", "b"), () -> audited.stream().map(AuditedLike::createdBy).toList());
        PaymentMethod method = Card.builder().token("tok_a").last4("4242").build();
        Checks.gives("card", method::type);
    }

    private static void tags() {
        Checks.refuses("must be \"card\"", () -> Card.builder().type("bank_transfer").token("t").last4("1").build());
        Checks.refuses("must be \"card\"", () -> new Card("bank_transfer", "t", "1", Optional.empty(), Map.of()));
        Checks.refuses("must be \"Saw\"", () -> Saw.builder().kind(ToolKind.DRILL).label("a").build());
        // Saw's own schema admits any kind, in its own package and in one that imports it.
        String odd = "{\"kind\":\"Drill\",\"label\":\"a\"}";
        Checks.gives(odd, () -> Codec.ofSaw().encode(Codec.ofSaw().decode(odd)));
        Checks.gives(ToolKind.DRILL, () -> com.acme.shed.Codec.decode("{\"saw\":" + odd + "}").saw().kind());
        Checks.refuses("/kind", () -> Codec.ofAnyTool().encode(Codec.ofSaw().decode(odd)));
    }

    private static void secrets() {
        var builder = Card.builder().token("tok_a").last4("4242").cvc("4711");
        Checks.gives("Card[type=card, token=tok_a, last4=4242, cvc=<redacted>, extras={}]", () -> builder.build().toString());
        var answer = CardResponse.builder().token("tok_a").last4("4242").extra("cvc", JsonValue.of("4711")).build();
        Checks.gives(false, () -> com.acme.freightpay.Codec.ofCardResponse().encode(answer).contains("cvc"));
        String text = Checks.json("{'pin':'4711','pins':['4711'],'key':4711,'seed':{'words':'4711'},'colour':'teal',"
                + "'guesses':{'plum':1},'tokens':{'owner':'ann','a':'4711'},'name':'main'}");
        Vault vault = com.acme.vault.Codec.decode(text);
        Checks.gives(text, () -> com.acme.vault.Codec.encode(vault));
        for (Object each : List.of(builder, answer, vault, vault.key().get(), vault.seed().get(),
                vault.tokens().get(), new Pin("4711"), Colour.TEAL)) {
            Checks.gives(false, () -> each.toString().matches(".*([^\\da-f]4711|teal|plum).*"));
        }
        Checks.gives(true, () -> vault.toString().contains("main") && vault.toString().contains("ann"));
        Checks.refuses("[pattern]", () -> com.acme.vault.Codec.ofPin().decode("\"47110\""));
        Checks.refuses("no Colour", () -> Colour.of("4711"));
        Checks.refuses("UUID", () -> Uuid.parse("4711"));
        Checks.refuses("date", () -> DateTime.parse("4711-02-30T00:00:00Z"));
    }

    public static void main(String[] arguments) {
        interfaces();
        tags();
        secrets();
        // Other libraries look at annotations too, and must not need Jackson for that.
        Checks.gives(2, () -> Card.class.getAnnotations().length + Uuid.class.getAnnotations().length);
        System.out.println("done");
    }
}
