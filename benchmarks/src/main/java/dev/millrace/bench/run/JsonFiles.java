package dev.millrace.bench.run;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.exc.InvalidNullException;
import com.fasterxml.jackson.databind.exc.MismatchedInputException;
import com.fasterxml.jackson.databind.exc.ValueInstantiationException;
import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.millrace.toolkit.BadFileException;
import java.io.CharConversionException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Objects;
import java.util.stream.Collectors;
import org.apache.commons.io.FileUtils;
import org.jspecify.annotations.Nullable;

/** Reads JSON with errors fit for a user, and writes it whole or not at all. */
public final class JsonFiles {
  /** The largest file that is read, in megabytes. */
  public static final int MAX_MEGABYTES = 128;

  /** A field is required unless it is marked otherwise, and unknown ones are ignored. */
  static final ObjectMapper MAPPER =
      JsonMapper.builder()
          // JMH quotes NaN, but a script that has merged its files may not.
          .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
          .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
          .enable(DeserializationFeature.FAIL_ON_NULL_FOR_PRIMITIVES)
          .defaultSetterInfo(JsonSetter.Value.construct(Nulls.FAIL, Nulls.FAIL))
          .build();

  /**
   * Takes one value from a parser that stands on its first token.
   *
   * @param <T> what the file holds
   */
  public interface Reader<T> {
    /** Returns the value, and leaves the parser on its last token. */
    T read(JsonParser parser) throws IOException;
  }

  private JsonFiles() {}

  /**
   * Reads a file that holds one JSON value.
   *
   * @param what what the file should be, for the error if it is something else
   */
  public static <T> T read(Path file, String what, Reader<T> reader) throws IOException {
    requireReadable(file);
    try (JsonParser parser = MAPPER.createParser(Files.newInputStream(file))) {
      if (parser.nextToken() == null) {
        throw new BadFileException(file, "the file is empty");
      }
      T value = reader.read(parser);
      if (parser.nextToken() != null) {
        throw new BadFileException(file, "more follows its JSON" + at(parser.currentLocation()));
      }
      return value;
    } catch (JsonProcessingException e) {
      throw new BadFileException(file, explain(e, what, Files.size(file)));
    } catch (CharConversionException e) {
      throw new BadFileException(file, "not " + what + ": it is not text");
    }
  }

  /** Returns the object that the parser stands on. */
  public static <T> T value(JsonParser parser, Class<T> type) throws IOException {
    if (!parser.isExpectedStartObjectToken()) {
      throw MismatchedInputException.from(parser, type, "Not an object");
    }
    return parser.readValueAs(type);
  }

  /** Refuses what is missing, unreadable or too large, without reading it. */
  public static void requireReadable(Path file) throws IOException {
    if (!Files.exists(file)) {
      throw new BadFileException(file, "no such file or folder");
    }
    if (Files.isDirectory(file)) {
      throw new BadFileException(file, "a folder, where a file is needed");
    }
    if (!Files.isReadable(file)) {
      throw new BadFileException(file, "permission denied");
    }
    if (Files.size(file) > MAX_MEGABYTES * FileUtils.ONE_MB) {
      throw new BadFileException(file, "too large: the limit is " + MAX_MEGABYTES + " MB");
    }
  }

  static void write(Path file, Object content) throws IOException {
    Path partial = file.resolveSibling(file.getFileName() + ".part");
    Files.writeString(
        partial, MAPPER.writerWithDefaultPrettyPrinter().writeValueAsString(content) + "\n");
    Files.move(partial, file, StandardCopyOption.ATOMIC_MOVE);
  }

  private static String explain(JsonProcessingException e, String what, long size) {
    if (endsEarly(e, size)) {
      return "the file is cut off: its JSON ends early" + at(e.getLocation());
    }
    if (e instanceof InvalidNullException missing) {
      return "not " + what + ": '" + field(missing) + "' is missing" + at(e.getLocation());
    }
    if (e instanceof ValueInstantiationException
        && e.getCause() instanceof IllegalArgumentException cause) {
      return "not " + what + ": " + cause.getMessage() + at(e.getLocation());
    }
    if (e instanceof MismatchedInputException mismatch) {
      String field = field(mismatch);
      String cause = field.isEmpty() ? "it has another shape" : "'" + field + "' has a bad value";
      return "not " + what + ": " + cause + at(e.getLocation());
    }
    return "not " + what + ": it is not valid JSON" + at(e.getLocation());
  }

  /** Jackson has a type for only some of the places where input can end. */
  private static boolean endsEarly(Throwable e, long size) {
    return e instanceof JsonParseException syntax
        ? syntax.getOriginalMessage().contains("end-of-input")
            || (syntax.getOriginalMessage().contains("in numeric value")
                && syntax.getProcessor().currentLocation().getByteOffset() >= size)
        : e.getCause() != null && endsEarly(e.getCause(), size);
  }

  private static String field(JsonMappingException e) {
    return e.getPath().stream()
        .map(JsonMappingException.Reference::getFieldName)
        .filter(Objects::nonNull)
        .collect(Collectors.joining("."));
  }

  private static String at(@Nullable JsonLocation location) {
    return location == null || location.getLineNr() < 1
        ? ""
        : " (line " + location.getLineNr() + ")";
  }
}
