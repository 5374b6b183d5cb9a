import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads a file of cases, as docs/corpus.md describes it, into one variant for each row and choice. */
final class CaseFile {
  private static final Pattern LET = Pattern.compile("(\\w+)(?:\\((.*?)\\))? =\\s*(.*)", Pattern.DOTALL);
  private static final Pattern HEADING = Pattern.compile("([a-z0-9-]+): \\S.*", Pattern.DOTALL);
  private static final Pattern NAMED_CELL = Pattern.compile("(\\w+)=(.*)", Pattern.DOTALL);

  /** A line that starts in the first column, with the indented lines after it. */
  static final class Directive {
    final String where;
    final String keyword;
    final String text;

    Directive(String where, String keyword, String text) {
      this.where = where;
      this.keyword = keyword;
      this.text = text;
    }
  }

  private CaseFile() {}

  static List<Directive> directives(Path file) throws IOException {
    List<Directive> all = new ArrayList<>();
    List<String> lines = Files.readAllLines(file);
    for (int i = 0; i < lines.size(); i++) {
      if (lines.get(i).isEmpty() || lines.get(i).startsWith("#"))
        continue;
      String where = file + ":" + (i + 1);
      StringBuilder whole = new StringBuilder(lines.get(i));
      while (i + 1 < lines.size() && lines.get(i + 1).startsWith(" "))
        whole.append('\n').append(lines.get(++i));
      String[] parts = whole.toString().split("\\s+", 2);
      all.add(new Directive(where, parts[0], parts.length > 1 ? parts[1] : ""));
    }
    return all;
  }

  /** What stands before the first case of the file holds for all its cases, as the prelude does. */
  static List<Variant> variants(Path file, String name, List<Directive> prelude) throws IOException {
    List<Variant> variants = new ArrayList<>();
    List<Directive> shared = new ArrayList<>(prelude);
    List<Directive> scope = shared;
    String caseName = null;
    for (Directive directive : directives(file)) {
      try {
        if (directive.keyword.equals("case")) {
          caseName = name + "/" + match(HEADING, directive.text, "`case NAME: reason`").group(1);
          scope = new ArrayList<>(shared);
        } else if (!directive.keyword.equals("-")) {
          scope.add(directive);
        } else if (caseName == null) {
          throw new CaseError("a row before the first case");
        } else {
          variants.addAll(row(caseName, directive, scope));
        }
      } catch (CaseError error) {
        throw new CaseError(directive.where + ": " + error.getMessage());
      }
    }
    return variants;
  }

  private static List<Variant> row(String caseName, Directive row, List<Directive> scope) {
    String[] sides = row.text.split("\\s+=>\\s+");
    if (sides.length != 2)
      throw new CaseError("expected `- NAME | CELL ... => EXPECTATION`");
    Macros macros = new Macros();
    for (Directive directive : scope) {
      if (directive.keyword.equals("let")) {
        Matcher let = match(LET, directive.text, "`let NAME = TEXT`");
        macros.define(let.group(1), let.group(2), let.group(3));
      }
    }
    String[] cells = sides[0].split("\\s+\\|(?=\\s|$)");
    defineCells(cells, macros);

    List<Directive> expanded = new ArrayList<>();
    for (Directive directive : scope)
      if (!directive.keyword.equals("let"))
        expanded.add(new Directive(directive.where, directive.keyword, macros.expand(directive.text)));
    Variant whole = new Variant(row.where, caseName + "/" + cells[0], expanded, macros.expand(sides[1]));
    return whole.eachChoice();
  }

  private static void defineCells(String[] cells, Macros macros) {
    Map<String, String> named = new HashMap<>();
    int position = 0;
    for (String cell : cells) {
      Matcher assignment = NAMED_CELL.matcher(cell.trim());
      if (assignment.matches())
        named.put(assignment.group(1), assignment.group(2));
      else
        named.put(Integer.toString(position++), cell.trim());
    }
    while (position <= 9)
      named.put(Integer.toString(position++), "");
    named.forEach((name, text) -> macros.define(name, null, text));
  }

  private static Matcher match(Pattern pattern, String text, String form) {
    Matcher matcher = pattern.matcher(text);
    if (!matcher.matches())
      throw new CaseError("expected " + form);
    return matcher;
  }
}
