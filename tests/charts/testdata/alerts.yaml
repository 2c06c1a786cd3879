# For "promtool test rules". Each alert is quiet before its time, fires after it, and ignores the series beside it.
rule_files:
  - ../../../charts/ovn-operator/generated/alerts.yaml
  - ../../../charts/vrouter-operator/generated/alerts.yaml
evaluation_interval: 1m
tests:
  - interval: 1m
    input_series:
      - series: 'leader_election_master_status{name="ovn-operator.switchyard.io",pod="a"}'
        values: 1+0x19 0+0x100
      - series: 'leader_election_master_status{name="ovn-operator.switchyard.io",pod="b"}'
        values: 0+0x120
      - series: 'ovn_operator_reconcile_errors_total{sub_reconciler="Stuck"}'
        values: 0+1x120
      - series: 'ovn_operator_reconcile_errors_total{sub_reconciler="Once"}'
        values: 0 0 1+0x118
      - series: 'ovn_operator_false_condition{kind="OVNCentral",namespace="net",name="far",state="Reconciling",condition="TLSReady",reason="TargetClusterUnavailable"}'
        values: _x10 1+0x100
      - series: 'ovn_operator_false_condition{kind="OVNCentral",namespace="net",name="far",state="Reconciling",condition="Ready",reason="TargetClusterUnavailable"}'
        values: _x10 1+0x100
      - series: 'ovn_operator_false_condition{kind="OVNCentral",namespace="net",name="paused",state="Suspended",condition="Ready",reason="TargetClusterUnavailable"}'
        values: _x10 1+0x100
      - series: 'ovn_operator_target_cluster_up{target_cluster="unused"}'
        values: 0+0x120
      - series: 'ovn_operator_certificate_renewal_timestamp_seconds{kind="OVNCentral",namespace="net",name="main",certificate="late"}'
        values: 600+0x120
      - series: 'ovn_operator_certificate_expiration_timestamp_seconds{kind="OVNCentral",namespace="net",name="main",certificate="late"}'
        values: 91200+0x120
      - series: 'ovn_operator_certificate_renewal_timestamp_seconds{kind="OVNCentral",namespace="net",name="main",certificate="renewed"}'
        values: 600+0x11 90000+0x108
      - series: 'ovn_operator_certificate_expiration_timestamp_seconds{kind="OVNCentral",namespace="net",name="main",certificate="renewed"}'
        values: 91200+0x11 180000+0x108
    alert_rule_test:
      - {alertname: OVNOperatorDown, eval_time: 29m}
      - alertname: OVNOperatorDown
        eval_time: 31m
        exp_alerts:
          - exp_labels: {severity: critical}
            exp_annotations:
              runbook_url: docs/runbooks.md#no-operator-leads
              summary: 'No replica of ovn-operator leads, so nothing is reconciled and its other alerts are silent.'
      - {alertname: OVNReconcileErrors, eval_time: 14m}
      - alertname: OVNReconcileErrors
        eval_time: 20m
        exp_alerts:
          - exp_labels: {severity: warning, sub_reconciler: Stuck}
            exp_annotations:
              runbook_url: docs/runbooks.md#reconcile-errors
              summary: 'Step Stuck of ovn-operator keeps ending in an error.'
      - {alertname: OVNTargetClusterUnreachable, eval_time: 14m}
      - alertname: OVNTargetClusterUnreachable
        eval_time: 16m
        exp_alerts:
          - exp_labels: {severity: warning, namespace: net}
            exp_annotations:
              runbook_url: docs/runbooks.md#a-target-cluster-is-unreachable
              summary: 'ovn-operator cannot use the target cluster of resources in net: 1 of them.'
      - {alertname: OVNCertificateExpiring, eval_time: 69m}
      - alertname: OVNCertificateExpiring
        eval_time: 80m
        exp_alerts:
          - exp_labels: {severity: warning, kind: OVNCentral, namespace: net, name: main, certificate: late}
            exp_annotations:
              runbook_url: docs/runbooks.md#a-certificate-is-expiring
              summary: 'Certificate late of net/main was not renewed when it was due. Time left: 1d 0h 0m 0s.'

  - interval: 1m
    input_series:
      - series: 'leader_election_master_status{name="vrouter-operator.switchyard.io",pod="a"}'
        values: 1+0x19 0+0x100
      - series: 'leader_election_master_status{name="vrouter-operator.switchyard.io",pod="b"}'
        values: 0+0x120
      - series: 'vrouter_operator_reconcile_errors_total{sub_reconciler="Stuck"}'
        values: 0+1x120
      - series: 'vrouter_operator_reconcile_errors_total{sub_reconciler="Once"}'
        values: 0 0 1+0x118
      - series: 'vrouter_operator_false_condition{kind="VRouterDaemon",namespace="net",name="far",state="Reconciling",condition="TLSReady",reason="TargetClusterUnavailable"}'
        values: _x10 1+0x100
      - series: 'vrouter_operator_false_condition{kind="VRouterDaemon",namespace="net",name="far",state="Reconciling",condition="Ready",reason="TargetClusterUnavailable"}'
        values: _x10 1+0x100
      - series: 'vrouter_operator_false_condition{kind="VRouterDaemon",namespace="net",name="paused",state="Suspended",condition="Ready",reason="TargetClusterUnavailable"}'
        values: _x10 1+0x100
      - series: 'vrouter_operator_target_cluster_up{target_cluster="unused"}'
        values: 0+0x120
      - series: 'vrouter_operator_certificate_renewal_timestamp_seconds{kind="VRouterDaemon",namespace="net",name="main",certificate="late"}'
        values: 600+0x120
      - series: 'vrouter_operator_certificate_expiration_timestamp_seconds{kind="VRouterDaemon",namespace="net",name="main",certificate="late"}'
        values: 91200+0x120
      - series: 'vrouter_operator_certificate_renewal_timestamp_seconds{kind="VRouterDaemon",namespace="net",name="main",certificate="renewed"}'
        values: 600+0x11 90000+0x108
      - series: 'vrouter_operator_certificate_expiration_timestamp_seconds{kind="VRouterDaemon",namespace="net",name="main",certificate="renewed"}'
        values: 91200+0x11 180000+0x108
    alert_rule_test:
      - {alertname: VRouterOperatorDown, eval_time: 29m}
      - alertname: VRouterOperatorDown
        eval_time: 31m
        exp_alerts:
          - exp_labels: {severity: critical}
            exp_annotations:
              runbook_url: docs/runbooks.md#no-operator-leads
              summary: 'No replica of vrouter-operator leads, so nothing is reconciled and its other alerts are silent.'
      - {alertname: VRouterReconcileErrors, eval_time: 14m}
      - alertname: VRouterReconcileErrors
        eval_time: 20m
        exp_alerts:
          - exp_labels: {severity: warning, sub_reconciler: Stuck}
            exp_annotations:
              runbook_url: docs/runbooks.md#reconcile-errors
              summary: 'Step Stuck of vrouter-operator keeps ending in an error.'
      - {alertname: VRouterTargetClusterUnreachable, eval_time: 14m}
      - alertname: VRouterTargetClusterUnreachable
        eval_time: 16m
        exp_alerts:
          - exp_labels: {severity: warning, namespace: net}
            exp_annotations:
              runbook_url: docs/runbooks.md#a-target-cluster-is-unreachable
              summary: 'vrouter-operator cannot use the target cluster of resources in net: 1 of them.'
      - {alertname: VRouterCertificateExpiring, eval_time: 69m}
      - alertname: VRouterCertificateExpiring
        eval_time: 80m
        exp_alerts:
          - exp_labels: {severity: warning, kind: VRouterDaemon, namespace: net, name: main, certificate: late}
            exp_annotations:
              runbook_url: docs/runbooks.md#a-certificate-is-expiring
              summary: 'Certificate late of net/main was not renewed when it was due. Time left: 1d 0h 0m 0s.'

  - interval: 1m
    input_series:
      - series: 'ovn_operator_raft_has_leader{namespace="net",ovncentral="main",database="sb"}'
        values: 1 0+0x20
      - series: 'ovn_operator_raft_has_leader{namespace="net",ovncentral="main",database="nb"}'
        values: 1 0 0 1 0 0 1+0x15
      - series: 'ovn_operator_raft_lag_entries{namespace="net",ovncentral="main",database="nb",member="main-nb-1"}'
        values: 0 500+0x20
      - series: 'ovn_operator_raft_lag_entries{namespace="net",ovncentral="main",database="nb",member="main-nb-2"}'
        values: 100+0x20
      # nb-0 has no room to compact, nb-1 is nearly full of other files, and nb-2 shares a large disk.
      - {series: 'ovn_operator_database_size_bytes{namespace="net",member="main-nb-0"}', values: 419430400+0x20}
      - {series: 'ovn_operator_database_volume_size_bytes{namespace="net",member="main-nb-0"}', values: 1073741824+0x20}
      - {series: 'ovn_operator_database_volume_free_bytes{namespace="net",member="main-nb-0"}', values: 629145600+0x20}
      - {series: 'ovn_operator_database_size_bytes{namespace="net",member="main-nb-1"}', values: 1048576+0x20}
      - {series: 'ovn_operator_database_volume_size_bytes{namespace="net",member="main-nb-1"}', values: 1073741824+0x20}
      - {series: 'ovn_operator_database_volume_free_bytes{namespace="net",member="main-nb-1"}', values: 52428800+0x20}
      - {series: 'ovn_operator_database_size_bytes{namespace="net",member="main-nb-2"}', values: 1048576+0x20}
      - {series: 'ovn_operator_database_volume_size_bytes{namespace="net",member="main-nb-2"}', values: 107374182400+0x20}
      - {series: 'ovn_operator_database_volume_free_bytes{namespace="net",member="main-nb-2"}', values: 5368709120+0x20}
    alert_rule_test:
      - {alertname: OVNDatabaseNoLeader, eval_time: 3m}
      - alertname: OVNDatabaseNoLeader
        eval_time: 5m
        exp_alerts:
          - exp_labels: {severity: critical, namespace: net, ovncentral: main, database: sb}
            exp_annotations:
              runbook_url: docs/runbooks.md#a-database-has-no-leader
              summary: 'Database sb of OVNCentral net/main has no leader that answers.'
      - {alertname: OVNMemberBehind, eval_time: 5m}
      - alertname: OVNMemberBehind
        eval_time: 7m
        exp_alerts:
          - exp_labels: {severity: warning, namespace: net, member: main-nb-1}
            exp_annotations:
              runbook_url: docs/runbooks.md#a-member-is-behind
              summary: 'Member net/main-nb-1 is 500 entries behind its leader.'
      - {alertname: OVNDatabaseDiskFilling, eval_time: 4m}
      - alertname: OVNDatabaseDiskFilling
        eval_time: 6m
        exp_alerts:
          - exp_labels: {severity: warning, namespace: net, member: main-nb-0}
            exp_annotations:
              runbook_url: docs/runbooks.md#a-database-disk-is-filling
              summary: 'The volume of member net/main-nb-0 has 600MiB left.'
          - exp_labels: {severity: warning, namespace: net, member: main-nb-1}
            exp_annotations:
              runbook_url: docs/runbooks.md#a-database-disk-is-filling
              summary: 'The volume of member net/main-nb-1 has 50MiB left.'

  - interval: 1m
    input_series:
      - series: 'ovn_operator_upgrade_phase_start_timestamp_seconds{namespace="net",ovncentral="main",phase="RollingMembers",pod="a"}'
        values: 0+0x120
      - series: 'ovn_operator_upgrade_phase_start_timestamp_seconds{namespace="net",ovncentral="patient",phase="AwaitingChassis",pod="a"}'
        values: 0+0x120
      - series: 'ovn_operator_upgrade_phase_start_timestamp_seconds{namespace="net",ovncentral="forgotten",phase="AwaitingChassis",pod="a"}'
        values: -82800+0x120
    alert_rule_test:
      - {alertname: OVNUpgradeStuck, eval_time: 60m}
      - alertname: OVNUpgradeStuck
        eval_time: 70m
        exp_alerts:
          - exp_labels: {severity: warning, namespace: net, ovncentral: main, phase: RollingMembers}
            exp_annotations:
              runbook_url: docs/runbooks.md#an-upgrade-is-stuck
              summary: 'The upgrade of OVNCentral net/main has been in phase RollingMembers for 1h 10m 0s.'
          - exp_labels: {severity: warning, namespace: net, ovncentral: forgotten, phase: AwaitingChassis}
            exp_annotations:
              runbook_url: docs/runbooks.md#an-upgrade-is-stuck
              summary: 'The upgrade of OVNCentral net/forgotten has been in phase AwaitingChassis for 1d 0h 10m 0s.'

  - interval: 1m
    input_series:
      - series: 'ovn_operator_false_condition{kind="OVNCentral",namespace="net",name="main",state="Reconciling",condition="SouthboundReady",reason="StatefulSetProgressing",pod="a"}'
        values: 1+0x5 stale
      - series: 'ovn_operator_false_condition{kind="OVNCentral",namespace="net",name="main",state="Reconciling",condition="SouthboundReady",reason="StatefulSetProgressing",pod="b"}'
        values: _ _ _ _ _ _ 1+0x60
      - series: 'ovn_operator_false_condition{kind="OVNCentral",namespace="net",name="paused",state="Suspended",condition="NorthboundReady",reason="StatefulSetProgressing"}'
        values: 1+0x60
      - series: 'ovn_operator_false_condition{kind="OVNCentral",namespace="net",name="other",state="Stalled",condition="BackupReady",reason="BackupJobFailed"}'
        values: 1+0x60
      - series: 'ovn_operator_false_condition{kind="OVNCentral",namespace="net",name="main",state="Reconciling",condition="BackupReady",reason="WaitingForEndpoints"}'
        values: 1+0x60
      - series: 'ovn_operator_backup_stale_timestamp_seconds{namespace="net",ovncentral="other"}'
        values: 1200+0x60
      - series: 'ovn_operator_backup_stale_timestamp_seconds{namespace="net",ovncentral="main"}'
        values: 86400+0x60
    alert_rule_test:
      - {alertname: OVNDatabaseNotReady, eval_time: 9m}
      - alertname: OVNDatabaseNotReady
        eval_time: 11m
        exp_alerts:
          - exp_labels: {severity: critical, namespace: net, name: main, condition: SouthboundReady}
            exp_annotations:
              runbook_url: docs/runbooks.md#a-database-is-not-ready
              summary: 'OVNCentral net/main has SouthboundReady=False.'
      - {alertname: OVNBackupFailed, eval_time: 4m}
      - alertname: OVNBackupFailed
        eval_time: 6m
        exp_alerts:
          - exp_labels: {severity: warning, namespace: net, name: other}
            exp_annotations:
              runbook_url: docs/runbooks.md#a-backup-failed
              summary: 'The last backup of OVNCentral net/other failed.'
      - {alertname: OVNBackupStale, eval_time: 34m}
      - alertname: OVNBackupStale
        eval_time: 37m
        exp_alerts:
          - exp_labels: {severity: critical, namespace: net, ovncentral: other}
            exp_annotations:
              runbook_url: docs/runbooks.md#backups-are-stale
              summary: 'OVNCentral net/other has missed two scheduled backups in a row.'

  - interval: 1m
    input_series:
      - series: 'ovn_operator_false_condition{kind="OVNRestore",namespace="net",name="undo",state="Reconciling",condition="Ready",reason="Checking"}'
        values: 1+0x4 stale
      - series: 'ovn_operator_false_condition{kind="OVNRestore",namespace="net",name="undo",state="Stalled",condition="Ready",reason="SnapshotRefused"}'
        values: _x5 1+0x55
    alert_rule_test:
      - {alertname: OVNRestoreUnfinished, eval_time: 9m}
      - alertname: OVNRestoreUnfinished
        eval_time: 11m
        exp_alerts:
          - exp_labels: {severity: warning, namespace: net, name: undo}
            exp_annotations:
              runbook_url: docs/runbooks.md#a-restore-has-not-finished
              summary: 'OVNRestore net/undo has failed, or is held up.'

  - interval: 1m
    input_series:
      - series: 'vrouter_operator_false_condition{kind="VRouterConfig",namespace="net",name="edge.r1",state="Stalled",condition="Applied",reason="CommitFailed"}'
        values: 1+0x60
      - series: 'vrouter_operator_false_condition{kind="VRouterConfig",namespace="net",name="edge.r2",state="Reconciling",condition="Applied",reason="Applying"}'
        values: 1+0x60
      - series: 'vrouter_operator_false_condition{kind="VRouterBinding",namespace="net",name="edge",state="Stalled",condition="Ready",reason="RolloutHalted"}'
        values: 1+0x60
      - series: 'vrouter_operator_false_condition{kind="VRouterBinding",namespace="net",name="core",state="Reconciling",condition="Ready",reason="RolloutInProgress"}'
        values: 1+0x60
      - series: 'vrouter_operator_false_condition{kind="VRouterTarget",namespace="net",name="r3",state="Reconciling",condition="Ready",reason="ProviderUnavailable"}'
        values: 1+0x60
      - series: 'vrouter_operator_false_condition{kind="VRouterTarget",namespace="net",name="r4",state="Reconciling",condition="Ready",reason="VMNotRunning"}'
        values: 1+0x60
    alert_rule_test:
      - {alertname: VRouterConfigFailed, eval_time: 1m}
      - alertname: VRouterConfigFailed
        eval_time: 3m
        exp_alerts:
          - exp_labels: {severity: critical, namespace: net, name: edge.r1, reason: CommitFailed}
            exp_annotations:
              runbook_url: docs/runbooks.md#a-router-failed
              summary: 'VRouterConfig net/edge.r1 needs a person: CommitFailed.'
      - {alertname: VRouterRolloutHalted, eval_time: 1m}
      - alertname: VRouterRolloutHalted
        eval_time: 3m
        exp_alerts:
          - exp_labels: {severity: warning, namespace: net, name: edge}
            exp_annotations:
              runbook_url: docs/runbooks.md#a-rollout-has-halted
              summary: 'The rollout of VRouterBinding net/edge has halted.'
      - {alertname: VRouterUnreachable, eval_time: 14m}
      - alertname: VRouterUnreachable
        eval_time: 16m
        exp_alerts:
          - exp_labels: {severity: warning, namespace: net, name: r3}
            exp_annotations:
              runbook_url: docs/runbooks.md#a-router-is-unreachable
              summary: 'The router of VRouterTarget net/r3 cannot be configured.'

  - interval: 1m
    input_series:
      - series: 'vrouter_operator_attempts_total{namespace="net",pod="a",result="Reverted"}'
        values: 0+0x9 1+0x50
      - series: 'vrouter_operator_attempts_total{namespace="far",pod="a",result="Reverted"}'
        values: 3+0x20 0+0x39
      - series: 'vrouter_operator_attempts_total{namespace="far",pod="a",result="Applied"}'
        values: 0+1x60
      - series: 'vrouter_operator_drifted_routers{namespace="net",pod="a"}'
        values: 2+0x9 stale
      - series: 'vrouter_operator_drifted_routers{namespace="net",pod="b"}'
        values: _x10 2+0x20 0+0x29
      - series: 'vrouter_operator_drifted_routers{namespace="far",pod="b"}'
        values: 0+0x9 1 0+0x49
    alert_rule_test:
      - {alertname: VRouterChangeReverted, eval_time: 9m}
      - alertname: VRouterChangeReverted
        eval_time: 25m
        exp_alerts:
          - exp_labels: {severity: warning, namespace: net}
            exp_annotations:
              runbook_url: docs/runbooks.md#a-change-was-reverted
              summary: 'A router in net undid a change in the last 30 minutes.'
      - {alertname: VRouterChangeReverted, eval_time: 41m}
      - {alertname: VRouterDrifted, eval_time: 14m}
      - alertname: VRouterDrifted
        eval_time: 16m
        exp_alerts:
          - exp_labels: {severity: warning, namespace: net}
            exp_annotations:
              runbook_url: docs/runbooks.md#a-router-has-drifted
              summary: 'Routers in net differ from what was applied: 2 of them.'
      - {alertname: VRouterDrifted, eval_time: 32m}

  - interval: 1m
    input_series:
      - series: 'ovn_operator_false_condition{kind="OVNChassis",namespace="net",name="stuck",state="Reconciling",condition="RolloutReady",reason="RolloutWaiting"}'
        values: 1+0x30
      - series: 'ovn_operator_false_condition{kind="OVNChassis",namespace="net",name="busy",state="Reconciling",condition="RolloutReady",reason="RolloutRunning"}'
        values: 1+0x30
    alert_rule_test:
      - {alertname: OVNChassisRolloutStuck, eval_time: 14m}
      - alertname: OVNChassisRolloutStuck
        eval_time: 16m
        exp_alerts:
          - exp_labels: {severity: warning, namespace: net, name: stuck}
            exp_annotations:
              runbook_url: docs/runbooks.md#a-chassis-rollout-is-stuck
              summary: 'The rollout of OVNChassis net/stuck does not advance.'

  - interval: 1m
    input_series:
      - series: 'vrouter_daemon_redis_up{namespace="net",pod="a"}'
        values: 0+0x90
      - series: 'vrouter_daemon_redis_up{namespace="net",pod="b"}'
        values: 1+0x90
      - series: 'vrouter_daemon_certificate_expiration_timestamp_seconds{namespace="net",pod="a",role="agent"}'
        values: 90600+0x90
      - series: 'vrouter_daemon_certificate_expiration_timestamp_seconds{namespace="net",pod="b",role="agent"}'
        values: 4000000000+0x90
      - series: 'vrouter_daemon_certificate_expiration_timestamp_seconds{namespace="far",pod="c",role="agent"}'
        values: 2700000+0x90
      - series: 'vrouter_daemon_certificate_expiration_timestamp_seconds{namespace="far",pod="c",role="server"}'
        values: 90600+0x90
    alert_rule_test:
      - {alertname: VRouterDaemonWithoutRedis, eval_time: 4m}
      - alertname: VRouterDaemonWithoutRedis
        eval_time: 6m
        exp_alerts:
          - exp_labels: {severity: warning, namespace: net, pod: a}
            exp_annotations:
              runbook_url: docs/runbooks.md#a-daemon-has-lost-redis
              summary: 'Daemon replica net/a has no Redis, so it serves only its own agents.'
      - {alertname: VRouterAgentCertificateExpiring, eval_time: 59m}
      - alertname: VRouterAgentCertificateExpiring
        eval_time: 70m
        exp_alerts:
          - exp_labels: {severity: warning, namespace: net}
            exp_annotations:
              runbook_url: docs/runbooks.md#an-agent-must-be-enrolled-again
              summary: 'The certificate of an agent of a daemon in net expires in 1d 0h 0m 0s.'
