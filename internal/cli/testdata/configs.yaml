---
apiVersion: vrouter.kojuro.date/v1
kind: VRouterConfig
metadata:
  labels:
    vrouter.kojuro.date/binding: defaults
    vrouter.kojuro.date/target: east
  name: defaults.east
  namespace: default
spec:
  commands: |
    set protocols bgp system-as 1
    set system login banner pre-login hello
  config: |
    system {
        host-name east
    }
  deletionPolicy: Retain
  mode: Replace
  save: true
  targetRef:
    name: east
---
apiVersion: vrouter.kojuro.date/v1
kind: VRouterConfig
metadata:
  labels:
    vrouter.kojuro.date/binding: edge
    vrouter.kojuro.date/target: west
  name: edge.west
  namespace: default
spec:
  applyTimeout: 1m30s
  commands: |
    set protocols bgp system-as 4200000001
    set system login banner pre-login 'Zürich $(id) <&>'
  config: |
    system {
        host-name west
    }
  deletionPolicy: Retain
  mode: Replace
  save: false
  targetRef:
    name: west
---
apiVersion: vrouter.kojuro.date/v1
kind: VRouterConfig
metadata:
  labels:
    vrouter.kojuro.date/binding: edge
    vrouter.kojuro.date/target: east
  name: edge.east
  namespace: default
spec:
  applyTimeout: 1m30s
  commands: |
    set protocols bgp system-as 65001
    set system login banner pre-login 'Zürich $(id) <&>'
  config: |
    system {
        host-name east
    }
  deletionPolicy: Retain
  mode: Replace
  save: false
  targetRef:
    name: east
