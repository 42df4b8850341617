# For promtool test rules. The good node has one blip, which wakes nobody, and fails for good after
# 20 minutes. Everything is wrong with the bad one.
rule_files: [alerts.yml]
tests:
  - interval: 1m
    input_series:
      - { series: 'lightsout_ready{instance="good"}', values: 1+0x20 0+0x10 }
      - { series: 'lightsout_ready{instance="bad"}', values: 0+0x30 }
      - { series: 'lightsout_store_errors_total{instance="good",op="pipeline"}', values: 0 9+0x30 }
      - { series: 'lightsout_store_errors_total{instance="bad",op="pipeline"}', values: 0+9x30 }
      - { series: 'lightsout_store_errors_total{instance="good",op="subscribe"}', values: 0 1+0x30 }
      - { series: 'lightsout_store_errors_total{instance="bad",op="subscribe"}', values: 0+2x30 }
      - { series: 'lightsout_press_confirmation_seconds_bucket{instance="good",le="0.128"}', values: 0+100x30 }
      - { series: 'lightsout_press_confirmation_seconds_bucket{instance="good",le="0.512"}', values: 0+100x30 }
      - { series: 'lightsout_press_confirmation_seconds_bucket{instance="good",le="+Inf"}', values: 0+100x30 }
      - { series: 'lightsout_press_confirmation_seconds_bucket{instance="bad",le="0.128"}', values: 0+90x30 }
      - { series: 'lightsout_press_confirmation_seconds_bucket{instance="bad",le="0.512"}', values: 0+100x30 }
      - { series: 'lightsout_press_confirmation_seconds_bucket{instance="bad",le="+Inf"}', values: 0+100x30 }
      - { series: 'lightsout_limit_refusals_total{instance="good",limit="sockets"}', values: 0+0x30 }
      - { series: 'lightsout_limit_refusals_total{instance="bad",limit="sockets"}', values: 0+5x30 }
      - { series: 'process_open_fds{instance="good"}', values: 100+0x30 }
      - { series: 'process_max_fds{instance="good"}', values: 1024+0x30 }
      - { series: 'process_open_fds{instance="bad"}', values: 1000+0x30 }
      - { series: 'process_max_fds{instance="bad"}', values: 1024+0x30 }
      - { series: 'process_open_fds{instance="another program"}', values: 1000+0x30 }
      - { series: 'process_max_fds{instance="another program"}', values: 1024+0x30 }
      - { series: 'lightsout_build_info{instance="good"}', values: 1+0x30 }
      - { series: 'lightsout_build_info{instance="bad"}', values: 1+0x30 }
      - { series: 'lightsout_certificate_expiry_timestamp_seconds{instance="good"}', values: 2592000+0x30 }
      - { series: 'lightsout_certificate_expiry_timestamp_seconds{instance="plain"}', values: 0+0x30 }
      - { series: 'lightsout_certificate_expiry_timestamp_seconds{instance="bad"}', values: 86400+0x30 }
    alert_rule_test:
      - { eval_time: 15m, alertname: LightsOutDown, exp_alerts: [] }
      - eval_time: 25m
        alertname: LightsOutDown
        exp_alerts:
          - exp_labels: { severity: page }
            exp_annotations: { summary: "No node can serve games." }
      - eval_time: 15m
        alertname: LightsOutNodeNotReady
        exp_alerts:
          - exp_labels: { severity: warning, instance: bad }
            exp_annotations: { summary: "A node is down, or cannot use its store." }
      - eval_time: 15m
        alertname: LightsOutStoreErrors
        exp_alerts:
          - exp_labels: { severity: warning, instance: bad, op: pipeline }
            exp_annotations: { summary: "Calls to the store keep failing." }
      - eval_time: 15m
        alertname: LightsOutSlowPresses
        exp_alerts:
          - exp_labels: { severity: warning, instance: bad }
            exp_annotations: { summary: "One press in a hundred waits over 250 ms." }
      - eval_time: 15m
        alertname: LightsOutMissedMessages
        exp_alerts:
          - exp_labels: { severity: warning, instance: bad, op: subscribe }
            exp_annotations: { summary: "A node keeps losing its subscription." }
      - eval_time: 15m
        alertname: LightsOutFull
        exp_alerts:
          - exp_labels: { severity: warning, instance: bad, limit: sockets }
            exp_annotations: { summary: "A node is turning newcomers away." }
      - eval_time: 15m
        alertname: LightsOutFileLimit
        exp_alerts:
          - exp_labels: { severity: warning, instance: bad }
            exp_annotations: { summary: "A node is near its limit of open files." }
      - eval_time: 15m
        alertname: LightsOutCertificateEnding
        exp_alerts:
          - exp_labels: { severity: warning, instance: bad }
            exp_annotations: { summary: "A node's certificate ends within a week." }

  - interval: 1m
    input_series:
      - { series: 'lightsout_certificate_missing{instance="good"}', values: 1+0x2 0+0x20 }
      - { series: 'lightsout_certificate_missing{instance="bad"}', values: 1+0x20 }
      - { series: 'lightsout_redis_unreplicated_masters{instance="good"}', values: 0+0x20 }
      - { series: 'lightsout_redis_unreplicated_masters{instance="bad"}', values: 0+0x5 1+0x15 }
    alert_rule_test:
      - eval_time: 15m
        alertname: LightsOutCertificateMissing
        exp_alerts:
          - exp_labels: { severity: critical, instance: bad }
            exp_annotations: { summary: "A node has no valid certificate, so nobody can reach it." }
      - eval_time: 15m
        alertname: LightsOutReplicaGone
        exp_alerts:
          - exp_labels: { severity: warning, instance: bad }
            exp_annotations: { summary: "A Redis master has no replica online, so losing it would lose confirmed presses." }

  # Found by their annotations, all pods share one job. One of ours and another program's stop answering.
  - interval: 1m
    input_series:
      - { series: 'lightsout_ready{job="pods",instance="ours"}', values: 1+0x4 stale }
      - { series: 'up{job="pods",instance="ours"}', values: 1+0x4 0+0x20 }
      - { series: 'up{job="pods",instance="another"}', values: 1+0x4 0+0x20 }
    alert_rule_test:
      - eval_time: 15m
        alertname: LightsOutNodeNotReady
        exp_alerts:
          - exp_labels: { severity: warning, job: pods, instance: ours }
            exp_annotations: { summary: "A node is down, or cannot use its store." }

  - interval: 1m
    input_series:
      - { series: 'lightsout_results_waiting{instance="good"}', values: 0 3+0x10 0+0x70 }
      - { series: 'lightsout_results_waiting{instance="bad"}', values: 1+1x80 }
    alert_rule_test:
      - eval_time: 70m
        alertname: LightsOutResultsWaiting
        exp_alerts:
          - exp_labels: { severity: warning, instance: bad }
            exp_annotations: { summary: "Results have been waiting for the site for half an hour." }
