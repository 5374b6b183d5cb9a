import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Locale;

/** Runs the sections that are named, and puts each one's tables between its markers in the page. */
final class Bench {
  private Bench() {}

  public static void main(String[] sections) throws IOException {
    Locale.setDefault(Locale.ROOT);
    String machine = Machine.describe();
    for (String section : sections) {
      String tables = switch (section) {
        case "peers" -> PeersSection.run();
        case "threads" -> ThreadsSection.run();
        case "interfaces" -> InterfacesSection.run();
        case "plugins" -> PluginsSection.run();
        case "verdicts" -> VerdictsSection.run();
        default -> throw new IllegalArgumentException(section);
      };
      System.out.println(tables);
      replace(section, tables);
    }
    replace("machine", machine);
  }

  private static void replace(String section, String text) throws IOException {
    String page = Files.readString(Setup.PAGE);
    String opening = "<!-- bench: " + section + " -->\n";
    int start = page.indexOf(opening);
    int end = page.indexOf("<!-- /bench -->", start);
    if (start < 0 || end < 0) throw new IOException(Setup.PAGE + " lacks the markers of `" + section + "`");
    Path draft = Path.of(Setup.PAGE + ".part");
    Files.writeString(draft, page.substring(0, start) + opening + text + page.substring(end));
    Files.move(draft, Setup.PAGE, StandardCopyOption.ATOMIC_MOVE);
  }
}
