apiVersion: cert-manager.io/v1
kind: Certificate
metadata: {name: ovn-nb-server}
status:
  (conditions[?type == 'Ready']):
    - {status: "True"}
---
apiVersion: cert-manager.io/v1
kind: Certificate
metadata: {name: ovn-sb-server}
status:
  (conditions[?type == 'Ready']):
    - {status: "True"}
---
apiVersion: cert-manager.io/v1
kind: Certificate
metadata: {name: ovn-client}
status:
  (conditions[?type == 'Ready']):
    - {status: "True"}
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: ovn-nb
  labels:
    openstack.c5c3.io/owner-kind: OVNCentral
    openstack.c5c3.io/owner-name: ovn
    openstack.c5c3.io/owner-namespace: demo
status: {readyReplicas: 3}
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: ovn-sb
  labels:
    openstack.c5c3.io/owner-kind: OVNCentral
    openstack.c5c3.io/owner-name: ovn
    openstack.c5c3.io/owner-namespace: demo
status: {readyReplicas: 3}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: ovn-northd}
status: {readyReplicas: 2}
---
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: ovn-ovs}
status: {numberReady: 3}
---
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: ovn-ovn-controller}
status: {numberReady: 3}
