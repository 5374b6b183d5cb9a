import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Ways to see in a command's output that it did its work. */
final class Proofs {
  private static final int LONGEST_TEXT = 1 << 20;

  private Proofs() {}

  /** A contestant may count the copies of a class too. */
  static Job.Proof checked(int classes) {
    return counts("(?:Checked|Inflated) (\\d+) class", classes);
  }

  /** The pattern's group, near the end of the output, is at least this number. */
  static Job.Proof counts(String pattern, int least) {
    return output -> {
      Matcher match = Pattern.compile(pattern).matcher(textOf(output));
      return match.find() && Long.parseLong(match.group(1)) >= least;
    };
  }

  static Job.Proof has(String text) {
    return output -> textOf(output).contains(text);
  }

  /** The pattern is found at least so many times. */
  static Job.Proof repeats(String pattern, int least) {
    Pattern compiled = Pattern.compile(pattern);
    return output -> {
      try (Stream<String> lines = Files.lines(output, ISO_8859_1)) {
        Matcher match = compiled.matcher("");
        return lines.mapToLong(line -> match.reset(line).results().count()).sum() >= least;
      }
    };
  }

  /** The end of a file, where summaries are. */
  static String textOf(Path output) throws IOException {
    try (RandomAccessFile file = new RandomAccessFile(output.toFile(), "r")) {
      byte[] end = new byte[(int) Math.min(file.length(), LONGEST_TEXT)];
      file.seek(file.length() - end.length);
      file.readFully(end);
      return new String(end, ISO_8859_1);
    }
  }
}
