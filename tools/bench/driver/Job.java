import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** A command to measure, and the proof that it did its work. */
final class Job {
  static final int FEWEST_ROUNDS = Setup.IS_SMOKE ? 1 : 3;
  static final int TIME_LIMIT = 90;
  /** Quick commands get more rounds, within these bounds. */
  private static final int MOST_ROUNDS = Setup.IS_SMOKE ? 1 : 21;
  private static final double ENOUGH_SECONDS = 8;
  private static final int ENDED_BY_ALARM = 128 + 14;
  private static final Path OUTPUT = Setup.WORK.resolve("output");
  private static final Path ERRORS = Setup.WORK.resolve("errors");
  private static final Path FIGURES = Setup.WORK.resolve("figures");

  record Run(double wall, double cpu, double mebibytes, String errors) {}

  interface Proof {
    boolean holds(Path output) throws IOException;
  }

  final String label;
  private final List<String> command;
  private final Proof proof;
  private final List<Run> runs = new ArrayList<>();
  private Path input = Path.of("/dev/null");
  /** classlint gives 1 for faults in its inputs. */
  private int worstStatus = 1;
  private boolean mayTimeOut;
  private boolean hasTimedOut;
  private boolean needsWarming;

  Job(String label, List<String> command, Proof proof) {
    this.label = label;
    this.command = command;
    this.proof = proof;
  }

  Job reading(Path file) {
    input = file;
    return this;
  }

  /** Reaching the time limit is then a result, and it is not run again. */
  Job mayTimeOut() {
    mayTimeOut = true;
    return this;
  }

  /** Each run in a race follows an untimed one, since a system may drop idle files from its cache within a round. */
  Job warmed() {
    needsWarming = true;
    return this;
  }

  boolean hasTimedOut() {
    return hasTimedOut;
  }

  Run median() {
    return runs.stream().sorted(Comparator.comparingDouble(Run::wall)).toList().get(runs.size() / 2);
  }

  double wall() {
    return median().wall;
  }

  /** Gives the output of a command that prepares something. */
  static String once(List<String> command) throws IOException {
    Job job = new Job("A preparation", command, output -> true);
    job.worstStatus = 0;
    job.run();
    return Files.readString(OUTPUT, ISO_8859_1);
  }

  /** The jobs take turns, so that a slow spell of the machine meets them all. */
  static void race(String title, List<Job> jobs) throws IOException {
    System.err.println(title);
    double seconds = 0;
    for (int round = 0; round < FEWEST_ROUNDS || (round < MOST_ROUNDS && seconds < ENOUGH_SECONDS); round++) {
      for (Job job : jobs) {
        if (job.needsWarming) job.runs.remove(job.run());
        if (!job.hasTimedOut) seconds += job.run().wall;
      }
    }
    for (Job job : jobs) {
      double leastCpu = job.runs.stream().mapToDouble(Run::cpu).min().orElseThrow();
      System.err.printf("  %-50s %10s, least CPU %10s%n", job.label, Table.time(job.wall()), Table.time(leastCpu));
    }
  }

  Run run() throws IOException {
    Files.deleteIfExists(FIGURES);
    ProcessBuilder process = new ProcessBuilder(Setup.words(Setup.helper("measure"), FIGURES, TIME_LIMIT, command));
    // Freeing the pages of the last output is no part of this run, and a new file is not flushed on closing.
    Files.deleteIfExists(OUTPUT);
    process.redirectInput(input.toFile()).redirectOutput(OUTPUT.toFile()).redirectError(ERRORS.toFile());
    process.start().onExit().join();
    String[] figures = Files.readString(FIGURES).split(" ");
    int status = Integer.parseInt(figures[0]);
    Run run = new Run(Double.parseDouble(figures[1]), Double.parseDouble(figures[2]),
        Double.parseDouble(figures[3]) / 1024, Files.readString(ERRORS, ISO_8859_1));
    hasTimedOut = mayTimeOut && status == ENDED_BY_ALARM;
    if (!hasTimedOut && (status > worstStatus || !proof.holds(OUTPUT))) {
      throw new IOException("%s did not do its work (status %d): %.2000s%n%.2000s%n%.2000s".formatted(
          label, status, String.join(" ", command), run.errors, Proofs.textOf(OUTPUT)));
    }
    runs.add(run);
    return run;
  }
}
