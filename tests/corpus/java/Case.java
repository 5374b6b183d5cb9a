import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A block of the manifest that Assemble writes. */
final class Case {
  static final class Finding {
    final String phase;
    final String error;
    final Place place;
    final String related;

    Finding(String[] fields) {
      phase = fields[2];
      error = fields[4];
      place = new Place(fields[5], fields[6], fields[7]);
      related = fields[8];
    }
  }

  final String name;
  final String where;
  final String input;
  final String classPath;
  final List<String> options = new ArrayList<>();
  final List<Finding> findings = new ArrayList<>();
  final List<String> thrown = new ArrayList<>();
  /** What linking gives, by class. */
  final Map<String, String> linked = new LinkedHashMap<>();
  boolean needsOwnJvm;

  private Case(String[] fields) {
    name = fields[1];
    where = fields[4];
    input = fields[5];
    classPath = fields[6];
  }

  static List<Case> readManifest(int release) throws IOException {
    List<Case> cases = new ArrayList<>();
    Case current = null;
    for (String line : Files.readAllLines(Paths.get("manifest.tsv"))) {
      String[] fields = line.split("\t", -1);
      if (!fields[0].equals("case")) {
        current.add(fields);
        continue;
      }
      current = new Case(fields);
      if (Integer.parseInt(fields[2]) <= release && release <= Integer.parseInt(fields[3]))
        cases.add(current);
    }
    return cases;
  }

  private void add(String[] fields) {
    switch (fields[0]) {
      case "option": options.add(fields[1]); break;
      case "own-jvm": needsOwnJvm = true; break;
      case "finding": findings.add(new Finding(fields)); break;
      case "throws": thrown.add(fields[1]); break;
      case "exits": break;
      case "class": linked.put(fields[1], fields[2]); break;
      default: throw new IllegalArgumentException("unknown line in the manifest: " + fields[0]);
    }
  }

  boolean runs() {
    return !options.contains("--until=verify");
  }
}
