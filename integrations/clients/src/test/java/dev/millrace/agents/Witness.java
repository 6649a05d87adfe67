package dev.millrace.agents;

import static java.util.concurrent.TimeUnit.SECONDS;

import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;

/** A task that records who each run was for. Agents treat a class and a lambda differently. */
class Witness implements Runnable {
  private final BlockingQueue<String> users = new LinkedBlockingQueue<>();

  @Override
  public void run() {
    users.add(Request.user());
  }

  Runnable asLambda() {
    return () -> run();
  }

  String next() throws InterruptedException {
    String user = users.poll(30, SECONDS);
    return user == null ? "did not run" : user;
  }
}
