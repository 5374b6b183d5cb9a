package classlint;

import static java.nio.charset.StandardCharsets.UTF_8;

import classlint.launch.Command;
import java.io.BufferedReader;
import java.io.DataOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** One running {@code classlint stream --groups}. It serves one caller at a time. */
final class StreamProcess {
  private static final Set<StreamProcess> RUNNING = ConcurrentHashMap.newKeySet();
  private static boolean isJvmEnding;

  static {
    // An idle process ends with its standard input, but one that hangs would outlive the JVM.
    Runtime.getRuntime().addShutdownHook(new Thread(StreamProcess::stopAll, "classlint-stop"));
  }

  private final Path argumentFile;
  private final Path errorFile;
  private final Process process;
  private final DataOutputStream requests;
  private final BufferedReader answers;
  // A thread that is blocked on a pipe can neither time out nor be interrupted, so the caller's is never the one.
  private final ExecutorService pipeThread = Executors.newSingleThreadExecutor(work -> {
    Thread thread = new Thread(work, "classlint-pipe");
    thread.setDaemon(true);
    return thread;
  });

  private String complaints;

  private StreamProcess(Command command) throws IOException {
    argumentFile = Files.createTempFile("classlint", ".arguments");
    errorFile = Files.createTempFile("classlint", ".errors");
    try {
      process = command.prepare(argumentFile).redirectError(errorFile.toFile()).start();
    } catch (IOException failure) {
      deleteFiles();
      throw failure;
    }
    requests = new DataOutputStream(process.getOutputStream());
    answers = new BufferedReader(new InputStreamReader(process.getInputStream(), UTF_8));
  }

  static synchronized StreamProcess start(Command command) {
    if (isJvmEnding) throw new ClasslintException("Cannot start classlint while the JVM is ending.");
    try {
      StreamProcess started = new StreamProcess(command);
      RUNNING.add(started);
      return started;
    } catch (IOException failure) {
      throw new ClasslintException("Cannot start classlint: " + failure.getMessage(), failure);
    }
  }

  /** After any exception the process is out of step, and must be stopped. */
  Map<?, ?> ask(byte[][] classes, Duration timeout) throws IOException, TimeoutException, InterruptedException {
    try {
      String answer = pipeThread.submit(() -> exchange(classes)).get(timeout.toMillis(), TimeUnit.MILLISECONDS);
      if (complaints == null) complaints = errorOutput();
      return Json.parseObject(answer);
    } catch (ExecutionException failure) {
      throw new IOException(describeEnd(), failure.getCause());
    }
  }

  /** What it had said by its first answer, such as that a jar is damaged. */
  String complaints() {
    return complaints;
  }

  void stop() {
    RUNNING.remove(this);
    pipeThread.shutdown();
    try {
      process.destroyForcibly().waitFor(5, TimeUnit.SECONDS);
    } catch (InterruptedException interruption) {
      Thread.currentThread().interrupt();
    }
    deleteFiles();
  }

  private static synchronized void stopAll() {
    isJvmEnding = true;
    RUNNING.forEach(StreamProcess::stop);
  }

  private String exchange(byte[][] classes) throws IOException {
    requests.writeInt(classes.length);
    for (byte[] bytes : classes) {
      requests.writeInt(bytes.length);
      requests.write(bytes);
    }
    requests.flush();
    String answer = answers.readLine();
    if (answer == null) throw new EOFException();
    return answer;
  }

  private String describeEnd() throws IOException, InterruptedException {
    String end = process.waitFor(5, TimeUnit.SECONDS) ? Command.describeExit(process.exitValue()) : "closed its pipe";
    return ("it " + end + ".\n" + errorOutput()).trim();
  }

  private String errorOutput() throws IOException {
    return new String(Files.readAllBytes(errorFile), UTF_8);
  }

  private void deleteFiles() {
    argumentFile.toFile().delete();
    errorFile.toFile().delete();
  }
}
