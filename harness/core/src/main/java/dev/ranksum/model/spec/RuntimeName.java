package dev.ranksum.model.spec;

/** The runtimes that need settings of their own. */
public final class RuntimeName {
  public static final String CONTAINER = "container";
  public static final String APPTAINER = "apptainer";

  private RuntimeName() {}
}
