package seeds;

import java.io.IOException;
import java.io.Reader;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.LinkedList;
import java.util.List;

/** Branches, switches, handlers and every kind of value. */
public class Flow {
  static final long LIMIT = 1L << 40;
  static final String NAME = "fl\u00f6w";
  private volatile double total;

  static int dense(int key) {
    switch (key) {
      case 1: return 10;
      case 2: key += 1000; break;
      case 3: key = -key; break;
      default: key <<= 2;
    }
    return key;
  }

  static String sparse(String word, int length) {
    switch (word) {
      case "one": return word + length;
      case "two": return null;
      default: return length > 0 ? word : NAME;
    }
  }

  double arithmetic(long wide, float narrow, byte[] bytes, long[][] grid) {
    for (int i = 0; i < bytes.length && wide < LIMIT; i++) {
      wide += grid[i][bytes[i]]++;
      narrow = narrow > 0 ? narrow / 2 : (char) wide;
    }
    return total += wide * narrow;
  }

  static Number merge(boolean flag, int size) {
    List<Object> list = flag ? new ArrayList<>(flag ? size : 0) : new LinkedList<>();
    Object[] array = flag ? new String[size] : new Integer[size][size];
    list.add(array);
    Number number = Integer.valueOf(list.size());
    if (array instanceof String[]) number = Long.valueOf(((String[]) array)[0].length());
    return number;
  }

  int handlers(String text) throws IOException {
    try (Reader reader = new StringReader(text)) {
      synchronized (this) {
        return reader.read();
      }
    } catch (IllegalStateException | IllegalArgumentException e) {
      throw new IOException(e);
    } finally {
      total = 0;
    }
  }
}
