import com.acme.bridges.*;
import com.acme.freightpay.CardResponse;
import com.acme.money.Money;
import com.acme.samewise.*;
import com.acme.vault.Seat;
import com.acme.vault.Vault;
import com.acme.vault.VaultLock;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.annotation.Nulls;
import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.MapperFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.jsontype.BasicPolymorphicTypeValidator;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import java.math.BigDecimal;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** Puts generated types in types of its own, and prints whatever a plain mapper gets wrong. */
public final class InOwnTypes {
    public record Envelope(String trace, Order order) {}

    public record Strict(@JsonSetter(nulls = Nulls.FAIL) Order order) {}

    public record Batch(List<Order> orders) {}

    public record Natives(Uuid id, DateTime at, Bytes blob, JsonValue any) {}

    public record Patch(@JsonInclude(JsonInclude.Include.NON_EMPTY) Maybe<Sku> sku) {}

    public record BarePatch(Maybe<String> note) {}

    public record ByClass(@JsonTypeInfo(use = JsonTypeInfo.Id.CLASS) Order order) {}

    public record AnyClass(@JsonTypeInfo(use = JsonTypeInfo.Id.CLASS) Object value) {}

    public record ByName(
            @JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "kind", visible = true)
            @JsonSubTypes({
                @JsonSubTypes.Type(value = Card.class, name = "card"),
                @JsonSubTypes.Type(value = Cash.class, name = "coins")
            })
            Pay pay) {}

    public record Keyed(
            Map<Status, Integer> a, EnumMap<Level, Integer> b, Map<Sku, Qty> c, Map<Qty, Sku> d,
            Map<Uuid, DateTime> e, Map<Pay, Integer> f, Map<Bytes, Integer> g) {}

    private static final ObjectMapper JSON = new ObjectMapper();
    private static final ObjectMapper YAML = new YAMLMapper();
    private static final String ID = "36B2E359-c38e-4e0a-8ccc-4bab5f9f1ea3";
    private static final Order ORDER = Order.builder().id("a").status(Status.IN_PROGRESS).build();

    private InOwnTypes() {}

    private static <T> T read(String text, Class<T> type) throws Exception {
        return JSON.readValue(Checks.json(text), type);
    }

    private static void keeps(String text, Class<?> type) {
        Checks.gives(Checks.json(text), () -> JSON.writeValueAsString(read(text, type)));
    }

    private static void members() {
        Checks.gives(new Envelope("t", null), () -> read("{'trace':'t'}", Envelope.class));
        keeps("{'trace':'t','order':{'id':'a','status':'in-progress','note':null,'x':[1.5]}}", Envelope.class);
        Checks.refuses("/id: must be a string", () -> read("{'order':{'id':4711}}", Envelope.class));
        Checks.refuses("/currency", () -> read("{'amount':'1','currency':'4711'}", Money.class));
        Checks.refuses("/amount", () -> read("{'amount':'4711.00001','currency':'USD'}", Money.class));
        Checks.refuses("[syntax]", () -> read("{'id':x4711}", Order.class));
        Checks.refuses("must be the variant OfInt", () -> read("'4711'", Seat.OfInt.class));
    }

    private static void nulls() {
        keeps("{'trace':'t','order':null}", Envelope.class);
        Checks.refuses("order", () -> read("{'order':null}", Strict.class));
        Checks.refuses("must be an object", () -> read("null", Order.class));
        Checks.refuses("must be an object", () -> read("{'orders':[null]}", Batch.class));
        keeps("null", VaultLock.class);
    }

    private static void runtimeTypes() {
        keeps("{'id':'" + ID + "','at':'2016-12-31t23:59:60.10z','blob':'AQI=','any':{'a':[1e-400,null]}}", Natives.class);
        Checks.gives(new Natives(null, null, null, null), () -> read("{}", Natives.class));
        Checks.gives(JsonValue.ofNull(), () -> read("{'any':null}", Natives.class).any());
        for (String member : List.of("id", "at", "blob")) {
            Checks.refuses("[format]", () -> read("{'" + member + "':'junk 4711'}", Natives.class));
            Checks.refuses("[type]", () -> read("{'" + member + "':4711}", Natives.class));
        }
        Checks.gives(Maybe.absent(), () -> read("{}", Patch.class).sku());
        Checks.gives(Maybe.ofNull(), () -> read("{'sku':null}", Patch.class).sku());
        Checks.gives(Maybe.of(new Sku("A")), () -> read("{'sku':'A'}", Patch.class).sku());
        List.of("{}", "{'sku':null}", "{'sku':'A'}").forEach(text -> keeps(text, Patch.class));
        Checks.refuses("[pattern]", () -> read("{'sku':'4711'}", Patch.class));
        keeps("{'note':'x'}", BarePatch.class);
        Checks.refuses("NON_EMPTY", () -> JSON.writeValueAsString(new BarePatch(Maybe.absent())));
    }

    private static void keys() {
        keeps("{'a':{'in-progress':1},'b':{'2':1},'c':{'A':1},'d':{'5':'A'},'e':{'" + ID
                + "':'2026-01-01T00:00:00Z'},'f':{'{\\'kind\\':\\'cash\\'}':1},'g':{'AQI=':1}}", Keyed.class);
        Checks.gives(Map.of(Status.IN_PROGRESS, 1),
                () -> JSON.readValue("{\"in-progress\":1}", new TypeReference<Map<Status, Integer>>() {}));
        Checks.refuses("[enum]", () -> read("{'a':{'IN_PROGRESS':1}}", Keyed.class));
        Checks.refuses("[minimum]", () -> read("{'d':{'0':'A'}}", Keyed.class));
        Checks.refuses("[format]", () -> read("{'e':{'junk':null}}", Keyed.class));
        Checks.refuses("come back as a string", () -> JSON.writeValueAsString(Map.of(new Seat.OfInt(1), 1)));
    }

    private static void typeIds() {
        keeps("{'order':{'@class':'com.acme.bridges.Order','id':'a'}}", ByClass.class);
        Checks.gives(new ByClass(ORDER),
                () -> read("{'order':{'id':'a','@class':'com.acme.bridges.Order','status':'in-progress'}}", ByClass.class));
        // Jackson 3 reads a class's name for an Object only if it is told that it may.
        var anyClass = BasicPolymorphicTypeValidator.builder().allowIfBaseType(Object.class).build();
        var mapper = JsonMapper.builder().polymorphicTypeValidator(anyClass).build();
        for (Object each : List.of(Status.OPEN, Uuid.parse(ID), new Qty(2), JsonValue.of(List.of()), Filter.builder().build())) {
            Checks.gives(each, () -> mapper.readValue(JSON.writeValueAsString(new AnyClass(each)), AnyClass.class).value());
        }
        keeps("{'pay':{'kind':'card','n':1}}", ByName.class);
        Checks.refuses("would replace", () -> JSON.writeValueAsString(new ByName(Cash.builder().build())));
    }

    private static void otherFormats(boolean isThird) {
        Checks.gives(ORDER, () -> YAML.readValue("id: a\nstatus: in-progress", Order.class));
        if (!isThird) { // To Jackson 3, these spellings are strings.
            Checks.gives(Checks.json("{'id':'a','price':0.5,'qty':31,'ok':true,'note':null}"),
                    () -> Codec.encode(YAML.readValue("{id: a, price: .5, qty: 0x1F, ok: True, note: ~}", Order.class)));
        }
        Checks.gives(new BigDecimal("0.12345678901234567890"),
                () -> YAML.readValue("rate: 0.12345678901234567890", Vault.class).rate().get());
        Checks.gives(Bytes.parse("AQI="), () -> YAML.readValue("!!binary AQI=", Bytes.class));
        Checks.refuses("[syntax]", () -> YAML.readValue("{id: a, price: .inf}", Order.class));
        Checks.refuses("[syntax]", () -> YAML.readValue("{id: a, note: 'x4711' 'y'}", Order.class));
        Checks.gives(ORDER, () -> JSON.convertValue(Map.of("id", "a", "status", Status.IN_PROGRESS), Order.class));
        Checks.gives(true, () -> JSON.readTree("{\"kind\":\"card\",\"n\":1}").equals(JSON.valueToTree(Card.builder().n(1L).build())));
    }

    private static void numbers(boolean isThird) {
        keeps("{'rate':1.50,'id':9007199254740993}", Vault.class);
        keeps("{'id':'a','price':51.248178375505404,'big':18446744073709551615}", Order.class);
        Vault exact = Vault.builder().rate(new BigDecimal("1.50")).build();
        Checks.gives(exact, () -> JSON.convertValue(JSON.convertValue(exact, Map.class), Vault.class));
        // A tree has its own rules for digits, which apply before and after any code of ours.
        Checks.gives(isThird ? "{\"rate\":1.50}" : "{\"rate\":1.5}", () -> JSON.valueToTree(exact).toString());
        Checks.gives(new BigDecimal("0.1"),
                () -> JSON.treeToValue(JSON.readTree("{\"rate\":0.10000000000000000001}"), Vault.class).rate().get());
        Checks.refuses("[range]", () -> JSON.treeToValue(JSON.readTree("{\"id\":9007199254740993.0}"), Vault.class));
    }

    private static void responses() {
        CardResponse card = CardResponse.builder().token("tok_a").last4("4242").extra("cvc", JsonValue.of("4711")).build();
        Checks.gives(Checks.json("{'type':'card','token':'tok_a','last4':'4242'}"), () -> JSON.writeValueAsString(card));
    }

    private static void theModule() {
        var mapper = JsonMapper.builder().disable(MapperFeature.USE_ANNOTATIONS).addModule(new CodecModule()).build();
        Checks.gives("[{\"open\":\"" + ID + "\"}]", () -> mapper.writeValueAsString(List.of(Map.of(Status.OPEN, Uuid.parse(ID)))));
        Checks.refuses("[required]", () -> mapper.readValue("{}", Order.class));
    }

    public static void main(String[] arguments) {
        members();
        nulls();
        runtimeTypes();
        keys();
        typeIds();
        boolean isThird = arguments[0].equals("jackson3");
        otherFormats(isThird);
        numbers(isThird);
        responses();
        theModule();
        System.out.println("done");
    }
}
