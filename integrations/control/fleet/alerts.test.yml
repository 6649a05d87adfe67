# Run with: promtool test rules alerts.test.yml
# Of these pools, each rule must pick out just those that have its trouble.
rule_files: [alerts.yml]
tests:
  - interval: 1m
    input_series:
      - {series: 'executor_completed_tasks_total{name="healthy",instance="web-3"}', values: '0+600x20'}
      - {series: 'executor_failed_tasks_total{name="healthy",instance="web-3"}', values: '0+6x20'}
      - {series: 'executor_rejected_tasks_total{name="healthy",instance="web-3"}', values: '3+0x20'}
      - {series: 'executor_expired_tasks_total{name="healthy",instance="web-3"}', values: '3+0x20'}
      - {series: 'executor_queued_tasks{name="healthy",instance="web-3"}', values: '50+0x20'}
      - {series: 'executor_queue_capacity_tasks{name="healthy",instance="web-3"}', values: '100+0x20'}
      - {series: 'executor_wait_oldest_seconds{name="healthy",instance="web-3"}', values: '1+0x20'}
      - {series: 'executor_run_longest_seconds{name="healthy",instance="web-3"}', values: '2+0x20'}
      - {series: 'executor_completed_tasks_total{name="idle-hand-off",instance="web-3"}', values: '600+0x20'}
      - {series: 'executor_failed_tasks_total{name="idle-hand-off",instance="web-3"}', values: '6+0x20'}
      - {series: 'executor_rejected_tasks_total{name="idle-hand-off",instance="web-3"}', values: '3+0x20'}
      - {series: 'executor_expired_tasks_total{name="idle-hand-off",instance="web-3"}', values: '3+0x20'}
      - {series: 'executor_queued_tasks{name="idle-hand-off",instance="web-3"}', values: '1+0x20'}
      - {series: 'executor_queue_capacity_tasks{name="idle-hand-off",instance="web-3"}', values: '0+0x20'}
      - {series: 'executor_wait_oldest_seconds{name="idle-hand-off",instance="web-3"}', values: '0+0x20'}
      - {series: 'executor_run_longest_seconds{name="idle-hand-off",instance="web-3"}', values: '0+0x20'}
      - {series: 'executor_completed_tasks_total{name="overloaded",instance="web-3"}', values: '0+600x20'}
      - {series: 'executor_failed_tasks_total{name="overloaded",instance="web-3"}', values: '0+60x20'}
      - {series: 'executor_rejected_tasks_total{name="overloaded",instance="web-3"}', values: '0+9x20'}
      - {series: 'executor_expired_tasks_total{name="overloaded",instance="web-3"}', values: '0+9x20'}
      - {series: 'executor_queued_tasks{name="overloaded",instance="web-3"}', values: '90+0x20'}
      - {series: 'executor_queue_capacity_tasks{name="overloaded",instance="web-3"}', values: '100+0x20'}
      - {series: 'executor_wait_oldest_seconds{name="overloaded",instance="web-3"}', values: '20+0x20'}
      - {series: 'executor_run_longest_seconds{name="overloaded",instance="web-3"}', values: '2+0x20'}
      - {series: 'executor_completed_tasks_total{name="hung",instance="web-3"}', values: '600+0x20'}
      - {series: 'executor_failed_tasks_total{name="hung",instance="web-3"}', values: '6+0x20'}
      - {series: 'executor_rejected_tasks_total{name="hung",instance="web-3"}', values: '3+0x20'}
      - {series: 'executor_expired_tasks_total{name="hung",instance="web-3"}', values: '3+0x20'}
      - {series: 'executor_queued_tasks{name="hung",instance="web-3"}', values: '50+0x20'}
      - {series: 'executor_queue_capacity_tasks{name="hung",instance="web-3"}', values: '100+0x20'}
      - {series: 'executor_wait_oldest_seconds{name="hung",instance="web-3"}', values: '0+60x20'}
      - {series: 'executor_run_longest_seconds{name="hung",instance="web-3"}', values: '0+60x20'}
      - {series: 'executor_queued_tasks{name="unbounded",instance="web-3"}', values: '9000+0x20'}
      - {series: 'executor_queue_capacity_tasks{name="unbounded",instance="web-3"}', values: '2147483647+0x20'}
      - {series: 'executor_wait_oldest_seconds{name="unbounded",instance="web-3"}', values: '5+0x20'}
      - {series: 'executor_queued_tasks{name="timers",instance="web-3"}', values: '9000+0x20'}
      - {series: 'executor_queue_capacity_tasks{name="timers",instance="web-3"}', values: '2147483647+0x20'}
      - {series: 'executor_wait_oldest_seconds{name="timers",instance="web-3"}', values: '0+0x20'}
    alert_rule_test:
      - alertname: PoolStuck
        eval_time: 15m
        exp_alerts:
          - exp_labels: {name: hung, instance: web-3, severity: critical}
            exp_annotations: {summary: 'Pool hung on web-3 ends no task, though tasks wait'}
      - alertname: PoolRejecting
        eval_time: 15m
        exp_alerts:
          - exp_labels: {name: overloaded, instance: web-3, severity: warning}
            exp_annotations: {summary: 'Pool overloaded on web-3 rejects tasks'}
      - alertname: PoolExpiring
        eval_time: 15m
        exp_alerts:
          - exp_labels: {name: overloaded, instance: web-3, severity: warning}
            exp_annotations: {summary: 'Pool overloaded on web-3 drops tasks that have waited too long'}
      - alertname: PoolQueueFilling
        eval_time: 15m
        exp_alerts:
          - exp_labels: {name: overloaded, instance: web-3, severity: warning}
            exp_annotations: {summary: 'Pool overloaded on web-3 has a queue that is over 80% full'}
      - alertname: PoolQueueLong
        eval_time: 15m
        exp_alerts:
          - exp_labels: {name: unbounded, instance: web-3, severity: warning}
            exp_annotations: {summary: 'Pool unbounded on web-3 has no bound, and over 8,000 tasks wait'}
      - alertname: PoolWaitsLong
        eval_time: 15m
        exp_alerts:
          - exp_labels: {name: hung, instance: web-3, severity: warning}
            exp_annotations: {summary: 'Pool hung on web-3 has a task that has waited over 10 seconds'}
          - exp_labels: {name: overloaded, instance: web-3, severity: warning}
            exp_annotations: {summary: 'Pool overloaded on web-3 has a task that has waited over 10 seconds'}
      - alertname: PoolTaskHangs
        eval_time: 15m
        exp_alerts:
          - exp_labels: {name: hung, instance: web-3, severity: warning}
            exp_annotations: {summary: 'Pool hung on web-3 has a task that has run over 5 minutes'}
      - alertname: PoolTasksFailing
        eval_time: 15m
        exp_alerts:
          - exp_labels: {name: overloaded, instance: web-3, severity: warning}
            exp_annotations: {summary: 'Pool overloaded on web-3 has tasks of which over 5% throw'}
