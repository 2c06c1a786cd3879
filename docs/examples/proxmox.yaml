# A VyOS router that is a Proxmox VM. docs/proxmox.md explains the token and the Secret.
apiVersion: vrouter.kojuro.date/v1
kind: ProxmoxCluster
metadata:
  name: pve
  namespace: demo
spec:
  endpoints:
    - https://10.200.2.1:8006
    - https://10.200.2.2:8006
  # The Secret has the keys api-token-id, api-token-secret and ca.crt.
  credentialsRef:
    name: proxmox-credentials
  caSecretRef:
    name: proxmox-credentials
---
apiVersion: vrouter.kojuro.date/v1
kind: VRouterTarget
metadata:
  name: router-p
  namespace: demo
  labels:
    role: edge
    pair: west
spec:
  provider:
    type: proxmox
    proxmox:
      vmid: 100
      clusterRef:
        name: pve
  params:
    hostName: router-p
    address: 192.0.2.3/24
    asn: 65003
---
apiVersion: vrouter.kojuro.date/v1
kind: VRouterTemplate
metadata:
  name: edge-router
  namespace: demo
spec:
  # The router becomes equal to this block: whatever it lacks is deleted, logins included.
  config: |
    interfaces {
        ethernet eth0 {
            address {{ .address }}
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
  name: proxmox
  namespace: demo
spec:
  templateRefs:
    - name: edge-router
  targetRefs:
    - name: router-p
