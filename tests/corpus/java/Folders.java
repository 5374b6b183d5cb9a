import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

final class Folders {
  private Folders() {}

  static List<Path> filesUnder(Path folder) throws IOException {
    try (Stream<Path> all = Files.walk(folder)) {
      return all.filter(Files::isRegularFile).sorted().collect(Collectors.toList());
    }
  }

  /** Writes files by their paths. A folder on the way whose name ends with `.jar` becomes a jar. */
  static void write(Path folder, SortedMap<String, byte[]> files) throws IOException {
    Map<Path, ZipOutputStream> jars = new HashMap<>();
    for (Map.Entry<String, byte[]> file : files.entrySet()) {
      String[] parts = file.getKey().split("(?<=\\.jar)/");
      Path path = folder.resolve(parts[0]);
      Files.createDirectories(path.getParent());
      if (parts.length == 1) {
        Files.write(path, file.getValue());
        continue;
      }
      if (!jars.containsKey(path)) // Latin-1, so that a case can have a name that is not UTF-8.
        jars.put(path, new ZipOutputStream(Files.newOutputStream(path), StandardCharsets.ISO_8859_1));
      jars.get(path).putNextEntry(new ZipEntry(parts[1]));
      jars.get(path).write(file.getValue());
    }
    for (ZipOutputStream jar : jars.values())
      jar.close();
  }

  static void remove(Path folder) throws IOException {
    if (!Files.exists(folder))
      return;
    try (Stream<Path> all = Files.walk(folder)) {
      for (Path path : all.sorted(Comparator.reverseOrder()).collect(Collectors.toList()))
        Files.delete(path);
    }
  }
}
