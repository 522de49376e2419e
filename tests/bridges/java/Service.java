package service;

import com.acme.bridges.Level;
import com.acme.bridges.Qty;
import com.acme.bridges.Sku;
import com.acme.bridges.Status;
import com.acme.freightpay.Codec;
import com.acme.freightpay.Payment;
import com.acme.freightpay.PaymentRequest;
import com.acme.freightpay.PaymentResponse;
import com.acme.freightpay.PaymentStatus;
import com.acme.samewise.DateTime;
import com.acme.samewise.Uuid;
import com.acme.vault.Seat;
import com.acme.vault.Unit;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.*;

/** A Spring Boot service that registers nothing for the generated types. */
@SpringBootApplication
@RestController
public class Service {
    @PostMapping("/payments")
    @ResponseStatus(HttpStatus.CREATED)
    PaymentResponse create(@RequestHeader("Idempotency-Key") Uuid key, @RequestBody PaymentRequest asked) {
        System.out.println("asked for " + asked);
        Payment payment = Payment.builder()
                .id(9007199254740993L)
                .status(PaymentStatus.PENDING)
                .amount(asked.amount())
                .method(asked.method())
                .createdAt(DateTime.parse("2026-03-01T10:00:00.50Z"))
                .build();
        return Codec.ofPaymentResponse().fromValue(Codec.ofPayment().toValue(payment));
    }

    @GetMapping("/path/{status}/{id}/{sku}")
    List<Object> path(@PathVariable Status status, @PathVariable Uuid id, @PathVariable Sku sku) {
        return List.of(status, id, sku);
    }

    @GetMapping("/query")
    List<Object> query(
            @RequestParam(required = false) Level level,
            @RequestParam(required = false) Qty qty,
            @RequestParam(required = false) DateTime at,
            @RequestParam(required = false) Unit unit,
            @RequestParam(required = false) Seat seat,
            @RequestParam(required = false) List<Status> status,
            @RequestParam(required = false) List<Sku> skus,
            @RequestParam Optional<Uuid> id,
            @RequestParam Optional<Status> state) {
        return Arrays.asList(level, qty, at, unit, seat, status, skus, id.orElse(null), state.orElse(null))
                .stream().filter(each -> each != null).toList();
    }

    public static void main(String[] arguments) {
        var context = SpringApplication.run(Service.class,
                "--server.address=127.0.0.1", "--server.port=0", "--logging.pattern.console=%m%n");
        System.out.println("listening on " + context.getEnvironment().getProperty("local.server.port"));
    }
}
