import com.fasterxml.jackson.databind.json.JsonMapper;
import java_ledger.CodecModule;
import java_ledger.Ledger;

/** Writes a document back twice: straight from its model, and by way of a tree. */
final class NumbersWithJackson {
    private NumbersWithJackson() {}

    public static void main(String[] arguments) throws Exception {
        var mapper = JsonMapper.builder().addModule(new CodecModule()).build();
        Ledger read = mapper.readValue(arguments[0], Ledger.class);
        System.out.println(mapper.writeValueAsString(read));
        System.out.println(mapper.writeValueAsString(mapper.treeToValue(mapper.valueToTree(read), Ledger.class)));
    }
}
