package dev.millrace.control;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** What each source last gave that was accepted. The lock of {@link Changes} guards it. */
final class AcceptedDocuments {
  private final Map<FollowedSource, Document> documents = new LinkedHashMap<>();

  /** The source that last changed each key. */
  private final Map<Key, FollowedSource> lastWriters = new HashMap<>();

  private record Key(String pool, String limit) {}

  Document of(FollowedSource source) {
    return documents.getOrDefault(source, Document.EMPTY);
  }

  void put(FollowedSource source, Document document) {
    document
        .changedSince(of(source))
        .pools()
        .forEach(
            (pool, values) ->
                values.keySet().forEach(limit -> lastWriters.put(new Key(pool, limit), source)));
    documents.put(source, document);
    lastWriters
        .entrySet()
        .removeIf(
            entry ->
                !of(entry.getValue())
                    .valuesFor(entry.getKey().pool)
                    .containsKey(entry.getKey().limit));
  }

  List<FollowedSource> sourcesOf(String pool) {
    return documents.keySet().stream()
        .filter(source -> !of(source).valuesFor(pool).isEmpty())
        .toList();
  }

  /** Returns the latest value of each of a pool's keys, whichever source gave it. */
  Document latestFor(String pool) {
    Map<String, String> latest = new TreeMap<>();
    for (FollowedSource source : sourcesOf(pool)) {
      of(source)
          .valuesFor(pool)
          .forEach(
              (limit, value) -> {
                if (!latest.containsKey(limit)
                    || source.equals(lastWriters.get(new Key(pool, limit)))) {
                  latest.put(limit, value);
                }
              });
    }
    return new Document(Map.of(pool, latest));
  }

  /**
   * Takes back the acceptance of a pool's keys, so that all of them count as new in the next
   * document.
   */
  void forget(FollowedSource source, String pool) {
    Map<String, Map<String, String>> others = new TreeMap<>(of(source).pools());
    others.remove(pool);
    put(source, new Document(others));
  }
}
