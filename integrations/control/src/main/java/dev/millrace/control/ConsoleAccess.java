package dev.millrace.control;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.security.MessageDigest;
import java.util.Base64;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Decides who may read the console, and who may write. */
final class ConsoleAccess {
  private static final Set<String> LOOPBACK =
      Set.of("localhost", "127.0.0.1", "[::1]", "[0:0:0:0:0:0:0:1]");

  private final byte @Nullable [] token;
  private final boolean readsNeedToken;
  private final Set<String> hosts;

  ConsoleAccess(@Nullable String token, InetAddress address, Set<String> hosts) {
    this.token = token == null ? null : token.getBytes(UTF_8);
    this.readsNeedToken = !address.isLoopbackAddress();
    this.hosts = Set.copyOf(hosts);
  }

  boolean isWritable() {
    return token != null;
  }

  void check(HttpExchange request, boolean writes) throws HttpError {
    String host =
        String.valueOf(request.getRequestHeaders().getFirst("Host")).toLowerCase(Locale.ROOT);
    // A foreign page can point its own name at this address, and would then count as the same
    // origin.
    if (!isOwnHost(host.replaceFirst(":\\d+$", ""), request.getLocalAddress().getAddress())) {
      throw new HttpError(403, "The Host header names another host. To accept it, use allowHost.");
    }
    String origin = request.getRequestHeaders().getFirst("Origin");
    if (origin != null
        && !origin.equalsIgnoreCase("http://" + host)
        && !origin.equalsIgnoreCase("https://" + host)) {
      throw new HttpError(403, "The request comes from a page of another origin.");
    }
    if (writes && token == null) {
      throw new HttpError(403, "This console has no token, so it is read-only.");
    }
    if ((writes || readsNeedToken)
        && !hasToken(request.getRequestHeaders().getFirst("Authorization"), writes)) {
      request
          .getResponseHeaders()
          .set(
              "WWW-Authenticate",
              writes ? "Bearer" : "Basic realm=\"Millrace: the password is the token\"");
      throw new HttpError(401, "The token is missing or wrong.", "token");
    }
  }

  private boolean isOwnHost(String name, InetAddress local) {
    if (LOOPBACK.contains(name) || hosts.contains(name) || name.equals(local.getHostAddress())) {
      return true;
    }
    try {
      // In brackets it can only be an address, so this asks no name server.
      return name.matches("\\[[0-9a-f:.]+]") && InetAddress.getAllByName(name)[0].equals(local);
    } catch (UnknownHostException malformed) {
      return false;
    }
  }

  /**
   * A browser can load the page only with Basic. It then sends that by itself, so it never allows a
   * write.
   */
  private boolean hasToken(@Nullable String authorization, boolean writes) {
    String[] parts = String.valueOf(authorization).strip().split(" +", 2);
    if (parts.length == 2 && parts[0].equalsIgnoreCase("Bearer")) {
      return isToken(parts[1]);
    }
    try {
      return !writes
          && parts.length == 2
          && parts[0].equalsIgnoreCase("Basic")
          && isToken(
              new String(Base64.getDecoder().decode(parts[1]), UTF_8).replaceFirst("^[^:]*:", ""));
    } catch (IllegalArgumentException malformed) {
      return false;
    }
  }

  private boolean isToken(String given) {
    return token != null && MessageDigest.isEqual(given.getBytes(UTF_8), token);
  }
}
