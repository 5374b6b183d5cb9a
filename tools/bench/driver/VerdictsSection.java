import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** How fast a fuzzer can get verdicts, and in how much memory. */
final class VerdictsSection {
  /** In a line of {@code stream}, of {@code verdicts}, or by itself. */
  private static final Pattern VERDICT = Pattern.compile("(?:\\{\"verdict\": \"?|[^\t]*\t)?(\\w+)");

  private final Map<String, List<String>> verdicts = new HashMap<>();

  private VerdictsSection() {}

  static String run() throws IOException {
    return new VerdictsSection().rates() + "\n" + memory();
  }

  private Table rates() throws IOException {
    Inputs seeds = Inputs.guava();
    Path folder = Setup.WORK.resolve("mutants");
    Job.once(Setup.words(Setup.BUILD.resolve("classlint-fuzz"), "mutate", "--count", Setup.MANY, "--out", folder,
        "--max-version", Runtime.version().feature() + 44, seeds.files()));
    Path requests = Packaging.requests(Setup.WORK.resolve("mutants.requests"), Setup.MANY, i -> mutant(folder, i));
    List<String> options = Setup.words("--until", "verify", seeds.asClassPath());
    List<Job> jobs = List.of(
        job("HotSpot, a fresh loader each",
            Setup.java("-XX:+UseParallelGC", "OneByOne", "jvm", requests, seeds.files())),
        job("`--isolate` on a folder", Setup.check("--isolate", "--output-format", "verdicts", options, folder)),
        job("`stream`", Setup.subcommand("stream", options)).reading(requests),
        job("The C API, one thread", Setup.api(requests, 1, options)),
        job("The C API, two threads", Setup.api(requests, 2, options)),
        job("The Java client, with its JVM", Setup.client(requests, options)));
    Job.race("Verdicts", jobs);

    List<String> jvm = verdicts.get(jobs.get(0).label);
    List<String> ours = verdicts.get(jobs.get(1).label);
    Table table = new Table(Table.count(Setup.MANY) + " mutants of " + seeds.name(), "Verdicts a second",
        "Beside HotSpot", "Accepted or rejected as by HotSpot");
    for (Job job : jobs) {
      List<String> given = verdicts.get(job.label);
      if (job != jobs.get(0) && !given.equals(ours)) throw new IOException(job.label + " differs from `--isolate`");
      long agreed =
          IntStream.range(0, Setup.MANY).filter(i -> given.get(i).equals("OK") == jvm.get(i).equals("OK")).count();
      table.row(job.label, Table.count(Setup.MANY / job.wall()), Table.times(jobs.get(0).wall() / job.wall()),
          Table.count(agreed));
    }
    return table;
  }

  private Job job(String label, List<String> command) {
    return new Job(label, command, output -> {
      try (Stream<String> lines = Files.lines(output, ISO_8859_1)) {
        verdicts.put(label, lines.map(VERDICT::matcher).filter(Matcher::lookingAt).map(line -> line.group(1)).toList());
      }
      return verdicts.get(label).size() == Setup.MANY;
    });
  }

  private static byte[] mutant(Path folder, int number) {
    try {
      return Files.readAllBytes(folder.resolve("%07d.class".formatted(number)));
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  private static Table memory() throws IOException {
    Table table = new Table("Classes with distinct names", "Peak memory of `stream`");
    for (int count : List.of(Setup.MANY, 10 * Setup.MANY)) {
      Path requests =
          Packaging.requests(Setup.WORK.resolve("distinct.requests"), count, i -> Generated.calling(i, "yield"));
      Job job = new Job(Table.count(count), Setup.subcommand("stream"), Proofs.repeats("\"OK\"", count));
      Job.race("Memory", List.of(job.reading(requests)));
      table.row(job.label, Table.memory(job));
    }
    return table;
  }
}
