import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.zip.ZipEntry;

/** Every way in and out, beside a plain jar of the same classes. */
final class InterfacesSection {
  private static final String VERDICT = "^(\\{\"verdict\": \")?(OK|\\w+Error|\\w+Exception)";

  private InterfacesSection() {}

  static String run() throws IOException {
    return waysIn() + "\n" + smallRuns() + "\n" + reports();
  }

  private static Table waysIn() throws IOException {
    List<String> headings = new ArrayList<>();
    Map<String, List<String>> rows = new LinkedHashMap<>();
    for (Inputs inputs : Setup.IS_SMOKE ? List.of(Inputs.guava())
        : List.of(Inputs.guava(), Inputs.debian(), Inputs.spark())) {
      Map<String, byte[]> classes = classesOf(inputs);
      headings.add(Table.count(classes.size()) + " classes of " + inputs.name());
      List<Job> jobs = jobsFor(classes);
      Job.once(Setup.words("sync")); // Writing the new files back would take a core.
      Job.race(inputs.name(), jobs);
      for (Job job : jobs) rows.computeIfAbsent(job.label, label -> new ArrayList<>()).add(beside(job, jobs.get(0)));
    }
    Table table = new Table("Way in", headings);
    rows.forEach(table::row);
    return table;
  }

  private static Map<String, byte[]> classesOf(Inputs inputs) throws IOException {
    ClassIndex index = inputs.index();
    Map<String, byte[]> classes = new LinkedHashMap<>();
    for (String file : index.files()) classes.put(file, index.read(file));
    return classes;
  }

  /** The first is the plain jar. Those that get a class at a time have it as their class path. */
  private static List<Job> jobsFor(Map<String, byte[]> classes) throws IOException {
    Path folder = Files.createTempDirectory(Setup.WORK, "forms");
    Path jar = Packaging.jar(folder.resolve("plain.jar"), classes);
    Map<String, byte[]> aged = new LinkedHashMap<>(classes);
    aged.replaceAll((file, bytes) -> Generated.aged(bytes));
    List<byte[]> contents = List.copyOf(classes.values());
    Path requests = Packaging.requests(folder.resolve("requests"), contents.size(), contents::get);
    String first = classes.keySet().stream().filter(file -> file.matches("[\\w/]+\\.class")).findFirst().orElseThrow()
        .replace(ClassIndex.EXTENSION, "").replace('/', '.');
    List<?> path = List.of("-cp", jar);
    int own = Runtime.version().feature();

    Map<String, List<?>> checks = new LinkedHashMap<>();
    checks.put("A plain jar", List.of(jar));
    checks.put("A folder", List.of(Packaging.folder(folder.resolve("loose"), classes)));
    checks.put("A jar stored in a jar", List.of(Packaging.nested(folder.resolve("stored.jar"), jar, ZipEntry.STORED)));
    checks.put("A jar deflated in a jar",
        List.of(Packaging.nested(folder.resolve("packed.jar"), jar, ZipEntry.DEFLATED)));
    checks.put("Class version 49 where it can be", List.of(Packaging.jar(folder.resolve("old.jar"), aged)));
    // A release that is older than the classes would reject them unread.
    for (String releases : Setup.IS_SMOKE ? List.of("11", "8,11," + own) : List.of("17", "17,21," + own)) {
      checks.put("`--release " + releases + "`", List.of(jar, "--release", releases));
    }
    checks.put("`--entry` with every class", List.of(jar, "--entry", "*"));
    checks.put("`--isolate`", List.of(jar, "--isolate", path));
    List<Job> jobs = new ArrayList<>();
    checks.forEach((label, words) -> jobs.add(new Job(label, Setup.check(words), Proofs.checked(classes.size()))));
    jobs.get(1).warmed(); // The folder, whose files no other job reads.
    Job.Proof answers = Proofs.repeats(VERDICT, classes.size());
    jobs.add(new Job("`stream`", Setup.subcommand("stream", path), answers).reading(requests));
    jobs.add(new Job("The C API", Setup.api(requests, 0, path), answers));
    jobs.add(new Job("The Java client, with its JVM", Setup.client(requests, path), answers));
    jobs.add(dumpOfAll(jar, classes.size()));
    jobs.add(new Job("`dump` of one", Setup.subcommand("dump", jar, first), Proofs.has("plain.jar!/")));
    jobs.add(new Job("`inspect` of one", Setup.subcommand("inspect", jar, first), Proofs.has(first)));
    return jobs;
  }

