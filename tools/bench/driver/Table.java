import java.util.Collections;
import java.util.List;

/** A Markdown table, and the spelling of its figures. */
final class Table {
  private final StringBuilder text = new StringBuilder();

  Table(Object... headings) {
    row(headings);
    row(Collections.nCopies(Setup.words(headings).size(), "---"));
  }

  /** Lists among the cells stand for their elements. */
  void row(Object... cells) {
    List<String> words = Setup.words(cells);
    text.append("| ").append(String.join(" | ", words)).append(" |\n");
  }

  @Override
  public String toString() {
    return text.toString();
  }

  static String time(double seconds) {
    if (seconds >= 1) return (seconds >= 10 ? "%.1f s" : "%.2f s").formatted(seconds);
    return (seconds >= 0.01 ? "%.0f ms" : "%.1f ms").formatted(seconds * 1000);
  }

  static String count(double number) {
    return "%,.0f".formatted(number);
  }

  static String memory(Job job) {
    return count(job.median().mebibytes()) + " MiB";
  }

  static String times(double ratio) {
    return (ratio >= 3 ? "%.1f×" : "%.2f×").formatted(ratio);
  }
}
