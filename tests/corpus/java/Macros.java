import java.util.HashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Replaces `$name`, `$name(arguments)` and `$1` by their text, and `$$` by a dollar sign. */
final class Macros {
  private static final Pattern USE = Pattern.compile("\\$(\\$|\\d|[A-Za-z]\\w*)");
  private static final int DEEPEST = 32;

  private final Map<String, String> bodies = new HashMap<>();
  private final Map<String, String> parameterLists = new HashMap<>();

  /** `parameters` is a list with commas, or null. */
  void define(String name, String parameters, String body) {
    bodies.put(name, body);
    parameterLists.put(name, parameters);
  }

  String expand(String text) {
    return expand(text, 0);
  }

  private String expand(String text, int depth) {
    StringBuilder out = new StringBuilder();
    Matcher use = USE.matcher(text);
    int done = 0;
    while (use.find(done)) {
      out.append(text, done, use.start());
      done = use.end();
      String name = use.group(1);
      if (name.equals("$")) {
        out.append('$');
        continue;
      }
      String body = bodies.get(name);
      if (body == null || depth > DEEPEST)
        throw new CaseError("$" + name + (body == null ? " is not defined" : " uses itself"));
      if (parameterLists.get(name) != null) {
        int close = closingParenthesis(text, done);
        body = bind(body, parameterLists.get(name).split(", "), text.substring(done + 1, close));
        done = close + 1;
      }
      out.append(expand(body, depth + 1));
    }
    return out.append(text, done, text.length()).toString();
  }

  /** The last parameter takes all the remaining arguments, commas too. */
  private static String bind(String body, String[] parameters, String arguments) {
    String[] values = arguments.split(",\\s*", parameters.length);
    Map<String, String> bound = new HashMap<>();
    for (int i = 0; i < parameters.length; i++)
      bound.put(parameters[i], i < values.length ? values[i] : "");
    StringBuffer out = new StringBuffer();
    Matcher use = USE.matcher(body);
    while (use.find())
      use.appendReplacement(out, Matcher.quoteReplacement(bound.getOrDefault(use.group(1), use.group())));
    return use.appendTail(out).toString();
  }

  /** Finds the partner of the parenthesis at `open`. Those within quotes do not count. */
  static int closingParenthesis(String text, int open) {
    int depth = 0;
    boolean quoted = false;
    for (int i = open; i < text.length() && text.charAt(open) == '('; i++) {
      char c = text.charAt(i);
      if (c == '"')
        quoted = !quoted;
      else if (!quoted && c == '(')
        depth++;
      else if (!quoted && c == ')' && --depth == 0)
        return i;
    }
    throw new CaseError("expected a pair of parentheses at `" + text.substring(open) + "`");
  }
}