  /** Gigabytes of text would measure the disk, so they are counted once, and then thrown away. */
  private static Job dumpOfAll(Path jar, int classes) throws IOException {
    List<String> dump = Setup.subcommand("dump", jar);
    String titles = Job.once(Setup.words("sh", "-c", "\"$@\" | LC_ALL=C grep -c '^// '", "sh", dump));
    return new Job("`dump` of every class", Setup.words(dump, "-o", "/dev/null"),
        output -> Integer.parseInt(titles.trim()) == classes);
  }

  private static Table smallRuns() throws IOException {
    Path file = Path.of(Inputs.oneClass().files().get(0));
    ClassIndex index = Inputs.oneClass().index();
    Path jar = Packaging.jar(Setup.WORK.resolve("one.jar"), Map.of(index.files()[0], Files.readAllBytes(file)));
    Inputs small = Inputs.guava();
    Inputs many = Setup.IS_SMOKE ? Inputs.spark() : Inputs.spark().without(small);
    Job.Proof proof = Proofs.checked(small.index().files().length);
    List<Job> jobs = List.of(new Job("A jar of one class", Setup.check(jar), Proofs.checked(1)),
        new Job("That class as a file", Setup.check(file), Proofs.checked(1)),
        new Job(small.name(), Setup.check(small.files()), proof),
        new Job("That with " + many.files().size() + " jars on its class path",
            Setup.check(small.files(), many.asClassPath()), proof));
    Job.race("Small runs", jobs);
    Table table = new Table("Small run", "Wall");
    for (int i = 0; i < jobs.size(); i++) table.row(jobs.get(i).label, beside(jobs.get(i), jobs.get(i - i % 2)));
    return table;
  }

  /** The classes are tiny and each has a fault of its own, so the report is most of the work. */
  private static Table reports() throws IOException {
    Map<String, byte[]> classes = new LinkedHashMap<>();
    for (int i = 0; i < Setup.MANY; i++) {
      classes.put(ClassIndex.fileOf(Generated.nameOf(i)), Generated.calling(i, "gone" + i));
    }
    Path jar = Packaging.jar(Setup.WORK.resolve("faulty.jar"), classes);
    Path baseline = Setup.WORK.resolve("faulty.baseline");
    Job.Proof eachFinding = Proofs.repeats("gone\\d", Setup.MANY);
    List<Job> jobs = new ArrayList<>();
    jobs.add(new Job("The default, `full`", Setup.check(jar), Proofs.counts("(\\d+) errors", Setup.MANY)));
    jobs.add(new Job("`full` with `--show all`", Setup.check(jar, "--show", "all"), eachFinding));
    for (String format : List.of("concise", "json", "verdicts", "html", "sarif", "junit", "github", "gitlab")) {
      jobs.add(new Job("`" + format + "`", Setup.check(jar, "--output-format", format), switch (format) {
        case "verdicts" -> Proofs.repeats("\tNoSuchMethodError", Setup.MANY);
        case "sarif", "github" -> Proofs.has("gone"); // The services take only so many.
        default -> eachFinding;
      }));
    }
    jobs.add(new Job("`--write-baseline`", Setup.check(jar, "--write-baseline", baseline),
        output -> eachFinding.holds(baseline)));
    jobs.add(new Job("`--baseline`", Setup.check(jar, "--baseline", baseline),
        Proofs.counts("(\\d+) [a-z ]*baseline", Setup.MANY)));
    Job.race("Reports", jobs);
    Table table = new Table("Report of " + Table.count(Setup.MANY) + " findings", "Wall");
    for (Job job : jobs) table.row(job.label, beside(job, jobs.get(0)));
    return table;
  }

  private static String beside(Job job, Job plain) {
    return Table.time(job.wall()) + (job == plain ? "" : " (" + Table.times(job.wall() / plain.wall()) + ")");
  }
}
