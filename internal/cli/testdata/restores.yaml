apiVersion: ovn.openstack.c5c3.io/v1alpha1
kind: OVNCentral
metadata: {namespace: restores, name: ovn}
spec: {targetClusterRef: {name: east}, tls: {issuerRef: {name: ca}}}
status:
  northbound:
    readyReplicas: 2
    leader: ovn-nb-0
    members: [{name: ovn-nb-0, serverID: 3bcd, state: Leader}, {name: ovn-nb-1, state: Empty}, {name: ovn-nb-2, serverID: 77af, state: Follower}]
    operation: {type: Repair, member: ovn-nb-1, step: Join, since: "2026-01-01T00:00:00Z"}
  southbound:
    readyReplicas: 3
    leader: ovn-sb-0
    members: [{name: ovn-sb-0, serverID: 1a2b, state: Leader}, {name: ovn-sb-1, serverID: 2b3c, state: Follower}, {name: ovn-sb-2, serverID: 3c4d, state: Follower}]
  conditions:
    - {type: Ready, status: "False", reason: NotAllReady, message: 2 of 3 nb Raft members are ready}
    - {type: Reconciling, status: "True", reason: StatefulSetProgressing}
---
apiVersion: ovn.openstack.c5c3.io/v1alpha1
kind: OVNRestore
metadata: {namespace: restores, name: done}
spec: {centralRef: {name: ovn}, from: Volume}
status:
  phase: Succeeded
  targetCluster: east
  snapshot: 20260906T020000Z
  safetySnapshot: 20260906T081500Z-safety
  clients: {reset: 11, missed: 1}
  conditions:
    - {type: Ready, status: "True", reason: Succeeded}
---
apiVersion: ovn.openstack.c5c3.io/v1alpha1
kind: OVNRestore
metadata: {namespace: restores, name: refused}
spec: {centralRef: {name: ovn}, from: S3}
status:
  phase: Failed
  targetCluster: east
  conditions:
    - {type: Ready, status: "False", reason: SnapshotRefused, message: The bucket has no snapshot}
    - {type: Stalled, status: "True", reason: SnapshotRefused}
---
apiVersion: ovn.openstack.c5c3.io/v1alpha1
kind: OVNRestore
metadata: {namespace: restores, name: running}
spec: {centralRef: {name: ovn}, from: Survivor}
status:
  phase: Preparing
  targetCluster: east
  conditions:
    - {type: Ready, status: "False", reason: Preparing, message: Writing the first file}
    - {type: Reconciling, status: "True", reason: Preparing}
