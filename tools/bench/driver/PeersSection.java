import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** classlint beside other verifiers and bare inflation. */
final class PeersSection {
  private static final String CHART = "performance.svg";
  /** Up to this many classes, a JVM may be quicker without its optimising compiler. */
  private static final int SHORT_RUN = 10_000;
  private static final List<String> FOR_LONG_RUNS = List.of("-XX:+UseParallelGC");
  private static final List<String> FOR_SHORT_RUNS = List.of("-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1");

  private record Rival(String label, String argument, int firstJdk) {}

  private static final List<Rival> RIVALS = List.of(new Rival("HotSpot's linking", "hotspot", 17),
      new Rival("`ClassFile.verify`", "classfile", 24), new Rival("ASM's `CheckClassAdapter`", "asm", 17));

  private PeersSection() {}

  static String run() throws IOException {
    Table table = new Table("Input", "Program", "Wall", "CPU", "Peak memory", "Wall beside classlint's");
    Chart chart = new Chart();
    for (Inputs inputs : Setup.IS_SMOKE ? List.of(Inputs.guava(), Inputs.oneClass())
        : List.of(Inputs.spark(), Inputs.kotlin(), Inputs.guava(), Inputs.oneClass())) {
      int classes = inputs.index().files().length;
      String title = classes == 1 ? inputs.name() : inputs.name() + ", " + Table.count(classes) + " classes";
      List<Job> jobs = race(inputs, classes);
      chart.add(title, jobs.subList(0, jobs.size() - 1));
      for (Job job : jobs) addRow(table, job == jobs.get(0) ? title : "", job, jobs.get(0));
    }
    Files.writeString(Setup.PAGE.resolveSibling(CHART), chart.toSvg());
    return "![The wall times of the table below, as bars](" + CHART + ")\n\n" + table;
  }

  /** Gives classlint, each rival at its best, and last bare inflation. */
  private static List<Job> race(Inputs inputs, int classes) throws IOException {
    List<List<Job>> contestants = new ArrayList<>();
    contestants.add(List.of(new Job("classlint", Setup.check(inputs.files()), Proofs.checked(classes))));
    for (Rival rival : RIVALS) {
      if (Runtime.version().feature() < rival.firstJdk) continue;
      Job usual = jobFor(rival, FOR_LONG_RUNS, inputs, classes);
      boolean isShort = classes < SHORT_RUN && !Setup.IS_SMOKE;
      contestants.add(isShort ? List.of(usual, jobFor(rival, FOR_SHORT_RUNS, inputs, classes)) : List.of(usual));
    }
    List<String> inflate = Setup.words(Setup.helper("inflate"), inputs.files());
    contestants.add(List.of(new Job("Only inflating", inflate, Proofs.checked(classes))));
    Job.once(inflate);
    Job.race(inputs.name(), contestants.stream().flatMap(List::stream).toList());
    return contestants.stream().map(ways -> ways.stream().min(Comparator.comparingDouble(Job::wall)).orElseThrow())
        .toList();
  }

  /** A rival that is set up wrongly rejects every class, and is quick for that. */
  private static Job jobFor(Rival rival, List<String> options, Inputs inputs, int classes) throws IOException {
    List<String> name = classes == 1 ? List.of("-DclassFile=" + inputs.index().files()[0]) : List.of();
    Job.Proof accepts = Proofs.counts("accepted (\\d+)", classes - classes / 10);
    return new Job(rival.label, Setup.java(options, name, "Peer", rival.argument, inputs.files()),
        output -> Proofs.checked(classes).holds(output) && accepts.holds(output)).mayTimeOut();
  }

  private static void addRow(Table table, String title, Job job, Job classlint) {
    if (job.hasTimedOut()) table.row(title, job.label, "over " + Job.TIME_LIMIT + " s", "", "", "");
    else table.row(title, job.label, Table.time(job.wall()), Table.time(job.median().cpu()), Table.memory(job),
        Table.times(job.wall() / classlint.wall()));
  }
}
