package dev.millrace.spring;

import dev.millrace.control.Console;
import dev.millrace.control.PoolRegistry;
import java.net.InetAddress;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * The web console.
 *
 * @param enabled Whether to start it.
 * @param port Its port, or 0 for any free one.
 * @param address Where it listens. The default is loopback, and any other address needs a token.
 * @param token What a change needs. Without one the console is read-only.
 * @param allowedHosts Further names that the Host header may have.
 */
public record ConsoleProperties(
    @DefaultValue("false") boolean enabled,
    @DefaultValue("8990") int port,
    @Nullable InetAddress address,
    @Nullable String token,
    @DefaultValue List<String> allowedHosts) {
  Console start(PoolRegistry registry) {
    Console.Builder builder = Console.builder(registry).port(port);
    Optional.ofNullable(address).ifPresent(builder::address);
    Optional.ofNullable(token).ifPresent(builder::token);
    allowedHosts.forEach(builder::allowHost);
    return builder.start();
  }
}
