package classlint.launch;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;

/** What the compiler's settings say of the JVM that will run the code. */
public final class CompilerSettings {
  private static final int OLDEST_RELEASE = 8;

  private CompilerSettings() {}

  /**
   * Gives classlint's options, each as {@code --name} or {@code --name=value}.
   *
   * @param target the compiler's release or target, such as 17 or 1.8; or null
   */
  public static List<String> toOptions(String target, List<String> compilerArguments) {
    List<String> options = new ArrayList<>();
    for (Iterator<String> rest = compilerArguments.iterator(); rest.hasNext(); ) {
      String[] parts = rest.next().trim().split("=", 2);
      if (parts[0].equals("--enable-preview")) options.add(parts[0]);
      if (!parts[0].matches("--release|--add-exports|--add-modules") || (parts.length == 1 && !rest.hasNext()))
        continue;
      String value = parts.length == 2 ? parts[1] : rest.next().trim();
      if (parts[0].equals("--release")) {
        target = value;
      } else if (parts[0].equals("--add-exports")) {
        // The project is checked on the class path, whatever module it is compiled as.
        options.add("--add-exports=" + value.split("=")[0] + "=ALL-UNNAMED");
      } else {
        // Only incubator modules are hidden from the class path; the others may be dependencies.
        for (String module : value.split(",")) {
          if (module.startsWith("jdk.incubator.")) options.add("--add-modules=" + module);
        }
      }
    }
    if (target != null) options.add("--release=" + release(target));
    return options;
  }

  /** Code for Java 7 or older is checked for the oldest release that classlint knows. */
  private static String release(String target) {
    String number = target.trim().replaceFirst("^1\\.", "");
    return number.matches("\\d") && Integer.parseInt(number) < OLDEST_RELEASE ? "" + OLDEST_RELEASE : number;
  }
}
