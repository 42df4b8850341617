# docs/hosting/operations.md says what to do about each alert.
groups:
  - name: lightsout
    rules:
      - alert: LightsOutDown
        expr: absent(lightsout_ready == 1)
        for: 1m
        labels: { severity: page }
        annotations: { summary: "No node can serve games." }

      - alert: LightsOutNodeNotReady
        # A node is known by having reported, since Kubernetes' annotations give it no job of its own.
        expr: |
          lightsout_ready == 0
            or up{job="lightsout"} == 0
            or (up == 0 and on (job, instance) last_over_time(lightsout_ready[1d]))
        for: 2m
        labels: { severity: warning }
        annotations: { summary: "A node is down, or cannot use its store." }

      - alert: LightsOutStoreErrors
        expr: rate(lightsout_store_errors_total{op!="subscribe"}[2m]) > 0
        for: 5m
        labels: { severity: warning }
        annotations: { summary: "Calls to the store keep failing." }

      - alert: LightsOutSlowPresses
        expr: histogram_quantile(0.99, sum by (instance, le) (rate(lightsout_press_confirmation_seconds_bucket[5m]))) > 0.25
        for: 10m
        labels: { severity: warning }
        annotations: { summary: "One press in a hundred waits over 250 ms." }

      - alert: LightsOutMissedMessages
        expr: rate(lightsout_store_errors_total{op="subscribe"}[5m]) > 0.01
        for: 10m
        labels: { severity: warning }
        annotations: { summary: "A node keeps losing its subscription." }

      - alert: LightsOutFull
        expr: rate(lightsout_limit_refusals_total{limit=~"sockets|rooms|stored_rooms"}[5m]) > 0
        for: 5m
        labels: { severity: warning }
        annotations: { summary: "A node is turning newcomers away." }

      - alert: LightsOutFileLimit
        # Every Go program reports these, so the second half picks the nodes.
        expr: process_open_fds / process_max_fds > 0.8 and on (job, instance) lightsout_build_info
        for: 5m
        labels: { severity: warning }
        annotations: { summary: "A node is near its limit of open files." }

      - alert: LightsOutCertificateEnding
        expr: (lightsout_certificate_expiry_timestamp_seconds > 0) - time() < 7 * 24 * 3600
        for: 10m
        labels: { severity: warning }
        annotations: { summary: "A node's certificate ends within a week." }

      - alert: LightsOutCertificateMissing
        expr: lightsout_certificate_missing == 1
        for: 10m
        labels: { severity: critical }
        annotations: { summary: "A node has no valid certificate, so nobody can reach it." }

      - alert: LightsOutReplicaGone
        expr: lightsout_redis_unreplicated_masters > 0
        for: 2m
        labels: { severity: warning }
        annotations: { summary: "A Redis master has no replica online, so losing it would lose confirmed presses." }

      - alert: LightsOutResultsWaiting
        expr: lightsout_results_waiting > 0
        for: 30m
        labels: { severity: warning }
        annotations: { summary: "Results have been waiting for the site for half an hour." }
