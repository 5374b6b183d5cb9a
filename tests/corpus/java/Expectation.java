import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Turns what a row expects into the lines of the manifest, for one release. */
final class Expectation {
  private static final Pattern RULE = Pattern.compile("\\w*RULE\\(\\w+, \"(.+)\", (\\w+), (\\w+), (\\w+)\\)");
  private static final Pattern ALTERNATIVE = Pattern.compile("(.*?)(?: on ([-\\d ]+?))?(?: with (.+))?");

  /** A row of rules.def. */
  static final class Rule {
    final String phase;
    final String error;
    final String severity;

    Rule(Matcher row) {
      phase = row.group(2).toLowerCase(Locale.ROOT);
      error = row.group(3).equals("None") ? "" : row.group(3);
      severity = row.group(4).toLowerCase(Locale.ROOT);
    }
  }

  private final Map<String, Rule> rules;
  private final Variant variant;
  private final Program program;
  private final List<String> lines = new ArrayList<>();
  private final Map<String, String> linkVerdicts = new HashMap<>();
  private final Map<String, String> laterVerdicts = new HashMap<>();

  private Expectation(Map<String, Rule> rules, Variant variant, Program program) {
    this.rules = rules;
    this.variant = variant;
    this.program = program;
  }

  static Map<String, Rule> readRules(Path table) throws IOException {
    Map<String, Rule> rules = new HashMap<>();
    for (String line : Files.readAllLines(table)) {
      Matcher row = RULE.matcher(line);
      if (row.lookingAt())
        rules.put(row.group(1), new Rule(row));
    }
    return rules;
  }

  /** Empty where the variant is not for that release. */
  static List<String> lines(Map<String, Rule> rules, Variant variant, Program program, int release) {
    String releases = variant.last("releases");
    if (releases.isEmpty() ? release < program.oldestRelease() : !includes(releases, release))
      return Collections.emptyList();
    String outcome = outcome(variant, release);
    return outcome.equals("skip") ? Collections.emptyList() : new Expectation(rules, variant, program).read(outcome);
  }

  private static String outcome(Variant variant, int release) {
    for (String text : variant.expectation.replaceAll("\\s+", " ").split(" else ")) {
      Matcher alternative = ALTERNATIVE.matcher(text);
      if (alternative.matches() && (alternative.group(2) == null || includes(alternative.group(2), release))
          && (alternative.group(3) == null
              || !Collections.disjoint(variant.chosen, Arrays.asList(alternative.group(3).split(" ")))))
        return alternative.group(1);
    }
    throw new CaseError("nothing is expected on release " + release);
  }

  /** Whether a list such as `8 11-17 21-` has the release. */
  private static boolean includes(String ranges, int release) {
    for (String range : ranges.split(" ")) {
      String[] ends = range.split("-", -1);
      String last = ends[ends.length - 1];
      if (release >= Integer.parseInt(ends[0]) && (last.isEmpty() || release <= Integer.parseInt(last)))
        return true;
    }
    return false;
  }

  private List<String> read(String outcome) {
    for (String clause : outcome.split(" and ")) {
      List<String> words = Arrays.asList(clause.split(" "));
      if (words.size() == 3 && words.get(1).equals("fails"))
        linkVerdicts.put(words.get(0), words.get(2));
      else if (words.size() == 2 && words.get(0).matches("throws|exits"))
        lines.add(String.join("\t", words));
      else if (!clause.equals("ok"))
        addFinding(words.iterator());
    }
    for (String name : program.classNames()) {
      String linked = linkVerdicts.getOrDefault(name, "OK");
      String verdict = linkVerdicts.getOrDefault(name, laterVerdicts.getOrDefault(name, "OK"));
      lines.add(String.join("\t", "class", name, linked, verdict));
    }
    return lines;
  }

  private void addFinding(Iterator<String> words) {
    String name = words.next();
    Rule rule = rules.get(name);
    if (rule == null)
      throw new CaseError("no rule is named `" + name + "`");
    String error = rule.error;
    String severity = rule.severity;
    String phase = rule.phase;
    String spelling = variant.last("place");
    while (words.hasNext()) {
      String word = words.next();
      if (word.equals("at") && words.hasNext())
        spelling = words.next();
      else if (word.equals("in") && words.hasNext())
        phase = words.next();
      else if (word.matches("error|warning|note"))
        severity = word;
      else if (word.matches("\\w+(Error|Exception)"))
        error = word;
      else
        throw new CaseError("unexpected `" + word + "` after `" + name + "`");
    }
    Place place = place(spelling);
    Place related = spelling.isEmpty() ? program.markers.get("~") : null;
    lines.add(String.join("\t", "finding", name, phase, severity, error, place.className, place.method,
        place.offset, related == null ? "" : related.offset));
    if (phase.matches("format|load|verify"))
      linkVerdicts.putIfAbsent(place.className, error);
    else if (!error.isEmpty())
      laterVerdicts.putIfAbsent(place.className, error);
  }

  private Place place(String spelling) {
    if (spelling.isEmpty())
      return program.markers.getOrDefault("^", Place.parse(program.classNames().get(0)));
    if (!spelling.startsWith("^"))
      return Place.parse(spelling.equals("none") ? "" : spelling);
    if (!program.markers.containsKey(spelling))
      throw new CaseError("no marker " + spelling);
    return program.markers.get(spelling);
  }
}
