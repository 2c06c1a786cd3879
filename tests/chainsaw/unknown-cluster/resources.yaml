apiVersion: ovn.openstack.c5c3.io/v1alpha1
kind: OVNCentral
metadata:
  name: early
spec:
  targetClusterRef: {name: late}
  tls: {issuerRef: {name: ovn-ca}}
  northbound: {replicas: 1}
  southbound: {replicas: 1}
  northd: {deployment: {replicas: 1}}
---
apiVersion: vrouter.kojuro.date/v1
kind: VRouterTarget
metadata:
  name: early
  namespace: demo
spec:
  targetClusterRef: {name: late}
  provider:
    kubevirt: {name: router-b}
