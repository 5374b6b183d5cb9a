import java.util.LinkedHashMap;
import java.util.Map;

/**
 * Lets jcod name a constant where it is used: `#"text"` and `#(class #"A")` become indexes, and `#pool(...)`
 * becomes the constant pool. Constants inside those last parentheses are in the pool though nothing uses them.
 */
final class InlineConstants {
  private static final String POOL = "#pool";

  private final Map<String, Integer> indexes = new LinkedHashMap<>();
  private int nextIndex = 1;

  private InlineConstants() {}

  static String toJcod(String source) {
    InlineConstants constants = new InlineConstants();
    String text = constants.replace(source);
    int start = text.indexOf(POOL);
    if (start < 0)
      return text;
    int end = Macros.closingParenthesis(text, start + POOL.length());
    String entries = String.join(";\n", constants.indexes.keySet());
    return text.substring(0, start) + "[] { ;\n" + entries + "; }" + text.substring(end + 1);
  }

  private String replace(String text) {
    StringBuilder out = new StringBuilder();
    for (int i = 0; i < text.length(); i++) {
      if (text.startsWith("#\"", i)) {
        int close = text.indexOf('"', i + 2);
        out.append(intern("Utf8 " + text.substring(i + 1, close + 1)));
        i = close;
      } else if (text.startsWith("#(", i)) {
        int close = Macros.closingParenthesis(text, i + 1);
        out.append(intern(replace(text.substring(i + 2, close))));
        i = close;
      } else {
        out.append(text.charAt(i));
      }
    }
    return out.toString();
  }

  private String intern(String entry) {
    boolean twoSlots = entry.startsWith("long ") || entry.startsWith("double ");
    String key = twoSlots ? entry + ";" : entry;
    if (indexes.putIfAbsent(key, nextIndex) == null)
      nextIndex += twoSlots ? 2 : 1;
    return "#" + indexes.get(key);
  }
}
