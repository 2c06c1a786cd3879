# Two VyOS routers, configured from one template. docs/routers.md explains each kind.
apiVersion: vrouter.kojuro.date/v1
kind: VRouterTemplate
metadata:
  name: bgp-router
  namespace: demo
spec:
  # The router becomes equal to this block plus the commands: whatever they lack is deleted, logins included.
  config: |
    interfaces {
        ethernet eth0 {
            address {{ .address }}
        }
        loopback lo {
        }
    }
    system {
        host-name {{ .hostName }}
        {{- range .nameServers }}
        name-server {{ . }}
        {{- end }}
    }
  commands: |
    set protocols bgp system-as {{ .asn }}
---
apiVersion: vrouter.kojuro.date/v1
kind: VRouterParams
metadata:
  name: site
  namespace: demo
spec:
  params:
    nameServers:
      - 192.0.2.53
---
apiVersion: vrouter.kojuro.date/v1
kind: VRouterTarget
metadata:
  name: router-a
  namespace: demo
  labels:
    role: edge
    pair: east
spec:
  provider:
    kubevirt:
      name: router-a
  params:
    hostName: router-a
    address: 192.0.2.1/24
    asn: 65001
---
apiVersion: vrouter.kojuro.date/v1
kind: VRouterTarget
metadata:
  name: router-b
  namespace: demo
  labels:
    role: edge
    pair: east
spec:
  # This VM runs on the registered cluster "target".
  targetClusterRef:
    name: target
  provider:
    kubevirt:
      name: router-b
  params:
    hostName: router-b
    address: 192.0.2.2/24
    asn: 65002
---
apiVersion: vrouter.kojuro.date/v1
kind: VRouterBinding
metadata:
  name: routers
  namespace: demo
spec:
  templateRefs:
    - name: bgp-router
  paramsRefs:
    - name: site
  targetRefs:
    - name: router-a
    - name: router-b
