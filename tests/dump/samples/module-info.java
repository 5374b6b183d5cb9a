module sample {
  requires static transitive java.logging;

  exports sample to java.base, java.logging;

  opens sample;

  uses java.lang.Runnable;

  provides java.lang.Runnable with sample.Sample;
}
