import static classlint.Classlint.assertVerifies;
import static org.junit.Assert.assertEquals;

import classlint.Checker;
import classlint.Classlint;
import classlint.Phase;
import classlint.Result;
import org.junit.Test;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/** How the author of a generator uses classlint. */
public final class GeneratorTest {
  /** Generates a method that returns an int with the given instruction. */
  private static ClassWriter generate(int returnOpcode) {
    ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
    writer.visit(Opcodes.V1_8, Opcodes.ACC_PUBLIC, "demo/Answer", null, "java/lang/Object", null);
    MethodVisitor method = writer.visitMethod(Opcodes.ACC_PUBLIC | Opcodes.ACC_STATIC, "get", "()I", null, null);
    method.visitIntInsn(Opcodes.BIPUSH, 42);
    method.visitInsn(returnOpcode);
    method.visitMaxs(0, 0);
    return writer;
  }

  @Test
  public void generatedCodeVerifies() {
    ClassWriter writer = generate(Opcodes.IRETURN);
    assertVerifies(writer.toByteArray());
  }

  @Test
  public void wrongReturnIsFound() {
    ClassWriter writer = generate(Opcodes.ARETURN);
    try (Checker java8 = Classlint.builder().release(8).until(Phase.VERIFY).build()) {
      Result result = java8.check(writer.toByteArray());
      assertEquals("VerifyError", result.verdict());
      assertEquals("areturn", result.findings().get(0).opcode());
    }
  }
}
