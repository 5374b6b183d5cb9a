package classlint;

import java.util.Locale;
import java.util.Map;

/** One finding. What does not apply to it is null, or -1 for a number. */
public final class Finding {
  private final Map<?, ?> fields;

  Finding(Map<?, ?> fields) {
    this.fields = fields;
  }

  /** Such as {@code operand-type}. */
  public String rule() {
    return text("rule");
  }

  /** {@code error}, {@code warning} or {@code note}. */
  public String severity() {
    return text("severity");
  }

  public Phase phase() {
    return Phase.valueOf(text("phase").toUpperCase(Locale.ROOT));
  }

  public String message() {
    return text("message");
  }

  /** What the JVM throws, such as {@code VerifyError}. */
  public String error() {
    return text("error");
  }

  /** As {@code p/C}. */
  public String className() {
    return text("class");
  }

  /** As {@code name(descriptor)}. */
  public String method() {
    return text("method");
  }

  /** The instruction's offset in the method's code. */
  public int offset() {
    return number("offset");
  }

  public String opcode() {
    return text("opcode");
  }

  public String source() {
    return text("source");
  }

  public int line() {
    return number("line");
  }

  /** What the instruction refers to: {@code p/D} or {@code p/D.name:descriptor}. */
  public String target() {
    return text("target");
  }

  /** A suggested repair. */
  public String help() {
    return text("help");
  }

  @Override
  public String toString() {
    return severity() + "[" + rule() + "]: " + message();
  }

  private String text(String key) {
    return (String) fields.get(key);
  }

  private int number(String key) {
    return fields.get(key) == null ? -1 : ((Number) fields.get(key)).intValue();
  }
}
