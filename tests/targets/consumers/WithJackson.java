import com.acme.shop.order_event.CodecModule;
import com.acme.shop.order_event.OrderEvent;
import com.acme.shop.order_event.OrderPlaced;
import com.acme.shop.samewise.ValidationException;
import com.fasterxml.jackson.databind.json.JsonMapper;
import java.util.List;
import java.util.Scanner;

/** Reads an event from each line, alone and inside a record of its own, and writes it back. */
public final class WithJackson {
    public record Batch(List<OrderEvent> events) {}

    static String through(JsonMapper mapper, String text, Class<?> type) throws Exception {
        try {
            Object model = mapper.readValue(text, type);
            if (model instanceof OrderPlaced placed) {
                com.acme.shop.common.Money total = placed.order().total();
                if (!mapper.convertValue(mapper.valueToTree(total), total.getClass()).equals(total)) {
                    return "a tree loses something";
                }
            }
            return mapper.writeValueAsString(model);
        } catch (Exception refusal) {
            return ((ValidationException) refusal.getCause()).getMessage();
        }
    }

    public static void main(String[] arguments) throws Exception {
        var mapper = JsonMapper.builder().addModule(new CodecModule()).build();
        for (var lines = new Scanner(System.in); lines.hasNextLine(); ) {
            String line = lines.nextLine();
            System.out.println(through(mapper, line, OrderEvent.class));
            System.out.println(through(mapper, "{\"events\": [" + line + "]}", Batch.class));
        }
    }
}
