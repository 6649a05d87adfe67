# Prometheus alert rules for pools with ExecutorServiceMetrics and MillraceMetrics.
# The rules on waits and runs need timing(). Adjust the thresholds to your service.
groups:
  - name: millrace
    rules:
      - alert: PoolStuck
        expr: rate(executor_completed_tasks_total[2m]) == 0 and executor_wait_oldest_seconds > 60
        for: 1m
        labels: {severity: critical}
        annotations:
          summary: 'Pool {{ $labels.name }} on {{ $labels.instance }} ends no task, though tasks wait'
      - alert: PoolRejecting
        expr: rate(executor_rejected_tasks_total[2m]) > 0
        for: 2m
        labels: {severity: warning}
        annotations:
          summary: 'Pool {{ $labels.name }} on {{ $labels.instance }} rejects tasks'
      - alert: PoolExpiring
        expr: rate(executor_expired_tasks_total[2m]) > 0
        for: 2m
        labels: {severity: warning}
        annotations:
          summary: 'Pool {{ $labels.name }} on {{ $labels.instance }} drops tasks that have waited too long'
      - alert: PoolQueueFilling
        expr: executor_queued_tasks / executor_queue_capacity_tasks > 0.8 and executor_queue_capacity_tasks > 0
        for: 2m
        labels: {severity: warning}
        annotations:
          summary: 'Pool {{ $labels.name }} on {{ $labels.instance }} has a queue that is over 80% full'
      - alert: PoolQueueLong
        # The wait tells a backlog from a scheduler's pending timers.
        expr: executor_queued_tasks > 8000 and executor_queue_capacity_tasks == 2147483647 and executor_wait_oldest_seconds > 1
        for: 2m
        labels: {severity: warning}
        annotations:
          summary: 'Pool {{ $labels.name }} on {{ $labels.instance }} has no bound, and over 8,000 tasks wait'
      - alert: PoolWaitsLong
        expr: executor_wait_oldest_seconds > 10
        for: 2m
        labels: {severity: warning}
        annotations:
          summary: 'Pool {{ $labels.name }} on {{ $labels.instance }} has a task that has waited over 10 seconds'
      - alert: PoolTaskHangs
        expr: executor_run_longest_seconds > 300
        for: 1m
        labels: {severity: warning}
        annotations:
          summary: 'Pool {{ $labels.name }} on {{ $labels.instance }} has a task that has run over 5 minutes'
      - alert: PoolTasksFailing
        expr: rate(executor_failed_tasks_total[5m]) / rate(executor_completed_tasks_total[5m]) > 0.05
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: 'Pool {{ $labels.name }} on {{ $labels.instance }} has tasks of which over 5% throw'
