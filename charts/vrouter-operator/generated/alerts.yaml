groups:
- name: vrouter-operator
  rules:
  - alert: VRouterOperatorDown
    annotations:
      runbook_url: docs/runbooks.md#no-operator-leads
      summary: No replica of vrouter-operator leads, so nothing is reconciled and
        its other alerts are silent.
    expr: absent(leader_election_master_status{name="vrouter-operator.switchyard.io"}
      == 1)
    for: 10m
    labels:
      severity: critical
  - alert: VRouterReconcileErrors
    annotations:
      runbook_url: docs/runbooks.md#reconcile-errors
      summary: Step {{ $labels.sub_reconciler }} of vrouter-operator keeps ending
        in an error.
    expr: sum by (sub_reconciler) (rate(vrouter_operator_reconcile_errors_total[5m]))
      > 0
    for: 15m
    labels:
      severity: warning
  - alert: VRouterTargetClusterUnreachable
    annotations:
      runbook_url: docs/runbooks.md#a-target-cluster-is-unreachable
      summary: 'vrouter-operator cannot use the target cluster of resources in {{
        $labels.namespace }}: {{ $value }} of them.'
    expr: count by (namespace) (max by (kind, namespace, name) (vrouter_operator_false_condition{state!="Suspended",reason="TargetClusterUnavailable"}))
    for: 5m
    labels:
      severity: warning
  - alert: VRouterCertificateExpiring
    annotations:
      runbook_url: docs/runbooks.md#a-certificate-is-expiring
      summary: 'Certificate {{ $labels.certificate }} of {{ $labels.namespace }}/{{
        $labels.name }} was not renewed when it was due. Time left: {{ $value | humanizeDuration
        }}.'
    expr: max by (kind, namespace, name, certificate) (vrouter_operator_certificate_expiration_timestamp_seconds)
      - time() and max by (kind, namespace, name, certificate) (vrouter_operator_certificate_renewal_timestamp_seconds)
      < time()
    for: 1h
    labels:
      severity: warning
  - alert: VRouterConfigFailed
    annotations:
      runbook_url: docs/runbooks.md#a-router-failed
      summary: 'VRouterConfig {{ $labels.namespace }}/{{ $labels.name }} needs a person:
        {{ $labels.reason }}.'
    expr: max by (namespace, name, reason) (vrouter_operator_false_condition{state!="Suspended",kind="VRouterConfig",state="Stalled"})
    for: 2m
    labels:
      severity: critical
  - alert: VRouterRolloutHalted
    annotations:
      runbook_url: docs/runbooks.md#a-rollout-has-halted
      summary: The rollout of VRouterBinding {{ $labels.namespace }}/{{ $labels.name
        }} has halted.
    expr: max by (namespace, name) (vrouter_operator_false_condition{state!="Suspended",kind="VRouterBinding",reason="RolloutHalted"})
    for: 2m
    labels:
      severity: warning
  - alert: VRouterChangeReverted
    annotations:
      runbook_url: docs/runbooks.md#a-change-was-reverted
      summary: A router in {{ $labels.namespace }} undid a change in the last 30 minutes.
    expr: sum by (namespace) (increase(vrouter_operator_attempts_total{result="Reverted"}[30m]))
      > 0
    for: 1m
    labels:
      severity: warning
  - alert: VRouterDrifted
    annotations:
      runbook_url: docs/runbooks.md#a-router-has-drifted
      summary: 'Routers in {{ $labels.namespace }} differ from what was applied: {{
        $value }} of them.'
    expr: max by (namespace) (vrouter_operator_drifted_routers) > 0
    for: 15m
    labels:
      severity: warning
  - alert: VRouterUnreachable
    annotations:
      runbook_url: docs/runbooks.md#a-router-is-unreachable
      summary: The router of VRouterTarget {{ $labels.namespace }}/{{ $labels.name
        }} cannot be configured.
    expr: max by (namespace, name) (vrouter_operator_false_condition{state!="Suspended",kind="VRouterTarget",reason!="VMNotRunning"})
    for: 15m
    labels:
      severity: warning
  - alert: VRouterDaemonWithoutRedis
    annotations:
      runbook_url: docs/runbooks.md#a-daemon-has-lost-redis
      summary: Daemon replica {{ $labels.namespace }}/{{ $labels.pod }} has no Redis,
        so it serves only its own agents.
    expr: max by (namespace, pod) (vrouter_daemon_redis_up) == 0
    for: 5m
    labels:
      severity: warning
  - alert: VRouterAgentCertificateExpiring
    annotations:
      runbook_url: docs/runbooks.md#an-agent-must-be-enrolled-again
      summary: The certificate of an agent of a daemon in {{ $labels.namespace }}
        expires in {{ $value | humanizeDuration }}.
    expr: min by (namespace) (vrouter_daemon_certificate_expiration_timestamp_seconds{role="agent"})
      - time() < 30 * 24 * 3600
    for: 1h
    labels:
      severity: warning
