# One binding for all four routers of the lab, as two pairs of BGP peers. docs/lab-fleet.md shows how to switch to it.
apiVersion: vrouter.kojuro.date/v1
kind: VRouterTemplate
metadata:
  name: fleet
  namespace: demo
spec:
  config: |
    interfaces {
        ethernet eth0 {
            address {{ .address }}
        }
        {{- with .agentAddress }}
        ethernet eth2 {
            address {{ . }}
        }
        {{- end }}
    }
    protocols {
        bgp {
            system-as {{ .asn }}
            neighbor {{ get .peers .hostName }} {
                remote-as external
            }
        }
    }
    system {
        host-name {{ .hostName }}
    }
---
apiVersion: vrouter.kojuro.date/v1
kind: VRouterBinding
metadata:
  name: fleet
  namespace: demo
spec:
  templateRefs:
    - name: fleet
  targetSelector:
    matchLabels:
      role: edge
  params:
    peers:
      router-a: 192.0.2.2
      router-b: 192.0.2.1
      router-c: 192.0.2.3
      router-p: 192.0.2.4
