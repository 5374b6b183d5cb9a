import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Holds the manifest in the current folder against the JVM that runs this. Exits with 1 if they disagree.
 *
 * <pre>
 * --release    prints this JVM's release, and nothing else
 * --show       prints all that the JVM throws
 * --own-jvms   gives every case a JVM of its own, to show that the fresh loaders change nothing
 * </pre>
 */
final class Judge {
  private static final Pattern CHECKER_PLACE = Pattern.compile("Location: \\S+?\\.(\\S+) @(\\d+): (\\S+)");
  private static final Pattern INFERENCE_PLACE = Pattern.compile("method: (\\S+) signature: (\\S+)\\) ");

  private final Case subject;
  private final List<String> problems = new ArrayList<>();

  private Judge(Case subject) {
    this.subject = subject;
  }

  public static void main(String[] arguments) throws IOException {
    List<String> flags = Arrays.asList(arguments);
    int release = Integer.parseInt(System.getProperty("java.specification.version").replace("1.", ""));
    if (flags.contains("--release")) {
      System.out.println(release);
      return;
    }
    List<Case> cases = Case.readManifest(release);
    int wrong = 0;
    for (Case subject : cases) {
      boolean alone = subject.needsOwnJvm || (flags.contains("--own-jvms") && !subject.options.contains("--isolate"));
      List<Observer.Observation> observations = alone ? inOwnJvm(subject) : Observer.inFreshLoader(subject);
      for (Observer.Observation seen : observations)
        if (flags.contains("--show") && !seen.error.equals("OK"))
          System.out.println(subject.name + ": " + describe(seen));
      List<String> problems = new Judge(subject).compare(observations);
      problems.forEach(problem -> System.out.println(subject.where + ": " + subject.name + ": " + problem));
      wrong += problems.isEmpty() ? 0 : 1;
    }
    System.out.println("Java " + release + " disagrees with " + wrong + " of " + cases.size() + " cases");
    System.exit(wrong == 0 && !cases.isEmpty() ? 0 : 1);
  }

  private static List<Observer.Observation> inOwnJvm(Case subject) throws IOException {
    List<String> command = new ArrayList<>(Arrays.asList(System.getProperty("java.home") + "/bin/java",
        "-XX:+IgnoreUnrecognizedVMOptions", "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-XX:-UsePerfData",
        "-XX:-CreateCoredumpOnCrash", "-XX:+ErrorFileToStdout"));
    subject.options.stream().filter(option -> option.matches("--(add-|enable-).*")).forEach(command::add);
    String classPath = System.getProperty("java.class.path") + File.pathSeparator + subject.input
        + (subject.classPath.isEmpty() ? "" : File.pathSeparator + subject.classPath);
    command.addAll(Arrays.asList("-cp", classPath, "Observer", Boolean.toString(subject.runs())));
    command.addAll(subject.linked.keySet());

    List<Observer.Observation> all = new ArrayList<>();
    Process jvm = new ProcessBuilder(command).redirectErrorStream(true).start();
    try (BufferedReader in = new BufferedReader(new InputStreamReader(jvm.getInputStream(), StandardCharsets.UTF_8))) {
      for (String line : in.lines().collect(Collectors.toList())) {
        if (line.startsWith("link\t") || line.startsWith("run\t"))
          all.add(new Observer.Observation(line.split("\t", -1)));
        else if (line.startsWith("#  Internal Error") && all.isEmpty())
          all.add(new Observer.Observation("link", subject.linked.keySet().iterator().next(), "InternalError", line, ""));
      }
    }
    return all;
  }

  private List<String> compare(List<Observer.Observation> observations) {
    List<Observer.Observation> links = ofStep("link", observations);
    if (links.size() != subject.linked.size())
      problems.add("the JVM answered for " + links.size() + " of " + subject.linked.size() + " classes");
    links.forEach(this::compareLinking);
    List<Observer.Observation> runs = ofStep("run", observations);
    if (subject.runs() && runs.isEmpty() && links.stream().allMatch(seen -> seen.error.equals("OK")))
      problems.add("nothing ran: no public class has a `public static void run()`");
    compareRuns(runs);
    return problems;
  }

