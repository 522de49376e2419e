package runtime;

// @helper EvaluationException
/** Means that a rule has no value for an input. That is never a verdict. */
public final class EvaluationException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    /** What {@link #code()} returns. */
    private final String code;

    EvaluationException(String code, String detail) {
        super(detail.isEmpty() ? code : code + ": " + detail);
        this.code = code;
    }

    EvaluationException(String code) {
        this(code, "");
    }

    /** Returns absent, null, index, division, overflow, parse or output. */
    public String code() {
        return code;
    }
}
