import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;

/** Runs the guide's server in Spring Boot, by the guide's recipe. */
@EnableAutoConfiguration
public class TillService {
    public static void main(String[] arguments) {
        var context = SpringApplication.run(
                new Class<?>[] {TillService.class, TillConfiguration.class, Till.class},
                new String[] {"--server.address=127.0.0.1", "--server.port=0", "--logging.level.root=off"});
        System.out.println("listening on " + context.getEnvironment().getProperty("local.server.port"));
    }
}
