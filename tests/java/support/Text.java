import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Paths;

final class Text {
  private Text() {}

  static void assertHas(String text, String... parts) {
    for (String part : parts) assertTrue("no `" + part + "` in:\n" + text, text.contains(part));
  }

  static void assertLacks(String text, String... parts) {
    for (String part : parts) assertFalse("`" + part + "` in:\n" + text, text.contains(part));
  }

  /** The first example on a page of docs/ that has these words, with the folder under test for the installed one. */
  static String example(String page, String words) throws IOException {
    String[] pieces = new String(Files.readAllBytes(Folder.PROJECT.resolve("docs/" + page)), UTF_8).split("```\\w*\n");
    String repository = Paths.get(System.getProperty("repository")).toUri().toString();
    for (int i = 1; i < pieces.length; i += 2) {
      if (pieces[i].contains(words)) return pieces[i].replace("file:///usr/share/classlint/maven", repository);
    }
    throw new AssertionError(page + " has no example with `" + words + "`");
  }
}
