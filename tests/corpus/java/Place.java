import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Where a finding is. A part that does not apply is empty. */
final class Place {
  /** Reserved opcodes that stand in for a marker while its offset is measured. */
  static final String PROBE_JASM = "bytecode 254, 237, 250, 206;";
  private static final String PROBE = "\u00fe\u00ed\u00fa\u00ce";
  private static final Pattern SPELLING = Pattern.compile("([^.@]*)(?:\\.([^@]+)(?:@(\\d+))?)?");
  /** The bytes after each tag of the constant pool but Utf8. */
  private static final int[] CONSTANT_SIZES = {0, 0, 0, 4, 4, 8, 8, 2, 2, 4, 4, 4, 4, 0, 0, 3, 2, 4, 4};

  final String className;
  final String method;
  final String offset;

  Place(String className, String method, String offset) {
    this.className = className;
    this.method = method == null ? "" : method;
    this.offset = offset == null ? "" : offset;
  }

  /** Reads `p/A`, `p/A.m()V` or `p/A.m()V@3`. */
  static Place parse(String text) {
    Matcher parts = SPELLING.matcher(text);
    if (!parts.matches())
      throw new CaseError("`" + text + "` is not a place");
    return new Place(parts.group(1), parts.group(2), parts.group(3));
  }

  /** The place of the probe in a class that jasm wrote, or null if it has none. */
  static Place ofProbe(String className, byte[] bytes) throws IOException {
    int probe = new String(bytes, StandardCharsets.ISO_8859_1).indexOf(PROBE);
    if (probe < 0)
      return null;
    ByteBuffer in = ByteBuffer.wrap(bytes);
    String[] texts = readTexts(in);
    skip(in, 6);
    skip(in, 2 * in.getChar());
    for (int table = 0; table < 2; table++) {
      for (int members = in.getChar(); members > 0; members--) {
        skip(in, 2);
        String method = texts[in.getChar()] + texts[in.getChar()];
        for (int attributes = in.getChar(); attributes > 0; attributes--) {
          int code = in.position() + 14; // After the attribute's header, the two maxima and code_length.
          skip(in, 2);
          skip(in, in.getInt());
          if (in.position() > probe)
            return new Place(className, method, Integer.toString(probe - code));
        }
      }
    }
    throw new CaseError("a marker outside the code of a method");
  }

  private static String[] readTexts(ByteBuffer in) throws IOException {
    skip(in, 8);
    String[] texts = new String[in.getChar()];
    for (int i = 1; i < texts.length; i++) {
      int tag = in.get();
      if (tag == 1)
        texts[i] = new DataInputStream(new ByteArrayInputStream(in.array(), in.position(), in.remaining())).readUTF();
      skip(in, tag == 1 ? in.getChar() : CONSTANT_SIZES[tag]);
      if (CONSTANT_SIZES[tag] == 8)
        i++;
    }
    return texts;
  }

  private static void skip(ByteBuffer in, int count) {
    in.position(in.position() + count);
  }
}
