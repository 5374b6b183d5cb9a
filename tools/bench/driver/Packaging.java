import java.io.BufferedOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.zip.CRC32;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** Writes class files, given by their paths, in the forms that classlint reads. */
final class Packaging {
  private Packaging() {}

  static Path jar(Path jar, Map<String, byte[]> files) throws IOException {
    try (ZipOutputStream zip = new ZipOutputStream(open(jar))) {
      for (Map.Entry<String, byte[]> file : files.entrySet()) {
        zip.putNextEntry(new ZipEntry(file.getKey()));
        zip.write(file.getValue());
      }
    }
    return jar;
  }

  /** As Spring Boot packs a library. The method is one of {@link ZipEntry}'s. */
  static Path nested(Path outer, Path inner, int method) throws IOException {
    byte[] bytes = Files.readAllBytes(inner);
    CRC32 sum = new CRC32();
    sum.update(bytes);
    ZipEntry entry = new ZipEntry("BOOT-INF/lib/" + inner.getFileName());
    entry.setMethod(method);
    entry.setSize(bytes.length);
    entry.setCrc(sum.getValue());
    try (ZipOutputStream zip = new ZipOutputStream(open(outer))) {
      zip.putNextEntry(entry);
      zip.write(bytes);
    }
    return outer;
  }

  static Path folder(Path folder, Map<String, byte[]> files) throws IOException {
    for (Map.Entry<String, byte[]> file : files.entrySet()) {
      Path path = folder.resolve(file.getKey());
      if (!Files.isDirectory(path.getParent())) Files.createDirectories(path.getParent());
      Files.write(path, file.getValue());
    }
    return folder;
  }

  /** As {@code stream} reads them. */
  static Path requests(Path file, int count, IntFunction<byte[]> classes) throws IOException {
    try (DataOutputStream out = new DataOutputStream(open(file))) {
      for (int number = 0; number < count; number++) {
        byte[] bytes = classes.apply(number);
        out.writeInt(bytes.length);
        out.write(bytes);
      }
    }
    return file;
  }

  private static OutputStream open(Path file) throws IOException {
    return new BufferedOutputStream(Files.newOutputStream(file), 1 << 16);
  }
}
