apiVersion: vrouter.kojuro.date/v1
kind: VRouterBinding
metadata: {namespace: changes, name: asking}
spec: {dryRun: true}
status:
  routers: {total: 30, applied: 0, pending: 30, failed: 0}
  conditions:
    - {type: Ready, status: "False", reason: DryRun, message: "29/30 routers would change, 1 reject lines, and 0 would lose their config"}
  preview:
    totalGroups: 4
    groups:
      - {targets: [a], totalTargets: 1, diff: {total: 0}, rejected: ["commands, line 1: Invalid value"], totalRejected: 1}
      - {targets: [b, c], totalTargets: 27, diff: {total: 9, lines: ["+ system time-zone UTC"]}}
      - {targets: [d], totalTargets: 1, diff: {total: 1, lines: ["- service ssh"]}}
      - {targets: [e], totalTargets: 1, diff: {total: 1, lines: ["- service ntp"]}}
---
apiVersion: vrouter.kojuro.date/v1
kind: VRouterBinding
metadata: {namespace: changes, name: trying}
spec: {}
status:
  routers: {total: 3, applied: 0, pending: 3, failed: 0, drifted: 1}
  rollout: {lastUpdatedTarget: a, canary: {revision: "1", targets: [a]}}
  conditions:
    - {type: Ready, status: "False", reason: RolloutInProgress, message: 1/3 targets updated}
---
apiVersion: vrouter.kojuro.date/v1
kind: VRouterConfig
metadata: {namespace: changes, name: trying.a}
spec: {targetRef: {name: a}}
status:
  conditions:
    - {type: Applied, status: "False", reason: Verifying, message: The change is live}
---
apiVersion: vrouter.kojuro.date/v1
kind: VRouterConfig
metadata: {namespace: changes, name: trying.b}
spec: {targetRef: {name: b}}
status:
  conditions:
    - {type: Applied, status: "True", reason: Applied}
    - {type: Drifted, status: "True", reason: DriftDetected, message: "The router has changed since the last apply: + service ssh"}
---
apiVersion: vrouter.kojuro.date/v1
kind: VRouterConfig
metadata: {namespace: changes, name: stand-in}
spec: {targetRef: {name: b}, dryRun: true, previewOf: asking.b}
---
apiVersion: vrouter.kojuro.date/v1
kind: VRouterConfig
metadata: {namespace: changes, name: direct}
spec: {targetRef: {name: z}, dryRun: true}
status:
  preview: {time: "2026-01-01T00:00:00Z", diff: {total: 1, lines: ["+ service ssh"]}}
  conditions:
    - {type: Applied, status: "False", reason: DryRun, message: The router has answered}
