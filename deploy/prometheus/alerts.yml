groups:
  - name: lyceum
    rules:
      - alert: LyceumDown
        expr: up{job=~"lyceum.*"} == 0
        for: 1m
        labels: { severity: critical }
        annotations:
          summary: "{{ $labels.instance }} does not answer"

      - alert: LyceumStoreDown
        expr: lyceum_store_up == 0
        for: 1m
        labels: { severity: critical }
        annotations:
          summary: "{{ $labels.instance }} cannot reach its database"

      - alert: LyceumDiskFull
        expr: lyceum_disk_free_bytes < 500e6
        for: 2m
        labels: { severity: critical }
        annotations:
          summary: The disk of the store is nearly full, and new work will be refused

      - alert: LyceumStorageNearlyUsed
        expr: max(lyceum_stored_bytes / lyceum_storage_limit_bytes) > 0.85
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: Jobs and models take most of --storage-limit; raise it, or set a retention

      - alert: LyceumFaults
        expr: sum(rate(lyceum_errors_total{code="INTERNAL"}[10m])) > 0
        labels: { severity: warning }
        annotations:
          summary: Calls fail through the server's own fault; its log has the cause

      - alert: LyceumWorkersDying
        expr: sum(increase(lyceum_job_retries_total[15m])) > 5
        labels: { severity: warning }
        annotations:
          summary: Workers keep dying; the machine may be short of memory

      - alert: LyceumJobsStalled
        expr: max(lyceum_unfinished_jobs) > 0 and sum(lyceum_busy_workers{lane="heavy"}) == 0
        for: 5m
        labels: { severity: critical }
        annotations:
          summary: Jobs are waiting, but no worker runs any

      - alert: LyceumMovesWait
        expr: >
          histogram_quantile(0.99,
            sum by (le) (rate(lyceum_queue_wait_seconds_bucket{lane="interactive"}[5m]))) > 0.1
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: Short requests wait for a thread; add cores or front ends
