package classlint.gradle;

import classlint.launch.Executable;
import java.io.File;
import java.util.ArrayList;
import java.util.List;
import org.gradle.api.file.DirectoryProperty;
import org.gradle.api.provider.Property;
import org.gradle.api.provider.ValueSource;
import org.gradle.api.provider.ValueSourceParameters;

/**
 * The program's file, or none if it is absent, which is for the task's action to say. As a value source, it keeps
 * PATH out of the configuration cache's inputs.
 */
public abstract class ProgramLocation implements ValueSource<List<File>, ProgramLocation.Parameters> {
  /** The task's setting, and the folder that it is relative to. */
  public interface Parameters extends ValueSourceParameters {
    Property<String> getExecutable();

    DirectoryProperty getRootFolder();
  }

  public ProgramLocation() {}

  @Override
  public List<File> obtain() {
    List<File> files = new ArrayList<>();
    executable(getParameters().getExecutable(), getParameters().getRootFolder()).find()
        .ifPresent(file -> files.add(file.toFile()));
    return files;
  }

  static Executable executable(Property<String> setting, DirectoryProperty root) {
    return new Executable(setting.getOrNull(), System.getenv(), root.get().getAsFile().toPath());
  }
}
