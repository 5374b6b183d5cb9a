package classlint.launch;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What a build must know of a classlint.toml: which keys it sets, and which files it names. No table repeats an
 * option's key, so tables are not told apart. classlint itself reads the file, and reports its faults.
 */
public final class ConfigurationFile {
  private static final Pattern TOKEN = Pattern.compile(
      "#[^\\n]*|\"\"\"(?:\\r?\\n)?((?:[^\"\\\\]++|\\\\.|\"(?!\"\"(?!\")))*+)\"\"\"|\"((?:[^\"\\\\]++|\\\\.)*+)\""
          + "|'''(?:\\r?\\n)?(.*?)'''(?!')|'([^']*)'|([\\w-]+)",
      Pattern.DOTALL);
  private static final int LAST_ESCAPED_GROUP = 2;
  private static final int BARE_GROUP = 5;
  private static final Pattern EQUALS = Pattern.compile("[ \\t]*=");
  private static final Pattern ESCAPE =
      Pattern.compile("\\\\(?:(u\\p{XDigit}{4}|U00(?:0\\p{XDigit}|10)\\p{XDigit}{4})|\\s+|(.))");

  private final Path file;
  private final Map<String, List<String>> strings = new HashMap<>();

  private ConfigurationFile(Path file) {
    this.file = file;
  }

  /** The one that the user's options choose, from the working folder; else the nearest to the project's folder. */
  public static ConfigurationFile chosen(List<String> arguments, Path workingFolder, Path projectFolder) {
    for (int i = arguments.size() - 1; i >= 0; i--) {
      String argument = arguments.get(i);
      if (argument.equals("--no-config")) return new ConfigurationFile(null);
      if (argument.startsWith("--config=")) return read(workingFolder.resolve(argument.split("=", 2)[1]));
      if (i > 0 && arguments.get(i - 1).equals("--config")) return read(workingFolder.resolve(argument));
    }
    return nearest(projectFolder);
  }

  /** The one in this folder or the nearest above it. Where there is none, it has no file and no keys. */
  public static ConfigurationFile nearest(Path folder) {
    for (Path place = folder.toAbsolutePath(); place != null; place = place.getParent()) {
      Path file = place.resolve("classlint.toml");
      if (Files.exists(file)) return read(file);
    }
    return new ConfigurationFile(null);
  }

  public Optional<Path> file() {
    return Optional.ofNullable(file);
  }

  public boolean has(String key) {
    return strings.containsKey(key);
  }

  /** The files and folders that a key names. {@code lib/*} gives the folder. */
  public List<Path> paths(String key) {
    List<Path> paths = new ArrayList<>();
    for (String text : strings.getOrDefault(key, Collections.emptyList())) {
      Path path = file.resolveSibling(text);
      paths.add(path.endsWith("*") ? path.getParent() : path);
    }
    return paths;
  }

  private static ConfigurationFile read(Path file) {
    ConfigurationFile configuration = new ConfigurationFile(file);
    try {
      configuration.scan(new String(Files.readAllBytes(file), UTF_8));
    } catch (IOException failure) {
      throw new UncheckedIOException("Cannot read " + file, failure);
    }
    return configuration;
  }

  private void scan(String text) {
    List<String> values = new ArrayList<>();
    Matcher equals = EQUALS.matcher(text);
    for (Matcher token = TOKEN.matcher(text); token.find(); ) {
      for (int group = 1; group <= BARE_GROUP; group++) {
        if (token.group(group) == null) continue;
        String word = group <= LAST_ESCAPED_GROUP ? unescaped(token.group(group)) : token.group(group);
        if (equals.region(token.end(), text.length()).lookingAt()) {
          values = strings.computeIfAbsent(word, key -> new ArrayList<>());
        } else if (group != BARE_GROUP) {
          values.add(word);
        }
      }
    }
  }

  private static String unescaped(String text) {
    StringBuilder plain = new StringBuilder();
    int end = 0;
    for (Matcher escape = ESCAPE.matcher(text); escape.find(); end = escape.end()) {
      plain.append(text, end, escape.start());
      if (escape.group(1) != null) {
        plain.appendCodePoint(Integer.parseInt(escape.group(1).substring(1), 16));
      } else if (escape.group(2) != null) {
        int control = "btnfr".indexOf(escape.group(2));
        plain.append(control < 0 ? escape.group(2) : "\b\t\n\f\r".substring(control, control + 1));
      }
    }
    return plain.append(text, end, text.length()).toString();
  }
}
