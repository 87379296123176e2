# For `promtool test rules`: each alert fires for the rig or card in trouble, and for no other.
rule_files: [../../packaging/alerts.yml]
tests:
  - interval: 1m
    input_series:
      - {series: 'hashlode_device_state{instance="a",device="gpu0",state="mining"}', values: 1+0x40}
      - {series: 'hashlode_device_state{instance="a",device="gpu0",state="hung"}', values: 0+0x40}
      - {series: 'hashlode_device_state{instance="a",device="gpu1",state="hung"}', values: 1+0x40}
      - {series: 'hashlode_shares_total{instance="a",url="good",outcome="accepted"}', values: 0+100x40}
      - {series: 'hashlode_shares_total{instance="a",url="good",outcome="rejected"}', values: 0+1x40}
      - {series: 'hashlode_shares_total{instance="a",url="bad",outcome="accepted"}', values: 0+10x40}
      - {series: 'hashlode_shares_total{instance="a",url="bad",outcome="rejected"}', values: 0+1x40}
      - {series: 'hashlode_working{instance="b"}', values: 0+0x40}
      - {series: 'hashlode_paused{instance="b"}', values: 0+0x40}
      - {series: 'hashlode_working{instance="c"}', values: 0+0x40}
      - {series: 'hashlode_paused{instance="c"}', values: 1+0x40}
      - {series: 'up{job="hashlode",instance="d"}', values: 0+0x40}
    alert_rule_test:
      - eval_time: 40m
        alertname: HashlodeCardDead
        exp_alerts:
          - exp_labels: {instance: a, device: gpu1}
            exp_annotations: {summary: gpu1 of a has failed}
      - eval_time: 40m
        alertname: HashlodeRejects
        exp_alerts:
          - exp_labels: {instance: a, url: bad}
            exp_annotations: {summary: bad rejects over 5% of the shares of a}
      - eval_time: 40m
        alertname: HashlodeIdle
        exp_alerts:
          - exp_labels: {instance: b}
            exp_annotations: {summary: b does no work}
      - eval_time: 40m
        alertname: HashlodeDown
        exp_alerts:
          - exp_labels: {job: hashlode, instance: d}
            exp_annotations: {summary: d does not answer}
