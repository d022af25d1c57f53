# The first two rules expect the scrape job to be called gridwright.
groups:
  - name: gridwright
    rules:
      - alert: GridwrightUnavailable
        expr: absent(up{job="gridwright"} == 1)
        for: 2m
        labels: { severity: critical }
        annotations:
          summary: No replica answers.

      - alert: GridwrightReplicaDown
        expr: up{job="gridwright"} == 0 and on (job) up == 1
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: "{{ $labels.instance }} does not answer. Check whether it ran out of memory."

      # A route's first 500 creates its series at 1, which increase() cannot see. The second half does.
      - alert: GridwrightInternalErrors
        expr: |
          count by (job, route) (
            increase(gridwright_http_requests_total{code="500"}[10m]) > 0
            or
            (gridwright_http_requests_total{code="500"} > 0 unless gridwright_http_requests_total{code="500"} offset 10m)
          )
        labels: { severity: warning }
        annotations:
          summary: "{{ $labels.route }} answered 500, which is a bug. The log has the cause."

      - alert: GridwrightRefusingWork
        expr: |
          sum by (job, reason) (rate(gridwright_rejected_total{reason!="shutdown"}[5m]))
          / on (job) group_left
          sum by (job) (rate(gridwright_http_requests_total{route=~"/v1/.+"}[5m]))
          > 0.05
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: "{{ $value | humanizePercentage }} of requests get 503 ({{ $labels.reason }}). Add replicas."

      - alert: GridwrightLongJobsWait
        expr: histogram_quantile(0.95, sum by (job, le) (rate(gridwright_pool_wait_seconds_bucket{lane="long"}[5m]))) > 5
        for: 15m
        labels: { severity: warning }
        annotations:
          summary: One long job in twenty waits more than 5 s for a worker. Add replicas.

      - alert: GridwrightQuickJobsWait
        expr: histogram_quantile(0.95, sum by (job, le) (rate(gridwright_pool_wait_seconds_bucket{lane="quick"}[5m]))) > 0.1
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: One quick job in twenty waits more than 100 ms. Check that --workers does not exceed the CPUs.
