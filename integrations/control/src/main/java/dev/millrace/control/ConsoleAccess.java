package dev.millrace.control;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.security.MessageDigest;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Decides who may read the console, and who may write. */
final class ConsoleAccess {
  private static final Set<String> LOOPBACK =
      Set.of("localhost", "127.0.0.1", "[::1]", "[0:0:0:0:0:0:0:1]");

  /** Headers in which proxies say for whom they ask. */
  private static final Pattern PROXY_HEADER =
      Pattern.compile(
          "(?i)via|(x-)?(original-)?forwarded(-.*)?|x-envoy-.*|.*-(real|client|connecting)-ip");

  private static final Pattern ORIGIN = Pattern.compile("https?://(.+)");

  private final byte @Nullable [] token;

  /** Whether its owner has opened it to other machines. A request cannot prove to be local. */
  private final boolean exposed;

  private final Set<String> hosts;

  /** Throws an {@link IllegalStateException} if other machines could read with no token. */
  ConsoleAccess(@Nullable String token, InetAddress address, Set<String> hosts) {
    List<String> others = hosts.stream().filter(host -> !LOOPBACK.contains(host)).sorted().toList();
    this.exposed = !address.isLoopbackAddress() || !others.isEmpty();
    if (exposed && token == null) {
      throw new IllegalStateException(
          "A console "
              + (others.isEmpty()
                  ? "on " + address.getHostAddress()
                  : "that allows the host " + others.get(0))
              + " needs a token, since other machines could read its stacks");
    }
    this.token = token == null ? null : token.getBytes(UTF_8);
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
    if (!isOwnHost(host, request)) {
      throw new HttpError(403, "The Host header names another host. To accept it, use allowHost.");
    }
    boolean proxied = isProxied(request);
    if (isFromForeignPage(request, host, /* mayBeProxied= */ exposed || proxied)) {
      throw new HttpError(
          403, "The request comes from a page of another origin. To name a proxy, use allowHost.");
    }
    if (writes && token == null) {
      throw new HttpError(403, "This console has no token, so it is read-only.");
    }
    if (proxied && token == null) {
      throw new HttpError(403, "This console has no token, so it does not answer through a proxy.");
    }
    if ((writes || exposed || proxied)
        && !hasToken(request.getRequestHeaders().getFirst("Authorization"), writes)) {
      request
          .getResponseHeaders()
          .set(
              "WWW-Authenticate",
              writes ? "Bearer" : "Basic realm=\"Millrace: the password is the token\"");
      // After a 401 to its page's write, a browser would forget the password with which it reads.
      boolean isFromPage = request.getRequestHeaders().containsKey("Origin");
      throw new HttpError(
          writes && isFromPage ? 403 : 401, "The token is missing or wrong.", "token");
    }
  }

  /**
   * A foreign page can neither read an answer nor get the token for a write. This keeps it from
   * causing work, such as a diagnosis, with the password that the browser remembers or with none.
   */
  private boolean isFromForeignPage(HttpExchange request, String host, boolean mayBeProxied) {
    Headers headers = request.getRequestHeaders();
    // Any page can ask for a prefetch, which hides who asked. A real visit then asks again.
    if (headers.containsKey("Sec-Purpose")) {
      return true;
    }
    // Only the browser can set this, and no proxy confuses it. It comes over TLS and on loopback.
    String site = headers.getFirst("Sec-Fetch-Site");
    boolean isLink = "document".equals(headers.getFirst("Sec-Fetch-Dest")); // Not a frame.
    if (site != null && !isLink) {
      return !site.equals("same-origin") && !site.equals("none");
    }
    String origin = headers.getFirst("Origin");
    if (origin == null) {
      return false;
    }
    Matcher page = ORIGIN.matcher(origin.toLowerCase(Locale.ROOT));
    // A proxy drops the port from Host, or puts the console's own address there.
    return !page.matches()
        || !(mayBeProxied ? isOwnHost(page.group(1), request) : page.group(1).equals(host));
  }

  /** Unless told otherwise, nginx adds no header. Most of its versions then speak HTTP/1.0. */
  private static boolean isProxied(HttpExchange request) {
    return request.getProtocol().equalsIgnoreCase("HTTP/1.0")
        || request.getRequestHeaders().keySet().stream().anyMatch(PROXY_HEADER.asMatchPredicate());
  }

  private boolean isOwnHost(String authority, HttpExchange request) {
    String name = authority.replaceFirst(":\\d+$", "");
    InetAddress local = request.getLocalAddress().getAddress();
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
