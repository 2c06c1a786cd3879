apiVersion: vrouter.kojuro.date/v1
kind: VRouterConfig
metadata:
  labels:
    vrouter.kojuro.date/binding: edge
    vrouter.kojuro.date/target: a
  name: edge.a
  namespace: net
spec:
  commands: |
    set protocols bgp system-as 4200000001
    set system host-name site
  config: |
    interfaces {
        ethernet eth0 {
            description "binding site a world"
            mtu 9000
        }
        ethernet eth1 {
        }
    }
  deletionPolicy: Retain
  mode: Replace
  save: true
  targetRef:
    name: a
---
apiVersion: vrouter.kojuro.date/v1
kind: VRouterConfig
metadata:
  labels:
    vrouter.kojuro.date/binding: edge
    vrouter.kojuro.date/target: b
  name: edge.b
  namespace: net
spec:
  commands: |
    set protocols bgp system-as 65002
    set system host-name site
  config: |
    interfaces {
        ethernet eth0 {
            description "binding site binding world"
            mtu 9000
        }
        ethernet eth1 {
        }
    }
  deletionPolicy: Retain
  mode: Replace
  save: true
  targetRef:
    name: b
