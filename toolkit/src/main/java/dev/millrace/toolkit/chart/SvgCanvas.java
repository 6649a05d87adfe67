package dev.millrace.toolkit.chart;

import dev.millrace.toolkit.Text;
import java.awt.BasicStroke;
import java.awt.Font;
import java.awt.FontFormatException;
import java.awt.RenderingHints;
import java.awt.Shape;
import java.awt.geom.Rectangle2D;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringWriter;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import javax.xml.transform.OutputKeys;
import javax.xml.transform.Transformer;
import javax.xml.transform.TransformerException;
import javax.xml.transform.TransformerFactory;
import javax.xml.transform.dom.DOMSource;
import javax.xml.transform.stream.StreamResult;
import org.apache.batik.svggen.SVGGeneratorContext;
import org.apache.batik.svggen.SVGGraphics2D;
import org.jfree.chart.JFreeChart;
import org.jfree.chart.plot.XYPlot;
import org.jfree.chart.title.LegendTitle;
import org.jfree.chart.ui.RectangleEdge;
import org.jfree.chart.ui.RectangleInsets;
import org.jspecify.annotations.Nullable;
import org.w3c.dom.Document;
import org.w3c.dom.Element;

/** Gives a plot the look that all charts share, and turns it into SVG. */
final class SvgCanvas extends SVGGraphics2D {
  /** Narrow enough that the text can still be read on a phone. */
  static final int WIDTH = 420;

  /** The right one has room for the last tick's label. */
  static final RectangleInsets INSETS = new RectangleInsets(6, 4, 2, 26);

  /** Text is measured in a font from the jar, so that every machine writes the same bytes. */
  static final Font FONT = load().deriveFont(13f);

  /** Each of these fonts has the same letter widths as {@link #FONT}. */
  private static final String STYLE =
      "text{font-family:Arial,Helvetica,\"Liberation Sans\",sans-serif}" + Palette.darkModeRules();

  private SvgCanvas(SVGGeneratorContext context) {
    super(context, /* textAsShapes= */ false);
    fmg.setRenderingHint(
        RenderingHints.KEY_FRACTIONALMETRICS, RenderingHints.VALUE_FRACTIONALMETRICS_ON);
  }

  /** Draws a plot of the given height, with a legend if it names any series. */
  static String draw(XYPlot plot, String caption, int height) {
    try {
      Document document =
          DocumentBuilderFactory.newDefaultInstance().newDocumentBuilder().newDocument();
      SVGGeneratorContext context = SVGGeneratorContext.createDefault(document);
      context.setComment(null);
      context.setPrecision(1);
      SvgCanvas canvas = new SvgCanvas(context);
      styled(plot).draw(canvas, new Rectangle2D.Double(0, 0, WIDTH, height));
      return text(finished(canvas.getRoot(), caption, height));
    } catch (ParserConfigurationException | TransformerException e) {
      throw new IllegalStateException("The JDK's XML support failed", e);
    }
  }

  // Nothing lies outside the axes, and clip paths have ids, which would collide within one page.
  @Override
  public void clip(@Nullable Shape shape) {}

  @Override
  public void setClip(@Nullable Shape shape) {}

  private static JFreeChart styled(XYPlot plot) {
    plot.setBackgroundPaint(null);
    plot.setOutlineVisible(false);
    plot.setInsets(INSETS);
    plot.setDomainGridlinePaint(Palette.GRID.color());
    plot.setRangeGridlinePaint(Palette.GRID.color());
    plot.setDomainGridlineStroke(new BasicStroke(1));
    plot.setRangeGridlineStroke(new BasicStroke(1));
    JFreeChart chart = new JFreeChart(null, FONT, plot, /* createLegend= */ false);
    chart.setBackgroundPaint(Palette.BACKGROUND.color());
    if (plot.getLegendItems().getItemCount() > 0) {
      LegendTitle legend = new LegendTitle(plot);
      legend.setItemFont(FONT);
      legend.setItemPaint(Palette.TEXT.color());
      // Room for a long name in a browser that has only a wider font.
      legend.setItemLabelPadding(new RectangleInsets(2, 2, 2, 24));
      legend.setPosition(RectangleEdge.TOP);
      chart.addLegend(legend);
    }
    return chart;
  }

  private static Element finished(Element svg, String caption, int height) {
    svg.setAttribute("viewBox", "0 0 " + WIDTH + " " + height);
    svg.setAttribute("width", String.valueOf(WIDTH));
    svg.setAttribute("height", String.valueOf(height));
    svg.setAttribute("role", "img");
    svg.setAttribute("aria-label", Text.plain(caption));
    while (svg.getElementsByTagName("defs").item(0) instanceof Element unused) {
      unused.getParentNode().removeChild(unused);
    }
    Element style = svg.getOwnerDocument().createElementNS(svg.getNamespaceURI(), "style");
    style.setTextContent(STYLE);
    svg.insertBefore(style, svg.getFirstChild());
    return svg;
  }

  private static String text(Element svg) throws TransformerException {
    Transformer writer = TransformerFactory.newDefaultInstance().newTransformer();
    writer.setOutputProperty(OutputKeys.OMIT_XML_DECLARATION, "yes");
    StringWriter text = new StringWriter();
    writer.transform(new DOMSource(svg), new StreamResult(text));
    return text.toString();
  }

  private static Font load() {
    String file = "/com/mpobjects/jasperreports/fonts/liberation/LiberationSans-Regular.ttf";
    try (InputStream in = SvgCanvas.class.getResourceAsStream(file)) {
      return Font.createFont(Font.TRUETYPE_FONT, in);
    } catch (IOException | FontFormatException e) {
      throw new IllegalStateException("The font did not load", e);
    }
  }
}
