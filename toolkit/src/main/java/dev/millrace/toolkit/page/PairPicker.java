package dev.millrace.toolkit.page;

import com.fasterxml.jackson.annotation.JsonFormat;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.util.List;
import java.util.Map;

/**
 * A form that compares any two pools. Every ratio is worked out beforehand, so the page's script
 * only chooses what to show.
 *
 * @param names each pool's name, by its id
 * @param ids in the order of the menus. The form begins with the first over the second
 * @param columns a heading for each run
 * @param rows one for each measure of each case
 */
public record PairPicker(
    Map<String, String> names, List<String> ids, List<String> columns, List<Row> rows) {
  /**
   * One measure of one case.
   *
   * @param title its first cell
   * @param grids one for each run
   */
  public record Row(Cell title, List<Grid> grids) {}

  /**
   * The ratios in one run.
   *
   * @param ids the pools that have a figure
   * @param cells for each of them, its ratio over each of them
   */
  public record Grid(List<String> ids, List<List<Cell>> cells) {}

  /** Returns this as JSON that is safe inside a script element. Each cell is an array. */
  public String json() throws JsonProcessingException {
    ObjectMapper mapper = new ObjectMapper();
    mapper.configOverride(Cell.class).setFormat(JsonFormat.Value.forShape(JsonFormat.Shape.ARRAY));
    return mapper.writeValueAsString(this).replace("<", "\\u003c");
  }
}
