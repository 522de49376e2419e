import java.util.Objects;
import java.util.concurrent.Callable;

/** The assertions of the test programs. Each failure is printed, and the program goes on. */
final class Checks {
    private Checks() {}

    /** The tests write JSON with single quotes. */
    static String json(String text) {
        return text.replace('\'', '"');
    }

    static void gives(Object wanted, Callable<Object> action) {
        try {
            Object found = action.call();
            if (!Objects.equals(wanted, found)) {
                fail("wanted " + wanted + ", and found " + found);
            }
        } catch (Exception thrown) {
            fail("wanted " + wanted + ", and it threw " + thrown);
        }
    }

    /** It throws, with this in a message, and with the secret 4711 in none. */
    static void refuses(String part, Callable<Object> action) {
        try {
            fail("wanted a refusal with " + part + ", and found " + action.call());
        } catch (Exception thrown) {
            var said = new StringBuilder();
            for (Throwable each = thrown; each != null; each = each.getCause()) {
                said.append(each).append(' ');
            }
            if (said.indexOf(part) < 0 || said.indexOf("4711") >= 0) {
                fail("wanted a refusal with " + part + ", and it threw " + said);
            }
        }
    }

    private static void fail(String why) {
        System.out.println(new Throwable().getStackTrace()[2] + ": " + why);
    }
}
