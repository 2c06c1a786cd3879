checks: ping 192.0.2.9
commands: set system name-server 192.0.2.53
deletionPolicy: Retain
dryRun: true
mode: Merge
previewOf: team
save: true
targetRef:
  name: a
