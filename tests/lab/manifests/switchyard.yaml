# Switchyard's own namespaces, which a bare lab lacks.
apiVersion: v1
kind: Namespace
metadata:
  name: c5c3-clusters
---
apiVersion: v1
kind: Namespace
metadata:
  name: switchyard-system
  labels:
    pod-security.kubernetes.io/enforce: restricted
