groups:
- name: ovn-operator
  rules:
  - alert: OVNOperatorDown
    annotations:
      runbook_url: docs/runbooks.md#no-operator-leads
      summary: No replica of ovn-operator leads, so nothing is reconciled and its
        other alerts are silent.
    expr: absent(leader_election_master_status{name="ovn-operator.switchyard.io"}
      == 1)
    for: 10m
    labels:
      severity: critical
  - alert: OVNReconcileErrors
    annotations:
      runbook_url: docs/runbooks.md#reconcile-errors
      summary: Step {{ $labels.sub_reconciler }} of ovn-operator keeps ending in an
        error.
    expr: sum by (sub_reconciler) (rate(ovn_operator_reconcile_errors_total[5m]))
      > 0
    for: 15m
    labels:
      severity: warning
  - alert: OVNTargetClusterUnreachable
    annotations:
      runbook_url: docs/runbooks.md#a-target-cluster-is-unreachable
      summary: 'ovn-operator cannot use the target cluster of resources in {{ $labels.namespace
        }}: {{ $value }} of them.'
    expr: count by (namespace) (max by (kind, namespace, name) (ovn_operator_false_condition{state!="Suspended",reason="TargetClusterUnavailable"}))
    for: 5m
    labels:
      severity: warning
  - alert: OVNCertificateExpiring
    annotations:
      runbook_url: docs/runbooks.md#a-certificate-is-expiring
      summary: 'Certificate {{ $labels.certificate }} of {{ $labels.namespace }}/{{
        $labels.name }} was not renewed when it was due. Time left: {{ $value | humanizeDuration
        }}.'
    expr: max by (kind, namespace, name, certificate) (ovn_operator_certificate_expiration_timestamp_seconds)
      - time() and max by (kind, namespace, name, certificate) (ovn_operator_certificate_renewal_timestamp_seconds)
      < time()
    for: 1h
    labels:
      severity: warning
  - alert: OVNDatabaseNotReady
    annotations:
      runbook_url: docs/runbooks.md#a-database-is-not-ready
      summary: OVNCentral {{ $labels.namespace }}/{{ $labels.name }} has {{ $labels.condition
        }}=False.
    expr: max by (namespace, name, condition) (ovn_operator_false_condition{state!="Suspended",condition=~"NorthboundReady|SouthboundReady"})
    for: 10m
    labels:
      severity: critical
  - alert: OVNDatabaseNoLeader
    annotations:
      runbook_url: docs/runbooks.md#a-database-has-no-leader
      summary: Database {{ $labels.database }} of OVNCentral {{ $labels.namespace
        }}/{{ $labels.ovncentral }} has no leader that answers.
    expr: max by (namespace, ovncentral, database) (ovn_operator_raft_has_leader)
      == 0
    for: 3m
    labels:
      severity: critical
  - alert: OVNMemberBehind
    annotations:
      runbook_url: docs/runbooks.md#a-member-is-behind
      summary: Member {{ $labels.namespace }}/{{ $labels.member }} is {{ $value }}
        entries behind its leader.
    expr: max by (namespace, member) (ovn_operator_raft_lag_entries) > 100
    for: 5m
    labels:
      severity: warning
  - alert: OVNDatabaseDiskFilling
    annotations:
      runbook_url: docs/runbooks.md#a-database-disk-is-filling
      summary: The volume of member {{ $labels.namespace }}/{{ $labels.member }} has
        {{ $value | humanize1024 }}B left.
    expr: max by (namespace, member) (ovn_operator_database_volume_free_bytes) < 2
      * max by (namespace, member) (ovn_operator_database_size_bytes) or max by (namespace,
      member) (ovn_operator_database_volume_free_bytes) < clamp_max(max by (namespace,
      member) (ovn_operator_database_volume_size_bytes) / 10, 2^30)
    for: 5m
    labels:
      severity: warning
  - alert: OVNUpgradeStuck
    annotations:
      runbook_url: docs/runbooks.md#an-upgrade-is-stuck
      summary: The upgrade of OVNCentral {{ $labels.namespace }}/{{ $labels.ovncentral
        }} has been in phase {{ $labels.phase }} for {{ $value | humanizeDuration
        }}.
    expr: time() - max by (namespace, ovncentral, phase) (ovn_operator_upgrade_phase_start_timestamp_seconds{phase!="AwaitingChassis"})
      > 3600 or time() - max by (namespace, ovncentral, phase) (ovn_operator_upgrade_phase_start_timestamp_seconds)
      > 86400
    for: 5m
    labels:
      severity: warning
  - alert: OVNBackupFailed
    annotations:
      runbook_url: docs/runbooks.md#a-backup-failed
      summary: The last backup of OVNCentral {{ $labels.namespace }}/{{ $labels.name
        }} failed.
    expr: max by (namespace, name) (ovn_operator_false_condition{state!="Suspended",condition="BackupReady",reason="BackupJobFailed"})
    for: 5m
    labels:
      severity: warning
  - alert: OVNBackupStale
    annotations:
      runbook_url: docs/runbooks.md#backups-are-stale
      summary: OVNCentral {{ $labels.namespace }}/{{ $labels.ovncentral }} has missed
        two scheduled backups in a row.
    expr: max by (namespace, ovncentral) (ovn_operator_backup_stale_timestamp_seconds)
      < time()
    for: 15m
    labels:
      severity: critical
  - alert: OVNRestoreUnfinished
    annotations:
      runbook_url: docs/runbooks.md#a-restore-has-not-finished
      summary: OVNRestore {{ $labels.namespace }}/{{ $labels.name }} has failed, or
        is held up.
    expr: max by (namespace, name) (ovn_operator_false_condition{state!="Suspended",kind="OVNRestore"})
    for: 10m
    labels:
      severity: warning
  - alert: OVNChassisRolloutStuck
    annotations:
      runbook_url: docs/runbooks.md#a-chassis-rollout-is-stuck
      summary: The rollout of OVNChassis {{ $labels.namespace }}/{{ $labels.name }}
        does not advance.
    expr: max by (namespace, name) (ovn_operator_false_condition{state!="Suspended",condition="RolloutReady",reason=~"RolloutWaiting|RolloutStalled"})
    for: 15m
    labels:
      severity: warning
