package dev.millrace.task;

import dev.millrace.policy.DropReason;

/** A job that a rejection policy has given to another executor. */
record HandedOverTask(Job job) implements Runnable, JobHolder {
  @Override
  public void run() {
    job.decorated().run();
  }

  @Override
  public void drop(DropReason reason) {
    job.drop(reason);
  }
}
