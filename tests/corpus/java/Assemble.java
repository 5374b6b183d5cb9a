import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.lang.model.SourceVersion;

/**
 * `Assemble PROJECT OUTPUT [PREFIX]` writes the classes of every case whose name has the prefix, and
 * OUTPUT/manifest.tsv, in which each block of these lines is a case as it is for a range of releases:
 *
 * <pre>
 * case     name, which is its folder; first release; last release; its row, as file:line; input; class path
 * option   one argument for classlint
 * own-jvm
 * finding  rule; phase; severity; error; class; method; offset; related offset
 * throws   an error that running gives, and that is no finding
 * exits    classlint's exit status, where the findings do not imply it
 * class    name; what linking gives; verdict
 * </pre>
 */
final class Assemble {
  private static final int OLDEST_RELEASE = 8;
  private static final int NEWEST_RELEASE = 40;

  private final Path output;
  private final Map<String, Expectation.Rule> rules;
  private final Compilers compilers;
  private final List<String> manifest = new ArrayList<>();
  private final Set<String> names = new HashSet<>();
  private int mistakes;

  private Assemble(Path project, Path output) throws IOException {
    this.output = output;
    rules = Expectation.readRules(project.resolve("verifier/base/rules.def"));
    Folders.remove(output);
    compilers = new Compilers(output.resolve("scratch"));
  }

  public static void main(String[] arguments) throws IOException {
    Path project = Paths.get(arguments[0]);
    Assemble run = new Assemble(project, Paths.get(arguments[1]));
    run.addAll(project.resolve("corpus"), arguments.length > 2 ? arguments[2] : "");
    Folders.remove(run.output.resolve("scratch"));
    if (run.mistakes > 0)
      System.exit(1);
    Files.write(run.output.resolve("manifest.tsv"), run.manifest);
  }

  private void addAll(Path corpus, String prefix) throws IOException {
    List<CaseFile.Directive> prelude = CaseFile.directives(corpus.resolve("prelude"));
    for (Path file : Folders.filesUnder(corpus)) {
      String path = corpus.relativize(file).toString();
      if (!path.endsWith(".cases"))
        continue;
      try {
        for (Variant variant : CaseFile.variants(file, path.replace(".cases", ""), prelude))
          if (variant.name.startsWith(prefix) && javacCanCompile(variant))
            add(variant);
      } catch (CaseError error) {
        complain(error.getMessage());
      }
    }
  }

  private static boolean javacCanCompile(Variant variant) {
    int newest = SourceVersion.latestSupported().ordinal();
    if (variant.all("java").stream().allMatch(text -> Integer.parseInt(text.split("\\s", 2)[0]) <= newest))
      return true;
    System.err.println(variant.where + ": left out, since it needs a javac newer than " + newest);
    return false;
  }

  private void add(Variant variant) throws IOException {
    try {
      if (!names.add(variant.name))
        throw new CaseError("another row has this name");
      Program program = new Program(variant, compilers);
      program.write(output.resolve(variant.name));
      int first = OLDEST_RELEASE;
      List<String> expected = Expectation.lines(rules, variant, program, first);
      for (int release = first + 1; release <= NEWEST_RELEASE; release++) {
        List<String> next = Expectation.lines(rules, variant, program, release);
        if (!next.equals(expected)) {
          addBlock(variant, program, first, release - 1, expected);
          first = release;
          expected = next;
        }
      }
      if (first == OLDEST_RELEASE && expected.isEmpty())
        throw new CaseError("no release runs it");
      addBlock(variant, program, first, Integer.MAX_VALUE, expected);
    } catch (CaseError error) {
      complain(variant.where + ": " + variant.name + ": " + error.getMessage());
    }
  }

  private void addBlock(Variant variant, Program program, int first, int last, List<String> expected) {
    if (expected.isEmpty())
      return;
    manifest.add(String.join("\t", "case", variant.name, Integer.toString(first), Integer.toString(last), variant.where,
        variant.name + "/" + program.input(), program.classPath().isEmpty() ? "" : variant.name + "/" + program.classPath()));
    List<String> options = new ArrayList<>(Arrays.asList(String.join(" ", variant.all("options")).split("\\s+")));
    if (options.stream().noneMatch(option -> option.startsWith("--until=")))
      options.add("--until=resolve");
    options.stream().filter(option -> !option.isEmpty()).forEach(option -> manifest.add("option\t" + option));
    if (!variant.all("own-jvm").isEmpty())
      manifest.add("own-jvm");
    manifest.addAll(expected);
  }

  private void complain(String message) {
    System.err.println(message);
    mistakes++;
  }
}
