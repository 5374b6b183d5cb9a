import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** One thread against two, pass by pass. */
final class ThreadsSection {
  private static final Pattern TIMING = Pattern.compile("(?m)^(\\w+) +([\\d.]+) +([\\d.]+)$");

  private record Times(double wall, double cpu) {
    /** While two threads run, CPU time passes twice as fast as wall time. */
    double serial() {
      return Math.max(0, Math.min(wall, 2 * wall - cpu));
    }
  }

  private ThreadsSection() {}

  static String run() throws IOException {
    Inputs inputs = Inputs.spark();
    Job.Proof proof = Proofs.checked(inputs.index().files().length);
    Job one = new Job("One thread", Setup.check("--timings", "-j", 1, inputs.files()), proof);
    Job two = new Job("Two threads", Setup.check("--timings", "-j", 2, inputs.files()), proof);
    Job.race("Threads", List.of(one, two));
    Table table = new Table("Pass, on " + inputs.name(), "Wall, one thread", "Wall, two", "CPU, two", "Gain", "Serial");
    Map<String, Times> alone = passesOf(one);
    passesOf(two).forEach((pass, times) -> table.row(pass, Table.time(alone.get(pass).wall), Table.time(times.wall),
        Table.time(times.cpu), times.wall > 0 ? Table.times(alone.get(pass).wall / times.wall) : "",
        Table.time(times.serial())));
    double share = new Times(two.wall(), two.median().cpu()).serial() / one.wall();
    return table + """

        Serial time is that in which only one of two threads runs: twice the wall time less the CPU time. It is
        %.1f%% of the run on one thread.
        """.formatted(100 * share);
  }

  private static Map<String, Times> passesOf(Job job) {
    Map<String, Times> passes = new LinkedHashMap<>();
    TIMING.matcher(job.median().errors()).results().forEach(row -> passes.put(row.group(1),
        new Times(Double.parseDouble(row.group(2)) / 1000, Double.parseDouble(row.group(3)) / 1000)));
    if (passes.remove("total") == null) throw new IllegalStateException("`--timings` printed no total");
    passes.put("The whole process", new Times(job.wall(), job.median().cpu()));
    return passes;
  }
}
