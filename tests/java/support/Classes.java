import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/** Small class files. Each has a method {@code static void run()}, at line 7 of Made.kt. */
final class Classes {
  private Classes() {}

  static byte[] sound(String name) {
    return make(name, "java/lang/Object", null, Opcodes.RETURN);
  }

  static byte[] unverifiable(String name) {
    return make(name, "java/lang/Object", null, Opcodes.ARETURN);
  }

  static byte[] extending(String name, String superclass) {
    return make(name, superclass, null, Opcodes.RETURN);
  }

  static byte[] calling(String name, String callee) {
    return make(name, "java/lang/Object", callee, Opcodes.RETURN);
  }

  /** Legal, but its method {@code run} of Runnable throws if it is called. */
  static byte[] unfinished(String name) {
    ClassWriter writer = new ClassWriter(0);
    writer.visit(Opcodes.V1_8, Opcodes.ACC_PUBLIC, name, null, "java/lang/Object", new String[] {"java/lang/Runnable"});
    return writer.toByteArray();
  }

  static byte[] jar(byte[]... classes) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (JarOutputStream jar = new JarOutputStream(bytes)) {
      for (byte[] content : classes) {
        jar.putNextEntry(new JarEntry(new ClassReader(content).getClassName() + ".class"));
        jar.write(content);
      }
    }
    return bytes.toByteArray();
  }

  /** Adds lib:NAME:VERSION to a folder in Maven's layout. */
  static void publish(Folder repository, String name, int version, byte[]... classes) throws IOException {
    String stem = "lib/" + name + "/" + version + "/" + name + "-" + version;
    repository.write(stem + ".jar", jar(classes));
    repository.write(stem + ".pom", "<project><modelVersion>4.0.0</modelVersion><groupId>lib</groupId>",
        "<artifactId>" + name + "</artifactId><version>" + version + "</version></project>");
  }

  private static byte[] make(String name, String superclass, String callee, int lastOpcode) {
    ClassWriter writer = new ClassWriter(0);
    writer.visit(Opcodes.V1_8, Opcodes.ACC_PUBLIC, name, null, superclass, null);
    writer.visitSource("Made.kt", null);
    MethodVisitor method = writer.visitMethod(Opcodes.ACC_PUBLIC | Opcodes.ACC_STATIC, "run", "()V", null, null);
    Label start = new Label();
    method.visitLabel(start);
    method.visitLineNumber(7, start);
    if (callee != null) method.visitMethodInsn(Opcodes.INVOKESTATIC, callee, "run", "()V", false);
    method.visitInsn(lastOpcode);
    method.visitMaxs(0, 0);
    return writer.toByteArray();
  }
}
