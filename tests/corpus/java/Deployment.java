import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** The files of one arrangement: its archives and folders, and its loaders for classlint and for `Launch`. */
final class Deployment {
  private static final String AFTER_ARCHIVE = "(?<=\\.[jwe]ar)/";

  private final SortedMap<String, byte[]> files = new TreeMap<>();

  Deployment(Variant variant, Compilers compilers) throws IOException {
    Map<String, byte[]> classes = new TreeMap<>(compilers.javaUnits(variant.all("java")));
    for (String text : variant.all("jasm"))
      classes.putAll(compilers.jasm(text));
    for (String[] words : withPaths(variant, "pack"))
      for (String name : words[1].split("\\s+"))
        pack(words[0], name, classes);
    for (String[] words : withPaths(variant, "module"))
      files.put(words[0] + "/module-info.class", compilers.jasm("module " + words[1]).values().iterator().next());
    for (String[] words : withPaths(variant, "text"))
      addText(words[0], words[1].replaceAll("\n +", "\n") + "\n");
    List<String> loaders = new ArrayList<>(variant.all("loader"));
    addText("classlint.toml", loaders.stream().map(Deployment::loaderTable).collect(Collectors.joining()));
    loaders.addAll(variant.all("container"));
    addText("loaders.txt", String.join("\n", loaders));
  }

  /** The directives that have a path and more. A row can leave one out by leaving it empty. */
  private static List<String[]> withPaths(Variant variant, String keyword) {
    return variant.all(keyword).stream().map(text -> text.trim().split("\\s+", 2)).filter(words -> words.length == 2)
        .collect(Collectors.toList());
  }

  /** `A=B` stores the class `B` in the place of `A`. */
  private void pack(String root, String name, Map<String, byte[]> classes) {
    byte[] bytes = classes.get(name.substring(name.indexOf('=') + 1) + ".class");
    if (bytes == null)
      throw new CaseError("no class " + name);
    files.put(root + "/" + name.split("=")[0] + ".class", bytes);
  }

  private void addText(String path, String text) {
    files.put(path, text.getBytes(StandardCharsets.UTF_8));
  }

  private static String loaderTable(String declaration) {
    List<String> words = Arrays.asList(declaration.trim().split("\\s+"));
    return String.format("[[loader]]%nname = '%s'%nparent = '%s'%ndelegation = '%s'%npath = ['%s']%n", words.get(0),
        words.get(1), words.get(2), String.join("', '", words.subList(3, words.size())));
  }

  /** A war or ear is also unpacked, as a container would, with `_` for the dot in each archive's name. */
  void write(Path folder) throws IOException {
    SortedMap<String, byte[]> all = packed(files);
    files.forEach((path, bytes) -> {
      if (path.matches(".*\\.[we]ar/.*"))
        all.put(path.replaceAll("\\.([jwe]ar)/", "_$1/"), bytes);
    });
    Folders.write(folder, all);
  }

  private static SortedMap<String, byte[]> packed(SortedMap<String, byte[]> loose) throws IOException {
    SortedMap<String, byte[]> result = new TreeMap<>();
    Map<String, SortedMap<String, byte[]>> archives = new TreeMap<>();
    loose.forEach((path, bytes) -> {
      String[] parts = path.split(AFTER_ARCHIVE, 2);
      (parts.length == 1 ? result : archives.computeIfAbsent(parts[0], name -> new TreeMap<>()))
          .put(parts[parts.length - 1], bytes);
    });
    for (Map.Entry<String, SortedMap<String, byte[]>> archive : archives.entrySet()) {
      ByteArrayOutputStream bytes = new ByteArrayOutputStream();
      try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
        for (Map.Entry<String, byte[]> entry : packed(archive.getValue()).entrySet()) {
          zip.putNextEntry(new ZipEntry(entry.getKey()));
          zip.write(entry.getValue());
        }
      }
      result.put(archive.getKey(), bytes.toByteArray());
    }
    return result;
  }
}
