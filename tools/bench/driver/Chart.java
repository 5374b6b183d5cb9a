import java.util.List;

/** Bars of wall time, in groups with a scale each. It has its own background, so it can be read on any page. */
final class Chart {
  private static final int WIDTH = 760;
  private static final int MARGIN = 16;
  private static final int BARS_START = 220;
  private static final int LONGEST_BAR = 410;
  private static final int LINE = 22;

  private final StringBuilder shapes = new StringBuilder();
  private int y = MARGIN;

  Chart() {
    line(MARGIN, "", "Wall time of the whole process. Shorter is better; each input has its own scale.");
  }

  /** The first job is classlint's. */
  void add(String title, List<Job> jobs) {
    y += LINE / 2;
    line(MARGIN, "strong", title);
    double longest = jobs.stream().filter(job -> !job.hasTimedOut()).mapToDouble(Job::wall).max().orElseThrow();
    for (Job job : jobs) {
      boolean isOurs = job == jobs.get(0);
      double length = Math.max(2, LONGEST_BAR * Math.min(1, job.wall() / longest));
      shapes.append("<rect class=\"%s\" x=\"%d\" y=\"%d\" width=\"%.1f\" height=\"16\" rx=\"2\"/>\n"
          .formatted(isOurs ? "ours" : "theirs", BARS_START, y + 2, length));
      String figure = job.hasTimedOut() ? "over " + Job.TIME_LIMIT + " s" : Table.time(job.wall());
      if (!isOurs && !job.hasTimedOut()) figure += " (" + Table.times(job.wall() / jobs.get(0).wall()) + ")";
      text(BARS_START + (int) length + 8, isOurs ? "strong" : "", figure);
      line(2 * MARGIN, isOurs ? "strong" : "", job.label.replace("`", ""));
    }
  }

  String toSvg() {
    return """
        <svg xmlns="http://www.w3.org/2000/svg" width="%1$d" height="%2$d" viewBox="0 0 %1$d %2$d" role="img">
        <title>Wall time of classlint and of other verifiers</title>
        <style>
        text { font: 13px system-ui, sans-serif; fill: #1f2328 }
        .strong { font-weight: 600 } .page { fill: #fff } .ours { fill: #0969da } .theirs { fill: #8c959f }
        @media (prefers-color-scheme: dark) { text { fill: #e6edf3 } .page { fill: #0d1117 } .ours { fill: #58a6ff } }
        </style>
        <rect class="page" width="%1$d" height="%2$d" rx="6"/>
        %3$s</svg>
        """.formatted(WIDTH, y + MARGIN, shapes);
  }

  private void line(int x, String style, String words) {
    text(x, style, words);
    y += LINE;
  }

  private void text(int x, String style, String words) {
    shapes.append("<text class=\"%s\" x=\"%d\" y=\"%d\">%s</text>\n".formatted(style, x, y + 15, words));
  }
}
