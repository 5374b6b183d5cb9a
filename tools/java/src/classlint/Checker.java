package classlint;

import classlint.launch.Command;
import java.io.IOException;
import java.time.Duration;
import java.util.Deque;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeoutException;

/**
 * Checks classes against one class path. It is thread-safe. It starts a process for each caller that finds the others
 * busy, up to one for each core, and keeps them until it is closed or the JVM ends.
 */
public final class Checker implements AutoCloseable {
  private final Command command;
  private final Duration timeout;
  private final Semaphore slots = new Semaphore(Runtime.getRuntime().availableProcessors());
  private final Deque<StreamProcess> idle = new ConcurrentLinkedDeque<>();
  private volatile boolean closed;

  Checker(Command command, Duration timeout) {
    this.command = command;
    this.timeout = timeout;
  }

  /**
   * Checks class files that are defined together in a fresh loader.
   *
   * @throws AssertionError with the diagnostics, unless the result {@linkplain Result#isOk is OK}
   * @throws ClasslintException if they could not be checked
   */
  public void assertVerifies(byte[]... classes) {
    Result result = check(classes);
    if (!result.isOk()) throw new AssertionError(result.toString());
  }

  /**
   * Checks class files that are defined together in a fresh loader.
   *
   * @throws ClasslintException if they could not be checked
   */
  public Result check(byte[]... classes) {
    if (classes.length == 0) throw new IllegalArgumentException("There is no class to check.");
    for (byte[] bytes : classes) Objects.requireNonNull(bytes, "A class is null.");
    try {
      slots.acquire();
      try {
        return askWithRetry(classes);
      } finally {
        slots.release();
      }
    } catch (IOException failure) {
      throw new ClasslintException("classlint gave no verdict: " + failure.getMessage(), failure);
    } catch (TimeoutException late) {
      throw new ClasslintException("classlint gave no verdict within " + timeout.toMillis() + " ms.", late);
    } catch (InterruptedException interruption) {
      Thread.currentThread().interrupt();
      throw new ClasslintException("Interrupted while waiting for classlint.", interruption);
    }
  }

  /** Ends the processes. One that is at work ends when it has answered. */
  @Override
  public void close() {
    closed = true;
    for (StreamProcess process; (process = idle.poll()) != null; ) process.stop();
  }

  private Result askWithRetry(byte[][] classes) throws IOException, TimeoutException, InterruptedException {
    if (closed) throw new IllegalStateException("The checker is closed.");
    StreamProcess used = idle.poll();
    if (used != null) {
      try {
        return ask(used, classes);
      } catch (IOException died) {
        // It may have been killed while idle. If these classes killed it, a new one fails too, and says why.
      }
    }
    return ask(StreamProcess.start(command), classes);
  }

  private Result ask(StreamProcess process, byte[][] classes)
      throws IOException, TimeoutException, InterruptedException {
    Map<?, ?> answer = null;
    try {
      answer = process.ask(classes, timeout);
      return Result.of(answer, process.complaints());
    } finally {
      if (answer == null) process.stop();
      else idle.push(process);
      if (closed) close();
    }
  }
}
