# An OVN control plane and its nodes, both on the registered cluster "target".
apiVersion: ovn.openstack.c5c3.io/v1alpha1
kind: OVNCentral
metadata:
  name: ovn
  namespace: demo
spec:
  targetClusterRef:
    name: target
  tls:
    issuerRef:
      name: ovn-ca
  northd:
    deployment:
      replicas: 2
---
apiVersion: ovn.openstack.c5c3.io/v1alpha1
kind: OVNChassis
metadata:
  name: ovn
  namespace: demo
spec:
  targetClusterRef:
    name: target
  centralRef:
    name: ovn
  nodeSelector:
    openstack.c5c3.io/chassis: "true"
  # The userspace datapath needs no kernel module, but its tunnels must leave through a bridge.
  # With the default datapath, these three fields can go.
  ovs:
    datapathType: netdev
  encapNetwork: 10.201.0.0/16
  uplinks:
    - interface: eth1
      bridge: br-phy