  private static List<Observer.Observation> ofStep(String step, List<Observer.Observation> observations) {
    return observations.stream().filter(seen -> seen.step.equals(step)).collect(Collectors.toList());
  }

  /** HotSpot's order of methods is not stable, so it may meet the first fault of any method first. */
  private void compareLinking(Observer.Observation seen) {
    String expected = subject.linked.get(seen.className);
    Set<String> methods = new HashSet<>();
    List<Case.Finding> faults = subject.findings.stream()
        .filter(finding -> finding.place.className.equals(seen.className) && !finding.phase.matches("resolve|lint"))
        .filter(finding -> methods.add(finding.place.method))
        .collect(Collectors.toList());
    boolean agrees = faults.isEmpty() ? seen.error.equals(expected)
        : faults.stream().anyMatch(fault -> fault.error.equals(seen.error) && isPlacedAlike(fault, seen.message));
    if (!agrees)
      problems.add("expected " + expected + (faults.isEmpty() ? "" : placeOf(faults.get(0))) + ", but " + describe(seen));
  }

  /** The type checker names a method and one end of a branch or handler; type inference names a method. */
  private boolean isPlacedAlike(Case.Finding fault, String message) {
    if (fault.place.method.isEmpty() || mayHaveFallenBack(fault.place.className))
      return true;
    Matcher checker = CHECKER_PLACE.matcher(message);
    if (checker.find()) {
      boolean noInstruction = fault.place.offset.isEmpty() || checker.group(3).equals("<invalid>");
      return checker.group(1).equals(fault.place.method)
          && (noInstruction || Arrays.asList(fault.place.offset, fault.related).contains(checker.group(2)));
    }
    Matcher inference = INFERENCE_PLACE.matcher(message);
    return !inference.find() || (inference.group(1) + inference.group(2)).equals(fault.place.method);
  }

  /** Version 50 has the verdict of type inference, but the message of the type checker. */
  private boolean mayHaveFallenBack(String className) {
    try {
      return ByteBuffer.wrap(Files.readAllBytes(Paths.get(subject.input, className + ".class"))).getChar(6) == 50;
    } catch (IOException unreadable) {
      throw new UncheckedIOException(unreadable);
    }
  }

  private void compareRuns(List<Observer.Observation> runs) {
    List<Observer.Observation> failures = new ArrayList<>(runs);
    failures.removeIf(seen -> seen.error.equals("OK"));
    for (Case.Finding finding : subject.findings) {
      Place place = finding.place;
      String frame = place.method.isEmpty() ? "" : " " + place.className + "." + place.method.split("\\(")[0] + " ";
      if (finding.phase.equals("resolve"))
        account(failures, finding.error, frame, placeOf(finding));
    }
    subject.thrown.forEach(error -> account(failures, error, "", ""));
    failures.forEach(seen -> problems.add("unexpectedly, " + describe(seen)));
  }

  private void account(List<Observer.Observation> failures, String error, String frame, String place) {
    for (Observer.Observation seen : failures) {
      // The trace of a stack overflow has lost its bottom.
      if (seen.error.equals(error) && (seen.trace.contains(frame) || error.equals("StackOverflowError"))) {
        failures.remove(seen);
        return;
      }
    }
    problems.add("nothing threw " + error + place);
  }

  private static String placeOf(Case.Finding finding) {
    Place place = finding.place;
    return place.method.isEmpty() ? "" : " in " + place.method + (place.offset.isEmpty() ? "" : "@" + place.offset);
  }

  private static String describe(Observer.Observation seen) {
    return seen.step + " " + seen.className + " gives " + seen.error + " " + seen.message;
  }
}
