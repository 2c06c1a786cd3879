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
  # Nodes that also have this label offer to host routers' gateway ports.
  gateway:
    nodeSelector:
      openstack.c5c3.io/gateway: "true"
  bridgeMappings:
    - physicalNetwork: public
      bridge: br-phy
  # The userspace datapath needs no kernel module, but its tunnels must leave through a bridge.
  # With the default datapath, only the uplink is needed, for the mapped bridge.
  ovs:
    datapathType: netdev
  encapNetwork: 10.201.0.0/16
  uplinks:
    - interface: eth1
      bridge: br-phy
