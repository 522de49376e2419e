import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.databind.JsonNode;
import jakarta.validation.constraints.Max;

/** A faithful model, which leaves one bound to Bean Validation. */
public record Line(@Max(99) long quantity) {
    @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
    static Line of(JsonNode line) {
        JsonNode quantity = line.path("quantity");
        if (!quantity.canConvertToExactIntegral() || quantity.asDouble() < 1) {
            throw new IllegalArgumentException("a line needs a quantity");
        }
        System.out.println("a model may print");
        return new Line((long) quantity.asDouble());
    }
}
