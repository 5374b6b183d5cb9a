import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** Class files that no real jar has in such numbers. */
final class Generated {
  private static final int MAJOR_VERSION = 7;

  private Generated() {}

  static String nameOf(int number) {
    return "made/p" + number / 100 + "/Class" + number;
  }

  /** A class whose one method calls the method of {@code Thread} that has this name. */
  static byte[] calling(int number, String callee) {
    ClassWriter writer = new ClassWriter(0);
    writer.visit(Opcodes.V1_8, Opcodes.ACC_PUBLIC, nameOf(number), null, "java/lang/Object", null);
    writer.visitSource("Class" + number + ".java", null);
    MethodVisitor method =
        writer.visitMethod(Opcodes.ACC_PUBLIC | Opcodes.ACC_STATIC, "run" + number, "()V", null, null);
    method.visitMethodInsn(Opcodes.INVOKESTATIC, "java/lang/Thread", callee, "()V", false);
    method.visitInsn(Opcodes.RETURN);
    method.visitMaxs(0, 0);
    return writer.toByteArray();
  }

  /** The same class for Java 5, whose types must be inferred, unless it uses what came later. */
  static byte[] aged(byte[] bytes) {
    if (bytes[MAJOR_VERSION] <= Opcodes.V1_5 || bytes[MAJOR_VERSION] > Opcodes.V1_8) return bytes;
    ClassNode type = new ClassNode();
    new ClassReader(bytes).accept(type, ClassReader.SKIP_DEBUG | ClassReader.SKIP_FRAMES);
    if ((type.access & Opcodes.ACC_INTERFACE) != 0) return bytes;
    for (MethodNode method : type.methods) {
      for (AbstractInsnNode instruction : method.instructions) if (needsJava7(instruction)) return bytes;
    }
    byte[] old = bytes.clone();
    old[MAJOR_VERSION] = Opcodes.V1_5;
    return old;
  }

  private static boolean needsJava7(AbstractInsnNode instruction) {
    return instruction instanceof InvokeDynamicInsnNode
        || (instruction instanceof MethodInsnNode call && call.itf && call.getOpcode() != Opcodes.INVOKEINTERFACE);
  }
}
