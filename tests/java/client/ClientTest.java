import static classlint.Classlint.assertVerifies;
import static java.util.stream.Collectors.toList;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertNull;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;

import classlint.Checker;
import classlint.Classlint;
import classlint.ClasslintException;
import classlint.Finding;
import classlint.Phase;
import classlint.Result;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.junit.Test;

public final class ClientTest {
  @Test
  public void failureHasTheWholeDiagnostic() {
    assertVerifies(Classes.sound("p/A"));
    AssertionError error = assertThrows(AssertionError.class, () -> assertVerifies(Classes.unverifiable("p/A")));
    Text.assertHas(error.getMessage(), "error[", "(VerifyError)", "Made.kt:7", "areturn", "^^^");
  }

  @Test
  public void warningPassesAsItDoesForTheCommand() {
    Result result = Classlint.check(Classes.unfinished("p/A"));
    assertEquals("AbstractMethodError", result.verdict());
    assertEquals("warning", result.findings().get(0).severity());
    assertTrue(result.isOk());
    assertThrows(AssertionError.class, () -> assertVerifies(Classes.unfinished("p/A"), Classes.unverifiable("p/B")));
  }

  @Test
  public void findingsAreObjects() {
    String absent = "q/Gr\u00f6\u00dfe\"\\\u4e16";
    Result result = Classlint.check(Classes.calling("p/A", absent));
    assertEquals("NoClassDefFoundError", result.verdict());
    assertEquals(1, result.findings().size());
    Finding finding = result.findings().get(0);
    assertEquals("missing-class error NoClassDefFoundError p/A run()V 0 invokestatic Made.kt 7 RESOLVE",
        String.join(" ", finding.rule(), finding.severity(), finding.error(), finding.className(), finding.method(),
            "" + finding.offset(), finding.opcode(), finding.source(), "" + finding.line(), finding.phase().name()));
    Text.assertHas(finding.target(), absent);

    Finding malformed = Classlint.check(new byte[0]).findings().get(0);
    assertEquals("ClassFormatError", malformed.error());
    assertNull(malformed.method());
    assertEquals(-1, malformed.line());
  }

  @Test
  public void classesOfOneCallSeeEachOtherAndNoOthers() {
    assertVerifies(Classes.calling("p/A", "p/B"), Classes.calling("p/B", "p/A"), Classes.extending("p/C", "p/B"));
    assertEquals("NoClassDefFoundError", Classlint.check(Classes.calling("p/A", "p/B")).verdict());
    assertEquals("VerifyError", Classlint.check(Classes.sound("p/A"), Classes.unverifiable("p/B")).verdict());
  }

  @Test
  public void defaultsAreThoseOfThisJvm() {
    byte[] needsJunit = Classes.extending("p/A", "org/junit/Assert");
    assertVerifies(needsJunit);
    try (Checker bare = Classlint.builder().classPath().build()) {
      assertEquals("NoClassDefFoundError", bare.check(needsJunit).verdict());
    }
    boolean isJava8 = System.getProperty("java.specification.version").equals("1.8");
    assertEquals(!isJava8, Classlint.check(Classes.extending("p/A", "java/lang/LayerInstantiationException")).isOk());
  }

  @Test
  public void builderSetsReleaseAndPhase() {
    try (Checker checker = Classlint.builder().release(8).until(Phase.VERIFY).build()) {
      checker.assertVerifies(Classes.calling("p/A", "p/Absent"));
      assertEquals("NoClassDefFoundError",
          checker.check(Classes.extending("p/A", "java/lang/LayerInstantiationException")).verdict());
    }
  }

  @Test
  public void classPathMayBeLongAndAwkward() throws IOException {
    Folder folder = new Folder();
    // Linux refuses an argument of over 128 KiB.
    List<Path> path =
        IntStream.range(0, 700).mapToObj(i -> folder.resolve(String.format("%0200d", i))).collect(toList());
    for (Path element : path) Files.createDirectory(element);
    path.add(folder.write("a \"b\" \\n\n@\u00e9.jar", Classes.jar(Classes.sound("lib/Last"))));
    try (Checker checker = Classlint.builder().classPath(path.toArray(new Path[0])).build()) {
      checker.assertVerifies(Classes.calling("p/A", "lib/Last"));
    }
    assertThrows(ClasslintException.class, () -> Classlint.builder().classPath(folder.resolve("a:b")).build());
  }

  @Test
  public void eachThreadGetsItsOwnAnswers() throws Exception {
    List<Callable<Boolean>> calls = new ArrayList<>();
    for (int i = 0; i < 2000; i++) {
      String name = "p/C" + i;
      calls.add(i % 2 == 0
          ? () -> Classlint.check(Classes.sound(name)).isOk()
          : () -> Classlint.check(Classes.unverifiable(name)).findings().get(0).className().equals(name));
    }
    ExecutorService threads = Executors.newFixedThreadPool(8);
    try {
      for (Future<Boolean> isRight : threads.invokeAll(calls)) assertTrue(isRight.get());
    } finally {
      threads.shutdown();
    }
  }

  @Test
  public void whatIsNotCheckedDoesNotPass() throws IOException {
    assertThrows(IllegalArgumentException.class, () -> assertVerifies());
    assertThrows(NullPointerException.class, () -> assertVerifies(Classes.sound("p/A"), null));
    Text.assertHas(
        assertThrows(ClasslintException.class, () -> assertVerifies(new byte[(64 << 20) + 1])).getMessage(), "64 MiB");
    assertVerifies(Classes.sound("p/A"));

    Folder folder = new Folder();
    try (Checker checker = Classlint.builder().jdk(folder.resolve("absent")).build()) {
      Text.assertHas(
          assertThrows(ClasslintException.class, () -> checker.check(Classes.sound("p/A"))).getMessage(), "absent");
    }
  }

  @Test
  public void failureNamesADamagedJar() throws IOException {
    try (Checker checker = Classlint.builder().classPath(new Folder().write("damaged.jar", "<html>")).build()) {
      Text.assertHas(checker.check(Classes.calling("p/A", "lib/B")).text(), "missing-class", "damaged.jar");
    }
  }
}
