apiVersion: ovn.openstack.c5c3.io/v1alpha1
kind: OVNCentral
metadata: {namespace: network, name: ovn}
spec: {targetClusterRef: {name: east}, tls: {issuerRef: {name: ca}}}
status:
  northbound: {readyReplicas: 3, clusterID: c1d, leader: ovn-nb-0}
  southbound: {readyReplicas: 3, leader: ovn-sb-2}
  conditions:
    - {type: Ready, status: "True", reason: AllReady}
---
apiVersion: ovn.openstack.c5c3.io/v1alpha1
kind: OVNChassis
metadata: {namespace: network, name: ovn}
spec: {targetClusterRef: {name: east}, centralRef: {name: ovn}, nodeSelector: {ovn: "true"}}
status:
  desiredNumberScheduled: 12
  numberReady: 12
  conditions:
    - {type: Ready, status: "True", reason: AllReady}
---
apiVersion: vrouter.kojuro.date/v1
kind: VRouterBinding
metadata: {namespace: network, name: edge}
spec: {templateRefs: [{name: base}], targetRefs: [{name: edge-1}, {name: edge-2}, {name: edge-3}], rollout: {mode: WaitForApplied}}
status:
  routers: {total: 3, applied: 2, pending: 0, failed: 1}
  conditions:
    - {type: Ready, status: "False", reason: RolloutHalted, message: 'VRouterConfig "edge.edge-3" is Failed'}
    - {type: Stalled, status: "True", reason: RolloutHalted}
---
apiVersion: vrouter.kojuro.date/v1
kind: VRouterTarget
metadata: {namespace: network, name: edge-1}
spec: {targetClusterRef: {name: east}, provider: {kubevirt: {name: edge-1}}}
status:
  conditions:
    - {type: Ready, status: "True", reason: RouterReady}
---
apiVersion: vrouter.kojuro.date/v1
kind: VRouterConfig
metadata: {namespace: network, name: edge.edge-1}
spec: {targetRef: {name: edge-1}, commands: set system host-name edge}
status:
  conditions:
    - {type: Applied, status: "True", reason: Applied}
---
apiVersion: vrouter.kojuro.date/v1
kind: VRouterTarget
metadata: {namespace: network, name: edge-2}
spec: {targetClusterRef: {name: east}, provider: {kubevirt: {name: edge-2}}}
status:
  conditions:
    - {type: Ready, status: "True", reason: RouterReady}
---
apiVersion: vrouter.kojuro.date/v1
kind: VRouterConfig
metadata: {namespace: network, name: edge.edge-2}
spec: {targetRef: {name: edge-2}, commands: set system host-name edge}
status:
  conditions:
    - {type: Applied, status: "True", reason: Applied}
---
apiVersion: vrouter.kojuro.date/v1
kind: VRouterTarget
metadata: {namespace: network, name: edge-3}
spec: {targetClusterRef: {name: east}, provider: {kubevirt: {name: edge-3}}}
status:
  conditions:
    - {type: Ready, status: "True", reason: RouterReady}
---
apiVersion: vrouter.kojuro.date/v1
kind: VRouterConfig
metadata: {namespace: network, name: edge.edge-3}
spec: {targetRef: {name: edge-3}, commands: set system host-name edge}
status:
  conditions:
    - {type: Applied, status: "False", reason: ConfigRejected, message: "commands, line 1: Invalid value"}
    - {type: Stalled, status: "True", reason: ConfigRejected}
---
apiVersion: ovn.openstack.c5c3.io/v1alpha1
kind: OVNCentral
metadata: {namespace: other, name: lost}
spec: {targetClusterRef: {name: west}, tls: {issuerRef: {name: ca}}}
status:
  southbound: {members: [{name: lost-sb-0, state: Down}]}
  conditions:
    - {type: Ready, status: "False", reason: NotAllReady, message: 'TLSReady: target cluster "west" is not registered'}
    - {type: Reconciling, status: "True", reason: TargetClusterUnavailable}
---
apiVersion: vrouter.kojuro.date/v1
kind: VRouterDaemon
metadata: {namespace: other, name: agents}
spec: {suspend: true}
status:
  readyReplicas: 1
  conditions:
    - {type: Ready, status: "True", reason: AllReady}
---
apiVersion: vrouter.kojuro.date/v1
kind: ProxmoxCluster
metadata: {namespace: other, name: pve}
spec: {endpoints: ["https://pve.example.com:8006"], credentialsRef: {name: token}}
status:
  conditions:
    - {type: Synced, status: "False", reason: Unauthorized, message: Proxmox refuses the token}
    - {type: Stalled, status: "True", reason: Unauthorized}
---
apiVersion: vrouter.kojuro.date/v1
kind: VRouterBinding
metadata: {namespace: other, name: new}
spec: {templateRefs: [{name: base}], targetRefs: [{name: stopped}]}
---
apiVersion: vrouter.kojuro.date/v1
kind: VRouterTarget
metadata: {namespace: other, name: stopped}
spec: {provider: {kubevirt: {name: stopped}}}
status:
  conditions:
    - {type: Ready, status: "False", reason: VMNotRunning, message: The VM is not running}
    - {type: Reconciling, status: "True", reason: VMNotRunning}
---
apiVersion: vrouter.kojuro.date/v1
kind: VRouterConfig
metadata: {namespace: other, name: waiting}
spec: {targetRef: {name: stopped}, commands: set system host-name a}
status:
  conditions:
    - {type: Applied, status: "False", reason: VMNotRunning, message: The VM is not running}
    - {type: Reconciling, status: "True", reason: VMNotRunning}
---
apiVersion: vrouter.kojuro.date/v1
kind: VRouterConfig
metadata: {namespace: other, name: orphan}
spec: {targetRef: {name: gone}, commands: set system host-name b}
status:
  conditions:
    - {type: Applied, status: "False", reason: TargetNotFound, message: "Two lines,\r\nand an escape: \e[2J"}
    - {type: Reconciling, status: "True", reason: TargetNotFound}
