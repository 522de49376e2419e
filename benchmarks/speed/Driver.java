import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.networknt.schema.OutputFormat;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SchemaRegistryConfig;
import com.networknt.schema.SpecificationVersion;
import java.io.File;
import java.lang.management.ManagementFactory;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Times generated Java and its peers on one workload of plan.json, and prints them as JSON. */
public final class Driver {
    private static final ObjectMapper MAPPER = new ObjectMapper()
            .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
            .setDefaultPropertyInclusion(JsonInclude.Include.NON_NULL);
    private static final double ROUND_SECONDS = 0.02;
    private static final int MOST_WARMING_SECONDS = 20;
    private static final int ROUNDS = 25;
    private static final Map<String, List<Action>> ENTRANTS = new LinkedHashMap<>();
    static volatile Object sink;

    interface Step<A, B> {
        B apply(A given) throws Exception;
    }

    interface Action {
        Object run() throws Exception;
    }

    /** It enters only if every document gets the verdict. A refusal is an exception, or null. */
    private static void decoding(String name, Step<byte[], ?> decode, JsonNode texts, boolean verdict) {
        var actions = new ArrayList<Action>();
        for (JsonNode text : texts) {
            byte[] data = text.asText().getBytes(StandardCharsets.UTF_8);
            Step<byte[], Object> caught = given -> {
                try {
                    return decode.apply(given);
                } catch (IllegalArgumentException | java.io.IOException refusal) {
                    return null;
                }
            };
            actions.add(() -> caught.apply(data));
            try {
                if ((caught.apply(data) != null) != verdict) {
                    return;
                }
            } catch (Exception unusable) {
                return;
            }
        }
        if (!actions.isEmpty()) {
            ENTRANTS.put(name, actions);
        }
    }

    private static <T> void encoding(String name, Step<byte[], T> decode, Step<T, String> encode, JsonNode texts) throws Exception {
        var actions = new ArrayList<Action>();
        for (JsonNode text : texts) {
            T model = decode.apply(text.asText().getBytes(StandardCharsets.UTF_8));
            actions.add(() -> encode.apply(model));
        }
        ENTRANTS.put(name, actions);
    }

    private static double once(List<Action> actions, int repeats) throws Exception {
        long start = System.nanoTime();
        for (int i = 0; i < repeats; i++) {
            for (Action action : actions) {
                sink = action.run();
            }
        }
        return (System.nanoTime() - start) / 1e9 / repeats;
    }

    /** Runs them until a second goes by in which the JIT compiler is all but idle. */
    private static double warmed(List<Action> actions) throws Exception {
        var compiler = ManagementFactory.getCompilationMXBean();
        double last = 0;
        for (int second = 0; second < MOST_WARMING_SECONDS; second++) {
            long before = compiler.getTotalCompilationTime();
            for (double spent = 0; spent < 1; spent += 10 * last) {
                last = once(actions, 10);
            }
            if (compiler.getTotalCompilationTime() - before < 30) {
                break;
            }
        }
        return last;
    }

    private static double allocated(List<Action> actions) throws Exception {
        var threads = (com.sun.management.ThreadMXBean) ManagementFactory.getThreadMXBean();
        long before = threads.getCurrentThreadAllocatedBytes();
        once(actions, 100);
        return (threads.getCurrentThreadAllocatedBytes() - before) / 100.0;
    }

    static <T> void race(int index, Step<byte[], T> decode, Step<T, String> encode, TypeReference<?> root) throws Exception {
        JsonNode workload = MAPPER.readTree(new File("plan.json")).get("workloads").get(index);
        JsonNode valid = workload.get("valid");
        JsonNode spoiled = workload.get("spoiled");
        decoding("decode", decode, valid, true);
        decoding("refuse", decode, spoiled, false);
        if (!ENTRANTS.containsKey("decode") || !spoiled.isEmpty() && !ENTRANTS.containsKey("refuse")) {
            throw new IllegalStateException(workload.get("name") + ": a wrong verdict");
        }
        encoding("encode", decode, encode, valid);
        var reader = MAPPER.readerFor(root);
        decoding("Jackson", reader::readValue, valid, true);
        if (ENTRANTS.containsKey("Jackson")) {
            Driver.<Object>encoding("encode Jackson", reader::readValue, MAPPER::writeValueAsString, valid);
        }
        try {
            var config = SchemaRegistryConfig.builder().formatAssertionsEnabled(false).build();
            var schema = SchemaRegistry
                    .withDefaultDialect(SpecificationVersion.DRAFT_2020_12, b -> b.schemaRegistryConfig(config))
                    .getSchema(MAPPER.readTree(new File(workload.get("schema").asText())));
            decoding("networknt", data -> schema.validate(MAPPER.readTree(data), OutputFormat.BOOLEAN) ? data : null, valid, true);
            decoding("refuse networknt", data -> schema.validate(MAPPER.readTree(data)).isEmpty() ? data : null, spoiled, false);
        } catch (RuntimeException unusable) {
            System.err.println("networknt cannot take " + workload.get("name"));
        }
        var best = new LinkedHashMap<String, Double>();
        for (var entrant : ENTRANTS.entrySet()) {
            best.put(entrant.getKey(), warmed(entrant.getValue()));
        }
        for (int round = 0; round < ROUNDS; round++) {
            for (var each : best.entrySet()) {
                int repeats = 1 + (int) (ROUND_SECONDS / each.getValue());
                double seconds = once(ENTRANTS.get(each.getKey()), repeats);
                each.setValue(round == 0 ? seconds : Math.min(each.getValue(), seconds));
            }
        }
        best.put("memory", allocated(ENTRANTS.get("decode")));
        if (ENTRANTS.containsKey("Jackson")) {
            best.put("memory Jackson", allocated(ENTRANTS.get("Jackson")));
        }
        System.out.println(MAPPER.writeValueAsString(best));
    }
}
