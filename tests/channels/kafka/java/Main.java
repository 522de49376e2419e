import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import pay.*;

final class Main {
    public static void main(String[] arguments) {
        Captured event = Captured.builder().id("p1").cents(250).build();
        Events.publish(sent -> {
            System.out.println(sent.topic() + " " + new String(sent.key(), UTF_8));
            Events.handle(new ConsumerRecord<>(sent.key(), sent.value(), sent.headers().all()));
        }, event);
        Events.handle(new ConsumerRecord<>(null, "{\"type\":\"refunded\"}".getBytes(UTF_8), null));
        var none = CapturedHeaders.builder().build();
        var listed = Bytes.of("{\"type\":\"captured\"}".getBytes(UTF_8));
        for (PaymentsMessage message : List.of(
                new PaymentsMessage.OfCaptured(Captured.builder().id("p1").cents(0).build(), none),
                new PaymentsMessage.OfCaptured(
                        event, none, Optional.empty(), ChannelHeader.listOf(Map.of("attempt", "two"))),
                new PaymentsMessage.OfUnknown("refunded", listed, Optional.empty(), List.of()))) {
            try {
                PaymentsChannel.encode(message);
            } catch (ValidationException refused) {
                System.out.println(refused.errors().get(0).path() + ":" + refused.errors().get(0).keyword());
            }
        }
    }
}
