package demo;

import java.nio.ByteBuffer;

/** Compiled by a newer JDK with a target of 8 and no release, this calls a method that Java 8 lacks. */
public final class Packet {
  private Packet() {}

  public static void finish(ByteBuffer buffer) {
    buffer.flip();
  }
}
