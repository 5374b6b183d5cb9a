package classlint.launch;

/** How a check of a project ended. */
public final class Outcome {
  private final int status;
  private final String output;

  Outcome(int status, String output) {
    this.status = status;
    this.output = output.replaceFirst("\n$", "");
  }

  public boolean passed() {
    return status == 0;
  }

  /** Whether it failed for its findings, and not because the job could not be done in full. */
  public boolean foundFaults() {
    return status == 1;
  }

  /** Whether there is more than the summary line. */
  public boolean isWorthReading() {
    return output.contains("\n");
  }

  public String output() {
    return output;
  }

  public String failure() {
    return foundFaults()
        ? "classlint found faults."
        : "classlint could not check everything: it " + Command.describeExit(status) + ".";
  }
}
