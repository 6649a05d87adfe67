package shop;

import java.util.concurrent.Callable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

/** Takes orders over HTTP. */
@RestController
class OrderController {
  private static final Logger LOG = LoggerFactory.getLogger(OrderController.class);

  private final Checkout checkout;

  OrderController(Checkout checkout) {
    this.checkout = checkout;
  }

  /** An asynchronous request, whose check of the stock takes the given time. */
  @PostMapping("/orders/{order}")
  Callable<String> place(
      @PathVariable("order") int order,
      @RequestParam(name = "checkMillis", defaultValue = "0") long checkMillis) {
    LOG.info("Received order {}", order);
    return () -> {
      Thread.sleep(checkMillis);
      checkout.charge(order);
      return "Accepted on " + Thread.currentThread().getName();
    };
  }
}
