package classlint;

/** The phases of a check, in their order. */
public enum Phase {
  /** Each class file by itself. */
  FORMAT,
  /** Names and supertypes. */
  LOAD,
  /** Each method's code. It ends where the JVM's linking ends. */
  VERIFY,
  /** The classes, fields, methods and call sites that instructions use. */
  RESOLVE,
  /** What the JVM lets through. */
  LINT
}
