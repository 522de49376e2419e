import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.jsontype.BasicPolymorphicTypeValidator;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import java.io.BufferedReader;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.InputStreamReader;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A port that reads and writes through a plain ObjectMapper. Its argument says in what place. */
public final class Bridge {
    public record Envelope<T>(String trace, T value) {}

    public record Typed(@JsonTypeInfo(use = JsonTypeInfo.Id.CLASS) Object value) {}

    private static final ObjectMapper JSON = new ObjectMapper();
    private static final ObjectMapper YAML = new YAMLMapper();
    /** Jackson 3 reads a class's name for an Object only if it is told that it may. */
    private static final ObjectMapper TYPED = JsonMapper.builder()
            .polymorphicTypeValidator(BasicPolymorphicTypeValidator.builder().allowIfBaseType(Object.class).build())
            .build();

    private Bridge() {}

    private static Type typeOf(JsonNode contract, Object entry) throws Exception {
        Class<?> codec = Class.forName(JSON.treeToValue(contract.get("package"), String.class) + ".Codec");
        if (entry == null) {
            return codec.getMethod("decode", String.class).getGenericReturnType();
        }
        String name = JSON.treeToValue(contract.get("entries").get((String) entry), String.class);
        var made = (ParameterizedType) codec.getMethod("of" + name).getGenericReturnType();
        return made.getActualTypeArguments()[0];
    }

    /** Reads the document inside a holder of the user's own, and cuts it out of what is written. */
    private static String inside(String before, byte[] data, JavaType holder) throws Exception {
        var whole = new ByteArrayOutputStream();
        whole.write(before.getBytes(StandardCharsets.UTF_8));
        whole.write(data);
        whole.write('}');
        String written = JSON.writeValueAsString(JSON.readValue(whole.toByteArray(), holder));
        return written.substring(before.length(), written.length() - 1);
    }

    private static String through(String place, byte[] data, JavaType type) throws Exception {
        var types = JSON.getTypeFactory();
        if (place.equals("nested")) {
            return inside("{\"trace\":\"t\",\"value\":", data, types.constructParametricType(Envelope.class, type));
        }
        if (place.equals("mapped")) {
            return inside("{\"k\":", data, types.constructMapType(Map.class, types.constructType(String.class), type));
        }
        Object model = JSON.readValue(data, type);
        return JSON.writeValueAsString(model == null ? null : switch (place) {
            case "yaml" -> YAML.readValue(YAML.writeValueAsString(model), type);
            case "tree" -> JSON.treeToValue(JSON.valueToTree(model), type);
            case "converted" -> JSON.convertValue(JSON.convertValue(model, Object.class), type);
            case "typed" -> TYPED.readValue(JSON.writeValueAsString(new Typed(model)), Typed.class).value();
            default -> model;
        });
    }

    private static Map<String, ?> answer(String place, JsonNode contracts, Map<?, ?> request) throws Exception {
        if (request.get("op").equals("hello")) {
            return Map.of("protocol", 1, "name", place, "reports", List.of("text", "errors", "entries"));
        }
        byte[] data = request.get("base64") instanceof String encoded
                ? Base64.getDecoder().decode(encoded)
                : ((String) request.get("text")).getBytes(StandardCharsets.UTF_8);
        JavaType type = JSON.constructType(typeOf(contracts.get((String) request.get("contract")), request.get("entry")));
        try {
            return Map.of("valid", true, "text", through(place, data, type));
        } catch (Exception refusal) {
            Throwable cause = refusal;
            while (cause != null && !(cause instanceof samewise.ValidationException)) {
                cause = cause.getCause();
            }
            if (cause instanceof samewise.ValidationException ours) {
                return Map.of("valid", false, "errors", listed(ours.errors()), "truncated", ours.truncated());
            }
            return Map.of("valid", false, "errors", List.of(), "message", refusal.toString());
        }
    }

    private static List<Object> listed(List<samewise.Violation> errors) {
        return errors.stream().<Object>map(each -> {
            var error = new LinkedHashMap<String, Object>(
                    Map.of("path", each.path(), "keyword", each.keyword(), "message", each.message()));
            each.id().ifPresent(id -> error.put("id", id));
            if (!each.causes().isEmpty()) {
                error.put("causes", listed(each.causes()));
            }
            return error;
        }).toList();
    }

    public static void main(String[] arguments) throws Exception {
        JsonNode contracts = JSON.readTree(new File(arguments[1]));
        var lines = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        for (String line = lines.readLine(); line != null; line = lines.readLine()) {
            Map<?, ?> request = JSON.readValue(line, Map.class);
            var reply = new LinkedHashMap<String, Object>(answer(arguments[0], contracts, request));
            reply.put("id", request.get("id"));
            System.out.write(JSON.writeValueAsBytes(reply));
            System.out.println();
        }
    }
}
