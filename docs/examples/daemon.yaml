# A VyOS router on bare metal, whose agent dials a daemon on the target cluster. docs/vrouterdaemon.md explains it.
# Once the daemon is ready, this writes the files to copy onto the router:
#   kubectl switchyard enroll router-c -n demo --target-kubeconfig .lab/target.kubeconfig
apiVersion: vrouter.kojuro.date/v1
kind: VRouterDaemon
metadata:
  name: edge
  namespace: demo
spec:
  targetClusterRef:
    name: target
  replicas: 2
  # An agent keeps the address that it was enrolled with, so both parts are fixed.
  agents:
    serviceType: NodePort
    host: 10.200.1.11
    nodePort: 30051
  # The Secret is on the target cluster.
  redis:
    address: 10.200.1.1:6379
    passwordSecretRef:
      name: redis
      key: password
    tls:
      caSecretRef:
        name: redis
        key: ca.crt
---
apiVersion: vrouter.kojuro.date/v1
kind: VRouterTarget
metadata:
  name: router-c
  namespace: demo
  labels:
    role: edge
    pair: west
spec:
  provider:
    type: vrouter-daemon
    daemon:
      daemonRef:
        name: edge
      agentID: router-c
      # Longer than the 5 minutes after which a change that cuts the agent's link is undone.
      timeoutSeconds: 360
  params:
    hostName: router-c
    address: 192.0.2.4/24
    agentAddress: 10.200.3.1/16
    asn: 65004
---
apiVersion: vrouter.kojuro.date/v1
kind: VRouterTemplate
metadata:
  name: bare-metal-router
  namespace: demo
spec:
  # The router becomes equal to this block, so it must hold the way to the daemon: here, eth2.
  config: |
    interfaces {
        ethernet eth0 {
            address {{ .address }}
        }
        ethernet eth2 {
            address {{ .agentAddress }}
        }
    }
    protocols {
        bgp {
            system-as {{ .asn }}
        }
    }
    system {
        host-name {{ .hostName }}
    }
---
apiVersion: vrouter.kojuro.date/v1
kind: VRouterBinding
metadata:
  name: bare-metal
  namespace: demo
spec:
  templateRefs:
    - name: bare-metal-router
  targetRefs:
    - name: router-c
