import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;

import classlint.Checker;
import classlint.Classlint;
import classlint.ClasslintException;
import java.io.IOException;
import java.nio.file.Paths;
import java.time.Duration;
import org.junit.Before;
import org.junit.Test;

/** The program here is a script that notes its process id, and misbehaves on its first start only. */
public final class RecoveryTest {
  private static final byte[] SOUND = Classes.sound("p/A");

  private Folder folder;

  @Before
  public void makeFolder() throws IOException {
    folder = new Folder();
  }

  @Test
  public void oneProcessServesUntilItIsKilled() throws Exception {
    Checker checker = startingWith(":").build();
    for (int i = 0; i < 5; i++) checker.assertVerifies(SOUND);
    assertEquals(1, processes().length);
    assertTrue(signal("KILL", processes()[0]));
    checker.assertVerifies(SOUND);
    assertEquals(2, processes().length);
    checker.close();
    assertNoneIsLeft();
    assertThrows(IllegalStateException.class, () -> checker.check(SOUND));
  }

  @Test
  public void crashIsReported() throws Exception {
    assertFailsOnce(startingWith("echo last words >&2; kill -KILL $$"), SOUND, "killed by signal 9", "last words");
  }

  @Test
  public void silentExitIsNoSuccess() throws Exception {
    assertFailsOnce(startingWith("exit 0"), SOUND, "status 0");
  }

  @Test
  public void answerThatIsCutShortIsNoSuccess() throws Exception {
    assertFailsOnce(
        startingWith("head -c 1 >/dev/null; printf '{\"verdict\": \"OK\", \"findings\": ['; exit"), SOUND, "not JSON");
  }

  @Test
  public void problemIsNoSuccess() throws Exception {
    String answer = "{\"verdict\": null, \"findings\": [], \"problem\": \"too \\u0064eep\"}";
    assertFailsOnce(startingWith("head -c 1 >/dev/null; printf '%s\\n' '" + answer + "'; exit"), SOUND, "too deep");
  }

  @Test
  public void hangEndsEvenIfTheRequestFillsThePipe() throws Exception {
    assertFailsOnce(startingWith("exec sleep 600").timeout(Duration.ofSeconds(8)), new byte[1 << 20], "within 8000 ms");
  }

  @Test
  public void interruptionLeavesNoAnswerForTheNextCaller() throws Exception {
    try (Checker checker = startingWith("exec sleep 600").build()) {
      Thread caller = Thread.currentThread();
      new Thread(() -> {
        awaitStart(folder);
        caller.interrupt();
      }).start();
      assertThrows(ClasslintException.class, () -> checker.check(SOUND));
      assertTrue(Thread.interrupted());
      assertEquals("VerifyError", checker.check(Classes.unverifiable("p/A")).verdict());
    }
    assertNoneIsLeft();
  }

  @Test
  public void hangingProcessEndsWithTheJvm() throws Exception {
    startingWith("exec sleep 600");
    String java = Paths.get(System.getProperty("java.home"), "bin", "java").toString();
    assertEquals(0,
        new ProcessBuilder(java, "-cp", System.getProperty("java.class.path"),
            "-Dclasslint.executable=" + folder.resolve("program"), Leaver.class.getName(),
            folder.resolve("started").toString())
            .inheritIO()
            .start()
            .waitFor());
    assertNoneIsLeft();
  }

  /** Exits while a check hangs. */
  static final class Leaver {
    private Leaver() {}

    public static void main(String[] arguments) throws InterruptedException {
      Thread caller = new Thread(() -> Classlint.check(new byte[0]));
      caller.setUncaughtExceptionHandler((thread, stopped) -> {});
      caller.start();
      while (!Paths.get(arguments[0]).toFile().exists()) Thread.sleep(10);
      System.exit(0);
    }
  }

  private static void awaitStart(Folder folder) {
    while (!folder.resolve("started").toFile().exists()) Thread.yield();
  }

  private Classlint.Builder startingWith(String misbehaviour) throws IOException {
    return Classlint.builder().executable(folder.script("program", "cd \"$(dirname \"$0\")\"", "echo $$ >>processes",
        "if mkdir started 2>/dev/null; then " + misbehaviour + "; fi", "exec \"$CLASSLINT\" \"$@\""));
  }

  private void assertFailsOnce(Classlint.Builder builder, byte[] bytes, String... words) throws Exception {
    try (Checker checker = builder.build()) {
      Text.assertHas(assertThrows(ClasslintException.class, () -> checker.assertVerifies(bytes)).getMessage(), words);
      checker.assertVerifies(SOUND);
    }
    assertNoneIsLeft();
  }

  private String[] processes() throws IOException {
    return folder.read("processes").split("\n");
  }

  private void assertNoneIsLeft() throws Exception {
    for (String process : processes()) assertFalse(process, signal("0", process));
  }

  private static boolean signal(String name, String process) throws Exception {
    return new ProcessBuilder("sh", "-c", "kill -" + name + " " + process).start().waitFor() == 0;
  }
}
