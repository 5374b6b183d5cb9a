package classlint.launch;

import static java.nio.charset.StandardCharsets.UTF_8;

import classlint.ClasslintException;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.StringJoiner;

/** A command line of classlint. It goes through an argument file, since class paths outgrow the system's limit. */
public final class Command {
  private final Path executable;
  private final List<String> arguments = new ArrayList<>();

  public Command(Path executable) {
    this.executable = executable;
  }

  public Command add(String... more) {
    return add(Arrays.asList(more));
  }

  public Command add(Collection<String> more) {
    arguments.addAll(more);
    return this;
  }

  /** Adds an option that takes a search path, unless there is no element: an empty path is the working folder. */
  public Command addPath(String option, Collection<Path> elements) {
    StringJoiner joined = new StringJoiner(File.pathSeparator);
    for (Path element : elements) {
      if (element.toString().contains(File.pathSeparator)) {
        throw new ClasslintException(
            "`" + element + "` cannot be part of " + option + ", since it has a `" + File.pathSeparator + "`.");
      }
      joined.add(element.toString());
    }
    return elements.isEmpty() ? this : add(option, joined.toString());
  }

  /** Writes the argument file, which must stay until the process has read it. */
  public ProcessBuilder prepare(Path argumentFile) throws IOException {
    StringBuilder text = new StringBuilder();
    for (String argument : arguments) text.append(quoted(argument)).append('\n');
    Files.write(argumentFile, text.toString().getBytes(UTF_8));
    return new ProcessBuilder(executable.toString(), "@" + argumentFile.toAbsolutePath());
  }

  /** Says how a process ended, for a status that is no verdict. */
  public static String describeExit(int status) {
    // Process adds 128 to a signal's number.
    return status > 128 ? "was killed by signal " + (status - 128) : "ended with status " + status;
  }

  private static String quoted(String argument) {
    return '"' + argument.replace("\\", "\\\\").replace("\"", "\\\"").replace("\n", "\\n").replace("\r", "\\r") + '"';
  }
}
