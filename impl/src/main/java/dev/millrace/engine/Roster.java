package dev.millrace.engine;

import java.util.ArrayList;
import java.util.List;

/**
 * The workers, and the totals that outlast them. It is replaced as a whole, so it is read without a
 * lock, and a leaving worker's tasks are never counted twice or missed.
 */
public final class Roster {
  static final Roster EMPTY = new Roster(List.of(), 0, 0);

  private final List<Member> members;
  private final long completedByFormerMembers;
  private final int largestSize;

  /** A worker as other threads know it. */
  record Member(Thread thread, Activity activity) {}

  private Roster(List<Member> members, long completedByFormerMembers, int largestSize) {
    this.members = members;
    this.completedByFormerMembers = completedByFormerMembers;
    this.largestSize = largestSize;
  }

  /** Counts the workers. */
  public int size() {
    return members.size();
  }

  /** Returns the most workers there have been at once. */
  public int largestSize() {
    return largestSize;
  }

  /** Counts the workers that are running a task or its hooks. */
  public int active() {
    int active = 0;
    for (Member member : members) {
      active += member.activity.isRunningTask() ? 1 : 0;
    }
    return active;
  }

  /** Counts the tasks that have ended, in whatever way. */
  public long completed() {
    long completed = completedByFormerMembers;
    for (Member member : members) {
      completed += member.activity.completed();
    }
    return completed;
  }

  /** Counts the tasks that have ended or are running. */
  public long started() {
    long started = completedByFormerMembers;
    for (Member member : members) {
      started += member.activity.started();
    }
    return started;
  }

  Roster with(Thread thread, Activity activity) {
    List<Member> more = new ArrayList<>(members.size() + 1);
    more.addAll(members);
    more.add(new Member(thread, activity));
    return new Roster(more, completedByFormerMembers, Math.max(largestSize, more.size()));
  }

  Roster without(Activity activity) {
    List<Member> fewer = new ArrayList<>(members);
    fewer.removeIf(member -> member.activity == activity);
    return new Roster(fewer, completedByFormerMembers + activity.completed(), largestSize);
  }

  void nudgeWaiting() {
    members.forEach(member -> member.activity.nudge(member.thread));
  }

  void interruptAll() {
    members.forEach(member -> member.thread.interrupt());
  }
}
