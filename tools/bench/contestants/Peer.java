import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.lang.reflect.Array;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.util.CheckClassAdapter;

/**
 * Runs another verifier over the inputs on all cores: {@code Peer hotspot|classfile|asm INPUT...}. It uses no lambda
 * and no stream, whose first use would slow a short run.
 */
abstract class Peer implements Runnable {
  final ClassIndex index;
  private final String[] files;
  private final AtomicInteger next = new AtomicInteger();
  private final AtomicInteger accepted = new AtomicInteger();
  private final AtomicInteger rejected = new AtomicInteger();

  Peer(ClassIndex index) {
    this.index = index;
    files = index.files();
  }

  public static void main(String[] arguments) throws IOException, ReflectiveOperationException, InterruptedException {
    ClassIndex index = new ClassIndex(List.of(arguments).subList(1, arguments.length));
    Peer peer = switch (arguments[0]) {
      case "hotspot" -> new HotSpot(index);
      case "classfile" -> new ClassFileApi(index);
      case "asm" -> new Asm(index);
      default -> throw new IllegalArgumentException(arguments[0]);
    };
    Thread[] threads = new Thread[Math.min(Runtime.getRuntime().availableProcessors(), peer.files.length)];
    for (int i = 0; i < threads.length; i++) (threads[i] = new Thread(peer)).start();
    for (Thread thread : threads) thread.join();
    System.out.println(new StringBuilder("Checked ").append(peer.accepted.get() + peer.rejected.get())
        .append(" classes, accepted ").append(peer.accepted.get()));
  }

  abstract boolean accepts(String file) throws Throwable;

  @Override
  public void run() {
    // Threads that take neighbouring classes would wait for each other's jar.
    int run = Math.max(1, files.length / 100);
    for (int start; (start = next.getAndAdd(run)) < files.length; ) {
      for (int i = start; i < Math.min(start + run, files.length); i++) {
        try {
          (accepts(files[i]) ? accepted : rejected).incrementAndGet();
        } catch (Throwable fault) {
          rejected.incrementAndGet();
        }
      }
    }
  }

  private static final class HotSpot extends Peer {
    HotSpot(ClassIndex index) {
      super(index);
    }

    @Override
    boolean accepts(String file) throws Throwable {
      Class<?> type = index.load(file);
      if (type.getClassLoader() == index) Linking.link(type);
      return true;
    }
  }

  /** It goes by reflection, so that JDKs before 24 can compile it. The threads share one cache of the hierarchy. */
  private static final class ClassFileApi extends Peer implements Supplier<Map<Object, Object>> {
    private final Object context;
    private final Method verify;

    ClassFileApi(ClassIndex index) throws ReflectiveOperationException {
      super(index);
      Class<?> api = Class.forName("java.lang.classfile.ClassFile");
      Class<?> resolver = Class.forName("java.lang.classfile.ClassHierarchyResolver");
      Object parsing = resolver.getMethod("ofResourceParsing", ClassLoader.class).invoke(null, index);
      Object cached = resolver.getMethod("cached", Supplier.class).invoke(parsing, this);
      Object options = Array.newInstance(Class.forName("java.lang.classfile.ClassFile$Option"), 1);
      Class<?> option = Class.forName("java.lang.classfile.ClassFile$ClassHierarchyResolverOption");
      Array.set(options, 0, option.getMethod("of", resolver).invoke(null, cached));
      context = api.getMethod("of", options.getClass()).invoke(null, options);
      verify = api.getMethod("verify", byte[].class);
    }

    @Override
    public Map<Object, Object> get() {
      return new ConcurrentHashMap<>();
    }

    @Override
    boolean accepts(String file) throws ReflectiveOperationException {
      return ((List<?>) verify.invoke(context, index.read(file))).isEmpty();
    }
  }

  private static final class Asm extends Peer {
    Asm(ClassIndex index) {
      super(index);
    }

    @Override
    boolean accepts(String file) {
      StringWriter complaints = new StringWriter();
      CheckClassAdapter.verify(new ClassReader(index.read(file)), index, false, new PrintWriter(complaints));
      return complaints.getBuffer().length() == 0;
    }
  }
}
