import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toList;
import static org.junit.Assert.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.stream.Stream;

/** A temporary folder with an awkward name. tests/java/run removes it. */
final class Folder {
  static final Path PROJECT = Paths.get(System.getProperty("project"));
  static final Path PROGRAM = Paths.get(System.getenv("CLASSLINT"));

  final Path path;

  Folder() throws IOException {
    path = Files.createTempDirectory("it's #1 ").toRealPath();
  }

  Path resolve(String name) {
    return path.resolve(name);
  }

  Path write(String name, byte[] bytes) throws IOException {
    Files.createDirectories(resolve(name).getParent());
    return Files.write(resolve(name), bytes);
  }

  Path write(String name, String... lines) throws IOException {
    return write(name, (String.join("\n", lines) + "\n").getBytes(UTF_8));
  }

  Path script(String name, String... lines) throws IOException {
    Path script = write(name, "#!/bin/sh", String.join("\n", lines));
    assertTrue(script.toFile().setExecutable(true));
    return script;
  }

  String read(String name) throws IOException {
    return new String(Files.readAllBytes(resolve(name)), UTF_8);
  }

  void replace(String name, String old, String replacement) throws IOException {
    Text.assertHas(read(name), old);
    write(name, read(name).replace(old, replacement));
  }

  void addSample(String sample, String into) throws IOException {
    Path from = PROJECT.resolve("tests/java/samples").resolve(sample);
    try (Stream<Path> files = Files.walk(from)) {
      for (Path file : files.filter(Files::isRegularFile).collect(toList())) {
        write(Paths.get(into).resolve(from.relativize(file)).toString(), Files.readAllBytes(file));
      }
    }
  }
}
