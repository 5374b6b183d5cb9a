import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * `Arrangements CASES SCRATCH CLASSLINT [JDK]` builds each arrangement of loaders and modules, and holds both a
 * JVM and classlint against what it expects. Exits with 1 if either departs.
 */
final class Arrangements {
  private static final Pattern THROWN = Pattern.compile("java\\.lang\\.(?:module\\.)?(\\w+(?:Error|Exception))\\b");
  private static final Pattern FINDING = Pattern.compile("\\{\"rule\": \"(.+?)\".*, \"error\": \"(\\w+)\"");
  private static final Pattern RELEASES = Pattern.compile("(\\{\"rule\".*), \"help\": .*, \"releases\": \\[(.*)]},?");

  private final Variant variant;
  private final Path folder;
  private final String classlint;
  private final String jdk;
  private final List<String> problems = new ArrayList<>();

  private Arrangements(Variant variant, Path folder, String classlint, String jdk) {
    this.variant = variant;
    this.folder = folder;
    this.classlint = classlint;
    this.jdk = jdk;
  }

  public static void main(String[] arguments) throws IOException {
    Path scratch = Paths.get(arguments[1]);
    String jdk = arguments.length > 3 ? arguments[3] : System.getProperty("java.home");
    Folders.remove(scratch);
    Compilers compilers = new Compilers(scratch.resolve("compiling"));
    int release = Integer.parseInt(
        output(scratch, jdk + "/bin/java", "-cp", System.getProperty("java.class.path"), "Judge", "--release").trim());
    List<Arrangements> all = new ArrayList<>();
    for (Path file : Folders.filesUnder(Paths.get(arguments[0]))) {
      for (Variant variant : CaseFile.variants(file, file.getFileName().toString(), Collections.emptyList())) {
        if (release < Integer.parseInt("0" + variant.last("since").trim()))
          continue;
        new Deployment(variant, compilers).write(scratch.resolve(variant.name));
        all.add(new Arrangements(variant, scratch.resolve(variant.name), arguments[2], jdk));
      }
    }
    all.parallelStream().forEach(one -> one.judge(release));
    long wrong = all.stream().filter(one -> !one.problems.isEmpty()).count();
    for (Arrangements one : all)
      one.problems.forEach(problem -> System.out.println(one.variant.where + ": " + one.variant.name + ": " + problem));
    System.out.println(wrong + " of " + all.size() + " arrangements are wrong on Java " + release);
    System.exit(wrong == 0 && !all.isEmpty() ? 0 : 1);
  }

  private static String output(Path folder, String... command) {
    try (BufferedReader in = new BufferedReader(new InputStreamReader(
        new ProcessBuilder(command).directory(folder.toFile()).redirectErrorStream(true).start().getInputStream(),
        StandardCharsets.UTF_8))) {
      return in.lines().collect(Collectors.joining("\n"));
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  private String run(String words, String... first) {
    List<String> command = new ArrayList<>(Arrays.asList(first));
    for (String word : words.trim().split("\\s+"))
      command.add(word.replace("HARNESS", System.getProperty("java.class.path").split(File.pathSeparator)[0]));
    return output(folder, command.toArray(new String[0]));
  }

  private String check(String options) {
    return run(variant.last("check") + " " + options, classlint, "--jdk", jdk, "--until", "resolve");
  }

  private void judge(int release) {
    String[] parts = variant.expectation.split("\\s+saying\\s+");
    List<String> expected = parts[0].equals("ok") ? Collections.emptyList() : Arrays.asList(parts[0].split("\\s+and\\s+"));
    String ran = run(variant.last("run"), jdk + "/bin/java", "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-XX:-UsePerfData");
    Matcher thrown = THROWN.matcher(ran);
    if (expected.isEmpty() ? !ran.isEmpty() : !thrown.find() || !expected.get(0).endsWith(" " + thrown.group(1)))
      problems.add("expected " + parts[0] + ", but the JVM says: " + ran);

    String report = check("--output-format json");
    Set<String> found = new TreeSet<>();
    for (Matcher finding = FINDING.matcher(report); finding.find();)
      found.add(finding.group(1) + " " + finding.group(2));
    if (!found.equals(new TreeSet<>(expected)) || !report.startsWith("{") || !report.contains("\"problems\": []"))
      problems.add("expected " + parts[0] + ", but classlint says: " + report);
    if (parts.length > 1 && !check("").replaceAll("\\s+", " ").contains(parts[1]))
      problems.add("classlint does not say `" + parts[1] + "`: " + check(""));
    for (String list : variant.all("compare"))
      compareReleases((list.trim() + "," + release).split(","));
  }

  /** One run for several releases must give just what a run for each gives. */
  private void compareReleases(String[] listed) {
    List<String> releases = Arrays.stream(listed).distinct().collect(Collectors.toList());
    Map<String, String> findings = new TreeMap<>();
    Map<String, String> verdicts = new TreeMap<>();
    for (String release : releases) {
      findingsOn(release).forEach((finding, one) -> findings.merge(finding, one, (a, b) -> a + ", " + b));
      verdictsOn(release).forEach((file, one) -> verdicts.merge(file, one, (a, b) -> a.startsWith("OK") ? b : a));
    }
    String all = String.join(",", listed);
    if (!findings.equals(findingsOn(all)))
      problems.add("--release " + all + " finds " + findingsOn(all) + ", not " + findings);
    if (!verdicts.equals(verdictsOn(all)))
      problems.add("--release " + all + " gives " + verdictsOn(all) + ", not " + verdicts);
  }

  private Map<String, String> findingsOn(String releases) {
    Map<String, String> findings = new TreeMap<>();
    for (Matcher line = RELEASES.matcher(check("--output-format json --release " + releases)); line.find();)
      findings.merge(line.group(1), line.group(2), (a, b) -> "twice");
    return findings;
  }

  private Map<String, String> verdictsOn(String releases) {
    return Arrays.stream(check("--output-format verdicts --release " + releases).split("\n"))
        .map(line -> line.split("\t", 2)).collect(Collectors.toMap(cells -> cells[0], cells -> cells[1]));
  }
}
