import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** One row of a case with its macros expanded: one set of classes, and what is expected of them. */
final class Variant {
  private static final Pattern CHOICE = Pattern.compile("\\$\\{(.*?)}", Pattern.DOTALL);

  final String where;
  final String name;
  final List<CaseFile.Directive> directives;
  final String expectation;
  final List<String> chosen = new ArrayList<>();

  Variant(String where, String name, List<CaseFile.Directive> directives, String expectation) {
    this.where = where;
    this.name = name;
    this.directives = directives;
    this.expectation = expectation;
  }

  /** The texts of the directives that have this keyword. */
  List<String> all(String keyword) {
    return directives.stream().filter(d -> d.keyword.equals(keyword)).map(d -> d.text).collect(Collectors.toList());
  }

  /** The text of the last such directive, or the empty string. */
  String last(String keyword) {
    List<String> texts = all(keyword);
    return texts.isEmpty() ? "" : texts.get(texts.size() - 1);
  }

  /** One variant for each way to choose from every `${a b c}` or `${a b, c d}`. Equal lists choose alike. */
  List<Variant> eachChoice() {
    for (CaseFile.Directive directive : directives) {
      Matcher list = CHOICE.matcher(directive.text);
      if (list.find()) {
        List<Variant> variants = new ArrayList<>();
        for (String choice : list.group(1).split(list.group(1).contains(",") ? ",\\s*" : "\\s+"))
          variants.addAll(choose(list.group(), choice).eachChoice());
        return variants;
      }
    }
    return Collections.singletonList(this);
  }

  private Variant choose(String list, String choice) {
    List<CaseFile.Directive> settled = new ArrayList<>();
    for (CaseFile.Directive d : directives)
      settled.add(new CaseFile.Directive(d.where, d.keyword, d.text.replace(list, choice)));
    String word = choice.replace("[", "array-").replaceAll("\\W+", "-").replaceAll("^-|-$", "");
    Variant variant = new Variant(where, name + "." + word, settled, expectation);
    variant.chosen.addAll(chosen);
    variant.chosen.add(choice);
    return variant;
  }
}
