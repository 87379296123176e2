# Prometheus rules for rigs that are scraped under the job name "hashlode".
groups:
  - name: hashlode
    rules:
      - alert: HashlodeDown
        expr: up{job="hashlode"} == 0
        for: 2m
        annotations:
          summary: "{{ $labels.instance }} does not answer"
      - alert: HashlodeIdle
        expr: hashlode_working == 0 and hashlode_paused == 0
        for: 5m
        annotations:
          summary: "{{ $labels.instance }} does no work"
      - alert: HashlodeCardDead
        expr: sum without (state) (hashlode_device_state{state=~"hung|left_out|recovering"}) > 0
        for: 2m
        annotations:
          summary: "{{ $labels.device }} of {{ $labels.instance }} has failed"
      - alert: HashlodeRejects
        expr: >
          sum without (outcome) (increase(hashlode_shares_total{outcome="rejected"}[30m])) >= 3
          > 0.05 * sum without (outcome) (increase(hashlode_shares_total[30m]))
        for: 5m
        annotations:
          summary: "{{ $labels.url }} rejects over 5% of the shares of {{ $labels.instance }}"
