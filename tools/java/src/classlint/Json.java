package classlint;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Reads one of classlint's answers into maps, lists, strings, longs and booleans. */
final class Json {
  private static final int DEEPEST = 16;

  private final String text;
  private int position;

  private Json(String text) {
    this.text = text;
  }

  static Map<?, ?> parseObject(String text) throws IOException {
    try {
      Json json = new Json(text);
      json.expect("{");
      return json.object(0);
    } catch (IllegalArgumentException | IndexOutOfBoundsException malformed) {
      throw new IOException("its answer is not JSON: " + text.substring(0, Math.min(text.length(), 200)), malformed);
    }
  }

  private Object value(int depth) {
    if (depth > DEEPEST) throw new IllegalArgumentException("nested too deep");
    if (take("\"")) return string();
    if (take("null")) return null;
    if (take("{")) return object(depth);
    if (take("[")) return array(depth);
    if (take("true")) return true;
    if (take("false")) return false;
    int start = position;
    while (text.charAt(position) == '-' || Character.isDigit(text.charAt(position))) position++;
    return Long.valueOf(text.substring(start, position));
  }

  private Map<String, Object> object(int depth) {
    Map<String, Object> members = new HashMap<>();
    if (take("}")) return members;
    do {
      expect("\"");
      String key = string();
      expect(":");
      members.put(key, value(depth + 1));
    } while (take(","));
    expect("}");
    return members;
  }

  private List<Object> array(int depth) {
    List<Object> items = new ArrayList<>();
    if (take("]")) return items;
    do {
      items.add(value(depth + 1));
    } while (take(","));
    expect("]");
    return items;
  }

  private String string() {
    StringBuilder string = new StringBuilder();
    for (char next = text.charAt(position++); next != '"'; next = text.charAt(position++)) {
      string.append(next == '\\' ? escape() : next);
    }
    return string.toString();
  }

  private char escape() {
    char letter = text.charAt(position++);
    if (letter != 'u') return "\"\\/\b\f\n\r\t".charAt("\"\\/bfnrt".indexOf(letter));
    position += 4;
    return (char) Integer.parseInt(text.substring(position - 4, position), 16);
  }

  private boolean take(String token) {
    while (text.charAt(position) <= ' ') position++;
    if (!text.startsWith(token, position)) return false;
    position += token.length();
    return true;
  }

  private void expect(String token) {
    if (!take(token)) throw new IllegalArgumentException("expected " + token + " at " + position);
  }
}
