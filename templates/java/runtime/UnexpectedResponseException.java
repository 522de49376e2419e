package runtime;

import java.util.List;

/** A response that has an undeclared status, or that breaks the contract. */
public final class UnexpectedResponseException extends ApiException {
    private static final long serialVersionUID = 1L;

    private final transient RawResponse response;
    private final transient List<Violation> errors;

    UnexpectedResponseException(String operation, RawResponse response, ValidationException why) {
        super(operation, describe(response, why.errors()), null);
        this.response = response;
        this.errors = why.errors();
    }

    /** A violation's own message can name a key of the body, so only its keyword is shown. */
    private static String describe(RawResponse response, List<Violation> errors) {
        Violation first = errors.get(0);
        String place = first.path().isEmpty() ? "" : " at " + JsonSupport.clipped(first.path(), 200);
        return "got a response of status " + response.status() + " that breaks the contract: "
                + first.keyword() + place
                + (errors.size() > 1 ? ", and " + (errors.size() - 1) + " more" : "");
    }

    /** Returns the status code. */
    public int status() {
        return response.status();
    }

    /** Returns the response as it came. */
    public RawResponse response() {
        return response;
    }

    /** Returns what is wrong, under the paths {@code /status}, {@code /header} and {@code /body}. */
    public List<Violation> errors() {
        return errors;
    }
}
