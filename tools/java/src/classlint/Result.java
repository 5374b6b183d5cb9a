package classlint;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** What classlint says of a group of classes. */
public final class Result {
  private final String verdict;
  private final List<Finding> findings;
  private final String text;

  private Result(String verdict, List<Finding> findings, String text) {
    this.verdict = verdict;
    this.findings = Collections.unmodifiableList(findings);
    this.text = text;
  }

  /** Reads a line of {@code classlint stream}. Complaints about the class path may explain a failure. */
  static Result of(Map<?, ?> answer, String complaints) {
    String verdict = (String) answer.get("verdict");
    String text = Objects.toString(answer.get("text"), "");
    if (verdict == null || answer.get("problem") != null) {
      throw new ClasslintException(
          ("classlint could not check the classes in full: " + answer.get("problem") + "\n" + text).trim());
    }
    List<Finding> findings = new ArrayList<>();
    for (Object finding : (List<?>) answer.get("findings")) findings.add(new Finding((Map<?, ?>) finding));
    return new Result(verdict, findings, verdict.equals("OK") ? text : text + complaints);
  }

  /** {@code OK}, or what the JVM throws for the first class that fails, such as {@code VerifyError}. */
  public String verdict() {
    return verdict;
  }

  /**
   * Whether the classes link and no finding is an error. A warning can have a verdict too: javac itself writes
   * bridges to abstract methods, which would throw if anything could call them.
   */
  public boolean isOk() {
    if (findings.stream().anyMatch(finding -> finding.severity().equals("error"))) return false;
    return verdict.equals("OK")
        || findings.stream().anyMatch(finding -> verdict.equals(finding.error()) && finding.phase() == Phase.RESOLVE);
  }

  public List<Finding> findings() {
    return findings;
  }

  /** The diagnostics, as the command prints them. */
  public String text() {
    return text;
  }

  @Override
  public String toString() {
    return text.isEmpty() ? verdict : verdict + "\n" + text;
  }
}
