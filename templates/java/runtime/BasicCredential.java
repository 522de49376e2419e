package runtime;

import java.util.Objects;

/**
 * The credential of HTTP's Basic scheme.
 *
 * @param username it cannot hold a colon
 * @param password it is never printed
 */
public record BasicCredential(String username, String password) {
    /** Refuses null, and a username that would be read as another. */
    public BasicCredential {
        Objects.requireNonNull(password, "password");
        if (username.indexOf(':') >= 0) {
            throw new IllegalArgumentException("a username cannot hold a colon");
        }
    }

    /** Returns neither part, since many APIs take their key as the username. */
    @Override
    public String toString() {
        return "BasicCredential[<redacted>]";
    }
}
