package other;

import samples.Tables;

abstract class Bottom extends Tables.Middle implements Tables.General, Tables.Special, Runnable {
  void closed() {}

  @Override
  public void reopened() {}

  @Override
  public void run() {}

  private void hidden() {}
}
