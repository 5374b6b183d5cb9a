package classlint.launch;

import classlint.ClasslintException;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;

/** Finds the classlint program: by a setting, else by CLASSLINT, else on PATH. */
public final class Executable {
  private final String name;
  private final String origin;
  private final String searchPath;
  private final Path folder;

  /** The setting may be null. A relative path starts from the folder. */
  public Executable(String setting, Map<String, String> environment, Path folder) {
    String variable = environment.getOrDefault("CLASSLINT", "");
    if (setting != null && !setting.isEmpty()) {
      name = setting;
      origin = ", which the setting `executable` names,";
    } else if (!variable.isEmpty()) {
      name = variable;
      origin = ", which CLASSLINT names,";
    } else {
      name = "classlint";
      origin = "";
    }
    searchPath = environment.getOrDefault("PATH", "");
    this.folder = folder.toAbsolutePath();
  }

  /** A choice that leads nowhere does not give way to the next, which could be another version. */
  public Optional<Path> find() {
    for (String place : isPath() ? new String[] {""} : searchPath.split(File.pathSeparator)) {
      Path file = folder.resolve(place).resolve(name);
      if (Files.isRegularFile(file) && Files.isExecutable(file)) return Optional.of(file);
    }
    return Optional.empty();
  }

  public Path require() {
    return find().orElseThrow(() -> new ClasslintException(
        "The program `" + name + "`" + origin + (isPath() ? " is not an executable file" : " is not on PATH") + ".\n"
            + "Install classlint's .deb or .tar.gz, or build it in a checkout of classlint:\n"
            + "  tools/setup && cmake -B build -DBUILD_TESTING=OFF && cmake --build build"
            + " && sudo cmake --install build\n"
            + "If it is not on PATH then, give its path in the environment variable CLASSLINT"
            + " or the setting `executable`."));
  }

  private boolean isPath() {
    return name.contains(File.separator);
  }
}
