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

  static {
    // An idle process ends with its standard input, but one that hangs would outlive the JVM.
    try {
      Runtime.getRuntime().addShutdownHook(new Thread(() -> RUNNING.forEach(StreamProcess::stop), "classlint-stop"));
    } catch (IllegalStateException shuttingDown) {
      // The first check comes from another hook, and its process ends with its standard input.
    }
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

  static StreamProcess start(Command command) {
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
      return Json.parseObject(pipeThread.submit(() -> exchange(classes)).get(timeout.toMillis(), TimeUnit.MILLISECONDS));
    } catch (ExecutionException failure) {
      throw new IOException(describeEnd(), failure.getCause());
    }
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
    String end = process.waitFor(1, TimeUnit.SECONDS) ? Command.describeExit(process.exitValue()) : "closed its pipe";
    return ("it " + end + ".\n" + new String(Files.readAllBytes(errorFile), UTF_8)).trim();
  }

  private void deleteFiles() {
    argumentFile.toFile().delete();
    errorFile.toFile().delete();
  }
}
