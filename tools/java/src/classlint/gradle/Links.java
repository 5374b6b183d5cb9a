package classlint.gradle;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Brings files from outside the build into it for one run. Diagnostics name the jars that they speak of, and a
 * cached report must not have the paths of the machine that made it.
 */
final class Links implements AutoCloseable {
  private final Path root;
  private final Path folder;
  private final Map<String, Integer> usesOfName = new HashMap<>();
  private final List<Path> links = new ArrayList<>();

  Links(Path root, Path folder) {
    this.root = root;
    this.folder = folder;
  }

  Path inside(Path file) throws IOException {
    return inside(file, file.getFileName().toString());
  }

  Path inside(Path file, String name) throws IOException {
    if (file.startsWith(root)) return file;
    int use = usesOfName.merge(name, 1, Integer::sum);
    Path link = Files.createDirectories(folder.resolve(use == 1 ? "lib" : "lib" + use)).resolve(name);
    Files.deleteIfExists(link);
    links.add(Files.createSymbolicLink(link, file));
    return link;
  }

  /** Whatever indexes or uploads the build folder would follow them. */
  @Override
  public void close() throws IOException {
    for (Path link : links) Files.deleteIfExists(link);
  }
}
